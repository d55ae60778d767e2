/* The one way from JavaScript into a binding. It checks `this` and the number of arguments. */
#include "runtime/runtime.h"

enum { MOST_CLOSURE_VALUES = 6 };

static JSValue run_in_view(JSContext *ctx, fl_js_function *run, const fl_js_call *call) {
    fl_js_announce_jobs(call->script, false);
    JSValue result = run(ctx, call);
    fl_js_announce_jobs(call->script, true);
    fl_js_emit_host_call(call, run);
    return result;
}

static inline JSValue enter(JSContext *ctx, fl_js_function *run, const fl_js_call *call) {
    fl_script *script = call->script;
    /* Too many microtasks are let go on for a while, to find their line. */
    if (fl_js_is_over(script) && script->limits.reached != FL_JS_OVER_JOBS)
        return fl_js_halt(ctx);
    script->host_calls++;
    script->depth++;
    JSValue result = script->watch.is_stepping ? run_in_view(ctx, run, call) : run(ctx, call);
    script->depth--;
    fl_js_offer_sample(script);
    return result;
}

static void *struct_of_this(const fl_script *script, JSValueConst this_value,
                            const fl_js_interface *interface) {
    void *self = fl_js_unwrap(this_value, interface);
    if (self || !script->window)
        return self;
    bool is_window = fl_js_is_nullish(this_value) || JS_StrictEq(script->ctx, this_value, script->global);
    return is_window ? fl_js_unwrap(script->window->value, interface) : NULL;
}

static JSValue call_entry(JSContext *ctx, JSValueConst this_value, int argc, JSValueConst *argv, int index,
                          bool sets) {
    fl_script *script = fl_js_script(ctx);
    fl_js_entry entry = script->entries.items[index];
    const fl_js_member *member = entry.member;
    void *self = entry.interface ? struct_of_this(script, this_value, entry.interface) : NULL;
    if (entry.interface && !self)
        return JS_ThrowTypeError(ctx, "Illegal invocation");
    if (entry.field && sets)
        return fl_js_set_field(ctx, self, entry.field, argv[0]) ? JS_UNDEFINED : JS_EXCEPTION;
    if (entry.field)
        return fl_js_get_field(ctx, self, entry.field);
    if (argc < member->least)
        return JS_ThrowTypeError(ctx, "%s: %d argument%s required, but only %d present", member->name,
                                 member->least, member->least > 1 ? "s" : "", argc);
    return enter(ctx, sets ? member->set : member->run,
                 &(fl_js_call){script, self, this_value, argc, argv, member, member->magic, NULL, NULL});
}

static JSValue call_method(JSContext *ctx, JSValueConst this_value, int argc, JSValueConst *argv, int index) {
    return call_entry(ctx, this_value, argc, argv, index, false);
}

static JSValue call_getter(JSContext *ctx, JSValueConst this_value, int index) {
    return call_entry(ctx, this_value, 0, &this_value, index, false);
}

static JSValue call_setter(JSContext *ctx, JSValueConst this_value, JSValueConst value, int index) {
    return call_entry(ctx, this_value, 1, &value, index, true);
}

static JSValue call_constructor(JSContext *ctx, JSValueConst new_target, int argc, JSValueConst *argv,
                                int index) {
    fl_script *script = fl_js_script(ctx);
    const fl_js_interface *interface = script->entries.items[index].interface;
    if (!interface->construct)
        return JS_ThrowTypeError(ctx, "Illegal constructor");
    if (argc < interface->least)
        return JS_ThrowTypeError(ctx, "%s: %d argument required, but only %d present", interface->name,
                                 interface->least, argc);
    return enter(
        ctx, interface->construct,
        &(fl_js_call){script, .this_value = new_target, .argc = argc, .argv = argv, .interface = interface});
}

JSValue fl_js_entry_function(JSContext *ctx, fl_js_entry entry, const char *name, int length,
                             JSCFunctionEnum kind) {
    fl_script *script = fl_js_script(ctx);
    if (script->entries.count > INT16_MAX || !FL_PUSH(script->entries, entry)) {
        fl_js_reach_limit(script, FL_JS_OVER_MEMORY);
        return JS_UNDEFINED;
    }
    JSCFunctionType function = {.generic_magic =
                                    kind == JS_CFUNC_constructor_magic ? call_constructor : call_method};
    if (kind == JS_CFUNC_getter_magic)
        function.getter_magic = call_getter;
    else if (kind == JS_CFUNC_setter_magic)
        function.setter_magic = call_setter;
    return JS_NewCFunction2(ctx, function.generic, name, length, kind, (int)script->entries.count - 1);
}

static void define_member(JSContext *ctx, JSValueConst object, fl_js_entry entry) {
    const fl_js_member *member = entry.member;
    JSAtom atom = fl_js_atom(ctx, member->name);
    int flags = JS_PROP_CONFIGURABLE | (*member->name == '@' ? 0 : JS_PROP_ENUMERABLE);
    if (member->kind == FL_JS_CONSTANT) {
        JS_DefinePropertyValue(ctx, object, atom, JS_NewUint32(ctx, (uint32_t)member->magic),
                               JS_PROP_ENUMERABLE);
    } else if (member->kind == FL_JS_METHOD) {
        JSValue method =
            fl_js_entry_function(ctx, entry, member->name, member->least, JS_CFUNC_generic_magic);
        JS_DefinePropertyValue(ctx, object, atom, method, flags | JS_PROP_WRITABLE);
    } else {
        JSValue get = fl_js_entry_function(ctx, entry, member->name, 0, JS_CFUNC_getter_magic);
        JSValue set = member->set ? fl_js_entry_function(ctx, entry, member->name, 1, JS_CFUNC_setter_magic)
                                  : JS_UNDEFINED;
        JS_DefinePropertyGetSet(ctx, object, atom, get, set, flags);
    }
    JS_FreeAtom(ctx, atom);
}

void fl_js_define_for(JSContext *ctx, JSValueConst object, const fl_js_interface *interface,
                      const fl_js_member *members) {
    for (const fl_js_member *member = members; member && member->name; member++)
        define_member(ctx, object, (fl_js_entry){interface, member, NULL});
}

void fl_js_define(JSContext *ctx, JSValueConst object, const fl_js_member *members) {
    fl_js_define_for(ctx, object, NULL, members);
}

JSValue fl_js_object_with(JSContext *ctx, const fl_js_member *members) {
    JSValue object = JS_NewObject(ctx);
    fl_js_define(ctx, object, members);
    return object;
}

FL_BINDING(fl_js_do_nothing) {
    return JS_UNDEFINED;
}

FL_BINDING(fl_js_replace_property) {
    bool is_set = fl_js_put(ctx, call->this_value, call->member->name, JS_DupValue(ctx, FL_ARG(0)));
    return is_set ? JS_UNDEFINED : JS_EXCEPTION;
}

static JSValue call_closure(JSContext *ctx, JSValueConst this_value, int argc, JSValueConst *argv, int magic,
                            JSValue *data) {
    return enter(ctx, (fl_js_function *)JS_VALUE_GET_PTR(data[0]),
                 &(fl_js_call){fl_js_script(ctx), NULL, this_value, argc, argv, NULL, magic, data + 1, NULL});
}

JSValue fl_js_closure(JSContext *ctx, fl_js_function *run, int count, const JSValue *data) {
    g_assert(count <= MOST_CLOSURE_VALUES);
    JSValue values[1 + MOST_CLOSURE_VALUES] = {fl_js_pointer((void *)run)};
    for (int i = 0; i < count; i++)
        values[i + 1] = data[i];
    return JS_NewCFunctionData(ctx, call_closure, 0, 0, count + 1, values);
}

enum { LAZY_OBJECT, LAZY_NAME, LAZY_MAKE, LAZY_DATA, LAZY_VALUES };

/* Both the getter and the setter. It puts a plain property in its own place. */
static FL_BINDING(settle_lazy_property) {
    JSValue (*make)(JSContext *, const void *) = JS_VALUE_GET_PTR(call->data[LAZY_MAKE]);
    JSValue value =
        call->argc ? JS_DupValue(ctx, FL_ARG(0)) : make(ctx, JS_VALUE_GET_PTR(call->data[LAZY_DATA]));
    if (!JS_IsException(value))
        fl_js_put_hidden(ctx, call->data[LAZY_OBJECT], JS_VALUE_GET_PTR(call->data[LAZY_NAME]),
                         JS_DupValue(ctx, value));
    return value;
}

void fl_js_define_lazily(JSContext *ctx, JSValueConst object, const char *name,
                         JSValue (*make)(JSContext *ctx, const void *data), const void *data) {
    JSValue values[LAZY_VALUES] = {object, fl_js_pointer(name), fl_js_pointer((void *)make),
                                   fl_js_pointer(data)};
    JSValue accessor = fl_js_closure(ctx, settle_lazy_property, LAZY_VALUES, values);
    JSAtom atom = JS_NewAtom(ctx, name);
    JS_DefinePropertyGetSet(ctx, object, atom, accessor, JS_DupValue(ctx, accessor), JS_PROP_CONFIGURABLE);
    JS_FreeAtom(ctx, atom);
}
