/* What the bindings of ResizeObserver and IntersectionObserver share. */
#ifndef FL_JS_OBSERVER_H
#define FL_JS_OBSERVER_H

#include "dom/node.h"
#include "frameloop/observers.h"

/* Gives an entry's object. */
typedef JSValue fl_js_entry_maker(JSContext *ctx, const fl_observer_entry *entry);

typedef struct {
    fl_js_object object;
    JSContext *ctx;
    JSValue callback, root;
    fl_js_entry_maker *make_entry;
    fl_observer *native;
} fl_js_observer;

/* The start of a constructor: an object that still lacks `native`, and the handler to make that with. NULL if
 * it threw. */
fl_js_observer *fl_js_observer_new(JSContext *ctx, const fl_js_call *call, fl_js_entry_maker *make_entry,
                                   fl_observer_handler *handler);
void fl_js_observer_finalize(JSRuntime *runtime, void *self);
/* unobserve() and disconnect() */
extern const fl_js_member fl_js_observer_members[];
FL_BINDING(fl_js_take_observer_entries);

extern const fl_js_interface fl_js_resize_observer_interface, fl_js_resize_entry_interface,
    fl_js_resize_size_interface, fl_js_intersection_observer_interface, fl_js_intersection_entry_interface;

#endif
