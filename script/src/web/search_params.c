/* https://url.spec.whatwg.org/#interface-urlsearchparams */
#include "web/bytes.h"
#include "web/url.h"

static JSValue decode(JSContext *ctx, const char *escaped, size_t length) {
    g_autofree char *text = g_strdelimit(g_strndup(escaped, length), "+", ' ');
    return fl_js_from_utf8(ctx, text, fl_percent_decode(text));
}

void fl_js_search_params_read(JSContext *ctx, fl_js_search_params *self, const char *query) {
    fl_js_pairs_remove(ctx, &self->pairs, 0, JS_UNDEFINED, JS_UNDEFINED);
    for (const char *at = query; *(at += strspn(at, "&")); at += strcspn(at, "&")) {
        size_t name_length = strcspn(at, "=&");
        const char *value = at + name_length + (at[name_length] == '=');
        if (!fl_js_pairs_append(ctx, &self->pairs, decode(ctx, at, name_length),
                                decode(ctx, value, strcspn(value, "&"))))
            return;
    }
}

/* GLib's encoder never escapes a tilde. */
static void append_encoded(JSContext *ctx, GString *query, JSValueConst string) {
    FL_TEXT(text, string);
    for (size_t i = 0; text && i < text_length; i++) {
        if (g_ascii_isalnum(text[i]) || (text[i] && strchr("*-._ ", text[i])))
            g_string_append_c(query, text[i] == ' ' ? '+' : text[i]);
        else
            g_string_append_printf(query, "%%%02X", (uint8_t)text[i]);
    }
}

static char *serialize(JSContext *ctx, const fl_js_pairs *pairs) {
    GString *query = g_string_new(NULL);
    for (size_t i = 0; i < pairs->count; i++) {
        append_encoded(ctx, g_string_append(query, i ? "&" : ""), pairs->items[i].name);
        append_encoded(ctx, g_string_append_c(query, '='), pairs->items[i].value);
    }
    return g_string_free(query, false);
}

static JSValue update_url(JSContext *ctx, const fl_js_search_params *self) {
    g_autofree char *query = JS_IsObject(self->url) ? serialize(ctx, &self->pairs) : NULL;
    if (query)
        fl_js_url_set_query(ctx, self->url, query);
    return JS_UNDEFINED;
}

static JSValue all_values(JSContext *ctx, const fl_js_pairs *pairs, JSValueConst name) {
    JSValue values = JS_NewArray(ctx);
    for (size_t i = 0; i < pairs->count; i++)
        if (JS_StrictEq(ctx, pairs->items[i].name, name))
            fl_js_push(ctx, values, JS_DupValue(ctx, pairs->items[i].value));
    return values;
}

enum { APPEND, SET, DELETE, HAS, GET, GET_ALL };

static FL_BINDING(look_up) {
    FL_LOCAL(name, fl_js_to_well_formed(ctx, FL_ARG(0)));
    bool has_value = !JS_IsException(name) && call->magic <= HAS && !JS_IsUndefined(FL_ARG(1));
    FL_LOCAL(value, has_value ? fl_js_to_well_formed(ctx, FL_ARG(1)) : JS_UNDEFINED);
    if (JS_IsException(name) || JS_IsException(value))
        return JS_EXCEPTION;
    if (call->magic == GET_ALL)
        return all_values(ctx, call->self, name);
    if (call->magic == DELETE) {
        fl_js_pairs_remove(ctx, call->self, 0, name, value);
        return update_url(ctx, call->self);
    }
    const fl_js_pair *found = fl_js_pairs_find(ctx, call->self, name, value);
    return call->magic == HAS ? JS_NewBool(ctx, found != NULL)
           : found            ? JS_DupValue(ctx, found->value)
                              : JS_NULL;
}

static FL_BINDING(add) {
    FL_LOCAL(name, fl_js_to_well_formed(ctx, FL_ARG(0)));
    FL_LOCAL(value, JS_IsException(name) ? name : fl_js_to_well_formed(ctx, FL_ARG(1)));
    bool added = !JS_IsException(value) &&
                 (call->magic == SET
                      ? fl_js_pairs_set(ctx, call->self, name, value)
                      : fl_js_pairs_append(ctx, call->self, JS_DupValue(ctx, name), JS_DupValue(ctx, value)));
    return added ? update_url(ctx, call->self) : JS_EXCEPTION;
}

static FL_BINDING(sort) {
    fl_js_pairs_sort(ctx, call->self);
    return update_url(ctx, call->self);
}

static FL_BINDING(get_size) {
    return JS_NewInt64(ctx, (int64_t)((fl_js_pairs *)call->self)->count);
}

static FL_BINDING(to_string) {
    g_autofree char *query = serialize(ctx, call->self);
    return JS_NewString(ctx, query);
}

static FL_BINDING(construct) {
    fl_js_search_params *self = fl_js_new(ctx, call->interface, call->this_value);
    if (!self)
        return JS_EXCEPTION;
    FL_LOCAL(kept, fl_js_value_of(self));
    if (JS_IsObject(FL_ARG(0)))
        return fl_js_pairs_fill(ctx, &self->pairs, FL_ARG(0), add) ? JS_DupValue(ctx, kept) : JS_EXCEPTION;
    g_autofree char *query = JS_IsUndefined(FL_ARG(0)) ? g_strdup("") : fl_js_url_argument(ctx, FL_ARG(0));
    if (query)
        fl_js_search_params_read(ctx, self, query + (*query == '?'));
    return query ? JS_DupValue(ctx, kept) : JS_EXCEPTION;
}

static const fl_js_member members[] = {
    FL_GETTER("size", get_size, 0),
    FL_METHOD("append", 2, add, APPEND),
    FL_METHOD("set", 2, add, SET),
    FL_METHOD("delete", 1, look_up, DELETE),
    FL_METHOD("has", 1, look_up, HAS),
    FL_METHOD("get", 1, look_up, GET),
    FL_METHOD("getAll", 1, look_up, GET_ALL),
    FL_METHOD("sort", 0, sort, 0),
    FL_METHOD("toString", 0, to_string, 0),
    FL_PAIRS_ITERATION,
    {0},
};

const fl_js_interface fl_js_search_params_interface = {
    .name = "URLSearchParams",
    .size = sizeof(fl_js_search_params),
    .construct = construct,
    .fields = (const fl_js_field[]){FL_PRIVATE(fl_js_search_params, url), {0}},
    .members = members,
    .finalize = fl_js_pairs_release,
};
