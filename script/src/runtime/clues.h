/* What QuickJS leaves out of an error, looked up in the text of the sources. */
#ifndef FL_JS_CLUES_H
#define FL_JS_CLUES_H

#include "runtime/runtime.h"

enum { FL_JS_MOST_THROWS = 3 };

typedef struct {
    fl_js_place places[FL_JS_MOST_THROWS];
    size_t count;    /* of those that are known; 0 if there are more */
    bool is_certain; /* the one place has the very value, as a literal */
} fl_js_throws;

/* Where an error was made, or else the `throw` statements and reject() calls that a value can have come from.
 */
fl_js_throws fl_js_find_throws(JSContext *ctx, JSValueConst value);
/* "a.b" for the place of the bracket in `a.b()`; NULL if no name stands there. Release it with g_free(). */
char *fl_js_callee_at(fl_js_place place);

#endif
