#include "views/report.h"

#include "message.h"
#include "output.h"
#include "views/view.h"

#include <frameloop/frame.h>
#include <frameloop/loop.h>

#include <glib.h>
#include <inttypes.h>
#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { REPORT_VERSION = 1 };

/* To three decimals, and a whole number as an integer. */
static json_t *number(double value) {
    value = round(value * 1000) / 1000;
    return value == floor(value) ? json_integer((json_int_t)value) : json_real(value);
}

static json_t *milliseconds(fl_time time) {
    return number(fl_to_ms(time));
}

static double refresh_hz(fl_loop *loop) {
    fl_vsync_grid grid = fl_loop_vsync(loop);
    return fl_vsync_hz(&grid);
}

static const char *clock_name(const fl_loop *loop) {
    return fl_loop_clock(loop) == FL_CLOCK_REAL ? "real" : "virtual";
}

static json_t *describe_frames(const fl_frame_figures *frames) {
    return json_pack("{sI sI so s{so so so so}}", "presented", (json_int_t)frames->presented, "dropped",
                     (json_int_t)frames->dropped, "per_second", number(frames->per_second), "interval_ms",
                     "p50", milliseconds(frames->interval_p50), "p95", milliseconds(frames->interval_p95),
                     "p99", milliseconds(frames->interval_p99), "max", milliseconds(frames->interval_max));
}

static json_t *describe_animation(fl_animation_figures animation) {
    return json_pack("{ss ss sI sI sI s{so so}}", "target", animation.target, "driver",
                     fl_driver_name(animation.driver), "updates", (json_int_t)animation.updates, "unseen",
                     (json_int_t)animation.unseen, "repeated", (json_int_t)animation.repeated, "error_ms",
                     "mean", milliseconds(animation.error_mean), "max", milliseconds(animation.error_max));
}

static json_t *describe_animations(const fl_metrics *metrics) {
    json_t *list = json_array();
    for (size_t i = 0; i < fl_metrics_animation_count(metrics); i++) {
        if (json_array_append_new(list, describe_animation(fl_metrics_animation(metrics, i))) != 0) {
            json_decref(list);
            return NULL;
        }
    }
    return list;
}

json_t *report_describe(fl_loop *loop, const fl_metrics *metrics) {
    fl_frame_figures frames = fl_metrics_frames(metrics);
    return json_pack("{si ss ss so so so sI sI s{sI so} so}", "version", REPORT_VERSION, "clock",
                     clock_name(loop), "profile", fl_loop_profile(loop)->name, "hz", number(refresh_hz(loop)),
                     "duration_ms", milliseconds(fl_loop_now(loop)), "frames", describe_frames(&frames),
                     "long_tasks", (json_int_t)frames.long_tasks, "forced_layouts",
                     (json_int_t)frames.forced_layouts, "host_stalls", "count",
                     (json_int_t)frames.host_stalls, "duration_ms", milliseconds(frames.host_stall_time),
                     "animations", describe_animations(metrics));
}

static exit_code write_report(rig *r, void *self) {
    (void)self;
    const char *path = r->options->report;
    json_t *report = report_describe(r->loop, r->metrics);
    char *text = json_dumps(report, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    json_decref(report);
    if (!text) {
        say("cannot write %s: %s", path, fl_status_text(FL_ERROR_MEMORY));
        return EXIT_USAGE;
    }
    size_t length = strlen(text);
    text[length] = '\n'; /* in the terminator's place */
    bool written = output_write(path, text, length + 1);
    free(text);
    return written ? EXIT_FINISHED : EXIT_USAGE;
}

const view report_view = {VIEW_FILE(report), .finish = write_report};

static void print_row(fl_animation_figures a) {
    g_autofree char *target = printable(a.target, strlen(a.target), "");
    printf("%-12s %-6s %8" PRIu64 " %12" PRIu64 " %16" PRIu64 " %11.2f ms %10.2f ms\n", target,
           fl_driver_name(a.driver), a.updates, a.unseen, a.repeated, fl_to_ms(a.error_mean),
           fl_to_ms(a.error_max));
}

void report_print_table(fl_loop *loop, const fl_metrics *metrics) {
    fl_frame_figures frames = fl_metrics_frames(metrics);
    printf("%s, %.5g Hz, %s clock, %.1f s: %" PRIu64 " frames presented, %" PRIu64 " dropped\n\n",
           fl_loop_profile(loop)->name, refresh_hz(loop), clock_name(loop),
           fl_to_ms(fl_loop_now(loop)) / 1000, frames.presented, frames.dropped);
    printf("%-12s %-6s %8s %12s %16s %14s %13s\n", "animation", "driver", "updates", "never shown",
           "frames repeated", "mean error", "worst error");
    for (fl_driver driver = 0; driver < FL_DRIVER_COUNT; driver++)
        for (size_t i = 0; i < fl_metrics_animation_count(metrics); i++)
            if (fl_metrics_animation(metrics, i).driver == driver)
                print_row(fl_metrics_animation(metrics, i));
}
