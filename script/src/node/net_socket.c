/* net.Socket. A write lands with the peer at once, which reads it in the next poll phase. The end of writing
 * is confirmed in the pending phase, and `close` comes in the close phase. */
#include "node/net.h"

#include <errno.h>
#include <stdlib.h>

/* libuv reads this much at a time, and so often in one poll phase. */
enum { READ_BYTES = 64 << 10, MOST_READS = 32 };

static const fl_js_job_kind working = {.name = "a net.Socket", .run = fl_node_run_step};

static fl_node_socket *peer_of(const fl_node_socket *self) {
    return fl_js_unwrap(self->peer, &fl_node_socket_interface);
}

/* Once it has read to the end, only its writes keep the loop alive. */
static void update_handle(JSContext *ctx, fl_node_socket *self) {
    static const fl_js_job_kind kind = {.name = "an open net.Socket"};
    self->handle.open = self->connected && !self->stream.has_all && !self->stream.destroyed;
    fl_node_update_handle(ctx, &self->handle, &kind, self);
}

static void break_off(JSContext *ctx, fl_node_socket *self, int number, const char *system_call) {
    g_autofree char *message = g_strconcat(system_call, " ", fl_node_errno_code(number), NULL);
    fl_node_stream_destroy(ctx, &self->stream, fl_node_system_error(ctx, number, system_call, message));
}

static void read_soon(JSContext *ctx, fl_node_socket *self);

static void read_chunk(JSContext *ctx, fl_node_socket *self) {
    fl_node_bytes bytes = {self->arrived.items + self->arrived_read,
                           MIN(self->arrived.count - self->arrived_read, READ_BYTES)};
    self->arrived_read += bytes.size;
    if (self->arrived_read == self->arrived.count)
        self->arrived_read = self->arrived.count = 0;
    fl_node_refresh_timer(ctx, self->idle_timer);
    fl_node_stream_push(ctx, &self->stream, bytes);
    fl_microtask_checkpoint(fl_js_loop(ctx));
}

/* The end is seen only by a read that finds no data, in a later round. */
static void read_arrivals(JSContext *ctx, void *data) {
    fl_node_socket *self = data;
    self->will_read = false;
    if (!self->handle.open)
        return;
    if (self->arrived.count) {
        size_t reads = MIN((self->arrived.count - self->arrived_read - 1) / READ_BYTES + 1, MOST_READS);
        for (; reads && !self->stream.destroyed; reads--)
            read_chunk(ctx, self);
        read_soon(ctx, self);
    } else if (self->was_reset) {
        break_off(ctx, self, ECONNRESET, "read");
    } else if (self->peer_ended) {
        fl_node_stream_push_end(ctx, &self->stream);
        update_handle(ctx, self);
    }
}

static void read_soon(JSContext *ctx, fl_node_socket *self) {
    if (self->will_read || !self->handle.open || !(self->arrived.count || self->peer_ended))
        return;
    self->will_read = true;
    fl_node_post_step(ctx, &working, FL_SOURCE_IO, 0, read_arrivals, self);
}

void fl_node_socket_opened(JSContext *ctx, fl_node_socket *self) {
    self->connected = true;
    update_handle(ctx, self);
    read_soon(ctx, self);
}

static void send_end(JSContext *ctx, const fl_node_socket *self) {
    fl_node_socket *peer = peer_of(self);
    if (peer) {
        peer->peer_ended = true;
        read_soon(ctx, peer);
    }
}

/* Only the answer to a first write shows that the peer has gone. */
static void send_chunk(JSContext *ctx, fl_node_socket *self, JSValueConst chunk) {
    fl_node_socket *peer = peer_of(self);
    fl_node_bytes bytes = fl_node_bytes_of(ctx, chunk);
    fl_script *script = fl_js_script(ctx);
    fl_loop_charge(script->loop, FL_COST_MESSAGE, 1);
    fl_node_refresh_timer(ctx, self->idle_timer);
    if (!peer) {
        if (self->wrote_in_vain)
            break_off(ctx, self, EPIPE, "write");
        self->wrote_in_vain = true;
        return;
    }
    size_t total = peer->arrived.count + bytes.size;
    if (total > script->options.memory_limit / 2 || !FL_RESERVE(peer->arrived, total)) {
        fl_js_reach_limit(script, FL_JS_OVER_MEMORY);
    } else if (bytes.size) {
        memcpy(peer->arrived.items + peer->arrived.count, bytes.start, bytes.size);
        peer->arrived.count = total;
        read_soon(ctx, peer);
    }
}

static void destroy_if_done(JSContext *ctx, fl_node_socket *self) {
    if (self->finished && self->stream.ended)
        fl_node_stream_destroy(ctx, &self->stream, JS_UNDEFINED);
}

static void emit_finish(JSContext *ctx, void *data) {
    fl_node_socket *self = data;
    if (self->stream.destroyed)
        return;
    self->finished = true;
    fl_node_fire(ctx, fl_js_value_of(self), "finish", 0, NULL);
    destroy_if_done(ctx, self);
}

static void shut_down(JSContext *ctx, void *self) {
    send_end(ctx, self);
    fl_node_step_later(ctx, emit_finish, self);
}

static void end_writing(JSContext *ctx, void *data) {
    fl_node_socket *self = data;
    if (!self->ending && !self->connecting)
        fl_node_post_step(ctx, &working, FL_SOURCE_PENDING, 0, shut_down, self);
    self->ending = true;
}

static void after_end(JSContext *ctx, void *data) {
    fl_node_socket *self = data;
    if (!self->allows_half_open)
        fl_node_step_later(ctx, end_writing, self);
    destroy_if_done(ctx, self);
}

static void tell_written(JSContext *ctx, const fl_node_socket *self, JSValueConst callback) {
    FL_LOCAL(error, !self->stream.destroyed ? JS_NULL
                    : !JS_IsUndefined(self->stream.error)
                        ? JS_DupValue(ctx, self->stream.error)
                        : FL_NODE_ERROR(ctx, FL_JS_Error, "ERR_STREAM_DESTROYED",
                                        "Cannot call write after a stream was destroyed"));
    fl_node_call_later(ctx, callback, 1, &error);
}

void fl_node_socket_flush(JSContext *ctx, fl_node_socket *self) {
    while (self->unsent.count) {
        FL_LOCAL(chunk, fl_node_dequeue(ctx, &self->unsent));
        FL_LOCAL(callback, fl_node_dequeue(ctx, &self->unsent));
        if (!self->stream.destroyed)
            send_chunk(ctx, self, chunk);
        if (self->stream.destroyed)
            tell_written(ctx, self, callback);
        else if (JS_IsFunction(ctx, callback))
            fl_js_call_back(ctx, callback, JS_UNDEFINED, 0, NULL);
    }
    if (self->owes_end && !self->stream.destroyed)
        fl_node_post_step(ctx, &working, FL_SOURCE_PENDING, 0, shut_down, self);
}

static void refuse_write(JSContext *ctx, fl_node_socket *self, JSValueConst callback) {
    bool by_peer = self->stream.ended && !self->allows_half_open;
    JSValue error =
        !self->ending ? FL_NODE_ERROR(ctx, FL_JS_Error, "ERR_SOCKET_CLOSED", "Socket is closed")
        : by_peer ? FL_NODE_ERROR(ctx, FL_JS_Error, "EPIPE", "This socket has been ended by the other party")
                  : FL_NODE_ERROR(ctx, FL_JS_Error, "ERR_STREAM_WRITE_AFTER_END", "write after end");
    fl_node_call_later(ctx, callback, 1, &error);
    fl_node_stream_destroy(ctx, &self->stream, error);
}

static JSValue write_data(JSContext *ctx, const fl_js_call *call, JSValueConst callback) {
    fl_node_socket *self = call->self;
    FL_LOCAL(chunk, fl_node_chunk(ctx, FL_ARG(0), FL_ARG(1)));
    if (JS_IsException(chunk))
        return chunk;
    if (self->ending || !(self->connecting || self->connected || self->stream.destroyed)) {
        refuse_write(ctx, self, callback);
        return JS_FALSE;
    }
    self->bytes_written += (double)fl_node_bytes_of(ctx, chunk).size;
    if (self->connecting || self->unsent.count) {
        fl_node_enqueue(ctx, &self->unsent, JS_DupValue(ctx, chunk));
        fl_node_enqueue(ctx, &self->unsent, JS_DupValue(ctx, callback));
        return JS_TRUE;
    }
    if (!self->stream.destroyed)
        send_chunk(ctx, self, chunk);
    tell_written(ctx, self, callback);
    return JS_NewBool(ctx, !self->stream.destroyed);
}

static FL_BINDING(write_to_socket) {
    return write_data(ctx, call, FL_NODE_LAST_ARG);
}

static FL_BINDING(end) {
    fl_node_socket *self = call->self;
    bool has_data = !fl_js_is_nullish(FL_ARG(0)) && !JS_IsFunction(ctx, FL_ARG(0));
    if (has_data && JS_IsException(write_data(ctx, call, JS_UNDEFINED)))
        return JS_EXCEPTION;
    const char *method = fl_node_is_early(ctx) ? "once" : "prependOnceListener";
    if (self->finished || self->stream.destroyed)
        fl_node_call_later(ctx, FL_NODE_LAST_ARG, 0, NULL);
    else if (!fl_node_listen(ctx, call->this_value, method, "finish", FL_NODE_LAST_ARG))
        return JS_EXCEPTION;
    self->owes_end |= self->connecting;
    end_writing(ctx, self);
    return fl_js_retain(ctx, self);
}

static void emit_close(JSContext *ctx, void *data) {
    const fl_node_socket *self = data;
    JSValue had_error = JS_NewBool(ctx, !JS_IsUndefined(self->stream.error));
    fl_node_fire(ctx, fl_js_value_of(self), "close", 1, &had_error);
}

/* Closing with data unread resets the connection. */
static void leave_peer(JSContext *ctx, fl_node_socket *self) {
    fl_node_socket *peer = peer_of(self);
    if (!peer)
        return;
    peer->was_reset |= self->arrived.count > 0;
    send_end(ctx, self);
    fl_js_replace(ctx, &peer->peer, JS_UNDEFINED);
    fl_js_replace(ctx, &self->peer, JS_UNDEFINED);
}

static void close_socket(JSContext *ctx, void *data) {
    fl_node_socket *self = data;
    fl_node_post_step(ctx, &working, FL_SOURCE_CLOSE, 0, emit_close, self);
    self->connecting = false;
    leave_peer(ctx, self);
    update_handle(ctx, self);
    fl_node_clear_timer(ctx, self->idle_timer);
    fl_node_stream_tell_error(ctx, &self->stream);
    fl_node_socket_flush(ctx, self);
    if (JS_IsObject(self->server))
        fl_node_forget_connection(ctx, self->server);
}

static FL_BINDING(emit_timeout) {
    return fl_node_emit(ctx, call->data[0], "timeout", 0, NULL);
}

static FL_BINDING(set_idle_timeout) {
    fl_node_socket *self = call->self;
    if (!JS_IsNumber(FL_ARG(0)))
        return fl_node_throw_type(ctx, "msecs", "of type number", FL_ARG(0));
    fl_node_clear_timer(ctx, self->idle_timer);
    if (!JS_ToBool(ctx, FL_ARG(0)) || self->stream.destroyed)
        return fl_js_retain(ctx, self);
    FL_LOCAL(callback, fl_js_closure(ctx, emit_timeout, 1, &call->this_value));
    fl_js_replace(ctx, &self->idle_timer,
                  fl_node_set_timer(ctx, FL_NODE_TIMEOUT, callback, FL_ARG(0), 0, NULL));
    fl_node_unref_timer(self->idle_timer);
    return fl_node_listen(ctx, call->this_value, "once", "timeout", FL_ARG(1)) ? fl_js_retain(ctx, self)
                                                                               : JS_EXCEPTION;
}

static FL_BINDING(set_ref) {
    fl_node_socket *self = call->self;
    self->handle.unreferenced = !call->magic;
    update_handle(ctx, self);
    return fl_js_retain(ctx, self);
}

static FL_BINDING(address) {
    const fl_node_socket *self = call->self;
    return self->connected ? fl_node_describe_endpoint(ctx, &self->local) : JS_NewObject(ctx);
}

enum { LOCAL = 1, PORT = 2 };

static FL_BINDING(get_endpoint) {
    const fl_node_socket *self = call->self;
    const fl_node_endpoint *endpoint = call->magic & LOCAL ? &self->local : &self->remote;
    if (!self->connected)
        return JS_UNDEFINED;
    return call->magic & PORT ? JS_NewInt32(ctx, endpoint->port) : JS_NewString(ctx, endpoint->host);
}

static FL_BINDING(is_writable) {
    const fl_node_socket *self = call->self;
    return JS_NewBool(ctx, !self->ending && !self->stream.destroyed);
}

fl_node_socket *fl_node_new_socket(JSContext *ctx, JSValueConst new_target) {
    static const fl_node_stream_kind kind = {.after_end = after_end, .close = close_socket};
    fl_node_socket *self = fl_js_new(ctx, &fl_node_socket_interface, new_target);
    if (self)
        self->stream.kind = &kind;
    return self;
}

static FL_BINDING(construct) {
    bool allows_half_open = false;
    fl_node_socket *self = fl_js_option_bool(ctx, FL_ARG(0), "allowHalfOpen", &allows_half_open)
                               ? fl_node_new_socket(ctx, call->this_value)
                               : NULL;
    if (self)
        self->allows_half_open = allows_half_open;
    return fl_js_value_of(self);
}

static void release_arrivals(JSRuntime *runtime, void *self) {
    (void)runtime;
    free(((fl_node_socket *)self)->arrived.items);
}

static const fl_js_field fields[] = {
    FL_PRIVATE(fl_node_socket, peer),
    FL_PRIVATE(fl_node_socket, server),
    FL_PRIVATE(fl_node_socket, idle_timer),
    FL_PRIVATE(fl_node_socket, unsent.items),
    FL_FIELD("connecting", BOOL, fl_node_socket, connecting),
    FL_FIELD("writableEnded", BOOL, fl_node_socket, ending),
    FL_FIELD("bytesWritten", NUMBER, fl_node_socket, bytes_written),
    {0},
};

static const fl_js_member members[] = {
    FL_METHOD("connect", 0, fl_node_connect_socket, 0),
    FL_METHOD("write", 0, write_to_socket, 0),
    FL_METHOD("end", 0, end, 0),
    FL_METHOD("setTimeout", 0, set_idle_timeout, 0),
    FL_METHOD("setNoDelay", 0, fl_node_return_this, 0),
    FL_METHOD("setKeepAlive", 0, fl_node_return_this, 0),
    FL_METHOD("ref", 0, set_ref, true),
    FL_METHOD("unref", 0, set_ref, false),
    FL_METHOD("address", 0, address, 0),
    FL_GETTER("localAddress", get_endpoint, LOCAL),
    FL_GETTER("localPort", get_endpoint, LOCAL | PORT),
    FL_GETTER("remoteAddress", get_endpoint, 0),
    FL_GETTER("remotePort", get_endpoint, PORT),
    FL_GETTER("writable", is_writable, 0),
    {0},
};

const fl_js_interface fl_node_socket_interface = {
    .name = "Socket",
    .parent = &fl_node_stream_interface,
    .size = sizeof(fl_node_socket),
    .construct = construct,
    .fields = fields,
    .members = members,
    .finalize = release_arrivals,
};
