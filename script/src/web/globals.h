/* Each group of web APIs puts its own names on the global object. */
#ifndef FL_JS_GLOBALS_H
#define FL_JS_GLOBALS_H

#include "runtime/runtime.h"

/* A page is a file that was opened from the disk. */
#define FL_JS_ORIGIN "file://"

/* globals.c: what browsers and today's Node both have. */
void fl_js_install_shared_globals(JSContext *ctx, JSValueConst global);

void fl_js_install_console(JSContext *ctx, JSValueConst global);
void fl_js_install_clone(JSContext *ctx, JSValueConst global);
void fl_js_install_messaging(JSContext *ctx, JSValueConst global);
void fl_js_install_performance(JSContext *ctx, JSValueConst global);
void fl_js_install_url(JSContext *ctx, JSValueConst global);
void fl_js_install_encoding(JSContext *ctx, JSValueConst global);
void fl_js_install_number_format(JSContext *ctx, JSValueConst global);

/* A browser's alone. */
void fl_js_install_timers(JSContext *ctx, JSValueConst global);
void fl_js_install_frames(JSContext *ctx, JSValueConst global);
void fl_js_install_scheduler(JSContext *ctx, JSValueConst global);
void fl_js_install_fetch(JSContext *ctx, JSValueConst global);
void fl_js_install_xhr(JSContext *ctx, JSValueConst global);
void fl_js_install_storage(JSContext *ctx, JSValueConst global);

/* messaging.c */
FL_BINDING(fl_js_post_to_window);
/* The page has loaded: posts the messages that a profile holds back until then. */
void fl_js_release_messages(JSContext *ctx);
/* scheduler.c: yield() has background priority for the rest of this task. */
void fl_js_yield_in_background(JSContext *ctx);
/* The performance timeline's. */
void fl_js_note_long_task(JSContext *ctx, fl_time start, fl_time duration);
/* Loading has come to this step of performance.timing, "domInteractive" or a later one, and past the earlier.
 */
void fl_js_note_navigation(JSContext *ctx, const char *step);

#endif
