/* https://w3c.github.io/longtasks/ There are no frames, so every long task is the window's own. */
#include "web/globals.h"
#include "web/timeline.h"

typedef struct {
    fl_js_timed entry;
    JSValue container_type, container_source, container_id, container_name;
} attribution;

static const fl_js_field attribution_fields[] = {
    FL_FIELD("containerType", STRING, attribution, container_type),
    FL_FIELD("containerSrc", STRING, attribution, container_source),
    FL_FIELD("containerId", STRING, attribution, container_id),
    FL_FIELD("containerName", STRING, attribution, container_name),
    {0},
};

const fl_js_interface fl_js_attribution_interface = {
    .name = "TaskAttributionTiming",
    .parent = &fl_js_timed_interface,
    .size = sizeof(attribution),
    .fields = attribution_fields,
};

typedef struct {
    fl_js_timed entry;
    JSValue attributions;
} long_task;

const fl_js_interface fl_js_long_task_interface = {
    .name = "PerformanceLongTaskTiming",
    .parent = &fl_js_timed_interface,
    .size = sizeof(long_task),
    .fields = (const fl_js_field[]){FL_FIELD("attribution", VALUE, long_task, attributions), {0}},
};

static void attribute_to_window(JSContext *ctx, long_task *task) {
    FL_LOCAL(name, JS_NewAtomString(ctx, "unknown"));
    attribution *window =
        fl_js_new_entry(ctx, &fl_js_attribution_interface, JS_UNDEFINED, name, "taskattribution");
    if (!window)
        return;
    FL_LOCAL(kept, fl_js_value_of(window));
    fl_js_replace(ctx, &window->container_type, JS_NewAtomString(ctx, "window"));
    fl_js_add_to_list(ctx, &task->attributions, kept);
    fl_js_freeze_list(ctx, task->attributions);
}

void fl_js_note_long_task(JSContext *ctx, fl_time start, fl_time duration) {
    fl_js_timeline *timeline = fl_js_get_timeline(ctx);
    FL_LOCAL(name, JS_NewAtomString(ctx, "self"));
    long_task *task = timeline ? fl_js_new_entry(ctx, &fl_js_long_task_interface, JS_UNDEFINED, name,
                                                 fl_js_entry_type_names[FL_JS_LONG_TASKS])
                               : NULL;
    if (!task) {
        fl_js_finish(ctx, JS_EXCEPTION);
        return;
    }
    FL_LOCAL(kept, fl_js_value_of(task));
    task->entry.start = fl_js_timestamp(ctx, start);
    task->entry.duration = fl_to_ms(duration - duration % FL_MS(1));
    attribute_to_window(ctx, task);
    fl_js_record_entry(ctx, timeline, FL_JS_LONG_TASKS, kept);
}
