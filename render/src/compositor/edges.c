/* Draws a border: some or all of its sides, solid, dashed or dotted. */
#include "compositor/raster.h"

/* cairo works out every dash of a line, seen or not. With more than these, the line is drawn solid. */
enum { MOST_DASHES = 8192 };

static fl_point corner_of(fl_rect rect, int index) {
    index %= 4;
    return (fl_point){rect.x + (index == 1 || index == 2 ? rect.width : 0),
                      rect.y + (index >= 2 ? rect.height : 0)};
}

/* Where the line on which two sides meet ends: past the inner corner, since a round one lies further in. */
static fl_point mitre_end(const fl_placed *placed, int corner, fl_point middle) {
    fl_point outer = corner_of(placed->shape.rect, corner), inner = corner_of(placed->hole.rect, corner);
    float x = inner.x - outer.x, y = inner.y - outer.y;
    if (x == 0 && y == 0)
        return middle;
    float stretch =
        fl_min(x != 0 ? (middle.x - outer.x) / x : INFINITY, y != 0 ? (middle.y - outer.y) / y : INFINITY);
    return (fl_point){outer.x + x * stretch, outer.y + y * stretch};
}

static void clip_to_sides(cairo_t *cairo, const fl_placed *placed) {
    fl_rect hole = placed->hole.rect;
    fl_point middle = {hole.x + hole.width / 2, hole.y + hole.height / 2};
    for (int side = 0; side < FL_SIDES; side++) {
        if (!(placed->item->figure.sides & 1 << side))
            continue;
        fl_point wedge[] = {corner_of(placed->shape.rect, side), corner_of(placed->shape.rect, side + 1),
                            mitre_end(placed, side + 1, middle), middle, mitre_end(placed, side, middle)};
        cairo_new_sub_path(cairo);
        for (size_t i = 0; i < FL_COUNT_OF(wedge); i++)
            cairo_line_to(cairo, wedge[i].x, wedge[i].y);
        cairo_close_path(cairo);
    }
    cairo_clip(cairo);
}

/* The gap nearest to the wanted one with which whole dashes fill the length. */
static double fitted_gap(double length, double dash, double gap, bool is_closed) {
    double dashes = floor((length + (is_closed ? 0 : gap)) / (dash + gap)), gaps = dashes - !is_closed;
    double wider = (length - dashes * dash) / gaps, narrower = (length - (dashes + 1) * dash) / (gaps + 1);
    return narrower <= 0 || fabs(wider - gap) < fabs(narrower - gap) ? wider : narrower;
}

/* Strokes the path, with Chromium's proportions. */
static void stroke_dashes(cairo_t *cairo, fl_dashes kind, double width, double length, bool is_closed) {
    bool is_round = kind == FL_DOTTED && width > 3;
    double dash = kind == FL_DOTTED ? width : width * (width >= 3 ? 2 : 3);
    double gap = kind == FL_DOTTED || width >= 3 ? width : 2 * width;
    bool is_dashed = length > 2 * dash && length / (dash + gap) < MOST_DASHES;
    if (is_dashed && (kind == FL_DASHED || is_round))
        gap = fitted_gap(length, dash, gap, is_closed);
    double pattern[] = {is_round ? 0 : dash, is_round ? dash + gap - 0.01 : gap};
    cairo_set_dash(cairo, pattern, is_dashed ? 2 : 0, is_round && !is_closed ? pattern[1] - width / 2 : 0);
    cairo_set_line_cap(cairo, is_round ? CAIRO_LINE_CAP_ROUND : CAIRO_LINE_CAP_BUTT);
    cairo_set_line_width(cairo, is_closed && !is_round ? 2.2 * width : width);
    cairo_stroke(cairo);
}

static double perimeter_of(const fl_rounded_rect *shape) {
    double length = 2 * ((double)shape->rect.width + shape->rect.height);
    for (int i = 0; i < 4; i++) { /* Ramanujan's formula for an ellipse */
        double a = shape->radii[i].x, b = shape->radii[i].y;
        length += G_PI / 4 * (3 * (a + b) - sqrt((3 * a + b) * (a + 3 * b))) - a - b;
    }
    return length;
}

static void draw_dashes(cairo_t *cairo, const fl_placed *placed) {
    const fl_figure *figure = &placed->item->figure;
    fl_rect outer = placed->shape.rect, inner = placed->hole.rect;
    float widths[FL_SIDES] = {inner.y - outer.y, outer.x + outer.width - inner.x - inner.width,
                              outer.y + outer.height - inner.y - inner.height, inner.x - outer.x};
    fl_rounded_rect middle = fl_shape_inset(placed->shape, widths, 0.5F);
    float widest = 0;
    for (int side = 0; side < FL_SIDES; side++) {
        if (!(figure->sides & 1 << side) || widths[side] < 0.01F)
            continue;
        widest = fl_max(widest, widths[side]);
        if (fl_shape_is_round(&placed->shape))
            continue;
        fl_point on = corner_of(middle.rect, side);
        bool is_level = side == FL_TOP || side == FL_BOTTOM;
        cairo_move_to(cairo, is_level ? outer.x : on.x, is_level ? on.y : outer.y);
        cairo_rel_line_to(cairo, is_level ? outer.width : 0, is_level ? 0 : outer.height);
        stroke_dashes(cairo, figure->dashes, widths[side], is_level ? outer.width : outer.height, false);
    }
    if (widest > 0 && fl_shape_is_round(&placed->shape)) {
        fl_trace_shape(cairo, &middle);
        stroke_dashes(cairo, figure->dashes, widest, perimeter_of(&middle), true);
    }
}

void fl_draw_border(cairo_t *cairo, const fl_placed *placed) {
    const fl_figure *figure = &placed->item->figure;
    if (figure->sides != FL_ALL_SIDES)
        clip_to_sides(cairo, placed);
    cairo_set_fill_rule(cairo, CAIRO_FILL_RULE_EVEN_ODD);
    fl_trace_shape(cairo, &placed->shape);
    fl_trace_shape(cairo, &placed->hole);
    if (figure->dashes == FL_SOLID) {
        cairo_fill(cairo);
        return;
    }
    cairo_clip(cairo);
    draw_dashes(cairo, placed);
}
