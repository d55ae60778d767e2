/* DOMRect, and lists of them. */
#include "dom/interfaces.h"

#include <math.h>

typedef struct {
    fl_js_object object;
    double x, y, width, height;
} dom_rect;

static const fl_js_interface read_only_rect_interface, rect_interface;

static JSValue make_rect(JSContext *ctx, const fl_js_interface *interface, JSValueConst new_target,
                         const double numbers[4]) {
    dom_rect *rect = fl_js_new(ctx, interface, new_target);
    if (!rect)
        return JS_EXCEPTION;
    *rect = (dom_rect){rect->object, numbers[0], numbers[1], numbers[2], numbers[3]};
    return rect->object.value;
}

JSValue fl_js_rect(JSContext *ctx, fl_rect rect, bool read_only) {
    return make_rect(ctx, read_only ? &read_only_rect_interface : &rect_interface, JS_UNDEFINED,
                     (double[]){rect.x, rect.y, rect.width, rect.height});
}

static FL_BINDING(construct_rect) {
    double numbers[4] = {0};
    for (int i = 0; i < 4; i++)
        if (!JS_IsUndefined(FL_ARG(i)) && JS_ToFloat64(ctx, &numbers[i], FL_ARG(i)) < 0)
            return JS_EXCEPTION;
    return make_rect(ctx, call->interface, call->this_value, numbers);
}

enum { X, Y, WIDTH, HEIGHT, TOP, RIGHT, BOTTOM, LEFT, RECT_PARTS };
static const char *const part_names[] = {"x", "y", "width", "height", "top", "right", "bottom", "left"};

static FL_BINDING(from_rect) {
    double numbers[4] = {0};
    for (int i = 0; i < 4; i++)
        if (!fl_js_option_number(ctx, FL_ARG(0), part_names[i], &numbers[i]))
            return JS_EXCEPTION;
    return make_rect(ctx, call->magic ? &read_only_rect_interface : &rect_interface, JS_UNDEFINED, numbers);
}

static double part_of(const dom_rect *rect, int part) {
    if (part < TOP)
        return (double[]){rect->x, rect->y, rect->width, rect->height}[part];
    bool is_across = part == LEFT || part == RIGHT;
    double start = is_across ? rect->x : rect->y, end = start + (is_across ? rect->width : rect->height);
    return isnan(end) || (end < start) == (part == TOP || part == LEFT) ? end : start;
}

static FL_BINDING(get_part) {
    return JS_NewFloat64(ctx, part_of(call->self, call->magic));
}

static FL_BINDING(set_part) {
    dom_rect *rect = call->self;
    double *places[] = {&rect->x, &rect->y, &rect->width, &rect->height}, number;
    if (JS_ToFloat64(ctx, &number, FL_ARG(0)) < 0)
        return JS_EXCEPTION;
    *places[call->magic] = number;
    return JS_UNDEFINED;
}

static FL_BINDING(rect_to_json) {
    JSValue object = JS_NewObject(ctx);
    for (int part = 0; part < RECT_PARTS; part++)
        fl_js_put(ctx, object, part_names[part], JS_NewFloat64(ctx, part_of(call->self, part)));
    return object;
}

static const fl_js_interface read_only_rect_interface = {
    .name = "DOMRectReadOnly",
    .size = sizeof(dom_rect),
    .construct = construct_rect,
    .members = (const fl_js_member[]){FL_GETTER("x", get_part, X),
                                      FL_GETTER("y", get_part, Y),
                                      FL_GETTER("width", get_part, WIDTH),
                                      FL_GETTER("height", get_part, HEIGHT),
                                      FL_GETTER("top", get_part, TOP),
                                      FL_GETTER("right", get_part, RIGHT),
                                      FL_GETTER("bottom", get_part, BOTTOM),
                                      FL_GETTER("left", get_part, LEFT),
                                      FL_METHOD("toJSON", 0, rect_to_json, 0),
                                      {0}},
    .statics = (const fl_js_member[]){FL_METHOD("fromRect", 0, from_rect, true), {0}},
};

static const fl_js_interface rect_interface = {
    .name = "DOMRect",
    .parent = &read_only_rect_interface,
    .construct = construct_rect,
    .members = (const fl_js_member[]){FL_ACCESSOR("x", get_part, set_part, X),
                                      FL_ACCESSOR("y", get_part, set_part, Y),
                                      FL_ACCESSOR("width", get_part, set_part, WIDTH),
                                      FL_ACCESSOR("height", get_part, set_part, HEIGHT),
                                      {0}},
    .statics = (const fl_js_member[]){FL_METHOD("fromRect", 0, from_rect, false), {0}},
};

typedef struct {
    fl_js_object object;
    JSValue rects; /* an array */
} rect_list;

static uint32_t count_rects(JSContext *ctx, void *self) {
    return fl_js_length(ctx, ((rect_list *)self)->rects);
}

static JSValue rect_at(JSContext *ctx, void *self, uint32_t index) {
    return JS_GetPropertyUint32(ctx, ((rect_list *)self)->rects, index);
}

static const fl_js_interface rect_list_interface = {
    .name = "DOMRectList",
    .size = sizeof(rect_list),
    .fields = (const fl_js_field[]){FL_PRIVATE(rect_list, rects), {0}},
    .members = fl_js_list_members,
    .exotic = &(const fl_js_exotic){.count = count_rects, .item = rect_at},
    .prepare = fl_js_make_iterable,
};

JSValue fl_js_rect_list(JSContext *ctx, const fl_rect *rects, size_t count) {
    rect_list *list = fl_js_new(ctx, &rect_list_interface, JS_UNDEFINED);
    if (list)
        list->rects = JS_NewArray(ctx);
    for (size_t i = 0; list && i < count; i++)
        fl_js_push(ctx, list->rects, fl_js_rect(ctx, rects[i], false));
    return fl_js_value_of(list);
}

void fl_js_install_rects(JSContext *ctx, JSValueConst global) {
    static const fl_js_interface *const interfaces[] = {&read_only_rect_interface, &rect_interface,
                                                        &rect_list_interface, NULL};
    fl_js_expose(ctx, global, interfaces);
}
