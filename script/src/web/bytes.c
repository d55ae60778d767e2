#include "web/bytes.h"

#define REPLACEMENT "\xEF\xBF\xBD"
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

/* QuickJS writes one as three bytes, which is the size of its replacement too. */
void fl_js_replace_surrogates(GString *text) {
    char *end = text->str + text->len;
    for (char *lead = text->str; (lead = memchr(lead, 0xED, (size_t)(end - lead))); lead++)
        if (end - lead >= 3 && (uint8_t)lead[1] >= 0xA0)
            memcpy(lead, (const uint8_t[]){0xEF, 0xBF, 0xBD}, 3);
}

GString *fl_js_to_utf8(JSContext *ctx, JSValueConst value) {
    FL_TEXT(text, value);
    GString *result = text ? g_string_new_len(text, (gssize)text_length) : NULL;
    if (result)
        fl_js_replace_surrogates(result);
    return result;
}

JSValue fl_js_to_well_formed(JSContext *ctx, JSValueConst value) {
    g_autoptr(GString) text = fl_js_to_utf8(ctx, value);
    return text ? JS_NewStringLen(ctx, text->str, text->len) : JS_EXCEPTION;
}

/* GLib takes a NUL for an error. */
static size_t valid_size(const char *bytes, size_t size) {
    const char *at = bytes, *end = bytes + size;
    while (at < end && !g_utf8_validate_len(at, (size_t)(end - at), &at) && !*at)
        at++;
    return (size_t)(at - bytes);
}

bool fl_js_is_utf8(const char *bytes, size_t size) {
    return valid_size(bytes, size) == size;
}

/* Whether more bytes could make a character of these. One of the two extreme endings always does. */
static bool is_unfinished(const char *bytes, size_t size) {
    char low[] = "\x80\x80\x80\x80", high[] = "\xBF\xBF\xBF\xBF";
    memcpy(low, bytes, size);
    memcpy(high, bytes, size);
    return valid_size(bytes, size) == 0 && (valid_size(low, 4) || valid_size(high, 4));
}

size_t fl_js_unfinished_utf8(const char *bytes, size_t size) {
    size_t count = MIN(size, 3);
    while (count && !is_unfinished(bytes + size - count, count))
        count--;
    return count;
}

/* g_utf8_make_valid() replaces every byte of a character that was cut short, and the web the whole of it. */
JSValue fl_js_from_utf8(JSContext *ctx, const char *bytes, size_t size) {
    if (fl_js_is_utf8(bytes, size))
        return JS_NewStringLen(ctx, bytes, size);
    g_autoptr(GString) text = g_string_sized_new(size);
    for (size_t at = 0; at < size;) {
        size_t good = valid_size(bytes + at, size - at), bad = MIN(size - at - good, 3);
        while (bad > 1 && !is_unfinished(bytes + at + good, bad))
            bad--;
        g_string_append_len(text, bytes + at, (gssize)good);
        g_string_append(text, bad ? REPLACEMENT : "");
        at += good + bad;
    }
    return JS_NewStringLen(ctx, text->str, text->len);
}

JSValue fl_js_from_utf8_file(JSContext *ctx, const char *bytes, size_t size) {
    size_t mark = strlen(BYTE_ORDER_MARK);
    size_t skipped = size >= mark && memcmp(bytes, BYTE_ORDER_MARK, mark) == 0 ? mark : 0;
    return fl_js_from_utf8(ctx, bytes + skipped, size - skipped);
}

static bool read_index(JSContext *ctx, JSValueConst object, const char *name, size_t *index) {
    FL_LOCAL(value, JS_GetPropertyStr(ctx, object, name));
    uint64_t read = 0;
    bool done = JS_ToIndex(ctx, &read, value) == 0;
    *index = (size_t)read;
    return done;
}

/* For an array that follows the size of its buffer, QuickJS gives the size that it was made with. */
uint8_t *fl_js_typed_bytes(JSContext *ctx, JSValueConst array, size_t *size, size_t *item_size) {
    size_t offset, whole;
    FL_LOCAL(buffer, JS_GetTypedArrayBuffer(ctx, array, &offset, size, item_size));
    uint8_t *bytes = JS_IsException(buffer) ? NULL : JS_GetArrayBuffer(ctx, &whole, buffer);
    if (!bytes)
        return NULL;
    offset = MIN(offset, whole);
    size_t room = (whole - offset) / *item_size * *item_size;
    FL_LOCAL(beyond,
             *size < room ? JS_GetPropertyUint32(ctx, array, (uint32_t)(*size / *item_size)) : JS_UNDEFINED);
    if (*size > room || !JS_IsUndefined(beyond))
        *size = room;
    return bytes + offset;
}

/* QuickJS has no call for a DataView, so the answers may be a script's own. */
static JSValue buffer_of(JSContext *ctx, JSValueConst value, size_t *offset, size_t *size) {
    if (JS_IsInstanceOf(ctx, value, fl_js_builtin(ctx, FL_JS_DataView)) <= 0)
        return JS_GetArrayBuffer(ctx, size, value) ? JS_DupValue(ctx, value) : JS_EXCEPTION;
    return read_index(ctx, value, "byteOffset", offset) && read_index(ctx, value, "byteLength", size)
               ? JS_GetPropertyStr(ctx, value, "buffer")
               : JS_EXCEPTION;
}

GString *fl_js_copy_bytes(JSContext *ctx, JSValueConst value) {
    size_t offset = 0, size = 0, whole = 0;
    const uint8_t *items = fl_js_typed_bytes(ctx, value, &size, &(size_t){0});
    if (items)
        return g_string_new_len((const char *)items, (gssize)size);
    fl_js_discard(ctx, JS_EXCEPTION);
    FL_LOCAL(buffer, buffer_of(ctx, value, &offset, &size));
    const char *bytes = JS_IsException(buffer) ? NULL : (char *)JS_GetArrayBuffer(ctx, &whole, buffer);
    if (bytes && offset <= whole && size <= whole - offset)
        return g_string_new_len(bytes + offset, (gssize)size);
    fl_js_discard(ctx, JS_EXCEPTION);
    return NULL;
}

JSValue fl_js_uint8_array(JSContext *ctx, JSValue buffer) {
    FL_LOCAL(kept, buffer);
    return JS_IsException(kept) ? kept
                                : JS_CallConstructor(ctx, fl_js_builtin(ctx, FL_JS_Uint8Array), 1, &kept);
}
