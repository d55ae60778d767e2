/* Reads a picture or a gradient under a transform. */
#include "floats.h"
#include "pen.h"

static inline fl_four gather(const uint32_t *pixels, fl_integers at) {
    return (fl_four){pixels[at[0]], pixels[at[1]], pixels[at[2]], pixels[at[3]]};
}

/* `share` 256ths of the way from one to the other. */
static inline fl_four mix(fl_four from, fl_four to, fl_integers share) {
    typedef uint16_t halves __attribute__((vector_size(16)));
    halves b = (halves)(share | share << 16), a = 256 - b;
    halves even = ((halves)from & 0xFF) * a + ((halves)to & 0xFF) * b + 0x80;
    halves odd = ((halves)from >> 8) * a + ((halves)to >> 8) * b + 0x80;
    return (fl_four)(even >> 8 | (odd & 0xFF00));
}

static inline fl_four between_pixels(const fl_texture *t, fl_floats u, fl_floats v) {
    fl_integers x =
        __builtin_convertvector(fl_up_to(u - 0.5F, (float)(t->width - 1)) * 256 + 0.5F, fl_integers);
    fl_integers y =
        __builtin_convertvector(fl_up_to(v - 0.5F, (float)(t->height - 1)) * 256 + 0.5F, fl_integers);
    fl_integers at = (y >> 8) * t->stride + (x >> 8);
    fl_integers right = (x >> 8 < t->width - 1) & 1, below = at + ((y >> 8 < t->height - 1) & t->stride);
    return mix(mix(gather(t->pixels, at), gather(t->pixels, at + right), x & 0xFF),
               mix(gather(t->pixels, below), gather(t->pixels, below + right), x & 0xFF), y & 0xFF);
}

static inline fl_four nearest_pixels(const fl_texture *t, fl_floats u, fl_floats v) {
    return gather(t->pixels,
                  __builtin_convertvector(fl_up_to(u, (float)(t->width - 1)), fl_integers) +
                      __builtin_convertvector(fl_up_to(v, (float)(t->height - 1)), fl_integers) * t->stride);
}

static inline fl_four along_ramp(const fl_texture *t, fl_floats u, fl_floats v) {
    (void)v;
    return gather(t->pixels, __builtin_convertvector(fl_up_to(u, (float)(t->width - 1)), fl_integers));
}

static inline fl_four around_ramp(const fl_texture *t, fl_floats u, fl_floats v) {
    return along_ramp(t, fl_root(u * u + v * v), v);
}

static inline void read_row(fl_texture t, int x, int y, int count, uint32_t *to,
                            fl_four (*read)(const fl_texture *, fl_floats, fl_floats)) {
    const cairo_matrix_t *m = &t.from_pen;
    float u = (float)(m->xx * (x + 0.5) + m->xy * (y + 0.5) + m->x0), u_step = (float)m->xx;
    float v = (float)(m->yx * (x + 0.5) + m->yy * (y + 0.5) + m->y0), v_step = (float)m->yx;
    fl_floats along = {0, 1, 2, 3};
    for (int i = 0; i < count; i += 4, along += 4) {
        fl_four four = read(&t, u + along * u_step, v + along * v_step);
        memcpy(to + i, &four, sizeof four);
    }
}

FL_ALSO_FOR_AVX2 void fl_texture_read(const fl_texture *texture, int x, int y, int count, uint32_t *to) {
    if (texture->kind == FL_SMOOTH)
        read_row(*texture, x, y, count, to, between_pixels);
    else if (texture->kind == FL_RADIAL)
        read_row(*texture, x, y, count, to, around_ramp);
    else if (texture->height == 1)
        read_row(*texture, x, y, count, to, along_ramp);
    else
        read_row(*texture, x, y, count, to, nearest_pixels);
}

bool fl_texture_of(cairo_surface_t *picture, fl_pixel_rect part, cairo_matrix_t to_pen, fl_texture *texture) {
    enum { LARGEST = 8192 }; /* a float must hold 256ths of a pixel */
    cairo_format_t format = cairo_image_surface_get_format(picture);
    if (format != CAIRO_FORMAT_ARGB32 || part.width > LARGEST || part.height > LARGEST ||
        cairo_matrix_invert(&to_pen) != CAIRO_STATUS_SUCCESS)
        return false;
    int stride = cairo_image_surface_get_stride(picture) / 4;
    const uint32_t *pixels = (const void *)cairo_image_surface_get_data(picture);
    *texture = (fl_texture){
        FL_SMOOTH, pixels + (ptrdiff_t)part.y * stride + part.x, part.width, part.height, stride, to_pen};
    return true;
}
