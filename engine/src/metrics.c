/* Reads the event stream, and keeps the figures of the frames. */
#include "frameloop/loop.h"
#include "metrics_state.h"

#include <stdlib.h>
#include <string.h>

#define NO_VSYNC INT64_MAX
/* A timer that starts this late was held up by other work; waking from a sleep takes far less. */
#define HELD_UP FL_MS(1)
/* A page that wants no frame for this long is at rest, and the gap is no frame interval. */
#define REST FL_MS(250)
/* Intervals are kept as counts, at this resolution, so that a long run needs no more memory. */
#define BIN FL_US(10)

static int64_t vsync_after(fl_metrics *metrics, fl_time time) {
    fl_vsync_grid grid = fl_loop_vsync(metrics->loop);
    return fl_vsync_latest(&grid, time) + 1;
}

static bool add_interval(fl_metrics *metrics, fl_time interval) {
    metrics->interval_sum += interval;
    interval = (interval + BIN / 2) / BIN * BIN;
    size_t at = 0;
    while (at < metrics->intervals.count && metrics->intervals.items[at].interval < interval)
        at++;
    if (at == metrics->intervals.count || metrics->intervals.items[at].interval != interval) {
        if (!FL_RESERVE(metrics->intervals, metrics->intervals.count + 1))
            return false;
        fl_interval_bin *bin = &metrics->intervals.items[at];
        memmove(bin + 1, bin, (metrics->intervals.count++ - at) * sizeof *bin);
        *bin = (fl_interval_bin){interval, 0};
    }
    metrics->intervals.items[at].count++;
    return true;
}

static void want_frame_at(fl_metrics *metrics, int64_t vsync) {
    int64_t *wanted = metrics->in_frame ? &metrics->next_wanted : &metrics->wanted;
    *wanted = fl_earlier(*wanted, vsync);
    metrics->withdrawn = false;
}

/* A frame wanted at one vsync should be ready for the next. Each further vsync that it misses is dropped. */
static void end_frame(fl_metrics *metrics, fl_time now) {
    int64_t ready = vsync_after(metrics, now);
    if (metrics->wanted != NO_VSYNC) {
        int64_t from = fl_later(metrics->wanted, metrics->last_ready);
        fl_vsync_grid grid = fl_loop_vsync(metrics->loop);
        if (ready > from + 1 && fl_vsync_time(&grid, from) >= metrics->blind_until) {
            fl_jank jank = {from + 1, fl_vsync_time(&grid, from + 1), (uint64_t)(ready - from - 1),
                            .runs = 1};
            metrics->figures.dropped += jank.dropped;
            if (metrics->watcher)
                metrics->watcher(&jank, metrics->watcher_data);
        }
        if (fl_vsync_time(&grid, metrics->wanted) - metrics->last_frame_end > REST)
            metrics->rested = true;
    }
    metrics->last_ready = ready;
    metrics->last_frame_end = now;
    metrics->wanted = metrics->next_wanted;
    metrics->next_wanted = NO_VSYNC;
    metrics->in_frame = metrics->withdrawn = false;
}

static bool note_update(fl_metrics *metrics, const fl_event *event) {
    bool known;
    if (!fl_animation_meter_update(&metrics->animations, &event->update, &metrics->origin, &known))
        return false;
    if (known && metrics->origin.driver == FL_DRIVER_TIMER &&
        metrics->task_began - metrics->task.due >= HELD_UP)
        want_frame_at(metrics, vsync_after(metrics, metrics->task.due));
    return true;
}

static bool note_present(fl_metrics *metrics, const fl_event *event) {
    fl_animation_meter_present(&metrics->animations, event, metrics->blind_until);
    bool follows =
        metrics->figures.presented++ && !metrics->rested && metrics->last_present >= metrics->blind_until;
    fl_time interval = event->time - metrics->last_present;
    metrics->last_present = event->time;
    metrics->rested = false;
    return !follows || add_interval(metrics, interval);
}

static void begin_task(fl_metrics *metrics, const fl_event *event) {
    metrics->task = event->task;
    metrics->task_began = event->time;
    metrics->withdrawn = event->task.source == FL_SOURCE_RENDERING;
    fl_driver driver = event->task.nesting ? FL_DRIVER_TIMER : FL_DRIVER_OTHER;
    metrics->origin = (fl_update_origin){metrics->origin.serial + 1, driver, event->time};
}

static void end_task(fl_metrics *metrics, fl_time now) {
    if (now - metrics->task_began >= FL_LONG_TASK) {
        metrics->figures.long_tasks++;
        metrics->long_task_began = metrics->task_began;
        metrics->long_task_ended = now;
    }
    if (metrics->withdrawn)
        metrics->wanted = NO_VSYNC;
    /* What the host does between two turns is no part of this task. */
    metrics->origin = (fl_update_origin){metrics->origin.serial + 1, FL_DRIVER_OTHER, now};
}

/* A short stall of the compositor, while the page is blocked anyway, does not excuse the page. */
static void note_stall(fl_metrics *metrics, const fl_event *event) {
    fl_time end = event->time + event->duration;
    metrics->figures.host_stalls++;
    metrics->figures.host_stall_time += event->duration;
    metrics->stalled_until = fl_later(metrics->stalled_until, end);
    if (event->time >= metrics->long_task_ended || end <= metrics->long_task_began ||
        2 * event->duration >= metrics->long_task_ended - metrics->long_task_began)
        metrics->blind_until = fl_later(metrics->blind_until, end);
}

static void read_event(const fl_event *event, void *data) {
    fl_metrics *metrics = data;
    bool fits = true;
    switch (event->kind) {
    case FL_EVENT_TASK_BEGIN:
        begin_task(metrics, event);
        break;
    case FL_EVENT_TASK_END:
        end_task(metrics, event->time);
        break;
    case FL_EVENT_FRAME_WANTED:
        want_frame_at(metrics, event->frame.vsync);
        break;
    case FL_EVENT_FRAME_BEGIN:
        metrics->in_frame = true;
        metrics->origin.time = event->frame.timestamp;
        break;
    case FL_EVENT_STEP:
    case FL_EVENT_FRAME_CALLBACK:
        metrics->origin.serial++;
        metrics->origin.driver = event->kind == FL_EVENT_STEP ? FL_DRIVER_OTHER : FL_DRIVER_RAF;
        break;
    case FL_EVENT_FRAME_END:
        end_frame(metrics, event->time);
        break;
    case FL_EVENT_UPDATE:
        fits = note_update(metrics, event);
        break;
    case FL_EVENT_COMMIT:
        fl_animation_meter_commit(&metrics->animations, event->picture.number);
        break;
    case FL_EVENT_PRESENT:
        fits = note_present(metrics, event);
        break;
    case FL_EVENT_COMPOSITED:
        fl_animation_meter_composited(&metrics->animations, event,
                                      fl_later(metrics->blind_until, metrics->stalled_until));
        break;
    case FL_EVENT_FORCED_LAYOUT:
        metrics->figures.forced_layouts++;
        break;
    case FL_EVENT_HOST_STALL:
        note_stall(metrics, event);
        break;
    case FL_EVENT_VISIBILITY:
        metrics->blind_until = event->time;
        metrics->wanted = metrics->next_wanted = NO_VSYNC;
        break;
    default:
        break;
    }
    if (!fits)
        fl_loop_stop(metrics->loop, FL_ERROR_MEMORY);
}

fl_status fl_metrics_create(fl_loop *loop, fl_metrics **created) {
    const uint32_t unread = FL_EVENT_BIT(FL_EVENT_TASK_POSTED) | FL_EVENT_BIT(FL_EVENT_TASK_CANCELLED) |
                            FL_EVENT_BIT(FL_EVENT_MICROTASK) | FL_EVENT_BIT(FL_EVENT_TICK) |
                            FL_EVENT_BIT(FL_EVENT_PHASE) | FL_EVENT_BIT(FL_EVENT_IDLE_PERIOD);
    fl_metrics *metrics = calloc(1, sizeof *metrics);
    if (!metrics || fl_loop_add_reader(loop, FL_ALL_EVENTS & ~unread, read_event, metrics) != FL_OK) {
        free(metrics);
        *created = NULL;
        return FL_ERROR_MEMORY;
    }
    metrics->loop = loop;
    metrics->wanted = metrics->next_wanted = NO_VSYNC;
    metrics->task_began = fl_loop_now(loop);
    metrics->origin = (fl_update_origin){.driver = FL_DRIVER_OTHER, .time = metrics->task_began};
    *created = metrics;
    return FL_OK;
}

void fl_metrics_destroy(fl_metrics *metrics) {
    if (!metrics)
        return;
    fl_loop_remove_reader(metrics->loop, read_event, metrics);
    fl_animation_meter_release(&metrics->animations);
    free(metrics->intervals.items);
    free(metrics);
}

/* By nearest rank. */
static fl_time percentile(const fl_metrics *metrics, uint64_t total, uint64_t percent) {
    uint64_t rank = (total * percent + 99) / 100;
    const fl_interval_bin *bin = metrics->intervals.items;
    for (; rank > bin->count; bin++)
        rank -= bin->count;
    return bin->interval;
}

fl_frame_figures fl_metrics_frames(const fl_metrics *metrics) {
    fl_frame_figures figures = metrics->figures;
    uint64_t total = 0;
    for (size_t i = 0; i < metrics->intervals.count; i++)
        total += metrics->intervals.items[i].count;
    if (total && metrics->interval_sum > 0) {
        figures.per_second = (double)total * 1e9 / (double)metrics->interval_sum;
        figures.interval_p50 = percentile(metrics, total, 50);
        figures.interval_p95 = percentile(metrics, total, 95);
        figures.interval_p99 = percentile(metrics, total, 99);
        figures.interval_max = percentile(metrics, total, 100);
    }
    return figures;
}

void fl_metrics_finish(fl_metrics *metrics) {
    end_frame(metrics, fl_loop_now(metrics->loop));
}

void fl_metrics_watch_janks(fl_metrics *metrics, void (*watcher)(const fl_jank *jank, void *data),
                            void *data) {
    metrics->watcher = watcher;
    metrics->watcher_data = data;
}
