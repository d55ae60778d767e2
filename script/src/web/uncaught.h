/* What a window does with errors and rejections that nobody caught. */
#ifndef FL_JS_UNCAUGHT_H
#define FL_JS_UNCAUGHT_H

#include "web/event.h"

void fl_js_install_uncaught(JSContext *ctx, JSValueConst global);
void fl_js_report_to_window(JSContext *ctx, JSValueConst error);
/* The same for an error of the browser's own, which has no object and is no fault of the script's. */
void fl_js_report_message(JSContext *ctx, const char *message);
/* Reports in a microtask. */
void fl_js_report_later(JSContext *ctx, JSValue error);
void fl_js_queue_rejection_events(JSContext *ctx);

/* window.onerror takes these instead of the event. False for any other handler. The values are borrowed. */
enum { FL_JS_ONERROR_ARGUMENTS = 5 };
bool fl_js_onerror_arguments(JSContext *ctx, JSValueConst this_value, fl_js_event *event, JSValue *arguments);

#endif
