/* process.emitWarning(). A warning is an event on the next tick, and a listener that is there from the start
 * prints it. */
#include "node/node.h"

static void emit_later(JSContext *ctx, JSValueConst warning) {
    FL_LOCAL(process, fl_node_process(ctx));
    fl_node_fire_later(ctx, process, "warning", 1, &warning);
}

void fl_node_warn(JSContext *ctx, const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    FL_LOCAL(warning, FL_NODE_ERROR(ctx, FL_JS_Error, NULL, "%s", message));
    fl_js_put(ctx, warning, "name", JS_NewString(ctx, name));
    emit_later(ctx, warning);
}

/* Sets a property from the options if there are any, and else from an argument. */
static bool set_detail(JSContext *ctx, JSValueConst warning, const char *property, JSValueConst options,
                       const char *option, JSValueConst argument) {
    FL_LOCAL(value,
             JS_IsObject(options) ? JS_GetPropertyStr(ctx, options, option) : JS_DupValue(ctx, argument));
    if (JS_IsString(value))
        fl_js_put(ctx, warning, property, JS_DupValue(ctx, value));
    return !JS_IsException(value);
}

FL_BINDING(fl_node_emit_warning) {
    if (JS_IsError(ctx, FL_ARG(0))) {
        emit_later(ctx, FL_ARG(0));
        return JS_UNDEFINED;
    }
    if (!JS_IsString(FL_ARG(0)))
        return fl_node_throw_type(ctx, "warning", "of type string or an instance of Error", FL_ARG(0));
    FL_LOCAL(warning, JS_CallConstructor(ctx, fl_js_builtin(ctx, FL_JS_Error), 1, call->argv));
    fl_js_put(ctx, warning, "name", JS_NewString(ctx, "Warning"));
    if (JS_IsException(warning) || !set_detail(ctx, warning, "name", FL_ARG(1), "type", FL_ARG(1)) ||
        !set_detail(ctx, warning, "code", FL_ARG(1), "code", FL_ARG(2)) ||
        !set_detail(ctx, warning, "detail", FL_ARG(1), "detail", JS_UNDEFINED))
        return JS_EXCEPTION;
    emit_later(ctx, warning);
    return JS_UNDEFINED;
}

static void append_property(JSContext *ctx, GString *text, JSValueConst warning, const char *name,
                            const char *before, const char *after) {
    JSValue value = JS_GetPropertyStr(ctx, warning, name);
    if (JS_IsString(value)) {
        g_autofree char *part = fl_js_describe(ctx, value);
        g_string_append_printf(text, "%s%s%s", before, part, after);
    }
    fl_js_discard(ctx, value);
}

FL_BINDING(fl_node_print_warning) {
    if (!JS_IsError(ctx, FL_ARG(0)))
        return JS_UNDEFINED;
    g_autoptr(GString) text = g_string_new("(node:" G_STRINGIFY(FL_NODE_PID) ") ");
    append_property(ctx, text, FL_ARG(0), "code", "[", "] ");
    g_autofree char *description = fl_js_describe(ctx, FL_ARG(0));
    g_string_append_printf(text, "%s\n", description);
    append_property(ctx, text, FL_ARG(0), "detail", "", "\n");
    fl_js_write(ctx, FL_STREAM_ERROR, text->str, text->len);
    return JS_UNDEFINED;
}
