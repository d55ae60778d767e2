/* Ranges, number fields and progress bars.
 * https://html.spec.whatwg.org/multipage/input.html#concept-input-step
 */
#include "input/control.h"

/* Decimal steps are not exact in binary: a count of them that is this near a whole one is that one. */
#define SLACK 1e-9

double fl_parse_control_number(const char *text) {
    if (!text || *text == '+' || text[strspn(text, "+-.0123456789eE")] || g_str_has_suffix(text, "."))
        return NAN;
    char *end;
    double number = g_ascii_strtod(text, &end);
    return end != text && !*end && isfinite(number) ? number : NAN;
}

static double attribute_or(const fl_node *element, const char *name, double otherwise) {
    double number = fl_parse_control_number(fl_node_attribute(element, name));
    return isnan(number) ? otherwise : number;
}

static char *format(double number) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    return g_strdup(g_ascii_formatd(text, sizeof text, "%.15g", number + 0.0));
}

typedef struct {
    double least, most, base;
    double step; /* 0 for "any" */
} scale;

static bool is_range(const fl_node *element) {
    return fl_control_kind_of(element) == FL_CONTROL_RANGE;
}

static scale scale_of(const fl_node *element) {
    const char *step_text = fl_node_attribute(element, "step");
    double step = attribute_or(element, "step", 1);
    double least = attribute_or(element, "min", is_range(element) ? 0 : -INFINITY);
    return (scale){least, fmax(least, attribute_or(element, "max", is_range(element) ? 100 : INFINITY)),
                   attribute_or(element, "min", attribute_or(element, "value", 0)),
                   step_text && g_ascii_strcasecmp(step_text, "any") == 0 ? 0
                   : step > 0                                             ? step
                                                                          : 1};
}

/* Rounded to 14 digits of the larger term, so that three steps of 0.1 are 0.3. */
static double after_steps(const scale *along, double steps) {
    double distance = steps * along->step, number = along->base + distance;
    double unit = pow(10, 14 - ceil(log10(fmax(fabs(along->base), fabs(distance)))));
    return unit >= 1 && isfinite(unit) ? round(number * unit) / unit : number;
}

static double fit(const scale *along, double number) {
    number = fmax(along->least, fmin(number, along->most));
    double steps = floor((number - along->base) / along->step + 0.5 + SLACK);
    if (!isfinite(steps))
        return number;
    double nearest = after_steps(along, steps);
    nearest = after_steps(along, steps + (nearest < along->least) - (nearest > along->most));
    return nearest >= along->least && nearest <= along->most ? nearest : number;
}

static double part_way(const scale *along, double fraction) {
    return along->least * (1 - fraction) + along->most * fraction;
}

char *fl_fit_range(const fl_node *element, double number) {
    scale along = scale_of(element);
    return format(fit(&along, isnan(number) ? part_way(&along, 0.5) : number));
}

double fl_progress_max(const fl_node *element) {
    double most = attribute_or(element, "max", 1);
    return most > 0 ? most : 1;
}

static bool is_numeric(const fl_node *element) {
    return is_range(element) || fl_control_is_number(element);
}

double fl_control_number(fl_node *element) {
    if (element->tag == FL_TAG_PROGRESS)
        return fmax(0, fmin(attribute_or(element, "value", 0), fl_progress_max(element)));
    return is_numeric(element) ? fl_parse_control_number(fl_control_raw_text(element)) : NAN;
}

double fl_control_fraction(const fl_node *element) {
    double number = fl_control_number((fl_node *)element);
    if (element->tag == FL_TAG_PROGRESS)
        return fl_node_attribute(element, "value") ? number / fl_progress_max(element) : -1;
    if (!is_range(element))
        return -1;
    scale along = scale_of(element);
    return fmin(1, fmax(0, (number - along.least) / (along.most - along.least))); /* 0 if that is NaN */
}

bool fl_control_set_number(fl_node *element, double number) {
    g_autofree char *text = format(number);
    if (is_numeric(element))
        fl_control_set_value(element, text);
    return is_numeric(element);
}

/* From between two steps, the first goes to the nearer one in that direction. */
static double stepped(fl_node *element, const scale *along, double steps) {
    double number = fl_control_number(element);
    double from = ((isnan(number) ? 0 : number) - along->base) / along->step;
    return fit(along, after_steps(along, (steps > 0 ? floor(from + SLACK) : ceil(from - SLACK)) + steps));
}

bool fl_control_step(fl_node *element, int steps) {
    scale along = scale_of(element);
    if (!is_numeric(element) || along.step == 0)
        return false;
    return !steps || fl_control_set_number(element, stepped(element, &along, steps));
}

/* False if the control has that value already. */
static bool edit_to(fl_node *element, double number) {
    if (number == fl_control_number(element))
        return false;
    fl_control_edit(element, format(number));
    return true;
}

void fl_drag_range(fl_node *element, fl_point point, bool is_press) {
    fl_document_flush(element->document);
    if (!is_range(element) || !fl_node_has_box(element) || fl_control_is_disabled(element))
        return;
    fl_rect track = fl_content_box(element);
    double offset = fl_point_in_box(element, point).x - track.x - FL_THUMB_SIZE / 2;
    double travel = fmax(1, track.width - FL_THUMB_SIZE);
    if (is_press && fabs(offset - fl_control_fraction(element) * travel) < FL_THUMB_SIZE / 2)
        return;
    scale along = scale_of(element);
    if (edit_to(element, fit(&along, part_way(&along, fmin(1, fmax(0, offset / travel))))))
        fl_fire_input(element);
}

/* NaN for a key that means nothing to a range. */
static double slid(fl_node *element, const fl_input *input) {
    scale along = scale_of(element);
    double hundredth = along.most / 100 - along.least / 100, step = along.step > 0 ? along.step : hundredth;
    double change = fl_has_token("ArrowUp ArrowRight", input->key)    ? step
                    : fl_has_token("ArrowDown ArrowLeft", input->key) ? -step
                    : fl_is_key(input, "PageUp")                      ? fmax(step, 10 * hundredth)
                    : fl_is_key(input, "PageDown")                    ? -fmax(step, 10 * hundredth)
                    : fl_is_key(input, "End")                         ? INFINITY
                    : fl_is_key(input, "Home")                        ? -INFINITY
                                                                      : NAN;
    return isnan(change) ? NAN : fit(&along, fl_control_number(element) + change);
}

static bool spin(fl_node *field, const fl_input *input) {
    if (!fl_control_is_number(field) || !fl_has_token("ArrowUp ArrowDown", input->key))
        return false;
    scale along = scale_of(field);
    along.step = along.step > 0 ? along.step : 1;
    double number = stepped(field, &along, fl_is_key(input, "ArrowUp") ? 1 : -1);
    g_autofree char *text = format(number);
    if (number != fl_control_number(field) &&
        fl_may_edit(field, input, (fl_ui_event){FL_UI_EDIT, .input_type = "insertText", .data = text}) &&
        edit_to(field, number)) {
        fl_fire_input(field);
        fl_control_commit(field);
    }
    return true;
}

bool fl_step_by_key(fl_node *element, const fl_input *input) {
    if (!is_range(element))
        return spin(element, input);
    double number = slid(element, input);
    if (!isnan(number) && edit_to(element, number)) {
        fl_fire_input(element);
        fl_control_commit(element);
    }
    return !isnan(number);
}
