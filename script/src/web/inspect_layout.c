/* Puts an object's entries on one line, on a line each, or in columns. The numbers are those that give Node's
 * output. */
#include "web/inspector.h"

#include <math.h>

enum { MOST_UNGROUPED = 6, MOST_COLUMNS = 12, GAP = 2, MOST_LEVELS_ON_A_LINE = 3, MARGIN = 10 };

typedef struct {
    size_t cells, columns; /* entries after the cells have a line of their own */
    size_t widths[MOST_COLUMNS];
} grid;

static const GString *entry_at(const fl_js_shown *shown, size_t index) {
    return g_ptr_array_index(shown->entries, index);
}

/* Many short entries of similar width make a block that looks about square. */
static size_t count_columns(const fl_js_shown *shown, size_t cells, double room) {
    double total = 0, widest = 0;
    for (size_t i = 0; i < cells; i++) {
        double width = (double)fl_js_text_width(entry_at(shown, i)->str) + GAP;
        total += width;
        widest = MAX(widest, width);
    }
    if (!cells || widest * 3 >= room || (total <= widest * 5 && widest > 6 + GAP))
        return 1;
    double unevenness = sqrt(widest - total / shown->entries->len);
    double typical = MAX(widest - 3 - unevenness, 1);
    double square = round(sqrt(2.5 * typical * (double)cells) / typical);
    return (size_t)CLAMP(MIN(square, floor(room / widest)), 1, MOST_COLUMNS);
}

static grid plan_grid(const fl_js_inspector *self, const fl_js_shown *shown) {
    size_t count = shown->entries->len;
    grid plan = {.cells = count - ((double)count > self->options.most_items), .columns = 1};
    if (fl_js_is_list(shown) && count > MOST_UNGROUPED)
        plan.columns = count_columns(shown, plan.cells, self->options.width - (double)fl_js_indent_of(self));
    if (plan.columns == 1)
        plan.cells = 0;
    for (size_t i = 0; i < plan.cells; i++) {
        size_t *widest = &plan.widths[i % plan.columns], width = fl_js_text_width(entry_at(shown, i)->str);
        *widest = MAX(*widest, width);
    }
    return plan;
}

static bool fits_on_a_line(const fl_js_inspector *self, const fl_js_shown *shown) {
    if (self->last_level - shown->level >= MOST_LEVELS_ON_A_LINE || strchr(shown->base->str, '\n'))
        return false;
    size_t length = fl_js_indent_of(self) + fl_js_text_units(shown->base->str, shown->base->len) +
                    fl_js_text_units(shown->prefix->str, shown->prefix->len) + strlen("{") + MARGIN;
    for (size_t i = 0; i < shown->entries->len; i++) {
        const GString *entry = entry_at(shown, i);
        length += fl_js_text_units(entry->str, entry->len) + GAP;
        if ((double)length > self->options.width || strchr(entry->str, '\n'))
            return false;
    }
    return true;
}

static void start_line(GString *text, size_t indent) {
    g_string_append_c(text, '\n');
    fl_js_append_spaces(text, indent);
}

static void append_entries(GString *text, const fl_js_shown *shown, const grid *plan, size_t indent,
                           bool on_one_line) {
    size_t owed = 0; /* the padding after the last entry, which the end of a row does without */
    for (size_t i = 0; i < shown->entries->len; i++) {
        const GString *entry = entry_at(shown, i);
        size_t column = i < plan->cells ? i % plan->columns : 0;
        size_t padding = i < plan->cells ? plan->widths[column] - fl_js_text_width(entry->str) : 0;
        g_string_append(text, i ? "," : "");
        if (column || on_one_line)
            fl_js_append_spaces(text, owed + 1);
        else
            start_line(text, indent + 2);
        owed = shown->has_words ? padding : 0;
        fl_js_append_spaces(text, padding - owed);
        g_string_append_len(text, entry->str, (gssize)entry->len);
    }
}

void fl_js_lay_out(const fl_js_inspector *self, GString *text, const fl_js_shown *shown) {
    const char *braces = fl_js_is_list(shown) ? "[]" : "{}";
    grid plan = plan_grid(self, shown);
    bool on_one_line = !plan.cells && fits_on_a_line(self, shown);
    g_string_append_printf(text, "%s%s%s%c", shown->base->str, shown->base->len ? " " : "",
                           shown->prefix->str, braces[0]);
    append_entries(text, shown, &plan, fl_js_indent_of(self), on_one_line);
    if (shown->entries->len && on_one_line)
        g_string_append_c(text, ' ');
    else if (shown->entries->len)
        start_line(text, fl_js_indent_of(self));
    g_string_append_c(text, braces[1]);
}
