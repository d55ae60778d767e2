/* Reads and writes a canvas's image data. */
#include "canvas/canvas_state.h"
#include "pen/blend.h"

static uint32_t *row_of(cairo_surface_t *surface, int y) {
    return (uint32_t *)(cairo_image_surface_get_data(surface) +
                        (ptrdiff_t)y * cairo_image_surface_get_stride(surface));
}

typedef struct {
    int left, top, right, bottom;
} edges;

static edges visible_part(fl_canvas *canvas, fl_pixel_rect area) {
    const struct fl_picture *picture = canvas->element->picture;
    fl_loop_charge(canvas->element->document->loop, FL_COST_CANVAS_PIXEL,
                   (size_t)area.width * (size_t)area.height);
    return (edges){MAX(area.x, 0), MAX(area.y, 0), (int)MIN((int64_t)area.x + area.width, picture->width),
                   (int)MIN((int64_t)area.y + area.height, picture->height)};
}

static size_t offset_of(fl_pixel_rect area, size_t stride, int x, int y) {
    return (size_t)(y - area.y) * stride + (size_t)(x - area.x) * 4;
}

void fl_canvas_read_pixels(fl_canvas *canvas, fl_pixel_rect area, uint8_t *bytes, size_t stride) {
    cairo_surface_t *surface = canvas->element->picture->surface;
    edges part = visible_part(canvas, area);
    for (int y = part.top; surface && y < part.bottom; y++) {
        const uint32_t *row = row_of(surface, y);
        for (int x = part.left; x < part.right; x++) {
            uint8_t *out = bytes + offset_of(area, stride, x, y);
            uint32_t alpha = row[x] >> 24;
            for (int channel = 0; channel < 3; channel++) {
                uint32_t value = row[x] >> (16 - 8 * channel) & 0xFF;
                out[channel] =
                    (uint8_t)(alpha == 255 || !alpha ? value : MIN((value * 255 + alpha / 2) / alpha, 255));
            }
            out[3] = (uint8_t)alpha;
        }
    }
}

/* From bytes in the order red, green, blue, alpha. */
static fl_lanes premultiplied(fl_lanes in) {
    if (G_BYTE_ORDER == G_BIG_ENDIAN)
        return fl_scale(0xFF000000 | in >> 8, in & 0xFF);
    return fl_scale(0xFF000000 | in << 16 | (in & 0xFF00) | (in >> 16 & 0xFF), in >> 24);
}

void fl_canvas_write_pixels(fl_canvas *canvas, fl_pixel_rect area, const uint8_t *bytes, size_t stride) {
    edges part = visible_part(canvas, area);
    const struct fl_picture *picture = canvas->element->picture;
    bool is_all = !part.left && !part.top && part.right == picture->width && part.bottom == picture->height;
    cairo_surface_t *surface = fl_picture_begin_drawing(
        canvas->element, is_all ? FL_OVERWRITTEN : FL_KEPT,
        fl_rect_from_edges((float)part.left, (float)part.top, (float)part.right, (float)part.bottom));
    if (!surface)
        return;
    cairo_surface_flush(surface);
    for (int y = part.top; y < part.bottom; y++) {
        uint32_t *row = row_of(surface, y);
        for (int x = part.left; x < part.right; x += FL_LANES) {
            fl_lanes in = {0};
            if (x + FL_LANES <= part.right)
                memcpy(&in, bytes + offset_of(area, stride, x, y), sizeof in);
            else
                memcpy(&in, bytes + offset_of(area, stride, x, y), (size_t)(part.right - x) * 4);
            fl_store(row + x, premultiplied(in), part.right - x);
        }
    }
    cairo_surface_mark_dirty(surface);
}
