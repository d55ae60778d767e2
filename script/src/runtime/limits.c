/* Ends a script that takes too long, queues too many microtasks or needs too much memory, and says where. */
#include "runtime/runtime.h"

/* QuickJS calls its interrupt handler after this many branches and calls. */
enum { STEPS_PER_INTERRUPT = 10000 };
#define NOTICE_AFTER FL_SECONDS(3)

void fl_js_reach_limit(fl_script *script, fl_js_limit limit) {
    if (!script->limits.reached && !fl_loop_is_stopped(script->loop))
        script->limits.reached = limit;
}

JSValue fl_js_halt(JSContext *ctx) {
    JS_ThrowInternalError(ctx, "the run is over");
#ifdef QUICKJS_MARKS_ERRORS /* the release of 2025-04-26 */
    JSValue error = JS_GetException(ctx);
    JS_SetUncatchableError(ctx, error, true);
    return JS_Throw(ctx, error);
#else
    JS_SetUncatchableException(ctx, true);
    return JS_EXCEPTION;
#endif
}

static void append_cause(GString *text, const fl_script *script) {
    if (script->limits.reached == FL_JS_OVER_TIME)
        g_string_append_printf(text, "one task has run for %g s of this machine's time, the --task-limit",
                               fl_to_ms(script->options.task_limit) / 1000);
    else if (script->limits.reached == FL_JS_OVER_JOBS)
        g_string_append_printf(text, "%s keep queueing more: one checkpoint has run %d, the limit",
                               script->window ? "microtasks" : "ticks or microtasks", FL_MICROTASK_LIMIT);
    else if (script->limits.reached && script->heap.is_full)
        g_string_append_printf(text, "out of memory: a script may use %zu MiB",
                               script->options.memory_limit >> 20);
    else if (script->limits.reached)
        g_string_append(text, fl_status_text(FL_ERROR_MEMORY));
    else
        g_string_append(text, fl_loop_status_text(script->loop));
}

void fl_js_explain_limit(JSContext *ctx, fl_js_place place) {
    fl_script *script = fl_js_script(ctx);
    if (!fl_js_is_past_limit(script) || script->limits.explained)
        return;
    script->limits.explained = true;
    place = fl_js_place_of_endless_loop(place, script->limits.reached == FL_JS_OVER_TIME);
    g_autoptr(GString) text = g_string_new(NULL);
    if (place.source) {
        fl_js_append_place(text, place);
        g_string_append(text, ": ");
    }
    append_cause(text, script);
    char starved[512];
    fl_script_describe_pending(script, starved, sizeof starved);
    fl_js_notice(ctx, "%s%s%s", text->str, *starved ? "; starved: " : "", starved);
    fl_loop_stop(script->loop, FL_ERROR_LIMIT);
}

/* A task's time counts from its first interrupt, which saves a read of the host's clock in every task.
 * A pause, slow motion and filming are not the task's doing. */
void fl_js_check_task_time(fl_script *script) {
    fl_js_limits *limits = &script->limits;
    int64_t now = (fl_host_time() - fl_loop_time_held(script->loop)) / FL_US(1);
    if (limits->task != fl_loop_task_count(script->loop)) {
        limits->task = fl_loop_task_count(script->loop);
        limits->task_began_us = now;
    }
    fl_time taken = FL_US(now - limits->task_began_us);
    if (taken >= script->options.task_limit) {
        fl_js_reach_limit(script, FL_JS_OVER_TIME);
    } else if (taken >= NOTICE_AFTER && !limits->noticed) {
        limits->noticed = true;
        fl_js_notice(script->ctx, "one task has run for 3 s, and will be stopped at %g s (--task-limit)",
                     fl_to_ms(script->options.task_limit) / 1000);
    }
}

/* The exception of an interrupt has a line only if a user's function, or a built-in that one called, is
 * running. */
static bool is_in_users_code(JSContext *ctx) {
    for (int level = 0; level < 3; level++) {
        JSAtom file = JS_GetScriptOrModuleName(ctx, level);
        JS_FreeAtom(ctx, file);
        if (file != JS_ATOM_NULL)
            return true;
    }
    return false;
}

static int on_interrupt(JSRuntime *runtime, void *data) {
    (void)runtime;
    fl_script *script = data;
    if (script->heap.observing)
        return false;
    fl_loop_charge(script->loop, FL_COST_SCRIPT_STEP, STEPS_PER_INTERRUPT);
    fl_js_check_task_time(script);
    return fl_loop_is_stopped(script->loop) || (script->limits.reached && is_in_users_code(script->ctx));
}

void fl_js_watch_limits(fl_script *script) {
    JS_SetInterruptHandler(script->runtime, on_interrupt, script);
}

bool fl_script_has_explained(const fl_script *script) {
    return script->limits.explained;
}
