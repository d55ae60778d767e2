/* The `events` module: EventEmitter, with the functions that turn events into promises. */
#include "node/iterator.h"

/* An EventEmitter's `error` ends a wait for any other event. Takes over the listener. */
static bool subscribe_to_errors(JSContext *ctx, JSValueConst subscriptions, const fl_js_call *call,
                                JSValue listener) {
    FL_LOCAL(error, JS_NewAtomString(ctx, "error"));
    bool applies = fl_node_is_emitter(ctx, FL_ARG(0)) && !JS_StrictEq(ctx, FL_ARG(1), error);
    return fl_node_subscribe_to(ctx, subscriptions, applies ? FL_ARG(0) : JS_UNDEFINED, "error", listener);
}

enum { SUBSCRIPTIONS, SETTLERS, SIGNAL, WAIT_VALUES };

/* Takes over the outcome. */
static JSValue end_wait(JSContext *ctx, const fl_js_call *call, JSValue outcome) {
    fl_js_settle(ctx, call->data[SETTLERS], outcome);
    return fl_node_unsubscribe(ctx, call->data[SUBSCRIPTIONS]) ? JS_UNDEFINED : JS_EXCEPTION;
}

static FL_BINDING(on_event) {
    return end_wait(ctx, call, fl_js_array(ctx, call->argc, call->argv));
}

static FL_BINDING(on_error) {
    return end_wait(ctx, call, JS_Throw(ctx, JS_DupValue(ctx, FL_ARG(0))));
}

static FL_BINDING(on_abort) {
    return end_wait(ctx, call, fl_node_throw_aborted(ctx, call->data[SIGNAL]));
}

static JSValue wait_for_event(JSContext *ctx, const fl_js_call *call) {
    FL_LOCAL(signal, fl_node_signal_option(ctx, FL_ARG(2)));
    if (JS_IsException(signal))
        return signal;
    FL_LOCAL(list, JS_NewArray(ctx));
    FL_LOCAL(settlers, JS_UNDEFINED);
    JSValue promise = fl_js_promise(ctx, &settlers), values[WAIT_VALUES] = {list, settlers, signal};
    if (!fl_node_subscribe(ctx, list, FL_ARG(0), FL_ARG(1),
                           fl_js_closure(ctx, on_event, WAIT_VALUES, values)) ||
        !subscribe_to_errors(ctx, list, call, fl_js_closure(ctx, on_error, WAIT_VALUES, values)) ||
        !fl_node_subscribe_to(ctx, list, signal, "abort", fl_js_closure(ctx, on_abort, WAIT_VALUES, values)))
        fl_js_settle(ctx, settlers, JS_EXCEPTION);
    return promise;
}

/* It has since become an async function, whose own promise adopts the one that waits. */
static FL_BINDING(once) {
    JSValue promise = wait_for_event(ctx, call);
    return fl_node_is_early(ctx) ? promise : fl_js_settled(ctx, promise);
}

static bool finish_on_close_events(JSContext *ctx, fl_node_iterator *self, JSValueConst options) {
    FL_LOCAL(given, fl_js_option(ctx, options, "close"));
    FL_LOCAL(events, JS_IsObject(given) ? fl_js_list(ctx, given) : JS_DupValue(ctx, given));
    for (uint32_t i = 0; i < fl_js_length(ctx, events); i++) {
        FL_LOCAL(event, JS_GetPropertyUint32(ctx, events, i));
        if (!fl_node_subscribe(ctx, self->subscriptions, self->source, event,
                               fl_node_feeder(ctx, self, FL_NODE_FINISH)))
            return false;
    }
    return !JS_IsException(events);
}

static FL_BINDING(on) {
    fl_node_iterator *self = fl_node_new_iterator(ctx, FL_ARG(0));
    if (!self)
        return JS_EXCEPTION;
    FL_LOCAL(kept, fl_js_value_of(self));
    bool listening =
        fl_node_abort_iterator_on(ctx, self, FL_ARG(2)) &&
        fl_node_subscribe(ctx, self->subscriptions, FL_ARG(0), FL_ARG(1),
                          fl_node_feeder(ctx, self, FL_NODE_GIVE_ALL)) &&
        subscribe_to_errors(ctx, self->subscriptions, call, fl_node_feeder(ctx, self, FL_NODE_FAIL)) &&
        finish_on_close_events(ctx, self, FL_ARG(2));
    return listening ? JS_DupValue(ctx, kept) : JS_EXCEPTION;
}

static FL_BINDING(ask_emitter) {
    static const char *const methods[] = {"listenerCount", "listeners"};
    JSValue event = FL_ARG(1);
    return fl_js_invoke(ctx, FL_ARG(0), methods[call->magic], 1, &event);
}

JSValue fl_node_events_module(JSContext *ctx) {
    static const fl_js_member always[] = {
        FL_METHOD("once", 0, once, 0), FL_METHOD("listenerCount", 0, ask_emitter, 0), {0}};
    static const fl_js_member recent[] = {
        FL_METHOD("on", 0, on, 0), FL_METHOD("getEventListeners", 0, ask_emitter, 1), {0}};
    JSValue exports = fl_node_emitter_class(ctx);
    fl_js_put(ctx, exports, "EventEmitter", JS_DupValue(ctx, exports));
    fl_js_define(ctx, exports, always);
    if (!fl_node_is_early(ctx))
        fl_js_define(ctx, exports, recent);
    return exports;
}
