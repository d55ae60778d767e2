/* A small Buffer: a Uint8Array with Node's conversions. */
#include "node/buffer.h"
#include "web/bytes.h"
#include "web/inspector.h"

#include <math.h>

/* As buffer.INSPECT_MAX_BYTES. */
enum { MOST_BYTES_SHOWN = 50 };

fl_node_bytes fl_node_bytes_of(JSContext *ctx, JSValueConst value) {
    size_t size;
    uint8_t *start = JS_IsObject(value) ? fl_js_typed_bytes(ctx, value, &size, &(size_t){0}) : NULL;
    if (!start && JS_IsObject(value))
        fl_js_discard(ctx, JS_EXCEPTION);
    return (fl_node_bytes){start, start ? size : 0};
}

/* From the arguments that Uint8Array takes. */
static JSValue construct_with(JSContext *ctx, int argc, JSValueConst *argv) {
    FL_LOCAL(constructor, fl_node_buffer_class(ctx, NULL));
    if (JS_IsException(constructor))
        return constructor;
    return JS_CallConstructor2(ctx, fl_js_builtin(ctx, FL_JS_Uint8Array), constructor, argc, argv);
}

JSValue fl_node_new_buffer(JSContext *ctx, fl_node_bytes bytes) {
    FL_LOCAL(store, bytes.start ? JS_NewArrayBufferCopy(ctx, bytes.start, bytes.size)
                                : JS_NewInt64(ctx, (int64_t)bytes.size));
    return JS_IsException(store) ? store : construct_with(ctx, 1, &store);
}

JSValue fl_node_contents(JSContext *ctx, fl_node_bytes bytes, fl_node_encoding encoding) {
    return encoding ? fl_node_decode(ctx, bytes, encoding) : fl_node_new_buffer(ctx, bytes);
}

static JSValue from_string(JSContext *ctx, JSValueConst string, JSValueConst name) {
    fl_node_encoding encoding = FL_NODE_UTF8;
    g_autoptr(GByteArray) bytes =
        fl_node_read_encoding(ctx, name, &encoding) ? fl_node_encode(ctx, string, encoding) : NULL;
    return bytes ? fl_node_new_buffer(ctx, (fl_node_bytes){bytes->data, bytes->len}) : JS_EXCEPTION;
}

JSValue fl_node_chunk(JSContext *ctx, JSValueConst data, JSValueConst encoding) {
    if (JS_IsString(data))
        return from_string(ctx, data, encoding);
    if (fl_node_bytes_of(ctx, data).start)
        return JS_DupValue(ctx, data);
    return fl_node_throw_type(ctx, "chunk",
                              "of type string or an instance of Buffer, TypedArray, or DataView", data);
}

static FL_BINDING(from) {
    if (JS_IsString(FL_ARG(0)))
        return from_string(ctx, FL_ARG(0), FL_ARG(1));
    if (!JS_IsObject(FL_ARG(0)))
        return fl_node_throw_type(
            ctx, "value", "of type string or an instance of Buffer, ArrayBuffer, or Array", FL_ARG(0));
    FL_LOCAL(data, JS_GetPropertyStr(ctx, FL_ARG(0), "data")); /* what toJSON() gives */
    if (JS_IsException(data))
        return data;
    return JS_IsArray(ctx, data) > 0 ? construct_with(ctx, 1, &data)
                                     : construct_with(ctx, call->argc, call->argv);
}

static FL_BINDING(alloc) {
    if (!JS_IsNumber(FL_ARG(0)))
        return fl_node_throw_type(ctx, "size", "of type number", FL_ARG(0));
    FL_LOCAL(buffer, construct_with(ctx, 1, call->argv));
    if (JS_IsException(buffer) || JS_IsUndefined(FL_ARG(1)))
        return JS_DupValue(ctx, buffer);
    if (JS_IsNumber(FL_ARG(1)))
        return fl_js_invoke(ctx, buffer, "fill", 1, call->argv + 1);
    FL_LOCAL(filling, fl_node_chunk(ctx, FL_ARG(1), FL_ARG(2)));
    if (JS_IsException(filling))
        return filling;
    fl_node_bytes pattern = fl_node_bytes_of(ctx, filling), bytes = fl_node_bytes_of(ctx, buffer);
    for (size_t i = 0; pattern.size && i < bytes.size; i++)
        bytes.start[i] = pattern.start[i % pattern.size];
    return JS_DupValue(ctx, buffer);
}

static FL_BINDING(construct) {
    return JS_IsNumber(FL_ARG(0)) ? alloc(ctx, call) : from(ctx, call);
}

static bool require_bytes(JSContext *ctx, JSValueConst value, const char *name, fl_node_bytes *bytes) {
    *bytes = fl_node_bytes_of(ctx, value);
    if (!bytes->start)
        fl_node_throw_type(ctx, name, "an instance of Buffer or Uint8Array", value);
    return bytes->start;
}

static FL_BINDING(concat) {
    if (JS_IsArray(ctx, FL_ARG(0)) <= 0)
        return fl_node_throw_type(ctx, "list", "an instance of Array", FL_ARG(0));
    FL_LOCAL(list, fl_js_list(ctx, FL_ARG(0)));
    uint64_t total = 0;
    fl_node_bytes part;
    for (uint32_t i = 0; i < fl_js_length(ctx, list); i++) {
        FL_LOCAL(item, JS_GetPropertyUint32(ctx, list, i));
        if (!require_bytes(ctx, item, "list", &part))
            return JS_EXCEPTION;
        total += part.size;
    }
    if (JS_IsException(list) || (!JS_IsUndefined(FL_ARG(1)) && JS_ToIndex(ctx, &total, FL_ARG(1)) != 0))
        return JS_EXCEPTION;
    JSValue buffer = fl_node_new_buffer(ctx, (fl_node_bytes){.size = (size_t)total});
    fl_node_bytes room = fl_node_bytes_of(ctx, buffer);
    for (uint32_t i = 0; room.size && i < fl_js_length(ctx, list); i++) {
        FL_LOCAL(item, JS_GetPropertyUint32(ctx, list, i));
        part = fl_node_bytes_of(ctx, item);
        size_t size = MIN(part.size, room.size);
        if (size)
            memcpy(room.start, part.start, size);
        room = (fl_node_bytes){room.start + size, room.size - size};
    }
    return buffer;
}

static FL_BINDING(is_buffer) {
    FL_LOCAL(constructor, fl_node_buffer_class(ctx, NULL));
    int is = JS_IsInstanceOf(ctx, FL_ARG(0), constructor);
    return is < 0 ? JS_EXCEPTION : JS_NewBool(ctx, is);
}

static FL_BINDING(byte_length) {
    FL_LOCAL(holder,
             JS_IsObject(FL_ARG(0)) ? JS_DupValue(ctx, FL_ARG(0)) : fl_node_chunk(ctx, FL_ARG(0), FL_ARG(1)));
    return JS_IsException(holder) ? holder : JS_GetPropertyStr(ctx, holder, "byteLength");
}

static size_t clamp_index(double index, size_t size) {
    return index > 0 ? (size_t)fmin(index, (double)size) : 0;
}

static FL_BINDING(to_string) {
    fl_node_encoding encoding = FL_NODE_UTF8;
    double start, end = INFINITY;
    fl_node_bytes bytes;
    if (!fl_node_read_encoding(ctx, FL_ARG(0), &encoding) || JS_ToFloat64(ctx, &start, FL_ARG(1)) != 0 ||
        (!JS_IsUndefined(FL_ARG(2)) && JS_ToFloat64(ctx, &end, FL_ARG(2)) != 0) ||
        !require_bytes(ctx, call->this_value, "this", &bytes))
        return JS_EXCEPTION;
    size_t last = clamp_index(end, bytes.size), first = clamp_index(start, last);
    return fl_node_decode(ctx, (fl_node_bytes){bytes.start + first, last - first}, encoding);
}

static FL_BINDING(to_json) {
    JSValue data = fl_js_list(ctx, call->this_value);
    if (JS_IsException(data))
        return data;
    JSValue object = JS_NewObject(ctx);
    fl_js_put(ctx, object, "type", JS_NewString(ctx, "Buffer"));
    fl_js_put(ctx, object, "data", data);
    return object;
}

static FL_BINDING(equals) {
    fl_node_bytes own, other;
    if (!require_bytes(ctx, call->this_value, "this", &own) ||
        !require_bytes(ctx, FL_ARG(0), "otherBuffer", &other))
        return JS_EXCEPTION;
    return JS_NewBool(ctx, own.size == other.size && memcmp(own.start, other.start, own.size) == 0);
}

static FL_BINDING(inspect) {
    fl_node_bytes bytes;
    if (!require_bytes(ctx, call->this_value, "this", &bytes))
        return JS_EXCEPTION;
    g_autoptr(GString) text = g_string_new("<Buffer ");
    fl_js_append_bytes(text, bytes.start, bytes.size, MOST_BYTES_SHOWN);
    return JS_NewString(ctx, g_string_append_c(text, '>')->str);
}

/* Unlike a Uint8Array's, it shares the memory. */
static FL_BINDING(slice) {
    return fl_js_invoke(ctx, call->this_value, "subarray", call->argc, call->argv);
}

static JSValue make_class(JSContext *ctx) {
    static const fl_js_member constructor = FL_METHOD("Buffer", 0, construct, 0);
    static const fl_js_member statics[] = {
        FL_METHOD("from", 0, from, 0),
        FL_METHOD("alloc", 0, alloc, 0),
        FL_METHOD("allocUnsafe", 0, alloc, 0),
        FL_METHOD("concat", 0, concat, 0),
        FL_METHOD("isBuffer", 0, is_buffer, 0),
        FL_METHOD("byteLength", 0, byte_length, 0),
        {0},
    };
    static const fl_js_member members[] = {
        FL_METHOD("toString", 0, to_string, 0),
        FL_METHOD("toJSON", 0, to_json, 0),
        FL_METHOD("equals", 0, equals, 0),
        FL_METHOD("slice", 0, slice, 0),
        {0},
    };
    JSValueConst parent = fl_js_builtin(ctx, FL_JS_Uint8Array);
    FL_LOCAL(inherited, JS_GetPropertyStr(ctx, parent, "prototype"));
    FL_LOCAL(prototype, JS_NewObjectProto(ctx, inherited));
    fl_js_define(ctx, prototype, members);
    JSAtom key = fl_js_custom_inspect_key(ctx);
    JS_DefinePropertyValue(ctx, prototype, key, fl_js_closure(ctx, inspect, 0, NULL),
                           JS_PROP_CONFIGURABLE | JS_PROP_WRITABLE);
    JS_FreeAtom(ctx, key);
    JSValue made = fl_node_function_class(ctx, &constructor, prototype);
    fl_js_define(ctx, made, statics);
    JS_SetPrototype(ctx, made, parent);
    return made;
}

typedef struct {
    fl_js_object object;
    JSValue constructor;
} buffer_state;

JSValue fl_node_buffer_class(JSContext *ctx, const void *unused) {
    (void)unused;
    static const fl_js_field fields[] = {FL_PRIVATE(buffer_state, constructor), {0}};
    static const fl_js_interface interface = {
        .name = "BufferState", .size = sizeof(buffer_state), .fields = fields};
    buffer_state *state = fl_js_singleton(ctx, &interface);
    if (state && JS_IsUndefined(state->constructor))
        fl_js_replace(ctx, &state->constructor, make_class(ctx));
    return state ? JS_DupValue(ctx, state->constructor) : JS_EXCEPTION;
}
