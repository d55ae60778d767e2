/* https://drafts.csswg.org/css-values-4/#combining-values */
#include "animation/interpolate.h"

#include "common/geometry.h"

static float weigh(double a, double b, double neutral, const fl_blend *blend) {
    return (float)fl_bounded(neutral + (a - neutral) * blend->a + (b - neutral) * blend->b);
}

fl_value fl_blend_quantities(const fl_value *a, const fl_value *b, double neutral, const fl_blend *blend) {
    /* DEVIATION: where min() or max() has a percentage in it, only two of one form can be blended. */
    if (a->keyword != b->keyword)
        return blend->b >= 0.5 ? *b : *a;
    fl_value result = {.type = a->type, .number = weigh(a->number, b->number, neutral, blend)};
    if (a->type == FL_VALUE_LENGTH && (a->unit == FL_UNIT_PERCENT || b->unit == FL_UNIT_PERCENT)) {
        result.unit = FL_UNIT_PERCENT;
        result.keyword = a->keyword;
        result.percent = weigh(a->percent, b->percent, 0, blend);
        result.bound = a->keyword ? weigh(a->bound, b->bound, 0, blend) : 0;
    }
    return result;
}

static bool is_color(const fl_value *value) {
    return value->type == FL_VALUE_COLOR || fl_value_is(value, FL_KEY_CURRENT_COLOR);
}

static fl_color to_channel(double level) {
    return (fl_color)lround(fmax(fmin(level, 255), 0));
}

/* Premultiplied, so that a fade from `transparent` does not pass through grey. */
static fl_value blend_colors(const fl_value *a, const fl_value *b, const fl_blend *blend) {
    if (a->type == FL_VALUE_KEYWORD && b->type == FL_VALUE_KEYWORD)
        return *a;
    fl_color first = a->type == FL_VALUE_COLOR ? a->color : blend->context->color;
    fl_color second = b->type == FL_VALUE_COLOR ? b->color : blend->context->color;
    double first_alpha = (first & 0xFF) * blend->a, second_alpha = (second & 0xFF) * blend->b;
    double alpha = fmin(first_alpha + second_alpha, 255);
    fl_color color = to_channel(alpha);
    for (int shift = 8; shift < 32 && alpha > 0; shift += 8)
        color |=
            to_channel(((first >> shift & 0xFF) * first_alpha + (second >> shift & 0xFF) * second_alpha) /
                       alpha)
            << shift;
    return (fl_value){.type = FL_VALUE_COLOR, .color = color};
}

static void keep_positive(fl_value *value) {
    if (value->keyword || (value->number >= 0 && value->percent >= 0))
        return;
    if (value->number > 0 || value->percent > 0) /* only layout can tell */
        value->keyword = FL_KEY_MAX;
    else
        value->number = value->percent = 0;
}

static bool is_quantity(const fl_value *value) {
    return value->type == FL_VALUE_NUMBER || value->type == FL_VALUE_LENGTH || value->type == FL_VALUE_ANGLE;
}

/* A shadow that is missing is a transparent one of no size. */
static fl_value shadow_part(const fl_value *shadows, size_t index, fl_shadow_part part) {
    if (index < fl_value_count(shadows))
        return shadows->list->items[index].list->items[part];
    return part == FL_SHADOW_COLOR ? (fl_value){.type = FL_VALUE_COLOR} : fl_value_px(0);
}

static fl_value blend_shadow(const fl_value *a, const fl_value *b, size_t index, const fl_blend *blend) {
    fl_value parts[FL_SHADOW_INSET + 1];
    for (fl_shadow_part part = 0; part < FL_SHADOW_INSET; part++) {
        fl_value first = shadow_part(a, index, part), second = shadow_part(b, index, part);
        parts[part] = part == FL_SHADOW_COLOR ? blend_colors(&first, &second, blend)
                                              : fl_blend_quantities(&first, &second, 0, blend);
    }
    keep_positive(&parts[FL_SHADOW_BLUR]);
    parts[FL_SHADOW_INSET] = shadow_part(index < fl_value_count(a) ? a : b, index, FL_SHADOW_INSET);
    return fl_value_list_of(parts, FL_COUNT_OF(parts));
}

static bool blend_shadows(const fl_value *a, const fl_value *b, const fl_blend *blend, fl_value *result) {
    for (size_t i = 0; i < MIN(fl_value_count(a), fl_value_count(b)); i++)
        if (shadow_part(a, i, FL_SHADOW_INSET).keyword != shadow_part(b, i, FL_SHADOW_INSET).keyword)
            return false;
    size_t count = MAX(fl_value_count(a), fl_value_count(b));
    g_autofree fl_value *shadows = g_new(fl_value, count);
    for (size_t i = 0; i < count; i++)
        shadows[i] = blend_shadow(a, b, i, blend);
    *result = fl_value_list_of(shadows, count);
    return true;
}

/* One half of a pair. A single value stands for both, and `none` for those that change nothing. */
static fl_value half_of(fl_property property, const fl_value *value, size_t index) {
    if (value->type == FL_VALUE_KEYWORD)
        return property == FL_CSS_SCALE ? fl_value_number(1) : fl_value_px(0);
    return fl_value_has_list(value) ? value->list->items[index] : *value;
}

static fl_value blend_pairs(fl_property property, const fl_value *a, const fl_value *b,
                            const fl_blend *blend) {
    fl_value halves[2];
    for (size_t i = 0; i < 2; i++) {
        fl_value first = half_of(property, a, i), second = half_of(property, b, i);
        halves[i] = fl_blend_quantities(&first, &second, property == FL_CSS_SCALE, blend);
        if (fl_properties[property].traits & FL_NOT_NEGATIVE)
            keep_positive(&halves[i]);
    }
    return fl_value_list_of(halves, 2);
}

static void keep_in_range(fl_property property, fl_value *value) {
    const fl_property_row *row = &fl_properties[property];
    if (row->traits & FL_NOT_NEGATIVE)
        keep_positive(value);
    if (row->takes & FL_TAKES_INTEGER)
        value->number = floorf(value->number + 0.5F);
    else if (property == FL_CSS_OPACITY)
        value->number = fl_min(value->number, 1);
    else if (property == FL_CSS_FONT_WEIGHT)
        value->number = fl_clamp(value->number, 1, 1000);
    else if ((property >= FL_CSS_BORDER_TOP_WIDTH && property <= FL_CSS_BORDER_LEFT_WIDTH) ||
             property == FL_CSS_OUTLINE_WIDTH)
        value->number = value->number < 1 ? ceilf(value->number) : floorf(value->number);
}

/* The keywords that are a quantity in disguise. */
static fl_value as_quantity(fl_property property, const fl_value *value) {
    if (property == FL_CSS_ROTATE && value->type == FL_VALUE_KEYWORD)
        return (fl_value){.type = FL_VALUE_ANGLE};
    return property == FL_CSS_LETTER_SPACING && value->type == FL_VALUE_KEYWORD ? fl_value_px(0) : *value;
}

static bool blend_values(fl_property property, const fl_value *a, const fl_value *b, const fl_blend *blend,
                         fl_value *result) {
    if (!(fl_properties[property].traits & FL_INTERPOLATES))
        return false;
    if (is_color(a) && is_color(b)) {
        *result = blend_colors(a, b, blend);
        return true;
    }
    if (a->type == FL_VALUE_KEYWORD && b->type == FL_VALUE_KEYWORD)
        return false;
    if (property == FL_CSS_BOX_SHADOW || property == FL_CSS_TEXT_SHADOW)
        return blend_shadows(a, b, blend, result);
    if (property == FL_CSS_TRANSFORM || fl_value_has_list(a) || fl_value_has_list(b)) {
        *result = property == FL_CSS_TRANSFORM ? fl_blend_transforms(a, b, blend)
                                               : blend_pairs(property, a, b, blend);
        return true;
    }
    fl_value first = as_quantity(property, a), second = as_quantity(property, b);
    if (first.type != second.type || !is_quantity(&first))
        return false;
    if (property == FL_CSS_ASPECT_RATIO) { /* by logarithms, so that width and height are treated alike */
        *result =
            fl_value_number((float)fl_bounded(pow(first.number, blend->a) * pow(second.number, blend->b)));
        result->percent = result->number; /* its width and height, as written */
        result->bound = 1;
        return true;
    }
    *result = fl_blend_quantities(&first, &second, 0, blend);
    keep_in_range(property, result);
    return true;
}

bool fl_interpolate(fl_property property, const fl_value *from, const fl_value *to, double progress,
                    const fl_blend_context *context, fl_value *result) {
    if (property != FL_CSS_VISIBILITY)
        return blend_values(property, from, to, &(fl_blend){1 - progress, progress, context}, result);
    *result = progress <= 0 ? *from : progress >= 1 || fl_value_is(to, FL_KEY_VISIBLE) ? *to : *from;
    return true;
}

static fl_value concatenate(const fl_value *a, const fl_value *b) {
    size_t first = fl_value_count(a), count = first + fl_value_count(b);
    if (!count)
        return *b;
    g_autofree fl_value *items = g_new(fl_value, count);
    for (size_t i = 0; i < count; i++)
        items[i] = fl_value_retain(i < first ? a->list->items[i] : b->list->items[i - first]);
    return fl_value_list_of(items, count);
}

static fl_value multiply_scales(const fl_value *a, const fl_value *b) {
    fl_value factors[2];
    for (size_t i = 0; i < 2; i++)
        factors[i] = fl_value_number((float)fl_bounded((double)half_of(FL_CSS_SCALE, a, i).number *
                                                       half_of(FL_CSS_SCALE, b, i).number));
    return fl_value_list_of(factors, 2);
}

fl_value fl_compose(fl_property property, const fl_value *underlying, const fl_value *value,
                    fl_composite composite, const fl_blend_context *context) {
    if (composite == FL_COMPOSITE_ADD &&
        (property == FL_CSS_TRANSFORM || property == FL_CSS_BOX_SHADOW || property == FL_CSS_TEXT_SHADOW))
        return concatenate(underlying, value);
    if (composite == FL_COMPOSITE_ADD && property == FL_CSS_SCALE)
        return multiply_scales(underlying, value);
    fl_value sum;
    if (composite >= FL_COMPOSITE_ADD &&
        blend_values(property, underlying, value, &(fl_blend){1, 1, context}, &sum))
        return sum;
    return fl_value_retain(*value);
}
