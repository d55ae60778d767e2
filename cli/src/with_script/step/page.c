/* What the page had on screen at a step. */
#include "with_script/step/parts.h"
#include "with_script/step/words.h"

#include <frameloop/canvas.h>
#include <frameloop/dom.h>

#include <math.h>

enum { INSET = 6 };

static void set_size(fl_node *canvas, const char *side, int pixels, double scale) {
    g_autofree char *number = g_strdup_printf("%d", pixels);
    fl_node_set_attribute(canvas, side, number);
    set_pixels(canvas, side, pixels / scale);
}

/* Fills the canvas with the top left corner of the picture, at `zoom` times its size. */
static void copy_picture(fl_canvas *canvas, fl_pixel_rect area, cairo_surface_t *picture, double zoom) {
    cairo_surface_t *small = cairo_image_surface_create(CAIRO_FORMAT_RGB24, area.width, area.height);
    cairo_t *cairo = cairo_create(small);
    cairo_scale(cairo, zoom, zoom);
    cairo_set_source_surface(cairo, picture, 0, 0);
    cairo_pattern_set_extend(cairo_get_source(cairo), CAIRO_EXTEND_PAD);
    cairo_paint(cairo);
    cairo_destroy(cairo);
    cairo_surface_flush(small);
    uint8_t *bytes = cairo_image_surface_get_data(small);
    size_t stride = (size_t)cairo_image_surface_get_stride(small);
    for (size_t at = 0; bytes && at < stride * (size_t)area.height; at += 4) {
        uint32_t word;
        memcpy(&word, bytes + at, sizeof word);
        memcpy(bytes + at, (uint8_t[]){(uint8_t)(word >> 16), (uint8_t)(word >> 8), (uint8_t)word, 255}, 4);
    }
    if (bytes && canvas)
        fl_canvas_write_pixels(canvas, area, bytes, stride);
    cairo_surface_destroy(small);
}

void draw_page(const panel *in, const moment *m, bool is_whole) {
    reel_still still = reel_find(m->take->reel, m->step.time);
    double scale = fl_document_viewport(fl_node_document(in->body)).scale;
    double width = fmax(in->room.width - 2 * INSET, 1) * scale,
           height = fmax(in->room.height - INSET, 1) * scale;
    double zoom = fmin(width / (is_whole ? still.width : MAX(still.used_width, 1)),
                       height / (is_whole ? still.height : MAX(still.used_height, 1)));
    zoom = fmin(zoom, scale / still.scale);
    fl_pixel_rect area = {0, 0, (int)ceil(fmin(width, still.width * zoom)),
                          (int)ceil(fmin(height, still.height * zoom))};

    fl_node *canvas = fl_node_add_element(in->body, "canvas", "top: 1px");
    if (!canvas)
        return;
    set_size(canvas, "width", area.width, scale);
    set_size(canvas, "height", area.height, scale);
    set_pixels(canvas, "left", round((in->room.width - area.width / scale) / 2));
    cairo_surface_t *picture = reel_develop(m->take->reel, still.index);
    copy_picture(fl_canvas_of(canvas), area, picture, zoom);
    cairo_surface_destroy(picture);

    g_autofree char *since = words_for_time(still.since);
    if (still.is_outdated)
        add_format(in->title, "note failure", "old picture, from %s", since);
    else
        add_format(in->title, "note", still.index ? "on screen since %s" : "nothing painted yet", since);
    set_action(in->frame, ACTION_ZOOM);
}
