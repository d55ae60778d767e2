/* A list of names and values, and the methods that URLSearchParams and Headers have in common. */
#ifndef FL_JS_PAIRS_H
#define FL_JS_PAIRS_H

#include "runtime/runtime.h"

typedef struct {
    JSValue name, value; /* strings */
} fl_js_pair;

/* The start of such an interface's struct. */
typedef struct {
    fl_js_object object;
    fl_js_pair *items;
    size_t count, capacity;
} fl_js_pairs;

/* Takes over both strings. False if either is an exception, or if it threw. */
bool fl_js_pairs_append(JSContext *ctx, fl_js_pairs *self, JSValue name, JSValue value);
/* The first with this name and, unless that is undefined, this value. NULL if there is none. */
fl_js_pair *fl_js_pairs_find(JSContext *ctx, const fl_js_pairs *self, JSValueConst name, JSValueConst value);
/* Removes those that match in that way, from the index `first` on. An undefined name matches all. */
void fl_js_pairs_remove(JSContext *ctx, fl_js_pairs *self, size_t first, JSValueConst name,
                        JSValueConst value);
/* Gives the first with this name the value, and removes the rest; or appends. False if it threw. */
bool fl_js_pairs_set(JSContext *ctx, fl_js_pairs *self, JSValueConst name, JSValueConst value);
/* By name, keeping the order of equals. */
void fl_js_pairs_sort(JSContext *ctx, fl_js_pairs *self);

/* Calls `append` with each name and value of a constructor's argument: an iterable of pairs, or a record.
 * False if it threw. */
bool fl_js_pairs_fill(JSContext *ctx, fl_js_pairs *self, JSValueConst init, fl_js_function *append);

/* An interface's `finalize`. */
void fl_js_pairs_release(JSRuntime *runtime, void *self);

enum { FL_JS_KEYS, FL_JS_VALUES, FL_JS_ENTRIES };
FL_BINDING(fl_js_pairs_iterate);
FL_BINDING(fl_js_pairs_for_each);
/* For an interface's table of members. */
#define FL_PAIRS_ITERATION                                              \
    FL_METHOD("keys", 0, fl_js_pairs_iterate, FL_JS_KEYS),              \
        FL_METHOD("values", 0, fl_js_pairs_iterate, FL_JS_VALUES),      \
        FL_METHOD("entries", 0, fl_js_pairs_iterate, FL_JS_ENTRIES),    \
        FL_METHOD("@@iterator", 0, fl_js_pairs_iterate, FL_JS_ENTRIES), \
        FL_METHOD("forEach", 1, fl_js_pairs_for_each, 0)

#endif
