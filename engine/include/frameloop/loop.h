/* The event loop: creating and running it, its clock, tasks, timers and microtasks.
 * A loop belongs to the thread that runs it. Functions marked "any thread" are the exceptions. */
#ifndef FRAMELOOP_LOOP_H
#define FRAMELOOP_LOOP_H

#include "frameloop/base.h"
#include "frameloop/decision.h"
#include "frameloop/profile.h"

FL_BEGIN_API

typedef enum {
    FL_CLOCK_VIRTUAL, /* waiting jumps, and work is charged by the cost model: every run is the same */
    FL_CLOCK_REAL,
} fl_clock;

/* Zero picks the default for each field. */
typedef struct {
    const fl_profile *profile; /* chromium; must outlive the loop */
    fl_clock clock;
    double refresh_hz;   /* 60; from FL_MIN_HZ to FL_MAX_HZ */
    double cpu_slowdown; /* 1; multiplies every cost */
    fl_decider decider;  /* the profile's own answers */
} fl_loop_options;

/* `options` may be NULL. */
fl_status fl_loop_create(const fl_loop_options *options, fl_loop **created);
/* Drops what is pending without calling it. Accepts NULL. */
void fl_loop_destroy(fl_loop *loop);

const fl_profile *fl_loop_profile(const fl_loop *loop);
fl_clock fl_loop_clock(const fl_loop *loop);

/* Running. Each call returns the loop's status, and none may be made from one of the loop's callbacks. */

/* Until nothing is pending, or the loop is stopped. */
fl_status fl_loop_run(fl_loop *loop);
/* As fl_loop_run(), but no task starts once `limit` has passed. One sleep counts for at most `longest_sleep`.
 * Node's profiles finish the round of phases that has begun. */
fl_status fl_loop_run_within(fl_loop *loop, fl_time limit, fl_time longest_sleep);
/* For the whole of `duration`, pending work or not. A task that runs past its end is finished. */
fl_status fl_loop_run_for(fl_loop *loop, fl_time duration);

/* For a host with a loop of its own: one task, or one round of Node's phases. Never waits. False if nothing
 * was due. */
bool fl_loop_turn(fl_loop *loop);
/* When the next turn will have something to do: a past time, a future one or FL_NEVER. */
fl_time fl_loop_next_wake(fl_loop *loop);
bool fl_loop_is_alive(fl_loop *loop);

/* Any thread. Ends the loop for good, after the running callback. The first status other than FL_OK is kept.
 * The loop stops itself when memory runs out, so callers need not check each id that they are given. */
void fl_loop_stop(fl_loop *loop, fl_status status);
/* Any thread. Stops the loop with FL_ERROR_LIMIT, and keeps a copy of `cause`, which names the limit. False,
 * and nothing changes, if it had stopped already. */
bool fl_loop_refuse(fl_loop *loop, const char *cause);
/* Any thread. */
bool fl_loop_is_stopped(const fl_loop *loop);
fl_status fl_loop_status(const fl_loop *loop);
/* The status in words, or the cause of a refusal. It lasts as long as the loop. */
const char *fl_loop_status_text(const fl_loop *loop);

/* Keeps the loop waiting with nothing pending: for a window, a server or another thread. Calls nest. */
void fl_loop_hold(fl_loop *loop);
void fl_loop_release(fl_loop *loop);

/* The clock. */

/* The exact time, free of charge. On the real clock, any thread. */
fl_time fl_loop_now(const fl_loop *loop);
/* The time as a page reads it: rounded down to the profile's step, and charged, so that spinning on it ends.
 */
fl_time fl_loop_read_clock(fl_loop *loop);
/* Blocks the loop for `duration` times the CPU slowdown, on either clock. Ends early if the loop is stopped.
 */
void fl_work(fl_loop *loop, fl_time duration);

/* Tasks. */

/* https://w3c.github.io/longtasks/ */
#define FL_LONG_TASK FL_MS(50)
/* Tasks, timers, frame callbacks and idle callbacks together. One more stops the loop with FL_ERROR_LIMIT. */
#define FL_PENDING_LIMIT 4000000

fl_task_id fl_post_task(fl_loop *loop, fl_source source, fl_callback callback, void *data);
/* As scheduler.postTask(): never clamped, but throttled with the timers of a hidden page. */
fl_task_id fl_post_delayed_task(fl_loop *loop, fl_source source, fl_time delay, fl_callback callback,
                                void *data);
/* Work done outside the page, such as I/O, that usually takes `latency`. The decision function has the last
 * word on it. */
fl_task_id fl_post_completion(fl_loop *loop, fl_source source, fl_time latency, fl_callback callback,
                              void *data);
/* Any thread. Wakes the loop. */
fl_status fl_post_from_thread(fl_loop *loop, fl_source source, fl_callback callback, void *data);
/* Gives a task that has not run another source. It keeps its age. */
void fl_move_task(fl_loop *loop, fl_task_id id, fl_source source);

fl_task_id fl_set_timeout(fl_loop *loop, fl_time delay, fl_callback callback, void *data);
fl_task_id fl_set_interval(fl_loop *loop, fl_time period, fl_callback callback, void *data);

/* Cancels anything that has an id. False if it had already run or been cancelled. */
bool fl_cancel(fl_loop *loop, fl_task_id id);
/* Node's ref() and unref(): a task without a reference runs only while something else keeps the loop alive.
 */
void fl_set_referenced(fl_loop *loop, fl_task_id id, bool referenced);

/* Microtasks. */

/* A checkpoint that runs more microtasks and ticks than this stops the loop with FL_ERROR_LIMIT. */
#define FL_MICROTASK_LIMIT 5000000

void fl_queue_microtask(fl_loop *loop, fl_callback callback, void *data);
/* Node's process.nextTick(). */
void fl_next_tick(fl_loop *loop, fl_callback callback, void *data);
/* The loop calls this after each callback. A host that calls several listeners in one task calls it between
 * them. Inside a checkpoint it does nothing. */
void fl_microtask_checkpoint(fl_loop *loop);

FL_END_API

#endif
