/* What all layout modes share: a box's edges and size, and the cache that lets a clean box be skipped. */
#include "layout/layout.h"

float fl_length_or_auto(const fl_style *style, fl_property property, float base) {
    const fl_value *value = &style->of[property];
    float px = value->type == FL_VALUE_LENGTH ? fl_length_px(value, base) : NAN;
    return isnan(px) ? NAN : (float)fl_bounded(px); /* percentages of percentages grow without end */
}

/* `top` is the first of the four margins or paddings. Percentages of both refer to the width. */
static float edge(const fl_style *style, fl_property top, fl_side side, float containing_width) {
    float px = fl_length_or_auto(style, (fl_property)(top + side), containing_width);
    return isnan(px) ? 0 : px;
}

float fl_horizontal_edges(const fl_style *style, fl_property top, float containing_width) {
    return edge(style, top, FL_LEFT, containing_width) + edge(style, top, FL_RIGHT, containing_width);
}

float fl_specified_size(const fl_style *style, fl_property property, const fl_constraints *constraints) {
    bool is_width = property == FL_CSS_WIDTH;
    float width = constraints->containing_width;
    float size = fl_length_or_auto(style, property, is_width ? width : constraints->containing_height);
    float padding = edge(style, FL_CSS_PADDING_TOP, is_width ? FL_LEFT : FL_TOP, width) +
                    edge(style, FL_CSS_PADDING_TOP, is_width ? FL_RIGHT : FL_BOTTOM, width);
    if (isnan(size))
        return NAN;
    return fl_style_is(style, FL_CSS_BOX_SIZING, FL_KEY_BORDER_BOX) ? fl_max(size, padding) : size + padding;
}

static bool same_length(float a, float b) {
    return a == b || (isnan(a) && isnan(b));
}

static bool same_constraints(const fl_constraints *a, const fl_constraints *b) {
    return same_length(a->containing_width, b->containing_width) &&
           same_length(a->containing_height, b->containing_height) && same_length(a->width, b->width) &&
           same_length(a->height, b->height);
}

static float first_known(float a, float b) {
    return isnan(a) ? b : a;
}

void fl_layout_box(fl_node *element, fl_constraints constraints) {
    fl_box *box = &element->box;
    const fl_style *style = element->style;
    if (!(element->dirty & FL_DIRTY_LAYOUT) && same_constraints(&box->constraints, &constraints))
        return;
    fl_loop_charge(element->document->loop, FL_COST_LAYOUT, 1);
    box->constraints = constraints;
    for (fl_side side = 0; side < FL_SIDES; side++) {
        box->margin[side] = edge(style, FL_CSS_MARGIN_TOP, side, constraints.containing_width);
        box->padding[side] = edge(style, FL_CSS_PADDING_TOP, side, constraints.containing_width);
    }
    float across = box->padding[FL_LEFT] + box->padding[FL_RIGHT];
    float down = box->padding[FL_TOP] + box->padding[FL_BOTTOM];
    float filling = constraints.containing_width - box->margin[FL_LEFT] - box->margin[FL_RIGHT];
    float width = first_known(fl_specified_size(style, FL_CSS_WIDTH, &constraints), filling);
    width = fl_max(first_known(constraints.width, width), across);
    float height = first_known(constraints.height, fl_specified_size(style, FL_CSS_HEIGHT, &constraints));
    height = height < down ? down : height; /* which leaves NAN as it is */

    bool had_text = box->fragments.count;
    float content_height = fl_layout_block_flow(element, width - across, height - down);
    height = fl_max(first_known(height, content_height + down), down);
    if (width != box->rect.width || height != box->rect.height || had_text || box->fragments.count)
        fl_node_invalidate(element, FL_DIRTY_PAINT);
    box->rect.width = width;
    box->rect.height = height;
    if (fl_style_contains_absolutes(style))
        fl_layout_absolutes(element, (fl_rect){0, 0, width, height});
    element->dirty &= ~(unsigned)FL_DIRTY_LAYOUT;
}

void fl_place_box(fl_node *element, float x, float y) {
    fl_rect *rect = &element->box.rect;
    if (x == rect->x && y == rect->y)
        return;
    rect->x = x;
    rect->y = y;
    fl_node_invalidate(element, fl_style_makes_layer(element->style) ? FL_DIRTY_COMPOSITE : FL_DIRTY_PAINT);
}

/* How far down the boxes reach, from the corner of `element`'s parent. */
static float lowest_edge(const fl_node *element) {
    float lowest = element->box.rect.height;
    for (const fl_node *child = element->first_child; child; child = child->next)
        if (fl_node_has_box(child))
            lowest = fl_max(lowest, lowest_edge(child));
    return element->box.rect.y + lowest;
}

void fl_update_layout(fl_document *document) {
    fl_node *root = document->root;
    if (!fl_node_has_box(root))
        document->content_height = 0;
    if (!(root->dirty & FL_DIRTY_LAYOUT))
        return;
    fl_viewport viewport = document->viewport;
    fl_layout_box(root, (fl_constraints){viewport.width, viewport.height, NAN, NAN});
    const float *margin = root->box.margin;
    fl_place_box(root, margin[FL_LEFT], margin[FL_TOP]);
    if (!fl_style_contains_absolutes(root->style))
        fl_layout_absolutes(root,
                            (fl_rect){-margin[FL_LEFT], -margin[FL_TOP], viewport.width, viewport.height});
    document->content_height = lowest_edge(root);
}
