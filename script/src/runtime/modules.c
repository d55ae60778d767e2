/* ES modules. A module's name in QuickJS is that of its source, or the address of one that has no file. */
#include "runtime/runtime.h"

#include <stdlib.h>

/* QuickJS loads a dynamic import in a microtask, and real engines in a later task. So such an import first
 * gets a module of this name, which exports only `then`. The import's promise adopts it, and waits. */
#define STAND_IN "import:"

bool fl_js_has_extension(const char *address, const char *extension) {
    const char *dot = strrchr(address, '.');
    return dot && g_ascii_strcasecmp(dot, extension) == 0;
}

static void set_meta(JSContext *ctx, JSModuleDef *module, const char *address) {
    FL_LOCAL(meta, JS_GetImportMeta(ctx, module));
    char *url = fl_address_url(address);
    fl_js_put(ctx, meta, "url", JS_NewString(ctx, url));
    free(url);
    if (fl_js_script(ctx)->window)
        return;
    g_autofree char *folder = g_path_get_dirname(address);
    fl_js_put(ctx, meta, "filename", JS_NewString(ctx, address));
    fl_js_put(ctx, meta, "dirname", JS_NewString(ctx, folder));
}

JSValue fl_js_compile(JSContext *ctx, const fl_js_source *source, const char *text, int type) {
    fl_script *script = fl_js_script(ctx);
    fl_loop_charge(script->loop, FL_COST_SOURCE_BYTE, strlen(text));
    script->linking++;
    JSValue compiled = JS_Eval(ctx, text, strlen(text), source->name, type | JS_EVAL_FLAG_COMPILE_ONLY);
    script->linking--;
    if (JS_VALUE_GET_TAG(compiled) == JS_TAG_MODULE) {
        g_hash_table_add(script->modules, g_strdup(source->name));
        set_meta(ctx, JS_VALUE_GET_PTR(compiled), source->address);
    }
    return compiled;
}

JSValue fl_js_compile_as_module_instead(JSContext *ctx, const fl_js_source *source) {
    FL_LOCAL(as_script, JS_GetException(ctx));
    JSValue compiled = fl_js_compile(ctx, source, source->text, JS_EVAL_TYPE_MODULE);
    if (!JS_IsException(compiled))
        return compiled;
    /* The reading that got further is the one that was meant. */
    FL_LOCAL(as_module, JS_GetException(ctx));
    fl_js_place first = fl_js_place_of_error(ctx, as_script), second = fl_js_place_of_error(ctx, as_module);
    bool further = second.source != source || second.line > first.line ||
                   (second.line == first.line && second.column > first.column);
    return JS_Throw(ctx, JS_DupValue(ctx, further ? as_module : as_script));
}

static FL_BINDING(report_late_failure) {
    if (!fl_js_is_over(call->script))
        call->script->environment->report(ctx, FL_ARG(0));
    return JS_UNDEFINED;
}

JSValue fl_js_run_module(JSContext *ctx, JSValue compiled) {
    JSValue promise = JS_IsException(compiled) ? compiled : JS_EvalFunction(ctx, compiled);
    if (JS_IsException(promise)) {
        fl_js_finish(ctx, promise);
        return JS_UNDEFINED;
    }
    if (JS_PromiseState(ctx, promise) == JS_PROMISE_REJECTED) {
        /* QuickJS runs a module's body as an async function, whose promise nobody handles. */
        JSValue error = JS_PromiseResult(ctx, promise);
        fl_js_forget_rejections(ctx, error);
        fl_js_finish(ctx, JS_Throw(ctx, error));
    } else if (JS_PromiseState(ctx, promise) == JS_PROMISE_PENDING) {
        fl_js_finish(
            ctx, fl_js_then(ctx, promise, JS_UNDEFINED, fl_js_closure(ctx, report_late_failure, 0, NULL)));
    }
    return promise;
}

enum { IMPORT_ADDRESS, IMPORT_RESOLVE, IMPORT_REJECT };

static FL_BINDING(fail_import) {
    fl_js_forget_rejections(ctx, FL_ARG(0));
    return JS_Call(ctx, call->data[0], JS_UNDEFINED, call->argc, call->argv);
}

static void finish_import(JSContext *ctx, fl_js_job *job) {
    FL_TEXT(address, job->values[IMPORT_ADDRESS]);
    FL_LOCAL(promise, address ? JS_LoadModule(ctx, "", address) : JS_EXCEPTION);
    if (JS_IsException(promise))
        fl_js_finish(ctx, promise);
    else
        fl_js_finish(ctx, fl_js_then(ctx, promise, JS_DupValue(ctx, job->values[IMPORT_RESOLVE]),
                                     fl_js_closure(ctx, fail_import, 1, &job->values[IMPORT_REJECT])));
}

static FL_BINDING(start_import) {
    static const fl_js_job_kind kind = {.name = "import()", .run = finish_import};
    JSValue settlers[] = {FL_ARG(0), FL_ARG(1)};
    fl_time latency = call->script->profile->script.load_latency;
    return fl_js_post(ctx, FL_SOURCE_IO, latency, &kind, call->data[0], 2, settlers) ? JS_UNDEFINED
                                                                                     : JS_EXCEPTION;
}

char *fl_js_module_name(JSContext *ctx, JSModuleDef *module) {
    JSAtom atom = JS_GetModuleName(ctx, module);
    FL_LOCAL(value, JS_AtomToString(ctx, atom));
    JS_FreeAtom(ctx, atom);
    FL_TEXT(name, value);
    return g_strdup(name ? name : "");
}

static int fill_stand_in(JSContext *ctx, JSModuleDef *module) {
    g_autofree char *name = fl_js_module_name(ctx, module);
    FL_LOCAL(address, JS_NewString(ctx, name + MIN(strlen(name), strlen(STAND_IN))));
    return JS_SetModuleExport(ctx, module, "then", fl_js_closure(ctx, start_import, 1, &address));
}

static int fill_json_module(JSContext *ctx, JSModuleDef *module) {
    g_autofree char *name = fl_js_module_name(ctx, module);
    const fl_js_source *source = g_hash_table_lookup(fl_js_script(ctx)->sources, name);
    JSValue value = source ? JS_ParseJSON(ctx, source->text, strlen(source->text), name) : JS_EXCEPTION;
    return JS_IsException(value) ? -1 : JS_SetModuleExport(ctx, module, "default", value);
}

static JSModuleDef *module_with_one_export(JSContext *ctx, const char *name, JSModuleInitFunc *fill,
                                           const char *export) {
    JSModuleDef *module = JS_NewCModule(ctx, name, fill);
    return module && JS_AddModuleExport(ctx, module, export) == 0 ? module : NULL;
}

static char *normalize(JSContext *ctx, const char *base_name, const char *specifier, void *data) {
    fl_script *script = data;
    const fl_js_source *base = g_hash_table_lookup(script->sources, base_name);
    bool is_resolved = !*base_name;
    g_autofree char *address =
        is_resolved
            ? g_strdup(specifier)
            : script->environment->resolve(ctx, base ? base->address : script->main_address, specifier);
    if (!address)
        return NULL;
    char *name = fl_address_name(address);
    g_hash_table_insert(script->addresses, g_strdup(name), g_strdup(address));
    bool waits = !is_resolved && !script->linking && !g_hash_table_contains(script->modules, name);
    g_autofree char *chosen = waits ? g_strconcat(STAND_IN, address, NULL) : g_strdup(name);
    free(name);
    return js_strdup(ctx, chosen);
}

static JSModuleDef *load(JSContext *ctx, const char *name, void *data) {
    fl_script *script = data;
    if (g_str_has_prefix(name, STAND_IN))
        return module_with_one_export(ctx, name, fill_stand_in, "then");
    const char *address = g_hash_table_lookup(script->addresses, name);
    JSModuleDef *module = NULL;
    if (script->environment->load && script->environment->load(ctx, address, name, &module))
        return module;
    const fl_js_source *source = fl_js_read_source(ctx, address);
    if (source && fl_js_has_extension(address, ".json"))
        return module_with_one_export(ctx, name, fill_json_module, "default");
    FL_LOCAL(compiled, source ? fl_js_compile(ctx, source, source->text, JS_EVAL_TYPE_MODULE) : JS_EXCEPTION);
    return JS_IsException(compiled) ? NULL : JS_VALUE_GET_PTR(compiled);
}

void fl_js_start_modules(fl_script *script) {
    JS_SetModuleLoaderFunc(script->runtime, normalize, load, script);
}
