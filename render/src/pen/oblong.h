/* Kernel: fills oblongs without tracing them. A pixel's coverage is how far its centre lies inside the edge.
 */
#ifndef FL_PEN_OBLONG_H
#define FL_PEN_OBLONG_H

#include "pen/texture.h"

/* A shorter run of pixels with one coverage is not worth finding. */
enum { SHORTEST_CORE = 16 };

/* How far some pixels in a row are from an oblong's two axes. */
typedef struct {
    fl_floats across, down;
} distances;

FL_IN_LINE distances distances_at(const fl_oblong *o, bool is_level, int x, int y) {
    int middle = (int)o->x;
    fl_floats right = fl_to_floats(x - middle + FL_LANE_NUMBERS) + (float)(middle + 0.5 - o->x);
    float below = (float)(y + 0.5 - o->y), cos = (float)o->cos, sin = (float)o->sin;
    if (is_level)
        return (distances){fl_absolute(right), fl_all(fabsf(below))};
    return (distances){fl_absolute(right * cos + below * sin), fl_absolute(below * cos - right * sin)};
}

static inline fl_floats overlap(fl_floats distance, float half) {
    return fl_most(fl_least(half + 0.5F - distance, fl_all(fl_min(2 * half, 1))), fl_all(0));
}

FL_IN_LINE fl_floats coverage(const fl_oblong *o, distances d) {
    if (o->radius == 0)
        return overlap(d.across, o->half_width) * overlap(d.down, o->half_height);
    fl_floats x = fl_most(d.across - (o->half_width - o->radius), fl_all(0));
    fl_floats y = fl_most(d.down - (o->half_height - o->radius), fl_all(0));
    return fl_most(fl_least(o->radius + 0.5F - fl_root(x * x + y * y), fl_all(1)), fl_all(0));
}

FL_IN_LINE fl_floats blurred_coverage(const fl_blurred_corner *blur, distances d) {
    fl_floats x = fl_most(
        blur->middle.x - 0.5F - fl_most(d.across * blur->density - blur->longer.x, fl_all(0)), fl_all(0));
    fl_floats y = fl_most(blur->middle.y - 0.5F - fl_most(d.down * blur->density - blur->longer.y, fl_all(0)),
                          fl_all(0));
    fl_integers column = fl_to_integers(x), row = fl_to_integers(y), at = row * blur->stride + column;
    x -= fl_to_floats(column);
    y -= fl_to_floats(row);
    fl_floats near[2];
    for (ptrdiff_t i = 0; i < 2; i++) {
        fl_integers cells = (fl_integers)fl_gather(blur->mask + i * blur->stride, at);
        if (G_BYTE_ORDER == G_BIG_ENDIAN)
            cells = (cells >> 24 & 0xFF) | (cells >> 8 & 0xFF00);
        fl_floats left = fl_to_floats(cells & 0xFF);
        near[i] = left + (fl_to_floats(cells >> 8 & 0xFF) - left) * x;
    }
    return (near[0] + (near[1] - near[0]) * y) * (1.0F / 255);
}

/* A rectangle about an oblong's middle, as the two bands that cross in it, measured along a row. */
typedef struct {
    double x, y, slants[2], halves[2];
} bands;

static bands bands_of(const fl_oblong *o, float wider, float taller) {
    double by_cos = fabs(o->cos) > 1e-9 ? 1 / o->cos : 1e9, by_sin = fabs(o->sin) > 1e-9 ? 1 / o->sin : 1e9;
    return (bands){o->x,
                   o->y,
                   {-o->sin * by_cos, o->cos * by_sin},
                   {(o->half_width + wider) * fabs(by_cos), (o->half_height + taller) * fabs(by_sin)}};
}

typedef struct {
    int start, end;
} span;

/* The pixels of a span of row y whose centres are within the bands. */
static inline span span_within(const bands *b, int y, span limits) {
    double start = limits.start, end = limits.end;
    for (int i = 0; i < 2; i++) {
        double middle = b->x + 0.5 + (y + 0.5 - b->y) * b->slants[i];
        start = start > middle - b->halves[i] ? start : middle - b->halves[i];
        end = end < middle + b->halves[i] ? end : middle + b->halves[i];
    }
    return start < end ? (span){(int)start, (int)end} : (span){limits.end, limits.end};
}

/* All by value, so that no write to a pixel can change it. */
typedef struct {
    fl_pen pen;
    fl_oblong shape, hole;
    fl_blurred_corner blur;
    bool has_hole, has_blur, is_plain;
} drawing;

FL_IN_LINE fl_lanes shares_at(const drawing *d, bool is_level, int x, int y) {
    distances from = distances_at(&d->shape, is_level, x, y);
    fl_floats share = d->has_blur ? blurred_coverage(&d->blur, from) : coverage(&d->shape, from);
    if (d->has_hole)
        share = fl_most(share - coverage(&d->hole, distances_at(&d->hole, is_level, x, y)) *
                                    (d->has_blur ? share : fl_all(1)),
                        fl_all(0));
    return fl_to_shares(share);
}

/* All of the core has one share. */
FL_IN_LINE void fill_row(const drawing *d, bool is_level, int y, span whole, span core, uint32_t share) {
    inked_row row = row_at(&d->pen, d->is_plain, whole.start, y);
    int x = whole.start;
    for (; x < core.start; x += FL_LANES)
        put(&row, x, fl_first_lanes(shares_at(d, is_level, x, y), core.start - x));
    if (core.start == whole.end)
        return;
    put_run(&row, core.start, core.end, share);
    for (x = core.end; x < whole.end; x += FL_LANES)
        put(&row, x, fl_first_lanes(shares_at(d, is_level, x, y), whole.end - x));
}

/* Widens the fringes to whole sets of lanes, which cost no more and do not overlap the core. */
static inline span trimmed_core(span core, span whole) {
    core.start = whole.start + ((core.start - whole.start + 7) & -8);
    core.end = whole.end - ((whole.end - core.end + 7) & -8);
    return core.end - core.start < SHORTEST_CORE ? (span){whole.end, whole.end} : core;
}

/* Of a level oblong: the columns within `half` of its middle. */
static inline span columns_within(const fl_oblong *o, float half, span limits) {
    return span_within(&(bands){o->x, o->y, {0, 0}, {half, half}}, 0, limits);
}

static float half_straight(const fl_oblong *o) {
    return o->half_width - fl_max(o->radius, 0.5F);
}

/* Of a level oblong that has grown by `more`: those columns of a row whose middles are within it. */
static inline span columns_at(const fl_oblong *o, int y, float more, span limits) {
    float into_corner = fl_max((float)fabs(y + 0.5 - o->y) - (o->half_height - o->radius), 0);
    float radius = o->radius + more, square = radius * radius - into_corner * into_corner;
    if (into_corner >= radius)
        return (span){limits.end, limits.end};
    return columns_within(o, o->half_width - o->radius + fl_root(fl_all(square))[0], limits);
}

/* Between the corners, a row has one share. */
FL_IN_LINE void fill_level(const drawing *d, span rows, float fringe) {
    span whole = columns_within(&d->shape, d->shape.half_width + fringe, (span){d->pen.left, d->pen.right});
    if (whole.start == whole.end)
        return;
    for (ptrdiff_t y = rows.start; y < rows.end; y++) { /* a canvas is seldom in the cache */
        __builtin_prefetch(d->pen.pixels + y * d->pen.stride + whole.start);
        __builtin_prefetch(d->pen.pixels + y * d->pen.stride + whole.end - 1);
    }
    span core = columns_within(
        &d->shape, d->has_blur ? d->blur.longer.x / d->blur.density : half_straight(&d->shape), whole);
    core = trimmed_core(d->has_hole ? columns_within(&d->hole, half_straight(&d->hole), core) : core, whole);
    /* Below the top corners and above the others, the core is wider, and is either full or empty. */
    const fl_oblong *o = d->has_hole ? &d->hole : &d->shape;
    double straight = d->has_blur && !d->has_hole ? 0 : o->half_height - fl_max(o->radius, 0.5F);
    span inner = trimmed_core(columns_within(o, o->half_width - 0.5F, whole), whole);
    for (int y = rows.start; y < rows.end; y++) {
        bool is_inner = fabs(y + 0.5 - o->y) < straight;
        uint32_t share = d->has_hole ? 0 : 255;
        if (!is_inner && !d->has_blur && o->radius >= SHORTEST_CORE) {
            span own = columns_at(&d->shape, y, 0.5F, whole), within = columns_at(o, y, -0.5F, own);
            if (within.start < within.end) {
                fill_row(d, true, y, own, trimmed_core(within, own), share);
                continue;
            }
        }
        if (!is_inner && core.start < core.end)
            share = shares_at(d, true, core.start, y)[0];
        fill_row(d, true, y, whole, is_inner ? inner : core, share);
    }
}

FL_IN_LINE void fill_slanted(const drawing *d, span rows, float fringe) {
    enum { ROWS_AHEAD = 8 };
    const fl_oblong *inner = d->has_hole ? &d->hole : &d->shape;
    bands outside = bands_of(&d->shape, fringe, fringe),
          inside = bands_of(inner, -0.5F, -fl_max(inner->radius, 0.5F));
    span wholes[ROWS_AHEAD];
    for (int y = rows.start; y < rows.end + ROWS_AHEAD; y++) {
        span *kept = &wholes[(unsigned)y % ROWS_AHEAD];
        if (y >= rows.start + ROWS_AHEAD) {
            span whole = *kept, core = {whole.end, whole.end};
            if (whole.end - whole.start >= SHORTEST_CORE && (d->has_hole || !d->has_blur))
                core = trimmed_core(span_within(&inside, y - ROWS_AHEAD, whole), whole);
            fill_row(d, false, y - ROWS_AHEAD, whole, core, d->has_hole ? 0 : 255);
        }
        if (y < rows.end) {
            *kept = span_within(&outside, y, (span){d->pen.left, d->pen.right});
            __builtin_prefetch(d->pen.pixels + (ptrdiff_t)y * d->pen.stride + kept->start);
        }
    }
}

FL_IN_LINE void fill(drawing d) {
    const fl_oblong *o = &d.shape;
    float fringe = d.has_blur ? d.blur.reach : 0.5F;
    double reach = (o->half_width + fringe) * fabs(o->sin) + (o->half_height + fringe) * fabs(o->cos);
    int top = (int)(o->y - reach + 0.5), bottom = (int)(o->y + reach + 0.5);
    span rows = {MAX(top, d.pen.top), MIN(bottom, d.pen.bottom)};
    if (rows.start >= rows.end)
        return;
    if (o->sin == 0)
        fill_level(&d, rows, fringe);
    else
        fill_slanted(&d, rows, fringe);
}

static void fill_oblong(const fl_pen *pen, const fl_oblong *shape, const fl_oblong *hole,
                        const fl_blurred_corner *blur) {
    fl_oblong inner = hole ? *hole : *shape;
    if (blur)
        fill((drawing){*pen, *shape, inner, *blur, hole != NULL, true, true});
    else if (pen->texture || pen->adds)
        fill((drawing){*pen, *shape, inner, .has_hole = hole != NULL});
    else if (hole)
        fill((drawing){*pen, *shape, inner, .has_hole = true, .is_plain = true});
    else
        fill((drawing){*pen, *shape, .is_plain = true});
}

#endif
