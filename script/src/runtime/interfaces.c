/* Objects with a C struct behind them. They share two QuickJS classes, and the struct names its interface. */
#include "runtime/runtime.h"

#include <stdlib.h>

/* QuickJS numbers classes for the whole process. They are set once, under QuickJS's lock. */
static JSClassID plain_class, exotic_class;

static fl_js_object *struct_of(JSValueConst value) {
    JSClassID class_id = 0;
    void *opaque = JS_GetAnyOpaque(value, &class_id);
    return class_id == plain_class || class_id == exotic_class ? opaque : NULL;
}

#define FOR_EACH_FIELD(field, start)                                           \
    for (const fl_js_interface *owner = (start); owner; owner = owner->parent) \
        for (const fl_js_field *(field) = owner->fields; (field) && (field)->offset; (field)++)

static void *member_of(const void *self, const fl_js_field *field) {
    return (char *)self + field->offset;
}

static bool holds_value(const fl_js_field *field) {
    return field->type == FL_JS_VALUE || field->type == FL_JS_STRING;
}

static void mark_object(JSRuntime *runtime, JSValueConst value, JS_MarkFunc *mark) {
    fl_js_object *object = struct_of(value);
    if (!object)
        return;
    FOR_EACH_FIELD(field, object->interface)
    if (holds_value(field))
        JS_MarkValue(runtime, *(JSValue *)member_of(object, field), mark);
    for (const fl_js_interface *interface = object->interface; interface; interface = interface->parent)
        if (interface->mark)
            interface->mark(runtime, object, mark);
}

static void finalize_object(JSRuntime *runtime, JSValue value) {
    fl_js_object *object = struct_of(value);
    if (!object)
        return;
    for (const fl_js_interface *interface = object->interface; interface; interface = interface->parent)
        if (interface->finalize)
            interface->finalize(runtime, object);
    FOR_EACH_FIELD(field, object->interface)
    if (holds_value(field))
        JS_FreeValueRT(runtime, *(JSValue *)member_of(object, field));
    js_free_rt(runtime, object);
}

bool fl_js_interfaces_start(fl_script *script) {
    JSClassDef definition = {.class_name = "Object", .finalizer = finalize_object, .gc_mark = mark_object};
    JSClassDef exotic = definition;
    exotic.exotic = (JSClassExoticMethods *)&fl_js_exotic_methods;
    script->pins = g_hash_table_new(NULL, NULL);
    return JS_NewClass(script->runtime, JS_NewClassID(&plain_class), &definition) == 0 &&
           JS_NewClass(script->runtime, JS_NewClassID(&exotic_class), &exotic) == 0;
}

void fl_js_pin(JSContext *ctx, JSValueConst object, bool pinned) {
    GHashTable *pins = fl_js_script(ctx)->pins;
    if (!pins || !JS_IsObject(object))
        return;
    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(pins, JS_VALUE_GET_PTR(object)));
    if (pinned && !count)
        JS_DupValue(ctx, object);
    if (pinned || count > 1)
        g_hash_table_insert(pins, JS_VALUE_GET_PTR(object), GUINT_TO_POINTER(pinned ? count + 1 : count - 1));
    else if (g_hash_table_remove(pins, JS_VALUE_GET_PTR(object)))
        JS_FreeValue(ctx, object);
}

static void drop_pin(gpointer object, gpointer count, gpointer ctx) {
    (void)count;
    JS_FreeValue(ctx, JS_MKPTR(JS_TAG_OBJECT, object));
}

void fl_js_interfaces_release(fl_script *script) {
    g_autoptr(GHashTable) pins = g_steal_pointer(&script->pins);
    g_hash_table_foreach(pins, drop_pin, script->ctx);
    for (size_t i = 0; i < script->classes.count; i++) {
        JS_FreeValue(script->ctx, script->classes.items[i].prototype);
        JS_FreeValue(script->ctx, script->classes.items[i].constructor);
        JS_FreeValue(script->ctx, script->classes.items[i].singleton);
    }
    free(script->classes.items);
    free(script->entries.items);
    fl_map_release(&script->class_by_interface);
}

static void define_fields(JSContext *ctx, JSValueConst prototype, const fl_js_interface *interface) {
    for (const fl_js_field *field = interface->fields; field && field->offset; field++) {
        if (!field->name)
            continue;
        fl_js_entry entry = {interface, NULL, field};
        JSValue get = fl_js_entry_function(ctx, entry, field->name, 0, JS_CFUNC_getter_magic);
        JSValue set = field->writable
                          ? fl_js_entry_function(ctx, entry, field->name, 1, JS_CFUNC_setter_magic)
                          : JS_UNDEFINED;
        JSAtom atom = JS_NewAtom(ctx, field->name);
        JS_DefinePropertyGetSet(ctx, prototype, atom, get, set, JS_PROP_CONFIGURABLE | JS_PROP_ENUMERABLE);
        JS_FreeAtom(ctx, atom);
    }
}

static void fill_class(JSContext *ctx, const fl_js_interface *interface, JSValueConst prototype,
                       JSValueConst constructor) {
    JS_SetConstructor(ctx, constructor, prototype);
    fl_js_put_tag(ctx, prototype, interface->name);
    define_fields(ctx, prototype, interface);
    fl_js_define_for(ctx, prototype, interface, interface->members);
    for (const fl_js_member *const *mixin = interface->mixins; mixin && *mixin; mixin++)
        fl_js_define_for(ctx, prototype, interface, *mixin);
    fl_js_define(ctx, constructor, interface->statics);
    if (interface->prepare)
        interface->prepare(ctx, prototype, constructor);
}

static fl_js_class *class_of(JSContext *ctx, const fl_js_interface *interface);

G_GNUC_NO_INLINE static fl_js_class *make_class(JSContext *ctx, const fl_js_interface *interface) {
    fl_script *script = fl_js_script(ctx);
    const fl_js_class *parent = interface->parent ? class_of(ctx, interface->parent) : NULL;
    FL_LOCAL(prototype, parent ? JS_NewObjectProto(ctx, parent->prototype) : JS_NewObject(ctx));
    FL_LOCAL(constructor, fl_js_entry_function(ctx, (fl_js_entry){.interface = interface}, interface->name,
                                               interface->least, JS_CFUNC_constructor_magic));
    if (parent)
        JS_SetPrototype(ctx, constructor, parent->constructor);
    size_t index = script->classes.count;
    if (!JS_IsObject(prototype) || !JS_IsObject(constructor) || !FL_RESERVE(script->classes, index + 1) ||
        !fl_map_put(&script->class_by_interface, (uintptr_t)interface, index + 1)) {
        JS_ThrowOutOfMemory(ctx);
        return NULL;
    }
    script->classes.items[script->classes.count++] =
        (fl_js_class){JS_DupValue(ctx, prototype), JS_DupValue(ctx, constructor), JS_UNDEFINED};
    fill_class(ctx, interface, prototype, constructor);
    return &script->classes.items[index];
}

/* Made on first use. The pointer is good until the next class is; NULL if it threw. */
static fl_js_class *class_of(JSContext *ctx, const fl_js_interface *interface) {
    fl_script *script = fl_js_script(ctx);
    size_t found = (size_t)fl_map_get(&script->class_by_interface, (uintptr_t)interface);
    return found ? &script->classes.items[found - 1] : make_class(ctx, interface);
}

JSValue fl_js_constructor(JSContext *ctx, const void *interface) {
    const fl_js_class *made = class_of(ctx, interface);
    return made ? JS_DupValue(ctx, made->constructor) : JS_EXCEPTION;
}

JSValue fl_js_prototype(JSContext *ctx, const fl_js_interface *interface) {
    const fl_js_class *made = class_of(ctx, interface);
    return made ? JS_DupValue(ctx, made->prototype) : JS_EXCEPTION;
}

void fl_js_expose(JSContext *ctx, JSValueConst object, const fl_js_interface *const *interfaces) {
    for (; *interfaces; interfaces++)
        fl_js_define_lazily(ctx, object, (*interfaces)->name, fl_js_constructor, *interfaces);
}

static size_t size_of(const fl_js_interface *interface) {
    while (interface && !interface->size)
        interface = interface->parent;
    return interface ? interface->size : sizeof(fl_js_object);
}

void *fl_js_new_blank(JSContext *ctx, const fl_js_interface *interface, JSValueConst prototype, size_t size) {
    const fl_js_class *own = class_of(ctx, interface);
    if (!own)
        return NULL;
    JSValue value = JS_NewObjectProtoClass(ctx, JS_IsObject(prototype) ? prototype : own->prototype,
                                           interface->exotic ? exotic_class : plain_class);
    fl_js_object *object = JS_IsException(value) ? NULL : js_malloc(ctx, size);
    if (!object) {
        JS_FreeValue(ctx, value);
        return NULL;
    }
    *object = (fl_js_object){interface, value};
    JS_SetOpaque(value, object);
    return object;
}

void *fl_js_new(JSContext *ctx, const fl_js_interface *interface, JSValueConst new_target) {
    FL_LOCAL(given, JS_IsObject(new_target) ? JS_GetPropertyStr(ctx, new_target, "prototype") : JS_UNDEFINED);
    size_t size = size_of(interface);
    fl_js_object *object = JS_IsException(given) ? NULL : fl_js_new_blank(ctx, interface, given, size);
    if (!object)
        return NULL;
    memset(object + 1, 0, size - sizeof *object);
    FOR_EACH_FIELD(field, interface)
    if (holds_value(field))
        *(JSValue *)member_of(object, field) = field->type == FL_JS_STRING ? JS_NewString(ctx, "")
                                               : field->name               ? JS_NULL
                                                                           : JS_UNDEFINED;
    return object;
}

void *fl_js_singleton(JSContext *ctx, const fl_js_interface *interface) {
    fl_js_class *made = class_of(ctx, interface);
    if (!made)
        return NULL;
    if (JS_IsObject(made->singleton))
        return struct_of(made->singleton);
    fl_js_object *object = fl_js_new(ctx, interface, JS_UNDEFINED);
    if (object)
        made->singleton = object->value;
    return object;
}

JSValue fl_js_singleton_value(JSContext *ctx, const void *interface) {
    const void *self = fl_js_singleton(ctx, interface);
    return self ? fl_js_retain(ctx, self) : JS_EXCEPTION;
}

const fl_js_interface *fl_js_interface_of(JSValueConst value) {
    const fl_js_object *object = struct_of(value);
    return object ? object->interface : NULL;
}

void *fl_js_unwrap(JSValueConst value, const fl_js_interface *interface) {
    fl_js_object *object = struct_of(value);
    for (const fl_js_interface *own = object ? object->interface : NULL; own; own = own->parent)
        if (own == interface)
            return object;
    return NULL;
}

void *fl_js_require(JSContext *ctx, JSValueConst value, const fl_js_interface *interface) {
    void *self = fl_js_unwrap(value, interface);
    if (!self)
        JS_ThrowTypeError(ctx, "the value is not of type '%s'", interface->name);
    return self;
}

JSValue fl_js_get_field(JSContext *ctx, const void *self, const fl_js_field *field) {
    const void *member = member_of(self, field);
    if (holds_value(field))
        return JS_DupValue(ctx, *(const JSValue *)member);
    return field->type == FL_JS_NUMBER ? JS_NewFloat64(ctx, *(const double *)member)
                                       : JS_NewBool(ctx, *(const bool *)member);
}

bool fl_js_set_field(JSContext *ctx, void *self, const fl_js_field *field, JSValueConst value) {
    void *member = member_of(self, field);
    if (field->type == FL_JS_NUMBER)
        return JS_ToFloat64(ctx, member, value) == 0;
    if (field->type == FL_JS_BOOL) {
        *(bool *)member = JS_ToBool(ctx, value);
        return true;
    }
    JSValue converted = field->type == FL_JS_STRING ? JS_ToString(ctx, value) : JS_DupValue(ctx, value);
    if (!JS_IsException(converted))
        fl_js_replace(ctx, member, converted);
    return !JS_IsException(converted);
}

bool fl_js_read_fields(JSContext *ctx, void *self, JSValueConst dictionary) {
    FOR_EACH_FIELD(field, ((fl_js_object *)self)->interface) {
        FL_LOCAL(value, field->name ? fl_js_option(ctx, dictionary, field->name) : JS_UNDEFINED);
        if (JS_IsException(value) || (!JS_IsUndefined(value) && !fl_js_set_field(ctx, self, field, value)))
            return false;
    }
    return true;
}

static void put_fields(JSContext *ctx, JSValueConst object, const void *self,
                       const fl_js_interface *interface) {
    if (interface->parent)
        put_fields(ctx, object, self, interface->parent);
    for (const fl_js_field *field = interface->fields; field && field->offset; field++)
        if (field->name)
            fl_js_put(ctx, object, field->name, fl_js_get_field(ctx, self, field));
}

JSValue fl_js_fields_object(JSContext *ctx, const void *self) {
    JSValue object = JS_NewObject(ctx);
    put_fields(ctx, object, self, ((const fl_js_object *)self)->interface);
    return object;
}

FL_BINDING(fl_js_fields_to_json) {
    return fl_js_fields_object(ctx, call->self);
}
