/* An element's `style`, and what getComputedStyle() gives.
 * https://drafts.csswg.org/cssom/#the-cssstyledeclaration-interface */
#include "css/css.h"
#include "web/dom_exception.h"

typedef struct {
    fl_js_element_part part;
    bool is_computed;
    char *pseudo;
} declaration;

static JSValue read_value(JSContext *ctx, const declaration *self, fl_css_name name) {
    fl_node *element = fl_js_owner_of(self);
    return fl_js_take_string(ctx, self->is_computed ? fl_computed_style_get(element, self->pseudo, name)
                                                    : fl_inline_style_get(element, name));
}

static JSValue refuse_change(JSContext *ctx) {
    return fl_js_throw_dom(ctx, "NoModificationAllowedError", "computed styles are read-only");
}

static JSValue write_value(JSContext *ctx, const declaration *self, fl_css_name name, JSValueConst value,
                           bool important) {
    FL_TEXT_OR_EMPTY(text, value);
    if (!text || self->is_computed)
        return text ? refuse_change(ctx) : JS_EXCEPTION;
    fl_inline_style_set(fl_js_owner_of(self), name, text, important);
    return JS_UNDEFINED;
}

/* The magic of these two is the number of the property. */

static FL_BINDING(get_named) {
    return read_value(ctx, call->self, fl_css_name_at(call->magic));
}

static FL_BINDING(set_named) {
    return write_value(ctx, call->self, fl_css_name_at(call->magic), FL_ARG(0), false);
}

enum { VALUE, PRIORITY, REMOVE };

static FL_BINDING(use_property) {
    const declaration *self = call->self;
    FL_TEXT(text, FL_ARG(0));
    if (!text)
        return JS_EXCEPTION;
    fl_css_name name = fl_css_find_name(text, text_length);
    if (call->magic == PRIORITY) {
        bool is_important = !self->is_computed && fl_inline_style_is_important(fl_js_owner_of(self), name);
        return JS_NewString(ctx, is_important ? "important" : "");
    }
    FL_LOCAL(value, read_value(ctx, self, name));
    if (call->magic == REMOVE && JS_IsException(write_value(ctx, self, name, JS_NULL, false)))
        return JS_EXCEPTION;
    return JS_DupValue(ctx, value);
}

static FL_BINDING(set_property) {
    FL_TEXT(name, FL_ARG(0));
    FL_TEXT_OR_EMPTY(priority, !name || JS_IsUndefined(FL_ARG(2)) ? JS_NULL : FL_ARG(2));
    if (!name || !priority)
        return JS_EXCEPTION;
    if (*priority && g_ascii_strcasecmp(priority, "important") != 0)
        return JS_UNDEFINED;
    return write_value(ctx, call->self, fl_css_find_name(name, name_length), FL_ARG(1), *priority);
}

static FL_BINDING(get_text) {
    const declaration *self = call->self;
    return self->is_computed ? JS_NewString(ctx, "")
                             : fl_js_take_string(ctx, fl_inline_style_text(fl_js_owner_of(self)));
}

static JSValue write_text(JSContext *ctx, fl_node *element, JSValueConst value) {
    FL_TEXT_OR_EMPTY(text, value);
    if (text)
        fl_inline_style_set_text(element, text);
    return text ? JS_UNDEFINED : JS_EXCEPTION;
}

static FL_BINDING(set_text) {
    const declaration *self = call->self;
    return self->is_computed ? refuse_change(ctx) : write_text(ctx, fl_js_owner_of(self), FL_ARG(0));
}

static uint32_t count(JSContext *ctx, void *data) {
    (void)ctx;
    const declaration *self = data;
    const fl_node *element = fl_js_owner_of(self);
    if (!self->is_computed)
        return (uint32_t)fl_inline_style_count(element);
    return fl_node_is_connected(element) ? (uint32_t)fl_css_longhand_count() : 0;
}

static JSValue name_at(JSContext *ctx, void *data, uint32_t index) {
    const declaration *self = data;
    return JS_NewString(ctx, self->is_computed ? fl_css_name_at((int)index).text
                                               : fl_inline_style_item(fl_js_owner_of(self), index));
}

/* A name with no accessor is a property that we lack, or a script's own note. It is kept as the second, and
 * warned of as the first. */
static JSValue set_unknown(JSContext *ctx, void *self, const char *key, const JSValue *value) {
    if (!value || !g_ascii_isalpha(*key))
        return JS_FALSE;
    g_autofree char *name = fl_js_dashed(g_str_has_prefix(key, "webkit") ? "-" : "", key);
    fl_css_name found = fl_css_find_name(name, strlen(name));
    if (found.number != FL_CSS_UNKNOWN_NAME || ((declaration *)self)->is_computed ||
        !(JS_IsString(*value) || JS_IsNumber(*value)))
        return JS_FALSE;
    /* Only within a call does QuickJS tell the line that the warning needs. */
    FL_LOCAL(dashed, JS_NewString(ctx, name));
    fl_js_discard(ctx,
                  fl_js_invoke(ctx, fl_js_value_of(self), "setProperty", 2, (JSValue[]){dashed, *value}));
    return JS_FALSE;
}

/* The accessors' table is made from the property table, and has to last as long as they do. */
typedef struct {
    fl_js_object object;
    GArray *members;
} accessor_table;

static void release_table(JSRuntime *runtime, void *self) {
    (void)runtime;
    g_array_unref(((accessor_table *)self)->members);
}

static void release_name(void *member) {
    g_free((char *)((fl_js_member *)member)->name);
}

/* The table takes over the name. */
static void add_accessor(GArray *members, const char *name, int number) {
    fl_js_member member = FL_ACCESSOR(name, get_named, set_named, number);
    g_array_append_val(members, member);
}

static void define_accessors(JSContext *ctx, JSValueConst prototype, JSValueConst constructor) {
    static const fl_js_interface table_interface = {
        .name = "Object", .size = sizeof(accessor_table), .finalize = release_table};
    fl_js_make_iterable(ctx, prototype, constructor);
    accessor_table *table = fl_js_singleton(ctx, &table_interface);
    if (!table)
        return;
    table->members = g_array_new(true, true, sizeof(fl_js_member));
    g_array_set_clear_func(table->members, release_name);
    for (fl_css_name name = fl_css_name_at(0); name.text; name = fl_css_name_at(name.number + 1)) {
        add_accessor(table->members, fl_js_camel_cased(name.text), name.number);
        if (strchr(name.text, '-'))
            add_accessor(table->members, g_strdup(name.text), name.number);
        if (g_str_has_prefix(name.text, "-webkit-"))
            add_accessor(table->members, fl_js_camel_cased(name.text + 1), name.number);
        if (strcmp(name.text, "float") == 0)
            add_accessor(table->members, g_strdup("cssFloat"), name.number);
    }
    fl_js_define_for(ctx, prototype, &fl_js_declaration_interface, (void *)table->members->data);
}

static void release(JSRuntime *runtime, void *self) {
    (void)runtime;
    g_free(((declaration *)self)->pseudo);
}

static const fl_js_member members[] = {
    FL_ACCESSOR("cssText", get_text, set_text, 0),
    FL_METHOD("getPropertyValue", 1, use_property, VALUE),
    FL_METHOD("getPropertyPriority", 1, use_property, PRIORITY),
    FL_METHOD("removeProperty", 1, use_property, REMOVE),
    FL_METHOD("setProperty", 2, set_property, 0),
    {0},
};

const fl_js_interface fl_js_declaration_interface = {
    .name = "CSSStyleDeclaration",
    .size = sizeof(declaration),
    .fields = fl_js_element_part_fields,
    .members = members,
    .mixins = FL_MIXINS(fl_js_list_members),
    .exotic = &(const fl_js_exotic){.count = count, .item = name_at, .set = set_unknown},
    .finalize = release,
    .prepare = define_accessors,
};

static FL_BINDING(get_style) {
    return fl_js_get_part(ctx, call, FL_JS_STYLE, &fl_js_declaration_interface);
}

static FL_BINDING(set_style) {
    return write_text(ctx, fl_js_this_node(call), FL_ARG(0));
}

const fl_js_member fl_js_element_style_members[] = {FL_ACCESSOR("style", get_style, set_style, 0), {0}};

FL_BINDING(fl_js_get_computed_style) {
    if (!fl_js_require_element(ctx, FL_ARG(0)))
        return JS_EXCEPTION;
    FL_TEXT_OR_EMPTY(pseudo, JS_IsUndefined(FL_ARG(1)) ? JS_NULL : FL_ARG(1));
    declaration *self = pseudo ? fl_js_new(ctx, &fl_js_declaration_interface, JS_UNDEFINED) : NULL;
    if (!self)
        return JS_EXCEPTION;
    self->part.owner = JS_DupValue(ctx, FL_ARG(0));
    self->is_computed = true;
    self->pseudo = *pseudo == ':' ? g_strdup(pseudo) : NULL;
    return fl_js_value_of(self);
}
