/* Changes mark; the frame does the work. */
#include "animation/timeline.h"
#include "dom/document_state.h"
#include "observers/observers_state.h"

static void mark_with_ancestors(fl_node *node, fl_roll_kind kind, unsigned own, unsigned flag) {
    fl_node_mark(node, kind, own);
    for (fl_node *ancestor = node->parent; ancestor && !(ancestor->dirty & flag); ancestor = ancestor->parent)
        fl_node_mark(ancestor, kind, flag);
}

/* Counting stops here, so that a change to a large tree stays cheap. */
enum { MOST_COUNTED = 256 };
/* What a box in the flow is taken to push along. */
enum { NEIGHBOURS = 2 };

static uint32_t nodes_affected(const fl_node *node, unsigned flag) {
    uint32_t count = node->style && !fl_style_is_out_of_flow(node->style) ? 1 + NEIGHBOURS : 1;
    const fl_node *below = node->dirty & flag ? NULL : node;
    while (below && count < MOST_COUNTED && (below = fl_node_following(below, node)))
        count++;
    return count;
}

/* Reading the real clock takes as long as a small update, so those of one task share a reading. */
static fl_time time_of_update(fl_document *document) {
    fl_loop *loop = document->loop;
    if (fl_loop_clock(loop) == FL_CLOCK_VIRTUAL || !fl_loop_is_in_task(loop))
        return fl_loop_now(loop);
    if (document->updated_in_task != fl_loop_task_count(loop)) {
        document->updated_in_task = fl_loop_task_count(loop);
        document->updated_at = fl_loop_now(loop);
    }
    return document->updated_at;
}

static void emit_change(const fl_node *node, unsigned flag, bool may_lay_out) {
    fl_document *document = node->document;
    if (document->is_updating || !(flag & (FL_DIRTY_ANY_STYLE | FL_DIRTY_LAYOUT | FL_DIRTY_TEXT)) ||
        !fl_loop_has_reader(document->loop, FL_EVENT_CHANGE))
        return;
    fl_origin origin = node->type == FL_ELEMENT_NODE ? fl_node_origin(node) : (fl_origin){0};
    fl_change_event change = {may_lay_out ? FL_LAYOUT_WEIGHT * nodes_affected(node, flag) : 1, origin.line,
                              origin.file};
    fl_time time = may_lay_out ? fl_loop_now(document->loop) : time_of_update(document);
    fl_loop_emit(document->loop, &(fl_event){.kind = FL_EVENT_CHANGE, .time = time, .change = change});
}

static void invalidate(fl_node *node, unsigned flag, bool may_lay_out) {
    if (!node)
        return;
    fl_document *document = node->document;
    /* Below an element that is not rendered there is nothing to restyle, until that element is. */
    bool follows_parent = flag & (FL_DIRTY_ANY_STYLE | FL_DIRTY_TEXT) && node->parent;
    if (!fl_node_has_box(follows_parent ? node->parent : node))
        return;
    emit_change(node, flag, may_lay_out);
    if (flag & FL_DIRTY_ANY_STYLE) {
        mark_with_ancestors(node, FL_STYLE_ROLL, flag, FL_DIRTY_STYLE_BELOW);
        fl_request_step(document->loop, FL_STEP_STYLE);
        return;
    }
    bool needs_layout = flag & (FL_DIRTY_LAYOUT | FL_DIRTY_TEXT);
    if (needs_layout) {
        node->dirty |= flag;
        fl_layout_note_change(node);
    } else {
        mark_with_ancestors(node, FL_PAINT_ROLL, flag, FL_DIRTY_PAINT_BELOW);
    }
    if (flag & FL_DIRTY_COMPOSITE)
        fl_layout_note_movement(node);
    fl_request_step(document->loop, needs_layout ? FL_STEP_LAYOUT : FL_STEP_PAINT);
    if (document->observers)
        fl_observers_note_geometry(document);
}

void fl_node_invalidate(fl_node *node, unsigned flag) {
    fl_node_invalidate_knowing(node, flag, true);
}

void fl_node_invalidate_knowing(fl_node *node, unsigned flag, bool may_lay_out) {
    if (node && flag & FL_DIRTY_LAYOUT)
        fl_forget_head(node);
    invalidate(node, flag, may_lay_out);
}

void fl_node_invalidate_children(fl_node *parent) {
    invalidate(parent, FL_DIRTY_LAYOUT, true);
    invalidate(parent, FL_DIRTY_PAINT, true);
}

static void drop_rendering(fl_node *node) {
    if (node->style) {
        for (fl_node *child = fl_first_rendered(node); child; child = fl_next_rendered(child))
            drop_rendering(child);
        fl_animations_drop(node);
    }
    fl_rolls_drop(node);
    fl_paint_drop(node);
    fl_layout_drop(node);
    if (node->style)
        fl_style_drop(node);
    node->scroll = (fl_point){0};
    node->dirty = 0;
}

void fl_node_unrender(fl_node *node) {
    if (node->style || node->type == FL_TEXT_NODE) {
        fl_rolls_void(node->parent);
        fl_node_invalidate_children(node->parent);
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
    fl_loop_emit(
        loop,
        &(fl_event){.kind = FL_EVENT_UPDATE, .time = time_of_update(element->document), .update = update});
}
