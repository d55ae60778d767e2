/* Fills, pictures and masks. */
#include "pen.h"

#include "blend.h"

#include <glib.h>

uint32_t fl_premultiplied(fl_color color, float opacity) {
    return fl_scale_pixel(0xFF000000 | color >> 8, (uint32_t)((float)(color & 0xFF) * opacity + 0.5F));
}

FL_ALSO_FOR_AVX2 void fl_pen_fill(const fl_pen *pen) {
    fl_pen own = *pen; /* which no write to a pixel can change, so it stays in registers */
    for (ptrdiff_t y = own.top; y < own.bottom; y++)
        fl_fill_row(own.pixels + y * own.stride, own.left, own.right, own.stride, own.color);
}

static const uint32_t *pixel_at(cairo_surface_t *picture, ptrdiff_t x, ptrdiff_t y, ptrdiff_t *stride) {
    *stride = cairo_image_surface_get_stride(picture) / 4;
    return (const uint32_t *)(const void *)cairo_image_surface_get_data(picture) + y * *stride + x;
}

FL_ALSO_FOR_AVX2 void fl_pen_blend(const fl_pen *pen, cairo_surface_t *picture, int x, int y) {
    fl_pen own = *pen;
    if (own.left >= own.right || own.top >= own.bottom)
        return;
    ptrdiff_t stride;
    const uint32_t *pixels = pixel_at(picture, own.left - x, own.top - y, &stride);
    for (ptrdiff_t row = own.top; row < own.bottom; row++) {
        const uint32_t *from = pixels + (row - own.top) * stride;
        fl_prefetch_beyond(from, 64);
        fl_blend_row(own.pixels + row * own.stride + own.left, from, own.right - own.left, own.color >> 24);
    }
}

/* Each pixel becomes `share` 256ths of the one in `first`, and the rest of that in `second`. */
static void mix_rows(uint32_t *to, const uint32_t *first, const uint32_t *second, int length,
                     uint16_t share) {
    const uint8_t *a = (const uint8_t *)first, *b = (const uint8_t *)second;
    uint16_t rest = (uint16_t)(256 - share);
    for (int i = 0; i < length * 4; i++)
        ((uint8_t *)to)[i] = (uint8_t)((uint16_t)(a[i] * share + b[i] * rest + 128) >> 8);
}

FL_ALSO_FOR_AVX2 void fl_pen_sprite(const fl_pen *pen, cairo_surface_t *picture, fl_pixel_rect part, double x,
                                    double y) {
    static const uint32_t blank[FL_WIDEST_SPRITE];
    uint32_t lowered[FL_WIDEST_SPRITE + 2], moved[FL_WIDEST_SPRITE + 1];
    x = fl_bounded(x);
    y = fl_bounded(y);
    int left = (int)floor(x), top = (int)floor(y);
    uint16_t across = (uint16_t)((x - left) * 256 + 0.5), down = (uint16_t)((y - top) * 256 + 0.5);
    int first = MAX(pen->left - left, 0), length = MIN(pen->right - left, part.width + (across > 0)) - first;
    int end = MIN(pen->bottom - top, part.height + (down > 0));
    ptrdiff_t stride;
    const uint32_t *pixels = pixel_at(picture, part.x, part.y, &stride);
    lowered[0] = lowered[part.width + 1] = 0;
    for (ptrdiff_t row = MAX(pen->top - top, 0); row < end && length > 0; row++) {
        const uint32_t *from = row < part.height ? pixels + row * stride : blank;
        if (across || down) {
            mix_rows(lowered + 1, row ? pixels + (row - 1) * stride : blank, from, part.width, down);
            mix_rows(moved, lowered, lowered + 1, part.width + 1, across);
            from = moved;
        }
        fl_blend_row(pen->pixels + (top + row) * pen->stride + left + first, from + first, length,
                     pen->color >> 24);
    }
}

FL_ALSO_FOR_AVX2 void fl_pen_through(const fl_pen *pen, const uint8_t *mask, ptrdiff_t stride,
                                     fl_pixel_rect place) {
    fl_pen own = *pen;
    int left = MAX(own.left, place.x), length = MIN(own.right, place.x + place.width) - left;
    int bottom = MIN(own.bottom, place.y + place.height);
    fl_four color = fl_four_of(own.color);
    for (ptrdiff_t row = MAX(own.top, place.y); row < bottom && length > 0; row++) {
        const uint8_t *from = mask + (row - place.y) * stride + (left - place.x);
        uint32_t *to = own.pixels + row * own.stride + left;
        for (int i = 0; i < length; i += 4) {
            uint32_t word;
            memcpy(&word, from + i, sizeof word);
            if (word == UINT32_MAX && own.color >= 0xFF000000 && i + 4 <= length)
                memcpy(to + i, &color, sizeof color);
            else if (word)
                fl_blend_four(to + i, fl_scale_four(color, fl_spread_bytes(from + i)), length - i,
                              own.stride - left - i);
        }
    }
}
