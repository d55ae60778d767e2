/* The elements that the style stage generates: markers, ::before, ::after and the text of form controls. */
#include "dom/document_state.h"

static void set_text(fl_node *generated, const char *text) {
    fl_node *child = generated->first_child;
    if (child && strcmp(child->text, text) == 0)
        return;
    if (child) {
        g_free(child->text);
        child->text = fl_copy_text(text);
    } else if ((child = fl_node_create(generated->document, FL_TEXT_NODE, text))) {
        generated->first_child = generated->last_child = child;
        child->parent = generated;
    }
    fl_node_invalidate(child, FL_DIRTY_TEXT);
}

fl_node *fl_node_set_generated(fl_node *element, fl_pseudo pseudo, const char *text) {
    static const char *const names[FL_NO_PSEUDO] = {"::marker", "::before", "::value", "::after"};
    fl_node *generated = element->generated[pseudo];
    if (generated && !text) {
        fl_node_unrender(generated);
        generated->parent = element->generated[pseudo] = NULL;
        generated->connected = false;
        fl_node_release(generated);
        return NULL;
    }
    if (!generated && text &&
        (generated = fl_node_create(element->document, FL_ELEMENT_NODE, names[pseudo]))) {
        element->generated[pseudo] = generated;
        generated->parent = element;
        generated->pseudo = pseudo;
        generated->connected = true;
        fl_node_invalidate(element, FL_DIRTY_LAYOUT);
        fl_node_invalidate(element, FL_DIRTY_PAINT);
    }
    if (generated)
        set_text(generated, text);
    return generated;
}
