/* https://html.spec.whatwg.org/multipage/structured-data.html#safe-passing-of-structured-data */
#ifndef FL_JS_CLONE_H
#define FL_JS_CLONE_H

#include "runtime/runtime.h"

/* `transfer` is an array or undefined. Its buffers are detached. There is only one realm, so its ports stay
 * the objects that they are. */
JSValue fl_js_clone(JSContext *ctx, JSValueConst value, JSValueConst transfer);

/* messaging.c */
extern const fl_js_interface fl_js_port_interface;

#endif
