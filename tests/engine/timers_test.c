/* Timers in the browser profiles. */
#include "page.h"

TEST(microtasks_run_before_a_timer_of_0_ms) {
    expect(BROWSERS | NODES, "timeout(0) { T } micro { a micro { b } } sync", "sync a b T");
}

TEST(timers_run_by_due_time_and_then_in_the_order_set) {
    expect(BROWSERS, "timeout(20) { D } timeout(10) { B } timeout(10) { C } timeout(-5) { A }", "A B C D");
}

TEST(each_timer_is_followed_by_its_microtasks) {
    const char *program = "timeout(5) { A micro { a } } timeout(5) { B micro { b } }";
    expect(BROWSERS | NODE, program, "A a B b");
    expect(NODE10, program, "A B a b");
}

TEST(a_chain_of_0_ms_timers_is_clamped_after_six_or_in_firefox_four) {
    expect(CHROMIUM | SPEC, "timeout(0) { now() times(8) }", "0 0 0 0 0 0 4 8");
    expect(FIREFOX, "timeout(0) { now() times(6) }", "0 0 0 0 4 8");
    expect(CHROMIUM | SPEC, "interval(0) { now() times(8) }", "0 0 0 0 0 0 4 8");
    expect(FIREFOX, "interval(0) { now() times(6) }", "0 0 0 0 4 8");
}

TEST(a_timer_set_from_a_timers_microtask_is_nested_except_in_the_standard) {
    const char *program = "timeout(0) { times(4) micro { timeout(0) { micro { timeout(0) { micro { "
                          "timeout(0) { now() } } } } } } }";
    expect(SPEC, program, "0 0 0 0");
    expect(CHROMIUM, program, "0 0 0 4");
    expect(FIREFOX, program, "0 4 8 12");
}

TEST(another_kind_of_task_ends_the_nesting) {
    expect(CHROMIUM | SPEC, "timeout(0) { times(6) message { timeout(0) { now() } } }", "0 0 0 0 0 0");
}

TEST(a_delayed_task_is_never_clamped) {
    expect(CHROMIUM | SPEC, "user-visible(1) { now() times(8) }", "1 2 3 4 5 6 7 8");
}

TEST(an_interval_whose_callback_works_drifts_only_in_the_standard) {
    expect(SPEC, "interval(50) { now() work(20) times(3) }", "50 120 190");
    expect(CHROMIUM | FIREFOX, "interval(50) { now() work(20) times(3) }", "50 100 150");
    expect(CHROMIUM, "interval(40) { now() work(15) times(3) }", "40 80 120");
}

TEST(an_interval_that_starts_late_returns_to_its_grid_only_in_chromium) {
    const char *program = "interval(50) { now() times(3) } work(70)";
    expect(CHROMIUM, program, "70 100 150");
    expect(SPEC | FIREFOX, program, "70 120 170");
}

TEST(an_interval_that_overruns_never_replays_its_beats) {
    const char *program = "interval(50) { now() first { work(130) } times(4) }";
    expect(SPEC, program, "50 230 280 330");
    expect(CHROMIUM, program, "50 180 200 250");
    expect(FIREFOX | NODE, program, "50 180 230 280");
    expect(NODE10, program, "50 181 231 281");
}

TEST(chromium_sets_an_intervals_next_run_before_its_callback) {
    const char *program = "interval(0) { i# first { message { m1 } timeout(0) { t1 } } times(3) }";
    expect(CHROMIUM, program, "i1 i2 m1 t1 i3");
    expect(FIREFOX | SPEC, program, "i1 m1 t1 i2 i3");
}

TEST(in_chromium_an_overdue_timer_lines_up_behind_what_the_task_posts) {
    expect(CHROMIUM, "timeout(10) { ten } work(20) timeout(0) { zero }", "zero ten");
    expect(FIREFOX | SPEC, "timeout(10) { ten } work(20) timeout(0) { zero }", "ten zero");
    expect(CHROMIUM, "timeout(10) { T } work(20) message { M }", "M T");
    expect(FIREFOX | SPEC, "timeout(10) { T } work(20) message { M }", "T M");
}

TEST(chromium_lets_an_immediate_task_through_after_three_delayed_ones) {
    expect(CHROMIUM,
           "micro { timeout(10) { T# first { message { M times(2) } } } times(8) } message { work(20) }",
           "T1 T2 T3 T4 M T5 T6 T7 M T8");
}

TEST(firefox_runs_due_timers_back_to_back_for_4_ms) {
    const char *program = "timeout(0) { A } message { M } timeout(0) { B }";
    expect(FIREFOX, program, "A B M");
    expect(CHROMIUM | SPEC, program, "A M B");
    expect(FIREFOX, "timeout(0) { A work(6) } timeout(0) { B } message { M }", "A M B");
    expect(FIREFOX, "timeout(0) { A user-visible { U } } timeout(0) { B }", "A U B");
}

TEST(a_timer_can_be_cancelled_even_once_it_is_queued) {
    expect(BROWSERS | NODES, "timeout(5) { A cancel(b) } b=timeout(5) { B } timeout(5) { C } work(9)", "A C");
    expect(BROWSERS | NODES, "a=interval(5) { A micro { cancel(a) } }", "A");
}

TEST(a_hidden_page_runs_its_timers_in_one_batch_a_second) {
    const char *program = "io(300) { hide() timeout(0) { now() } timeout(500) { now() } "
                          "timeout(1100) { now() } message { M } }";
    expect(CHROMIUM | SPEC, program, "M 1000 1000 2000");
    expect(FIREFOX, program, "M 1300 1300 2300");
    expect(BROWSERS, "hide() interval(10) { now() times(3) }", "1000 2000 3000");
}

static void log_now(fl_loop *loop, void *page) {
    page_log(page, "%d", (int)fl_to_ms(fl_loop_now(loop)));
}

TEST(a_hidden_timer_that_is_due_on_the_second_does_not_wait_for_the_next) {
    test_page *page = page_open(NULL, "hide()");
    fl_set_interval(page_loop(page), FL_SECONDS(1), log_now, page);
    fl_loop_run_for(page_loop(page), FL_MS(3500));
    page_close(page, "1000 2000 3000");
}

TEST(showing_a_page_releases_its_timers_in_order) {
    expect(BROWSERS,
           "hide() timeout(0) { A now() } io(200) { show() timeout(0) { B } timeout(10) { now() } }",
           "A 200 B 210");
}

static void note_due(const fl_event *event, void *due) {
    *(fl_time *)due = event->task.due;
}

/* Timers that are set in a burst share readings of the clock. */
static void on_the_real_clock_no_timer_is_due_early_or_before_an_older_one(void **state) {
    (void)state;
    fl_loop *loop;
    fl_time due = 0;
    assert_int_equal(fl_loop_create(&(fl_loop_options){.clock = FL_CLOCK_REAL}, &loop), FL_OK);
    assert_int_equal(fl_loop_add_reader(loop, FL_EVENT_BIT(FL_EVENT_TASK_POSTED), note_due, &due), FL_OK);
    for (int i = 0; i < 10000; i++) {
        fl_time earliest = fl_later(due, fl_loop_now(loop) + FL_MS(5));
        fl_set_timeout(loop, FL_MS(5), NULL, NULL);
        assert_true(due >= earliest);
    }
    fl_loop_destroy(loop);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(microtasks_run_before_a_timer_of_0_ms),
        cmocka_unit_test(timers_run_by_due_time_and_then_in_the_order_set),
        cmocka_unit_test(each_timer_is_followed_by_its_microtasks),
        cmocka_unit_test(a_chain_of_0_ms_timers_is_clamped_after_six_or_in_firefox_four),
        cmocka_unit_test(a_timer_set_from_a_timers_microtask_is_nested_except_in_the_standard),
        cmocka_unit_test(another_kind_of_task_ends_the_nesting),
        cmocka_unit_test(a_delayed_task_is_never_clamped),
        cmocka_unit_test(an_interval_whose_callback_works_drifts_only_in_the_standard),
        cmocka_unit_test(an_interval_that_starts_late_returns_to_its_grid_only_in_chromium),
        cmocka_unit_test(an_interval_that_overruns_never_replays_its_beats),
        cmocka_unit_test(chromium_sets_an_intervals_next_run_before_its_callback),
        cmocka_unit_test(in_chromium_an_overdue_timer_lines_up_behind_what_the_task_posts),
        cmocka_unit_test(chromium_lets_an_immediate_task_through_after_three_delayed_ones),
        cmocka_unit_test(firefox_runs_due_timers_back_to_back_for_4_ms),
        cmocka_unit_test(a_timer_can_be_cancelled_even_once_it_is_queued),
        cmocka_unit_test(a_hidden_page_runs_its_timers_in_one_batch_a_second),
        cmocka_unit_test(a_hidden_timer_that_is_due_on_the_second_does_not_wait_for_the_next),
        cmocka_unit_test(showing_a_page_releases_its_timers_in_order),
        cmocka_unit_test(on_the_real_clock_no_timer_is_due_early_or_before_an_older_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
