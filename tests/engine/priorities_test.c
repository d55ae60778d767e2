/* Which task goes next, and the decision function. */
#include "page.h"

TEST(posted_tasks_run_by_rank_and_a_continuation_before_its_kind) {
    expect(BROWSERS,
           "background { 0 } background-yield { 1 } user-visible { 2 } yield { 3 } user-blocking { 4 } "
           "user-blocking-yield { 5 }",
           "5 4 3 2 1 0");
}

TEST(timers_messages_and_visible_tasks_share_one_rank) {
    expect(BROWSERS,
           "idle { idle } background { background } timeout(0) { timer } message { message } "
           "user-visible { visible } yield { yield } user-blocking { blocking }",
           "blocking yield timer message visible background idle");
    expect(BROWSERS, "user-visible { visible } message { message } timeout(0) { timer }",
           "visible message timer");
}

TEST(a_low_rank_does_not_rise_with_age) {
    expect(BROWSERS, "background { now() } user-visible { work(100) times(10) }", "1000");
}

TEST(a_delayed_task_is_as_old_as_the_end_of_its_delay) {
    expect(BROWSERS, "user-visible(10) { late } user-visible { A work(20) } user-visible { B }", "A B late");
}

TEST(a_task_that_changes_rank_keeps_its_age) {
    expect(BROWSERS,
           "a=background { A } user-blocking { B } c=background { C } user-blocking { D } e=background { E } "
           "message { M } promote(c) promote(a) promote(e)",
           "A B C D E M");
    expect(BROWSERS, "user-visible(5) { A } b=background(5) { B } promote(b) work(10)", "B A");
}

TEST(input_goes_before_everything) {
    expect(BROWSERS, "user-blocking { U } timeout(0) { T } click { C }", "C U T");
    expect(BROWSERS, "raf { F } work(120) click { C }", "C F");
}

TEST(after_a_click_chromium_holds_tasks_back_for_the_frame) {
    expect(CHROMIUM,
           "click { timeout(0) { timer } message { message } user-visible { visible } "
           "user-blocking { blocking } raf { raf } }",
           "raf blocking timer message visible");
    expect(CHROMIUM, "click { message { now() } }", "0");
}

TEST(chromium_holds_tasks_back_for_at_most_50_ms) {
    test_page *page =
        page_open(&(fl_loop_options){.refresh_hz = 10}, "click { message { now() } raf { now() } }");
    fl_loop_run(page_loop(page));
    page_close(page, "50 100");
}

TEST(a_click_that_changed_nothing_does_not_hurry_a_later_frame) {
    test_page *page = page_open(NULL, "click { } timeout(5) { now() }");
    fl_loop_run_for(page_loop(page), FL_MS(1));
    fl_request_step(page_loop(page), FL_STEP_PAINT);
    fl_loop_run(page_loop(page));
    page_close(page, "5 paint");
}

/* Answers the first `count` decisions of one kind, and leaves the rest to the profile. */
typedef struct {
    fl_decision_kind kind;
    int64_t answer;
    int count;
} answers;

static int64_t answer(const fl_decision *decision, void *data) {
    answers *given = data;
    return decision->kind == given->kind && given->count-- > 0 ? given->answer : decision->usual;
}

static void expect_given(const fl_profile *profile, answers given, const char *program, const char *log) {
    test_page *page = page_open(&(fl_loop_options){.profile = profile, .decider = {answer, &given}}, program);
    fl_loop_run_within(page_loop(page), FL_SECONDS(1), FL_NEVER);
    page_close(page, log);
}

TEST(the_standard_lets_any_source_go_next) {
    const char *program = "timeout(0) { T1 } timeout(0) { T2 } message { M } idle { I }";
    expect_given(&fl_profile_spec, (answers){FL_DECIDE_SOURCE, 0, 9}, program, "T1 T2 M I");
    expect_given(&fl_profile_spec, (answers){FL_DECIDE_SOURCE, 1, 9}, program, "M T1 T2 I");
    expect_given(&fl_profile_chromium, (answers){FL_DECIDE_SOURCE, 1, 9}, program, "T1 T2 M I");
}

TEST(the_standard_allows_either_order_of_a_frame_and_a_timer) {
    expect_given(&fl_profile_spec, (answers){FL_DECIDE_SOURCE, 1, 1},
                 "timeout(0) { timer } raf { raf } work(45)", "raf timer");
}

TEST(no_answer_breaks_the_ranks_of_posted_tasks) {
    expect_given(&fl_profile_spec, (answers){FL_DECIDE_SOURCE, 99, 9},
                 "background { B } user-visible { V } user-blocking { U } message { M }", "M U V B");
}

TEST(a_profile_of_ones_own_can_choose_among_sources_and_notice_timers_late) {
    fl_profile profile = fl_profile_spec;
    profile.timers.noticed_between_tasks = true;
    expect_given(&profile, (answers){FL_DECIDE_SOURCE, 1, 1},
                 "timeout(10) { ten } work(20) timeout(0) { zero }", "ten zero");
    expect_given(&profile, (answers){FL_DECIDE_SOURCE, 1, 1}, "message { M } timeout(0) { T }", "T M");
}

TEST(the_standard_lets_a_frame_be_passed_over) {
    expect_given(&fl_profile_spec, (answers){FL_DECIDE_RENDER, 0, 2}, "raf { stamp() }", "50");
}

TEST(the_phase_of_the_vsync_is_a_decision) {
    expect_given(&fl_profile_chromium, (answers){FL_DECIDE_VSYNC_PHASE, FL_MS(15), 1},
                 "raf { stamp() times(2) } timeout(5) { T }", "1 T 18");
}

TEST(latency_is_a_decision_and_is_never_negative) {
    const char *program = "io(5) { now() } timeout(10) { T }";
    expect_given(&fl_profile_chromium, (answers){FL_DECIDE_LATENCY, FL_MS(20), 1}, program, "T 20");
    expect_given(&fl_profile_chromium, (answers){FL_DECIDE_LATENCY, -FL_MS(20), 1}, program, "0 T");
}

TEST(lost_time_is_a_decision) {
    expect_given(&fl_profile_chromium, (answers){FL_DECIDE_NOISE, FL_MS(3), 3},
                 "timeout(4) { A } timeout(2) { B }", "A B");
    expect_given(&fl_profile_chromium, (answers){FL_DECIDE_STALL, FL_MS(3), 1}, "now() message { now() }",
                 "0 3");
}

TEST(nodes_race_of_a_timer_and_an_immediate_goes_both_ways) {
    const char *program = "timeout(0) { timer } immediate { immediate } work(0.1)";
    expect_given(&fl_profile_node, (answers){FL_DECIDE_CLOCK_PHASE, 0, 1}, program, "immediate timer");
    expect_given(&fl_profile_node, (answers){FL_DECIDE_CLOCK_PHASE, FL_US(950), 1}, program,
                 "timer immediate");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(posted_tasks_run_by_rank_and_a_continuation_before_its_kind),
        cmocka_unit_test(timers_messages_and_visible_tasks_share_one_rank),
        cmocka_unit_test(a_low_rank_does_not_rise_with_age),
        cmocka_unit_test(a_delayed_task_is_as_old_as_the_end_of_its_delay),
        cmocka_unit_test(a_task_that_changes_rank_keeps_its_age),
        cmocka_unit_test(input_goes_before_everything),
        cmocka_unit_test(after_a_click_chromium_holds_tasks_back_for_the_frame),
        cmocka_unit_test(chromium_holds_tasks_back_for_at_most_50_ms),
        cmocka_unit_test(a_click_that_changed_nothing_does_not_hurry_a_later_frame),
        cmocka_unit_test(the_standard_lets_any_source_go_next),
        cmocka_unit_test(the_standard_allows_either_order_of_a_frame_and_a_timer),
        cmocka_unit_test(no_answer_breaks_the_ranks_of_posted_tasks),
        cmocka_unit_test(a_profile_of_ones_own_can_choose_among_sources_and_notice_timers_late),
        cmocka_unit_test(the_standard_lets_a_frame_be_passed_over),
        cmocka_unit_test(the_phase_of_the_vsync_is_a_decision),
        cmocka_unit_test(latency_is_a_decision_and_is_never_negative),
        cmocka_unit_test(lost_time_is_a_decision),
        cmocka_unit_test(nodes_race_of_a_timer_and_an_immediate_goes_both_ways),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
