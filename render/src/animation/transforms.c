/* Blends lists of transform functions: pair by pair while they match, and the rest as matrices.
 * https://drafts.csswg.org/css-transforms-2/#interpolation-of-transforms */
#include "animation/interpolate.h"

#include "common/geometry.h"

enum { MOST_ARGUMENTS = 4, ANGLE = 3 };

/* A function in the most general form of its family. */
typedef struct {
    fl_keyword family;
    size_t count;
    fl_value arguments[MOST_ARGUMENTS];
    bool is_flat;
} primitive;

typedef struct {
    fl_keyword family;
    uint8_t first; /* the place of its first argument among its family's */
    bool is_flat;
} function_row;

static const function_row functions[] = {
    [FL_KEY_TRANSLATE] = {FL_KEY_TRANSLATE_3D, 0, true},
    [FL_KEY_TRANSLATE_X] = {FL_KEY_TRANSLATE_3D, 0, true},
    [FL_KEY_TRANSLATE_Y] = {FL_KEY_TRANSLATE_3D, 1, true},
    [FL_KEY_TRANSLATE_Z] = {FL_KEY_TRANSLATE_3D, 2, false},
    [FL_KEY_TRANSLATE_3D] = {FL_KEY_TRANSLATE_3D, 0, false},
    [FL_KEY_SCALE] = {FL_KEY_SCALE_3D, 0, true},
    [FL_KEY_SCALE_X] = {FL_KEY_SCALE_3D, 0, true},
    [FL_KEY_SCALE_Y] = {FL_KEY_SCALE_3D, 1, true},
    [FL_KEY_SCALE_Z] = {FL_KEY_SCALE_3D, 2, false},
    [FL_KEY_SCALE_3D] = {FL_KEY_SCALE_3D, 0, false},
    [FL_KEY_ROTATE] = {FL_KEY_ROTATE_3D, ANGLE, true},
    [FL_KEY_ROTATE_X] = {FL_KEY_ROTATE_3D, ANGLE, false},
    [FL_KEY_ROTATE_Y] = {FL_KEY_ROTATE_3D, ANGLE, false},
    [FL_KEY_ROTATE_Z] = {FL_KEY_ROTATE_3D, ANGLE, true},
    [FL_KEY_ROTATE_3D] = {FL_KEY_ROTATE_3D, 0, false},
    [FL_KEY_SKEW] = {FL_KEY_SKEW, 0, true},
    [FL_KEY_SKEW_X] = {FL_KEY_SKEW_X, 0, true},
    [FL_KEY_SKEW_Y] = {FL_KEY_SKEW_Y, 0, true},
    [FL_KEY_MATRIX] = {FL_KEY_MATRIX, 0, true},
    [FL_KEY_MATRIX_3D] = {FL_KEY_MATRIX_3D, 0, false},
    [FL_KEY_PERSPECTIVE] = {FL_KEY_PERSPECTIVE, 0, false},
};

/* That of `function`, or if it is NULL the one that changes nothing. It has no arguments if only its matrix
 * can be blended. */
static primitive primitive_of(fl_keyword name, const fl_value *function) {
    const function_row *row = &functions[name];
    primitive made = {.family = row->family, .is_flat = row->is_flat};
    fl_value neutral = {.type = FL_VALUE_ANGLE};
    if (row->family == FL_KEY_TRANSLATE_3D || row->family == FL_KEY_SCALE_3D) {
        made.count = 3;
        neutral = row->family == FL_KEY_SCALE_3D ? fl_value_number(1) : fl_value_px(0);
    } else if (row->family == FL_KEY_ROTATE_3D) {
        made.count = 4;
    } else {
        made.count = name == FL_KEY_SKEW ? 2 : name == FL_KEY_SKEW_X || name == FL_KEY_SKEW_Y;
    }
    for (size_t i = 0; i < made.count; i++)
        made.arguments[i] = neutral;
    size_t axis = name == FL_KEY_ROTATE_X ? 0 : name == FL_KEY_ROTATE_Y ? 1 : 2;
    for (size_t i = 0; row->family == FL_KEY_ROTATE_3D && i < ANGLE; i++)
        made.arguments[i] = fl_value_number(i == axis ? 1 : 0);
    for (size_t i = 0; function && made.count && i < function->list->count; i++)
        made.arguments[row->first + i] = function->list->items[i];
    if (function && name == FL_KEY_SCALE && function->list->count == 1)
        made.arguments[1] = made.arguments[0];
    return made;
}

/* Gives two rotations one axis. False if they cannot have one. */
static bool share_axis(primitive *a, primitive *b) {
    double dot = 0, a_squared = 0, b_squared = 0;
    for (size_t i = 0; i < ANGLE; i++) {
        double x = a->arguments[i].number, y = b->arguments[i].number;
        dot += x * y;
        a_squared += x * x;
        b_squared += y * y;
    }
    primitive *follower = a->arguments[ANGLE].number == 0 || a_squared == 0 ? a : b;
    if (follower == a || b->arguments[ANGLE].number == 0 || b_squared == 0)
        follower->arguments[ANGLE].number = 0;
    else if (dot <= 0 || fabs(1 - dot * dot / (a_squared * b_squared)) > 1e-4)
        return false;
    memcpy(follower->arguments, (follower == a ? b : a)->arguments, ANGLE * sizeof(fl_value));
    return true;
}

static fl_matrix_3d matrix_of(const fl_value *items, size_t count, const fl_blend_context *context) {
    g_autofree fl_value_list *list = g_malloc(sizeof *list + count * sizeof *items);
    list->count = (uint32_t)count;
    for (size_t i = 0; i < count; i++)
        list->items[i] = items[i];
    return fl_transform_matrix_3d(list, context->width, context->height);
}

static fl_value blend_as_matrices(const fl_value *a, size_t a_count, const fl_value *b, size_t b_count,
                                  const fl_blend *blend) {
    fl_matrix_3d first = matrix_of(a, a_count, blend->context),
                 second = matrix_of(b, b_count, blend->context);
    fl_matrix_3d blended = fl_blend_matrices(&first, &second, blend);
    fl_value numbers[16];
    for (size_t i = 0; i < FL_COUNT_OF(numbers); i++)
        numbers[i] = fl_value_number((float)fl_bounded(blended.at[i / 4][i % 4]));
    return fl_value_function_of(FL_KEY_MATRIX_3D, numbers, FL_COUNT_OF(numbers));
}

/* In the shortest form that both had. */
static fl_value spell(primitive *blended, fl_keyword a, fl_keyword b) {
    fl_keyword name = a;
    if (a != b && blended->is_flat)
        name = blended->family == FL_KEY_TRANSLATE_3D ? FL_KEY_TRANSLATE
               : blended->family == FL_KEY_SCALE_3D   ? FL_KEY_SCALE
                                                      : FL_KEY_ROTATE;
    else if (a != b)
        name = blended->family;
    size_t count = name == blended->family                            ? blended->count
                   : name == FL_KEY_TRANSLATE || name == FL_KEY_SCALE ? 2
                                                                      : 1;
    return fl_value_function_of(name, &blended->arguments[functions[name].first], count);
}

/* They are of one family, or one is NULL. */
static fl_value blend_functions(const fl_value *a, const fl_value *b, const fl_blend *blend) {
    fl_keyword a_name = (a ? a : b)->keyword, b_name = (b ? b : a)->keyword;
    primitive first = primitive_of(a_name, a), second = primitive_of(b_name, b);
    bool rotates = first.family == FL_KEY_ROTATE_3D;
    if (!first.count || (rotates && !share_axis(&first, &second)))
        return blend_as_matrices(a, a != NULL, b, b != NULL, blend);
    for (size_t i = rotates ? ANGLE : 0; i < first.count; i++)
        first.arguments[i] = fl_blend_quantities(&first.arguments[i], &second.arguments[i],
                                                 first.family == FL_KEY_SCALE_3D, blend);
    first.is_flat &= second.is_flat;
    return spell(&first, a_name, b_name);
}

fl_value fl_blend_transforms(const fl_value *a, const fl_value *b, const fl_blend *blend) {
    size_t a_count = fl_value_count(a), b_count = fl_value_count(b);
    size_t longest = MAX(a_count, b_count), count = 0;
    fl_value few[8];
    g_autofree fl_value *many = longest > FL_COUNT_OF(few) ? g_new(fl_value, longest) : NULL;
    fl_value *blended = many ? many : few;
    for (bool match = true; match && count < longest; count++) {
        const fl_value *first = count < a_count ? &a->list->items[count] : NULL;
        const fl_value *second = count < b_count ? &b->list->items[count] : NULL;
        match = !first || !second || functions[first->keyword].family == functions[second->keyword].family;
        blended[count] = match ? blend_functions(first, second, blend)
                               : blend_as_matrices(first, a_count - count, second, b_count - count, blend);
    }
    return fl_value_list_of(blended, count);
}
