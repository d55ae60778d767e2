#include "web/globals.h"

#include "web/abort.h"
#include "web/dom_exception.h"

void fl_js_install_shared_globals(JSContext *ctx, JSValueConst global) {
    static const fl_js_interface *const interfaces[] = {
        &fl_js_dom_exception_interface,
        &fl_js_event_interface,
        &fl_js_custom_event_interface,
        &fl_js_event_target_interface,
        &fl_js_signal_interface,
        &fl_js_controller_interface,
        NULL,
    };
    fl_js_expose(ctx, global, interfaces);
    fl_js_define(ctx, global, fl_js_microtask_globals);
    fl_js_install_clone(ctx, global);
    fl_js_install_messaging(ctx, global);
    fl_js_install_performance(ctx, global);
    fl_js_install_encoding(ctx, global);
    fl_js_install_number_format(ctx, global);
}
