#include "common/shape.h"

fl_rounded_rect fl_round_rect(fl_rect rect, float radius) {
    fl_point corner = {radius, radius};
    fl_rounded_rect shape = {rect, {corner, corner, corner, corner}};
    fl_fit_radii(&shape);
    return shape;
}

bool fl_shape_is_round(const fl_rounded_rect *shape) {
    const fl_point *r = shape->radii;
    return r[0].x > 0 || r[1].x > 0 || r[2].x > 0 || r[3].x > 0;
}

void fl_fit_radii(fl_rounded_rect *shape) {
    fl_point *radii = shape->radii;
    float width = fl_max(shape->rect.width, 0), height = fl_max(shape->rect.height, 0);
    float across = fl_max(radii[0].x + radii[1].x, radii[2].x + radii[3].x);
    float down = fl_max(radii[0].y + radii[3].y, radii[1].y + radii[2].y);
    float factor = fl_min(across > width ? width / across : 1, down > height ? height / down : 1);
    for (int i = 0; i < 4; i++) {
        fl_point fitted = {radii[i].x * factor, radii[i].y * factor};
        radii[i] = fitted.x > 0 && fitted.y > 0 ? fitted : (fl_point){0};
    }
}

fl_rounded_rect fl_shape_inset(fl_rounded_rect shape, const float sides[FL_SIDES], float share) {
    float top = sides[FL_TOP] * share, right = sides[FL_RIGHT] * share;
    float bottom = sides[FL_BOTTOM] * share, left = sides[FL_LEFT] * share;
    shape.rect =
        (fl_rect){shape.rect.x + left, shape.rect.y + top, fl_max(shape.rect.width - left - right, 0),
                  fl_max(shape.rect.height - top - bottom, 0)};
    for (int i = 0; i < 4; i++)
        if (shape.radii[i].x > 0)
            shape.radii[i] = (fl_point){fl_max(shape.radii[i].x - (i == 0 || i == 3 ? left : right), 0),
                                        fl_max(shape.radii[i].y - (i < 2 ? top : bottom), 0)};
    fl_fit_radii(&shape);
    return shape;
}

/* A radius much smaller than the spread grows by less.
 * https://drafts.csswg.org/css-backgrounds-3/#shadow-shape */
static float spread_radius(float radius, float by) {
    float lack = by > radius ? 1 - radius / by : 0;
    return fl_max(radius + by * (1 - lack * lack * lack), 0);
}

fl_rounded_rect fl_shape_spread(fl_rounded_rect shape, float by) {
    shape.rect = fl_rect_inflate(shape.rect, by);
    for (int i = 0; i < 4; i++)
        shape.radii[i] = (fl_point){spread_radius(shape.radii[i].x, by), spread_radius(shape.radii[i].y, by)};
    fl_fit_radii(&shape);
    return shape;
}

/* As in Chromium, what is thin but not next to nothing keeps one pixel. */
static void snap_span(float *start, float *size, float shift, double scale) {
    double from = fl_to_pixel((double)*start + shift, scale);
    double length = fl_to_pixel((double)*start + shift + *size, scale) - from;
    *start = (float)from;
    *size = (float)(length == 0 && *size * scale > 1.0 / 16 ? 1 / scale : length);
}

fl_rounded_rect fl_shape_snapped(const fl_rounded_rect *shape, fl_point shift, double scale) {
    fl_rounded_rect snapped = *shape;
    snap_span(&snapped.rect.x, &snapped.rect.width, shift.x, scale);
    snap_span(&snapped.rect.y, &snapped.rect.height, shift.y, scale);
    if (snapped.rect.width < shape->rect.width || snapped.rect.height < shape->rect.height)
        fl_fit_radii(&snapped);
    return snapped;
}

static bool is_cut_off(const fl_rounded_rect *shape, float x, float y) {
    const fl_rect *rect = &shape->rect;
    for (int i = 0; i < 4; i++) {
        fl_point radius = shape->radii[i];
        float from_side = i == 0 || i == 3 ? x - rect->x : rect->x + rect->width - x;
        float from_end = i < 2 ? y - rect->y : rect->y + rect->height - y;
        if (from_side < radius.x && from_end < radius.y &&
            hypotf(1 - from_side / radius.x, 1 - from_end / radius.y) > 1)
            return true;
    }
    return false;
}

bool fl_shape_contains(const fl_rounded_rect *shape, fl_point point) {
    return fl_rect_contains(shape->rect, point) && !is_cut_off(shape, point.x, point.y);
}

bool fl_shape_covers(const fl_rounded_rect *shape, fl_rect rect) {
    const fl_rect *own = &shape->rect;
    float right = rect.x + rect.width, bottom = rect.y + rect.height;
    return rect.x >= own->x && rect.y >= own->y && right <= own->x + own->width &&
           bottom <= own->y + own->height && !is_cut_off(shape, rect.x, rect.y) &&
           !is_cut_off(shape, right, rect.y) && !is_cut_off(shape, right, bottom) &&
           !is_cut_off(shape, rect.x, bottom);
}
