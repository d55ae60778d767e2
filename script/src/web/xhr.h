/* XMLHttpRequest. https://xhr.spec.whatwg.org/ */
#ifndef FL_JS_XHR_H
#define FL_JS_XHR_H

#include "web/progress.h"
#include "web/server.h"

typedef enum {
    FL_XHR_UNSENT,
    FL_XHR_OPENED,
    FL_XHR_HEADERS_RECEIVED,
    FL_XHR_LOADING,
    FL_XHR_DONE
} fl_js_xhr_state;

typedef struct {
    fl_js_target target;
    JSValue url, upload;
    JSValue response; /* from send() until it fails; scripts see it only as far as the state allows */
    JSValue result;   /* the `response` attribute, once it has been asked for */
    fl_js_xhr_state state;
    fl_js_method method;
    bool is_sync, is_sent, with_credentials;
    int response_type;
    uint32_t timeout_ms;
    size_t upload_size; /* 0 once the upload is over */
    fl_time sent_at;
    fl_js_job *job;
    uint64_t round; /* a listener that aborts or opens again changes it */
} fl_js_xhr;

/* xhr.c */
extern const fl_js_interface fl_js_xhr_interface;

/* xhr_request.c */
FL_BINDING(fl_js_xhr_open);
FL_BINDING(fl_js_xhr_send);
FL_BINDING(fl_js_xhr_abort);
FL_BINDING(fl_js_xhr_set_timeout);
/* Throws unless it is open, and not yet sent. */
FL_BINDING(fl_js_xhr_require_open);

#endif
