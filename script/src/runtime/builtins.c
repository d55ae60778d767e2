/* The language's own objects: those that bindings rely on, and the few that must differ from QuickJS's. */
#include "runtime/runtime.h"

JSValueConst fl_js_builtin(JSContext *ctx, fl_js_builtin_id id) {
    return fl_js_script(ctx)->builtins[id];
}

void fl_js_keep_builtins(JSContext *ctx) {
    fl_script *script = fl_js_script(ctx);
#define X(name) #name,
    static const char *const names[] = {FL_JS_BUILTINS(X)};
#undef X
    for (size_t i = 0; i < FL_COUNT_OF(names); i++)
        script->builtins[i] = JS_GetPropertyStr(ctx, script->global, names[i]);
    script->length_atom = JS_NewAtom(ctx, "length");
    FL_LOCAL(promises, JS_GetPropertyStr(ctx, script->builtins[FL_JS_Promise], "prototype"));
    script->builtins[FL_JS_PROMISE_THEN] = JS_GetPropertyStr(ctx, promises, "then");
    script->builtins[FL_JS_ARRAY_FROM] = JS_GetPropertyStr(ctx, script->builtins[FL_JS_Array], "from");
    script->builtins[FL_JS_PARSE_INT] = JS_GetPropertyStr(ctx, script->global, "parseInt");
    script->builtins[FL_JS_PARSE_FLOAT] = JS_GetPropertyStr(ctx, script->global, "parseFloat");
}

JSAtom fl_js_atom(JSContext *ctx, const char *name) {
    if (*name != '@')
        return JS_NewAtom(ctx, name);
    FL_LOCAL(symbol, JS_GetPropertyStr(ctx, fl_js_builtin(ctx, FL_JS_Symbol), name + strlen("@@")));
    return JS_ValueToAtom(ctx, symbol);
}

/* SplitMix64, for which every seed is a good one. It is no host call: it is as cheap as Math's other
 * functions. */
static JSValue seeded_random(JSContext *ctx, JSValueConst this_value, int argc, JSValueConst *argv) {
    (void)this_value, (void)argc, (void)argv;
    uint64_t bits = fl_js_script(ctx)->random_state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return JS_NewFloat64(ctx, (double)((bits ^ bits >> 31) >> 11) * 0x1p-53);
}

static FL_BINDING(capture_stack_trace) {
    return fl_js_capture_stack(ctx, FL_ARG(0)) ? JS_UNDEFINED : JS_EXCEPTION;
}

/* QuickJS throws an InternalError for a full stack or too long a string, as Firefox does. V8 throws a
 * RangeError. */
static void make_overflow_a_range_error(JSContext *ctx, JSValueConst global) {
    FL_LOCAL(internal, JS_GetPropertyStr(ctx, global, "InternalError"));
    FL_LOCAL(prototype, JS_GetPropertyStr(ctx, internal, "prototype"));
    FL_LOCAL(range, JS_GetPropertyStr(ctx, fl_js_builtin(ctx, FL_JS_RangeError), "prototype"));
    JS_SetPrototype(ctx, prototype, range);
    JS_SetPropertyStr(ctx, prototype, "name", JS_NewString(ctx, "RangeError"));
    JS_SetPropertyStr(ctx, prototype, "constructor", JS_DupValue(ctx, fl_js_builtin(ctx, FL_JS_RangeError)));
}

void fl_js_adjust_builtins(JSContext *ctx) {
    fl_script *script = fl_js_script(ctx);
    FL_LOCAL(math, JS_GetPropertyStr(ctx, script->global, "Math"));
    JS_SetPropertyStr(ctx, math, "random", JS_NewCFunction(ctx, seeded_random, "random", 0));
    static const fl_js_member error_statics[] = {FL_METHOD("captureStackTrace", 1, capture_stack_trace, 0),
                                                 {0}};
    fl_js_define(ctx, script->builtins[FL_JS_Error], error_statics);
    if (!script->profile->script.overflow_is_internal_error)
        make_overflow_a_range_error(ctx, script->global);
}

JSValue fl_js_symbol_for(JSContext *ctx, const char *key) {
    FL_LOCAL(text, JS_NewString(ctx, key));
    return fl_js_invoke(ctx, fl_js_builtin(ctx, FL_JS_Symbol), "for", 1, &text);
}
