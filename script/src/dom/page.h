/* The document's side of a window: its names, and the running of its scripts. */
#ifndef FL_JS_PAGE_H
#define FL_JS_PAGE_H

#include "runtime/runtime.h"

/* window.c. The parent of Window's prototype, on which elements are found by their ids. */
extern const fl_js_interface fl_js_named_elements_interface;
void fl_js_install_document(JSContext *ctx, JSValueConst global);

/* scripts.c */
void fl_js_host_document(JSContext *ctx);
void fl_js_load_page(JSContext *ctx, fl_js_source *source);
/* What the page's import map makes of a specifier, to be released with g_free(); NULL if nothing. */
char *fl_js_map_import(JSContext *ctx, const char *specifier);

#endif
