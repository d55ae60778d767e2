/* For the layers that plug into the loop: a renderer, a compositor, a script engine. */
#ifndef FRAMELOOP_HOST_H
#define FRAMELOOP_HOST_H

#include "frameloop/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What the virtual clock charges for. The prices are in engine/src/costs.c. */
typedef enum {
    FL_COST_TASK,
    FL_COST_PHASE_CALLBACK,
    FL_COST_PHASE_ROUND,
    FL_COST_MICROTASK,
    FL_COST_WAKE,
    FL_COST_CLOCK_READ,
    FL_COST_FRAME,
    FL_COST_STYLE,
    FL_COST_LAYOUT,
    FL_COST_PAINT,
    FL_COST_COUNT
} fl_cost;

/* Does nothing on the real clock. */
void fl_loop_charge(fl_loop *loop, fl_cost cost, size_t count);

/* Stands in for another thread on the virtual clock: `callback` runs at the very moment that the clock
 * reaches `time`, even inside a task. It may emit events and use the "any thread" functions, and nothing
 * else. A loop has one alarm, which keeps it alive; FL_NEVER clears it. */
void fl_loop_set_alarm(fl_loop *loop, fl_time time, fl_callback callback, void *data);

/* A script engine with a job queue of its own. It holds the loop's microtasks too, so that both kinds keep
 * one order. */
typedef struct {
    /* False when memory runs out. */
    bool (*queue)(void *host, fl_callback callback, void *data);
    bool (*has_job)(void *host);
    void (*run_job)(void *host);
    /* Called when both queues are empty, to deal with rejected promises. True if it may have queued more. */
    bool (*drained)(void *host);
    void *host;
} fl_job_queue;

/* Set it before any microtask is queued. NULL removes it. */
void fl_loop_set_job_queue(fl_loop *loop, const fl_job_queue *jobs);

#ifdef __cplusplus
}
#endif
#endif
