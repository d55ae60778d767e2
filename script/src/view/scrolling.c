/* Scrolling, and finding what is at a point. https://drafts.csswg.org/cssom-view/ */
#include "dom/node.h"
#include "frameloop/scroll.h"

#include <math.h>

/* Flags of a member's magic. */
enum { DOWN = 1, RELATIVE = 2, OF_WINDOW = 4 };

static fl_node *scrolled_node(JSContext *ctx, const fl_js_call *call) {
    return call->magic & OF_WINDOW ? fl_document_node(fl_js_document(ctx)) : fl_js_this_node(call);
}

/* What is not finite counts as 0. False if it threw. */
static bool read_offset(JSContext *ctx, JSValueConst value, float *offset) {
    double number;
    if (JS_ToFloat64(ctx, &number, value) != 0)
        return false;
    *offset = isfinite(number) ? (float)CLAMP(number, -1e9, 1e9) : 0;
    return true;
}

static bool read_offset_option(JSContext *ctx, JSValueConst options, const char *name, float *offset) {
    FL_LOCAL(value, fl_js_option(ctx, options, name));
    return !JS_IsException(value) && (JS_IsUndefined(value) || read_offset(ctx, value, offset));
}

static int read_behavior(JSContext *ctx, JSValueConst options) {
    static const char *const names[] = {"auto", "instant", "smooth", NULL};
    return fl_js_option_choice(ctx, options, "behavior", names, FL_SCROLL_AUTO);
}

static FL_BINDING(get_offset) {
    fl_point offset = fl_node_scroll(scrolled_node(ctx, call));
    return JS_NewFloat64(ctx, call->magic & DOWN ? offset.y : offset.x);
}

static FL_BINDING(set_offset) {
    fl_point offset = {NAN, NAN};
    if (!read_offset(ctx, FL_ARG(0), call->magic & DOWN ? &offset.y : &offset.x))
        return JS_EXCEPTION;
    fl_node_scroll_to(scrolled_node(ctx, call), offset, FL_SCROLL_AUTO);
    return JS_UNDEFINED;
}

static FL_BINDING(scroll) {
    fl_point offset = {NAN, NAN};
    int behavior = call->argc < 2 ? read_behavior(ctx, FL_ARG(0)) : FL_SCROLL_AUTO;
    if (behavior < 0)
        return JS_EXCEPTION;
    bool is_read = call->argc < 2
                       ? read_offset_option(ctx, FL_ARG(0), "left", &offset.x) &&
                             read_offset_option(ctx, FL_ARG(0), "top", &offset.y)
                       : read_offset(ctx, FL_ARG(0), &offset.x) && read_offset(ctx, FL_ARG(1), &offset.y);
    if (!is_read)
        return JS_EXCEPTION;
    (call->magic & RELATIVE ? fl_node_scroll_by : fl_node_scroll_to)(scrolled_node(ctx, call), offset,
                                                                     (fl_scroll_behavior)behavior);
    return JS_UNDEFINED;
}

static FL_BINDING(scroll_into_view) {
    static const char *const names[] = {"start", "center", "end", "nearest", NULL};
    JSValueConst given = FL_ARG(0), options = JS_IsObject(given) ? given : JS_UNDEFINED;
    bool to_top = fl_js_is_nullish(given) || JS_ToBool(ctx, given);
    int behavior = read_behavior(ctx, options);
    int down = behavior < 0 ? -1
                            : fl_js_option_choice(ctx, options, "block", names,
                                                  to_top ? FL_ALIGN_START : FL_ALIGN_END);
    int across = down < 0 ? -1 : fl_js_option_choice(ctx, options, "inline", names, FL_ALIGN_NEAREST);
    if (across < 0)
        return JS_EXCEPTION;
    fl_node_scroll_into_view(fl_js_this_node(call),
                             (fl_scroll_options){(fl_scroll_alignment)down, (fl_scroll_alignment)across,
                                                 (fl_scroll_behavior)behavior, false});
    return JS_UNDEFINED;
}

static FL_BINDING(scroll_into_view_if_needed) {
    fl_scroll_alignment alignment =
        JS_IsUndefined(FL_ARG(0)) || JS_ToBool(ctx, FL_ARG(0)) ? FL_ALIGN_CENTER : FL_ALIGN_NEAREST;
    fl_node_scroll_into_view(fl_js_this_node(call),
                             (fl_scroll_options){alignment, alignment, FL_SCROLL_AUTO, true});
    return JS_UNDEFINED;
}

const fl_js_member fl_js_element_scroll_members[] = {
    FL_ACCESSOR("scrollLeft", get_offset, set_offset, 0),
    FL_ACCESSOR("scrollTop", get_offset, set_offset, DOWN),
    FL_METHOD("scroll", 0, scroll, 0),
    FL_METHOD("scrollTo", 0, scroll, 0),
    FL_METHOD("scrollBy", 0, scroll, RELATIVE),
    FL_METHOD("scrollIntoView", 0, scroll_into_view, 0),
    FL_METHOD("scrollIntoViewIfNeeded", 0, scroll_into_view_if_needed, 0),
    {0},
};

static FL_BINDING(get_scrolling_element) {
    return fl_js_wrap(ctx, fl_document_scrolling_element(fl_js_document(ctx)));
}

enum { TOPMOST, ALL };

static void push_element(fl_node *element, void *data) {
    g_ptr_array_add(data, element);
}

static FL_BINDING(elements_from_point) {
    double x, y;
    if (JS_ToFloat64(ctx, &x, FL_ARG(0)) != 0 || JS_ToFloat64(ctx, &y, FL_ARG(1)) != 0)
        return JS_EXCEPTION;
    if (!isfinite(x) || !isfinite(y))
        return JS_ThrowTypeError(ctx, "%s: a coordinate is not finite", call->member->name);
    fl_document *document = fl_js_document(ctx);
    fl_viewport viewport = fl_document_viewport(document);
    bool is_inside = x >= 0 && y >= 0 && x < viewport.width && y < viewport.height;
    if (call->magic == TOPMOST)
        return fl_js_wrap(ctx, is_inside ? fl_document_element_at(document, (float)x, (float)y) : NULL);
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    if (is_inside)
        fl_document_elements_at(document, (float)x, (float)y, push_element, found);
    JSValue list = JS_NewArray(ctx);
    for (size_t i = 0; i < found->len; i++)
        fl_js_push(ctx, list, fl_js_wrap(ctx, found->pdata[i]));
    return list;
}

const fl_js_member fl_js_document_scroll_members[] = {
    FL_GETTER("scrollingElement", get_scrolling_element, 0),
    FL_METHOD("elementFromPoint", 2, elements_from_point, TOPMOST),
    FL_METHOD("elementsFromPoint", 2, elements_from_point, ALL),
    {0},
};

void fl_js_install_scrolling(JSContext *ctx, JSValueConst global) {
    static const fl_js_member members[] = {
        FL_ACCESSOR("scrollX", get_offset, fl_js_replace_property, OF_WINDOW),
        FL_ACCESSOR("scrollY", get_offset, fl_js_replace_property, OF_WINDOW | DOWN),
        FL_ACCESSOR("pageXOffset", get_offset, fl_js_replace_property, OF_WINDOW),
        FL_ACCESSOR("pageYOffset", get_offset, fl_js_replace_property, OF_WINDOW | DOWN),
        FL_METHOD("scroll", 0, scroll, OF_WINDOW),
        FL_METHOD("scrollTo", 0, scroll, OF_WINDOW),
        FL_METHOD("scrollBy", 0, scroll, OF_WINDOW | RELATIVE),
        {0},
    };
    fl_js_define(ctx, global, members);
}
