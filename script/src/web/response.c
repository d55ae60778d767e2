#include "web/response.h"

#include "web/abort.h"
#include "web/bytes.h"
#include "web/url.h"

typedef struct {
    fl_js_object object;
    JSValue response, settlers;
    fl_js_response_finish *finish;
    int magic;
    fl_js_job *job;
    fl_js_watcher watcher;
} waiter;

static void stop_watching(JSRuntime *runtime, void *self) {
    (void)runtime;
    fl_js_unwatch(&((waiter *)self)->watcher);
}

static const fl_js_interface waiter_interface = {
    .name = "ResponseWaiter",
    .size = sizeof(waiter),
    .fields = (const fl_js_field[]){FL_PRIVATE(waiter, response), FL_PRIVATE(waiter, settlers), {0}},
    .finalize = stop_watching,
};

static void end_wait(JSContext *ctx, fl_js_job *job) {
    waiter *self = fl_js_unwrap(job->values[0], &waiter_interface);
    fl_js_unwatch(&self->watcher);
    fl_js_settle(ctx, self->settlers,
                 self->finish(ctx, fl_js_unwrap(self->response, &fl_js_response_interface), self->magic));
}

static void abort_wait(JSContext *ctx, fl_js_watcher *watcher, JSValueConst reason) {
    const waiter *self = (waiter *)((char *)watcher - offsetof(waiter, watcher));
    fl_js_settle(ctx, self->settlers, JS_Throw(ctx, JS_DupValue(ctx, reason)));
    fl_js_job_cancel(self->job);
}

JSValue fl_js_response_wait(JSContext *ctx, fl_js_response *self, fl_time latency,
                            fl_js_response_finish *finish, int magic) {
    static const fl_js_job_kind kind = {.name = "fetch", .run = end_wait};
    fl_js_signal *signal = fl_js_unwrap(self->signal, &fl_js_signal_interface);
    if (signal && signal->aborted)
        return fl_js_settled(ctx, JS_Throw(ctx, JS_DupValue(ctx, signal->reason)));
    waiter *made = fl_js_new(ctx, &waiter_interface, JS_UNDEFINED);
    FL_LOCAL(kept, made ? made->object.value : JS_UNDEFINED);
    fl_js_job *job = made ? fl_js_post(ctx, FL_SOURCE_IO, latency, &kind, kept, 0, NULL) : NULL;
    if (job)
        fl_js_note_origin(job);
    if (!job)
        return JS_EXCEPTION;
    *made = (waiter){made->object, fl_js_retain(ctx, self), JS_UNDEFINED, finish, magic,
                     job,          {.aborted = abort_wait}};
    fl_js_watch(signal, &made->watcher);
    return fl_js_promise(ctx, &made->settlers);
}

/* `headers` is what their constructor takes. */
static fl_js_response *create(JSContext *ctx, JSValueConst new_target, int status, JSValueConst headers) {
    const fl_js_headers *own = fl_js_headers_create(ctx, headers);
    FL_LOCAL(kept, own ? fl_js_value_of(own) : JS_UNDEFINED);
    fl_js_response *self = own ? fl_js_new(ctx, &fl_js_response_interface, new_target) : NULL;
    if (!self)
        return NULL;
    self->headers = JS_DupValue(ctx, kept);
    self->status = status;
    self->ok = status >= 200 && status < 300;
    fl_js_replace(ctx, &self->type, JS_NewString(ctx, "default"));
    return self;
}

fl_js_response *fl_js_response_create(JSContext *ctx, int status, const char *status_text) {
    fl_js_response *self = create(ctx, JS_UNDEFINED, status, JS_UNDEFINED);
    if (self) {
        fl_js_replace(ctx, &self->type, JS_NewString(ctx, "basic"));
        fl_js_replace(ctx, &self->status_text, JS_NewString(ctx, status_text));
        fl_js_response_headers(self)->immutable = true;
    }
    return self;
}

fl_js_headers *fl_js_response_headers(const fl_js_response *self) {
    return fl_js_unwrap(self->headers, &fl_js_headers_interface);
}

bool fl_js_response_set_body(JSContext *ctx, fl_js_response *self, const char *bytes, size_t size) {
    self->body = JS_NewArrayBufferCopy(ctx, (const uint8_t *)bytes, size);
    self->size = size;
    return !JS_IsException(self->body);
}

GString *fl_js_body_bytes(JSContext *ctx, JSValueConst value, const char **type) {
    GString *bytes = fl_js_copy_bytes(ctx, value);
    *type = bytes ? NULL
            : fl_js_unwrap(value, &fl_js_search_params_interface)
                ? "application/x-www-form-urlencoded;charset=UTF-8"
                : "text/plain;charset=UTF-8";
    return bytes ? bytes : fl_js_to_utf8(ctx, value);
}

static JSValue parse_json(JSContext *ctx, JSValue string) {
    FL_LOCAL(kept, string);
    FL_TEXT(text, kept);
    fl_loop_charge(fl_js_loop(ctx), FL_COST_JSON_CHARACTER, text_length);
    return text ? JS_ParseJSON(ctx, text, text_length, "<response>") : JS_EXCEPTION;
}

JSValue fl_js_response_body(JSContext *ctx, const fl_js_response *self, fl_js_body_form form) {
    size_t size = 0;
    const uint8_t *bytes =
        JS_IsObject(self->body) ? JS_GetArrayBuffer(ctx, &size, self->body) : (const uint8_t *)"";
    if (form == FL_JS_AS_TEXT || form == FL_JS_AS_JSON) {
        JSValue text = fl_js_from_utf8_file(ctx, (const char *)bytes, size);
        return form == FL_JS_AS_JSON ? parse_json(ctx, text) : text;
    }
    JSValue buffer = JS_NewArrayBufferCopy(ctx, bytes, size);
    return form == FL_JS_AS_BYTES ? fl_js_uint8_array(ctx, buffer) : buffer;
}

static JSValue finish_reading(JSContext *ctx, fl_js_response *self, int form) {
    return fl_js_response_body(ctx, self, (fl_js_body_form)form);
}

static JSValue throw_used(JSContext *ctx, const fl_js_call *call) {
    return JS_ThrowTypeError(ctx, "%s: the response's body has already been read", call->member->name);
}

static FL_BINDING(read_body) {
    fl_js_response *self = call->self;
    fl_time least = call->script->profile->script.body_latency;
    if (self->used)
        return fl_js_settled(ctx, throw_used(ctx, call));
    self->used = JS_IsObject(self->body);
    if (!self->used && !least)
        return fl_js_settled(ctx, finish_reading(ctx, self, call->magic));
    fl_time latency = self->used ? fl_later(self->complete_at - fl_loop_now(call->script->loop), least) : 0;
    return fl_js_response_wait(ctx, self, latency, finish_reading, call->magic);
}

static FL_BINDING(clone_response) {
    const fl_js_response *self = call->self;
    if (self->used)
        return throw_used(ctx, call);
    fl_js_response *copy = create(ctx, JS_UNDEFINED, (int)self->status, self->headers);
    if (!copy)
        return JS_EXCEPTION;
    fl_js_replace(ctx, &copy->type, JS_DupValue(ctx, self->type));
    fl_js_replace(ctx, &copy->url, JS_DupValue(ctx, self->url));
    fl_js_replace(ctx, &copy->status_text, JS_DupValue(ctx, self->status_text));
    fl_js_response_headers(copy)->immutable = fl_js_response_headers(self)->immutable;
    copy->body = JS_DupValue(ctx, self->body);
    copy->signal = JS_DupValue(ctx, self->signal);
    copy->complete_at = self->complete_at;
    return copy->object.value;
}

/* `type` overrides the one that goes with the value. False if it threw. */
static bool fill_body(JSContext *ctx, fl_js_response *self, JSValueConst value, const char *type) {
    if (self->status == 204 || self->status == 205 || self->status == 304) {
        JS_ThrowTypeError(ctx, "Response: the status %g cannot have a body", self->status);
        return false;
    }
    const char *own_type;
    g_autoptr(GString) bytes = fl_js_body_bytes(ctx, value, &own_type);
    if (bytes && own_type)
        fl_js_headers_supply(ctx, fl_js_response_headers(self), "content-type", type ? type : own_type);
    return bytes && fl_js_response_set_body(ctx, self, bytes->str, bytes->len);
}

static JSValue make(JSContext *ctx, JSValueConst new_target, JSValueConst body, JSValueConst init,
                    const char *type) {
    double status = 200;
    if (!fl_js_option_number(ctx, init, "status", &status))
        return JS_EXCEPTION;
    if (!(status >= 200 && status < 600))
        return JS_ThrowRangeError(ctx, "Response: the status must be from 200 to 599");
    FL_LOCAL(headers, fl_js_option(ctx, init, "headers"));
    fl_js_response *self = create(ctx, new_target, (int)status, headers);
    if (!self)
        return JS_EXCEPTION;
    FL_LOCAL(kept, self->object.value);
    FL_LOCAL(text, fl_js_option(ctx, init, "statusText"));
    if (!JS_IsUndefined(text))
        fl_js_replace(ctx, &self->status_text, JS_ToString(ctx, text));
    bool done =
        !JS_IsException(self->status_text) && (fl_js_is_nullish(body) || fill_body(ctx, self, body, type));
    return done ? JS_DupValue(ctx, kept) : JS_EXCEPTION;
}

static FL_BINDING(construct) {
    return make(ctx, call->this_value, FL_ARG(0), FL_ARG(1), NULL);
}

static FL_BINDING(from_json) {
    FL_LOCAL(text, JS_JSONStringify(ctx, FL_ARG(0), JS_UNDEFINED, JS_UNDEFINED));
    if (!JS_IsString(text))
        return JS_IsException(text) ? text : JS_ThrowTypeError(ctx, "json: the value has no JSON form");
    return make(ctx, JS_UNDEFINED, text, FL_ARG(1), "application/json");
}

static const fl_js_field fields[] = {
    FL_FIELD("type", STRING, fl_js_response, type),
    FL_FIELD("url", STRING, fl_js_response, url),
    FL_FIELD("redirected", BOOL, fl_js_response, redirected),
    FL_FIELD("status", NUMBER, fl_js_response, status),
    FL_FIELD("ok", BOOL, fl_js_response, ok),
    FL_FIELD("statusText", STRING, fl_js_response, status_text),
    FL_FIELD("headers", VALUE, fl_js_response, headers),
    FL_FIELD("bodyUsed", BOOL, fl_js_response, used),
    FL_PRIVATE(fl_js_response, body),
    FL_PRIVATE(fl_js_response, signal),
    FL_PRIVATE(fl_js_response, error),
    {0},
};

static const fl_js_member members[] = {
    FL_METHOD("text", 0, read_body, FL_JS_AS_TEXT),
    FL_METHOD("json", 0, read_body, FL_JS_AS_JSON),
    FL_METHOD("arrayBuffer", 0, read_body, FL_JS_AS_BUFFER),
    FL_METHOD("bytes", 0, read_body, FL_JS_AS_BYTES),
    FL_METHOD("clone", 0, clone_response, 0),
    {0},
};

const fl_js_interface fl_js_response_interface = {
    .name = "Response",
    .size = sizeof(fl_js_response),
    .construct = construct,
    .fields = fields,
    .members = members,
    .statics = (const fl_js_member[]){FL_METHOD("json", 1, from_json, 0), {0}},
};
