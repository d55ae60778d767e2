/* https://dom.spec.whatwg.org/#interface-eventtarget, and the `on...` attributes of HTML. */
#include "dom/node.h"
#include "web/abort.h"
#include "web/dom_exception.h"
#include "web/uncaught.h"

typedef enum { PLAIN, HANDLER, NODE_STYLE } flavour;

typedef struct {
    fl_js_watcher watcher; /* of its signal */
    fl_script *script;
    fl_js_target *owner;
    flavour kind;
    JSValue callback, signal;
} listener;

/* The identity of a target's `on...` attribute, among its listeners for one type. */
static const char handler_identity;

typedef struct {
    fl_js_object object;
    fl_js_event *event;
} dispatch_state;

static const fl_js_interface dispatch_state_interface = {.name = "DispatchState",
                                                         .size = sizeof(dispatch_state)};

static fl_target *target_of(void *self) {
    fl_js_target *target = self;
    return target->native ? target->native : &target->own;
}

JSValue fl_js_target_value(JSContext *ctx, fl_target *target) {
    const fl_script *script = fl_js_script(ctx);
    if (target && script->window && target == target_of(script->window))
        return JS_DupValue(ctx, script->global);
    return fl_target_node(target) ? fl_js_wrap(ctx, fl_target_node(target))
                                  : fl_js_retain(ctx, target ? target->wrapper : NULL);
}

FL_BINDING(fl_js_current_event) {
    const dispatch_state *state = fl_js_singleton(ctx, &dispatch_state_interface);
    return state && state->event ? fl_js_retain(ctx, state->event) : JS_UNDEFINED;
}

static void call_listener_object(JSContext *ctx, JSValueConst object, JSValueConst event) {
    FL_LOCAL(method, JS_GetPropertyStr(ctx, object, "handleEvent"));
    fl_js_finish(ctx, JS_IsException(method) ? method : fl_js_call_in(ctx, method, object, 1, &event));
}

static JSValue call_handler(JSContext *ctx, JSValueConst callback, JSValueConst this_value,
                            fl_js_event *event) {
    JSValue arguments[FL_JS_ONERROR_ARGUMENTS] = {event->object.value};
    bool is_onerror = fl_js_onerror_arguments(ctx, this_value, event, arguments);
    JSValue result =
        JS_IsFunction(ctx, callback)
            ? fl_js_call_in(ctx, callback, this_value, is_onerror ? FL_JS_ONERROR_ARGUMENTS : 1, arguments)
            : JS_UNDEFINED;
    if (JS_IsBool(result) && JS_ToBool(ctx, result) == is_onerror)
        fl_dom_event_prevent_default(fl_js_event_state(event));
    return result;
}

static void call_callback(JSContext *ctx, flavour kind, JSValueConst callback, JSValueConst this_value,
                          fl_js_event *event) {
    FL_LOCAL(argument, kind == NODE_STYLE ? JS_GetPropertyStr(ctx, event->object.value, "data")
                                          : fl_js_retain(ctx, event));
    if (kind == HANDLER)
        fl_js_finish(ctx, call_handler(ctx, callback, this_value, event));
    else if (JS_IsFunction(ctx, callback))
        fl_js_call_back(ctx, callback, this_value, 1, &argument);
    else
        call_listener_object(ctx, callback, argument);
}

static void call_listener(fl_dom_event *native, void *data) {
    const listener *own = data; /* the callback may remove it */
    JSContext *ctx = own->script->ctx;
    dispatch_state *state = fl_js_singleton(ctx, &dispatch_state_interface);
    fl_js_event *event = state ? fl_js_event_for(ctx, native) : NULL;
    if (!event) {
        fl_js_finish(ctx, JS_EXCEPTION);
        return;
    }
    FL_LOCAL(callback, JS_DupValue(ctx, own->callback));
    FL_LOCAL(this_value, fl_js_target_value(ctx, native->current_target));
    fl_js_event *outer = state->event;
    state->event = event;
    call_callback(ctx, own->kind, callback, this_value, event);
    state->event = outer;
}

static void release_listener(void *data) {
    listener *own = data;
    JSRuntime *runtime = own->script->runtime;
    fl_js_unwatch(&own->watcher);
    JS_FreeValueRT(runtime, own->callback);
    JS_FreeValueRT(runtime, own->signal);
    js_free_rt(runtime, own);
}

static void note_change(JSContext *ctx, fl_js_target *self) {
    if (self->on_change)
        self->on_change(ctx, self);
}

static void remove_aborted(JSContext *ctx, fl_js_watcher *watcher, JSValueConst reason) {
    (void)reason;
    fl_js_target *owner = ((listener *)watcher)->owner;
    FL_LOCAL(kept, fl_js_retain(ctx, owner));
    fl_target *target = target_of(owner);
    for (size_t i = 0; i < target->listeners.count; i++) {
        if (target->listeners.items[i].data == watcher) {
            fl_target_remove_listener(target, &target->listeners.items[i]);
            break;
        }
    }
    note_change(ctx, owner);
}

/* `entry` has its type, identity and flags. */
static JSValue add(JSContext *ctx, fl_js_target *self, fl_listener entry, flavour kind, JSValueConst callback,
                   fl_js_signal *signal) {
    fl_target *target = target_of(self);
    entry.handle = call_listener;
    if (fl_target_find_listener(target, &entry) || (signal && signal->aborted))
        return JS_UNDEFINED;
    listener *own = js_malloc(ctx, sizeof *own);
    if (!own)
        return JS_EXCEPTION;
    *own = (listener){{.aborted = remove_aborted}, fl_js_script(ctx),        self, kind,
                      JS_DupValue(ctx, callback),  fl_js_retain(ctx, signal)};
    entry.data = own;
    entry.release = release_listener;
    if (fl_target_add_listener(target, &entry) != FL_OK) {
        release_listener(own);
        return JS_ThrowOutOfMemory(ctx);
    }
    fl_js_watch(signal, &own->watcher);
    note_change(ctx, self);
    return JS_UNDEFINED;
}

static JSValue take_away(JSContext *ctx, fl_js_target *self, fl_listener entry) {
    entry.handle = call_listener;
    fl_target_remove_listener(target_of(self), &entry);
    note_change(ctx, self);
    return JS_UNDEFINED;
}

/* What the two methods have in common. False if it threw. */
static bool read_entry(JSContext *ctx, const fl_js_call *call, const char *type, fl_listener *entry) {
    if (!type)
        return false;
    if (!JS_IsObject(FL_ARG(1)) && !fl_js_is_nullish(FL_ARG(1))) {
        JS_ThrowTypeError(ctx, "%s: the listener is not a function or an object", call->member->name);
        return false;
    }
    *entry =
        (fl_listener){.type = type, .identity = JS_IsObject(FL_ARG(1)) ? JS_VALUE_GET_PTR(FL_ARG(1)) : NULL};
    if (JS_IsObject(FL_ARG(2)))
        return fl_js_option_bool(ctx, FL_ARG(2), "capture", &entry->capture);
    entry->capture = JS_ToBool(ctx, FL_ARG(2));
    return true;
}

/* https://dom.spec.whatwg.org/#default-passive-value */
static bool is_passive_by_default(JSContext *ctx, void *self, const char *type) {
    const fl_script *script = fl_js_script(ctx);
    if (!script->window || !fl_has_token("wheel mousewheel touchstart touchmove", type))
        return false;
    const fl_document *document = script->options.document;
    const fl_node *node = fl_target_node(target_of(self));
    return self == script->window ||
           (node && (node == fl_document_node(document) || node == fl_document_root(document) ||
                     node == fl_document_body(document)));
}

static FL_BINDING(add_event_listener) {
    FL_TEXT(type, FL_ARG(0));
    fl_listener entry;
    JSValueConst options = JS_IsObject(FL_ARG(2)) ? FL_ARG(2) : JS_UNDEFINED;
    if (!read_entry(ctx, call, type, &entry))
        return JS_EXCEPTION;
    entry.passive = is_passive_by_default(ctx, call->self, type);
    if (!fl_js_option_bool(ctx, options, "once", &entry.once) ||
        !fl_js_option_bool(ctx, options, "passive", &entry.passive))
        return JS_EXCEPTION;
    FL_LOCAL(signal_value, JS_UNDEFINED);
    fl_js_signal *signal;
    if (!fl_js_option_signal(ctx, options, &signal_value, &signal))
        return JS_EXCEPTION;
    return entry.identity ? add(ctx, call->self, entry, PLAIN, FL_ARG(1), signal) : JS_UNDEFINED;
}

static FL_BINDING(remove_event_listener) {
    FL_TEXT(type, FL_ARG(0));
    fl_listener entry;
    if (!read_entry(ctx, call, type, &entry))
        return JS_EXCEPTION;
    return entry.identity ? take_away(ctx, call->self, entry) : JS_UNDEFINED;
}

FL_BINDING(fl_js_listen_as_node) {
    FL_TEXT(type, FL_ARG(0));
    if (!type || !fl_js_require_function(ctx, FL_ARG(1), call->member->name))
        return JS_EXCEPTION;
    fl_listener entry = {
        .type = type, .identity = JS_VALUE_GET_PTR(FL_ARG(1)), .once = call->magic == FL_JS_ONCE};
    JSValue done = call->magic == FL_JS_OFF ? take_away(ctx, call->self, entry)
                                            : add(ctx, call->self, entry, NODE_STYLE, FL_ARG(1), NULL);
    return JS_IsException(done) ? done : JS_DupValue(ctx, call->this_value);
}

static fl_listener handler_entry(const fl_js_call *call) {
    return (fl_listener){
        .type = call->member->name + strlen("on"), .handle = call_listener, .identity = &handler_identity};
}

static listener *find_handler(const fl_js_call *call) {
    fl_listener entry = handler_entry(call);
    const fl_listener *found = fl_target_find_listener(target_of(call->self), &entry);
    return found ? found->data : NULL;
}

FL_BINDING(fl_js_get_handler) {
    const listener *own = find_handler(call);
    return own ? JS_DupValue(ctx, own->callback) : JS_NULL;
}

/* A handler keeps its place among the listeners until it is cleared. */
FL_BINDING(fl_js_set_handler) {
    listener *own = find_handler(call);
    if (!JS_IsObject(FL_ARG(0)))
        return take_away(ctx, call->self, handler_entry(call));
    fl_listener entry = handler_entry(call);
    entry.passive = is_passive_by_default(ctx, call->self, entry.type);
    if (!own)
        return add(ctx, call->self, entry, HANDLER, FL_ARG(0), NULL);
    fl_js_replace(ctx, &own->callback, JS_DupValue(ctx, FL_ARG(0)));
    return JS_UNDEFINED;
}

bool fl_js_has_listener(void *target, const char *type) {
    return fl_target_has_listener(target_of(target), type);
}

bool fl_js_dispatch(JSContext *ctx, void *self, fl_js_event *event) {
    FL_TEXT(type, event->type);
    if (!type)
        return true;
    fl_target *target = target_of(self);
    fl_node *node = fl_target_node(target);
    target->wrapper = self;
    fl_js_replace(ctx, &event->target, fl_js_target_value(ctx, target));
    event->own.type = type;
    event->own.wrapper = event;
    event->own.from_loop =
        fl_js_script(ctx)->window != NULL; /* Node calls all the listeners from one callback */
    event->dispatching = true;
    bool allowed = node ? fl_document_dispatch(fl_js_document(ctx), node, &event->own)
                        : fl_dispatch(fl_js_loop(ctx), &target, 1, &event->own);
    event->dispatching = false;
    fl_js_replace(ctx, &event->path, JS_UNDEFINED);
    return allowed;
}

bool fl_js_fire_event(JSContext *ctx, void *target, void *event) {
    if (!event) {
        fl_js_finish(ctx, JS_EXCEPTION);
        return true;
    }
    FL_LOCAL(kept, fl_js_value_of(event));
    return fl_js_dispatch(ctx, target, event);
}

bool fl_js_fire(JSContext *ctx, void *target, const char *type) {
    return fl_js_fire_event(ctx, target, fl_js_event_create(ctx, &fl_js_event_interface, type));
}

static FL_BINDING(dispatch_event) {
    fl_js_event *event = fl_js_require(ctx, FL_ARG(0), &fl_js_event_interface);
    if (!event)
        return JS_EXCEPTION;
    if (event->dispatching)
        return fl_js_throw_dom(ctx, "InvalidStateError",
                               "dispatchEvent: the event is already being dispatched");
    event->trusted = false;
    fl_node *node = fl_target_node(target_of(call->self));
    return JS_NewBool(ctx, node ? fl_js_dispatch_with_activation(ctx, node, event)
                                : fl_js_dispatch(ctx, call->self, event));
}

static FL_BINDING(construct) {
    return fl_js_value_of(fl_js_new(ctx, &fl_js_event_target_interface, call->this_value));
}

static void mark_listeners(JSRuntime *runtime, void *self, JS_MarkFunc *mark) {
    const fl_target *target = target_of(self);
    for (size_t i = 0; i < target->listeners.count; i++) {
        if (target->listeners.items[i].handle == call_listener) {
            const listener *own = target->listeners.items[i].data;
            JS_MarkValue(runtime, own->callback, mark);
            JS_MarkValue(runtime, own->signal, mark);
        }
    }
}

/* The listeners that C code gave it stay. */
void fl_js_let_go_of_native(fl_js_target *self) {
    if (!self->native)
        return;
    self->native->wrapper = NULL;
    fl_target_remove_listeners(g_steal_pointer(&self->native), call_listener);
}

static void release_listeners(JSRuntime *runtime, void *self) {
    (void)runtime;
    fl_js_let_go_of_native(self);
    fl_target_release(&((fl_js_target *)self)->own);
}

static const fl_js_member members[] = {
    FL_METHOD("addEventListener", 2, add_event_listener, 0),
    FL_METHOD("removeEventListener", 2, remove_event_listener, 0),
    FL_METHOD("dispatchEvent", 1, dispatch_event, 0),
    {0},
};

const fl_js_interface fl_js_event_target_interface = {
    .name = "EventTarget",
    .size = sizeof(fl_js_target),
    .construct = construct,
    .members = members,
    .mark = mark_listeners,
    .finalize = release_listeners,
};
