/* Rectangles, in CSS pixels unless a name says otherwise. */
#ifndef FL_GEOMETRY_H
#define FL_GEOMETRY_H

#include "frameloop/document.h"

#include <cairo.h>
#include <math.h>

/* The order of CSS's own shorthands. */
typedef enum { FL_TOP, FL_RIGHT, FL_BOTTOM, FL_LEFT, FL_SIDES } fl_side;

static inline float fl_min(float a, float b) {
    return a < b ? a : b;
}

static inline float fl_max(float a, float b) {
    return a > b ? a : b;
}

static inline float fl_clamp(float value, float least, float most) {
    return fl_max(least, fl_min(value, most));
}

static inline bool fl_viewport_equals(fl_viewport a, fl_viewport b) {
    return a.width == b.width && a.height == b.height && a.scale == b.scale;
}

static inline bool fl_rect_is_empty(fl_rect rect) {
    return !(rect.width > 0 && rect.height > 0);
}

static inline bool fl_rect_equals(fl_rect a, fl_rect b) {
    return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}

static inline bool fl_rect_contains(fl_rect rect, fl_point point) {
    return point.x >= rect.x && point.y >= rect.y && point.x < rect.x + rect.width &&
           point.y < rect.y + rect.height;
}

static inline bool fl_rect_overlaps(fl_rect a, fl_rect b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

static inline fl_rect fl_rect_from_edges(float left, float top, float right, float bottom) {
    return (fl_rect){left, top, right - left, bottom - top};
}

static inline fl_rect fl_rect_union(fl_rect a, fl_rect b) {
    if (fl_rect_is_empty(a) || fl_rect_is_empty(b))
        return fl_rect_is_empty(a) ? b : a;
    return fl_rect_from_edges(fl_min(a.x, b.x), fl_min(a.y, b.y), fl_max(a.x + a.width, b.x + b.width),
                              fl_max(a.y + a.height, b.y + b.height));
}

static inline fl_rect fl_rect_intersection(fl_rect a, fl_rect b) {
    return fl_rect_from_edges(fl_max(a.x, b.x), fl_max(a.y, b.y), fl_min(a.x + a.width, b.x + b.width),
                              fl_min(a.y + a.height, b.y + b.height));
}

static inline fl_rect fl_rect_inflate(fl_rect rect, float by) {
    return (fl_rect){rect.x - by, rect.y - by, rect.width + 2 * by, rect.height + 2 * by};
}

#define FL_EVERYWHERE ((fl_rect){-0x1p25F, -0x1p25F, 0x1p26F, 0x1p26F})

static inline fl_rect fl_rect_moved(fl_rect rect, float x, float y) {
    return (fl_rect){rect.x + x, rect.y + y, rect.width, rect.height};
}

static inline bool fl_is_translation(const cairo_matrix_t *m) {
    return m->xx == 1 && m->yy == 1 && m->xy == 0 && m->yx == 0;
}

/* To the nearest device pixel. */
static inline double fl_to_pixel(double length, double scale) {
    return floor(length * scale + 0.5) / scale;
}

/* With each edge at the nearest whole number. */
static inline fl_rect fl_rect_rounded(fl_rect r) {
    return fl_rect_from_edges(roundf(r.x), roundf(r.y), roundf(r.x + r.width), roundf(r.y + r.height));
}

/* Browsers keep lengths in fixed point, which ends about here. It also keeps sums of lengths finite. */
#define FL_LARGEST_NUMBER 33554428.0F

/* Brings any number into that range, even one that is not a number. */
static inline double fl_bounded(double number) {
    return number > -FL_LARGEST_NUMBER ? (number < FL_LARGEST_NUMBER ? number : FL_LARGEST_NUMBER)
                                       : -FL_LARGEST_NUMBER;
}

/* The smallest rectangle around the transformed one. It is bounded, or a single wild transform would spoil
 * every union that it joins. */
static inline fl_rect fl_rect_transform(fl_rect rect, const cairo_matrix_t *m) {
    double x = m->xx * rect.x + m->xy * rect.y + m->x0, y = m->yx * rect.x + m->yy * rect.y + m->y0;
    double xw = m->xx * rect.width, xh = m->xy * rect.height;
    double yw = m->yx * rect.width, yh = m->yy * rect.height;
    double left = x + (xw < 0 ? xw : 0) + (xh < 0 ? xh : 0), top = y + (yw < 0 ? yw : 0) + (yh < 0 ? yh : 0);
    double right = fl_bounded(left + fabs(xw) + fabs(xh)), bottom = fl_bounded(top + fabs(yw) + fabs(yh));
    left = fl_bounded(left);
    top = fl_bounded(top);
    return (fl_rect){(float)left, (float)top, (float)(right - left), (float)(bottom - top)};
}

/* The transform that applies `first`, and then `second`. */
static inline cairo_matrix_t fl_matrix_then(const cairo_matrix_t *first, const cairo_matrix_t *second) {
    cairo_matrix_t product;
    cairo_matrix_multiply(&product, first, second);
    return product;
}

/* The most that it magnifies along an axis. */
static inline double fl_matrix_zoom(const cairo_matrix_t *m) {
    return fmax(hypot(m->xx, m->yx), hypot(m->xy, m->yy));
}

/* Whether it changes areas by less than a factor of `most`, either way. cairo takes a matrix that it cannot
 * invert as an error, and then draws nothing ever again. */
static inline bool fl_matrix_is_within(const cairo_matrix_t *m, double most) {
    double area = fabs(m->xx * m->yy - m->xy * m->yx);
    return area > 1 / most && area < most && isfinite(m->x0 + m->y0);
}

static inline cairo_matrix_t fl_matrix_translation(double x, double y) {
    return (cairo_matrix_t){.xx = 1, .yy = 1, .x0 = x, .y0 = y};
}

#endif
