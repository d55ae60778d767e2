/* https://fetch.spec.whatwg.org/#fetch-method */
#include "web/abort.h"
#include "web/globals.h"
#include "web/server.h"
#include "web/url.h"

/* Measured: even a body that came with the headers reaches the page this much later. */
#define HAND_OVER FL_US(250)

/* FL_JS_BAD_METHOD if it threw. The headers are only checked: the server would not look at them. */
static fl_js_method read_options(JSContext *ctx, JSValueConst options) {
    FL_LOCAL(given, fl_js_option(ctx, options, "method"));
    FL_TEXT(name, given);
    fl_js_method method = !name                   ? FL_JS_BAD_METHOD
                          : JS_IsUndefined(given) ? FL_JS_GET
                                                  : fl_js_method_named(name, name_length);
    if (name && !method)
        JS_ThrowTypeError(ctx, "fetch: '%s' is not a valid method", name);
    FL_LOCAL(body, method ? fl_js_option(ctx, options, "body") : JS_EXCEPTION);
    if (!JS_IsException(body) && !fl_js_is_nullish(body) && method != FL_JS_OTHER_METHOD)
        fl_js_replace(ctx, &body, JS_ThrowTypeError(ctx, "fetch: a GET or HEAD request cannot have a body"));
    FL_LOCAL(init, JS_IsException(body) ? body : fl_js_option(ctx, options, "headers"));
    const fl_js_headers *headers = fl_js_headers_create(ctx, init);
    if (!headers)
        return FL_JS_BAD_METHOD;
    JS_FreeValue(ctx, fl_js_value_of(headers));
    return method;
}

static JSValue finish(JSContext *ctx, fl_js_response *response, int magic) {
    (void)magic;
    response->complete_at = fl_loop_now(fl_js_loop(ctx)) + response->transfer + HAND_OVER;
    return response->status != 0 ? fl_js_retain(ctx, response)
                                 : JS_Throw(ctx, JS_DupValue(ctx, response->error));
}

/* A request has a signal of its own that follows the given one, and so aborts after that one's listeners. */
static JSValue follow_signal(JSContext *ctx, JSValueConst options) {
    FL_LOCAL(given, fl_js_option(ctx, options, "signal"));
    if (JS_IsException(given) || fl_js_is_nullish(given))
        return given;
    FL_LOCAL(list, fl_js_array(ctx, 1, &given));
    const fl_js_signal *signal = fl_js_signal_any(ctx, &fl_js_signal_interface, list);
    return fl_js_value_of(signal);
}

static JSValue start(JSContext *ctx, JSValueConst input, JSValueConst options) {
    g_autofree char *url = fl_js_url_argument(ctx, input);
    fl_js_method method = url ? read_options(ctx, options) : FL_JS_BAD_METHOD;
    FL_LOCAL(signal, method ? follow_signal(ctx, options) : JS_EXCEPTION);
    if (JS_IsException(signal))
        return JS_EXCEPTION;
    fl_js_response *response = fl_js_serve(ctx, method, url);
    if (!response)
        return JS_EXCEPTION;
    FL_LOCAL(kept, response->object.value);
    response->signal = JS_DupValue(ctx, signal);
    if (response->status == 0) { /* made now, so that its stack has the line of the call */
        JS_ThrowTypeError(ctx, "%s", fl_js_script(ctx)->profile->script.network_error);
        response->error = JS_GetException(ctx);
    }
    return fl_js_response_wait(ctx, response, response->latency, finish, 0);
}

static FL_BINDING(fetch) {
    JSValue promise =
        call->argc ? start(ctx, FL_ARG(0), FL_ARG(1)) : JS_ThrowTypeError(ctx, "fetch: a URL is required");
    return JS_IsException(promise) ? fl_js_settled(ctx, promise) : promise;
}

void fl_js_install_fetch(JSContext *ctx, JSValueConst global) {
    static const fl_js_interface *const interfaces[] = {&fl_js_response_interface, &fl_js_headers_interface,
                                                        NULL};
    static const fl_js_member functions[] = {FL_METHOD("fetch", 0, fetch, 0), {0}};
    fl_js_expose(ctx, global, interfaces);
    fl_js_define(ctx, global, functions);
}
