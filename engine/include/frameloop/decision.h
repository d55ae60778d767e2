/* Every choice that the standard or the machine leaves open goes through one function. */
#ifndef FRAMELOOP_DECISION_H
#define FRAMELOOP_DECISION_H

#include "frameloop/base.h"

FL_BEGIN_API

typedef enum {
    FL_DECIDE_SOURCE,      /* which of `sources` runs next: an index */
    FL_DECIDE_RENDER,      /* 1: render at this opportunity; 0: let it pass */
    FL_DECIDE_VSYNC_PHASE, /* how long before the loop's start the last vsync fell */
    FL_DECIDE_CLOCK_PHASE, /* how far into a millisecond of Node's clock the loop starts */
    FL_DECIDE_LATENCY,     /* how long a piece of I/O takes, or a timer's way from another thread */
    FL_DECIDE_NOISE,    /* time lost in a task: before it sets, posts or requests anything, and at its end */
    FL_DECIDE_STALL,    /* time lost by the machine, after a task or a sleep */
    FL_DECIDE_WAKE,     /* how late the thread wakes from a sleep; these three need the virtual clock */
    FL_DECIDE_PAUSE,    /* 1: the parser lets other tasks run, after a script; 0: it goes on */
    FL_DECIDE_CATCH_UP, /* 1: a frame takes a vsync that has passed unused; 0: it waits for the next */
    FL_DECIDE_FIRST_OUTPUT, /* how long Node takes to set up its output stream */
    FL_DECISION_KIND_COUNT
} fl_decision_kind;

typedef struct {
    fl_decision_kind kind;
    int64_t usual;       /* the profile's answer */
    int64_t least, most; /* answers outside this range are brought into it */
    const fl_source *sources;
} fl_decision;

typedef struct {
    int64_t (*decide)(const fl_decision *decision, void *data);
    void *data;
} fl_decider;

/* For the layers above, which have choices of their own. Schedules number the decisions of each kind, so
 * asking at a new point needs a new version of their format. */
int64_t fl_decide(fl_loop *loop, const fl_decision *decision);

FL_END_API

#endif
