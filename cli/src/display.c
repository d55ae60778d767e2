#include "display.h"

#include <glib.h>

exit_code display_judge_viewport(fl_status status) {
    if (status != FL_ERROR_ARGUMENT)
        return exit_code_for(status);
    say("the viewport times the scale may be at most %d pixels on a side", FL_MAX_VIEWPORT_PIXELS);
    return EXIT_USAGE;
}

exit_code display_open(fl_window_options chosen, const char *advice, bool is_optional, fl_window **window) {
    g_autofree char *title = printable(chosen.title, strlen(chosen.title), "");
    chosen.title = title;
    fl_status status = fl_window_open(&chosen, window);
    if (status != FL_ERROR_DISPLAY)
        return display_judge_viewport(status);
    say("cannot open a window (%s)%s", fl_window_error(), advice);
    return is_optional ? EXIT_FINISHED : EXIT_USAGE;
}
