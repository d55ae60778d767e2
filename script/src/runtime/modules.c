/* Compiling scripts, and finding, loading and running ES modules. */

#include "runtime/latency.h"
#include "runtime/module_map.h"

#include <stdlib.h>

/* QuickJS loads a dynamic import in a microtask, and real engines in a later task. So such an import first
 * gets a module of this name, which exports only `then`. The import's promise adopts it, and waits. */
#define STAND_IN "import:"

bool fl_js_has_extension(const char *address, const char *extension) {
    const char *dot = strrchr(address, '.');
    return dot && g_ascii_strcasecmp(dot, extension) == 0;
}

char *fl_js_module_name(JSContext *ctx, JSModuleDef *module) {
    JSAtom atom = JS_GetModuleName(ctx, module);
    char *name = fl_js_take_text(ctx, JS_AtomToString(ctx, atom));
    JS_FreeAtom(ctx, atom);
    return name ? name : g_strdup("");
}

/* `prefix` is what stands before the module's own name. */
static fl_js_module *module_for(JSContext *ctx, JSModuleDef *definition, const char *prefix) {
    g_autofree char *name = fl_js_module_name(ctx, definition);
    return fl_js_module_find(ctx, name + MIN(strlen(name), strlen(prefix)));
}

static void set_meta(JSContext *ctx, const fl_js_module *module) {
    FL_LOCAL(meta, JS_GetImportMeta(ctx, module->definition));
    char *url = fl_address_url(module->address);
    g_autofree char *whole = g_strconcat(url, module->suffix, NULL);
    free(url);
    fl_js_put(ctx, meta, "url", JS_NewString(ctx, whole));
    if (fl_js_script(ctx)->window || *module->address != '/')
        return;
    g_autofree char *folder = g_path_get_dirname(module->address);
    fl_js_put(ctx, meta, "filename", JS_NewString(ctx, module->address));
    fl_js_put(ctx, meta, "dirname", JS_NewString(ctx, folder));
}

/* QuickJS 2025-09-13 cannot read `0xff.toFixed()`, which minifiers write and core-js has. Gives the text with
 * a space after the number that the error points at; NULL for any other error. */
static char *with_number_mended(JSContext *ctx, JSValueConst error, const char *name, const char *text) {
    fl_js_place place = fl_js_place_of_error(ctx, error);
    if (!place.source || strcmp(place.source->name, name) != 0)
        return NULL;
    place.column += place.line == 1 ? place.source->first_line_shift : 0;
    const char *at = fl_js_text_at(text, place);
    if (!at || g_ascii_strncasecmp(at, "0x", 2) != 0)
        return NULL;
    at += 2 + strspn(at + 2, "0123456789abcdefABCDEF");
    return *at == '.' ? g_strdup_printf("%.*s %s", (int)(at - text), text, at) : NULL;
}

static JSValue compile_text(JSContext *ctx, const char *name, const char *text, int type, int most_mends) {
    JSValue compiled = JS_Eval(ctx, text, strlen(text), name, type | JS_EVAL_FLAG_COMPILE_ONLY);
    if (!JS_IsException(compiled) || !most_mends)
        return compiled;
    FL_LOCAL(error, JS_GetException(ctx));
    g_autofree char *mended = with_number_mended(ctx, error, name, text);
    return mended ? compile_text(ctx, name, mended, type, most_mends - 1)
                  : JS_Throw(ctx, JS_DupValue(ctx, error));
}

/* `module` is NULL for a classic script. */
static JSValue compile(JSContext *ctx, const char *name, const char *text, int type, fl_js_module *module) {
    fl_script *script = fl_js_script(ctx);
    fl_loop_charge(script->loop, FL_COST_SOURCE_BYTE, strlen(text));
    script->linking++;
    JSValue compiled = compile_text(ctx, name, text, type, 20);
    script->linking--;
    if (module && !JS_IsException(compiled)) {
        module->definition = JS_VALUE_GET_PTR(compiled);
        set_meta(ctx, module);
    }
    return compiled;
}

static JSValue throw_any_failure(JSContext *ctx, fl_js_module *module) {
    const fl_js_module *failure = fl_js_survey_module(ctx, module).failure;
    return failure ? JS_Throw(ctx, JS_DupValue(ctx, failure->value)) : JS_UNDEFINED;
}

JSValue fl_js_compile(JSContext *ctx, const fl_js_source *source, const char *text, int type) {
    if ((type & JS_EVAL_TYPE_MASK) != JS_EVAL_TYPE_MODULE)
        return compile(ctx, source->name, text, type, NULL);
    fl_js_module *module = fl_js_module_add(ctx, source->name, source->address, "");
    FL_LOCAL(compiled, module ? compile(ctx, source->name, text, type, module) : JS_EXCEPTION);
    bool is_whole = module && !JS_IsException(compiled) &&
                    (fl_js_script(ctx)->linking || !JS_IsException(throw_any_failure(ctx, module)));
    return is_whole ? JS_DupValue(ctx, compiled) : JS_EXCEPTION;
}

JSValue fl_js_compile_as_module_instead(JSContext *ctx, const fl_js_source *source) {
    FL_LOCAL(as_script, JS_GetException(ctx));
    JSValue compiled = fl_js_compile(ctx, source, source->text, JS_EVAL_TYPE_MODULE);
    const fl_js_module *module = fl_js_module_find(ctx, source->name);
    if (!module || module->definition)
        return compiled;
    /* The reading that got further is the one that was meant. */
    FL_LOCAL(as_module, JS_GetException(ctx));
    fl_js_place first = fl_js_place_of_error(ctx, as_script), second = fl_js_place_of_error(ctx, as_module);
    bool further = second.line > first.line || (second.line == first.line && second.column > first.column);
    return JS_Throw(ctx, JS_DupValue(ctx, further ? as_module : as_script));
}

/* Takes over the module. QuickJS runs a module's body as an async function, whose promise nobody handles. */
static JSValue evaluate(JSContext *ctx, JSValue compiled) {
    FL_LOCAL(promise, JS_IsException(compiled) ? compiled : JS_EvalFunction(ctx, compiled));
    if (JS_IsException(promise) || JS_PromiseState(ctx, promise) != JS_PROMISE_REJECTED)
        return JS_DupValue(ctx, promise);
    JSValue error = JS_PromiseResult(ctx, promise);
    fl_js_forget_rejections(ctx, error);
    return JS_Throw(ctx, error);
}

JSValue fl_js_evaluate_module(JSContext *ctx, fl_js_module *module) {
    if (JS_IsException(throw_any_failure(ctx, module)))
        return JS_EXCEPTION;
    return evaluate(ctx, JS_DupValue(ctx, JS_MKPTR(JS_TAG_MODULE, module->definition)));
}

static FL_BINDING(report_late_failure) {
    fl_js_forget_rejections(ctx, FL_ARG(0));
    if (!fl_js_is_over(call->script))
        call->script->environment->report(ctx, FL_ARG(0));
    return JS_UNDEFINED;
}

JSValue fl_js_run_module(JSContext *ctx, JSValue compiled) {
    JSValue promise = evaluate(ctx, compiled);
    if (JS_IsException(promise)) {
        fl_js_finish(ctx, promise);
        return JS_UNDEFINED;
    }
    if (JS_PromiseState(ctx, promise) == JS_PROMISE_PENDING)
        fl_js_finish(
            ctx, fl_js_then(ctx, promise, JS_UNDEFINED, fl_js_closure(ctx, report_late_failure, 0, NULL)));
    return promise;
}

/* QuickJS does not say where an import stands, so this is the first place with the name in quotes. */
static fl_js_place place_of_import(const fl_js_source *source, const char *specifier) {
    const char *found = source && *specifier ? source->text : NULL;
    while (found && *found && (found = strstr(found + 1, specifier)))
        if (strchr("'\"`", found[-1]) && found[strlen(specifier)] == found[-1])
            break;
    return found && *found ? fl_js_place_at(source, found - 1) : (fl_js_place){0};
}

/* The pending exception, with the import's place if it has none of its own. */
static JSValue take_error(JSContext *ctx, fl_js_place import) {
    JSValue error = JS_GetException(ctx);
    if (!import.source || !JS_IsObject(error) || fl_js_place_of_error(ctx, error).source)
        return error;
    g_autoptr(GString) stack = g_string_new("    at ");
    fl_js_append_place(stack, import);
    fl_js_put_hidden(ctx, error, "stack", JS_NewString(ctx, g_string_append_c(stack, '\n')->str));
    return error;
}

static void note_failure(JSContext *ctx, fl_js_module *module) {
    fl_js_replace(ctx, &module->value, take_error(ctx, module->first_import));
    module->failed = true;
}

static int fill_stand_in(JSContext *ctx, JSModuleDef *definition) {
    fl_js_module *module = module_for(ctx, definition, STAND_IN);
    return module ? JS_SetModuleExport(ctx, definition, "then", fl_js_import_later(ctx, module)) : -1;
}

static int fill_default(JSContext *ctx, JSModuleDef *definition) {
    const fl_js_module *module = module_for(ctx, definition, "");
    return module ? JS_SetModuleExport(ctx, definition, "default", JS_DupValue(ctx, module->value)) : -1;
}

static JSModuleDef *with_one_export(JSContext *ctx, const char *name, JSModuleInitFunc *fill,
                                    const char *export) {
    JSModuleDef *definition = JS_NewCModule(ctx, name, fill);
    return definition && JS_AddModuleExport(ctx, definition, export) == 0 ? definition : NULL;
}

/* NULL if it threw. */
static const fl_js_source *read_module(JSContext *ctx, const fl_js_module *module) {
    const fl_script *script = fl_js_script(ctx);
    const fl_js_source *source = NULL;
    fl_file file;
    if (fl_files_read(script->options.files, module->address, &file) && fl_file_decode(&file))
        source = fl_js_add_source(ctx, &(fl_file){module->address, module->name, .bytes = file.bytes});
    else
        fl_js_throw(ctx, script->window ? FL_JS_TypeError : FL_JS_Error, NULL, "%s", file.problem);
    fl_file_release(&file);
    return source;
}

/* Gives the module a definition, or else a value; or throws. */
static JSValue load_source(JSContext *ctx, fl_js_module *module) {
    const fl_js_source *source = read_module(ctx, module);
    if (!source)
        return JS_EXCEPTION;
    size_t size = strlen(source->text);
    module->arrival += module->arrival ? fl_js_transfer_time(size) : 0;
    g_autofree char *type = g_strdelimit(fl_address_type(module->address), ";", '\0');
    if (g_str_has_suffix(type, "json"))
        return JS_ParseJSON(ctx, source->text, size, module->name);
    if (!g_str_has_suffix(type, "script") && (fl_js_script(ctx)->window || *module->address != '/'))
        return fl_js_throw(ctx, FL_JS_TypeError, NULL,
                           "cannot import %.200s: its type is %s, not JavaScript or JSON", module->name,
                           type);
    FL_LOCAL(compiled, compile(ctx, module->name, source->text, JS_EVAL_TYPE_MODULE, module));
    return JS_IsException(compiled) ? compiled : JS_UNDEFINED;
}

static void load_once(JSContext *ctx, fl_js_module *module) {
    fl_script *script = fl_js_script(ctx);
    JSModuleDef *made = NULL;
    script->linking++;
    bool is_special =
        script->environment->load && script->environment->load(ctx, module->address, module->name, &made);
    script->linking--;
    if (made)
        module->definition = made;
    else if (is_special || JS_IsException(module->value = load_source(ctx, module)))
        note_failure(ctx, module);
}

bool fl_js_load_module(JSContext *ctx, fl_js_module *module) {
    if (!module->definition && !module->failed)
        load_once(ctx, module);
    if (!module->definition)
        module->definition = with_one_export(ctx, module->name, fill_default, "default");
    return module->definition != NULL;
}

static JSModuleDef *load(JSContext *ctx, const char *name, void *data) {
    (void)data;
    fl_js_module *module = fl_js_module_find(ctx, name);
    if (!module)
        return with_one_export(ctx, name, fill_stand_in, "then");
    return fl_js_load_module(ctx, module) ? module->definition : NULL;
}

/* NULL if it threw. */
static fl_js_module *resolve(JSContext *ctx, const fl_js_source *base, const char *specifier) {
    const fl_script *script = fl_js_script(ctx);
    g_autofree char *address =
        script->environment->resolve(ctx, base ? base->address : script->main_address, specifier);
    if (!address)
        return NULL;
    const char *suffix = *address == '/' ? specifier + strcspn(specifier, "?#") : "";
    g_autofree char *file = fl_address_name(address), *name = g_strconcat(file, suffix, NULL);
    fl_js_module *module = fl_js_module_add(ctx, name, address, suffix);
    if (module && !module->definition && !module->first_import.source)
        module->first_import = place_of_import(base, specifier);
    return module;
}

/* It keeps the pending exception. NULL if it threw another. */
static fl_js_module *unresolved(JSContext *ctx, const char *base_name, fl_js_place place,
                                const char *specifier) {
    g_autofree char *name = g_strconcat(base_name, "\n", specifier, NULL);
    fl_js_module *module = fl_js_module_add(ctx, name, name, "");
    if (module) {
        module->first_import = place;
        note_failure(ctx, module);
    }
    return module;
}

/* A real engine asks for a module's imports when that module arrives. */
static void note_static_import(JSContext *ctx, const fl_js_module *importer, fl_js_module *module) {
    g_ptr_array_add(importer->imports, module);
    if (importer->arrival && !module->arrival && !module->definition)
        module->arrival = importer->arrival + fl_js_load_latency(ctx, module->address);
}

/* Node needs no task for a module that it has. */
static bool is_at_hand(JSContext *ctx, fl_js_module *module) {
    return !fl_js_script(ctx)->window && module->definition && !fl_js_survey_module(ctx, module).failure;
}

static char *normalize(JSContext *ctx, const char *base_name, const char *specifier, void *data) {
    const fl_script *script = data;
    const fl_js_source *base = g_hash_table_lookup(script->sources, base_name);
    const fl_js_module *importer = script->linking ? fl_js_module_find(ctx, base_name) : NULL;
    fl_js_module *module = resolve(ctx, base, specifier);
    if (!module && importer)
        module = unresolved(ctx, base_name, place_of_import(base, specifier), specifier);
    if (!module) {
        JS_Throw(ctx, take_error(ctx, place_of_import(base, specifier)));
        return NULL;
    }
    if (importer)
        note_static_import(ctx, importer, module);
    g_autofree char *name =
        g_strconcat(importer || is_at_hand(ctx, module) ? "" : STAND_IN, module->name, NULL);
    return js_strdup(ctx, name);
}

void fl_js_start_modules(fl_script *script) {
    JS_SetModuleLoaderFunc(script->runtime, normalize, load, script);
}
