/* Rectangles with round corners. */
#ifndef FL_PAINT_SHAPE_H
#define FL_PAINT_SHAPE_H

#include "common/geometry.h"

typedef struct {
    fl_rect rect;
    fl_point radii[4]; /* clockwise from the top left */
} fl_rounded_rect;

fl_rounded_rect fl_round_rect(fl_rect rect, float radius);
bool fl_shape_is_round(const fl_rounded_rect *shape);
/* Radii that would overlap all shrink alike. https://drafts.csswg.org/css-backgrounds-3/#corner-overlap */
void fl_fit_radii(fl_rounded_rect *shape);
/* Moves each side in, by a share of its width in `sides`, and the corners with them. */
fl_rounded_rect fl_shape_inset(fl_rounded_rect shape, const float sides[FL_SIDES], float share);
/* Moves all sides out, as a shadow's spread does. Sharp corners stay sharp. */
fl_rounded_rect fl_shape_spread(fl_rounded_rect shape, float by);
/* Moves it by `shift`, and then each edge to the nearest device pixel. */
fl_rounded_rect fl_shape_snapped(const fl_rounded_rect *shape, fl_point shift, double scale);
bool fl_shape_contains(const fl_rounded_rect *shape, fl_point point);
bool fl_shape_covers(const fl_rounded_rect *shape, fl_rect rect);

#endif
