#include "web/clone.h"
#include "web/globals.h"
#include "web/inspect.h"
void fl_js_install_xhr(JSContext *ctx, JSValueConst global) {
    (void)ctx, (void)global;
}
