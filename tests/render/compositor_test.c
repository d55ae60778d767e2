/* What the compositor does while the page is blocked: animations, and scrolling by wheel. */
#include "frameloop/metrics.h"
#include "frameloop/scroll.h"
#include "render/page.h"

/* Where red starts, along a row or down a column; -1 if there is none. */
static int first_red(page *p, int line, bool is_row) {
    fl_pixels pixels = page_pixels(p);
    for (int i = 0; i < (is_row ? pixels.width : pixels.height); i++)
        if (pixel_at(&pixels, is_row ? i : line, is_row ? line : i) == RED)
            return i;
    return -1;
}

/* Two boxes that go 600 px a second: the upper by its transform, and the lower by `left`. */
static void start_race(page *p) {
    fl_node_set_style(p->body, "margin", "0");
    page_add_sheet(p, "div { position: relative; width: 9px; height: 9px; background: red }"
                      "@keyframes move { to { transform: translateX(600px) } }"
                      "@keyframes place { from { left: 0 } to { left: 600px } }");
    page_add(p->body, "animation: move 1s linear forwards");
    page_add(p->body, "animation: place 1s linear forwards");
    fl_loop_run_for(p->loop, FL_MS(200));
}

static void the_compositor_keeps_step_with_the_page_and_goes_on_without_it(void **state) {
    page *p = *state;
    start_race(p);
    int start = first_red(p, 14, true);
    assert_in_range(start, 80, 120);
    assert_in_range(first_red(p, 4, true), start - 1, start + 1);
    fl_work(p->loop, FL_MS(500));
    assert_in_range(first_red(p, 4, true), start + 299, start + 301);
    assert_in_range(first_red(p, 14, true), start, start + 11); /* one frame was on its way */
    page_settle(p);
    assert_int_equal(first_red(p, 4, true), 600);
    assert_int_equal(first_red(p, 14, true), 600);
}

static void block(fl_loop *loop, void *data) {
    (void)data;
    fl_event stall = {
        .kind = FL_EVENT_HOST_STALL, .time = fl_loop_now(loop) + FL_MS(200), .duration = FL_MS(20)};
    fl_work(loop, FL_MS(500));
    fl_loop_emit_from_thread(loop, &stall);
}

static void a_stall_of_the_compositor_does_not_excuse_a_blocked_page(void **state) {
    page *p = *state;
    fl_metrics *metrics;
    assert_int_equal(fl_metrics_create(p->loop, &metrics), FL_OK);
    start_race(p);
    fl_post_task(p->loop, FL_SOURCE_INPUT, block, NULL);
    page_settle(p);
    assert_int_equal(fl_metrics_animation_count(metrics), 3); /* the first is the body's margin */
    for (size_t i = 1; i < 3; i++) {
        fl_animation_figures figures = fl_metrics_animation(metrics, i);
        bool is_composited = figures.driver == FL_DRIVER_COMPOSITOR;
        assert_in_range(figures.repeated, is_composited ? 0 : 29, is_composited ? 0 : 31);
    }
    assert_in_range(fl_metrics_frames(metrics).dropped, 29, 31);
    fl_metrics_destroy(metrics);
}

static void nothing_moves_on_a_hidden_page(void **state) {
    page *p = *state;
    start_race(p);
    page_send(p, (fl_input){.type = FL_INPUT_HIDE});
    fl_loop_run_for(p->loop, FL_MS(50));
    unsigned before = p->events[FL_EVENT_COMPOSITED];
    fl_loop_run_for(p->loop, FL_MS(200));
    assert_int_equal(p->events[FL_EVENT_COMPOSITED], before);
    page_send(p, (fl_input){.type = FL_INPUT_SHOW});
    fl_loop_run_for(p->loop, FL_MS(200));
    assert_in_range(p->events[FL_EVENT_COMPOSITED] - before, 11, 12);
    assert_int_equal(p->events[FL_EVENT_HOST_STALL], 0);
}

/* A list, 200 px high at 100 px, that can scroll by 50 px and turns red 150 px down. */
static fl_node *add_list(page *p) {
    fl_node_set_styles(p->body, "margin: 0; padding: 100px 0 2000px");
    fl_node *list = page_add(p->body, "height: 200px; overflow: auto");
    page_add(list, "margin-top: 150px; height: 100px; background: red");
    page_settle(p);
    return list;
}

static void turn_while_blocked(page *p, float y, float delta) {
    page_send(p, (fl_input){.type = FL_INPUT_WHEEL, .x = 5, .y = y, .delta_y = delta});
    fl_work(p->loop, FL_MS(20));
}

static void the_wheel_scrolls_the_innermost_box_that_has_room(void **state) {
    page *p = *state;
    fl_node *list = add_list(p);
    turn_while_blocked(p, 150, 80);
    assert_int_equal(first_red(p, 5, false), 200);
    turn_while_blocked(p, 150, 30);
    assert_int_equal(first_red(p, 5, false), 170);
    assert_float_equal(fl_node_scroll(list).y, 0, 0);
    page_settle(p);
    assert_int_equal(first_red(p, 5, false), 170);
    assert_float_equal(fl_node_scroll(list).y, 50, 0);
    assert_float_equal(fl_document_scroll(p->document).y, 30, 0);
}

static void the_wheel_passes_over_a_box_that_hides_its_overflow(void **state) {
    page *p = *state;
    fl_node *list = add_list(p);
    fl_node_set_style(list, "overflow", "hidden");
    page_settle(p);
    turn_while_blocked(p, 150, 20);
    page_settle(p);
    assert_float_equal(fl_node_scroll(list).y, 0, 0);
    assert_float_equal(fl_document_scroll(p->document).y, 20, 0);
}

static void the_wheel_adds_to_what_a_script_has_scrolled(void **state) {
    page *p = *state;
    fl_node *list = add_list(p);
    fl_node_scroll_to(list, (fl_point){0, 10}, FL_SCROLL_INSTANT);
    turn_while_blocked(p, 150, 15);
    page_settle(p);
    assert_float_equal(fl_node_scroll(list).y, 25, 0);
    assert_int_equal(first_red(p, 5, false), 225);
}

static void fixed_and_sticky_boxes_hold_their_places_under_the_wheel(void **state) {
    page *p = *state;
    fl_node_set_styles(p->body, "margin: 0; padding: 100px 0 2000px");
    fl_node *part = page_add(p->body, "position: relative; z-index: 1; height: 300px");
    page_add(part, "position: sticky; top: 30px; height: 20px; background: red");
    page_add(part, "position: fixed; top: 500px; width: 9px; height: 9px; background: blue");
    page_settle(p);
    static const int turns[] = {50, 200, 125}, tops[] = {50, 30, 5};
    for (size_t i = 0; i < FL_COUNT_OF(turns); i++) {
        turn_while_blocked(p, 505, (float)turns[i]);
        assert_int_equal(first_red(p, 5, false), tops[i]);
        assert_int_equal(page_pixel(p, 5, 500), BLUE);
        assert_int_equal(page_pixel(p, 5, 499), WHITE);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PAGE_TEST(the_compositor_keeps_step_with_the_page_and_goes_on_without_it),
        PAGE_TEST(a_stall_of_the_compositor_does_not_excuse_a_blocked_page),
        PAGE_TEST(nothing_moves_on_a_hidden_page),
        PAGE_TEST(the_wheel_scrolls_the_innermost_box_that_has_room),
        PAGE_TEST(the_wheel_passes_over_a_box_that_hides_its_overflow),
        PAGE_TEST(the_wheel_adds_to_what_a_script_has_scrolled),
        PAGE_TEST(fixed_and_sticky_boxes_hold_their_places_under_the_wheel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
