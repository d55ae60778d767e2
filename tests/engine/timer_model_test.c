/* Random timeouts, intervals and cancellations, from inside callbacks too, against a model that keeps its
 * timers in an array and searches all of it. */
#include "page.h"

enum { TIMERS = 400, FIRINGS = 1500 };

typedef struct model model;

typedef struct {
    model *owner;
    fl_task_id id;
    bool pending, repeats;
    int level;
    fl_time delay, due;
    uint64_t age;
} timer;

struct model {
    fl_loop *loop;
    const fl_timer_rules *rules;
    uint64_t seed, next_age;
    timer timers[TIMERS];
    uint32_t count, firings;
    fl_time last_end; /* of a callback */
};

static void arm(timer *armed, int level, fl_time delay) {
    const fl_timer_rules *rules = armed->owner->rules;
    armed->level = level;
    armed->delay = level > rules->unclamped_levels ? fl_later(delay, FL_MS(4)) : delay;
    armed->age = armed->owner->next_age++;
}

static void rearm(timer *armed, fl_time started) {
    arm(armed, armed->level + 1, armed->delay);
    fl_time now = fl_loop_now(armed->owner->loop);
    switch (armed->owner->rules->interval) {
    case FL_INTERVAL_FROM_END:
        armed->due = now + armed->delay;
        break;
    case FL_INTERVAL_FROM_START:
        armed->due = fl_later(started + armed->delay, now);
        break;
    case FL_INTERVAL_ON_GRID:
        while (armed->delay && armed->due <= started)
            armed->due += armed->delay;
        armed->due = fl_later(armed->due, started);
        break;
    }
}

static bool must_precede(const timer *a, const timer *b) {
    /* A timer with no delay that lines up at once may overtake one that is overdue, and the reverse. */
    if (a->owner->rules->noticed_between_tasks && !a->delay != !b->delay)
        return false;
    return a->due != b->due ? a->due < b->due : a->age < b->age;
}

static void fire(fl_loop *loop, void *data);

static void set_one(model *state, int level) {
    timer *set = &state->timers[state->count++];
    *set = (timer){.owner = state, .pending = true, .repeats = !test_random(&state->seed, 5)};
    /* Few delays make long lists and ties; many make a deep heap. */
    fl_time delay = test_random(&state->seed, 2) ? FL_MS(test_random(&state->seed, 6))
                                                 : FL_US(test_random(&state->seed, 90000));
    arm(set, level, delay);
    set->due = fl_loop_now(state->loop) + set->delay;
    set->id = (set->repeats ? fl_set_interval : fl_set_timeout)(state->loop, delay, fire, set);
}

static void cancel(timer *cancelled) {
    assert_int_equal(fl_cancel(cancelled->owner->loop, cancelled->id), cancelled->pending);
    cancelled->pending = false;
}

static void act(model *state, uint32_t actions, int level) {
    for (; actions; actions--) {
        uint32_t choice = test_random(&state->seed, 10);
        if (choice < 5 && state->count < TIMERS)
            set_one(state, level);
        else if (choice < 8 && state->count)
            cancel(&state->timers[test_random(&state->seed, state->count)]);
        else if (choice == 9)
            fl_work(state->loop, FL_US(test_random(&state->seed, 4000)));
    }
}

static void fire(fl_loop *loop, void *data) {
    timer *fired = data;
    model *state = fired->owner;
    fl_time started = fl_loop_now(loop);
    assert_true(fired->pending);
    assert_in_range(started, fired->due, fl_later(fired->due, state->last_end) + FL_US(200));
    for (const timer *other = state->timers; other < state->timers + state->count; other++)
        assert_false(other->pending && must_precede(other, fired));

    int level = fired->level;
    bool arms_first = state->rules->interval == FL_INTERVAL_ON_GRID;
    fired->pending = fired->repeats;
    if (arms_first)
        rearm(fired, started);
    act(state, test_random(&state->seed, 4), level + 1);
    if (!arms_first)
        rearm(fired, started);
    if (++state->firings > FIRINGS)
        cancel(fired);
    state->last_end = fl_loop_now(loop);
}

static void compare_with_the_model(const fl_profile *profile) {
    for (uint64_t seed = 0; seed < 25; seed++) {
        model state = {.rules = &profile->timers, .seed = seed};
        assert_int_equal(fl_loop_create(&(fl_loop_options){.profile = profile}, &state.loop), FL_OK);
        act(&state, 120, 1);
        state.last_end = fl_loop_now(state.loop);
        assert_int_equal(fl_loop_run(state.loop), FL_OK);
        assert_true(state.firings > 20);
        for (uint32_t i = 0; i < state.count; i++)
            assert_false(state.timers[i].pending);
        fl_loop_destroy(state.loop);
    }
}

TEST(the_standards_timers_match_the_model) {
    compare_with_the_model(&fl_profile_spec);
}

TEST(chromiums_timers_match_the_model) {
    compare_with_the_model(&fl_profile_chromium);
}

TEST(firefoxs_timers_match_the_model) {
    compare_with_the_model(&fl_profile_firefox);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_standards_timers_match_the_model),
        cmocka_unit_test(chromiums_timers_match_the_model),
        cmocka_unit_test(firefoxs_timers_match_the_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
