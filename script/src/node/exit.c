/* How a process ends: an empty loop, process.exit(), and errors and rejections that nobody caught. */
#include "node/waiting.h"

/* https://nodejs.org/api/process.html#exit-codes */
enum { UNCAUGHT_ERROR = 1, FAILED_HANDLER = 7, UNSETTLED_AWAIT = 13 };
/* The awaits that the main module's error passes through in Node's loader. */
enum { LOADER_LAG = 3 };

typedef struct {
    fl_js_object object;
    JSValue main_promise;
    bool exiting;
} exit_state;

static exit_state *state_of(JSContext *ctx) {
    static const fl_js_field fields[] = {FL_PRIVATE(exit_state, main_promise), {0}};
    static const fl_js_interface interface = {
        .name = "ExitState", .size = sizeof(exit_state), .fields = fields};
    return fl_js_singleton(ctx, &interface);
}

bool fl_node_is_exiting(JSContext *ctx) {
    const exit_state *state = state_of(ctx);
    return !state || state->exiting;
}

static JSValue emit_on_process(JSContext *ctx, const char *event, int argc, JSValueConst *argv) {
    FL_LOCAL(process, fl_node_process(ctx));
    return fl_node_emit(ctx, process, event, argc, argv);
}

/* 1 if anyone listened, 0 if not, and -1 if a listener threw. */
static int offer(JSContext *ctx, const char *event, int argc, JSValueConst *argv) {
    FL_LOCAL(result, emit_on_process(ctx, event, argc, argv));
    return JS_ToBool(ctx, result);
}

static int32_t chosen_code(JSContext *ctx, int32_t otherwise) {
    FL_LOCAL(process, fl_node_process(ctx));
    FL_LOCAL(value, JS_GetPropertyStr(ctx, process, "exitCode"));
    int32_t code;
    return fl_js_is_nullish(value) || JS_ToInt32(ctx, &code, value) != 0 ? otherwise : code;
}

static bool choose_code(JSContext *ctx, JSValueConst code) {
    FL_LOCAL(process, fl_node_process(ctx));
    return JS_SetPropertyStr(ctx, process, "exitCode", JS_DupValue(ctx, code)) >= 0;
}

/* The event comes once, however the process goes on to end. */
static JSValue emit_exit(JSContext *ctx) {
    exit_state *state = state_of(ctx);
    if (!state || state->exiting)
        return JS_UNDEFINED;
    state->exiting = true;
    JSValue code = JS_NewInt32(ctx, chosen_code(ctx, 0));
    return emit_on_process(ctx, "exit", 1, &code);
}

static void end_process(JSContext *ctx, int32_t code) {
    fl_script *script = fl_js_script(ctx);
    fl_js_explain_limit(ctx, (fl_js_place){0});
    if (fl_js_is_over(script))
        return;
    script->exit_code = code & UINT8_MAX;
    fl_loop_stop(script->loop, FL_OK);
}

FL_BINDING(fl_node_exit) {
    if ((call->argc && !choose_code(ctx, FL_ARG(0))) || !fl_node_succeeded(ctx, emit_exit(ctx)))
        return JS_EXCEPTION;
    end_process(ctx, chosen_code(ctx, 0));
    return fl_js_halt(ctx);
}

static void do_nothing(JSContext *ctx, fl_js_job *job) {
    (void)ctx, (void)job;
}

/* The exception has unwound past the place where ticks are run. Node sets an immediate, so that they get
 * their turn. */
static void carry_on(JSContext *ctx) {
    static const fl_js_job_kind kind = {.name = "setImmediate", .run = do_nothing};
    fl_loop_defer_checkpoint(fl_js_loop(ctx));
    fl_js_post(ctx, FL_SOURCE_IMMEDIATE, 0, &kind, JS_UNDEFINED, 0, NULL);
}

static void raise_uncaught(JSContext *ctx, JSValueConst error, const char *origin, const char *label) {
    FL_LOCAL(name, JS_NewString(ctx, origin));
    JSValue arguments[] = {error, name};
    int count = fl_node_is_early(ctx) ? 1 : 2;
    bool monitor_threw =
        !fl_node_is_early(ctx) && offer(ctx, "uncaughtExceptionMonitor", count, arguments) < 0;
    int handled = monitor_threw ? -1 : offer(ctx, "uncaughtException", count, arguments);
    if (handled > 0) {
        carry_on(ctx);
    } else if (handled < 0) {
        FL_LOCAL(second, JS_GetException(ctx));
        fl_js_print_uncaught(ctx, "Uncaught", second);
        end_process(ctx, FAILED_HANDLER);
    } else {
        if (!fl_node_is_exiting(ctx) && choose_code(ctx, JS_NewInt32(ctx, UNCAUGHT_ERROR)))
            fl_js_discard(ctx, emit_exit(ctx));
        fl_js_print_uncaught(ctx, label, error);
        end_process(ctx, chosen_code(ctx, UNCAUGHT_ERROR));
    }
}

void fl_node_report(JSContext *ctx, JSValueConst error) {
    raise_uncaught(ctx, error, "uncaughtException", "Uncaught");
}

static FL_BINDING(report_failed_module) {
    fl_js_forget_rejections(ctx, FL_ARG(0)); /* QuickJS has rejected the promise of the module's body too */
    raise_uncaught(ctx, FL_ARG(0), "unhandledRejection", "Uncaught");
    return JS_UNDEFINED;
}

void fl_node_await_main(JSContext *ctx, JSValue result) {
    FL_LOCAL(promise, JS_IsException(result) ? fl_js_settled(ctx, result) : result);
    exit_state *state = state_of(ctx);
    if (state)
        state->main_promise = JS_DupValue(ctx, promise);
    FL_LOCAL(later, fl_node_lagging(ctx, JS_DupValue(ctx, promise), LOADER_LAG));
    fl_js_finish(ctx,
                 fl_js_then(ctx, later, JS_UNDEFINED, fl_js_closure(ctx, report_failed_module, 0, NULL)));
}

static JSValue error_for_rejection(JSContext *ctx, JSValueConst reason) {
    JSAtom stack = JS_NewAtom(ctx, "stack");
    bool is_like_error = JS_IsObject(reason) && JS_GetOwnProperty(ctx, NULL, reason, stack) > 0;
    JS_FreeAtom(ctx, stack);
    if (is_like_error)
        return JS_DupValue(ctx, reason);
    g_autofree char *text = fl_js_describe(ctx, reason);
    JSValue error =
        FL_NODE_ERROR(ctx, FL_JS_Error, "ERR_UNHANDLED_REJECTION",
                      "A promise was rejected with the reason \"%s\", and nothing handled it.", text);
    fl_js_put(ctx, error, "name", JS_NewString(ctx, "UnhandledPromiseRejection"));
    return error;
}

static void notify_unhandled(JSContext *ctx, JSValueConst promise, JSValueConst reason) {
    int handled = offer(ctx, "unhandledRejection", 2, (JSValue[]){reason, promise});
    if (handled < 0) {
        fl_js_finish(ctx, JS_EXCEPTION);
    } else if (!handled && fl_js_script(ctx)->profile->script.rejection_is_fatal) {
        FL_LOCAL(error, error_for_rejection(ctx, reason));
        raise_uncaught(ctx, error, "unhandledRejection", "Uncaught (in promise)");
    } else if (!handled) {
        g_autofree char *text = fl_js_describe(ctx, reason);
        fl_node_warn(ctx, "UnhandledPromiseRejectionWarning", "%s", text);
    }
}

static void notify_handled(JSContext *ctx, JSValueConst promise, JSValueConst reason) {
    (void)reason;
    int handled = offer(ctx, "rejectionHandled", 1, &promise);
    if (handled < 0)
        fl_js_finish(ctx, JS_EXCEPTION);
    else if (!handled)
        fl_node_warn(ctx, "PromiseRejectionHandledWarning", "Promise rejection was handled asynchronously");
}

void fl_node_process_rejections(JSContext *ctx) {
    fl_js_notify_handled_late(ctx, notify_handled);
    fl_js_notify_unhandled(ctx, fl_js_rejections_mark(ctx), notify_unhandled);
}

static void check_main_settled(JSContext *ctx) {
    const exit_state *state = state_of(ctx);
    if (chosen_code(ctx, 0) || !state || JS_PromiseState(ctx, state->main_promise) != JS_PROMISE_PENDING)
        return;
    const char text[] = "Warning: Detected unsettled top-level await\n";
    fl_js_write(ctx, FL_STREAM_ERROR, text, strlen(text));
    choose_code(ctx, JS_NewInt32(ctx, UNSETTLED_AWAIT));
}

void fl_node_on_empty_loop(JSContext *ctx) {
    fl_script *script = fl_js_script(ctx);
    if (!script->main_address) /* no process has begun */
        return;
    JSValue code = JS_NewInt32(ctx, chosen_code(ctx, 0));
    fl_js_finish(ctx, emit_on_process(ctx, "beforeExit", 1, &code));
    fl_microtask_checkpoint(script->loop);
    if (fl_loop_is_alive(script->loop) || fl_loop_is_stopped(script->loop))
        return;
    check_main_settled(ctx);
    fl_js_finish(ctx, emit_exit(ctx));
    fl_microtask_checkpoint(script->loop);
    end_process(ctx, chosen_code(ctx, 0));
}
