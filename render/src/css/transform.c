/* Transform functions. https://drafts.csswg.org/css-transforms-2/#transform-functions */
#include "css/transform.h"

#include "common/geometry.h"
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

/* Each of these puts its step before those that the matrix has, as the next function of a list does. */

static void multiply(fl_matrix_3d *matrix, const fl_matrix_3d *step) {
    fl_matrix_3d before = *matrix;
    for (int column = 0; column < 4; column++)
        for (int row = 0; row < 4; row++)
            matrix->at[column][row] =
                before.at[0][row] * step->at[column][0] + before.at[1][row] * step->at[column][1] +
                before.at[2][row] * step->at[column][2] + before.at[3][row] * step->at[column][3];
}

static void translate(fl_matrix_3d *matrix, double x, double y, double z) {
    for (int row = 0; row < 4; row++)
        matrix->at[3][row] += matrix->at[0][row] * x + matrix->at[1][row] * y + matrix->at[2][row] * z;
}

static void scale(fl_matrix_3d *matrix, double x, double y, double z) {
    for (int row = 0; row < 4; row++) {
        matrix->at[0][row] *= x;
        matrix->at[1][row] *= y;
        matrix->at[2][row] *= z;
    }
}

static const fl_matrix_3d identity = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};

static void rotate(fl_matrix_3d *matrix, double x, double y, double z, double degrees) {
    double length = sqrt(x * x + y * y + z * z), s = sin(degrees * (G_PI / 180)),
           c = cos(degrees * (G_PI / 180));
    if (length == 0)
        return;
    if (fmod(degrees, 90) == 0) { /* a quarter turn keeps edges on their pixels */
        s = round(s);
        c = round(c);
    }
    x /= length;
    y /= length;
    z /= length;
    multiply(matrix,
             &(fl_matrix_3d){{{x * x + c * (1 - x * x), x * y * (1 - c) + z * s, x * z * (1 - c) - y * s, 0},
                              {x * y * (1 - c) - z * s, y * y + c * (1 - y * y), y * z * (1 - c) + x * s, 0},
                              {x * z * (1 - c) + y * s, y * z * (1 - c) - x * s, z * z + c * (1 - z * z), 0},
                              {0, 0, 0, 1}}});
}

/* The functions that are easiest to give as a matrix. */
static fl_matrix_3d matrix_of(fl_keyword name, const fl_value *a, size_t count) {
    fl_matrix_3d step = identity;
    if (name == FL_KEY_MATRIX_3D) {
        for (size_t i = 0; i < count; i++)
            step.at[i / 4][i % 4] = a[i].number;
    } else if (name == FL_KEY_MATRIX) {
        for (size_t i = 0; i < count; i++)
            step.at[i < 4 ? i / 2 : 3][i % 2] = a[i].number;
    } else if (name == FL_KEY_PERSPECTIVE) {
        step.at[2][3] = -1 / fmax(a[0].number, 1);
    } else {
        step.at[1][0] = name == FL_KEY_SKEW_Y ? 0 : tan(a[0].number * (G_PI / 180));
        step.at[0][1] = name == FL_KEY_SKEW_Y || count == 2 ? tan(a[count - 1].number * (G_PI / 180)) : 0;
    }
    return step;
}

static void apply(fl_matrix_3d *m, fl_keyword name, const fl_value_list *arguments, float width,
                  float height) {
    const fl_value *a = arguments->items;
    size_t count = arguments->count;
    switch (name) {
    case FL_KEY_TRANSLATE:
    case FL_KEY_TRANSLATE_X:
    case FL_KEY_TRANSLATE_3D:
        translate(m, fl_length_px(a, width), count > 1 ? fl_length_px(&a[1], height) : 0,
                  count > 2 ? a[2].number : 0);
        break;
    case FL_KEY_TRANSLATE_Y:
    case FL_KEY_TRANSLATE_Z:
        translate(m, 0, name == FL_KEY_TRANSLATE_Y ? fl_length_px(a, height) : 0,
                  name == FL_KEY_TRANSLATE_Z ? a->number : 0);
        break;
    case FL_KEY_SCALE:
    case FL_KEY_SCALE_3D:
        scale(m, a->number, a[count > 1].number, count > 2 ? a[2].number : 1);
        break;
    case FL_KEY_SCALE_X:
    case FL_KEY_SCALE_Y:
    case FL_KEY_SCALE_Z:
        scale(m, name == FL_KEY_SCALE_X ? a->number : 1, name == FL_KEY_SCALE_Y ? a->number : 1,
              name == FL_KEY_SCALE_Z ? a->number : 1);
        break;
    case FL_KEY_ROTATE:
    case FL_KEY_ROTATE_X:
    case FL_KEY_ROTATE_Y:
    case FL_KEY_ROTATE_Z:
        rotate(m, name == FL_KEY_ROTATE_X, name == FL_KEY_ROTATE_Y,
               name == FL_KEY_ROTATE || name == FL_KEY_ROTATE_Z, a->number);
        break;
    case FL_KEY_ROTATE_3D:
        rotate(m, a[0].number, a[1].number, a[2].number, a[3].number);
        break;
    default: {
        fl_matrix_3d step = matrix_of(name, a, count);
        multiply(m, &step);
    }
    }
}

static void apply_all(fl_matrix_3d *matrix, const fl_value_list *transforms, float width, float height) {
    for (size_t i = 0; i < transforms->count; i++)
        apply(matrix, transforms->items[i].keyword, transforms->items[i].list, width, height);
}

fl_matrix_3d fl_transform_matrix_3d(const fl_value_list *transforms, float width, float height) {
    fl_matrix_3d matrix = identity;
    apply_all(&matrix, transforms, width, height);
    return matrix;
}

/* DEVIATION: a perspective scales the box as it does its origin, and bends nothing, since cairo is affine. */
static cairo_matrix_t flatten(const fl_matrix_3d *m) {
    double size = m->at[3][3] > 0 ? 1 / m->at[3][3] : 0;
    return (cairo_matrix_t){fl_bounded(m->at[0][0] * size), fl_bounded(m->at[0][1] * size),
                            fl_bounded(m->at[1][0] * size), fl_bounded(m->at[1][1] * size),
                            fl_bounded(m->at[3][0] * size), fl_bounded(m->at[3][1] * size)};
}

cairo_matrix_t fl_transform_matrix(const fl_value_list *transforms, float width, float height) {
    fl_matrix_3d matrix = fl_transform_matrix_3d(transforms, width, height);
    return flatten(&matrix);
}

cairo_matrix_t fl_box_transform(const fl_value values[FL_TRANSFORM_PROPERTIES], float width, float height) {
    enum { TRANSFORM, TRANSLATE, ROTATE, SCALE, ORIGIN };
    fl_matrix_3d matrix = identity;
    if (fl_value_has_list(&values[TRANSLATE]))
        apply(&matrix, FL_KEY_TRANSLATE, values[TRANSLATE].list, width, height);
    if (values[ROTATE].type == FL_VALUE_ANGLE)
        rotate(&matrix, 0, 0, 1, values[ROTATE].number);
    if (fl_value_has_list(&values[SCALE]))
        apply(&matrix, FL_KEY_SCALE, values[SCALE].list, width, height);
    if (fl_value_has_list(&values[TRANSFORM]))
        apply_all(&matrix, values[TRANSFORM].list, width, height);
    cairo_matrix_t flat = flatten(&matrix);
    const fl_value *origin = values[ORIGIN].list->items;
    double x = fl_length_px(&origin[0], width), y = fl_length_px(&origin[1], height);
    flat.x0 += x - (flat.xx * x + flat.xy * y);
    flat.y0 += y - (flat.yx * x + flat.yy * y);
    return flat;
}
