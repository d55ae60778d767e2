/* What clips, what scrolls, and how far. https://drafts.csswg.org/css-overflow-3/#scrollable
 * It is worked out when asked for and then kept, since a transform changes it with no layout. */
#include "layout/flex.h"
#include "layout/head.h"

static const fl_extent nowhere = {INFINITY, INFINITY, -INFINITY, -INFINITY};

static fl_keyword overflow_of(const fl_node *element, bool horizontally) {
    return fl_keyword_of(element, horizontally ? FL_CSS_OVERFLOW_X : FL_CSS_OVERFLOW_Y);
}

static bool lets_all_overflow(const fl_node *element) {
    return overflow_of(element, true) == FL_KEY_VISIBLE && overflow_of(element, false) == FL_KEY_VISIBLE;
}

/* https://drafts.csswg.org/css-overflow-3/#overflow-propagation */
static const fl_node *giver_of_viewport_overflow(const fl_document *document) {
    const fl_node *root = fl_document_root(document), *body = fl_document_body(document);
    if (!root || !root->style)
        return NULL;
    return body && body->style && lets_all_overflow(root) ? body : root;
}

static fl_keyword used_overflow(const fl_node *node, bool horizontally) {
    if (node->type == FL_DOCUMENT_NODE) {
        const fl_node *giver = giver_of_viewport_overflow(node->document);
        fl_keyword overflow = giver ? overflow_of(giver, horizontally) : FL_KEY_VISIBLE;
        return overflow == FL_KEY_HIDDEN || overflow == FL_KEY_CLIP ? FL_KEY_HIDDEN : FL_KEY_AUTO;
    }
    fl_keyword overflow = node->style ? overflow_of(node, horizontally) : FL_KEY_VISIBLE;
    if (overflow == FL_KEY_VISIBLE || node->box.state.role == FL_ROLE_INLINE || node->tag == FL_TAG_BR)
        return FL_KEY_VISIBLE;
    if (fl_is_picture(node))
        return FL_KEY_CLIP;
    bool may_give = node->tag == FL_TAG_BODY || !node->parent->parent;
    return may_give && node == giver_of_viewport_overflow(node->document) ? FL_KEY_VISIBLE : overflow;
}

bool fl_box_clips(const fl_node *node, bool horizontally) {
    return used_overflow(node, horizontally) != FL_KEY_VISIBLE;
}

bool fl_box_scrolls_by_hand(const fl_node *node, bool horizontally) {
    fl_keyword overflow = used_overflow(node, horizontally);
    return overflow == FL_KEY_AUTO || overflow == FL_KEY_SCROLL;
}

bool fl_is_scroll_container(const fl_node *element) {
    fl_keyword overflow = used_overflow(element, true);
    return overflow != FL_KEY_VISIBLE && overflow != FL_KEY_CLIP;
}

void fl_layout_note_movement(fl_node *node) {
    for (; node && node->box.state.has_reach; node = node->box.container) {
        node->box.state.has_reach = false;
        fl_box_state *outer = &node->box.container->box.state;
        if (outer->has_overflow) {
            node->box.state.next_moved = outer->first_moved;
            outer->first_moved = node;
        }
    }
}

void fl_forget_overflow(fl_node *node) {
    node->box.state.has_overflow = false;
    node->box.state.first_moved = NULL;
    fl_layout_note_movement(node);
}

void fl_add_overflow(fl_node *node) {
    node->box.state.has_reach = true;
    node->box.state.reach = nowhere;
    fl_layout_note_movement(node);
}

static fl_extent extent_of(fl_rect rect) {
    return (fl_extent){rect.x, rect.y, rect.x + rect.width, rect.y + rect.height};
}

static fl_extent contained_overflow(fl_node *node);

/* Its border box and what it lets out of that, in its container. */
static fl_extent visible_extent(fl_node *node) {
    const fl_box *box = &node->box;
    fl_extent own = {0, 0, box->rect.width, box->rect.height},
              all = fl_extent_join(own, contained_overflow(node));
    const fl_extent *across = fl_box_clips(node, true) ? &own : &all;
    const fl_extent *down = fl_box_clips(node, false) ? &own : &all;
    fl_rect rect = fl_rect_from_edges(across->left, down->top, across->right, down->bottom);
    cairo_matrix_t matrix;
    if (fl_own_transform(node, &matrix))
        rect = fl_rect_transform(rect, &matrix);
    rect.x += box->rect.x;
    rect.y += box->rect.y;
    return fl_rect_is_empty(rect) ? nowhere : extent_of(rect);
}

/* A reversed flex container overflows at its start. */
static bool overflows_backwards(fl_node *node, fl_axis axis) {
    return fl_is_flex_container(node) && fl_flex_start(node, 0, 0).is_reversed[axis];
}

/* Some overflow of a scroll container, without the sides that cannot be scrolled to. */
static fl_extent cut_to_reach(fl_node *node, fl_extent extent) {
    fl_extent inner = extent_of(fl_padding_box(node));
    if (overflows_backwards(node, FL_X))
        extent.right = fl_min(extent.right, inner.right);
    else
        extent.left = fl_max(extent.left, inner.left);
    if (overflows_backwards(node, FL_Y))
        extent.bottom = fl_min(extent.bottom, inner.bottom);
    else
        extent.top = fl_max(extent.top, inner.top);
    return extent;
}

/* What a box counts of some overflow. */
static fl_extent within_reach(fl_node *node, fl_extent extent) {
    if (fl_is_scroll_container(node))
        extent = cut_to_reach(node, extent);
    return fl_extent_is_empty(extent) ? nowhere : extent;
}

static fl_extent reach_of(fl_node *node) {
    fl_box_state *state = &node->box.state;
    if (state->has_reach)
        return state->reach;
    state->has_reach = true;
    state->reach = node->box.is_fixed ? nowhere : visible_extent(node);
    return state->reach;
}

/* Joins the reach of the boxes below `node` that `container` contains. */
static fl_extent gather(fl_node *container, const fl_node *node, fl_extent all) {
    for (fl_node *child = fl_first_laid_out(node); child; child = fl_next_rendered(child)) {
        if (child->box.container == container)
            all = fl_extent_join(all, within_reach(container, reach_of(child)));
        if (child->box.state.escaping)
            all = gather(container, child, all);
    }
    return all;
}

/* Whether the box that marked an edge has drawn back from it. */
static bool has_receded(fl_extent all, fl_extent before, fl_extent now) {
    return (before.left == all.left && now.left > before.left) ||
           (before.top == all.top && now.top > before.top) ||
           (before.right == all.right && now.right < before.right) ||
           (before.bottom == all.bottom && now.bottom < before.bottom);
}

/* Starting from its own box, the many that lie within it mark no edge. */
static fl_extent ground_of(fl_node *node) {
    return fl_extent_join(extent_of(fl_padding_box(node)), within_reach(node, node->box.state.lines));
}

void fl_amend_overflow(fl_node *node) {
    fl_box_state *state = &node->box.state;
    fl_extent ground = ground_of(node);
    if (!state->has_overflow || has_receded(state->overflow, state->ground, ground)) {
        fl_forget_overflow(node);
        return;
    }
    state->overflow = fl_extent_join(state->overflow, state->ground = ground);
    fl_layout_note_movement(node);
}

static fl_extent contained_overflow(fl_node *node) {
    fl_box_state *state = &node->box.state;
    if (!node->style)
        return nowhere;
    for (fl_node *moved = state->first_moved; moved && state->has_overflow;
         moved = moved->box.state.next_moved) {
        fl_extent before = within_reach(node, moved->box.state.reach),
                  now = within_reach(node, reach_of(moved));
        state->has_overflow = !has_receded(state->overflow, before, now);
        state->overflow = fl_extent_join(state->overflow, now);
    }
    state->first_moved = NULL;
    if (!state->has_overflow)
        state->overflow = gather(node, node, state->ground = ground_of(node));
    state->has_overflow = true;
    return state->overflow;
}

/* A margin that is negative at the end counts, though no further than the box reaches. */
fl_extent fl_margin_box(const fl_node *node) {
    const fl_box *box = &node->box;
    float x = box->rect.x - box->state.offset.x, y = box->rect.y - box->state.offset.y, margin[FL_SIDES];
    for (int side = 0; side < FL_SIDES; side++)
        margin[side] = box->state.sizes.is_auto_margin[side] ? 0 : box->margin[side];
    margin[FL_BOTTOM] = box->state.margin_below;
    for (fl_axis axis = FL_X; axis < FL_AXES; axis++) {
        bool is_backwards = overflows_backwards(node->parent, axis);
        float size = axis == FL_X ? box->rect.width : box->rect.height;
        margin[fl_start_of(axis)] = fl_max(margin[fl_start_of(axis)], is_backwards ? -size : 0);
        margin[fl_end_of(axis)] = fl_max(margin[fl_end_of(axis)], is_backwards ? 0 : -size);
    }
    return (fl_extent){x - margin[FL_LEFT], y - margin[FL_TOP], x + box->rect.width + margin[FL_RIGHT],
                       y + box->rect.height + margin[FL_BOTTOM]};
}

/* Among blocks, lines count only with the width of the block that would wrap them; among lines, floats do not
 * count. */
static fl_extent find_flow_extent(const fl_node *node) {
    const fl_head_children *head = node->box.state.head ? &node->box.state.head->children : NULL;
    bool has_blocks = head && head->has_blocks;
    fl_extent all = has_blocks ? head->blocks : nowhere, lines = node->box.state.lines;
    bool has_lines = lines.bottom > lines.top;
    for (fl_node *child = fl_child_after(node, head ? head->last : NULL); child;
         child = fl_next_rendered(child)) {
        fl_role role = fl_role_of(child);
        if (role == FL_ROLE_BLOCK || (role == FL_ROLE_FLOAT && !has_lines))
            all = fl_extent_join(all, child->box.state.in_flow = fl_margin_box(child));
        has_blocks |= role == FL_ROLE_BLOCK;
    }
    if (has_blocks && !fl_is_flex_container(node))
        lines.right = node->box.rect.width - node->box.border[FL_RIGHT] - node->box.padding[FL_RIGHT];
    return has_lines ? fl_extent_join(all, lines) : all;
}

void fl_patch_flow_extent(fl_node *child) {
    fl_box_state *outer = &child->parent->box.state;
    if (!outer->has_flow_extent || fl_role_of(child) != FL_ROLE_BLOCK)
        return;
    fl_extent now = fl_margin_box(child);
    outer->has_flow_extent = !has_receded(outer->flow_extent, child->box.state.in_flow, now);
    outer->flow_extent = fl_extent_join(outer->flow_extent, now);
    child->box.state.in_flow = now;
}

/* A scroll container makes room for the margins of what is in its flow, and for its own padding beyond. */
static fl_extent padded_flow(fl_node *node) {
    fl_box_state *state = &node->box.state;
    if (!state->has_flow_extent)
        state->flow_extent = find_flow_extent(node);
    state->has_flow_extent = true;
    const float *padding = node->box.padding;
    fl_extent flow = state->flow_extent;
    return (fl_extent){flow.left - padding[FL_LEFT], flow.top - padding[FL_TOP],
                       flow.right + padding[FL_RIGHT], flow.bottom + padding[FL_BOTTOM]};
}

fl_extent fl_scrollable_overflow(fl_node *node) {
    fl_extent inner = extent_of(fl_padding_box(node)), all = contained_overflow(node);
    all = fl_is_scroll_container(node) ? fl_extent_join(all, cut_to_reach(node, padded_flow(node)))
                                       : (fl_extent){inner.left, inner.top, all.right, all.bottom};
    return fl_extent_is_empty(all) ? inner : all;
}

/* DEVIATION: offsets are never negative, so what overflows a reversed flex container stays out of reach. */
fl_point fl_box_scroll_range(fl_node *node) {
    if (!node->style || !fl_is_scroll_container(node))
        return (fl_point){0};
    fl_extent inner = extent_of(fl_padding_box(node)), all = fl_scrollable_overflow(node);
    return (fl_point){roundf(all.right - inner.left) - roundf(inner.right - inner.left),
                      roundf(all.bottom - inner.top) - roundf(inner.bottom - inner.top)};
}
