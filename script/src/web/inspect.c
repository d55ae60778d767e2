#include "web/inspect.h"
#include "web/clone.h"
#include "web/globals.h"
bool fl_js_inspect(JSContext *ctx, GString *text, JSValueConst value) {
    FL_TEXT(s, value);
    if (s)
        g_string_append(text, s);
    return s;
}
