/* What clips, what scrolls, and how far. https://drafts.csswg.org/css-overflow-3/#scrollable
 * It is worked out when asked for and then kept, since a transform changes it with no layout. */
#include "layout/layout.h"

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

static fl_extent join(fl_extent a, fl_extent b) {
    return (fl_extent){fl_min(a.left, b.left), fl_min(a.top, b.top), fl_max(a.right, b.right),
                       fl_max(a.bottom, b.bottom)};
}

static fl_extent extent_of(fl_rect rect) {
    return (fl_extent){rect.x, rect.y, rect.x + rect.width, rect.y + rect.height};
}

static fl_extent contained_overflow(fl_node *node);

/* Its border box and what it lets out of that, in its container. */
static fl_extent visible_extent(fl_node *node) {
    const fl_box *box = &node->box;
    fl_extent own = {0, 0, box->rect.width, box->rect.height}, all = join(own, contained_overflow(node));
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

/* A scroll container makes room for the margins of what is in its flow, and for its own padding beyond. */
static fl_extent padded_margin_box(const fl_node *node) {
    const fl_box *box = &node->box;
    const float *padding = box->container->box.padding;
    float x = box->rect.x - box->state.offset.x, y = box->rect.y - box->state.offset.y;
    return (fl_extent){x - fl_max(box->margin[FL_LEFT], 0) - padding[FL_LEFT],
                       y - fl_max(box->margin[FL_TOP], 0) - padding[FL_TOP],
                       x + box->rect.width + box->margin[FL_RIGHT] + padding[FL_RIGHT],
                       y + box->rect.height + box->margin[FL_BOTTOM] + padding[FL_BOTTOM]};
}

static fl_extent reach_of(fl_node *node) {
    fl_box_state *state = &node->box.state;
    if (state->has_reach)
        return state->reach;
    state->has_reach = true;
    state->reach = node->box.is_fixed ? nowhere : visible_extent(node);
    if ((state->role == FL_ROLE_BLOCK || state->role == FL_ROLE_FLOAT) &&
        fl_is_scroll_container(node->box.container))
        state->reach = join(state->reach, padded_margin_box(node));
    return state->reach;
}

/* Joins the reach of the boxes below `node` that `container` contains. */
static fl_extent gather(const fl_node *container, const fl_node *node, fl_extent all) {
    for (fl_node *child = fl_first_laid_out(node); child; child = fl_next_rendered(child)) {
        if (child->box.container == container)
            all = join(all, reach_of(child));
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

static fl_extent contained_overflow(fl_node *node) {
    fl_box_state *state = &node->box.state;
    if (!node->style)
        return nowhere;
    for (fl_node *moved = state->first_moved; moved && state->has_overflow;
         moved = moved->box.state.next_moved) {
        fl_extent before = moved->box.state.reach, now = reach_of(moved);
        state->has_overflow = !has_receded(state->overflow, before, now);
        state->overflow = join(state->overflow, now);
    }
    state->first_moved = NULL;
    /* Starting from its own box, the many that lie within it mark no edge. */
    if (!state->has_overflow)
        state->overflow = gather(node, node, extent_of(fl_padding_box(node)));
    state->has_overflow = true;
    return state->overflow;
}

/* A reversed flex container overflows at its start, and nothing else can be scrolled to there. */
static bool overflows_backwards(const fl_node *node, fl_axis axis) {
    if (!fl_is_flex_container(node) || !fl_is_scroll_container(node))
        return false;
    fl_keyword direction = fl_keyword_of(node, FL_CSS_FLEX_DIRECTION);
    bool is_column = direction == FL_KEY_COLUMN || direction == FL_KEY_COLUMN_REVERSE;
    if (is_column != (axis == FL_Y))
        return fl_keyword_of(node, FL_CSS_FLEX_WRAP) == FL_KEY_WRAP_REVERSE;
    return direction == FL_KEY_ROW_REVERSE || direction == FL_KEY_COLUMN_REVERSE;
}

fl_extent fl_scrollable_overflow(fl_node *node) {
    const fl_box *box = &node->box;
    fl_extent inner = extent_of(fl_padding_box(node)), all = contained_overflow(node);
    bool scrolls = fl_is_scroll_container(node);
    all.right = fl_max(all.right, box->state.content_end.x + (scrolls ? box->padding[FL_RIGHT] : 0));
    if (scrolls)
        all.bottom = fl_max(all.bottom, box->state.content_end.y + box->padding[FL_BOTTOM]);
    bool to_left = overflows_backwards(node, FL_X), to_top = overflows_backwards(node, FL_Y);
    return (fl_extent){to_left ? all.left : inner.left, to_top ? all.top : inner.top,
                       to_left ? inner.right : all.right, to_top ? inner.bottom : all.bottom};
}

/* DEVIATION: offsets are never negative, so what overflows a reversed flex container stays out of reach. */
fl_point fl_box_scroll_range(fl_node *node) {
    if (!node->style || !fl_is_scroll_container(node))
        return (fl_point){0};
    fl_extent inner = extent_of(fl_padding_box(node)), all = fl_scrollable_overflow(node);
    return (fl_point){roundf(all.right - inner.left) - roundf(inner.right - inner.left),
                      roundf(all.bottom - inner.top) - roundf(inner.bottom - inner.top)};
}
