/* Absolute and fixed boxes. https://drafts.csswg.org/css-position-3/#abspos-layout */
#include "layout/layout.h"

/* https://drafts.csswg.org/css-position-3/#def-cb */
unsigned fl_kinds_contained_by(const fl_node *node) {
    if (!node->style)
        return 0;
    if (!node->parent || (!node->box.is_inline && fl_style_is_transformed(node->style)))
        return FL_ABSOLUTE_BOXES | FL_FIXED_BOXES;
    return fl_style_is_positioned(node->style) ? FL_ABSOLUTE_BOXES : 0;
}

/* The part of the containing block that the insets leave, along one axis. */
typedef struct {
    float start, end;
    float share;    /* of the spare room that comes before the box */
    bool is_pinned; /* neither inset is auto */
} stretch;

/* For an inline element, from the start of its first fragment to the end of its last. */
fl_rect fl_containing_block(const fl_node *container) {
    const fl_box *box = &container->box;
    if (!box->is_inline || !box->fragments.count)
        return fl_padding_box(container);
    fl_rect first = box->fragments.items[0].rect, last = box->fragments.items[box->fragments.count - 1].rect;
    float left = first.x + box->border[FL_LEFT], top = first.y + box->border[FL_TOP];
    return fl_rect_from_edges(left, top, fl_max(last.x + last.width - box->border[FL_RIGHT], left),
                              fl_max(last.y + last.height - box->border[FL_BOTTOM], top));
}

/* How much of the spare height `align-self` puts above it. */
static float self_share(const fl_node *element) {
    fl_keyword self = fl_keyword_of(element, FL_CSS_ALIGN_SELF);
    return self == FL_KEY_CENTER ? 0.5F : self == FL_KEY_END || self == FL_KEY_FLEX_END ? 1 : 0;
}

/* Where it would be in the flow, from its container's corner, and which part of it would be there. */
static float static_position(const fl_node *element, const fl_node *container, fl_axis axis, float *share) {
    fl_node *parent = element->parent;
    const fl_box *box = &parent->box;
    float position = fl_along(element->box.state.static_position, axis);
    if (fl_is_flex_container(parent)) {
        float edges = fl_both_sides(box->border, axis) + fl_both_sides(box->padding, axis);
        *share = fl_flex_static_share(parent, element, axis);
        position = box->border[fl_start_of(axis)] + box->padding[fl_start_of(axis)] +
                   fl_snap(*share * ((axis == FL_X ? box->rect.width : box->rect.height) - edges));
    } else if (axis == FL_Y && !element->style->was_inline) {
        *share = self_share(element);
    }
    if (parent == container)
        return position;
    return position + fl_along(fl_layout_position(parent), axis) -
           fl_along(fl_layout_position(container), axis);
}

static stretch find_stretch(const fl_node *element, const fl_node *container, fl_rect block, fl_axis axis) {
    float low = axis == FL_X ? block.x : block.y, size = axis == FL_X ? block.width : block.height;
    float start = fl_length_of(element, (fl_property)(FL_CSS_TOP + fl_start_of(axis)), size);
    float end = fl_length_of(element, (fl_property)(FL_CSS_TOP + fl_end_of(axis)), size);
    stretch s = {low + fl_known_or(start, 0), low + size - fl_known_or(end, 0), isnan(start) && !isnan(end),
                 !isnan(start) && !isnan(end)};
    if (isnan(start) && isnan(end)) {
        float at = static_position(element, container, axis, &s.share);
        float half = fl_min(at - s.start, s.end - at);
        s.start = s.share == 0 ? at : s.share < 1 ? at - half : s.start;
        s.end = s.share == 0 ? s.end : s.share < 1 ? at + half : at;
    }
    if (s.is_pinned)
        s.end = fl_max(s.end, s.start);
    return s;
}

/* Gives the start of its border box, and fills in its automatic margins. */
static float align(stretch s, const fl_sizes *sizes, fl_axis axis, float size, float margin[FL_SIDES]) {
    fl_side start = fl_start_of(axis), end = fl_end_of(axis);
    float spare = s.end - s.start - size - fl_both_sides(sizes->margin, axis);
    if (!s.is_pinned || (!sizes->is_auto_margin[start] && !sizes->is_auto_margin[end]))
        return s.start + margin[start] + fl_snap(spare * s.share);
    if (sizes->is_auto_margin[start] && sizes->is_auto_margin[end])
        margin[start] = axis == FL_X && spare < 0 ? 0 : fl_snap(spare / 2);
    else if (sizes->is_auto_margin[start])
        margin[start] = spare;
    if (sizes->is_auto_margin[end])
        margin[end] = spare - (sizes->is_auto_margin[start] ? margin[start] : 0);
    return s.start + margin[start];
}

/* Between two insets, `align-self` either lets it stretch or says where it goes. */
static bool stretches_down(const fl_node *element, stretch *down) {
    fl_keyword self = fl_keyword_of(element, FL_CSS_ALIGN_SELF);
    if (!down->is_pinned)
        return false;
    down->share = self_share(element);
    return fl_keyword_of(element, FL_CSS_HEIGHT) == FL_KEY_AUTO &&
           (self == FL_KEY_STRETCH ||
            ((self == FL_KEY_AUTO || self == FL_KEY_NORMAL) && !fl_is_picture(element)));
}

void fl_layout_absolute(fl_node *element, const fl_node *container) {
    fl_rect block = fl_containing_block(container);
    const fl_sizes *sizes = fl_sizes_of(element, block.width, block.height);
    stretch across = find_stretch(element, container, block, FL_X);
    stretch down = find_stretch(element, container, block, FL_Y);
    bool fills = across.is_pinned && !fl_is_picture(element);
    fl_space space = {.base = {block.width, block.height}, .height = NAN, .is_root = true};
    /* With an aspect ratio, a width that is known decides the height. */
    if (stretches_down(element, &down) && (sizes->ratio == 0 || (!fills && isnan(sizes->size[FL_X]))))
        space.height = fl_constrain(sizes, FL_Y, down.end - down.start - fl_both_sides(sizes->margin, FL_Y));
    space.width = fl_width_in(element, sizes, across.end - across.start, fills,
                              fl_known_or(space.height, fl_specified_height(sizes)));
    float height = fl_layout_box(element, space, NULL).height, margin[FL_SIDES];
    memcpy(margin, sizes->margin, sizeof margin);
    float x = align(across, sizes, FL_X, space.width, margin);
    fl_place_box(element, sizes, x, align(down, sizes, FL_Y, height, margin));
    memcpy(element->box.margin, margin, sizeof margin);
}
