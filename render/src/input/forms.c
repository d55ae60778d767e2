/* The controls of a form, and submitting and resetting it. https://html.spec.whatwg.org/multipage/forms.html
 */
#include "input/control.h"

fl_node *fl_control_form(const fl_node *element) {
    const char *id = element->connected ? fl_node_attribute(element, "form") : NULL;
    fl_node *form = id ? fl_document_element_by_id(element->document, id) : element->parent;
    while (!id && form && form->tag != FL_TAG_FORM)
        form = form->parent;
    return form && form->tag == FL_TAG_FORM ? form : NULL;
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
    if (!form || !form->connected || !fl_begin_action(&busy, form, "submit"))
        return;
    bool is_checked = !fl_node_attribute(form, "novalidate") &&
                      !(submitter && fl_node_attribute(submitter, "formnovalidate"));
    if ((!is_checked || validate(form)) &&
        fl_fire_ui(form, "submit", FL_ORDINARY, NULL, (fl_ui_event){FL_UI_SUBMIT, .related = submitter}))
        fl_document_warn(form->document, fl_node_origin(form), "a form was submitted, but nothing navigates");
    fl_end_action(&busy, form);
}

void fl_form_reset(fl_node *form) {
    struct fl_busy busy;
    if (!form || !fl_begin_action(&busy, form, "reset"))
        return;
    if (fl_document_fire(form->document, form, (fl_dom_event){"reset", .bubbles = true, .cancelable = true}))
        for (fl_node *each = fl_form_next_control(form, NULL); each; each = fl_form_next_control(form, each))
            fl_control_reset(each);
    fl_end_action(&busy, form);
}

/* https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#implicit-submission */
void fl_submit_implicitly(fl_node *field, const fl_input *input) {
    fl_node *form = fl_control_form(field);
    size_t fields = 0;
    for (fl_node *each = form ? fl_form_next_control(form, NULL) : NULL; each;
         each = fl_form_next_control(form, each)) {
        if (strcmp(fl_control_type(each), "submit") == 0) {
            fl_click(each, input, NULL);
            return;
        }
        fields += each->tag == FL_TAG_INPUT && fl_control_kind_of(each) == FL_CONTROL_TEXT;
    }
    if (fields == 1)
        fl_form_request_submit(form, NULL);
}
