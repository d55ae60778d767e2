/* --screenshot */
#include "views/png_file.h"
#include "views/view.h"

static exit_code finish(rig *r, void *self) {
    (void)self;
    fl_pixels pixels;
    fl_status status = rig_picture(r, &pixels);
    return status == FL_OK ? png_file_write(r->options->screenshot, &pixels) : exit_code_for(status);
}

const view screenshot_view = {VIEW_FILE(screenshot), .needs_page = "--screenshot", .finish = finish};
