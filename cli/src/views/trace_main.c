/* The Main track: the loop's events under the names that Chrome gives them, since DevTools hides any others.
 */
#include "views/trace.h"

#include <frameloop/files.h>
#include <frameloop/loop.h>

#include <glib.h>

/* A depth: within a task, and within nothing else. */
enum { IN_TASK = 1 };

/* Work that is asked for and runs later. An arrow joins the two. */
typedef enum {
    TIMER,
    FRAME_CALLBACK,
    IDLE_CALLBACK,
    POSTED_TASK,
    MESSAGE,
    OTHER_TASK,
    ERRAND_KINDS
} errand_kind;

static const struct {
    const char *category, *asked, *run, *cancelled, *id_key;
} errands[ERRAND_KINDS] = {
    [TIMER] = {TRACE_TIMELINE, "TimerInstall", "TimerFire", "TimerRemove", "timerId"},
    /* DevTools pairs the others by id, but these by their arrow, whose ends it finds by time and category. */
    [FRAME_CALLBACK] = {TRACE_TIMELINE ",raf", "RequestAnimationFrame", "FireAnimationFrame",
                        "CancelAnimationFrame", "id"},
    [IDLE_CALLBACK] = {TRACE_TIMELINE, "RequestIdleCallback", "FireIdleCallback", "CancelIdleCallback", "id"},
    [POSTED_TASK] = {TRACE_TIMELINE, "SchedulePostTaskCallback", "RunPostTaskCallback",
                     "AbortPostTaskCallback", "taskId"},
    [MESSAGE] = {TRACE_TIMELINE, "SchedulePostMessage", "HandlePostMessage", NULL, "traceId"},
};

static const char *const step_names[FL_STEP_COUNT] = {
    [FL_STEP_RESIZE] = "ResizeSteps",
    [FL_STEP_SCROLL] = "ScrollSteps",
    [FL_STEP_MEDIA_QUERIES] = "MediaQueries",
    [FL_STEP_ANIMATIONS] = "UpdateAnimations",
    [FL_STEP_RESIZE_OBSERVERS] = "ResizeObservers",
    [FL_STEP_INTERSECTION_OBSERVERS] = "IntersectionObserverController::computeIntersections",
};

/* What we know of the errand in one of the loop's slots. */
typedef struct {
    uint32_t generation;
    json_int_t number; /* among those of its kind, from 1 */
    json_int_t arrow;  /* 0 if none is on its way */
} errand;

/* The running microtask, or a call that has no place. */
typedef struct {
    guint level; /* the length of `depths` just within its checkpoint; 0 outside one */
    fl_time start;
    bool is_unnamed;
} running_job;

struct trace_main {
    fl_loop *loop;
    trace_file *file;
    GArray *errands;  /* by slot */
    GArray *depths;   /* outside each call and checkpoint that is under way */
    GHashTable *urls; /* JSON strings, by file name */
    json_int_t counts[ERRAND_KINDS], arrows, measures;
    int64_t vsync; /* of the running frame */
    bool in_task, layout_is_dirty;
    running_job job;
};

static json_t *url_of(trace_main *m, const char *file) {
    json_t *url = g_hash_table_lookup(m->urls, file);
    if (!url) {
        g_autofree char *path = g_canonicalize_filename(file, NULL), *text = fl_address_url(path);
        url = trace_text(text);
        g_hash_table_insert(m->urls, g_strdup(file), url);
    }
    return url;
}

/* NULL if the place is unknown. */
static json_t *call_frame(trace_main *m, const fl_event *event) {
    fl_place place = fl_event_place(m->loop, event);
    return place.file ? json_pack("{so sO ss si si}", "functionName", trace_text(place.function), "url",
                                  url_of(m, place.file), "scriptId", "0", "lineNumber", place.line,
                                  "columnNumber", MAX(place.column, 1))
                      : NULL;
}

/* Adds to `data` the line that caused the event, if a script did, and gives it back. */
static json_t *with_stack(trace_main *m, const fl_event *event, json_t *data) {
    json_t *top = call_frame(m, event);
    if (top)
        json_object_set_new(data, "stackTrace", json_pack("[o]", top));
    return data;
}

/* Takes over `data`, which may be NULL. */
static json_t *arguments(const char *key, json_t *data) {
    data = data ? data : json_object();
    json_object_set_new(data, "frame", json_string(TRACE_FRAME));
    return json_pack("{so}", key, data);
}

static size_t begin(trace_main *m, const char *name, fl_time time, json_t *args) {
    return trace_begin(m->file, (trace_kind){TRACE_TIMELINE, name}, time, args);
}

/* Ends the step, frame callback or input that the task was busy with. */
static void end_section(trace_main *m, fl_time time) {
    if (m->depths->len == 0)
        trace_end(m->file, IN_TASK, time);
}

static errand_kind kind_of(const fl_task_event *task) {
    if (task->is_request)
        return task->source == FL_SOURCE_IDLE ? IDLE_CALLBACK : FRAME_CALLBACK;
    if (task->source >= FL_SOURCE_USER_BLOCKING_YIELD && task->source <= FL_SOURCE_BACKGROUND)
        return POSTED_TASK;
    return task->nesting ? TIMER : task->source == FL_SOURCE_MESSAGE ? MESSAGE : OTHER_TASK;
}

static errand *errand_at(trace_main *m, fl_task_id id) {
    if (id.slot >= m->errands->len)
        g_array_set_size(m->errands, id.slot + 1);
    return &g_array_index(m->errands, errand, id.slot);
}

static const char *arrow_category(errand_kind kind) {
    return kind == FRAME_CALLBACK ? errands[kind].category : "frameloop";
}

static void note_errand(trace_main *m, const fl_event *event, const char *name, json_t *data) {
    errand_kind kind = kind_of(&event->task);
    json_object_set_new(data, errands[kind].id_key, json_integer(errand_at(m, event->task.id)->number));
    trace_instant(m->file, TRACE_MAIN, (trace_kind){errands[kind].category, name}, event->time,
                  arguments("data", with_stack(m, event, data)));
}

static void on_posted(trace_main *m, const fl_event *event) {
    const fl_task_event *task = &event->task;
    errand_kind kind = kind_of(task);
    errand *known = errand_at(m, task->id);
    if (known->number && known->generation == task->id.generation) /* an interval goes round again */
        return;
    *known = (errand){task->id.generation, ++m->counts[kind], 0};
    if (errands[kind].asked)
        note_errand(m, event, errands[kind].asked,
                    kind == TIMER ? json_pack("{sI sb}", "timeout", (json_int_t)(task->delay / FL_MS(1)),
                                              "singleShot", !task->repeats)
                                  : json_object());
    bool is_the_loops_own =
        !task->is_request && (task->source == FL_SOURCE_RENDERING || task->source == FL_SOURCE_IDLE);
    if (m->in_task && !is_the_loops_own) /* an arrow has to start in a slice */
        trace_arrow(m->file, arrow_category(kind), known->arrow = ++m->arrows, false, event->time);
}

static void on_cancelled(trace_main *m, const fl_event *event) {
    const char *name = errands[kind_of(&event->task)].cancelled;
    if (name)
        note_errand(m, event, name, json_object());
}

static void run_errand(trace_main *m, const fl_event *event) {
    errand_kind kind = kind_of(&event->task);
    errand *known = errand_at(m, event->task.id);
    if (errands[kind].run) {
        json_t *data = kind != IDLE_CALLBACK ? json_object()
                                             : json_pack("{sf sb}", "allottedMilliseconds",
                                                         fl_to_ms(fl_later(event->task.due - event->time, 0)),
                                                         "timedOut", event->task.due == 0);
        json_object_set_new(data, errands[kind].id_key, json_integer(known->number));
        trace_begin(m->file, (trace_kind){errands[kind].category, errands[kind].run}, event->time,
                    arguments("data", data));
    }
    if (known->arrow)
        trace_arrow(m->file, arrow_category(kind), known->arrow, true, event->time);
    known->arrow = 0;
}

static void on_task_begin(trace_main *m, const fl_event *event) {
    m->in_task = true;
    trace_begin(m->file, (trace_kind){TRACE_DETAIL, "RunTask"}, event->time,
                json_pack("{ss}", "source", fl_source_name(event->task.source)));
    run_errand(m, event);
}

static void on_task_end(trace_main *m, const fl_event *event) {
    trace_end(m->file, 0, event->time);
    g_array_set_size(m->depths, 0);
    m->in_task = false;
}

static void on_callback(trace_main *m, const fl_event *event) {
    end_section(m, event->time);
    run_errand(m, event);
}

static void on_input(trace_main *m, const fl_event *event) {
    end_section(m, event->time);
    begin(m, "EventDispatch", event->time,
          arguments("data",
                    json_pack("{ss sI}", "type", event->input.type, "sent", trace_time(event->input.sent))));
}

static void enter(trace_main *m, size_t depth) {
    g_array_append_val(m->depths, depth);
}

static void on_leave(trace_main *m, const fl_event *event) {
    if (m->depths->len == 0)
        return;
    guint last = m->depths->len - 1;
    trace_end(m->file, g_array_index(m->depths, size_t, last), event->time);
    g_array_set_size(m->depths, last);
    m->job.is_unnamed = false;
    if (event->kind == FL_EVENT_CHECKPOINT_END)
        m->job.level = 0;
}

static void on_call(trace_main *m, const fl_event *event) {
    json_t *place = call_frame(m, event);
    m->job.start = event->time;
    m->job.is_unnamed = !place && m->depths->len == 0;
    enter(m, begin(m, event->call.kind == FL_CALL_SCRIPT ? "EvaluateScript" : "FunctionCall", event->time,
                   arguments("data", place)));
}

static void on_checkpoint(trace_main *m, const fl_event *event) {
    enter(m, trace_begin(m->file, (trace_kind){"v8.execute", "RunMicrotasks"}, event->time, NULL));
    m->job.level = m->depths->len;
}

static void on_job(trace_main *m, const fl_event *event) {
    if (!m->job.level || m->job.level != m->depths->len)
        return;
    trace_end(m->file, g_array_index(m->depths, size_t, m->job.level - 1) + 1, event->time);
    m->job.start = event->time;
    m->job.is_unnamed = true;
}

/* A promise's job is not announced as a call, and a bound function has no place. A sample tells of both. */
static void on_sample(trace_main *m, const fl_event *event) {
    json_t *place = m->job.is_unnamed ? call_frame(m, event) : NULL;
    if (!place)
        return;
    m->job.is_unnamed = false;
    begin(m, "FunctionCall", m->job.start, arguments("data", place));
}

static void on_change(trace_main *m, const fl_event *event) {
    if (m->layout_is_dirty || event->change.weight < FL_LAYOUT_WEIGHT)
        return;
    m->layout_is_dirty = true;
    trace_instant(m->file, TRACE_MAIN, (trace_kind){TRACE_DETAIL, "InvalidateLayout"}, event->time,
                  arguments("data", with_stack(m, event, json_object())));
}

static void on_forced_layout(trace_main *m, const fl_event *event) {
    m->layout_is_dirty = false;
    json_t *data = with_stack(m, event, json_pack("{sb}", "forced", true));
    trace_end(m->file, begin(m, "Layout", event->time, arguments("beginData", data)),
              event->time + event->duration);
}

static void on_frame_begin(trace_main *m, const fl_event *event) {
    m->vsync = event->frame.vsync;
}

static void on_frame_end(trace_main *m, const fl_event *event) {
    end_section(m, event->time);
    m->layout_is_dirty = false;
}

static void on_step(trace_main *m, const fl_event *event) {
    end_section(m, event->time);
    if (event->step == FL_STEP_STYLE) {
        begin(m, "UpdateLayoutTree", event->time, arguments("beginData", NULL));
    } else if (event->step == FL_STEP_LAYOUT) {
        m->layout_is_dirty = false;
        begin(m, "Layout", event->time, arguments("beginData", NULL));
    } else if (event->step == FL_STEP_PAINT) {
        begin(m, "Paint", event->time, arguments("data", json_pack("{si}", "layerId", 0)));
    } else if (event->step == FL_STEP_COMMIT) {
        trace_begin(
            m->file, (trace_kind){TRACE_DETAIL, "Commit"}, event->time,
            json_pack("{si sI}", "layerTreeId", TRACE_LAYER_TREE, "frameSeqId", (json_int_t)m->vsync));
    } else if (step_names[event->step]) {
        begin(m, step_names[event->step], event->time, NULL);
    }
}

static void note_timing(trace_main *m, const char *name, const char *phase, double ms) {
    /* One at a time that the program made up would stretch the whole trace. */
    fl_time time = (fl_time)(CLAMP(ms, 0, fl_to_ms(fl_loop_now(m->loop) + FL_SECONDS(60))) * 1e6);
    json_t *members = json_pack("{ss so ss s{}}", "cat", "blink.user_timing", "name", trace_text(name), "ph",
                                phase, "args");
    if (*phase == 'I')
        json_object_set_new(members, "s", json_string("t"));
    else
        json_object_set_new(members, "id", json_sprintf("0x%llx", (unsigned long long)m->measures));
    trace_custom(m->file, TRACE_MAIN, time, members);
}

static void on_user_timing(trace_main *m, const fl_event *event) {
    const fl_timing_event *timing = &event->timing;
    m->measures += timing->is_measure;
    note_timing(m, timing->name, timing->is_measure ? "b" : "I", timing->start_ms);
    if (timing->is_measure)
        note_timing(m, timing->name, "e", timing->start_ms + MAX(timing->duration_ms, 0));
}

static void (*const handlers[FL_EVENT_KIND_COUNT])(trace_main *m, const fl_event *event) = {
    [FL_EVENT_TASK_POSTED] = on_posted,
    [FL_EVENT_TASK_CANCELLED] = on_cancelled,
    [FL_EVENT_TASK_BEGIN] = on_task_begin,
    [FL_EVENT_TASK_END] = on_task_end,
    [FL_EVENT_FRAME_CALLBACK] = on_callback,
    [FL_EVENT_IDLE_CALLBACK] = on_callback,
    [FL_EVENT_INPUT] = on_input,
    [FL_EVENT_CALL_BEGIN] = on_call,
    [FL_EVENT_CALL_END] = on_leave,
    [FL_EVENT_CHECKPOINT_BEGIN] = on_checkpoint,
    [FL_EVENT_CHECKPOINT_END] = on_leave,
    [FL_EVENT_MICROTASK] = on_job,
    [FL_EVENT_TICK] = on_job,
    [FL_EVENT_SAMPLE] = on_sample,
    [FL_EVENT_CHANGE] = on_change,
    [FL_EVENT_FORCED_LAYOUT] = on_forced_layout,
    [FL_EVENT_FRAME_BEGIN] = on_frame_begin,
    [FL_EVENT_FRAME_END] = on_frame_end,
    [FL_EVENT_STEP] = on_step,
    [FL_EVENT_USER_TIMING] = on_user_timing,
};

static void read_event(const fl_event *event, void *data) {
    trace_main *m = data;
    if (trace_file_takes_more(m->file))
        handlers[event->kind](m, event);
}

static void release_json(void *json) {
    json_decref(json);
}

trace_main *trace_main_open(fl_loop *loop, trace_file *file) {
    trace_main *m = g_new(trace_main, 1);
    *m = (trace_main){loop, file, g_array_new(false, true, sizeof(errand)),
                      g_array_new(false, false, sizeof(size_t)),
                      .urls = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, release_json)};
    uint64_t kinds = 0;
    for (int kind = 0; kind < FL_EVENT_KIND_COUNT; kind++)
        kinds |= handlers[kind] ? FL_EVENT_BIT(kind) : 0;
    if (fl_loop_add_reader(loop, kinds, read_event, m) == FL_OK)
        return m;
    trace_main_close(m);
    return NULL;
}

void trace_main_close(trace_main *m) {
    if (!m)
        return;
    fl_loop_remove_reader(m->loop, read_event, m);
    g_array_unref(m->errands);
    g_array_unref(m->depths);
    g_hash_table_unref(m->urls);
    g_free(m);
}
