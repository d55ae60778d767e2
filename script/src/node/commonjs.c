/* CommonJS: the function around each file, require(), and its cache. */
#include "node/node.h"

#define WRAPPER "(function (exports, require, module, __filename, __dirname) {"

typedef struct {
    fl_js_object object;
    JSValue cache, main;
} loader;

static loader *loader_of(JSContext *ctx) {
    static const fl_js_field fields[] = {FL_PRIVATE(loader, cache), FL_PRIVATE(loader, main), {0}};
    static const fl_js_interface interface = {.name = "Loader", .size = sizeof(loader), .fields = fields};
    loader *self = fl_js_singleton(ctx, &interface);
    if (self && JS_IsUndefined(self->cache))
        self->cache = JS_NewObjectProto(ctx, JS_NULL);
    return self;
}

static JSValue compile_wrapped(JSContext *ctx, fl_js_source *source) {
    bool has_shebang = g_str_has_prefix(source->text, "#!");
    g_autofree char *text =
        g_strconcat(WRAPPER, has_shebang ? "//" : "", source->text + (has_shebang ? 2 : 0), "\n})", NULL);
    source->first_line_shift = (int)strlen(WRAPPER);
    return fl_js_compile(ctx, source, text, JS_EVAL_TYPE_GLOBAL);
}

static JSValue compile_as_module_instead(JSContext *ctx, fl_js_source *source) {
    FL_LOCAL(as_script, JS_GetException(ctx));
    JS_Throw(ctx, JS_DupValue(ctx, as_script));
    source->first_line_shift = 0;
    JSValue compiled = fl_js_compile_as_module_instead(ctx, source);
    if (!JS_IsException(compiled))
        return compiled;
    JSValue error = JS_GetException(ctx);
    if (JS_StrictEq(ctx, error, as_script))
        source->first_line_shift = (int)strlen(WRAPPER);
    return JS_Throw(ctx, error);
}

JSValue fl_node_compile(JSContext *ctx, fl_js_source *source) {
    fl_node_format format = fl_node_format_of(ctx, source->address);
    if (format == FL_NODE_BAD_PACKAGE)
        return JS_EXCEPTION;
    if (format == FL_NODE_ES_MODULE)
        return fl_js_compile(ctx, source, source->text, JS_EVAL_TYPE_MODULE);
    JSValue compiled = compile_wrapped(ctx, source);
    return JS_IsException(compiled) && format == FL_NODE_EITHER ? compile_as_module_instead(ctx, source)
                                                                : compiled;
}

fl_node_format fl_node_format_of_source(JSContext *ctx, fl_js_source *source) {
    fl_node_format format = fl_node_format_of(ctx, source->address);
    if (format != FL_NODE_EITHER)
        return format;
    JSValue compiled = compile_wrapped(ctx, source);
    fl_js_discard(ctx, compiled);
    if (JS_IsException(compiled))
        source->first_line_shift = 0;
    return JS_IsException(compiled) ? FL_NODE_ES_MODULE : FL_NODE_COMMONJS;
}

/* The closure's value is the address of the file that asks. */
static char *resolve_argument(JSContext *ctx, const fl_js_call *call) {
    if (!JS_IsString(FL_ARG(0))) {
        fl_node_throw_type(ctx, "id", "of type string", FL_ARG(0));
        return NULL;
    }
    FL_TEXT(specifier, FL_ARG(0));
    FL_TEXT(base, call->data[0]);
    return specifier && base ? fl_node_resolve_require(ctx, base, specifier) : NULL;
}

static FL_BINDING(require) {
    g_autofree char *address = resolve_argument(ctx, call);
    if (!address)
        return JS_EXCEPTION;
    return *address == '/' ? fl_node_require_file(ctx, address) : fl_node_builtin(ctx, address);
}

static FL_BINDING(require_resolve) {
    g_autofree char *address = resolve_argument(ctx, call);
    if (!address)
        return JS_EXCEPTION;
    return *address == '/' ? JS_NewString(ctx, address) : JS_DupValue(ctx, FL_ARG(0));
}

static JSValue make_require(JSContext *ctx, const loader *self, JSValueConst filename) {
    JSValue function = fl_js_closure(ctx, require, 1, &filename);
    fl_js_put(ctx, function, "resolve", fl_js_closure(ctx, require_resolve, 1, &filename));
    fl_js_put(ctx, function, "main", JS_DupValue(ctx, self->main));
    fl_js_put(ctx, function, "cache", JS_DupValue(ctx, self->cache));
    return function;
}

/* It is in the cache before it runs, so that a cycle finds what it has exported so far. */
static JSValue add_module(JSContext *ctx, const loader *self, const char *address, const char *id) {
    JSValue module = JS_NewObject(ctx);
    g_autofree char *folder = g_path_get_dirname(address);
    fl_js_put(ctx, module, "id", JS_NewString(ctx, id));
    fl_js_put(ctx, module, "path", JS_NewString(ctx, folder));
    fl_js_put(ctx, module, "exports", JS_NewObject(ctx));
    fl_js_put(ctx, module, "filename", JS_NewString(ctx, address));
    fl_js_put(ctx, module, "loaded", JS_FALSE);
    fl_js_put(ctx, self->cache, address, JS_DupValue(ctx, module));
    return module;
}

/* Takes over the wrapper. */
static bool run_wrapper(JSContext *ctx, const loader *self, JSValueConst module, JSValue wrapper) {
    FL_LOCAL(exports, JS_GetPropertyStr(ctx, module, "exports"));
    FL_LOCAL(filename, JS_GetPropertyStr(ctx, module, "filename"));
    FL_LOCAL(folder, JS_GetPropertyStr(ctx, module, "path"));
    FL_LOCAL(own_require, make_require(ctx, self, filename));
    FL_LOCAL(function, JS_IsException(wrapper) ? wrapper : JS_EvalFunction(ctx, wrapper));
    JSValue arguments[] = {exports, own_require, module, filename, folder};
    return !JS_IsException(function) &&
           fl_node_succeeded(ctx, fl_js_call_in(ctx, function, exports, FL_COUNT_OF(arguments), arguments)) &&
           JS_SetPropertyStr(ctx, module, "loaded", JS_TRUE) >= 0;
}

JSValue fl_node_run_main(JSContext *ctx, const fl_js_source *source, JSValue wrapper) {
    loader *self = loader_of(ctx);
    if (!self) {
        JS_FreeValue(ctx, wrapper);
        return JS_EXCEPTION;
    }
    self->main = add_module(ctx, self, source->address, ".");
    return run_wrapper(ctx, self, self->main, wrapper) ? JS_UNDEFINED : JS_EXCEPTION;
}

static bool load_file(JSContext *ctx, const loader *self, JSValueConst module, const char *address) {
    fl_js_source *source = fl_js_read_source(ctx, address);
    if (!source)
        return false;
    if (fl_js_has_extension(address, ".json")) {
        JSValue value = JS_ParseJSON(ctx, source->text, strlen(source->text), source->name);
        return !JS_IsException(value) && JS_SetPropertyStr(ctx, module, "exports", value) >= 0;
    }
    fl_node_format format = fl_node_format_of(ctx, address);
    if (format != FL_NODE_ES_MODULE)
        return format != FL_NODE_BAD_PACKAGE && run_wrapper(ctx, self, module, compile_wrapped(ctx, source));
    fl_js_throw(ctx, FL_JS_Error, "ERR_REQUIRE_ESM", "require() cannot load the ES module %s; use import()",
                source->name);
    return false;
}

JSValue fl_node_require_file(JSContext *ctx, const char *address) {
    const loader *self = loader_of(ctx);
    FL_LOCAL(module, self ? JS_GetPropertyStr(ctx, self->cache, address) : JS_EXCEPTION);
    if (!self || JS_IsException(module))
        return JS_EXCEPTION;
    if (!JS_IsObject(module)) {
        fl_js_replace(ctx, &module, add_module(ctx, self, address, address));
        if (!load_file(ctx, self, module, address)) {
            fl_js_delete(ctx, self->cache, address);
            return JS_EXCEPTION;
        }
    }
    return JS_GetPropertyStr(ctx, module, "exports");
}
