/* What a script can read of an XMLHttpRequest. */
#include "web/xhr.h"

#include "frameloop/dom.h"
#include "web/dom_exception.h"
#include "web/globals.h"

enum { DEFAULT, TEXT, JSON, ARRAY_BUFFER };
static const char *const response_types[] = {"", "text", "json", "arraybuffer"};

/* NULL before that state, and after a failure. */
static const fl_js_response *response_from(const fl_js_xhr *self, fl_js_xhr_state state) {
    return self->state >= state ? fl_js_unwrap(self->response, &fl_js_response_interface) : NULL;
}

enum { READY_STATE, TIMEOUT, STATUS, STATUS_TEXT, RESPONSE_URL, RESPONSE_TYPE };

static FL_BINDING(get_attribute) {
    const fl_js_xhr *self = call->self;
    const fl_js_response *response = response_from(self, FL_XHR_HEADERS_RECEIVED);
    switch (call->magic) {
    case READY_STATE:
        return JS_NewInt32(ctx, (int)self->state);
    case TIMEOUT:
        return JS_NewUint32(ctx, self->timeout_ms);
    case STATUS:
        return JS_NewFloat64(ctx, response ? response->status : 0);
    case RESPONSE_TYPE:
        return JS_NewString(ctx, response_types[self->response_type]);
    default:
        return response ? JS_DupValue(ctx, call->magic == STATUS_TEXT ? response->status_text : response->url)
                        : JS_NewString(ctx, "");
    }
}

static FL_BINDING(set_response_type) {
    fl_js_xhr *self = call->self;
    FL_TEXT(name, FL_ARG(0));
    if (!name)
        return JS_EXCEPTION;
    if (self->state >= FL_XHR_LOADING)
        return fl_js_throw_dom(ctx, "InvalidStateError", "responseType: the body has already arrived");
    if (self->is_sync)
        return fl_js_throw_dom(ctx, "InvalidAccessError", "responseType: the request is synchronous");
    if (fl_has_token("blob document", name))
        return fl_js_throw_dom(ctx, "NotSupportedError", "frameloop has no responseType \"%s\"", name);
    for (int i = 0; i < (int)FL_COUNT_OF(response_types); i++)
        if (strcmp(name, response_types[i]) == 0)
            self->response_type = i;
    return JS_UNDEFINED;
}

static FL_BINDING(get_response) {
    static const fl_js_body_form forms[] = {FL_JS_AS_TEXT, FL_JS_AS_TEXT, FL_JS_AS_JSON, FL_JS_AS_BUFFER};
    fl_js_xhr *self = call->self;
    bool is_text = self->response_type <= TEXT;
    const fl_js_response *response = response_from(self, is_text ? FL_XHR_LOADING : FL_XHR_DONE);
    if (!response)
        return is_text ? JS_NewString(ctx, "") : JS_NULL;
    if (JS_IsUndefined(self->result))
        self->result = fl_js_response_body(ctx, response, forms[self->response_type]);
    if (JS_IsException(self->result)) { /* bad JSON */
        fl_js_discard(ctx, self->result);
        self->result = JS_NULL;
    }
    return JS_DupValue(ctx, self->result);
}

static FL_BINDING(get_response_text) {
    if (((fl_js_xhr *)call->self)->response_type <= TEXT)
        return get_response(ctx, call);
    return fl_js_throw_dom(ctx, "InvalidStateError", "responseText: the responseType is not text");
}

static FL_BINDING(get_header) {
    FL_TEXT(name, FL_ARG(0));
    const fl_js_response *response = response_from(call->self, FL_XHR_HEADERS_RECEIVED);
    return !name      ? JS_EXCEPTION
           : response ? fl_js_headers_get(ctx, fl_js_response_headers(response), name)
                      : JS_NULL;
}

static FL_BINDING(get_all_headers) {
    const fl_js_response *response = response_from(call->self, FL_XHR_HEADERS_RECEIVED);
    const fl_js_pairs *pairs = response ? &fl_js_response_headers(response)->pairs : NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; pairs && i < pairs->count; i++) {
        FL_TEXT(name, pairs->items[i].name);
        FL_TEXT(value, pairs->items[i].value);
        if (name && value)
            g_string_append_printf(text, "%s: %s\r\n", name, value);
    }
    return JS_NewString(ctx, text->str);
}

/* Every body is read as UTF-8, whatever its type. */
static FL_BINDING(override_mime_type) {
    bool is_late = ((fl_js_xhr *)call->self)->state >= FL_XHR_LOADING;
    return is_late
               ? fl_js_throw_dom(ctx, "InvalidStateError", "overrideMimeType: the body has already arrived")
               : JS_UNDEFINED;
}

static FL_BINDING(construct) {
    fl_js_xhr *self = fl_js_new(ctx, call->interface, call->this_value);
    if (!self)
        return JS_EXCEPTION;
    FL_LOCAL(kept, fl_js_value_of(self));
    const void *upload = fl_js_new(ctx, &fl_js_upload_interface, JS_UNDEFINED);
    if (upload)
        self->upload = fl_js_value_of(upload);
    return upload ? JS_DupValue(ctx, kept) : JS_EXCEPTION;
}

#define STATES                                                                                            \
    FL_CONSTANT("UNSENT", FL_XHR_UNSENT), FL_CONSTANT("OPENED", FL_XHR_OPENED),                           \
        FL_CONSTANT("HEADERS_RECEIVED", FL_XHR_HEADERS_RECEIVED), FL_CONSTANT("LOADING", FL_XHR_LOADING), \
        FL_CONSTANT("DONE", FL_XHR_DONE)

static const fl_js_member members[] = {
    FL_METHOD("open", 2, fl_js_xhr_open, 0),
    FL_METHOD("setRequestHeader", 2, fl_js_xhr_require_open, 0), /* the server would not look at it */
    FL_METHOD("send", 0, fl_js_xhr_send, 0),
    FL_METHOD("abort", 0, fl_js_xhr_abort, 0),
    FL_METHOD("getResponseHeader", 1, get_header, 0),
    FL_METHOD("getAllResponseHeaders", 0, get_all_headers, 0),
    FL_METHOD("overrideMimeType", 1, override_mime_type, 0),
    FL_GETTER("readyState", get_attribute, READY_STATE),
    FL_ACCESSOR("timeout", get_attribute, fl_js_xhr_set_timeout, TIMEOUT),
    FL_GETTER("status", get_attribute, STATUS),
    FL_GETTER("statusText", get_attribute, STATUS_TEXT),
    FL_GETTER("responseURL", get_attribute, RESPONSE_URL),
    FL_ACCESSOR("responseType", get_attribute, set_response_type, RESPONSE_TYPE),
    FL_GETTER("response", get_response, 0),
    FL_GETTER("responseText", get_response_text, 0),
    FL_HANDLER("onreadystatechange"),
    STATES,
    {0},
};

static const fl_js_field fields[] = {
    FL_FIELD("upload", VALUE, fl_js_xhr, upload),
    FL_WRITABLE("withCredentials", BOOL, fl_js_xhr, with_credentials),
    FL_PRIVATE(fl_js_xhr, url),
    FL_PRIVATE(fl_js_xhr, response),
    FL_PRIVATE(fl_js_xhr, result),
    {0},
};

const fl_js_interface fl_js_xhr_interface = {
    .name = "XMLHttpRequest",
    .parent = &fl_js_progress_target_interface,
    .size = sizeof(fl_js_xhr),
    .construct = construct,
    .fields = fields,
    .members = members,
    .statics = (const fl_js_member[]){STATES, {0}},
};

void fl_js_install_xhr(JSContext *ctx, JSValueConst global) {
    static const fl_js_interface *const interfaces[] = {&fl_js_xhr_interface, &fl_js_upload_interface,
                                                        &fl_js_progress_target_interface,
                                                        &fl_js_progress_event_interface, NULL};
    fl_js_expose(ctx, global, interfaces);
}
