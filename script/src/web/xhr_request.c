/* The life of an XMLHttpRequest: its states, and the events between them. */
#include "web/dom_exception.h"
#include "web/url.h"
#include "web/xhr.h"

static fl_js_response *response_of(const fl_js_xhr *self) {
    return fl_js_unwrap(self->response, &fl_js_response_interface);
}

/* The upload's target, once. NULL if there is nothing more to tell it. */
static void *take_upload(fl_js_xhr *self) {
    void *target = self->upload_size ? fl_js_unwrap(self->upload, &fl_js_upload_interface) : NULL;
    self->upload_size = 0;
    return target;
}

static void cancel_job(fl_js_xhr *self) {
    fl_js_job_cancel(g_steal_pointer(&self->job));
}

static void drop_request(JSContext *ctx, fl_js_xhr *self) {
    cancel_job(self);
    self->round++;
    self->is_sent = false;
    fl_js_replace(ctx, &self->response, JS_UNDEFINED);
    fl_js_replace(ctx, &self->result, JS_UNDEFINED);
}

/* False if a listener has ended the request. */
static bool enter_state(JSContext *ctx, fl_js_xhr *self, fl_js_xhr_state state) {
    uint64_t round = self->round;
    self->state = state;
    fl_js_fire(ctx, self, "readystatechange");
    return self->round == round;
}

static void fail(JSContext *ctx, fl_js_xhr *self, const char *type) {
    void *upload = take_upload(self);
    drop_request(ctx, self);
    enter_state(ctx, self, FL_XHR_DONE);
    fl_js_fire_last_progress(ctx, upload, type, 0, 0);
    fl_js_fire_last_progress(ctx, self, type, 0, 0);
}

static double stated_length(JSContext *ctx, const fl_js_response *response) {
    double length = 0;
    FL_LOCAL(text, fl_js_headers_get(ctx, fl_js_response_headers(response), "content-length"));
    return JS_ToFloat64(ctx, &length, text) == 0 ? length : 0;
}

static void receive_body(JSContext *ctx, fl_js_xhr *self) {
    double size = (double)response_of(self)->size, total = stated_length(ctx, response_of(self));
    uint64_t round = self->round;
    if (size > 0 && !self->is_sync) {
        double known = enter_state(ctx, self, FL_XHR_LOADING) ? size : 0; /* browsers fire it even then */
        fl_js_fire_progress(ctx, self, "progress", known, known);
    }
    if (self->round != round)
        return;
    self->is_sent = false;
    if (enter_state(ctx, self, FL_XHR_DONE))
        fl_js_fire_last_progress(ctx, self, "load", size, total);
}

static bool receive_headers(JSContext *ctx, fl_js_xhr *self) {
    uint64_t round = self->round;
    double size = (double)self->upload_size;
    void *upload = take_upload(self);
    fl_js_fire_progress(ctx, upload, "progress", size, size);
    fl_js_fire_last_progress(ctx, upload, "load", size, size);
    return self->round == round && enter_state(ctx, self, FL_XHR_HEADERS_RECEIVED);
}

static void await_next(JSContext *ctx, fl_js_xhr *self);

static void advance(JSContext *ctx, fl_js_job *job) {
    fl_js_xhr *self = fl_js_unwrap(job->values[0], &fl_js_xhr_interface);
    bool has_headers = self->state != FL_XHR_OPENED;
    self->job = NULL;
    if (JS_ToBool(ctx, job->values[1]))
        fail(ctx, self, "timeout");
    else if (response_of(self)->status == 0)
        fail(ctx, self, "error");
    else if (has_headers || receive_headers(ctx, self))
        (has_headers || !response_of(self)->transfer ? receive_body : await_next)(ctx, self);
}

/* The time limit is on the transfer, which goes on while the page is busy. */
static void await_next(JSContext *ctx, fl_js_xhr *self) {
    static const fl_js_job_kind kind = {.name = "XMLHttpRequest", .run = advance};
    const fl_js_response *response = response_of(self);
    fl_time needed = response->latency + (self->state == FL_XHR_OPENED ? 0 : response->transfer);
    fl_time allowed = self->timeout_ms ? FL_MS(self->timeout_ms) : FL_NEVER;
    fl_time left = self->sent_at + fl_earlier(needed, allowed) - fl_loop_now(fl_js_loop(ctx));
    JSValue times_out = JS_NewBool(ctx, allowed < needed);
    cancel_job(self);
    self->job = fl_js_post(ctx, FL_SOURCE_IO, fl_later(left, 0), &kind, fl_js_value_of(self), 1, &times_out);
}

static JSValue block(JSContext *ctx, fl_js_xhr *self) {
    const fl_js_response *response = response_of(self);
    fl_loop_pass_time(fl_js_loop(ctx), response->latency + response->transfer);
    if (response->status != 0) {
        receive_body(ctx, self);
        return JS_UNDEFINED;
    }
    drop_request(ctx, self);
    self->state = FL_XHR_DONE;
    return fl_js_throw_dom(ctx, "NetworkError", "send: the request failed");
}

FL_BINDING(fl_js_xhr_require_open) {
    const fl_js_xhr *self = call->self;
    if (self->state == FL_XHR_OPENED && !self->is_sent)
        return JS_UNDEFINED;
    return fl_js_throw_dom(ctx, "InvalidStateError", "%s: the request must be open, and not yet sent",
                           call->member->name);
}

FL_BINDING(fl_js_xhr_send) {
    fl_js_xhr *self = call->self;
    const char *type;
    bool has_body = self->method == FL_JS_OTHER_METHOD && !fl_js_is_nullish(FL_ARG(0));
    g_autoptr(GString) body = has_body ? fl_js_body_bytes(ctx, FL_ARG(0), &type) : g_string_new(NULL);
    if (!body || JS_IsException(fl_js_xhr_require_open(ctx, call)))
        return JS_EXCEPTION;
    FL_TEXT(url, self->url);
    const fl_js_response *response = url ? fl_js_serve(ctx, self->method, url) : NULL;
    if (!response)
        return JS_EXCEPTION;
    self->response = fl_js_value_of(response);
    self->is_sent = true;
    self->upload_size = self->is_sync ? 0 : body->len;
    if (self->is_sync)
        return block(ctx, self);
    uint64_t round = self->round;
    fl_js_fire_progress(ctx, self, "loadstart", 0, 0);
    if (self->round == round && body->len)
        fl_js_fire_progress(ctx, fl_js_unwrap(self->upload, &fl_js_upload_interface), "loadstart", 0,
                            (double)body->len);
    if (self->round == round) {
        self->sent_at = fl_loop_now(call->script->loop);
        await_next(ctx, self);
    }
    return JS_UNDEFINED;
}

static JSValue refuse_sync(JSContext *ctx) {
    return fl_js_throw_dom(ctx, "InvalidAccessError",
                           "a synchronous request can have no timeout and no responseType");
}

FL_BINDING(fl_js_xhr_open) {
    fl_js_xhr *self = call->self;
    FL_TEXT(name, FL_ARG(0));
    g_autofree char *url = name ? fl_js_url_argument(ctx, FL_ARG(1)) : NULL;
    if (!url)
        return JS_EXCEPTION;
    fl_js_method method = fl_js_method_named(name, name_length);
    bool is_sync = call->argc > 2 && !JS_ToBool(ctx, FL_ARG(2));
    if (!method)
        return fl_js_throw_dom(ctx, "SyntaxError", "open: '%s' is not a valid method", name);
    if (is_sync && (self->timeout_ms || self->response_type))
        return refuse_sync(ctx);
    drop_request(ctx, self);
    fl_js_replace(ctx, &self->url, JS_NewString(ctx, url));
    self->method = method;
    self->is_sync = is_sync;
    if (self->state != FL_XHR_OPENED)
        enter_state(ctx, self, FL_XHR_OPENED);
    return JS_UNDEFINED;
}

FL_BINDING(fl_js_xhr_abort) {
    fl_js_xhr *self = call->self;
    if (self->is_sent)
        fail(ctx, self, "abort");
    if (self->state == FL_XHR_DONE) {
        drop_request(ctx, self);
        self->state = FL_XHR_UNSENT;
    }
    return JS_UNDEFINED;
}

FL_BINDING(fl_js_xhr_set_timeout) {
    fl_js_xhr *self = call->self;
    uint32_t ms;
    if (JS_ToUint32(ctx, &ms, FL_ARG(0)) != 0)
        return JS_EXCEPTION;
    if (self->is_sync)
        return refuse_sync(ctx);
    self->timeout_ms = ms;
    if (self->job)
        await_next(ctx, self);
    return JS_UNDEFINED;
}
