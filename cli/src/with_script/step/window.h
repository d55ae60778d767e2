/* The stepper in a window. */
#ifndef CLI_STEP_WINDOW_H
#define CLI_STEP_WINDOW_H

#include "options.h"

/* Until the window is closed. It gives the exit code of the last run. */
int step_in_window(const options *o);

#endif
