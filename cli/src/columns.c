#include "columns.h"

#include "message.h"
#include "terminal.h"

#include <glib.h>
#include <stdio.h>

/* The gap before a cell has room for its mark. */
enum { GAP = 3, NARROWEST = 6, WIDEST = 80, MOST_LINES_OF_CELL = 12 };

typedef struct {
    char *text;
    cell_style style;
    bool is_note;
} cell;

struct columns {
    size_t count, added;
    size_t *widths; /* of the widest cell of each */
    GArray *cells;
};

static void clear_cell(void *data) {
    g_free(((cell *)data)->text);
}

columns *columns_create(size_t count) {
    columns *c = g_new(columns, 1);
    *c = (columns){count, 0, g_new0(size_t, count), g_array_new(false, false, sizeof(cell))};
    g_array_set_clear_func(c->cells, clear_cell);
    return c;
}

void columns_destroy(columns *c) {
    g_array_unref(c->cells);
    g_free(c->widths);
    g_free(c);
}

void columns_add(columns *c, cell_style style, const char *text, size_t length) {
    const size_t most_bytes = 1 << 16; /* far more than a cell can show */
    cell added = {printable(text, MIN(length, most_bytes), ""), style, false};
    size_t width, *widest = &c->widths[c->added++ % c->count];
    terminal_take(added.text, WIDEST, &width);
    *widest = MAX(*widest, width);
    g_array_append_val(c->cells, added);
}

void columns_printf(columns *c, cell_style style, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    columns_add(c, style, text, strlen(text));
}

void columns_note(columns *c, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    cell note = {printable(text, strlen(text), ""), CELL_PLAIN, true};
    g_array_append_val(c->cells, note);
}

static size_t total_width(const columns *c, size_t widest) {
    size_t total = (c->count - 1) * GAP;
    for (size_t i = 0; i < c->count; i++)
        total += MIN(c->widths[i], widest);
    return total;
}

bool columns_fit(const columns *c) {
    return total_width(c, WIDEST) <= MIN(terminal_columns(), 2 * (size_t)WIDEST);
}

static void print_row(const columns *c, const cell *row, size_t widest, bool has_colour) {
    static const char *const colours[] = {[CELL_HEADING] = "\033[1m", [CELL_MARKED] = "\033[1;33m"};
    const char **rests = g_new(const char *, c->count);
    for (size_t i = 0; i < c->count; i++)
        rests[i] = row[i].text;
    g_autoptr(GString) line = g_string_new(NULL);
    for (int number = 1, has_more = true; has_more; number++) {
        has_more = false;
        g_string_truncate(line, 0);
        for (size_t i = 0, padding = 0; i < c->count; i++) {
            bool has_mark = row[i].style == CELL_MARKED && number == 1;
            const char *colour = has_colour && (*rests[i] || has_mark) ? colours[row[i].style] : NULL;
            g_string_append_printf(line, "%*s%s%s", (int)padding, "", colour ? colour : "",
                                   !i         ? ""
                                   : has_mark ? "* "
                                              : "  ");
            size_t room = MIN(c->widths[i], widest);
            padding = room + GAP - 2 - terminal_wrap(line, &rests[i], room, number == MOST_LINES_OF_CELL);
            g_string_append(line, colour ? "\033[0m" : "");
            has_more |= *rests[i] != '\0';
        }
        puts(g_strchomp(line->str));
    }
    g_free((void *)rests);
}

void columns_print(const columns *c) {
    bool has_colour = terminal_has_colour();
    size_t widest = WIDEST;
    for (size_t screen = terminal_columns(); widest > NARROWEST && total_width(c, widest) > screen;)
        widest--;
    for (size_t i = 0; i < c->cells->len;) {
        const cell *first = &g_array_index(c->cells, cell, i);
        if (first->is_note)
            puts(first->text);
        else
            print_row(c, first, widest, has_colour);
        i += first->is_note ? 1 : c->count;
    }
}
