/* Changes mark; the frame does the work. */
#include "dom/document_state.h"
#include "layout/text.h"

#include <stdlib.h>

static void mark_ancestors(fl_node *node, unsigned flag) {
    for (fl_node *ancestor = node->parent; ancestor && !(ancestor->dirty & flag); ancestor = ancestor->parent)
        ancestor->dirty |= flag;
}

void fl_node_invalidate(fl_node *node, unsigned flag) {
    if (!node)
        return;
    fl_document *document = node->document;
    if (flag & (FL_DIRTY_STYLE | FL_DIRTY_STYLE_TREE)) {
        /* Below an element that is not rendered there is nothing to restyle, until that element is. */
        if (node->parent ? !node->parent->style : node != document->root)
            return;
        mark_ancestors(node, FL_DIRTY_STYLE_BELOW);
        fl_request_step(document->loop, FL_STEP_STYLE);
    } else if (!fl_node_has_box(node)) {
        return;
    } else if (flag == FL_DIRTY_LAYOUT) {
        mark_ancestors(node, FL_DIRTY_LAYOUT);
        fl_request_step(document->loop, FL_STEP_LAYOUT);
    } else {
        mark_ancestors(node, FL_DIRTY_PAINT_BELOW);
        fl_request_step(document->loop, FL_STEP_PAINT);
    }
    node->dirty |= flag;
}

void fl_node_forget_text(fl_node *node) {
    fl_shaped_text_free(node->shaped);
    node->shaped = NULL;
}

static void drop_rendering(fl_node *node) {
    fl_node_forget_text(node);
    node->dirty = 0;
    if (!node->style)
        return;
    for (fl_node *child = node->first_child; child; child = child->next)
        drop_rendering(child);
    fl_style_release(node->style);
    free(node->style);
    node->style = NULL;
    free(node->box.fragments.items);
    node->box = (fl_box){0};
    fl_layer_release(node->layer);
    node->layer = NULL;
}

void fl_node_unrender(fl_node *node) {
    if (node->style || node->type == FL_TEXT_NODE) {
        fl_node_invalidate(node->parent, FL_DIRTY_LAYOUT);
        fl_node_invalidate(node->parent, FL_DIRTY_PAINT);
    }
    drop_rendering(node);
}
