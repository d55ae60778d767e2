#include "node/listeners.h"

static JSValue table_of(JSContext *ctx, JSValueConst emitter) {
    return JS_GetPropertyStr(ctx, emitter, "_events");
}

JSValue fl_node_listener_entry(JSContext *ctx, JSValueConst emitter, JSValueConst event) {
    FL_LOCAL(table, table_of(ctx, emitter));
    if (!JS_IsObject(table))
        return JS_IsException(table) ? table : JS_UNDEFINED;
    JSAtom key = JS_ValueToAtom(ctx, event);
    JSValue entry = key == JS_ATOM_NULL ? JS_EXCEPTION : JS_GetProperty(ctx, table, key);
    JS_FreeAtom(ctx, key);
    return entry;
}

static JSValue append_entry(JSContext *ctx, JSValue list, JSValueConst entry) {
    if (JS_IsFunction(ctx, entry)) {
        fl_js_push(ctx, list, JS_DupValue(ctx, entry));
        return list;
    }
    for (uint32_t i = 0, count = fl_js_length(ctx, entry); i < count; i++) {
        FL_LOCAL(listener, JS_GetPropertyUint32(ctx, entry, i));
        if (!JS_IsFunction(ctx, listener) || fl_js_is_over(fl_js_script(ctx)))
            break;
        fl_js_push(ctx, list, JS_DupValue(ctx, listener));
    }
    return list;
}

JSValue fl_node_listeners(JSContext *ctx, JSValueConst emitter, JSValueConst event) {
    FL_LOCAL(entry, fl_node_listener_entry(ctx, emitter, event));
    return JS_IsException(entry) ? entry : append_entry(ctx, JS_NewArray(ctx), entry);
}

bool fl_node_reset_listeners(JSContext *ctx, JSValueConst emitter) {
    return JS_SetPropertyStr(ctx, emitter, "_events", JS_NewObjectProto(ctx, JS_NULL)) >= 0 &&
           JS_SetPropertyStr(ctx, emitter, "_eventsCount", JS_NewInt32(ctx, 0)) >= 0;
}

static bool add_to_count(JSContext *ctx, JSValueConst emitter, int change) {
    FL_LOCAL(old, JS_GetPropertyStr(ctx, emitter, "_eventsCount"));
    int64_t count = JS_VALUE_GET_TAG(old) == JS_TAG_INT ? JS_VALUE_GET_INT(old) : 0;
    return JS_SetPropertyStr(ctx, emitter, "_eventsCount", JS_NewInt64(ctx, count + change)) >= 0;
}

bool fl_node_set_listeners(JSContext *ctx, JSValueConst emitter, JSValueConst event, JSValueConst list) {
    FL_LOCAL(old, fl_node_listener_entry(ctx, emitter, event));
    FL_LOCAL(table, JS_IsException(old) ? old : table_of(ctx, emitter));
    if (JS_IsException(table) || (!JS_IsObject(table) && !fl_node_reset_listeners(ctx, emitter)))
        return false;
    fl_js_replace(ctx, &table, table_of(ctx, emitter));
    JSAtom key = JS_ValueToAtom(ctx, event);
    if (key == JS_ATOM_NULL)
        return false;
    uint32_t count = fl_js_length(ctx, list);
    int done = count
                   ? JS_SetProperty(ctx, table, key,
                                    count == 1 ? JS_GetPropertyUint32(ctx, list, 0) : JS_DupValue(ctx, list))
                   : JS_DeleteProperty(ctx, table, key, 0);
    JS_FreeAtom(ctx, key);
    return done >= 0 && add_to_count(ctx, emitter, (count > 0) - !JS_IsUndefined(old));
}

int64_t fl_node_insert_listener(JSContext *ctx, JSValueConst emitter, JSValueConst event,
                                JSValueConst listener, bool first) {
    FL_LOCAL(entry, fl_node_listener_entry(ctx, emitter, event));
    if (JS_IsException(entry))
        return -1;
    /* Growing the array in place keeps adding many listeners linear. */
    FL_LOCAL(list, first                        ? append_entry(ctx, fl_js_array(ctx, 1, &listener), entry)
                   : JS_IsArray(ctx, entry) > 0 ? JS_DupValue(ctx, entry)
                                                : append_entry(ctx, JS_NewArray(ctx), entry));
    if (!first)
        fl_js_push(ctx, list, JS_DupValue(ctx, listener));
    return fl_node_set_listeners(ctx, emitter, event, list) ? (int64_t)fl_js_length(ctx, list) : -1;
}

JSValue fl_node_event_names(JSContext *ctx, JSValueConst emitter) {
    FL_LOCAL(table, table_of(ctx, emitter));
    if (!JS_IsObject(table))
        return JS_IsException(table) ? table : JS_NewArray(ctx);
    return fl_node_own_keys(ctx, table, JS_GPN_STRING_MASK | JS_GPN_SYMBOL_MASK);
}
