/* What the runs printed, side by side, with the lines that differ from the first run's marked. */
#include "with_script/compare/comparison.h"

#include "columns.h"

#include <stdio.h>

enum {
    LOOKAHEAD = 16,      /* lines, in search of the place where the outputs agree again */
    SHORT_OUTPUT = 60,   /* rows; no more than this is never folded */
    CONTEXT = 3,         /* equal rows kept on each side of a fold */
    MOST_DIFFERING = 100 /* rows */
};

typedef struct {
    GString *label;
    GPtrArray *lines; /* of transcript_line, without the command's own messages */
    int code;
    size_t at, aligned_until; /* the next line; and where the lines of the stretch in hand end */
} column;

typedef struct {
    column of[MOST_RUNS];
    size_t count;
} outputs;

static void gather(const comparison *c, outputs *all) {
    all->count = c->count;
    for (size_t i = 0; i < c->count; i++) {
        const trial *t = &c->trials[i];
        all->of[i] = (column){g_string_new(t->label), g_ptr_array_new(), .code = t->code};
        for (size_t n = 0; n < transcript_count(&t->output); n++)
            if (transcript_at(&t->output, n)->stream != FL_STREAM_NOTICE)
                g_ptr_array_add(all->of[i].lines, (void *)transcript_at(&t->output, n));
    }
}

static void release_column(column *one) {
    g_string_free(one->label, true);
    g_ptr_array_unref(one->lines);
}

static void release(outputs *all) {
    for (size_t i = 0; i < all->count; i++)
        release_column(&all->of[i]);
}

static const transcript_line *line_at(const column *one, size_t index) {
    return index < one->lines->len ? one->lines->pdata[index] : NULL;
}

static bool is_same_line(const transcript_line *a, const transcript_line *b) {
    return a && b
               ? a->stream == b->stream && a->length == b->length && memcmp(a->text, b->text, a->length) == 0
               : a == b;
}

static bool has_same_lines(const column *a, const column *b) {
    bool is_same = a->lines->len == b->lines->len;
    for (size_t i = 0; is_same && i < a->lines->len; i++)
        is_same = is_same_line(line_at(a, i), line_at(b, i));
    return is_same;
}

/* Runs that gave the same come to share a column. */
static void merge(outputs *all) {
    size_t kept = 0;
    for (size_t i = 0; i < all->count; i++) {
        column *one = &all->of[i], *twin = all->of;
        while (twin < all->of + kept && (twin->code != one->code || !has_same_lines(twin, one)))
            twin++;
        if (twin == all->of + kept) {
            all->of[kept++] = *one;
        } else {
            g_string_append_printf(twin->label, ", %s", one->label->str);
            release_column(one);
        }
    }
    all->count = kept;
}

bool comparison_has_output(const comparison *c) {
    for (size_t i = 0; i < c->count; i++)
        for (size_t n = 0; n < transcript_count(&c->trials[i].output); n++)
            if (transcript_at(&c->trials[i].output, n)->stream != FL_STREAM_NOTICE)
                return true;
    return false;
}

bool comparison_has_same_output(const comparison *c) {
    outputs all;
    gather(c, &all);
    bool is_same = true;
    for (size_t i = 1; i < all.count; i++)
        is_same &= has_same_lines(&all.of[0], &all.of[i]);
    release(&all);
    return is_same;
}

/* Rows. Lines stand side by side in their order, since it is their order that differs most often. Gaps are
 * left only where one run has printed extra lines. */

/* How much more the longest column has left than the shortest, from these places on. */
static size_t spread(const outputs *all, const size_t *places) {
    size_t most = 0, least = SIZE_MAX;
    for (size_t i = 0; i < all->count; i++) {
        most = MAX(most, all->of[i].lines->len - places[i]);
        least = MIN(least, all->of[i].lines->len - places[i]);
    }
    return most - least;
}

static bool find_in_all(const outputs *all, const transcript_line *line, size_t *places) {
    for (size_t i = 0; i < all->count; i++) {
        const column *one = &all->of[i];
        for (places[i] = one->at; !is_same_line(line, line_at(one, places[i]));)
            if (++places[i] > one->at + LOOKAHEAD)
                return false;
    }
    return true;
}

/* Sets where each column's next stretch ends: before a shared line that evens the columns out, if there
 * is one. */
static void plan_stretch(outputs *all) {
    size_t places[MOST_RUNS];
    bool is_same = true, is_found = false;
    for (size_t i = 0; i < all->count; i++) {
        places[i] = all->of[i].at;
        is_same &= is_same_line(line_at(&all->of[0], places[0]), line_at(&all->of[i], places[i]));
    }
    size_t uneven = spread(all, places);
    for (size_t ahead = 0; !is_same && uneven && !is_found && ahead <= LOOKAHEAD; ahead++) {
        const transcript_line *line = line_at(&all->of[0], all->of[0].at + ahead);
        is_found = line && find_in_all(all, line, places) && spread(all, places) < uneven;
    }
    size_t stride =
        !is_same && uneven ? LOOKAHEAD / 2 : 1; /* a search that failed would fail on the next line too */
    for (size_t i = 0; i < all->count; i++)
        all->of[i].aligned_until = is_found ? places[i] : MIN(all->of[i].at + stride, all->of[i].lines->len);
}

typedef struct {
    const transcript_line *lines[MOST_RUNS];
    bool differs;
} row;

static bool take_from_stretch(outputs *all, row *next) {
    bool has_any = false;
    next->differs = false;
    for (size_t i = 0; i < all->count; i++) {
        column *one = &all->of[i];
        next->lines[i] = one->at < one->aligned_until ? line_at(one, one->at++) : NULL;
        has_any |= next->lines[i] != NULL;
        next->differs |= !is_same_line(next->lines[0], next->lines[i]);
    }
    return has_any;
}

static bool next_row(outputs *all, row *next) {
    if (take_from_stretch(all, next))
        return true;
    plan_stretch(all);
    return take_from_stretch(all, next);
}

static void rewind_rows(outputs *all) {
    for (size_t i = 0; i < all->count; i++)
        all->of[i].at = all->of[i].aligned_until = 0;
}

/* The table. Its first column numbers the rows. */

static void add_row(columns *table, const outputs *all, const row *r, size_t number) {
    columns_printf(table, CELL_PLAIN, "%zu", number);
    for (size_t i = 0; i < all->count; i++) {
        const transcript_line *line = r->lines[i];
        g_autoptr(GString) text = g_string_new(line && line->stream == FL_STREAM_ERROR ? "stderr: " : "");
        if (line)
            g_string_append_len(text, line->text, (gssize)line->length);
        columns_add(table, is_same_line(r->lines[0], line) ? CELL_PLAIN : CELL_MARKED, text->str, text->len);
    }
}

static bool is_near_difference(const GByteArray *differs, size_t index) {
    size_t from = index - MIN(index, CONTEXT), to = MIN(index + CONTEXT + 1, differs->len);
    return index < CONTEXT || differs->len - index <= CONTEXT ||
           memchr(differs->data + from, true, to - from);
}

static void add_rows(columns *table, outputs *all, const GByteArray *differs) {
    size_t folded = 0, shown_differing = 0, index = 0;
    row r;
    for (rewind_rows(all); shown_differing < MOST_DIFFERING && next_row(all, &r); index++) {
        if (differs->len > SHORT_OUTPUT && !is_near_difference(differs, index) &&
            (folded || !is_near_difference(differs, index + 1))) {
            folded++;
            continue;
        }
        if (folded)
            columns_note(table, "… %zu lines are the same", folded);
        folded = 0;
        shown_differing += r.differs;
        add_row(table, all, &r, index + 1);
    }
    if (index < differs->len)
        columns_note(table, "… %zu more; --json has every line", differs->len - index);
}

static columns *make_table(outputs *all, size_t *rows, size_t *differing) {
    g_autoptr(GByteArray) differs = g_byte_array_new();
    row r;
    *differing = 0;
    for (rewind_rows(all); next_row(all, &r); *differing += r.differs)
        g_byte_array_append(differs, &(guint8){r.differs}, 1);
    *rows = differs->len;

    columns *table = columns_create(all->count + 1);
    columns_printf(table, CELL_PLAIN, "%s", "");
    bool has_failed = false;
    for (size_t i = 0; i < all->count; i++) {
        columns_printf(table, CELL_HEADING, "%s", all->of[i].label->str);
        has_failed |= all->of[i].code != 0;
    }
    add_rows(table, all, differs);
    if (has_failed)
        columns_printf(table, CELL_PLAIN, "%s", "");
    for (size_t i = 0; has_failed && i < all->count; i++)
        columns_printf(table, all->of[i].code == all->of[0].code ? CELL_PLAIN : CELL_MARKED,
                       all->of[i].code ? "failed: exit code %d" : "finished", all->of[i].code);
    return table;
}

void comparison_print_outputs(const comparison *c) {
    outputs all;
    size_t rows, differing;
    gather(c, &all);
    columns *table = make_table(&all, &rows, &differing);
    if (!differing || !columns_fit(table)) {
        columns_destroy(table);
        merge(&all);
        table = make_table(&all, &rows, &differing);
    }
    columns_print(table);
    columns_destroy(table);
    if (differing)
        printf("\nThe outputs differ in %zu of %zu line%s; * marks a difference from %s.\n", differing, rows,
               rows == 1 ? "" : "s", c->trials[0].label);
    else
        printf("\nAll %zu runs print the same%s.\n", c->count, rows ? " output" : ": nothing");
    release(&all);
}
