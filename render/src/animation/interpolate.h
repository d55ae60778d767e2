/* Values between computed values, and sums of them. */
#ifndef FL_ANIMATION_INTERPOLATE_H
#define FL_ANIMATION_INTERPOLATE_H

#include "css/transform.h"
#include "frameloop/animation.h"

/* What `currentcolor` and the percentages of a transform stand for, where they cannot be kept. */
typedef struct {
    fl_color color;
    float width, height;
} fl_blend_context;

/* How much of each of two values goes into the result. They add up to 1 in an interpolation, and are both 1
 * in a sum. */
typedef struct {
    double a, b;
    const fl_blend_context *context;
} fl_blend;

/* interpolate.c */

/* The caller releases the result. False, with no result, if the two can only flip. */
bool fl_interpolate(fl_property property, const fl_value *from, const fl_value *to, double progress,
                    const fl_blend_context *context, fl_value *result);
/* `value` on top of `underlying`; the value alone where they have no sum. The caller releases it. */
fl_value fl_compose(fl_property property, const fl_value *underlying, const fl_value *value,
                    fl_composite composite, const fl_blend_context *context);
/* Of two numbers, angles or lengths, measured from the number that changes nothing. */
fl_value fl_blend_quantities(const fl_value *a, const fl_value *b, double neutral, const fl_blend *blend);

/* transforms.c. Each is none or a list. */
fl_value fl_blend_transforms(const fl_value *a, const fl_value *b, const fl_blend *blend);

/* matrix.c. Blends their translations, rotations, scales, skews and perspectives. If either cannot be taken
 * apart, it gives the one with more weight. */
fl_matrix_3d fl_blend_matrices(const fl_matrix_3d *a, const fl_matrix_3d *b, const fl_blend *blend);

#endif
