/* The `net` module, over a loopback in memory. No real socket is ever opened. */
#ifndef FL_NODE_NET_H
#define FL_NODE_NET_H

#include "node/stream.h"

typedef struct {
    char host[64]; /* empty if none was given */
    int port;
} fl_node_endpoint;

/* What keeps the loop alive for a server or a socket. */
typedef struct {
    fl_js_job *job;
    bool open, unreferenced;
} fl_node_handle;

/* net_address.c */
/* (port, host) or (options). False if it threw. */
bool fl_node_read_endpoint(JSContext *ctx, const fl_js_call *call, fl_node_endpoint *endpoint);
/* Takes the next step when Node would have the host's address: on the next tick if it is one already, and
 * else after a trip to the thread pool. */
void fl_node_look_up(JSContext *ctx, fl_node_endpoint *endpoint, fl_node_step *next, void *self);
bool fl_node_is_local(const fl_node_endpoint *endpoint);
/* { address, family, port } */
JSValue fl_node_describe_endpoint(JSContext *ctx, const fl_node_endpoint *endpoint);
/* The error of a failed "listen" or "connect". */
JSValue fl_node_endpoint_error(JSContext *ctx, int number, const char *system_call,
                               const fl_node_endpoint *endpoint);
/* Call it after each change to the handle. */
void fl_node_update_handle(JSContext *ctx, fl_node_handle *handle, const fl_js_job_kind *kind, void *owner);

/* net_server.c */
/* The server that listens on a port, or undefined. */
JSValue fl_node_server_at(JSContext *ctx, int port);
int fl_node_free_port(JSContext *ctx);
/* For these three the value is a server. The first gives false if it has closed since the socket dialled. */
bool fl_node_admit_connection(JSValueConst value);
void fl_node_forget_connection(JSContext *ctx, JSValueConst value);
bool fl_node_allows_half_open(JSValueConst value);

/* net_socket.c */
typedef struct {
    fl_node_stream stream;
    JSValue peer, server;      /* undefined if there is none */
    JSValue idle_timer;        /* of setTimeout() */
    fl_node_queue unsent;      /* each a chunk and its callback, written before it was connected */
    FL_ARRAY(uint8_t) arrived; /* what the system holds for it */
    size_t arrived_read;
    fl_node_endpoint local, remote;
    fl_node_handle handle;
    double bytes_written;
    bool connecting, connected, allows_half_open;
    bool ending, owes_end, finished; /* its own writing; the end is owed if it came before the connection */
    bool peer_ended, was_reset, wrote_in_vain, will_read;
} fl_node_socket;

extern const fl_js_interface fl_node_socket_interface;
/* The caller owns its `value`. NULL if it threw. */
fl_node_socket *fl_node_new_socket(JSContext *ctx, JSValueConst new_target);
/* Starts its reading. */
void fl_node_socket_opened(JSContext *ctx, fl_node_socket *self);
/* Sends what was written, and ended, before it was connected. */
void fl_node_socket_flush(JSContext *ctx, fl_node_socket *self);

/* net_connect.c */
FL_BINDING(fl_node_connect_socket);
FL_BINDING(fl_node_create_connection);

#endif
