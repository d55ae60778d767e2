#include "window/presenter.h"

#include "frameloop/frame.h"
#include "frameloop/loop.h"
#include "window/window_state.h"

#include <math.h>

/* A grid at another rate than the display's was asked for, and presents must not hold it back. */
static bool follows_display(fl_presenter *presenter, const fl_vsync_grid *grid) {
    const fl_panel *panel = presenter->options.panel;
    if (presenter->display.refresh_hz == 0 || (panel && (panel->is_paused || panel->speed < 1)))
        return false;
    if (presenter->period_ns == 0)
        presenter->period_ns = 1e9 / presenter->display.refresh_hz;
    return fabs(grid->period_ns / presenter->period_ns - 1) < 0.02;
}

static bool has_panel(const fl_presenter *presenter) {
    return presenter->options.panel && fl_window_panel_width(presenter->options.window);
}

/* Whether a listener or a panel needs every vsync. */
static bool is_watched(const fl_presenter *presenter) {
    return presenter->options.on_vsync || has_panel(presenter);
}

static void draw_panel(fl_presenter *presenter) {
    if (!has_panel(presenter))
        return;
    fl_window *window = presenter->options.window;
    const fl_panel *panel = presenter->options.panel;
    fl_pixels strip =
        panel->draw(fl_window_panel_width(window), fl_window_viewport(window).scale, panel->data);
    if (strip.data)
        fl_window_update_panel(window, &strip);
}

void fl_presenter_redraw_panel(fl_presenter *presenter) {
    draw_panel(presenter);
    presenter->display.present(presenter->display.self, NULL, false);
}

static void present(fl_presenter *presenter, const fl_pixels *pixels, fl_time now) {
    fl_loop *loop = fl_document_loop(presenter->document);
    fl_vsync_grid grid = fl_loop_vsync(loop);
    bool follows = follows_display(presenter, &grid);
    fl_time called = fl_loop_now(loop);
    fl_time waited = presenter->display.present(presenter->display.self, pixels, follows);
    if (follows &&
        fl_vsync_meter_add(&presenter->meter, &grid, fl_vsync_latest(&grid, now), called, called + waited)) {
        presenter->period_ns = grid.period_ns;
        fl_loop_set_vsync(loop, &grid);
    }
}

void fl_presenter_show(fl_presenter *presenter, fl_time now) {
    fl_loop *loop = fl_document_loop(presenter->document);
    fl_vsync_grid grid = fl_loop_vsync(loop);
    fl_shown shown = {.vsync = fl_vsync_latest(&grid, now)};
    fl_status status = fl_compositor_raster(fl_document_compositor(presenter->document), &shown.pixels);
    if (status != FL_OK) {
        fl_loop_stop(loop, status);
        return;
    }
    if (presenter->display.present &&
        (shown.pixels.damage_count || has_panel(presenter) || presenter->display.refresh_hz != 0)) {
        draw_panel(presenter);
        present(presenter, &shown.pixels, now);
    }
    shown.time = fl_vsync_time(&grid, shown.vsync);
    shown.missed = shown.vsync - presenter->last_watched - 1;
    presenter->last_watched = fl_later(presenter->last_watched, shown.vsync);
    if (presenter->options.on_vsync && shown.missed >= 0)
        presenter->options.on_vsync(&shown, presenter->options.data);
}

static fl_time next_watched(const fl_presenter *presenter) {
    fl_vsync_grid grid = fl_loop_vsync(fl_document_loop(presenter->document));
    return is_watched(presenter) ? fl_vsync_time(&grid, presenter->last_watched + 1) : FL_NEVER;
}

fl_time fl_presenter_next_step(const fl_presenter *presenter) {
    return fl_earlier(fl_compositor_next_step(fl_document_compositor(presenter->document)),
                      next_watched(presenter));
}

void fl_presenter_step(fl_presenter *presenter, fl_time now) {
    if (fl_compositor_step(fl_document_compositor(presenter->document), now) ||
        next_watched(presenter) <= now)
        fl_presenter_show(presenter, now);
}
