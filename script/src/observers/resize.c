/* ResizeObserver and its entries. */
#include "observers/observer.h"

typedef struct {
    fl_js_object object;
    double inline_size, block_size;
} box_size;

static const fl_js_field size_fields[] = {
    FL_FIELD("inlineSize", NUMBER, box_size, inline_size),
    FL_FIELD("blockSize", NUMBER, box_size, block_size),
    {0},
};

const fl_js_interface fl_js_resize_size_interface = {
    .name = "ResizeObserverSize", .size = sizeof(box_size), .fields = size_fields};

typedef struct {
    fl_js_object object;
    JSValue target, content, sizes[FL_OBSERVED_BOXES];
} resize_entry;

static const fl_js_field entry_fields[] = {
    FL_FIELD("target", VALUE, resize_entry, target),
    FL_FIELD("contentRect", VALUE, resize_entry, content),
    FL_FIELD("contentBoxSize", VALUE, resize_entry, sizes[FL_CONTENT_BOX]),
    FL_FIELD("borderBoxSize", VALUE, resize_entry, sizes[FL_BORDER_BOX]),
    FL_FIELD("devicePixelContentBoxSize", VALUE, resize_entry, sizes[FL_DEVICE_PIXEL_BOX]),
    {0},
};

const fl_js_interface fl_js_resize_entry_interface = {
    .name = "ResizeObserverEntry", .size = sizeof(resize_entry), .fields = entry_fields};

static JSValue make_entry(JSContext *ctx, const fl_observer_entry *entry) {
    resize_entry *made = fl_js_new(ctx, &fl_js_resize_entry_interface, JS_UNDEFINED);
    if (!made)
        return JS_EXCEPTION;
    made->target = fl_js_wrap(ctx, entry->target);
    made->content = fl_js_rect(ctx, entry->resize.content, true);
    for (int box = 0; box < FL_OBSERVED_BOXES; box++) {
        box_size *size = fl_js_new(ctx, &fl_js_resize_size_interface, JS_UNDEFINED);
        if (!size)
            break;
        size->inline_size = entry->resize.sizes[box].width;
        size->block_size = entry->resize.sizes[box].height;
        made->sizes[box] = JS_NewArray(ctx);
        fl_js_push(ctx, made->sizes[box], size->object.value);
    }
    return made->object.value;
}

static FL_BINDING(construct) {
    fl_observer_handler handler;
    fl_js_observer *self = fl_js_observer_new(ctx, call, make_entry, &handler);
    if (!self)
        return JS_EXCEPTION;
    self->native = fl_resize_observer_create(fl_js_document(ctx), &handler);
    return self->object.value;
}

static FL_BINDING(observe) {
    static const char *const boxes[] = {"content-box", "border-box", "device-pixel-content-box", NULL};
    fl_node *element = fl_js_require_element(ctx, FL_ARG(0));
    int box = element ? fl_js_option_choice(ctx, FL_ARG(1), "box", boxes, FL_CONTENT_BOX) : -1;
    if (box < 0)
        return JS_EXCEPTION;
    fl_observe(((fl_js_observer *)call->self)->native, element, (fl_observed_box)box);
    return JS_UNDEFINED;
}

const fl_js_interface fl_js_resize_observer_interface = {
    .name = "ResizeObserver",
    .size = sizeof(fl_js_observer),
    .construct = construct,
    .least = 1,
    .fields = (const fl_js_field[]){FL_PRIVATE(fl_js_observer, callback), {0}},
    .members = (const fl_js_member[]){FL_METHOD("observe", 1, observe, 0), {0}},
    .mixins = FL_MIXINS(fl_js_observer_members),
    .finalize = fl_js_observer_finalize,
};
