/* Between cairo's pictures and the compositor's. */
#ifndef CLI_SURFACE_H
#define CLI_SURFACE_H

#include <frameloop/compositor.h>

#include <cairo.h>
#include <string.h>

/* Of an RGB24 image that has been flushed. They have no damage. */
static inline fl_pixels surface_pixels(cairo_surface_t *surface, float scale) {
    return (fl_pixels){cairo_image_surface_get_data(surface), cairo_image_surface_get_width(surface),
                       cairo_image_surface_get_height(surface), cairo_image_surface_get_stride(surface),
                       .scale = scale};
}

/* With no gap between the rows, as an RGB24 image has them. Gives the end of the copy. */
static inline uint8_t *surface_copy_rows(uint8_t *to, const fl_pixels *from) {
    size_t length = (size_t)from->width * 4;
    for (ptrdiff_t y = 0; y < from->height; y++, to += length)
        memcpy(to, from->data + y * from->stride, length);
    return to;
}

#endif
