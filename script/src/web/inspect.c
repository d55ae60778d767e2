/* Walks a value, as far as the options and the limits allow. */
#include "web/inspector.h"

#include <math.h>

/* Past either limit, objects are only named. Shared ones can make a small graph a huge tree. */
enum { DEEPEST = 500, MOST_OBJECTS = 200000 };

static void free_entry(void *entry) {
    g_string_free(entry, true);
}

static void release_shown(fl_js_shown *shown) {
    g_free(shown->constructor);
    g_free(shown->tag);
    g_string_free(shown->base, true);
    g_string_free(shown->prefix, true);
    g_ptr_array_unref(shown->entries);
    fl_js_keys_release(&shown->keys);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(fl_js_shown, release_shown)

static int level_of(const fl_js_inspector *self) {
    return self->innermost ? self->innermost->level + 1 : 0;
}

/* From 1; 0 if the object has not been met inside itself. */
static unsigned reference_to(const fl_js_inspector *self, JSValueConst object) {
    unsigned index;
    return g_ptr_array_find(self->circular, JS_VALUE_GET_PTR(object), &index) ? index + 1 : 0;
}

static bool show_circular(fl_js_inspector *self, GString *text, JSValueConst object) {
    const fl_js_shown *outer = self->innermost;
    while (outer && JS_VALUE_GET_PTR(outer->value) != JS_VALUE_GET_PTR(object))
        outer = outer->outer;
    if (outer && !reference_to(self, object))
        g_ptr_array_add(self->circular, JS_VALUE_GET_PTR(object));
    if (outer)
        g_string_append_printf(text, "[Circular *%u]", reference_to(self, object));
    return outer;
}

static void show_name_only(GString *text, const fl_js_shown *shown) {
    g_string_append(text, shown->constructor ? "[" : "");
    fl_js_append_class(text, shown, "");
    g_string_truncate(text, text->len - 1);
    g_string_append(text, shown->constructor ? "]" : "");
}

static bool show_in_full(fl_js_inspector *self, GString *text, fl_js_shown *shown) {
    self->objects++;
    self->last_level = shown->level;
    self->innermost = shown;
    bool ok = fl_js_list_entries(self, shown);
    self->innermost = shown->outer;
    unsigned reference = reference_to(self, shown->value);
    if (reference) {
        g_autofree char *mark = g_strdup_printf("<ref *%u>%s", reference, shown->base->len ? " " : "");
        g_string_prepend(shown->base, mark);
    }
    if (ok)
        fl_js_lay_out(self, text, shown);
    return ok;
}

static bool show_object(fl_js_inspector *self, GString *text, JSValueConst object, fl_js_kind kind) {
    /* A DOMException only inherits from Error, as does what an old-style constructor makes. */
    int is_error = kind == FL_JS_KIND_PLAIN || kind == FL_JS_KIND_HOST
                       ? JS_IsInstanceOf(self->ctx, object, fl_js_builtin(self->ctx, FL_JS_Error))
                       : 0;
    if (is_error < 0)
        return false;
    g_auto(fl_js_shown) shown = {self->innermost,
                                 object,
                                 is_error ? FL_JS_KIND_ERROR : kind,
                                 level_of(self),
                                 .base = g_string_new(NULL),
                                 .prefix = g_string_new(NULL),
                                 .entries = g_ptr_array_new_with_free_func(free_entry)};
    if (!fl_js_survey(self, &shown) || !fl_js_label(self, &shown))
        return false;
    self->bytes += shown.base->len + shown.prefix->len;

    bool has_entries = fl_js_has_entries(self->ctx, &shown);
    if (has_entries && shown.level <= MIN(self->options.depth, DEEPEST) && self->objects < MOST_OBJECTS)
        return show_in_full(self, text, &shown);
    if (has_entries && kind != FL_JS_KIND_REGEXP)
        show_name_only(text, &shown);
    else if (shown.base->len)
        g_string_append(text, shown.base->str);
    else
        fl_js_lay_out(self, text, &shown);
    return true;
}

static FL_BINDING(leave_unstyled) {
    return JS_DupValue(ctx, FL_ARG(0));
}

/* What an object's own method gives to be shown instead of it; the object, if it has none. */
static JSValue ask_object(const fl_js_inspector *self, JSValueConst target, JSValueConst object) {
    JSContext *ctx = self->ctx;
    FL_LOCAL(method, self->options.calls_custom ? JS_GetProperty(ctx, target, self->custom) : JS_UNDEFINED);
    if (!JS_IsFunction(ctx, method))
        return JS_IsException(method) ? method : JS_DupValue(ctx, object);
    FL_LOCAL(constructor, fl_js_own_value(ctx, target, "constructor"));
    FL_LOCAL(prototype, JS_IsObject(constructor) ? fl_js_own_value(ctx, constructor, "prototype") : JS_NULL);
    if (JS_StrictEq(ctx, prototype, target)) /* the method is for its instances */
        return JS_DupValue(ctx, object);
    FL_LOCAL(options, JS_NewObject(ctx));
    fl_js_put(ctx, options, "depth", JS_NewFloat64(ctx, self->options.depth));
    fl_js_put(ctx, options, "stylize", fl_js_closure(ctx, leave_unstyled, 0, NULL));
    FL_LOCAL(inspect, fl_js_closure(ctx, fl_js_inspect_to_string, 0, NULL));
    JSValue arguments[] = {JS_NewFloat64(ctx, self->options.depth - level_of(self)), options, inspect};
    return JS_Call(ctx, method, object, FL_COUNT_OF(arguments), arguments);
}

static bool show_answer(fl_js_inspector *self, GString *text, JSValueConst answer) {
    if (!JS_IsString(answer))
        return fl_js_show(self, text, answer);
    JSContext *ctx = self->ctx;
    FL_TEXT(lines, answer);
    if (lines)
        fl_js_append_indented(text, lines, lines_length, fl_js_indent_of(self));
    self->bytes += lines_length;
    return lines;
}

/* A proxy is shown as its target, so that logging it runs none of its traps. */
static bool show_any_object(fl_js_inspector *self, GString *text, JSValueConst object) {
    JSContext *ctx = self->ctx;
    if (JS_IsArray(ctx, object) < 0) {
        fl_js_discard(ctx, JS_EXCEPTION);
        return g_string_append(text, "<Revoked Proxy>");
    }
    JSValueConst target = object;
    fl_js_kind kind;
    while ((kind = fl_js_kind_of(ctx, self->kinds, target)) == FL_JS_KIND_PROXY)
        target = fl_js_proxy_target(target);
    FL_LOCAL(answer, ask_object(self, target, object));
    if (!JS_StrictEq(ctx, answer, object))
        return show_answer(self, text, answer);
    return show_circular(self, text, target) || show_object(self, text, target, kind);
}

bool fl_js_show(fl_js_inspector *self, GString *text, JSValueConst value) {
    size_t before = text->len;
    bool ok =
        JS_IsObject(value) ? show_any_object(self, text, value) : fl_js_show_primitive(self, text, value);
    self->bytes += fl_js_indent_of(self) + (JS_IsObject(value) ? 0 : text->len - before);
    return ok && fl_js_text_fits(self->ctx, self->bytes);
}

JSAtom fl_js_custom_inspect_key(JSContext *ctx) {
    FL_LOCAL(symbol, fl_js_symbol_for(ctx, FL_JS_INSPECT_KEY));
    return JS_IsException(symbol) ? JS_ATOM_NULL : JS_ValueToAtom(ctx, symbol);
}

bool fl_js_inspect_with(JSContext *ctx, GString *text, JSValueConst value, fl_js_inspect_options options) {
    fl_js_inspector self = {.ctx = ctx, .options = options};
    if (!JS_IsObject(value))
        return fl_js_show_primitive(&self, text, value);
    g_autoptr(GPtrArray) circular = g_ptr_array_new();
    self.circular = circular;
    self.kinds = fl_js_get_kinds(ctx);
    self.custom = self.kinds ? fl_js_custom_inspect_key(ctx) : JS_ATOM_NULL;
    bool ok = self.custom != JS_ATOM_NULL && fl_js_show(&self, text, value);
    JS_FreeAtom(ctx, self.custom);
    return ok;
}

bool fl_js_inspect(JSContext *ctx, GString *text, JSValueConst value) {
    return fl_js_inspect_with(ctx, text, value, FL_JS_INSPECT_DEFAULTS);
}

/* null means no limit. */
static bool read_limit(JSContext *ctx, JSValueConst dictionary, const char *name, double *limit) {
    FL_LOCAL(value, fl_js_option(ctx, dictionary, name));
    if (!fl_js_is_nullish(value) && JS_ToFloat64(ctx, limit, value) != 0)
        return false;
    if (JS_IsNull(value) || isnan(*limit))
        *limit = INFINITY;
    return true;
}

bool fl_js_read_inspect_options(JSContext *ctx, JSValueConst dictionary, fl_js_inspect_options *options) {
    return !JS_IsObject(dictionary) ||
           (read_limit(ctx, dictionary, "depth", &options->depth) &&
            read_limit(ctx, dictionary, "maxArrayLength", &options->most_items) &&
            read_limit(ctx, dictionary, "breakLength", &options->width) &&
            fl_js_option_bool(ctx, dictionary, "showHidden", &options->shows_hidden) &&
            fl_js_option_bool(ctx, dictionary, "customInspect", &options->calls_custom));
}

FL_BINDING(fl_js_inspect_to_string) {
    fl_js_inspect_options options = FL_JS_INSPECT_DEFAULTS;
    g_autoptr(GString) text = g_string_new(NULL);
    bool ok = fl_js_read_inspect_options(ctx, FL_ARG(1), &options) &&
              fl_js_inspect_with(ctx, text, FL_ARG(0), options);
    return ok ? JS_NewStringLen(ctx, text->str, text->len) : JS_EXCEPTION;
}
