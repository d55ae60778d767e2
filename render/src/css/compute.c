/* From an element's declarations to its computed style. */
#include "css/style.h"
#include "dom/document_state.h"

#include <stdlib.h>

typedef struct {
    float em, rem;
    fl_viewport viewport;
} length_context;

static bool is_relative(const fl_value *value) {
    if (!fl_value_has_list(value))
        return value->type == FL_VALUE_LENGTH && value->unit > FL_UNIT_PERCENT;
    for (size_t i = 0; i < value->list->count; i++)
        if (is_relative(&value->list->items[i]))
            return true;
    return false;
}

static float px_per_unit(fl_unit unit, const length_context *context) {
    switch (unit) {
    case FL_UNIT_EM:
        return context->em;
    case FL_UNIT_REM:
        return context->rem;
    default:
        return (unit == FL_UNIT_VW ? context->viewport.width : context->viewport.height) / 100;
    }
}

/* Turns every relative length in `value` into pixels. False when memory runs out. */
static bool make_absolute(fl_value *value, const length_context *context) {
    if (!is_relative(value))
        return true;
    if (!fl_value_has_list(value)) {
        *value = fl_value_px((float)fl_bounded(value->number * px_per_unit(value->unit, context)));
        return true;
    }
    fl_value shared = *value, copy;
    for (size_t i = 0; i < shared.list->count; i++)
        fl_value_retain(shared.list->items[i]);
    if (!fl_value_make_list(shared.list->items, shared.list->count, &copy))
        return false;
    value->list = copy.list;
    fl_value_release(shared);
    for (size_t i = 0; i < copy.list->count; i++)
        if (!make_absolute(&copy.list->items[i], context))
            return false;
    return true;
}

/* The few properties whose computed value is not simply the absolute one. */
static void normalise(fl_property property, fl_value *value, const fl_style *parent, float em) {
    if ((property == FL_CSS_FONT_SIZE || property == FL_CSS_LINE_HEIGHT) && value->type == FL_VALUE_LENGTH)
        *value = fl_value_px(fl_min(fl_length_px(value, em), FL_LARGEST_NUMBER));
    else if (property == FL_CSS_FONT_WEIGHT && value->type == FL_VALUE_KEYWORD)
        *value = (fl_value){.type = FL_VALUE_NUMBER, .number = value->keyword == FL_KEY_BOLD ? 700 : 400};
    else if (property == FL_CSS_OPACITY)
        value->number = fl_clamp(value->number, 0, 1);
    else if (property == FL_CSS_COLOR && value->type == FL_VALUE_KEYWORD)
        *value = parent->of[FL_CSS_COLOR];
}

bool fl_style_compute_initial(fl_style *style) {
    *style = (fl_style){0};
    for (fl_property property = 0; property < FL_PROPERTY_COUNT; property++) {
        fl_expansion parsed;
        const fl_property_row *row = &fl_properties[property];
        if (fl_parse_declaration(fl_span_of(row->name), fl_span_of(row->initial), &parsed) != FL_OK)
            return false;
        style->of[property] = parsed.items[0].value;
    }
    return true;
}

bool fl_style_compute(const fl_node *element, fl_style *style) {
    const fl_document *document = element->document;
    const fl_style *initial = &document->initial_style;
    const fl_style *parent = element->parent ? element->parent->style : initial;
    const fl_style *root = element->parent ? document->root->style : initial;

    const fl_value *declared[FL_PROPERTY_COUNT] = {0};
    for (size_t i = 0; i < element->declarations.count; i++)
        declared[element->declarations.items[i].property] = &element->declarations.items[i].value;

    /* The font size comes first in the table: it is relative to the parent's, and all else to it. */
    length_context context = {parent->of[FL_CSS_FONT_SIZE].number, root->of[FL_CSS_FONT_SIZE].number,
                              document->viewport};
    bool computed = true;
    for (fl_property property = 0; property < FL_PROPERTY_COUNT; property++) {
        const fl_value *value = declared[property];
        bool inherits =
            value ? fl_value_is(value, FL_KEY_INHERIT) : fl_properties[property].traits & FL_INHERITED;
        if (!value || inherits || fl_value_is(value, FL_KEY_INITIAL)) {
            style->of[property] = fl_value_retain((inherits ? parent : initial)->of[property]);
        } else {
            style->of[property] = fl_value_retain(*value);
            computed &= make_absolute(&style->of[property], &context);
            normalise(property, &style->of[property], parent, context.em);
        }
        context.em = style->of[FL_CSS_FONT_SIZE].number;
        context.rem = element->parent ? context.rem : context.em;
    }
    return computed;
}

void fl_style_release(fl_style *style) {
    for (fl_property property = 0; property < FL_PROPERTY_COUNT; property++)
        fl_value_release(style->of[property]);
}
