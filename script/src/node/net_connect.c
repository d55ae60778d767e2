/* How a socket reaches a server. Both ends learn of it in the next poll phase, the server first. */
#include "node/net.h"

#include <errno.h>

static const fl_js_job_kind connecting = {.name = "a connecting net.Socket", .run = fl_node_run_step};

static void accept_connection(JSContext *ctx, void *data) {
    fl_node_socket *self = data;
    if (!fl_node_admit_connection(self->server)) {
        fl_js_replace(ctx, &self->server, JS_UNDEFINED);
        fl_node_socket *peer = fl_js_unwrap(self->peer, &fl_node_socket_interface);
        if (peer)
            peer->was_reset = true;
        fl_node_stream_destroy(ctx, &self->stream, JS_UNDEFINED);
        return;
    }
    FL_LOCAL(server, JS_DupValue(ctx, self->server));
    self->allows_half_open = fl_node_allows_half_open(server);
    fl_node_socket_opened(ctx, self);
    fl_node_fire(ctx, server, "connection", 1, &self->stream.object.value);
}

static void finish_connecting(JSContext *ctx, void *data) {
    fl_node_socket *self = data;
    if (self->stream.destroyed)
        return;
    self->connecting = false;
    if (!self->local.port) {
        int number = fl_node_is_local(&self->remote) ? ECONNREFUSED : ENETUNREACH;
        fl_node_stream_destroy(ctx, &self->stream,
                               fl_node_endpoint_error(ctx, number, "connect", &self->remote));
        return;
    }
    fl_node_socket_opened(ctx, self);
    fl_node_fire(ctx, fl_js_value_of(self), "connect", 0, NULL);
    fl_node_socket_flush(ctx, self);
    fl_node_fire(ctx, fl_js_value_of(self), "ready", 0, NULL);
}

static void join(JSContext *ctx, fl_node_socket *self, JSValueConst server) {
    fl_node_socket *peer = fl_node_new_socket(ctx, JS_UNDEFINED);
    if (!peer)
        return;
    self->local = self->remote;
    self->local.port = fl_node_free_port(ctx);
    self->peer = fl_js_value_of(peer);
    peer->local = self->remote;
    peer->remote = self->local;
    peer->peer = fl_js_retain(ctx, self);
    peer->server = JS_DupValue(ctx, server);
    fl_node_post_step(ctx, &connecting, FL_SOURCE_IO, 0, accept_connection, peer);
}

static void dial(JSContext *ctx, void *data) {
    fl_node_socket *self = data;
    if (self->stream.destroyed)
        return;
    FL_LOCAL(server, fl_node_server_at(ctx, self->remote.port));
    if (!fl_node_is_local(&self->remote))
        fl_js_notice(ctx,
                     "cannot connect to %s: frameloop reaches no network, only the program's own servers",
                     self->remote.host);
    else if (JS_IsObject(server))
        join(ctx, self, server);
    fl_node_post_step(ctx, &connecting, FL_SOURCE_IO, 0, finish_connecting, self);
}

static JSValue start_connecting(JSContext *ctx, fl_node_socket *self, const fl_js_call *call) {
    fl_node_endpoint remote;
    if (!fl_node_read_endpoint(ctx, call, &remote) ||
        !fl_node_listen(ctx, fl_js_value_of(self), "once", "connect", FL_NODE_LAST_ARG))
        return JS_EXCEPTION;
    if (self->connecting || self->connected || self->stream.destroyed)
        return fl_js_throw(ctx, FL_JS_Error, "EISCONN", "connect: in frameloop a socket connects only once");
    self->remote = remote;
    self->connecting = true;
    fl_node_look_up(ctx, &self->remote, dial, self);
    return fl_js_retain(ctx, self);
}

FL_BINDING(fl_node_connect_socket) {
    return start_connecting(ctx, call->self, call);
}

FL_BINDING(fl_node_create_connection) {
    fl_node_socket *self = fl_node_new_socket(ctx, JS_UNDEFINED);
    if (!self)
        return JS_EXCEPTION;
    FL_LOCAL(kept, fl_js_value_of(self));
    if (JS_IsObject(FL_ARG(0)) &&
        !fl_js_option_bool(ctx, FL_ARG(0), "allowHalfOpen", &self->allows_half_open))
        return JS_EXCEPTION;
    return start_connecting(ctx, self, call);
}
