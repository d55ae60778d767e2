/* https://webidl.spec.whatwg.org/#idl-DOMException */
#ifndef FL_JS_DOM_EXCEPTION_H
#define FL_JS_DOM_EXCEPTION_H

#include "runtime/runtime.h"

extern const fl_js_interface fl_js_dom_exception_interface;

JSValue fl_js_dom_exception(JSContext *ctx, const char *name, const char *message);
JSValue fl_js_throw_dom(JSContext *ctx, const char *name, const char *format, ...) G_GNUC_PRINTF(3, 4);

#endif
