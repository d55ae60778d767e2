/* What a click does: to checkboxes, labels, links, and the buttons of forms.
 * https://dom.spec.whatwg.org/#eventtarget-activation-behavior */
#include "frameloop/scroll.h"
#include "input/control.h"

/* An element that is in the middle of an action, which its listeners cannot start again. It is on the stack.
 */
struct fl_busy {
    const fl_node *element;
    const char *action;
    const struct fl_busy *outer;
};

static bool enter(struct fl_busy *busy, fl_node *element, const char *action) {
    struct fl_input_state *state = element->document->input;
    for (const struct fl_busy *each = state->busy; each; each = each->outer)
        if (each->element == element && strcmp(each->action, action) == 0)
            return false;
    *busy = (struct fl_busy){fl_node_retain(element), action, state->busy};
    state->busy = busy;
    return true;
}

static void leave(const struct fl_busy *busy, fl_node *element) {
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

fl_node *fl_control_form(const fl_node *element) {
    const char *id = element->connected ? fl_node_attribute(element, "form") : NULL;
    fl_node *form = id ? fl_document_element_by_id(element->document, id) : element->parent;
    while (!id && form && form->tag != FL_TAG_FORM)
        form = form->parent;
    return form && form->tag == FL_TAG_FORM ? form : NULL;
}

fl_node *fl_tree_root(const fl_node *node) {
    while (node->parent)
        node = node->parent;
    return (fl_node *)node;
}

bool fl_form_lists(const fl_node *form, const fl_node *node) {
    return (*fl_control_type(node) || node->tag == FL_TAG_SELECT || node->tag == FL_TAG_FIELDSET) &&
           fl_control_form(node) == form;
}

fl_node *fl_form_next_control(const fl_node *form, const fl_node *after) {
    fl_node *node = after ? fl_node_following(after, NULL) : fl_tree_root(form);
    while (node && !fl_form_lists(form, node))
        node = fl_node_following(node, NULL);
    return node;
}

static bool lacks_value(fl_node *control) {
    if (!fl_node_attribute(control, "required") || fl_node_attribute(control, "readonly") ||
        fl_control_is_disabled(control))
        return false;
    if (fl_is_checkable(control))
        return !fl_control_is_checked(control) && !fl_checked_radio_beside(control);
    return fl_control_kind_of(control) == FL_CONTROL_TEXT && !*fl_control_value(control);
}

/* DEVIATION: `required` is the only constraint that is checked. */
static bool validate(fl_node *form) {
    g_autoptr(GPtrArray) invalid = g_ptr_array_new_with_free_func((GDestroyNotify)fl_node_release);
    for (fl_node *each = fl_form_next_control(form, NULL); each; each = fl_form_next_control(form, each))
        if (lacks_value(each))
            g_ptr_array_add(invalid, fl_node_retain(each));
    fl_node *first = NULL;
    for (size_t i = 0; i < invalid->len; i++)
        if (fl_document_fire(form->document, invalid->pdata[i],
                             (fl_dom_event){"invalid", .cancelable = true}) &&
            !first)
            first = invalid->pdata[i];
    fl_node_focus(first, true);
    return !invalid->len;
}

void fl_form_request_submit(fl_node *form, fl_node *submitter) {
    struct fl_busy busy;
    if (!form || !form->connected || !enter(&busy, form, "submit"))
        return;
    bool is_checked = !fl_node_attribute(form, "novalidate") &&
                      !(submitter && fl_node_attribute(submitter, "formnovalidate"));
    if ((!is_checked || validate(form)) &&
        fl_fire_ui(form, "submit", FL_ORDINARY, NULL, (fl_ui_event){FL_UI_SUBMIT, .related = submitter}))
        fl_document_warn(form->document, fl_node_origin(form), "a form was submitted, but nothing navigates");
    leave(&busy, form);
}

void fl_form_reset(fl_node *form) {
    struct fl_busy busy;
    if (!form || !enter(&busy, form, "reset"))
        return;
    if (fl_document_fire(form->document, form, (fl_dom_event){"reset", .bubbles = true, .cancelable = true}))
        for (fl_node *each = fl_form_next_control(form, NULL); each; each = fl_form_next_control(form, each))
            fl_control_reset(each);
    leave(&busy, form);
}

/* https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#implicit-submission */
void fl_submit_implicitly(fl_node *field, const fl_input *input) {
    fl_node *form = fl_control_form(field);
    size_t fields = 0;
    for (fl_node *each = form ? fl_form_next_control(form, NULL) : NULL; each;
         each = fl_form_next_control(form, each)) {
        if (has_type(each, "submit")) {
            fl_click(each, input, NULL);
            return;
        }
        fields += each->tag == FL_TAG_INPUT && fl_control_kind_of(each) == FL_CONTROL_TEXT;
    }
    if (fields == 1)
        fl_form_request_submit(form, NULL);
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
        !enter(&busy, element, input ? "user's click" : "click"))
        return;
    click own = {element, input, pointer};
    activate(&own, true, fire_click, &own);
    leave(&busy, element);
}

void fl_node_click(fl_node *element) {
    fl_click(element, NULL, NULL);
}
