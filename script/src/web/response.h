/* https://fetch.spec.whatwg.org/#response-class */
#ifndef FL_JS_RESPONSE_H
#define FL_JS_RESPONSE_H

#include "web/headers.h"

typedef struct {
    fl_js_object object;
    JSValue type, url, status_text, headers;
    double status; /* 0 for a network error */
    bool ok, redirected, used;
    JSValue body; /* an ArrayBuffer that no script sees; or undefined */
    size_t size;
    JSValue signal, error;     /* what may abort a fetch, and what one that failed rejects with */
    fl_time latency, transfer; /* from the request to the headers, and from those to the body's end */
    fl_time complete_at;
} fl_js_response;

extern const fl_js_interface fl_js_response_interface;

/* The caller owns its `value`. NULL if it threw. */
fl_js_response *fl_js_response_create(JSContext *ctx, int status, const char *status_text);
fl_js_headers *fl_js_response_headers(const fl_js_response *self);
/* False if it threw. */
bool fl_js_response_set_body(JSContext *ctx, fl_js_response *self, const char *bytes, size_t size);
/* The bytes that a value has as a body. NULL if it threw. */
GString *fl_js_body_bytes(JSContext *ctx, JSValueConst value, const char **type);

typedef enum { FL_JS_AS_TEXT, FL_JS_AS_JSON, FL_JS_AS_BUFFER, FL_JS_AS_BYTES } fl_js_body_form;
JSValue fl_js_response_body(JSContext *ctx, const fl_js_response *self, fl_js_body_form form);

/* A promise that a task settles with `finish`, after a latency, unless the response's signal aborts first. */
typedef JSValue fl_js_response_finish(JSContext *ctx, fl_js_response *self, int magic);
JSValue fl_js_response_wait(JSContext *ctx, fl_js_response *self, fl_time latency,
                            fl_js_response_finish *finish, int magic);

#endif
