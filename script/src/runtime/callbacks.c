/* From the loop into JavaScript: callbacks, what they throw, and the one queue of microtasks. */
#include "runtime/runtime.h"

void fl_js_finish(JSContext *ctx, JSValue result) {
    if (!JS_IsException(result)) {
        JS_FreeValue(ctx, result);
        return;
    }
    fl_script *script = fl_js_script(ctx);
    FL_LOCAL(error, JS_GetException(ctx));
    if (fl_js_is_past_limit(script))
        fl_js_explain_limit(ctx, fl_js_place_of_error(ctx, error));
    else if (!fl_js_is_over(script))
        script->environment->report(ctx, error);
}

void fl_js_discard(JSContext *ctx, JSValue result) {
    JS_FreeValue(ctx, JS_IsException(result) ? JS_GetException(ctx) : result);
}

JSValue fl_js_call_in(JSContext *ctx, JSValueConst function, JSValueConst this_value, int argc,
                      JSValueConst *argv) {
    fl_script *script = fl_js_script(ctx);
    if (fl_js_is_over(script)) {
        fl_js_explain_limit(ctx, fl_js_place_of_function(ctx, function));
        return fl_js_halt(ctx);
    }
    script->streak.reads = 0;
    if (script->window)
        fl_loop_charge(script->loop, FL_COST_CALLBACK, 1);
    fl_js_code code = {
        .function = function, .this_value = this_value, .argument = argc ? argv[0] : JS_UNDEFINED};
    fl_js_emit_call(script, FL_EVENT_CALL_BEGIN, &code);
    JSValue result = JS_Call(ctx, function, this_value, argc, argv);
    fl_js_emit_call(script, FL_EVENT_CALL_END, &code);
    if (script->limits.reached == FL_JS_OVER_MEMORY && !JS_IsException(result))
        fl_js_explain_limit(ctx, fl_js_place_of_function(ctx, function));
    return result;
}

void fl_js_call_back(JSContext *ctx, JSValueConst function, JSValueConst this_value, int argc,
                     JSValueConst *argv) {
    fl_js_finish(ctx, fl_js_call_in(ctx, function, this_value, argc, argv));
}

static JSValue run_function_job(JSContext *ctx, int argc, JSValueConst *argv) {
    (void)argc;
    fl_js_call_back(ctx, argv[0], JS_UNDEFINED, 0, NULL);
    return JS_UNDEFINED;
}

void fl_js_queue_microtask(JSContext *ctx, JSValue function) {
    JS_EnqueueJob(ctx, run_function_job, 1, &function);
    JS_FreeValue(ctx, function);
}

static FL_BINDING(queue_microtask) {
    if (!fl_js_require_function(ctx, FL_ARG(0), "queueMicrotask"))
        return JS_EXCEPTION;
    fl_js_queue_microtask(ctx, JS_DupValue(ctx, FL_ARG(0)));
    return JS_UNDEFINED;
}

const fl_js_member fl_js_microtask_globals[] = {FL_METHOD("queueMicrotask", 1, queue_microtask, 0), {0}};

static JSValue run_c_job(JSContext *ctx, int argc, JSValueConst *argv) {
    (void)argc;
    ((fl_callback)JS_VALUE_GET_PTR(argv[0]))(fl_js_loop(ctx), JS_VALUE_GET_PTR(argv[1]));
    return JS_UNDEFINED;
}

static bool queue_c_job(void *host, fl_callback callback, void *data) {
    JSValue values[] = {fl_js_pointer((void *)callback), fl_js_pointer(data)};
    return JS_EnqueueJob(((fl_script *)host)->ctx, run_c_job, 2, values) == 0;
}

static bool is_on_stack(void *host) {
    return ((fl_script *)host)->depth > 0;
}

static bool has_job(void *host) {
    fl_script *script = host;
    if (script->watch.is_stepping)
        fl_js_announce_jobs(script, false);
    return JS_IsJobPending(script->runtime);
}

static void run_job(void *host) {
    fl_script *script = host;
    JSContext *ctx = script->ctx;
    /* The line of an endless chain of promises shows only when an interrupt lands inside it. A call that is
     * made now and then keeps the interrupts from always missing it. */
    if (script->limits.reached && ++script->random_state % 7 == 0)
        fl_js_discard(ctx, JS_Call(ctx, script->builtins[FL_JS_Object], JS_UNDEFINED, 0, NULL));
    if (script->watch.is_stepping)
        fl_js_forget_first_job(&script->internals);
    if (JS_ExecutePendingJob(script->runtime, &ctx) < 0)
        fl_js_finish(script->ctx, JS_EXCEPTION);
    if (script->watch.is_stepping)
        fl_js_announce_jobs(script, false);
}

static bool after_drain(void *host) {
    fl_script *script = host;
    if (script->limits.reached)
        fl_js_explain_limit(script->ctx, (fl_js_place){0});
    if (!script->rejections.changed || fl_js_is_over(script))
        return false;
    script->rejections.changed = false;
    script->environment->on_rejections(script->ctx);
    return true;
}

static void on_too_many_jobs(void *host, bool last_call) {
    fl_script *script = host;
    fl_js_reach_limit(script, FL_JS_OVER_JOBS);
    if (last_call)
        fl_js_explain_limit(script->ctx, (fl_js_place){0});
}

static void on_long_task(void *host, fl_time start, fl_time duration) {
    fl_script *script = host;
    script->environment->on_long_task(script->ctx, start, duration);
}

static void on_empty_loop(void *host) {
    fl_script *script = host;
    script->environment->on_empty_loop(script->ctx);
}

void fl_js_host_microtasks(fl_script *script) {
    const fl_js_environment *environment = script->environment;
    fl_script_host host = {
        .queue = queue_c_job,
        .has_job = has_job,
        .run_job = run_job,
        .drained = after_drain,
        .is_on_stack = is_on_stack,
        .too_many_jobs = on_too_many_jobs,
        .long_task = environment->on_long_task && script->profile->reports_long_tasks ? on_long_task : NULL,
        .emptied = environment->on_empty_loop ? on_empty_loop : NULL,
        .locate = fl_js_locate,
        .read_stack = fl_js_read_stack,
        .describe = fl_js_describe_work,
        .host = script,
    };
    fl_loop_set_script_host(script->loop, &host);
}
