/* Parses transform functions. https://drafts.csswg.org/css-transforms-2/#transform-functions */
#include "css/transform.h"

#include "css/parse_value.h"
#include "frameloop/containers.h"

enum {
    DEPTH = FL_TAKES_LENGTH | FL_TAKES_NEGATIVE,
    NUMBER = FL_TAKES_NUMBER | FL_TAKES_NEGATIVE,
    FACTOR = NUMBER | FL_TAKES_SHARE,
    ANGLE = FL_TAKES_ANGLE | FL_TAKES_NEGATIVE,
    MOST_ARGUMENTS = 16,
};

typedef struct {
    const char *name;
    unsigned takes, last_takes; /* the second is for the last argument that it can have */
    uint8_t least, most;
} function_row;

static const function_row functions[] = {
    [FL_KEY_TRANSLATE] = {"translate", FL_TAKES_OFFSET, FL_TAKES_OFFSET, 1, 2},
    [FL_KEY_TRANSLATE_X] = {"translateX", 0, FL_TAKES_OFFSET, 1, 1},
    [FL_KEY_TRANSLATE_Y] = {"translateY", 0, FL_TAKES_OFFSET, 1, 1},
    [FL_KEY_TRANSLATE_Z] = {"translateZ", 0, DEPTH, 1, 1},
    [FL_KEY_TRANSLATE_3D] = {"translate3d", FL_TAKES_OFFSET, DEPTH, 3, 3},
    [FL_KEY_SCALE] = {"scale", FACTOR, FACTOR, 1, 2},
    [FL_KEY_SCALE_X] = {"scaleX", 0, FACTOR, 1, 1},
    [FL_KEY_SCALE_Y] = {"scaleY", 0, FACTOR, 1, 1},
    [FL_KEY_SCALE_Z] = {"scaleZ", 0, FACTOR, 1, 1},
    [FL_KEY_SCALE_3D] = {"scale3d", FACTOR, FACTOR, 3, 3},
    [FL_KEY_ROTATE] = {"rotate", 0, ANGLE, 1, 1},
    [FL_KEY_ROTATE_X] = {"rotateX", 0, ANGLE, 1, 1},
    [FL_KEY_ROTATE_Y] = {"rotateY", 0, ANGLE, 1, 1},
    [FL_KEY_ROTATE_Z] = {"rotateZ", 0, ANGLE, 1, 1},
    [FL_KEY_ROTATE_3D] = {"rotate3d", NUMBER, ANGLE, 4, 4},
    [FL_KEY_SKEW] = {"skew", ANGLE, ANGLE, 1, 2},
    [FL_KEY_SKEW_X] = {"skewX", 0, ANGLE, 1, 1},
    [FL_KEY_SKEW_Y] = {"skewY", 0, ANGLE, 1, 1},
    [FL_KEY_MATRIX] = {"matrix", NUMBER, NUMBER, 6, 6},
    [FL_KEY_MATRIX_3D] = {"matrix3d", NUMBER, NUMBER, MOST_ARGUMENTS, MOST_ARGUMENTS},
    [FL_KEY_PERSPECTIVE] = {"perspective", 0, FL_TAKES_LENGTH, 1, 1},
};

const char *fl_transform_name(fl_keyword function) {
    return function < FL_COUNT_OF(functions) ? functions[function].name : NULL;
}

/* Gives the function's name; FL_KEY_UNKNOWN, with no arguments to release, if it is wrong. */
static fl_keyword parse_function(fl_scanner *scanner, fl_value arguments[MOST_ARGUMENTS], size_t *count) {
    fl_token token = fl_scanner_take(scanner);
    fl_keyword name = token.type == FL_TOKEN_FUNCTION ? fl_keyword_find(token.text) : FL_KEY_UNKNOWN;
    *count = 0;
    if (!fl_transform_name(name))
        return FL_KEY_UNKNOWN;
    const function_row *row = &functions[name];
    bool parsed;
    do {
        parsed = fl_accept_value(scanner, *count + 1 == row->most ? row->last_takes : row->takes, "",
                                 &arguments[*count]);
        *count += parsed;
    } while (parsed && *count < row->most && fl_scanner_accept(scanner, ','));
    if (parsed && *count >= row->least && fl_scanner_close(scanner))
        return name;
    while (*count)
        fl_value_release(arguments[--*count]);
    return FL_KEY_UNKNOWN;
}

bool fl_parse_transform(fl_scanner *scanner, fl_value *value) {
    fl_value arguments[MOST_ARGUMENTS];
    size_t count;
    fl_keyword name = parse_function(scanner, arguments, &count);
    if (name != FL_KEY_UNKNOWN)
        *value = fl_value_function_of(name, arguments, count);
    return name != FL_KEY_UNKNOWN;
}

bool fl_parse_transforms_into(fl_span text, fl_value_list *spare) {
    fl_scanner scanner = fl_scanner_start(text);
    for (fl_value *function = spare->items; function < spare->items + spare->count; function++) {
        fl_value arguments[MOST_ARGUMENTS];
        size_t count;
        fl_keyword name = parse_function(&scanner, arguments, &count);
        if (name == FL_KEY_UNKNOWN)
            return false;
        if (function->list->references > 1 || function->list->count != count) {
            fl_value_release(*function);
            *function = fl_value_function_of(name, arguments, count);
            continue;
        }
        function->keyword = (uint16_t)name;
        for (size_t i = 0; i < count; i++) {
            fl_value_release(function->list->items[i]);
            function->list->items[i] = arguments[i];
        }
    }
    return fl_scanner_is_done(&scanner) && !scanner.unsupported.length;
}
