#include "web/timeline.h"

/* The registry of entry types gives this size. Marks and measures have no limit. */
enum { MOST_LONG_TASKS = 200 };

const char *const fl_js_entry_type_names[FL_JS_ENTRY_TYPES] = {"longtask", "mark", "measure"};

static const fl_js_field timeline_fields[] = {
    FL_PRIVATE(fl_js_timeline, buffers[FL_JS_LONG_TASKS]),
    FL_PRIVATE(fl_js_timeline, buffers[FL_JS_MARKS]),
    FL_PRIVATE(fl_js_timeline, buffers[FL_JS_MEASURES]),
    FL_PRIVATE(fl_js_timeline, last_marks),
    FL_PRIVATE(fl_js_timeline, navigation),
    FL_PRIVATE(fl_js_timeline, observers),
    FL_PRIVATE(fl_js_timeline, due),
    FL_PRIVATE(fl_js_timeline, supported_types),
    {0},
};

fl_js_timeline *fl_js_get_timeline(JSContext *ctx) {
    static const fl_js_interface interface = {
        .name = "Timeline", .size = sizeof(fl_js_timeline), .fields = timeline_fields};
    return fl_js_singleton(ctx, &interface);
}

/* Browsers leave out the detail, and Node does not. */
static FL_BINDING(entry_to_json) {
    JSValue json = fl_js_fields_object(ctx, call->self);
    if (call->script->window)
        fl_js_delete(ctx, json, "detail");
    return json;
}

static const fl_js_field timed_fields[] = {
    FL_FIELD("name", STRING, fl_js_timed, name),
    FL_FIELD("entryType", STRING, fl_js_timed, type),
    FL_FIELD("startTime", NUMBER, fl_js_timed, start),
    FL_FIELD("duration", NUMBER, fl_js_timed, duration),
    {0},
};

const fl_js_interface fl_js_timed_interface = {
    .name = "PerformanceEntry",
    .size = sizeof(fl_js_timed),
    .fields = timed_fields,
    .members = (const fl_js_member[]){FL_METHOD("toJSON", 0, entry_to_json, 0), {0}},
};

void *fl_js_new_entry(JSContext *ctx, const fl_js_interface *interface, JSValueConst new_target,
                      JSValueConst name, const char *type) {
    fl_js_timed *entry = fl_js_new(ctx, interface, new_target);
    if (entry) {
        fl_js_replace(ctx, &entry->name, JS_DupValue(ctx, name));
        fl_js_replace(ctx, &entry->type, JS_NewAtomString(ctx, type));
    }
    return entry;
}

/* Only its own items count: a script can put numbered properties on Array.prototype. */
void *fl_js_list_item(JSContext *ctx, JSValueConst list, uint32_t index, const fl_js_interface *interface) {
    JSAtom key = JS_NewAtomUInt32(ctx, index);
    bool exists = JS_IsObject(list) && JS_GetOwnProperty(ctx, NULL, list, key) > 0;
    FL_LOCAL(item, exists ? JS_GetProperty(ctx, list, key) : JS_UNDEFINED);
    JS_FreeAtom(ctx, key);
    return fl_js_unwrap(item, interface);
}

void fl_js_freeze_list(JSContext *ctx, JSValueConst list) {
    uint32_t length = fl_js_length(ctx, list);
    for (uint32_t i = 0; i < length; i++)
        JS_DefinePropertyValueUint32(ctx, list, i, JS_GetPropertyUint32(ctx, list, i), JS_PROP_ENUMERABLE);
    JS_DefinePropertyValueStr(ctx, list, "length", JS_NewUint32(ctx, length), 0);
    JS_PreventExtensions(ctx, list);
}

void fl_js_record_entry(JSContext *ctx, fl_js_timeline *timeline, fl_js_entry_type type, JSValueConst entry) {
    if (type == FL_JS_LONG_TASKS && fl_js_length(ctx, timeline->buffers[type]) == MOST_LONG_TASKS)
        timeline->dropped_long_tasks++;
    else
        fl_js_add_to_list(ctx, &timeline->buffers[type], entry);
    fl_js_offer_entry(ctx, timeline, type, entry);
}

static int by_start(const void *left, const void *right) {
    double a = (*(fl_js_timed *const *)left)->start, b = (*(fl_js_timed *const *)right)->start;
    return (a > b) - (a < b);
}

static bool matches(JSContext *ctx, JSValueConst wanted, JSValueConst actual) {
    return JS_IsUndefined(wanted) || JS_StrictEq(ctx, wanted, actual);
}

JSValue fl_js_query_entries(JSContext *ctx, const fl_js_call *call, const JSValue *lists, size_t count) {
    bool by_name = call->magic == FL_JS_ENTRIES_BY_NAME;
    bool by_type = call->magic == FL_JS_ENTRIES_BY_TYPE || (by_name && !JS_IsUndefined(FL_ARG(1)));
    FL_LOCAL(name, by_name ? JS_ToString(ctx, FL_ARG(0)) : JS_UNDEFINED);
    FL_LOCAL(type,
             by_type && !JS_IsException(name) ? JS_ToString(ctx, FL_ARG(by_name ? 1 : 0)) : JS_UNDEFINED);
    if (JS_IsException(name) || JS_IsException(type))
        return JS_EXCEPTION;
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    fl_js_timed *entry;
    for (const JSValue *list = lists; list < lists + count; list++)
        for (uint32_t i = 0; (entry = fl_js_list_item(ctx, *list, i, &fl_js_timed_interface)); i++)
            if (matches(ctx, name, entry->name) && matches(ctx, type, entry->type))
                g_ptr_array_add(found, entry);
    g_ptr_array_sort(found, by_start); /* it is stable */
    JSValue result = JS_NewArray(ctx);
    for (uint32_t i = 0; i < found->len; i++)
        fl_js_push(ctx, result, fl_js_retain(ctx, g_ptr_array_index(found, i)));
    return result;
}
