/* Parses easing functions. https://drafts.csswg.org/css-easing-2/ */
#include "common/geometry.h"
#include "css/parse_value.h"

static bool parse_bezier(fl_scanner *scanner, fl_list_builder *arguments) {
    for (int i = 0; i < 4; i++) {
        fl_value number;
        if ((i && !fl_scanner_accept(scanner, ',')) ||
            !fl_accept_value(scanner, FL_TAKES_NUMBER | FL_TAKES_NEGATIVE, "", &number) ||
            (i % 2 == 0 && (number.number < 0 || number.number > 1)))
            return false;
        fl_list_add(arguments, number);
    }
    return true;
}

static bool parse_steps(fl_scanner *scanner, fl_list_builder *arguments) {
    fl_value count, jump = fl_value_keyword(FL_KEY_JUMP_END);
    if (!fl_accept_value(scanner, FL_TAKES_INTEGER, "", &count) ||
        (fl_scanner_accept(scanner, ',') &&
         !fl_accept_value(scanner, 0, "start end=jump-end jump-start jump-end jump-none jump-both", &jump)))
        return false;
    if (jump.keyword == FL_KEY_START) /* the number keeps the spelling */
        jump = (fl_value){.type = FL_VALUE_KEYWORD, .keyword = FL_KEY_JUMP_START, .number = 1};
    fl_list_add(arguments, count);
    fl_list_add(arguments, jump);
    return count.number >= (jump.keyword == FL_KEY_JUMP_NONE ? 2 : 1);
}

/* An output with up to two inputs, before or after it. A missing input is NAN. */
static bool parse_stop(fl_scanner *scanner, fl_list_builder *points) {
    fl_value value;
    float output = NAN, inputs[2] = {NAN, NAN};
    size_t count = 0;
    while (fl_accept_value(scanner, FL_TAKES_NUMBER | FL_TAKES_SHARE | FL_TAKES_NEGATIVE, "", &value)) {
        if (value.unit == FL_UNIT_PERCENT ? count == 2 : !isnan(output))
            return false;
        *(value.unit == FL_UNIT_PERCENT ? &inputs[count++] : &output) = value.number;
    }
    for (size_t i = 0; i < MAX(count, 1); i++) {
        fl_list_add(points, fl_value_number(output));
        fl_list_add(points, fl_value_number(inputs[i]));
    }
    return !isnan(output);
}

/* Inputs never fall, and those that are missing are spread evenly. */
static void fill_inputs(fl_value *points, size_t count) {
    points[1].number = isnan(points[1].number) ? 0 : points[1].number;
    for (size_t known = 0, i = 1; i < count; i++) {
        float *input = &points[2 * i + 1].number, from = points[2 * known + 1].number;
        if (isnan(*input) && i + 1 < count)
            continue;
        *input = fl_max(isnan(*input) ? 1 : *input, from);
        for (size_t between = known + 1; between < i; between++)
            points[2 * between + 1].number =
                from + (*input - from) * (float)(between - known) / (float)(i - known);
        known = i;
    }
}

static bool parse_linear(fl_scanner *scanner, fl_list_builder *points) {
    size_t stops = 0;
    do {
        if (!parse_stop(scanner, points))
            return false;
        stops++;
    } while (fl_scanner_accept(scanner, ','));
    fill_inputs(fl_list_items(points), points->count / 2);
    return stops >= 2;
}

bool fl_parse_easing_function(fl_scanner *scanner, fl_value *value) {
    if (!fl_scanner_is_at_function(scanner, "cubic-bezier steps linear"))
        return false;
    fl_keyword name = fl_keyword_find(fl_scanner_take(scanner).text);
    fl_list_builder arguments = {0};
    bool parsed = name == FL_KEY_STEPS    ? parse_steps(scanner, &arguments)
                  : name == FL_KEY_LINEAR ? parse_linear(scanner, &arguments)
                                          : parse_bezier(scanner, &arguments);
    if (!fl_list_finish(&arguments, parsed && fl_scanner_close(scanner), value))
        return false;
    value->type = FL_VALUE_FUNCTION;
    value->keyword = (uint16_t)name;
    return true;
}
