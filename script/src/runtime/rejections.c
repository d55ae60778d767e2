/* Rejected promises that have no handler yet. The environment decides when, and how, they are told of. */
#include "runtime/runtime.h"

#include <stdlib.h>

static uint64_t key_of(JSValueConst promise) {
    return (uintptr_t)JS_VALUE_GET_PTR(promise);
}

static void cross_out(fl_script *script, size_t index) {
    fl_js_rejections *state = &script->rejections;
    JSValue *promise = &state->waiting.items[index];
    if (JS_IsObject(*promise))
        fl_map_remove(&state->by_promise, key_of(*promise));
    fl_js_replace(script->ctx, promise, JS_UNDEFINED);
}

static void track(JSContext *ctx, JSValueConst promise, JSValueConst reason, JS_BOOL is_handled, void *data) {
    fl_script *script = data;
    fl_js_rejections *state = &script->rejections;
    if (script->limits.reached) /* an async function has caught what was to end the run */
        fl_js_explain_limit(ctx, fl_js_place_of_error(ctx, reason));
    size_t found = (size_t)fl_map_get(&state->by_promise, key_of(promise));
    if (is_handled && found) {
        cross_out(script, found - 1);
        return;
    }
    /* QuickJS tells of a handler only for a promise that it told of before, so this one has been notified. */
    bool kept = is_handled ? FL_PUSH(state->handled_late, promise) : FL_PUSH(state->waiting, promise);
    if (kept)
        JS_DupValue(ctx, promise);
    if (!kept || (!is_handled && !fl_map_put(&state->by_promise, key_of(promise), state->waiting.count)))
        fl_js_reach_limit(script, FL_JS_OVER_MEMORY);
    state->changed = true;
}

void fl_js_track_rejections(fl_script *script) {
    JS_SetHostPromiseRejectionTracker(script->runtime, track, script);
}

size_t fl_js_rejections_mark(JSContext *ctx) {
    const fl_js_rejections *state = &fl_js_script(ctx)->rejections;
    return state->dropped + state->waiting.count;
}

static void hand_over(JSContext *ctx, JSValueConst promise, fl_js_rejection_handler *notify) {
    FL_LOCAL(kept, JS_DupValue(ctx, promise));
    FL_LOCAL(reason, JS_PromiseResult(ctx, kept));
    if (!fl_js_is_over(fl_js_script(ctx)))
        notify(ctx, kept, reason);
}

void fl_js_notify_unhandled(JSContext *ctx, size_t mark, fl_js_rejection_handler *notify) {
    fl_script *script = fl_js_script(ctx);
    fl_js_rejections *state = &script->rejections;
    for (; state->dropped + state->first < mark; state->first++) {
        /* A handler that is added while it is told of counts as late in Node, and not in a browser. */
        FL_LOCAL(promise, JS_DupValue(ctx, state->waiting.items[state->first]));
        if (!script->window)
            cross_out(script, state->first);
        if (JS_IsObject(promise))
            hand_over(ctx, promise, notify);
        cross_out(script, state->first);
    }
    if (state->first == state->waiting.count) {
        state->dropped += state->first;
        state->first = state->waiting.count = 0;
    }
}

bool fl_js_has_unhandled(JSContext *ctx) {
    return fl_js_script(ctx)->rejections.by_promise.count > 0;
}

void fl_js_notify_handled_late(JSContext *ctx, fl_js_rejection_handler *notify) {
    fl_js_rejections *state = &fl_js_script(ctx)->rejections;
    for (size_t i = 0; i < state->handled_late.count; i++) {
        hand_over(ctx, state->handled_late.items[i], notify);
        JS_FreeValue(ctx, state->handled_late.items[i]);
    }
    state->handled_late.count = 0;
}

void fl_js_forget_rejections(JSContext *ctx, JSValueConst reason) {
    fl_script *script = fl_js_script(ctx);
    const fl_js_rejections *state = &script->rejections;
    for (size_t i = state->first; i < state->waiting.count; i++) {
        FL_LOCAL(own, JS_PromiseResult(ctx, state->waiting.items[i]));
        if (JS_SameValue(ctx, own, reason))
            cross_out(script, i);
    }
}

void fl_js_rejections_release(fl_script *script) {
    fl_js_rejections *state = &script->rejections;
    for (size_t i = 0; i < state->waiting.count; i++)
        JS_FreeValue(script->ctx, state->waiting.items[i]);
    for (size_t i = 0; i < state->handled_late.count; i++)
        JS_FreeValue(script->ctx, state->handled_late.items[i]);
    free(state->waiting.items);
    free(state->handled_late.items);
    fl_map_release(&state->by_promise);
}
