/* Throwing errors, and showing those that nobody caught. */
#include "runtime/clues.h"
#include "web/bytes.h"
#include "web/inspect.h"

/* As V8's Error.stackTraceLimit. */
enum { MOST_FRAMES = 10 };

JSValue fl_js_throw(JSContext *ctx, fl_js_builtin_id type, const char *code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    FL_LOCAL(message, JS_NewString(ctx, text));
    JSValue error = JS_CallConstructor(ctx, fl_js_builtin(ctx, type), 1, &message);
    if (JS_IsException(error))
        return error;
    if (code && !fl_js_script(ctx)->window) /* only Node's errors have one */
        fl_js_put(ctx, error, "code", JS_NewString(ctx, code));
    return JS_Throw(ctx, error);
}

bool fl_js_capture_stack(JSContext *ctx, JSValueConst object) {
    JS_ThrowTypeError(ctx, "%s", "");
    FL_LOCAL(error, JS_GetException(ctx));
    return fl_js_put_hidden(ctx, object, "stack", JS_GetPropertyStr(ctx, error, "stack"));
}

static char *string_property(JSContext *ctx, JSValueConst object, const char *name) {
    FL_LOCAL(value, JS_GetPropertyStr(ctx, object, name));
    return fl_js_describe(ctx, JS_IsObject(value) ? JS_UNDEFINED : value);
}

char *fl_js_describe(JSContext *ctx, JSValueConst value) {
    if (JS_IsError(ctx, value)) { /* with no call, for which a full stack would have no room */
        g_autofree char *name = string_property(ctx, value, "name"),
                        *message = string_property(ctx, value, "message");
        return g_strconcat(name, *message ? ": " : "", message, NULL);
    }
    FL_TEXT(text, value);
    if (text)
        return g_strdup(text);
    fl_js_discard(ctx, JS_EXCEPTION);
    return g_strdup("exception");
}

void fl_js_append_stack(JSContext *ctx, GString *text, JSValueConst error) {
    g_autofree char *stack = fl_js_text_property(ctx, error, "stack"), *function = NULL;
    const char *rest = stack;
    fl_js_place place;
    for (int count = 0; count < MOST_FRAMES && fl_js_next_frame(ctx, &rest, &place, &function); count++) {
        bool named = *function && *function != '<';
        g_string_append_printf(text, "\n    at %s%s", named ? function : "", named ? " (" : "");
        fl_js_append_place(text, place);
        g_string_append(text, named ? ")" : "");
    }
}

static void suggest_profile(JSContext *ctx, const char *description) {
    const fl_script *script = fl_js_script(ctx);
    const char *prefix = "ReferenceError: '";
    if (!g_str_has_prefix(description, prefix) || !g_str_has_suffix(description, "' is not defined"))
        return;
    const char *start = description + strlen(prefix);
    g_autofree char *name = g_strndup(start, strcspn(start, "'"));
    const char *profile = script->environment->profile_with(ctx, name);
    if (profile)
        fl_js_notice(ctx, "the %s profile has no %s; try --profile %s", script->profile->name, name, profile);
}

/* QuickJS says only "not a function", which is all that a script would learn of a method that we lack. */
static void append_description(GString *text, const char *description, fl_js_place place) {
    g_autofree char *callee =
        strcmp(description, "TypeError: not a function") == 0 ? fl_js_callee_at(place) : NULL;
    if (callee)
        g_string_append_printf(text, "TypeError: %s is not a function", callee);
    else
        g_string_append(text, description);
}

void fl_js_print_uncaught(JSContext *ctx, const char *label, JSValueConst error) {
    g_autoptr(GString) text = g_string_new(NULL);
    fl_js_throws throws = fl_js_find_throws(ctx, error);
    if (throws.is_certain) {
        fl_js_append_place(text, throws.places[0]);
        g_string_append(text, ": ");
    }
    g_string_append_printf(text, "%s ", label);
    g_autofree char *description = fl_js_describe(ctx, error);
    if (throws.is_certain || JS_IsString(error)) {
        append_description(text, description, throws.places[0]);
        fl_js_append_stack(ctx, text, error);
    } else if (!fl_js_inspect(ctx, text, error)) {
        fl_js_discard(ctx, JS_EXCEPTION);
    }
    for (size_t i = 0; !throws.is_certain && i < throws.count; i++)
        fl_js_append_place(g_string_append(text, "\n    perhaps at "), throws.places[i]);
    fl_js_replace_surrogates(g_string_append_c(text, '\n'));
    fl_js_write(ctx, FL_STREAM_ERROR, text->str, text->len);
    const fl_script_options *options = &fl_js_script(ctx)->options;
    if (options->uncaught)
        options->uncaught(text->str, options->uncaught_data);
    suggest_profile(ctx, description);
}
