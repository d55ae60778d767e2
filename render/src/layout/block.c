/* Block flow, with collapsing margins. https://www.w3.org/TR/CSS22/box.html#collapsing-margins */
#include "layout/layout.h"

typedef struct {
    fl_node *container;
    float width, height; /* of its content box */
    float y;             /* the bottom of the last thing placed */
    fl_margin_set pending;
    bool at_open_top; /* nothing is placed yet, and margins still join the container's own */
} block_flow;

static fl_margin_set joined(fl_margin_set a, fl_margin_set b) {
    return (fl_margin_set){fl_max(a.positive, b.positive), fl_min(a.negative, b.negative)};
}

static fl_margin_set margin_set(float margin) {
    return (fl_margin_set){fl_max(margin, 0), fl_min(margin, 0)};
}

/* Where the next thing would start. */
static float next_y(const block_flow *flow) {
    return flow->y + (flow->at_open_top ? 0 : flow->pending.positive + flow->pending.negative);
}

static void place_content(block_flow *flow, float height, fl_margin_set margins_after) {
    fl_box *box = &flow->container->box;
    if (flow->at_open_top)
        box->top_margins = joined(box->top_margins, flow->pending);
    flow->y = next_y(flow) + height;
    flow->pending = margins_after;
    flow->at_open_top = box->collapses_through = false;
}

static float left_margin(const block_flow *flow, const fl_node *child) {
    const fl_box *box = &child->box;
    if (!fl_style_is(child->style, FL_CSS_MARGIN_LEFT, FL_KEY_AUTO))
        return box->margin[FL_LEFT];
    float spare = fl_max(flow->width - box->rect.width - box->margin[FL_RIGHT], 0);
    return fl_style_is(child->style, FL_CSS_MARGIN_RIGHT, FL_KEY_AUTO) ? spare / 2 : spare;
}

/* `start` is `left` or `top`, and wins over its opposite. */
static float relative_offset(const fl_style *style, fl_property start, fl_property end, float base) {
    if (!fl_style_is(style, FL_CSS_POSITION, FL_KEY_RELATIVE))
        return 0;
    float forward = fl_length_or_auto(style, start, base), back = fl_length_or_auto(style, end, base);
    if (!isnan(forward))
        return forward;
    return isnan(back) ? 0 : -back;
}

static void place_block(block_flow *flow, fl_node *child) {
    fl_layout_box(child, (fl_constraints){flow->width, flow->height, NAN, NAN});
    const fl_box *box = &child->box;
    flow->container->box.absolutes_escape |=
        box->absolutes_escape && !fl_style_contains_absolutes(child->style);
    flow->pending = joined(flow->pending, box->top_margins);
    float x = flow->container->box.padding[FL_LEFT] + left_margin(flow, child);
    fl_place_box(child, x + relative_offset(child->style, FL_CSS_LEFT, FL_CSS_RIGHT, flow->width),
                 next_y(flow) + relative_offset(child->style, FL_CSS_TOP, FL_CSS_BOTTOM, flow->height));
    if (box->collapses_through)
        flow->pending = joined(flow->pending, box->bottom_margins);
    else
        place_content(flow, box->rect.height, box->bottom_margins);
}

static void place_children(block_flow *flow) {
    fl_box *box = &flow->container->box;
    for (fl_node *child = flow->container->first_child; child;) {
        fl_point corner = {box->padding[FL_LEFT], next_y(flow)};
        if (child->type == FL_TEXT_NODE) {
            size_t before = box->fragments.count;
            float height = fl_layout_lines(flow->container, &child, corner, flow->width);
            if (box->fragments.count > before)
                place_content(flow, height, (fl_margin_set){0});
            continue;
        }
        if (fl_node_has_box(child) && fl_style_is_absolute(child->style)) {
            child->box.static_corner = corner;
            box->absolutes_escape = true;
        } else if (fl_node_has_box(child)) {
            place_block(flow, child);
        }
        child = child->next;
    }
}

float fl_layout_block_flow(fl_node *element, float content_width, float content_height) {
    fl_box *box = &element->box;
    bool is_root_of_flow = !element->parent || fl_style_is_absolute(element->style);
    bool open_top = !is_root_of_flow && box->padding[FL_TOP] == 0;
    bool open_bottom = !is_root_of_flow && box->padding[FL_BOTTOM] == 0;
    box->top_margins = margin_set(box->margin[FL_TOP]);
    box->bottom_margins = margin_set(box->margin[FL_BOTTOM]);
    box->collapses_through = open_top && open_bottom && !(content_height > 0);
    box->absolutes_escape = false;
    box->fragments.count = 0;

    block_flow flow = {element, content_width, content_height, .y = box->padding[FL_TOP],
                       .at_open_top = open_top};
    place_children(&flow);
    if (flow.at_open_top)
        box->top_margins = joined(box->top_margins, flow.pending);
    else if (open_bottom && isnan(content_height))
        box->bottom_margins = joined(box->bottom_margins, flow.pending);
    else
        flow.y = next_y(&flow);
    return flow.y - box->padding[FL_TOP];
}
