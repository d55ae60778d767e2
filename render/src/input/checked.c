/* Checkboxes, and groups of radio buttons.
 * https://html.spec.whatwg.org/multipage/input.html#radio-button-group
 */
#include "input/control.h"

bool fl_is_checkable(const fl_node *element) {
    return fl_control_kind_of(element) == FL_CONTROL_CHECKBOX ||
           fl_control_kind_of(element) == FL_CONTROL_RADIO;
}

bool fl_control_is_checked(const fl_node *element) {
    return element->state & FL_STATE_CHECKED;
}

/* NULL unless it is a radio button that can be in a group. */
static const char *group_name(const fl_node *element) {
    const char *name =
        fl_control_kind_of(element) == FL_CONTROL_RADIO ? fl_node_attribute(element, "name") : NULL;
    return name && *name ? name : NULL;
}

static bool are_grouped(const fl_node *a, const fl_node *b) {
    return a != b && group_name(a) && g_strcmp0(group_name(a), group_name(b)) == 0 &&
           fl_control_form(a) == fl_control_form(b) && fl_tree_root(a) == fl_tree_root(b);
}

/* The checked ones are listed by name, so that checking one needs no search of the tree. */
static GPtrArray *checked_named(const fl_document *document, const char *name) {
    return name && document->input ? g_hash_table_lookup(document->input->radios, name) : NULL;
}

void fl_unlist_radio(fl_node *element) {
    g_autofree char *name = g_steal_pointer(&element->control->radio_name);
    GPtrArray *list = checked_named(element->document, name);
    if (list && g_ptr_array_remove(list, element) && !list->len)
        g_hash_table_remove(element->document->input->radios, name);
}

static void list_radio(fl_node *element, const char *name) {
    GPtrArray *list = checked_named(element->document, name);
    if (!list)
        g_hash_table_insert(element->document->input->radios, g_strdup(name), list = g_ptr_array_new());
    g_ptr_array_add(list, element);
    element->control->radio_name = g_strdup(name);
}

fl_node *fl_checked_radio_beside(const fl_node *radio) {
    const GPtrArray *list = checked_named(radio->document, group_name(radio));
    for (size_t i = 0; list && i < list->len; i++)
        if (are_grouped(radio, list->pdata[i]))
            return list->pdata[i];
    return NULL;
}

void fl_uncheck_other_radios(fl_node *element) {
    for (fl_node *other; fl_control_is_checked(element) && (other = fl_checked_radio_beside(element));)
        fl_set_checkedness(other, false);
}

void fl_set_checkedness(fl_node *element, bool checked) {
    if (checked != fl_control_is_checked(element))
        fl_node_invalidate(element, FL_DIRTY_PAINT);
    fl_node_set_state(element, FL_STATE_CHECKED, checked);
    fl_unlist_radio(element);
    if (checked && group_name(element))
        list_radio(element, group_name(element));
    fl_uncheck_other_radios(element);
}

void fl_control_set_checked(fl_node *element, bool checked) {
    if (element->tag != FL_TAG_INPUT)
        return;
    fl_loop_charge(element->document->loop, FL_COST_DOM_CHANGE, 1);
    fl_control_of(element)->checked_is_dirty = true;
    fl_set_checkedness(element, checked);
}

bool fl_radio_is_passed_over(const fl_node *element, const fl_node *start) {
    return (start && are_grouped(element, start)) || fl_checked_radio_beside(element);
}

/* The arrows go round. */
bool fl_choose_radio_by_key(fl_node *radio, const fl_input *input) {
    bool forwards = fl_has_token("ArrowDown ArrowRight", input->key);
    if (!forwards && !fl_has_token("ArrowUp ArrowLeft", input->key))
        return false;
    fl_node *root = radio->document->node, *next = NULL;
    fl_update_style(radio->document);
    for (fl_node *node = radio; !(forwards && next);) {
        node = fl_node_following(node, NULL);
        if ((node = node ? node : root) == radio)
            break;
        if (are_grouped(radio, node) && fl_can_have_focus(node))
            next = node;
    }
    fl_node_focus(fl_node_retain(next), true);
    fl_click(next, input, NULL);
    fl_node_release(next);
    return true;
}
