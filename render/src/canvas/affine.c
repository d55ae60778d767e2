/* A CSS transform that belongs to no box, as a matrix. */
#include "css/parse_value.h"
#include "css/transform.h"
#include "frameloop/canvas.h"

static bool is_in_pixels(const fl_value *value) {
    if (value->type == FL_VALUE_LENGTH)
        return value->unit == FL_UNIT_PX && value->percent == 0;
    for (uint32_t i = 0; i < fl_value_count(value); i++)
        if (!is_in_pixels(&value->list->items[i]))
            return false;
    return !fl_value_is_math(value);
}

bool fl_affine_parse(const char *text, fl_affine *matrix) {
    fl_scanner scanner = fl_scanner_start(fl_span_of(text));
    fl_value value;
    if (!fl_accept_property(&scanner, FL_CSS_TRANSFORM, &value))
        return false;
    bool is_valid = fl_scanner_is_done(&scanner) && is_in_pixels(&value);
    cairo_matrix_t m = {.xx = 1, .yy = 1};
    if (is_valid && fl_value_has_list(&value))
        m = fl_transform_matrix(value.list, 0, 0);
    *matrix = (fl_affine){m.xx, m.yx, m.xy, m.yy, m.x0, m.y0};
    fl_value_release(value);
    return is_valid;
}
