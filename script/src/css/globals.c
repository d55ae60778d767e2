/* The names that CSS puts on the window. */
#include "css/css.h"

static FL_BINDING(supports) {
    FL_TEXT(first, FL_ARG(0));
    FL_TEXT(value, first ? FL_ARG(1) : JS_EXCEPTION);
    if (!first || !value)
        return JS_EXCEPTION;
    return JS_NewBool(ctx, call->argc > 1
                               ? fl_css_supports_value(fl_css_find_name(first, first_length), value)
                               : fl_css_supports(first));
}

static FL_BINDING(escape) {
    FL_TEXT(text, FL_ARG(0));
    return text ? fl_js_take_string(ctx, fl_css_escape(text, text_length)) : JS_EXCEPTION;
}

static JSValue make_namespace(JSContext *ctx, const void *data) {
    (void)data;
    static const fl_js_member members[] = {
        FL_METHOD("supports", 1, supports, 0), FL_METHOD("escape", 1, escape, 0), {0}};
    return fl_js_object_with(ctx, members);
}

void fl_js_install_css(JSContext *ctx, JSValueConst global) {
    static const fl_js_member members[] = {FL_METHOD("getComputedStyle", 1, fl_js_get_computed_style, 0),
                                           FL_METHOD("matchMedia", 1, fl_js_match_media, 0),
                                           {0}};
    static const fl_js_interface *const interfaces[] = {&fl_js_declaration_interface,
                                                        &fl_js_sheet_interface,
                                                        &fl_js_media_list_interface,
                                                        &fl_js_media_event_interface,
                                                        &fl_js_read_only_matrix_interface,
                                                        &fl_js_matrix_interface,
                                                        NULL};
    fl_js_define(ctx, global, members);
    fl_js_expose(ctx, global, interfaces);
    fl_js_define_lazily(ctx, global, "WebKitCSSMatrix", fl_js_constructor, &fl_js_matrix_interface);
    fl_js_define_lazily(ctx, global, "CSS", make_namespace, NULL);
}
