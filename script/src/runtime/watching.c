/* What readers of the event stream see of a script: its calls, and their places when a reader asks. */
#include "runtime/runtime.h"

#define SAMPLE_GAP FL_MS(1)

void fl_js_emit_call(fl_script *script, fl_event_kind kind, const fl_js_code *code) {
    if (!fl_loop_has_reader(script->loop, kind))
        return;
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

static fl_js_place find_place(fl_script *script, const fl_event *event, char **name) {
    JSContext *ctx = script->ctx;
    if (event->kind == FL_EVENT_CALL_BEGIN || event->kind == FL_EVENT_CALL_END) {
        const fl_js_code *code = event->call.code;
        return code->start.source ? code->start : fl_js_describe_function(ctx, code->function, name);
    }
    if (!script->depth || JS_HasException(ctx))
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
