/* Kernels: fills, pictures and masks. */
#ifndef FL_PEN_ROWS_H
#define FL_PEN_ROWS_H

#include "pen/texture.h"

static void fill_area(const fl_pen *pen) {
    fl_pen own = *pen; /* which no write to a pixel can change, so it stays in registers */
    for (ptrdiff_t y = own.top; y < own.bottom; y++)
        fl_fill_row(own.pixels + y * own.stride, own.left, own.right, own.stride, own.color);
}

static const uint32_t *pixel_at(cairo_surface_t *picture, ptrdiff_t x, ptrdiff_t y, ptrdiff_t *stride) {
    *stride = cairo_image_surface_get_stride(picture) / 4;
    return (const uint32_t *)(const void *)cairo_image_surface_get_data(picture) + y * *stride + x;
}

/* `count` of them, though there may be `room` for more. */
FL_IN_LINE void blend_faded(uint32_t *to, fl_lanes pixels, uint32_t alpha, int count, int room) {
    if (alpha == 255 && count >= FL_LANES && fl_is_opaque(pixels))
        fl_store(to, pixels, FL_LANES);
    else if (!fl_is_blank(pixels)) /* much of a canvas is clear */
        fl_blend(to, fl_first_lanes(alpha == 255 ? pixels : fl_scale(pixels, fl_lanes_of(alpha)), count),
                 room);
}

FL_IN_LINE void lay_on_ground(uint32_t *to, const uint32_t *from, int length, fl_lanes ground) {
    fl_prefetch_beyond(to, 64);
    for (int i = 0; i < length; i += FL_LANES) {
        fl_lanes top = fl_load(from + i, length - i);
        fl_store(to + i, top + fl_scale(ground, ~top >> 24), length - i);
    }
}

static void blend_picture(const fl_pen *pen, cairo_surface_t *picture, int x, int y) {
    fl_pen own = *pen;
    if (own.left >= own.right || own.top >= own.bottom)
        return;
    ptrdiff_t stride;
    const uint32_t *pixels = pixel_at(picture, own.left - x, own.top - y, &stride);
    for (ptrdiff_t row = own.top; row < own.bottom; row++) {
        const uint32_t *from = pixels + (row - own.top) * stride;
        fl_prefetch_beyond(from, 64);
        uint32_t *to = own.pixels + row * own.stride;
        int at = own.left;
        if (own.ground) {
            lay_on_ground(to + at, from, own.right - at, fl_lanes_of(own.ground));
            continue;
        }
        /* Where ink and clear alternate, a test costs more than it saves. */
        for (; own.color >= 0xFF000000 && at + FL_LANES <= own.right; at += FL_LANES)
            fl_blend(to + at, fl_load(from + (at - own.left), FL_LANES), FL_LANES);
        for (; at < own.right; at += FL_LANES)
            blend_faded(to + at, fl_load(from + (at - own.left), own.right - at), own.color >> 24,
                        own.right - at, own.stride - at);
    }
}

/* Of a row that is clear beyond both its ends, and all along if it is NULL. */
FL_IN_LINE fl_lanes pixels_from(const uint32_t *row, int width, int x) {
    if (!row || x >= width)
        return fl_lanes_of(0);
    if (x >= 0)
        return fl_load(row + x, width - x);
    fl_lanes first = fl_load(row, width);
#ifdef __AVX2__
    return (fl_lanes){0, first[0], first[1], first[2], first[3], first[4], first[5], first[6]};
#else
    return (fl_lanes){0, first[0], first[1], first[2]};
#endif
}

static void blend_sprite(const fl_pen *pen, cairo_surface_t *picture, fl_pixel_rect part, double x,
                         double y) {
    fl_pen own = *pen;
    x = fl_bounded(x);
    y = fl_bounded(y);
    int left = (int)floor(x), top = (int)floor(y);
    int across = (int)((x - left) * 256 + 0.5), down = (int)((y - top) * 256 + 0.5);
    int first = MAX(own.left - left, 0), last = MIN(own.right - left, part.width + (across > 0));
    int end = MIN(own.bottom - top, part.height + (down > 0));
    fl_integers across_all = across + (fl_integers){0}, down_all = down + (fl_integers){0};
    ptrdiff_t stride;
    const uint32_t *pixels = pixel_at(picture, part.x, part.y, &stride);
    for (ptrdiff_t row = MAX(own.top - top, 0); row < end && first < last; row++) {
        const uint32_t *from = row < part.height ? pixels + row * stride : NULL;
        const uint32_t *above = row ? pixels + (row - 1) * stride : NULL;
        uint32_t *to = own.pixels + (top + row) * own.stride;
        if (row + 4 < end)
            __builtin_prefetch(to + (ptrdiff_t)4 * own.stride + (left + first));
        for (int i = first; i < last; i += FL_LANES) {
            fl_lanes moved = pixels_from(from, part.width, i);
            if (across || down)
                moved = mix(mix(moved, pixels_from(above, part.width, i), down_all),
                            mix(pixels_from(from, part.width, i - 1), pixels_from(above, part.width, i - 1),
                                down_all),
                            across_all);
            blend_faded(to + (left + i), moved, own.color >> 24, last - i, own.stride - left - i);
        }
    }
}

/* Whether each is 0 or 255. */
static inline bool are_sharp(const uint8_t shares[FL_LANES]) {
    uint64_t word = 0;
    memcpy(&word, shares, FL_LANES);
    return (word & 0x0101010101010101) * 255 == word;
}

FL_IN_LINE void fill_column(uint32_t *to, int stride, int room, const uint8_t *mask, ptrdiff_t mask_stride,
                            ptrdiff_t rows, fl_lanes ink, bool is_solid) {
    for (ptrdiff_t row = 0; row < rows; row++) {
        uint32_t *at = to + row * stride;
        fl_lanes shares = fl_spread_bytes(mask + row * mask_stride);
        if (is_solid && are_sharp(mask + row * mask_stride)) {
            fl_lanes kept = (fl_lanes)((shares & ink >> 24) == 0);
            fl_store(at, (fl_load(at, room) & kept) | (ink & ~kept), room);
        } else {
            fl_blend(at, fl_scale(ink, shares), room);
        }
    }
}

static void fill_through(const fl_pen *pen, const uint8_t *mask, ptrdiff_t stride, fl_pixel_rect place) {
    fl_pen own = *pen;
    int left = MAX(own.left, place.x), right = MIN(own.right, place.x + place.width);
    int top = MAX(own.top, place.y), bottom = MIN(own.bottom, place.y + place.height);
    fl_lanes color = fl_lanes_of(own.color);
    /* Most of a box is solid. In a glyph, looking for that costs more than it saves. */
    bool is_solid = own.color >= 0xFF000000 && place.width >= 16;
    /* By columns, since a mask is seldom wide. */
    for (int x = left; x < right && top < bottom; x += FL_LANES) {
        fl_lanes ink = fl_first_lanes(color, right - x);
        const uint8_t *from = mask + (top - place.y) * stride + (x - place.x);
        uint32_t *to = own.pixels + (ptrdiff_t)top * own.stride + x;
        if (own.stride - x >= FL_LANES)
            fill_column(to, own.stride, FL_LANES, from, stride, bottom - top, ink, is_solid);
        else
            fill_column(to, own.stride, own.stride - x, from, stride, bottom - top, ink, is_solid);
    }
}

#endif
