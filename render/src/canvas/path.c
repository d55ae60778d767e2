/* Building a canvas's path. https://html.spec.whatwg.org/multipage/canvas.html#building-paths */
#include "canvas/canvas_state.h"

#define TURN (2 * G_PI)
/* cairo's fixed point wraps around not far beyond. */
#define FARTHEST 4e6
/* 64 MiB of points. */
enum { MOST_DATA = 4 << 20 };

/* Also for what is not a number. */
static double within_reach(double place) {
    return place < FARTHEST ? (place > -FARTHEST ? place : -FARTHEST) : FARTHEST;
}

static cairo_path_data_t device_point(const cairo_matrix_t *m, double x, double y) {
    return (cairo_path_data_t){
        .point = {within_reach(m->xx * x + m->xy * y + m->x0), within_reach(m->yx * x + m->yy * y + m->y0)}};
}

static bool has_room(fl_canvas *canvas, size_t more) {
    fl_document *document = canvas->element->document;
    if (canvas->path.data.count + more > MOST_DATA) {
        fl_document_refuse(
            document, (fl_origin){0},
            "a canvas path has more than 2 million points, the limit; is beginPath() missing?");
        return false;
    }
    return FL_RESERVE(canvas->path.data, canvas->path.data.count + more) ||
           fl_document_out_of_memory(document);
}

static void append(fl_canvas *canvas, cairo_path_data_type_t type, const cairo_matrix_t *transform,
                   const double *points, size_t count) {
    fl_path *path = &canvas->path;
    if (!has_room(canvas, count + 1))
        return;
    cairo_path_data_t *data = &path->data.items[path->data.count];
    if (!path->data.count) {
        path->least = (fl_spot){FARTHEST, FARTHEST};
        path->most = (fl_spot){-FARTHEST, -FARTHEST};
    }
    path->data.count += count + 1;
    memset(data, 0, sizeof *data); /* clips are compared as bytes */
    data->header.type = type;
    data->header.length = (int)count + 1;
    for (size_t i = 0; i < count; i++) {
        cairo_path_data_t at = data[i + 1] = device_point(transform, points[2 * i], points[2 * i + 1]);
        path->least = (fl_spot){MIN(path->least.x, at.point.x), MIN(path->least.y, at.point.y)};
        path->most = (fl_spot){MAX(path->most.x, at.point.x), MAX(path->most.y, at.point.y)};
    }
    path->last_x = count ? data[count].point.x : path->start_x;
    path->last_y = count ? data[count].point.y : path->start_y;
    if (type == CAIRO_PATH_MOVE_TO) {
        path->start_x = path->last_x;
        path->start_y = path->last_y;
    } else if (count) {
        path->disc_radius = 0;
    }
}

cairo_path_t fl_path_for_cairo(const fl_path *path) {
    return (cairo_path_t){CAIRO_STATUS_SUCCESS, path->data.items, (int)path->data.count};
}

/* Its edges run along its bounds, and so enclose them a whole number of times. */
bool fl_path_as_pixels(const fl_path *path, fl_rect *area) {
    fl_spot least = path->least, most = path->most, last = {path->start_x, path->start_y};
    double twice_area = 0;
    for (size_t i = 0; i < path->data.count; i += (size_t)path->data.items[i].header.length) {
        const cairo_path_data_t *data = &path->data.items[i];
        bool closes = data->header.type == CAIRO_PATH_CLOSE_PATH;
        fl_spot at =
            closes ? (fl_spot){path->start_x, path->start_y} : (fl_spot){data[1].point.x, data[1].point.y};
        if ((i && !closes && data->header.type != CAIRO_PATH_LINE_TO) || (at.x != last.x && at.y != last.y) ||
            (at.x != least.x && at.x != most.x) || (at.y != least.y && at.y != most.y))
            return false;
        twice_area += (last.x - least.x) * (at.y - least.y) - (at.x - least.x) * (last.y - least.y);
        last = at;
    }
    *area = fl_rect_from_edges((float)floor(least.x), (float)floor(least.y), (float)floor(most.x),
                               (float)floor(most.y));
    return path->data.count && last.x == path->start_x && last.y == path->start_y && area->x == least.x &&
           area->y == least.y && area->width == most.x - least.x && area->height == most.y - least.y &&
           fabs(twice_area) == 2.0 * area->width * area->height;
}

void fl_canvas_begin_path(fl_canvas *canvas) {
    canvas->path.data.count = 0;
    canvas->path.disc_radius = 0;
}

void fl_canvas_close_path(fl_canvas *canvas) {
    if (canvas->path.data.count)
        append(canvas, CAIRO_PATH_CLOSE_PATH, NULL, NULL, 0);
}

void fl_canvas_move_to(fl_canvas *canvas, double x, double y) {
    append(canvas, CAIRO_PATH_MOVE_TO, &canvas->state.transform, (double[]){x, y}, 1);
}

static void join_to(fl_canvas *canvas, const cairo_matrix_t *transform, double x, double y) {
    append(canvas, canvas->path.data.count ? CAIRO_PATH_LINE_TO : CAIRO_PATH_MOVE_TO, transform,
           (double[]){x, y}, 1);
}

void fl_canvas_line_to(fl_canvas *canvas, double x, double y) {
    fl_canvas_charge(canvas, 1);
    join_to(canvas, &canvas->state.transform, x, y);
}

void fl_canvas_bezier_to(fl_canvas *canvas, const double points[6]) {
    fl_canvas_charge(canvas, 1);
    if (!canvas->path.data.count)
        fl_canvas_move_to(canvas, points[0], points[1]);
    append(canvas, CAIRO_PATH_CURVE_TO, &canvas->state.transform, points, 3);
}

/* The last point as the transform now sees it; if there is none, the path starts at the one given. */
static bool last_point(fl_canvas *canvas, double *x, double *y) {
    if (!canvas->path.data.count)
        fl_canvas_move_to(canvas, *x, *y);
    cairo_matrix_t inverse = canvas->state.transform;
    *x = canvas->path.last_x;
    *y = canvas->path.last_y;
    if (cairo_matrix_invert(&inverse) != CAIRO_STATUS_SUCCESS)
        return false;
    cairo_matrix_transform_point(&inverse, x, y);
    return true;
}

void fl_canvas_quadratic_to(fl_canvas *canvas, double cx, double cy, double x, double y) {
    double x0 = cx, y0 = cy;
    if (last_point(canvas, &x0, &y0))
        fl_canvas_bezier_to(canvas, (double[]){(x0 + 2 * cx) / 3, (y0 + 2 * cy) / 3, (x + 2 * cx) / 3,
                                               (y + 2 * cy) / 3, x, y});
}

static double sweep_of(const fl_canvas_arc *arc) {
    double sweep = arc->counterclockwise ? arc->start - arc->end : arc->end - arc->start;
    /* Browsers draw arc(x, y, r, 0, 2 * PI, true) as a whole circle. */
    sweep = sweep < 0 ? TURN - fmod(-sweep, TURN) : fmin(sweep, TURN);
    return !isfinite(sweep) ? 0 : arc->counterclockwise ? -sweep : sweep;
}

/* `unit` takes the unit circle to the canvas. */
static void note_disc(fl_path *path, const cairo_matrix_t *unit) {
    if (fabs(unit->xx - unit->yy) > 1e-9 || fabs(unit->xy + unit->yx) > 1e-9)
        return;
    path->disc_x = unit->x0;
    path->disc_y = unit->y0;
    path->disc_radius = sqrt(unit->xx * unit->xx + unit->yx * unit->yx);
}

void fl_canvas_ellipse(fl_canvas *canvas, const fl_canvas_arc *arc) {
    fl_canvas_charge(canvas, 1);
    cairo_matrix_t unit = canvas->state.transform;
    cairo_matrix_translate(&unit, arc->x, arc->y);
    if (arc->rotation != 0)
        cairo_matrix_rotate(&unit, arc->rotation);
    cairo_matrix_scale(&unit, arc->radius_x, arc->radius_y);
    bool is_first = canvas->path.data.count <= 2; /* a line from a lone point encloses nothing */
    double sweep = sweep_of(arc), x = cos(arc->start), y = sin(arc->start);
    join_to(canvas, &unit, x, y);
    int pieces = (int)ceil(fabs(sweep) / (TURN / 4) - 1e-9);
    double step = pieces ? sweep / pieces : 0, step_cos = 0, step_sin = copysign(1, step);
    double reach = step_sin * 4 * (G_SQRT2 - 1) / 3;
    if (fabs(sweep) != TURN) {
        step_cos = cos(step);
        step_sin = sin(step);
        reach = 4 * tan(step / 4) / 3;
    }
    for (int i = 0; i < pieces; i++) {
        double next_x = x * step_cos - y * step_sin, next_y = x * step_sin + y * step_cos;
        double points[] = {x - reach * y,           y + reach * x, next_x + reach * next_y,
                           next_y - reach * next_x, next_x,        next_y};
        append(canvas, CAIRO_PATH_CURVE_TO, &unit, points, 3);
        x = next_x;
        y = next_y;
    }
    if (is_first && fabs(sweep) > TURN - 1e-6)
        note_disc(&canvas->path, &unit);
}

void fl_canvas_arc_to(fl_canvas *canvas, const double points[4], double radius) {
    double x = points[0], y = points[1], from_x = x, from_y = y;
    if (!last_point(canvas, &from_x, &from_y))
        return;
    double ax = from_x - x, ay = from_y - y, bx = points[2] - x, by = points[3] - y;
    double cross = ax * by - ay * bx, length = hypot(ax, ay);
    if (radius == 0 || !(fabs(cross) > 1e-9 * length * hypot(bx, by))) {
        fl_canvas_line_to(canvas, x, y);
        return;
    }
    double corner = atan2(fabs(cross), ax * bx + ay * by), side = cross > 0 ? 1 : -1;
    double along = radius / tan(corner / 2) / length, across = side * radius / length;
    double start = atan2(-side * ax, side * ay);
    fl_canvas_ellipse(canvas,
                      &(fl_canvas_arc){x + ax * along - ay * across, y + ay * along + ax * across, radius,
                                       radius, 0, start, start - side * (G_PI - corner), cross > 0});
}

static double shrink_to_fit(double length, double a, double b) {
    return a + b > fabs(length) ? fabs(length) / (a + b) : 1;
}

void fl_canvas_rect(fl_canvas *canvas, fl_canvas_box box, const double *radii) {
    const double *r = radii ? radii : (double[4]){0};
    double factor = fmin(fmin(shrink_to_fit(box.width, r[0], r[1]), shrink_to_fit(box.width, r[2], r[3])),
                         fmin(shrink_to_fit(box.height, r[1], r[2]), shrink_to_fit(box.height, r[3], r[0])));
    double right = box.x + box.width, bottom = box.y + box.height;
    const double corners[] = {right, box.y, right, bottom, box.x, bottom, box.x, box.y, right, box.y};
    fl_canvas_move_to(canvas, box.x + copysign(r[0] * factor, box.width), box.y);
    for (size_t i = 0; i < 4; i++)
        fl_canvas_arc_to(canvas, &corners[2 * i], r[(i + 1) % 4] * factor);
    fl_canvas_close_path(canvas);
}

void fl_trace_canvas_box(cairo_t *cairo, const cairo_matrix_t *transform, fl_canvas_box box) {
    for (int corner = 0; corner < 4; corner++) {
        cairo_path_data_t at = device_point(transform, box.x + (corner == 1 || corner == 2 ? box.width : 0),
                                            box.y + (corner >= 2 ? box.height : 0));
        cairo_line_to(cairo, at.point.x, at.point.y);
    }
    cairo_close_path(cairo);
}
