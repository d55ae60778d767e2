/* Stands in for a web server on this machine that serves the root folder. Nothing reaches a network. */
#ifndef FL_JS_SERVER_H
#define FL_JS_SERVER_H

#include "web/response.h"

typedef enum { FL_JS_BAD_METHOD, FL_JS_GET, FL_JS_HEAD, FL_JS_OTHER_METHOD } fl_js_method;

fl_js_method fl_js_method_named(const char *name, size_t length);
/* Answers at once; the response says how long that should take. The caller owns its `value`. NULL if it
 * threw. */
fl_js_response *fl_js_serve(JSContext *ctx, fl_js_method method, const char *url);

#endif
