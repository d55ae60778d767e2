/* Small operations on values that several of Node's modules need. */
#include "node/node.h"

JSValue fl_node_own_keys(JSContext *ctx, JSValueConst object, int flags) {
    g_auto(fl_js_keys) keys = {0};
    JSValue list = fl_js_own_keys(ctx, object, flags, &keys) ? JS_NewArray(ctx) : JS_EXCEPTION;
    for (uint32_t i = 0; i < keys.count; i++)
        fl_js_push(ctx, list, JS_AtomToValue(ctx, keys.items[i].atom));
    return list;
}

JSValue fl_node_function_class(JSContext *ctx, const fl_js_member *constructor, JSValueConst prototype) {
    JSValue function = fl_js_entry_function(ctx, (fl_js_entry){.member = constructor}, constructor->name, 0,
                                            JS_CFUNC_generic_magic);
    if (JS_IsObject(function) && JS_IsObject(prototype)) {
        JS_SetConstructorBit(ctx, function, true);
        JS_SetConstructor(ctx, function, prototype);
    }
    return function;
}

void fl_node_alias(JSContext *ctx, JSValueConst object, const char *name, const char *original) {
    fl_js_put(ctx, object, name, JS_GetPropertyStr(ctx, object, original));
}

bool fl_node_succeeded(JSContext *ctx, JSValue result) {
    JS_FreeValue(ctx, result);
    return !JS_IsException(result);
}

void fl_node_enqueue(JSContext *ctx, fl_node_queue *queue, JSValue value) {
    if (!JS_IsObject(queue->items))
        queue->items = JS_NewArray(ctx);
    JS_DefinePropertyValueUint32(ctx, queue->items, queue->first + queue->count++, value, JS_PROP_C_W_E);
}

JSValue fl_node_dequeue(JSContext *ctx, fl_node_queue *queue) {
    JSValue value = JS_GetPropertyUint32(ctx, queue->items, queue->first);
    JS_DefinePropertyValueUint32(ctx, queue->items, queue->first, JS_UNDEFINED, JS_PROP_C_W_E);
    queue->first = --queue->count ? queue->first + 1 : 0;
    return value;
}

FL_BINDING(fl_node_return_this) {
    return JS_DupValue(ctx, call->this_value);
}
