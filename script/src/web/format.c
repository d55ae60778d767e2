/* The arguments of console.log() as one text, with the specifiers of Node's util.format(). */
#include "web/inspect.h"
#include "web/kinds.h"

#include <math.h>

static bool inspect_to_depth(JSContext *ctx, GString *text, JSValueConst value, int depth,
                             bool shows_hidden) {
    fl_js_inspect_options options = FL_JS_INSPECT_DEFAULTS;
    options.depth = depth;
    options.shows_hidden = shows_hidden;
    return fl_js_inspect_with(ctx, text, value, options);
}

/* Whether an object has a method that is not the one that the language gives its kind. -1 if it threw. */
static int overrides(JSContext *ctx, JSValueConst object, const char *name) {
    FL_LOCAL(method, fl_js_get(ctx, object, name));
    FL_LOCAL(plain, JS_NewObject(ctx));
    FL_LOCAL(of_objects, fl_js_get(ctx, plain, name));
    FL_LOCAL(of_its_kind, fl_js_class_get(ctx, object, name));
    if (JS_IsException(method) || JS_IsException(of_objects) || JS_IsException(of_its_kind))
        return -1;
    return JS_IsFunction(ctx, method) && !JS_StrictEq(ctx, method, of_its_kind) &&
           !JS_StrictEq(ctx, method, of_objects);
}

static bool append_plainly(JSContext *ctx, GString *text, JSValueConst value) {
    return (JS_IsString(value) ? fl_js_append_string : fl_js_inspect)(ctx, text, value);
}

static bool append_as_string(JSContext *ctx, GString *text, JSValueConst value) {
    if (!JS_IsObject(value))
        return append_plainly(ctx, text, value);
    int converts = JS_IsFunction(ctx, value) ? 1 : overrides(ctx, value, "toString");
    converts = converts ? converts : overrides(ctx, value, "@@toPrimitive");
    return converts ? converts > 0 && fl_js_append_string(ctx, text, value)
                    : inspect_to_depth(ctx, text, value, 0, false);
}

static JSValue to_number(JSContext *ctx, char specifier, JSValueConst value) {
    if (JS_IsSymbol(value))
        return JS_NewFloat64(ctx, NAN);
    if (JS_IsBigInt(ctx, value) && specifier != 'f')
        return JS_DupValue(ctx, value);
    if (specifier != 'd')
        return JS_Call(ctx, fl_js_builtin(ctx, specifier == 'i' ? FL_JS_PARSE_INT : FL_JS_PARSE_FLOAT),
                       JS_UNDEFINED, 1, &value);
    double number;
    return JS_ToFloat64(ctx, &number, value) == 0 ? JS_NewFloat64(ctx, number) : JS_EXCEPTION;
}

static bool append_as_number(JSContext *ctx, GString *text, char specifier, JSValueConst value) {
    FL_LOCAL(number, to_number(ctx, specifier, value));
    return fl_js_inspect(ctx, text, number);
}

static bool append_as_json(JSContext *ctx, GString *text, JSValueConst value) {
    FL_LOCAL(json, JS_JSONStringify(ctx, value, JS_UNDEFINED, JS_UNDEFINED));
    if (!JS_IsException(json))
        return fl_js_append_string(ctx, text, json);
    FL_LOCAL(error, JS_GetException(ctx));
    g_autofree char *description = fl_js_describe(ctx, error);
    if (strcmp(description, "TypeError: circular reference") == 0)
        return g_string_append(text, "[Circular]");
    JS_Throw(ctx, JS_DupValue(ctx, error));
    return false;
}

static bool append_as(JSContext *ctx, GString *text, char specifier, JSValueConst value) {
    switch (specifier) {
    case 's':
        return append_as_string(ctx, text, value);
    case 'j':
        return append_as_json(ctx, text, value);
    case 'o':
        return inspect_to_depth(ctx, text, value, 4, true);
    case 'O':
        return fl_js_inspect(ctx, text, value);
    case 'c': /* a style */
        return true;
    default:
        return append_as_number(ctx, text, specifier, value);
    }
}

/* Gives the number of arguments that it used up, the pattern included; 0 if it threw. */
static int append_pattern(JSContext *ctx, GString *text, int argc, JSValueConst *argv) {
    FL_TEXT(pattern, argv[0]);
    if (!pattern)
        return 0;
    const char *rest = pattern, *end = pattern + pattern_length;
    int used = 1;
    for (const char *mark; (mark = memchr(rest, '%', (size_t)(end - rest))) && mark + 1 < end;
         rest = mark + 2) {
        bool takes_argument = used < argc && mark[1] && strchr("sdifjoOc", mark[1]);
        g_string_append_len(text, rest, mark - rest + (takes_argument ? 0 : mark[1] == '%' ? 1 : 2));
        if (takes_argument &&
            !(append_as(ctx, text, mark[1], argv[used++]) && fl_js_text_fits(ctx, text->len)))
            return 0;
    }
    g_string_append_len(text, rest, end - rest);
    return used;
}

bool fl_js_format(JSContext *ctx, GString *text, int argc, JSValueConst *argv) {
    int used = 0;
    if (argc > 1 && JS_IsString(argv[0]) && !(used = append_pattern(ctx, text, argc, argv)))
        return false;
    for (int i = used; i < argc; i++) {
        if (i)
            g_string_append_c(text, ' ');
        if (!append_plainly(ctx, text, argv[i]) || !fl_js_text_fits(ctx, text->len))
            return false;
    }
    return true;
}
