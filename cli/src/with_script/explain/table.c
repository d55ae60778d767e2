/* The rows as a table for a terminal. */
#include "terminal.h"
#include "with_script/explain/rows.h"

#include <stdio.h>

enum { NARROWEST = 60, WIDEST = 120, USUAL_WIDTH = 100, WIDEST_PLACE = 16 };
enum { INDENT = 2, GAP = 2, DEEPEST = 8, LEAST_ROOM = 12, MOST_LINES_OF_ROW = 40 };

#define DIM "\033[2m"
#define BOLD "\033[1m"
#define RED "\033[31m"
#define GREEN "\033[32m"
#define YELLOW "\033[33m"
#define CYAN "\033[36m"

typedef struct {
    const story *story;
    const GArray *rows;
    bool has_colour, wraps_logs;
    size_t width, time_width, place_width, origin_width;
} table;

/* One row's cells. `mark` stands before the text, and its wrapped lines hang below it. */
typedef struct {
    char *time, *place, *text, *origin;
    const char *mark, *colour;
    int depth;
    bool is_whole; /* it is not wrapped */
} cells;

static char *safe(const char *text) {
    return printable(text, strlen(text), "");
}

/* Another file than the main one is named, without its folder. */
static char *place_text(const table *t, story_place place, const char *word) {
    if (!place.file)
        return g_strdup("");
    if (place.file == story_file_at(t->story, 0))
        return g_strdup_printf("%s%d", word, place.line);
    g_autofree char *base = g_path_get_basename(place.file->name), *name = safe(base);
    size_t width;
    const char *end = terminal_take(name, WIDEST_PLACE - strlen("…:1"), &width);
    return g_strdup_printf("%.*s%s:%d", (int)(end - name), name, *end ? "…" : "", place.line);
}

static char *origin_text(const table *t, const row *r) {
    const story_entry *entry = row_entry(r);
    if (!entry)
        return g_strdup("");
    g_autofree char *place = place_text(t, entry->queued_at, "line ");
    /* An interval and a frame are queued again by the loop, in whatever task happens to run. */
    if (!r->queued_in || entry->task.repeats || entry->list == STORY_TASKS + FL_SOURCE_RENDERING)
        return g_steal_pointer(&place);
    const row *owner = row_at(t->rows, r->queued_in - 1);
    if (!entry->is_direct)
        return g_strdup_printf("%s %u%s%s%s", row_kind_name(owner->kind), owner->number, *place ? " (" : "",
                               place, *place ? ")" : "");
    return g_strdup_printf("%s in %s %u", place, row_kind_name(owner->kind), owner->number);
}

static char *task_text(const row *r) {
    const story_step *step = r->step;
    bool is_named = step->entry && (step->entry->is_named || step->entry->due);
    return g_strdup_printf(
        "task %u (%s%s)%s%s", r->number,
        step->phase >= 0 ? fl_phase_name((fl_phase)step->phase) : fl_source_name((fl_source)step->source),
        step->phase >= 0 ? " phase" : "", is_named ? ": " : "", is_named ? step->label : "");
}

static char *row_text(const row *r) {
    switch (r->kind) {
    case ROW_TASK:
        return task_text(r);
    case ROW_MICROTASK:
    case ROW_TICK:
        return g_strdup_printf("%s %u: %s", row_kind_name(r->kind), r->number, r->step->label);
    case ROW_WAIT:
        return g_strdup_printf("the loop waits %.1f ms%s", fl_to_ms(r->duration),
                               r->step->phase >= 0 ? " in the poll phase" : "");
    case ROW_NOTE:
        return g_strdup(r->note);
    default:
        return g_strdup(r->step->label);
    }
}

static cells cells_of(const table *t, const row *r) {
    static const char *const colours[ROW_KIND_COUNT] = {
        [ROW_TASK] = BOLD,       [ROW_MICROTASK] = CYAN, [ROW_TICK] = CYAN,  [ROW_WAIT] = DIM,
        [ROW_IDLE_PERIOD] = DIM, [ROW_LOG] = GREEN,      [ROW_NOTE] = YELLOW};
    bool is_bare = r->kind == ROW_NOTE || r->is_late;
    cells c = {is_bare ? g_strdup("") : g_strdup_printf("%.2f", fl_to_ms(r->step->time)),
               place_text(t, row_place(r), ""),
               NULL,
               origin_text(t, r),
               r->kind == ROW_NOTE ? "note: " : "",
               colours[r->kind],
               .depth = r->depth};
    if (r->line) {
        bool is_error = r->line->stream == FL_STREAM_ERROR;
        c.text = printable(r->line->text, r->line->length, "");
        c.mark = is_error ? "! " : "> ";
        c.colour = is_error ? RED : c.colour;
        c.is_whole = !t->wraps_logs;
    } else {
        g_autofree char *text = row_text(r);
        c.text = safe(text);
    }
    return c;
}

static cells cells_of_fold(const table *t, fold f) {
    static const char *const nouns[] = {"task", "microtask", "tick", "callback"};
    size_t counts[ROW_KIND_COUNT] = {0};
    for (size_t i = f.first; i < f.end; i++)
        counts[row_at(t->rows, i)->kind]++;
    GString *text = g_string_new("more of the same");
    const char *joint = ": ";
    for (row_kind kind = 0; kind <= ROW_LOG; kind++) {
        bool is_counted =
            kind < ROW_CALLBACK || kind == ROW_LOG || (kind == ROW_CALLBACK && !counts[ROW_TASK]);
        if (!is_counted || !counts[kind])
            continue;
        g_string_append_printf(text, "%s%zu %s%s", joint, counts[kind],
                               kind == ROW_LOG ? "logged line" : nouns[kind], counts[kind] > 1 ? "s" : "");
        joint = ", ";
    }
    return (cells){g_strdup(""),
                   g_strdup(""),
                   g_string_free(text, false),
                   g_strdup(""),
                   "... ",
                   DIM,
                   .depth = row_at(t->rows, f.first)->depth};
}

static void pad(GString *line, size_t used, size_t width) {
    g_string_append_printf(line, "%*s", (int)(width > used ? width - used : 0), "");
}

static void append_coloured(const table *t, GString *line, const char *colour, const char *text) {
    bool is_coloured = t->has_colour && colour && *text;
    g_string_append_printf(line, "%s%s%s", is_coloured ? colour : "", text, is_coloured ? "\033[0m" : "");
}

static void print_cells(table *t, const cells *c) {
    size_t indent = (size_t)MIN(c->depth, DEEPEST) * INDENT, mark = strlen(c->mark);
    size_t start = t->time_width + GAP + t->place_width + GAP + indent;
    size_t end = *c->origin ? t->width - t->origin_width - GAP : t->width;
    size_t room = MAX(end, start + mark + LEAST_ROOM) - start - mark;
    const char *rest = c->text;
    for (int number = 1; number == 1 || *rest; number++) {
        g_autoptr(GString) line = g_string_new(NULL), part = g_string_new(number == 1 ? c->mark : NULL);
        if (number == 1) {
            pad(line, terminal_width_of(c->time), t->time_width);
            g_string_append(line, c->time);
            pad(line, terminal_width_of(c->place), GAP + t->place_width);
            append_coloured(t, line, DIM, c->place);
        }
        pad(line, 0, number == 1 ? GAP + indent : start + mark);
        size_t used = terminal_wrap(part, &rest, c->is_whole ? SIZE_MAX : room, number == MOST_LINES_OF_ROW);
        for (; *rest && used && part->str[part->len - 1] == ' '; used--)
            g_string_truncate(part, part->len - 1);
        append_coloured(t, line, c->colour, part->str);
        if (number == 1 && *c->origin) {
            pad(line, used, room + GAP);
            append_coloured(t, line, DIM, c->origin);
        }
        puts(line->str);
    }
}

static void measure_cells(table *t, const cells *c) {
    t->time_width = MAX(t->time_width, terminal_width_of(c->time));
    t->place_width = MAX(t->place_width, terminal_width_of(c->place));
    t->origin_width = MAX(t->origin_width, terminal_width_of(c->origin));
}

typedef void cells_reader(table *t, const cells *c);

static void hand_over(table *t, cells_reader *read, cells c) {
    read(t, &c);
    g_free(c.time);
    g_free(c.place);
    g_free(c.text);
    g_free(c.origin);
}

static void tell_of_cut(table *t, cells_reader *read) {
    char *text = g_strdup_printf("the recording ends at %d steps; of the rest, only the output is kept",
                                 STORY_MOST_STEPS);
    hand_over(t, read, (cells){g_strdup(""), g_strdup(""), text, g_strdup(""), "... ", .colour = YELLOW});
}

static void go_through(table *t, const GArray *folds, cells_reader *read) {
    read(t, &(cells){"ms", "line", "what runs", "queued by", "", .colour = BOLD});
    bool has_cut_to_tell = story_is_cut(t->story);
    for (size_t i = 0, next = 0; i < t->rows->len;) {
        if (has_cut_to_tell && row_at(t->rows, i)->is_late) {
            tell_of_cut(t, read);
            has_cut_to_tell = false;
        }
        const fold *f = next < folds->len ? &g_array_index(folds, fold, next) : NULL;
        bool is_folded = f && f->first == i;
        hand_over(t, read, is_folded ? cells_of_fold(t, *f) : cells_of(t, row_at(t->rows, i)));
        i = is_folded ? f->end : i + 1;
        next += is_folded;
    }
    if (has_cut_to_tell)
        tell_of_cut(t, read);
}

void explain_print_table(const story *s, const GArray *rows) {
    size_t screen = terminal_columns();
    table t = {s, rows, terminal_has_colour(), screen != SIZE_MAX,
               .width = screen == SIZE_MAX ? USUAL_WIDTH : CLAMP(screen, NARROWEST, WIDEST)};
    g_autoptr(GArray) folds = explain_folds(rows);
    go_through(&t, folds, measure_cells);
    g_autofree char *name = safe(story_file_at(s, 0)->name);
    printf("%s under %s\n\n", name, story_profile(s)->name);
    go_through(&t, folds, print_cells);
}
