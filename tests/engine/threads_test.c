/* What other threads may do to a loop. A missed wake-up shows as a test that never ends. */
#include "page.h"

#include <pthread.h>
#include <semaphore.h>

enum { SENDERS = 3, LETTERS = 2000 };

typedef struct sender sender;

typedef struct {
    sender *from;
    int number;
} letter;

struct sender {
    fl_loop *loop;
    pthread_t thread;
    sem_t answered;
    letter letters[LETTERS];
    int received;
};

static void receive(fl_loop *loop, void *data) {
    const letter *received = data;
    assert_int_equal(received->number, received->from->received++);
    if (received->number % 10 == 9)
        sem_post(&received->from->answered);
    if (received->number == LETTERS - 1)
        fl_loop_release(loop);
}

/* Waits for an answer now and then, so that the loop runs dry and has to be woken. */
static void *send_letters(void *data) {
    sender *self = data;
    for (int i = 0; i < LETTERS; i++) {
        self->letters[i] = (letter){self, i};
        fl_post_from_thread(self->loop, FL_SOURCE_MESSAGE, receive, &self->letters[i]);
        if (i % 10 == 9)
            sem_wait(&self->answered);
    }
    return NULL;
}

static void exchange_letters(const fl_profile *profile, fl_clock clock) {
    test_page *page = page_open(&(fl_loop_options){.profile = profile, .clock = clock}, "");
    sender senders[SENDERS] = {0};
    for (sender *each = senders; each < senders + SENDERS; each++) {
        each->loop = page_loop(page);
        fl_loop_hold(each->loop);
        assert_int_equal(sem_init(&each->answered, 0, 0), 0);
        assert_int_equal(pthread_create(&each->thread, NULL, send_letters, each), 0);
    }
    assert_int_equal(fl_loop_run(page_loop(page)), FL_OK);
    for (sender *each = senders; each < senders + SENDERS; each++) {
        pthread_join(each->thread, NULL);
        sem_destroy(&each->answered);
        assert_int_equal(each->received, LETTERS);
    }
    page_close(page, "");
}

TEST(posts_from_other_threads_wake_the_loop_and_keep_their_order) {
    exchange_letters(&fl_profile_chromium, FL_CLOCK_REAL);
    exchange_letters(&fl_profile_node, FL_CLOCK_REAL);
    exchange_letters(&fl_profile_chromium, FL_CLOCK_VIRTUAL);
}

static void run_beside(test_page *page, void *(*other)(void *loop), fl_status status) {
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, other, page_loop(page)), 0);
    assert_int_equal(fl_loop_run(page_loop(page)), status);
    pthread_join(thread, NULL);
}

static void *stop(void *loop) {
    fl_loop_stop(loop, FL_ERROR_DISPLAY);
    return NULL;
}

TEST(another_thread_can_stop_a_loop_that_sleeps_or_works_for_a_day) {
    const char *programs[] = {"timeout(86400000) { T }", "work(86400000) message { M }"};
    for (size_t i = 0; i < FL_COUNT_OF(programs); i++) {
        test_page *page = page_open(&(fl_loop_options){.clock = FL_CLOCK_REAL}, programs[i]);
        run_beside(page, stop, FL_ERROR_DISPLAY);
        page_close(page, "");
    }
}

static void *act_as_window(void *loop) {
    fl_loop_emit_from_thread(loop, &(fl_event){.kind = FL_EVENT_PRESENT});
    fl_loop_set_refresh_rate(loop, 1000);
    fl_request_step_from_thread(loop, FL_STEP_SCROLL);
    return NULL;
}

static void log_present(const fl_event *event, void *page) {
    (void)event;
    page_log(page, "present");
}

static void finish(fl_step step, fl_time timestamp, void *page) {
    (void)timestamp;
    page_log(page, "%s %g", fl_step_name(step), 1e9 / fl_loop_vsync(page_loop(page)).period_ns);
    fl_loop_release(page_loop(page));
}

TEST(another_thread_can_emit_set_the_rate_and_ask_for_a_frame) {
    test_page *page = page_open(&(fl_loop_options){.clock = FL_CLOCK_REAL}, "");
    fl_loop_add_reader(page_loop(page), FL_EVENT_BIT(FL_EVENT_PRESENT), log_present, page);
    fl_loop_set_renderer(page_loop(page), &(fl_renderer){.run = finish, .data = page});
    fl_loop_hold(page_loop(page));
    run_beside(page, act_as_window, FL_OK);
    page_close(page, "present scroll 1000");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(posts_from_other_threads_wake_the_loop_and_keep_their_order),
        cmocka_unit_test(another_thread_can_stop_a_loop_that_sleeps_or_works_for_a_day),
        cmocka_unit_test(another_thread_can_emit_set_the_rate_and_ask_for_a_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
