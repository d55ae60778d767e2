/* The modules that come with Node, as far as we have them. */
#include "node/buffer.h"
#include "web/globals.h"

/* `names` are separated by spaces. */
static JSValue export_globals(JSContext *ctx, const char *names) {
    JSValue exports = JS_NewObject(ctx);
    g_auto(GStrv) list = g_strsplit(names, " ", -1);
    for (char **name = list; *name; name++) {
        JSValue value = JS_GetPropertyStr(ctx, fl_js_script(ctx)->global, *name);
        if (JS_IsException(value)) {
            JS_FreeValue(ctx, exports);
            return value;
        }
        fl_js_put(ctx, exports, *name, value);
    }
    return exports;
}

static JSValue make_buffer(JSContext *ctx) {
    JSValue exports = JS_NewObject(ctx);
    fl_js_put(ctx, exports, "Buffer", fl_node_buffer_class(ctx, NULL));
    return exports;
}

static JSValue make_console(JSContext *ctx) {
    return JS_GetPropertyStr(ctx, fl_js_script(ctx)->global, "console");
}

static JSValue make_perf_hooks(JSContext *ctx) {
    JSValue exports = JS_NewObject(ctx);
    fl_js_install_performance(ctx, exports);
    return exports;
}

static JSValue make_timers(JSContext *ctx) {
    JSValue exports =
        export_globals(ctx, "setTimeout setInterval setImmediate clearTimeout clearInterval clearImmediate");
    if (!fl_node_is_early(ctx) && !JS_IsException(exports))
        fl_js_define_lazily(ctx, exports, "promises", fl_node_builtin, FL_NODE_SCHEME "timers/promises");
    return exports;
}

static JSValue make_url(JSContext *ctx) {
    JSValue exports = export_globals(ctx, "URL URLSearchParams");
    if (!JS_IsException(exports))
        fl_js_define(ctx, exports, fl_node_url_functions);
    return exports;
}

typedef struct {
    const char *name;
    JSValue (*make)(JSContext *ctx);
    size_t weight; /* what its first use takes, in FL_COST_BUILTIN_MODULE */
    bool is_recent;
} builtin;

static const builtin builtins[] = {
    {"buffer", make_buffer, 1, false},
    {"console", make_console, 1, false},
    {"events", fl_node_events_module, 1, false},
    {"fs", fl_node_fs_module, 1, false},
    {"fs/promises", fl_node_fs_promises_module, 34, true},
    {"net", fl_node_net_module, 46, false},
    {"path", fl_node_path_module, 1, false},
    {"perf_hooks", make_perf_hooks, 15, false},
    {"process", fl_node_process, 1, false},
    {"timers", make_timers, 1, false},
    {"timers/promises", fl_node_timer_promises_module, 3, true},
    {"url", make_url, 1, false},
    {"util", fl_node_util_module, 1, false},
};

static const builtin *find(const char *specifier) {
    const char *name = specifier + (g_str_has_prefix(specifier, FL_NODE_SCHEME) ? strlen(FL_NODE_SCHEME) : 0);
    for (size_t i = 0; i < FL_COUNT_OF(builtins); i++)
        if (strcmp(builtins[i].name, name) == 0)
            return &builtins[i];
    return NULL;
}

static char *list_builtins(JSContext *ctx) {
    GString *list = g_string_new(NULL);
    for (size_t i = 0; i < FL_COUNT_OF(builtins); i++)
        if (!builtins[i].is_recent || !fl_node_is_early(ctx))
            g_string_append_printf(list, "%s%s", list->len ? ", " : "", builtins[i].name);
    return g_string_free(list, false);
}

char *fl_node_resolve_builtin(JSContext *ctx, const char *specifier, const char *code) {
    const builtin *found = find(specifier);
    bool is_recent = found && (found->is_recent || g_str_has_prefix(specifier, FL_NODE_SCHEME));
    if (found && !(is_recent && fl_node_is_early(ctx)))
        return g_strconcat(FL_NODE_SCHEME, found->name, NULL);
    g_autofree char *list = list_builtins(ctx);
    fl_js_throw(ctx, FL_JS_Error, code, "Cannot find module '%s': frameloop's %s profile has only %s%s",
                specifier, fl_js_script(ctx)->profile->name, list, found ? "; try --profile node" : "");
    return NULL;
}

typedef struct {
    fl_js_object object;
    JSValue by_name;
} module_cache;

JSValue fl_node_builtin(JSContext *ctx, const void *address) {
    static const fl_js_field fields[] = {FL_PRIVATE(module_cache, by_name), {0}};
    static const fl_js_interface interface = {
        .name = "BuiltinModules", .size = sizeof(module_cache), .fields = fields};
    module_cache *cache = fl_js_singleton(ctx, &interface);
    const builtin *module = find(address);
    if (!cache || !module)
        return JS_EXCEPTION;
    if (JS_IsUndefined(cache->by_name))
        cache->by_name = JS_NewObjectProto(ctx, JS_NULL);
    JSValue exports = JS_GetPropertyStr(ctx, cache->by_name, module->name);
    if (!JS_IsUndefined(exports))
        return exports;
    /* Early versions load nearly all of them before the main file. */
    fl_loop_charge(fl_js_loop(ctx), FL_COST_BUILTIN_MODULE, fl_node_is_early(ctx) ? 0 : module->weight);
    exports = module->make(ctx);
    if (!JS_IsException(exports))
        fl_js_put(ctx, cache->by_name, module->name, JS_DupValue(ctx, exports));
    return exports;
}
