#include "node/waiting.h"

#include "web/abort.h"

JSValue fl_node_lagging(JSContext *ctx, JSValue promise, int microtasks) {
    for (; microtasks > 0 && !JS_IsException(promise); microtasks--)
        fl_js_replace(ctx, &promise, fl_js_then(ctx, promise, JS_UNDEFINED, JS_UNDEFINED));
    return promise;
}

JSValue fl_node_throw_aborted(JSContext *ctx, JSValueConst signal) {
    JSValue error = FL_NODE_ERROR(ctx, FL_JS_Error, "ABORT_ERR", "The operation was aborted");
    const fl_js_signal *self = fl_js_unwrap(signal, &fl_js_signal_interface);
    fl_js_put(ctx, error, "name", JS_NewString(ctx, "AbortError"));
    fl_js_put_hidden(ctx, error, "cause", JS_DupValue(ctx, self->reason));
    return JS_Throw(ctx, error);
}

JSValue fl_node_signal_option(JSContext *ctx, JSValueConst options) {
    if (!JS_IsUndefined(options) && !JS_IsObject(options))
        return fl_node_throw_type(ctx, "options", "of type object", options);
    FL_LOCAL(value, fl_js_option(ctx, options, "signal"));
    if (JS_IsUndefined(value) || JS_IsException(value))
        return value;
    const fl_js_signal *signal = fl_js_unwrap(value, &fl_js_signal_interface);
    if (!signal)
        return fl_node_throw_type(ctx, "options.signal", "an instance of AbortSignal", value);
    return signal->aborted ? fl_node_throw_aborted(ctx, value) : JS_DupValue(ctx, value);
}

static bool has_method(JSContext *ctx, JSValueConst object, const char *name) {
    JSValue method = JS_GetPropertyStr(ctx, object, name);
    bool found = JS_IsFunction(ctx, method);
    fl_js_discard(ctx, method);
    return found;
}

bool fl_node_is_emitter(JSContext *ctx, JSValueConst value) {
    return has_method(ctx, value, "on");
}

enum { TARGET, EVENT, LISTENER, SUBSCRIPTION_VALUES };

bool fl_node_subscribe(JSContext *ctx, JSValueConst subscriptions, JSValueConst target, JSValueConst event,
                       JSValue listener) {
    FL_LOCAL(kept, listener);
    const char *method = fl_node_is_emitter(ctx, target) ? "on" : "addEventListener";
    if (!has_method(ctx, target, method)) {
        fl_node_throw_type(ctx, "emitter", "an instance of EventEmitter", target);
        return false;
    }
    JSValue values[SUBSCRIPTION_VALUES] = {target, event, kept};
    fl_js_push(ctx, subscriptions, fl_js_array(ctx, SUBSCRIPTION_VALUES, values));
    return fl_node_succeeded(ctx, fl_js_invoke(ctx, target, method, 2, &values[EVENT]));
}

bool fl_node_subscribe_to(JSContext *ctx, JSValueConst subscriptions, JSValueConst target, const char *event,
                          JSValue listener) {
    FL_LOCAL(name, JS_NewAtomString(ctx, event));
    if (!JS_IsUndefined(target))
        return fl_node_subscribe(ctx, subscriptions, target, name, listener);
    return fl_node_succeeded(ctx, listener);
}

bool fl_node_unsubscribe(JSContext *ctx, JSValueConst subscriptions) {
    for (uint32_t i = 0; i < fl_js_length(ctx, subscriptions); i++) {
        FL_LOCAL(entry, JS_GetPropertyUint32(ctx, subscriptions, i));
        FL_LOCAL(target, JS_GetPropertyUint32(ctx, entry, TARGET));
        FL_LOCAL(event, JS_GetPropertyUint32(ctx, entry, EVENT));
        FL_LOCAL(listener, JS_GetPropertyUint32(ctx, entry, LISTENER));
        const char *method = fl_node_is_emitter(ctx, target) ? "removeListener" : "removeEventListener";
        if (!fl_node_succeeded(ctx, fl_js_invoke(ctx, target, method, 2, (JSValue[]){event, listener})))
            return false;
    }
    return true;
}
