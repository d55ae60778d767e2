/* Buffer, and the encodings between its bytes and strings. */
#ifndef FL_NODE_BUFFER_H
#define FL_NODE_BUFFER_H

#include "node/node.h"

/* A view of a typed array. It lasts until JavaScript next runs. */
typedef struct {
    uint8_t *start; /* NULL if the value is no typed array */
    size_t size;
} fl_node_bytes;

typedef enum {
    FL_NODE_NO_ENCODING,
    FL_NODE_UTF8,
    FL_NODE_HEX,
    FL_NODE_BASE64,
    FL_NODE_BASE64URL,
    FL_NODE_LATIN1,
    FL_NODE_ASCII,
} fl_node_encoding;

/* encodings.c */
/* Leaves `*encoding` alone unless the name is a string. False, having thrown, if it is not one that we know.
 */
bool fl_node_read_encoding(JSContext *ctx, JSValueConst name, fl_node_encoding *encoding);
/* NULL if it threw. */
GByteArray *fl_node_encode(JSContext *ctx, JSValueConst string, fl_node_encoding encoding);
JSValue fl_node_decode(JSContext *ctx, fl_node_bytes bytes, fl_node_encoding encoding);
/* How many of the last bytes cannot be decoded until more have come: 3 at most. */
size_t fl_node_incomplete_tail(fl_node_bytes bytes, fl_node_encoding encoding);

/* buffer.c */
/* It has the shape that fl_js_define_lazily() takes. */
JSValue fl_node_buffer_class(JSContext *ctx, const void *unused);
fl_node_bytes fl_node_bytes_of(JSContext *ctx, JSValueConst value);
/* A Buffer with a copy of the bytes, or with zeros if they have no `start`. */
JSValue fl_node_new_buffer(JSContext *ctx, fl_node_bytes bytes);
/* A string if there is an encoding, and else a Buffer. */
JSValue fl_node_contents(JSContext *ctx, fl_node_bytes bytes, fl_node_encoding encoding);
/* What a stream is given to write, as a typed array. */
JSValue fl_node_chunk(JSContext *ctx, JSValueConst data, JSValueConst encoding);

#endif
