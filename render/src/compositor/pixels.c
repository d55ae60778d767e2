/* The pixels of what the compositor shows. They are drawn only when someone asks for them. */
#include "compositor/compositor_state.h"

static int device_pixels(float length, float scale) {
    return (int)fl_max(roundf(length * scale), 1);
}

/* Works out the damage, with a new surface if the size has changed. False when memory runs out. */
static bool prepare(fl_compositor *compositor) {
    fl_viewport viewport = compositor->shown.viewport;
    fl_damage *damage = &compositor->damage;
    int width = device_pixels(viewport.width, viewport.scale),
        height = device_pixels(viewport.height, viewport.scale);
    if (width == damage->width && height == damage->height)
        return fl_damage_between(&compositor->rastered, &compositor->shown, damage);
    cairo_surface_destroy(compositor->surface);
    compositor->surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    damage->width = width;
    damage->height = height;
    return fl_damage_between(NULL, &compositor->shown, damage);
}

fl_status fl_compositor_raster(fl_compositor *compositor, fl_pixels *pixels) {
    const fl_damage *damage = &compositor->damage;
    fl_status status =
        prepare(compositor) ? fl_raster(compositor->surface, &compositor->shown, damage) : FL_ERROR_MEMORY;
    fl_layer_release(compositor->rastered.root);
    compositor->rastered = compositor->shown;
    fl_layer_retain(compositor->rastered.root);
    *pixels = (fl_pixels){
        .data = cairo_image_surface_get_data(compositor->surface),
        .width = damage->width,
        .height = damage->height,
        .stride = cairo_image_surface_get_stride(compositor->surface),
        .scale = compositor->shown.viewport.scale,
        .damage = damage->rects.items,
        .damage_count = damage->rects.count,
    };
    return status;
}

typedef struct {
    fl_writer write;
    void *data;
} png_sink;

static cairo_status_t write_png_bytes(void *data, const unsigned char *bytes, unsigned size) {
    const png_sink *sink = data;
    return sink->write(bytes, size, sink->data) ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_WRITE_ERROR;
}

fl_status fl_compositor_write_png(fl_compositor *compositor, fl_writer write, void *data) {
    fl_pixels pixels;
    fl_status status = fl_compositor_raster(compositor, &pixels);
    png_sink sink = {write, data};
    if (status == FL_OK && cairo_surface_write_to_png_stream(compositor->surface, write_png_bytes, &sink))
        return FL_ERROR_IO;
    return status;
}
