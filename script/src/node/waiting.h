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

/* An async iterator that hands out what its source gives it. */
typedef struct fl_node_iterator {
    fl_js_object object;
    fl_node_queue values, takers;
    JSValue source, signal, subscriptions, error;
    /* Optional. One with a `start` is an async generator in Node: it begins at the first next(), and lags. */
    bool (*start)(JSContext *ctx, struct fl_node_iterator *self);
    void (*stop)(JSContext *ctx, struct fl_node_iterator *self);
    bool started, failed, finished;
} fl_node_iterator;

/* The caller owns its `value`. NULL if it threw. */
fl_node_iterator *fl_node_new_iterator(JSContext *ctx, JSValueConst source);
/* Functions for the source to call: with a value, with several that go into one array, with an error, at
 * the end, and when the signal is aborted. */
typedef enum { FL_NODE_GIVE, FL_NODE_GIVE_ALL, FL_NODE_FAIL, FL_NODE_FINISH, FL_NODE_ABORT } fl_node_feed;
JSValue fl_node_feeder(JSContext *ctx, fl_node_iterator *self, fl_node_feed feed);
/* Makes the signal of these options, if they have one, fail the iterator. False if it threw. */
bool fl_node_abort_iterator_on(JSContext *ctx, fl_node_iterator *self, JSValueConst options);

#endif
