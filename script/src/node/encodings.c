/* Strings to bytes and back. As in Node, what an encoding cannot read is passed over and is no error. */
#include "node/buffer.h"
#include "web/bytes.h"

bool fl_node_read_encoding(JSContext *ctx, JSValueConst name, fl_node_encoding *encoding) {
    static const struct {
        const char *name;
        fl_node_encoding encoding;
    } known[] = {
        {"utf8", FL_NODE_UTF8},     {"utf-8", FL_NODE_UTF8},          {"hex", FL_NODE_HEX},
        {"base64", FL_NODE_BASE64}, {"base64url", FL_NODE_BASE64URL}, {"latin1", FL_NODE_LATIN1},
        {"binary", FL_NODE_LATIN1}, {"ascii", FL_NODE_ASCII},
    };
    if (!JS_IsString(name))
        return true;
    g_autofree char *text = fl_js_describe(ctx, name);
    for (size_t i = 0; i < FL_COUNT_OF(known); i++) {
        if (g_ascii_strcasecmp(text, known[i].name) == 0) {
            *encoding = known[i].encoding;
            return true;
        }
    }
    if (*text)
        fl_js_throw(ctx, FL_JS_TypeError, "ERR_UNKNOWN_ENCODING", "Unknown encoding: %s", text);
    return !*text;
}

static void append_byte(GByteArray *bytes, unsigned value) {
    g_byte_array_append(bytes, &(uint8_t){(uint8_t)value}, 1);
}

static void append_hex(GByteArray *bytes, const char *text) {
    for (; g_ascii_isxdigit(text[0]) && g_ascii_isxdigit(text[1]); text += 2)
        append_byte(bytes, (unsigned)(g_ascii_xdigit_value(text[0]) * 16 + g_ascii_xdigit_value(text[1])));
}

/* Either alphabet will do, and the padding may be missing. */
static void append_base64(GByteArray *bytes, const char *text) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    unsigned bits = 0, count = 0;
    for (; *text && *text != '='; text++) {
        const char *digit = strchr(digits, *text == '-' ? '+' : *text == '_' ? '/' : *text);
        if (!digit)
            continue;
        bits = bits << 6 | (unsigned)(digit - digits);
        count += 6;
        if (count >= 8) {
            count -= 8;
            append_byte(bytes, bits >> count);
        }
    }
}

static GByteArray *to_utf8(JSContext *ctx, JSValueConst string) {
    GString *text = fl_js_to_utf8(ctx, string);
    return text ? g_bytes_unref_to_array(g_string_free_to_bytes(text)) : NULL;
}

GByteArray *fl_node_encode(JSContext *ctx, JSValueConst string, fl_node_encoding encoding) {
    if (encoding == FL_NODE_UTF8)
        return to_utf8(ctx, string);
    bool by_code_unit = encoding == FL_NODE_LATIN1 || encoding == FL_NODE_ASCII;
    size_t length;
    const char *text = JS_ToCStringLen2(ctx, &length, string, by_code_unit);
    if (!text)
        return NULL;
    GByteArray *bytes = g_byte_array_sized_new((guint)length + 1);
    if (by_code_unit) {
        for (const char *at = text; at < text + length; at = g_utf8_next_char(at))
            append_byte(bytes, g_utf8_get_char(at));
    } else if (encoding == FL_NODE_HEX) {
        append_hex(bytes, text);
    } else {
        append_base64(bytes, text);
    }
    JS_FreeCString(ctx, text);
    return bytes;
}

static JSValue to_base64(JSContext *ctx, fl_node_bytes bytes, bool for_url) {
    g_autofree char *text = g_base64_encode(bytes.start, bytes.size);
    if (for_url)
        g_strdelimit(g_strdelimit(text, "+", '-'), "/", '_')[strcspn(text, "=")] = '\0';
    return JS_NewString(ctx, text);
}

JSValue fl_node_decode(JSContext *ctx, fl_node_bytes bytes, fl_node_encoding encoding) {
    if (encoding == FL_NODE_UTF8)
        return fl_js_from_utf8(ctx, (const char *)bytes.start, bytes.size);
    if (encoding == FL_NODE_BASE64 || encoding == FL_NODE_BASE64URL)
        return to_base64(ctx, bytes, encoding == FL_NODE_BASE64URL);
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < bytes.size; i++) {
        static const char digits[] = "0123456789abcdef";
        uint8_t byte = bytes.start[i];
        if (encoding == FL_NODE_HEX)
            g_string_append_len(text, (const char[]){digits[byte / 16], digits[byte % 16]}, 2);
        else
            g_string_append_unichar(text, encoding == FL_NODE_ASCII ? byte & 0x7FU : byte);
    }
    return JS_NewStringLen(ctx, text->str, text->len);
}

size_t fl_node_incomplete_tail(fl_node_bytes bytes, fl_node_encoding encoding) {
    if (encoding == FL_NODE_BASE64 || encoding == FL_NODE_BASE64URL)
        return bytes.size % 3;
    return encoding == FL_NODE_UTF8 ? fl_js_unfinished_utf8((const char *)bytes.start, bytes.size) : 0;
}
