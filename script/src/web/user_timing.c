/* Marks and measures. https://w3c.github.io/user-timing/ */
#include "web/clone.h"
#include "web/dom_exception.h"
#include "web/timeline.h"

#include <math.h>

typedef struct {
    fl_js_timed entry;
    JSValue detail;
} user_entry;

static const fl_js_field user_fields[] = {FL_FIELD("detail", VALUE, user_entry, detail), {0}};

typedef struct {
    double start, duration;
} span;

static JSValue make_entry(JSContext *ctx, fl_js_entry_type type, JSValueConst new_target, JSValueConst name,
                          span time, JSValueConst detail) {
    FL_LOCAL(copy, JS_IsUndefined(detail) ? JS_NULL : fl_js_clone(ctx, detail, JS_UNDEFINED));
    const fl_js_interface *interface = type == FL_JS_MARKS ? &fl_js_mark_interface : &fl_js_measure_interface;
    user_entry *self = JS_IsException(copy)
                           ? NULL
                           : fl_js_new_entry(ctx, interface, new_target, name, fl_js_entry_type_names[type]);
    if (!self)
        return JS_EXCEPTION;
    self->entry.start = time.start;
    self->entry.duration = time.duration;
    self->detail = JS_DupValue(ctx, copy);
    fl_loop_charge(fl_js_loop(ctx), FL_COST_USER_TIMING, 1);
    return fl_js_value_of(self);
}

static double now(JSContext *ctx) {
    return fl_to_ms(fl_js_read_clock(ctx));
}

static bool read_timestamp(JSContext *ctx, JSValueConst value, double *ms) {
    if (JS_ToFloat64(ctx, ms, value) != 0)
        return false;
    if (isfinite(*ms) && *ms >= 0)
        return true;
    fl_js_throw(ctx, FL_JS_TypeError, "ERR_PERFORMANCE_INVALID_TIMESTAMP", "%g is not a valid timestamp",
                *ms);
    return false;
}

static JSValue throw_about(JSContext *ctx, const char *error, JSValueConst name, const char *problem) {
    FL_TEXT(text, name);
    return text ? fl_js_throw_dom(ctx, error, "The \"%s\" %s", text, problem) : JS_EXCEPTION;
}

static JSValue make_mark(JSContext *ctx, const fl_js_call *call, JSValueConst new_target) {
    FL_LOCAL(name, JS_ToString(ctx, FL_ARG(0)));
    FL_LOCAL(detail, JS_IsException(name) ? name : fl_js_option(ctx, FL_ARG(1), "detail"));
    FL_LOCAL(start, JS_IsException(detail) ? detail : fl_js_option(ctx, FL_ARG(1), "startTime"));
    span time = {0};
    if (JS_IsException(start))
        return start;
    if (fl_js_navigation_time(ctx, name, &time.start))
        return throw_about(ctx, "SyntaxError", name,
                           "name belongs to performance.timing, so no mark can have it");
    if (JS_IsUndefined(start))
        time.start = now(ctx);
    else if (!read_timestamp(ctx, start, &time.start))
        return JS_EXCEPTION;
    return make_entry(ctx, FL_JS_MARKS, new_target, name, time, detail);
}

static FL_BINDING(construct_mark) {
    return make_mark(ctx, call, call->this_value);
}

const fl_js_interface fl_js_mark_interface = {
    .name = "PerformanceMark",
    .parent = &fl_js_timed_interface,
    .size = sizeof(user_entry),
    .construct = construct_mark,
    .least = 1,
    .fields = user_fields,
};

const fl_js_interface fl_js_measure_interface = {
    .name = "PerformanceMeasure",
    .parent = &fl_js_timed_interface,
    .size = sizeof(user_entry),
    .fields = user_fields,
};

/* `mark` is undefined to forget the name. */
static void set_last_mark(JSContext *ctx, fl_js_timeline *timeline, JSValueConst name, JSValueConst mark) {
    if (!JS_IsObject(timeline->last_marks))
        timeline->last_marks = JS_NewObjectProto(ctx, JS_NULL);
    JSAtom key = JS_ValueToAtom(ctx, name);
    if (JS_IsUndefined(mark))
        JS_DeleteProperty(ctx, timeline->last_marks, key, 0);
    else if (key != JS_ATOM_NULL)
        JS_DefinePropertyValue(ctx, timeline->last_marks, key, JS_DupValue(ctx, mark), JS_PROP_C_W_E);
    JS_FreeAtom(ctx, key);
}

static const fl_js_timed *find_last_mark(JSContext *ctx, JSValueConst name) {
    const fl_js_timeline *timeline = fl_js_get_timeline(ctx);
    if (!timeline || !JS_IsObject(timeline->last_marks))
        return NULL;
    JSAtom key = JS_ValueToAtom(ctx, name);
    FL_LOCAL(mark, JS_GetProperty(ctx, timeline->last_marks, key));
    JS_FreeAtom(ctx, key);
    return fl_js_unwrap(mark, &fl_js_timed_interface);
}

static void emit_entry(JSContext *ctx, fl_js_entry_type type, const fl_js_timed *entry) {
    fl_loop *loop = fl_js_loop(ctx);
    if (!fl_loop_has_reader(loop, FL_EVENT_USER_TIMING))
        return;
    fl_js_heap_begin_observing(&fl_js_script(ctx)->heap);
    const char *name = JS_ToCString(ctx, entry->name);
    fl_timing_event timing = {name ? name : "", entry->start, entry->duration, type == FL_JS_MEASURES};
    fl_loop_emit(loop,
                 &(fl_event){.kind = FL_EVENT_USER_TIMING, .time = fl_loop_now(loop), .timing = timing});
    JS_FreeCString(ctx, name);
    fl_js_heap_end_observing(&fl_js_script(ctx)->heap);
}

/* Takes over the entry, and gives it back. */
static JSValue record(JSContext *ctx, fl_js_entry_type type, JSValue made) {
    FL_LOCAL(value, made);
    const fl_js_timed *entry = fl_js_unwrap(value, &fl_js_timed_interface);
    fl_js_timeline *timeline = entry ? fl_js_get_timeline(ctx) : NULL;
    if (!timeline)
        return JS_EXCEPTION;
    if (type == FL_JS_MARKS)
        set_last_mark(ctx, timeline, entry->name, value);
    emit_entry(ctx, type, entry);
    fl_js_record_entry(ctx, timeline, type, value);
    return JS_DupValue(ctx, value);
}

FL_BINDING(fl_js_mark) {
    return record(ctx, FL_JS_MARKS, make_mark(ctx, call, JS_UNDEFINED));
}

static bool read_named_time(JSContext *ctx, JSValueConst value, double *ms) {
    FL_LOCAL(name, JS_ToString(ctx, value));
    if (JS_IsException(name))
        return false;
    if (fl_js_navigation_time(ctx, name, ms)) {
        if (*ms < 0)
            throw_about(ctx, "InvalidAccessError", name, "event has not happened");
        return *ms >= 0;
    }
    const fl_js_timed *mark = find_last_mark(ctx, name);
    if (mark)
        *ms = mark->start;
    else
        throw_about(ctx, "SyntaxError", name, "performance mark has not been set");
    return mark;
}

/* Leaves `*ms` alone if the value is undefined. */
static bool read_time(JSContext *ctx, JSValueConst value, double *ms) {
    return JS_IsUndefined(value) || (JS_IsNumber(value) ? read_timestamp : read_named_time)(ctx, value, ms);
}

/* In the order that they are read. */
enum { DETAIL, DURATION, END, START, MEASURE_OPTIONS };

static const char *contradiction_in(JSContext *ctx, const JSValue *options, JSValueConst end_mark) {
    bool has_start = !JS_IsUndefined(options[START]), has_end = !JS_IsUndefined(options[END]);
    bool has_duration = !JS_IsUndefined(options[DURATION]), has_detail = !JS_IsUndefined(options[DETAIL]);
    if (!has_start && !has_end) /* Node lets it pass */
        return (has_duration || has_detail) && fl_js_script(ctx)->window
                   ? "the options need a start or an end"
                   : NULL;
    if (!JS_IsUndefined(end_mark))
        return "an end mark cannot go with options";
    return has_start && has_end && has_duration ? "the options cannot have a start, an end and a duration"
                                                : NULL;
}

static bool read_options(JSContext *ctx, JSValueConst dictionary, JSValueConst end_mark, JSValue *options) {
    static const char *const names[MEASURE_OPTIONS] = {"detail", "duration", "end", "start"};
    for (size_t i = 0; i < MEASURE_OPTIONS; i++)
        if (JS_IsException(options[i] = fl_js_option(ctx, dictionary, names[i])))
            return false;
    const char *contradiction = contradiction_in(ctx, options, end_mark);
    if (contradiction)
        JS_ThrowTypeError(ctx, "measure: %s", contradiction);
    return !contradiction;
}

/* Puts either form of measure()'s arguments as options. To a browser, a bare number is a mark's name. */
static bool read_arguments(JSContext *ctx, const fl_js_call *call, JSValue *options) {
    JSValueConst start = FL_ARG(1), end = FL_ARG(2);
    if (JS_IsObject(start) && !read_options(ctx, start, end, options))
        return false;
    if (!JS_IsObject(start) && !fl_js_is_nullish(start) && (call->script->window || JS_IsString(start)))
        options[START] = JS_ToString(ctx, start);
    if (!JS_IsUndefined(end) && !JS_IsException(options[START]))
        options[END] = call->script->window ? JS_ToString(ctx, end) : JS_DupValue(ctx, end);
    return !JS_IsException(options[START]) && !JS_IsException(options[END]);
}

static bool work_out(JSContext *ctx, const JSValue *options, span *time) {
    bool has_start = !JS_IsUndefined(options[START]), has_end = !JS_IsUndefined(options[END]);
    bool has_duration = !JS_IsUndefined(options[DURATION]) && has_start != has_end;
    double start = 0, end = 0, duration = 0;
    if (!read_time(ctx, options[END], &end) || !read_time(ctx, options[START], &start) ||
        (has_duration && !read_timestamp(ctx, options[DURATION], &duration)))
        return false;
    if (!has_end)
        end = has_duration ? start + duration : now(ctx);
    else if (has_duration)
        start = end - duration;
    *time = (span){start, end - start};
    return true;
}

FL_BINDING(fl_js_measure) {
    FL_LOCAL(name, JS_ToString(ctx, FL_ARG(0)));
    JSValue options[MEASURE_OPTIONS] = {JS_UNDEFINED, JS_UNDEFINED, JS_UNDEFINED, JS_UNDEFINED};
    span time;
    bool ok = !JS_IsException(name) && read_arguments(ctx, call, options) && work_out(ctx, options, &time);
    JSValue measure =
        ok ? make_entry(ctx, FL_JS_MEASURES, JS_UNDEFINED, name, time, options[DETAIL]) : JS_EXCEPTION;
    for (size_t i = 0; i < MEASURE_OPTIONS; i++)
        JS_FreeValue(ctx, options[i]);
    return record(ctx, FL_JS_MEASURES, measure);
}

FL_BINDING(fl_js_clear_entries) {
    bool clears_all = JS_IsUndefined(FL_ARG(0));
    FL_LOCAL(name, clears_all ? JS_UNDEFINED : JS_ToString(ctx, FL_ARG(0)));
    fl_js_timeline *timeline = JS_IsException(name) ? NULL : fl_js_get_timeline(ctx);
    if (!timeline)
        return JS_EXCEPTION;
    JSValue *buffer = &timeline->buffers[call->magic], kept = JS_UNDEFINED;
    const fl_js_timed *entry;
    for (uint32_t i = 0; !clears_all && (entry = fl_js_list_item(ctx, *buffer, i, &fl_js_timed_interface));
         i++)
        if (!JS_StrictEq(ctx, entry->name, name))
            fl_js_add_to_list(ctx, &kept, fl_js_value_of(entry));
    fl_js_replace(ctx, buffer, kept);
    if (call->magic == FL_JS_MARKS && clears_all)
        fl_js_replace(ctx, &timeline->last_marks, JS_UNDEFINED);
    else if (call->magic == FL_JS_MARKS)
        set_last_mark(ctx, timeline, name, JS_UNDEFINED);
    return JS_UNDEFINED;
}
