/* ProgressEvent, and the targets that get it. https://xhr.spec.whatwg.org/#interface-progressevent */
#ifndef FL_JS_PROGRESS_H
#define FL_JS_PROGRESS_H

#include "web/event.h"

extern const fl_js_interface fl_js_progress_event_interface, fl_js_progress_target_interface,
    fl_js_upload_interface;

/* A total of 0 is an unknown one. A NULL target is one that nobody listens to. */
void fl_js_fire_progress(JSContext *ctx, void *target, const char *type, double loaded, double total);
/* The same, and then `loadend`. */
void fl_js_fire_last_progress(JSContext *ctx, void *target, const char *type, double loaded, double total);

#endif
