#include "observers/observer.h"

typedef struct {
    const fl_js_observer *observer;
    JSValue array;
} entry_list;

static void append_entries(void *data, const fl_observer_entry *entries, size_t count) {
    const entry_list *list = data;
    JSContext *ctx = list->observer->ctx;
    for (size_t i = 0; i < count; i++)
        fl_js_push(ctx, list->array, list->observer->make_entry(ctx, &entries[i]));
}

static void deliver(void *data, const fl_observer_entry *entries, size_t count) {
    const fl_js_observer *self = data;
    JSContext *ctx = self->ctx;
    FL_LOCAL(kept, fl_js_retain(ctx, self));
    FL_LOCAL(array, JS_NewArray(ctx));
    append_entries(&(entry_list){self, array}, entries, count);
    fl_js_call_back(ctx, self->callback, kept, 2, (JSValue[]){array, kept});
}

FL_BINDING(fl_js_take_observer_entries) {
    const fl_js_observer *self = call->self;
    entry_list list = {self, JS_NewArray(ctx)};
    fl_observer_take_entries(self->native, append_entries, &list);
    return list.array;
}

static void follow_element(void *data, fl_node *element, bool is_registered) {
    const fl_js_observer *self = data;
    fl_js_keep_observer(self->ctx, element, self->object.value, is_registered);
}

fl_js_observer *fl_js_observer_new(JSContext *ctx, const fl_js_call *call, fl_js_entry_maker *make_entry,
                                   fl_observer_handler *handler) {
    fl_js_observer *self = fl_js_require_function(ctx, FL_ARG(0), call->interface->name)
                               ? fl_js_new(ctx, call->interface, call->this_value)
                               : NULL;
    if (!self)
        return NULL;
    self->ctx = ctx;
    self->callback = JS_DupValue(ctx, FL_ARG(0));
    self->make_entry = make_entry;
    *handler = (fl_observer_handler){deliver, follow_element, self};
    return self;
}

void fl_js_observer_finalize(JSRuntime *runtime, void *self) {
    (void)runtime;
    fl_observer_destroy(((fl_js_observer *)self)->native);
}

static FL_BINDING(unobserve) {
    fl_node *element = fl_js_require_element(ctx, FL_ARG(0));
    fl_unobserve(((fl_js_observer *)call->self)->native, element);
    return element ? JS_UNDEFINED : JS_EXCEPTION;
}

static FL_BINDING(disconnect) {
    fl_observer_disconnect(((fl_js_observer *)call->self)->native);
    return JS_UNDEFINED;
}

const fl_js_member fl_js_observer_members[] = {
    FL_METHOD("unobserve", 1, unobserve, 0),
    FL_METHOD("disconnect", 0, disconnect, 0),
    {0},
};

void fl_js_install_view_observers(JSContext *ctx, JSValueConst global) {
    static const fl_js_interface *const interfaces[] = {
        &fl_js_resize_observer_interface,    &fl_js_resize_entry_interface,
        &fl_js_resize_size_interface,        &fl_js_intersection_observer_interface,
        &fl_js_intersection_entry_interface, NULL,
    };
    fl_js_expose(ctx, global, interfaces);
}
