/* An async iterator that hands out what its source gives it. */
#ifndef FL_NODE_ITERATOR_H
#define FL_NODE_ITERATOR_H

#include "node/waiting.h"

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
