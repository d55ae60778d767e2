/* Every choice that the standard or the machine leaves open goes through one function. */
#ifndef FRAMELOOP_DECISION_H
#define FRAMELOOP_DECISION_H

#include "frameloop/base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    FL_DECIDE_SOURCE,      /* which of `sources` runs next: an index */
    FL_DECIDE_RENDER,      /* 1: render at this opportunity; 0: let it pass */
    FL_DECIDE_VSYNC_PHASE, /* how long before the loop's start the last vsync fell */
    FL_DECIDE_CLOCK_PHASE, /* how far into a millisecond of Node's clock the loop starts */
    FL_DECIDE_LATENCY,     /* how long a piece of I/O takes */
    FL_DECIDE_NOISE,       /* time lost inside a task, just before it sets a timer (virtual clock) */
    FL_DECIDE_STALL,       /* time lost by the machine before a task (virtual clock) */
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

#ifdef __cplusplus
}
#endif
#endif
