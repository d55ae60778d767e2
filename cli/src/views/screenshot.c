/* --screenshot */
#include "output.h"
#include "views/view.h"

#include <frameloop/compositor.h>

static bool append_bytes(const void *bytes, size_t size, void *array) {
    g_byte_array_append(array, bytes, (guint)size);
    return true;
}

static exit_code finish(rig *r, void *self) {
    (void)self;
    g_autoptr(GByteArray) png = g_byte_array_new();
    fl_status status = fl_compositor_write_png(fl_document_compositor(r->document), append_bytes, png);
    if (status != FL_OK)
        return exit_code_for(status);
    return output_write(r->options->screenshot, png->data, png->len) ? EXIT_FINISHED : EXIT_USAGE;
}

const view screenshot_view = {VIEW_FILE(screenshot), .needs_page = "--screenshot", .finish = finish};
