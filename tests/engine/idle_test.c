/* Idle periods. left() rounds down and a task takes a few microseconds, so a full period logs 49. */
#include "page.h"

TEST(idle_callbacks_wait_for_every_task) {
    expect(BROWSERS, "idle { idle } message { m# times(3) } background { B } micro { micro }",
           "micro m1 m2 m3 B idle");
}

TEST(a_quiet_page_gets_periods_of_50_ms) {
    expect(BROWSERS, "idle { left() work(20) left() work(40) left() }", "49 29 0");
}

TEST(a_pending_timer_ends_the_period) {
    expect(BROWSERS, "timeout(10) { T } idle { left() }", "9 T");
    expect(BROWSERS, "timeout(20) { T } idle { left() }", "19 T");
}

TEST(between_frames_the_period_ends_at_the_next_vsync) {
    const char *program = "raf { times(2) first { work(5) idle { left() } } }";
    expect(CHROMIUM | SPEC, program, "11");
    expect(FIREFOX, program, "10");
}

TEST(between_frames_only_chromium_ignores_timers) {
    const char *program = "raf { times(2) first { timeout(8) { } idle { left() } } }";
    expect(CHROMIUM, program, "16");
    expect(FIREFOX | SPEC, program, "7");
}

TEST(only_in_the_standard_does_the_deadline_shrink_during_a_callback) {
    expect(SPEC, "idle { timeout(10) { } left() }", "9");
    expect(SPEC, "idle { timeout(0) { } left() }", "0");
    expect(SPEC, "idle { raf { } left() }", "16");
    expect(CHROMIUM | FIREFOX, "idle { timeout(10) { } left() raf { } left() }", "49 49");
}

TEST(a_callback_requested_during_a_period_waits_for_the_next) {
    expect(BROWSERS, "idle { now() times(4) }", "0 50 100 150");
    expect(BROWSERS, "idle { A idle { nested } micro { a } } idle { B } idle { C }", "A a B C nested");
}

TEST(an_animation_gives_one_period_after_each_frame) {
    expect(BROWSERS, "raf { F times(3) } idle { I times(3) }", "F I F I F I");
}

TEST(callbacks_left_over_go_first_in_the_next_period) {
    expect(BROWSERS, "idle { A idle { C } work(60) } idle { B left() }", "A B 49 C");
}

TEST(a_task_comes_between_two_idle_callbacks) {
    expect(BROWSERS, "idle { A message { M } } idle { B }", "A M B");
}

TEST(firefox_starts_no_period_shorter_than_3_ms) {
    expect(FIREFOX, "timeout(2) { T } idle { I }", "T I");
    expect(CHROMIUM | SPEC, "timeout(2) { T } idle { I }", "I T");
}

TEST(under_load_only_a_callback_with_a_timeout_runs) {
    expect(BROWSERS, "idle { patient } idle(58) { urgent left() cancel(m) } m=message { work(5) times(100) }",
           "timed-out urgent 0 patient");
}

TEST(an_overdue_timeout_lines_up_like_a_timer) {
    expect(CHROMIUM, "idle(10) { I } work(50) message { M }", "M timed-out I");
    expect(FIREFOX, "idle(10) { I } work(50) message { M }", "timed-out I M");
}

TEST(a_callback_that_ran_or_was_cancelled_does_not_time_out) {
    expect(BROWSERS, "idle(100) { A } timeout(200) { end }", "A end");
    expect(BROWSERS, "a=idle(10) { A } cancel(a) idle { B cancel(c) } c=idle(5000) { C } idle { D }", "B D");
}

TEST(there_is_no_idle_time_outside_an_idle_callback) {
    expect(BROWSERS, "left() idle { message { left() } }", "0 0");
}

TEST(a_hidden_page_with_a_frame_callback_waiting_is_idle) {
    expect(BROWSERS, "raf { F } hide() idle { left() }", "49");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(idle_callbacks_wait_for_every_task),
        cmocka_unit_test(a_quiet_page_gets_periods_of_50_ms),
        cmocka_unit_test(a_pending_timer_ends_the_period),
        cmocka_unit_test(between_frames_the_period_ends_at_the_next_vsync),
        cmocka_unit_test(between_frames_only_chromium_ignores_timers),
        cmocka_unit_test(only_in_the_standard_does_the_deadline_shrink_during_a_callback),
        cmocka_unit_test(a_callback_requested_during_a_period_waits_for_the_next),
        cmocka_unit_test(an_animation_gives_one_period_after_each_frame),
        cmocka_unit_test(callbacks_left_over_go_first_in_the_next_period),
        cmocka_unit_test(a_task_comes_between_two_idle_callbacks),
        cmocka_unit_test(firefox_starts_no_period_shorter_than_3_ms),
        cmocka_unit_test(under_load_only_a_callback_with_a_timeout_runs),
        cmocka_unit_test(an_overdue_timeout_lines_up_like_a_timer),
        cmocka_unit_test(a_callback_that_ran_or_was_cancelled_does_not_time_out),
        cmocka_unit_test(there_is_no_idle_time_outside_an_idle_callback),
        cmocka_unit_test(a_hidden_page_with_a_frame_callback_waiting_is_idle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
