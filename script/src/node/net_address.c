/* Hosts and ports, and the handles that are open on them. */
#include "node/net.h"

#include <math.h>

#define LOOKUP_TIME FL_US(100)

static bool read_port(JSContext *ctx, JSValueConst value, int *port) {
    double number = 0;
    if ((JS_IsNumber(value) || JS_IsString(value)) && JS_ToFloat64(ctx, &number, value) != 0)
        return false;
    if (number >= 0 && number <= UINT16_MAX && number == floor(number)) {
        *port = (int)number;
        return true;
    }
    g_autofree char *text = fl_js_describe(ctx, value);
    fl_js_throw(ctx, FL_JS_RangeError, "ERR_SOCKET_BAD_PORT",
                "Port should be >= 0 and < 65536. Received %s.%s", text,
                JS_IsString(value) ? " frameloop has no sockets with a path." : "");
    return false;
}

bool fl_node_read_endpoint(JSContext *ctx, const fl_js_call *call, fl_node_endpoint *endpoint) {
    bool has_options = JS_IsObject(FL_ARG(0));
    FL_LOCAL(port, has_options ? JS_GetPropertyStr(ctx, FL_ARG(0), "port") : JS_DupValue(ctx, FL_ARG(0)));
    if (has_options && JS_IsUndefined(port))
        port = JS_GetPropertyStr(ctx, FL_ARG(0), "path");
    if (JS_IsException(port) || !read_port(ctx, port, &endpoint->port))
        return false;
    FL_LOCAL(host, has_options ? JS_GetPropertyStr(ctx, FL_ARG(0), "host") : JS_DupValue(ctx, FL_ARG(1)));
    g_autofree char *name = JS_IsString(host) ? fl_js_describe(ctx, host) : g_strdup("");
    g_strlcpy(endpoint->host, name, sizeof endpoint->host);
    return !JS_IsException(host);
}

void fl_node_look_up(JSContext *ctx, fl_node_endpoint *endpoint, fl_node_step *next, void *self) {
    static const fl_js_job_kind kind = {.name = "a lookup of a host", .run = fl_node_run_step};
    if (g_hostname_is_ip_address(endpoint->host)) {
        fl_node_step_later(ctx, next, self);
        return;
    }
    if (!*endpoint->host || g_ascii_strcasecmp(endpoint->host, "localhost") == 0)
        g_strlcpy(endpoint->host, "127.0.0.1", sizeof endpoint->host);
    fl_node_post_step(ctx, &kind, FL_SOURCE_IO, fl_node_use_thread_pool(ctx) + LOOKUP_TIME, next, self);
}

bool fl_node_is_local(const fl_node_endpoint *endpoint) {
    return g_strv_contains((const char *const[]){"0.0.0.0", "::", "::1", NULL}, endpoint->host) ||
           (g_str_has_prefix(endpoint->host, "127.") && g_hostname_is_ip_address(endpoint->host));
}

JSValue fl_node_describe_endpoint(JSContext *ctx, const fl_node_endpoint *endpoint) {
    JSValue object = JS_NewObject(ctx);
    fl_js_put(ctx, object, "address", JS_NewString(ctx, endpoint->host));
    fl_js_put(ctx, object, "family", JS_NewString(ctx, strchr(endpoint->host, ':') ? "IPv6" : "IPv4"));
    fl_js_put(ctx, object, "port", JS_NewInt32(ctx, endpoint->port));
    return object;
}

JSValue fl_node_endpoint_error(JSContext *ctx, int number, const char *system_call,
                               const fl_node_endpoint *endpoint) {
    if (!g_hostname_is_ip_address(endpoint->host))
        return FL_NODE_ERROR(ctx, FL_JS_Error, "ENOTFOUND", "getaddrinfo ENOTFOUND %s", endpoint->host);
    bool explains = strcmp(system_call, "listen") == 0;
    g_autofree char *message =
        g_strdup_printf("%s %s%s%s %s:%d", system_call, fl_node_errno_code(number), explains ? ": " : "",
                        explains ? fl_node_errno_text(number) : "", endpoint->host, endpoint->port);
    JSValue error = fl_node_system_error(ctx, number, system_call, message);
    fl_js_put(ctx, error, "address", JS_NewString(ctx, endpoint->host));
    fl_js_put(ctx, error, "port", JS_NewInt32(ctx, endpoint->port));
    return error;
}

void fl_node_update_handle(JSContext *ctx, fl_node_handle *handle, const fl_js_job_kind *kind, void *owner) {
    if (!handle->open || handle->unreferenced)
        fl_js_job_cancel(g_steal_pointer(&handle->job));
    else if (!handle->job)
        handle->job = fl_js_hold(ctx, kind, fl_js_value_of(owner));
}
