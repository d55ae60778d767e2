#include "web/kinds.h"

/* QuickJS does not publish the numbers of its classes, so each is learnt from a sample. */
enum { MOST_CLASSES = 128 };

struct fl_js_kinds {
    fl_js_object object;
    bool ready;
    uint8_t kinds[MOST_CLASSES], element_types[MOST_CLASSES];
};

static const fl_js_interface kinds_interface = {.name = "Kinds", .size = sizeof(fl_js_kinds)};

/* Takes over the sample. */
static bool learn(JSContext *ctx, fl_js_kinds *self, fl_js_kind kind, JSValue sample) {
    self->kinds[JS_GetClassID(sample) % MOST_CLASSES] = (uint8_t)kind;
    JS_FreeValue(ctx, sample);
    return !JS_IsException(sample);
}

static bool learn_by_constructing(JSContext *ctx, fl_js_kinds *self) {
    FL_LOCAL(buffer, JS_NewArrayBufferCopy(ctx, NULL, 0));
    FL_LOCAL(symbol, JS_GetPropertyStr(ctx, fl_js_builtin(ctx, FL_JS_Symbol), "iterator"));
    FL_LOCAL(text, JS_NewString(ctx, ""));
    FL_LOCAL(big, JS_NewBigInt64(ctx, 0));
    const struct {
        fl_js_kind kind;
        fl_js_builtin_id constructor;
        JSValue argument;
    } samples[] = {
        {FL_JS_KIND_PLAIN, FL_JS_Object, JS_UNDEFINED},
        {FL_JS_KIND_BOXED, FL_JS_Object, JS_TRUE},
        {FL_JS_KIND_BOXED, FL_JS_Object, JS_NewInt32(ctx, 0)},
        {FL_JS_KIND_BOXED, FL_JS_Object, text},
        {FL_JS_KIND_BOXED, FL_JS_Object, symbol},
        {FL_JS_KIND_BOXED, FL_JS_Object, big},
        {FL_JS_KIND_REGEXP, FL_JS_RegExp, text},
        {FL_JS_KIND_MAP, FL_JS_Map, JS_UNDEFINED},
        {FL_JS_KIND_SET, FL_JS_Set, JS_UNDEFINED},
        {FL_JS_KIND_WEAK_COLLECTION, FL_JS_WeakMap, JS_UNDEFINED},
        {FL_JS_KIND_WEAK_COLLECTION, FL_JS_WeakSet, JS_UNDEFINED},
        {FL_JS_KIND_DATA_VIEW, FL_JS_DataView, buffer},
    };
    for (size_t i = 0; i < FL_COUNT_OF(samples); i++) {
        JSValue argument = samples[i].argument;
        if (!learn(ctx, self, samples[i].kind,
                   JS_CallConstructor(ctx, fl_js_builtin(ctx, samples[i].constructor), 1, &argument)))
            return false;
    }
    JSValue pair[] = {buffer, buffer};
    return learn(ctx, self, FL_JS_KIND_BUFFER, JS_DupValue(ctx, buffer)) &&
           learn(ctx, self, FL_JS_KIND_PROXY,
                 JS_CallConstructor(ctx, fl_js_builtin(ctx, FL_JS_Proxy), 2, pair));
}

static bool learn_all(JSContext *ctx, fl_js_kinds *self) {
    JSValue arguments[] = {JS_NewInt32(ctx, 0), JS_UNDEFINED, JS_UNDEFINED};
    for (JSTypedArrayEnum type = JS_TYPED_ARRAY_UINT8C; type <= JS_TYPED_ARRAY_FLOAT64; type++) {
        JSValue sample = JS_NewTypedArray(ctx, FL_COUNT_OF(arguments), arguments, type);
        self->element_types[JS_GetClassID(sample) % MOST_CLASSES] = (uint8_t)type;
        if (!learn(ctx, self, FL_JS_KIND_TYPED_ARRAY, sample))
            return false;
    }
    FL_LOCAL(settlers, JS_UNDEFINED);
    return learn(ctx, self, FL_JS_KIND_ARRAY, JS_NewArray(ctx)) &&
           learn(ctx, self, FL_JS_KIND_ERROR, JS_NewError(ctx)) &&
           learn(ctx, self, FL_JS_KIND_DATE, JS_NewDate(ctx, 0)) &&
           learn(ctx, self, FL_JS_KIND_PROMISE, fl_js_promise(ctx, &settlers)) &&
           learn_by_constructing(ctx, self);
}

const fl_js_kinds *fl_js_get_kinds(JSContext *ctx) {
    fl_js_kinds *self = fl_js_singleton(ctx, &kinds_interface);
    if (self && !self->ready)
        self->ready = learn_all(ctx, self);
    return self && self->ready ? self : NULL;
}

fl_js_kind fl_js_kind_of(JSContext *ctx, const fl_js_kinds *kinds, JSValueConst object) {
    JSClassID id = JS_GetClassID(object);
    if (id != JS_INVALID_CLASS_ID && id < MOST_CLASSES && kinds->kinds[id] != FL_JS_KIND_OTHER)
        return kinds->kinds[id];
    if (JS_IsFunction(ctx, object))
        return FL_JS_KIND_FUNCTION;
    return fl_js_interface_of(object) ? FL_JS_KIND_HOST : FL_JS_KIND_OTHER;
}

JSTypedArrayEnum fl_js_element_type(const fl_js_kinds *kinds, JSValueConst typed_array) {
    return kinds->element_types[JS_GetClassID(typed_array) % MOST_CLASSES];
}

/* QuickJS has no function for this. Its record of a proxy starts with the target, which it never drops. */
JSValueConst fl_js_proxy_target(JSValueConst proxy) {
    return *(const JSValue *)JS_GetOpaque(proxy, JS_GetClassID(proxy));
}

JSValue fl_js_class_get(JSContext *ctx, JSValueConst object, const char *name) {
    FL_LOCAL(prototype, JS_GetClassProto(ctx, JS_GetClassID(object)));
    if (!JS_IsObject(prototype))
        return JS_UNDEFINED;
    JSAtom atom = fl_js_atom(ctx, name);
    JSValue value = JS_GetPropertyInternal(ctx, prototype, atom, object, false);
    JS_FreeAtom(ctx, atom);
    return value;
}

JSValue fl_js_class_call(JSContext *ctx, JSValueConst object, const char *name, int argc,
                         JSValueConst *argv) {
    FL_LOCAL(method, fl_js_class_get(ctx, object, name));
    return JS_IsException(method) ? method : JS_Call(ctx, method, object, argc, argv);
}

JSValue fl_js_collection_items(JSContext *ctx, JSValueConst collection, size_t most) {
    FL_LOCAL(iterator, fl_js_class_call(ctx, collection, "@@iterator", 0, NULL));
    if (JS_IsException(iterator))
        return iterator;
    FL_LOCAL(items, JS_NewArray(ctx));
    for (uint32_t i = 0; i < most; i++) {
        bool done = false;
        FL_LOCAL(step, fl_js_invoke(ctx, iterator, "next", 0, NULL));
        if (JS_IsException(step) || !fl_js_option_bool(ctx, step, "done", &done))
            return JS_EXCEPTION;
        if (done)
            break;
        JSValue item = JS_GetPropertyStr(ctx, step, "value");
        if (JS_IsException(item) || JS_DefinePropertyValueUint32(ctx, items, i, item, JS_PROP_C_W_E) < 0)
            return JS_EXCEPTION;
    }
    return JS_DupValue(ctx, items);
}
