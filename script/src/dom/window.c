/* What a window has because it shows a document. */
#include "dom/interfaces.h"
#include "dom/page.h"
#include "web/globals.h"
#include "web/url.h"

static JSValue element_named(JSContext *ctx, void *self, const char *name) {
    (void)self;
    fl_node *element = fl_document_element_by_id(fl_js_document(ctx), name);
    return element ? fl_js_wrap(ctx, element) : JS_UNDEFINED;
}

const fl_js_interface fl_js_named_elements_interface = {
    .name = "WindowProperties",
    .parent = &fl_js_event_target_interface,
    .exotic = &(const fl_js_exotic){.get = element_named},
};

static FL_BINDING(navigate) {
    g_autofree char *what = g_strdup_printf("location.%s()", call->member->name);
    fl_document_warn_unsupported(fl_js_document(ctx), what);
    return JS_UNDEFINED;
}

static JSValue make_location(JSContext *ctx, const void *data) {
    (void)data;
    static const fl_js_member members[] = {FL_METHOD("reload", 0, navigate, 0),
                                           FL_METHOD("assign", 1, navigate, 0),
                                           FL_METHOD("replace", 1, navigate, 0),
                                           {0}};
    g_autofree char *url = fl_address_url(fl_js_script(ctx)->main_address);
    JSValue location = fl_js_url(ctx, url);
    fl_js_define(ctx, location, members);
    return location;
}

static FL_BINDING(set_history_state) {
    bool is_set = fl_js_put(ctx, call->this_value, "state", JS_DupValue(ctx, FL_ARG(0)));
    return is_set ? JS_UNDEFINED : JS_EXCEPTION;
}

static JSValue make_history(JSContext *ctx, const void *data) {
    (void)data;
    static const fl_js_member members[] = {FL_METHOD("pushState", 2, set_history_state, 0),
                                           FL_METHOD("replaceState", 2, set_history_state, 0),
                                           FL_CONSTANT("length", 1),
                                           {0}};
    JSValue history = fl_js_object_with(ctx, members);
    fl_js_put(ctx, history, "state", JS_NULL);
    fl_js_put(ctx, history, "scrollRestoration", JS_NewString(ctx, "auto"));
    return history;
}

/* The same on every machine, so that runs are. */
static JSValue make_navigator(JSContext *ctx, const void *data) {
    (void)data;
    JSValue navigator = JS_NewObject(ctx);
    fl_js_put(ctx, navigator, "userAgent",
              fl_js_take_string(ctx, g_strdup_printf("Mozilla/5.0 (X11; Linux x86_64) frameloop (%s)",
                                                     fl_js_script(ctx)->profile->name)));
    fl_js_put(ctx, navigator, "platform", JS_NewString(ctx, "Linux x86_64"));
    fl_js_put(ctx, navigator, "language", JS_NewString(ctx, "en-US"));
    fl_js_put(ctx, navigator, "hardwareConcurrency", JS_NewInt32(ctx, 1));
    fl_js_put(ctx, navigator, "maxTouchPoints", JS_NewInt32(ctx, 0));
    return navigator;
}

enum { ALERT, CONFIRM, PROMPT };

/* Nobody is asked, and the loop does not stop: the answer is OK. */
static FL_BINDING(show_dialog) {
    FL_TEXT_OR_EMPTY(message, call->argc ? FL_ARG(0) : JS_NULL);
    if (!message)
        return JS_EXCEPTION;
    fl_js_notice(ctx, "%s: %s", call->member->name, message);
    if (call->magic == PROMPT)
        return call->argc > 1 ? JS_ToString(ctx, FL_ARG(1)) : JS_NewString(ctx, "");
    return call->magic == CONFIRM ? JS_TRUE : JS_UNDEFINED;
}

static const fl_js_member members[] = {
    FL_METHOD("alert", 0, show_dialog, ALERT),
    FL_METHOD("confirm", 0, show_dialog, CONFIRM),
    FL_METHOD("prompt", 0, show_dialog, PROMPT),
    {0},
};

static JSValue make_document(JSContext *ctx, const void *data) {
    (void)data;
    return fl_js_wrap(ctx, fl_document_node(fl_js_document(ctx)));
}

void fl_js_install_document(JSContext *ctx, JSValueConst global) {
    fl_js_host_document(ctx);
    fl_js_define_lazily(ctx, global, "document", make_document, NULL);
    fl_js_define_lazily(ctx, global, "location", make_location, NULL);
    fl_js_define_lazily(ctx, global, "navigator", make_navigator, NULL);
    fl_js_define_lazily(ctx, global, "history", make_history, NULL);

    fl_js_define(ctx, global, members);
    fl_js_define_for(ctx, global, &fl_js_event_target_interface, fl_js_handler_members);
    fl_js_define_for(ctx, global, &fl_js_event_target_interface, fl_js_window_handler_members);
    fl_js_install_elements(ctx, global);
    fl_js_install_mutation_observer(ctx, global);
    fl_js_install_css(ctx, global);
    fl_js_install_geometry(ctx, global);
    fl_js_install_scrolling(ctx, global);
    fl_js_install_view_observers(ctx, global);
    fl_js_install_animations(ctx, global);
    fl_js_install_input(ctx, global);
    fl_js_install_canvas(ctx, global);
}
