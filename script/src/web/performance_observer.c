/* PerformanceObserver, and the one task that calls all those with something to be told. */
#include "web/dom_exception.h"
#include "web/timeline.h"

typedef enum { UNDECIDED, ONE_TYPE_AT_A_TIME, LIST_OF_TYPES } observer_style;

typedef struct {
    fl_js_object object;
    JSValue callback, entries;
    unsigned types; /* a bit for each; 0 while it is not registered */
    observer_style style;
    bool is_due, tells_dropped;
} observer;

typedef struct {
    fl_js_object object;
    JSValue entries;
} entry_list;

static FL_BINDING(query_list) {
    return fl_js_query_entries(ctx, call, &((entry_list *)call->self)->entries, 1);
}

const fl_js_interface fl_js_entry_list_interface = {
    .name = "PerformanceObserverEntryList",
    .size = sizeof(entry_list),
    .fields = (const fl_js_field[]){FL_PRIVATE(entry_list, entries), {0}},
    .members = (const fl_js_member[]){FL_ENTRY_QUERIES(query_list), {0}},
};

static observer *observer_at(JSContext *ctx, JSValueConst list, uint32_t index) {
    return fl_js_list_item(ctx, list, index, &fl_js_observer_interface);
}

/* A new list. `left_out` may be NULL. */
static JSValue all_but(JSContext *ctx, JSValueConst list, const observer *left_out) {
    JSValue others = JS_NewArray(ctx);
    const observer *each;
    for (uint32_t i = 0; (each = observer_at(ctx, list, i)); i++)
        if (each != left_out)
            fl_js_push(ctx, others, fl_js_retain(ctx, each));
    return others;
}

static JSValue take(JSValue *place) {
    JSValue value = *place;
    *place = JS_UNDEFINED;
    return value;
}

static void notify(JSContext *ctx, const fl_js_timeline *timeline, observer *self) {
    entry_list *list = fl_js_new(ctx, &fl_js_entry_list_interface, JS_UNDEFINED);
    if (!list) {
        fl_js_finish(ctx, JS_EXCEPTION);
        return;
    }
    FL_LOCAL(kept, fl_js_value_of(list));
    list->entries = take(&self->entries);
    FL_LOCAL(options, JS_NewObject(ctx));
    uint32_t dropped = self->types & 1U << FL_JS_LONG_TASKS ? timeline->dropped_long_tasks : 0;
    if (self->tells_dropped)
        fl_js_put(ctx, options, "droppedEntriesCount", JS_NewUint32(ctx, dropped));
    self->tells_dropped = false;
    JSValue arguments[] = {kept, fl_js_value_of(self), options};
    fl_js_call_back(ctx, self->callback, fl_js_value_of(self), fl_js_script(ctx)->window ? 3 : 2, arguments);
}

/* Node calls an observer even if its entries are gone by now, and runs no microtasks in between. */
static void notify_all(JSContext *ctx, fl_js_job *job) {
    const fl_script *script = job->script;
    fl_js_timeline *timeline = JS_VALUE_GET_PTR(job->values[0]);
    FL_LOCAL(due, take(&timeline->due));
    observer *each;
    for (uint32_t i = 0; (each = observer_at(ctx, due, i)); i++)
        each->is_due = false;
    if (!script->profile->observers_by_entry)
        fl_js_replace(ctx, &due, all_but(ctx, timeline->observers, NULL));
    for (uint32_t i = 0; (each = observer_at(ctx, due, i)); i++) {
        if (!script->window || JS_IsObject(each->entries))
            notify(ctx, timeline, each);
        if (script->window)
            fl_microtask_checkpoint(script->loop);
    }
}

static void make_due(JSContext *ctx, fl_js_timeline *timeline, observer *self) {
    static const fl_js_job_kind kind = {.name = "PerformanceObserver", .run = notify_all};
    if (JS_IsUndefined(timeline->due))
        fl_js_post(ctx, fl_js_script(ctx)->window ? FL_SOURCE_DOM : FL_SOURCE_IMMEDIATE, 0, &kind,
                   fl_js_pointer(timeline), 1, &self->callback);
    if (!self->is_due)
        fl_js_add_to_list(ctx, &timeline->due, fl_js_value_of(self));
    self->is_due = true;
}

void fl_js_offer_entry(JSContext *ctx, fl_js_timeline *timeline, fl_js_entry_type type, JSValueConst entry) {
    observer *each;
    for (uint32_t i = 0; (each = observer_at(ctx, timeline->observers, i)); i++) {
        if (each->types & 1U << type) {
            fl_js_add_to_list(ctx, &each->entries, entry);
            make_due(ctx, timeline, each);
        }
    }
}

static bool is_supported(JSContext *ctx, fl_js_entry_type type) {
    return type != FL_JS_LONG_TASKS || fl_js_script(ctx)->profile->reports_long_tasks;
}

/* Sets the bit of a type, unless it is unknown. False if it threw. */
static bool read_type(JSContext *ctx, JSValueConst value, unsigned *types) {
    FL_TEXT(name, value);
    for (fl_js_entry_type type = 0; name && type < FL_JS_ENTRY_TYPES; type++)
        if (strcmp(name, fl_js_entry_type_names[type]) == 0 && is_supported(ctx, type))
            *types |= 1U << type;
    return name;
}

static bool read_types(JSContext *ctx, JSValueConst iterable, unsigned *types) {
    FL_LOCAL(list, fl_js_list(ctx, iterable));
    bool ok = !JS_IsException(list);
    for (uint32_t i = 0; ok && i < fl_js_length(ctx, list); i++) {
        FL_LOCAL(name, JS_GetPropertyUint32(ctx, list, i));
        ok = read_type(ctx, name, types);
    }
    return ok;
}

typedef struct {
    observer_style style;
    unsigned types;
    bool buffered;
} request;

static bool read_request(JSContext *ctx, JSValueConst options, request *wanted) {
    if (!fl_js_option_bool(ctx, options, "buffered", &wanted->buffered))
        return false;
    FL_LOCAL(list, fl_js_option(ctx, options, "entryTypes"));
    FL_LOCAL(single, JS_IsException(list) ? list : fl_js_option(ctx, options, "type"));
    if (JS_IsException(single))
        return false;
    if (JS_IsUndefined(list) == JS_IsUndefined(single)) {
        JS_ThrowTypeError(ctx, "observe: the options need either entryTypes or type");
        return false;
    }
    wanted->style = JS_IsUndefined(list) ? ONE_TYPE_AT_A_TIME : LIST_OF_TYPES;
    return JS_IsUndefined(list) ? read_type(ctx, single, &wanted->types)
                                : read_types(ctx, list, &wanted->types);
}

static void hand_over_buffered(JSContext *ctx, fl_js_timeline *timeline, observer *self,
                               fl_js_entry_type type) {
    const fl_js_timed *entry;
    for (uint32_t i = 0; (entry = fl_js_list_item(ctx, timeline->buffers[type], i, &fl_js_timed_interface));
         i++)
        fl_js_add_to_list(ctx, &self->entries, fl_js_value_of(entry));
    if (JS_IsObject(self->entries) || !fl_js_script(ctx)->window)
        make_due(ctx, timeline, self);
}

static FL_BINDING(disconnect) {
    observer *self = call->self;
    fl_js_timeline *timeline = fl_js_get_timeline(ctx);
    if (!timeline)
        return JS_EXCEPTION;
    if (self->types)
        fl_js_replace(ctx, &timeline->observers, all_but(ctx, timeline->observers, self));
    if (self->is_due)
        fl_js_replace(ctx, &timeline->due, all_but(ctx, timeline->due, self));
    fl_js_replace(ctx, &self->entries, JS_UNDEFINED);
    self->types = 0;
    self->is_due = false;
    if (!call->script->window)
        self->style = UNDECIDED;
    return JS_UNDEFINED;
}

static FL_BINDING(observe) {
    observer *self = call->self;
    request wanted = {0};
    fl_js_timeline *timeline = fl_js_get_timeline(ctx);
    if (!timeline || !read_request(ctx, FL_ARG(0), &wanted))
        return JS_EXCEPTION;
    if (self->style != UNDECIDED && self->style != wanted.style)
        return fl_js_throw_dom(ctx, "InvalidModificationError",
                               "An observer cannot change between entryTypes and type");
    self->style = wanted.style;
    if (!wanted.types) /* Node takes an empty list at its word */
        return wanted.style == LIST_OF_TYPES && !call->script->window ? disconnect(ctx, call) : JS_UNDEFINED;
    if (!self->types)
        fl_js_add_to_list(ctx, &timeline->observers, fl_js_value_of(self));
    self->types = wanted.types | (wanted.style == LIST_OF_TYPES ? 0 : self->types);
    self->tells_dropped = true;
    if (wanted.buffered && wanted.style == ONE_TYPE_AT_A_TIME)
        hand_over_buffered(ctx, timeline, self, (fl_js_entry_type)g_bit_nth_lsf(wanted.types, -1));
    return JS_UNDEFINED;
}

static FL_BINDING(take_records) {
    JSValue entries = take(&((observer *)call->self)->entries);
    return JS_IsObject(entries) ? entries : JS_NewArray(ctx);
}

static FL_BINDING(get_supported_types) {
    fl_js_timeline *timeline = fl_js_get_timeline(ctx);
    if (!timeline)
        return JS_EXCEPTION;
    if (JS_IsUndefined(timeline->supported_types)) {
        timeline->supported_types = JS_NewArray(ctx);
        for (fl_js_entry_type type = 0; type < FL_JS_ENTRY_TYPES; type++)
            if (is_supported(ctx, type))
                fl_js_push(ctx, timeline->supported_types, JS_NewString(ctx, fl_js_entry_type_names[type]));
        fl_js_freeze_list(ctx, timeline->supported_types);
    }
    return JS_DupValue(ctx, timeline->supported_types);
}

static FL_BINDING(construct) {
    observer *self = fl_js_require_function(ctx, FL_ARG(0), "PerformanceObserver")
                         ? fl_js_new(ctx, call->interface, call->this_value)
                         : NULL;
    if (self)
        self->callback = JS_DupValue(ctx, FL_ARG(0));
    return fl_js_value_of(self);
}

static const fl_js_member observer_members[] = {
    FL_METHOD("observe", 0, observe, 0),
    FL_METHOD("disconnect", 0, disconnect, 0),
    FL_METHOD("takeRecords", 0, take_records, 0),
    {0},
};

const fl_js_interface fl_js_observer_interface = {
    .name = "PerformanceObserver",
    .size = sizeof(observer),
    .construct = construct,
    .least = 1,
    .fields = (const fl_js_field[]){FL_PRIVATE(observer, callback), FL_PRIVATE(observer, entries), {0}},
    .members = observer_members,
    .statics = (const fl_js_member[]){FL_GETTER("supportedEntryTypes", get_supported_types, 0), {0}},
};
