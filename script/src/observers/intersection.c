/* IntersectionObserver and its entries. */
#include "observers/observer.h"
#include "web/dom_exception.h"

#include <math.h>

typedef struct {
    fl_js_object object;
    JSValue target, root, bounds, intersection;
    double time, ratio;
    bool is_intersecting;
} intersection_entry;

static const fl_js_field entry_fields[] = {
    FL_FIELD("time", NUMBER, intersection_entry, time),
    FL_FIELD("rootBounds", VALUE, intersection_entry, root),
    FL_FIELD("boundingClientRect", VALUE, intersection_entry, bounds),
    FL_FIELD("intersectionRect", VALUE, intersection_entry, intersection),
    FL_FIELD("isIntersecting", BOOL, intersection_entry, is_intersecting),
    FL_FIELD("intersectionRatio", NUMBER, intersection_entry, ratio),
    FL_FIELD("target", VALUE, intersection_entry, target),
    {0},
};

const fl_js_interface fl_js_intersection_entry_interface = {
    .name = "IntersectionObserverEntry", .size = sizeof(intersection_entry), .fields = entry_fields};

static JSValue make_entry(JSContext *ctx, const fl_observer_entry *entry) {
    intersection_entry *made = fl_js_new(ctx, &fl_js_intersection_entry_interface, JS_UNDEFINED);
    if (!made)
        return JS_EXCEPTION;
    const fl_intersection_entry *seen = &entry->intersection;
    made->target = fl_js_wrap(ctx, entry->target);
    made->root = fl_js_rect(ctx, seen->root, true);
    made->bounds = fl_js_rect(ctx, seen->bounds, true);
    made->intersection = fl_js_rect(ctx, seen->intersection, true);
    made->time = fl_js_timestamp(ctx, seen->time);
    made->ratio = seen->ratio;
    made->is_intersecting = seen->is_intersecting;
    return made->object.value;
}

/* Each of these three gives false if it threw. */

static bool read_root(JSContext *ctx, JSValueConst given, fl_js_observer *self, fl_node **root) {
    FL_LOCAL(value, fl_js_option(ctx, given, "root"));
    if (JS_IsException(value) || fl_js_is_nullish(value))
        return !JS_IsException(value);
    *root = fl_js_unwrap(value, &fl_js_document_interface) ? fl_js_node_in(value)
                                                           : fl_js_require_element(ctx, value);
    self->root = JS_DupValue(ctx, value);
    return *root;
}

static bool read_margins(JSContext *ctx, JSValueConst given, fl_root_margin *margins) {
    FL_LOCAL(value, fl_js_option(ctx, given, "rootMargin"));
    if (JS_IsException(value) || JS_IsUndefined(value))
        return !JS_IsException(value);
    FL_TEXT(text, value);
    if (!text || fl_parse_root_margin(text, margins))
        return text;
    fl_js_throw_dom(ctx, "SyntaxError", "IntersectionObserver: rootMargin must be in pixels or percent");
    return false;
}

static bool read_thresholds(JSContext *ctx, JSValueConst given, GArray *thresholds) {
    FL_LOCAL(value, fl_js_option(ctx, given, "threshold"));
    if (JS_IsException(value) || JS_IsUndefined(value))
        return !JS_IsException(value);
    bool is_list = JS_IsObject(value);
    FL_LOCAL(list, is_list ? fl_js_list(ctx, value) : JS_UNDEFINED);
    if (JS_IsException(list))
        return false;
    for (uint32_t i = 0, count = is_list ? fl_js_length(ctx, list) : 1; i < count; i++) {
        FL_LOCAL(item, is_list ? JS_GetPropertyUint32(ctx, list, i) : JS_DupValue(ctx, value));
        double number;
        if (JS_ToFloat64(ctx, &number, item) != 0)
            return false;
        if (!(number >= 0 && number <= 1)) {
            fl_js_throw(ctx, isfinite(number) ? FL_JS_RangeError : FL_JS_TypeError, NULL,
                        "IntersectionObserver: a threshold must be from 0 to 1");
            return false;
        }
        g_array_append_vals(thresholds, &(float){(float)number}, 1);
    }
    return true;
}

static FL_BINDING(construct) {
    fl_observer_handler handler;
    fl_js_observer *self = fl_js_observer_new(ctx, call, make_entry, &handler);
    if (!self)
        return JS_EXCEPTION;
    FL_LOCAL(kept, self->object.value);
    fl_intersection_options options = {0};
    g_autoptr(GArray) thresholds = g_array_new(false, false, sizeof(float));
    if (!read_root(ctx, FL_ARG(1), self, &options.root) || !read_margins(ctx, FL_ARG(1), options.margins) ||
        !read_thresholds(ctx, FL_ARG(1), thresholds))
        return JS_EXCEPTION;
    options.thresholds = (const void *)thresholds->data;
    options.threshold_count = thresholds->len;
    self->native = fl_intersection_observer_create(fl_js_document(ctx), &handler, &options);
    return JS_DupValue(ctx, kept);
}

static FL_BINDING(observe) {
    fl_node *element = fl_js_require_element(ctx, FL_ARG(0));
    fl_observe(((fl_js_observer *)call->self)->native, element, FL_BORDER_BOX);
    return element ? JS_UNDEFINED : JS_EXCEPTION;
}

static FL_BINDING(get_root_margin) {
    const fl_intersection_options *options = fl_observer_options(((fl_js_observer *)call->self)->native);
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < FL_COUNT_OF(options->margins); i++) {
        char number[G_ASCII_DTOSTR_BUF_SIZE];
        g_string_append_printf(
            text, "%s%s%s", i ? " " : "",
            g_ascii_formatd(number, sizeof number, "%.7g", options->margins[i].amount + 0.0),
            options->margins[i].is_percentage ? "%" : "px");
    }
    return JS_NewString(ctx, text->str);
}

static FL_BINDING(get_thresholds) {
    const fl_intersection_options *options = fl_observer_options(((fl_js_observer *)call->self)->native);
    JSValue list = JS_NewArray(ctx);
    for (size_t i = 0; i < options->threshold_count; i++)
        fl_js_push(ctx, list, JS_NewFloat64(ctx, options->thresholds[i]));
    return list;
}

static const fl_js_member members[] = {
    FL_METHOD("observe", 1, observe, 0),
    FL_METHOD("takeRecords", 0, fl_js_take_observer_entries, 0),
    FL_GETTER("rootMargin", get_root_margin, 0),
    FL_GETTER("thresholds", get_thresholds, 0),
    {0},
};

const fl_js_interface fl_js_intersection_observer_interface = {
    .name = "IntersectionObserver",
    .size = sizeof(fl_js_observer),
    .construct = construct,
    .least = 1,
    .fields = (const fl_js_field[]){FL_PRIVATE(fl_js_observer, callback),
                                    FL_FIELD("root", VALUE, fl_js_observer, root),
                                    {0}},
    .members = members,
    .mixins = FL_MIXINS(fl_js_observer_members),
    .finalize = fl_js_observer_finalize,
};
