#include "window/presenter.h"

#include "frameloop/frame.h"
#include "frameloop/loop.h"

#include <math.h>

/* A grid at another rate than the display's was asked for, and presents must not hold it back. */
static bool follows_display(fl_presenter *presenter, const fl_vsync_grid *grid) {
    if (presenter->display.refresh_hz == 0)
        return false;
    if (presenter->period_ns == 0)
        presenter->period_ns = 1e9 / presenter->display.refresh_hz;
    return fabs(grid->period_ns / presenter->period_ns - 1) < 0.02;
}

void fl_presenter_step(fl_presenter *presenter, fl_time now) {
    fl_loop *loop = fl_document_loop(presenter->document);
    fl_compositor *compositor = fl_document_compositor(presenter->document);
    if (!fl_compositor_step(compositor, now))
        return;
    fl_pixels pixels;
    fl_status status = fl_compositor_raster(compositor, &pixels);
    if (status != FL_OK) {
        fl_loop_stop(loop, status);
        return;
    }
    fl_vsync_grid grid = fl_loop_vsync(loop);
    bool follows = follows_display(presenter, &grid);
    fl_time called = fl_loop_now(loop);
    fl_time waited = presenter->display.present(presenter->display.self, &pixels, follows);
    if (follows &&
        fl_vsync_meter_add(&presenter->meter, &grid, fl_vsync_latest(&grid, now), called, called + waited)) {
        presenter->period_ns = grid.period_ns;
        fl_loop_set_vsync(loop, &grid);
    }
}
