/* What readers of the event stream see of a script: its calls, and their places when a reader asks. */
#include "runtime/runtime.h"

#define SAMPLE_GAP FL_MS(1)

void fl_js_emit_call(fl_script *script, fl_event_kind kind, const fl_js_code *code) {
    if (!fl_loop_has_reader(script->loop, kind))
        return;
    if (script->watch.is_stepping)
        fl_js_announce_jobs(script, false);
    fl_call_event call = {code->start.source ? FL_CALL_SCRIPT : FL_CALL_CALLBACK, code};
    fl_loop_emit(script->loop, &(fl_event){.kind = kind, .time = fl_loop_now(script->loop), .call = call});
}

void fl_js_offer_sample(fl_script *script) {
    if (!fl_loop_has_reader(script->loop, FL_EVENT_SAMPLE))
        return;
    fl_time now = fl_loop_now(script->loop);
    if (now < script->watch.next_sample)
        return;
    script->watch.next_sample = now + SAMPLE_GAP;
    script->depth++; /* a built-in is no host call, but its caller's line is as well known */
    fl_loop_emit(script->loop, &(fl_event){.kind = FL_EVENT_SAMPLE, .time = now});
    script->depth--;
}

void fl_js_stop_watching(fl_script *script) {
    g_clear_pointer(&script->watch.origins, g_hash_table_unref);
    g_clear_pointer(&script->watch.awaits, g_hash_table_unref);
    g_clear_pointer(&script->watch.names, g_ptr_array_unref);
    g_free(script->watch.name);
}

typedef struct {
    fl_js_place stack[5];
    size_t depth;
} origin;

void fl_js_note_origin(fl_js_job *job) {
    fl_script *script = job->script;
    if (!fl_loop_has_reader(script->loop, FL_EVENT_CALL_END) || !script->depth)
        return;
    origin *made = g_new(origin, 1);
    made->depth = fl_js_current_places(script->ctx, made->stack, FL_COUNT_OF(made->stack));
    if (!script->watch.origins)
        script->watch.origins = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_hash_table_insert(script->watch.origins, job, made);
}

void fl_js_forget_origin(const fl_js_job *job) {
    if (job->script->watch.newest == job)
        job->script->watch.newest = NULL;
    if (job->script->watch.origins)
        g_hash_table_remove(job->script->watch.origins, job);
}

static const origin *running_origin(const fl_script *script) {
    return script->watch.origins ? g_hash_table_lookup(script->watch.origins, script->watch.running) : NULL;
}

JSValue fl_js_call_settler(JSContext *ctx, JSValueConst settler, JSValueConst outcome) {
    fl_script *script = fl_js_script(ctx);
    fl_js_code code = {.function = settler};
    bool is_shown = !script->depth && running_origin(script);
    if (is_shown)
        fl_js_emit_call(script, FL_EVENT_CALL_BEGIN, &code);
    JSValue result = JS_Call(ctx, settler, JS_UNDEFINED, 1, &outcome);
    if (is_shown)
        fl_js_emit_call(script, FL_EVENT_CALL_END, &code);
    return result;
}

/* What goes on after `await sleep(10)` is the function that awaits, and not the one that set the timer. */
static fl_js_place place_of_origin(const fl_script *script) {
    const origin *made = running_origin(script);
    if (!made || !made->depth)
        return (fl_js_place){0};
    for (size_t i = 0; i < made->depth; i++)
        if (fl_js_count_in_line(made->stack[i], "await") &&
            (i || !fl_js_count_in_line(made->stack[i], "new Promise")))
            return fl_js_place_of_enclosing_function(made->stack[i]);
    return made->stack[made->depth - 1];
}

static fl_js_place find_place(fl_script *script, const fl_event *event, char **name) {
    JSContext *ctx = script->ctx;
    if (event->kind == FL_EVENT_CALL_BEGIN || event->kind == FL_EVENT_CALL_END) {
        const fl_js_code *code = event->call.code;
        if (fl_js_is_resolver(script, code->function))
            return place_of_origin(script);
        return code->start.source ? code->start : fl_js_describe_function(ctx, code->function, name);
    }
    if (!script->depth)
        return (fl_js_place){0};
    if (event->kind != FL_EVENT_SAMPLE)
        return fl_js_current_frame(ctx, false, name);
    fl_js_place running = fl_js_current_frame(ctx, true, name);
    return running.source ? fl_js_place_of_enclosing_function(running) : running;
}

fl_place fl_js_locate(void *host, const fl_event *event) {
    fl_script *script = host;
    char **name = &script->watch.name;
    g_clear_pointer(name, g_free);
    fl_js_place place = find_place(script, event, name);
    if (!place.source)
        return (fl_place){0};
    return (fl_place){place.source->name, *name && **name && **name != '<' ? *name : NULL, place.line,
                      place.column};
}
