/* The figures of frames and animations, from a loop with a stand-in for the renderer and the display. */
#include "frameloop/activity.h"
#include "frameloop/host.h"
#include "page.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    test_page *page;
    fl_loop *loop;
    fl_metrics *metrics;
    uint64_t commits;
} screen;

static void emit(fl_loop *loop, fl_event event) {
    event.time = event.time ? event.time : fl_loop_now(loop);
    fl_loop_emit(loop, &event);
}

static void present(fl_loop *loop, void *data) {
    fl_vsync_grid grid = fl_loop_vsync(loop);
    fl_picture_event picture = {((screen *)data)->commits, fl_vsync_latest(&grid, fl_loop_now(loop))};
    emit(loop, (fl_event){.kind = FL_EVENT_PRESENT, .picture = picture});
}

static void commit(fl_step step, fl_time timestamp, void *data) {
    (void)step;
    (void)timestamp;
    screen *shown = data;
    fl_vsync_grid grid = fl_loop_vsync(shown->loop);
    emit(shown->loop, (fl_event){.kind = FL_EVENT_COMMIT, .picture = {.number = ++shown->commits}});
    fl_time next_vsync = fl_vsync_time(&grid, fl_vsync_latest(&grid, fl_loop_now(shown->loop)) + 1);
    fl_loop_set_alarm(shown->loop, next_vsync, present, shown);
}

static void open_screen(screen *shown, const fl_loop_options *options, const char *program) {
    *shown = (screen){.page = page_open(options, program)};
    shown->loop = page_loop(shown->page);
    fl_loop_set_renderer(shown->loop, &(fl_renderer){.run = commit, .data = shown});
    assert_int_equal(fl_metrics_create(shown->loop, &shown->metrics), FL_OK);
}

static fl_frame_figures close_screen(screen *shown) {
    fl_frame_figures figures = fl_metrics_frames(shown->metrics);
    fl_metrics_destroy(shown->metrics);
    page_close(shown->page, "");
    return figures;
}

static void move(fl_loop *loop, void *data) {
    (void)data;
    emit(loop, (fl_event){.kind = FL_EVENT_UPDATE, .update = {7, "div", .id = "box"}});
    fl_request_step(loop, FL_STEP_COMMIT);
}

static void move_each_frame(fl_loop *loop, fl_time timestamp, void *data) {
    (void)timestamp;
    move(loop, data);
    move(loop, data);
    fl_request_animation_frame(loop, move_each_frame, data);
}

typedef struct {
    fl_frame_figures frames;
    fl_animation_figures box;
} figures;

/* Moves one box for 10 s beside `load`: by an interval of `period_ms`, or by rAF if that is 0. */
static figures animate(double hz, int period_ms, const char *load) {
    screen shown;
    open_screen(&shown, &(fl_loop_options){.refresh_hz = hz}, load);
    if (period_ms)
        fl_set_interval(shown.loop, FL_MS(period_ms), move, NULL);
    else
        fl_request_animation_frame(shown.loop, move_each_frame, NULL);
    fl_loop_run_for(shown.loop, FL_SECONDS(10) + FL_MS(1));
    assert_int_equal(fl_metrics_animation_count(shown.metrics), 1);
    fl_animation_figures box = fl_metrics_animation(shown.metrics, 0);
    assert_string_equal(box.target, "#box");
    return (figures){close_screen(&shown), box};
}

static fl_frame_figures frames_of(const fl_loop_options *options, const char *program) {
    screen shown;
    open_screen(&shown, options, program);
    fl_loop_run(shown.loop);
    return close_screen(&shown);
}

TEST(an_animation_by_raf_is_flawless) {
    figures run = animate(60, 0, "");
    assert_int_equal(run.box.driver, FL_DRIVER_RAF);
    assert_int_equal(run.box.updates, 600);
    assert_int_equal(run.box.unseen + run.box.repeated + run.frames.dropped, 0);
    assert_in_range(run.box.error_max, 0, 1);
    assert_int_equal(run.frames.presented, 599); /* the last frame is for the vsync after the end */
    assert_int_equal(run.frames.interval_p50, FL_US(16670));
    assert_int_equal(run.frames.interval_max, FL_US(16670));
}

TEST(the_frame_rate_is_exact_although_intervals_are_rounded) {
    assert_float_equal(animate(60, 0, "").frames.per_second, 60, 0.001);
    assert_float_equal(animate(144, 0, "").frames.per_second, 144, 0.001);
}

/* 625 updates meet 600 vsyncs. A frame moves 16 ms in 16.67, or else 32: errors of 0.67 and 15.33 ms. */
TEST(an_interval_of_16_ms_at_60_hz_drops_nothing_and_still_jumps) {
    figures run = animate(60, 16, "");
    assert_int_equal(run.box.driver, FL_DRIVER_TIMER);
    assert_int_equal(run.box.updates, 625);
    assert_in_range(run.box.unseen, 24, 25);
    assert_int_equal(run.box.repeated + run.frames.dropped, 0);
    assert_in_range(run.box.error_mean, FL_US(1240), FL_US(1300));
    assert_in_range(run.box.error_max, FL_US(15200), FL_US(15600));
}

TEST(an_interval_of_16_ms_at_144_hz_repeats_815_frames) {
    figures run = animate(144, 16, "");
    assert_in_range(run.box.repeated, 812, 815);
    assert_int_equal(run.box.unseen + run.frames.dropped, 0);
}

/* The block covers the vsyncs from 516.7 to 616.7 ms. The frame of the last is only late, not lost. */
TEST(a_block_drops_the_frames_of_the_vsyncs_that_it_covers) {
    figures run = animate(60, 0, "timeout(505) { work(120) }");
    assert_int_equal(run.frames.dropped, 6);
    assert_int_equal(run.frames.presented, 599 - 6);
    assert_int_equal(run.frames.long_tasks, 1);
    assert_int_equal(run.frames.interval_p99, FL_US(16670));
    assert_int_equal(run.frames.interval_max, FL_US(116670));
    assert_int_equal(run.box.repeated, 6);
}

TEST(a_block_that_holds_up_an_animations_timer_drops_frames_too) {
    assert_int_equal(animate(60, 16, "timeout(505) { work(120) }").frames.dropped, 6);
}

TEST(frames_that_take_too_long_drop_every_vsync_that_shows_nothing_new) {
    figures run = animate(60, 0, "raf { times(100) work(25) }");
    /* With its own cost and the wait for the compositor, each takes 25.5 ms, or 1.53 periods. */
    assert_in_range(run.frames.dropped, 53, 54);
    assert_int_equal(run.frames.presented + run.frames.dropped, 599);
}

TEST(a_still_page_drops_nothing) {
    fl_frame_figures frames =
        frames_of(NULL, "commit() timeout(100) { work(200) } timeout(900) { commit() }");
    assert_int_equal(frames.presented, 2);
    assert_int_equal(frames.dropped, 0);
    assert_int_equal(frames.interval_max, 0);
}

TEST(a_request_that_was_withdrawn_drops_nothing) {
    assert_int_equal(frames_of(NULL, "a=raf { } cancel(a) timeout(200) { commit() }").dropped, 0);
}

static int64_t pass_over_frames(const fl_decision *decision, void *left) {
    return decision->kind == FL_DECIDE_RENDER ? --*(int *)left < 0 : decision->usual;
}

TEST(a_frame_that_the_browser_passes_over_is_dropped) {
    int passed_over = 2;
    fl_loop_options options = {.profile = &fl_profile_spec, .decider = {pass_over_frames, &passed_over}};
    assert_int_equal(frames_of(&options, "commit()").dropped, 2);
}

TEST(a_long_task_lasts_50_ms_with_its_microtasks) {
    assert_int_equal(frames_of(NULL, "work(49) message { work(30) micro { work(20) } }").long_tasks, 1);
}

TEST(time_spent_hidden_is_not_jank) {
    for (int period_ms = 0; period_ms <= 16; period_ms += 16) {
        figures run = animate(60, period_ms, "io(1005) { hide() } io(5505) { show() }");
        assert_int_equal(run.frames.dropped + run.box.repeated, 0);
        assert_int_equal(run.frames.interval_max, FL_US(16670));
    }
}

TEST(a_stall_of_the_host_is_not_the_pages_jank) {
    screen shown;
    open_screen(&shown, NULL, "");
    fl_request_animation_frame(shown.loop, move_each_frame, NULL);
    fl_loop_run_for(shown.loop, FL_MS(105));
    emit(shown.loop, (fl_event){.kind = FL_EVENT_HOST_STALL, .duration = FL_SECONDS(2)});
    fl_work(shown.loop, FL_SECONDS(2));
    fl_loop_run_for(shown.loop, FL_MS(100));
    assert_int_equal(fl_metrics_animation(shown.metrics, 0).repeated, 0);
    assert_int_equal(fl_metrics_jank_count(shown.metrics), 1);
    fl_jank jank = fl_metrics_jank(shown.metrics, 0);
    assert_int_equal(jank.cause, FL_CAUSE_HOST_STALL);
    assert_int_equal(jank.duration, FL_SECONDS(2));
    fl_frame_figures frames = close_screen(&shown);
    assert_int_equal(frames.dropped, jank.dropped);
    assert_int_equal(frames.host_stalls, 1);
    assert_int_equal(frames.host_stall_time, FL_SECONDS(2));
}

TEST(frames_of_10_and_40_ms_make_40_a_second) {
    screen shown;
    open_screen(&shown, NULL, "");
    for (int i = 0; i <= 100; i++)
        emit(shown.loop, (fl_event){.kind = FL_EVENT_PRESENT, .time = FL_MS(i / 2 * 50 + i % 2 * 10)});
    fl_frame_figures frames = close_screen(&shown);
    assert_float_equal(frames.per_second, 40, 0.001);
    assert_int_equal(frames.interval_p50, FL_MS(10));
    assert_int_equal(frames.interval_p95, FL_MS(40));
}

TEST(an_update_by_the_host_is_its_own_and_a_commit_that_is_overtaken_is_unseen) {
    screen shown;
    open_screen(&shown, NULL, "");
    fl_set_timeout(shown.loop, FL_MS(1), move, NULL);
    fl_loop_run_for(shown.loop, FL_MS(2));
    commit(FL_STEP_COMMIT, 0, &shown);
    move(shown.loop, NULL);
    commit(FL_STEP_COMMIT, 0, &shown);
    fl_loop_run(shown.loop);
    assert_int_equal(fl_metrics_animation(shown.metrics, 0).updates, 2);
    assert_int_equal(fl_metrics_animation(shown.metrics, 0).unseen, 1);
    close_screen(&shown);
}

TEST(a_stale_frame_is_animation_error_only_if_it_is_shown) {
    /* Chromium stamps the frame after a block with the vsync that it missed, and draws the next at once. */
    static const struct {
        const char *program;
        double error;
    } blocks[] = {{"timeout(105) { work(500) }", 0}, {"timeout(105) { work(511.3) }", 483.3}};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) {
        screen shown;
        open_screen(&shown, NULL, blocks[i].program);
        fl_request_animation_frame(shown.loop, move_each_frame, NULL);
        fl_loop_run_for(shown.loop, FL_SECONDS(1));
        assert_float_equal(fl_to_ms(fl_metrics_animation(shown.metrics, 0).error_max), blocks[i].error, 0.1);
        close_screen(&shown);
    }
}

/* Every frame is late, and moves an element that is never seen again. */
static void overwork(fl_loop *loop, fl_time timestamp, void *count) {
    emit(loop, (fl_event){.kind = FL_EVENT_UPDATE, .update = {100 + ++*(uint64_t *)count, "p"}});
    fl_work(loop, FL_MS(40));
    move(loop, NULL);
    (void)timestamp;
    fl_request_animation_frame(loop, overwork, count);
}

TEST(an_hour_of_jank_and_short_animations_needs_no_more_memory_and_still_adds_up) {
    screen shown;
    uint64_t frames = 0, dropped = 0, runs = 0;
    open_screen(&shown, NULL, "");
    fl_request_animation_frame(shown.loop, overwork, &frames);
    fl_loop_run_for(shown.loop, FL_SECONDS(900));
    size_t early = test_bytes_in_use();
    fl_loop_run_for(shown.loop, FL_SECONDS(2700));
    assert_true(test_bytes_in_use() < early + 100000);
    assert_int_equal(fl_metrics_jank_count(shown.metrics), FL_MOST_JANKS + 1);
    for (size_t i = 0; i <= FL_MOST_JANKS; i++) {
        assert_int_equal(fl_metrics_jank(shown.metrics, i).cause, FL_CAUSE_FRAME_CALLBACKS);
        dropped += fl_metrics_jank(shown.metrics, i).dropped;
        runs += fl_metrics_jank(shown.metrics, i).runs;
    }
    assert_int_equal(runs, frames);
    assert_int_equal(fl_metrics_animation_count(shown.metrics) + fl_metrics_omitted_animations(shown.metrics),
                     frames + 1);
    assert_int_equal(close_screen(&shown).dropped, dropped);
}

typedef struct {
    fl_time end, spent[FL_ACTIVITY_COUNT];
    uint64_t presented, dropped;
} activity_sums;

static void sum_span(fl_activity_kind kind, fl_time start, fl_time end, void *data) {
    activity_sums *sums = data;
    assert_int_equal(start, sums->end);
    assert_true(end > start);
    sums->spent[kind] += end - start;
    sums->end = end;
}

static void sum_presented(int64_t vsync, fl_time time, void *data) {
    (void)vsync, (void)time;
    ((activity_sums *)data)->presented++;
}

static void sum_dropped(const fl_jank *jank, void *data) {
    ((activity_sums *)data)->dropped += jank->dropped;
}

TEST(activity_covers_the_whole_run_and_agrees_with_the_metrics) {
    screen shown;
    open_screen(&shown, NULL,
                "timeout(100) { work(30) micro { work(70) } idle { work(3) } raf { work(5) } }");
    activity_sums sums = {0};
    fl_activity_reader reader = {sum_span, NULL, sum_presented, sum_dropped, &sums};
    fl_activity *activity;
    assert_int_equal(fl_activity_create(shown.loop, &reader, &activity), FL_OK);
    fl_request_animation_frame(shown.loop, move_each_frame, NULL);
    fl_loop_run_for(shown.loop, FL_MS(500));
    fl_activity_finish(activity);
    fl_activity_destroy(activity);
    assert_int_equal(sums.end, fl_loop_now(shown.loop));
    assert_between(fl_to_ms(sums.spent[FL_ACTIVITY_TASK]), 30, 31);
    assert_between(fl_to_ms(sums.spent[FL_ACTIVITY_MICROTASKS]), 70, 71);
    assert_between(fl_to_ms(sums.spent[FL_ACTIVITY_IDLE_CALLBACKS]), 3, 4);
    assert_between(fl_to_ms(sums.spent[FL_ACTIVITY_FRAME_CALLBACKS]), 5, 12);
    assert_int_equal(fl_metrics_jank(shown.metrics, 0).cause, FL_CAUSE_MICROTASKS);
    fl_frame_figures frames = close_screen(&shown);
    assert_int_equal(sums.presented, frames.presented);
    assert_int_equal(sums.dropped, frames.dropped);
}

static fl_place locate(void *host, const fl_event *event) {
    (void)host;
    return event->call.code ? *(const fl_place *)event->call.code : (fl_place){0};
}

/* As a script's callback at that place, which works 20 ms for each column. */
static void block_at(fl_loop *loop, void *data) {
    const fl_place *place = data;
    emit(loop, (fl_event){.kind = FL_EVENT_CALL_BEGIN, .call = {FL_CALL_CALLBACK, place}});
    fl_work(loop, FL_MS(20) * place->column);
    emit(loop, (fl_event){.kind = FL_EVENT_CALL_END, .call = {FL_CALL_CALLBACK, place}});
}

static void note_jank(const fl_jank *jank, void *data) {
    char *notes = data;
    snprintf(notes + strlen(notes), 40, "%s %s; ", fl_cause_name(jank->cause), jank->source.file);
}

static void blame_tells_like_places_in_two_files_apart(void **state) {
    (void)state;
    screen shown;
    open_screen(&shown, NULL, "");
    fl_loop_set_script_host(shown.loop, &(fl_script_host){.locate = locate});
    char notes[200] = "";
    fl_metrics_watch_janks(shown.metrics, note_jank, notes);
    fl_place places[] = {{"a.js", NULL, 1, 5}, {"b.js", NULL, 1, 6}};
    fl_set_timeout(shown.loop, FL_MS(100), block_at, &places[0]);
    fl_set_timeout(shown.loop, FL_MS(400), block_at, &places[1]);
    fl_request_animation_frame(shown.loop, move_each_frame, NULL);
    fl_loop_run_for(shown.loop, FL_MS(700));
    fl_metrics_finish(shown.metrics);
    assert_string_equal(notes, "long-task a.js; long-task b.js; ");
    assert_string_equal(fl_metrics_longest_task(shown.metrics).source.file, "b.js");
    assert_int_equal(fl_metrics_worst_forced_layout(shown.metrics).duration, 0);
    assert_int_equal(fl_metrics_responses(shown.metrics).long_frames, 2);
    fl_loop_set_script_host(shown.loop, NULL);
    close_screen(&shown);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_animation_by_raf_is_flawless),
        cmocka_unit_test(the_frame_rate_is_exact_although_intervals_are_rounded),
        cmocka_unit_test(an_interval_of_16_ms_at_60_hz_drops_nothing_and_still_jumps),
        cmocka_unit_test(an_interval_of_16_ms_at_144_hz_repeats_815_frames),
        cmocka_unit_test(a_block_drops_the_frames_of_the_vsyncs_that_it_covers),
        cmocka_unit_test(a_block_that_holds_up_an_animations_timer_drops_frames_too),
        cmocka_unit_test(frames_that_take_too_long_drop_every_vsync_that_shows_nothing_new),
        cmocka_unit_test(a_still_page_drops_nothing),
        cmocka_unit_test(a_request_that_was_withdrawn_drops_nothing),
        cmocka_unit_test(a_frame_that_the_browser_passes_over_is_dropped),
        cmocka_unit_test(a_long_task_lasts_50_ms_with_its_microtasks),
        cmocka_unit_test(time_spent_hidden_is_not_jank),
        cmocka_unit_test(a_stall_of_the_host_is_not_the_pages_jank),
        cmocka_unit_test(frames_of_10_and_40_ms_make_40_a_second),
        cmocka_unit_test(an_update_by_the_host_is_its_own_and_a_commit_that_is_overtaken_is_unseen),
        cmocka_unit_test(a_stale_frame_is_animation_error_only_if_it_is_shown),
        cmocka_unit_test(an_hour_of_jank_and_short_animations_needs_no_more_memory_and_still_adds_up),
        cmocka_unit_test(activity_covers_the_whole_run_and_agrees_with_the_metrics),
        cmocka_unit_test(blame_tells_like_places_in_two_files_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
