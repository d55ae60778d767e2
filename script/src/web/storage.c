/* localStorage and sessionStorage. Both start empty and last for one run, so that runs repeat. */
#include "web/globals.h"

typedef struct {
    fl_js_object object;
    JSValue items; /* an object with no prototype */
} storage;

static JSValue get(JSContext *ctx, void *self, const char *key) {
    return JS_GetPropertyStr(ctx, ((storage *)self)->items, key);
}

static JSValue set(JSContext *ctx, void *data, const char *key, const JSValue *value) {
    const storage *self = data;
    JSValue text = value ? JS_ToString(ctx, *value) : JS_UNDEFINED;
    if (JS_IsString(text)) {
        fl_js_put(ctx, self->items, key, text);
        return JS_UNDEFINED;
    }
    JSAtom atom = JS_NewAtom(ctx, key);
    if (!value)
        JS_DeleteProperty(ctx, self->items, atom, 0);
    JS_FreeAtom(ctx, atom);
    return text;
}

static JSValue keys(JSContext *ctx, void *self) {
    return fl_js_invoke(ctx, fl_js_builtin(ctx, FL_JS_Object), "keys", 1, &((storage *)self)->items);
}

static JSValue or_null(JSValue value) {
    return JS_IsUndefined(value) ? JS_NULL : value;
}

enum { GET, SET, REMOVE };

static FL_BINDING(use_item) {
    FL_TEXT(key, FL_ARG(0));
    if (!key)
        return JS_EXCEPTION;
    return call->magic == GET ? or_null(get(ctx, call->self, key))
                              : set(ctx, call->self, key, call->magic == SET ? &call->argv[1] : NULL);
}

static FL_BINDING(get_length) {
    FL_LOCAL(list, keys(ctx, call->self));
    return JS_NewUint32(ctx, fl_js_length(ctx, list));
}

static FL_BINDING(key_at) {
    uint32_t index;
    FL_LOCAL(list, JS_ToUint32(ctx, &index, FL_ARG(0)) == 0 ? keys(ctx, call->self) : JS_EXCEPTION);
    return JS_IsException(list) ? list : or_null(JS_GetPropertyUint32(ctx, list, index));
}

static FL_BINDING(clear) {
    fl_js_replace(ctx, &((storage *)call->self)->items, JS_NewObjectProto(ctx, JS_NULL));
    return JS_UNDEFINED;
}

static const fl_js_member members[] = {
    FL_METHOD("getItem", 1, use_item, GET),
    FL_METHOD("setItem", 2, use_item, SET),
    FL_METHOD("removeItem", 1, use_item, REMOVE),
    FL_METHOD("key", 1, key_at, 0),
    FL_METHOD("clear", 0, clear, 0),
    FL_GETTER("length", get_length, 0),
    {0},
};

static const fl_js_interface storage_interface = {
    .name = "Storage",
    .size = sizeof(storage),
    .fields = (const fl_js_field[]){FL_PRIVATE(storage, items), {0}},
    .members = members,
    .exotic = &(const fl_js_exotic){.get = get, .set = set, .keys = keys},
};

static JSValue make_storage(JSContext *ctx, const void *data) {
    (void)data;
    storage *self = fl_js_new(ctx, &storage_interface, JS_UNDEFINED);
    if (!self)
        return JS_EXCEPTION;
    self->items = JS_NewObjectProto(ctx, JS_NULL);
    return fl_js_value_of(self);
}

void fl_js_install_storage(JSContext *ctx, JSValueConst global) {
    fl_js_define_lazily(ctx, global, "localStorage", make_storage, NULL);
    fl_js_define_lazily(ctx, global, "sessionStorage", make_storage, NULL);
}
