/* https://dom.spec.whatwg.org/#interface-event */
#include "web/event.h"

#include "dom/node.h"

typedef enum { BUBBLES, CANCELABLE, COMPOSED, TRUSTED, PREVENTED, RETURN_VALUE, CANCEL_BUBBLE } flag;

static FL_BINDING(get_flag) {
    fl_js_event *self = call->self;
    const fl_dom_event *state = fl_js_event_state(self);
    const bool flags[] = {
        [BUBBLES] = state->bubbles,
        [CANCELABLE] = state->cancelable,
        [COMPOSED] = self->composed,
        [TRUSTED] = self->trusted,
        [PREVENTED] = state->default_prevented,
        [RETURN_VALUE] = !state->default_prevented,
        [CANCEL_BUBBLE] = state->stop_propagation || state->stop_immediately,
    };
    return JS_NewBool(ctx, flags[call->magic]);
}

static FL_BINDING(prevent_default) {
    fl_dom_event_prevent_default(fl_js_event_state(call->self));
    return JS_UNDEFINED;
}

static FL_BINDING(stop_propagation) {
    fl_dom_event *state = fl_js_event_state(call->self);
    *(call->magic == CANCEL_BUBBLE ? &state->stop_propagation : &state->stop_immediately) = true;
    return JS_UNDEFINED;
}

/* Each of the two can be set one way only. */
static FL_BINDING(set_flag) {
    if (JS_ToBool(ctx, FL_ARG(0)) != (call->magic == CANCEL_BUBBLE))
        return JS_UNDEFINED;
    return (call->magic == CANCEL_BUBBLE ? stop_propagation : prevent_default)(ctx, call);
}

static FL_BINDING(get_type) {
    const fl_js_event *self = call->self;
    return self->native ? JS_NewString(ctx, self->native->type) : JS_DupValue(ctx, self->type);
}

static FL_BINDING(get_target) {
    return JS_DupValue(ctx, ((fl_js_event *)call->self)->target);
}

static FL_BINDING(get_current_target) {
    return fl_js_target_value(ctx, fl_js_event_state(call->self)->current_target);
}

static FL_BINDING(get_phase) {
    return JS_NewInt32(ctx, (int)fl_js_event_state(call->self)->phase);
}

static FL_BINDING(get_time_stamp) {
    return JS_NewFloat64(ctx, fl_js_timestamp(ctx, ((fl_js_event *)call->self)->time));
}

static JSValue path_of(JSContext *ctx, const fl_dom_event *state) {
    JSValue path = JS_NewArray(ctx);
    for (size_t i = 0; i < state->path_length; i++)
        fl_js_push(ctx, path, fl_js_target_value(ctx, state->path[i]));
    return path;
}

static FL_BINDING(composed_path) {
    return path_of(ctx, fl_js_event_state(call->self));
}

static FL_BINDING(init_event) {
    fl_js_event *self = call->self;
    JSValue type = self->dispatching ? JS_UNDEFINED : JS_ToString(ctx, FL_ARG(0));
    if (!JS_IsString(type))
        return type;
    fl_js_replace(ctx, &self->type, type);
    fl_js_replace(ctx, &self->target, JS_NULL);
    self->own = (fl_dom_event){.bubbles = JS_ToBool(ctx, FL_ARG(1)), .cancelable = JS_ToBool(ctx, FL_ARG(2))};
    self->trusted = false;
    return JS_UNDEFINED;
}

#define PHASES                                                                            \
    FL_CONSTANT("NONE", FL_NOT_DISPATCHED), FL_CONSTANT("CAPTURING_PHASE", FL_CAPTURING), \
        FL_CONSTANT("AT_TARGET", FL_AT_TARGET), FL_CONSTANT("BUBBLING_PHASE", FL_BUBBLING)

static const fl_js_member members[] = {
    FL_GETTER("type", get_type, 0),
    FL_GETTER("target", get_target, 0),
    FL_GETTER("srcElement", get_target, 0),
    FL_GETTER("currentTarget", get_current_target, 0),
    FL_GETTER("eventPhase", get_phase, 0),
    FL_GETTER("timeStamp", get_time_stamp, 0),
    FL_GETTER("bubbles", get_flag, BUBBLES),
    FL_GETTER("cancelable", get_flag, CANCELABLE),
    FL_GETTER("composed", get_flag, COMPOSED),
    FL_GETTER("isTrusted", get_flag, TRUSTED),
    FL_GETTER("defaultPrevented", get_flag, PREVENTED),
    FL_ACCESSOR("returnValue", get_flag, set_flag, RETURN_VALUE),
    FL_ACCESSOR("cancelBubble", get_flag, set_flag, CANCEL_BUBBLE),
    FL_METHOD("preventDefault", 0, prevent_default, 0),
    FL_METHOD("stopPropagation", 0, stop_propagation, CANCEL_BUBBLE),
    FL_METHOD("stopImmediatePropagation", 0, stop_propagation, 0),
    FL_METHOD("composedPath", 0, composed_path, 0),
    FL_METHOD("initEvent", 1, init_event, 0),
    PHASES,
    {0},
};

const fl_js_interface fl_js_event_interface = {
    .name = "Event",
    .size = sizeof(fl_js_event),
    .construct = fl_js_construct_event,
    .least = 1,
    .fields = (const fl_js_field[]){FL_PRIVATE(fl_js_event, type),
                                    FL_PRIVATE(fl_js_event, target),
                                    FL_PRIVATE(fl_js_event, path),
                                    {0}},
    .members = members,
    .statics = (const fl_js_member[]){PHASES, {0}},
};

typedef struct {
    fl_js_event event;
    JSValue detail;
} custom_event;

static FL_BINDING(init_custom_event) {
    custom_event *self = call->self;
    if (!self->event.dispatching)
        fl_js_replace(ctx, &self->detail, call->argc > 3 ? JS_DupValue(ctx, FL_ARG(3)) : JS_NULL);
    return init_event(ctx, call);
}

const fl_js_interface fl_js_custom_event_interface = {
    .name = "CustomEvent",
    .parent = &fl_js_event_interface,
    .size = sizeof(custom_event),
    .construct = fl_js_construct_event,
    .least = 1,
    .fields = (const fl_js_field[]){FL_FIELD("detail", VALUE, custom_event, detail), {0}},
    .members = (const fl_js_member[]){FL_METHOD("initCustomEvent", 1, init_custom_event, 0), {0}},
};

/* Takes over the type. */
static fl_js_event *create(JSContext *ctx, const fl_js_interface *interface, JSValueConst new_target,
                           JSValue type) {
    fl_js_event *event = JS_IsException(type) ? NULL : fl_js_new(ctx, interface, new_target);
    if (!event) {
        JS_FreeValue(ctx, type);
        return NULL;
    }
    event->type = type;
    event->target = JS_NULL;
    event->time = fl_loop_now(fl_js_loop(ctx));
    return event;
}

void *fl_js_event_create(JSContext *ctx, const fl_js_interface *interface, const char *type) {
    fl_js_event *event = create(ctx, interface, JS_UNDEFINED, JS_NewString(ctx, type));
    if (event)
        event->trusted = true;
    return event;
}

/* A script's own event has `isTrusted` as an own property, so that it cannot be forged on the prototype. */
static void pin_is_trusted(JSContext *ctx, JSValueConst event) {
    FL_LOCAL(prototype, fl_js_prototype(ctx, &fl_js_event_interface));
    JSAtom atom = JS_NewAtom(ctx, "isTrusted");
    JSPropertyDescriptor property;
    if (JS_IsObject(prototype) && JS_GetOwnProperty(ctx, &property, prototype, atom) > 0) {
        JS_DefinePropertyGetSet(ctx, event, atom, property.getter, property.setter, JS_PROP_ENUMERABLE);
        JS_FreeValue(ctx, property.value);
    }
    JS_FreeAtom(ctx, atom);
}

FL_BINDING(fl_js_construct_event) {
    fl_loop_charge(call->script->loop, FL_COST_CLOCK_READ, 1);
    fl_js_event *event = create(ctx, call->interface, call->this_value, JS_ToString(ctx, FL_ARG(0)));
    if (!event)
        return JS_EXCEPTION;
    FL_LOCAL(value, event->object.value);
    pin_is_trusted(ctx, value);
    bool read = fl_js_option_bool(ctx, FL_ARG(1), "bubbles", &event->own.bubbles) &&
                fl_js_option_bool(ctx, FL_ARG(1), "cancelable", &event->own.cancelable) &&
                fl_js_option_bool(ctx, FL_ARG(1), "composed", &event->composed) &&
                fl_js_read_fields(ctx, event, FL_ARG(1));
    return read ? JS_DupValue(ctx, value) : JS_EXCEPTION;
}

/* The native event is on a C stack, and the script may keep its object for longer. */
static void detach(fl_dom_event *native) {
    fl_js_event *event = native->wrapper;
    event->own = (fl_dom_event){.bubbles = native->bubbles,
                                .cancelable = native->cancelable,
                                .default_prevented = native->default_prevented};
    event->native = NULL;
    event->dispatching = false;
    native->wrapper = NULL;
    fl_js_replace(event->ctx, &event->path, JS_UNDEFINED);
    JS_FreeValue(event->ctx, event->object.value);
}

static FL_BINDING(get_false) {
    return JS_FALSE;
}

static fl_js_event *plain_event_for(JSContext *ctx, const fl_dom_event *native) {
    static const fl_js_member never_cached[] = {FL_GETTER("persisted", get_false, 0), {0}};
    static const fl_js_interface page_transition = {
        .name = "PageTransitionEvent", .parent = &fl_js_event_interface, .members = never_cached};
    bool is_pageshow = strcmp(native->type, "pageshow") == 0;
    return fl_js_event_create(ctx, is_pageshow ? &page_transition : &fl_js_event_interface, native->type);
}

static fl_js_event *wrap_native(JSContext *ctx, fl_dom_event *native) {
    static fl_js_event *(*const makers[])(JSContext *, const fl_dom_event *) = {
        [FL_PLAIN_EVENT] = plain_event_for,
        [FL_UI_EVENT] = fl_js_ui_event_for,
        [FL_ANIMATION_EVENT] = fl_js_animation_event_for,
        [FL_MEDIA_EVENT] = fl_js_media_event_for,
    };
    fl_js_event *event = makers[native->family](ctx, native);
    if (!event)
        return NULL;
    event->ctx = ctx;
    event->native = native;
    event->dispatching = true;
    event->target = native->names_document ? fl_js_wrap(ctx, fl_document_node(fl_js_document(ctx)))
                                           : fl_js_target_value(ctx, native->target);
    native->wrapper = event;
    native->finished = detach;
    return event;
}

fl_js_event *fl_js_event_for(JSContext *ctx, fl_dom_event *native) {
    fl_js_event *event = native->wrapper ? native->wrapper : wrap_native(ctx, native);
    if (event && JS_IsUndefined(event->path) && native->path_length > 1)
        event->path = path_of(ctx, native);
    return event;
}
