/* Absolutely positioned boxes. https://www.w3.org/TR/CSS22/visudet.html#abs-non-replaced-width */
#include "layout/layout.h"

/* One direction of a box. NAN is `auto`. */
typedef struct {
    float start, end;
    float margin_start, margin_end;
    float space; /* of the containing block */
} axis;

static axis axis_of(const fl_style *style, fl_side start, fl_side end, float space, float width) {
    return (axis){
        fl_length_or_auto(style, (fl_property)(FL_CSS_TOP + start), space),
        fl_length_or_auto(style, (fl_property)(FL_CSS_TOP + end), space),
        fl_length_or_auto(style, (fl_property)(FL_CSS_MARGIN_TOP + start), width),
        fl_length_or_auto(style, (fl_property)(FL_CSS_MARGIN_TOP + end), width),
        space,
    };
}

static float or_zero(float length) {
    return isnan(length) ? 0 : length;
}

/* What the offsets and margins leave for the box; NAN if an offset is `auto`. Offsets that cross leave
 * nothing, and not less. https://drafts.csswg.org/css-position-3/#resolving-insets */
static float between(const axis *a) {
    float room = a->space - a->start - a->end;
    return (room < 0 ? 0 : room) - or_zero(a->margin_start) - or_zero(a->margin_end);
}

static float position_along(const axis *a, float size, float static_position, bool may_overhang) {
    if (isnan(a->start) && isnan(a->end))
        return static_position + or_zero(a->margin_start);
    if (isnan(a->start))
        return a->space - a->end - or_zero(a->margin_end) - size;
    if (isnan(a->end) || !isnan(a->margin_start))
        return a->start + or_zero(a->margin_start);
    float spare = between(a) - size;
    if (!isnan(a->margin_end))
        return a->start + spare;
    return a->start + (may_overhang ? spare : fl_max(spare, 0)) / 2;
}

/* `area` is the containing block, seen from the corner of the element's parent. */
static void lay_out(fl_node *element, fl_rect area) {
    const fl_style *style = element->style;
    axis across = axis_of(style, FL_LEFT, FL_RIGHT, area.width, area.width);
    axis down = axis_of(style, FL_TOP, FL_BOTTOM, area.height, area.width);
    fl_point start = {element->box.static_corner.x - area.x, element->box.static_corner.y - area.y};

    fl_constraints constraints = {area.width, area.height, NAN, NAN};
    if (fl_style_is(style, FL_CSS_HEIGHT, FL_KEY_AUTO))
        constraints.height = between(&down);
    if (fl_style_is(style, FL_CSS_WIDTH, FL_KEY_AUTO)) {
        axis open = across;
        open.start = isnan(across.start) && isnan(across.end) ? start.x : or_zero(across.start);
        open.end = or_zero(across.end);
        bool stretches = !isnan(between(&across));
        constraints.width =
            stretches ? between(&open) : fl_shrink_to_fit(element, area.width, between(&open));
    }
    fl_layout_box(element, constraints);
    fl_place_box(element, area.x + position_along(&across, element->box.rect.width, start.x, false),
                 area.y + position_along(&down, element->box.rect.height, start.y, true));
}

void fl_layout_absolutes(fl_node *containing, fl_rect area) {
    if (!containing->box.absolutes_escape)
        return;
    for (fl_node *child = containing->first_child; child; child = child->next) {
        if (!fl_node_has_box(child))
            continue;
        const fl_rect *rect = &child->box.rect;
        if (fl_style_is_absolute(child->style))
            lay_out(child, area);
        else if (!fl_style_contains_absolutes(child->style))
            fl_layout_absolutes(child,
                                (fl_rect){area.x - rect->x, area.y - rect->y, area.width, area.height});
    }
}
