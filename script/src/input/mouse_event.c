/* MouseEvent, PointerEvent and WheelEvent.
 * https://drafts.csswg.org/cssom-view/#extensions-to-the-mouseevent-interface
 */
#include "frameloop/scroll.h"
#include "input/ui_event.h"

#include <math.h>

enum { X, Y };

typedef struct {
    fl_js_ui_event ui;
    double screen[2], client[2], movement[2], button, buttons;
    double scroll[2];   /* the page's, when the event was made */
    double fraction[2]; /* what `client` lost by being made whole */
    bool has_fractions;
} mouse_event;

typedef struct {
    mouse_event mouse;
    JSValue type, coalesced;
    double id, width, height, pressure, tangential_pressure, tilt[2], twist;
    bool is_primary;
} pointer_event;

typedef struct {
    mouse_event mouse;
    double delta[3], mode;
} wheel_event;

/* Browsers give fractions of a pixel only to the events that are new with pointers. */
static void settle_position(JSContext *ctx, mouse_event *self, bool has_fractions) {
    fl_point scroll = fl_document_scroll(fl_js_document(ctx));
    self->scroll[X] = scroll.x;
    self->scroll[Y] = scroll.y;
    self->has_fractions = has_fractions;
    for (int axis = X; axis <= Y && !has_fractions; axis++) {
        self->fraction[axis] = self->client[axis] - floor(self->client[axis]);
        self->client[axis] = floor(self->client[axis]);
        self->screen[axis] = floor(self->screen[axis]);
    }
}

static FL_BINDING(get_client) {
    return JS_NewFloat64(ctx, ((mouse_event *)call->self)->client[call->magic]);
}

static FL_BINDING(get_page) {
    const mouse_event *self = call->self;
    double page = self->client[call->magic] + self->fraction[call->magic] + self->scroll[call->magic];
    return JS_NewFloat64(ctx, self->has_fractions ? page : floor(page));
}

static FL_BINDING(get_offset) {
    const mouse_event *self = call->self;
    fl_node *target = fl_js_node_in(self->ui.event.target);
    fl_point point = {(float)(self->client[X] + self->fraction[X]),
                      (float)(self->client[Y] + self->fraction[Y])};
    if (target)
        point = fl_node_offset_of_point(target, point);
    double offset = call->magic == X ? point.x : point.y;
    return JS_NewFloat64(ctx, self->has_fractions ? offset : round(offset) + 0.0);
}

static FL_BINDING(init_mouse_event) {
    JSValue result = fl_js_init_fields(
        ctx, call,
        "view detail screenX screenY clientX clientY ctrlKey altKey shiftKey metaKey button relatedTarget");
    mouse_event *self = call->self;
    self->ui.which = self->button + 1;
    return result;
}

static FL_BINDING(construct) {
    JSValue value = fl_js_construct_event(ctx, call);
    mouse_event *self = fl_js_unwrap(value, call->interface);
    if (!self)
        return value;
    bool is_pointer = call->interface == &fl_js_pointer_event_interface;
    self->ui.which = self->button + 1;
    settle_position(ctx, self, is_pointer);
    if (is_pointer) {
        pointer_event *pointer = (pointer_event *)self;
        pointer->width = pointer->width != 0 ? pointer->width : 1;
        pointer->height = pointer->height != 0 ? pointer->height : 1;
    }
    return value;
}

static const fl_js_field mouse_fields[] = {
    FL_FIELD("screenX", NUMBER, mouse_event, screen[X]),
    FL_FIELD("screenY", NUMBER, mouse_event, screen[Y]),
    FL_FIELD("clientX", NUMBER, mouse_event, client[X]),
    FL_FIELD("clientY", NUMBER, mouse_event, client[Y]),
    FL_FIELD("movementX", NUMBER, mouse_event, movement[X]),
    FL_FIELD("movementY", NUMBER, mouse_event, movement[Y]),
    FL_FIELD("button", NUMBER, mouse_event, button),
    FL_FIELD("buttons", NUMBER, mouse_event, buttons),
    FL_FIELD("relatedTarget", VALUE, fl_js_ui_event, related),
    FL_MODIFIER_FIELDS,
    {0},
};

static const fl_js_member mouse_members[] = {
    FL_GETTER("x", get_client, X),
    FL_GETTER("y", get_client, Y),
    FL_GETTER("pageX", get_page, X),
    FL_GETTER("pageY", get_page, Y),
    FL_GETTER("offsetX", get_offset, X),
    FL_GETTER("offsetY", get_offset, Y),
    FL_METHOD("getModifierState", 1, fl_js_get_modifier_state, 0),
    FL_METHOD("initMouseEvent", 1, init_mouse_event, 0),
    {0},
};

const fl_js_interface fl_js_mouse_event_interface = {
    .name = "MouseEvent",
    .parent = &fl_js_ui_event_interface,
    .size = sizeof(mouse_event),
    .construct = construct,
    .least = 1,
    .fields = mouse_fields,
    .members = mouse_members,
};

static FL_BINDING(get_coalesced_events) {
    const pointer_event *self = call->self;
    JSValue list = JS_NewArray(ctx);
    for (uint32_t i = 0; JS_IsObject(self->coalesced) && i < fl_js_length(ctx, self->coalesced); i++) {
        JSValue each = JS_GetPropertyUint32(ctx, self->coalesced, i);
        fl_js_event *event = fl_js_unwrap(each, &fl_js_event_interface);
        if (event)
            fl_js_replace(ctx, &event->target, JS_DupValue(ctx, self->mouse.ui.event.target));
        fl_js_push(ctx, list, each);
    }
    return list;
}

static const fl_js_field pointer_fields[] = {
    FL_FIELD("pointerId", NUMBER, pointer_event, id),
    FL_FIELD("pointerType", STRING, pointer_event, type),
    FL_FIELD("isPrimary", BOOL, pointer_event, is_primary),
    FL_FIELD("width", NUMBER, pointer_event, width),
    FL_FIELD("height", NUMBER, pointer_event, height),
    FL_FIELD("pressure", NUMBER, pointer_event, pressure),
    FL_FIELD("tangentialPressure", NUMBER, pointer_event, tangential_pressure),
    FL_FIELD("tiltX", NUMBER, pointer_event, tilt[X]),
    FL_FIELD("tiltY", NUMBER, pointer_event, tilt[Y]),
    FL_FIELD("twist", NUMBER, pointer_event, twist),
    FL_PRIVATE(pointer_event, coalesced),
    {0},
};

const fl_js_interface fl_js_pointer_event_interface = {
    .name = "PointerEvent",
    .parent = &fl_js_mouse_event_interface,
    .size = sizeof(pointer_event),
    .construct = construct,
    .least = 1,
    .fields = pointer_fields,
    .members = (const fl_js_member[]){FL_METHOD("getCoalescedEvents", 0, get_coalesced_events, 0), {0}},
};

enum { EITHER_AXIS = 2 };

/* The legacy wheelDelta counts 120 to a notch, as our pixels do, the other way round. */
static FL_BINDING(get_wheel_delta) {
    const wheel_event *self = call->self;
    int axis = call->magic != EITHER_AXIS ? call->magic : self->delta[Y] != 0 ? Y : X;
    return JS_NewFloat64(ctx, 0 - trunc(self->delta[axis]));
}

static const fl_js_field wheel_fields[] = {
    FL_FIELD("deltaX", NUMBER, wheel_event, delta[X]),
    FL_FIELD("deltaY", NUMBER, wheel_event, delta[Y]),
    FL_FIELD("deltaZ", NUMBER, wheel_event, delta[2]),
    FL_FIELD("deltaMode", NUMBER, wheel_event, mode),
    {0},
};

static const fl_js_member wheel_members[] = {
    FL_GETTER("wheelDeltaX", get_wheel_delta, X),
    FL_GETTER("wheelDeltaY", get_wheel_delta, Y),
    FL_GETTER("wheelDelta", get_wheel_delta, EITHER_AXIS),
    {0},
};

static const fl_js_member delta_modes[] = {FL_CONSTANT("DOM_DELTA_PIXEL", 0),
                                           FL_CONSTANT("DOM_DELTA_LINE", 1),
                                           FL_CONSTANT("DOM_DELTA_PAGE", 2),
                                           {0}};

const fl_js_interface fl_js_wheel_event_interface = {
    .name = "WheelEvent",
    .parent = &fl_js_mouse_event_interface,
    .size = sizeof(wheel_event),
    .construct = construct,
    .least = 1,
    .fields = wheel_fields,
    .members = wheel_members,
    .statics = delta_modes,
    .mixins = FL_MIXINS(delta_modes),
};

static JSValue make_coalesced(JSContext *ctx, const fl_dom_event *native) {
    const fl_ui_event *all = native->detail;
    fl_ui_event detail = *all;
    detail.coalesced_count = 0;
    JSValue list = JS_NewArray(ctx);
    for (size_t i = 0; i < all->coalesced_count; i++) {
        const fl_input *move = &all->coalesced[i];
        const fl_js_event *event =
            fl_js_ui_event_for(ctx, &(fl_dom_event){native->type, move, .detail = &detail});
        if (event)
            fl_js_push(ctx, list, event->object.value);
        detail.moved_from = (fl_point){move->x, move->y};
    }
    return list;
}

/* A click that a key or a program made has no pointer. */
static void fill_pointer_event(JSContext *ctx, pointer_event *self, const fl_dom_event *native,
                               bool has_pointer) {
    const fl_ui_event *detail = native->detail;
    self->id = has_pointer ? FL_MOUSE_POINTER_ID : -1;
    fl_js_replace(ctx, &self->type, JS_NewString(ctx, has_pointer ? "mouse" : ""));
    self->width = self->height = 1;
    self->is_primary = detail->kind == FL_UI_POINTER;
    self->pressure = self->is_primary && detail->buttons ? 0.5 : 0;
    if (detail->coalesced_count)
        self->coalesced = make_coalesced(ctx, native);
}

/* DEVIATION: a page is the same in every window, so the screen's corner is the viewport's. */
void fl_js_fill_mouse_event(JSContext *ctx, fl_js_ui_event *event, const fl_dom_event *native) {
    mouse_event *self = (mouse_event *)event;
    const fl_ui_event *detail = native->detail;
    const fl_input *input = native->input;
    bool has_pointer = input && input->type != FL_INPUT_KEY_DOWN && input->type != FL_INPUT_KEY_UP;
    event->event.trusted = input != NULL;
    self->button = detail->button;
    self->buttons = detail->buttons;
    bool names_button = detail->is_button || detail->kind == FL_UI_POINTER || detail->kind == FL_UI_CLICK;
    unsigned held = detail->buttons;
    event->which = names_button ? detail->button + 1 : held & 1 ? 1 : held & 4 ? 2 : held & 2 ? 3 : 0;
    if (has_pointer) {
        self->screen[X] = self->client[X] = input->x;
        self->screen[Y] = self->client[Y] = input->y;
        self->movement[X] = detail->is_move ? floorf(input->x) - floorf(detail->moved_from.x) : 0;
        self->movement[Y] = detail->is_move ? floorf(input->y) - floorf(detail->moved_from.y) : 0;
        settle_position(ctx, self, detail->kind == FL_UI_POINTER);
    }
    if (has_pointer && detail->kind == FL_UI_WHEEL) {
        ((wheel_event *)self)->delta[X] = input->delta_x;
        ((wheel_event *)self)->delta[Y] = input->delta_y;
    } else if (detail->kind == FL_UI_POINTER || detail->kind == FL_UI_CLICK) {
        fill_pointer_event(ctx, (pointer_event *)self, native, has_pointer);
    }
}
