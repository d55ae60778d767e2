/* Node's environment: its globals, and how it runs the main file. */
#include "frameloop/dom.h"
#include "node/buffer.h"
#include "web/globals.h"

/* Before V8 7.3, `await` wrapped even a promise in a new one, which takes three microtasks instead of one.
 * QuickJS does the same for a promise whose constructor is not its own, so scripts get a twin of that. */
static void make_await_wrap_promises(JSContext *ctx, JSValueConst global) {
    JSValueConst original = fl_js_builtin(ctx, FL_JS_Promise);
    FL_LOCAL(prototype, JS_GetPropertyStr(ctx, original, "prototype"));
    FL_LOCAL(twin, fl_js_invoke(ctx, original, "bind", 0, NULL));
    if (!JS_IsObject(twin) || !JS_IsObject(prototype))
        return;
    JS_SetPrototype(ctx, twin, original);
    JS_SetConstructor(ctx, twin, prototype);
    JS_DefinePropertyValueStr(ctx, twin, "name", JS_NewString(ctx, "Promise"), JS_PROP_CONFIGURABLE);
    JS_SetPropertyStr(ctx, global, "Promise", JS_DupValue(ctx, twin));
}

static void install(JSContext *ctx, JSValueConst global) {
    fl_js_put(ctx, global, "global", JS_DupValue(ctx, global));
    fl_js_install_console(ctx, global);
    fl_js_install_url(ctx, global);
    if (fl_node_is_early(ctx))
        make_await_wrap_promises(ctx, global);
    else
        fl_js_install_shared_globals(ctx, global);
    fl_js_define(ctx, global, fl_node_timer_functions);
    fl_js_define_lazily(ctx, global, "Buffer", fl_node_buffer_class, NULL);
    fl_js_put_hidden(ctx, global, "process", fl_node_process(ctx));
}

static JSValue evaluate_main_module(JSContext *ctx, int argc, JSValueConst *argv) {
    (void)argc;
    fl_node_await_main(ctx, JS_EvalFunction(ctx, JS_DupValue(ctx, argv[0])));
    fl_loop_charge(fl_js_loop(ctx), FL_COST_LOOP_START, 1);
    return JS_UNDEFINED;
}

static void run_main(JSContext *ctx, fl_js_source *source) {
    JSValue compiled = fl_node_compile(ctx, source);
    if (JS_VALUE_GET_TAG(compiled) == JS_TAG_MODULE) {
        /* Node's loader is asynchronous, so the module's promise jobs come before its ticks. */
        JS_EnqueueJob(ctx, evaluate_main_module, 1, &compiled);
        JS_FreeValue(ctx, compiled);
        return;
    }
    JSValue result = JS_IsException(compiled) ? compiled : fl_node_run_main(ctx, source, compiled);
    fl_js_finish(ctx, result);
    fl_loop_charge(fl_js_loop(ctx), FL_COST_LOOP_START, 1);
    /* Its ticks follow it even if it threw, so this takes the place of the checkpoint that was put off. */
    if (JS_IsException(result) && !fl_node_is_early(ctx))
        fl_microtask_checkpoint(fl_js_loop(ctx));
}

static const char *profile_with(JSContext *ctx, const char *global) {
    static const char in_browsers[] =
        "window self document location navigator requestAnimationFrame cancelAnimationFrame "
        "requestIdleCallback cancelIdleCallback scheduler TaskController TaskSignal postMessage reportError "
        "addEventListener removeEventListener dispatchEvent fetch XMLHttpRequest MutationObserver "
        "ResizeObserver IntersectionObserver getComputedStyle matchMedia";
    static const char in_recent_node[] =
        "queueMicrotask structuredClone performance PerformanceObserver MessageChannel MessagePort "
        "MessageEvent Event CustomEvent EventTarget AbortController AbortSignal DOMException TextEncoder "
        "TextDecoder atob btoa";
    if (fl_has_token(in_browsers, global))
        return "chromium";
    return fl_node_is_early(ctx) && fl_has_token(in_recent_node, global) ? "node" : NULL;
}

const fl_js_environment fl_js_node = {
    .install = install,
    .run_main = run_main,
    .report = fl_node_report,
    .on_rejections = fl_node_process_rejections,
    .resolve = fl_node_resolve_import,
    .load = fl_node_load_import,
    .on_empty_loop = fl_node_on_empty_loop,
    .profile_with = profile_with,
};
