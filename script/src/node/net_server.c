/* net.Server, the ports that servers listen on, and the module's exports. */
#include "node/net.h"

#include <errno.h>

/* Linux's range for the ports that it picks. */
enum { FIRST_FREE_PORT = 32768, FREE_PORTS = 28232 };

typedef struct {
    fl_js_object object;
    JSValue servers; /* by port */
    unsigned ports_picked;
} network;

typedef struct {
    fl_js_object object;
    fl_node_endpoint endpoint;
    fl_node_handle handle;
    size_t connections;
    bool binding, allows_half_open;
} server;

static network *network_of(JSContext *ctx) {
    static const fl_js_field fields[] = {FL_PRIVATE(network, servers), {0}};
    static const fl_js_interface interface = {.name = "Network", .size = sizeof(network), .fields = fields};
    network *self = fl_js_singleton(ctx, &interface);
    if (self && JS_IsUndefined(self->servers))
        self->servers = JS_NewObjectProto(ctx, JS_NULL);
    return self;
}

JSValue fl_node_server_at(JSContext *ctx, int port) {
    const network *all = network_of(ctx);
    return all ? JS_GetPropertyUint32(ctx, all->servers, (uint32_t)port) : JS_UNDEFINED;
}

static bool is_taken(JSContext *ctx, int port) {
    FL_LOCAL(found, fl_node_server_at(ctx, port));
    return JS_IsObject(found);
}

int fl_node_free_port(JSContext *ctx) {
    network *all = network_of(ctx);
    int port = FIRST_FREE_PORT;
    for (int tries = 0; all && tries < FREE_PORTS; tries++) {
        port = FIRST_FREE_PORT + (int)(all->ports_picked++ % FREE_PORTS);
        if (!is_taken(ctx, port))
            break;
    }
    return port;
}

static void update_handle(JSContext *ctx, server *self) {
    static const fl_js_job_kind kind = {.name = "a listening net.Server"};
    fl_node_update_handle(ctx, &self->handle, &kind, self);
}

static void set_listening(JSContext *ctx, server *self, bool listening) {
    const network *all = network_of(ctx);
    if (all)
        JS_SetPropertyUint32(ctx, all->servers, (uint32_t)self->endpoint.port,
                             listening ? fl_js_retain(ctx, self) : JS_UNDEFINED);
    self->handle.open = listening;
    update_handle(ctx, self);
}

static void emit_listening(JSContext *ctx, void *data) {
    const server *self = data;
    if (self->handle.open)
        fl_node_fire(ctx, self->object.value, "listening", 0, NULL);
}

static void bind_port(JSContext *ctx, void *data) {
    server *self = data;
    if (!self->binding)
        return;
    self->binding = false;
    if (!self->endpoint.port)
        self->endpoint.port = fl_node_free_port(ctx);
    bool is_local = fl_node_is_local(&self->endpoint);
    if (is_local && !is_taken(ctx, self->endpoint.port)) {
        set_listening(ctx, self, true);
        fl_node_step_later(ctx, emit_listening, self);
        return;
    }
    FL_LOCAL(error,
             fl_node_endpoint_error(ctx, is_local ? EADDRINUSE : EADDRNOTAVAIL, "listen", &self->endpoint));
    fl_node_fire_later(ctx, self->object.value, "error", 1, &error);
}

static FL_BINDING(listen_on) {
    server *self = call->self;
    fl_node_endpoint endpoint;
    if (!fl_node_read_endpoint(ctx, call, &endpoint) ||
        !fl_node_listen(ctx, call->this_value, "once", "listening", FL_NODE_LAST_ARG))
        return JS_EXCEPTION;
    if (self->handle.open)
        return fl_js_throw(ctx, FL_JS_Error, "ERR_SERVER_ALREADY_LISTEN",
                           "Listen method has been called more than once without closing.");
    self->endpoint = endpoint;
    self->binding = true;
    if (*endpoint.host) {
        fl_node_look_up(ctx, &self->endpoint, bind_port, self);
    } else {
        g_strlcpy(self->endpoint.host, "::", sizeof self->endpoint.host);
        bind_port(ctx, self);
    }
    return fl_js_retain(ctx, self);
}

static void close_if_drained(JSContext *ctx, const server *self) {
    if (!self->handle.open && !self->connections)
        fl_node_fire_later(ctx, self->object.value, "close", 0, NULL);
}

static FL_BINDING(tell_not_running) {
    FL_LOCAL(error, FL_NODE_ERROR(ctx, FL_JS_Error, "ERR_SERVER_NOT_RUNNING", "Server is not running."));
    return fl_js_call_in(ctx, call->data[0], JS_UNDEFINED, 1, &error);
}

static FL_BINDING(close_server) {
    server *self = call->self;
    bool is_mistake = !self->handle.open && JS_IsFunction(ctx, FL_ARG(0));
    FL_LOCAL(callback,
             is_mistake ? fl_js_closure(ctx, tell_not_running, 1, call->argv) : JS_DupValue(ctx, FL_ARG(0)));
    if (!fl_node_listen(ctx, call->this_value, "once", "close", callback))
        return JS_EXCEPTION;
    self->binding = false;
    if (self->handle.open)
        set_listening(ctx, self, false);
    close_if_drained(ctx, self);
    return fl_js_retain(ctx, self);
}

static const fl_js_interface server_interface;

static server *server_in(JSValueConst value) {
    return fl_js_unwrap(value, &server_interface);
}

bool fl_node_admit_connection(JSValueConst value) {
    server *self = server_in(value);
    self->connections += self->handle.open;
    return self->handle.open;
}

void fl_node_forget_connection(JSContext *ctx, JSValueConst value) {
    server *self = server_in(value);
    self->connections--;
    close_if_drained(ctx, self);
}

bool fl_node_allows_half_open(JSValueConst value) {
    return server_in(value)->allows_half_open;
}

static FL_BINDING(address) {
    const server *self = call->self;
    return self->handle.open ? fl_node_describe_endpoint(ctx, &self->endpoint) : JS_NULL;
}

static FL_BINDING(get_connections) {
    JSValue arguments[] = {JS_NULL, JS_NewInt64(ctx, (int64_t)((server *)call->self)->connections)};
    fl_node_call_later(ctx, FL_ARG(0), 2, arguments);
    return fl_js_retain(ctx, call->self);
}

static FL_BINDING(set_ref) {
    server *self = call->self;
    self->handle.unreferenced = !call->magic;
    update_handle(ctx, self);
    return fl_js_retain(ctx, self);
}

/* Both the constructor and createServer(). */
static FL_BINDING(construct) {
    server *self = fl_js_new(ctx, &server_interface, call->interface ? call->this_value : JS_UNDEFINED);
    if (!self)
        return JS_EXCEPTION;
    FL_LOCAL(kept, fl_js_value_of(self));
    bool ready = fl_js_option_bool(ctx, FL_ARG(0), "allowHalfOpen", &self->allows_half_open) &&
                 fl_node_listen(ctx, kept, "on", "connection", FL_NODE_LAST_ARG);
    return ready ? JS_DupValue(ctx, kept) : JS_EXCEPTION;
}

static const fl_js_member members[] = {
    FL_METHOD("listen", 0, listen_on, 0),
    FL_METHOD("close", 0, close_server, 0),
    FL_METHOD("address", 0, address, 0),
    FL_METHOD("getConnections", 0, get_connections, 0),
    FL_METHOD("ref", 0, set_ref, true),
    FL_METHOD("unref", 0, set_ref, false),
    {0},
};

static const fl_js_interface server_interface = {
    .name = "Server",
    .size = sizeof(server),
    .construct = construct,
    .fields = (const fl_js_field[]){FL_FIELD("listening", BOOL, server, handle.open), {0}},
    .members = members,
    .prepare = fl_node_inherit_emitter,
};

JSValue fl_node_net_module(JSContext *ctx) {
    static const fl_js_member functions[] = {
        FL_METHOD("createServer", 0, construct, 0),
        FL_METHOD("connect", 0, fl_node_create_connection, 0),
        {0},
    };
    JSValue exports = fl_js_object_with(ctx, functions);
    fl_node_alias(ctx, exports, "createConnection", "connect");
    fl_js_put(ctx, exports, "Server", fl_js_constructor(ctx, &server_interface));
    fl_js_put(ctx, exports, "Socket", fl_js_constructor(ctx, &fl_node_socket_interface));
    return exports;
}
