/* import(): a wait for the module, another for what it imports in turn, and then it runs. */
#include "runtime/latency.h"
#include "runtime/module_map.h"

enum { MODULE, RESOLVE, REJECT, VALUES };

static fl_js_module *module_in(const JSValue *values) {
    return JS_VALUE_GET_PTR(values[MODULE]);
}

static JSValue call_with(JSContext *ctx, JSValueConst function, JSValue argument) {
    FL_LOCAL(kept, argument);
    return JS_IsException(kept) ? kept : JS_Call(ctx, function, JS_UNDEFINED, 1, &kept);
}

static FL_BINDING(succeed) {
    return call_with(ctx, call->data[RESOLVE], JS_GetModuleNamespace(ctx, module_in(call->data)->definition));
}

static FL_BINDING(fail) {
    fl_js_forget_rejections(ctx, FL_ARG(0));
    return call_with(ctx, call->data[REJECT], JS_DupValue(ctx, FL_ARG(0)));
}

static void evaluate(JSContext *ctx, fl_js_job *job) {
    FL_LOCAL(promise, fl_js_evaluate_module(ctx, module_in(job->values)));
    FL_LOCAL(error, JS_IsException(promise) ? JS_GetException(ctx) : JS_UNDEFINED);
    if (job->script->profile->script.import_waits_for_microtasks)
        fl_microtask_checkpoint(job->script->loop);
    if (JS_IsException(promise))
        fl_js_finish(ctx, call_with(ctx, job->values[REJECT], JS_DupValue(ctx, error)));
    else
        fl_js_finish(ctx, fl_js_then(ctx, promise, fl_js_closure(ctx, succeed, VALUES, job->values),
                                     fl_js_closure(ctx, fail, VALUES, job->values)));
}

static JSValue post_at(JSContext *ctx, fl_time time, const fl_js_job_kind *kind, const JSValue *values) {
    if (!fl_js_script(ctx)->profile->script.load_latency) { /* Node reads the file within a microtask */
        fl_js_job *job = fl_js_job_create(ctx, kind, values[0], VALUES - 1, values + 1);
        if (job)
            fl_queue_microtask(fl_js_loop(ctx), fl_js_job_fire, job);
        return job ? JS_UNDEFINED : JS_EXCEPTION;
    }
    fl_time latency = fl_later(time - fl_loop_now(fl_js_loop(ctx)), 0);
    return fl_js_post(ctx, FL_SOURCE_IO, latency, kind, values[0], VALUES - 1, values + 1) ? JS_UNDEFINED
                                                                                           : JS_EXCEPTION;
}

static void arrive(JSContext *ctx, fl_js_job *job) {
    static const fl_js_job_kind kind = {.name = "import()", .run = evaluate};
    fl_js_module *module = module_in(job->values);
    if (!module->definition)
        module->arrival = fl_loop_now(job->script->loop);
    if (!fl_js_load_module(ctx, module)) {
        fl_js_finish(ctx, JS_EXCEPTION);
        return;
    }
    fl_time complete = fl_js_survey_module(ctx, module).arrival;
    if (complete > fl_loop_now(job->script->loop))
        fl_js_finish(ctx, post_at(ctx, complete, &kind, job->values));
    else
        evaluate(ctx, job);
}

static FL_BINDING(start) {
    static const fl_js_job_kind kind = {.name = "import()", .run = arrive};
    fl_js_module *module = module_in(call->data);
    if (!module->definition && !module->arrival)
        module->arrival = fl_loop_now(call->script->loop) + fl_js_load_latency(ctx, module->address);
    return post_at(ctx, module->arrival, &kind, (JSValue[]){call->data[MODULE], FL_ARG(0), FL_ARG(1)});
}

JSValue fl_js_import_later(JSContext *ctx, fl_js_module *module) {
    return fl_js_closure(ctx, start, 1, (JSValue[]){fl_js_pointer(module)});
}
