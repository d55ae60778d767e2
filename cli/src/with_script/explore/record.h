/* One run by a schedule, with what the search needs to know of it.
 *
 * Every time in a run is a sum of work and of the answers to earlier decisions. The decisions form a tree, in
 * which a time hangs on the last decision that moves it, and so on all of that one's ancestors. A sleep
 * starts a new branch at the decision on which the due time hung. */
#ifndef CLI_EXPLORE_RECORD_H
#define CLI_EXPLORE_RECORD_H

#include "with_script/explore/printout.h"
#include "with_script/program.h"

#include <frameloop/event.h>

/* The bounds on one run, besides the jitter. */
#define LONGEST_STALL FL_MS(50)
#define MOST_IO_DELAY FL_MS(50) /* in all */
#define MOST_IO_HASTE FL_MS(2)  /* for each piece */

enum { NONE = -1, MOST_POINTS = 5000 };

/* A decision that was asked. Points, jobs and turns are named by their indexes. */
typedef struct {
    fl_decision_kind kind;
    uint32_t number;
    int64_t usual, least, most, answer;
    fl_time time;       /* once any time has been lost */
    int parent;         /* always an earlier point */
    int next_turn;      /* how many had begun */
    int subject;        /* the job that was posted right after it, if any */
    uint32_t sources;   /* of a choice among them: a bit for each */
    const char *script; /* of a pause: the place of the script before it */
} point;

/* A task or a requested callback. Each run of an interval is one. */
typedef struct {
    fl_task_event task;
    uint64_t identity; /* the same in every run in which it has the same ancestry */
    const char *place; /* where it was posted; may be NULL */
    int point;         /* on which its due time hangs */
    uint32_t children;
    int turn;        /* in which it ran; NONE if it never did */
    bool has_effect; /* it ran a script or posted something */
} job;

/* A time at which a job falls due. A frame has several that may be the one. */
typedef struct {
    fl_time time;
    fl_time slack; /* what Node's rounding to whole milliseconds has taken off it */
    int point, job;
    int first_point; /* the first that was asked while it was pending */
} deadline;

typedef struct {
    const fl_profile *profile;
    fl_time jitter;
    schedule taken; /* the answers that differed from the usual ones */
    fl_vsync_grid grid;
    fl_time clock_phase;

    GArray *points, *jobs, *deadlines;
    GArray *turns;     /* of int: the job of each task that began */
    GArray *callbacks; /* of int: the jobs that ran a script, in order */
    GStringChunk *places;
    bool is_truncated; /* the four above stop at MOST_POINTS */

    bool frames_matter; /* one has had an effect */

    GArray *noise;    /* of fl_time: how much each turn has had */
    fl_time io_delay; /* in all */
    int stall;        /* its point */

    uint64_t course;  /* a hash of the order in which scripts, callbacks and microtasks ran */
    uint64_t choices; /* and one of the choices on the way that may lead to other courses */
    printout printed;
    bool is_endless, has_failed; /* the run was ended by the bound on its length, or by a limit */
    fl_time effort;
} record;

static inline point *point_at(const record *r, int index) {
    return &g_array_index(r->points, point, index);
}

static inline job *job_at(const record *r, int index) {
    return &g_array_index(r->jobs, job, index);
}

/* NULL if there is no such turn. */
static inline job *job_of_turn(const record *r, int turn) {
    return turn >= 0 && turn < (int)r->turns->len ? job_at(r, g_array_index(r->turns, int, turn)) : NULL;
}

/* What all the runs of a search share. */
typedef struct {
    const options *options;
    program program;
    input_file played;
    bool has_read_input;
    fl_time jitter;
} subject;

/* Answers that go beyond the bounds are cut back to them. Release the record whatever this gives. */
exit_code record_run(record *r, subject *s, const schedule *plan);
void record_release(record *r);

/* The lowest and highest answers to a decision about time that keep the run within the bounds. */
fl_time record_least(const point *p);
fl_time record_most(const record *r, const point *p);
/* The turn whose jitter a piece of noise uses up. */
int record_turn_of_noise(const point *p);

#endif
