/* Puts a pen's ink on a row: a colour, or a picture or a gradient under a transform. */
#ifndef FL_PEN_TEXTURE_H
#define FL_PEN_TEXTURE_H

#include "pen/floats.h"
#include "pen/pen.h"

/* `share` 256ths of the way from one to the other. */
static inline fl_lanes mix(fl_lanes from, fl_lanes to, fl_integers share) {
    fl_halves b = (fl_halves)(share | share << 16), a = 256 - b;
    fl_halves even = ((fl_halves)from & 0xFF) * a + ((fl_halves)to & 0xFF) * b + 0x80;
    fl_halves odd = ((fl_halves)from >> 8) * a + ((fl_halves)to >> 8) * b + 0x80;
    return (fl_lanes)(even >> 8 | (odd & 0xFF00));
}

/* Of the pixels at two sets of places. With `is_near` those rise, and one load brings them all. */
FL_IN_LINE fl_lanes between_two(const fl_texture *t, fl_integers at, fl_integers next, fl_integers share,
                                bool is_near) {
#ifdef __AVX2__
    if (is_near) {
        fl_prefetch_beyond(t->pixels + at[0], 16);
        fl_register pixels =
            (fl_register)fl_load(t->pixels + at[0], (t->height - 1) * t->stride + t->width - at[0]);
        return mix((fl_lanes)_mm256_permutevar8x32_epi32(pixels, (fl_register)(at - at[0])),
                   (fl_lanes)_mm256_permutevar8x32_epi32(pixels, (fl_register)(next - at[0])), share);
    }
#endif
    (void)is_near;
    return mix(fl_gather(t->pixels, at * 4), fl_gather(t->pixels, next * 4), share);
}

FL_IN_LINE fl_lanes between_pixels(const fl_texture *t, fl_floats u, fl_floats v) {
    fl_integers x = fl_to_integers(fl_up_to(u - 0.5F, (float)(t->width - 1)) * 256 + 0.5F);
    fl_integers y = fl_to_integers(fl_up_to(v - 0.5F, (float)(t->height - 1)) * 256 + 0.5F);
    fl_integers at = (y >> 8) * t->stride + (x >> 8);
    fl_integers right = (x >> 8 < t->width - 1) & 1, below = at + ((y >> 8 < t->height - 1) & t->stride);
    bool is_near = t->from_pen.yx == 0 && t->from_pen.xx > 0 && at[FL_LANES - 1] - at[0] < FL_LANES - 1;
    return mix(between_two(t, at, at + right, x & 0xFF, is_near),
               between_two(t, below, below + right, x & 0xFF, is_near), y & 0xFF);
}

FL_IN_LINE fl_lanes read_texture(const fl_texture *t, fl_floats u, fl_floats v) {
    if (t->kind == FL_SMOOTH)
        return between_pixels(t, u, v);
    if (t->kind == FL_RADIAL)
        u = fl_root(u * u + v * v);
    fl_integers at = fl_to_integers(fl_up_to(u, (float)(t->width - 1)));
    if (t->height > 1)
        at += fl_to_integers(fl_up_to(v, (float)(t->height - 1))) * t->stride;
    return fl_gather(t->pixels, at * 4);
}

typedef struct {
    uint32_t *pixels, color;
    int stride;
    bool adds;
    const fl_texture *texture; /* NULL if the row has one colour */
    int start;
    float u, v, u_step, v_step; /* in the texture, at the start and from pixel to pixel */
} inked_row;

/* For drawing from about x on. A plain pen has no texture, and does not add. */
FL_IN_LINE inked_row row_at(const fl_pen *pen, bool is_plain, int x, int y) {
    inked_row row = {
        pen->pixels + (ptrdiff_t)y * pen->stride, pen->color, pen->stride, !is_plain && pen->adds,
        is_plain ? NULL : pen->texture,           .start = x};
    if (!row.texture)
        return row;
    const cairo_matrix_t *m = &row.texture->from_pen;
    row.u = (float)(m->xx * (x + 0.5) + m->xy * (y + 0.5) + m->x0);
    row.v = (float)(m->yx * (x + 0.5) + m->yy * (y + 0.5) + m->y0);
    row.u_step = (float)m->xx;
    row.v_step = (float)m->yx;
    if (row.texture->kind == FL_NEAREST && row.texture->height == 1 && fabsf(row.u_step) < 1e-6F) {
        row.color = fl_scale_pixel(
            row.texture->pixels[(int)fl_clamp(row.u, 0, (float)(row.texture->width - 1))], row.color >> 24);
        row.texture = NULL;
    }
    return row;
}

FL_IN_LINE fl_lanes ink_at(const inked_row *row, int x) {
    if (!row->texture)
        return fl_lanes_of(row->color);
    fl_floats along = fl_to_floats(x - row->start + FL_LANE_NUMBERS);
    fl_lanes read = read_texture(row->texture, row->u + along * row->u_step, row->v + along * row->v_step);
    return row->color >= 0xFF000000 ? read : fl_scale(read, fl_lanes_of(row->color >> 24));
}

FL_IN_LINE void put_pixels(const inked_row *row, int x, fl_lanes pixels) {
    if (row->adds)
        fl_add(row->pixels + x, pixels, row->stride - x);
    else
        fl_blend(row->pixels + x, pixels, row->stride - x);
}

FL_IN_LINE void put(const inked_row *row, int x, fl_lanes shares) {
    put_pixels(row, x, fl_scale(ink_at(row, x), shares));
}

/* With one share all along. */
FL_IN_LINE void put_run(const inked_row *row, int x, int end, uint32_t share) {
    if (!share)
        return;
    if (!row->texture && !row->adds) {
        fl_fill_row(row->pixels, x, end, row->stride,
                    share == 255 ? row->color : fl_scale_pixel(row->color, share));
        return;
    }
    for (; share == 255 && x + FL_LANES <= end; x += FL_LANES) {
        fl_lanes ink = ink_at(row, x);
        if (!row->adds && fl_is_opaque(ink))
            fl_store(row->pixels + x, ink, FL_LANES);
        else
            put_pixels(row, x, ink);
    }
    for (; x < end; x += FL_LANES)
        put(row, x, fl_first_lanes(fl_lanes_of(share), end - x));
}

#endif
