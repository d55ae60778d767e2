/* What a program can read of a layout. https://drafts.csswg.org/cssom-view/ */
#include "frameloop/layout.h"
#include "frameloop/scroll.h"
#include "layout/layout.h"
#include "layout/sticky.h"

/* An element that is out of the document has no layout to force. */
static bool force_box(fl_node *element) {
    if (!element || !element->connected)
        return false;
    fl_loop_charge(element->document->loop, FL_COST_GEOMETRY_READ, 1);
    fl_document_force_layout(element->document);
    return element->style && element->box.container;
}

static size_t rect_count(const fl_node *element) {
    return element->box.is_inline ? element->box.fragments.count : 1;
}

static fl_rect own_rect(const fl_node *element, size_t index) {
    const fl_box *box = &element->box;
    return box->is_inline ? box->fragments.items[index].rect : fl_border_box(box);
}

size_t fl_node_client_rects(fl_node *element, fl_rect *rects, size_t capacity) {
    if (!force_box(element))
        return 0;
    cairo_matrix_t matrix = fl_box_to_viewport(element);
    size_t count = rect_count(element);
    for (size_t i = 0; i < count && i < capacity; i++)
        rects[i] = fl_rect_transform(own_rect(element, i), &matrix);
    return count;
}

fl_rect fl_node_bounds(fl_node *element) {
    fl_rect all = {0};
    if (!force_box(element))
        return all;
    cairo_matrix_t matrix = fl_box_to_viewport(element);
    for (size_t i = 0; i < rect_count(element); i++)
        all = fl_rect_union(all, fl_rect_transform(own_rect(element, i), &matrix));
    return all;
}

static bool is_table_part(const fl_node *element) {
    return element->tag == FL_TAG_OTHER && element->text[0] == 't' &&
           fl_has_token("table td th", element->text);
}

static fl_node *find_offset_parent(const fl_node *element) {
    fl_keyword position = fl_keyword_of(element, FL_CSS_POSITION);
    if (element->tag == FL_TAG_BODY || element->box.is_fixed)
        return NULL;
    if (position == FL_KEY_FIXED)
        return element->box.container;
    for (fl_node *node = element->parent; node->parent; node = node->parent)
        if (node->tag == FL_TAG_BODY || fl_kinds_contained_by(node) ||
            (position == FL_KEY_STATIC && is_table_part(node)))
            return node;
    return NULL;
}

fl_node *fl_node_offset_parent(fl_node *element) {
    return force_box(element) ? find_offset_parent(element) : NULL;
}

/* In the document. An inline element starts where its first line does. */
static fl_point corner_of(const fl_node *element) {
    fl_point at = fl_layout_position(element);
    fl_rect first = rect_count(element) ? own_rect(element, 0) : (fl_rect){0};
    for (const fl_node *node = element; node->box.container; node = node->box.container) {
        fl_point stuck = fl_sticky_offset(node);
        at = (fl_point){at.x + stuck.x, at.y + stuck.y};
    }
    return (fl_point){at.x + first.x, at.y + first.y};
}

static fl_point offset_origin(const fl_node *parent) {
    bool is_body = parent && parent->tag == FL_TAG_BODY;
    if (!parent || (is_body && !fl_style_is_positioned(parent->style)))
        return (fl_point){0};
    fl_point at = corner_of(parent);
    if (is_body || parent->box.is_inline)
        return at;
    return (fl_point){at.x + parent->box.border[FL_LEFT], at.y + parent->box.border[FL_TOP]};
}

/* Unlike an inline element's bounds, this takes in the fragments that have a height and no width. */
static fl_rect offset_size(const fl_box *box) {
    fl_rect all = fl_border_box(box);
    for (size_t i = 0; box->is_inline && i < box->fragments.count; i++) {
        fl_rect part = box->fragments.items[i].rect;
        if (all.width == 0 && all.height == 0)
            all = part;
        else if (part.width > 0 || part.height > 0)
            all = fl_rect_from_edges(fl_min(all.x, part.x), fl_min(all.y, part.y),
                                     fl_max(all.x + all.width, part.x + part.width),
                                     fl_max(all.y + all.height, part.y + part.height));
    }
    return all;
}

fl_rect fl_node_offset_rect(fl_node *element) {
    if (!force_box(element) || element->tag == FL_TAG_BR)
        return (fl_rect){0};
    fl_rect size = offset_size(&element->box);
    fl_point at = corner_of(element);
    fl_point origin = element->tag == FL_TAG_BODY ? at : offset_origin(find_offset_parent(element));
    return (fl_rect){at.x - origin.x, at.y - origin.y, size.width, size.height};
}

/* The root stands for the viewport, or in quirks mode the body. */
static fl_node *box_measured_for(fl_node *element) {
    fl_document *document = element->document;
    return element == fl_document_scrolling_element(document) ? document->node : element;
}

fl_rect fl_node_client_rect(fl_node *element) {
    if (!force_box(element) || element->box.is_inline)
        return (fl_rect){0};
    fl_rect inner = fl_padding_box(box_measured_for(element));
    return (fl_rect){element->box.border[FL_LEFT], element->box.border[FL_TOP], inner.width, inner.height};
}

fl_point fl_node_scroll_size(fl_node *element) {
    if (!force_box(element) || element->box.is_inline)
        return (fl_point){0};
    fl_extent all = fl_scrollable_overflow(box_measured_for(element));
    return (fl_point){all.right - all.left, all.bottom - all.top};
}

/* https://drafts.csswg.org/cssom/#resolved-values */

static bool used_size(const fl_node *element, fl_axis axis, float *px) {
    const fl_box *box = &element->box;
    *px = axis == FL_X ? box->rect.width : box->rect.height;
    if (!fl_style_is(element->style, FL_CSS_BOX_SIZING, FL_KEY_BORDER_BOX))
        *px = fl_max(*px - fl_both_sides(box->border, axis) - fl_both_sides(box->padding, axis), 0);
    return !box->is_inline;
}

static float absolute_inset(const fl_node *element, fl_side side) {
    const fl_box *box = &element->box;
    fl_rect block = fl_containing_block(box->container), rect = box->rect;
    float insets[FL_SIDES] = {rect.y - block.y, block.x + block.width - rect.x - rect.width,
                              block.y + block.height - rect.y - rect.height, rect.x - block.x};
    return insets[side] - box->margin[side];
}

static bool used_inset(const fl_node *element, fl_side side, float *px) {
    const fl_box_state *state = &element->box.state;
    const fl_value *value = &element->style->of[FL_CSS_TOP + side];
    fl_axis axis = side == FL_LEFT || side == FL_RIGHT ? FL_X : FL_Y;
    if (!fl_style_is_positioned(element->style) ||
        (value->type == FL_VALUE_LENGTH && value->unit == FL_UNIT_PX))
        return false;
    if (value->type == FL_VALUE_LENGTH) {
        const fl_box *outer = &element->box.container->box;
        fl_rect block = fl_containing_block(element->box.container);
        float base = (axis == FL_X ? block.width : block.height) -
                     (state->role == FL_ROLE_ABSOLUTE ? 0 : fl_both_sides(outer->padding, axis));
        *px = fl_length_of(element, (fl_property)(FL_CSS_TOP + side), base);
    } else if (state->role == FL_ROLE_ABSOLUTE) {
        *px = absolute_inset(element, side);
    } else {
        float shift = fl_along(state->offset, axis);
        *px = side == fl_start_of(axis) ? shift : 0 - shift;
    }
    return true;
}

bool fl_box_used_value(const fl_node *element, int property, float *px) {
    if (!element->style || !element->box.container)
        return false;
    if (property == FL_CSS_WIDTH || property == FL_CSS_HEIGHT)
        return used_size(element, property == FL_CSS_WIDTH ? FL_X : FL_Y, px);
    if (property >= FL_CSS_TOP && property <= FL_CSS_LEFT)
        return used_inset(element, (fl_side)(property - FL_CSS_TOP), px);
    if (property < FL_CSS_MARGIN_TOP || property > FL_CSS_PADDING_LEFT || element->box.is_inline)
        return false;
    const fl_value *value = &element->style->of[property];
    *px = property < FL_CSS_PADDING_TOP ? element->box.margin[property - FL_CSS_MARGIN_TOP]
                                        : element->box.padding[property - FL_CSS_PADDING_TOP];
    return value->type != FL_VALUE_LENGTH || value->unit != FL_UNIT_PX;
}
