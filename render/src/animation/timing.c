/* https://drafts.csswg.org/web-animations-1/#core-animation-effect-calculations */
#include "animation/timing.h"

double fl_active_duration(const fl_timing *timing) {
    return timing->duration > 0 && timing->iterations > 0 ? timing->duration * timing->iterations : 0;
}

double fl_end_time(const fl_timing *timing) {
    return fmax(timing->delay + fl_active_duration(timing) + timing->end_delay, 0);
}

void fl_active_interval(const fl_timing *timing, double *start, double *end) {
    double end_time = fl_end_time(timing);
    *start = fmax(fmin(timing->delay, end_time), 0);
    *end = fmax(fmin(timing->delay + fl_active_duration(timing), end_time), 0);
}

static fl_effect_phase phase_at(const fl_timing *timing, double time, bool runs_backwards) {
    if (isnan(time))
        return FL_EFFECT_IDLE;
    double start, end;
    fl_active_interval(timing, &start, &end);
    time += runs_backwards ? -FL_TIME_TOLERANCE : FL_TIME_TOLERANCE;
    return time < start ? FL_EFFECT_BEFORE : time >= end ? FL_EFFECT_AFTER : FL_EFFECT_ACTIVE;
}

static double active_time(const fl_timing *timing, const fl_computed_timing *at) {
    fl_fill needed = at->phase == FL_EFFECT_BEFORE ? FL_FILL_BACKWARDS : FL_FILL_FORWARDS;
    bool fills = timing->fill == FL_FILL_BOTH || timing->fill == needed;
    if (at->phase == FL_EFFECT_IDLE || (at->phase != FL_EFFECT_ACTIVE && !fills))
        return NAN;
    double time = at->local_time - timing->delay;
    return time > at->active_duration - FL_TIME_TOLERANCE && at->phase != FL_EFFECT_BEFORE
               ? at->active_duration
               : fmax(fmin(time, at->active_duration), 0);
}

fl_computed_timing fl_compute_timing(const fl_timing *timing, const fl_value *easing, double local_time,
                                     bool runs_backwards) {
    fl_computed_timing at = {.phase = phase_at(timing, local_time, runs_backwards),
                             .duration = isnan(timing->duration) ? 0 : timing->duration,
                             .active_duration = fl_active_duration(timing),
                             .end_time = fl_end_time(timing),
                             .local_time = local_time,
                             .iteration = NAN,
                             .progress = NAN};
    at.active_time = active_time(timing, &at);
    if (isnan(at.active_time))
        return at;
    bool is_at_end = at.phase != FL_EFFECT_BEFORE && at.active_time == at.active_duration;
    double overall = timing->iteration_start + (is_at_end         ? timing->iterations
                                                : at.duration > 0 ? at.active_time / at.duration
                                                                  : 0);
    if (fabs(overall - round(overall)) * at.duration < FL_TIME_TOLERANCE && at.duration > 0)
        overall = round(overall);
    double part = fmod(isinf(overall) ? timing->iteration_start : overall, 1);
    bool ends_iteration = part == 0 && is_at_end && timing->iterations != 0;
    part = ends_iteration ? 1 : part;
    at.iteration = fmax(floor(overall) - ends_iteration, 0);

    bool is_odd = isfinite(at.iteration) && fmod(at.iteration, 2) == 1;
    bool is_reversed = timing->direction == FL_PLAY_REVERSE ||
                       (timing->direction == FL_PLAY_ALTERNATE && is_odd) ||
                       (timing->direction == FL_PLAY_ALTERNATE_REVERSE && !is_odd);
    at.is_before_start = at.phase == (is_reversed ? FL_EFFECT_AFTER : FL_EFFECT_BEFORE);
    at.progress = fl_ease(easing, is_reversed ? 1 - part : part, at.is_before_start);
    return at;
}
