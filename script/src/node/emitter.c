/* EventEmitter. Its methods call each other through the object, as Node's do, so that overriding one works.
 */
#include "node/listeners.h"
#include "web/inspect.h"

enum { DEFAULT_MAX_LISTENERS = 10 };
enum { APPEND, PREPEND };

typedef struct {
    fl_js_object object;
    JSValue constructor, prototype;
} emitter_state;

static const fl_js_interface state_interface = {
    .name = "EmitterState",
    .size = sizeof(emitter_state),
    .fields = (const fl_js_field[]){FL_PRIVATE(emitter_state, constructor),
                                    FL_PRIVATE(emitter_state, prototype),
                                    {0}},
};

JSValue fl_node_emit(JSContext *ctx, JSValueConst emitter, const char *event, int argc, JSValueConst *argv) {
    FL_LOCAL(name, JS_NewAtomString(ctx, event));
    JSValue arguments[] = {name, argc > 0 ? argv[0] : JS_UNDEFINED, argc > 1 ? argv[1] : JS_UNDEFINED};
    FL_LOCAL(method, JS_GetPropertyStr(ctx, emitter, "emit"));
    return JS_IsException(method) ? method : fl_js_call_in(ctx, method, emitter, argc + 1, arguments);
}

void fl_node_fire(JSContext *ctx, JSValueConst emitter, const char *event, int argc, JSValueConst *argv) {
    fl_js_finish(ctx, fl_node_emit(ctx, emitter, event, argc, argv));
}

static FL_BINDING(emit_deferred) {
    return fl_node_emit(ctx, call->data[0], JS_VALUE_GET_PTR(call->data[1]), call->argc, call->argv);
}

void fl_node_fire_later(JSContext *ctx, JSValueConst emitter, const char *event, int argc,
                        JSValueConst *argv) {
    FL_LOCAL(function, fl_js_closure(ctx, emit_deferred, 2, (JSValue[]){emitter, fl_js_pointer(event)}));
    fl_node_call_later(ctx, function, argc, argv);
}

bool fl_node_listen(JSContext *ctx, JSValueConst emitter, const char *method, const char *event,
                    JSValueConst listener) {
    FL_LOCAL(name, JS_NewAtomString(ctx, event));
    return !JS_IsFunction(ctx, listener) ||
           fl_node_succeeded(ctx, fl_js_invoke(ctx, emitter, method, 2, (JSValue[]){name, listener}));
}

static JSValue this_unless_failed(JSContext *ctx, const fl_js_call *call, bool succeeded) {
    return succeeded ? JS_DupValue(ctx, call->this_value) : JS_EXCEPTION;
}

/* The function that was given to once(), or else the listener itself. */
static JSValue unwrapped(JSContext *ctx, JSValueConst listener) {
    JSValue inner = JS_GetPropertyStr(ctx, listener, "listener");
    if (JS_IsFunction(ctx, inner))
        return inner;
    fl_js_discard(ctx, inner);
    return JS_DupValue(ctx, listener);
}

static bool stands_for(JSContext *ctx, JSValueConst list, uint32_t index, JSValueConst wanted) {
    FL_LOCAL(listener, JS_GetPropertyUint32(ctx, list, index));
    FL_LOCAL(inner, unwrapped(ctx, listener));
    return JS_StrictEq(ctx, listener, wanted) || JS_StrictEq(ctx, inner, wanted);
}

/* Emits `newListener` or `removeListener`, if anyone listens for it. */
static bool announce(JSContext *ctx, JSValueConst emitter, const char *change, JSValueConst event,
                     JSValueConst listener) {
    FL_LOCAL(name, JS_NewAtomString(ctx, change));
    FL_LOCAL(entry, fl_node_listener_entry(ctx, emitter, name));
    if (!JS_IsObject(entry))
        return !JS_IsException(entry);
    FL_LOCAL(inner, unwrapped(ctx, listener));
    return fl_node_succeeded(ctx, fl_node_emit(ctx, emitter, change, 2, (JSValue[]){event, inner}));
}

static FL_BINDING(get_max_listeners) {
    JSValue own = JS_GetPropertyStr(ctx, call->this_value, "_maxListeners");
    FL_LOCAL(constructor, fl_node_emitter_class(ctx));
    return JS_IsUndefined(own) ? JS_GetPropertyStr(ctx, constructor, "defaultMaxListeners") : own;
}

static FL_BINDING(set_max_listeners) {
    double most;
    if (!JS_IsNumber(FL_ARG(0)) || JS_ToFloat64(ctx, &most, FL_ARG(0)) != 0)
        return fl_node_throw_type(ctx, "setMaxListeners", "of type number", FL_ARG(0));
    if (!(most >= 0))
        return fl_js_throw(ctx, FL_JS_RangeError, "ERR_OUT_OF_RANGE",
                           "The value of \"setMaxListeners\" is out of range. It must be >= 0. Received %g",
                           most);
    return this_unless_failed(ctx, call,
                              JS_SetPropertyStr(ctx, call->this_value, "_maxListeners", FL_ARG(0)) >= 0);
}

static bool warn_of_leak(JSContext *ctx, const fl_js_call *call, int64_t count) {
    FL_LOCAL(limit, get_max_listeners(ctx, call));
    double most;
    if (JS_IsException(limit) || JS_ToFloat64(ctx, &most, limit) != 0)
        return false;
    if (!(most > 0 && (double)count > most))
        return true;
    FL_LOCAL(entry, fl_node_listener_entry(ctx, call->this_value, FL_ARG(0)));
    bool warned = false;
    if (!fl_js_option_bool(ctx, entry, "warned", &warned) || warned)
        return warned;
    fl_js_put(ctx, entry, "warned", JS_TRUE);
    g_autofree char *event = fl_js_describe(ctx, FL_ARG(0));
    g_autofree char *owner = fl_node_class_name(ctx, call->this_value);
    fl_node_warn(ctx, "MaxListenersExceededWarning",
                 "Possible EventEmitter memory leak detected. %" G_GINT64_FORMAT
                 " %s listeners added to [%s]. MaxListeners is %g. Use emitter.setMaxListeners() to increase "
                 "limit",
                 count, event, owner, most);
    return true;
}

FL_BINDING(fl_node_add_listener) {
    if (!fl_node_require_function(ctx, FL_ARG(1), "listener") ||
        !announce(ctx, call->this_value, "newListener", FL_ARG(0), FL_ARG(1)))
        return JS_EXCEPTION;
    int64_t count =
        fl_node_insert_listener(ctx, call->this_value, FL_ARG(0), FL_ARG(1), call->magic == PREPEND);
    return this_unless_failed(ctx, call, count >= 0 && (count < 2 || warn_of_leak(ctx, call, count)));
}

/* ONCE_SELF is an array that holds the wrapper, until it has run. */
enum { ONCE_EMITTER, ONCE_EVENT, ONCE_LISTENER, ONCE_SELF, ONCE_VALUES };

static FL_BINDING(run_once) {
    if (JS_IsUndefined(call->data[ONCE_SELF]))
        return JS_UNDEFINED;
    FL_LOCAL(wrapper, JS_GetPropertyUint32(ctx, call->data[ONCE_SELF], 0));
    fl_js_replace(ctx, &call->data[ONCE_SELF], JS_UNDEFINED);
    JSValue arguments[] = {call->data[ONCE_EVENT], wrapper};
    if (!fl_node_succeeded(ctx, fl_js_invoke(ctx, call->data[ONCE_EMITTER], "removeListener", 2, arguments)))
        return JS_EXCEPTION;
    return fl_js_call_in(ctx, call->data[ONCE_LISTENER], call->data[ONCE_EMITTER], call->argc, call->argv);
}

static FL_BINDING(add_once) {
    if (!fl_node_require_function(ctx, FL_ARG(1), "listener"))
        return JS_EXCEPTION;
    FL_LOCAL(holder, JS_NewArray(ctx));
    JSValue values[ONCE_VALUES] = {call->this_value, FL_ARG(0), FL_ARG(1), holder};
    FL_LOCAL(wrapper, fl_js_closure(ctx, run_once, ONCE_VALUES, values));
    fl_js_push(ctx, holder, JS_DupValue(ctx, wrapper));
    fl_js_put(ctx, wrapper, "listener", JS_DupValue(ctx, FL_ARG(1)));
    JSValue result = fl_js_invoke(ctx, call->this_value, call->magic == PREPEND ? "prependListener" : "on", 2,
                                  (JSValue[]){FL_ARG(0), wrapper});
    return this_unless_failed(ctx, call, fl_node_succeeded(ctx, result));
}

static FL_BINDING(remove_listener) {
    if (!fl_node_require_function(ctx, FL_ARG(1), "listener"))
        return JS_EXCEPTION;
    FL_LOCAL(list, fl_node_listeners(ctx, call->this_value, FL_ARG(0)));
    uint32_t count = fl_js_length(ctx, list), after = count;
    while (after && !stands_for(ctx, list, after - 1, FL_ARG(1)))
        after--;
    if (!after)
        return this_unless_failed(ctx, call, !JS_IsException(list));
    for (; after < count; after++)
        JS_SetPropertyUint32(ctx, list, after - 1, JS_GetPropertyUint32(ctx, list, after));
    JS_SetPropertyStr(ctx, list, "length", JS_NewUint32(ctx, count - 1));
    return this_unless_failed(ctx, call,
                              fl_node_set_listeners(ctx, call->this_value, FL_ARG(0), list) &&
                                  announce(ctx, call->this_value, "removeListener", FL_ARG(0), FL_ARG(1)));
}

/* The newest goes first. Each is announced only if someone listens for that. */
static bool remove_all_of(JSContext *ctx, JSValueConst emitter, JSValueConst event, bool announced) {
    FL_LOCAL(list, announced ? fl_node_listeners(ctx, emitter, event) : JS_UNDEFINED);
    if (!announced)
        return fl_node_set_listeners(ctx, emitter, event, list);
    for (uint32_t i = fl_js_length(ctx, list); i-- > 0;) {
        FL_LOCAL(listener, JS_GetPropertyUint32(ctx, list, i));
        JSValue arguments[] = {event, listener};
        if (!fl_node_succeeded(ctx, fl_js_invoke(ctx, emitter, "removeListener", 2, arguments)))
            return false;
    }
    return !JS_IsException(list);
}

static FL_BINDING(remove_all_listeners) {
    JSValueConst emitter = call->this_value;
    FL_LOCAL(last, JS_NewAtomString(ctx, "removeListener"));
    FL_LOCAL(watchers, fl_node_listener_entry(ctx, emitter, last));
    if (JS_IsException(watchers))
        return watchers;
    bool announced = JS_IsObject(watchers);
    if (call->argc)
        return this_unless_failed(ctx, call, remove_all_of(ctx, emitter, FL_ARG(0), announced));
    FL_LOCAL(events, fl_node_event_names(ctx, emitter));
    bool going = !JS_IsException(events);
    for (uint32_t i = 0; going && i < fl_js_length(ctx, events); i++) {
        FL_LOCAL(event, JS_GetPropertyUint32(ctx, events, i));
        going = JS_StrictEq(ctx, event, last) || remove_all_of(ctx, emitter, event, announced);
    }
    return this_unless_failed(ctx, call, going && remove_all_of(ctx, emitter, last, announced));
}

static JSValue throw_unhandled(JSContext *ctx, JSValueConst error) {
    int is_error = JS_IsInstanceOf(ctx, error, fl_js_builtin(ctx, FL_JS_Error));
    if (is_error)
        return is_error < 0 ? JS_EXCEPTION : JS_Throw(ctx, JS_DupValue(ctx, error));
    g_autoptr(GString) text = g_string_new(NULL);
    if (!fl_js_inspect(ctx, text, error))
        return JS_EXCEPTION;
    const char *quote = JS_IsString(error) && *text->str != '\'' ? "'" : "";
    JSValue thrown = FL_NODE_ERROR(ctx, FL_JS_Error, "ERR_UNHANDLED_ERROR", "Unhandled error. (%s%s%s)",
                                   quote, text->str, quote);
    fl_js_put(ctx, thrown, "context", JS_DupValue(ctx, error));
    return JS_Throw(ctx, thrown);
}

static FL_BINDING(emit) {
    FL_LOCAL(list, fl_node_listeners(ctx, call->this_value, FL_ARG(0)));
    if (JS_IsException(list))
        return list;
    uint32_t count = fl_js_length(ctx, list);
    if (!count) {
        FL_LOCAL(error, JS_NewAtomString(ctx, "error"));
        return JS_StrictEq(ctx, FL_ARG(0), error) ? throw_unhandled(ctx, FL_ARG(1)) : JS_FALSE;
    }
    int skipped = MIN(call->argc, 1);
    for (uint32_t i = 0; i < count; i++) {
        FL_LOCAL(listener, JS_GetPropertyUint32(ctx, list, i));
        if (!fl_node_succeeded(ctx, fl_js_call_in(ctx, listener, call->this_value, call->argc - skipped,
                                                  call->argv + skipped)))
            return JS_EXCEPTION;
    }
    return JS_TRUE;
}

/* The magic says whether the wrappers of once() stay. */
static FL_BINDING(list_listeners) {
    JSValue list = fl_node_listeners(ctx, call->this_value, FL_ARG(0));
    for (uint32_t i = 0; !call->magic && i < fl_js_length(ctx, list); i++) {
        FL_LOCAL(listener, JS_GetPropertyUint32(ctx, list, i));
        JS_SetPropertyUint32(ctx, list, i, unwrapped(ctx, listener));
    }
    return list;
}

static FL_BINDING(count_listeners) {
    FL_LOCAL(list, fl_node_listeners(ctx, call->this_value, FL_ARG(0)));
    uint32_t count = 0;
    for (uint32_t i = 0; i < fl_js_length(ctx, list); i++)
        count += fl_js_is_nullish(FL_ARG(1)) || stands_for(ctx, list, i, FL_ARG(1));
    return JS_IsException(list) ? list : JS_NewUint32(ctx, count);
}

static FL_BINDING(event_names) {
    return fl_node_event_names(ctx, call->this_value);
}

static bool initialize(JSContext *ctx, JSValueConst emitter) {
    return fl_node_reset_listeners(ctx, emitter) &&
           JS_SetPropertyStr(ctx, emitter, "_maxListeners", JS_UNDEFINED) >= 0;
}

/* Takes over the prototype. */
static JSValue new_emitter_from(JSContext *ctx, JSValue prototype) {
    FL_LOCAL(kept, prototype);
    FL_LOCAL(emitter, JS_IsException(kept) ? kept : JS_NewObjectProto(ctx, kept));
    return !JS_IsException(emitter) && initialize(ctx, emitter) ? JS_DupValue(ctx, emitter) : JS_EXCEPTION;
}

static FL_BINDING(construct) {
    if (JS_IsConstructor(ctx, call->this_value))
        return new_emitter_from(ctx, JS_GetPropertyStr(ctx, call->this_value, "prototype"));
    return initialize(ctx, call->this_value) ? JS_UNDEFINED : JS_EXCEPTION;
}

static const fl_js_member members[] = {
    FL_METHOD("addListener", 0, fl_node_add_listener, APPEND),
    FL_METHOD("prependListener", 0, fl_node_add_listener, PREPEND),
    FL_METHOD("once", 0, add_once, APPEND),
    FL_METHOD("prependOnceListener", 0, add_once, PREPEND),
    FL_METHOD("removeListener", 0, remove_listener, 0),
    FL_METHOD("removeAllListeners", 0, remove_all_listeners, 0),
    FL_METHOD("emit", 0, emit, 0),
    FL_METHOD("listeners", 0, list_listeners, false),
    FL_METHOD("rawListeners", 0, list_listeners, true),
    FL_METHOD("listenerCount", 0, count_listeners, 0),
    FL_METHOD("eventNames", 0, event_names, 0),
    FL_METHOD("getMaxListeners", 0, get_max_listeners, 0),
    FL_METHOD("setMaxListeners", 0, set_max_listeners, 0),
    {0},
};

static const emitter_state *state_of(JSContext *ctx) {
    static const fl_js_member constructor = FL_METHOD("EventEmitter", 0, construct, 0);
    emitter_state *state = fl_js_singleton(ctx, &state_interface);
    if (state && JS_IsUndefined(state->prototype)) {
        state->prototype = fl_js_object_with(ctx, members);
        fl_node_alias(ctx, state->prototype, "on", "addListener");
        fl_node_alias(ctx, state->prototype, "off", "removeListener");
        state->constructor = fl_node_function_class(ctx, &constructor, state->prototype);
        fl_js_put(ctx, state->constructor, "defaultMaxListeners", JS_NewInt32(ctx, DEFAULT_MAX_LISTENERS));
    }
    return state;
}

JSValue fl_node_emitter_class(JSContext *ctx) {
    const emitter_state *state = state_of(ctx);
    return state ? JS_DupValue(ctx, state->constructor) : JS_EXCEPTION;
}

static JSValue emitter_prototype(JSContext *ctx) {
    const emitter_state *state = state_of(ctx);
    return state ? JS_DupValue(ctx, state->prototype) : JS_EXCEPTION;
}

JSValue fl_node_new_emitter(JSContext *ctx) {
    return new_emitter_from(ctx, emitter_prototype(ctx));
}

void fl_node_inherit_emitter(JSContext *ctx, JSValueConst prototype, JSValueConst constructor) {
    (void)constructor;
    FL_LOCAL(parent, emitter_prototype(ctx));
    JS_SetPrototype(ctx, prototype, parent);
}
