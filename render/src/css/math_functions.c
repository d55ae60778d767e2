/* The functions inside calc() that can be worked out at once.
 * https://drafts.csswg.org/css-values-4/#trig-funcs */
#include "css/parse_value.h"
#include "frameloop/containers.h"

#include <math.h>

static double sign(double a) {
    return (a > 0) - (a < 0);
}

static double modulo(double a, double b) {
    return a - b * floor(a / b);
}

static double nearest(double a, double b) {
    return floor(a / fabs(b) + 0.5) * fabs(b);
}

typedef enum { ALIKE, OF_NUMBERS, OF_ANGLE, TO_ANGLE, TO_NUMBER } typing;

static const struct {
    const char *name;
    typing types;
    double (*of_one)(double), (*of_two)(double, double);
} functions[] = {
    {"sin", OF_ANGLE, sin, NULL},     {"cos", OF_ANGLE, cos, NULL},     {"tan", OF_ANGLE, tan, NULL},
    {"asin", TO_ANGLE, asin, NULL},   {"acos", TO_ANGLE, acos, NULL},   {"atan", TO_ANGLE, atan, NULL},
    {"atan2", TO_ANGLE, NULL, atan2}, {"sqrt", OF_NUMBERS, sqrt, NULL}, {"exp", OF_NUMBERS, exp, NULL},
    {"log", OF_NUMBERS, log, NULL},   {"pow", OF_NUMBERS, NULL, pow},   {"hypot", ALIKE, fabs, hypot},
    {"abs", ALIKE, fabs, NULL},       {"sign", TO_NUMBER, sign, NULL},  {"mod", ALIKE, NULL, modulo},
    {"rem", ALIKE, NULL, fmod},       {"round", ALIKE, NULL, nearest},
};

bool fl_apply_math(fl_span name, const double *arguments, size_t count, fl_value_type *type, double *result) {
    size_t i = 0;
    while (i < FL_COUNT_OF(functions) && !fl_span_is(name, functions[i].name))
        i++;
    if (i == FL_COUNT_OF(functions) || (count == 1 ? !functions[i].of_one : !functions[i].of_two))
        return false;
    typing types = functions[i].types;
    bool is_angle = types == OF_ANGLE && *type == FL_VALUE_ANGLE;
    if ((types == OF_NUMBERS || types == OF_ANGLE) && !is_angle && *type != FL_VALUE_NUMBER)
        return false;
    *result = count == 1 ? functions[i].of_one(arguments[0] * (is_angle ? G_PI / 180 : 1))
                         : functions[i].of_two(arguments[0], arguments[1]);
    *result = types == TO_ANGLE                            ? *result * 180 / G_PI
              : types == OF_ANGLE && fabs(*result) < 1e-15 ? 0
                                                           : *result;
    *type = types == ALIKE ? *type : types == TO_ANGLE ? FL_VALUE_ANGLE : FL_VALUE_NUMBER;
    return true;
}
