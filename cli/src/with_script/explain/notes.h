/* What the notes on tasks and the notes on jobs share. */
#ifndef CLI_EXPLAIN_NOTES_H
#define CLI_EXPLAIN_NOTES_H

#include "with_script/explain/rows.h"

/* The steps at which the things of one kind begin, in order. */
typedef struct {
    GArray *begins;
    size_t next; /* the first that begins at the present step or later */
} agenda;

struct notes {
    const story *story;
    const fl_profile *profile;
    agenda tasks, microtasks, ticks;
    fl_time *busy_before;      /* by task: the length of all before it */
    uint32_t *longest_in_line; /* by task: of it and all after it, the one that joined a queue first */
    GHashTable *told;          /* the rules that have had a note */

    /* The row that is being annotated. */
    size_t index;
    const story_step *step;
    GArray *rows;
    int depth;
};

static inline const story_step *agenda_step(const notes *n, const agenda *a, size_t position) {
    return story_step_at(n->story, g_array_index(a->begins, uint32_t, position));
}

/* notes.c */
void note(notes *n, const char *rule, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* For a rule that is always at work, and is told where it first shows. */
void note_once(notes *n, const char *rule, const char *text);
/* Whether the queue of the microtasks, or of the ticks, holds a job that is yet to run. */
bool is_waiting(const notes *n, const agenda *jobs);

/* task_notes.c */
void note_on_task(notes *n);

#endif
