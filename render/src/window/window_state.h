#ifndef FL_WINDOW_WINDOW_STATE_H
#define FL_WINDOW_WINDOW_STATE_H

#include "frameloop/window.h"
#include "window/presenter.h"

fl_display fl_window_display(fl_window *window);
/* FL_ERROR_DISPLAY once pixels could not be shown. */
fl_status fl_window_status(const fl_window *window);
/* In device pixels; 0 while no strip is set aside. */
int fl_window_panel_width(const fl_window *window);
/* The next present shows them. */
void fl_window_update_panel(fl_window *window, const fl_pixels *pixels);

#endif
