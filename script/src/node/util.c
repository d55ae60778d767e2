/* The parts of the `util` module that programs about the loop use. */
#include "node/node.h"
#include "web/inspect.h"

#define PROMISIFY_KEY "nodejs.util.promisify.custom"

/* What a callback is given. fs.exists() and fs.read() have ways of their own. */
typedef enum { ERROR_AND_VALUE, VALUE_ALONE, ERROR_COUNT_AND_BUFFER } callback_shape;

static JSValue outcome_of(JSContext *ctx, const fl_js_call *call, callback_shape shape) {
    if (shape == VALUE_ALONE)
        return JS_DupValue(ctx, FL_ARG(0));
    if (JS_ToBool(ctx, FL_ARG(0)))
        return JS_Throw(ctx, JS_DupValue(ctx, FL_ARG(0)));
    if (shape == ERROR_AND_VALUE)
        return JS_DupValue(ctx, FL_ARG(1));
    JSValue result = JS_NewObject(ctx);
    fl_js_put(ctx, result, "bytesRead", JS_DupValue(ctx, FL_ARG(1)));
    fl_js_put(ctx, result, "buffer", JS_DupValue(ctx, FL_ARG(2)));
    return result;
}

/* The closure's values are the settlers and the shape. */
static FL_BINDING(settle) {
    fl_js_settle(ctx, call->data[0], outcome_of(ctx, call, (callback_shape)JS_VALUE_GET_INT(call->data[1])));
    return JS_UNDEFINED;
}

/* The closure's values are the original function and the shape. */
static FL_BINDING(call_for_promise) {
    FL_LOCAL(settlers, JS_UNDEFINED);
    JSValue promise = fl_js_promise(ctx, &settlers);
    FL_LOCAL(callback, fl_js_closure(ctx, settle, 2, (JSValue[]){settlers, call->data[1]}));
    if (JS_IsException(promise) || JS_IsException(callback))
        return promise;
    JSValue *arguments = g_new(JSValue, (size_t)call->argc + 1);
    for (int i = 0; i <= call->argc; i++)
        arguments[i] = i < call->argc ? call->argv[i] : callback;
    if (!fl_node_succeeded(ctx, JS_Call(ctx, call->data[0], call->this_value, call->argc + 1, arguments)))
        fl_js_settle(ctx, settlers, JS_EXCEPTION);
    g_free(arguments);
    return promise;
}

/* undefined if the function names no promised form of itself. */
static JSValue custom_form(JSContext *ctx, JSValueConst function) {
    FL_LOCAL(symbol, fl_js_symbol_for(ctx, PROMISIFY_KEY));
    JSAtom key = JS_IsException(symbol) ? JS_ATOM_NULL : JS_ValueToAtom(ctx, symbol);
    JSValue form = key == JS_ATOM_NULL ? JS_EXCEPTION : JS_GetProperty(ctx, function, key);
    JS_FreeAtom(ctx, key);
    return form;
}

static FL_BINDING(promisify) {
    if (!fl_node_require_function(ctx, FL_ARG(0), "original"))
        return JS_EXCEPTION;
    JSValue custom = custom_form(ctx, FL_ARG(0));
    if (!JS_IsUndefined(custom))
        return custom;
    bool is_ours = !fl_js_place_of_function(ctx, FL_ARG(0)).source;
    FL_LOCAL(title, JS_GetPropertyStr(ctx, FL_ARG(0), "name"));
    if (JS_IsException(title))
        return title;
    g_autofree char *name = is_ours && JS_IsString(title) ? fl_js_describe(ctx, title) : g_strdup("");
    if (strcmp(name, "setTimeout") == 0 || strcmp(name, "setImmediate") == 0) {
        FL_LOCAL(timers, fl_node_builtin(ctx, FL_NODE_SCHEME "timers/promises"));
        return JS_GetPropertyStr(ctx, timers, name);
    }
    callback_shape shape = strcmp(name, "exists") == 0 ? VALUE_ALONE
                           : strcmp(name, "read") == 0 ? ERROR_COUNT_AND_BUFFER
                                                       : ERROR_AND_VALUE;
    JSValue made =
        fl_js_closure(ctx, call_for_promise, 2, (JSValue[]){FL_ARG(0), JS_NewInt32(ctx, (int)shape)});
    JS_DefinePropertyValueStr(ctx, made, "name", JS_DupValue(ctx, title), JS_PROP_CONFIGURABLE);
    return made;
}

static FL_BINDING(format) {
    g_autoptr(GString) text = g_string_new(NULL);
    return fl_js_format(ctx, text, call->argc, call->argv) ? JS_NewStringLen(ctx, text->str, text->len)
                                                           : JS_EXCEPTION;
}

/* Older programs write inspect(value, showHidden, depth). */
static FL_BINDING(inspect) {
    if (JS_IsObject(FL_ARG(1)) || call->argc < 2)
        return fl_js_inspect_to_string(ctx, call);
    FL_LOCAL(options, JS_NewObject(ctx));
    fl_js_put(ctx, options, "showHidden", JS_DupValue(ctx, FL_ARG(1)));
    fl_js_put(ctx, options, "depth", JS_DupValue(ctx, FL_ARG(2)));
    return fl_js_inspect_to_string(ctx, &(fl_js_call){.argc = 2, .argv = (JSValue[]){FL_ARG(0), options}});
}

static FL_BINDING(inherits) {
    if (!fl_node_require_function(ctx, FL_ARG(0), "ctor") ||
        !fl_node_require_function(ctx, FL_ARG(1), "superCtor"))
        return JS_EXCEPTION;
    FL_LOCAL(own, JS_GetPropertyStr(ctx, FL_ARG(0), "prototype"));
    FL_LOCAL(above, JS_IsException(own) ? own : JS_GetPropertyStr(ctx, FL_ARG(1), "prototype"));
    if (JS_IsException(above) || JS_SetPrototype(ctx, own, above) < 0)
        return JS_EXCEPTION;
    fl_js_put_hidden(ctx, FL_ARG(0), "super_", JS_DupValue(ctx, FL_ARG(1)));
    return JS_UNDEFINED;
}

static void give_symbol(JSContext *ctx, JSValueConst exports, const char *name, const char *key) {
    FL_LOCAL(function, JS_GetPropertyStr(ctx, exports, name));
    fl_js_put(ctx, function, "custom", fl_js_symbol_for(ctx, key));
}

JSValue fl_node_util_module(JSContext *ctx) {
    static const fl_js_member functions[] = {
        FL_METHOD("promisify", 0, promisify, 0),
        FL_METHOD("format", 0, format, 0),
        FL_METHOD("inspect", 0, inspect, 0),
        FL_METHOD("inherits", 0, inherits, 0),
        {0},
    };
    JSValue exports = fl_js_object_with(ctx, functions);
    give_symbol(ctx, exports, "promisify", PROMISIFY_KEY);
    give_symbol(ctx, exports, "inspect", FL_JS_INSPECT_KEY);
    return exports;
}
