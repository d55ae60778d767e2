#include "layout/sticky.h"

#include "common/shape.h"
#include "layout/layout.h"

typedef struct {
    float start, end;
} span;

static span span_of(fl_rect rect, fl_axis axis) {
    return axis == FL_X ? (span){rect.x, rect.x + rect.width} : (span){rect.y, rect.y + rect.height};
}

static float shift_along(const fl_sticky *sticky, fl_rect scrollport, fl_axis axis) {
    span box = span_of(sticky->box, axis), limit = span_of(sticky->limit, axis),
         port = span_of(scrollport, axis);
    fl_side start = fl_start_of(axis), end = fl_end_of(axis);
    float hundredth = (port.end - port.start) / 100, shift = 0;
    float least = port.start + sticky->inset[start] + sticky->percent[start] * hundredth;
    float most = port.end - sticky->inset[end] - sticky->percent[end] * hundredth;
    if (box.end > most)
        shift = fl_max(most - box.end, fl_min(limit.start - box.start, 0));
    if (box.start + shift < least)
        shift = fl_min(least - box.start, fl_max(limit.end - box.end, 0));
    return shift;
}

fl_point fl_sticky_shift(const fl_sticky *sticky, fl_rect scrollport) {
    return (fl_point){shift_along(sticky, scrollport, FL_X), shift_along(sticky, scrollport, FL_Y)};
}

static bool is_sticky(const fl_node *node) {
    return node->style && node->box.container && fl_style_is(node->style, FL_CSS_POSITION, FL_KEY_STICKY);
}

/* The content box of the block around it; in a scroll container, all that can be scrolled to. */
static fl_rect room_for(const fl_node *element) {
    fl_node *block = element->box.container;
    fl_point corner = {0};
    for (; block->box.is_inline; block = block->box.container)
        corner = (fl_point){corner.x - block->box.rect.x, corner.y - block->box.rect.y};
    fl_rect room = fl_content_box(block);
    fl_point range = fl_box_scroll_range(block);
    return (fl_rect){room.x + corner.x, room.y + corner.y, room.width + range.x, room.height + range.y};
}

bool fl_sticky_of(const fl_node *element, fl_sticky *sticky) {
    if (!is_sticky(element))
        return false;
    float margin[FL_SIDES];
    for (int side = 0; side < FL_SIDES; side++) {
        const fl_value *inset = &element->style->of[FL_CSS_TOP + side];
        bool is_auto = inset->type != FL_VALUE_LENGTH;
        sticky->inset[side] = is_auto ? NAN : fl_length_px(inset, 0);
        sticky->percent[side] = is_auto ? 0 : fl_length_px(inset, 100) - sticky->inset[side];
        bool has_margin = element->style->of[FL_CSS_MARGIN_TOP + side].type == FL_VALUE_LENGTH;
        margin[side] = has_margin ? element->box.margin[side] : 0;
    }
    sticky->box = element->box.rect;
    sticky->limit = fl_shape_inset((fl_rounded_rect){.rect = room_for(element)}, margin, 1).rect;
    return true;
}

fl_rect fl_sticky_scrollport(const fl_node *node) {
    if (!fl_is_scroll_container(node))
        return (fl_rect){0};
    fl_rect port = fl_content_box(node);
    return (fl_rect){port.x, port.y, fl_max(port.width, FL_LAYOUT_UNIT), fl_max(port.height, FL_LAYOUT_UNIT)};
}

/* The nearest scrollport, in the coordinates that the node is placed in. */
static fl_rect scrollport_around(const fl_node *node) {
    const fl_node *container = node->box.container;
    fl_rect port = fl_sticky_scrollport(container);
    if (!fl_rect_is_empty(port))
        return node->box.is_fixed ? port : fl_rect_moved(port, container->scroll.x, container->scroll.y);
    port = scrollport_around(container);
    fl_sticky sticky;
    fl_point shift = fl_sticky_of(container, &sticky) ? fl_sticky_shift(&sticky, port) : (fl_point){0};
    return fl_rect_moved(port, -container->box.rect.x - shift.x, -container->box.rect.y - shift.y);
}

fl_point fl_sticky_offset(const fl_node *node) {
    fl_sticky sticky;
    return fl_sticky_of(node, &sticky) ? fl_sticky_shift(&sticky, scrollport_around(node)) : (fl_point){0};
}
