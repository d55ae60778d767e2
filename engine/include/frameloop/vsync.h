/* The vsync grid, and its correction from a display's presents. Plain arithmetic: no clock is read here. */
#ifndef FRAMELOOP_VSYNC_H
#define FRAMELOOP_VSYNC_H

#include "frameloop/base.h"

FL_BEGIN_API

#define FL_MIN_HZ 1.0
#define FL_MAX_HZ 1000.0
#define FL_USUAL_HZ 60.0

/* Vsync number `origin_index + n` falls at `origin + n * period`. Numbers run on when the rate changes. */
typedef struct {
    fl_time origin;
    int64_t origin_index;
    double period_ns;
} fl_vsync_grid;

fl_time fl_vsync_time(const fl_vsync_grid *grid, int64_t index);
/* The number of the latest vsync at or before `time`. */
int64_t fl_vsync_latest(const fl_vsync_grid *grid, fl_time time);
double fl_vsync_hz(const fl_vsync_grid *grid);
/* The grid that goes on from `now` at another rate. */
fl_vsync_grid fl_vsync_at_rate(const fl_vsync_grid *grid, fl_time now, double hz);

/* Learns a display's true period and phase from the times at which presents return. All zero is a fresh one.
 */
typedef struct {
    fl_time last_return;
    fl_time gaps[120]; /* between presents at consecutive vsyncs of our grid */
    size_t gap_count;
    int64_t last_index;
    fl_time blocked; /* the sum over those presents */
    bool locked;     /* the presents have shown that a real display paces them */
} fl_vsync_meter;

/* Notes that the present for vsync `index` was called and returned at these times. True if it changed `grid`.
 */
bool fl_vsync_meter_add(fl_vsync_meter *meter, fl_vsync_grid *grid, int64_t index, fl_time called,
                        fl_time returned);

FL_END_API

#endif
