/* Turns a computed gradient into a cairo pattern. https://drafts.csswg.org/css-images-3/#gradients */
#include "paint/paint.h"

typedef struct {
    double at; /* along the gradient's line, from 0 to 1 */
    fl_color color;
} color_stop;

/* cairo blends colours that are not premultiplied, so a change of alpha is made in this many steps. */
enum { FADE_STEPS = 16 };

/* https://drafts.csswg.org/css-images-3/#color-stop-fixup */
static void place_stops(const fl_style *style, const fl_value *given, size_t count, double length,
                        color_stop *stops) {
    size_t placed = 0;
    for (size_t i = 0; i < count; i++) {
        const fl_value *color = &given[i].list->items[0], *position = color + 1;
        stops[i] = (color_stop){i ? 1 : 0, fl_resolve_color(style, color)};
        if (position->type == FL_VALUE_LENGTH)
            stops[i].at = fl_length_px(position, (float)length) / length;
        else if (i && i + 1 < count)
            continue;
        stops[i].at = fmax(stops[i].at, stops[placed].at);
        for (size_t k = placed + 1; k < i; k++)
            stops[k].at = stops[placed].at +
                          (stops[i].at - stops[placed].at) * (double)(k - placed) / (double)(i - placed);
        placed = i;
    }
}

static void add_blend(cairo_pattern_t *pattern, double at, fl_color from, fl_color to, double share) {
    double a = (from & 0xFF) * (1 - share), b = (to & 0xFF) * share, channels[3];
    /* Where it is clear, it has the colour that it fades to. */
    double weight = a + b > 0 ? b / (a + b) : 1 - share;
    for (int i = 0; i < 3; i++)
        channels[i] =
            ((from >> (24 - 8 * i) & 0xFF) * (1 - weight) + (to >> (24 - 8 * i) & 0xFF) * weight) / 255;
    cairo_pattern_add_color_stop_rgba(pattern, at, channels[0], channels[1], channels[2], (a + b) / 255);
}

/* The pattern goes from `first` to `last` of the gradient's line. */
static void add_stops(cairo_pattern_t *pattern, const color_stop *stops, size_t count, double first,
                      double last) {
    for (size_t i = 0; i + 1 < count; i++) {
        color_stop from = stops[i], to = stops[i + 1];
        if (to.at < first && i + 2 < count)
            continue;
        bool fades = (from.color ^ to.color) & 0xFF && from.color & 0xFF && to.color & 0xFF;
        int steps = fades ? FADE_STEPS : 1;
        double start = from.at >= first ? 0 : to.at > first ? (first - from.at) / (to.at - from.at) : 1;
        for (int step = 0; step <= steps; step++) {
            double share = start + (1 - start) * step / steps;
            double at = step == steps ? to.at : from.at + (to.at - from.at) * share;
            add_blend(pattern, (at - first) / (last - first), from.color, to.color, share);
        }
    }
}

/* A gradient whose line goes from 0 to 1 in a space of its own. */
typedef struct {
    cairo_matrix_t from_box;
    double length; /* of the line, in pixels */
} gradient_space;

static gradient_space linear_space(const fl_value *geometry, fl_point size) {
    double angle = geometry->number * G_PI / 180;
    if (geometry->type == FL_VALUE_LIST) /* the middle colour runs through the other two corners */
        angle = atan2((double)(fl_value_is(&geometry->list->items[0], FL_KEY_LEFT) ? -size.y : size.y),
                      fl_value_is(&geometry->list->items[1], FL_KEY_TOP) ? size.x : -size.x);
    double x = sin(angle), y = -cos(angle), length = fabs(size.x * x) + fabs(size.y * y);
    x /= length;
    y /= length;
    return (gradient_space){{.xx = x, .xy = y, .yx = -y, .yy = x, .x0 = 0.5 - (size.x * x + size.y * y) / 2},
                            length};
}

static gradient_space radial_space(const fl_value *geometry, fl_point size) {
    const fl_value *part = geometry->list->items;
    double x = fl_length_px(&part[2], size.x), y = fl_length_px(&part[3], size.y);
    bool is_closest =
        fl_value_is(&part[1], FL_KEY_CLOSEST_SIDE) || fl_value_is(&part[1], FL_KEY_CLOSEST_CORNER);
    bool to_side = fl_value_is(&part[1], FL_KEY_CLOSEST_SIDE) || fl_value_is(&part[1], FL_KEY_FARTHEST_SIDE);
    double (*pick)(double, double) = is_closest ? fmin : fmax;
    double across = pick(fabs(x), fabs(size.x - x)), down = pick(fabs(y), fabs(size.y - y));
    if (fl_value_is(&part[0], FL_KEY_CIRCLE)) {
        across = down = to_side ? pick(across, down) : hypot(across, down);
    } else if (!to_side) {
        across *= G_SQRT2;
        down *= G_SQRT2;
    }
    across = fmax(across, 0.1);
    down = fmax(down, 0.1);
    return (gradient_space){{.xx = 1 / across, .yy = 1 / down, .x0 = -x / across, .y0 = -y / down}, across};
}

cairo_pattern_t *fl_gradient_pattern(const fl_style *style, const fl_value *gradient, fl_point size,
                                     uint64_t *digest) {
    bool is_linear = gradient->keyword == FL_KEY_LINEAR_GRADIENT;
    gradient_space space = (is_linear ? linear_space : radial_space)(&gradient->list->items[0], size);
    size_t count = gradient->list->count - 1;
    color_stop *stops = g_new(color_stop, count);
    place_stops(style, &gradient->list->items[1], count, space.length, stops);
    /* A linear one is only ever seen from 0 to 1. The margins keep the outer colours of a sharp edge there.
     */
    double first = is_linear ? -0.001 : 0, last = fmax(stops[count - 1].at, 1) + 0.001;
    cairo_pattern_t *pattern = is_linear ? cairo_pattern_create_linear(first, 0, last, 0)
                                         : cairo_pattern_create_radial(0, 0, first, 0, 0, last);
    add_stops(pattern, stops, count, first, last);
    cairo_matrix_t matrix = fl_matrix_then(&(cairo_matrix_t){.xx = size.x, .yy = size.y}, &space.from_box);
    cairo_pattern_set_matrix(pattern, &matrix);
    *digest = fl_mix_bytes(fl_mix(*digest, gradient->keyword), &matrix, sizeof matrix);
    for (size_t i = 0; i < count; i++)
        *digest = fl_mix_bytes(fl_mix(*digest, stops[i].color), &stops[i].at, sizeof stops[i].at);
    g_free(stops);
    return pattern;
}
