/* Event targets, listeners and dispatch. https://dom.spec.whatwg.org/#events */
#ifndef FRAMELOOP_DOM_EVENT_H
#define FRAMELOOP_DOM_EVENT_H

#include "frameloop/containers.h"
#include "frameloop/input.h"

FL_BEGIN_API

typedef struct fl_target fl_target;

typedef enum { FL_NOT_DISPATCHED, FL_CAPTURING, FL_AT_TARGET, FL_BUBBLING } fl_dispatch_phase;

/* Which type an event's `detail` has. */
typedef enum { FL_PLAIN_EVENT, FL_UI_EVENT, FL_ANIMATION_EVENT, FL_MEDIA_EVENT } fl_event_family;

typedef struct fl_dom_event {
    const char *type;
    const fl_input *input; /* what caused it, if a user did */
    fl_event_family family;
    const void *detail;
    bool bubbles, cancelable;
    bool names_document; /* it is dispatched at the window, but scripts see the document as its target */
    bool from_loop;      /* no script is on the stack, so a microtask checkpoint follows each listener */

    /* A listener may set these two. */
    bool stop_propagation, stop_immediately;

    bool default_prevented, in_passive_listener;
    fl_dispatch_phase phase;
    fl_target *target, *current_target;
    fl_target *const *path;
    size_t path_length;

    /* For a script engine: its object for the event, and what to call when the dispatch is over. */
    void *wrapper;
    void (*finished)(struct fl_dom_event *event);
} fl_dom_event;

typedef void (*fl_event_handler)(fl_dom_event *event, void *data);

typedef struct {
    const char *type;
    fl_event_handler handle;
    void *data;
    void (*release)(void *data); /* may be NULL; called when the listener is removed */
    bool capture, once, passive;
    const void *identity; /* if set, it tells listeners apart in place of `data` */
    uint64_t serial;      /* set when it is added */
} fl_listener;

/* All zero is a target with no listeners. */
struct fl_target {
    FL_ARRAY(fl_listener) listeners;
    uint64_t last_serial;
    bool is_node, is_window;
    void *wrapper; /* a script engine's object for it */
};

/* Copies the type. Does nothing if a listener with the same type, handler, data and capture is there. */
fl_status fl_target_add_listener(fl_target *target, const fl_listener *listener);
void fl_target_remove_listener(fl_target *target, const fl_listener *listener);
/* Good until the target's listeners change; NULL if there is none like it. */
fl_listener *fl_target_find_listener(const fl_target *target, const fl_listener *like);
void fl_target_remove_listeners(fl_target *target, fl_event_handler handle);
bool fl_target_has_listener(const fl_target *target, const char *type);
/* The common case: a plain listener for the target and bubbling phases. */
fl_status fl_target_on(fl_target *target, const char *type, fl_event_handler handle, void *data);
void fl_target_release(fl_target *target);

void fl_dom_event_prevent_default(fl_dom_event *event);

/* `path` goes from the target up to the outermost ancestor, and must stay alive throughout. False if the
 * default action was prevented. */
bool fl_dispatch(fl_loop *loop, fl_target *const *path, size_t length, fl_dom_event *event);

FL_END_API

#endif
