/* The context's methods for paths, shapes, images, text and transforms. */
#include "canvas/context.h"
#include "web/dom_exception.h"

#include <math.h>

int fl_js_read_numbers(JSContext *ctx, const fl_js_call *call, int first, int count, double *numbers) {
    bool finite = true;
    for (int i = 0; i < count; i++) {
        if (JS_ToFloat64(ctx, &numbers[i], FL_ARG(first + i)) != 0)
            return -1;
        finite &= isfinite(numbers[i]) != 0;
    }
    return finite;
}

static fl_canvas_box box_of(const double *n) {
    return (fl_canvas_box){n[0], n[1], n[2], n[3]};
}

static JSValue refuse_radius(JSContext *ctx, const fl_js_call *call) {
    return fl_js_throw_dom(ctx, "IndexSizeError", "%s: the radius is negative", call->member->name);
}

typedef enum {
    MOVE,
    LINE,
    QUADRATIC,
    BEZIER,
    ARC,
    ARC_TO,
    ELLIPSE,
    RECT,
    FILL_RECT,
    STROKE_RECT,
    CLEAR_RECT
} shape;

/* A call with a number that is not finite does nothing. */
static FL_BINDING(add_shape) {
    fl_canvas *canvas = fl_js_this_canvas(call);
    double n[7] = {0};
    int read = fl_js_read_numbers(ctx, call, 0, call->member->least, n);
    if (read <= 0)
        return read ? JS_EXCEPTION : JS_UNDEFINED;
    shape which = (shape)call->magic;
    if ((which == ARC && n[2] < 0) || (which == ARC_TO && n[4] < 0) ||
        (which == ELLIPSE && MIN(n[2], n[3]) < 0))
        return refuse_radius(ctx, call);
    if (which == MOVE || which == LINE)
        (which == MOVE ? fl_canvas_move_to : fl_canvas_line_to)(canvas, n[0], n[1]);
    else if (which == QUADRATIC)
        fl_canvas_quadratic_to(canvas, n[0], n[1], n[2], n[3]);
    else if (which == BEZIER)
        fl_canvas_bezier_to(canvas, n);
    else if (which == ARC)
        fl_canvas_ellipse(canvas,
                          &(fl_canvas_arc){n[0], n[1], n[2], n[2], 0, n[3], n[4], JS_ToBool(ctx, FL_ARG(5))});
    else if (which == ELLIPSE)
        fl_canvas_ellipse(
            canvas, &(fl_canvas_arc){n[0], n[1], n[2], n[3], n[4], n[5], n[6], JS_ToBool(ctx, FL_ARG(7))});
    else if (which == ARC_TO)
        fl_canvas_arc_to(canvas, n, n[4]);
    else if (which == RECT)
        fl_canvas_rect(canvas, box_of(n), NULL);
    else if (which == CLEAR_RECT)
        fl_canvas_clear_rect(canvas, box_of(n));
    else
        fl_canvas_draw_rect(canvas, which == FILL_RECT ? FL_FILL : FL_STROKE, box_of(n));
    return JS_UNDEFINED;
}

static FL_BINDING(round_rect) {
    double n[4], radii[4];
    int read = fl_js_read_numbers(ctx, call, 0, 4, n);
    JSValue given = JS_IsUndefined(FL_ARG(4)) ? JS_NewInt32(ctx, 0) : FL_ARG(4);
    FL_LOCAL(list, read < 0             ? JS_EXCEPTION
                   : JS_IsObject(given) ? fl_js_list(ctx, given)
                                        : fl_js_array(ctx, 1, &given));
    uint32_t count = fl_js_length(ctx, list);
    if (count < 1 || count > 4)
        return JS_IsException(list) ? list : JS_ThrowRangeError(ctx, "roundRect: it takes 1 to 4 radii");
    for (uint32_t i = 0; i < 4; i++) { /* as border-radius: the opposite corner stands in */
        FL_LOCAL(item, JS_GetPropertyUint32(ctx, list, i < count ? i : i == 3 && count > 1 ? 1 : 0));
        if (JS_ToFloat64(ctx, &radii[i], item) != 0)
            return JS_EXCEPTION;
        if (radii[i] < 0)
            return JS_ThrowRangeError(ctx, "roundRect: a radius is negative");
        read = read && isfinite(radii[i]);
    }
    if (read)
        fl_canvas_rect(fl_js_this_canvas(call), box_of(n), radii);
    return JS_UNDEFINED;
}

enum { BEGIN_PATH, CLOSE_PATH, STROKE, SAVE, RESTORE, RESET };

static FL_BINDING(act) {
    static void (*const actions[])(fl_canvas *) = {fl_canvas_begin_path, fl_canvas_close_path,
                                                   fl_canvas_stroke,     fl_canvas_save,
                                                   fl_canvas_restore,    fl_canvas_reset};
    actions[call->magic](fl_js_this_canvas(call));
    return JS_UNDEFINED;
}

/* 1 for even-odd; -1 if it threw. */
static int read_fill_rule(JSContext *ctx, JSValueConst value) {
    static const char *const rules[] = {"nonzero", "evenodd", NULL};
    return JS_IsUndefined(value) ? 0 : fl_js_choice(ctx, value, rules, "fill rule");
}

static FL_BINDING(fill_or_clip) {
    int rule = read_fill_rule(ctx, FL_ARG(0));
    if (rule >= 0)
        (call->magic ? fl_canvas_clip : fl_canvas_fill)(fl_js_this_canvas(call), rule);
    return rule < 0 ? JS_EXCEPTION : JS_UNDEFINED;
}

static FL_BINDING(is_point_in_path) {
    double n[2];
    int read = fl_js_read_numbers(ctx, call, 0, 2, n), rule = read < 0 ? -1 : read_fill_rule(ctx, FL_ARG(2));
    return rule < 0
               ? JS_EXCEPTION
               : JS_NewBool(ctx, read && fl_canvas_path_contains(fl_js_this_canvas(call), n[0], n[1], rule));
}

enum { TRANSLATE, SCALE, ROTATE, MULTIPLY, REPLACE };

static FL_BINDING(transform) {
    double n[6] = {1, 0, 0, 1, 0, 0};
    static const char *const names[] = {"a", "b", "c", "d", "e", "f"};
    bool has_numbers = call->magic != REPLACE || call->argc > 1;
    int read = has_numbers
                   ? fl_js_read_numbers(ctx, call, 0, call->magic == REPLACE ? 6 : call->member->least, n)
                   : 1;
    for (size_t i = 0; !has_numbers && read > 0 && i < 6; i++)
        read = fl_js_option_number(ctx, FL_ARG(0), names[i], &n[i]) ? isfinite(n[i]) != 0 : -1;
    if (read <= 0)
        return read ? JS_EXCEPTION : JS_UNDEFINED;
    fl_affine matrix = call->magic == TRANSLATE ? (fl_affine){1, 0, 0, 1, n[0], n[1]}
                       : call->magic == SCALE   ? (fl_affine){n[0], 0, 0, n[1], 0, 0}
                       : call->magic == ROTATE
                           ? (fl_affine){cos(n[0]), sin(n[0]), -sin(n[0]), cos(n[0]), 0, 0}
                           : (fl_affine){n[0], n[1], n[2], n[3], n[4], n[5]};
    (call->magic == REPLACE ? fl_canvas_set_transform : fl_canvas_transform)(fl_js_this_canvas(call), matrix);
    return JS_UNDEFINED;
}

static JSValue record_of(JSContext *ctx, const char *const *names, const double *numbers, size_t count) {
    JSValue record = JS_NewObject(ctx);
    for (size_t i = 0; i < count; i++)
        fl_js_put(ctx, record, names[i], JS_NewFloat64(ctx, numbers[i]));
    return record;
}

static FL_BINDING(get_transform) {
    return fl_js_matrix(ctx, fl_canvas_get_transform(fl_js_this_canvas(call)));
}

fl_node *fl_js_require_picture(JSContext *ctx, JSValueConst value) {
    fl_node *node = fl_js_node_in(value);
    if (node && (fl_node_is(node, "canvas") || fl_node_is(node, "img")))
        return node;
    JS_ThrowTypeError(ctx, "the image must be a <canvas> or an <img>");
    return NULL;
}

static FL_BINDING(draw_image) {
    fl_node *source = fl_js_require_picture(ctx, FL_ARG(0));
    int count = MIN(call->argc - 1, 8);
    if (source && count != 2 && count != 4 && count != 8)
        return JS_ThrowTypeError(ctx, "drawImage: it takes 3, 5 or 9 arguments");
    double n[8] = {0};
    int read = source ? fl_js_read_numbers(ctx, call, 1, count, n) : -1;
    if (read <= 0)
        return read ? JS_EXCEPTION : JS_UNDEFINED;
    fl_point size = fl_picture_size(source);
    fl_canvas_box from = count == 8 ? box_of(n) : (fl_canvas_box){0, 0, size.x, size.y};
    fl_canvas_box to = count == 2 ? (fl_canvas_box){n[0], n[1], size.x, size.y} : box_of(n + count - 4);
    fl_canvas_draw_image(fl_js_this_canvas(call), source, from, to);
    return JS_UNDEFINED;
}

static FL_BINDING(draw_text) {
    FL_TEXT(text, FL_ARG(0));
    double n[3] = {0, 0, INFINITY};
    int read = text ? fl_js_read_numbers(ctx, call, 1, JS_IsUndefined(FL_ARG(3)) ? 2 : 3, n) : -1;
    if (read > 0)
        fl_canvas_draw_text(fl_js_this_canvas(call), (fl_canvas_ink)call->magic, text, n[0], n[1], n[2]);
    return read < 0 ? JS_EXCEPTION : JS_UNDEFINED;
}

static FL_BINDING(measure_text) {
    static const char *const names[] = {"width",
                                        "actualBoundingBoxLeft",
                                        "actualBoundingBoxRight",
                                        "actualBoundingBoxAscent",
                                        "actualBoundingBoxDescent",
                                        "fontBoundingBoxAscent",
                                        "fontBoundingBoxDescent"};
    FL_TEXT(text, FL_ARG(0));
    if (!text)
        return JS_EXCEPTION;
    fl_text_metrics m = fl_canvas_measure_text(fl_js_this_canvas(call), text);
    return record_of(ctx, names,
                     (double[]){m.width, m.left, m.right, m.ascent, m.descent, m.font_ascent, m.font_descent},
                     FL_COUNT_OF(names));
}

const fl_js_member fl_js_drawing_members[] = {
    FL_METHOD("moveTo", 2, add_shape, MOVE),
    FL_METHOD("lineTo", 2, add_shape, LINE),
    FL_METHOD("quadraticCurveTo", 4, add_shape, QUADRATIC),
    FL_METHOD("bezierCurveTo", 6, add_shape, BEZIER),
    FL_METHOD("arc", 5, add_shape, ARC),
    FL_METHOD("arcTo", 5, add_shape, ARC_TO),
    FL_METHOD("ellipse", 7, add_shape, ELLIPSE),
    FL_METHOD("rect", 4, add_shape, RECT),
    FL_METHOD("roundRect", 4, round_rect, 0),
    FL_METHOD("fillRect", 4, add_shape, FILL_RECT),
    FL_METHOD("strokeRect", 4, add_shape, STROKE_RECT),
    FL_METHOD("clearRect", 4, add_shape, CLEAR_RECT),
    FL_METHOD("beginPath", 0, act, BEGIN_PATH),
    FL_METHOD("closePath", 0, act, CLOSE_PATH),
    FL_METHOD("stroke", 0, act, STROKE),
    FL_METHOD("save", 0, act, SAVE),
    FL_METHOD("restore", 0, act, RESTORE),
    FL_METHOD("reset", 0, act, RESET),
    FL_METHOD("fill", 0, fill_or_clip, false),
    FL_METHOD("clip", 0, fill_or_clip, true),
    FL_METHOD("isPointInPath", 2, is_point_in_path, 0),
    FL_METHOD("translate", 2, transform, TRANSLATE),
    FL_METHOD("scale", 2, transform, SCALE),
    FL_METHOD("rotate", 1, transform, ROTATE),
    FL_METHOD("transform", 6, transform, MULTIPLY),
    FL_METHOD("setTransform", 0, transform, REPLACE),
    FL_METHOD("resetTransform", 0, transform, REPLACE),
    FL_METHOD("getTransform", 0, get_transform, 0),
    FL_METHOD("drawImage", 3, draw_image, 0),
    FL_METHOD("fillText", 3, draw_text, FL_FILL),
    FL_METHOD("strokeText", 3, draw_text, FL_STROKE),
    FL_METHOD("measureText", 1, measure_text, 0),
    {0},
};
