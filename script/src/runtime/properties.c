/* Reading, defining and listing properties by name. */
#include "runtime/runtime.h"

JSValue fl_js_get(JSContext *ctx, JSValueConst object, const char *name) {
    JSAtom atom = fl_js_atom(ctx, name);
    JSValue value = JS_GetProperty(ctx, object, atom);
    JS_FreeAtom(ctx, atom);
    return value;
}

char *fl_js_text_property(JSContext *ctx, JSValueConst object, const char *name) {
    return JS_IsObject(object) ? fl_js_take_text(ctx, JS_GetPropertyStr(ctx, object, name)) : NULL;
}

bool fl_js_put(JSContext *ctx, JSValueConst object, const char *name, JSValue value) {
    return JS_DefinePropertyValueStr(ctx, object, name, value, JS_PROP_C_W_E) >= 0;
}

bool fl_js_put_hidden(JSContext *ctx, JSValueConst object, const char *name, JSValue value) {
    return JS_DefinePropertyValueStr(ctx, object, name, value, JS_PROP_CONFIGURABLE | JS_PROP_WRITABLE) >= 0;
}

void fl_js_put_tag(JSContext *ctx, JSValueConst object, const char *tag) {
    JSAtom atom = fl_js_atom(ctx, "@@toStringTag");
    JS_DefinePropertyValue(ctx, object, atom, JS_NewString(ctx, tag), JS_PROP_CONFIGURABLE);
    JS_FreeAtom(ctx, atom);
}

void fl_js_delete(JSContext *ctx, JSValueConst object, const char *name) {
    JSAtom atom = JS_NewAtom(ctx, name);
    JS_DeleteProperty(ctx, object, atom, 0);
    JS_FreeAtom(ctx, atom);
}

bool fl_js_own_keys(JSContext *ctx, JSValueConst object, int flags, fl_js_keys *keys) {
    keys->ctx = ctx;
    return JS_GetOwnPropertyNames(ctx, &keys->items, &keys->count, object, flags) == 0;
}

void fl_js_keys_release(fl_js_keys *keys) {
    for (uint32_t i = 0; i < keys->count; i++)
        JS_FreeAtom(keys->ctx, keys->items[i].atom);
    if (keys->items)
        js_free(keys->ctx, keys->items);
}

JSValue fl_js_own_value(JSContext *ctx, JSValueConst object, const char *name) {
    JSPropertyDescriptor descriptor;
    JSAtom atom = fl_js_atom(ctx, name);
    int found = JS_GetOwnProperty(ctx, &descriptor, object, atom);
    JS_FreeAtom(ctx, atom);
    if (found <= 0)
        return found < 0 ? JS_EXCEPTION : JS_UNDEFINED;
    JSValue value = JS_DupValue(ctx, descriptor.value);
    fl_js_descriptor_release(ctx, &descriptor);
    return value;
}

void fl_js_descriptor_release(JSContext *ctx, const JSPropertyDescriptor *descriptor) {
    JS_FreeValue(ctx, descriptor->value);
    JS_FreeValue(ctx, descriptor->getter);
    JS_FreeValue(ctx, descriptor->setter);
}
