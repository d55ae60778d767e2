/* TaskController and TaskSignal. https://wicg.github.io/scheduling-apis/#sec-controlling-tasks */
#ifndef FL_JS_TASK_SIGNAL_H
#define FL_JS_TASK_SIGNAL_H

#include "web/abort.h"

typedef enum { FL_JS_USER_BLOCKING, FL_JS_USER_VISIBLE, FL_JS_BACKGROUND } fl_js_priority;

/* Something whose priority follows a signal's. As a watcher, it must be unwatched before it goes. */
typedef struct fl_js_follower {
    fl_js_watcher link;
    void (*changed)(JSContext *ctx, struct fl_js_follower *follower, fl_js_priority priority);
} fl_js_follower;

typedef struct {
    fl_js_signal signal;
    fl_js_priority priority;
    bool changing;
    JSValue leader; /* of a signal from any(): null if its priority is fixed; undefined for a controller's */
    JSValue dependents; /* an array, or undefined */
    fl_js_watcher followers;
} fl_js_task_signal;

extern const fl_js_interface fl_js_task_signal_interface, fl_js_task_controller_interface,
    fl_js_priority_event_interface;

/* -1 if it threw. */
int fl_js_read_priority(JSContext *ctx, JSValueConst value);

#endif
