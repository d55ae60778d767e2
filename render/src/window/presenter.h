/* Takes the compositor's frames to a display, and keeps the vsync grid in step with that display. */
#ifndef FL_WINDOW_PRESENTER_H
#define FL_WINDOW_PRESENTER_H

#include "frameloop/vsync.h"
#include "frameloop/window.h"

/* A window, or the stand-in for one in a headless run. */
typedef struct {
    /* As fl_window_wait(). It also returns when it is woken. */
    bool (*wait)(void *self, fl_time timeout, fl_input_listener listener, void *data);
    /* Any thread. */
    void (*wake)(void *self);
    /* Returns how long it waited for the display, which it may do only if `synchronised`. With no
     * pixels, the page stays as it is. */
    fl_time (*present)(void *self, const fl_pixels *pixels, bool synchronised);
    void *self;
    double refresh_hz; /* 0 if the grid is not to follow it */
} fl_display;

typedef struct {
    fl_document *document;
    fl_display display;
    fl_vsync_meter meter;
    double period_ns; /* the display's, as far as it is known; 0 at first */
    fl_run_options options;
    int64_t last_watched; /* a vsync */
} fl_presenter;

/* When fl_presenter_step() has something to do; FL_NEVER if it has nothing. */
fl_time fl_presenter_next_step(const fl_presenter *presenter);
/* Steps the compositor, and shows the result if it is new or watched. */
void fl_presenter_step(fl_presenter *presenter, fl_time now);
/* Shows what the compositor holds to the listener and the display. */
void fl_presenter_show(fl_presenter *presenter, fl_time now);
/* Between two vsyncs. */
void fl_presenter_redraw_panel(fl_presenter *presenter);

#endif
