/* Who is to blame for a late frame. Each group below names the file that owns it. */
#ifndef FL_BLAME_H
#define FL_BLAME_H

#include "frameloop/containers.h"
#include "frameloop/metrics.h"

/* places.c: places by number, with strings that last. 0 is the unknown place. */
typedef struct {
    FL_ARRAY(fl_place) known;
    fl_map by_hash;
} fl_places;

/* 0 also when the table is full, or memory runs out. */
uint32_t fl_places_add(fl_places *places, fl_place place);
fl_place fl_places_get(const fl_places *places, uint32_t number);
void fl_places_release(fl_places *places);

/* suspects.c: the work that was done since the last frame, and the verdict on it. */
typedef struct {
    fl_cause cause;
    uint32_t source, wrote, read;
    fl_time time;         /* in all */
    fl_time end, longest; /* of the pieces that make it up */
} fl_suspect;

enum { FL_TALLY_SIZE = 16, FL_HISTORY_SIZE = 2048 };

/* Sums by cause and places. When it is full, the smallest makes way. */
typedef struct {
    fl_suspect items[FL_TALLY_SIZE];
    size_t count;
} fl_tally;

/* A ring, in which only pieces that lie close together are summed. */
typedef struct {
    fl_suspect items[FL_HISTORY_SIZE];
    uint64_t count;
} fl_history;

void fl_tally_add(fl_tally *tally, const fl_suspect *piece);
/* All zero if it is empty. */
fl_suspect fl_tally_heaviest(const fl_tally *tally);
void fl_history_add(fl_history *history, const fl_suspect *piece);
/* What filled the time from `start` on. The verdict's `time` is the duration of the work at fault. The
 * machine answers for the time in which nothing ran, if `blames_gaps`. */
fl_suspect fl_history_judge(const fl_history *history, fl_time start, fl_time now, bool blames_gaps);

/* blame.c: reads the events, and enters each piece of work in the history. */
typedef struct {
    fl_loop *loop;
    fl_places places;
    fl_history history;
    fl_tally of_task; /* a task's cause depends on how it ends */

    fl_tally all_forced;
    fl_suspect longest_task, heaviest; /* the second, of the running task's pieces */

    fl_time task_began, idle_deadline;
    bool is_idle_task, in_task, in_frame, in_checkpoint, in_rendering_step;
    unsigned depth; /* of calls */
    fl_event call;  /* the outermost */

    fl_time entered_until;
    uint32_t place;       /* of what is running, or of what last ran */
    bool is_located;      /* `place` was looked up for the running call or job */
    fl_time sample_after; /* a sample before this says too little */
    fl_time looked_until; /* see may_look() */

    fl_suspect forced; /* the forced layouts since `entered_until`, with the lines of most of them */
    fl_time forced_lead;
    struct {
        uint64_t weight, weight_when_located;
        uint32_t wrote, source;
        bool awaits_source;
    } changes; /* since layout was last clean */
} fl_blame;

void fl_blame_read(fl_blame *blame, const fl_event *event);
/* For a frame that should have begun at `start`, and is ready at `now`. */
fl_suspect fl_blame_judge(fl_blame *blame, fl_time start, fl_time now);

/* janks.c */
typedef struct {
    FL_ARRAY(fl_jank) list;
    fl_map folded; /* from a cause and its places to an index, plus 1 */
} fl_janks;

/* False when memory runs out. */
bool fl_janks_add(fl_janks *janks, const fl_jank *jank, const fl_suspect *verdict);
void fl_janks_release(fl_janks *janks);

#endif
