#ifndef FL_WINDOW_WINDOW_STATE_H
#define FL_WINDOW_WINDOW_STATE_H

#include "frameloop/window.h"
#include "window/presenter.h"

fl_display fl_window_display(fl_window *window);
/* The wall clock, from an arbitrary start. */
fl_time fl_wall_time(void);

#endif
