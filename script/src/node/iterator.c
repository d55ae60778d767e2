#include "node/iterator.h"

/* What a next() gets when it need not wait. The values come out before an error does. */
static JSValue take(JSContext *ctx, fl_node_iterator *self) {
    if (self->values.count)
        return fl_js_iterator_result(ctx, fl_node_dequeue(ctx, &self->values), false);
    if (!self->failed)
        return fl_js_iterator_result(ctx, JS_UNDEFINED, true);
    self->failed = false;
    return JS_Throw(ctx, JS_DupValue(ctx, self->error));
}

static void serve_takers(JSContext *ctx, fl_node_iterator *self) {
    while (self->takers.count && (self->values.count || self->finished)) {
        FL_LOCAL(settlers, fl_node_dequeue(ctx, &self->takers));
        fl_js_settle(ctx, settlers, take(ctx, self));
    }
}

static JSValue finish(JSContext *ctx, fl_node_iterator *self) {
    if (self->finished)
        return JS_UNDEFINED;
    self->started = self->finished = true;
    serve_takers(ctx, self);
    if (self->stop)
        self->stop(ctx, self);
    return fl_node_unsubscribe(ctx, self->subscriptions) ? JS_UNDEFINED : JS_EXCEPTION;
}

/* Takes over the error. */
static JSValue fail(JSContext *ctx, fl_node_iterator *self, JSValue error) {
    FL_LOCAL(kept, error);
    if (!self->finished) {
        self->failed = true;
        self->error = JS_DupValue(ctx, kept);
    }
    return finish(ctx, self);
}

static FL_BINDING(next) {
    fl_node_iterator *self = call->self;
    bool starts = self->start && !self->started;
    self->started = true;
    if (starts && !self->start(ctx, self))
        fl_js_discard(ctx, fail(ctx, self, JS_GetException(ctx)));
    if (self->values.count || self->finished) {
        int lag = self->start && self->values.count;
        return fl_node_lagging(ctx, fl_js_settled(ctx, take(ctx, self)), lag);
    }
    JSValue settlers = JS_UNDEFINED, promise = fl_js_promise(ctx, &settlers);
    fl_node_enqueue(ctx, &self->takers, settlers);
    return fl_node_lagging(ctx, promise, self->start ? 2 : 0);
}

static FL_BINDING(leave) {
    fl_node_iterator *self = call->self;
    if (JS_IsException(finish(ctx, self)))
        return JS_EXCEPTION;
    while (self->start && self->values.count)
        JS_FreeValue(ctx, fl_node_dequeue(ctx, &self->values));
    JSValue result =
        fl_js_iterator_result(ctx, self->start ? JS_DupValue(ctx, FL_ARG(0)) : JS_UNDEFINED, true);
    return fl_node_lagging(ctx, fl_js_settled(ctx, result), self->start ? 1 : 0);
}

static const fl_js_field iterator_fields[] = {
    FL_PRIVATE(fl_node_iterator, values.items),
    FL_PRIVATE(fl_node_iterator, takers.items),
    FL_PRIVATE(fl_node_iterator, source),
    FL_PRIVATE(fl_node_iterator, signal),
    FL_PRIVATE(fl_node_iterator, subscriptions),
    FL_PRIVATE(fl_node_iterator, error),
    {0},
};

static const fl_js_member iterator_members[] = {
    FL_METHOD("next", 0, next, 0),
    FL_METHOD("return", 0, leave, 0),
    FL_METHOD("@@asyncIterator", 0, fl_node_return_this, 0),
    {0},
};

static const fl_js_interface iterator_interface = {
    .name = "AsyncIterator",
    .size = sizeof(fl_node_iterator),
    .fields = iterator_fields,
    .members = iterator_members,
};

fl_node_iterator *fl_node_new_iterator(JSContext *ctx, JSValueConst source) {
    fl_node_iterator *self = fl_js_new(ctx, &iterator_interface, JS_UNDEFINED);
    if (self) {
        self->source = JS_DupValue(ctx, source);
        self->subscriptions = JS_NewArray(ctx);
    }
    return self;
}

static FL_BINDING(feed_iterator) {
    fl_node_iterator *self = fl_js_unwrap(call->data[0], &iterator_interface);
    fl_node_feed feed = (fl_node_feed)JS_VALUE_GET_INT(call->data[1]);
    if (feed == FL_NODE_FINISH || self->finished)
        return finish(ctx, self);
    if (feed == FL_NODE_FAIL)
        return fail(ctx, self, JS_DupValue(ctx, FL_ARG(0)));
    if (feed == FL_NODE_ABORT) {
        fl_node_throw_aborted(ctx, self->signal);
        if (!self->start)
            return fail(ctx, self, JS_GetException(ctx));
        FL_LOCAL(rejected, fl_js_settled(ctx, JS_EXCEPTION)); /* a generator awaits it */
        return fl_js_then(ctx, rejected, JS_UNDEFINED, fl_node_feeder(ctx, self, FL_NODE_FAIL));
    }
    fl_node_enqueue(ctx, &self->values,
                    feed == FL_NODE_GIVE ? JS_DupValue(ctx, FL_ARG(0))
                                         : fl_js_array(ctx, call->argc, call->argv));
    serve_takers(ctx, self);
    return JS_UNDEFINED;
}

JSValue fl_node_feeder(JSContext *ctx, fl_node_iterator *self, fl_node_feed feed) {
    return fl_js_closure(ctx, feed_iterator, 2, (JSValue[]){self->object.value, JS_NewUint32(ctx, feed)});
}

bool fl_node_abort_iterator_on(JSContext *ctx, fl_node_iterator *self, JSValueConst options) {
    self->signal = fl_node_signal_option(ctx, options);
    return !JS_IsException(self->signal) &&
           fl_node_subscribe_to(ctx, self->subscriptions, self->signal, "abort",
                                fl_node_feeder(ctx, self, FL_NODE_ABORT));
}
