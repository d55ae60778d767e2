/* Random mixes of every kind of work, under every profile: nothing is lost, run twice or run early. */
#include "page.h"

enum { JOBS = 150 };

typedef struct mix mix;

typedef struct {
    mix *owner;
    fl_task_id id;
    bool pending;
    fl_time earliest;
} job;

struct mix {
    fl_loop *loop;
    uint64_t seed;
    job jobs[JOBS];
    uint32_t count;
    fl_time last_stamp;
};

static void act(mix *state, uint32_t actions);

static void run_job(fl_loop *loop, void *data) {
    job *running = data;
    assert_true(running->pending);
    assert_true(fl_loop_now(loop) >= running->earliest);
    running->pending = false;
    act(running->owner, test_random(&running->owner->seed, 6));
}

static void run_frame_job(fl_loop *loop, fl_time timestamp, void *data) {
    mix *state = ((job *)data)->owner;
    assert_in_range(timestamp, state->last_stamp, fl_loop_now(loop));
    state->last_stamp = timestamp;
    run_job(loop, data);
}

static void run_idle_job(fl_loop *loop, bool timed_out, void *data) {
    assert_in_range(fl_idle_time_remaining(loop), 0, timed_out ? 0 : FL_MS(50));
    run_job(loop, data);
}

static void post_job(mix *state) {
    fl_loop *loop = state->loop;
    job *posted = &state->jobs[state->count++];
    *posted = (job){.owner = state, .pending = true};
    fl_time delay = FL_MS(test_random(&state->seed, 4) * test_random(&state->seed, 10));
    fl_source source = (fl_source)test_random(&state->seed, FL_SOURCE_COUNT);
    bool is_node = fl_loop_profile(loop)->phases.enabled;
    uint32_t kind = test_random(&state->seed, is_node ? 3 : 5);
    /* Node counts a timer's delay from the start of the millisecond. */
    if (kind < 3)
        posted->earliest = fl_loop_now(loop) + delay - (is_node && kind == 0 ? FL_MS(1) : 0);
    if (kind == 0)
        posted->id = fl_set_timeout(loop, delay, run_job, posted);
    else if (kind == 1)
        posted->id = fl_post_delayed_task(loop, source, delay, run_job, posted);
    else if (kind == 2)
        posted->id = fl_post_completion(loop, source, delay, run_job, posted);
    else if (kind == 3)
        posted->id = fl_request_animation_frame(loop, run_frame_job, posted);
    else
        posted->id = fl_request_idle_callback(loop, delay, run_idle_job, posted);
}

static void act(mix *state, uint32_t actions) {
    for (; actions; actions--) {
        uint32_t choice = test_random(&state->seed, 20);
        job *other = &state->jobs[test_random(&state->seed, JOBS)];
        if (choice < 10 && state->count < JOBS) {
            post_job(state);
        } else if (choice < 14) {
            assert_int_equal(fl_cancel(state->loop, other->id), other->pending);
            other->pending = false;
        } else if (choice < 16) {
            fl_move_task(state->loop, other->id, FL_SOURCE_USER_VISIBLE);
        } else if (choice < 18) {
            fl_work(state->loop, FL_US(test_random(&state->seed, 20000)));
        } else if (choice == 18) {
            fl_loop_set_hidden(state->loop, !test_random(&state->seed, 3));
        } else {
            fl_loop_set_refresh_rate(state->loop, 1 + test_random(&state->seed, 1000));
        }
    }
}

static void run_mix(const fl_profile *profile, uint64_t seed) {
    mix state = {.seed = seed};
    assert_int_equal(fl_loop_create(&(fl_loop_options){.profile = profile}, &state.loop), FL_OK);
    act(&state, 20);
    for (bool hidden = true; hidden;) {
        fl_loop_set_hidden(state.loop, false);
        assert_int_equal(fl_loop_run_within(state.loop, FL_SECONDS(600), FL_NEVER), FL_OK);
        assert_false(fl_loop_is_alive(state.loop));
        hidden = fl_loop_is_hidden(state.loop);
    }
    for (uint32_t i = 0; i < state.count; i++)
        assert_false(state.jobs[i].pending);
    fl_loop_destroy(state.loop);
}

TEST(everything_that_is_posted_and_not_cancelled_runs_once) {
    for (const fl_profile *const *profile = fl_profiles; *profile; profile++)
        for (uint64_t seed = 0; seed < 500; seed++)
            run_mix(*profile, seed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(everything_that_is_posted_and_not_cancelled_runs_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
