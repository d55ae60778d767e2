/* The `process` object. It tells nothing of the machine but the working folder, so that runs are repeatable.
 */
#include "node/buffer.h"

#include <math.h>

typedef struct {
    fl_js_object object;
    JSValue process, streams[2]; /* by fl_stream */
    JSValue exit_code;
} process_state;

static const fl_js_field state_fields[] = {
    FL_PRIVATE(process_state, process),
    FL_PRIVATE(process_state, streams[FL_STREAM_OUT]),
    FL_PRIVATE(process_state, streams[FL_STREAM_ERROR]),
    FL_PRIVATE(process_state, exit_code),
    {0},
};

static const fl_js_interface state_interface = {
    .name = "ProcessState", .size = sizeof(process_state), .fields = state_fields};

JSValue fl_node_print(JSContext *ctx, fl_stream stream, JSValueConst data, JSValueConst encoding) {
    FL_LOCAL(chunk, fl_node_chunk(ctx, data, encoding));
    if (JS_IsException(chunk))
        return chunk;
    fl_node_bytes bytes = fl_node_bytes_of(ctx, chunk);
    fl_loop_charge(fl_js_loop(ctx), FL_COST_LOG, 1);
    fl_js_write(ctx, stream, (const char *)bytes.start, bytes.size);
    return JS_NewInt64(ctx, (int64_t)bytes.size);
}

static FL_BINDING(write_to_stream) {
    if (JS_IsException(fl_node_print(ctx, (fl_stream)call->magic, FL_ARG(0), FL_ARG(1))))
        return JS_EXCEPTION;
    JSValue no_error = JS_NULL;
    fl_node_call_later(ctx, FL_NODE_LAST_ARG, !fl_node_is_early(ctx), &no_error);
    return JS_TRUE;
}

static JSValue make_stream(JSContext *ctx, fl_stream stream) {
    static const fl_js_member members[][2] = {
        [FL_STREAM_OUT] = {FL_METHOD("write", 0, write_to_stream, FL_STREAM_OUT), {0}},
        [FL_STREAM_ERROR] = {FL_METHOD("write", 0, write_to_stream, FL_STREAM_ERROR), {0}},
    };
    JSValue object = fl_node_new_emitter(ctx);
    fl_js_define(ctx, object, members[stream]);
    fl_js_put(ctx, object, "fd", JS_NewInt32(ctx, stream == FL_STREAM_OUT ? 1 : 2));
    return object;
}

bool fl_node_is_standard_stream(JSContext *ctx, JSValueConst value) {
    const process_state *state = fl_js_singleton(ctx, &state_interface);
    return state && (JS_StrictEq(ctx, value, state->streams[FL_STREAM_OUT]) ||
                     JS_StrictEq(ctx, value, state->streams[FL_STREAM_ERROR]));
}

static FL_BINDING(hrtime) {
    double since[2] = {0};
    if (!JS_IsUndefined(FL_ARG(0))) {
        if (JS_IsArray(ctx, FL_ARG(0)) <= 0)
            return fl_node_throw_type(ctx, "time", "an instance of Array", FL_ARG(0));
        if (!fl_js_option_number(ctx, FL_ARG(0), "0", &since[0]) ||
            !fl_js_option_number(ctx, FL_ARG(0), "1", &since[1]))
            return JS_EXCEPTION;
    }
    fl_time now = fl_js_read_clock(ctx), whole = now / FL_SECONDS(1);
    double seconds = (double)whole - since[0], rest = (double)(now % FL_SECONDS(1)) - since[1];
    bool borrows = rest < 0;
    return fl_js_array(
        ctx, 2, (JSValue[]){JS_NewFloat64(ctx, seconds - borrows), JS_NewFloat64(ctx, rest + borrows * 1e9)});
}

static FL_BINDING(hrtime_bigint) {
    return JS_NewBigInt64(ctx, fl_js_read_clock(ctx));
}

static FL_BINDING(uptime) {
    return JS_NewFloat64(ctx, (double)fl_js_read_clock(ctx) / 1e9);
}

static FL_BINDING(cwd) {
    g_autofree char *folder = fl_node_absolute_path(".");
    return JS_NewString(ctx, folder);
}

static FL_BINDING(get_exit_code) {
    const process_state *state = fl_js_singleton(ctx, &state_interface);
    return state ? JS_DupValue(ctx, state->exit_code) : JS_EXCEPTION;
}

static FL_BINDING(set_exit_code) {
    process_state *state = fl_js_singleton(ctx, &state_interface);
    double code = NAN;
    if (!state ||
        ((JS_IsNumber(FL_ARG(0)) || JS_IsString(FL_ARG(0))) && JS_ToFloat64(ctx, &code, FL_ARG(0)) != 0))
        return JS_EXCEPTION;
    if (isnan(code) && !fl_js_is_nullish(FL_ARG(0)) && !fl_node_is_early(ctx))
        return fl_node_throw_type(ctx, "code", "of type number", FL_ARG(0));
    state->exit_code = isnan(code) ? JS_UNDEFINED : JS_NewFloat64(ctx, code);
    return JS_UNDEFINED;
}

static JSValue make_argv(JSContext *ctx, const void *unused) {
    (void)unused;
    const char *main = fl_js_script(ctx)->main_address;
    JSValue argv = JS_NewArray(ctx);
    fl_js_push(ctx, argv, JS_NewString(ctx, "node"));
    fl_js_push(ctx, argv, JS_NewString(ctx, main ? main : ""));
    return argv;
}

static void add_facts(JSContext *ctx, JSValueConst process) {
    const char *version = fl_js_script(ctx)->profile->script.node_version;
    g_autofree char *tag = g_strconcat("v", version, NULL);
    JSValue versions = JS_NewObject(ctx);
    fl_js_put(ctx, versions, "node", JS_NewString(ctx, tag + 1));
    fl_js_put(ctx, process, "versions", versions);
    fl_js_put(ctx, process, "version", JS_NewString(ctx, tag));
    fl_js_put(ctx, process, "title", JS_NewString(ctx, "node"));
    fl_js_put(ctx, process, "platform", JS_NewString(ctx, "linux"));
    fl_js_put(ctx, process, "pid", JS_NewInt32(ctx, FL_NODE_PID));
    fl_js_put(ctx, process, "env", JS_NewObject(ctx));
    fl_js_define_lazily(ctx, process, "argv", make_argv, NULL);
    fl_js_put_tag(ctx, process, "process");
}

static void fill_process(JSContext *ctx, process_state *state) {
    static const fl_js_member members[] = {
        FL_METHOD("nextTick", 0, fl_node_next_tick, 0),
        FL_METHOD("exit", 0, fl_node_exit, 0),
        FL_ACCESSOR("exitCode", get_exit_code, set_exit_code, 0),
        FL_METHOD("emitWarning", 0, fl_node_emit_warning, 0),
        FL_METHOD("hrtime", 0, hrtime, 0),
        FL_METHOD("uptime", 0, uptime, 0),
        FL_METHOD("cwd", 0, cwd, 0),
        {0},
    };
    static const fl_js_member clock_members[] = {FL_METHOD("bigint", 0, hrtime_bigint, 0), {0}};
    JSValueConst process = state->process = fl_node_new_emitter(ctx);
    fl_js_define(ctx, process, members);
    FL_LOCAL(clock, JS_GetPropertyStr(ctx, process, "hrtime"));
    fl_js_define(ctx, clock, clock_members);
    for (fl_stream stream = FL_STREAM_OUT; stream <= FL_STREAM_ERROR; stream++) {
        state->streams[stream] = make_stream(ctx, stream);
        fl_js_put(ctx, process, stream == FL_STREAM_OUT ? "stdout" : "stderr",
                  JS_DupValue(ctx, state->streams[stream]));
    }
    add_facts(ctx, process);
    FL_LOCAL(printer, fl_js_closure(ctx, fl_node_print_warning, 0, NULL));
    fl_node_listen(ctx, process, "on", "warning", printer);
}

JSValue fl_node_process(JSContext *ctx) {
    process_state *state = fl_js_singleton(ctx, &state_interface);
    if (state && JS_IsUndefined(state->process))
        fill_process(ctx, state);
    return state ? JS_DupValue(ctx, state->process) : JS_EXCEPTION;
}
