/* process.nextTick(), and how our own objects put off their work. */
#include "node/node.h"

static void queue_tick(JSContext *ctx, const fl_js_job_kind *kind, JSValueConst first, int count,
                       JSValueConst *more) {
    fl_js_job *job = fl_node_is_exiting(ctx) ? NULL : fl_js_job_create(ctx, kind, first, count, more);
    if (job)
        fl_next_tick(fl_js_loop(ctx), fl_js_job_fire, job);
}

void fl_node_call_later(JSContext *ctx, JSValueConst function, int argc, JSValueConst *argv) {
    static const fl_js_job_kind kind = {.name = "process.nextTick", .run = fl_js_job_call};
    if (JS_IsFunction(ctx, function))
        queue_tick(ctx, &kind, function, argc, argv);
}

FL_BINDING(fl_node_next_tick) {
    if (!fl_node_require_callback(ctx, FL_ARG(0)))
        return JS_EXCEPTION;
    fl_node_call_later(ctx, FL_ARG(0), call->argc - 1, call->argv + 1);
    return JS_UNDEFINED;
}

void fl_node_run_step(JSContext *ctx, fl_js_job *job) {
    fl_node_step *step = (fl_node_step *)JS_VALUE_GET_PTR(job->values[1]);
    step(ctx, fl_js_unwrap(job->values[0], fl_js_interface_of(job->values[0])));
}

void fl_node_step_later(JSContext *ctx, fl_node_step *step, void *self) {
    static const fl_js_job_kind kind = {.name = "process.nextTick", .run = fl_node_run_step};
    JSValue function = fl_js_pointer((void *)step);
    queue_tick(ctx, &kind, fl_js_value_of(self), 1, &function);
}

void fl_node_post_step(JSContext *ctx, const fl_js_job_kind *kind, fl_source source, fl_time latency,
                       fl_node_step *step, void *self) {
    JSValue function = fl_js_pointer((void *)step);
    fl_js_post(ctx, source, latency, kind, fl_js_value_of(self), 1, &function);
}
