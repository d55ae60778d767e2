/* Transform functions. https://drafts.csswg.org/css-transforms-1/#transform-functions */
#include "css/parse_value.h"
#include "css/properties.h"
#include "geometry.h"

#include <glib.h>

enum { MOST_ARGUMENTS = 2 };

static const struct {
    fl_keyword name;
    unsigned takes;
    size_t most;
} functions[] = {
    {FL_KEY_TRANSLATE, FL_TAKES_LENGTH, 2},   {FL_KEY_TRANSLATE_X, FL_TAKES_LENGTH, 1},
    {FL_KEY_TRANSLATE_Y, FL_TAKES_LENGTH, 1}, {FL_KEY_SCALE, FL_TAKES_NUMBER, 2},
    {FL_KEY_SCALE_X, FL_TAKES_NUMBER, 1},     {FL_KEY_SCALE_Y, FL_TAKES_NUMBER, 1},
    {FL_KEY_ROTATE, FL_TAKES_ANGLE, 1},
};

fl_status fl_parse_transform(fl_scanner *scanner, fl_value *value) {
    fl_token token = fl_scanner_take(scanner);
    fl_keyword name = token.type == FL_TOKEN_FUNCTION ? fl_keyword_find(token.text) : FL_KEY_UNKNOWN;
    size_t row = 0;
    while (row < FL_COUNT_OF(functions) && functions[row].name != name)
        row++;
    if (row == FL_COUNT_OF(functions))
        return FL_ERROR_SYNTAX;
    fl_value arguments[MOST_ARGUMENTS];
    size_t count = 0;
    do {
        if (fl_parse_value(scanner, functions[row].takes | FL_TAKES_NEGATIVE, "", &arguments[count++]) !=
            FL_OK)
            return FL_ERROR_SYNTAX;
    } while (count < functions[row].most && fl_scanner_accept(scanner, ','));
    if (!fl_scanner_close(scanner))
        return FL_ERROR_SYNTAX;
    if (!fl_value_make_list(arguments, count, value))
        return FL_ERROR_MEMORY;
    value->type = FL_VALUE_FUNCTION;
    value->keyword = (uint16_t)name;
    return FL_OK;
}

static void apply(cairo_matrix_t *matrix, const fl_value *function, float width, float height) {
    const fl_value *first = &function->list->items[0];
    const fl_value *last = &function->list->items[function->list->count - 1];
    switch (function->keyword) {
    case FL_KEY_TRANSLATE:
    case FL_KEY_TRANSLATE_X:
        cairo_matrix_translate(matrix, fl_length_px(first, width),
                               last != first ? fl_length_px(last, height) : 0);
        break;
    case FL_KEY_TRANSLATE_Y:
        cairo_matrix_translate(matrix, 0, fl_length_px(first, height));
        break;
    case FL_KEY_ROTATE:
        cairo_matrix_rotate(matrix, first->number * (G_PI / 180));
        break;
    default:
        cairo_matrix_scale(matrix, function->keyword == FL_KEY_SCALE_Y ? 1 : first->number,
                           function->keyword == FL_KEY_SCALE_X ? 1 : last->number);
    }
}

cairo_matrix_t fl_transform_matrix(const fl_value_list *transforms, float width, float height) {
    cairo_matrix_t matrix = fl_matrix_translation(0, 0);
    for (size_t i = 0; i < transforms->count; i++)
        apply(&matrix, &transforms->items[i], width, height);
    return matrix;
}
