/* One value, from what was written to what is computed. properties.h gives the forms. */
#include "css/compute.h"
#include "css/styler.h"
#include "layout/text.h"

static float font_unit(fl_unit unit, const fl_lengths *lengths) {
    fl_font font = lengths->font ? fl_font_of(lengths->document, lengths->font) : (fl_font){0};
    float size = unit == FL_UNIT_CH ? font.zero_width : font.x_height;
    return size > 0 ? size : lengths->em / 2;
}

static float viewport_unit(fl_unit unit, const fl_lengths *lengths) {
    float width = lengths->viewport.width / 100, height = lengths->viewport.height / 100;
    if (lengths->document)
        lengths->document->styler->uses_viewport = true;
    return unit == FL_UNIT_VW   ? width
           : unit == FL_UNIT_VH ? height
                                : (unit == FL_UNIT_VMIN ? fl_min : fl_max)(width, height);
}

static fl_value absolute_length(const fl_value *value, const fl_lengths *lengths) {
    double factor;
    switch (value->unit) {
    case FL_UNIT_PERCENT:
        return isnan(lengths->whole) ? *value
                                     : fl_value_px((float)fl_bounded(fl_length_px(value, lengths->whole)));
    case FL_UNIT_REM:
        if (lengths->document)
            lengths->document->styler->uses_root_size = true;
        factor = lengths->rem;
        break;
    case FL_UNIT_EM:
        factor = lengths->em;
        break;
    case FL_UNIT_CH:
    case FL_UNIT_EX:
        factor = font_unit(value->unit, lengths);
        break;
    default:
        factor =
            fl_unit_of(value)->factor != 0 ? fl_unit_of(value)->factor : viewport_unit(value->unit, lengths);
    }
    return fl_value_px((float)fl_bounded(value->number * factor));
}

/* These three give false if a computed length cannot hold the result. */

static bool scale(fl_value *length, float factor) {
    length->number = (float)fl_bounded(length->number * factor);
    length->percent = (float)fl_bounded(length->percent * factor);
    length->bound = (float)fl_bounded(length->bound * factor);
    if (factor >= 0 || !length->keyword || length->keyword == FL_KEY_CLAMP)
        return factor >= 0 || !length->keyword;
    length->keyword = length->keyword == FL_KEY_MIN ? FL_KEY_MAX : FL_KEY_MIN;
    return true;
}

static bool add(fl_value *sum, fl_value term) {
    fl_value other = term.keyword ? *sum : term;
    *sum = term.keyword ? term : *sum;
    if (sum->keyword &&
        (other.percent != 0 || other.keyword || (sum->keyword == FL_KEY_CLAMP && other.number != 0)))
        return false;
    sum->unit = MAX(sum->unit, other.unit);
    sum->number = (float)fl_bounded(sum->number + other.number);
    sum->percent = (float)fl_bounded(sum->percent + other.percent);
    sum->bound += sum->keyword ? other.number : 0;
    return true;
}

static bool compare(fl_value *best, fl_keyword name, fl_value term) {
    float (*pick)(float, float) = name == FL_KEY_MIN ? fl_min : fl_max;
    fl_value other = term.unit == FL_UNIT_PERCENT ? *best : term;
    *best = term.unit == FL_UNIT_PERCENT ? term : *best;
    if (other.unit == FL_UNIT_PERCENT) {
        best->percent = pick(best->percent, other.percent);
        return !best->keyword && !other.keyword && best->number == other.number;
    }
    if (best->unit == FL_UNIT_PX) {
        best->number = pick(best->number, other.number);
    } else if (!best->keyword || best->keyword == name) {
        best->bound = best->keyword ? pick(best->bound, other.number) : other.number;
        best->keyword = (uint16_t)name;
    } else if (best->keyword != FL_KEY_CLAMP && best->number == 0) {
        best->number = name == FL_KEY_MAX ? other.number : fl_min(best->bound, other.number);
        best->bound = name == FL_KEY_MAX ? fl_max(best->bound, other.number) : other.number;
        best->keyword = FL_KEY_CLAMP;
    } else {
        return false;
    }
    return true;
}

static bool evaluate(const fl_value *value, const fl_lengths *lengths, fl_value *result) {
    if (value->type != FL_VALUE_FUNCTION) {
        *result = absolute_length(value, lengths);
        return true;
    }
    const fl_value *items = value->list->items;
    bool is_clamp = value->keyword == FL_KEY_CLAMP;
    bool fits = evaluate(&items[is_clamp ? 2 : 0], lengths, result);
    for (size_t i = 1; fits && i < value->list->count; i++) {
        fl_value term;
        fl_keyword name = !is_clamp ? value->keyword : i == 1 ? FL_KEY_MIN : FL_KEY_MAX;
        fits = evaluate(&items[is_clamp ? 2 - i : i], lengths, &term) &&
               (name == FL_KEY_CALC ? add(result, term) : compare(result, name, term));
    }
    return fits && (value->keyword == FL_KEY_CALC || scale(result, value->number));
}

static fl_value absolute_math(const fl_value *value, const fl_lengths *lengths) {
    fl_value result;
    if (evaluate(value, lengths, &result))
        return result;
    g_autofree char *text = fl_serialize_value(FL_CSS_WIDTH, value);
    fl_warn_of(&(fl_css_source){.document = lengths->document}, "value", fl_span_of(text),
               "is not supported: its percentages are taken of the viewport's width");
    fl_lengths guess = *lengths;
    guess.whole = lengths->viewport.width;
    evaluate(value, &guess, &result);
    return result;
}

static bool is_absolute(const fl_value *value) {
    if (!fl_value_has_list(value))
        return value->type == FL_VALUE_COLOR
                   ? !value->spelling
                   : value->unit <= (value->type == FL_VALUE_LENGTH ? FL_UNIT_PERCENT : FL_UNIT_PX);
    for (size_t i = 0; i < value->list->count; i++)
        if (!is_absolute(&value->list->items[i]))
            return false;
    return !fl_value_is_math(value);
}

static fl_value make_item_absolute(const fl_value *item, const void *lengths) {
    return fl_make_absolute(item, lengths);
}

fl_value fl_make_absolute(const fl_value *value, const fl_lengths *lengths) {
    if (is_absolute(value) && isnan(lengths->whole))
        return fl_value_retain(*value);
    if (fl_value_has_list(value))
        return fl_value_is_math(value) ? absolute_math(value, lengths)
                                       : fl_value_map(value, make_item_absolute, lengths);
    if (value->type == FL_VALUE_LENGTH)
        return absolute_length(value, lengths);
    fl_value plain = fl_value_retain(*value);
    plain.unit = FL_UNIT_PX;
    if (plain.type == FL_VALUE_COLOR)
        plain.spelling = 0;
    return plain;
}

/* https://drafts.csswg.org/css-fonts-4/#relative-weights */
static float weight_of(fl_keyword keyword, float inherited) {
    if (keyword == FL_KEY_BOLDER)
        return inherited < 350 ? 400 : inherited < 550 ? 700 : fl_max(inherited, 900);
    if (keyword == FL_KEY_LIGHTER)
        return inherited < 550 ? fl_min(inherited, 100) : inherited < 750 ? 400 : 700;
    return keyword == FL_KEY_BOLD ? 700 : 400;
}

/* https://drafts.csswg.org/css-values-4/#snap-a-length-as-a-border-width */
static float line_width(const fl_value *value, float scale) {
    float px = value->type != FL_VALUE_KEYWORD  ? value->number
               : value->keyword == FL_KEY_THIN  ? 1
               : value->keyword == FL_KEY_THICK ? 5
                                                : 3;
    return px > 0 ? fl_max(floorf(px * scale + 0.001F), 1) / scale : 0;
}

static fl_value complete_shadow(const fl_value *shadow, const void *data) {
    (void)data;
    fl_value parts[FL_SHADOW_INSET + 1];
    for (int i = 0; i <= FL_SHADOW_INSET; i++) {
        const fl_value *part = &shadow->list->items[i];
        parts[i] = !fl_value_is(part, FL_KEY_UNKNOWN) ? *part
                   : i == FL_SHADOW_COLOR             ? fl_value_keyword(FL_KEY_CURRENT_COLOR)
                                                      : fl_value_px(0);
    }
    parts[FL_SHADOW_BLUR].number = fl_max(parts[FL_SHADOW_BLUR].number, 0);
    return fl_value_list_of(parts, FL_COUNT_OF(parts));
}

static fl_value as_length(const fl_value *position, const void *data) {
    (void)data;
    return fl_position_as_length(*position);
}

static fl_value hint_of(const fl_value_list *names) {
    fl_keyword hint = FL_KEY_AUTO;
    for (size_t i = 0; i < names->count && hint != FL_KEY_TRANSFORM; i++) {
        fl_span name = fl_span_of(names->items[i].string->text);
        hint = fl_span_is_among(name, "transform translate rotate scale perspective -webkit-transform")
                   ? FL_KEY_TRANSFORM
               : fl_span_is(name, "opacity") ? FL_KEY_OPACITY
                                             : hint;
    }
    return fl_value_keyword(hint);
}

static void normalise(fl_property property, fl_value *value, const fl_lengths *lengths,
                      const fl_style *parent) {
    bool is_keyword = value->type == FL_VALUE_KEYWORD;
    if (property == FL_CSS_FONT_WEIGHT && is_keyword)
        *value = fl_value_number(weight_of(value->keyword, parent->of[property].number));
    else if (property == FL_CSS_COLOR && is_keyword)
        *value = parent->of[property];
    else if (property == FL_CSS_OPACITY)
        value->number = fl_clamp(value->number, 0, 1);
    else if ((property >= FL_CSS_BORDER_TOP_WIDTH && property <= FL_CSS_BORDER_LEFT_WIDTH) ||
             property == FL_CSS_OUTLINE_WIDTH)
        *value = fl_value_px(line_width(value, lengths->viewport.scale));
    else if ((property == FL_CSS_BOX_SHADOW || property == FL_CSS_TEXT_SHADOW) && !is_keyword)
        fl_value_replace(value, fl_value_map(value, complete_shadow, NULL));
    else if (property == FL_CSS_TRANSFORM_ORIGIN)
        fl_value_replace(value, fl_value_map(value, as_length, NULL));
    else if (property == FL_CSS_WILL_CHANGE && !is_keyword)
        fl_value_replace(value, hint_of(value->list));
    else if (fl_properties[property].traits & FL_NOT_NEGATIVE && value->type == FL_VALUE_LENGTH &&
             value->unit == FL_UNIT_PX)
        value->number = fl_max(value->number, 0);
}

fl_value fl_compute_value(fl_property property, const fl_value *value, fl_lengths lengths,
                          const fl_style *parent) {
    lengths.whole = property == FL_CSS_LINE_HEIGHT ? lengths.em : NAN;
    fl_value computed = fl_make_absolute(value, &lengths);
    normalise(property, &computed, &lengths, parent);
    return computed;
}
