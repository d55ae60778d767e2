/* The pen's inner loops are compiled twice: by narrow.c for any processor, and by wide.c for those with AVX2.
 * Both give the same pixels, so no result may depend on where a set of lanes starts. */
#ifndef FL_PEN_KERNELS_H
#define FL_PEN_KERNELS_H

#include "pen/pen.h"

typedef struct {
    __typeof__(fl_pen_fill) *fill;
    __typeof__(fl_pen_blend) *blend;
    __typeof__(fl_pen_sprite) *sprite;
    __typeof__(fl_pen_through) *through;
    __typeof__(fl_pen_oblong) *oblong;
    __typeof__(fl_pen_outline) *outline;
} fl_kernels;

extern const fl_kernels fl_narrow_kernels, fl_wide_kernels;

#define FL_KERNELS \
    { fill_area, blend_picture, blend_sprite, fill_through, fill_oblong, fill_outline }

#endif
