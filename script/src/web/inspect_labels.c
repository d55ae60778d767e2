/* What stands before an object's braces, or instead of them. */
#include "web/inspector.h"

#include <math.h>

/* A proxy can make a chain of prototypes endless. */
enum { LONGEST_CHAIN = 1000 };

/* A copy of a string; "" for any other value. It takes over the value, and drops an exception: what only
 * names an object is not worth failing for. */
static char *take_text(JSContext *ctx, JSValue value) {
    char *text = fl_js_take_text(ctx, value);
    return text ? text : g_strdup("");
}

static char *name_of(JSContext *ctx, JSValueConst function) {
    return take_text(ctx, JS_IsObject(function) ? JS_GetPropertyStr(ctx, function, "name") : JS_UNDEFINED);
}

/* Leaves the name NULL if no constructor on the chain has made the object. */
static bool find_constructor(JSContext *ctx, fl_js_shown *shown) {
    FL_LOCAL(holder, JS_GetPrototype(ctx, shown->value));
    for (int i = 0; i < LONGEST_CHAIN && JS_IsObject(holder); i++) {
        FL_LOCAL(constructor, fl_js_own_value(ctx, holder, "constructor"));
        FL_LOCAL(prototype,
                 JS_IsFunction(ctx, constructor) ? fl_js_own_value(ctx, constructor, "prototype") : JS_NULL);
        if (JS_IsException(constructor) || JS_IsException(prototype))
            return false;
        g_autofree char *name = JS_StrictEq(ctx, prototype, holder) ? name_of(ctx, constructor) : NULL;
        if (name && *name) {
            shown->constructor = g_steal_pointer(&name);
            break;
        }
        fl_js_replace(ctx, &holder, JS_GetPrototype(ctx, holder));
    }
    return !JS_IsException(holder);
}

/* An object that only inherits from a bare one is named after that. */
static bool name_constructor(JSContext *ctx, fl_js_shown *shown) {
    if (!find_constructor(ctx, shown))
        return false;
    FL_LOCAL(prototype, JS_GetPrototype(ctx, shown->value));
    if (shown->constructor || !JS_IsObject(prototype))
        return true;
    fl_js_shown inherited = {.value = prototype};
    bool ok = find_constructor(ctx, &inherited);
    g_autofree char *name = inherited.constructor;
    g_auto(fl_js_keys) keys = {0};
    ok = ok && fl_js_own_keys(ctx, prototype, JS_GPN_STRING_MASK | JS_GPN_ENUM_ONLY, &keys);
    shown->constructor =
        name ? g_strdup_printf("Object <%s>", name)
             : g_strdup_printf("Object <[Object: null prototype]%s>", keys.count ? "" : " {}");
    return ok;
}

/* One that will be listed among the properties is not shown twice. */
static char *find_tag(JSContext *ctx, const fl_js_shown *shown) {
    JSAtom key = fl_js_atom(ctx, "@@toStringTag");
    bool is_listed = false;
    for (uint32_t i = shown->indices; i < shown->keys.count; i++)
        is_listed |= shown->keys.items[i].atom == key;
    char *tag = take_text(ctx, is_listed ? JS_UNDEFINED : JS_GetProperty(ctx, shown->value, key));
    JS_FreeAtom(ctx, key);
    return tag;
}

/* Whether the tag adds to a name, in which it may be a word already: HashMap and Map. */
static bool adds_to(const char *tag, const char *name) {
    const char *found = strstr(name, tag);
    return *tag && (!found || (found[strlen(tag)] && !g_ascii_isupper(found[strlen(tag)])));
}

static const char *bare_name(const fl_js_shown *shown) {
    static const char *const names[] = {
        [FL_JS_KIND_FUNCTION] = "Function", [FL_JS_KIND_ARRAY] = "Array",     [FL_JS_KIND_ERROR] = "Error",
        [FL_JS_KIND_DATE] = "Date",         [FL_JS_KIND_REGEXP] = "RegExp",   [FL_JS_KIND_MAP] = "Map",
        [FL_JS_KIND_SET] = "Set",           [FL_JS_KIND_PROMISE] = "Promise",
    };
    if (shown->kind == FL_JS_KIND_OTHER && !shown->constructor && *shown->tag)
        return shown->tag;
    return shown->kind < FL_COUNT_OF(names) && names[shown->kind] ? names[shown->kind] : "Object";
}

void fl_js_append_class(GString *text, const fl_js_shown *shown, const char *size) {
    const char *name = shown->constructor ? shown->constructor : bare_name(shown);
    g_string_append_printf(text, shown->constructor ? "%s%s " : "[%s%s: null prototype] ", name, size);
    if (adds_to(shown->tag, name) && shown->kind != FL_JS_KIND_HOST)
        g_string_append_printf(text, "[%s] ", shown->tag);
}

static bool is_usual(const fl_js_shown *shown) {
    return g_strcmp0(shown->constructor, bare_name(shown)) == 0 && !adds_to(shown->tag, shown->constructor);
}

static void append_tag(fl_js_shown *shown) {
    if (*shown->tag && g_strcmp0(shown->tag, shown->constructor) != 0)
        g_string_append_printf(shown->base, " [%s]", shown->tag);
}

static bool is_class(JSContext *ctx, JSValueConst function) {
    if (!JS_IsConstructor(ctx, function))
        return false;
    g_autofree char *source = take_text(ctx, fl_js_class_call(ctx, function, "toString", 0, NULL));
    return g_str_has_prefix(source, "class");
}

static void label_function(JSContext *ctx, fl_js_shown *shown) {
    g_autofree char *name = name_of(ctx, shown->value);
    if (is_class(ctx, shown->value)) {
        FL_LOCAL(parent, JS_GetPrototype(ctx, shown->value));
        g_autofree char *parent_name = name_of(ctx, parent);
        g_string_printf(shown->base, "[class %s%s%s]", *name ? name : "(anonymous)",
                        *parent_name ? " extends " : "", parent_name);
        return;
    }
    g_autofree char *special = take_text(ctx, fl_js_class_get(ctx, shown->value, "@@toStringTag"));
    const char *type = *special ? special : "Function";
    g_string_printf(shown->base, "[%s%s%s%s]", type, shown->constructor ? "" : " (null prototype)",
                    *name ? ": " : " (anonymous)", name);
    if (shown->constructor && strcmp(shown->constructor, type) != 0)
        g_string_append_printf(shown->base, " %s", shown->constructor);
    append_tag(shown);
}

static bool label_boxed(fl_js_inspector *self, fl_js_shown *shown) {
    JSContext *ctx = self->ctx;
    FL_LOCAL(type, fl_js_class_get(ctx, shown->value, "constructor"));
    g_autofree char *name = name_of(ctx, type);
    g_string_printf(shown->base, "[%s", name);
    if (g_strcmp0(shown->constructor, name) != 0)
        g_string_append_printf(shown->base, " (%s)",
                               shown->constructor ? shown->constructor : "null prototype");
    g_string_append(shown->base, ": ");
    FL_LOCAL(primitive, fl_js_class_call(ctx, shown->value, "valueOf", 0, NULL));
    bool ok = fl_js_show_primitive(self, shown->base, primitive);
    g_string_append_c(shown->base, ']');
    append_tag(shown);
    return ok;
}

static JSValue text_of_date(JSContext *ctx, JSValueConst date) {
    FL_LOCAL(time, fl_js_class_call(ctx, date, "getTime", 0, NULL));
    double ms;
    if (JS_ToFloat64(ctx, &ms, time) != 0)
        return JS_EXCEPTION;
    return fl_js_class_call(ctx, date, isnan(ms) ? "toString" : "toISOString", 0, NULL);
}

static bool label_literal(JSContext *ctx, fl_js_shown *shown) {
    FL_LOCAL(text, shown->kind == FL_JS_KIND_DATE ? text_of_date(ctx, shown->value)
                                                  : fl_js_class_call(ctx, shown->value, "toString", 0, NULL));
    if (!is_usual(shown))
        fl_js_append_class(shown->base, shown, "");
    return fl_js_append_string(ctx, shown->base, text);
}

/* A subclass that keeps an inherited name is shown by its own. */
static void append_error_name(JSContext *ctx, GString *text, const fl_js_shown *shown) {
    g_autofree char *name = name_of(ctx, shown->value);
    if (shown->constructor && !g_str_has_suffix(name, "Error")) {
        g_string_append(text, name);
        return;
    }
    fl_js_append_class(text, shown, "");
    if (strstr(text->str, name))
        g_string_truncate(text, text->len - 1);
    else
        g_string_append_printf(text, "[%s]", name);
}

/* QuickJS's `stack` has only frames. Any other is the script's own, and says all. */
static void label_error(fl_js_inspector *self, fl_js_shown *shown) {
    JSContext *ctx = self->ctx;
    g_autoptr(GString) text = g_string_new(NULL);
    JSValue given = JS_GetPropertyStr(ctx, shown->value, "message");
    g_autofree char *message = take_text(ctx, JS_IsNumber(given) ? JS_ToString(ctx, given) : given);
    g_autofree char *stack = take_text(ctx, JS_GetPropertyStr(ctx, shown->value, "stack"));
    if (*stack && !g_str_has_prefix(stack, "    at ")) {
        g_string_append(text, g_strchomp(stack));
    } else {
        append_error_name(ctx, text, shown);
        g_string_append_printf(text, "%s%s", *message && text->len ? ": " : "", message);
        fl_js_append_stack(ctx, text, shown->value);
    }
    if (!strstr(text->str, "\n    at "))
        g_string_append_c(g_string_prepend_c(text, '['), ']');
    fl_js_append_indented(shown->base, text->str, text->len, fl_js_indent_of(self));
}

static void label_sized(fl_js_shown *shown) {
    char size[sizeof "(4294967295)"];
    g_snprintf(size, sizeof size, "(%u)", shown->size);
    if (shown->kind != FL_JS_KIND_ARRAY || !is_usual(shown))
        fl_js_append_class(shown->prefix, shown, size);
}

/* Of the remaining kinds, only `arguments` inherits straight from Object.prototype. */
static void label_plain(fl_js_shown *shown) {
    if (!is_usual(shown))
        fl_js_append_class(shown->prefix, shown, "");
    else if (shown->kind == FL_JS_KIND_OTHER)
        g_string_append(shown->prefix, "[Arguments] ");
}

bool fl_js_label(fl_js_inspector *self, fl_js_shown *shown) {
    JSContext *ctx = self->ctx;
    shown->tag = find_tag(ctx, shown);
    if (!name_constructor(ctx, shown))
        return false;
    switch (shown->kind) {
    case FL_JS_KIND_BOXED:
        return label_boxed(self, shown);
    case FL_JS_KIND_DATE:
    case FL_JS_KIND_REGEXP:
        return label_literal(ctx, shown);
    case FL_JS_KIND_FUNCTION:
        label_function(ctx, shown);
        return true;
    case FL_JS_KIND_ERROR:
        label_error(self, shown);
        return true;
    case FL_JS_KIND_ARRAY:
    case FL_JS_KIND_TYPED_ARRAY:
    case FL_JS_KIND_MAP:
    case FL_JS_KIND_SET:
        label_sized(shown);
        return true;
    case FL_JS_KIND_PLAIN:
    case FL_JS_KIND_OTHER:
        label_plain(shown);
        return true;
    default:
        fl_js_append_class(shown->prefix, shown, "");
        return true;
    }
}
