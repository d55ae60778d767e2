/* Creating a script, starting its main file, and taking it apart. */
#include "frameloop/page.h"
#include "runtime/runtime.h"

#include <stdlib.h>

/* This loads much of Node's own code, which a faster machine does in less time. */
static void set_up_output(const fl_script *script) {
    fl_time usual = script->profile->script.first_output;
    fl_decision setting_up = {
        .kind = FL_DECIDE_FIRST_OUTPUT, .usual = usual, .least = usual / 4, .most = usual};
    if (usual)
        fl_loop_pass_time(script->loop, fl_decide(script->loop, &setting_up));
}

void fl_js_write(JSContext *ctx, fl_stream stream, const char *text, size_t length) {
    fl_script *script = fl_js_script(ctx);
    if (stream != FL_STREAM_NOTICE && !script->has_written) {
        script->has_written = true;
        set_up_output(script);
    }
    if (script->options.write && (stream == FL_STREAM_NOTICE || !fl_js_is_over(script)))
        script->options.write(stream, text, length, script->options.data);
}

void fl_js_notice(JSContext *ctx, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    fl_js_write(ctx, FL_STREAM_NOTICE, text, strlen(text));
}

void fl_js_notice_once(JSContext *ctx, const char *text) {
    /* Its properties are the texts, which so count towards the script's memory. */
    static const fl_js_interface interface = {.name = "Notices"};
    JSValueConst told = fl_js_value_of(fl_js_singleton(ctx, &interface));
    if (JS_IsException(told) || !JS_IsUndefined(fl_js_own_value(ctx, told, text)))
        return;
    fl_js_put(ctx, told, text, JS_TRUE);
    fl_js_notice(ctx, "%s", text);
}

static fl_script *allocate(fl_loop *loop, const fl_script_options *options) {
    fl_script *script = calloc(1, sizeof *script);
    if (!script)
        return NULL;
    script->loop = loop;
    script->profile = fl_loop_profile(loop);
    script->environment = script->profile->phases.enabled ? &fl_js_node : &fl_js_browser;
    script->options = *options;
    if (!script->options.task_limit)
        script->options.task_limit = FL_USUAL_TASK_LIMIT;
    if (!script->options.memory_limit)
        script->options.memory_limit = (size_t)1 << 30;
    script->heap.limit = script->options.memory_limit;
    script->heap.observing = true; /* a real engine has started before the page's clock does */
    script->random_state = options->seed;
    script->jobs.previous = script->jobs.next = &script->jobs;
    script->sources = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, fl_js_source_free);
    return script;
}

static bool start_runtime(fl_script *script) {
    script->runtime = JS_NewRuntime2(&fl_js_heap_functions, script);
    if (!script->runtime || !fl_js_interfaces_start(script) ||
        !(script->ctx = JS_NewContext(script->runtime)))
        return false;
    JSContext *ctx = script->ctx;
    JS_SetContextOpaque(ctx, script);
    JS_SetMaxStackSize(script->runtime,
                       script->options.stack_limit ? script->options.stack_limit : (size_t)4 << 20);
    script->global = JS_GetGlobalObject(ctx);
    fl_js_keep_builtins(ctx);
    fl_js_adjust_builtins(ctx);
    fl_js_install_clock(ctx, script->global);
    if (fl_loop_clock(script->loop) == FL_CLOCK_VIRTUAL)
        fl_js_meter_builtins(ctx, script->global);
    script->environment->install(ctx, script->global);
    fl_js_watch_limits(script);
    fl_js_track_rejections(script);
    fl_js_start_modules(script);
    fl_js_host_microtasks(script);
    script->heap.observing = false;
    script->heap.growth = 0;
    if (!fl_js_start_observer(script))
        return false;
    if (fl_loop_has_reader(script->loop, FL_EVENT_JOB_QUEUED))
        fl_js_start_stepping(script);
    return !script->limits.reached;
}

fl_status fl_script_create(fl_loop *loop, const fl_script_options *options, fl_script **created) {
    *created = NULL;
    if (!options->files || !options->document != fl_loop_profile(loop)->phases.enabled)
        return FL_ERROR_ARGUMENT;
    fl_script *script = allocate(loop, options);
    if (!script || !start_runtime(script)) {
        fl_script_destroy(script);
        return FL_ERROR_MEMORY;
    }
    *created = script;
    return FL_OK;
}

static void release_values(fl_script *script) {
    fl_js_jobs_release(script);
    fl_js_rejections_release(script);
    fl_js_interfaces_release(script);
    for (size_t i = 0; i < FL_JS_BUILTIN_COUNT; i++)
        JS_FreeValue(script->ctx, script->builtins[i]);
    JS_FreeValue(script->ctx, script->global);
    fl_js_release_observer(script);
    JS_FreeContext(script->ctx);
}

void fl_script_destroy(fl_script *script) {
    if (!script)
        return;
    fl_loop_set_script_host(script->loop, NULL);
    script->watch.is_stepping = false;
    if (script->options.document)
        fl_document_set_host(script->options.document, NULL);
    script->heap.observing = true;
    if (script->ctx)
        release_values(script);
    if (script->runtime)
        JS_FreeRuntime(script->runtime); /* it asserts that no object has leaked */
    fl_js_heap_release(&script->heap);
    g_hash_table_unref(script->sources);
    g_free(script->main_address);
    fl_js_stop_watching(script);
    free(script);
}

static void run_main(JSContext *ctx, fl_js_job *job) {
    JS_UpdateStackTop(job->script->runtime); /* this may be another thread than the one that made it */
    fl_js_source *source = JS_VALUE_GET_PTR(job->values[0]);
    job->script->environment->run_main(ctx, source);
}

fl_status fl_script_start(fl_script *script, const fl_file *main) {
    static const fl_js_job_kind kind = {.name = "the main file", .run = run_main};
    if (script->main_address)
        return FL_ERROR_ARGUMENT;
    script->main_address = g_strdup(main->address);
    script->main_source = fl_js_add_source(script->ctx, main);
    JSValue source = fl_js_pointer(script->main_source);
    return fl_js_post(script->ctx, FL_SOURCE_SCRIPT, 0, &kind, source, 0, NULL) ? FL_OK : FL_ERROR_MEMORY;
}

int fl_script_exit_code(const fl_script *script) {
    return script->exit_code;
}
