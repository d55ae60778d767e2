/* Arithmetic on as many floats at a time as blend.h has pixels. */
#ifndef FL_PEN_FLOATS_H
#define FL_PEN_FLOATS_H

#include "common/geometry.h"
#include "pen/blend.h"

typedef float fl_floats __attribute__((vector_size(4 * FL_LANES)));

static inline fl_floats fl_all(float value) {
    return value - (fl_floats){0};
}

static inline fl_floats fl_to_floats(fl_integers numbers) {
    return __builtin_convertvector(numbers, fl_floats);
}

static inline fl_integers fl_to_integers(fl_floats numbers) {
    return __builtin_convertvector(numbers, fl_integers);
}

/* From between 0 and 1, to 255ths. */
static inline fl_lanes fl_to_shares(fl_floats coverage) {
    return (fl_lanes)fl_to_integers(coverage * 255 + 0.5F);
}

static inline fl_floats fl_absolute(fl_floats numbers) {
    return (fl_floats)((fl_integers)numbers & INT32_MAX);
}

/* These two give `b` where `a` is not a number. */
#ifdef FL_X86
#define fl_least FL_X86(min_ps)
#define fl_most FL_X86(max_ps)
#define fl_root FL_X86(sqrt_ps)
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
