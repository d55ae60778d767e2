/* Fills, strokes and images on a canvas. */
#include "canvas/canvas_state.h"

/* clang-format off */
#define OPERATIONS(X) \
    X("source-over", OVER) X("source-in", IN) X("source-out", OUT) X("source-atop", ATOP) \
    X("destination-over", DEST_OVER) X("destination-in", DEST_IN) X("destination-out", DEST_OUT) \
    X("destination-atop", DEST_ATOP) X("lighter", ADD) X("copy", SOURCE) X("xor", XOR) X("multiply", MULTIPLY) \
    X("screen", SCREEN) X("overlay", OVERLAY) X("darken", DARKEN) X("lighten", LIGHTEN) X("color-dodge", COLOR_DODGE) \
    X("color-burn", COLOR_BURN) X("hard-light", HARD_LIGHT) X("soft-light", SOFT_LIGHT) X("difference", DIFFERENCE) \
    X("exclusion", EXCLUSION) X("hue", HSL_HUE) X("saturation", HSL_SATURATION) X("color", HSL_COLOR) \
    X("luminosity", HSL_LUMINOSITY)
/* clang-format on */

#define X(name, id) name,
const char *const fl_canvas_operations[] = {OPERATIONS(X) NULL};
#undef X
#define X(name, id) CAIRO_OPERATOR_##id,
static const cairo_operator_t operators[] = {OPERATIONS(X)};
#undef X

/* In calls: what recording a drawing costs a browser's main thread. */
enum { DRAW_COST = 2, IMAGE_COST = 5 };
/* Dashes shorter than this on the canvas are drawn as a solid line, which is what they look like, and far
 * quicker. */
#define FINEST_DASHES 0.25
/* So are more than this in one stroke. cairo steps through each, however far off the canvas it lies. */
#define MOST_DASHES 1e6

/* Through the control points of its curves, in the units of the transform. */
static double length_of_path(cairo_t *cairo) {
    cairo_path_t *path = cairo_copy_path(cairo);
    const cairo_path_data_t *start = NULL, *last = NULL;
    double length = 0;
    for (int i = 0; i < path->num_data; i += path->data[i].header.length) {
        const cairo_path_data_t *data = &path->data[i];
        if (!last || data->header.type == CAIRO_PATH_MOVE_TO)
            start = last = data + 1;
        bool closes = data->header.type == CAIRO_PATH_CLOSE_PATH;
        for (int point = 1; point < data->header.length + closes; point++) {
            const cairo_path_data_t *to = closes ? start : data + point;
            length += hypot(to->point.x - last->point.x, to->point.y - last->point.y);
            last = to;
        }
    }
    cairo_path_destroy(path);
    return length;
}

static void set_line(const fl_canvas *canvas, cairo_t *cairo) {
    const fl_canvas_settings *settings = &canvas->state.settings;
    double scale = fl_matrix_zoom(&canvas->state.transform), period = 0;
    size_t count;
    const double *dashes = fl_canvas_get_dashes(canvas, &count);
    for (size_t i = 0; i < count; i++)
        period += dashes[i];
    bool is_dashed = period * scale >= FINEST_DASHES && isfinite(period) &&
                     length_of_path(cairo) / period * (double)count / 2 <= MOST_DASHES;
    cairo_set_dash(cairo, dashes, is_dashed ? (int)count : 0, settings->dash_offset);
    cairo_set_line_width(cairo, fmin(settings->line_width, 1e5 / scale));
    cairo_set_miter_limit(cairo, settings->miter_limit);
    cairo_set_line_cap(cairo, (cairo_line_cap_t)settings->line_cap);
    cairo_set_line_join(cairo, (cairo_line_join_t)settings->line_join);
}

cairo_operator_t fl_canvas_operator(const fl_canvas *canvas) {
    return operators[canvas->state.settings.operation];
}

static void set_operator(const fl_canvas *canvas, cairo_t *cairo) {
    cairo_operator_t chosen = fl_canvas_operator(canvas);
    if (chosen == CAIRO_OPERATOR_SOURCE) { /* "copy" clears what it does not cover */
        cairo_set_operator(cairo, CAIRO_OPERATOR_CLEAR);
        cairo_paint(cairo);
    }
    cairo_set_operator(cairo, chosen);
}

static bool clears_beyond_shape(cairo_operator_t operation) {
    return operation == CAIRO_OPERATOR_IN || operation == CAIRO_OPERATOR_OUT ||
           operation == CAIRO_OPERATOR_DEST_IN || operation == CAIRO_OPERATOR_DEST_ATOP;
}

/* cairo fades only a paint, so a faded shader first goes into a group as large as what it changes. */
static void paint_faded(cairo_t *cairo, void (*draw)(cairo_t *), double alpha) {
    double left, top, right, bottom;
    cairo_path_t *path = cairo_copy_path(cairo);

    (draw == cairo_fill ? cairo_fill_extents : cairo_stroke_extents)(cairo, &left, &top, &right, &bottom);
    cairo_save(cairo);
    cairo_new_path(cairo);
    cairo_matrix_t transform;
    cairo_get_matrix(cairo, &transform);
    fl_rect area = fl_rect_transform(fl_rect_from_edges((float)left, (float)top, (float)right, (float)bottom),
                                     &transform);
    cairo_identity_matrix(cairo);
    cairo_rectangle(cairo, floorf(area.x) - 1, floorf(area.y) - 1, ceilf(area.width) + 3,
                    ceilf(area.height) + 3);
    if (!clears_beyond_shape(cairo_get_operator(cairo)))
        cairo_clip(cairo);
    cairo_new_path(cairo);
    cairo_set_matrix(cairo, &transform);
    cairo_push_group(cairo);
    cairo_set_operator(cairo, CAIRO_OPERATOR_OVER);
    cairo_append_path(cairo, path);
    draw(cairo);
    cairo_pop_group_to_source(cairo);
    cairo_paint_with_alpha(cairo, alpha);
    cairo_restore(cairo);
    cairo_path_destroy(path);
}

/* A canvas paints nothing with such a gradient, where cairo would paint its average colour. */
static bool has_no_length(cairo_pattern_t *shader) {
    double x0, y0, x1, y1;
    return cairo_pattern_get_linear_points(shader, &x0, &y0, &x1, &y1) == CAIRO_STATUS_SUCCESS && x0 == x1 &&
           y0 == y1;
}

/* The context has its path and its transform. */
static void paint_with(const fl_canvas *canvas, cairo_t *cairo, void (*draw)(cairo_t *),
                       cairo_pattern_t *shader, fl_color color) {
    const fl_canvas_settings *settings = &canvas->state.settings;
    set_operator(canvas, cairo);
    if (!shader || has_no_length(shader)) {
        fl_set_color(cairo, shader ? 0 : color, settings->alpha);
        draw(cairo);
        return;
    }
    cairo_pattern_set_filter(shader, settings->smooths_images ? CAIRO_FILTER_BILINEAR : CAIRO_FILTER_NEAREST);
    cairo_set_source(cairo, shader);
    if (settings->alpha < 1)
        paint_faded(cairo, draw, settings->alpha);
    else
        draw(cairo);
    cairo_set_source_rgb(cairo, 0, 0, 0); /* lets go of another canvas's surface */
}

void fl_canvas_paint_path(fl_canvas *canvas, cairo_t *cairo, fl_canvas_ink ink) {
    cairo_set_matrix(cairo, &canvas->state.transform);
    if (ink == FL_STROKE)
        set_line(canvas, cairo);
    paint_with(canvas, cairo, ink == FL_FILL ? cairo_fill : cairo_stroke, canvas->state.shaders[ink],
               canvas->state.colors[ink]);
}

void fl_document_watch_drawing(fl_document *document, fl_drawing_watcher watcher, void *data) {
    document->drawing_watcher = watcher;
    document->drawing_watcher_data = data;
}

static fl_point near_point(double x, double y) {
    const double farthest = 1e9;
    return (fl_point){(float)fmax(-farthest, fmin(x, farthest)), (float)fmax(-farthest, fmin(y, farthest))};
}

static void tell(const fl_canvas *canvas, fl_point first, fl_point last) {
    const fl_document *document = canvas->element->document;
    document->drawing_watcher(canvas->element->serial, first, last, document->drawing_watcher_data);
}

void fl_canvas_tell_box(const fl_canvas *canvas, const cairo_matrix_t *transform, fl_canvas_box box) {
    if (!canvas->element->document->drawing_watcher)
        return;
    double right = box.x + box.width, bottom = box.y + box.height;
    cairo_matrix_transform_point(transform, &box.x, &box.y);
    cairo_matrix_transform_point(transform, &right, &bottom);
    tell(canvas, near_point(box.x, box.y), near_point(right, bottom));
}

static void tell_path(const fl_canvas *canvas) {
    const fl_path *path = &canvas->path;
    if (canvas->element->document->drawing_watcher && path->data.count)
        tell(canvas, near_point(path->data.items[1].point.x, path->data.items[1].point.y),
             near_point(path->last_x, path->last_y));
}

/* Charges for a drawing, and says whether it can show. */
static bool admit(const fl_canvas *canvas, size_t cost) {
    fl_canvas_charge(canvas, cost);
    return fl_is_invertible(&canvas->state.transform);
}

static void draw_path(fl_canvas *canvas, fl_canvas_ink ink, bool even_odd) {
    if (!admit(canvas, DRAW_COST))
        return;
    bool is_drawn =
        ink == FL_FILL ? fl_canvas_fill_directly(canvas, even_odd) : fl_canvas_stroke_directly(canvas);
    cairo_t *cairo = is_drawn ? NULL : fl_canvas_begin(canvas, FL_EVERYWHERE);
    if (is_drawn || cairo)
        tell_path(canvas);
    if (!cairo)
        return;
    cairo_path_t path = fl_path_for_cairo(&canvas->path);
    cairo_append_path(cairo, &path);
    fl_set_fill_rule(cairo, even_odd);
    fl_canvas_paint_path(canvas, cairo, ink);
}

void fl_canvas_fill(fl_canvas *canvas, bool even_odd) {
    draw_path(canvas, FL_FILL, even_odd);
}

void fl_canvas_stroke(fl_canvas *canvas) {
    draw_path(canvas, FL_STROKE, false);
}

bool fl_canvas_path_contains(fl_canvas *canvas, double x, double y, bool even_odd) {
    cairo_surface_t *nothing = cairo_image_surface_create(CAIRO_FORMAT_A8, 0, 0);
    cairo_t *cairo = cairo_create(nothing);
    cairo_path_t path = fl_path_for_cairo(&canvas->path);
    cairo_append_path(cairo, &path);
    fl_set_fill_rule(cairo, even_odd);
    bool contains = cairo_in_fill(cairo, x, y);
    cairo_destroy(cairo);
    cairo_surface_destroy(nothing);
    return contains;
}

void fl_canvas_draw_rect(fl_canvas *canvas, fl_canvas_ink ink, fl_canvas_box box) {
    if (!admit(canvas, 1))
        return;
    bool is_drawn = fl_canvas_draw_rect_directly(canvas, ink, box);
    cairo_t *cairo = is_drawn ? NULL : fl_canvas_begin(canvas, FL_EVERYWHERE);
    if (is_drawn || cairo)
        fl_canvas_tell_box(canvas, &canvas->state.transform, box);
    if (!cairo)
        return;
    fl_trace_canvas_box(cairo, &canvas->state.transform, box);
    fl_canvas_paint_path(canvas, cairo, ink);
}

bool fl_canvas_is_covered_by(const fl_canvas *canvas, fl_canvas_box box) {
    const cairo_matrix_t *m = &canvas->state.transform;
    fl_point size = fl_picture_size(canvas->element);
    double left = m->xx * box.x + m->x0, top = m->yy * box.y + m->y0;
    return !canvas->state.clip && m->xy == 0 && m->yx == 0 && left <= 0 && top <= 0 &&
           left + m->xx * box.width >= size.x && top + m->yy * box.height >= size.y;
}

void fl_canvas_clear_rect(fl_canvas *canvas, fl_canvas_box box) {
    if (fl_canvas_is_covered_by(canvas, box)) { /* which saves copying the last frame's pixels */
        fl_canvas_charge(canvas, 1);
        fl_picture_begin_drawing(canvas->element, FL_WIPED, (fl_rect){0});
        return;
    }
    cairo_t *cairo = admit(canvas, 1) ? fl_canvas_begin(canvas, (fl_rect){0}) : NULL;
    if (!cairo)
        return;
    fl_trace_canvas_box(cairo, &canvas->state.transform, box);
    cairo_set_operator(cairo, CAIRO_OPERATOR_CLEAR);
    cairo_fill(cairo);
}

static fl_canvas_box upright(fl_canvas_box box) {
    return (fl_canvas_box){box.x + fmin(box.width, 0), box.y + fmin(box.height, 0), fabs(box.width),
                           fabs(box.height)};
}

/* Whether pixman's fixed point can take the canvas's pixels to the picture's. If not, cairo's error would
 * spoil the canvas, for a picture that is shrunk to a hair. */
static bool is_within_reach(const fl_canvas *canvas, cairo_matrix_t transform, fl_canvas_box part) {
    const double most = 16384;
    fl_point size = fl_picture_size(canvas->element);
    fl_rect drawn =
        fl_rect_transform((fl_rect){0, 0, (float)part.width + 1, (float)part.height + 1}, &transform);
    cairo_matrix_invert(&transform);
    return fl_rect_overlaps(drawn, (fl_rect){0, 0, size.x, size.y}) &&
           fmax(fabs(transform.xx) + fabs(transform.xy), fabs(transform.yx) + fabs(transform.yy)) < most;
}

/* Only the part of `from` that lies within the picture is drawn, with no colour bleeding in from beyond it.
 */
static void draw_surface(fl_canvas *canvas, cairo_surface_t *surface, fl_canvas_box from, fl_canvas_box to) {
    double left = fmax(from.x, 0), right = fmin(from.x + from.width, cairo_image_surface_get_width(surface));
    double top = fmax(from.y, 0),
           bottom = fmin(from.y + from.height, cairo_image_surface_get_height(surface));
    cairo_matrix_t transform = canvas->state.transform;
    cairo_matrix_translate(&transform, to.x, to.y);
    cairo_matrix_scale(&transform, to.width / from.width, to.height / from.height);
    cairo_matrix_translate(&transform, floor(left) - from.x, floor(top) - from.y);
    if (!(left < right && top < bottom && fl_is_invertible(&transform)) || !admit(canvas, IMAGE_COST))
        return;
    fl_canvas_box within = {left, top, right - left, bottom - top};
    bool is_drawn = fl_canvas_copy_directly(canvas, surface, within, &transform);
    cairo_t *cairo = is_drawn ? NULL : fl_canvas_begin(canvas, FL_EVERYWHERE);
    if (is_drawn || cairo)
        fl_canvas_tell_box(canvas, &canvas->state.transform, to);
    /* Other operations change pixels even where nothing is drawn. */
    if (!cairo || (!is_within_reach(canvas, transform, within) &&
                   (!canvas->state.settings.operation || fl_canvas_operator(canvas) == CAIRO_OPERATOR_ADD)))
        return;
    cairo_surface_t *part = cairo_surface_create_for_rectangle(
        surface, floor(left), floor(top), ceil(right) - floor(left), ceil(bottom) - floor(top));
    cairo_pattern_t *shader = cairo_pattern_create_for_surface(part);
    cairo_pattern_set_extend(shader, CAIRO_EXTEND_PAD);
    fl_trace_canvas_box(cairo, &transform,
                        (fl_canvas_box){left - floor(left), top - floor(top), right - left, bottom - top});
    cairo_set_matrix(cairo, &transform);
    paint_with(canvas, cairo, cairo_fill, shader, 0);
    cairo_pattern_destroy(shader);
    cairo_surface_destroy(part);
}

/* A snapshot never changes, so a canvas can be drawn onto itself. */
void fl_canvas_draw_image(fl_canvas *canvas, fl_node *source, fl_canvas_box from, fl_canvas_box to) {
    cairo_surface_t *surface = fl_picture_snapshot(source);
    if (surface)
        draw_surface(canvas, surface, upright(from), upright(to));
    cairo_surface_destroy(surface);
}
