/* https://fetch.spec.whatwg.org/#headers-class */
#ifndef FL_JS_HEADERS_H
#define FL_JS_HEADERS_H

#include "web/pairs.h"

/* The pairs are kept as scripts see them: sorted, in lower case, and each name once. */
typedef struct {
    fl_js_pairs pairs;
    bool immutable;
} fl_js_headers;

extern const fl_js_interface fl_js_headers_interface;

/* From what the constructor takes, or from undefined. The caller owns its `value`. NULL if it threw. */
fl_js_headers *fl_js_headers_create(JSContext *ctx, JSValueConst init);
/* Adds a header, unless there is one of that name. */
void fl_js_headers_supply(JSContext *ctx, fl_js_headers *self, const char *name, const char *value);
/* The value, or null. The name is in any case. */
JSValue fl_js_headers_get(JSContext *ctx, const fl_js_headers *self, const char *name);
/* Whether it can name a header or a method. */
bool fl_js_is_http_token(const char *text, size_t length);

#endif
