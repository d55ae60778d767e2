#include "web/clone.h"
#include "web/globals.h"
#include "web/inspect.h"
static FL_BINDING(log_line) {
    g_autoptr(GString) t = g_string_new(NULL);
    for (int i = 0; i < call->argc; i++) {
        if (i)
            g_string_append_c(t, ' ');
        if (!fl_js_inspect(ctx, t, call->argv[i]))
            return JS_EXCEPTION;
    }
    g_string_append_c(t, '\n');
    fl_js_write(ctx, FL_STREAM_OUT, t->str, t->len);
    return JS_UNDEFINED;
}
void fl_js_install_console(JSContext *ctx, JSValueConst global) {
    static const fl_js_member m[] = {FL_METHOD("log", 0, log_line, 0), {0}};
    JSValue c = JS_NewObject(ctx);
    fl_js_define(ctx, c, m);
    fl_js_put(ctx, global, "console", c);
}
