/* For the layers that plug into the loop: a renderer, a compositor, a script engine. */
#ifndef FRAMELOOP_HOST_H
#define FRAMELOOP_HOST_H

#include "frameloop/event.h"

FL_BEGIN_API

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
    FL_COST_HTML_BYTE,
    FL_COST_DOM_CHANGE,
    FL_COST_STYLE_WRITE,
    FL_COST_FORCED_LAYOUT,
    FL_COST_GEOMETRY_READ,
    FL_COST_STYLE_PASS,
    FL_COST_CASCADE,
    FL_COST_LINE,
    FL_COST_PLACEMENT,
    FL_COST_SHAPED_TEXT,
    FL_COST_COMPOSITE,
    FL_COST_ANIMATION,
    FL_COST_INTERSECTION,
    FL_COST_CANVAS_CALL,
    FL_COST_CANVAS_PIXEL,

    FL_COST_SOURCE_BYTE,
    FL_COST_SCRIPT_STEP,
    FL_COST_KEPT_BYTE,
    FL_COST_ALLOCATED_BYTE,
    FL_COST_JSON_CHARACTER,
    FL_COST_TEXT_CHARACTER,
    FL_COST_MATH,
    FL_COST_LOOKUP,
    FL_COST_COMPARISON,
    FL_COST_TYPED_COMPARISON,
    FL_COST_MAPPED_ELEMENT,
    FL_COST_ELEMENT,
    FL_COST_SCANNED_ELEMENT,

    FL_COST_DATE_READ,
    FL_COST_TIMER,
    FL_COST_CALLBACK,
    FL_COST_MESSAGE,
    FL_COST_LOG,
    FL_COST_CLONED_VALUE,
    FL_COST_USER_TIMING,

    FL_COST_LOOP_START,
    FL_COST_BUILTIN_MODULE,
    FL_COST_THREAD_POOL,
    FL_COST_FIRST_TIMER,
    FL_COST_COUNT
} fl_cost;

/* These two do nothing on the real clock. The second is for waiting, which no CPU slowdown lengthens. */
void fl_loop_charge(fl_loop *loop, fl_cost cost, size_t count);
void fl_loop_pass_time(fl_loop *loop, fl_time duration);

/* A rough guess at the machine's time that all the charged work took. It is the same on every run. */
fl_time fl_loop_effort(const fl_loop *loop);

/* Any thread. How many tasks have begun, which tells the running one from the last. */
uint64_t fl_loop_task_count(const fl_loop *loop);
/* Any thread. False for a program that acts between two runs of the loop. */
bool fl_loop_is_in_task(const fl_loop *loop);

/* Node, after a callback or a tick has thrown: the ticks and microtasks that are left wait for the next
 * callback of the batch. */
void fl_loop_defer_checkpoint(fl_loop *loop);

/* Stands in for another thread on the virtual clock: `callback` runs at the very moment that the clock
 * reaches `time`, even inside a task. It may emit events and use the "any thread" functions, and nothing
 * else. A loop has one alarm, which keeps it alive; FL_NEVER clears it. */
void fl_loop_set_alarm(fl_loop *loop, fl_time time, fl_callback callback, void *data);
/* A second one, which stands in for the user. Waiting for it is a sleep, as waiting for a timer is. */
void fl_loop_set_input_alarm(fl_loop *loop, fl_time time, fl_callback callback, void *data);
/* A third, which stands in for an onlooker. It rings after the others of its time, keeps nothing alive and
 * ends no sleep, so the run is the same without it, unless it uses the "any thread" functions. */
void fl_loop_set_watch(fl_loop *loop, fl_time time, fl_callback callback, void *data);

/* How much of the machine's time the hosts allow one task, unless they are told otherwise. */
#define FL_USUAL_TASK_LIMIT FL_SECONDS(60)
/* The machine's own clock, from an arbitrary start. */
fl_time fl_host_time(void);
/* Any thread. From now on the real clock runs at `speed`, above 0 and at most 1, and stands still at `stop`.
 * The loop's thread is held back to match whenever it is charged, so work costs what it did. */
void fl_loop_set_pace(fl_loop *loop, double speed, fl_time stop);
/* Any thread. The machine's time that the loop's thread has spent held: in the watch, waiting for a paced
 * clock, or as a host has said with the second function. It is no task's doing. */
fl_time fl_loop_time_held(const fl_loop *loop);
void fl_loop_set_held(fl_loop *loop, bool is_held);

/* A script engine with a job queue of its own. It holds the loop's microtasks too, so that both kinds keep
 * one order. */
typedef struct {
    /* False when memory runs out. */
    bool (*queue)(void *host, fl_callback callback, void *data);
    bool (*has_job)(void *host);
    void (*run_job)(void *host);
    void *host;

    /* The rest may be NULL. */
    /* Both queues are empty: time to deal with rejected promises. True if that may have queued more. */
    bool (*drained)(void *host);
    /* While a script is on the stack, there is no checkpoint. */
    bool (*is_on_stack)(void *host);
    /* A checkpoint has passed FL_MICROTASK_LIMIT. It goes on a little, so that the host can find the culprit
     * and stop the loop; there is a last call before the loop stops itself. */
    void (*too_many_jobs)(void *host, bool last_call);
    /* A task and its checkpoint have taken FL_LONG_TASK or more. */
    void (*long_task)(void *host, fl_time start, fl_time duration);
    /* Nothing keeps the loop alive, and the run ends unless this posts something. */
    void (*emptied)(void *host);
    /* Answers fl_event_place(), without changing the script or its time. */
    fl_place (*locate)(void *host, const fl_event *event);
    /* Likewise for fl_event_stack() and fl_event_work(). A host with `queue` emits FL_EVENT_JOB_QUEUED for
     * it. */
    size_t (*read_stack)(void *host, const fl_event *event, fl_place *frames, size_t most);
    fl_work_info (*describe)(void *host, const fl_event *event);
} fl_script_host;

/* Set it before any microtask is queued. NULL removes it. */
void fl_loop_set_script_host(fl_loop *loop, const fl_script_host *host);

FL_END_API

#endif
