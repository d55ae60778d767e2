/* Values as text, in the way of Node's util.inspect() and util.format(). */
#ifndef FL_JS_INSPECT_H
#define FL_JS_INSPECT_H

#include "runtime/runtime.h"

typedef struct {
    double depth;      /* objects nested deeper are only named */
    double most_items; /* of an array or a collection */
    double width;      /* of a line */
    bool shows_hidden; /* properties that are not enumerable */
    bool calls_custom; /* an object's method under Symbol.for(FL_JS_INSPECT_KEY) */
} fl_js_inspect_options;

#define FL_JS_INSPECT_KEY "nodejs.util.inspect.custom"
/* The caller frees it. JS_ATOM_NULL if it threw. */
JSAtom fl_js_custom_inspect_key(JSContext *ctx);

#define FL_JS_INSPECT_DEFAULTS \
    ((fl_js_inspect_options){.depth = 2, .most_items = 100, .width = 80, .calls_custom = true})

/* A longer text is a RangeError, as a string that is too long is. */
#define FL_JS_LONGEST_TEXT ((size_t)1 << 27)
/* Throws that error and gives false if the size is too great. */
bool fl_js_text_fits(JSContext *ctx, size_t size);

/* These append to `text`, and give false if they threw. */
bool fl_js_inspect(JSContext *ctx, GString *text, JSValueConst value);
bool fl_js_inspect_with(JSContext *ctx, GString *text, JSValueConst value, fl_js_inspect_options options);
/* The value converted to a string. Passes JS_EXCEPTION on. */
bool fl_js_append_string(JSContext *ctx, GString *text, JSValueConst value);
/* The arguments of console.log(). */
bool fl_js_format(JSContext *ctx, GString *text, int argc, JSValueConst *argv);

/* Reads those of util.inspect()'s options that we have. False if it threw. */
bool fl_js_read_inspect_options(JSContext *ctx, JSValueConst dictionary, fl_js_inspect_options *options);
/* util.inspect() */
FL_BINDING(fl_js_inspect_to_string);

/* The columns that a text takes in a terminal. */
size_t fl_js_text_width(const char *text);
void fl_js_append_spaces(GString *text, size_t count);
/* Appends a text, with spaces after each of its line ends. */
void fl_js_append_indented(GString *text, const char *lines, size_t length, size_t indent);

/* console_table.c: console.table() for an object. `properties` is an array or undefined. */
bool fl_js_draw_table(JSContext *ctx, GString *text, JSValueConst data, JSValueConst properties);

#endif
