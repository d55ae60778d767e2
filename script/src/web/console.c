/* The console. It prints what Node's does, under every profile. https://console.spec.whatwg.org/ */
#include "web/bytes.h"
#include "web/globals.h"
#include "web/inspect.h"

enum { GROUP_INDENT = 2, USUAL_LINE = 120 };

typedef struct {
    fl_js_object object;
    JSValue counts, timers; /* by label; undefined until needed */
    size_t indent;
} console_state;

static const fl_js_interface state_interface = {
    .name = "ConsoleState",
    .size = sizeof(console_state),
    .fields =
        (const fl_js_field[]){FL_PRIVATE(console_state, counts), FL_PRIVATE(console_state, timers), {0}},
};

static JSValue print(JSContext *ctx, fl_stream stream, GString *line) {
    const console_state *state = fl_js_singleton(ctx, &state_interface);
    if (!state)
        return JS_EXCEPTION;
    g_autoptr(GString) indented = state->indent ? g_string_new(NULL) : NULL;
    if (indented) {
        fl_js_append_spaces(indented, state->indent);
        fl_js_append_indented(indented, line->str, line->len, state->indent);
        line = indented;
    }
    fl_js_replace_surrogates(g_string_append_c(line, '\n'));
    fl_loop_charge(fl_js_loop(ctx), FL_COST_LOG, 1);
    fl_js_write(ctx, stream, line->str, line->len);
    return JS_UNDEFINED;
}

/* The magic is the stream. */
static FL_BINDING(log_values) {
    g_autoptr(GString) line = g_string_sized_new(USUAL_LINE);
    return fl_js_format(ctx, line, call->argc, call->argv) ? print(ctx, (fl_stream)call->magic, line)
                                                           : JS_EXCEPTION;
}

static FL_BINDING(dir) {
    fl_js_inspect_options options = FL_JS_INSPECT_DEFAULTS;
    options.calls_custom = false;
    g_autoptr(GString) line = g_string_new(NULL);
    if (!fl_js_read_inspect_options(ctx, FL_ARG(1), &options) ||
        !fl_js_inspect_with(ctx, line, FL_ARG(0), options))
        return JS_EXCEPTION;
    return print(ctx, FL_STREAM_OUT, line);
}

static FL_BINDING(table) {
    g_autoptr(GString) lines = g_string_new(NULL);
    JSValueConst data = FL_ARG(0), properties = JS_IsObject(FL_ARG(1)) ? FL_ARG(1) : JS_UNDEFINED;
    bool ok = JS_IsObject(data) && !JS_IsFunction(ctx, data) ? fl_js_draw_table(ctx, lines, data, properties)
                                                             : fl_js_format(ctx, lines, 1, &data);
    return ok ? print(ctx, FL_STREAM_OUT, lines) : JS_EXCEPTION;
}

static FL_BINDING(trace) {
    g_autoptr(GString) lines = g_string_new(call->argc ? "Trace: " : "Trace");
    FL_LOCAL(here, JS_NewObject(ctx));
    if (!fl_js_format(ctx, lines, call->argc, call->argv) || !fl_js_capture_stack(ctx, here))
        return JS_EXCEPTION;
    fl_js_append_stack(ctx, lines, here);
    return print(ctx, FL_STREAM_ERROR, lines);
}

static FL_BINDING(assert_true) {
    if (JS_ToBool(ctx, FL_ARG(0)))
        return JS_UNDEFINED;
    g_autoptr(GString) line = g_string_new("Assertion failed");
    if (call->argc > 1 && !fl_js_format(ctx, g_string_append(line, JS_IsString(FL_ARG(1)) ? ": " : " "),
                                        call->argc - 1, call->argv + 1))
        return JS_EXCEPTION;
    return print(ctx, FL_STREAM_ERROR, line);
}

static FL_BINDING(group) {
    console_state *state = fl_js_singleton(ctx, &state_interface);
    if (!state || (call->argc && JS_IsException(log_values(ctx, call))))
        return JS_EXCEPTION;
    state->indent += GROUP_INDENT;
    return JS_UNDEFINED;
}

static FL_BINDING(end_group) {
    console_state *state = fl_js_singleton(ctx, &state_interface);
    if (state && state->indent)
        state->indent -= GROUP_INDENT;
    return state ? JS_UNDEFINED : JS_EXCEPTION;
}

/* A call's counter or timer, for g_auto(). */
typedef struct {
    JSContext *ctx;
    JSValueConst table;
    JSAtom key;
    GString *line; /* the label, at first */
    int64_t value;
    bool exists;
} labelled;

static void release_labelled(labelled *self) {
    if (self->line) {
        JS_FreeAtom(self->ctx, self->key);
        g_string_free(self->line, true);
    }
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(labelled, release_labelled)

static bool look_up(JSContext *ctx, JSValueConst label, bool is_timer, labelled *self) {
    *self = (labelled){ctx, .line = g_string_new(JS_IsUndefined(label) ? "default" : "")};
    console_state *state = fl_js_singleton(ctx, &state_interface);
    if (!state || (!JS_IsUndefined(label) && !fl_js_append_string(ctx, self->line, label)))
        return false;
    JSValue *table = is_timer ? &state->timers : &state->counts;
    if (JS_IsUndefined(*table))
        *table = JS_NewObjectProto(ctx, JS_NULL);
    self->table = *table;
    self->key = JS_NewAtomLen(ctx, self->line->str, self->line->len);
    FL_LOCAL(value, self->key == JS_ATOM_NULL ? JS_EXCEPTION : JS_GetProperty(ctx, self->table, self->key));
    self->exists = JS_IsNumber(value);
    return JS_ToInt64(ctx, &self->value, value) == 0;
}

static JSValue store(const labelled *self, int64_t value) {
    JSContext *ctx = self->ctx;
    return JS_SetProperty(ctx, self->table, self->key, JS_NewInt64(ctx, value)) < 0 ? JS_EXCEPTION
                                                                                    : JS_UNDEFINED;
}

static JSValue warn_of(const labelled *self, const char *before, const char *after) {
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, "Warning: %s '%s' %s", before, self->line->str, after);
    return print(self->ctx, FL_STREAM_ERROR, line);
}

static FL_BINDING(count) {
    g_auto(labelled) counter = {0};
    if (!look_up(ctx, FL_ARG(0), false, &counter) || JS_IsException(store(&counter, counter.value + 1)))
        return JS_EXCEPTION;
    g_string_append_printf(counter.line, ": %" G_GINT64_FORMAT, counter.value + 1);
    return print(ctx, FL_STREAM_OUT, counter.line);
}

static FL_BINDING(reset_count) {
    g_auto(labelled) counter = {0};
    if (!look_up(ctx, FL_ARG(0), false, &counter))
        return JS_EXCEPTION;
    JS_DeleteProperty(ctx, counter.table, counter.key, 0);
    return counter.exists ? JS_UNDEFINED : warn_of(&counter, "Count for", "does not exist");
}

static FL_BINDING(start_timer) {
    g_auto(labelled) timer = {0};
    if (!look_up(ctx, FL_ARG(0), true, &timer))
        return JS_EXCEPTION;
    return timer.exists ? warn_of(&timer, "Label", "already exists for console.time()")
                        : store(&timer, fl_loop_now(call->script->loop));
}

/* With whole numbers only, so that no locale changes the point. */
static void append_duration(GString *line, fl_time duration) {
    if (duration < FL_SECONDS(1)) {
        int us = (int)((duration + FL_US(1) / 2) / FL_US(1));
        g_string_append_printf(line, "%d.%03d", us / 1000, us % 1000);
        for (int zeros = 0; zeros < 3 && line->str[line->len - 1] == '0'; zeros++)
            g_string_truncate(line, line->len - (zeros == 2 ? 2 : 1));
        g_string_append(line, "ms");
        return;
    }
    int64_t total = (duration + FL_MS(1) / 2) / FL_MS(1);
    int ms = (int)(total % 1000), seconds = (int)(total / 1000 % 60), minutes = (int)(total / 60000 % 60);
    int hours = (int)(total / 3600000);
    if (hours)
        g_string_append_printf(line, "%d:%02d:%02d.%03d (h:mm:ss.mmm)", hours, minutes, seconds, ms);
    else if (minutes)
        g_string_append_printf(line, "%d:%02d.%03d (m:ss.mmm)", minutes, seconds, ms);
    else
        g_string_append_printf(line, "%d.%03ds", seconds, ms);
}

/* The magic says whether the timer ends. */
static FL_BINDING(read_timer) {
    g_auto(labelled) timer = {0};
    if (!look_up(ctx, FL_ARG(0), true, &timer))
        return JS_EXCEPTION;
    if (!timer.exists)
        return warn_of(&timer, "No such label",
                       call->magic ? "for console.timeEnd()" : "for console.timeLog()");
    append_duration(g_string_append(timer.line, ": "),
                    fl_later(fl_loop_now(call->script->loop) - timer.value, 0));
    if (call->magic)
        JS_DeleteProperty(ctx, timer.table, timer.key, 0);
    for (int i = 1; !call->magic && i < call->argc; i++)
        if (!fl_js_format(ctx, g_string_append_c(timer.line, ' '), 1, call->argv + i))
            return JS_EXCEPTION;
    return print(ctx, FL_STREAM_OUT, timer.line);
}

static const fl_js_member methods[] = {
    FL_METHOD("log", 0, log_values, FL_STREAM_OUT),
    FL_METHOD("info", 0, log_values, FL_STREAM_OUT),
    FL_METHOD("debug", 0, log_values, FL_STREAM_OUT),
    FL_METHOD("dirxml", 0, log_values, FL_STREAM_OUT),
    FL_METHOD("warn", 0, log_values, FL_STREAM_ERROR),
    FL_METHOD("error", 0, log_values, FL_STREAM_ERROR),
    FL_METHOD("dir", 0, dir, 0),
    FL_METHOD("table", 0, table, 0),
    FL_METHOD("trace", 0, trace, 0),
    FL_METHOD("assert", 0, assert_true, 0),
    FL_METHOD("group", 0, group, FL_STREAM_OUT),
    FL_METHOD("groupCollapsed", 0, group, FL_STREAM_OUT),
    FL_METHOD("groupEnd", 0, end_group, 0),
    FL_METHOD("count", 0, count, 0),
    FL_METHOD("countReset", 0, reset_count, 0),
    FL_METHOD("time", 0, start_timer, 0),
    FL_METHOD("timeLog", 0, read_timer, false),
    FL_METHOD("timeEnd", 0, read_timer, true),
    /* These are for a browser's developer tools. */
    FL_METHOD("clear", 0, fl_js_do_nothing, 0),
    FL_METHOD("timeStamp", 0, fl_js_do_nothing, 0),
    FL_METHOD("profile", 0, fl_js_do_nothing, 0),
    FL_METHOD("profileEnd", 0, fl_js_do_nothing, 0),
    {0},
};

static JSValue make_console(JSContext *ctx, const void *members) {
    JSValue console = fl_js_object_with(ctx, members);
    fl_js_put_tag(ctx, console, "console");
    return console;
}

void fl_js_install_console(JSContext *ctx, JSValueConst global) {
    fl_js_define_lazily(ctx, global, "console", make_console, methods);
}
