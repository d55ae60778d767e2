/* Changes mark; the frame does the work. */
#include "animation/timeline.h"
#include "dom/document_state.h"
#include "observers/observers_state.h"

static void mark_ancestors(fl_node *node, unsigned flag) {
    for (fl_node *ancestor = node->parent; ancestor && !(ancestor->dirty & flag); ancestor = ancestor->parent)
        ancestor->dirty |= flag;
}

/* Counting stops here, so that a change to a large tree stays cheap. */
enum { LONGEST_REACH = 256 };

static void emit_change(const fl_node *node, unsigned flag, bool may_lay_out) {
    fl_document *document = node->document;
    if (document->is_updating || !(flag & (FL_DIRTY_ANY_STYLE | FL_DIRTY_LAYOUT | FL_DIRTY_TEXT)) ||
        !fl_loop_has_reader(document->loop, FL_EVENT_CHANGE))
        return;
    uint32_t reach = may_lay_out;
    const fl_node *below = may_lay_out && !(node->dirty & flag) ? node : NULL;
    while (below && reach < LONGEST_REACH && (below = fl_node_following(below, node)))
        reach++;
    fl_origin origin = node->type == FL_ELEMENT_NODE ? fl_node_origin(node) : (fl_origin){0};
    fl_loop_emit(document->loop, &(fl_event){.kind = FL_EVENT_CHANGE,
                                             .time = fl_loop_now(document->loop),
                                             .change = {reach, origin.line, origin.file}});
}

void fl_node_invalidate(fl_node *node, unsigned flag) {
    if (!node)
        return;
    fl_document *document = node->document;
    /* Below an element that is not rendered there is nothing to restyle, until that element is. */
    bool follows_parent = flag & (FL_DIRTY_ANY_STYLE | FL_DIRTY_TEXT) && node->parent;
    if (!fl_node_has_box(follows_parent ? node->parent : node))
        return;
    emit_change(node, flag, true);
    node->dirty |= flag;
    if (flag & FL_DIRTY_ANY_STYLE) {
        mark_ancestors(node, FL_DIRTY_STYLE_BELOW);
        fl_request_step(document->loop, FL_STEP_STYLE);
        return;
    }
    bool needs_layout = flag & (FL_DIRTY_LAYOUT | FL_DIRTY_TEXT);
    if (needs_layout)
        fl_layout_note_change(node);
    else
        mark_ancestors(node, FL_DIRTY_PAINT_BELOW);
    if (flag & FL_DIRTY_COMPOSITE)
        fl_layout_note_movement(node);
    fl_request_step(document->loop, needs_layout ? FL_STEP_LAYOUT : FL_STEP_PAINT);
    if (document->observers)
        fl_observers_note_geometry(document);
}

static void drop_rendering(fl_node *node) {
    if (node->style) {
        for (fl_node *child = fl_first_rendered(node); child; child = fl_next_rendered(child))
            drop_rendering(child);
        fl_animations_drop(node);
    }
    fl_paint_drop(node);
    fl_layout_drop(node);
    if (node->style)
        fl_style_drop(node);
    node->scroll = (fl_point){0};
    node->dirty = 0;
}

void fl_node_unrender(fl_node *node) {
    if (node->style || node->type == FL_TEXT_NODE) {
        fl_node_invalidate(node->parent, FL_DIRTY_LAYOUT);
        fl_node_invalidate(node->parent, FL_DIRTY_PAINT);
    }
    drop_rendering(node);
}

void fl_node_emit_update(const fl_node *element, fl_update_cause cause) {
    fl_loop *loop = element->document->loop;
    if (!fl_loop_has_reader(loop, FL_EVENT_UPDATE))
        return;
    const fl_node *owner = element->pseudo != FL_NO_PSEUDO && element->parent ? element->parent : element;
    fl_update_event update = {element->serial,
                              owner->text,
                              owner->id,
                              owner->classes,
                              owner == element ? NULL : element->text,
                              cause};
    fl_loop_emit(loop, &(fl_event){.kind = FL_EVENT_UPDATE, .time = fl_loop_now(loop), .update = update});
}
