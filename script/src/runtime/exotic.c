/* Objects whose properties come from C: lists, and maps such as `dataset`. */
#include "runtime/runtime.h"

typedef struct {
    fl_js_object *self;
    const fl_js_exotic *hooks;
} subject;

static subject subject_of(JSValueConst value) {
    JSClassID class_id;
    fl_js_object *self = JS_GetAnyOpaque(value, &class_id);
    return (subject){self, self->interface->exotic};
}

/* QuickJS keeps a small index in the atom itself. Making the atom again shows whether this is one. */
static bool read_index(JSContext *ctx, JSAtom atom, uint32_t *index) {
    *index = atom & INT32_MAX;
    return JS_NewAtomUInt32(ctx, *index) == atom;
}

static JSValue look_up(JSContext *ctx, subject s, JSAtom atom) {
    uint32_t index;
    if (s.hooks->item && read_index(ctx, atom, &index))
        return index < s.hooks->count(ctx, s.self) ? s.hooks->item(ctx, s.self, index) : JS_UNDEFINED;
    FL_LOCAL(key, s.hooks->get ? JS_AtomToValue(ctx, atom) : JS_UNDEFINED);
    if (!JS_IsString(key))
        return JS_UNDEFINED;
    FL_TEXT(name, key);
    return name ? s.hooks->get(ctx, s.self, name) : JS_EXCEPTION;
}

static int get_own_property(JSContext *ctx, JSPropertyDescriptor *found, JSValueConst object, JSAtom atom) {
    subject s = subject_of(object);
    JSValue value = look_up(ctx, s, atom);
    if (JS_IsException(value) || JS_IsUndefined(value))
        return JS_IsException(value) ? -1 : 0;
    bool is_listed = s.hooks->item || s.hooks->keys;
    int flags =
        JS_PROP_CONFIGURABLE | (s.hooks->item ? 0 : JS_PROP_WRITABLE) | (is_listed ? JS_PROP_ENUMERABLE : 0);
    if (found)
        *found = (JSPropertyDescriptor){flags, value, JS_UNDEFINED, JS_UNDEFINED};
    else
        JS_FreeValue(ctx, value);
    return 1;
}

static int get_own_property_names(JSContext *ctx, JSPropertyEnum **names, uint32_t *length,
                                  JSValueConst object) {
    subject s = subject_of(object);
    FL_LOCAL(keys, s.hooks->keys ? s.hooks->keys(ctx, s.self) : JS_UNDEFINED);
    *length = s.hooks->item ? s.hooks->count(ctx, s.self) : fl_js_length(ctx, keys);
    if (!(*names = js_mallocz(ctx, (*length + (size_t)1) * sizeof **names)))
        return -1;
    for (uint32_t i = 0; i < *length; i++) {
        FL_LOCAL(key, s.hooks->item ? JS_NewUint32(ctx, i) : JS_GetPropertyUint32(ctx, keys, i));
        (*names)[i].atom = JS_ValueToAtom(ctx, key);
    }
    return 0;
}

/* 1 if the hook took it, 0 if it did not, and -1 if it threw. */
static int store(JSContext *ctx, JSValueConst object, JSAtom atom, const JSValue *value) {
    subject s = subject_of(object);
    FL_LOCAL(key, s.hooks->set ? JS_AtomToValue(ctx, atom) : JS_UNDEFINED);
    if (!JS_IsString(key))
        return 0;
    FL_TEXT(name, key);
    fl_js_script(ctx)->depth++;
    JSValue result = name ? s.hooks->set(ctx, s.self, name, value) : JS_EXCEPTION;
    fl_js_script(ctx)->depth--;
    return JS_IsException(result) ? -1 : !JS_IsBool(result);
}

static int define_own_property(JSContext *ctx, JSValueConst object, JSAtom atom, JSValueConst value,
                               JSValueConst getter, JSValueConst setter, int flags) {
    int stored = flags & JS_PROP_HAS_VALUE ? store(ctx, object, atom, &value) : 0;
    return stored ? stored
                  : JS_DefineProperty(ctx, object, atom, value, getter, setter, flags | JS_PROP_NO_EXOTIC);
}

static int delete_property(JSContext *ctx, JSValueConst object, JSAtom atom) {
    return store(ctx, object, atom, NULL) < 0 ? -1 : 1;
}

const JSClassExoticMethods fl_js_exotic_methods = {
    .get_own_property = get_own_property,
    .get_own_property_names = get_own_property_names,
    .delete_property = delete_property,
    .define_own_property = define_own_property,
};

static FL_BINDING(get_length) {
    fl_js_object *self = call->self;
    return JS_NewUint32(ctx, self->interface->exotic->count(ctx, self));
}

static FL_BINDING(get_item) {
    fl_js_object *self = call->self;
    uint32_t index;
    if (JS_ToUint32(ctx, &index, FL_ARG(0)) != 0)
        return JS_EXCEPTION;
    const fl_js_exotic *hooks = self->interface->exotic;
    return index < hooks->count(ctx, self) ? hooks->item(ctx, self, index) : JS_NULL;
}

const fl_js_member fl_js_list_members[] = {
    FL_GETTER("length", get_length, 0), FL_METHOD("item", 1, get_item, 0), {0}};
