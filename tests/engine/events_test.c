/* The event stream. */
#include "page.h"

static void log_event(const fl_event *event, void *page) {
    static const char *const words[FL_EVENT_KIND_COUNT] = {
        [FL_EVENT_TASK_POSTED] = "post",
        [FL_EVENT_TASK_CANCELLED] = "cancel",
        [FL_EVENT_TASK_BEGIN] = "begin",
        [FL_EVENT_TASK_END] = "end",
        [FL_EVENT_MICROTASK] = "micro",
        [FL_EVENT_TICK] = "tick",
        [FL_EVENT_IDLE_PERIOD] = "period",
        [FL_EVENT_FRAME_WANTED] = "wanted",
        [FL_EVENT_FRAME_BEGIN] = "frame",
        [FL_EVENT_FRAME_CALLBACK] = "callback",
        [FL_EVENT_FRAME_END] = "drawn",
        [FL_EVENT_STEP] = "step",
        [FL_EVENT_CHECKPOINT_BEGIN] = "checkpoint",
        [FL_EVENT_CHECKPOINT_END] = "drained",
        [FL_EVENT_TASK_QUEUED] = "due",
        [FL_EVENT_JOB_QUEUED] = "job",
        [FL_EVENT_JOB_END] = "done",
        [FL_EVENT_SLEEP] = "sleep",
    };
    const char *word = words[event->kind];
    if (event->kind <= FL_EVENT_TASK_BEGIN)
        page_log(page, "%s:%s", word, fl_source_name(event->task.source));
    else if (event->kind == FL_EVENT_STEP)
        page_log(page, "%s:%s", word, fl_step_name(event->step));
    else if (event->kind == FL_EVENT_FRAME_WANTED || event->kind == FL_EVENT_FRAME_BEGIN)
        page_log(page, "%s:%d", word, (int)event->frame.vsync);
    else if (event->kind == FL_EVENT_IDLE_PERIOD)
        page_log(page, "%s:%d", word, (int)fl_to_ms(event->deadline));
    else if (event->kind == FL_EVENT_VISIBILITY)
        page_log(page, event->hidden ? "hidden" : "shown");
    else
        page_log(page, "%s@%d", word, (int)fl_to_ms(event->time));
}

static void expect_events(uint64_t kinds, fl_reader reader, const char *program, const char *log) {
    test_page *page = page_open(NULL, program);
    assert_int_equal(fl_loop_add_reader(page_loop(page), kinds, reader, page), FL_OK);
    fl_loop_run(page_loop(page));
    page_close(page, log);
}

TEST(a_task_is_posted_then_begun_or_cancelled_and_ends_after_its_microtasks) {
    expect_events(FL_ALL_EVENTS & ~FL_STEPPING_EVENTS, log_event,
                  "a=message { } timeout(5) { tick { } micro { work(3) } } cancel(a)",
                  "begin:script post:message post:timer cancel:message end@0 begin:timer checkpoint@5 tick@5 "
                  "micro@5 drained@8 end@8");
}

TEST(a_frame_is_wanted_once_and_reports_its_steps) {
    expect_events(FL_ALL_EVENTS & ~FL_STEPPING_EVENTS, log_event, "raf { work(2) } paint()",
                  "begin:script wanted:1 post:rendering end@0 post:rendering begin:rendering frame:1 "
                  "step:frame-callbacks callback@16 step:paint paint drawn@18 end@18");
}

TEST(a_reader_can_follow_what_joins_each_queue) {
    expect_events(FL_STEPPING_EVENTS, log_event, "timeout(5) { tick { } micro { work(3) } }",
                  "sleep@0 due@5 job@5 job@5 done@5 done@8");
}

TEST(a_reader_gets_only_the_kinds_that_it_asked_for) {
    expect_events(FL_EVENT_BIT(FL_EVENT_IDLE_PERIOD) | FL_EVENT_BIT(FL_EVENT_VISIBILITY), log_event,
                  "hide() hide() show() timeout(20) { } idle { }", "hidden shown period:20");
}

static void log_timer(const fl_event *event, void *page) {
    if (event->task.source == FL_SOURCE_TIMER)
        page_log(page, "%d:%g", event->task.nesting, fl_to_ms(event->task.delay));
}

TEST(a_timers_events_tell_its_nesting_and_its_delay_after_the_clamp) {
    expect_events(FL_EVENT_BIT(FL_EVENT_TASK_BEGIN), log_timer, "interval(1) { times(8) }",
                  "1:1 2:1 3:1 4:1 5:1 6:1 7:4 8:4");
}

TEST(a_removed_reader_gets_nothing_more) {
    test_page *page = page_open(NULL, "micro { } timeout(10) { micro { } }");
    fl_loop *loop = page_loop(page);
    fl_loop_add_reader(loop, FL_EVENT_BIT(FL_EVENT_MICROTASK), log_event, page);
    fl_loop_add_reader(loop, FL_EVENT_BIT(FL_EVENT_TASK_BEGIN), log_timer, page);
    fl_loop_run_for(loop, FL_MS(5));
    fl_loop_remove_reader(loop, log_event, page);
    assert_false(fl_loop_has_reader(loop, FL_EVENT_MICROTASK));
    fl_loop_run(loop);
    page_close(page, "micro@0 1:10");
}

static void ignore(const fl_event *event, void *data) {
    (void)event;
    (void)data;
}

static fl_time end_of_run(uint64_t kinds) {
    test_page *page =
        page_open(NULL, "interval(3) { micro { } times(50) } raf { times(9) } idle { times(9) }");
    fl_loop_add_reader(page_loop(page), kinds, ignore, NULL);
    fl_loop_run(page_loop(page));
    fl_time end = fl_loop_now(page_loop(page));
    page_close(page, "");
    return end;
}

TEST(reading_the_events_does_not_move_the_clock) {
    assert_int_equal(end_of_run(FL_ALL_EVENTS), end_of_run(0));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_task_is_posted_then_begun_or_cancelled_and_ends_after_its_microtasks),
        cmocka_unit_test(a_frame_is_wanted_once_and_reports_its_steps),
        cmocka_unit_test(a_reader_can_follow_what_joins_each_queue),
        cmocka_unit_test(a_reader_gets_only_the_kinds_that_it_asked_for),
        cmocka_unit_test(a_timers_events_tell_its_nesting_and_its_delay_after_the_clamp),
        cmocka_unit_test(a_removed_reader_gets_nothing_more),
        cmocka_unit_test(reading_the_events_does_not_move_the_clock),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
