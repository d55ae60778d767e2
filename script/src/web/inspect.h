/* Values as text, in the way of Node's util.inspect(). */
#ifndef FL_JS_INSPECT_H
#define FL_JS_INSPECT_H

#include "runtime/runtime.h"

/* Appends the value. False if that threw. */
bool fl_js_inspect(JSContext *ctx, GString *text, JSValueConst value);

#endif
