/* Moves, presses and releases, in Chromium's order. https://w3c.github.io/pointerevents/ */
#include "input/control.h"

/* Presses that are this close count as one run of clicks. */
#define CLICK_INTERVAL FL_MS(500)
#define CLICK_DISTANCE 2.0F

unsigned fl_button_bit(int button) {
    return button == 1 ? 4 : button == 2 ? 2 : 1U << button;
}

static fl_point position(const fl_input *input) {
    return (fl_point){input->x, input->y};
}

/* An inline element has no corner of its own, and uses its block's. */
fl_point fl_node_offset_of_point(fl_node *element, fl_point point) {
    fl_document_force_layout(element->document);
    while (element && (!fl_node_has_box(element) || element->box.is_inline))
        element = element->parent;
    if (!element)
        return point;
    point = fl_point_in_box(element, point);
    return (fl_point){point.x - element->box.border[FL_LEFT], point.y - element->box.border[FL_TOP]};
}

static bool is_in_disabled_control(const fl_node *node) {
    for (; node; node = node->parent)
        if (node->tag != FL_TAG_FIELDSET && fl_control_is_disabled(node))
            return true;
    return false;
}

static fl_node *route(fl_document *document, const fl_input *input) {
    fl_mouse *mouse = &document->input->mouse;
    mouse->last = *input;
    mouse->is_known = true;
    return fl_route_mouse(document, input->type == FL_INPUT_MOUSE_MOVE);
}

/* A pointer event's listener may have removed the target: the mouse event then goes to what was around it. */
static fl_node *still_there(const fl_mouse *mouse, fl_node *target) {
    return target->connected ? target : mouse->mouse_events.element;
}

void fl_dispatch_moves(fl_document *document, const fl_input *moves, size_t count) {
    fl_mouse *mouse = &document->input->mouse;
    const fl_input *input = &moves[count - 1];
    fl_point from = position(mouse->is_known ? &mouse->last : moves);
    fl_node *target = route(document, input);
    if (!target)
        return;
    fl_ui_event detail = {FL_UI_MOUSE, .buttons = mouse->buttons, .is_move = true, .moved_from = from};
    fl_ui_event pointer = detail;
    pointer.kind = FL_UI_POINTER;
    pointer.button = -1;
    pointer.coalesced = moves;
    pointer.coalesced_count = count;
    fl_fire_ui(target, "pointermove", FL_ORDINARY, input, pointer);
    bool allowed =
        mouse->is_muted || fl_fire_ui(still_there(mouse, target), "mousemove", FL_ORDINARY, input, detail);
    fl_node *slider = fl_connected_node(document, mouse->slider);
    if (allowed && slider)
        fl_drag_range(slider, position(input), false);
    fl_node_release(target);
}

static void count_click(fl_mouse *mouse, const fl_input *input) {
    const fl_input *last = &mouse->last_press;
    bool follows = last->button == input->button && input->time - last->time <= CLICK_INTERVAL &&
                   fabsf(input->x - last->x) <= CLICK_DISTANCE && fabsf(input->y - last->y) <= CLICK_DISTANCE;
    mouse->clicks = follows ? MIN(mouse->clicks + 1, 3) : 1;
    mouse->last_press = *input;
}

/* The pointer is down from the first button to the last; those in between only move it. Gives false if either
 * event was prevented. */
static bool fire_button_events(fl_node *target, const fl_input *input, bool is_only_button) {
    fl_mouse *mouse = &target->document->input->mouse;
    bool down = input->type == FL_INPUT_MOUSE_DOWN;
    const char *type = !is_only_button ? "pointermove" : down ? "pointerdown" : "pointerup";
    fl_ui_event detail = {FL_UI_POINTER, .button = input->button, .buttons = mouse->buttons};
    bool allowed = fl_fire_ui(target, type, FL_ORDINARY, input, detail);
    if (down && is_only_button)
        mouse->is_muted = !allowed;
    if (mouse->is_muted || is_in_disabled_control(target))
        return !mouse->is_muted;
    detail.kind = FL_UI_MOUSE;
    detail.is_button = true;
    detail.clicks = mouse->pressed ? mouse->clicks : 0;
    return fl_fire_ui(still_there(mouse, target), down ? "mousedown" : "mouseup", FL_ORDINARY, input, detail);
}

static void warn_of_unsupported(const fl_node *target) {
    for (const fl_node *node = target; node && node->type == FL_ELEMENT_NODE; node = node->parent) {
        const char *editable = fl_node_attribute(node, "contenteditable");
        const char *what = node->tag == FL_TAG_SELECT                   ? "opening a <select>"
                           : editable && strcmp(editable, "false") != 0 ? "contenteditable"
                           : g_strcmp0(fl_node_attribute(node, "draggable"), "true") == 0 ? "drag and drop"
                                                                                          : NULL;
        if (what)
            fl_document_warn(node->document, fl_node_origin(node), "%s is not supported", what);
    }
}

static void act_on_press(fl_node *target, const fl_input *input) {
    fl_mouse *mouse = &target->document->input->mouse;
    bool is_usable = input->button == 0 && !fl_control_is_disabled(target);
    if (is_usable && fl_control_kind_of(target) == FL_CONTROL_RANGE) {
        mouse->slider = mouse->pending_capture = target->serial;
        fl_drag_range(target, position(input), true);
    }
    fl_focus_by_press(target);
    if (is_usable && fl_control_kind_of(target) == FL_CONTROL_TEXT)
        fl_place_caret(target, position(input), mouse->clicks);
    if (is_usable)
        warn_of_unsupported(target);
}

void fl_dispatch_press(fl_document *document, const fl_input *input) {
    fl_mouse *mouse = &document->input->mouse;
    mouse->buttons |= fl_button_bit(input->button);
    fl_node *target = route(document, input);
    if (!target)
        return;
    mouse->pressed = target->serial;
    count_click(mouse, input);
    fl_set_mouse_state(document, FL_STATE_ACTIVE, target);
    if (fire_button_events(target, input, mouse->buttons == fl_button_bit(input->button)))
        act_on_press(target, input);
    if (input->button == 2)
        fl_fire_ui(still_there(mouse, target), "contextmenu", FL_ORDINARY, input,
                   (fl_ui_event){FL_UI_CLICK, .button = input->button, .buttons = mouse->buttons});
    fl_node_release(target);
}

static void click(fl_node *element, const fl_input *input) {
    if (!element || !element->connected || is_in_disabled_control(element))
        return;
    const fl_mouse *mouse = &element->document->input->mouse;
    fl_ui_event detail = {FL_UI_CLICK, .button = input->button, .buttons = mouse->buttons,
                          .clicks = mouse->clicks};
    if (input->button != 0) {
        fl_fire_ui(element, "auxclick", FL_ORDINARY, input, detail);
        return;
    }
    fl_click(fl_node_retain(element), input, &detail);
    detail.kind = FL_UI_MOUSE;
    detail.is_button = true;
    if (detail.clicks == 2 && element->connected)
        fl_fire_ui(element, "dblclick", FL_ORDINARY, input, detail);
    fl_node_release(element);
}

void fl_dispatch_release(fl_document *document, const fl_input *input) {
    fl_mouse *mouse = &document->input->mouse;
    mouse->buttons &= ~fl_button_bit(input->button);
    fl_set_mouse_state(document, FL_STATE_ACTIVE, NULL);
    fl_node *target = route(document, input);
    bool was_captured = mouse->capture;
    if (target)
        fire_button_events(target, input, !mouse->buttons);
    if (input->button == 0) {
        fl_node *slider = fl_connected_node(document, mouse->slider);
        mouse->slider = 0;
        fl_control_commit(slider);
    }
    if (!mouse->buttons) {
        mouse->is_muted = false;
        mouse->pending_capture = 0;
        fl_settle_capture(document);
    }
    fl_node *pressed = fl_connected_node(document, mouse->pressed);
    mouse->pressed = 0;
    click(pressed && was_captured ? target : fl_common_ancestor(target, pressed), input);
    fl_node_release(target);
    if (was_captured)
        fl_node_release(fl_route_mouse(document, true));
}
