/* An explanation is an outline: a row for each thing that ran, with the rows of what it did beneath it. */
#ifndef CLI_EXPLAIN_ROWS_H
#define CLI_EXPLAIN_ROWS_H

#include "with_script/story/story.h"

typedef enum {
    ROW_TASK, /* the first three kinds are numbered */
    ROW_MICROTASK,
    ROW_TICK,
    ROW_CALLBACK,
    ROW_RENDERING_STEP,
    ROW_IDLE_PERIOD,
    ROW_WAIT,
    ROW_EVENT,
    ROW_LOG,
    ROW_NOTE,
    ROW_KIND_COUNT
} row_kind;

typedef struct {
    row_kind kind;
    int depth;
    const story_step *step;
    fl_time duration;
    uint32_t number;    /* among the rows of its kind, from 1 */
    uint32_t queued_in; /* the numbered row in which its entry was queued, plus 1; or 0 */
    const char *rule;   /* of a note: a constant that names it */
    char *note;
    const transcript_line *line; /* of a log */
    bool is_late;                /* it was written after the recording ended, so has no time and no place */
} row;

static inline const row *row_at(const GArray *rows, size_t index) {
    return &g_array_index(rows, row, index);
}

/* rows.c. Release the array with g_array_unref(). */
GArray *explain_rows(const story *s);
const char *row_kind_name(row_kind kind);
/* What a row runs, if it waited in a list; else NULL. */
const story_entry *row_entry(const row *r);
/* The line of what it runs or logs. A step may borrow one from what led to it, and a row does not. */
story_place row_place(const row *r);

/* notes.c */
typedef struct notes notes;

notes *notes_create(const story *s);
void notes_destroy(notes *n);
/* For each step that has a row, in order. Appends the notes on it, at this depth. */
void notes_add(notes *n, size_t step, GArray *rows, int depth);

/* folds.c: the rows from `first` up to `end` are left out of the table. */
typedef struct {
    size_t first, end;
} fold;

/* In order; none lies within another. */
GArray *explain_folds(const GArray *rows);

/* table.c and json.c. The second gives false when memory runs out. */
void explain_print_table(const story *s, const GArray *rows);
bool explain_print_json(const story *s, const GArray *rows, int code);

#endif
