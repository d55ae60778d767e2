/* Pacing against displays that misbehave as SDL2's do. The loop's alarm stands in for the main thread. */
#include "frameloop/host.h"
#include "frameloop/metrics.h"
#include "render/page.h"
#include "window/presenter.h"

typedef struct {
    unsigned wakes, presents, frames, timers;
    unsigned slips; /* refreshes that showed nothing new, and commits that were never shown */
    fl_time closest_presents;
} tally;

typedef struct {
    page *page;
    fl_node *box;
    fl_metrics *metrics;
    fl_presenter presenter;
    fl_vsync_grid refreshes; /* the display's own; with no period, a present returns at once */
    fl_time stall;           /* added to the next present */
    fl_time busy_until, last_present;
    int64_t last_refresh;
    uint64_t last_shown;
    tally seen;
} host;

static fl_time present(void *self, const fl_pixels *pixels, bool synchronised) {
    (void)pixels;
    host *h = self;
    fl_time now = fl_loop_now(h->page->loop);
    h->busy_until = now + h->stall;
    h->stall = 0;
    if (synchronised && h->refreshes.period_ns > 0) {
        int64_t refresh = fl_vsync_latest(&h->refreshes, h->busy_until) + 1;
        h->busy_until = fl_vsync_time(&h->refreshes, refresh);
        h->seen.slips += refresh != h->last_refresh + 1;
        h->last_refresh = refresh;
    }
    h->seen.presents++;
    h->seen.closest_presents = fl_earlier(h->seen.closest_presents, now - h->last_present);
    h->last_present = now;
    return h->busy_until - now;
}

static void note_shown(const fl_event *event, void *data) {
    host *h = data;
    h->seen.slips += event->picture.number != h->last_shown + 1;
    h->last_shown = event->picture.number;
}

static void wake(fl_loop *loop, void *data);

static void plan_wake(void *data) {
    host *h = data;
    fl_time next = fl_compositor_next_step(fl_document_compositor(h->page->document));
    fl_loop_set_alarm(h->page->loop, fl_later(next, h->busy_until), wake, h);
}

static void wake(fl_loop *loop, void *data) {
    host *h = data;
    h->seen.wakes++;
    fl_presenter_step(&h->presenter, fl_loop_now(loop));
    plan_wake(h);
}

static void animate(fl_loop *loop, fl_time timestamp, void *data) {
    (void)timestamp;
    host *h = data;
    h->seen.frames++;
    fl_node_set_style(h->box, "margin-left", h->page->events[FL_EVENT_FRAME_BEGIN] % 2 ? "0" : "1px");
    fl_request_animation_frame(loop, animate, h);
}

static void count_timer(fl_loop *loop, void *data) {
    (void)loop;
    ((host *)data)->seen.timers++;
}

/* Runs, and tallies only that time. */
static tally run_for(host *h, fl_time duration) {
    h->seen = (tally){.closest_presents = FL_NEVER};
    assert_int_equal(fl_loop_run_for(h->page->loop, duration), FL_OK);
    return h->seen;
}

/* An animated page with a 10 ms interval, a little more than a second into its run. */
static void start(host *h, double loop_hz, double reported_hz) {
    page *p = h->page = page_open(&(fl_loop_options){.refresh_hz = loop_hz}, &(fl_viewport){8, 8, 1});
    h->box = page_add(p->body, "height: 4px; background: red");
    h->presenter =
        (fl_presenter){p->document, .display = {.present = present, .self = h, .refresh_hz = reported_hz}};
    assert_int_equal(fl_metrics_create(p->loop, &h->metrics), FL_OK);
    fl_loop_add_reader(p->loop, FL_EVENT_BIT(FL_EVENT_PRESENT), note_shown, h);
    fl_compositor_drive(fl_document_compositor(p->document), plan_wake, h);
    fl_request_animation_frame(p->loop, animate, h);
    fl_set_interval(p->loop, FL_MS(10), count_timer, h);
    run_for(h, FL_MS(1005));
}

static fl_frame_figures finish(host *h) {
    fl_frame_figures figures = fl_metrics_frames(h->metrics);
    fl_metrics_destroy(h->metrics);
    page_close(h->page);
    return figures;
}

static double grid_hz(const host *h) {
    fl_vsync_grid grid = fl_loop_vsync(h->page->loop);
    return fl_vsync_hz(&grid);
}

static void a_present_that_returns_at_once_is_paced_without_spinning(void **state) {
    (void)state;
    host h = {0};
    start(&h, 60, 60);
    tally seen = run_for(&h, FL_SECONDS(10));
    assert_int_equal(seen.presents, 600);
    assert_int_equal(seen.wakes, 600);
    assert_int_equal(seen.slips, 0);
    assert_in_range(seen.closest_presents, 16666666, 16666667);
    fl_frame_figures figures = finish(&h);
    assert_int_equal(figures.dropped + figures.host_stalls, 0);
}

/* The main thread is away for `lost` of the next three seconds. */
static void assert_the_host_is_blamed(host *h, fl_time lost) {
    tally seen = run_for(h, FL_SECONDS(3));
    unsigned missed = (unsigned)(60 * lost / FL_SECONDS(1));
    assert_int_equal(seen.timers, 300);
    assert_int_equal(seen.frames, 180);
    assert_in_range(seen.presents, 180 - missed, 180 - missed + 1);
    assert_int_equal(seen.wakes, seen.presents);
    assert_float_equal(grid_hz(h), 60, 1e-4);
    fl_frame_figures figures = finish(h);
    assert_int_equal(figures.host_stalls, 1);
    assert_in_range(figures.host_stall_time, lost - FL_MS(17), lost);
    assert_int_equal(figures.dropped, 0);
    assert_in_range(figures.interval_max, FL_US(16660), FL_US(16670));
}

static void a_present_that_stalls_for_a_second_is_the_fault_of_the_host(void **state) {
    (void)state;
    host h = {0};
    start(&h, 60, 60);
    h.stall = FL_SECONDS(1);
    assert_the_host_is_blamed(&h, FL_SECONDS(1));
}

static void a_blocked_event_pump_is_a_host_stall_with_no_burst_of_frames(void **state) {
    (void)state;
    host h = {0};
    start(&h, 60, 60);
    h.busy_until = fl_loop_now(h.page->loop) + FL_SECONDS(2);
    plan_wake(&h);
    assert_the_host_is_blamed(&h, FL_SECONDS(2));
}

/* A display that reports 0 is taken for 60 by fl_window_refresh_hz(). */
static void assert_follows_display(double true_hz, double reported_hz) {
    for (int phase_ms = 1; phase_ms < 17; phase_ms += 7) {
        host h = {.refreshes = {.origin = -FL_MS(phase_ms), .period_ns = 1e9 / true_hz}};
        start(&h, reported_hz, reported_hz);
        run_for(&h, FL_SECONDS(6));
        assert_int_equal(run_for(&h, FL_SECONDS(20)).slips, 0);
        assert_float_equal(grid_hz(&h), true_hz, 0.001);
        assert_int_equal(finish(&h).dropped, 0);
    }
}

static void a_59_94_hz_display_reported_as_60_slips_no_frame(void **state) {
    (void)state;
    assert_follows_display(59.94, 60);
}

static void a_59_94_hz_display_reported_as_59_slips_no_frame(void **state) {
    (void)state;
    assert_follows_display(59.94, 59);
}

static void a_75_hz_display_that_reports_no_rate_is_measured(void **state) {
    (void)state;
    assert_follows_display(75, 60);
}

static void a_rate_that_was_asked_for_is_not_bent_by_the_display(void **state) {
    (void)state;
    host h = {.refreshes = {.period_ns = 1e9 / 59.94}};
    start(&h, 144, 60);
    assert_int_equal(run_for(&h, FL_SECONDS(5)).presents, 720);
    assert_float_equal(grid_hz(&h), 144, 1e-4);
    finish(&h);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_present_that_returns_at_once_is_paced_without_spinning),
        cmocka_unit_test(a_present_that_stalls_for_a_second_is_the_fault_of_the_host),
        cmocka_unit_test(a_blocked_event_pump_is_a_host_stall_with_no_burst_of_frames),
        cmocka_unit_test(a_59_94_hz_display_reported_as_60_slips_no_frame),
        cmocka_unit_test(a_59_94_hz_display_reported_as_59_slips_no_frame),
        cmocka_unit_test(a_75_hz_display_that_reports_no_rate_is_measured),
        cmocka_unit_test(a_rate_that_was_asked_for_is_not_bent_by_the_display),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
