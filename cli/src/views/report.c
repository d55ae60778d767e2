#include "views/report.h"

#include "json_values.h"
#include "views/conditions.h"
#include "views/view.h"

#include <math.h>

enum { REPORT_VERSION = 1 };

/* To three decimals. */
static json_t *number(double value) {
    return json_plain_number(round(value * 1000) / 1000);
}

static json_t *milliseconds(fl_time time) {
    return number(fl_to_ms(time));
}

static json_t *describe_frames(const fl_frame_figures *frames) {
    return json_pack("{sI sI so s{so so so so}}", "presented", (json_int_t)frames->presented, "dropped",
                     (json_int_t)frames->dropped, "per_second", number(frames->per_second), "interval_ms",
                     "p50", milliseconds(frames->interval_p50), "p95", milliseconds(frames->interval_p95),
                     "p99", milliseconds(frames->interval_p99), "max", milliseconds(frames->interval_max));
}

static json_t *describe_animation(fl_animation_figures animation) {
    return json_pack("{so ss sI sI sI s{so so}}", "target", json_words(animation.target), "driver",
                     fl_driver_name(animation.driver), "updates", (json_int_t)animation.updates, "unseen",
                     (json_int_t)animation.unseen, "repeated", (json_int_t)animation.repeated, "error_ms",
                     "mean", milliseconds(animation.error_mean), "max", milliseconds(animation.error_max));
}

/* NULL if the place is unknown. */
static json_t *describe_place(fl_place place) {
    g_autofree char *name = place.file ? g_strdup_printf("%s:%d", place.file, place.line) : NULL;
    return name ? json_words(name) : NULL;
}

/* Gives the object back, or NULL when memory runs out. A source is always there, if only as null. */
static json_t *with_places(json_t *object, fl_place source, fl_place wrote, fl_place read) {
    json_t *places = json_pack("{so? so* so* so*}", "source", describe_place(source), "function",
                               source.function ? json_words(source.function) : NULL, "wrote",
                               describe_place(wrote), "read", describe_place(read));
    if (json_object_update_new(object, places) == 0)
        return object;
    json_decref(object);
    return NULL;
}

static json_t *describe_jank(fl_jank jank) {
    json_t *figures = json_pack("{so sI ss so sI}", "at_ms", milliseconds(jank.at), "dropped",
                                (json_int_t)jank.dropped, "cause", fl_cause_name(jank.cause), "duration_ms",
                                milliseconds(jank.duration), "runs", (json_int_t)jank.runs);
    return with_places(figures, jank.source, jank.wrote, jank.read);
}

static json_t *describe_culprit(fl_culprit culprit) {
    return with_places(json_pack("{so}", "duration_ms", milliseconds(culprit.duration)), culprit.source,
                       culprit.wrote, culprit.read);
}

static json_t *describe_input(const fl_response_figures *responses) {
    return json_pack("{sI s{so so so so}}", "count", (json_int_t)responses->inputs, "latency_ms", "p50",
                     milliseconds(responses->latency_p50), "p95", milliseconds(responses->latency_p95), "p99",
                     milliseconds(responses->latency_p99), "max", milliseconds(responses->latency_max));
}

static json_t *describe_long_frames(const fl_response_figures *responses) {
    return json_pack("{sI so so}", "count", (json_int_t)responses->long_frames, "longest_ms",
                     milliseconds(responses->longest_frame), "blocking_ms",
                     milliseconds(responses->blocking));
}

/* All that a report holds, but for its lists. */
typedef struct {
    const char *clock, *profile;
    double hz;
    fl_time duration;
    fl_frame_figures frames;
    fl_response_figures responses;
    fl_culprit longest_task, forced_layout;
    uint64_t omitted;
} run_figures;

/* Takes over the two lists. */
static json_t *describe_run(const run_figures *run, json_t *animations, json_t *janks) {
    const fl_frame_figures *frames = &run->frames;
    /* clang-format off */
    return json_pack("{si ss ss so so so sI so sI so so so s{sI so} so so sI}",
        "version", REPORT_VERSION,
        "clock", run->clock,
        "profile", run->profile,
        "hz", number(run->hz),
        "duration_ms", milliseconds(run->duration),
        "frames", describe_frames(frames),
        "long_tasks", (json_int_t)frames->long_tasks,
        "longest_task", describe_culprit(run->longest_task),
        "forced_layouts", (json_int_t)frames->forced_layouts,
        "worst_forced_layout", describe_culprit(run->forced_layout),
        "long_animation_frames", describe_long_frames(&run->responses),
        "input", describe_input(&run->responses),
        "host_stalls", "count", (json_int_t)frames->host_stalls, "duration_ms", milliseconds(frames->host_stall_time),
        "janks", janks,
        "animations", animations,
        "animations_omitted", (json_int_t)run->omitted);
    /* clang-format on */
}

json_t *report_describe(fl_loop *loop, const fl_metrics *metrics) {
    run_figures run = {
        .clock = conditions_clock(loop),
        .profile = fl_loop_profile(loop)->name,
        .hz = conditions_hz(loop),
        .duration = fl_loop_now(loop),
        .frames = fl_metrics_frames(metrics),
        .responses = fl_metrics_responses(metrics),
        .longest_task = fl_metrics_longest_task(metrics),
        .forced_layout = fl_metrics_worst_forced_layout(metrics),
        .omitted = fl_metrics_omitted_animations(metrics),
    };
    json_t *animations = json_array(), *janks = json_array();
    for (size_t i = 0; i < fl_metrics_animation_count(metrics); i++)
        animations = json_append(animations, describe_animation(fl_metrics_animation(metrics, i)));
    for (size_t i = 0; i < fl_metrics_jank_count(metrics); i++)
        janks = json_append(janks, describe_jank(fl_metrics_jank(metrics, i)));
    return describe_run(&run, animations, janks);
}

json_t *report_shape(void) {
    return describe_run(&(run_figures){.clock = "", .profile = ""},
                        json_pack("[o]", describe_animation((fl_animation_figures){.target = ""})),
                        json_pack("[o]", describe_jank((fl_jank){0})));
}

static exit_code write_report(rig *r, void *self) {
    (void)self;
    return json_publish(r->options->report, report_describe(r->loop, r->metrics));
}

const view report_view = {VIEW_FILE(report), .finish = write_report};
