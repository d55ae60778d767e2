/* Between JavaScript's strings and buffers, and bytes. */
#ifndef FL_JS_BYTES_H
#define FL_JS_BYTES_H

#include "runtime/runtime.h"

/* A lone surrogate is no UTF-8, and becomes U+FFFD. */
void fl_js_replace_surrogates(GString *text);
/* A value as valid UTF-8, with U+FFFD for each lone surrogate. NULL if converting it threw. */
GString *fl_js_to_utf8(JSContext *ctx, JSValueConst value);
/* The same as a string, which Web IDL calls a USVString. */
JSValue fl_js_to_well_formed(JSContext *ctx, JSValueConst value);
/* Decodes UTF-8, with U+FFFD for each error. */
JSValue fl_js_from_utf8(JSContext *ctx, const char *bytes, size_t size);
/* The same, less a byte-order mark. */
JSValue fl_js_from_utf8_file(JSContext *ctx, const char *bytes, size_t size);
bool fl_js_is_utf8(const char *bytes, size_t size);
/* How many of the last bytes begin a character that they do not finish. */
size_t fl_js_unfinished_utf8(const char *bytes, size_t size);

/* Those of a typed array, until JavaScript next runs. NULL, having thrown, for any other value. */
uint8_t *fl_js_typed_bytes(JSContext *ctx, JSValueConst array, size_t *size, size_t *item_size);
/* What an ArrayBuffer or a view of one holds. NULL, with nothing thrown, for any other value. */
GString *fl_js_copy_bytes(JSContext *ctx, JSValueConst value);
/* Takes over the ArrayBuffer. */
JSValue fl_js_uint8_array(JSContext *ctx, JSValue buffer);

#endif
