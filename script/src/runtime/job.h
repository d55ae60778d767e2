/* Work that waits in the loop on a script's behalf. The loop owns nothing, so a job keeps the values alive.
 */
#ifndef FL_JS_JOB_H
#define FL_JS_JOB_H

#include "runtime/binding.h"

typedef struct fl_js_job fl_js_job;

typedef struct {
    const char *name; /* for users: "setTimeout" */
    void (*run)(JSContext *ctx, fl_js_job *job);
    bool repeats; /* it lives until it is cancelled */
    /* For a job that is part of an object, values and all: called once the job is over, in place of freeing
     * it. */
    void (*retire)(JSContext *ctx, fl_js_job *job);
} fl_js_job_kind;

typedef struct fl_js_job_link {
    struct fl_js_job_link *previous, *next;
} fl_js_job_link;

struct fl_js_job {
    fl_js_job_link link;
    fl_script *script;
    const fl_js_job_kind *kind;
    fl_task_id task;
    uint32_t key; /* of its handle; 0 if it has none */
    uint16_t count;
    bool running, goes_on; /* the second: it outlives the run that is under way */
    JSValue values[];      /* the first function among them names the job's line */
};

/* Copies `first` and then `count` more values. NULL if it threw. Give the job to the loop with
 * fl_js_job_fire() as the callback, and keep the id in `task`. */
fl_js_job *fl_js_job_create(JSContext *ctx, const fl_js_job_kind *kind, JSValueConst first, int count,
                            const JSValue *more);
/* The halves of that, for a kind that retires. The second may come again once the job has retired. */
size_t fl_js_job_size(int count);
void fl_js_job_fill(fl_js_job *job, fl_script *script, const fl_js_job_kind *kind, JSValueConst first,
                    int count, const JSValue *more);
void fl_js_job_enlist(fl_js_job *job);
/* Runs the job, and then frees it unless it repeats. */
void fl_js_job_fire(fl_loop *loop, void *data);
/* The same in two halves, for a callback that gets more from the loop than the job. */
void fl_js_job_begin(fl_js_job *job);
void fl_js_job_end(fl_js_job *job);
/* Safe while the job runs. Accepts NULL. */
void fl_js_job_cancel(fl_js_job *job);

/* Creates a job, and posts it as a task. With a latency, it is the completion of work outside the page. */
fl_js_job *fl_js_post(JSContext *ctx, fl_source source, fl_time latency, const fl_js_job_kind *kind,
                      JSValueConst first, int count, const JSValue *more);
/* A job that never runs, and keeps the loop alive until it is cancelled, as an open handle does in Node. */
fl_js_job *fl_js_hold(JSContext *ctx, const fl_js_job_kind *kind, JSValueConst owner);
/* A `run` that calls the first value with the others as its arguments. */
void fl_js_job_call(JSContext *ctx, fl_js_job *job);

/* The numbers by which scripts cancel. Each pool counts by itself, from 1. */
typedef enum {
    FL_JS_TIMER_HANDLES,
    FL_JS_FRAME_HANDLES,
    FL_JS_IDLE_HANDLES,
    FL_JS_HANDLE_POOLS
} fl_js_handle_pool;

JSValue fl_js_job_give_handle(fl_js_job *job, fl_js_handle_pool pool);

/* clearTimeout() and its like. The magic is the pool. */
FL_BINDING(fl_js_cancel_by_handle);

void fl_js_jobs_release(fl_script *script);

#endif
