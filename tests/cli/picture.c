#include "cli/picture.h"

#include "support/test.h"

#include <cairo.h>

picture *picture_read(const char *path) {
    cairo_surface_t *surface = cairo_image_surface_create_from_png(path);
    assert_int_equal(cairo_surface_status(surface), CAIRO_STATUS_SUCCESS);
    picture size = {cairo_image_surface_get_width(surface), cairo_image_surface_get_height(surface)};
    size_t count = (size_t)size.width * (size_t)size.height;
    picture *p = g_malloc(sizeof *p + count * sizeof *p->pixels);
    *p = size;
    const uint32_t *words = (const void *)cairo_image_surface_get_data(surface);
    for (size_t i = 0; i < count; i++)
        p->pixels[i] = words[i] & 0xFFFFFF;
    cairo_surface_destroy(surface);
    return p;
}
