/* Looking on at the virtual clock, and holding the real one back. */
#include "engine/page.h"

static void log_alarm(fl_loop *loop, void *page) {
    page_log(page, "alarm@%g", fl_to_ms(fl_loop_now(loop)));
}

static void watch_every_10_ms(fl_loop *loop, void *page) {
    page_log(page, "watch@%g", fl_to_ms(fl_loop_now(loop)));
    fl_loop_set_watch(loop, fl_loop_now(loop) + FL_MS(10), watch_every_10_ms, page);
}

TEST(the_watch_rings_in_tasks_and_sleeps_after_the_alarm_and_keeps_nothing_alive) {
    test_page *page = page_open(NULL, "A work(15) B timeout(20) { C }");
    fl_loop_set_watch(page_loop(page), FL_MS(10), watch_every_10_ms, page);
    fl_loop_set_alarm(page_loop(page), FL_MS(20), log_alarm, page);
    assert_int_equal(fl_loop_run(page_loop(page)), FL_OK);
    page_close(page, "A watch@10 B alarm@20 watch@20 watch@30 C");
}

static void log_news(fl_loop *loop, void *page) {
    (void)loop;
    page_log(page, "news");
}

static void post_news(fl_loop *loop, void *page) {
    fl_post_from_thread(loop, FL_SOURCE_INPUT, log_news, page);
}

TEST(news_from_the_watch_ends_a_sleep) {
    test_page *page = page_open(NULL, "timeout(1000) { late }");
    fl_loop_set_watch(page_loop(page), FL_MS(10), post_news, page);
    fl_loop_run_for(page_loop(page), FL_MS(11));

    page_close(page, "news");
}

static void let_host_time_pass(fl_time duration) {
    for (fl_time end = fl_host_time() + duration; fl_host_time() < end;)
        continue;
}

static void count(fl_loop *loop, void *counter) {
    (void)loop;
    ++*(int *)counter;
}

TEST(a_stopped_real_clock_fires_no_timer_and_goes_on_from_where_it_stood) {
    fl_loop *loop;
    int fired = 0;
    assert_int_equal(fl_loop_create(&(fl_loop_options){.clock = FL_CLOCK_REAL}, &loop), FL_OK);
    fl_loop_set_pace(loop, 1, 0);
    fl_time stood = fl_loop_now(loop);
    fl_set_timeout(loop, FL_MS(1), count, &fired);
    let_host_time_pass(FL_MS(2));
    assert_false(fl_loop_turn(loop));
    assert_int_equal(fl_loop_now(loop), stood);

    fl_time resumed = fl_host_time();
    fl_loop_set_pace(loop, 0.25, FL_NEVER);
    assert_int_equal(fl_loop_run(loop), FL_OK);
    assert_int_equal(fired, 1);
    fl_time passed = fl_loop_now(loop) - stood;
    assert_true(4 * passed <= fl_host_time() - resumed);
    fl_loop_destroy(loop);
}

TEST(work_takes_as_long_on_a_slowed_clock) {
    fl_loop *loop;
    assert_int_equal(fl_loop_create(&(fl_loop_options){.clock = FL_CLOCK_REAL}, &loop), FL_OK);
    fl_loop_set_pace(loop, 0.1, FL_NEVER);
    fl_time began = fl_loop_now(loop);
    fl_loop_charge(loop, FL_COST_TASK, 1);
    let_host_time_pass(FL_MS(1));
    fl_loop_charge(loop, FL_COST_TASK, 1);
    assert_true(fl_loop_now(loop) - began >= FL_MS(1));
    assert_true(fl_loop_time_held(loop) > 0);
    fl_loop_destroy(loop);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_watch_rings_in_tasks_and_sleeps_after_the_alarm_and_keeps_nothing_alive),
        cmocka_unit_test(news_from_the_watch_ends_a_sleep),
        cmocka_unit_test(a_stopped_real_clock_fires_no_timer_and_goes_on_from_where_it_stood),
        cmocka_unit_test(work_takes_as_long_on_a_slowed_clock),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
