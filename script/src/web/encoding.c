/* TextEncoder and TextDecoder, for UTF-8 (https://encoding.spec.whatwg.org/#api), and atob() and btoa(). */
#include "frameloop/dom.h"
#include "web/bytes.h"
#include "web/dom_exception.h"
#include "web/globals.h"

static FL_BINDING(get_encoding) {
    return JS_NewString(ctx, "utf-8");
}

static FL_BINDING(construct_encoder) {
    const void *self = fl_js_new(ctx, call->interface, call->this_value);
    return fl_js_value_of(self);
}

static FL_BINDING(encode) {
    g_autoptr(GString) text = JS_IsUndefined(FL_ARG(0)) ? g_string_new(NULL) : fl_js_to_utf8(ctx, FL_ARG(0));
    return text ? fl_js_uint8_array(ctx, JS_NewArrayBufferCopy(ctx, (uint8_t *)text->str, text->len))
                : JS_EXCEPTION;
}

static FL_BINDING(encode_into) {
    g_autoptr(GString) text = fl_js_to_utf8(ctx, FL_ARG(0));
    size_t room, item_size;
    uint8_t *bytes = text ? fl_js_typed_bytes(ctx, FL_ARG(1), &room, &item_size) : NULL;
    if (!bytes || item_size != 1)
        return bytes ? JS_ThrowTypeError(ctx, "encodeInto: the destination is not a Uint8Array")
                     : JS_EXCEPTION;
    size_t written = MIN(text->len, room);
    written -= fl_js_unfinished_utf8(text->str, written);
    memcpy(bytes, text->str, written);
    FL_LOCAL(taken, JS_NewStringLen(ctx, text->str, written));
    JSValue result = JS_NewObject(ctx);
    fl_js_put(ctx, result, "read", JS_GetPropertyStr(ctx, taken, "length"));
    fl_js_put(ctx, result, "written", JS_NewInt64(ctx, (int64_t)written));
    return result;
}

static const fl_js_member encoder_members[] = {
    FL_GETTER("encoding", get_encoding, 0),
    FL_METHOD("encode", 0, encode, 0),
    FL_METHOD("encodeInto", 2, encode_into, 0),
    {0},
};

static const fl_js_interface encoder_interface = {
    .name = "TextEncoder", .construct = construct_encoder, .members = encoder_members};

typedef struct {
    fl_js_object object;
    bool fatal, keeps_mark;
    bool midway;  /* a stream has given text, so that it is too late for a byte-order mark */
    char held[3]; /* the start of a character that the next chunk ends */
    size_t held_size;
} decoder;

static bool check_label(JSContext *ctx, JSValueConst value) {
    FL_TEXT(label, value);
    g_autofree char *name = label ? g_strstrip(g_ascii_strdown(label, -1)) : NULL;
    if (name &&
        fl_has_token("utf-8 utf8 unicode-1-1-utf-8 unicode11utf8 unicode20utf8 x-unicode20utf8", name))
        return true;
    if (name)
        fl_js_throw(ctx, FL_JS_RangeError, "ERR_ENCODING_NOT_SUPPORTED",
                    "TextDecoder: the encoding \"%s\" is not supported; frameloop decodes only UTF-8", label);
    return false;
}

static FL_BINDING(construct_decoder) {
    bool accepted = JS_IsUndefined(FL_ARG(0)) || check_label(ctx, FL_ARG(0));
    void *self = accepted ? fl_js_new(ctx, call->interface, call->this_value) : NULL;
    FL_LOCAL(kept, fl_js_value_of(self));
    return self && fl_js_read_fields(ctx, self, FL_ARG(1)) ? JS_DupValue(ctx, kept) : JS_EXCEPTION;
}

static FL_BINDING(decode) {
    decoder *self = call->self;
    bool streams = false;
    if (!fl_js_option_bool(ctx, FL_ARG(1), "stream", &streams))
        return JS_EXCEPTION;
    g_autoptr(GString) bytes =
        JS_IsUndefined(FL_ARG(0)) ? g_string_new(NULL) : fl_js_copy_bytes(ctx, FL_ARG(0));
    if (!bytes)
        return fl_js_throw(ctx, FL_JS_TypeError, "ERR_INVALID_ARG_TYPE",
                           "decode: the input is not an ArrayBuffer or a view of one");
    g_string_prepend_len(bytes, self->held, (gssize)self->held_size);
    self->held_size = streams ? fl_js_unfinished_utf8(bytes->str, bytes->len) : 0;
    size_t size = bytes->len - self->held_size;
    memcpy(self->held, bytes->str + size, self->held_size);
    bool keeps_mark = self->keeps_mark || self->midway;
    self->midway = streams && (self->midway || size);
    if (self->fatal && !fl_js_is_utf8(bytes->str, size))
        return fl_js_throw(ctx, FL_JS_TypeError, "ERR_ENCODING_INVALID_ENCODED_DATA",
                           "decode: the input is not valid UTF-8");
    return (keeps_mark ? fl_js_from_utf8 : fl_js_from_utf8_file)(ctx, bytes->str, size);
}

static const fl_js_interface decoder_interface = {
    .name = "TextDecoder",
    .size = sizeof(decoder),
    .construct = construct_decoder,
    .fields = (const fl_js_field[]){FL_FIELD("fatal", BOOL, decoder, fatal),
                                    FL_FIELD("ignoreBOM", BOOL, decoder, keeps_mark),
                                    {0}},
    .members = (const fl_js_member[]){FL_GETTER("encoding", get_encoding, 0),
                                      FL_METHOD("decode", 0, decode, 0),
                                      {0}},
};

static FL_BINDING(to_base64) {
    g_autoptr(GString) text = fl_js_to_utf8(ctx, FL_ARG(0));
    if (!text)
        return JS_EXCEPTION;
    gsize size;
    g_autofree char *bytes =
        g_convert(text->str, (gssize)text->len, "ISO-8859-1", "UTF-8", NULL, &size, NULL);
    if (!bytes)
        return fl_js_throw_dom(ctx, "InvalidCharacterError", "btoa: the string has a character above U+00FF");
    g_autofree char *encoded = g_base64_encode((guchar *)bytes, size);
    return JS_NewString(ctx, encoded);
}

static FL_BINDING(from_base64) {
    g_autoptr(GString) bytes = fl_js_to_utf8(ctx, FL_ARG(0));
    if (!bytes)
        return JS_EXCEPTION;
    if (!fl_base64_decode(bytes->str, &bytes->len))
        return fl_js_throw_dom(ctx, "InvalidCharacterError", "atob: the string is not base64");
    gsize size;
    g_autofree char *text =
        g_convert(bytes->str, (gssize)bytes->len, "UTF-8", "ISO-8859-1", NULL, &size, NULL);
    return text ? JS_NewStringLen(ctx, text, size) : JS_ThrowOutOfMemory(ctx);
}

void fl_js_install_encoding(JSContext *ctx, JSValueConst global) {
    static const fl_js_interface *const interfaces[] = {&encoder_interface, &decoder_interface, NULL};
    static const fl_js_member functions[] = {
        FL_METHOD("atob", 1, from_base64, 0), FL_METHOD("btoa", 1, to_base64, 0), {0}};
    fl_js_expose(ctx, global, interfaces);
    fl_js_define(ctx, global, functions);
}
