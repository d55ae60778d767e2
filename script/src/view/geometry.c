/* The geometry of elements and of the window, and DOMRect. */
#include "dom/interfaces.h"
#include "frameloop/layout.h"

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

static FL_BINDING(get_bounding_rect) {
    return fl_js_rect(ctx, fl_node_bounds(fl_js_this_node(call)), false);
}

static FL_BINDING(get_client_rects) {
    rect_list *list = fl_js_new(ctx, &rect_list_interface, JS_UNDEFINED);
    if (!list)
        return JS_EXCEPTION;
    size_t count = fl_node_client_rects(fl_js_this_node(call), NULL, 0);
    g_autofree fl_rect *rects = g_new0(fl_rect, count);
    fl_node_client_rects(fl_js_this_node(call), rects, count);
    list->rects = JS_NewArray(ctx);
    for (size_t i = 0; i < count; i++)
        fl_js_push(ctx, list->rects, fl_js_rect(ctx, rects[i], false));
    return list->object.value;
}

/* A half goes up, even below zero. */
static JSValue rounded_part(JSContext *ctx, fl_rect rect, int part) {
    return JS_NewFloat64(ctx, floor((double[]){rect.x, rect.y, rect.width, rect.height}[part] + 0.5));
}

static FL_BINDING(get_offset) {
    return rounded_part(ctx, fl_node_offset_rect(fl_js_this_node(call)), call->magic);
}

static FL_BINDING(get_client) {
    return rounded_part(ctx, fl_node_client_rect(fl_js_this_node(call)), call->magic);
}

static FL_BINDING(get_scroll_size) {
    fl_point size = fl_node_scroll_size(fl_js_this_node(call));
    return rounded_part(ctx, (fl_rect){0, 0, size.x, size.y}, call->magic);
}

static FL_BINDING(get_offset_parent) {
    return fl_js_wrap(ctx, fl_node_offset_parent(fl_js_this_node(call)));
}

const fl_js_member fl_js_element_geometry_members[] = {
    FL_METHOD("getBoundingClientRect", 0, get_bounding_rect, 0),
    FL_METHOD("getClientRects", 0, get_client_rects, 0),
    FL_GETTER("offsetParent", get_offset_parent, 0),
    FL_GETTER("offsetLeft", get_offset, X),
    FL_GETTER("offsetTop", get_offset, Y),
    FL_GETTER("offsetWidth", get_offset, WIDTH),
    FL_GETTER("offsetHeight", get_offset, HEIGHT),
    FL_GETTER("clientLeft", get_client, X),
    FL_GETTER("clientTop", get_client, Y),
    FL_GETTER("clientWidth", get_client, WIDTH),
    FL_GETTER("clientHeight", get_client, HEIGHT),
    FL_GETTER("scrollWidth", get_scroll_size, WIDTH),
    FL_GETTER("scrollHeight", get_scroll_size, HEIGHT),
    {0},
};

/* The window has no frame, and fills its screen. */
static FL_BINDING(get_viewport) {
    fl_viewport viewport = fl_document_viewport(fl_js_document(ctx));
    return rounded_part(ctx, (fl_rect){0, 0, viewport.width, viewport.height}, call->magic);
}

static FL_BINDING(get_pixel_ratio) {
    return JS_NewFloat64(ctx, fl_document_viewport(fl_js_document(ctx)).scale);
}

static const fl_js_interface screen_interface = {
    .name = "Screen",

    .members = (const fl_js_member[]){FL_GETTER("width", get_viewport, WIDTH),
                                      FL_GETTER("height", get_viewport, HEIGHT),
                                      FL_GETTER("availWidth", get_viewport, WIDTH),
                                      FL_GETTER("availHeight", get_viewport, HEIGHT),
                                      FL_CONSTANT("colorDepth", 24),
                                      FL_CONSTANT("pixelDepth", 24),
                                      {0}},
};

#define REPLACEABLE(name, get, magic) FL_ACCESSOR(name, get, fl_js_replace_property, magic)

void fl_js_install_geometry(JSContext *ctx, JSValueConst global) {
    static const fl_js_member members[] = {REPLACEABLE("innerWidth", get_viewport, WIDTH),
                                           REPLACEABLE("innerHeight", get_viewport, HEIGHT),
                                           REPLACEABLE("outerWidth", get_viewport, WIDTH),
                                           REPLACEABLE("outerHeight", get_viewport, HEIGHT),
                                           REPLACEABLE("screenX", get_viewport, X),
                                           REPLACEABLE("screenY", get_viewport, Y),
                                           REPLACEABLE("devicePixelRatio", get_pixel_ratio, 0),
                                           {0}};
    static const fl_js_interface *const interfaces[] = {&read_only_rect_interface, &rect_interface,
                                                        &rect_list_interface, &screen_interface, NULL};
    fl_js_define(ctx, global, members);
    fl_js_define_lazily(ctx, global, "screen", fl_js_singleton_value, &screen_interface);
    fl_js_expose(ctx, global, interfaces);
}
