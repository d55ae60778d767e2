#include "common/cairo_glue.h"

typedef struct {
    fl_writer write;
    void *data;
} png_sink;

static cairo_status_t write_bytes(void *data, const unsigned char *bytes, unsigned size) {
    const png_sink *sink = data;
    return sink->write(bytes, size, sink->data) ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_WRITE_ERROR;
}

fl_status fl_write_png(cairo_surface_t *surface, fl_writer write, void *data) {
    return cairo_surface_write_to_png_stream(surface, write_bytes, &(png_sink){write, data}) ? FL_ERROR_IO
                                                                                             : FL_OK;
}
