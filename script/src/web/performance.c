/* The `performance` object. https://w3c.github.io/hr-time/ */
#include "web/event.h"
#include "web/globals.h"
#include "web/kinds.h"
#include "web/timeline.h"

/* A page is a file, which is there at once: what is `at_origin` takes no time. The rest reads 0 until it
 * happens, and some of it never does. */
static const struct {
    const char *name;
    bool at_origin;
} navigation_steps[] = {
    {"navigationStart", true},
    {"unloadEventStart", false},
    {"unloadEventEnd", false},
    {"redirectStart", false},
    {"redirectEnd", false},
    {"fetchStart", true},
    {"domainLookupStart", true},
    {"domainLookupEnd", true},
    {"connectStart", true},
    {"connectEnd", true},
    {"secureConnectionStart", false},
    {"requestStart", true},
    {"responseStart", true},
    {"responseEnd", true},
    {"domLoading", true},
    {"domInteractive", false},
    {"domContentLoadedEventStart", false},
    {"domContentLoadedEventEnd", false},
    {"domComplete", false},
    {"loadEventStart", false},
    {"loadEventEnd", false},
};

static JSValue navigation_timing(JSContext *ctx) {
    fl_js_timeline *timeline = fl_js_get_timeline(ctx);
    if (!timeline)
        return JS_EXCEPTION;
    if (JS_IsUndefined(timeline->navigation)) {
        timeline->navigation = JS_NewObject(ctx);
        for (size_t i = 0; i < FL_COUNT_OF(navigation_steps); i++)
            fl_js_put(ctx, timeline->navigation, navigation_steps[i].name,
                      JS_NewFloat64(ctx, navigation_steps[i].at_origin ? fl_js_script(ctx)->epoch_ms : 0));
    }
    return JS_DupValue(ctx, timeline->navigation);
}

/* FL_COUNT_OF(navigation_steps) if there is no such step. */
static size_t index_of_step(const char *name) {
    size_t index = 0;
    while (index < FL_COUNT_OF(navigation_steps) && strcmp(name, navigation_steps[index].name) != 0)
        index++;
    return index;
}

void fl_js_note_navigation(JSContext *ctx, const char *step) {
    FL_LOCAL(timing, navigation_timing(ctx));
    int64_t elapsed_ms = fl_loop_now(fl_js_loop(ctx)) / FL_MS(1);
    size_t last = index_of_step(step);
    g_assert(last < FL_COUNT_OF(navigation_steps));
    for (size_t i = index_of_step("domInteractive"); JS_IsObject(timing) && i <= last; i++) {
        FL_LOCAL(known, fl_js_own_value(ctx, timing, navigation_steps[i].name));
        if (!JS_ToBool(ctx, known))
            fl_js_put(ctx, timing, navigation_steps[i].name,
                      JS_NewFloat64(ctx, fl_js_script(ctx)->epoch_ms + (double)elapsed_ms));
    }
}

bool fl_js_navigation_time(JSContext *ctx, JSValueConst name, double *ms) {
    FL_TEXT(step, name);
    if (!step || !fl_js_script(ctx)->window || index_of_step(step) == FL_COUNT_OF(navigation_steps))
        return false;
    FL_LOCAL(timing, navigation_timing(ctx));
    *ms = 0;
    if (!fl_js_option_number(ctx, timing, step, ms))
        fl_js_discard(ctx, JS_EXCEPTION);
    *ms = *ms > 0 ? *ms - fl_js_script(ctx)->epoch_ms : -1;
    return true;
}

static FL_BINDING(now) {
    return JS_NewFloat64(ctx, fl_to_ms(fl_js_read_clock(ctx)));
}

static FL_BINDING(get_time_origin) {
    return JS_NewFloat64(ctx, call->script->epoch_ms);
}

static FL_BINDING(get_timing) {
    return navigation_timing(ctx);
}

static FL_BINDING(to_json) {
    JSValue json = JS_NewObject(ctx);
    fl_js_put(ctx, json, "timeOrigin", get_time_origin(ctx, call));
    if (call->script->window)
        fl_js_put(ctx, json, "timing", navigation_timing(ctx));
    return json;
}

/* Long tasks are only for observers. */
static FL_BINDING(query_timeline) {
    const fl_js_timeline *timeline = fl_js_get_timeline(ctx);
    return timeline ? fl_js_query_entries(ctx, call, timeline->buffers + FL_JS_MARKS,
                                          FL_JS_ENTRY_TYPES - FL_JS_MARKS)
                    : JS_EXCEPTION;
}

static const fl_js_interface performance_interface;

static void add_window_members(JSContext *ctx, JSValueConst prototype, JSValueConst constructor) {
    (void)constructor;
    static const fl_js_member members[] = {FL_GETTER("timing", get_timing, 0), {0}};
    if (fl_js_script(ctx)->window)
        fl_js_define_for(ctx, prototype, &performance_interface, members);
}

static const fl_js_member performance_members[] = {
    FL_METHOD("now", 0, now, 0),
    FL_GETTER("timeOrigin", get_time_origin, 0),
    FL_METHOD("toJSON", 0, to_json, 0),
    FL_METHOD("mark", 1, fl_js_mark, 0),
    FL_METHOD("measure", 1, fl_js_measure, 0),
    FL_METHOD("clearMarks", 0, fl_js_clear_entries, FL_JS_MARKS),
    FL_METHOD("clearMeasures", 0, fl_js_clear_entries, FL_JS_MEASURES),
    FL_ENTRY_QUERIES(query_timeline),
    {0},
};

static const fl_js_interface performance_interface = {
    .name = "Performance",
    .parent = &fl_js_event_target_interface,
    .members = performance_members,
    .prepare = add_window_members,
};

void fl_js_install_performance(JSContext *ctx, JSValueConst global) {
    static const fl_js_interface *const interfaces[] = {
        &performance_interface,
        &fl_js_timed_interface,
        &fl_js_mark_interface,
        &fl_js_measure_interface,
        &fl_js_observer_interface,
        &fl_js_entry_list_interface,
        NULL,
    };
    static const fl_js_interface *const long_tasks[] = {&fl_js_long_task_interface,
                                                        &fl_js_attribution_interface, NULL};
    fl_js_define_lazily(ctx, global, "performance", fl_js_singleton_value, &performance_interface);
    fl_js_expose(ctx, global, interfaces);
    if (fl_js_script(ctx)->profile->reports_long_tasks)
        fl_js_expose(ctx, global, long_tasks);
}
