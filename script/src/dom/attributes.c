/* An element's attributes: by name, as properties that mirror them, and through `dataset`. */
#include "dom/interfaces.h"
#include "web/dom_exception.h"

#include <stdlib.h>

bool fl_js_is_valid_name(const char *name) {
    return *name && !strpbrk(name, " \t\n\f\r/=>");
}

/* The methods whose names end in NS have a magic of 1: their name comes after a namespace, which is ignored.
 */
static char *read_name(JSContext *ctx, const fl_js_call *call, bool must_be_valid) {
    FL_TEXT(name, FL_ARG(call->magic));
    if (name && must_be_valid && !fl_js_is_valid_name(name)) {
        fl_js_throw_dom(ctx, "InvalidCharacterError", "%s: '%s' is not a valid attribute name",
                        call->member->name, name);
        return NULL;
    }
    return name ? g_ascii_strdown(name, -1) : NULL;
}

static JSValue set_to(JSContext *ctx, fl_node *element, const char *name, JSValueConst value) {
    FL_TEXT(text, value);
    if (text)
        fl_node_set_attribute(element, name, text);
    return text ? JS_UNDEFINED : JS_EXCEPTION;
}

static FL_BINDING(get_attribute) {
    g_autofree char *name = read_name(ctx, call, false);
    const char *value = name ? fl_node_attribute(fl_js_this_node(call), name) : NULL;
    return value ? JS_NewString(ctx, value) : name ? JS_NULL : JS_EXCEPTION;
}

static FL_BINDING(has_attribute) {
    FL_LOCAL(value, get_attribute(ctx, call));
    return JS_IsException(value) ? value : JS_NewBool(ctx, !JS_IsNull(value));
}

static FL_BINDING(set_attribute) {
    g_autofree char *name = read_name(ctx, call, true);
    return name ? set_to(ctx, fl_js_this_node(call), name, FL_ARG(call->magic + 1)) : JS_EXCEPTION;
}

static FL_BINDING(remove_attribute) {
    g_autofree char *name = read_name(ctx, call, false);
    if (name)
        fl_node_set_attribute(fl_js_this_node(call), name, NULL);
    return name ? JS_UNDEFINED : JS_EXCEPTION;
}

static FL_BINDING(toggle_attribute) {
    g_autofree char *name = read_name(ctx, call, true);
    if (!name)
        return JS_EXCEPTION;
    bool was_present = fl_node_attribute(fl_js_this_node(call), name);
    bool present = JS_IsUndefined(FL_ARG(1)) ? !was_present : JS_ToBool(ctx, FL_ARG(1));
    if (present != was_present)
        fl_node_set_attribute(fl_js_this_node(call), name, present ? "" : NULL);
    return JS_NewBool(ctx, present);
}

static FL_BINDING(has_attributes) {
    return JS_NewBool(ctx, fl_node_attribute_name(fl_js_this_node(call), 0) != NULL);
}

static JSValue describe_attribute(JSContext *ctx, const fl_node *element, const char *name) {
    JSValue attribute = JS_NewObject(ctx);
    fl_js_put(ctx, attribute, "name", JS_NewString(ctx, name));
    fl_js_put(ctx, attribute, "value", JS_NewString(ctx, fl_node_attribute(element, name)));
    return attribute;
}

/* DEVIATION: `attributes` is an array of names and values as they are now, not a live map of Attr nodes. */
static FL_BINDING(list_attributes) {
    JSValue list = JS_NewArray(ctx);
    const char *name;
    for (size_t i = 0; (name = fl_node_attribute_name(fl_js_this_node(call), i)); i++)
        fl_js_push(ctx, list,
                   call->magic ? describe_attribute(ctx, fl_js_this_node(call), name)
                               : JS_NewString(ctx, name));
    return list;
}

const fl_js_member fl_js_attribute_members[] = {
    FL_METHOD("getAttribute", 1, get_attribute, 0),
    FL_METHOD("getAttributeNS", 2, get_attribute, 1),
    FL_METHOD("hasAttribute", 1, has_attribute, 0),
    FL_METHOD("setAttribute", 2, set_attribute, 0),
    FL_METHOD("setAttributeNS", 3, set_attribute, 1),
    FL_METHOD("removeAttribute", 1, remove_attribute, 0),
    FL_METHOD("removeAttributeNS", 2, remove_attribute, 1),
    FL_METHOD("toggleAttribute", 1, toggle_attribute, 0),
    FL_METHOD("hasAttributes", 0, has_attributes, 0),
    FL_METHOD("getAttributeNames", 0, list_attributes, false),
    FL_GETTER("attributes", list_attributes, true),
    {0},
};

static char *reflected_name(const fl_js_call *call) {
    const char *property = call->member->name;
    bool is_class = strcmp(property, "className") == 0 || strcmp(property, "classList") == 0;
    return g_ascii_strdown(is_class ? "class" : strcmp(property, "htmlFor") == 0 ? "for" : property, -1);
}

FL_BINDING(fl_js_get_reflected) {
    g_autofree char *name = reflected_name(call);
    const char *value = fl_node_attribute(fl_js_this_node(call), name);
    if (call->magic == FL_JS_REFLECTS_FLAG)
        return JS_NewBool(ctx, value != NULL);
    if (!value || call->magic != FL_JS_REFLECTS_URL)
        return JS_NewString(ctx, value ? value : "");
    g_autofree char *address = fl_document_locate(fl_js_document(ctx), value);
    g_autofree char *url = fl_address_url(address);
    return fl_js_take_string(ctx,
                             g_strconcat(url, *address == '/' ? value + strcspn(value, "?#") : "", NULL));
}

FL_BINDING(fl_js_set_reflected) {
    g_autofree char *name = reflected_name(call);
    if (call->magic != FL_JS_REFLECTS_FLAG)
        return set_to(ctx, fl_js_this_node(call), name, FL_ARG(0));
    fl_node_set_attribute(fl_js_this_node(call), name, JS_ToBool(ctx, FL_ARG(0)) ? "" : NULL);
    return JS_UNDEFINED;
}

char *fl_js_dashed(const char *prefix, const char *key) {
    GString *name = g_string_new(prefix);
    for (; *key; key++)
        g_string_append_printf(name, g_ascii_isupper(*key) ? "-%c" : "%c", g_ascii_tolower(*key));
    return g_string_free(name, false);
}

char *fl_js_camel_cased(const char *name) {
    GString *key = g_string_new(NULL);
    for (; *name; name++) {
        bool starts_word = *name == '-' && g_ascii_islower(name[1]);
        name += starts_word;
        g_string_append_c(key, starts_word ? g_ascii_toupper(*name) : *name);
    }
    return g_string_free(key, false);
}

static JSValue get_data(JSContext *ctx, void *self, const char *key) {
    g_autofree char *name = fl_js_dashed("data-", key);
    const char *value = fl_node_attribute(fl_js_owner_of(self), name);
    return value ? JS_NewString(ctx, value) : JS_UNDEFINED;
}

static JSValue set_data(JSContext *ctx, void *self, const char *key, const JSValue *value) {
    g_autofree char *name = fl_js_dashed("data-", key);
    if (value)
        return set_to(ctx, fl_js_owner_of(self), name, *value);
    fl_node_set_attribute(fl_js_owner_of(self), name, NULL);
    return JS_UNDEFINED;
}

static JSValue data_keys(JSContext *ctx, void *self) {
    JSValue keys = JS_NewArray(ctx);
    const char *name;
    for (size_t i = 0; (name = fl_node_attribute_name(fl_js_owner_of(self), i)); i++)
        if (g_str_has_prefix(name, "data-"))
            fl_js_push(ctx, keys, fl_js_take_string(ctx, fl_js_camel_cased(name + strlen("data-"))));
    return keys;
}

const fl_js_interface fl_js_dataset_interface = {
    .name = "DOMStringMap",
    .size = sizeof(fl_js_element_part),
    .fields = fl_js_element_part_fields,
    .exotic = &(const fl_js_exotic){.get = get_data, .set = set_data, .keys = data_keys},
};

FL_BINDING(fl_js_get_dataset) {
    return fl_js_get_part(ctx, call, FL_JS_DATASET, &fl_js_dataset_interface);
}
