/* MutationObserver and its records. */
#include "dom/interfaces.h"
#include "frameloop/mutation.h"

typedef struct {
    fl_js_object object;
    JSValue type, target, added, removed, previous, next, attribute, name_space, old_value;
} record;

static const fl_js_field record_fields[] = {
    FL_FIELD("type", VALUE, record, type),
    FL_FIELD("target", VALUE, record, target),
    FL_FIELD("addedNodes", VALUE, record, added),
    FL_FIELD("removedNodes", VALUE, record, removed),
    FL_FIELD("previousSibling", VALUE, record, previous),
    FL_FIELD("nextSibling", VALUE, record, next),
    FL_FIELD("attributeName", VALUE, record, attribute),
    FL_FIELD("attributeNamespace", VALUE, record, name_space),
    FL_FIELD("oldValue", VALUE, record, old_value),
    {0},
};

static const fl_js_interface record_interface = {
    .name = "MutationRecord", .size = sizeof(record), .fields = record_fields};

static const char *const kind_names[FL_MUTATION_KINDS] = {"childList", "attributes", "characterData"};

typedef struct {
    fl_js_object object;
    JSContext *ctx;
    JSValue callback;
    JSValue records; /* undefined while there are none; else the observer is pinned */
    fl_mutation_observer *native;
} observer;

static void add_record(void *data, const fl_mutation *mutation) {
    observer *self = data;
    JSContext *ctx = self->ctx;
    if (JS_IsUndefined(self->records)) {
        fl_js_pin(ctx, self->object.value, true);
        self->records = JS_NewArray(ctx);
    }
    record *made = fl_js_new(ctx, &record_interface, JS_UNDEFINED);
    if (!made)
        return;
    made->type = JS_NewString(ctx, kind_names[mutation->kind]);
    made->target = fl_js_wrap(ctx, mutation->target);
    made->added = fl_js_node_list(ctx, mutation->added, mutation->added_count);
    made->removed = fl_js_node_list(ctx, mutation->removed, mutation->removed_count);
    made->previous = fl_js_wrap(ctx, mutation->previous);
    made->next = fl_js_wrap(ctx, mutation->next);
    made->attribute = mutation->attribute ? JS_NewString(ctx, mutation->attribute) : JS_NULL;
    made->old_value = mutation->old_value ? JS_NewString(ctx, mutation->old_value) : JS_NULL;
    fl_js_push(ctx, self->records, made->object.value);
}

/* The caller keeps the observer alive. */
static JSValue take(JSContext *ctx, observer *self) {
    JSValue records = self->records;
    if (JS_IsUndefined(records))
        return JS_NewArray(ctx);
    self->records = JS_UNDEFINED;
    fl_js_pin(ctx, self->object.value, false);
    return records;
}

static void deliver(void *data) {
    observer *self = data;
    JSContext *ctx = self->ctx;
    if (JS_IsUndefined(self->records))
        return;
    FL_LOCAL(kept, fl_js_retain(ctx, self));
    FL_LOCAL(records, take(ctx, self));
    fl_js_call_back(ctx, self->callback, kept, 2, (JSValue[]){records, kept});
}

static void follow_node(void *data, fl_node *node, bool is_registered) {
    const observer *self = data;
    fl_js_keep_observer(self->ctx, node, self->object.value, is_registered);
}

static FL_BINDING(construct) {
    observer *self = fl_js_require_function(ctx, FL_ARG(0), "MutationObserver")
                         ? fl_js_new(ctx, call->interface, call->this_value)
                         : NULL;
    if (!self)
        return JS_EXCEPTION;
    FL_LOCAL(kept, self->object.value);
    self->ctx = ctx;
    self->callback = JS_DupValue(ctx, FL_ARG(0));
    self->native = fl_mutation_observer_create(
        fl_js_document(ctx), &(fl_mutation_handler){add_record, deliver, follow_node, self});
    return self->native ? JS_DupValue(ctx, kept) : JS_ThrowOutOfMemory(ctx);
}

/* Asking for old values, or for some attributes, implies their kind. False if it threw. */
static bool read_options(JSContext *ctx, JSValueConst given, bool has_filter, fl_mutation_options *options) {
    static const char *const old_names[FL_MUTATION_KINDS] = {NULL, "attributeOldValue",
                                                             "characterDataOldValue"};
    bool has_any = false;
    for (int kind = 0; kind < FL_MUTATION_KINDS; kind++) {
        FL_LOCAL(old, old_names[kind] ? fl_js_option(ctx, given, old_names[kind]) : JS_UNDEFINED);
        bool is_filtered = has_filter && kind == FL_MUTATED_ATTRIBUTE;
        options->kinds[kind] = !JS_IsUndefined(old) || is_filtered;
        if (JS_IsException(old) || !fl_js_option_bool(ctx, given, kind_names[kind], &options->kinds[kind]))
            return false;
        options->old_values[kind] = JS_ToBool(ctx, old);
        has_any |= options->kinds[kind];
        if (!options->kinds[kind] && (options->old_values[kind] || is_filtered)) {
            JS_ThrowTypeError(ctx, "observe: the options need '%s' to be true", kind_names[kind]);
            return false;
        }
    }
    if (!has_any)
        JS_ThrowTypeError(ctx, "observe: one of 'childList', 'attributes' and 'characterData' must be true");
    return has_any && fl_js_option_bool(ctx, given, "subtree", &options->subtree);
}

static FL_BINDING(observe) {
    fl_node *node = fl_js_require_node(ctx, FL_ARG(0));
    FL_LOCAL(filter, node ? fl_js_option(ctx, FL_ARG(1), "attributeFilter") : JS_EXCEPTION);
    bool has_filter = !JS_IsUndefined(filter);
    FL_LOCAL(list, has_filter && !JS_IsException(filter) ? fl_js_list(ctx, filter) : filter);
    FL_LOCAL(space, JS_NewString(ctx, " "));
    FL_LOCAL(joined, JS_IsObject(list) ? fl_js_invoke(ctx, list, "join", 1, &space) : list);
    fl_mutation_options options = {0};
    if (JS_IsException(joined) || !read_options(ctx, FL_ARG(1), has_filter, &options))
        return JS_EXCEPTION;
    FL_TEXT(names, joined);
    options.attributes = has_filter ? names : NULL;
    fl_mutation_observe(((observer *)call->self)->native, node, &options);
    return JS_UNDEFINED;
}

static FL_BINDING(take_records) {
    return take(ctx, call->self);
}

static FL_BINDING(disconnect) {
    fl_mutation_disconnect(((observer *)call->self)->native);
    JS_FreeValue(ctx, take(ctx, call->self));
    return JS_UNDEFINED;
}

static void destroy(JSRuntime *runtime, void *self) {
    (void)runtime;
    fl_mutation_observer_destroy(((observer *)self)->native);
}

static const fl_js_member members[] = {
    FL_METHOD("observe", 1, observe, 0),
    FL_METHOD("takeRecords", 0, take_records, 0),
    FL_METHOD("disconnect", 0, disconnect, 0),
    {0},
};

static const fl_js_interface observer_interface = {
    .name = "MutationObserver",
    .size = sizeof(observer),
    .construct = construct,
    .least = 1,
    .fields = (const fl_js_field[]){FL_PRIVATE(observer, callback), FL_PRIVATE(observer, records), {0}},
    .members = members,
    .finalize = destroy,
};

void fl_js_install_mutation_observer(JSContext *ctx, JSValueConst global) {
    static const fl_js_interface *const interfaces[] = {&observer_interface, &record_interface, NULL};
    fl_js_expose(ctx, global, interfaces);
}
