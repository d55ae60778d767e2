#include "frameloop/vsync.h"

#include "frameloop/containers.h"

#include <stdlib.h>

/* Rounds without libm, which the engine does not link. */
static int64_t nearest(double value) {
    return (int64_t)(value < 0 ? value - 0.5 : value + 0.5);
}

fl_time fl_vsync_time(const fl_vsync_grid *grid, int64_t index) {
    return grid->origin + nearest((double)(index - grid->origin_index) * grid->period_ns);
}

int64_t fl_vsync_latest(const fl_vsync_grid *grid, fl_time time) {
    /* The nearest vsync is the answer or the one after it. Its rounded time tells which. */
    int64_t index = grid->origin_index + nearest((double)(time - grid->origin) / grid->period_ns);
    return fl_vsync_time(grid, index) > time ? index - 1 : index;
}

double fl_vsync_hz(const fl_vsync_grid *grid) {
    return 1e9 / grid->period_ns;
}

fl_vsync_grid fl_vsync_at_rate(const fl_vsync_grid *grid, fl_time now, double hz) {
    int64_t latest = fl_vsync_latest(grid, now);
    double period = 1e9 / hz;
    /* The first new vsync must still lie ahead, or its number would seem to have been missed. */
    fl_time origin = fl_later(fl_vsync_time(grid, latest), now - (fl_time)period + 1);
    return (fl_vsync_grid){origin, latest, period};
}

/* How far a gap between two presents may be from a whole number of periods. */
#define GAP_TOLERANCE 0.12
/* Periods that differ by less than this share are the same, as far as a meter's samples can tell. */
#define SAME_PERIOD 0.0004

static int compare_times(const void *a, const void *b) {
    fl_time first = *(const fl_time *)a, second = *(const fl_time *)b;
    return (first > second) - (first < second);
}

/* The period of which nine gaps in ten are whole multiples, starting from a guess; 0 if they are not. */
static double fit_period(const fl_vsync_meter *meter, double guess) {
    double span = 0, periods = 0;
    size_t fitting = 0;
    for (size_t i = 0; i < meter->gap_count; i++) {
        double ratio = (double)meter->gaps[i] / guess;
        double whole = (double)nearest(ratio);
        fitting += whole >= 1 && ratio > whole - GAP_TOLERANCE && ratio < whole + GAP_TOLERANCE;
        span += (double)meter->gaps[i];
        periods += whole;
    }
    return fitting * 10 >= meter->gap_count * 9 ? span / periods : 0;
}

/* A display faster than our grid shows as gaps of two sizes, which are both multiples of its period. */
static double measure_period(fl_vsync_meter *meter) {
    qsort(meter->gaps, meter->gap_count, sizeof *meter->gaps, compare_times);
    fl_time median = meter->gaps[meter->gap_count / 2];
    double period = 0;
    for (int multiple = 1; multiple <= 4 && period == 0 && median > 0; multiple++)
        period = fit_period(meter, (double)median / multiple);
    return period >= 1e9 / FL_MAX_HZ && period <= 1e9 / FL_MIN_HZ ? period : 0;
}

bool fl_vsync_meter_add(fl_vsync_meter *meter, fl_vsync_grid *grid, int64_t index, fl_time called,
                        fl_time returned) {
    fl_time gap = returned - meter->last_return;
    /* A still page and a stalled host say nothing about the display. */
    bool in_a_row =
        meter->last_return && index - meter->last_index <= 3 && (double)gap < 4.5 * grid->period_ns;
    meter->last_return = returned;
    meter->last_index = index;
    if (!in_a_row)
        return false;
    meter->gaps[meter->gap_count++] = gap;
    meter->blocked += returned - called;
    if (meter->gap_count < FL_COUNT_OF(meter->gaps))
        return false;

    double period = measure_period(meter);
    double blocked = (double)meter->blocked / (double)meter->gap_count;
    meter->gap_count = 0;
    meter->blocked = 0;
    /* Presents that return at once only echo our own grid. Those that wait show a display by having another
     * period, or by waiting for most of one. */
    double change = period / grid->period_ns - 1;
    bool waited = blocked > period / 8;
    meter->locked =
        period > 0 && waited &&
        (meter->locked || change > SAME_PERIOD || change < -SAME_PERIOD || blocked > period * 0.75);
    if (!meter->locked)
        return false;
    /* Our vsync falls halfway between two of the display's, which leaves a present the most room for error.
     */
    *grid = (fl_vsync_grid){returned - (fl_time)(period / 2), fl_vsync_latest(grid, returned), period};
    return true;
}
