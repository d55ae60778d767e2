#include "node/stream.h"

#include "node/iterator.h"

static void emit_end(JSContext *ctx, void *data) {
    fl_node_stream *self = data;
    if (self->destroyed)
        return;
    self->ended = true;
    fl_node_fire(ctx, self->object.value, "end", 0, NULL);
    self->kind->after_end(ctx, self);
}

static void flow(JSContext *ctx, void *data) {
    fl_node_stream *self = data;
    self->will_flow = false;
    while (self->flowing && self->chunks.count && !self->destroyed) {
        FL_LOCAL(chunk, fl_node_dequeue(ctx, &self->chunks));
        fl_node_fire(ctx, self->object.value, "data", 1, &chunk);
    }
    if (self->chunks.count || self->destroyed || self->will_end)
        return;
    if (self->has_all) {
        self->will_end = true;
        fl_node_step_later(ctx, emit_end, self);
    } else if (self->flowing && self->kind->want_more) {
        self->kind->want_more(ctx, self);
    }
}

/* A character may be split between two chunks. */
static void queue_bytes(JSContext *ctx, fl_node_stream *self, fl_node_bytes bytes) {
    g_autoptr(GByteArray) joined = g_byte_array_sized_new((guint)(bytes.size + sizeof self->undecoded));
    g_byte_array_append(joined, self->undecoded, self->undecoded_count);
    if (bytes.size)
        g_byte_array_append(joined, bytes.start, (guint)bytes.size);
    fl_node_bytes whole = {joined->data, joined->len};
    self->undecoded_count = self->has_all ? 0 : (uint8_t)fl_node_incomplete_tail(whole, self->encoding);
    whole.size -= self->undecoded_count;
    memcpy(self->undecoded, whole.start + whole.size, self->undecoded_count);
    if (whole.size)
        fl_node_enqueue(ctx, &self->chunks, fl_node_contents(ctx, whole, self->encoding));
}

void fl_node_stream_push(JSContext *ctx, fl_node_stream *self, fl_node_bytes bytes) {
    self->bytes_read += (double)bytes.size;
    queue_bytes(ctx, self, bytes);
    flow(ctx, self);
}

void fl_node_stream_push_end(JSContext *ctx, fl_node_stream *self) {
    self->has_all = true;
    fl_node_stream_push(ctx, self, (fl_node_bytes){0});
}

void fl_node_stream_destroy(JSContext *ctx, fl_node_stream *self, JSValue error) {
    FL_LOCAL(kept, error);
    if (self->destroyed)
        return;
    self->destroyed = true;
    self->error = JS_DupValue(ctx, kept);
    self->kind->close(ctx, self);
}

void fl_node_stream_tell_error(JSContext *ctx, fl_node_stream *self) {
    if (!JS_IsUndefined(self->error))
        fl_node_fire_later(ctx, self->object.value, "error", 1, &self->error);
}

static FL_BINDING(destroy) {
    fl_node_stream_destroy(ctx, call->self,
                           JS_ToBool(ctx, FL_ARG(0)) ? JS_DupValue(ctx, FL_ARG(0)) : JS_UNDEFINED);
    return fl_js_retain(ctx, call->self);
}

static FL_BINDING(resume) {
    fl_node_stream *self = call->self;
    if (!self->flowing && !self->will_flow) {
        self->will_flow = true;
        fl_node_step_later(ctx, flow, self);
    }
    self->flowing = true;
    self->paused = false;
    return fl_js_retain(ctx, self);
}

static FL_BINDING(pause_stream) {
    fl_node_stream *self = call->self;
    self->flowing = false;
    self->paused = true;
    return fl_js_retain(ctx, self);
}

static FL_BINDING(is_paused) {
    return JS_NewBool(ctx, ((fl_node_stream *)call->self)->paused);
}

static FL_BINDING(is_readable) {
    const fl_node_stream *self = call->self;
    return JS_NewBool(ctx, !self->ended && !self->destroyed);
}

static FL_BINDING(set_encoding) {
    fl_node_stream *self = call->self;
    fl_node_encoding encoding = FL_NODE_UTF8;
    if (!fl_node_read_encoding(ctx, FL_ARG(0), &encoding))
        return JS_EXCEPTION;
    uint32_t waiting_as_bytes = self->encoding ? 0 : self->chunks.count;
    self->encoding = encoding;
    for (; waiting_as_bytes; waiting_as_bytes--) {
        FL_LOCAL(chunk, fl_node_dequeue(ctx, &self->chunks));
        queue_bytes(ctx, self, fl_node_bytes_of(ctx, chunk));
    }
    return fl_js_retain(ctx, self);
}

/* A listener for `data` starts the flow, unless the stream was paused. */
static FL_BINDING(add_listener) {
    const fl_node_stream *self = call->self;
    FL_LOCAL(data, JS_NewAtomString(ctx, "data"));
    if (!fl_node_succeeded(ctx, fl_node_add_listener(ctx, call)))
        return JS_EXCEPTION;
    return JS_StrictEq(ctx, FL_ARG(0), data) && !self->paused ? resume(ctx, call) : fl_js_retain(ctx, self);
}

static FL_BINDING(forward) {
    return fl_js_invoke(ctx, call->data[0], JS_VALUE_GET_PTR(call->data[1]), call->argc, call->argv);
}

/* Calls a method of the destination on each of these events. False if it threw. */
static bool forward_event(JSContext *ctx, const fl_js_call *call, const char *event, const char *method) {
    FL_LOCAL(listener, fl_js_closure(ctx, forward, 2, (JSValue[]){FL_ARG(0), fl_js_pointer(method)}));
    return fl_node_listen(ctx, call->this_value, "on", event, listener);
}

static FL_BINDING(pipe_to) {
    if (!JS_IsObject(FL_ARG(0)))
        return fl_node_throw_type(ctx, "destination", "an instance of Writable", FL_ARG(0));
    bool ends = true;
    if (!fl_js_option_bool(ctx, FL_ARG(1), "end", &ends) || !forward_event(ctx, call, "data", "write") ||
        (ends && !fl_node_is_standard_stream(ctx, FL_ARG(0)) && !forward_event(ctx, call, "end", "end")))
        return JS_EXCEPTION;
    JS_FreeValue(ctx, resume(ctx, call));
    return JS_DupValue(ctx, FL_ARG(0));
}

static void stop_iterating(JSContext *ctx, fl_node_iterator *iterator) {
    fl_node_stream_destroy(ctx, fl_js_unwrap(iterator->source, &fl_node_stream_interface), JS_UNDEFINED);
}

static FL_BINDING(iterate) {
    static const struct {
        const char *event;
        fl_node_feed feed;
    } feeds[] = {{"data", FL_NODE_GIVE}, {"error", FL_NODE_FAIL}, {"close", FL_NODE_FINISH}};
    fl_node_iterator *iterator = fl_node_new_iterator(ctx, call->this_value);
    if (!iterator)
        return JS_EXCEPTION;
    FL_LOCAL(kept, fl_js_value_of(iterator));
    iterator->stop = stop_iterating;
    iterator->finished = ((fl_node_stream *)call->self)->destroyed;
    for (size_t i = 0; i < FL_COUNT_OF(feeds); i++)
        if (!fl_node_subscribe_to(ctx, iterator->subscriptions, call->this_value, feeds[i].event,
                                  fl_node_feeder(ctx, iterator, feeds[i].feed)))
            return JS_EXCEPTION;
    JS_FreeValue(ctx, resume(ctx, call));
    return JS_DupValue(ctx, kept);
}

static const fl_js_field fields[] = {
    FL_PRIVATE(fl_node_stream, chunks.items),
    FL_PRIVATE(fl_node_stream, error),
    FL_FIELD("destroyed", BOOL, fl_node_stream, destroyed),
    FL_FIELD("readableEnded", BOOL, fl_node_stream, ended),
    FL_FIELD("bytesRead", NUMBER, fl_node_stream, bytes_read),
    {0},
};

static const fl_js_member members[] = {
    FL_METHOD("on", 0, add_listener, 0),
    FL_METHOD("addListener", 0, add_listener, 0),
    FL_METHOD("pause", 0, pause_stream, 0),
    FL_METHOD("resume", 0, resume, 0),
    FL_METHOD("isPaused", 0, is_paused, 0),
    FL_METHOD("setEncoding", 0, set_encoding, 0),
    FL_METHOD("pipe", 0, pipe_to, 0),
    FL_METHOD("destroy", 0, destroy, 0),
    FL_METHOD("@@asyncIterator", 0, iterate, 0),
    FL_GETTER("readable", is_readable, 0),
    {0},
};

const fl_js_interface fl_node_stream_interface = {
    .name = "Readable",
    .size = sizeof(fl_node_stream),
    .fields = fields,
    .members = members,
    .prepare = fl_node_inherit_emitter,
};
