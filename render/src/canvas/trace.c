/* The edges of what a path fills or strokes. A stroke is a quadrangle for each segment and a wedge for each
 * join, all wound the same way; the edges that two of them share are left out. */
#include "canvas/canvas_state.h"

/* In pixels: how far a chord may stray from its curve. */
#define TOLERANCE 0.05
enum { MOST_CHORDS = 4096 };

typedef struct {
    fl_outline *outline;
    const fl_canvas_settings *settings;
    double half; /* of the stroke's width; 0 for a fill */
    fl_spot start, at;
    fl_spot first_side, side; /* from the middle of the first segment, and of the latest, to its edge */
    bool has_segment, has_length, has_join;
} tracer;

static fl_spot moved(fl_spot spot, fl_spot by, double times) {
    return (fl_spot){spot.x + by.x * times, spot.y + by.y * times};
}

static fl_spot opposite(fl_spot side) {
    return (fl_spot){-side.x, -side.y};
}

static double dot(fl_spot a, fl_spot b) {
    return a.x * b.x + a.y * b.y;
}

/* A quarter turn, from a segment's side to its direction. */
static fl_spot ahead_of(fl_spot side) {
    return (fl_spot){-side.y, side.x};
}

/* Between two offsets from the present point. */
static void add_around(const tracer *t, fl_spot from, fl_spot to) {
    fl_outline_add(t->outline, moved(t->at, from, 1), moved(t->at, to, 1));
}

/* By way of `ahead_of(from)`, for half a turn at most. */
static void add_arc(const tracer *t, fl_spot from, fl_spot to) {
    double square = t->half * t->half, along = dot(from, to);
    if (square - along > 4 * TOLERANCE * t->half) {
        double angle = acos(fmax(along / square, -1));
        int chords = (int)ceil(angle * sqrt(t->half / (8 * TOLERANCE)));
        double step_cos = cos(angle / chords), step_sin = sin(angle / chords);
        for (int i = 1; i < chords; i++) {
            fl_spot next = moved((fl_spot){from.x * step_cos, from.y * step_cos}, ahead_of(from), step_sin);
            add_around(t, from, next);
            from = next;
        }
    }
    add_around(t, from, to);
}

static void add_join(const tracer *t, fl_spot after, int join) {
    bool side_is_outer = dot(ahead_of(t->side), after) >= 0;
    fl_spot from = side_is_outer ? t->side : opposite(after), to = side_is_outer ? after : opposite(t->side);
    add_around(t, opposite(to), (fl_spot){0});
    add_around(t, (fl_spot){0}, opposite(from));
    double openness = 1 + dot(from, to) / (t->half * t->half), limit = t->settings->miter_limit;
    if (join == CAIRO_LINE_JOIN_ROUND) {
        add_arc(t, from, to);
    } else if (join == CAIRO_LINE_JOIN_MITER && openness > 1e-9 && limit * limit * openness >= 2) {
        fl_spot tip = {(from.x + to.x) / openness, (from.y + to.y) / openness};
        add_around(t, from, tip);
        add_around(t, tip, to);
    } else {
        add_around(t, from, to);
    }
}

static void add_cap(const tracer *t, fl_spot side, int cap) {
    fl_spot other = opposite(side), ahead = ahead_of(side);
    if (cap == CAIRO_LINE_CAP_ROUND) {
        add_arc(t, side, other);
    } else if (cap == CAIRO_LINE_CAP_SQUARE) {
        add_around(t, side, moved(side, ahead, 1));
        add_around(t, moved(side, ahead, 1), moved(other, ahead, 1));
        add_around(t, moved(other, ahead, 1), other);
    } else {
        add_around(t, side, other);
    }
}

/* Turns a stroke, at the present point, to that direction. False if it is none. */
static bool turn(tracer *t, fl_spot direction, int join) {
    double length = sqrt(dot(direction, direction));
    if (!(length > 1e-6))
        return false;
    fl_spot side = {direction.y * t->half / length, -direction.x * t->half / length};
    if (t->has_length)
        add_join(t, side, join);
    else
        t->first_side = side;
    t->side = side;
    t->has_join = t->has_length;
    return t->has_length = true;
}

static void line_to(tracer *t, fl_spot to, int join) {
    t->has_segment = true;
    if (t->half == 0) {
        fl_outline_add(t->outline, t->at, to);
    } else if (turn(t, moved(to, t->at, -1), join)) {
        fl_outline_add(t->outline, moved(t->at, t->side, 1), moved(to, t->side, 1));
        fl_outline_add(t->outline, moved(to, t->side, -1), moved(t->at, t->side, -1));
    } else {
        return;
    }
    t->at = to;
}

static fl_spot spot_of(const cairo_path_data_t *data) {
    return (fl_spot){data->point.x, data->point.y};
}

/* Joins and caps go by the curve's own tangents, and not by its chords. */
static void curve_to(tracer *t, const cairo_path_data_t *points) {
    fl_spot from = t->at, to = spot_of(&points[2]);
    fl_spot first = moved(spot_of(&points[0]), from, -1), last = moved(to, spot_of(&points[1]), -1);
    fl_spot middle = moved(spot_of(&points[1]), spot_of(&points[0]), -1);
    fl_spot bend = moved(middle, first, -1), last_bend = moved(last, middle, -1);
    double sharpest = sqrt(MAX(dot(bend, bend), dot(last_bend, last_bend)));
    int chords = (int)MIN(sqrt(0.75 * sharpest / TOLERANCE) + 1, MOST_CHORDS), join = t->settings->line_join;
    if (t->half > 0 && turn(t, first, join))
        join = CAIRO_LINE_JOIN_ROUND;
    for (int i = 1; i < chords; i++, join = CAIRO_LINE_JOIN_ROUND) {
        double u = (double)i / chords;
        line_to(
            t,
            moved(moved(moved(from, first, 3 * u), bend, 3 * u * u), moved(last_bend, bend, -1), u * u * u),
            join);
    }
    line_to(t, to, join);
    if (t->half > 0)
        turn(t, last, CAIRO_LINE_JOIN_ROUND);
}

static void end_subpath(tracer *t, bool is_closed) {
    int cap = t->settings->line_cap, join = t->settings->line_join;
    if (is_closed && t->has_length && !t->has_join) { /* the way back would cover the line's edges twice */
        cap = join == CAIRO_LINE_JOIN_ROUND ? CAIRO_LINE_CAP_ROUND : CAIRO_LINE_CAP_BUTT;
        is_closed = false;
    }
    if (t->half == 0) {
        line_to(t, t->start, join);
    } else if (t->has_length && is_closed) {
        line_to(t, t->start, join);
        add_join(t, t->first_side, join);
    } else if (t->has_length) {
        add_cap(t, t->side, cap);
        t->at = t->start;
        add_cap(t, opposite(t->first_side), cap);
    } else if (t->has_segment) { /* a dot */
        add_cap(t, (fl_spot){t->half, 0}, cap);
        add_cap(t, (fl_spot){-t->half, 0}, cap);
    }
    t->at = t->start;
    t->has_segment = t->has_length = false;
}

/* The pixels of the canvas that the path may reach. */
static fl_pixel_rect area_of(const fl_canvas *canvas, double half) {
    const fl_canvas_settings *settings = &canvas->state.settings;
    fl_pixel_rect all = fl_canvas_drawable_area(canvas);
    const fl_path *path = &canvas->path;
    double reach =
        1 + half * MAX(settings->line_join == CAIRO_LINE_JOIN_MITER ? settings->miter_limit : 0, 2);
    int left = (int)CLAMP(path->least.x - reach, all.x, all.x + all.width),
        top = (int)CLAMP(path->least.y - reach, all.y, all.y + all.height);
    return (fl_pixel_rect){left, top, (int)CLAMP(path->most.x + reach, all.x, all.x + all.width) - left,
                           (int)CLAMP(path->most.y + reach, all.y, all.y + all.height) - top};
}

bool fl_canvas_begin_outline(fl_canvas *canvas, double half) {
    return canvas->path.data.count && fl_outline_begin(&canvas->outline, area_of(canvas, half));
}

void fl_canvas_trace_outline(fl_canvas *canvas, double half) {
    tracer t = {&canvas->outline, &canvas->state.settings, .half = half};
    const cairo_path_data_t *data = canvas->path.data.items, *end = data + canvas->path.data.count;
    for (; data < end; data += data->header.length) {
        if (data->header.type == CAIRO_PATH_LINE_TO)
            line_to(&t, spot_of(data + 1), t.settings->line_join);
        else if (data->header.type == CAIRO_PATH_CURVE_TO)
            curve_to(&t, data + 1);
        else
            end_subpath(&t, data->header.type == CAIRO_PATH_CLOSE_PATH);
        if (data->header.type == CAIRO_PATH_MOVE_TO)
            t.start = t.at = spot_of(data + 1);
    }
    end_subpath(&t, false);
}
