/* The reading side of a stream, in flowing mode: what a socket and a file's stream share. */
#ifndef FL_NODE_STREAM_H
#define FL_NODE_STREAM_H

#include "node/buffer.h"

typedef struct {
    fl_node_step *want_more; /* optional: it is flowing, and has nothing left to give */
    fl_node_step *after_end; /* `end` has been emitted */
    fl_node_step *close;     /* it has been destroyed, and has to emit `error` and `close` */
} fl_node_stream_kind;

typedef struct {
    fl_js_object object;
    const fl_node_stream_kind *kind;
    fl_node_queue chunks;
    JSValue error; /* that destroyed it, or undefined */
    fl_node_encoding encoding;
    uint8_t undecoded[3], undecoded_count;
    bool flowing, paused, will_flow, has_all, will_end, ended, destroyed;
    double bytes_read;
} fl_node_stream;

extern const fl_js_interface fl_node_stream_interface;

/* These two are for the loop's callbacks only. */
void fl_node_stream_push(JSContext *ctx, fl_node_stream *self, fl_node_bytes bytes);
void fl_node_stream_push_end(JSContext *ctx, fl_node_stream *self);
/* Takes over the error, which may be undefined. */
void fl_node_stream_destroy(JSContext *ctx, fl_node_stream *self, JSValue error);
/* Emits `error` on the next tick, if there was one. */
void fl_node_stream_tell_error(JSContext *ctx, fl_node_stream *self);

#endif
