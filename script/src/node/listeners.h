/* Where an EventEmitter keeps its listeners. As in Node, that is its `_events` property, so any object can be
 * one. A script can put anything there: what is not a listener is taken for none. */
#ifndef FL_NODE_LISTENERS_H
#define FL_NODE_LISTENERS_H

#include "node/node.h"

/* An event's entry, a function or an array of them; undefined if there is none. */
JSValue fl_node_listener_entry(JSContext *ctx, JSValueConst emitter, JSValueConst event);
/* The listeners in a new array. */
JSValue fl_node_listeners(JSContext *ctx, JSValueConst emitter, JSValueConst event);
/* Gives the event's number of listeners, or -1 if it threw. */
int64_t fl_node_insert_listener(JSContext *ctx, JSValueConst emitter, JSValueConst event,
                                JSValueConst listener, bool first);
/* These two give false if they threw. */
bool fl_node_set_listeners(JSContext *ctx, JSValueConst emitter, JSValueConst event, JSValueConst list);
bool fl_node_reset_listeners(JSContext *ctx, JSValueConst emitter);
/* The events that have an entry, in a new array. */
JSValue fl_node_event_names(JSContext *ctx, JSValueConst emitter);

#endif
