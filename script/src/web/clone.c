/* There is only one realm, so serializing and deserializing are one step: a copy. */
#include "web/clone.h"

#include "web/dom_exception.h"
#include "web/globals.h"
#include "web/kinds.h"

#include <stdlib.h>

/* V8 runs out of stack between 2,000 and 5,000 levels. */
enum { DEEPEST = 3000 };
/* Prices, in units of FL_COST_CLONED_VALUE, which is an array's element. */
enum { PROPERTY_PRICE = 4, OBJECT_PRICE = 7, CALL_PRICE = 45, BYTES_PER_UNIT = 50 };

typedef struct {
    JSValue original, copy;
} pair;

typedef struct {
    JSContext *ctx;
    const fl_js_kinds *kinds;
    FL_ARRAY(pair) pairs; /* they keep each original alive, so that no other object gets its address */
    fl_map by_original;   /* to an index, plus 1 */
    int depth;
    size_t price;
} cloner;

static JSValue copy_value(cloner *self, JSValueConst value);

static JSValue refuse(JSContext *ctx, const char *what) {
    return fl_js_throw_dom(ctx, "DataCloneError", "%s could not be cloned.", what);
}

/* V8 names a function by its source, and a symbol by its description. */
static JSValue refuse_by_text(JSContext *ctx, JSValueConst value) {
    FL_LOCAL(source, fl_js_invoke(ctx, value, "toString", 0, NULL));
    FL_TEXT(text, source);
    return text ? refuse(ctx, text) : JS_EXCEPTION;
}

static JSValue refuse_object(JSContext *ctx, JSValueConst object) {
    const fl_js_interface *interface = fl_js_interface_of(object);
    FL_LOCAL(tag, fl_js_class_get(ctx, object, "@@toStringTag"));
    FL_TEXT(name, JS_IsException(tag) || JS_IsString(tag) ? tag : JS_NULL);
    if (!name)
        return JS_EXCEPTION;
    g_autofree char *what = interface ? g_strdup_printf("%s object", interface->name)
                                      : g_strdup_printf("#<%s>", JS_IsString(tag) ? name : "Object");
    return refuse(ctx, what);
}

static const pair *find(const cloner *self, JSValueConst original) {
    size_t found = (size_t)fl_map_get(&self->by_original, (uintptr_t)JS_VALUE_GET_PTR(original));
    return found ? &self->pairs.items[found - 1] : NULL;
}

static bool remember(cloner *self, JSValueConst original, JSValueConst copy) {
    JSContext *ctx = self->ctx;
    if (JS_IsException(copy))
        return false;
    size_t count = self->pairs.count + 1;
    if (!FL_RESERVE(self->pairs, count) ||
        !fl_map_put(&self->by_original, (uintptr_t)JS_VALUE_GET_PTR(original), count)) {
        JS_ThrowOutOfMemory(ctx);
        return false;
    }
    self->pairs.items[self->pairs.count++] = (pair){JS_DupValue(ctx, original), JS_DupValue(ctx, copy)};
    return true;
}

/* NULL, with nothing thrown, if it is detached. */
static uint8_t *bytes_of(JSContext *ctx, JSValueConst buffer, size_t *size) {
    uint8_t *bytes = JS_GetArrayBuffer(ctx, size, buffer);
    if (!bytes)
        fl_js_discard(ctx, JS_EXCEPTION);
    return bytes;
}

static JSValue refuse_detached(JSContext *ctx) {
    return refuse(ctx, "An ArrayBuffer is detached and");
}

static JSValue copy_buffer(cloner *self, JSValueConst buffer) {
    size_t size;
    const uint8_t *bytes = bytes_of(self->ctx, buffer, &size);
    self->price += size / BYTES_PER_UNIT;
    return bytes ? JS_NewArrayBufferCopy(self->ctx, bytes, size) : refuse_detached(self->ctx);
}

static JSValue copy_view(cloner *self, JSValueConst view, fl_js_kind kind) {
    JSContext *ctx = self->ctx;
    FL_LOCAL(buffer, fl_js_class_get(ctx, view, "buffer"));
    FL_LOCAL(copy, copy_value(self, buffer));
    FL_LOCAL(offset, JS_IsException(copy) ? copy : fl_js_class_get(ctx, view, "byteOffset"));
    const char *extent = kind == FL_JS_KIND_DATA_VIEW ? "byteLength" : "length";
    FL_LOCAL(length, JS_IsException(offset) ? offset : fl_js_class_get(ctx, view, extent));
    if (JS_IsException(length))
        return length;
    JSValue arguments[] = {copy, offset, length};
    return kind == FL_JS_KIND_DATA_VIEW
               ? JS_CallConstructor(ctx, fl_js_builtin(ctx, FL_JS_DataView), 3, arguments)
               : JS_NewTypedArray(ctx, 3, arguments, fl_js_element_type(self->kinds, view));
}

static JSValue copy_boxed(cloner *self, JSValueConst boxed) {
    JSContext *ctx = self->ctx;
    FL_LOCAL(primitive, fl_js_class_call(ctx, boxed, "valueOf", 0, NULL));
    if (JS_IsSymbol(primitive))
        return refuse_object(ctx, boxed);
    return JS_IsException(primitive)
               ? primitive
               : JS_Call(ctx, fl_js_builtin(ctx, FL_JS_Object), JS_UNDEFINED, 1, &primitive);
}

/* An error keeps its type only if that is one of the language's. */
static JSValue make_error(JSContext *ctx, JSValueConst error) {
    static const fl_js_builtin_id types[] = {FL_JS_EvalError,   FL_JS_RangeError, FL_JS_ReferenceError,
                                             FL_JS_SyntaxError, FL_JS_TypeError,  FL_JS_URIError};
    FL_LOCAL(name, JS_GetPropertyStr(ctx, error, "name"));
    if (JS_IsException(name))
        return name;
    fl_js_builtin_id type = FL_JS_Error;
    for (size_t i = 0; i < FL_COUNT_OF(types); i++) {
        FL_LOCAL(known, fl_js_own_value(ctx, fl_js_builtin(ctx, types[i]), "name"));
        type = JS_StrictEq(ctx, name, known) ? types[i] : type;
    }
    FL_LOCAL(message, fl_js_own_value(ctx, error, "message"));
    return JS_CallConstructor(ctx, fl_js_builtin(ctx, type), 1, &message);
}

static JSValue copy_host_object(JSContext *ctx, JSValueConst object) {
    const void *exception = fl_js_unwrap(object, &fl_js_dom_exception_interface);
    if (!exception)
        return refuse_object(ctx, object);
    FL_LOCAL(fields, fl_js_fields_object(ctx, exception));
    void *copy = fl_js_new(ctx, &fl_js_dom_exception_interface, JS_UNDEFINED);
    if (!copy)
        return JS_EXCEPTION;
    FL_LOCAL(kept, fl_js_value_of(copy));
    return fl_js_read_fields(ctx, copy, fields) ? JS_DupValue(ctx, kept) : JS_EXCEPTION;
}

/* The copy, without the values in it, any of which may lead back to the original. */
static JSValue make_shell(cloner *self, JSValueConst object, fl_js_kind kind) {
    JSContext *ctx = self->ctx;
    switch (kind) {
    case FL_JS_KIND_PLAIN:
        return JS_StrictEq(ctx, object, fl_js_script(ctx)->global) ? refuse_object(ctx, object)
                                                                   : JS_NewObject(ctx);
    case FL_JS_KIND_ARRAY:
        return JS_NewArray(ctx);
    case FL_JS_KIND_MAP:
    case FL_JS_KIND_SET:
        return JS_CallConstructor(ctx, fl_js_builtin(ctx, kind == FL_JS_KIND_MAP ? FL_JS_Map : FL_JS_Set), 0,
                                  NULL);
    case FL_JS_KIND_DATE:
    case FL_JS_KIND_REGEXP:
        return JS_CallConstructor(
            ctx, fl_js_builtin(ctx, kind == FL_JS_KIND_DATE ? FL_JS_Date : FL_JS_RegExp), 1, &object);
    case FL_JS_KIND_BOXED:
        return copy_boxed(self, object);
    case FL_JS_KIND_ERROR:
        return make_error(ctx, object);
    case FL_JS_KIND_BUFFER:
        return copy_buffer(self, object);
    case FL_JS_KIND_TYPED_ARRAY:
    case FL_JS_KIND_DATA_VIEW:
        return copy_view(self, object, kind);
    case FL_JS_KIND_HOST:
        return copy_host_object(ctx, object);
    case FL_JS_KIND_FUNCTION:
        return refuse_by_text(ctx, object);
    default:
        return refuse_object(ctx, object);
    }
}

/* A getter may have deleted the property since the keys were listed. */
static bool copy_property(cloner *self, JSValueConst from, JSValueConst to, JSAtom key, int flags) {
    JSContext *ctx = self->ctx;
    int found = JS_GetOwnProperty(ctx, NULL, from, key);
    if (found <= 0)
        return found == 0;
    FL_LOCAL(value, JS_GetProperty(ctx, from, key));
    JSValue copy = copy_value(self, value);
    return !JS_IsException(copy) && JS_DefinePropertyValue(ctx, to, key, copy, flags) >= 0;
}

static bool fill_properties(cloner *self, JSValueConst from, JSValueConst to, size_t price_each) {
    g_auto(fl_js_keys) keys = {0};
    bool ok = fl_js_own_keys(self->ctx, from, JS_GPN_STRING_MASK | JS_GPN_ENUM_ONLY, &keys);
    self->price += keys.count * price_each;
    for (uint32_t i = 0; ok && i < keys.count; i++)
        ok = copy_property(self, from, to, keys.items[i].atom, JS_PROP_C_W_E);
    return ok;
}

static bool fill_array(cloner *self, JSValueConst from, JSValueConst to) {
    JSContext *ctx = self->ctx;
    uint32_t length = fl_js_length(ctx, from);
    return fill_properties(self, from, to, 1) &&
           JS_SetPropertyStr(ctx, to, "length", JS_NewUint32(ctx, length)) >= 0;
}

static bool fill_error(cloner *self, JSValueConst from, JSValueConst to) {
    static const char *const names[] = {"stack", "cause"};
    bool ok = true;
    for (size_t i = 0; ok && i < FL_COUNT_OF(names); i++) {
        JSAtom key = JS_NewAtom(self->ctx, names[i]);
        ok = copy_property(self, from, to, key, JS_PROP_CONFIGURABLE | JS_PROP_WRITABLE);
        JS_FreeAtom(self->ctx, key);
    }
    return ok;
}

static JSValue copy_element(cloner *self, JSValueConst array, uint32_t index) {
    JSContext *ctx = self->ctx;
    FL_LOCAL(element, JS_GetPropertyUint32(ctx, array, index));
    self->price += PROPERTY_PRICE;
    return copy_value(self, element);
}

static bool fill_collection(cloner *self, JSValueConst from, JSValueConst to, bool is_map) {
    JSContext *ctx = self->ctx;
    FL_LOCAL(items, fl_js_collection_items(ctx, from, UINT32_MAX));
    FL_LOCAL(add, JS_IsException(items) ? items : fl_js_class_get(ctx, to, is_map ? "set" : "add"));
    bool ok = !JS_IsException(add);
    for (uint32_t i = 0, count = fl_js_length(ctx, items); ok && i < count; i++) {
        FL_LOCAL(entry, is_map ? JS_GetPropertyUint32(ctx, items, i) : JS_UNDEFINED);
        FL_LOCAL(key, is_map ? copy_element(self, entry, 0) : copy_element(self, items, i));
        FL_LOCAL(value,
                 is_map && !JS_IsException(key) ? copy_element(self, entry, 1) : JS_DupValue(ctx, key));
        FL_LOCAL(result, JS_IsException(value) ? value : JS_Call(ctx, add, to, 2, (JSValue[]){key, value}));
        ok = !JS_IsException(result);
    }
    return ok;
}

static bool fill(cloner *self, JSValueConst from, JSValueConst to, fl_js_kind kind) {
    switch (kind) {
    case FL_JS_KIND_PLAIN:
        return fill_properties(self, from, to, PROPERTY_PRICE);
    case FL_JS_KIND_ARRAY:
        return fill_array(self, from, to);
    case FL_JS_KIND_MAP:
    case FL_JS_KIND_SET:
        return fill_collection(self, from, to, kind == FL_JS_KIND_MAP);
    case FL_JS_KIND_ERROR:
    case FL_JS_KIND_HOST:
        return fill_error(self, from, to);
    default:
        return true;
    }
}

/* Strings are immutable, so ours are shared. V8 copies them. */
static JSValue copy_primitive(cloner *self, JSValueConst value) {
    JSContext *ctx = self->ctx;
    if (JS_IsString(value)) {
        FL_LOCAL(length, JS_GetPropertyStr(ctx, value, "length"));
        self->price += JS_IsException(length) ? 0 : (size_t)JS_VALUE_GET_INT(length) / BYTES_PER_UNIT;
    }
    return JS_IsSymbol(value) ? refuse_by_text(ctx, value) : JS_DupValue(ctx, value);
}

/* Passes JS_EXCEPTION on. */
static JSValue copy_value(cloner *self, JSValueConst value) {
    JSContext *ctx = self->ctx;
    if (!JS_IsObject(value))
        return copy_primitive(self, value);
    const pair *known = find(self, value);
    if (known)
        return JS_DupValue(ctx, known->copy);
    if (self->depth == DEEPEST)
        return JS_ThrowRangeError(ctx, "Maximum call stack size exceeded");
    self->price += OBJECT_PRICE;
    self->depth++;
    fl_js_kind kind = fl_js_kind_of(ctx, self->kinds, value);
    JSValue copy = make_shell(self, value, kind);
    if (!remember(self, value, copy) || !fill(self, value, copy, kind))
        fl_js_replace(ctx, &copy, JS_EXCEPTION);
    self->depth--;
    return copy;
}

/* QuickJS cannot hand a buffer's memory to another, so it is copied, but at no charge. */
static JSValue make_room_for(JSContext *ctx, JSValueConst buffer) {
    size_t size;
    if (!bytes_of(ctx, buffer, &size))
        return refuse_detached(ctx);
    fl_js_heap *heap = &fl_js_script(ctx)->heap;
    bool was_observing = heap->observing;
    heap->observing = true;
    JSValue room = JS_NewArrayBufferCopy(ctx, NULL, size);
    heap->observing = was_observing;
    return room;
}

static JSValue stand_in_for(cloner *self, JSValueConst item, uint32_t index) {
    JSContext *ctx = self->ctx;
    if (!JS_IsObject(item))
        return JS_ThrowTypeError(ctx, "Value at index %u of the transfer list is not an object.", index);
    if (find(self, item))
        return fl_js_throw_dom(ctx, "DataCloneError", "Value at index %u is a duplicate of an earlier one.",
                               index);
    if (fl_js_kind_of(ctx, self->kinds, item) == FL_JS_KIND_BUFFER)
        return make_room_for(ctx, item);
    if (fl_js_unwrap(item, &fl_js_port_interface))
        return JS_DupValue(ctx, item);
    return fl_js_throw_dom(ctx, "DataCloneError", "Value at index %u does not have a transferable type.",
                           index);
}

static bool begin_transfer(cloner *self, JSValueConst list) {
    JSContext *ctx = self->ctx;
    for (uint32_t i = 0, count = fl_js_length(ctx, list); i < count; i++) {
        FL_LOCAL(item, JS_GetPropertyUint32(ctx, list, i));
        FL_LOCAL(stand_in, stand_in_for(self, item, i));
        if (!remember(self, item, stand_in))
            return false;
    }
    return true;
}

/* Bytes move last: a getter may have changed them, and a failed clone leaves every buffer as it was. */
static bool finish_transfer(cloner *self, size_t count) {
    JSContext *ctx = self->ctx;
    for (size_t i = 0; i < count; i++) {
        pair moved = self->pairs.items[i];
        if (fl_js_kind_of(ctx, self->kinds, moved.original) != FL_JS_KIND_BUFFER)
            continue;
        size_t size, room;
        const uint8_t *from = bytes_of(ctx, moved.original, &size);
        uint8_t *to = bytes_of(ctx, moved.copy, &room);
        if (!from || !to) {
            refuse_detached(ctx);
            return false;
        }
        memcpy(to, from, MIN(size, room));
        JS_DetachArrayBuffer(ctx, moved.original);
    }
    return true;
}

static JSValue copy_graph(cloner *self, JSValueConst value, JSValueConst transfer) {
    JSContext *ctx = self->ctx;
    self->kinds = fl_js_get_kinds(ctx);
    bool began = self->kinds && begin_transfer(self, transfer);
    size_t transferred = self->pairs.count;
    JSValue copy = began ? copy_value(self, value) : JS_EXCEPTION;
    if (!JS_IsException(copy) && !finish_transfer(self, transferred))
        fl_js_replace(ctx, &copy, JS_EXCEPTION);
    for (size_t i = 0; i < self->pairs.count; i++) {
        JS_FreeValue(ctx, self->pairs.items[i].original);
        JS_FreeValue(ctx, self->pairs.items[i].copy);
    }
    free(self->pairs.items);
    fl_map_release(&self->by_original);
    return copy;
}

JSValue fl_js_clone(JSContext *ctx, JSValueConst value, JSValueConst transfer) {
    cloner self = {.ctx = ctx};
    JSValue copy = JS_IsObject(value) || JS_IsObject(transfer) ? copy_graph(&self, value, transfer)
                                                               : copy_primitive(&self, value);
    if (self.price)
        fl_loop_charge(fl_js_loop(ctx), FL_COST_CLONED_VALUE, self.price);
    return copy;
}

static FL_BINDING(structured_clone) {
    FL_LOCAL(transfer, fl_js_option(ctx, FL_ARG(1), "transfer"));
    if (!JS_IsUndefined(transfer) && !JS_IsException(transfer))
        fl_js_replace(ctx, &transfer, fl_js_list(ctx, transfer));
    fl_loop_charge(call->script->loop, FL_COST_CLONED_VALUE, CALL_PRICE);
    return JS_IsException(transfer) ? transfer : fl_js_clone(ctx, FL_ARG(0), transfer);
}

void fl_js_install_clone(JSContext *ctx, JSValueConst global) {
    static const fl_js_member functions[] = {FL_METHOD("structuredClone", 1, structured_clone, 0), {0}};
    fl_js_define(ctx, global, functions);
}
