/* What games and particle systems draw by the thousand goes straight into the pixels: rectangles, discs,
 * single lines and sprites. */
#include "canvas/canvas_state.h"
#include "pen.h"

/* In pixels. A smaller disc needs its exact coverage. */
#define SMALLEST_RADIUS 1
#define LARGEST_SIZE 8192

static bool is_plain(const fl_canvas *canvas) {
    return !canvas->state.clip && !canvas->state.settings.operation;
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
    *pen =
        (fl_pen){(void *)cairo_image_surface_get_data(surface), cairo_image_surface_get_stride(surface) / 4,
                 .right = canvas->element->picture->width, .bottom = canvas->element->picture->height,
                 .color = fl_premultiplied(color, (float)canvas->state.settings.alpha)};
    return surface;
}

static bool fill(fl_canvas *canvas, fl_canvas_ink ink, const fl_oblong *shape) {
    fl_pen pen;
    cairo_surface_t *surface = take_pen(canvas, canvas->state.colors[ink], &pen);
    if (!surface)
        return false;
    fl_pen_oblong(&pen, shape, NULL, NULL);
    cairo_surface_mark_dirty(surface);
    return true;
}

bool fl_canvas_fill_directly(fl_canvas *canvas) {
    const fl_path *path = &canvas->path;
    if (!(path->disc_radius >= SMALLEST_RADIUS && path->disc_radius <= LARGEST_SIZE) ||
        !has_plain_ink(canvas, FL_FILL))
        return false;
    float radius = (float)path->disc_radius;
    return fill(
        canvas, FL_FILL,
        &(fl_oblong){fl_bounded(path->disc_x), fl_bounded(path->disc_y), 1, 0, radius, radius, radius});
}

bool fl_canvas_stroke_directly(fl_canvas *canvas) {
    const fl_canvas_state *state = &canvas->state;
    const cairo_matrix_t *m = &state->transform;
    const fl_path *path = &canvas->path;
    size_t dashes;
    fl_canvas_get_dashes(canvas, &dashes);
    if (path->data.count != 4 || path->data.items[2].header.type != CAIRO_PATH_LINE_TO || dashes ||
        !has_plain_ink(canvas, FL_STROKE) || m->xx != m->yy || m->xy != -m->yx)
        return false;
    double x = path->last_x - path->start_x, y = path->last_y - path->start_y, length = sqrt(x * x + y * y);
    double half = state->settings.line_width * sqrt(m->xx * m->xx + m->yx * m->yx) / 2;
    double cap = state->settings.line_cap == CAIRO_LINE_CAP_BUTT ? 0 : half;
    bool is_round = state->settings.line_cap == CAIRO_LINE_CAP_ROUND;
    if (!(length > 0.01 && length + half < LARGEST_SIZE) || (is_round && half < SMALLEST_RADIUS))
        return false;
    return fill(canvas, FL_STROKE,
                &(fl_oblong){path->start_x + x / 2, path->start_y + y / 2, x / length, y / length,
                             (float)(length / 2 + cap), (float)half, is_round ? (float)half : 0});
}

bool fl_canvas_fill_rect_directly(fl_canvas *canvas, fl_canvas_box box) {
    cairo_matrix_t unit = fl_matrix_then(&(cairo_matrix_t){box.width, 0, 0, box.height, box.x, box.y},
                                         &canvas->state.transform);
    fl_oblong shape;
    return has_plain_ink(canvas, FL_FILL) &&
           fl_oblong_of(&(fl_rounded_rect){.rect = {0, 0, 1, 1}}, &unit, &shape) &&
           fill(canvas, FL_FILL, &shape);
}

bool fl_canvas_copy_directly(fl_canvas *canvas, cairo_surface_t *picture, fl_canvas_box part,
                             const cairo_matrix_t *transform) {
    fl_pixel_rect whole = {(int)part.x, (int)part.y, (int)part.width, (int)part.height};
    double x = transform->x0, y = transform->y0;
    if (!is_plain(canvas) || !fl_is_translation(transform) || whole.x != part.x || whole.y != part.y ||
        whole.width != part.width || whole.height != part.height || whole.width > FL_WIDEST_SPRITE ||
        cairo_image_surface_get_format(picture) != CAIRO_FORMAT_ARGB32 ||
        (!canvas->state.settings.smooths_images && (x != floor(x) || y != floor(y))))
        return false;
    fl_pen pen;
    cairo_surface_t *surface = take_pen(canvas, UINT32_MAX, &pen);
    if (!surface)
        return false;
    fl_pen_sprite(&pen, picture, whole, x, y);
    cairo_surface_mark_dirty(surface);
    return true;
}
