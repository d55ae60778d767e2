/* AbortController and AbortSignal. https://dom.spec.whatwg.org/#aborting-ongoing-activities */
#ifndef FL_JS_ABORT_H
#define FL_JS_ABORT_H

#include "web/event.h"

/* One of a signal's "abort algorithms". It lives in its owner, which keeps the signal alive and calls
 * fl_js_unwatch() before it goes. All zero is one that watches nothing. */
typedef struct fl_js_watcher {
    struct fl_js_watcher *previous, *next;
    void (*aborted)(JSContext *ctx, struct fl_js_watcher *watcher, JSValueConst reason);
} fl_js_watcher;

typedef struct {
    fl_js_target target;
    bool aborted;
    JSValue reason;
    JSValue sources, dependents; /* arrays, or undefined: signals joined by any() */
    fl_js_watcher watchers;      /* the head of a ring */
} fl_js_signal;

typedef struct {
    fl_js_object object;
    JSValue signal;
} fl_js_controller;

extern const fl_js_interface fl_js_signal_interface, fl_js_controller_interface;

/* A NULL signal is never aborted. */
void fl_js_watch(fl_js_signal *signal, fl_js_watcher *watcher);
void fl_js_unwatch(fl_js_watcher *watcher);
/* Appends to any ring of watchers. */
void fl_js_join_ring(fl_js_watcher *head, fl_js_watcher *watcher);

/* Reads a dictionary's `signal` into `*kept`, which keeps it alive, and `*signal`: NULL if there is none.
 * False if it threw. */
bool fl_js_option_signal(JSContext *ctx, JSValueConst options, JSValue *kept, fl_js_signal **signal);

/* For subclasses. The caller owns the `value` of each result, which is NULL if it threw. */
fl_js_signal *fl_js_signal_any(JSContext *ctx, const fl_js_interface *interface, JSValueConst iterable);
fl_js_controller *fl_js_controller_create(JSContext *ctx, const fl_js_call *call,
                                          const fl_js_interface *signal_interface);

#endif
