/* What games and particle systems draw by the thousand goes straight into the pixels: rectangles, discs,
 * paths and sprites. */
#include "canvas/canvas_state.h"

/* In pixels. A smaller disc needs its exact coverage. */
#define SMALLEST_RADIUS 1
#define LARGEST_SIZE 8192

static bool adds(const fl_canvas *canvas) {
    return fl_canvas_operator(canvas) == CAIRO_OPERATOR_ADD;
}

static bool is_plain(const fl_canvas *canvas) {
    return (!canvas->state.clip || canvas->state.clip->has_area) &&
           (!canvas->state.settings.operation || adds(canvas));
}

/* A gradient keeps the row of colours that it was last drawn with. */
static const uint32_t *ramp_of(cairo_pattern_t *gradient, int length) {
    static const cairo_user_data_key_t key;
    struct {
        int stops, length;
        uint32_t colors[];
    } *ramp = cairo_pattern_get_user_data(gradient, &key);
    int stops;
    cairo_pattern_get_color_stop_count(gradient, &stops);
    if (ramp && ramp->stops == stops && ramp->length == length)
        return ramp->colors;
    ramp = g_malloc0(sizeof *ramp + sizeof *ramp->colors * (size_t)length);
    ramp->stops = stops;
    ramp->length = length;
    fl_draw_ramp(gradient, (uint8_t *)ramp->colors, length);
    if (cairo_pattern_set_user_data(gradient, &key, ramp, g_free) == CAIRO_STATUS_SUCCESS)
        return ramp->colors;
    g_free(ramp);
    return NULL;
}

typedef struct {
    fl_pen pen;
    fl_texture texture;
    cairo_surface_t *surface; /* to be marked dirty afterwards */
} brush;

static void dip_in_color(const fl_canvas *canvas, fl_color color, brush *b) {
    b->pen =
        (fl_pen){.color = fl_premultiplied(color, (float)canvas->state.settings.alpha), .adds = adds(canvas)};
}

/* False if the ink needs cairo. */
static bool dip(const fl_canvas *canvas, fl_canvas_ink ink, brush *b) {
    cairo_pattern_t *shader = canvas->state.shaders[ink];
    dip_in_color(canvas, shader ? UINT32_MAX : canvas->state.colors[ink], b);
    b->pen.texture = shader ? &b->texture : NULL;
    return is_plain(canvas) &&
           (!shader || (fl_texture_of_gradient(shader, canvas->state.transform, &b->texture) &&
                        (b->texture.pixels = ramp_of(shader, b->texture.width))));
}

fl_pixel_rect fl_canvas_drawable_area(const fl_canvas *canvas) {
    const struct fl_picture *picture = canvas->element->picture;
    fl_rect area = {0, 0, (float)MIN(picture->width, FL_MAX_PICTURE_SIDE),
                    (float)MIN(picture->height, FL_MAX_PICTURE_SIDE)};
    if (canvas->state.clip)
        area = fl_rect_intersection(area, canvas->state.clip->area);
    return fl_rect_is_empty(area)
               ? (fl_pixel_rect){0}
               : (fl_pixel_rect){(int)area.x, (int)area.y, (int)area.width, (int)area.height};
}

/* False if there are no pixels. */
static bool aim(fl_canvas *canvas, fl_old_pixels old, fl_rect reach, brush *b) {
    b->surface = fl_picture_begin_drawing(canvas->element, old, reach);
    if (!b->surface)
        return false;
    cairo_surface_flush(b->surface);
    b->pen.pixels = (void *)cairo_image_surface_get_data(b->surface);
    b->pen.stride = cairo_image_surface_get_stride(b->surface) / 4;
    fl_pixel_rect area = fl_canvas_drawable_area(canvas);
    b->pen.left = area.x;
    b->pen.top = area.y;
    b->pen.right = area.x + area.width;
    b->pen.bottom = area.y + area.height;
    return true;
}

static fl_rect reach_of(const fl_oblong *o) {
    double across = o->half_width * fabs(o->cos) + o->half_height * fabs(o->sin) + 2;
    double down = o->half_width * fabs(o->sin) + o->half_height * fabs(o->cos) + 2;
    return (fl_rect){(float)(o->x - across), (float)(o->y - down), (float)(2 * across), (float)(2 * down)};
}

static bool fill(fl_canvas *canvas, fl_canvas_ink ink, const fl_oblong *shape, const fl_oblong *hole) {
    brush b;
    if (!dip(canvas, ink, &b) || !aim(canvas, FL_KEPT, reach_of(shape), &b))
        return false;
    fl_pen_oblong(&b.pen, shape, hole, NULL);
    cairo_surface_mark_dirty(b.surface);
    return true;
}

/* With an opaque colour, which saves copying the last frame's pixels. */
static bool overwrite(fl_canvas *canvas) {
    brush b;
    if (!dip(canvas, FL_FILL, &b) || b.pen.texture || b.pen.adds || b.pen.color < 0xFF000000 ||
        !aim(canvas, FL_OVERWRITTEN, FL_EVERYWHERE, &b))
        return false;
    fl_pen_fill(&b.pen);
    cairo_surface_mark_dirty(b.surface);
    return true;
}

/* False if the path is not one circle of a fit size. */
static bool find_disc(const fl_path *path, fl_oblong *disc) {
    if (!(path->disc_radius >= SMALLEST_RADIUS && path->disc_radius <= LARGEST_SIZE))
        return false;
    float radius = (float)path->disc_radius;
    *disc = (fl_oblong){fl_bounded(path->disc_x), fl_bounded(path->disc_y), 1, 0, radius, radius, radius};
    return true;
}

static bool fill_outline(fl_canvas *canvas, fl_canvas_ink ink, double half, bool even_odd) {
    brush b;
    if (!dip(canvas, ink, &b) || !fl_canvas_begin_outline(canvas, half))
        return false;
    fl_pixel_rect area = canvas->outline.area;
    if (!aim(canvas, FL_KEPT, (fl_rect){(float)area.x, (float)area.y, (float)area.width, (float)area.height},
             &b))
        return false;
    fl_canvas_trace_outline(canvas, half);
    fl_pen_outline(&b.pen, &canvas->outline, even_odd);
    cairo_surface_mark_dirty(b.surface);
    return true;
}

/* The pen sums signed areas, so two parts that run in opposite ways would cancel along an edge that they
 * share. */
static bool runs_one_way(const fl_path *path) {
    const cairo_path_data_t *data = path->data.items, *end = data + path->data.count, *start = data,
                            *last = data;
    double area = 0, least = 0, most = 0;
    for (; data < end; data += data->header.length) {
        if (data->header.type == CAIRO_PATH_MOVE_TO) {
            least = MIN(least, area), most = MAX(most, area), area = 0;
            start = last = data + 1;
        }
        for (const cairo_path_data_t *to = data + 1; to < data + data->header.length; last = to++)
            area += (last->point.x - start->point.x) * (to->point.y - start->point.y) -
                    (last->point.y - start->point.y) * (to->point.x - start->point.x);
    }
    return MIN(least, area) == 0 || MAX(most, area) == 0;
}

bool fl_canvas_fill_directly(fl_canvas *canvas, bool even_odd) {
    fl_oblong disc;
    if (find_disc(&canvas->path, &disc))
        return fill(canvas, FL_FILL, &disc, NULL);
    return canvas->path.data.count && runs_one_way(&canvas->path) &&
           fill_outline(canvas, FL_FILL, 0, even_odd);
}

/* Half the width of a stroke, in pixels; or 0 unless it is solid and as wide in all directions. */
static float half_stroke(const fl_canvas *canvas) {
    const cairo_matrix_t *m = &canvas->state.transform;
    size_t dashes;
    fl_canvas_get_dashes(canvas, &dashes);
    double half = canvas->state.settings.line_width * sqrt(m->xx * m->xx + m->yx * m->yx) / 2;
    return !dashes && m->xx == m->yy && m->xy == -m->yx && half < LARGEST_SIZE ? (float)half : 0;
}

static fl_oblong grown(fl_oblong shape, float by) {
    shape.half_width += by;
    shape.half_height += by;
    shape.radius += shape.radius > 0 ? by : 0;
    return shape;
}

static bool stroke_around(fl_canvas *canvas, fl_oblong middle, float half) {
    fl_oblong shape = grown(middle, half), hole = grown(middle, -half);
    return half > 0 && fl_min(hole.half_width, hole.half_height) >= SMALLEST_RADIUS &&
           fill(canvas, FL_STROKE, &shape, &hole);
}

static bool stroke_line(fl_canvas *canvas, float half) {
    const fl_path *path = &canvas->path;
    double x = path->last_x - path->start_x, y = path->last_y - path->start_y, length = sqrt(x * x + y * y);
    float cap = canvas->state.settings.line_cap == CAIRO_LINE_CAP_BUTT ? 0 : half;
    bool is_round = canvas->state.settings.line_cap == CAIRO_LINE_CAP_ROUND;
    if (!(half > 0 && length > 0.01 && length < LARGEST_SIZE) || (is_round && half < SMALLEST_RADIUS))
        return false;
    fl_oblong line = {
        path->start_x + x / 2, path->start_y + y / 2, x / length, y / length, (float)length / 2 + cap, half,
        is_round ? half : 0};
    return fill(canvas, FL_STROKE, &line, NULL);
}

static bool stroke_oblong(fl_canvas *canvas, float half) {
    enum { POINT = 2, CIRCLE = POINT + 4 * 4 }; /* how much of a path's data they take */
    const fl_path *path = &canvas->path;
    fl_oblong disc;
    if (path->data.count == 2 * (size_t)POINT && path->data.items[POINT].header.type == CAIRO_PATH_LINE_TO)
        return stroke_line(canvas, half);
    return path->data.count <= CIRCLE + 1 && find_disc(path, &disc) &&
           canvas->state.settings.line_cap != CAIRO_LINE_CAP_SQUARE && stroke_around(canvas, disc, half);
}

bool fl_canvas_stroke_directly(fl_canvas *canvas) {
    float half = half_stroke(canvas);
    return half > 0 && (stroke_oblong(canvas, half) || fill_outline(canvas, FL_STROKE, half, false));
}

bool fl_canvas_draw_rect_directly(fl_canvas *canvas, fl_canvas_ink ink, fl_canvas_box box) {
    const fl_canvas_state *state = &canvas->state;
    cairo_matrix_t unit =
        fl_matrix_then(&(cairo_matrix_t){box.width, 0, 0, box.height, box.x, box.y}, &state->transform);
    fl_oblong shape;
    if (!fl_oblong_of(&(fl_rounded_rect){.rect = {0, 0, 1, 1}}, &unit, &shape))
        return false;
    if (ink == FL_FILL)
        return (fl_canvas_is_covered_by(canvas, box) && overwrite(canvas)) || fill(canvas, ink, &shape, NULL);
    return state->settings.line_join == CAIRO_LINE_JOIN_MITER && state->settings.miter_limit > G_SQRT2 &&
           stroke_around(canvas, shape, half_stroke(canvas));
}

bool fl_canvas_copy_directly(fl_canvas *canvas, cairo_surface_t *picture, fl_canvas_box part,
                             const cairo_matrix_t *transform) {
    fl_pixel_rect whole = {(int)part.x, (int)part.y, (int)part.width, (int)part.height};
    fl_rounded_rect outline = {.rect = {0, 0, (float)whole.width, (float)whole.height}};
    fl_texture texture;
    fl_oblong shape;
    if (!is_plain(canvas) || whole.x != part.x || whole.y != part.y || whole.width != part.width ||
        whole.height != part.height || !fl_texture_of(picture, whole, *transform, &texture) ||
        !fl_oblong_of(&outline, transform, &shape))
        return false;
    brush b;
    dip_in_color(canvas, UINT32_MAX, &b);
    if (!aim(canvas, FL_KEPT, reach_of(&shape), &b))
        return false;
    texture.kind = canvas->state.settings.smooths_images ? FL_SMOOTH : FL_NEAREST;
    b.pen.texture = &texture;
    double x = transform->x0, y = transform->y0;
    if (fl_is_translation(transform) && !b.pen.adds &&
        (texture.kind == FL_SMOOTH || (x == floor(x) && y == floor(y))))
        fl_pen_sprite(&b.pen, picture, whole, x, y);
    else
        fl_pen_oblong(&b.pen, &shape, NULL, NULL);
    cairo_surface_mark_dirty(b.surface);
    return true;
}
