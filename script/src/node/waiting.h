/* What the promise forms of timers, events and streams share. */
#ifndef FL_NODE_WAITING_H
#define FL_NODE_WAITING_H

#include "node/node.h"

/* Takes over a promise, and gives one that follows it that many microtasks later. Node writes these APIs in
 * JavaScript, and each `await` or `then` in them shows in the order of a program's output. */
JSValue fl_node_lagging(JSContext *ctx, JSValue promise, int microtasks);

/* The `signal` of some options, or undefined. It throws if that is no AbortSignal, or is aborted already. */
JSValue fl_node_signal_option(JSContext *ctx, JSValueConst options);
JSValue fl_node_throw_aborted(JSContext *ctx, JSValueConst signal);

bool fl_node_is_emitter(JSContext *ctx, JSValueConst value);
/* Adds a listener, which it takes over, to an EventEmitter or an EventTarget, and notes that in the array
 * `subscriptions`. These give false if they threw. */
bool fl_node_subscribe(JSContext *ctx, JSValueConst subscriptions, JSValueConst target, JSValueConst event,
                       JSValue listener);
/* The same with an event that we name. An undefined target is passed over. */
bool fl_node_subscribe_to(JSContext *ctx, JSValueConst subscriptions, JSValueConst target, const char *event,
                          JSValue listener);
bool fl_node_unsubscribe(JSContext *ctx, JSValueConst subscriptions);

#endif
