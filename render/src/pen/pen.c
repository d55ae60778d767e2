/* Makes what the pen draws with, and hands each drawing to the widest kernels that the processor has. */
#include "pen/blend.h"
#include "pen/kernels.h"

/* In pixels. Beyond the first a float is too coarse, and a curve tighter than the second needs exact areas.
 */
#define LARGEST 16384
#define TIGHTEST 0.999F

uint32_t fl_premultiplied(fl_color color, float opacity) {
    return fl_scale_pixel(0xFF000000 | color >> 8, (uint32_t)((float)(color & 0xFF) * opacity + 0.5F));
}

bool fl_oblong_of(const fl_rounded_rect *shape, const cairo_matrix_t *to_pixels, fl_oblong *oblong) {
    const cairo_matrix_t *m = to_pixels;
    const fl_point *r = shape->radii;
    double wider = sqrt(m->xx * m->xx + m->yx * m->yx), taller = sqrt(m->xy * m->xy + m->yy * m->yy);
    double half_width = shape->rect.width / 2.0, half_height = shape->rect.height / 2.0;
    double x = shape->rect.x + half_width, y = shape->rect.y + half_height;
    for (int i = 1; i < 4; i++)
        if (r[i].x != r[0].x || r[i].y != r[0].y)
            return false;
    if (!(fabs(m->xx * m->xy + m->yx * m->yy) < 1e-7 * wider * taller) || fl_rect_is_empty(shape->rect) ||
        !(half_width * wider + half_height * taller < LARGEST) ||
        !(fabs(r->x * wider - r->y * taller) < 0.01))
        return false;
    *oblong = (fl_oblong){fl_bounded(m->xx * x + m->xy * y + m->x0),
                          fl_bounded(m->yx * x + m->yy * y + m->y0),
                          m->xx / wider,
                          m->yx / wider,
                          (float)(half_width * wider),
                          (float)(half_height * taller),
                          (float)(r->x * wider)};
    return oblong->radius == 0 || oblong->radius >= TIGHTEST;
}

bool fl_texture_of(cairo_surface_t *picture, fl_pixel_rect part, cairo_matrix_t to_pen, fl_texture *texture) {
    enum { WIDEST = 8192 }; /* a float must hold 256ths of a pixel */
    cairo_format_t format = cairo_image_surface_get_format(picture);
    if (format != CAIRO_FORMAT_ARGB32 || part.width > WIDEST || part.height > WIDEST ||
        cairo_matrix_invert(&to_pen) != CAIRO_STATUS_SUCCESS)
        return false;
    int stride = cairo_image_surface_get_stride(picture) / 4;
    const uint32_t *pixels = (const void *)cairo_image_surface_get_data(picture);
    *texture = (fl_texture){
        FL_SMOOTH, pixels + (ptrdiff_t)part.y * stride + part.x, part.width, part.height, stride, to_pen};
    return true;
}

static const fl_kernels *kernels(void) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2"))
        return &fl_wide_kernels;
#endif
    return &fl_narrow_kernels;
}

void fl_pen_fill(const fl_pen *pen) {
    kernels()->fill(pen);
}

void fl_pen_blend(const fl_pen *pen, cairo_surface_t *picture, int x, int y) {
    kernels()->blend(pen, picture, x, y);
}

void fl_pen_sprite(const fl_pen *pen, cairo_surface_t *picture, fl_pixel_rect part, double x, double y) {
    kernels()->sprite(pen, picture, part, x, y);
}

void fl_pen_through(const fl_pen *pen, const uint8_t *mask, ptrdiff_t stride, fl_pixel_rect place) {
    kernels()->through(pen, mask, stride, place);
}

void fl_pen_oblong(const fl_pen *pen, const fl_oblong *shape, const fl_oblong *hole,
                   const fl_blurred_corner *blur) {
    kernels()->oblong(pen, shape, hole, blur);
}

void fl_pen_outline(const fl_pen *pen, fl_outline *outline, bool even_odd) {
    kernels()->outline(pen, outline, even_odd);
}
