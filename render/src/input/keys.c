/* Key events, and what they do by default. https://w3c.github.io/uievents/#events-keyboard-event-order */
#include "input/control.h"

/* The caller releases it. */
static fl_node *key_target(const fl_document *document) {
    fl_node *target = document->input->focused ? document->input->focused : fl_document_body(document);
    return fl_node_retain(target ? target : fl_document_root(document));
}

static bool is_button(const fl_node *element) {
    return element->tag == FL_TAG_BUTTON || fl_control_kind_of(element) == FL_CONTROL_BUTTON ||
           fl_is_summary(element);
}

static bool takes_space(const fl_node *element) {
    return is_button(element) || fl_is_checkable(element);
}

/* False if the key means nothing to the element. */
static bool offer_to(fl_node *element, const fl_input *input) {
    struct fl_input_state *state = element->document->input;
    if (fl_is_key(input, " ") && takes_space(element)) {
        state->space_on = element->serial;
        fl_set_mouse_state(element->document, FL_STATE_ACTIVE, element);
        return true;
    }
    if (fl_is_key(input, "Enter") && fl_is_link(element)) {
        fl_click(element, input, NULL);
        return true;
    }
    fl_control_kind kind = fl_control_kind_of(element);
    return kind == FL_CONTROL_TEXT    ? fl_step_by_key(element, input) || fl_edit_by_key(element, input)
           : kind == FL_CONTROL_RANGE ? fl_step_by_key(element, input)
                                      : kind == FL_CONTROL_RADIO && fl_choose_radio_by_key(element, input);
}

static void act_on_key_down(fl_node *target, const fl_input *input) {
    fl_document *document = target->document;
    if (input->alt || input->meta)
        return;
    if (fl_is_key(input, "Tab") && !input->control)
        fl_focus_by_tab(document, input->shift);
    else if (!(target == document->input->focused && offer_to(target, input)) && !fl_is_key(input, " "))
        fl_scroll_by_key(document, input);
}

static void act_on_character(fl_node *target, const fl_input *input) {
    bool is_enter = fl_is_key(input, "Enter");
    if (fl_control_is_disabled(target))
        return;
    if (is_enter && is_button(target)) {
        fl_click(target, input, NULL);
    } else if (fl_control_kind_of(target) == FL_CONTROL_TEXT) {
        if (fl_type_into(target, input) && is_enter && target->tag == FL_TAG_INPUT) {
            fl_control_commit(target);
            fl_submit_implicitly(target, input);
        }
    } else if (is_enter && target->tag == FL_TAG_INPUT) {
        fl_submit_implicitly(target, input);
    } else if (fl_is_key(input, " ") && !takes_space(target)) {
        fl_scroll_by_key(target->document, input);
    }
}

/* 0 for a key that has no `keypress`. */
static gunichar character_of(const fl_input *input) {
    if (input->control || input->alt || input->meta)
        return 0;
    return fl_is_key(input, "Enter")            ? '\r'
           : g_utf8_strlen(input->key, -1) == 1 ? g_utf8_get_char(input->key)
                                                : 0;
}

static void press(fl_document *document, const fl_input *input, fl_ui_event detail) {
    fl_node *target = key_target(document);
    bool allowed = target && fl_fire_ui(target, "keydown", FL_ORDINARY, input, detail);
    if (allowed)
        act_on_key_down(target, input);
    bool followed_link = allowed && fl_is_link(target) && fl_is_key(input, "Enter");
    fl_node_release(target);
    detail.key_code = detail.char_code = character_of(input);
    if (!allowed || followed_link || !detail.char_code || !(target = key_target(document)))
        return;
    if (fl_fire_ui(target, "keypress", FL_ORDINARY, input, detail))
        act_on_character(target, input);
    fl_node_release(target);
}

static void release(fl_document *document, const fl_input *input, fl_ui_event detail) {
    struct fl_input_state *state = document->input;
    fl_node *target = key_target(document);
    bool allowed = fl_fire_ui(target, "keyup", FL_ORDINARY, input, detail);
    if (fl_is_key(input, " ") && state->space_on) {
        bool clicks = allowed && target && target->serial == state->space_on;
        state->space_on = 0;
        fl_set_mouse_state(document, FL_STATE_ACTIVE, NULL);
        if (clicks && !(fl_control_kind_of(target) == FL_CONTROL_RADIO && fl_control_is_checked(target)))
            fl_click(target, input, NULL);
    }
    fl_node_release(target);
}

void fl_dispatch_key(fl_document *document, const fl_input *given) {
    struct fl_input_state *state = document->input;
    fl_input input = *given;
    if (input.type == FL_INPUT_KEY_DOWN && !input.control && !input.alt && !input.meta) {
        state->focus_follows_mouse = false;
        if (state->focused)
            fl_node_set_state(state->focused, FL_STATE_FOCUS_VISIBLE, true);
    }
    fl_ui_event detail = fl_identify_key(&input);
    (input.type == FL_INPUT_KEY_DOWN ? press : release)(document, &input, detail);
}
