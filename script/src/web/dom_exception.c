#include "web/dom_exception.h"

typedef struct {
    fl_js_object object;
    JSValue name, message;
} dom_exception;

/* By legacy code. */
static const char *const names[] = {
    [1] = "IndexSizeError",
    [3] = "HierarchyRequestError",
    [4] = "WrongDocumentError",
    [5] = "InvalidCharacterError",
    [7] = "NoModificationAllowedError",
    [8] = "NotFoundError",
    [9] = "NotSupportedError",
    [10] = "InUseAttributeError",
    [11] = "InvalidStateError",
    [12] = "SyntaxError",
    [13] = "InvalidModificationError",
    [14] = "NamespaceError",
    [15] = "InvalidAccessError",
    [17] = "TypeMismatchError",
    [18] = "SecurityError",
    [19] = "NetworkError",
    [20] = "AbortError",
    [21] = "URLMismatchError",
    [22] = "QuotaExceededError",
    [23] = "TimeoutError",
    [24] = "InvalidNodeTypeError",
    [25] = "DataCloneError",
};

static FL_BINDING(get_code) {
    FL_TEXT(name, ((dom_exception *)call->self)->name);
    for (int code = 0; name && code < (int)FL_COUNT_OF(names); code++)
        if (g_strcmp0(names[code], name) == 0)
            return JS_NewInt32(ctx, code);
    return JS_NewInt32(ctx, 0);
}

/* Takes over both strings. */
static JSValue create(JSContext *ctx, JSValueConst new_target, JSValue name, JSValue message) {
    dom_exception *self = JS_IsException(name) || JS_IsException(message)
                              ? NULL
                              : fl_js_new(ctx, &fl_js_dom_exception_interface, new_target);
    if (!self) {
        JS_FreeValue(ctx, name);
        JS_FreeValue(ctx, message);
        return JS_EXCEPTION;
    }
    fl_js_replace(ctx, &self->name, name);
    fl_js_replace(ctx, &self->message, message);
    fl_js_capture_stack(ctx, self->object.value);
    return self->object.value;
}

static FL_BINDING(construct) {
    JSValue message = JS_IsUndefined(FL_ARG(0)) ? JS_NewString(ctx, "") : JS_ToString(ctx, FL_ARG(0));
    if (JS_IsException(message))
        return message;
    JSValue name = JS_IsUndefined(FL_ARG(1)) ? JS_NewString(ctx, "Error") : JS_ToString(ctx, FL_ARG(1));
    return create(ctx, call->this_value, name, message);
}

static void inherit_from_error(JSContext *ctx, JSValueConst prototype, JSValueConst constructor) {
    (void)constructor;
    FL_LOCAL(errors, JS_GetPropertyStr(ctx, fl_js_builtin(ctx, FL_JS_Error), "prototype"));
    JS_SetPrototype(ctx, prototype, errors);
}

const fl_js_interface fl_js_dom_exception_interface = {
    .name = "DOMException",
    .size = sizeof(dom_exception),
    .construct = construct,
    .fields = (const fl_js_field[]){FL_FIELD("name", STRING, dom_exception, name),
                                    FL_FIELD("message", STRING, dom_exception, message),
                                    {0}},
    .members = (const fl_js_member[]){FL_GETTER("code", get_code, 0), {0}},
    .prepare = inherit_from_error,
};

JSValue fl_js_dom_exception(JSContext *ctx, const char *name, const char *message) {
    return create(ctx, JS_UNDEFINED, JS_NewString(ctx, name), JS_NewString(ctx, message));
}

JSValue fl_js_throw_dom(JSContext *ctx, const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    JSValue error = fl_js_dom_exception(ctx, name, message);
    return JS_IsException(error) ? error : JS_Throw(ctx, error);
}
