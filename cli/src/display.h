/* Opening the command's windows. */
#ifndef CLI_DISPLAY_H
#define CLI_DISPLAY_H

#include "message.h"

#include <frameloop/window.h>

/* Says what went wrong, and `advice` after it if there is no display. That is no failure if `is_optional`:
 * the window is then NULL. The title may be any bytes. */
exit_code display_open(fl_window_options chosen, const char *advice, bool is_optional, fl_window **window);
/* As exit_code_for(), for a call whose only doubtful argument is a viewport. */
exit_code display_judge_viewport(fl_status status);

#endif
