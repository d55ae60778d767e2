/* Running a loop: its clock, its limits, its ids and its hosts. */
#include "page.h"

#include <math.h>

static void count(fl_loop *loop, void *counter) {
    (void)loop;
    ++*(int *)counter;
}

TEST(options_out_of_range_are_refused) {
    const fl_loop_options bad[] = {{.refresh_hz = 0.5},  {.refresh_hz = 1001},       {.refresh_hz = NAN},
                                   {.cpu_slowdown = -1}, {.cpu_slowdown = INFINITY}, {.cpu_slowdown = NAN}};
    for (size_t i = 0; i < FL_COUNT_OF(bad); i++) {
        fl_loop *loop;
        assert_int_equal(fl_loop_create(&bad[i], &loop), FL_ERROR_ARGUMENT);
        assert_null(loop);
    }
}

TEST(profiles_are_found_by_name) {
    assert_ptr_equal(fl_profile_find("node10"), &fl_profile_node10);
    assert_null(fl_profile_find("safari"));
}

TEST(an_unknown_source_is_refused) {
    test_page *page = page_open(NULL, "never");
    int runs = 0;
    assert_int_equal(fl_post_from_thread(page_loop(page), FL_SOURCE_COUNT, count, &runs), FL_ERROR_ARGUMENT);
    assert_int_equal(fl_post_task(page_loop(page), FL_SOURCE_COUNT, count, &runs).slot, 0);
    assert_int_equal(fl_loop_run(page_loop(page)), FL_ERROR_ARGUMENT);
    page_close(page, "");
}

TEST(a_run_ends_with_the_last_task) {
    test_page *page = page_open(NULL, "timeout(86400000) { tomorrow } a=timeout(99000000) { } cancel(a)");
    assert_int_equal(fl_loop_run(page_loop(page)), FL_OK);
    assert_int_equal(fl_loop_now(page_loop(page)) / FL_MS(1), 86400000);
    page_close(page, "tomorrow");
}

TEST(a_run_for_a_time_takes_all_of_it_and_can_be_resumed) {
    for (const fl_profile *const *profile = fl_profiles; *profile; profile++) {
        test_page *page =
            page_open(&(fl_loop_options){.profile = *profile}, "timeout(30) { A } timeout(70) { B }");
        fl_loop_run_for(page_loop(page), FL_MS(50));
        assert_string_equal(page_text(page), "A");
        fl_loop_run_for(page_loop(page), FL_MS(50));
        assert_int_equal(fl_loop_now(page_loop(page)), FL_MS(100));
        page_close(page, "A B");
    }
}

TEST(a_task_that_runs_past_the_end_is_finished_and_no_other_starts) {
    for (const fl_profile *const *profile = fl_profiles; *profile; profile++) {
        test_page *page = page_open(&(fl_loop_options){.profile = *profile},
                                    "timeout(5) { work(30) now() } timeout(20) { late }");
        fl_loop_run_for(page_loop(page), FL_MS(10));
        page_close(page, "35");
    }
}

TEST(a_bounded_run_ends_early_with_nothing_pending) {
    test_page *page = page_open(NULL, "timeout(5) { T }");
    fl_loop_run_within(page_loop(page), FL_SECONDS(60), FL_SECONDS(1));
    assert_int_equal(fl_loop_now(page_loop(page)) / FL_MS(1), 5);
    page_close(page, "T");
}

TEST(a_bounded_run_counts_a_long_sleep_as_a_short_one) {
    test_page *page = page_open(NULL, "interval(86400000) { day# }");
    fl_loop_run_within(page_loop(page), FL_MS(3500), FL_SECONDS(1));
    assert_true(fl_loop_is_alive(page_loop(page)));
    page_close(page, "day1 day2 day3");
}

TEST(a_host_can_run_one_turn_at_a_time) {
    test_page *page = page_open(NULL, "S message { A micro { a } } message { B } timeout(10) { T }");
    fl_loop *loop = page_loop(page);
    while (fl_loop_turn(loop))
        page_log(page, "|");
    assert_int_equal(fl_loop_next_wake(loop) / FL_MS(1), 10);
    fl_work(loop, fl_loop_next_wake(loop) - fl_loop_now(loop));
    assert_true(fl_loop_turn(loop));
    assert_false(fl_loop_is_alive(loop));
    assert_int_equal(fl_loop_next_wake(loop), FL_NEVER);
    page_close(page, "S | A a | B | T");
}

TEST(a_host_that_waits_for_each_wake_sees_the_order_of_a_plain_run) {
    for (const fl_profile *const *profile = fl_profiles; *profile; profile++) {
        test_page *page = page_open(&(fl_loop_options){.profile = *profile},
                                    "timeout(30) { C } io(20) { B } interval(4) { A times(2) }");
        fl_loop *loop = page_loop(page);
        for (int turns = 0; turns < 100 && fl_loop_is_alive(loop); turns++)
            if (!fl_loop_turn(loop))
                fl_work(loop, fl_loop_next_wake(loop) - fl_loop_now(loop));
        assert_false(fl_loop_is_alive(loop));
        page_close(page, "A A B C");
    }
}

TEST(two_loops_share_nothing) {
    test_page *one = page_open(NULL, "interval(10) { now() times(3) }");
    test_page *other =
        page_open(&(fl_loop_options){.refresh_hz = 50}, "raf { stamp() times(2) } timeout(45) { stop() }");
    for (int i = 0; i < 10; i++) {
        fl_loop_run_for(page_loop(other), FL_MS(25));
        fl_loop_run_for(page_loop(one), FL_MS(4));
    }
    page_close(other, "20 40");
    page_close(one, "10 20 30");
}

TEST(stopping_ends_the_loop_after_the_running_callback) {
    expect(BROWSERS | NODES, "timeout(5) { micro { m } stop() A } timeout(5) { B }", "A");
    expect(BROWSERS, "raf { stop() A } raf { B } paint()", "A");
}

TEST(the_first_error_is_kept) {
    test_page *page = page_open(NULL, "never");
    fl_loop_stop(page_loop(page), FL_ERROR_IO);
    fl_loop_stop(page_loop(page), FL_ERROR_LIMIT);
    assert_int_equal(fl_loop_run_for(page_loop(page), FL_SECONDS(1)), FL_ERROR_IO);
    page_close(page, "");
}

TEST(a_stale_id_does_not_touch_the_task_that_took_its_slot) {
    test_page *page = page_open(NULL, "");
    fl_loop *loop = page_loop(page);
    int runs = 0;
    fl_task_id stale = fl_set_timeout(loop, FL_MS(1), count, &runs);
    assert_true(fl_cancel(loop, stale));
    fl_task_id fresh = fl_set_timeout(loop, FL_MS(1), count, &runs);
    assert_int_equal(fresh.slot, stale.slot);
    assert_false(fl_cancel(loop, stale));
    assert_false(fl_cancel(loop, (fl_task_id){0}));
    assert_false(fl_cancel(loop, (fl_task_id){1000, 1}));
    fl_set_referenced(loop, stale, false);
    fl_loop_run(loop);
    assert_int_equal(runs, 1);
    assert_false(fl_cancel(loop, fresh));
    page_close(page, "");
}

TEST(microtasks_keep_their_order_while_their_queue_grows) {
    expect(BROWSERS, "micro { a micro { d } micro { e } micro { f } micro { g } } micro { b } micro { c }",
           "a b c d e f g");
}

static void queue_self(fl_loop *loop, void *left) {
    if (--*(int *)left)
        fl_queue_microtask(loop, queue_self, left);
}

TEST(a_checkpoint_runs_microtasks_up_to_the_limit_and_no_more) {
    test_page *page = page_open(NULL, "task");
    int left = FL_MICROTASK_LIMIT;
    fl_queue_microtask(page_loop(page), queue_self, &left);
    assert_int_equal(fl_loop_run(page_loop(page)), FL_OK);
    left = FL_MICROTASK_LIMIT + 1;
    fl_queue_microtask(page_loop(page), queue_self, &left);
    assert_int_equal(fl_loop_run(page_loop(page)), FL_ERROR_LIMIT);
    assert_int_equal(left, 1);
    page_close(page, "task");
}

TEST(tasks_can_be_pending_up_to_the_limit_and_no_more) {
    fl_loop *loop;
    assert_int_equal(fl_loop_create(NULL, &loop), FL_OK);
    fl_task_id last = {0};
    for (int i = 0; i < FL_PENDING_LIMIT; i++)
        last = fl_post_task(loop, FL_SOURCE_MESSAGE, queue_self, NULL);
    assert_true(fl_cancel(loop, last));
    assert_int_not_equal(fl_set_timeout(loop, 0, queue_self, NULL).slot, 0);
    assert_int_equal(fl_set_timeout(loop, 0, queue_self, NULL).slot, 0);
    assert_false(fl_loop_refuse(loop, "a later cause"));
    assert_int_equal(fl_loop_status(loop), FL_ERROR_LIMIT);
    assert_contains(fl_loop_status_text(loop), "4000000 timers and tasks are pending");
    fl_loop_destroy(loop);
}

/* Stands for a script engine's job queue. */
typedef struct {
    test_page *page;
    fl_callback callbacks[8];
    void *data[8];
    size_t queued, run;
} script_host;

static bool host_queue(void *data, fl_callback callback, void *callback_data) {
    script_host *host = data;
    host->callbacks[host->queued] = callback;
    host->data[host->queued++] = callback_data;
    return true;
}

static bool host_has_job(void *data) {
    const script_host *host = data;
    return host->run < host->queued;
}

static void host_run_job(void *data) {
    script_host *host = data;
    size_t job = host->run++;
    host->callbacks[job](page_loop(host->page), host->data[job]);
}

static bool host_drained(void *data) {
    page_log(((script_host *)data)->page, "drained");
    return false;
}

static void log_early(fl_loop *loop, void *page) {
    fl_microtask_checkpoint(loop);
    page_log(page, "early");
}

TEST(a_script_engine_can_hold_the_microtasks) {
    script_host host = {.page = page_open(NULL, "S micro { a tick { t } } micro { b } message { M }")};
    fl_loop *loop = page_loop(host.page);
    fl_loop_set_script_host(
        loop, &(fl_script_host){host_queue, host_has_job, host_run_job, &host, .drained = host_drained});
    fl_queue_microtask(loop, log_early, host.page);
    fl_loop_run(loop);
    page_close(host.page, "early drained S a b t drained M drained");
}

TEST(a_page_reads_the_clock_in_the_profiles_steps) {
    const fl_time readings[] = {FL_US(2300), FL_MS(2), FL_US(2300)};
    for (size_t i = 0; i < FL_COUNT_OF(readings); i++) {
        test_page *page = page_open(&(fl_loop_options){.profile = fl_profiles[i]}, "");
        fl_work(page_loop(page), FL_US(2345));
        assert_int_equal(fl_loop_read_clock(page_loop(page)), readings[i]);
        page_close(page, "");
    }
}

TEST(spinning_on_the_clock_ends_having_cost_what_it_says) {
    for (const fl_profile *const *profile = fl_profiles; *profile; profile++) {
        test_page *page = page_open(&(fl_loop_options){.profile = *profile}, "");
        fl_time end = fl_loop_read_clock(page_loop(page)) + FL_MS(30);
        while (fl_loop_read_clock(page_loop(page)) < end)
            continue;
        assert_in_range(fl_loop_now(page_loop(page)), FL_MS(30), FL_MS(30) + FL_US(1));
        page_close(page, "");
    }
}

TEST(reading_the_clock_moves_it_however_fast_the_processor) {
    test_page *page = page_open(&(fl_loop_options){.cpu_slowdown = 0.001}, "");
    fl_loop_read_clock(page_loop(page));
    assert_true(fl_loop_now(page_loop(page)) > 0);
    page_close(page, "");
}

TEST(a_slow_processor_stretches_work_but_not_delays) {
    test_page *page =
        page_open(&(fl_loop_options){.cpu_slowdown = 4}, "work(10) now() timeout(10) { now() }");
    fl_loop_run(page_loop(page));
    page_close(page, "40 50");
}

TEST(work_without_end_stops_the_loop) {
    test_page *page = page_open(NULL, "work(9000000000000) work(9000000000000) message { M }");
    assert_int_equal(fl_loop_run(page_loop(page)), FL_ERROR_LIMIT);
    page_close(page, "");
}

static void log_alarm(fl_loop *loop, void *page) {
    page_log(page, "alarm@%g", fl_to_ms(fl_loop_now(loop)));
}

TEST(the_two_alarms_ring_in_order_and_the_wait_for_input_is_a_sleep) {
    test_page *page = page_open(NULL, "A");
    fl_loop_set_input_alarm(page_loop(page), FL_SECONDS(100), log_alarm, page);
    fl_loop_set_alarm(page_loop(page), FL_MS(10), log_alarm, page);
    fl_loop_run_within(page_loop(page), FL_SECONDS(2), FL_SECONDS(1));
    assert_false(fl_loop_is_alive(page_loop(page)));
    page_close(page, "A alarm@10 alarm@100000");
}

TEST(the_alarm_rings_on_time_inside_a_task_or_a_sleep) {
    test_page *page = page_open(NULL, "A work(20) B");
    fl_loop_set_alarm(page_loop(page), FL_MS(10), log_alarm, page);
    fl_loop_run(page_loop(page));
    fl_loop_set_alarm(page_loop(page), FL_MS(50), log_alarm, page);
    assert_int_equal(fl_loop_next_wake(page_loop(page)), FL_MS(50));
    fl_loop_run(page_loop(page));
    page_close(page, "A alarm@10 B alarm@50");
}

static void stop(fl_loop *loop, void *data) {
    (void)data;
    fl_loop_stop(loop, FL_OK);
}

TEST(work_ends_early_when_the_loop_is_stopped) {
    test_page *page = page_open(NULL, "work(200) now()");
    fl_loop_set_alarm(page_loop(page), FL_MS(10), stop, NULL);
    fl_loop_run(page_loop(page));
    page_close(page, "10");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(options_out_of_range_are_refused),
        cmocka_unit_test(profiles_are_found_by_name),
        cmocka_unit_test(an_unknown_source_is_refused),
        cmocka_unit_test(a_run_ends_with_the_last_task),
        cmocka_unit_test(a_run_for_a_time_takes_all_of_it_and_can_be_resumed),
        cmocka_unit_test(a_task_that_runs_past_the_end_is_finished_and_no_other_starts),
        cmocka_unit_test(a_bounded_run_ends_early_with_nothing_pending),
        cmocka_unit_test(a_bounded_run_counts_a_long_sleep_as_a_short_one),
        cmocka_unit_test(a_host_can_run_one_turn_at_a_time),
        cmocka_unit_test(a_host_that_waits_for_each_wake_sees_the_order_of_a_plain_run),
        cmocka_unit_test(two_loops_share_nothing),
        cmocka_unit_test(stopping_ends_the_loop_after_the_running_callback),
        cmocka_unit_test(the_first_error_is_kept),
        cmocka_unit_test(a_stale_id_does_not_touch_the_task_that_took_its_slot),
        cmocka_unit_test(microtasks_keep_their_order_while_their_queue_grows),
        cmocka_unit_test(a_checkpoint_runs_microtasks_up_to_the_limit_and_no_more),
        cmocka_unit_test(tasks_can_be_pending_up_to_the_limit_and_no_more),
        cmocka_unit_test(a_script_engine_can_hold_the_microtasks),
        cmocka_unit_test(a_page_reads_the_clock_in_the_profiles_steps),
        cmocka_unit_test(spinning_on_the_clock_ends_having_cost_what_it_says),
        cmocka_unit_test(reading_the_clock_moves_it_however_fast_the_processor),
        cmocka_unit_test(a_slow_processor_stretches_work_but_not_delays),
        cmocka_unit_test(work_without_end_stops_the_loop),
        cmocka_unit_test(the_two_alarms_ring_in_order_and_the_wait_for_input_is_a_sleep),
        cmocka_unit_test(the_alarm_rings_on_time_inside_a_task_or_a_sleep),
        cmocka_unit_test(work_ends_early_when_the_loop_is_stopped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
