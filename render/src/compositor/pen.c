/* Writes straight into a tile's pixels. */
#include "blend.h"
#include "compositor/raster.h"

void fl_pen_fill(const fl_pen *pen) {
    fl_four color = {pen->color, pen->color, pen->color, pen->color};
    int left = pen->left, right = pen->right;
    for (ptrdiff_t y = pen->top, bottom = pen->bottom; y < bottom; y++) {
        uint32_t *row = pen->pixels + y * FL_TILE;
        int x = left;
        for (; color[0] >= 0xFF000000 && x + 4 <= right; x += 4)
            memcpy(row + x, &color, sizeof color);
        for (; x < right; x += 4)
            fl_blend_four(row + x, color, right - x);
    }
}

void fl_pen_blend(const fl_pen *pen, cairo_surface_t *picture, int x, int y) {
    const uint32_t *pixels = (const void *)cairo_image_surface_get_data(picture);
    ptrdiff_t stride = cairo_image_surface_get_stride(picture) / 4;
    int length = pen->right - pen->left;
    for (ptrdiff_t row = pen->top; row < pen->bottom && length > 0; row++) {
        const uint32_t *from = pixels + (row - y) * stride + (pen->left - x);
        uint32_t *to = pen->pixels + row * FL_TILE + pen->left;
        fl_prefetch_next_tile(from);
        int i = 0;
        for (fl_four four[2]; i + 8 <= length; i += 8) {
            memcpy(four, from + i, sizeof four);
            uint64_t any[2];
            fl_four both = four[0] | four[1];
            memcpy(any, &both, sizeof any);
            if (!(any[0] | any[1])) /* much of a canvas is clear */
                continue;
            fl_blend_four(to + i, four[0], 4);
            fl_blend_four(to + i + 4, four[1], 4);
        }
        for (; i < length; i++)
            fl_blend_four(to + i, (fl_four){from[i]}, 1);
    }
}

void fl_pen_through(const fl_pen *pen, const uint8_t *mask, ptrdiff_t stride, fl_pixel_rect place) {
    int left = MAX(pen->left, place.x), length = MIN(pen->right, place.x + place.width) - left;
    int bottom = MIN(pen->bottom, place.y + place.height);
    fl_four color = {pen->color, pen->color, pen->color, pen->color};
    for (ptrdiff_t row = MAX(pen->top, place.y); row < bottom && length > 0; row++) {
        const uint8_t *from = mask + (row - place.y) * stride + (left - place.x);
        uint32_t *to = pen->pixels + row * FL_TILE + left;
        for (int i = 0; i < length; i += 4) {
            uint32_t word;
            memcpy(&word, from + i, sizeof word);
            if (word == UINT32_MAX && color[0] >= 0xFF000000 && i + 4 <= length)
                memcpy(to + i, &color, sizeof color);
            else if (word)
                fl_blend_four(to + i,
                              fl_scale_four(color, (fl_four){from[i], from[i + 1], from[i + 2], from[i + 3]}),
                              length - i);
        }
    }
}
