/* Arithmetic on four floats at a time. */
#ifndef FL_FLOATS_H
#define FL_FLOATS_H

#include "blend.h"
#include "geometry.h"

typedef float fl_floats __attribute__((vector_size(16)));
typedef int32_t fl_integers __attribute__((vector_size(16)));

static inline fl_floats fl_all(float value) {
    return (fl_floats){value, value, value, value};
}

/* These two give `b` where `a` is not a number. */
#ifdef __SSE2__
#define fl_least _mm_min_ps
#define fl_most _mm_max_ps
#define fl_root _mm_sqrt_ps
#else
static inline fl_floats fl_least(fl_floats a, fl_floats b) {
    return (fl_floats){fl_min(a[0], b[0]), fl_min(a[1], b[1]), fl_min(a[2], b[2]), fl_min(a[3], b[3])};
}

static inline fl_floats fl_most(fl_floats a, fl_floats b) {
    return -fl_least(-a, -b);
}

static inline fl_floats fl_root(fl_floats a) {
    return (fl_floats){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])};
}
#endif

static inline fl_floats fl_up_to(fl_floats a, float most) {
    return fl_least(fl_most(a, fl_all(0)), fl_all(most));
}

#endif
