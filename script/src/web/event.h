/* Event and EventTarget, over the dispatch in render/. */
#ifndef FL_JS_EVENT_H
#define FL_JS_EVENT_H

#include "runtime/runtime.h"

typedef struct fl_js_target {
    fl_js_object object;
    fl_target *native; /* the window's or a node's; NULL for `own` */
    fl_target own;
    /* Optional: told after a listener or handler was added or removed. */
    void (*on_change)(JSContext *ctx, struct fl_js_target *self);
} fl_js_target;

typedef struct {
    fl_js_object object;
    fl_dom_event *native; /* while C code dispatches it; else NULL for `own` */
    fl_dom_event own;
    JSContext *ctx;
    JSValue type, target;
    JSValue path; /* keeps the nodes of a dispatch, and so their listeners, alive */
    fl_time time;
    bool composed, trusted, dispatching;
} fl_js_event;

/* event.c */
extern const fl_js_interface fl_js_event_interface, fl_js_custom_event_interface;

static inline fl_dom_event *fl_js_event_state(fl_js_event *event) {
    return event->native ? event->native : &event->own;
}

/* A trusted event, whose `value` the caller owns. NULL if it threw. */
void *fl_js_event_create(JSContext *ctx, const fl_js_interface *interface, const char *type);
/* The constructor of any event: a type, and a dictionary with its fields. */
FL_BINDING(fl_js_construct_event);
/* A kind of event that only adds fields. */
#define FL_EVENT_INTERFACE(title, type, table)                                   \
    {                                                                            \
        .name = (title), .parent = &fl_js_event_interface, .size = sizeof(type), \
        .construct = fl_js_construct_event, .least = 1, .fields = (table)        \
    }
/* The script's object for an event that is being dispatched; NULL if it threw. */
fl_js_event *fl_js_event_for(JSContext *ctx, fl_dom_event *native);

/* event_target.c */
extern const fl_js_interface fl_js_event_target_interface;

/* Dispatches an event from fl_js_event_create(), which may be NULL, and releases it. False if it was
 * cancelled. */
bool fl_js_fire_event(JSContext *ctx, void *target, void *event);
/* The same for a plain Event. */
bool fl_js_fire(JSContext *ctx, void *target, const char *type);
/* Dispatches at a target, through the tree if that is a node. False if it was cancelled. */
bool fl_js_dispatch(JSContext *ctx, void *target, fl_js_event *event);
/* For a finalizer that is about to free the native target: takes the script's listeners off it. */
void fl_js_let_go_of_native(fl_js_target *self);
bool fl_js_has_listener(void *target, const char *type);
/* The object that scripts know a target by. */
JSValue fl_js_target_value(JSContext *ctx, fl_target *target);
/* window.event */
FL_BINDING(fl_js_current_event);

/* Node's on() and once(), whose listeners get a message's data instead of its event, and off(). */
enum { FL_JS_ON, FL_JS_ONCE, FL_JS_OFF };
FL_BINDING(fl_js_listen_as_node);

/* An attribute such as `onabort`. */
FL_BINDING(fl_js_get_handler);
FL_BINDING(fl_js_set_handler);
#define FL_HANDLER(name) FL_ACCESSOR(name, fl_js_get_handler, fl_js_set_handler, 0)

#endif
