/* Runs a page's scripts when the document says so, and passes on its warnings. */
#include "dom/interfaces.h"
#include "dom/page.h"
#include "runtime/module_map.h"
#include "web/globals.h"
#include "web/uncaught.h"

static const fl_js_source *page_source(JSContext *ctx) {
    return fl_js_script(ctx)->main_source;
}

JSValue fl_js_compile_inline(JSContext *ctx, const char *code, int line, int column, int type) {
    /* QuickJS counts from the start of what it is given, so blanks stand for the page above the code. */
    g_autofree char *lines = g_strnfill((gsize)MAX(line - 1, 0), '\n'),
                    *spaces = g_strnfill((gsize)MAX(column - 1, 0), ' ');
    g_autofree char *text = g_strconcat(lines, spaces, code, NULL);
    /* Inline modules all bear the page's name, and one must not fail by the imports of another. */
    const fl_js_module *earlier = fl_js_module_find(ctx, page_source(ctx)->name);
    if (earlier)
        g_ptr_array_set_size(earlier->imports, 0);
    if (line)
        return fl_js_compile(ctx, page_source(ctx), text, type);
    g_autofree char *name =
        g_strdup_printf("%s (inserted script %08x)", page_source(ctx)->name, g_str_hash(code));
    return fl_js_compile(
        ctx, fl_js_add_source(ctx, &(fl_file){fl_js_script(ctx)->main_address, name, .bytes = text}), text,
        type);
}

/* A module that was imported before is not made again. */
static JSValue compile_file(JSContext *ctx, const fl_js_source *source, int type) {
    const fl_js_module *module = type == JS_EVAL_TYPE_MODULE ? fl_js_module_find(ctx, source->name) : NULL;
    if (module && module->definition && !module->failed)
        return JS_DupValue(ctx, JS_MKPTR(JS_TAG_MODULE, module->definition));
    return fl_js_compile(ctx, source, source->text, type);
}

static void run_script(void *data, const fl_page_script *page_script) {
    fl_script *script = data;
    JSContext *ctx = script->ctx;
    if (fl_js_is_over(script))
        return;
    int type = page_script->is_module ? JS_EVAL_TYPE_MODULE : JS_EVAL_TYPE_GLOBAL;
    const fl_js_source *source = page_script->code ? NULL : fl_js_add_source(ctx, page_script->file);
    JSValue compiled =
        source ? compile_file(ctx, source, type)
               : fl_js_compile_inline(ctx, page_script->code, page_script->line, page_script->column, type);
    fl_js_code code = {JS_UNDEFINED, .start = {source, 1, 1}};
    if (!source)
        code.start = (fl_js_place){page_source(ctx), MAX(page_script->line, 1), page_script->column};
    fl_js_emit_call(script, FL_EVENT_CALL_BEGIN, &code);
    if (page_script->is_module)
        JS_FreeValue(ctx, fl_js_run_module(ctx, compiled));
    else
        fl_js_finish(ctx, JS_IsException(compiled) ? compiled : JS_EvalFunction(ctx, compiled));
    fl_js_emit_call(script, FL_EVENT_CALL_END, &code);
}

static void warn(void *data, const char *file, int line, const char *message) {
    fl_script *script = data;
    fl_js_place place;
    script->limits.explained |= strcmp(message, fl_loop_status_text(script->loop)) == 0;
    if (!file && script->depth && fl_js_current_places(script->ctx, &place, 1)) {
        file = place.source->name;
        line = place.line;
    }
    if (file && line)
        fl_js_notice(script->ctx, "%s:%d: %s", file, line, message);
    else
        fl_js_notice(script->ctx, "%s: %s", file ? file : page_source(script->ctx)->name, message);
}

static void report_error(void *data, const char *message) {
    fl_js_report_message(((fl_script *)data)->ctx, message);
}

static void note_step(void *data, const char *step) {
    JSContext *ctx = ((fl_script *)data)->ctx;
    fl_js_note_navigation(ctx, step);
    if (strcmp(step, "loadEventEnd") == 0)
        fl_js_release_messages(ctx);
}

void fl_js_host_document(JSContext *ctx) {
    fl_page_host host = {
        .warn = warn,
        .run_script = run_script,
        .report_error = report_error,
        .moved = fl_js_note_move,
        .set_handler = fl_js_compile_handler,
        .pin = fl_js_pin_node,
        .reached = note_step,
        .data = fl_js_script(ctx),
    };
    fl_document_set_host(fl_js_document(ctx), &host);
}

static bool has_module_word(const char *text) {
    return strstr(text, "import") || strstr(text, "export") || strstr(text, "await");
}

/* A bare script says what it is by its name, or else by failing to compile at a word that only modules have.
 */
static bool is_module(JSContext *ctx, const fl_js_source *source) {
    if (fl_js_has_extension(source->address, ".mjs") || !has_module_word(source->text))
        return fl_js_has_extension(source->address, ".mjs");
    FL_LOCAL(compiled,
             JS_Eval(ctx, source->text, strlen(source->text), source->name, JS_EVAL_FLAG_COMPILE_ONLY));
    if (!JS_IsException(compiled))
        return false;
    FL_LOCAL(error, JS_GetException(ctx));
    int line = fl_js_place_of_error(ctx, error).line;
    g_auto(GStrv) lines = g_strsplit(source->text, "\n", line + 1);
    return line > 0 && (guint)line <= g_strv_length(lines) && has_module_word(lines[line - 1]);
}

void fl_js_load_page(JSContext *ctx, fl_js_source *source) {
    fl_file file = {source->address, source->name, source->text, .size = strlen(source->text)};
    const fl_files *files = fl_js_script(ctx)->options.files;
    if (fl_js_has_extension(source->address, ".html") || fl_js_has_extension(source->address, ".htm"))
        fl_document_load(fl_js_document(ctx), files, &file);
    else
        fl_document_load_script(fl_js_document(ctx), files, &file, is_module(ctx, source));
}
