/* Transforms, mostly as matrices. Three-dimensional functions are drawn flat. These touch nothing but their
 * arguments, so the compositor's thread may call them. */
#ifndef FL_CSS_TRANSFORM_H
#define FL_CSS_TRANSFORM_H

#include "css/style.h"

#include <cairo.h>

/* Writes over a list of transform functions that nothing else holds. False, leaving any functions in it,
 * unless the text is as many of them and needs no warning. */
bool fl_parse_transforms_into(fl_span text, fl_value_list *spare);

/* A list of transform functions, for a box of this size, about the point 0, 0. */
cairo_matrix_t fl_transform_matrix(const fl_value_list *transforms, float width, float height);

/* By column and row, and so in the order of matrix3d(). */
typedef struct {
    double at[4][4];
} fl_matrix_3d;

/* The same, before it is flattened. */
fl_matrix_3d fl_transform_matrix_3d(const fl_value_list *transforms, float width, float height);

/* The values of the five properties from `transform` to `transform-origin`, in the order of the table. */
enum { FL_TRANSFORM_PROPERTIES = FL_CSS_TRANSFORM_ORIGIN - FL_CSS_TRANSFORM + 1 };
/* All of them together, from a border box of this size to where it is drawn. */
cairo_matrix_t fl_box_transform(const fl_value values[FL_TRANSFORM_PROPERTIES], float width, float height);

#endif
