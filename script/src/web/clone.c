#include "web/clone.h"
#include "web/globals.h"
#include "web/inspect.h"
void fl_js_install_clone(JSContext *ctx, JSValueConst global) {
    (void)ctx, (void)global;
}
JSValue fl_js_clone(JSContext *ctx, JSValueConst value, JSValueConst transfer) {
    (void)transfer;
    return JS_DupValue(ctx, value);
}
