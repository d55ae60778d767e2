/* requestAnimationFrame and requestIdleCallback. */
#include "frameloop/frame.h"
#include "web/globals.h"

static void run_frame_callback(fl_loop *loop, fl_time timestamp, void *data) {
    (void)loop;
    fl_js_job *job = data;
    JSContext *ctx = job->script->ctx;
    JSValue ms = JS_NewFloat64(ctx, fl_js_frame_timestamp(ctx, timestamp));
    fl_js_job_begin(job);
    fl_js_call_back(ctx, job->values[0], JS_UNDEFINED, 1, &ms);
    fl_js_job_end(job);
}

static fl_js_job *job_for_callback(JSContext *ctx, const fl_js_job_kind *kind, JSValueConst callback) {
    return fl_js_require_function(ctx, callback, kind->name) ? fl_js_job_create(ctx, kind, callback, 0, NULL)
                                                             : NULL;
}

static FL_BINDING(request_animation_frame) {
    static const fl_js_job_kind kind = {.name = "requestAnimationFrame"};
    fl_js_job *job = job_for_callback(ctx, &kind, FL_ARG(0));
    if (!job)
        return JS_EXCEPTION;
    fl_loop_charge(call->script->loop, FL_COST_CALLBACK, 1);
    job->task = fl_request_animation_frame(call->script->loop, run_frame_callback, job);
    return fl_js_job_give_handle(job, FL_JS_FRAME_HANDLES);
}

typedef struct {
    fl_js_object object;
    bool timed_out;
    uint64_t task;
    fl_time end; /* for a deadline that is kept beyond its callback */
} idle_deadline;

static FL_BINDING(time_remaining) {
    const idle_deadline *self = call->self;
    fl_loop *loop = call->script->loop;
    fl_js_hasten_spin(ctx, call->script->profile->clock_step);
    fl_time left = self->task == fl_loop_task_count(loop) && !self->timed_out
                       ? fl_idle_time_remaining(loop)
                       : self->end - fl_loop_read_clock(loop);
    return JS_NewFloat64(ctx, self->timed_out ? 0 : fl_js_timestamp(ctx, fl_later(left, 0)));
}

static const fl_js_interface idle_deadline_interface = {
    .name = "IdleDeadline",
    .size = sizeof(idle_deadline),
    .fields = (const fl_js_field[]){FL_FIELD("didTimeout", BOOL, idle_deadline, timed_out), {0}},
    .members = (const fl_js_member[]){FL_METHOD("timeRemaining", 0, time_remaining, 0), {0}},
};

static void run_idle_callback(fl_loop *loop, bool timed_out, void *data) {
    fl_js_job *job = data;
    JSContext *ctx = job->script->ctx;
    fl_js_job_begin(job);
    idle_deadline *deadline = fl_js_new(ctx, &idle_deadline_interface, JS_UNDEFINED);
    if (deadline) {
        FL_LOCAL(argument, deadline->object.value);
        deadline->timed_out = timed_out;
        deadline->task = fl_loop_task_count(loop);
        deadline->end = fl_loop_now(loop) + fl_idle_time_remaining(loop);
        fl_js_yield_in_background(ctx);
        fl_js_call_back(ctx, job->values[0], JS_UNDEFINED, 1, &argument);
    }
    fl_js_job_end(job);
}

static FL_BINDING(request_idle_callback) {
    static const fl_js_job_kind kind = {.name = "requestIdleCallback"};
    FL_LOCAL(timeout, fl_js_option(ctx, FL_ARG(1), "timeout"));
    uint32_t ms;
    if (JS_IsException(timeout) || JS_ToUint32(ctx, &ms, timeout) != 0)
        return JS_EXCEPTION;
    fl_js_job *job = job_for_callback(ctx, &kind, FL_ARG(0));
    if (!job)
        return JS_EXCEPTION;
    job->task = fl_request_idle_callback(call->script->loop, FL_MS(ms), run_idle_callback, job);
    return fl_js_job_give_handle(job, FL_JS_IDLE_HANDLES);
}

void fl_js_install_frames(JSContext *ctx, JSValueConst global) {
    static const fl_js_member functions[] = {
        FL_METHOD("requestAnimationFrame", 1, request_animation_frame, 0),
        FL_METHOD("cancelAnimationFrame", 1, fl_js_cancel_by_handle, FL_JS_FRAME_HANDLES),
        FL_METHOD("requestIdleCallback", 1, request_idle_callback, 0),
        FL_METHOD("cancelIdleCallback", 1, fl_js_cancel_by_handle, FL_JS_IDLE_HANDLES),
        {0},
    };
    static const fl_js_interface *const interfaces[] = {&idle_deadline_interface, NULL};
    fl_js_define(ctx, global, functions);
    fl_js_expose(ctx, global, interfaces);
}
