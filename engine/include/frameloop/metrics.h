/* Frame and animation figures, worked out from the event stream. docs/metrics.md defines each one. */
#ifndef FRAMELOOP_METRICS_H
#define FRAMELOOP_METRICS_H

#include "frameloop/event.h"

FL_BEGIN_API

typedef struct fl_metrics fl_metrics;

typedef struct {
    uint64_t presented, dropped, long_tasks, forced_layouts, host_stalls;
    fl_time host_stall_time;
    double per_second;
    fl_time interval_p50, interval_p95, interval_p99, interval_max;
} fl_frame_figures;

typedef struct {
    uint64_t inputs; /* that a frame followed */
    fl_time latency_p50, latency_p95, latency_p99, latency_max;
    uint64_t long_frames;
    fl_time longest_frame, blocking;
} fl_response_figures;

typedef enum {
    FL_DRIVER_RAF,
    FL_DRIVER_TIMER,
    FL_DRIVER_CSS,
    FL_DRIVER_COMPOSITOR,
    FL_DRIVER_OTHER,
    FL_DRIVER_COUNT
} fl_driver;

const char *fl_driver_name(fl_driver driver);

typedef struct {
    const char *target; /* owned by the metrics */
    uint64_t key;       /* the `target` of its FL_EVENT_UPDATE events */
    fl_driver driver;
    uint64_t updates, unseen, repeated;
    fl_time error_mean, error_max;
} fl_animation_figures;

typedef enum {
    FL_CAUSE_LONG_TASK,
    FL_CAUSE_MICROTASKS,
    FL_CAUSE_FRAME_CALLBACKS,
    FL_CAUSE_FORCED_LAYOUT,
    FL_CAUSE_STYLE_LAYOUT,
    FL_CAUSE_TASK_BACKLOG,
    FL_CAUSE_IDLE_OVERRUN,
    FL_CAUSE_HOST_STALL,
    FL_CAUSE_COUNT
} fl_cause;

const char *fl_cause_name(fl_cause cause);

/* A run of dropped frames. The metrics own the strings of its places. */
typedef struct {
    int64_t vsync; /* the first that was dropped */
    fl_time at;    /* the time of that vsync */
    uint64_t dropped;
    fl_cause cause;
    fl_time duration;     /* of the work at fault */
    fl_place source;      /* where the callback at fault is defined */
    fl_place wrote, read; /* the lines behind a forced layout; `wrote` also for style and layout */
    uint64_t runs;        /* 1, but for the entries past FL_MOST_JANKS */
} fl_jank;

/* The worst work of some kind, whether or not it dropped a frame. All zero if there was none. */
typedef struct {
    fl_time duration;
    fl_place source, wrote, read;
} fl_culprit;

/* Reads the loop's events from now on. Destroy it before the loop. */
fl_status fl_metrics_create(fl_loop *loop, fl_metrics **created);
void fl_metrics_destroy(fl_metrics *metrics);

/* After the run: counts the frames that were still overdue at its end. */
void fl_metrics_finish(fl_metrics *metrics);

fl_frame_figures fl_metrics_frames(const fl_metrics *metrics);

fl_response_figures fl_metrics_responses(const fl_metrics *metrics);
fl_culprit fl_metrics_longest_task(const fl_metrics *metrics);
/* The callback and pair of lines whose forced layouts took the most time, and that time. */
fl_culprit fl_metrics_worst_forced_layout(const fl_metrics *metrics);

/* Janks, in the order of time. Past the first FL_MOST_JANKS, those with the same cause and places share one
 * entry, which has the time of the first and the duration of the longest. */
#define FL_MOST_JANKS 10000
size_t fl_metrics_jank_count(const fl_metrics *metrics);
fl_jank fl_metrics_jank(const fl_metrics *metrics, size_t index);
/* Has `watcher` called for each jank, as soon as it is over. */
void fl_metrics_watch_janks(fl_metrics *metrics, void (*watcher)(const fl_jank *jank, void *data),
                            void *data);

/* Animations, in the order of their first updates. Past the first FL_MOST_ANIMATIONS, those that have ended
 * are dropped from time to time, and only counted. */
#define FL_MOST_ANIMATIONS 5000
uint64_t fl_metrics_omitted_animations(const fl_metrics *metrics);
size_t fl_metrics_animation_count(const fl_metrics *metrics);
fl_animation_figures fl_metrics_animation(const fl_metrics *metrics, size_t index);

FL_END_API

#endif
