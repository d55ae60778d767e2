/* What a run's figures depend on, as its views name it. */
#ifndef CLI_CONDITIONS_H
#define CLI_CONDITIONS_H

#include <frameloop/frame.h>
#include <frameloop/loop.h>

static inline const char *conditions_clock(const fl_loop *loop) {
    return fl_loop_clock(loop) == FL_CLOCK_REAL ? "real" : "virtual";
}

static inline double conditions_hz(fl_loop *loop) {
    fl_vsync_grid grid = fl_loop_vsync(loop);
    return fl_vsync_hz(&grid);
}

#endif
