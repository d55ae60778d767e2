/* MessageChannel and window.postMessage(). https://html.spec.whatwg.org/multipage/web-messaging.html */
#include "web/clone.h"
#include "web/event.h"
#include "web/globals.h"

#include <stdlib.h>

/* Node's port takes this many messages in one go, those that arrive meanwhile included. */
enum { NODE_BATCH = 1000 };

typedef struct {
    fl_js_event event;
    JSValue data, origin, last_event_id, source, ports;
} message_event;

static const fl_js_field message_fields[] = {
    FL_FIELD("data", VALUE, message_event, data),
    FL_FIELD("origin", STRING, message_event, origin),
    FL_FIELD("lastEventId", STRING, message_event, last_event_id),
    FL_FIELD("source", VALUE, message_event, source),
    FL_FIELD("ports", VALUE, message_event, ports),
    {0},
};

static const fl_js_interface message_event_interface =
    FL_EVENT_INTERFACE("MessageEvent", message_event, message_fields);

/* `options` is a list to transfer, a dictionary with one, or undefined. NULL if it threw. */
static message_event *make_message(JSContext *ctx, JSValueConst data, JSValueConst options) {
    bool is_list = JS_IsArray(ctx, options) > 0;
    FL_LOCAL(given, is_list ? JS_DupValue(ctx, options) : fl_js_option(ctx, options, "transfer"));
    FL_LOCAL(transfer, JS_IsUndefined(given) || JS_IsException(given) ? given : fl_js_list(ctx, given));
    FL_LOCAL(copy, JS_IsException(transfer) ? transfer : fl_js_clone(ctx, data, transfer));
    message_event *message =
        JS_IsException(copy) ? NULL : fl_js_event_create(ctx, &message_event_interface, "message");
    if (!message)
        return NULL;
    fl_loop_charge(fl_js_loop(ctx), FL_COST_MESSAGE, 1);
    message->data = JS_DupValue(ctx, copy);
    message->ports = JS_NewArray(ctx);
    for (uint32_t i = 0; i < fl_js_length(ctx, transfer); i++) {
        FL_LOCAL(item, JS_GetPropertyUint32(ctx, transfer, i));
        if (fl_js_unwrap(item, &fl_js_port_interface))
            fl_js_push(ctx, message->ports, JS_DupValue(ctx, item));
    }
    return message;
}

/* Takes over the message. */
static void deliver(JSContext *ctx, void *target, JSValue message) {
    fl_js_event *event = fl_js_unwrap(message, &fl_js_event_interface);
    event->time = fl_loop_now(fl_js_loop(ctx));
    fl_js_fire_event(ctx, target, event);
}

static void deliver_to_window(JSContext *ctx, fl_js_job *job) {
    deliver(ctx, job->script->window, JS_DupValue(ctx, job->values[0]));
}

/* Every origin is taken for the page's own. */
static const fl_js_job_kind to_window = {.name = "postMessage", .run = deliver_to_window};

void fl_js_release_messages(JSContext *ctx) {
    fl_script *script = fl_js_script(ctx);
    script->has_loaded = true;
    for (fl_js_job_link *link = script->jobs.next; link != &script->jobs; link = link->next) {
        fl_js_job *job = (fl_js_job *)link;
        if (job->kind == &to_window && !job->task.slot)
            job->task = fl_post_task(script->loop, FL_SOURCE_MESSAGE, fl_js_job_fire, job);
    }
}

FL_BINDING(fl_js_post_to_window) {
    message_event *message = make_message(ctx, FL_ARG(0), JS_IsObject(FL_ARG(1)) ? FL_ARG(1) : FL_ARG(2));
    if (!message)
        return JS_EXCEPTION;
    FL_LOCAL(kept, fl_js_value_of(message));
    message->source = JS_DupValue(ctx, call->script->global);
    fl_js_replace(ctx, &message->origin, JS_NewString(ctx, FL_JS_ORIGIN));
    bool waits = call->script->profile->script.holds_messages && !call->script->has_loaded;
    fl_js_job *job = waits ? fl_js_job_create(ctx, &to_window, kept, 0, NULL)
                           : fl_js_post(ctx, FL_SOURCE_MESSAGE, 0, &to_window, kept, 0, NULL);
    return job ? JS_UNDEFINED : JS_EXCEPTION;
}

typedef struct {
    fl_js_target target;
    JSValue other; /* undefined once either is closed */
    FL_ARRAY(JSValue) inbox;
    size_t first, tasks;
    bool started, closed;
    fl_js_job *hold; /* Node: while it keeps the loop alive */
} port;

static port *port_in(JSValueConst value) {
    return fl_js_unwrap(value, &fl_js_port_interface);
}

static void set_held(JSContext *ctx, port *self, bool held) {
    static const fl_js_job_kind kind = {.name = "an open MessagePort"};
    if (!held) {
        fl_js_job *hold = self->hold;
        self->hold = NULL;
        fl_js_job_cancel(hold);
    } else if (!self->hold && !self->closed) {
        self->hold = fl_js_hold(ctx, &kind, fl_js_value_of(self));
    }
}

static void deliver_first(JSContext *ctx, port *self) {
    JSValue message = self->inbox.items[self->first++];
    if (self->first * 2 >= self->inbox.count) {
        self->inbox.count -= self->first;
        memmove(self->inbox.items, self->inbox.items + self->first, self->inbox.count * sizeof message);
        self->first = 0;
    }
    deliver(ctx, self, message);
}

static void post_deliveries(JSContext *ctx, port *self);

static void finish_closing(JSContext *ctx, fl_js_job *job) {
    set_held(ctx, port_in(job->values[0]), false);
    fl_js_fire(ctx, port_in(job->values[0]), "close");
}

static void shut(JSContext *ctx, port *self) {
    static const fl_js_job_kind kind = {.name = "MessagePort close", .run = finish_closing};
    if (!self->closed && !fl_js_script(ctx)->window)
        fl_js_post(ctx, FL_SOURCE_CLOSE, 0, &kind, fl_js_value_of(self), 0, NULL);
    self->closed = true;
}

static void run_in_browser(JSContext *ctx, fl_js_job *job) {
    port *self = port_in(job->values[0]);
    self->tasks--;
    if (!self->closed)
        deliver_first(ctx, self);
}

static void run_in_node(JSContext *ctx, fl_js_job *job) {
    port *self = port_in(job->values[0]);
    for (size_t left = MAX(self->inbox.count, NODE_BATCH);
         left && self->inbox.count && self->started && !self->closed; left--) {
        deliver_first(ctx, self);
        fl_microtask_checkpoint(job->script->loop);
    }
    self->tasks--;
    if (JS_IsUndefined(self->other) && !self->inbox.count)
        shut(ctx, self);
    post_deliveries(ctx, self);
}

static void post_delivery(JSContext *ctx, port *self) {
    static const fl_js_job_kind in_browser = {.name = "MessagePort message", .run = run_in_browser};
    static const fl_js_job_kind in_node = {.name = "MessagePort message", .run = run_in_node};
    self->tasks++;
    fl_js_post(ctx, FL_SOURCE_MESSAGE, 0, fl_js_script(ctx)->window ? &in_browser : &in_node,
               fl_js_value_of(self), 0, NULL);
}

/* A browser has one task for each message, and Node one for them all. */
static void post_deliveries(JSContext *ctx, port *self) {
    size_t waiting = self->inbox.count - self->first;
    while (self->started && !self->closed &&
           self->tasks < (fl_js_script(ctx)->window ? waiting : MIN(waiting, 1)))
        post_delivery(ctx, self);
}

static FL_BINDING(post_to_port) {
    message_event *message = make_message(ctx, FL_ARG(0), FL_ARG(1));
    if (!message)
        return JS_EXCEPTION;
    port *other = port_in(((port *)call->self)->other);
    if (other && FL_PUSH(other->inbox, fl_js_value_of(message))) {
        post_deliveries(ctx, other);
        return JS_UNDEFINED;
    }
    JS_FreeValue(ctx, fl_js_value_of(message));
    return other ? JS_ThrowOutOfMemory(ctx) : JS_UNDEFINED;
}

static FL_BINDING(start) {
    ((port *)call->self)->started = true;
    post_deliveries(ctx, call->self);
    return JS_UNDEFINED;
}

static FL_BINDING(set_onmessage) {
    JSValue result = fl_js_set_handler(ctx, call);
    return JS_IsException(result) || !call->script->window ? result : start(ctx, call);
}

static FL_BINDING(close_port) {
    port *self = call->self;
    FL_LOCAL(kept, self->other);
    self->other = JS_UNDEFINED;
    port *other = port_in(kept);
    shut(ctx, self);
    if (other)
        fl_js_replace(ctx, &other->other, JS_UNDEFINED);
    if (other && !call->script->window && !other->tasks) /* it learns of it as of a last message */
        post_delivery(ctx, other);
    return JS_UNDEFINED;
}

/* In Node a port runs, and keeps the loop alive, while it has a listener for messages. */
static void follow_listeners(JSContext *ctx, fl_js_target *target) {
    port *self = (port *)target;
    if (self->started == fl_js_has_listener(self, "message"))
        return;
    self->started = !self->started;
    set_held(ctx, self, self->started);
    post_deliveries(ctx, self);
}

static FL_BINDING(set_ref) {
    set_held(ctx, call->self, call->magic);
    return JS_UNDEFINED;
}

static void add_node_methods(JSContext *ctx, JSValueConst prototype, JSValueConst constructor) {
    (void)constructor;
    static const fl_js_member members[] = {
        FL_METHOD("on", 2, fl_js_listen_as_node, FL_JS_ON),
        FL_METHOD("addListener", 2, fl_js_listen_as_node, FL_JS_ON),
        FL_METHOD("once", 2, fl_js_listen_as_node, FL_JS_ONCE),
        FL_METHOD("off", 2, fl_js_listen_as_node, FL_JS_OFF),
        FL_METHOD("removeListener", 2, fl_js_listen_as_node, FL_JS_OFF),
        FL_METHOD("ref", 0, set_ref, true),
        FL_METHOD("unref", 0, set_ref, false),
        {0},
    };
    if (!fl_js_script(ctx)->window)
        fl_js_define_for(ctx, prototype, &fl_js_port_interface, members);
}

static void mark_inbox(JSRuntime *runtime, void *data, JS_MarkFunc *mark) {
    const port *self = data;
    for (size_t i = self->first; i < self->inbox.count; i++)
        JS_MarkValue(runtime, self->inbox.items[i], mark);
}

static void release_inbox(JSRuntime *runtime, void *data) {
    port *self = data;
    for (size_t i = self->first; i < self->inbox.count; i++)
        JS_FreeValueRT(runtime, self->inbox.items[i]);
    free(self->inbox.items);
}

static const fl_js_member port_members[] = {
    FL_METHOD("postMessage", 1, post_to_port, 0),
    FL_METHOD("start", 0, start, 0),
    FL_METHOD("close", 0, close_port, 0),
    FL_ACCESSOR("onmessage", fl_js_get_handler, set_onmessage, 0),
    FL_HANDLER("onmessageerror"),
    {0},
};

const fl_js_interface fl_js_port_interface = {
    .name = "MessagePort",
    .parent = &fl_js_event_target_interface,
    .size = sizeof(port),
    .fields = (const fl_js_field[]){FL_PRIVATE(port, other), {0}},
    .members = port_members,
    .mark = mark_inbox,
    .finalize = release_inbox,
    .prepare = add_node_methods,
};

typedef struct {
    fl_js_object object;
    JSValue ports[2];
} channel;

static FL_BINDING(construct_channel) {
    channel *self = fl_js_new(ctx, call->interface, call->this_value);
    if (!self)
        return JS_EXCEPTION;
    FL_LOCAL(kept, self->object.value);
    for (int i = 0; i < 2; i++) {
        port *made = fl_js_new(ctx, &fl_js_port_interface, JS_UNDEFINED);
        if (!made)
            return JS_EXCEPTION;
        made->target.on_change = call->script->window ? NULL : follow_listeners;
        self->ports[i] = fl_js_value_of(made);
    }
    for (int i = 0; i < 2; i++)
        port_in(self->ports[i])->other = JS_DupValue(ctx, self->ports[1 - i]);
    return JS_DupValue(ctx, kept);
}

static const fl_js_interface channel_interface = {
    .name = "MessageChannel",
    .size = sizeof(channel),
    .construct = construct_channel,
    .fields = (const fl_js_field[]){FL_FIELD("port1", VALUE, channel, ports[0]),
                                    FL_FIELD("port2", VALUE, channel, ports[1]),
                                    {0}},
};

void fl_js_install_messaging(JSContext *ctx, JSValueConst global) {
    static const fl_js_interface *const interfaces[] = {&channel_interface, &fl_js_port_interface,
                                                        &message_event_interface, NULL};
    fl_js_expose(ctx, global, interfaces);
}
