/* From an animation's time to its progress. These touch nothing but their arguments, so any thread may call
 * them. */
#ifndef FL_ANIMATION_TIMING_H
#define FL_ANIMATION_TIMING_H

#include "css/value.h"
#include "frameloop/animation.h"

#include <math.h>

/* Times that are closer than this count as equal, so that rounding never moves an event by a frame. */
#define FL_TIME_TOLERANCE 0.001

/* easing.c. `easing` is a computed one. */
double fl_ease(const fl_value *easing, double input, bool is_before_start);

/* timing.c */
double fl_active_duration(const fl_timing *timing);
double fl_end_time(const fl_timing *timing);
fl_computed_timing fl_compute_timing(const fl_timing *timing, const fl_value *easing, double local_time,
                                     bool runs_backwards);
/* The local times at which the active phase starts and ends. */
void fl_active_interval(const fl_timing *timing, double *start, double *end);

/* A style keeps floats, whose error would show in times. */
static inline double fl_time_of(const fl_value *time) {
    return round(time->number * 1e3) / 1e3;
}

#endif
