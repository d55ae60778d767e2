/* From a computed style to pixels. https://drafts.csswg.org/css-sizing-3/ */
#include "layout/layout.h"

float fl_length_of(const fl_node *element, fl_property property, float base) {
    const fl_value *value = &element->style->of[property];
    return value->type == FL_VALUE_LENGTH ? fl_snap(fl_length_px(value, base)) : NAN;
}

static float to_border_size(const fl_node *element, const fl_sizes *sizes, fl_axis axis, float size) {
    if (isnan(size))
        return NAN;
    if (fl_style_is(element->style, FL_CSS_BOX_SIZING, FL_KEY_BORDER_BOX))
        return fl_max(size, sizes->edges[axis]);
    return fl_min(fl_max(size, 0) + sizes->edges[axis], FL_LARGEST_NUMBER);
}

float fl_border_size_of(const fl_node *element, fl_property property, const fl_sizes *sizes, fl_axis axis,
                        float base) {
    return to_border_size(element, sizes, axis, fl_length_of(element, property, base));
}

static float resolve(const fl_value *length, fl_sizes *sizes, fl_axis axis, float base) {
    sizes->uses_base[axis] |= length->unit != FL_UNIT_PX;
    return length->unit == FL_UNIT_PX && length->number == 0 ? 0 : fl_snap(fl_length_px(length, base));
}

/* Percentages of both axes refer to the width, and count for nothing while that is unknown. */
static void resolve_edges(const fl_style *style, bool is_bare, fl_sizes *sizes) {
    float base = fl_known_or(sizes->base[FL_X], 0);
    for (int side = 0; side < FL_SIDES; side++) {
        const fl_value *margin = &style->of[FL_CSS_MARGIN_TOP + side];
        sizes->is_auto_margin[side] = margin->type != FL_VALUE_LENGTH;
        sizes->margin[side] = sizes->is_auto_margin[side] ? 0 : resolve(margin, sizes, FL_X, base);
        if (is_bare)
            continue;
        sizes->padding[side] = fl_max(resolve(&style->of[FL_CSS_PADDING_TOP + side], sizes, FL_X, base), 0);
        sizes->border[side] = resolve(&style->of[FL_CSS_BORDER_TOP_WIDTH + side], sizes, FL_X, base);
    }
    for (fl_axis axis = FL_X; axis < FL_AXES; axis++)
        sizes->edges[axis] = fl_both_sides(sizes->border, axis) + fl_both_sides(sizes->padding, axis);
}

static float resolve_size(const fl_node *element, fl_property of_width, fl_sizes *sizes, fl_axis axis) {
    const fl_value *value = &element->style->of[of_width + (unsigned)axis];
    /* For a minimum, a percentage of something unknown is 0, which leaves the rest of a calc(). */
    float base = of_width == FL_CSS_MIN_WIDTH ? fl_known_or(sizes->base[axis], 0) : sizes->base[axis];
    if (value->type == FL_VALUE_LENGTH)
        return to_border_size(element, sizes, axis, resolve(value, sizes, axis, base));
    sizes->has_keywords |= value->keyword != FL_KEY_AUTO && value->keyword != FL_KEY_NONE;
    return NAN;
}

static void resolve_ratio(fl_node *element, fl_sizes *sizes) {
    const fl_value *ratio = &element->style->of[FL_CSS_ASPECT_RATIO];
    fl_natural_size natural;
    if (ratio->type == FL_VALUE_NUMBER && ratio->number > 0 && isfinite(ratio->number)) {
        sizes->ratio = ratio->number;
        sizes->ratio_is_of_content = !fl_style_is(element->style, FL_CSS_BOX_SIZING, FL_KEY_BORDER_BOX);
    } else if (fl_is_picture(element) && fl_natural_size_of(element, &natural)) {
        sizes->ratio = natural.ratio;
        sizes->ratio_is_of_content = true;
    }
}

const fl_sizes *fl_sizes_of(fl_node *element, float base_width, float base_height) {
    fl_box_state *state = &element->box.state;
    fl_sizes *sizes = &state->sizes;
    if (state->has_sizes && (!sizes->uses_base[FL_X] || fl_same_length(sizes->base[FL_X], base_width)) &&
        (!sizes->uses_base[FL_Y] || fl_same_length(sizes->base[FL_Y], base_height))) {
        sizes->base[FL_X] = base_width;
        sizes->base[FL_Y] = base_height;
        return sizes;
    }
    state->has_sizes = true;
    *sizes = (fl_sizes){.base = {base_width, base_height}};
    bool is_toggle = fl_is_themed_toggle(element);
    resolve_edges(element->style, is_toggle, sizes);
    for (fl_axis axis = FL_X; axis < FL_AXES; axis++) {
        sizes->size[axis] = resolve_size(element, FL_CSS_WIDTH, sizes, axis);
        if (is_toggle && fl_keyword_of(element, (fl_property)(FL_CSS_WIDTH + axis)) == FL_KEY_AUTO)
            sizes->size[axis] = FL_TOGGLE_SIZE;
        sizes->min[axis] =
            fl_known_or(resolve_size(element, FL_CSS_MIN_WIDTH, sizes, axis), sizes->edges[axis]);
        sizes->max[axis] = fl_known_or(resolve_size(element, FL_CSS_MAX_WIDTH, sizes, axis), INFINITY);
    }
    resolve_ratio(element, sizes);
    return sizes;
}

float fl_transfer(const fl_sizes *sizes, fl_axis axis, float other) {
    if (isinf(other))
        return other;
    double factor = axis == FL_X ? sizes->ratio : 1.0 / sizes->ratio;
    /* The ratio was rounded, so a product that should be whole may fall just short. */
    factor *= 1 + 1e-7;
    if (!sizes->ratio_is_of_content)
        return fl_max(fl_snap((float)(other * factor)), sizes->edges[axis]);
    return fl_snap((float)((other - sizes->edges[!axis]) * factor)) + sizes->edges[axis];
}
