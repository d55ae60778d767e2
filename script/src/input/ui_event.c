/* UIEvent, the events of keys, focus and editing, and which interface an event of the document's gets.
 * https://w3c.github.io/uievents/ */
#include "input/ui_event.h"

FL_BINDING(fl_js_get_modifier_state) {
    const fl_js_ui_event *self = call->self;
    FL_TEXT(key, FL_ARG(0));
    if (!key)
        return JS_EXCEPTION;
    return JS_NewBool(
        ctx, (self->control && strcmp(key, "Control") == 0) || (self->shift && strcmp(key, "Shift") == 0) ||
                 (self->alt && strcmp(key, "Alt") == 0) || (self->meta && strcmp(key, "Meta") == 0));
}

JSValue fl_js_init_fields(JSContext *ctx, const fl_js_call *call, const char *names) {
    enum { INIT_EVENT_ARGUMENTS = 3 };
    if (((fl_js_event *)call->self)->dispatching)
        return JS_UNDEFINED;
    FL_LOCAL(fields, JS_NewObject(ctx));
    g_auto(GStrv) each = g_strsplit(names, " ", -1);
    for (int i = 0; each[i]; i++)
        fl_js_put(ctx, fields, each[i], JS_DupValue(ctx, FL_ARG(INIT_EVENT_ARGUMENTS + i)));
    return fl_js_read_fields(ctx, call->self, fields)
               ? fl_js_invoke(ctx, call->this_value, "initEvent", call->argc, call->argv)
               : JS_EXCEPTION;
}

static FL_BINDING(init_ui_event) {
    return fl_js_init_fields(ctx, call, "view detail");
}

static const fl_js_field ui_fields[] = {
    FL_FIELD("view", VALUE, fl_js_ui_event, view),
    FL_FIELD("detail", NUMBER, fl_js_ui_event, detail),
    FL_FIELD("which", NUMBER, fl_js_ui_event, which),
    {0},
};

const fl_js_interface fl_js_ui_event_interface = {
    .name = "UIEvent",
    .parent = &fl_js_event_interface,
    .size = sizeof(fl_js_ui_event),
    .construct = fl_js_construct_event,
    .least = 1,
    .fields = ui_fields,
    .members = (const fl_js_member[]){FL_METHOD("initUIEvent", 1, init_ui_event, 0), {0}},
};

typedef struct {
    fl_js_ui_event ui;
    JSValue key, code;
    double location, key_code, char_code;
    bool repeat, is_composing;
} keyboard_event;

static FL_BINDING(construct_keyboard_event) {
    JSValue value = fl_js_construct_event(ctx, call);
    keyboard_event *self = fl_js_unwrap(value, call->interface);
    if (self)
        self->ui.which = self->key_code;
    return value;
}

static const fl_js_field keyboard_fields[] = {
    FL_FIELD("key", STRING, keyboard_event, key),
    FL_FIELD("code", STRING, keyboard_event, code),
    FL_FIELD("location", NUMBER, keyboard_event, location),
    FL_FIELD("repeat", BOOL, keyboard_event, repeat),
    FL_FIELD("isComposing", BOOL, keyboard_event, is_composing),
    FL_FIELD("keyCode", NUMBER, keyboard_event, key_code),
    FL_FIELD("charCode", NUMBER, keyboard_event, char_code),
    FL_MODIFIER_FIELDS,
    {0},
};

static const fl_js_member locations[] = {
    FL_CONSTANT("DOM_KEY_LOCATION_STANDARD", 0),
    FL_CONSTANT("DOM_KEY_LOCATION_LEFT", 1),
    FL_CONSTANT("DOM_KEY_LOCATION_RIGHT", 2),
    FL_CONSTANT("DOM_KEY_LOCATION_NUMPAD", 3),
    {0},
};

const fl_js_interface fl_js_keyboard_event_interface = {
    .name = "KeyboardEvent",
    .parent = &fl_js_ui_event_interface,
    .size = sizeof(keyboard_event),
    .construct = construct_keyboard_event,
    .least = 1,
    .fields = keyboard_fields,
    .members = (const fl_js_member[]){FL_METHOD("getModifierState", 1, fl_js_get_modifier_state, 0), {0}},
    .statics = locations,
    .mixins = FL_MIXINS(locations),
};

const fl_js_interface fl_js_focus_event_interface = {
    .name = "FocusEvent",
    .parent = &fl_js_ui_event_interface,
    .construct = fl_js_construct_event,
    .least = 1,
    .fields = (const fl_js_field[]){FL_FIELD("relatedTarget", VALUE, fl_js_ui_event, related), {0}},
};

typedef struct {
    fl_js_ui_event ui;
    JSValue data, input_type;
    bool is_composing;
} input_event;

static const fl_js_field input_fields[] = {
    FL_FIELD("data", VALUE, input_event, data),
    FL_FIELD("inputType", STRING, input_event, input_type),
    FL_FIELD("isComposing", BOOL, input_event, is_composing),
    {0},
};

const fl_js_interface fl_js_input_event_interface = {
    .name = "InputEvent",
    .parent = &fl_js_ui_event_interface,
    .size = sizeof(input_event),
    .construct = fl_js_construct_event,
    .least = 1,
    .fields = input_fields,
};

typedef struct {
    fl_js_event event;
    JSValue submitter;
} submit_event;

static const fl_js_field submit_fields[] = {FL_FIELD("submitter", VALUE, submit_event, submitter), {0}};
const fl_js_interface fl_js_submit_event_interface =
    FL_EVENT_INTERFACE("SubmitEvent", submit_event, submit_fields);

static void fill_keyboard_event(JSContext *ctx, keyboard_event *event, const fl_dom_event *native) {
    const fl_ui_event *detail = native->detail;
    fl_js_replace(ctx, &event->key, JS_NewString(ctx, native->input->key));
    fl_js_replace(ctx, &event->code, JS_NewString(ctx, native->input->code));
    event->repeat = native->input->repeat;
    event->location = detail->location;
    event->ui.which = event->key_code = detail->key_code;
    event->char_code = detail->char_code;
}

static void fill_ui_event(JSContext *ctx, fl_js_ui_event *event, const fl_dom_event *native) {
    const fl_ui_event *detail = native->detail;
    const fl_input *input = native->input;
    event->detail = detail->clicks;
    if (detail->related)
        event->related = fl_js_wrap(ctx, detail->related);
    if (input) {
        event->event.time = input->time;
        event->control = input->control;
        event->shift = input->shift;
        event->alt = input->alt;
        event->meta = input->meta;
    }
    if (detail->kind == FL_UI_EDIT) {
        input_event *edit = (input_event *)event;
        fl_js_replace(ctx, &edit->input_type, JS_NewString(ctx, detail->input_type));
        edit->data = detail->data ? JS_NewString(ctx, detail->data) : JS_NULL;
        return;
    }
    event->view = JS_DupValue(ctx, fl_js_script(ctx)->global);
    if (detail->kind == FL_UI_KEY)
        fill_keyboard_event(ctx, (keyboard_event *)event, native);
    else if (detail->kind != FL_UI_FOCUS)
        fl_js_fill_mouse_event(ctx, event, native);
}

fl_js_event *fl_js_ui_event_for(JSContext *ctx, const fl_dom_event *native) {
    static const fl_js_interface *const interfaces[] = {
        [FL_UI_MOUSE] = &fl_js_mouse_event_interface,   [FL_UI_POINTER] = &fl_js_pointer_event_interface,
        [FL_UI_CLICK] = &fl_js_pointer_event_interface, [FL_UI_WHEEL] = &fl_js_wheel_event_interface,
        [FL_UI_KEY] = &fl_js_keyboard_event_interface,  [FL_UI_FOCUS] = &fl_js_focus_event_interface,
        [FL_UI_EDIT] = &fl_js_input_event_interface,    [FL_UI_SUBMIT] = &fl_js_submit_event_interface,
        [FL_UI_VALUE] = &fl_js_event_interface,
    };
    const fl_ui_event *detail = native->detail;
    fl_js_event *event = fl_js_event_create(ctx, interfaces[detail->kind], native->type);
    if (!event)
        return NULL;
    /* Only the events of entering and leaving neither bubble nor come with the focus. */
    event->composed = native->bubbles || detail->kind == FL_UI_FOCUS;
    if (detail->kind == FL_UI_SUBMIT)
        ((submit_event *)event)->submitter = fl_js_wrap(ctx, detail->related);
    else if (detail->kind != FL_UI_VALUE)
        fill_ui_event(ctx, (fl_js_ui_event *)event, native);
    return event;
}
