/* What the files of the inspector share. Its functions give false if they threw. */
#ifndef FL_JS_INSPECTOR_H
#define FL_JS_INSPECTOR_H

#include "web/inspect.h"
#include "web/kinds.h"

/* An object that is being shown: `base prefix{ entry, entry }`. */
typedef struct fl_js_shown {
    const struct fl_js_shown *outer;
    JSValueConst value;
    fl_js_kind kind;
    int level;         /* 0 for the outermost */
    char *constructor; /* its name; NULL for a null prototype */
    char *tag;
    GString *base;   /* what stands alone if there are no entries: a date, say, or [Function: f] */
    GString *prefix; /* "Map(2) " */
    GPtrArray *entries;
    uint32_t size;   /* of an array or a collection */
    bool has_words;  /* a list with more in it than numbers, whose columns are aligned to the left */
    fl_js_keys keys; /* an array's begin with its indices */
    uint32_t indices;
} fl_js_shown;

typedef struct {
    JSContext *ctx;
    const fl_js_kinds *kinds;
    fl_js_inspect_options options;
    const fl_js_shown *innermost;
    GPtrArray *circular; /* the objects that were met inside themselves */
    JSAtom custom;
    int last_level; /* of the object that was opened last */
    size_t objects, bytes;
} fl_js_inspector;

static inline size_t fl_js_indent_of(const fl_js_inspector *self) {
    return self->innermost ? 2 * (size_t)(self->innermost->level + 1) : 0;
}

static inline bool fl_js_is_list(const fl_js_shown *shown) {
    return shown->kind == FL_JS_KIND_ARRAY || shown->kind == FL_JS_KIND_TYPED_ARRAY;
}

/* inspect.c. Passes JS_EXCEPTION on. */
bool fl_js_show(fl_js_inspector *self, GString *text, JSValueConst value);

/* inspect_labels.c */
/* Sets the constructor, the tag, and then the base or the prefix. */
bool fl_js_label(fl_js_inspector *self, fl_js_shown *shown);
/* "Name(size) [tag] ". `size` may be empty. */
void fl_js_append_class(GString *text, const fl_js_shown *shown, const char *size);

/* inspect_entries.c */
/* Sets the size and the keys. */
bool fl_js_survey(fl_js_inspector *self, fl_js_shown *shown);
bool fl_js_has_entries(JSContext *ctx, const fl_js_shown *shown);
bool fl_js_list_entries(fl_js_inspector *self, fl_js_shown *shown);
/* "68 69", and how many more there are. */
void fl_js_append_bytes(GString *text, const uint8_t *bytes, size_t size, size_t most);

/* inspect_layout.c */
/* Appends the object, on one line or on several. */
void fl_js_lay_out(const fl_js_inspector *self, GString *text, const fl_js_shown *shown);

/* inspect_text.c */
bool fl_js_show_primitive(const fl_js_inspector *self, GString *text, JSValueConst value);
bool fl_js_show_key(JSContext *ctx, GString *text, JSAtom key);
/* A text's length in JavaScript. */
size_t fl_js_text_units(const char *text, size_t length);
/* "... 2 more items" */
void fl_js_append_rest(GString *text, size_t count, const char *noun);

#endif
