/* Small conversions that many bindings share. */
#include "runtime/runtime.h"

JSValue fl_js_option(JSContext *ctx, JSValueConst dictionary, const char *name) {
    if (JS_IsObject(dictionary))
        return JS_GetPropertyStr(ctx, dictionary, name);
    return fl_js_is_nullish(dictionary) ? JS_UNDEFINED
                                        : JS_ThrowTypeError(ctx, "the options must be an object");
}

bool fl_js_option_bool(JSContext *ctx, JSValueConst dictionary, const char *name, bool *result) {
    FL_LOCAL(value, fl_js_option(ctx, dictionary, name));
    if (!JS_IsException(value) && !JS_IsUndefined(value))
        *result = JS_ToBool(ctx, value);
    return !JS_IsException(value);
}

bool fl_js_option_number(JSContext *ctx, JSValueConst dictionary, const char *name, double *result) {
    FL_LOCAL(value, fl_js_option(ctx, dictionary, name));
    return JS_IsUndefined(value) || (!JS_IsException(value) && JS_ToFloat64(ctx, result, value) == 0);
}

int fl_js_choice(JSContext *ctx, JSValueConst value, const char *const *names, const char *what) {
    FL_TEXT(name, value);
    for (int i = 0; name && names[i]; i++)
        if (strcmp(names[i], name) == 0)
            return i;
    if (name)
        JS_ThrowTypeError(ctx, "'%s' is not a valid %s", name, what);
    return -1;
}

int fl_js_option_choice(JSContext *ctx, JSValueConst dictionary, const char *name, const char *const *names,
                        int usual) {
    FL_LOCAL(value, fl_js_option(ctx, dictionary, name));
    return JS_IsException(value) ? -1 : JS_IsUndefined(value) ? usual : fl_js_choice(ctx, value, names, name);
}

bool fl_js_require_function(JSContext *ctx, JSValueConst value, const char *what) {
    if (!JS_IsFunction(ctx, value))
        fl_js_throw(ctx, FL_JS_TypeError, "ERR_INVALID_ARG_TYPE", "%s: the callback is not a function", what);
    return JS_IsFunction(ctx, value);
}

JSValue fl_js_take_string(JSContext *ctx, char *text) {
    JSValue value = text ? JS_NewString(ctx, text) : JS_ThrowOutOfMemory(ctx);
    g_free(text);
    return value;
}

char *fl_js_copy_text(JSContext *ctx, JSValueConst value) {
    if (!JS_IsString(value))
        return NULL;
    FL_TEXT(text, value);
    return g_strdup(text ? text : "");
}

char *fl_js_take_text(JSContext *ctx, JSValue value) {
    char *text = fl_js_copy_text(ctx, value);
    fl_js_discard(ctx, value);
    return text;
}

uint32_t fl_js_length(JSContext *ctx, JSValueConst array) {
    uint32_t length = 0;
    FL_LOCAL(value,
             JS_IsObject(array) ? JS_GetProperty(ctx, array, fl_js_script(ctx)->length_atom) : JS_UNDEFINED);
    return JS_ToUint32(ctx, &length, value) == 0 ? length : 0;
}

void fl_js_push(JSContext *ctx, JSValueConst array, JSValue value) {
    JS_DefinePropertyValueUint32(ctx, array, fl_js_length(ctx, array), value, JS_PROP_C_W_E);
}

void fl_js_add_to_list(JSContext *ctx, JSValue *list, JSValueConst item) {
    if (!JS_IsObject(*list))
        *list = JS_NewArray(ctx);
    fl_js_push(ctx, *list, JS_DupValue(ctx, item));
}

JSValue fl_js_array(JSContext *ctx, int count, const JSValue *values) {
    JSValue array = JS_NewArray(ctx);
    for (int i = 0; i < count; i++)
        JS_DefinePropertyValueUint32(ctx, array, (uint32_t)i, JS_DupValue(ctx, values[i]), JS_PROP_C_W_E);
    return array;
}

JSValue fl_js_list(JSContext *ctx, JSValueConst iterable) {
    FL_LOCAL(method, JS_IsObject(iterable) ? fl_js_get(ctx, iterable, "@@iterator") : JS_UNDEFINED);
    if (!JS_IsFunction(ctx, method))
        return JS_IsException(method) ? method : JS_ThrowTypeError(ctx, "the value is not a sequence");
    return JS_Call(ctx, fl_js_builtin(ctx, FL_JS_ARRAY_FROM), JS_UNDEFINED, 1, &iterable);
}

JSValue fl_js_iterator_result(JSContext *ctx, JSValue value, bool done) {
    JSValue result = JS_NewObject(ctx);
    fl_js_put(ctx, result, "value", value);
    fl_js_put(ctx, result, "done", JS_NewBool(ctx, done));
    return result;
}

JSValue fl_js_invoke(JSContext *ctx, JSValueConst object, const char *method, int argc, JSValueConst *argv) {
    FL_LOCAL(function, JS_GetPropertyStr(ctx, object, method));
    return JS_IsException(function) ? function : JS_Call(ctx, function, object, argc, argv);
}

fl_time fl_js_duration(double ms) {
    return ms > 0 ? (fl_time)MIN(ms * 1e6 + 0.5, (double)(FL_NEVER / 8)) : 0;
}

JSValue fl_js_promise(JSContext *ctx, JSValue *settlers) {
    JSValue functions[2];
    JSValue promise = JS_NewPromiseCapability(ctx, functions);
    if (JS_IsException(promise))
        return promise;
    fl_js_replace(ctx, settlers, fl_js_array(ctx, 2, functions));
    JS_FreeValue(ctx, functions[0]);
    JS_FreeValue(ctx, functions[1]);
    return promise;
}

void fl_js_settle(JSContext *ctx, JSValueConst settlers, JSValue result) {
    FL_LOCAL(outcome, JS_IsException(result) ? JS_GetException(ctx) : result);
    FL_LOCAL(function, JS_GetPropertyUint32(ctx, settlers, JS_IsException(result) ? 1 : 0));
    fl_js_finish(ctx, fl_js_call_settler(ctx, function, outcome));
}

JSValue fl_js_settled(JSContext *ctx, JSValue result) {
    FL_LOCAL(settlers, JS_UNDEFINED);
    JSValue promise = fl_js_promise(ctx, &settlers);
    fl_js_settle(ctx, settlers, result);
    return promise;
}

JSValue fl_js_then(JSContext *ctx, JSValueConst promise, JSValue on_fulfilled, JSValue on_rejected) {
    JSValue handlers[] = {on_fulfilled, on_rejected};
    JSValue result = JS_Call(ctx, fl_js_builtin(ctx, FL_JS_PROMISE_THEN), promise, 2, handlers);
    JS_FreeValue(ctx, on_fulfilled);
    JS_FreeValue(ctx, on_rejected);
    return result;
}
