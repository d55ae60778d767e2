/* The style stage: computes the styles that may have changed, and marks the later stages that each change
 * needs. */
#include "dom/document_state.h"

#include <stdlib.h>

#define ALL_TRAITS (FL_REDO_TEXT | FL_REDO_LAYOUT | FL_REDO_PAINT | FL_INHERITED)

/* The traits of the properties that differ. */
static unsigned differences(const fl_node *element, const fl_style *new) {
    const fl_style *old = element->style;
    unsigned traits = 0;
    for (fl_property property = 0; property < FL_PROPERTY_COUNT; property++)
        if (!fl_value_equals(&old->of[property], &new->of[property]))
            traits |= fl_properties[property].traits;
    /* A first transform moves no box, unless there are absolute ones to be placed against the element. */
    if (element->box.absolutes_escape && fl_style_contains_absolutes(old) != fl_style_contains_absolutes(new))
        traits |= FL_REDO_LAYOUT;
    return traits;
}

static void mark_later_stages(fl_node *element, unsigned traits, bool was_layer) {
    if (traits & FL_REDO_TEXT)
        for (fl_node *child = element->first_child; child; child = child->next)
            fl_node_forget_text(child);
    if (traits & (FL_REDO_TEXT | FL_REDO_LAYOUT))
        fl_node_invalidate(element, FL_DIRTY_LAYOUT);
    if (traits & FL_REDO_PAINT)
        fl_node_invalidate(element, FL_DIRTY_PAINT);
    /* The root's background decides whether the body's covers the page or its own box. */
    if (traits & FL_REDO_PAINT && !element->parent)
        fl_node_invalidate(element->document->body, FL_DIRTY_PAINT);
    if (traits & FL_REDO_COMPOSITE)
        fl_node_invalidate(element, FL_DIRTY_COMPOSITE);
    /* Its content moves between its own drawing and that of the layer around it. */
    if (was_layer != fl_style_makes_layer(element->style)) {
        fl_node_invalidate(element, FL_DIRTY_PAINT);
        fl_node_invalidate(element->parent, FL_DIRTY_PAINT);
    }
}

/* Returns the traits of what changed. */
static unsigned restyle_element(fl_node *element) {
    fl_loop *loop = element->document->loop;
    fl_loop_charge(loop, FL_COST_STYLE, 1);
    fl_style computed;
    bool complete = fl_style_compute(element, &computed);
    fl_style *old = element->style;
    if (complete && fl_style_is(&computed, FL_CSS_DISPLAY, FL_KEY_NONE)) {
        fl_style_release(&computed);
        /* The root has no parent to ask for the steps that show it gone. */
        if (old && !element->parent) {
            fl_request_step(loop, FL_STEP_LAYOUT);
            fl_request_step(loop, FL_STEP_COMMIT);
        }
        fl_node_unrender(element);
        return 0;
    }
    if (!complete || (!old && !(element->style = malloc(sizeof computed)))) {
        fl_style_release(&computed);
        fl_loop_stop(loop, FL_ERROR_MEMORY);
        return 0;
    }
    unsigned traits = old ? differences(element, &computed) : ALL_TRAITS;
    bool was_layer = fl_style_makes_layer(old ? old : &computed);
    if (old)
        fl_style_release(old);
    *element->style = computed;
    mark_later_stages(element, traits, was_layer);
    return traits;
}

static bool inherits_explicitly(const fl_node *element) {
    for (size_t i = 0; i < element->declarations.count; i++)
        if (fl_value_is(&element->declarations.items[i].value, FL_KEY_INHERIT))
            return true;
    return false;
}

static void restyle_tree(fl_node *element, unsigned parent_changes, bool everything) {
    everything |= (element->dirty & FL_DIRTY_STYLE_TREE) != 0;
    bool stale = everything || element->dirty & FL_DIRTY_STYLE || parent_changes & FL_INHERITED ||
                 (parent_changes && inherits_explicitly(element));
    unsigned changes = stale ? restyle_element(element) : 0;
    bool below = everything || changes || element->dirty & FL_DIRTY_STYLE_BELOW;
    element->dirty &= ~(unsigned)(FL_DIRTY_STYLE | FL_DIRTY_STYLE_TREE | FL_DIRTY_STYLE_BELOW);
    if (!below || !element->style)
        return;
    for (fl_node *child = element->first_child; child; child = child->next)
        if (child->type == FL_ELEMENT_NODE)
            restyle_tree(child, changes, everything);
}

void fl_update_style(fl_document *document) {
    restyle_tree(document->root, 0, false);
}
