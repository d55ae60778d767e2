/* Fills oblongs without tracing them: a pixel's coverage is how far its centre lies inside the edge. */
#include "floats.h"
#include "pen.h"

/* In pixels. Beyond the first a float is too coarse, and a curve tighter than the second needs exact areas.
 */
#define LARGEST 16384
#define TIGHTEST 0.999F
/* A shorter run of pixels with one ink is not worth finding. */
enum { SHORTEST_CORE = 12 };
/* How many pixels of a texture are read at once. */
enum { BATCH = 128 };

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

/* How far four pixels in a row are from an oblong's two axes. */
typedef struct {
    fl_floats across, down;
} distances;

static inline distances distances_at(const fl_oblong *o, int x, int y) {
    fl_floats right = (float)(x + 0.5 - o->x) + (fl_floats){0, 1, 2, 3};
    float below = (float)(y + 0.5 - o->y), cos = (float)o->cos, sin = (float)o->sin;
    return (distances){(fl_floats)((fl_integers)(right * cos + below * sin) & INT32_MAX),
                       (fl_floats)((fl_integers)(below * cos - right * sin) & INT32_MAX)};
}

static inline fl_floats overlap(fl_floats distance, float half) {
    return fl_most(fl_least(half + 0.5F - distance, fl_all(fl_min(2 * half, 1))), fl_all(0));
}

static inline fl_floats coverage(const fl_oblong *o, distances d) {
    if (o->radius == 0)
        return overlap(d.across, o->half_width) * overlap(d.down, o->half_height);
    fl_floats x = fl_most(d.across - (o->half_width - o->radius), fl_all(0));
    fl_floats y = fl_most(d.down - (o->half_height - o->radius), fl_all(0));
    return fl_most(fl_least(o->radius + 0.5F - fl_root(x * x + y * y), fl_all(1)), fl_all(0));
}

static fl_floats blurred_coverage(const fl_blurred_corner *blur, distances d) {
    fl_floats x = fl_most(
        blur->middle.x - 0.5F - fl_most(d.across * blur->density - blur->longer.x, fl_all(0)), fl_all(0));
    fl_floats y = fl_most(blur->middle.y - 0.5F - fl_most(d.down * blur->density - blur->longer.y, fl_all(0)),
                          fl_all(0));
    fl_integers column = __builtin_convertvector(x, fl_integers),
                row = __builtin_convertvector(y, fl_integers), cells;
    x -= __builtin_convertvector(column, fl_floats);
    y -= __builtin_convertvector(row, fl_floats);
    for (int i = 0; i < 4; i++) {
        const uint8_t *at = blur->mask + (ptrdiff_t)row[i] * blur->stride + column[i],
                      *below = at + blur->stride;
        cells[i] = (int32_t)((uint32_t)(at[0] | at[1] << 8) | (uint32_t)(below[0] | below[1] << 8) << 16);
    }
    fl_floats near[4];
    for (int i = 0; i < 4; i++)
        near[i] = __builtin_convertvector(cells >> 8 * i & 0xFF, fl_floats);
    fl_floats upper = near[0] + (near[1] - near[0]) * x, lower = near[2] + (near[3] - near[2]) * x;
    return (upper + (lower - upper) * y) * (1.0F / 255);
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

/* So that each caller gets its own copy, without the tests for what it leaves out. */
#define IN_LINE static inline __attribute__((always_inline))

typedef struct {
    fl_pen pen;
    fl_oblong shape;
    const fl_oblong *hole;
    const fl_blurred_corner *blur;
    bool is_plain; /* the pen has no texture, and does not add */
} drawing;

IN_LINE fl_four ink_at(const drawing *d, int x, int y) {
    distances from = distances_at(&d->shape, x, y);
    fl_floats share = d->blur ? blurred_coverage(d->blur, from) : coverage(&d->shape, from);
    if (d->hole)
        share =
            fl_most(share - coverage(d->hole, distances_at(d->hole, x, y)) * (d->blur ? share : fl_all(1)),
                    fl_all(0));
    return fl_scale_four(fl_four_of(d->pen.color),
                         (fl_four) __builtin_convertvector(share * 255 + 0.5F, fl_integers));
}

/* For any pen. `ink` is NULL where each pixel has its own. */
IN_LINE void fill_batch(const drawing *d, int x, int y, int count, const uint32_t *ink) {
    uint32_t *to = d->pen.pixels + (ptrdiff_t)y * d->pen.stride + x, colors[BATCH];
    if (d->pen.texture)
        fl_texture_read(d->pen.texture, x, y, count, colors);
    if (d->pen.texture && ink && !d->pen.adds) {
        fl_blend_row(to, colors, count, *ink >> 24);
        return;
    }
    for (int i = 0; i < count; i += 4) {
        fl_four top = ink ? fl_four_of(*ink) : ink_at(d, x + i, y), read;
        if (d->pen.texture) {
            memcpy(&read, colors + i, sizeof read);
            top = fl_scale_four(read, top >> 24);
        }
        if (d->pen.adds)
            fl_add_four(to + i, top, count - i, d->pen.stride - x - i);
        else
            fl_blend_four(to + i, top, count - i, d->pen.stride - x - i);
    }
}

IN_LINE void fill_run(const drawing *d, int y, span run, const uint32_t *ink) {
    for (int x = run.start; x < run.end; x += BATCH)
        fill_batch(d, x, y, run.end - x < BATCH ? run.end - x : BATCH, ink);
}

/* All of the core gets one ink. */
IN_LINE void fill_row(const drawing *d, int y, span whole, span core, uint32_t ink) {
    if (!d->is_plain) {
        fill_run(d, y, (span){whole.start, core.start}, NULL);
        fill_run(d, y, core, &ink);
        fill_run(d, y, (span){core.end, whole.end}, NULL);
        return;
    }
    uint32_t *row = d->pen.pixels + (ptrdiff_t)y * d->pen.stride;
    for (int x = whole.start; x < core.start; x += 4)
        fl_blend_four(row + x, ink_at(d, x, y), core.start - x, d->pen.stride - x);
    if (ink)
        fl_fill_row(row, core.start, core.end, d->pen.stride, ink);
    for (int x = core.end; x < whole.end; x += 4)
        fl_blend_four(row + x, ink_at(d, x, y), whole.end - x, d->pen.stride - x);
}

/* Of a level oblong: the columns within `half` of its middle. */
static span columns_within(const fl_oblong *o, float half, span limits) {
    return span_within(&(bands){o->x, o->y, {0, 0}, {half, half}}, 0, limits);
}

static float half_straight(const fl_oblong *o) {
    return o->half_width - fl_max(o->radius, 0.5F);
}

/* Between the corners, a row has one ink. */
IN_LINE void fill_level(const drawing *d, span rows, float fringe) {
    span whole = columns_within(&d->shape, d->shape.half_width + fringe, (span){d->pen.left, d->pen.right});
    span core = columns_within(
        &d->shape, d->blur ? d->blur->longer.x / d->blur->density : half_straight(&d->shape), whole);
    if (d->hole)
        core = columns_within(d->hole, half_straight(d->hole), core);
    if (core.end - core.start < SHORTEST_CORE)
        core = (span){whole.end, whole.end};
    if (whole.start == whole.end)
        return;
    for (ptrdiff_t y = rows.start; y < rows.end; y++) /* a canvas is seldom in the cache */
        __builtin_prefetch(d->pen.pixels + y * d->pen.stride + whole.start);
    /* Below the top corners and above the others, the core is wider, and needs no working out. */
    double solid = d->hole || d->blur ? 0 : d->shape.half_height - fl_max(d->shape.radius, 0.5F);
    span inner = columns_within(&d->shape, d->shape.half_width - 0.5F, whole);
    for (int y = rows.start; y < rows.end; y++) {
        if (fabs(y + 0.5 - d->shape.y) < solid && inner.end - inner.start >= SHORTEST_CORE)
            fill_row(d, y, whole, inner, d->pen.color);
        else
            fill_row(d, y, whole, core, core.start < core.end ? ink_at(d, core.start, y)[0] : 0);
    }
}

IN_LINE void fill_slanted(const drawing *d, span rows, float fringe) {
    const fl_oblong *inner = d->hole ? d->hole : &d->shape;
    bands outside = bands_of(&d->shape, fringe, fringe),
          inside = bands_of(inner, -0.5F, -fl_max(inner->radius, 0.5F));
    for (int y = rows.start; y < rows.end; y++) {
        span whole = span_within(&outside, y, (span){d->pen.left, d->pen.right}),
             core = {whole.end, whole.end};
        if (whole.end - whole.start >= SHORTEST_CORE && (d->hole || !d->blur))
            core = span_within(&inside, y, whole);
        fill_row(d, y, whole, core, d->hole ? 0 : d->pen.color);
    }
}

IN_LINE void fill(drawing d) {
    const fl_oblong *o = &d.shape;
    float fringe = d.blur ? d.blur->reach : 0.5F;
    double reach = (o->half_width + fringe) * fabs(o->sin) + (o->half_height + fringe) * fabs(o->cos);
    int top = (int)(o->y - reach + 0.5), bottom = (int)(o->y + reach + 0.5);
    span rows = {top > d.pen.top ? top : d.pen.top, bottom < d.pen.bottom ? bottom : d.pen.bottom};
    if (o->sin == 0)
        fill_level(&d, rows, fringe);
    else
        fill_slanted(&d, rows, fringe);
}

FL_ALSO_FOR_AVX2 void fl_pen_oblong(const fl_pen *pen, const fl_oblong *shape, const fl_oblong *hole,
                                    const fl_blurred_corner *blur) {
    if (pen->texture || pen->adds)
        fill((drawing){*pen, *shape, hole, blur, false});
    else if (hole || blur)
        fill((drawing){*pen, *shape, hole, blur, true});
    else
        fill((drawing){*pen, *shape, NULL, NULL, true});
}
