/* Node's phases, ticks and timer lists, and where Node 10 differs. */
#include "page.h"

TEST(the_phases_run_in_libuvs_order) {
    expect(NODES,
           "close { close } immediate { check } io { poll } prepare { prepare } idle-phase { idle } "
           "pending { pending } timeout(1) { timers } work(2)",
           "timers pending idle prepare poll check close");
}

static void log_phase(const fl_event *event, void *page) {
    page_log(page, "%s", fl_phase_name(event->phase));
}

static void expect_phases(const fl_profile *profile, const char *log) {
    test_page *page = page_open(&(fl_loop_options){.profile = profile}, "immediate { I }");
    fl_loop_add_reader(page_loop(page), FL_EVENT_BIT(FL_EVENT_PHASE), log_phase, page);
    fl_loop_run(page_loop(page));
    page_close(page, log);
}

TEST(a_round_ends_with_timers_except_in_node_10) {
    expect_phases(&fl_profile_node, "timers pending idle prepare poll check I close timers");
    expect_phases(&fl_profile_node10, "timers pending idle prepare poll check I close");
}

TEST(callbacks_deferred_in_the_poll_phase_precede_immediates_except_in_node_10) {
    expect(NODE, "io { immediate { I } pending { P } }", "P I");
    expect(NODE10, "io { immediate { I } pending { P } }", "I P");
    expect(NODE, "io { immediate { I } pending { P# times(9) } }", "P1 P2 P3 P4 P5 P6 P7 P8 I P9");
}

TEST(ticks_and_microtasks_each_empty_their_queue_before_the_other_has_a_turn) {
    expect(NODES, "micro { m1 tick { t3 } micro { m3 } } tick { t1 micro { m2 } tick { t2 } } sync",
           "sync t1 t2 m1 m2 m3 t3");
}

TEST(node_10_drains_after_a_list_of_timers) {
    const char *program =
        "timeout(5) { A tick { tA } micro { mA } } timeout(5) { B tick { tB } micro { mB } } "
        "work(10)";
    expect(NODE, program, "A tA mA B tB mB");
    expect(NODE10, program, "A B tA tB mA mB");
    expect(NODES, "timeout(5) { A micro { a } } timeout(9) { B micro { b } } work(20)", "A a B b");
    expect(NODE10, "timeout(5) { A micro { a } } work(3) timeout(5) { B } timeout(1) { work(1) }", "A a B");
}

TEST(node_10_drains_after_all_the_immediates) {
    const char *program = "immediate { A tick { a } } immediate { B tick { b } }";
    expect(NODE, program, "A a B b");
    expect(NODE10, program, "A B a b");
}

TEST(each_message_has_its_own_drain_between_timers_and_immediates) {
    expect(NODE, "immediate { I } message { A tick { a } } message { B tick { b } } timeout(1) { T } work(3)",
           "T A a B b I");
}

TEST(a_delay_out_of_range_becomes_1_ms_and_a_fraction_is_dropped) {
    expect(NODES, "timeout(2.9) { C now() } timeout(0) { A } timeout(2147483648) { B } timeout(-4) { now() }",
           "A B 1 C 2");
}

TEST(a_chain_of_timers_is_never_clamped) {
    expect(NODES, "timeout(0) { now() times(8) }", "1 2 3 4 5 6 7 8");
}

TEST(a_timer_starts_from_the_time_of_the_call) {
    expect(NODES, "work(30) timeout(10) { now() }", "40");
}

TEST(overdue_timers_run_list_by_list) {
    expect(NODES, "timeout(10) { A } timeout(15) { B } work(10) timeout(10) { C } work(30)", "A C B");
}

TEST(a_list_that_is_put_off_goes_behind_others_due_at_the_same_time) {
    expect(NODE, "timeout(10) { } work(5) timeout(10) { A } work(3) timeout(7) { B }", "B A");
    expect(NODE, "timeout(10) { timeout(10) { A } work(4) timeout(6) { B } }", "B A");
}

TEST(a_timer_that_falls_due_during_the_phase_waits_behind_immediates) {
    expect(NODE, "timeout(5) { A immediate { I } work(20) } timeout(15) { B }", "A I B");
}

TEST(an_interval_goes_behind_a_timeout_of_its_period_that_it_sets) {
    expect(NODES, "interval(10) { I first { timeout(10) { T } } times(2) }", "I T I");
}

TEST(an_immediate_beats_a_timer_set_in_a_timer_or_io_callback) {
    expect(NODES, "io { timeout(0) { T } immediate { I } work(3) }", "I T");
    expect(NODE, "timeout(0) { timeout(0) { T } immediate { I } work(3) }", "I T");
}

TEST(elsewhere_the_timer_wins_once_1_ms_has_passed) {
    expect(NODES, "timeout(0) { T } immediate { I } work(2)", "T I");
    expect(NODES, "immediate { timeout(0) { T } immediate { I } work(2) }", "T I");
    expect(NODES, "immediate { timeout(0) { T } immediate { I } }", "I T");
}

TEST(an_immediate_set_in_the_check_phase_waits_a_round) {
    expect(NODES, "immediate { A immediate { C } close { closed } } immediate { B }", "A B closed C");
}

TEST(the_poll_phase_sleeps_until_io_or_the_next_timer) {
    expect(NODES, "io(30) { now() } timeout(20) { now() } timeout(40) { now() } immediate { now() }",
           "0 20 30 40");
}

TEST(a_task_without_a_reference_does_not_keep_the_loop_alive) {
    expect(NODES, "a=timeout(10) { A } unref(a) b=immediate { B } unref(b)", "");
    expect(NODES, "a=interval(20) { A } unref(a) unref(a) timeout(50) { end }", "A A end");
    expect(NODES, "a=timeout(10) { A } unref(a) ref(a)", "A");
    expect(NODES, "a=interval(10) { A unref(a) }", "A");
}

TEST(an_immediate_without_a_reference_does_not_cut_the_sleep_short) {
    expect(NODES, "a=immediate { now() } unref(a) timeout(30) { }", "30");
}

TEST(a_timer_without_a_reference_that_falls_due_in_the_last_round_fires_except_in_node_10) {
    const char *program = "a=timeout(20) { T } unref(a) immediate { I work(30) }";
    expect(NODE, program, "I T");
    expect(NODE10, program, "I");
}

TEST(an_endless_chain_of_immediates_lets_timers_run) {
    expect(NODES, "a=immediate { times(1000000) } timeout(5) { now() cancel(a) }", "5");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_phases_run_in_libuvs_order),
        cmocka_unit_test(a_round_ends_with_timers_except_in_node_10),
        cmocka_unit_test(callbacks_deferred_in_the_poll_phase_precede_immediates_except_in_node_10),
        cmocka_unit_test(ticks_and_microtasks_each_empty_their_queue_before_the_other_has_a_turn),
        cmocka_unit_test(node_10_drains_after_a_list_of_timers),
        cmocka_unit_test(node_10_drains_after_all_the_immediates),
        cmocka_unit_test(each_message_has_its_own_drain_between_timers_and_immediates),
        cmocka_unit_test(a_delay_out_of_range_becomes_1_ms_and_a_fraction_is_dropped),
        cmocka_unit_test(a_chain_of_timers_is_never_clamped),
        cmocka_unit_test(a_timer_starts_from_the_time_of_the_call),
        cmocka_unit_test(overdue_timers_run_list_by_list),
        cmocka_unit_test(a_list_that_is_put_off_goes_behind_others_due_at_the_same_time),
        cmocka_unit_test(a_timer_that_falls_due_during_the_phase_waits_behind_immediates),
        cmocka_unit_test(an_interval_goes_behind_a_timeout_of_its_period_that_it_sets),
        cmocka_unit_test(an_immediate_beats_a_timer_set_in_a_timer_or_io_callback),
        cmocka_unit_test(elsewhere_the_timer_wins_once_1_ms_has_passed),
        cmocka_unit_test(an_immediate_set_in_the_check_phase_waits_a_round),
        cmocka_unit_test(the_poll_phase_sleeps_until_io_or_the_next_timer),
        cmocka_unit_test(a_task_without_a_reference_does_not_keep_the_loop_alive),
        cmocka_unit_test(an_immediate_without_a_reference_does_not_cut_the_sleep_short),
        cmocka_unit_test(
            a_timer_without_a_reference_that_falls_due_in_the_last_round_fires_except_in_node_10),
        cmocka_unit_test(an_endless_chain_of_immediates_lets_timers_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
