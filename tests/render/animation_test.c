/* Animations from C: the frames that they ask for, what the compositor gets, and their arithmetic.
 * tests/cases has the comparisons with Chromium. */
#include "animation/interpolate.h"
#include "animation/timeline.h"
#include "animation/timing.h"
#include "render/page.h"

#define BOX "position: absolute; left: 0; top: 0; width: 20px; height: 20px; background: red"

static fl_animation *animate(fl_node *element, const char *name, const char *from, const char *to,
                             fl_timing timing) {
    const fl_keyframe keyframes[] = {{&(fl_keyframe_value){name, from}, .count = 1},
                                     {&(fl_keyframe_value){name, to}, .count = 1}};
    fl_animation *animation;
    timing.iterations = timing.iterations == 0 ? 1 : timing.iterations;
    assert_int_equal(fl_node_animate(element, keyframes, 2, &timing, &animation), FL_OK);
    return animation;
}

static unsigned frames_to_settle(page *p) {
    unsigned before = p->events[FL_EVENT_FRAME_BEGIN];
    page_settle(p);
    return p->events[FL_EVENT_FRAME_BEGIN] - before;
}

static void log_event(fl_dom_event *event, void *data) {
    const fl_animation_event *detail = event->detail;
    page_log(data, "%s:%g", event->type, detail->name ? detail->elapsed_time : detail->current_time);
}

static void a_released_animation_plays_to_its_end_and_then_lets_the_page_sleep(void **state) {
    page *p = *state;
    fl_node *box = page_add(p->body, BOX);
    fl_animation *animation =
        animate(box, "left", "0px", "100px", (fl_timing){.duration = 1000, .fill = FL_FILL_FORWARDS});
    fl_target_on(fl_animation_target(animation), "finish", log_event, p);
    fl_animation_release(animation);
    assert_in_range(frames_to_settle(p), 61, 62);
    assert_log(p, "finish:1000");
    assert_float_equal(fl_node_bounds(box).x, 100, 0);
    assert_int_equal(page_pixel(p, 110, 10), 0xFF0000);
}

static void a_delay_takes_almost_no_frames(void **state) {
    page *p = *state;
    fl_node *box = page_add(p->body, BOX "; transition: left 100ms 10s");
    page_settle(p);
    fl_target_on(fl_node_target(box), "transitionstart", log_event, p);
    fl_target_on(fl_node_target(box), "transitionend", log_event, p);
    fl_node_set_style(box, "left", "50px");
    assert_in_range(frames_to_settle(p), 8, 14);
    assert_log(p, "transitionstart:0 transitionend:100");
    assert_between(fl_to_ms(fl_loop_now(p->loop)), 10100, 10250);
}

static void paused_and_unrendered_animations_keep_no_page_alive(void **state) {
    page *p = *state;
    fl_timing endless = {.duration = 100, .iterations = INFINITY};
    fl_node *hidden = page_add(p->body, BOX "; display: none");
    fl_animation *unseen = animate(hidden, "left", "0px", "100px", endless);
    fl_animation *paused = animate(page_add(p->body, BOX), "opacity", "0", "1", endless);
    fl_animation_pause(paused);
    assert_in_range(frames_to_settle(p), 1, 2);
    assert_false(fl_animation_is_due(paused) || fl_animation_is_due(unseen));

    fl_node_set_style(hidden, "display", "block");
    unsigned before = p->events[FL_EVENT_FRAME_BEGIN];
    fl_loop_run_for(p->loop, FL_MS(500));
    assert_in_range(p->events[FL_EVENT_FRAME_BEGIN] - before, 29, 31);
    fl_animation_release(unseen);
    fl_animation_release(paused);
}

static void the_compositor_needs_no_frames_and_reads_stay_current(void **state) {
    page *p = *state;
    fl_node *box = page_add(p->body, BOX);
    fl_animation *animation =
        animate(box, "transform", "none", "translateX(600px)", (fl_timing){.duration = 1000});
    fl_loop_run_for(p->loop, FL_MS(100));
    unsigned before = p->events[FL_EVENT_FRAME_BEGIN];
    fl_loop_run_for(p->loop, FL_MS(400));
    assert_int_equal(p->events[FL_EVENT_FRAME_BEGIN], before);
    assert_int_equal(page_pixel(p, 300, 10), 0xFF0000);
    assert_between(fl_node_bounds(box).x, 280, 300);
    fl_animation_release(animation);
    assert_in_range(frames_to_settle(p), 2, 6);
    assert_int_equal(page_pixel(p, 10, 10), 0xFF0000);
}

static bool is_composited(page *p, fl_node *element) {
    fl_loop_run_for(p->loop, FL_MS(50));
    fl_motion *motion = fl_element_motion(element);
    fl_motion_release(motion);
    return motion != NULL;
}

static void the_compositor_takes_only_what_it_can_run_alone(void **state) {
    page *p = *state;
    fl_node *box = page_add(p->body, BOX);
    fl_timing timing = {.duration = 10000};
    fl_animation *fade = animate(box, "opacity", "0", "1", timing);
    assert_true(is_composited(p, box));
    fl_animation *rival = animate(box, "opacity", "1", "0", timing);
    assert_false(is_composited(p, box));
    fl_animation_cancel(rival);
    assert_true(is_composited(p, box));
    fl_effect_set_composite(fl_animation_effect(fade), FL_COMPOSITE_ADD);
    assert_false(is_composited(p, box));
    const fl_keyframe_value both[] = {{"opacity", "0"}, {"left", "9px"}};
    fl_effect_set_keyframes(fl_animation_effect(rival), &(fl_keyframe){both, .count = 2}, 1);
    fl_animation_cancel(fade);
    fl_animation_play(rival);
    assert_false(is_composited(p, box));
    fl_animation_release(fade);
    fl_animation_release(rival);
}

static void a_motion_outlives_its_element_and_holds_its_last_value(void **state) {
    page *p = *state;
    fl_node *box = page_add(p->body, BOX "; opacity: 0.5");
    fl_animation *animation =
        animate(box, "translate", "0px", "100%", (fl_timing){.duration = 1000, .delay = 200});
    fl_loop_run_for(p->loop, FL_MS(50));
    double began = fl_animation_state_of(animation).start_time;
    fl_motion *motion = fl_element_motion(box);
    fl_animation_release(animation);
    fl_node_remove(box);
    page_settle(p);

    fl_time start, end;
    fl_motion_span(motion, &start, &end);
    assert_between(fl_to_ms(start) - began, 199.999, 200.001);
    assert_between(fl_to_ms(end) - began, 1199.999, 1200.001);
    cairo_matrix_t transform;
    float opacity;
    fl_motion_sample(motion, start + FL_MS(250), &transform, &opacity);
    assert_between(transform.x0, 4.999, 5.001);
    assert_float_equal(opacity, 0.5, 0);
    fl_motion_sample(motion, end + FL_MS(250), &transform, &opacity);
    assert_between(transform.x0, 20, 20);
    fl_motion_release(motion);
}

static void a_hidden_page_still_starts_its_animations(void **state) {
    page *p = *state;
    fl_loop_set_hidden(p->loop, true);
    fl_animation *animation =
        animate(page_add(p->body, BOX), "left", "0px", "9px", (fl_timing){.duration = 100});
    assert_int_equal(frames_to_settle(p), 0);
    assert_true(fl_animation_state_of(animation).is_ready);
    fl_animation_release(animation);
}

static void what_is_wrong_is_refused(void **state) {
    page *p = *state;
    fl_timing timing = {.duration = 1, .iterations = 1};
    const fl_keyframe falling[] = {{.has_offset = true, .offset = 0.5}, {.has_offset = true}};
    assert_int_equal(fl_node_animate(p->body, falling, 2, &timing, NULL), FL_ERROR_ARGUMENT);
    assert_int_equal(fl_node_animate(p->body, &(fl_keyframe){.easing = "ease, ease"}, 1, &timing, NULL),
                     FL_ERROR_SYNTAX);
    timing.delay = INFINITY;
    assert_int_equal(fl_node_animate(p->body, NULL, 0, &timing, NULL), FL_ERROR_ARGUMENT);
    assert_int_equal(frames_to_settle(p), 0);
}

static float random_share(uint64_t *seed) {
    return (float)test_random(seed, 1001) / 1000;
}

static void a_bezier_easing_passes_through_its_curve(void **state) {
    (void)state;
    for (uint64_t seed = 1, round = 0; round < 2000; round++) {
        fl_value points[4];
        for (size_t i = 0; i < 4; i++)
            points[i] = fl_value_number(i % 2 ? random_share(&seed) * 4 - 2 : random_share(&seed));
        fl_value easing = fl_value_function_of(FL_KEY_CUBIC_BEZIER, points, 4);
        double t = random_share(&seed), first = 3 * t * (1 - t) * (1 - t), second = 3 * t * t * (1 - t);
        double x = first * points[0].number + second * points[2].number + t * t * t;
        double y = first * points[1].number + second * points[3].number + t * t * t;
        assert_between(fl_ease(&easing, x, false) - y, -1e-3, 1e-3);
        fl_value_release(easing);
    }
}

static void a_blend_of_matrices_ends_at_each_of_them(void **state) {
    (void)state;
    for (uint64_t seed = 2, round = 0; round < 2000; round++) {
        fl_matrix_3d ends[2];
        for (size_t i = 0; i < 32; i++) {
            size_t column = i / 4 % 4, row = i % 4;
            bool is_fixed = (column == 3 && row == 3) || (round % 2 && (column == 2 || row >= 2));
            ends[i / 16].at[column][row] =
                is_fixed ? (double)(column == row) : random_share(&seed) * 4 - 1.9999;
        }
        size_t end = round / 2 % 2;
        fl_matrix_3d blended =
            fl_blend_matrices(&ends[0], &ends[1], &(fl_blend){(double)!end, (double)end, NULL});
        for (size_t i = 0; i < 16; i++)
            assert_between(blended.at[i / 4][i % 4] - ends[end].at[i / 4][i % 4], -1e-6, 1e-6);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PAGE_TEST(a_released_animation_plays_to_its_end_and_then_lets_the_page_sleep),
        PAGE_TEST(a_delay_takes_almost_no_frames),
        PAGE_TEST(paused_and_unrendered_animations_keep_no_page_alive),
        PAGE_TEST(the_compositor_needs_no_frames_and_reads_stay_current),
        PAGE_TEST(the_compositor_takes_only_what_it_can_run_alone),
        PAGE_TEST(a_motion_outlives_its_element_and_holds_its_last_value),
        PAGE_TEST(a_hidden_page_still_starts_its_animations),
        PAGE_TEST(what_is_wrong_is_refused),
        cmocka_unit_test(a_bezier_easing_passes_through_its_curve),
        cmocka_unit_test(a_blend_of_matrices_ends_at_each_of_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
