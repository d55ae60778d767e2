/* Reads the event stream, and keeps the figures of the frames. */
#include "frameloop/host.h"
#include "frameloop/loop.h"
#include "metrics/state.h"

#include <stdlib.h>

#define NO_VSYNC INT64_MAX
/* A timer that starts this late was held up by other work; waking from a sleep takes far less. */
#define HELD_UP FL_MS(1)
/* A page that wants no frame for this long is at rest, and the gap is no frame interval. */
#define REST FL_MS(250)

static int64_t vsync_after(fl_metrics *metrics, fl_time time) {
    fl_vsync_grid grid = fl_loop_vsync(metrics->loop);
    return fl_vsync_latest(&grid, time) + 1;
}

static void want_frame_at(fl_metrics *metrics, int64_t vsync) {
    int64_t *wanted = metrics->in_frame ? &metrics->next_wanted : &metrics->wanted;
    *wanted = fl_earlier(*wanted, vsync);
    metrics->withdrawn = false;
}

static void want_frame_for_timer(fl_metrics *metrics, fl_time due, fl_time now) {
    if (due != FL_NEVER && now - due >= HELD_UP && !fl_loop_is_hidden(metrics->loop))
        want_frame_at(metrics, vsync_after(metrics, fl_later(due, metrics->shown_since)));
}

/* A frame wanted at one vsync should be ready for the next. Each further vsync that it misses is dropped. */
static void count_dropped(fl_metrics *metrics, int64_t ready, fl_time now) {
    int64_t from = fl_later(metrics->wanted, metrics->last_ready);
    if (metrics->wanted == NO_VSYNC || ready <= from + 1)
        return;
    fl_vsync_grid grid = fl_loop_vsync(metrics->loop);
    fl_suspect verdict = fl_blame_judge(&metrics->blame, fl_vsync_time(&grid, from), now);
    const fl_places *places = &metrics->blame.places;
    fl_jank jank = {
        .vsync = from + 1,
        .at = fl_vsync_time(&grid, from + 1),
        .dropped = (uint64_t)(ready - from - 1),
        .cause = verdict.cause,
        .duration = verdict.time,
        .source = fl_places_get(places, verdict.source),
        .wrote = fl_places_get(places, verdict.wrote),
        .read = fl_places_get(places, verdict.read),
        .runs = 1,
    };
    metrics->figures.dropped += jank.dropped;
    if (!fl_janks_add(&metrics->janks, &jank, &verdict))
        fl_loop_stop(metrics->loop, FL_ERROR_MEMORY);
    if (metrics->watcher)
        metrics->watcher(&jank, metrics->watcher_data);
}

static void begin_frame(fl_metrics *metrics, const fl_event *event) {
    want_frame_for_timer(metrics, fl_timer_drivers_due(&metrics->timers), event->time);
    metrics->in_frame = metrics->task_drew = true;
    metrics->origin.time = event->frame.timestamp;
}

static void end_frame(fl_metrics *metrics, fl_time now) {
    fl_vsync_grid grid = fl_loop_vsync(metrics->loop);
    int64_t ready = fl_vsync_latest(&grid, now) + 1;
    count_dropped(metrics, ready, now);
    if (metrics->wanted != NO_VSYNC && fl_vsync_time(&grid, metrics->wanted) - metrics->last_frame_end > REST)
        metrics->rested = true;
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
    if (known && metrics->origin.driver == FL_DRIVER_TIMER && !metrics->task_moved) {
        metrics->task_moved = true;
        want_frame_for_timer(metrics, metrics->task.due, metrics->task_began);
    }
    return true;
}

static bool note_present(fl_metrics *metrics, const fl_event *event) {
    fl_animation_meter_present(&metrics->animations, event, metrics->blind_until);
    bool follows =
        metrics->figures.presented++ && !metrics->rested && metrics->last_present >= metrics->blind_until;
    fl_time interval = event->time - metrics->last_present;
    metrics->last_present = event->time;
    metrics->rested = false;
    return !follows || fl_histogram_add(&metrics->intervals, interval);
}

static void begin_task(fl_metrics *metrics, const fl_event *event) {
    metrics->task = event->task;
    metrics->task_began = event->time;
    metrics->task_drew = metrics->task_moved = false;
    fl_timer_drivers_forget(&metrics->timers, event->task.id);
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
    fl_timer_drivers_end_task(&metrics->timers, metrics->task_moved);
    metrics->task.nesting = 0;
    metrics->task_ended = now;
    fl_response_meter_end_task(&metrics->responses, now - metrics->task_began, metrics->task_drew,
                               metrics->wanted != NO_VSYNC);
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

/* False when memory runs out. */
static bool measure(fl_metrics *metrics, const fl_event *event) {
    bool fits = true;
    switch (event->kind) {
    case FL_EVENT_TASK_POSTED:
        fl_timer_drivers_note_post(&metrics->timers, &metrics->task, &event->task);
        break;
    case FL_EVENT_TASK_CANCELLED:
        fl_timer_drivers_forget(&metrics->timers, event->task.id);
        break;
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
        begin_frame(metrics, event);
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
        metrics->blind_until = metrics->shown_since = event->time;
        metrics->wanted = metrics->next_wanted = NO_VSYNC;
        break;
    default:
        break;
    }
    return fits;
}

/* The blame comes last, since the end of a frame wipes its slate. */
static void read_event(const fl_event *event, void *data) {
    fl_metrics *metrics = data;
    if (!measure(metrics, event) || !fl_response_meter_read(&metrics->responses, event))
        fl_loop_stop(metrics->loop, FL_ERROR_MEMORY);
    fl_blame_read(&metrics->blame, event);
}

fl_status fl_metrics_create(fl_loop *loop, fl_metrics **created) {
    const uint64_t unread = FL_STEPPING_EVENTS | FL_EVENT_BIT(FL_EVENT_TICK) | FL_EVENT_BIT(FL_EVENT_PHASE);
    fl_metrics *metrics = calloc(1, sizeof *metrics);
    if (!metrics || fl_loop_add_reader(loop, FL_ALL_EVENTS & ~unread, read_event, metrics) != FL_OK) {
        free(metrics);
        *created = NULL;
        return FL_ERROR_MEMORY;
    }
    metrics->loop = metrics->blame.loop = loop;
    metrics->wanted = metrics->next_wanted = NO_VSYNC;
    metrics->task_began = metrics->blame.task_began = metrics->blame.entered_until = fl_loop_now(loop);
    metrics->blame.in_task = fl_loop_is_in_task(loop);
    metrics->origin = (fl_update_origin){.driver = FL_DRIVER_OTHER, .time = metrics->task_began};
    *created = metrics;
    return FL_OK;
}

void fl_metrics_destroy(fl_metrics *metrics) {
    if (!metrics)
        return;
    fl_loop_remove_reader(metrics->loop, read_event, metrics);
    fl_animation_meter_release(&metrics->animations);
    fl_response_meter_release(&metrics->responses);
    fl_janks_release(&metrics->janks);
    fl_places_release(&metrics->blame.places);
    free(metrics->intervals.bins.items);
    free(metrics);
}

fl_frame_figures fl_metrics_frames(const fl_metrics *metrics) {
    fl_frame_figures figures = metrics->figures;
    const fl_histogram *intervals = &metrics->intervals;
    if (intervals->sum > 0) {
        figures.per_second = (double)intervals->count * 1e9 / (double)intervals->sum;
        figures.interval_p50 = fl_histogram_percentile(intervals, 50);
        figures.interval_p95 = fl_histogram_percentile(intervals, 95);
        figures.interval_p99 = fl_histogram_percentile(intervals, 99);
        figures.interval_max = fl_histogram_percentile(intervals, 100);
    }
    return figures;
}

void fl_metrics_finish(fl_metrics *metrics) {
    /* Not the clock's time: a run waits for its last picture to be shown, and draws no more meanwhile. */
    fl_time now = metrics->task_ended;
    int64_t ready = vsync_after(metrics, now);
    want_frame_for_timer(metrics, fl_timer_drivers_due(&metrics->timers), now);
    count_dropped(metrics, ready, now);
    if (metrics->wanted < ready) /* so that none is counted again, should the loop run on */
        metrics->wanted = ready - 1;
    metrics->last_ready = fl_later(metrics->last_ready, ready - 1);
    fl_response_meter_finish(&metrics->responses);
}

static fl_culprit culprit_of(const fl_metrics *metrics, fl_suspect suspect) {
    const fl_places *places = &metrics->blame.places;
    return (fl_culprit){suspect.time, fl_places_get(places, suspect.source),
                        fl_places_get(places, suspect.wrote), fl_places_get(places, suspect.read)};
}

fl_culprit fl_metrics_longest_task(const fl_metrics *metrics) {
    return culprit_of(metrics, metrics->blame.longest_task);
}

fl_culprit fl_metrics_worst_forced_layout(const fl_metrics *metrics) {
    return culprit_of(metrics, fl_tally_heaviest(&metrics->blame.all_forced));
}

size_t fl_metrics_jank_count(const fl_metrics *metrics) {
    return metrics->janks.list.count;
}

fl_jank fl_metrics_jank(const fl_metrics *metrics, size_t index) {
    return metrics->janks.list.items[index];
}

void fl_metrics_watch_janks(fl_metrics *metrics, void (*watcher)(const fl_jank *jank, void *data),
                            void *data) {
    metrics->watcher = watcher;
    metrics->watcher_data = data;
}
