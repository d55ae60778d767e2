/* Evaluates easing functions. https://drafts.csswg.org/css-easing-2/ */
#include "animation/timing.h"

typedef struct {
    double x1, y1, x2, y2;
} bezier;

static double coordinate(double first, double second, double t) {
    return ((((1 + 3 * (first - second)) * t) + 3 * (second - 2 * first)) * t + 3 * first) * t;
}

/* Newton's method, kept inside a bracket: where the curve is flat it halves that instead. */
static double solve(const bezier *curve, double x) {
    double low = 0, high = 1, t = x;
    for (int i = 0; i < 64; i++) {
        double error = coordinate(curve->x1, curve->x2, t) - x;
        if (fabs(error) < 1e-10)
            break;
        *(error < 0 ? &low : &high) = t;
        double slope = 3 * ((1 - t) * (1 - t) * curve->x1 + 2 * (1 - t) * t * (curve->x2 - curve->x1) +
                            t * t * (1 - curve->x2));
        double next = slope > 0 ? t - error / slope : low;
        t = next > low && next < high ? next : (low + high) / 2;
    }
    return t;
}

/* Beyond its ends a curve goes on along its tangents. */
static double ease_bezier(bezier c, double x) {
    if (x <= 0)
        return x * (c.x1 > 0 ? c.y1 / c.x1 : c.y1 == 0 && c.x2 > 0 ? c.y2 / c.x2 : 0);
    if (x >= 1)
        return 1 + (x - 1) * (c.x2 < 1                ? (1 - c.y2) / (1 - c.x2)
                              : c.y2 == 1 && c.x1 < 1 ? (1 - c.y1) / (1 - c.x1)
                                                      : 0);
    return coordinate(c.y1, c.y2, solve(&c, x));
}

static double ease_steps(double count, fl_keyword jump, double x, bool is_before_start) {
    double place = fabs(x * count - round(x * count)) < 1e-9 ? round(x * count) : x * count;
    double step = floor(place) + (jump == FL_KEY_JUMP_START || jump == FL_KEY_JUMP_BOTH);
    double jumps = count + (jump == FL_KEY_JUMP_BOTH) - (jump == FL_KEY_JUMP_NONE);
    step -= is_before_start && place == floor(place);
    step = x >= 0 ? fmax(step, 0) : step;
    return (x <= 1 ? fmin(step, jumps) : step) / jumps;
}

static double ease_points(const fl_value_list *points, double x) {
    enum { OUTPUT, INPUT, SIZE };
    const fl_value *from = points->items, *last = &points->items[points->count - SIZE];
    while (from + SIZE < last && from[SIZE + INPUT].number <= x)
        from += SIZE;
    const fl_value *to = from + SIZE;
    double span = (double)to[INPUT].number - from[INPUT].number;
    if (span == 0)
        return (x < from[INPUT].number ? from : to)[OUTPUT].number;
    return from[OUTPUT].number +
           (x - from[INPUT].number) / span * ((double)to[OUTPUT].number - from[OUTPUT].number);
}

double fl_ease(const fl_value *easing, double input, bool is_before_start) {
    const fl_value *a = easing->type == FL_VALUE_FUNCTION ? easing->list->items : NULL;
    if (a && easing->keyword == FL_KEY_CUBIC_BEZIER)
        return ease_bezier((bezier){a[0].number, a[1].number, a[2].number, a[3].number}, input);
    if (a && easing->keyword == FL_KEY_STEPS)
        return ease_steps(a[0].number, a[1].keyword, input, is_before_start);
    if (a)
        return ease_points(easing->list, input);
    switch (easing->keyword) {
    case FL_KEY_EASE:
        return ease_bezier((bezier){0.25, 0.1, 0.25, 1}, input);
    case FL_KEY_EASE_IN:
        return ease_bezier((bezier){0.42, 0, 1, 1}, input);
    case FL_KEY_EASE_OUT:
        return ease_bezier((bezier){0, 0, 0.58, 1}, input);
    case FL_KEY_EASE_IN_OUT:
        return ease_bezier((bezier){0.42, 0, 0.58, 1}, input);
    case FL_KEY_STEP_START:
        return ease_steps(1, FL_KEY_JUMP_START, input, is_before_start);
    case FL_KEY_STEP_END:
        return ease_steps(1, FL_KEY_JUMP_END, input, is_before_start);
    default:
        return input;
    }
}
