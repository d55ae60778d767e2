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
    return !canvas->state.clip && (!canvas->state.settings.operation || adds(canvas));
}

static bool has_plain_ink(const fl_canvas *canvas, fl_canvas_ink ink) {
    return is_plain(canvas) && !canvas->state.shaders[ink];
}

/* NULL if there are no pixels. The surface is to be marked dirty afterwards. */
static cairo_surface_t *take_pen(fl_canvas *canvas, fl_color color, fl_pen *pen) {
    cairo_surface_t *surface = fl_picture_begin_drawing(canvas->element, false);
    if (!surface)
        return NULL;
    cairo_surface_flush(surface);
    *pen = (fl_pen){(void *)cairo_image_surface_get_data(surface),
                    cairo_image_surface_get_stride(surface) / 4,
                    .right = canvas->element->picture->width,
                    .bottom = canvas->element->picture->height,
                    .color = fl_premultiplied(color, (float)canvas->state.settings.alpha),
                    .adds = adds(canvas)};
    return surface;
}

static bool fill(fl_canvas *canvas, fl_canvas_ink ink, const fl_oblong *shape, const fl_oblong *hole) {
    fl_pen pen;
    cairo_surface_t *surface = take_pen(canvas, canvas->state.colors[ink], &pen);
    if (!surface)
        return false;
    fl_pen_oblong(&pen, shape, hole, NULL);
    cairo_surface_mark_dirty(surface);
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
    fl_pen pen;
    cairo_surface_t *surface =
        fl_canvas_begin_outline(canvas, half) ? take_pen(canvas, canvas->state.colors[ink], &pen) : NULL;
    if (!surface)
        return false;
    fl_canvas_trace_outline(canvas, half);
    fl_pen_outline(&pen, &canvas->outline, even_odd);
    cairo_surface_mark_dirty(surface);
    return true;
}

bool fl_canvas_fill_directly(fl_canvas *canvas, bool even_odd) {
    fl_oblong disc;
    return has_plain_ink(canvas, FL_FILL) &&
           (find_disc(&canvas->path, &disc) ? fill(canvas, FL_FILL, &disc, NULL)
                                            : fill_outline(canvas, FL_FILL, 0, even_odd));
}

/* Half the width of a stroke, in pixels; or 0 unless it is plain, solid and as wide in all directions. */
static float half_stroke(const fl_canvas *canvas) {
    const cairo_matrix_t *m = &canvas->state.transform;
    size_t dashes;
    fl_canvas_get_dashes(canvas, &dashes);
    double half = canvas->state.settings.line_width * sqrt(m->xx * m->xx + m->yx * m->yx) / 2;
    return !dashes && has_plain_ink(canvas, FL_STROKE) && m->xx == m->yy && m->xy == -m->yx &&
                   half < LARGEST_SIZE
               ? (float)half
               : 0;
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
    if (!has_plain_ink(canvas, ink) || !fl_oblong_of(&(fl_rounded_rect){.rect = {0, 0, 1, 1}}, &unit, &shape))
        return false;
    if (ink == FL_FILL)
        return fill(canvas, ink, &shape, NULL);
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
    fl_pen pen;
    cairo_surface_t *surface = take_pen(canvas, UINT32_MAX, &pen);
    if (!surface)
        return false;
    texture.kind = canvas->state.settings.smooths_images ? FL_SMOOTH : FL_NEAREST;
    pen.texture = &texture;
    double x = transform->x0, y = transform->y0;
    if (fl_is_translation(transform) && !pen.adds &&
        (texture.kind == FL_SMOOTH || (x == floor(x) && y == floor(y))))
        fl_pen_sprite(&pen, picture, whole, x, y);
    else
        fl_pen_oblong(&pen, &shape, NULL, NULL);
    cairo_surface_mark_dirty(surface);
    return true;
}
