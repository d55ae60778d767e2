/* fs.createReadStream(). It has one call under way at a time. */
#include "node/fs.h"
#include "node/stream.h"

#include <math.h>

enum { DEFAULT_CHUNK_BYTES = 64 << 10 };

typedef struct {
    fl_node_stream stream;
    JSValue descriptor; /* null unless it is open */
    double position, last, chunk_size;
    bool busy;
} file_stream;

static const fl_js_interface file_stream_interface;

/* Makes a call whose callback gets the stream as its value. */
static bool start_call(JSContext *ctx, file_stream *self, fl_node_file_call which, int argc,
                       JSValueConst *argv, fl_js_function *callback) {
    self->busy = true;
    return fl_node_call_file(ctx, which, argc, argv,
                             fl_js_closure(ctx, callback, 1, &self->stream.object.value));
}

static file_stream *end_call(const fl_js_call *call) {
    file_stream *self = fl_js_unwrap(call->data[0], &file_stream_interface);
    self->busy = false;
    return self;
}

static void tell_closed(JSContext *ctx, file_stream *self) {
    fl_node_stream_tell_error(ctx, &self->stream);
    fl_node_fire_later(ctx, fl_js_value_of(self), "close", 0, NULL);
}

static FL_BINDING(after_close) {
    tell_closed(ctx, end_call(call));
    return JS_UNDEFINED;
}

static void close_file(JSContext *ctx, void *data) {
    file_stream *self = data;
    if (self->busy)
        return;
    JSValue descriptor = self->descriptor;
    self->descriptor = JS_NULL;
    if (JS_IsNull(descriptor))
        tell_closed(ctx, self);
    else if (!start_call(ctx, self, FL_NODE_CLOSE, 1, &descriptor, after_close))
        fl_js_discard(ctx, JS_EXCEPTION);
}

/* False if the stream was destroyed during the call, or is destroyed by its error. */
static bool goes_on(JSContext *ctx, file_stream *self, JSValueConst error) {
    if (self->stream.destroyed)
        close_file(ctx, self);
    else if (!JS_IsNull(error))
        fl_node_stream_destroy(ctx, &self->stream, JS_DupValue(ctx, error));
    return !self->stream.destroyed;
}

static FL_BINDING(after_read) {
    file_stream *self = end_call(call);
    if (!goes_on(ctx, self, FL_ARG(0)))
        return JS_UNDEFINED;
    fl_node_bytes bytes = fl_node_bytes_of(ctx, FL_ARG(2));
    bytes.size = MIN(bytes.size, (size_t)JS_VALUE_GET_INT(FL_ARG(1)));
    self->position += (double)bytes.size;
    if (bytes.size)
        fl_node_stream_push(ctx, &self->stream, bytes);
    else
        fl_node_stream_push_end(ctx, &self->stream);
    return JS_UNDEFINED;
}

static void read_more(JSContext *ctx, void *data) {
    file_stream *self = data;
    if (self->busy || self->stream.destroyed)
        return;
    double size = fmin(self->chunk_size, self->last + 1 - self->position);
    if (size < 1) {
        fl_node_stream_push_end(ctx, &self->stream);
        return;
    }
    FL_LOCAL(buffer, fl_node_new_buffer(ctx, (fl_node_bytes){.size = (size_t)size}));
    JSValue arguments[] = {self->descriptor, buffer, JS_NULL, JS_NULL, JS_NewFloat64(ctx, self->position)};
    if (JS_IsException(buffer) ||
        !start_call(ctx, self, FL_NODE_READ, FL_COUNT_OF(arguments), arguments, after_read))
        fl_js_finish(ctx, JS_EXCEPTION);
}

static FL_BINDING(after_open) {
    file_stream *self = end_call(call);
    if (JS_IsNull(FL_ARG(0)))
        self->descriptor = FL_ARG(1);
    if (!goes_on(ctx, self, FL_ARG(0)))
        return JS_UNDEFINED;
    fl_node_fire(ctx, fl_js_value_of(self), "open", 1, call->argv + 1);
    fl_node_fire(ctx, fl_js_value_of(self), "ready", 0, NULL);
    if (self->stream.flowing)
        read_more(ctx, self);
    return JS_UNDEFINED;
}

static void destroy_quietly(JSContext *ctx, void *self) {
    fl_node_stream_destroy(ctx, self, JS_UNDEFINED);
}

static FL_BINDING(close_stream) {
    if (!fl_node_listen(ctx, call->this_value, "once", "close", FL_ARG(0)))
        return JS_EXCEPTION;
    destroy_quietly(ctx, call->self);
    return JS_UNDEFINED;
}

static const fl_js_interface file_stream_interface = {
    .name = "ReadStream",
    .parent = &fl_node_stream_interface,
    .size = sizeof(file_stream),
    .fields = (const fl_js_field[]){FL_FIELD("fd", VALUE, file_stream, descriptor), {0}},
    .members = (const fl_js_member[]){FL_METHOD("close", 0, close_stream, 0), {0}},
};

static bool read_options(JSContext *ctx, file_stream *self, JSValueConst given) {
    JSValueConst options = JS_IsObject(given) ? given : JS_UNDEFINED;
    self->last = INFINITY;
    self->chunk_size = DEFAULT_CHUNK_BYTES;
    if (!fl_node_encoding_option(ctx, given, &self->stream.encoding) ||
        !fl_js_option_number(ctx, options, "start", &self->position) ||
        !fl_js_option_number(ctx, options, "end", &self->last) ||
        !fl_js_option_number(ctx, options, "highWaterMark", &self->chunk_size))
        return false;
    if (self->position >= 0 && self->last >= self->position && self->chunk_size >= 1) {
        self->chunk_size = fmin(self->chunk_size, FL_MAX_FILE_MIB << 20);
        return true;
    }
    fl_js_throw(ctx, FL_JS_RangeError, "ERR_OUT_OF_RANGE",
                "The value of \"start\", \"end\" or \"highWaterMark\" is out of range.");
    return false;
}

FL_BINDING(fl_node_create_read_stream) {
    static const fl_node_stream_kind kind = {read_more, destroy_quietly, close_file};
    file_stream *self = fl_js_new(ctx, &file_stream_interface, JS_UNDEFINED);
    if (!self)
        return JS_EXCEPTION;
    FL_LOCAL(kept, fl_js_value_of(self));
    self->stream.kind = &kind;
    fl_js_put(ctx, kept, "path", JS_DupValue(ctx, FL_ARG(0)));
    bool begun = read_options(ctx, self, FL_ARG(1)) &&
                 start_call(ctx, self, FL_NODE_OPEN, MIN(call->argc, 1), call->argv, after_open);
    return begun ? JS_DupValue(ctx, kept) : JS_EXCEPTION;
}
