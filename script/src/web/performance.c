#include "web/clone.h"
#include "web/globals.h"
#include "web/inspect.h"
static FL_BINDING(now) {
    return JS_NewFloat64(ctx, fl_to_ms(fl_js_read_clock(ctx)));
}
void fl_js_install_performance(JSContext *ctx, JSValueConst global) {
    static const fl_js_member m[] = {FL_METHOD("now", 0, now, 0), {0}};
    JSValue c = JS_NewObject(ctx);
    fl_js_define(ctx, c, m);
    fl_js_put(ctx, global, "performance", c);
}
void fl_js_note_long_task(JSContext *ctx, fl_time start, fl_time duration) {
    (void)ctx, (void)start, (void)duration;
}
