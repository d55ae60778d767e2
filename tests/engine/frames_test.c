/* When frames come, and the order of their steps. At 60 Hz the vsyncs fall at 16.7, 33.3, 50 ms and so on. */
#include "page.h"

TEST(the_steps_run_in_the_standards_order_whatever_the_order_of_the_requests) {
    expect(BROWSERS,
           "commit() paint() intersection-observers() resize-observers() layout() style() raf { raf } "
           "animations() media-queries() scroll() resize() input()",
           "input resize scroll media-queries animations raf style layout resize-observers "
           "intersection-observers paint commit");
}

TEST(microtasks_follow_each_step_and_callback_and_tasks_follow_the_frame) {
    expect(BROWSERS,
           "scroll { micro { m0 } } raf { A timeout(0) { T } micro { m1 } } raf { B } "
           "resize-observers { micro { m2 } } paint()",
           "scroll m0 A m1 B resize-observers m2 paint T");
}

TEST(resize_observers_get_style_and_layout_again_before_the_paint) {
    expect(BROWSERS,
           "style() layout() paint { now() } resize-observers { style() layout() "
           "resize-observers { layout() } }",
           "style layout resize-observers style layout resize-observers layout paint 16");
}

TEST(a_step_that_is_still_ahead_runs_in_the_same_frame) {
    expect(BROWSERS, "input { raf { stamp() style { paint { stamp() } } } }", "input 16 style paint 16");
    expect(BROWSERS, "raf { stamp() } animations { micro { raf { stamp() } } }", "animations 16 16");
    expect(FIREFOX | SPEC, "animations { micro { raf { stamp() } } }", "animations 16");
    expect(CHROMIUM, "animations { micro { raf { stamp() } } }", "animations 33");
}

TEST(a_step_that_has_passed_waits_for_the_next_frame) {
    expect(BROWSERS, "raf { scroll { stamp() } paint { stamp() } }", "paint 16 scroll 33");
    expect(BROWSERS, "scroll { scroll { stamp() } }", "scroll scroll 33");
    expect(BROWSERS, "resize-observers { raf { stamp() } }", "resize-observers 33");
    expect(BROWSERS, "paint { style { stamp() } }", "paint style 33");
    expect(BROWSERS, "raf { stamp() times(3) }", "16 33 50");
}

TEST(many_requests_for_a_step_run_it_once) {
    expect(BROWSERS, "scroll() resize() scroll() timeout(5) { scroll() resize() }", "resize scroll");
}

TEST(asking_for_the_step_of_the_frame_callbacks_gives_one_frame) {
    expect(BROWSERS, "frame-callbacks() timeout(20) { raf { stamp() } }", "33");
}

TEST(all_callbacks_of_a_frame_get_one_time_stamp) {
    expect(BROWSERS, "raf { stamp() work(30) } raf { stamp() now() } paint { stamp() }", "16 16 46 paint 16");
}

TEST(a_callback_can_cancel_a_later_one_of_its_frame) {
    expect(BROWSERS, "raf { A cancel(b) } b=raf { B } raf { C }", "A C");
    expect(BROWSERS, "raf { micro { cancel(b) } } b=raf { B } raf { C }", "C");
    expect(BROWSERS, "a=raf { A cancel(a) } raf { B }", "A B");
}

static void log_frame(const fl_event *event, void *page) {
    page_log(page, "frame%d", (int)event->frame.vsync);
}

TEST(there_is_no_frame_unless_something_asks) {
    test_page *page = page_open(NULL, "a=raf { A } cancel(a) interval(40) { T times(3) } "
                                      "timeout(105) { raf { B } }");
    fl_loop_add_reader(page_loop(page), FL_EVENT_BIT(FL_EVENT_FRAME_BEGIN), log_frame, page);
    fl_loop_run_for(page_loop(page), FL_SECONDS(1));
    page_close(page, "T T frame6 B T");
}

TEST(the_first_frame_of_a_page_waits_for_a_vsync) {
    expect(BROWSERS, "raf { stamp() } timeout(5) { T }", "T 16");
}

TEST(real_browsers_start_a_frame_at_once_if_the_latest_vsync_is_unused) {
    const char *order = "timeout(205) { timeout(0) { t0 } raf { raf } idle { idle } timeout(5) { t5 } }";
    expect(CHROMIUM, order, "t0 raf idle t5");
    expect(FIREFOX, order, "raf t0 idle t5");
    const char *times = "timeout(205) { raf { now() stamp() } }";
    expect(CHROMIUM, times, "205 200");
    expect(FIREFOX, times, "205 205");
    expect(SPEC, times, "216 216");
}

TEST(a_vsync_gives_at_most_one_frame) {
    expect(BROWSERS, "raf { stamp() timeout(1) { raf { stamp() } } }", "16 33");
}

TEST(after_a_short_block_only_firefox_puts_the_frame_before_a_timer) {
    const char *program = "raf { timeout(0) { timeout(0) { timer } raf { raf } work(45) } }";
    expect(CHROMIUM | SPEC, program, "timer raf");
    expect(FIREFOX, program, "raf timer");
}

TEST(after_a_long_block_both_browsers_put_the_frame_first) {
    expect(CHROMIUM | FIREFOX, "raf { timeout(0) { timeout(0) { timer } raf { raf } work(130) } }",
           "raf timer");
}

TEST(chromium_puts_the_frame_first_on_a_page_that_has_not_drawn_lately) {
    expect(CHROMIUM, "timeout(205) { timeout(0) { timer } raf { raf } work(20) }", "raf timer");
}

TEST(after_a_block_chromium_stamps_the_first_vsync_missed_and_the_others_the_latest) {
    const char *program = "raf { timeout(0) { raf { now() stamp() } work(130) } }";
    expect(CHROMIUM, program, "146 33");
    expect(FIREFOX | SPEC, program, "146 133");
}

TEST(missed_vsyncs_are_not_made_up_for) {
    expect(BROWSERS, "raf { stamp() times(4) first { work(90) } }", "16 100 116 133");
}

typedef struct {
    fl_time starts[14];
    size_t count;
} frame_starts;

static void note_start(fl_loop *loop, fl_time timestamp, void *data) {
    (void)timestamp;
    frame_starts *frames = data;
    frames->starts[frames->count++] = fl_loop_now(loop);
    if (frames->count < FL_COUNT_OF(frames->starts))
        fl_request_animation_frame(loop, note_start, frames);
}

/* Frames start only between two tasks, so a gap may be off by the 5 ms of one task. */
static void expect_gaps(const fl_profile *profile, const char *load, const int *gaps_ms, size_t count) {
    test_page *page = page_open(&(fl_loop_options){.profile = profile}, load);
    frame_starts frames = {0};
    fl_request_animation_frame(page_loop(page), note_start, &frames);
    fl_loop_run(page_loop(page));
    for (size_t i = 0; i < count; i++)
        assert_in_range(frames.starts[i + 1] - frames.starts[i], FL_MS(gaps_ms[i] - 5),
                        FL_MS(gaps_ms[i] + 6));
    page_close(page, "");
}

/* 300 tasks of 5 ms, queued at once by the first frame. */
#define BACKLOG "raf { micro { message { work(5) } times(300) } }"

TEST(under_a_backlog_chromium_draws_every_100_ms) {
    expect_gaps(&fl_profile_chromium, BACKLOG, (int[]){101, 101, 101, 101, 101}, 5);
}

/* In Firefox itself, the number of frames at each gap varies from run to run. */
TEST(under_a_backlog_firefox_draws_ever_more_rarely) {
    const int gaps[] = {16, 35, 35, 35, 50, 50, 66, 66, 66, 66, 83, 66, 83};
    expect_gaps(&fl_profile_firefox, BACKLOG, gaps, FL_COUNT_OF(gaps));
}

TEST(in_chromium_only_urgent_chunks_of_work_hold_frames_up) {
    const int smooth[] = {16, 16, 16, 16}, starved[] = {101, 101, 101, 101};
    expect_gaps(&fl_profile_chromium, "message { work(5) times(200) }", smooth, 4);
    expect_gaps(&fl_profile_chromium, "timeout(0) { work(5) times(200) }", smooth, 4);
    expect_gaps(&fl_profile_chromium, "user-visible { work(5) times(200) }", smooth, 4);
    expect_gaps(&fl_profile_chromium, "user-blocking { work(5) times(200) }", starved, 4);
    expect_gaps(&fl_profile_chromium, "yield { work(5) times(200) }", starved, 4);
}

typedef struct {
    double hz;
    int frames;
} metronome;

static void check_beat(fl_loop *loop, fl_time timestamp, void *data) {
    metronome *beat = data;
    fl_time exact = (fl_time)((++beat->frames - fl_loop_profile(loop)->frames.start_phase) * 1e9 / beat->hz);
    assert_in_range(timestamp, exact - 1, exact + 1);
    fl_request_animation_frame(loop, check_beat, beat);
}

TEST(every_vsync_gives_a_frame_at_any_rate_with_no_drift) {
    const metronome rates[] = {{1, 100}, {59.94, 5994}, {144, 14400}, {1000, 100000}};
    for (size_t i = 0; i < FL_COUNT_OF(rates); i++) {
        for (size_t browser = 0; browser < 3; browser++) {
            metronome beat = {.hz = rates[i].hz};
            test_page *page =
                page_open(&(fl_loop_options){.profile = fl_profiles[browser], .refresh_hz = beat.hz}, "");
            fl_request_animation_frame(page_loop(page), check_beat, &beat);
            fl_loop_run_for(page_loop(page), FL_SECONDS(100) + FL_US(500));
            assert_int_equal(beat.frames, rates[i].frames);
            page_close(page, "");
        }
    }
}

TEST(a_new_refresh_rate_goes_on_from_the_latest_vsync) {
    test_page *page = page_open(&(fl_loop_options){.refresh_hz = 10}, "raf { stamp() times(5) }");
    fl_loop_run_for(page_loop(page), FL_MS(205));
    assert_int_equal(fl_loop_set_refresh_rate(page_loop(page), 0.5), FL_ERROR_ARGUMENT);
    assert_int_equal(fl_loop_set_refresh_rate(page_loop(page), 50), FL_OK);
    fl_loop_run(page_loop(page));
    page_close(page, "100 200 220 240 260");
}

static void slow_down(fl_loop *loop, void *data) {
    (void)data;
    fl_loop_set_refresh_rate(loop, 10);
}

TEST(a_rate_that_falls_during_a_task_neither_stalls_frames_nor_stamps_the_future) {
    test_page *page = page_open(&(fl_loop_options){.refresh_hz = 1000},
                                "work(20.5) raf { stamp() times(3) } work(5) message { }");
    fl_loop_set_alarm(page_loop(page), FL_US(500), slow_down, NULL);
    fl_loop_run(page_loop(page));
    page_close(page, "20 100 200");
}

TEST(a_grid_outside_the_range_of_rates_is_ignored) {
    test_page *page = page_open(NULL, "raf { stamp() times(2) }");
    fl_loop_set_vsync(page_loop(page), &(fl_vsync_grid){0});
    fl_loop_run_for(page_loop(page), FL_MS(100));
    page_close(page, "16 33");
}

TEST(a_hidden_page_gets_no_frame_until_it_is_shown) {
    expect(BROWSERS, "raf { A } paint() hide()", "");
    expect(CHROMIUM | SPEC, "raf { A } message { hide() } work(20)", "");
    expect(SPEC, "raf { stamp() times(2) first { hide() } } io(505) { show() }", "16 516");
    expect(BROWSERS, "hide() raf { A } scroll() io(505) { shown show() }", "shown scroll A");
}

TEST(node_has_neither_frames_nor_idle_periods) {
    expect(NODES, "raf { A } idle { B } paint() timeout(50) { T }", "T");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_steps_run_in_the_standards_order_whatever_the_order_of_the_requests),
        cmocka_unit_test(microtasks_follow_each_step_and_callback_and_tasks_follow_the_frame),
        cmocka_unit_test(resize_observers_get_style_and_layout_again_before_the_paint),
        cmocka_unit_test(a_step_that_is_still_ahead_runs_in_the_same_frame),
        cmocka_unit_test(a_step_that_has_passed_waits_for_the_next_frame),
        cmocka_unit_test(many_requests_for_a_step_run_it_once),
        cmocka_unit_test(asking_for_the_step_of_the_frame_callbacks_gives_one_frame),
        cmocka_unit_test(all_callbacks_of_a_frame_get_one_time_stamp),
        cmocka_unit_test(a_callback_can_cancel_a_later_one_of_its_frame),
        cmocka_unit_test(there_is_no_frame_unless_something_asks),
        cmocka_unit_test(the_first_frame_of_a_page_waits_for_a_vsync),
        cmocka_unit_test(real_browsers_start_a_frame_at_once_if_the_latest_vsync_is_unused),
        cmocka_unit_test(a_vsync_gives_at_most_one_frame),
        cmocka_unit_test(after_a_short_block_only_firefox_puts_the_frame_before_a_timer),
        cmocka_unit_test(after_a_long_block_both_browsers_put_the_frame_first),
        cmocka_unit_test(chromium_puts_the_frame_first_on_a_page_that_has_not_drawn_lately),
        cmocka_unit_test(after_a_block_chromium_stamps_the_first_vsync_missed_and_the_others_the_latest),
        cmocka_unit_test(missed_vsyncs_are_not_made_up_for),
        cmocka_unit_test(under_a_backlog_chromium_draws_every_100_ms),
        cmocka_unit_test(under_a_backlog_firefox_draws_ever_more_rarely),
        cmocka_unit_test(in_chromium_only_urgent_chunks_of_work_hold_frames_up),
        cmocka_unit_test(every_vsync_gives_a_frame_at_any_rate_with_no_drift),
        cmocka_unit_test(a_new_refresh_rate_goes_on_from_the_latest_vsync),
        cmocka_unit_test(a_rate_that_falls_during_a_task_neither_stalls_frames_nor_stamps_the_future),
        cmocka_unit_test(a_grid_outside_the_range_of_rates_is_ignored),
        cmocka_unit_test(a_hidden_page_gets_no_frame_until_it_is_shown),
        cmocka_unit_test(node_has_neither_frames_nor_idle_periods),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
