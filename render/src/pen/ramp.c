/* A gradient as a texture: a row of colours, read by the distance along a line or from a point. */
#include "pen/pen.h"

enum { STEPS_TO_A_PIXEL = 4, SHORTEST = 256, LONGEST = 16384 };

/* To where the ramp runs from 0 to 1, and `start` is the place of the first stop's offset of 0. False for
 * circles that are not one around the other's middle. */
static bool to_ramp(cairo_pattern_t *gradient, cairo_matrix_t *m, double *start) {
    double x0, y0, r0, x1, y1, r1;
    *start = 0;
    if (cairo_pattern_get_linear_points(gradient, &x0, &y0, &x1, &y1) == CAIRO_STATUS_SUCCESS) {
        double x = x1 - x0, y = y1 - y0, square = x * x + y * y;
        if (square > 0)
            *m = (cairo_matrix_t){.xx = x / square, .xy = y / square, .x0 = -(x0 * x + y0 * y) / square};
        return square > 0;
    }
    if (cairo_pattern_get_radial_circles(gradient, &x0, &y0, &r0, &x1, &y1, &r1) != CAIRO_STATUS_SUCCESS ||
        x0 != x1 || y0 != y1 || !(r0 < r1))
        return false;
    *m = (cairo_matrix_t){.xx = 1 / r1, .yy = 1 / r1, .x0 = -x0 / r1, .y0 = -y0 / r1};
    *start = r0 / r1;
    return true;
}

bool fl_texture_of_gradient(cairo_pattern_t *gradient, cairo_matrix_t to_pen, fl_texture *texture) {
    cairo_matrix_t m, own;
    double start;
    if (cairo_pattern_get_extend(gradient) != CAIRO_EXTEND_PAD || !to_ramp(gradient, &m, &start) ||
        cairo_matrix_invert(&to_pen) != CAIRO_STATUS_SUCCESS)
        return false;
    bool is_linear = cairo_pattern_get_type(gradient) == CAIRO_PATTERN_TYPE_LINEAR;
    cairo_pattern_get_matrix(gradient, &own);
    own = fl_matrix_then(&to_pen, &own);
    m = fl_matrix_then(&own, &m);
    double step = sqrt(MIN(m.xx * m.xx + m.xy * m.xy, is_linear ? INFINITY : m.yx * m.yx + m.yy * m.yy));
    if (!(step * LONGEST >= STEPS_TO_A_PIXEL && step < 1e6 && fabs(m.x0) + fabs(m.y0) < 1e9))
        return false;
    int length = SHORTEST;
    while (length * step < STEPS_TO_A_PIXEL) /* a box that grows keeps its ramp for a while */
        length *= 2;
    *texture = (fl_texture){is_linear ? FL_NEAREST : FL_RADIAL,
                            NULL,
                            length,
                            1,
                            length,
                            fl_matrix_then(&m, &(cairo_matrix_t){.xx = length, .yy = length})};
    return true;
}

void fl_draw_ramp(cairo_pattern_t *gradient, uint8_t *row, int length) {
    double start, at, r, g, b, a;
    to_ramp(gradient, &(cairo_matrix_t){0}, &start);
    cairo_pattern_t *ramp = cairo_pattern_create_linear(start * length, 0, length, 0);
    for (int i = 0;
         cairo_pattern_get_color_stop_rgba(gradient, i, &at, &r, &g, &b, &a) == CAIRO_STATUS_SUCCESS; i++)
        cairo_pattern_add_color_stop_rgba(ramp, at, r, g, b, a);
    cairo_surface_t *surface =
        cairo_image_surface_create_for_data(row, CAIRO_FORMAT_ARGB32, length, 1, length * 4);
    cairo_t *cairo = cairo_create(surface);
    cairo_set_source(cairo, ramp);
    cairo_paint(cairo);
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
    cairo_pattern_destroy(ramp);
}
