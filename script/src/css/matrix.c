/* DOMMatrix in two dimensions, with which pages read a computed transform back.
 * https://drafts.fxtf.org/geometry/ */
#include "css/css.h"
#include "web/dom_exception.h"

#include <math.h>

typedef struct {
    fl_js_object object;
    fl_affine m;
} matrix;

static const fl_affine identity = {1, 0, 0, 1, 0, 0};

static JSValue make(JSContext *ctx, const fl_js_interface *interface, JSValueConst new_target, fl_affine m) {
    matrix *self = fl_js_new(ctx, interface, new_target);
    if (!self)
        return JS_EXCEPTION;
    self->m = m;
    return fl_js_value_of(self);
}

JSValue fl_js_matrix(JSContext *ctx, fl_affine m) {
    return make(ctx, &fl_js_matrix_interface, JS_UNDEFINED, m);
}

static bool read_numbers(JSContext *ctx, JSValueConst iterable, fl_affine *m) {
    double *const places[] = {&m->a, &m->b, &m->c, &m->d, &m->e, &m->f};
    FL_LOCAL(list, fl_js_list(ctx, iterable));
    if (!JS_IsException(list) && fl_js_length(ctx, list) != FL_COUNT_OF(places))
        fl_js_replace(ctx, &list, JS_ThrowTypeError(ctx, "DOMMatrix: only a list of 6 numbers is supported"));
    for (uint32_t i = 0; i < FL_COUNT_OF(places) && !JS_IsException(list); i++) {
        FL_LOCAL(item, JS_GetPropertyUint32(ctx, list, i));
        if (JS_ToFloat64(ctx, places[i], item) != 0)
            return false;
    }
    return !JS_IsException(list);
}

static bool read_text(JSContext *ctx, JSValueConst value, fl_affine *m) {
    FL_TEXT(text, value);
    if (text && (!*text || fl_affine_parse(text, m)))
        return true;
    if (text)
        fl_js_throw_dom(ctx, "SyntaxError", "DOMMatrix: '%s' is not a transform", text);
    return false;
}

static FL_BINDING(construct) {
    fl_affine m = identity;
    bool is_list = JS_IsObject(FL_ARG(0)) && !fl_js_unwrap(FL_ARG(0), &fl_js_read_only_matrix_interface);
    if (!JS_IsUndefined(FL_ARG(0)) && !(is_list ? read_numbers : read_text)(ctx, FL_ARG(0), &m))
        return JS_EXCEPTION;
    return make(ctx, call->interface, call->this_value, m);
}

static fl_affine product(fl_affine l, fl_affine r) {
    return (fl_affine){l.a * r.a + l.c * r.b, l.b * r.a + l.d * r.b,       l.a * r.c + l.c * r.d,
                       l.b * r.c + l.d * r.d, l.a * r.e + l.c * r.f + l.e, l.b * r.e + l.d * r.f + l.f};
}

static FL_BINDING(multiply) {
    const matrix *other = fl_js_require(ctx, FL_ARG(0), &fl_js_read_only_matrix_interface);
    return other ? fl_js_matrix(ctx, product(((matrix *)call->self)->m, other->m)) : JS_EXCEPTION;
}

static fl_affine rotation(double degrees) {
    double sine = sin(degrees * G_PI / 180), cosine = cos(degrees * G_PI / 180);
    if (fmod(degrees, 90) == 0) {
        sine = round(sine);
        cosine = round(cosine);
    }
    return (fl_affine){cosine, sine, -sine, cosine, 0, 0};
}

enum { TRANSLATE, SCALE, ROTATE };

static FL_BINDING(apply) {
    double x = call->magic == SCALE, y = 0;
    if ((!JS_IsUndefined(FL_ARG(0)) && JS_ToFloat64(ctx, &x, FL_ARG(0)) != 0) ||
        (!JS_IsUndefined(FL_ARG(1)) && JS_ToFloat64(ctx, &y, FL_ARG(1)) != 0))
        return JS_EXCEPTION;
    fl_affine step = call->magic == TRANSLATE ? (fl_affine){1, 0, 0, 1, x, y}
                     : call->magic == SCALE   ? (fl_affine){x, 0, 0, JS_IsUndefined(FL_ARG(1)) ? x : y, 0, 0}
                                              : rotation(x);
    return fl_js_matrix(ctx, product(((matrix *)call->self)->m, step));
}

static FL_BINDING(invert) {
    fl_affine m = ((matrix *)call->self)->m;
    double area = m.a * m.d - m.b * m.c, k = area != 0 ? 1 / area : NAN;
    return fl_js_matrix(ctx, (fl_affine){m.d * k, -m.b * k, -m.c * k, m.a * k, (m.c * m.f - m.d * m.e) * k,
                                         (m.b * m.e - m.a * m.f) * k});
}

static FL_BINDING(transform_point) {
    fl_affine point = identity;
    if (!fl_js_option_number(ctx, FL_ARG(0), "x", &point.e) ||
        !fl_js_option_number(ctx, FL_ARG(0), "y", &point.f))
        return JS_EXCEPTION;
    point = product(((matrix *)call->self)->m, point);
    JSValue result = JS_NewObject(ctx);
    fl_js_put(ctx, result, "x", JS_NewFloat64(ctx, point.e));
    fl_js_put(ctx, result, "y", JS_NewFloat64(ctx, point.f));
    return result;
}

static FL_BINDING(is_identity) {
    fl_affine m = ((matrix *)call->self)->m;
    return JS_NewBool(ctx, m.a == 1 && m.b == 0 && m.c == 0 && m.d == 1 && m.e == 0 && m.f == 0);
}

static FL_BINDING(is_flat) {
    return JS_TRUE;
}

static FL_BINDING(to_string) {
    fl_affine m = ((matrix *)call->self)->m;
    const double numbers[] = {m.a, m.b, m.c, m.d, m.e, m.f};
    GString *text = g_string_new("matrix(");
    for (size_t i = 0; i < FL_COUNT_OF(numbers); i++) {
        FL_TEXT(number, JS_NewFloat64(ctx, numbers[i]));
        g_string_append_printf(text, i + 1 < FL_COUNT_OF(numbers) ? "%s, " : "%s)", number ? number : "");
    }
    return fl_js_take_string(ctx, g_string_free(text, false));
}

static const fl_js_member members[] = {
    FL_METHOD("multiply", 1, multiply, 0),
    FL_METHOD("translate", 0, apply, TRANSLATE),
    FL_METHOD("scale", 0, apply, SCALE),
    FL_METHOD("rotate", 0, apply, ROTATE),
    FL_METHOD("inverse", 0, invert, 0),
    FL_METHOD("transformPoint", 0, transform_point, 0),
    FL_METHOD("toString", 0, to_string, 0),
    FL_GETTER("isIdentity", is_identity, 0),
    FL_GETTER("is2D", is_flat, 0),
    /* clang-format off */
    FL_CONSTANT("m13", 0), FL_CONSTANT("m14", 0), FL_CONSTANT("m23", 0), FL_CONSTANT("m24", 0), FL_CONSTANT("m31", 0),
    FL_CONSTANT("m32", 0), FL_CONSTANT("m33", 1), FL_CONSTANT("m34", 0), FL_CONSTANT("m43", 0), FL_CONSTANT("m44", 1),
    /* clang-format on */
    {0},
};

#define CELL(KIND, letter, name) KIND(#letter, NUMBER, matrix, m.letter), KIND(name, NUMBER, matrix, m.letter)
#define CELLS(KIND)                              \
    ((const fl_js_field[]){CELL(KIND, a, "m11"), \
                           CELL(KIND, b, "m12"), \
                           CELL(KIND, c, "m21"), \
                           CELL(KIND, d, "m22"), \
                           CELL(KIND, e, "m41"), \
                           CELL(KIND, f, "m42"), \
                           {0}})

const fl_js_interface fl_js_read_only_matrix_interface = {.name = "DOMMatrixReadOnly",
                                                          .size = sizeof(matrix),
                                                          .construct = construct,
                                                          .fields = CELLS(FL_FIELD),
                                                          .members = members};

const fl_js_interface fl_js_matrix_interface = {.name = "DOMMatrix",
                                                .parent = &fl_js_read_only_matrix_interface,
                                                .construct = construct,
                                                .fields = CELLS(FL_WRITABLE)};
