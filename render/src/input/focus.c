/* https://html.spec.whatwg.org/multipage/interaction.html#focus */
#include "frameloop/scroll.h"
#include "input/control.h"

#include <limits.h>

fl_node *fl_document_focused(const fl_document *document) {
    return document->input->focused;
}

static bool is_focusable_by_nature(const fl_node *element) {
    return element->tag == FL_TAG_BUTTON || element->tag == FL_TAG_INPUT || element->tag == FL_TAG_SELECT ||
           element->tag == FL_TAG_TEXTAREA || fl_is_link(element) || fl_is_summary(element);
}

int fl_node_tab_index(const fl_node *element) {
    int index = is_focusable_by_nature(element) || element->tag == FL_TAG_A ? 0 : -1;
    fl_integer_attribute(element, "tabindex", &index);
    return index;
}

/* Needs a clean style. */
bool fl_can_have_focus(const fl_node *element) {
    return element->type == FL_ELEMENT_NODE && fl_node_has_box(element) &&
           (is_focusable_by_nature(element) || fl_integer_attribute(element, "tabindex", &(int){0})) &&
           !fl_style_is(element->style, FL_CSS_VISIBILITY, FL_KEY_HIDDEN) && !fl_control_is_disabled(element);
}

static void show_focus(const struct fl_input_state *state, fl_node *element, bool has_focus) {
    if (!element)
        return;
    bool is_field = fl_control_kind_of(element) == FL_CONTROL_TEXT;
    fl_node_set_state(element, FL_STATE_FOCUS, has_focus);
    fl_node_set_state(element, FL_STATE_FOCUS_VISIBLE,
                      has_focus && (is_field || !state->focus_follows_mouse));
    if (is_field) /* for the caret */
        fl_node_invalidate(element, FL_DIRTY_PAINT);
}

static void set_focused(struct fl_input_state *state, fl_node *element) {
    show_focus(state, state->focused, false);
    fl_move_state(&state->focused, element, FL_STATE_FOCUS_WITHIN);
    show_focus(state, element, true);
}

static void fire(fl_node *element, const char *type, unsigned flags, fl_node *related) {
    fl_fire_ui(element, type, flags, NULL, (fl_ui_event){FL_UI_FOCUS, .related = related});
}

/* A listener that moves the focus itself has the last word. */
static void move_focus(fl_document *document, fl_node *to) {
    struct fl_input_state *state = document->input;
    if (state->focused == to)
        return;
    fl_node *from = fl_node_retain(state->focused);
    fl_node_retain(to);
    if (from) {
        set_focused(state, NULL);
        fl_control_commit(from);
        fire(from, "blur", 0, state->focused ? NULL : to);
        fire(from, "focusout", FL_BUBBLES, state->focused ? NULL : to);
        fl_update_style(document);
    }
    if (to && !state->focused && fl_can_have_focus(to)) {
        set_focused(state, to);
        state->autofocus_done = true;
        state->tab_start = to->serial;
        fire(to, "focus", 0, from);
        if (state->focused == to)
            fire(to, "focusin", FL_BUBBLES, from);
    }
    fl_node_release(to);
    fl_node_release(from);
}

void fl_node_focus(fl_node *element, bool scrolls_into_view) {
    if (!element || !element->connected)
        return;
    fl_document *document = element->document;
    fl_document_force_layout(document);
    if (!fl_can_have_focus(element))
        return;
    move_focus(document, fl_node_retain(element));
    if (scrolls_into_view && document->input->focused == element)
        fl_node_scroll_into_view(
            element, (fl_scroll_options){FL_ALIGN_CENTER, FL_ALIGN_CENTER, .only_if_needed = true});
    fl_node_release(element);
}

void fl_node_blur(fl_node *element) {
    if (element && element->document->input->focused == element)
        move_focus(element->document, NULL);
}

void fl_focus_by_press(fl_node *target) {
    fl_document *document = target->document;
    fl_update_style(document);
    fl_node *element = target;
    while (element && !fl_can_have_focus(element))
        element = element->parent;
    document->input->tab_start = target->serial;
    document->input->focus_follows_mouse = true;
    move_focus(document, element);
}

/* Positive indexes come first; then it is the order of the tree. */
static int64_t tab_rank(const fl_node *element, int64_t position) {
    int index = fl_node_tab_index(element);
    return (int64_t)(index > 0 ? index : INT_MAX) * (FL_MAX_NODES + 1) + position;
}

static fl_node *next_tab_stop(fl_document *document, const fl_node *start, int direction) {
    int64_t position = 0;
    for (const fl_node *node = document->node; start && node != start; node = fl_node_following(node, NULL))
        position++;
    int64_t after = start ? direction * tab_rank(start, position) : INT64_MIN, least = INT64_MAX;
    fl_node *next = NULL;
    position = 0;
    for (fl_node *node = document->node; node; node = fl_node_following(node, NULL), position++) {
        if (!fl_can_have_focus(node) || fl_node_tab_index(node) < 0)
            continue;
        int64_t rank = direction * tab_rank(node, position);
        if (rank > after && rank < least && !fl_radio_is_passed_over(node, start)) {
            least = rank;
            next = node;
        }
    }
    return next;
}

/* Past the last stop, a browser's own controls would have the focus. */
void fl_focus_by_tab(fl_document *document, bool backwards) {
    struct fl_input_state *state = document->input;
    fl_update_style(document);
    const fl_node *start = state->focused ? state->focused : fl_connected_node(document, state->tab_start);
    fl_node *next = next_tab_stop(document, start, backwards ? -1 : 1);
    state->tab_start = 0;
    if (!next) {
        move_focus(document, NULL);
        return;
    }
    if (next->tag == FL_TAG_INPUT)
        fl_control_select(next, (fl_selection){.end = SIZE_MAX});
    fl_node_focus(next, true);
}

void fl_input_note_insertion(fl_node *element) {
    fl_document *document = element->document;
    fl_uncheck_other_radios(element);
    if (document->input->autofocus_done || !fl_node_attribute(element, "autofocus"))
        return;
    if (!FL_PUSH(document->input->autofocus, element->serial))
        fl_document_out_of_memory(document);
    fl_request_step(document->loop, FL_STEP_INPUT);
}

/* https://html.spec.whatwg.org/multipage/interaction.html#flush-autofocus-candidates */
void fl_update_focus(fl_document *document) {
    struct fl_input_state *state = document->input;
    for (size_t i = 0; i < state->autofocus.count && !state->autofocus_done; i++)
        fl_node_focus(fl_connected_node(document, state->autofocus.items[i]), true);
    state->autofocus.count = 0;
    if (!state->focused || fl_can_have_focus(state->focused))
        return;
    fl_update_style(document); /* it may have come back since the last frame */
    if (!fl_can_have_focus(state->focused))
        move_focus(document, NULL);
}

void fl_focus_note_removal(struct fl_input_state *state, fl_node *root) {
    if (root->state & FL_STATE_FOCUS_WITHIN)
        set_focused(state, NULL);
}
