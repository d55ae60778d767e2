/* What a click does: to checkboxes, labels, links, and the buttons of forms.
 * https://dom.spec.whatwg.org/#eventtarget-activation-behavior */
#include "frameloop/scroll.h"
#include "input/control.h"

bool fl_begin_action(struct fl_busy *busy, fl_node *element, const char *action) {
    struct fl_input_state *state = element->document->input;
    for (const struct fl_busy *each = state->busy; each; each = each->outer)
        if (each->element == element && strcmp(each->action, action) == 0)
            return false;
    *busy = (struct fl_busy){fl_node_retain(element), action, state->busy};
    state->busy = busy;
    return true;
}

void fl_end_action(const struct fl_busy *busy, fl_node *element) {
    element->document->input->busy = busy->outer;
    fl_node_release(element);
}

bool fl_is_link(const fl_node *element) {
    return element->tag == FL_TAG_A && fl_node_attribute(element, "href");
}

bool fl_is_summary(const fl_node *element) {
    return fl_node_is(element, "summary") && element->parent && fl_node_is(element->parent, "details");
}

static bool is_labelable(const fl_node *node) {
    return node->tag == FL_TAG_BUTTON || node->tag == FL_TAG_SELECT ||
           fl_control_kind_of(node) != FL_CONTROL_NONE;
}

static bool has_type(const fl_node *element, const char *type) {
    return strcmp(fl_control_type(element), type) == 0;
}

fl_node *fl_label_control(const fl_node *label) {
    const char *id = fl_node_attribute(label, "for");
    if (id) {
        fl_node *named = label->connected ? fl_document_element_by_id(label->document, id) : NULL;
        return named && is_labelable(named) ? named : NULL;
    }
    fl_node *node = fl_node_following(label, label);
    while (node && !is_labelable(node))
        node = fl_node_following(node, label);
    return node;
}

typedef struct {
    fl_node *target;
    const fl_input *input;
    const fl_ui_event *pointer;
} click;

static bool is_interactive(const fl_node *node) {
    return is_labelable(node) ? node->tag != FL_TAG_PROGRESS
                              : node->tag == FL_TAG_LABEL || fl_is_link(node) || fl_is_summary(node);
}

static void follow_label(fl_node *label, const click *cause) {
    fl_node *control = fl_label_control(label);
    if (!control || fl_node_contains(control, cause->target))
        return;
    fl_node_focus(fl_node_retain(control), true);
    fl_click(control, cause->input, cause->pointer);
    fl_node_release(control);
}

/* DEVIATION: a link to a part of the page scrolls there, but the page's address stays as it is. */
static void follow_link(const fl_node *link) {
    fl_document *document = link->document;
    const char *href = fl_node_attribute(link, "href");
    if (*href != '#' || fl_target_has_listener(&document->window, "hashchange"))
        fl_document_warn(document, fl_node_origin(link),
                         "the link to '%.200s' was followed, but nothing navigates", href);
    if (*href != '#')
        return;
    fl_node *part = fl_document_element_by_id(document, href + 1);
    if (part)
        fl_node_scroll_into_view(part, (fl_scroll_options){.across = FL_ALIGN_NEAREST});
    else if (!href[1] || g_ascii_strcasecmp(href, "#top") == 0)
        fl_node_scroll_to(document->node, (fl_point){0}, FL_SCROLL_AUTO);
}

static void toggle_details(fl_node *details) {
    fl_node_set_attribute(details, "open", fl_node_attribute(details, "open") ? NULL : "");
    if (fl_target_has_listener(&details->target, "toggle"))
        fl_document_warn(details->document, fl_node_origin(details), "the toggle event is not supported");
}

static void act(fl_node *element, const click *cause) {
    if (fl_control_is_disabled(element))
        return;
    if (element->tag == FL_TAG_LABEL)
        follow_label(element, cause);
    else if (fl_is_link(element))
        follow_link(element);
    else if (fl_is_summary(element))
        toggle_details(element->parent);
    else if (has_type(element, "submit"))
        fl_form_request_submit(fl_control_form(element), element);
    else if (has_type(element, "reset"))
        fl_form_reset(fl_control_form(element));
}

/* Listeners see the new state, and may prevent it from staying. */
static bool toggle_around(fl_node *element, bool (*dispatch)(void *), void *data) {
    bool is_radio = fl_control_kind_of(element) == FL_CONTROL_RADIO,
         was_checked = fl_control_is_checked(element);
    fl_node *previous = fl_node_retain(is_radio ? fl_checked_radio_beside(element) : NULL);
    fl_control_set_checked(element, is_radio || !was_checked);
    bool allowed = dispatch(data);
    if (!allowed) {
        fl_control_set_checked(previous ? previous : element, previous || was_checked);
    } else if (element->connected && fl_control_is_checked(element) != was_checked) {
        fl_fire_input(element);
        fl_control_fire(element, "change");
    }
    fl_node_release(previous);
    return allowed;
}

static bool activate(const click *cause, bool bubbles, bool (*dispatch)(void *), void *data) {
    fl_node *element = cause->target;
    while (element && !is_interactive(element))
        element = bubbles ? element->parent : NULL;
    if (!element)
        return dispatch(data);
    fl_node_retain(element);
    bool toggles = fl_is_checkable(element);
    bool allowed = toggles ? toggle_around(element, dispatch, data) : dispatch(data);
    if (allowed && !toggles)
        act(element, cause);
    fl_node_release(element);
    return allowed;
}

bool fl_node_activate(fl_node *target, bool bubbles, bool (*dispatch)(void *data), void *data) {
    bool allowed = activate(&(click){.target = fl_node_retain(target)}, bubbles, dispatch, data);
    fl_node_release(target);
    return allowed;
}

static bool fire_click(void *data) {
    const click *own = data;
    return fl_fire_ui(own->target, "click", FL_ORDINARY, own->input,
                      own->pointer ? *own->pointer : (fl_ui_event){.kind = FL_UI_CLICK});
}

void fl_click(fl_node *element, const fl_input *input, const fl_ui_event *pointer) {
    struct fl_busy busy;
    /* A listener of a user's click may still call click(). */
    if (!element || fl_control_is_disabled(element) ||
        !fl_begin_action(&busy, element, input ? "user's click" : "click"))
        return;
    click own = {element, input, pointer};
    activate(&own, true, fire_click, &own);
    fl_end_action(&busy, element);
}

void fl_node_click(fl_node *element) {
    fl_click(element, NULL, NULL);
}
