/* The `timers/promises` module. */
#include "node/iterator.h"

/* With a signal, Node's promise passes through a finally() between two other promises. */
enum { SIGNAL_LAG = 5 };

static bool check_delay(JSContext *ctx, JSValueConst delay) {
    if (JS_IsUndefined(delay) || JS_IsNumber(delay))
        return true;
    fl_node_throw_type(ctx, "delay", "of type number", delay);
    return false;
}

/* Takes over the callback. */
static JSValue start_timer(JSContext *ctx, fl_node_timer_type type, JSValue callback, JSValueConst delay,
                           JSValueConst value, JSValueConst options) {
    FL_LOCAL(kept, callback);
    FL_LOCAL(ref, fl_js_option(ctx, options, "ref"));
    if (JS_IsException(ref) || !check_delay(ctx, delay))
        return JS_EXCEPTION;
    if (!JS_IsUndefined(ref) && !JS_IsBool(ref))
        return fl_node_throw_type(ctx, "options.ref", "of type boolean", ref);
    JSValue timer = fl_node_set_timer(ctx, type, kept, delay, 1, &value);
    if (JS_IsBool(ref) && !JS_ToBool(ctx, ref))
        fl_node_unref_timer(timer);
    return timer;
}

enum { SUBSCRIPTIONS, SETTLERS, SIGNAL, TIMER, WAIT_VALUES };

static FL_BINDING(on_time) {
    fl_js_settle(ctx, call->data[SETTLERS], JS_DupValue(ctx, FL_ARG(0)));
    return fl_node_unsubscribe(ctx, call->data[SUBSCRIPTIONS]) ? JS_UNDEFINED : JS_EXCEPTION;
}

static FL_BINDING(on_abort) {
    fl_node_clear_timer(ctx, call->data[TIMER]);
    fl_js_settle(ctx, call->data[SETTLERS], fl_node_throw_aborted(ctx, call->data[SIGNAL]));
    return fl_node_unsubscribe(ctx, call->data[SUBSCRIPTIONS]) ? JS_UNDEFINED : JS_EXCEPTION;
}

static JSValue wait_for(JSContext *ctx, fl_node_timer_type type, JSValueConst delay, JSValueConst value,
                        JSValueConst options) {
    FL_LOCAL(signal, fl_node_signal_option(ctx, options));
    if (JS_IsException(signal))
        return fl_js_settled(ctx, signal);
    bool can_abort = JS_IsObject(signal);
    FL_LOCAL(list, can_abort ? JS_NewArray(ctx) : JS_UNDEFINED);
    FL_LOCAL(settlers, JS_UNDEFINED);
    JSValue promise = fl_js_promise(ctx, &settlers), values[WAIT_VALUES] = {list, settlers, signal};
    FL_LOCAL(timer,
             start_timer(ctx, type, fl_js_closure(ctx, on_time, SIGNAL, values), delay, value, options));
    values[TIMER] = timer;
    if (JS_IsException(timer) ||
        (can_abort && !fl_node_subscribe_to(ctx, list, signal, "abort",
                                            fl_js_closure(ctx, on_abort, WAIT_VALUES, values)))) {
        fl_js_settle(ctx, settlers, JS_EXCEPTION);
        return promise;
    }
    return fl_node_lagging(ctx, promise, can_abort ? SIGNAL_LAG : 0);
}

static FL_BINDING(set_timeout) {
    return wait_for(ctx, FL_NODE_TIMEOUT, FL_ARG(0), FL_ARG(1), FL_ARG(2));
}

static FL_BINDING(set_immediate) {
    return wait_for(ctx, FL_NODE_IMMEDIATE, JS_UNDEFINED, FL_ARG(0), FL_ARG(1));
}

static FL_BINDING(scheduler_wait) {
    return wait_for(ctx, FL_NODE_TIMEOUT, FL_ARG(0), JS_UNDEFINED, FL_ARG(1));
}

static FL_BINDING(scheduler_yield) {
    return wait_for(ctx, FL_NODE_IMMEDIATE, JS_UNDEFINED, JS_UNDEFINED, JS_UNDEFINED);
}

/* The iterator's source is first the arguments of setInterval(), and from here on the timer. */
static bool start_interval(JSContext *ctx, fl_node_iterator *self) {
    FL_LOCAL(delay, JS_GetPropertyUint32(ctx, self->source, 0));
    FL_LOCAL(value, JS_GetPropertyUint32(ctx, self->source, 1));
    FL_LOCAL(options, JS_GetPropertyUint32(ctx, self->source, 2));
    if (!fl_node_abort_iterator_on(ctx, self, options))
        return false;
    JSValue callback = fl_node_feeder(ctx, self, FL_NODE_GIVE);
    fl_js_replace(ctx, &self->source, start_timer(ctx, FL_NODE_INTERVAL, callback, delay, value, options));
    return !JS_IsException(self->source);
}

static void stop_interval(JSContext *ctx, fl_node_iterator *self) {
    fl_node_clear_timer(ctx, self->source);
}

static FL_BINDING(set_interval) {
    FL_LOCAL(arguments, fl_js_array(ctx, 3, (JSValue[]){FL_ARG(0), FL_ARG(1), FL_ARG(2)}));
    fl_node_iterator *self = fl_node_new_iterator(ctx, arguments);
    if (!self)
        return JS_EXCEPTION;
    self->start = start_interval;
    self->stop = stop_interval;
    return fl_js_value_of(self);
}

JSValue fl_node_timer_promises_module(JSContext *ctx) {
    static const fl_js_member functions[] = {
        FL_METHOD("setTimeout", 0, set_timeout, 0),
        FL_METHOD("setImmediate", 0, set_immediate, 0),
        FL_METHOD("setInterval", 0, set_interval, 0),
        {0},
    };
    static const fl_js_member scheduler[] = {
        FL_METHOD("wait", 0, scheduler_wait, 0), FL_METHOD("yield", 0, scheduler_yield, 0), {0}};
    JSValue exports = fl_js_object_with(ctx, functions);
    fl_js_put(ctx, exports, "scheduler", fl_js_object_with(ctx, scheduler));
    return exports;
}
