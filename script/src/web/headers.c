#include "web/headers.h"

bool fl_js_is_http_token(const char *text, size_t length) {
    return length && strspn(text, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "!#$%&'*+-.^_`|~") == length;
}

static JSValue lower_case(JSContext *ctx, const char *text) {
    g_autofree char *lower = g_ascii_strdown(text, -1);
    return JS_NewString(ctx, lower);
}

static JSValue read_name(JSContext *ctx, JSValueConst value) {
    FL_TEXT(name, value);
    if (name && fl_js_is_http_token(name, name_length))
        return lower_case(ctx, name);
    return name ? JS_ThrowTypeError(ctx, "'%s' is not a valid header name", name) : JS_EXCEPTION;
}

/* Release it with g_free(). NULL if it threw. */
static char *read_value(JSContext *ctx, JSValueConst value) {
    FL_TEXT(text, value);
    g_autofree char *stripped = text ? g_strstrip(g_strdup(text)) : NULL;
    if (stripped && strlen(text) == text_length && !strpbrk(stripped, "\r\n"))
        return g_steal_pointer(&stripped);
    if (text)
        JS_ThrowTypeError(ctx, "a header's value cannot hold a line end or a NUL");
    return NULL;
}

static bool put(JSContext *ctx, fl_js_headers *self, JSValueConst name, const char *text) {
    FL_LOCAL(value, JS_NewString(ctx, text));
    bool done = fl_js_pairs_set(ctx, &self->pairs, name, value);
    fl_js_pairs_sort(ctx, &self->pairs);
    return done;
}

void fl_js_headers_supply(JSContext *ctx, fl_js_headers *self, const char *name, const char *value) {
    FL_LOCAL(key, lower_case(ctx, name));
    if (JS_IsString(key) && !fl_js_pairs_find(ctx, &self->pairs, key, JS_UNDEFINED))
        put(ctx, self, key, value);
}

static JSValue value_for(JSContext *ctx, const fl_js_headers *self, JSValueConst name) {
    const fl_js_pair *found =
        JS_IsString(name) ? fl_js_pairs_find(ctx, &self->pairs, name, JS_UNDEFINED) : NULL;
    return found ? JS_DupValue(ctx, found->value) : JS_IsString(name) ? JS_NULL : JS_EXCEPTION;
}

JSValue fl_js_headers_get(JSContext *ctx, const fl_js_headers *self, const char *name) {
    FL_LOCAL(key, lower_case(ctx, name));
    return value_for(ctx, self, key);
}

enum { APPEND, SET, DELETE, HAS, GET };

static FL_BINDING(look_up) {
    FL_LOCAL(name, read_name(ctx, FL_ARG(0)));
    FL_LOCAL(value, value_for(ctx, call->self, name));
    return call->magic == GET || JS_IsException(value) ? JS_DupValue(ctx, value)
                                                       : JS_NewBool(ctx, !JS_IsNull(value));
}

static FL_BINDING(change) {
    fl_js_headers *self = call->self;
    FL_LOCAL(name, self->immutable ? JS_ThrowTypeError(ctx, "these headers are immutable")
                                   : read_name(ctx, FL_ARG(0)));
    if (JS_IsException(name))
        return name;
    if (call->magic == DELETE) {
        fl_js_pairs_remove(ctx, &self->pairs, 0, name, JS_UNDEFINED);
        return JS_UNDEFINED;
    }
    g_autofree char *text = read_value(ctx, FL_ARG(1));
    if (!text)
        return JS_EXCEPTION;
    FL_LOCAL(old, call->magic == APPEND ? value_for(ctx, self, name) : JS_NULL);
    FL_TEXT(before, old);
    g_autofree char *joined = JS_IsNull(old) ? NULL : g_strconcat(before, ", ", text, NULL);
    return put(ctx, self, name, joined ? joined : text) ? JS_UNDEFINED : JS_EXCEPTION;
}

static fl_js_headers *create(JSContext *ctx, JSValueConst new_target, JSValueConst init) {
    fl_js_headers *self = JS_IsException(init) ? NULL : fl_js_new(ctx, &fl_js_headers_interface, new_target);
    if (!self || JS_IsUndefined(init) || fl_js_pairs_fill(ctx, &self->pairs, init, change))
        return self;
    JS_FreeValue(ctx, fl_js_value_of(self));
    return NULL;
}

fl_js_headers *fl_js_headers_create(JSContext *ctx, JSValueConst init) {
    return create(ctx, JS_UNDEFINED, init);
}

static FL_BINDING(construct) {
    const fl_js_headers *self = create(ctx, call->this_value, FL_ARG(0));
    return fl_js_value_of(self);
}

static const fl_js_member members[] = {
    FL_METHOD("append", 2, change, APPEND),
    FL_METHOD("set", 2, change, SET),
    FL_METHOD("delete", 1, change, DELETE),
    FL_METHOD("has", 1, look_up, HAS),
    FL_METHOD("get", 1, look_up, GET),
    FL_PAIRS_ITERATION,
    {0},
};

const fl_js_interface fl_js_headers_interface = {
    .name = "Headers",
    .size = sizeof(fl_js_headers),
    .construct = construct,
    .members = members,
    .finalize = fl_js_pairs_release,
};
