/* The browser's environment: the window, and how it runs a script. */
#include "dom/page.h"
#include "frameloop/page.h"
#include "web/globals.h"
#include "web/uncaught.h"

#include <stdlib.h>

static const fl_js_member window_members[] = {
    FL_METHOD("postMessage", 1, fl_js_post_to_window, 0),
    FL_ACCESSOR("event", fl_js_current_event, fl_js_replace_property, 0),
    {0},
};

static const fl_js_interface window_interface = {.name = "Window", .parent = &fl_js_event_target_interface};

static void install_window(JSContext *ctx, JSValueConst global) {
    fl_script *script = fl_js_script(ctx);
    fl_js_target *window = fl_js_singleton(ctx, &window_interface);
    if (!window)
        return;
    window->native = fl_document_window(script->options.document);
    window->native->wrapper = window;
    script->window = &window->object;
    FL_LOCAL(prototype, fl_js_prototype(ctx, &window_interface));
    FL_LOCAL(named, fl_js_singleton_value(ctx, &fl_js_named_elements_interface));
    JS_SetPrototype(ctx, prototype, named);
    JS_SetPrototype(ctx, global, prototype);
    fl_js_define_for(ctx, global, &window_interface, window_members);
    static const char *const own_names[] = {"window", "self", "top", "parent", "frames"};
    for (size_t i = 0; i < FL_COUNT_OF(own_names); i++)
        fl_js_put(ctx, global, own_names[i], JS_DupValue(ctx, global));
    fl_js_put(ctx, global, "crossOriginIsolated", JS_FALSE);
    fl_js_define_lazily(ctx, global, "Window", fl_js_constructor, &window_interface);
}

static void install(JSContext *ctx, JSValueConst global) {
    install_window(ctx, global);
    fl_js_install_console(ctx, global);
    fl_js_install_url(ctx, global);
    fl_js_install_shared_globals(ctx, global);
    fl_js_install_uncaught(ctx, global);
    fl_js_install_timers(ctx, global);
    fl_js_install_frames(ctx, global);
    fl_js_install_scheduler(ctx, global);
    fl_js_install_fetch(ctx, global);
    fl_js_install_xhr(ctx, global);
    fl_js_install_storage(ctx, global);
    fl_js_install_document(ctx, global);
}

/* https://html.spec.whatwg.org/multipage/webappapis.html#resolve-a-module-specifier */
static char *resolve(JSContext *ctx, const char *base, const char *specifier) {
    const char *scheme = g_uri_peek_scheme(specifier);
    bool is_path =
        *specifier == '/' || g_str_has_prefix(specifier, "./") || g_str_has_prefix(specifier, "../");
    const fl_script *script = fl_js_script(ctx);
    if (is_path || (scheme && strcmp(scheme, "node") != 0))
        return strcmp(base, script->main_address) == 0
                   ? fl_document_locate(script->options.document, specifier)
                   : fl_files_locate(script->options.files, base, specifier);
    g_autofree char *mapped = fl_js_map_import(ctx, specifier);
    if (mapped)
        return fl_document_locate(script->options.document, mapped);
    fl_js_throw(ctx, FL_JS_TypeError, NULL,
                "cannot import \"%s\": in a browser the name must start with /, ./ or ../ (for Node's "
                "modules, try --profile node)",
                specifier);
    return NULL;
}

static const char *profile_with(JSContext *ctx, const char *global) {
    (void)ctx;
    return fl_has_token("setImmediate clearImmediate process require module exports global Buffer "
                        "__filename __dirname",
                        global)
               ? "node"
               : NULL;
}

const fl_js_environment fl_js_browser = {
    .install = install,
    .run_main = fl_js_load_page,
    .report = fl_js_report_to_window,
    .on_rejections = fl_js_queue_rejection_events,
    .resolve = resolve,
    .on_long_task = fl_js_note_long_task,
    .profile_with = profile_with,
};
