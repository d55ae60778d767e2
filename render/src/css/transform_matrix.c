/* From transform functions to matrices. https://drafts.csswg.org/css-transforms-2/#mathematical-description
 */
#include "common/geometry.h"
#include "css/transform.h"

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
