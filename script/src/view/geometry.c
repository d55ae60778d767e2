/* The geometry of elements and of the window. */
#include "dom/interfaces.h"
#include "frameloop/layout.h"

#include <math.h>

enum { X, Y, WIDTH, HEIGHT };

static FL_BINDING(get_bounding_rect) {
    return fl_js_rect(ctx, fl_node_bounds(fl_js_this_node(call)), false);
}

static FL_BINDING(get_client_rects) {
    size_t count = fl_node_client_rects(fl_js_this_node(call), NULL, 0);
    g_autofree fl_rect *rects = g_new0(fl_rect, count);
    fl_node_client_rects(fl_js_this_node(call), rects, count);
    return fl_js_rect_list(ctx, rects, count);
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
    static const fl_js_interface *const interfaces[] = {&screen_interface, NULL};
    fl_js_define(ctx, global, members);
    fl_js_define_lazily(ctx, global, "screen", fl_js_singleton_value, &screen_interface);
    fl_js_install_rects(ctx, global);
    fl_js_expose(ctx, global, interfaces);
}
