/* A change asks for the steps that it needs, in one frame, and for nothing else. */
#include "frameloop/scroll.h"
#include "render/page.h"

static fl_node *add_shown(page *p, const char *declarations) {
    fl_node *element = page_add(p->body, declarations);
    fl_node_set_text(page_add(element, ""), "text");
    page_settle(p);
    page_log_steps(p);
    return element;
}

static void assert_steps(page *p, fl_node *element, const char *declarations, const char *expected) {
    assert_int_equal(fl_node_set_styles(element, declarations), FL_OK);
    page_settle(p);
    assert_log(p, expected);
}

static void transform_opacity_and_colour_changes_run_no_layout(void **state) {
    static const char *const changes[] = {"transform: rotate(5deg)",
                                          "transform: scale(2)",
                                          "transform: none",
                                          "opacity: 0.5",
                                          "opacity: 1",
                                          "color: red",
                                          "border-radius: 5px"};
    fl_node *element = add_shown(*state, "");
    for (size_t i = 0; i < FL_COUNT_OF(changes); i++)
        assert_steps(*state, element, changes[i], "[style] [paint] [commit]");
}

static void a_change_of_size_runs_every_stage(void **state) {
    assert_steps(*state, add_shown(*state, ""), "width: 5px", "[style] [layout] [paint] [commit]");
}

static void a_first_transform_lays_out_the_absolute_boxes_that_it_captures(void **state) {
    page *p = *state;
    fl_node *element = page_add(p->body, "margin-left: 22px");
    fl_node *inner = page_add(element, "position: absolute; left: 0");
    assert_float_equal(fl_node_bounds(inner).x, 0, 0);
    fl_node_set_style(element, "transform", "scale(1)");
    assert_float_equal(fl_node_bounds(inner).x, 30, 0);
}

static void a_change_that_computes_to_the_same_style_commits_nothing(void **state) {
    assert_steps(*state, add_shown(*state, "width: 32px"), "width: 2em", "[style]");
}

static void a_still_page_asks_for_no_frame(void **state) {
    page *p = *state;
    fl_node *element = add_shown(p, "width: 5px");
    fl_node *inner = page_add(element, "");
    fl_node_set_text(inner, "same");
    page_settle(p);
    unsigned frames = p->events[FL_EVENT_FRAME_WANTED];
    fl_node_set_style(element, "width", "5.0px");
    fl_node_set_text(inner, "same");
    fl_node_bounds(element);
    fl_node_scroll_to(fl_document_node(p->document), (fl_point){0, 50}, FL_SCROLL_INSTANT);
    page_click(p, 1, 1);
    page_send(p, (fl_input){.type = FL_INPUT_RESIZE, .viewport = {800, 600, 1}});
    fl_loop_run_for(p->loop, FL_SECONDS(5));
    assert_int_equal(p->events[FL_EVENT_FRAME_WANTED], frames);
}

static void a_hundred_changes_make_one_frame(void **state) {
    page *p = *state;
    for (int i = 0; i < 100; i++)
        fl_node_bounds(page_add(p->body, "height: 1px; background: red"));
    page_settle(p);
    assert_int_equal(p->events[FL_EVENT_FRAME_BEGIN], 1);
    assert_int_equal(p->events[FL_EVENT_COMMIT], 1);
    assert_int_equal(p->events[FL_EVENT_PRESENT], 1);
    assert_int_equal(page_pixel(p, 8, 107), 0xFF0000);
    assert_int_equal(page_pixel(p, 8, 108), 0xFFFFFF);
}

static void turn_red(fl_loop *loop, fl_time timestamp, void *data) {
    (void)loop, (void)timestamp;
    fl_node_set_style(data, "background", "red");
}

static void log_vsync(const fl_event *event, void *data) {
    page_log(data, "%d", (int)(event->kind == FL_EVENT_PRESENT ? event->picture.vsync : event->frame.vsync));
}

static void a_change_in_a_frame_callback_is_shown_at_the_next_vsync(void **state) {
    page *p = *state;
    fl_loop_run_for(p->loop, FL_MS(170) - fl_loop_now(p->loop));
    fl_loop_add_reader(p->loop, FL_EVENT_BIT(FL_EVENT_FRAME_BEGIN) | FL_EVENT_BIT(FL_EVENT_PRESENT),
                       log_vsync, p);
    page_log_steps(p);
    fl_request_animation_frame(p->loop, turn_red, p->body);
    page_settle(p);
    assert_log(p, "10 [frame-callbacks] [style] [paint] [commit] 11");
}

static void only_a_move_of_a_rendered_element_is_an_update(void **state) {
    page *p = *state;
    fl_node *element = add_shown(p, "left: 1px");
    fl_node_set_styles(element, "left: 1px; color: red");
    assert_int_equal(p->events[FL_EVENT_UPDATE], 0);
    fl_node_set_style(element, "margin", "1px");
    assert_int_equal(p->events[FL_EVENT_UPDATE], 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PAGE_TEST(transform_opacity_and_colour_changes_run_no_layout),
        PAGE_TEST(a_change_of_size_runs_every_stage),
        PAGE_TEST(a_first_transform_lays_out_the_absolute_boxes_that_it_captures),
        PAGE_TEST(a_change_that_computes_to_the_same_style_commits_nothing),
        PAGE_TEST(a_still_page_asks_for_no_frame),
        PAGE_TEST(a_hundred_changes_make_one_frame),
        PAGE_TEST(a_change_in_a_frame_callback_is_shown_at_the_next_vsync),
        PAGE_TEST(only_a_move_of_a_rendered_element_is_an_update),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
