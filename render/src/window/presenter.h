/* Takes the compositor's frames to a display, and keeps the vsync grid in step with that display. */
#ifndef FL_WINDOW_PRESENTER_H
#define FL_WINDOW_PRESENTER_H

#include "frameloop/compositor.h"
#include "frameloop/vsync.h"

/* A window, or the stand-in for one in a headless run. */
typedef struct {
    /* Sends input to the document, until `timeout` has passed or it is woken. False once it has been closed.
     */
    bool (*wait)(void *self, fl_document *document, fl_time timeout);
    /* Any thread. */
    void (*wake)(void *self);
    /* Returns how long it waited for the display, which it may do only if `synchronised`. */
    fl_time (*present)(void *self, const fl_pixels *pixels, bool synchronised);
    void *self;
    double refresh_hz; /* 0 if the grid is not to follow it */
} fl_display;

typedef struct {
    fl_document *document;
    fl_display display;
    fl_vsync_meter meter;
    double period_ns; /* the display's, as far as it is known; 0 at first */
} fl_presenter;

/* Presents, if there is something new to show. */
void fl_presenter_step(fl_presenter *presenter, fl_time now);

#endif
