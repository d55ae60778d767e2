/* A window's timers. https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#timers */
#include "web/globals.h"

static void run_timer(JSContext *ctx, fl_js_job *job) {
    if (!JS_IsString(job->values[0])) {
        fl_js_call_back(ctx, job->values[0], job->script->global, job->count - 1, job->values + 1);
        return;
    }
    FL_TEXT(code, job->values[0]);
    fl_js_finish(ctx, code ? JS_Eval(ctx, code, code_length, "<timer>", JS_EVAL_TYPE_GLOBAL) : JS_EXCEPTION);
}

static const fl_js_job_kind kinds[] = {
    {.name = "setTimeout", .run = run_timer},
    {.name = "setInterval", .run = run_timer, .repeats = true},
};

static bool is_ignored(JSContext *ctx, JSValueConst handler) {
    return fl_js_script(ctx)->profile->timers.ignores_empty_code && !JS_ToBool(ctx, handler);
}

static FL_BINDING(set_timer) {
    FL_LOCAL(handler,
             JS_IsFunction(ctx, FL_ARG(0)) ? JS_DupValue(ctx, FL_ARG(0)) : JS_ToString(ctx, FL_ARG(0)));
    int32_t ms;
    if (JS_IsException(handler) || JS_ToInt32(ctx, &ms, FL_ARG(1)) != 0)
        return JS_EXCEPTION;
    if (is_ignored(ctx, handler))
        return JS_NewInt32(ctx, 0);
    const fl_js_job_kind *kind = &kinds[call->magic];
    fl_js_job *job = fl_js_job_create(ctx, kind, handler, call->argc - 2, call->argv + MIN(call->argc, 2));
    if (!job)
        return JS_EXCEPTION;
    fl_loop_charge(call->script->loop, FL_COST_TIMER, 1);
    job->task = (kind->repeats ? fl_set_interval : fl_set_timeout)(call->script->loop, FL_MS(ms),
                                                                   fl_js_job_fire, job);
    return fl_js_job_give_handle(job, FL_JS_TIMER_HANDLES);
}

void fl_js_install_timers(JSContext *ctx, JSValueConst global) {
    static const fl_js_member functions[] = {
        FL_METHOD("setTimeout", 1, set_timer, 0),
        FL_METHOD("setInterval", 1, set_timer, 1),
        FL_METHOD("clearTimeout", 0, fl_js_cancel_by_handle, FL_JS_TIMER_HANDLES),
        FL_METHOD("clearInterval", 0, fl_js_cancel_by_handle, FL_JS_TIMER_HANDLES),
        {0},
    };
    fl_js_define(ctx, global, functions);
}
