/* What the page hears of the mouse, the wheel and the window, and when. */
#include "frameloop/playback.h"
#include "frameloop/scroll.h"
#include "frameloop/ui_event.h"
#include "render/page.h"

#include <math.h>
#include <stdio.h>

static void log_event(fl_dom_event *event, void *data) {
    if (event->input)
        page_log(data, "%s:%g", event->type, event->input->x + event->input->delta_y);
    else
        page_log(data, "%s", event->type);
}

static void listen_to_all(page *p) {
    static const char *const types[] = {"mousemove", "mousedown", "mouseup", "click",           "wheel",
                                        "keydown",   "resize",    "scroll",  "visibilitychange"};
    for (size_t i = 0; i < FL_COUNT_OF(types); i++)
        fl_target_add_listener(p->window, &(fl_listener){types[i], log_event, p, .passive = true});
}

static void send_mouse(page *p, fl_input_type type, float x, int button) {
    page_send(p, (fl_input){.type = type, .x = x, .y = 5, .button = button});
}

static void send_wheel(page *p, float delta_y) {
    page_send(p, (fl_input){.type = FL_INPUT_WHEEL, .delta_y = delta_y, .is_at_mouse = true});
}

static void log_frame(fl_loop *loop, fl_time timestamp, void *data) {
    (void)loop, (void)timestamp;
    page_log(data, "rAF");
}

/* A page of 2000 pixels, which is red from 100 to 110. */
static void make_long(page *p) {
    fl_node_set_styles(p->body, "padding-top: 100px; height: 1900px");
    page_add(p->body, "height: 10px; background: red");
    page_settle(p);
}

static void hit_testing_follows_transforms_corners_and_painting_order(void **state) {
    page *p = *state;
    fl_node *bar =
        page_add(p->body, "width: 200px; height: 20px; transform: translateY(100px) rotate(90deg)");
    fl_node *tip = page_add(bar, "width: 10px; height: 20px; transform: scale(2)");
    fl_node *disc =
        page_add(p->body, "position: absolute; top: 150px; left: 60px; padding: 40px; border-radius: 50%");
    page_add(p->body, "position: absolute; inset: 0; transform: scale(0)");
    assert_ptr_equal(fl_document_element_at(p->document, 5, 5), p->body);
    assert_ptr_equal(fl_document_element_at(p->document, 100, 100), bar);
    assert_ptr_equal(fl_document_element_at(p->document, 111, 100), fl_document_root(p->document));
    assert_ptr_equal(fl_document_element_at(p->document, 119, 24), tip);
    assert_ptr_equal(fl_document_element_at(p->document, 100, 190), disc);
    assert_ptr_equal(fl_document_element_at(p->document, 63, 153), fl_document_root(p->document));
}

static void hit_testing_follows_scrolling(void **state) {
    page *p = *state;
    fl_node *tall = page_add(p->body, "margin-top: 100px; height: 2000px");
    page_settle(p);
    send_wheel(p, 96);
    fl_target_on(fl_node_target(tall), "click", log_event, p);
    page_click(p, 1, 3);
    page_click(p, 2, 4);
    assert_log(p, "click:2");
}

static void log_target_is_body(fl_dom_event *event, void *data) {
    page *p = data;
    page_log(p, event->target == fl_node_target(p->body) ? "body" : "other");
}

static void a_click_goes_to_what_holds_both_the_press_and_the_release(void **state) {
    page *p = *state;
    page_add(p->body, "height: 9px; width: 10px");
    page_add(p->body, "position: absolute; top: 0; left: 10px; height: 9px; width: 10px");
    fl_target_on(p->window, "click", log_target_is_body, p);
    send_mouse(p, FL_INPUT_MOUSE_DOWN, 5, 0);
    send_mouse(p, FL_INPUT_MOUSE_UP, 15, 0);
    page_click(p, 15, 5);
    assert_log(p, "body other");
}

static void only_the_main_button_clicks(void **state) {
    page *p = *state;
    fl_target_on(p->window, "click", log_event, p);
    send_mouse(p, FL_INPUT_MOUSE_DOWN, 1, 2);
    send_mouse(p, FL_INPUT_MOUSE_UP, 2, 2);
    send_mouse(p, FL_INPUT_MOUSE_UP, 3, 0);
    send_mouse(p, FL_INPUT_MOUSE_DOWN, 4, 0);
    send_mouse(p, FL_INPUT_MOUSE_UP, 5, 0);
    page_settle(p);
    assert_log(p, "click:5");
}

static void remove_node(fl_dom_event *event, void *data) {
    (void)event;
    fl_node_remove(data);
}

static void an_element_that_was_removed_is_not_clicked(void **state) {
    page *p = *state;
    fl_node *button = page_add(p->body, "height: 9px");
    fl_target_on(fl_node_target(button), "mouseup", remove_node, button);
    listen_to_all(p);
    page_click(p, 1, 1);
    assert_log(p, "mousemove:1 mousedown:1 mouseup:1");
}

static void moves_merge_and_arrive_at_the_start_of_a_frame(void **state) {
    page *p = *state;
    listen_to_all(p);
    page_log_steps(p);
    fl_request_animation_frame(p->loop, log_frame, p);
    for (int x = 1; x <= 6; x++)
        send_mouse(p, FL_INPUT_MOUSE_MOVE, (float)x, 0);
    page_settle(p);
    assert_log(p, "[input] mousemove:6 [frame-callbacks] rAF");
}

static void a_press_keeps_its_place_among_moves(void **state) {
    page *p = *state;
    listen_to_all(p);
    for (int x = 1; x <= 5; x++)
        send_mouse(p, x == 3 ? FL_INPUT_MOUSE_DOWN : FL_INPUT_MOUSE_MOVE, (float)x, 0);
    page_settle(p);
    assert_log(p, "mousemove:2 mousemove:3 mousedown:3 mousemove:5");
}

static int64_t prefer_rendering(const fl_decision *decision, void *data) {
    (void)data;
    for (int64_t i = 0; decision->kind == FL_DECIDE_SOURCE && i <= decision->most; i++)
        if (decision->sources[i] == FL_SOURCE_RENDERING)
            return i;
    return decision->usual;
}

static void a_move_behind_a_press_arrives_even_if_a_frame_overtakes_both(void **state) {
    (void)state;
    page *p =
        page_open(&(fl_loop_options){.profile = &fl_profile_spec, .decider = {prefer_rendering, NULL}}, NULL);
    listen_to_all(p);
    fl_request_animation_frame(p->loop, log_frame, p);
    send_mouse(p, FL_INPUT_MOUSE_DOWN, 1, 0);
    send_mouse(p, FL_INPUT_MOUSE_MOVE, 2, 0);
    fl_work(p->loop, FL_MS(20));
    page_settle(p);
    assert_log(p, "rAF mousemove:1 mousedown:1 mousemove:2");
    page_close(p);
}

static void resizes_and_wheel_turns_arrive_once_each_before_frame_callbacks(void **state) {
    page *p = *state;
    make_long(p);
    listen_to_all(p);
    page_log_steps(p);
    fl_request_animation_frame(p->loop, log_frame, p);
    for (int i = 1; i <= 3; i++)
        page_send(p, (fl_input){.type = FL_INPUT_RESIZE, .viewport = {(float)i * 100, 200, 1}});
    for (int i = 1; i <= 3; i++)
        send_wheel(p, 10);
    page_settle(p);
    assert_log(p, "[input] wheel:30 [resize] resize [scroll] scroll [frame-callbacks] rAF "
                  "[layout] [paint] [commit]");
    assert_float_equal(fl_document_scroll(p->document).y, 30, 0);
    assert_int_equal(page_pixels(p).width, 300);
}

static void impossible_input_is_ignored(void **state) {
    page *p = *state;
    make_long(p);
    listen_to_all(p);
    page_send(p, (fl_input){.type = FL_INPUT_RESIZE, .viewport = {300, 200, 1}});
    page_send(p, (fl_input){.type = FL_INPUT_RESIZE, .viewport = {0, 0, 1}});
    send_wheel(p, NAN);
    page_settle(p);
    assert_log(p, "resize");
    assert_float_equal(fl_document_viewport(p->document).width, 300, 0);
}

static void block_while_the_wheel_turns(fl_loop *loop, void *data) {
    page *p = data;
    send_wheel(p, 100);
    fl_work(loop, FL_MS(17));
    page_log(p, "%06x at %g", page_pixel(p, 0, 0), fl_document_scroll(p->document).y);
}

static void the_wheel_moves_pixels_while_the_page_is_blocked(void **state) {
    page *p = *state;
    make_long(p);
    listen_to_all(p);
    fl_post_task(p->loop, FL_SOURCE_SCRIPT, block_while_the_wheel_turns, p);
    page_settle(p);
    assert_log(p, "ff0000 at 0 wheel:100 scroll");
    assert_float_equal(fl_document_scroll(p->document).y, 100, 0);
}

static void the_wheel_stops_at_both_ends(void **state) {
    page *p = *state;
    make_long(p);
    send_wheel(p, -50);
    send_wheel(p, 5000);
    send_wheel(p, -1300);
    page_settle(p);
    assert_float_equal(fl_document_scroll(p->document).y, 100, 0);
    assert_int_equal(page_pixel(p, 0, 0), 0xFF0000);
}

static void a_page_that_was_short_for_a_moment_is_shown_from_its_top(void **state) {
    page *p = *state;
    make_long(p);
    fl_node_scroll_to(fl_document_node(p->document), (fl_point){0, 100}, FL_SCROLL_INSTANT);
    page_settle(p);
    fl_node_set_style(p->body, "height", "0");
    fl_node_bounds(p->body);
    fl_node_set_style(p->body, "height", "1900px");
    page_settle(p);
    assert_float_equal(fl_document_scroll(p->document).y, 0, 0);
    assert_int_equal(page_pixel(p, 0, 100), 0xFF0000);
}

static void minimising_stops_frames_until_the_page_is_shown(void **state) {
    page *p = *state;
    listen_to_all(p);
    page_send(p, (fl_input){.type = FL_INPUT_HIDE});
    page_send(p, (fl_input){.type = FL_INPUT_HIDE});
    fl_request_animation_frame(p->loop, log_frame, p);
    fl_node_set_style(p->body, "background", "red");
    fl_loop_run_for(p->loop, FL_SECONDS(3));
    assert_log(p, "visibilitychange");
    assert_int_equal(p->events[FL_EVENT_FRAME_BEGIN], 0);
    page_send(p, (fl_input){.type = FL_INPUT_SHOW});
    page_settle(p);
    assert_log(p, "visibilitychange rAF");
    assert_int_equal(page_pixel(p, 0, 0), 0xFF0000);
}

static void log_time(fl_dom_event *event, void *data) {
    page *p = data;
    const fl_ui_event *detail = event->detail;
    page_log(p, "%s*%zu@%.0f/%.0f", event->type, detail->coalesced_count, fl_to_ms(event->input->time),
             fl_to_ms(fl_loop_now(p->loop)));
}

static void played_input_is_stamped_on_time_inside_a_task_and_dispatched_after_it(void **state) {
    page *p = *state;
    static const fl_input inputs[] = {{FL_INPUT_MOUSE_MOVE, FL_MS(110), .x = 1},
                                      {FL_INPUT_MOUSE_MOVE, FL_MS(120), .x = 2},
                                      {FL_INPUT_KEY_DOWN, FL_MS(130), .key = "a"},
                                      {FL_INPUT_KEY_DOWN, FL_MS(900), .key = "b"}};
    fl_target_on(p->window, "pointermove", log_time, p);
    fl_target_on(p->window, "keydown", log_time, p);
    assert_int_equal(fl_document_play_input(p->document, inputs, FL_COUNT_OF(inputs)), FL_OK);
    assert_int_equal(fl_document_play_input(p->document, inputs, 1), FL_ERROR_ARGUMENT);
    fl_work(p->loop, FL_MS(500) - fl_loop_now(p->loop));
    assert_int_equal(fl_document_input_to_come(p->document), 1);
    page_settle(p);
    assert_log(p, "pointermove*2@120/500 keydown*0@130/500 keydown*0@900/900");
}

static void a_played_wheel_turn_finds_its_target_while_the_page_is_blocked(void **state) {
    page *p = *state;
    static const fl_input_target target = {.selector = "body"};
    static const fl_input turn = {FL_INPUT_WHEEL, FL_MS(200), .delta_y = 100, .target = &target};
    fl_document_play_input(p->document, &turn, 1);
    fl_node_set_styles(p->body, "padding-top: 100px; height: 1900px");
    page_add(p->body, "height: 10px; background: red");
    fl_loop_run_for(p->loop, FL_MS(50));
    fl_work(p->loop, FL_MS(300));
    assert_int_equal(page_pixel(p, 0, 0), 0xFF0000);
}

static void prevent(fl_dom_event *event, void *data) {
    (void)data;
    fl_dom_event_prevent_default(event);
}

static void a_blocking_wheel_listener_holds_up_scrolling_only_over_its_element(void **state) {
    page *p = *state;
    fl_target_on(
        fl_node_target(page_add(p->body, "position: fixed; top: 0; left: 0; width: 50px; height: 50px")),
        "wheel", prevent, NULL);
    make_long(p);
    page_send(p, (fl_input){FL_INPUT_WHEEL, .x = 10, .y = 10, .delta_y = 30});
    page_settle(p);
    assert_float_equal(fl_document_scroll(p->document).y, 0, 0);
    page_send(p, (fl_input){FL_INPUT_WHEEL, .x = 100, .y = 10, .delta_y = 100});
    fl_work(p->loop, FL_MS(50));
    assert_int_equal(page_pixel(p, 100, 0), 0xFF0000);
}

static void rearrange(fl_dom_event *event, void *data) {
    page *p = data;
    fl_node *target = fl_target_node(event->target);
    static uint64_t seed = 1;
    uint32_t choice = test_random(&seed, 12);
    if (!target || fl_node_contains(target, p->body))
        return;
    if (choice == 0)
        fl_node_remove(target);
    else if (choice == 1)
        fl_node_set_style(target, "display", "none");
    else if (choice == 2)
        fl_node_set_attribute(target, "type", test_random(&seed, 2) ? "range" : "text");
    else if (choice == 3)
        fl_node_focus(fl_node_relative(p->body, FL_LAST_CHILD), true);
    else if (choice == 4)
        fl_node_set_pointer_capture(target, true);
    else if (choice == 5)
        fl_node_click(target);
}

/* Under the sanitizers, this also finds what is used after a listener has freed it. */
static void the_focus_stays_in_the_document_whatever_listeners_do(void **state) {
    page *p = *state;
    static const char *const types[] = {"pointerover",
                                        "pointerdown",
                                        "mousedown",
                                        "mouseout",
                                        "mouseup",
                                        "click",
                                        "focus",
                                        "blur",
                                        "keydown",
                                        "keypress",
                                        "keyup",
                                        "beforeinput",
                                        "input",
                                        "change",
                                        "wheel",
                                        "select",
                                        "gotpointercapture",
                                        "lostpointercapture"};
    static const char *const controls[] = {"text", "range", "checkbox", "radio", "number", "submit"};
    static const char *const keys[] = {"a", "1", " ", "Tab", "Enter", "ArrowUp", "Backspace"};
    for (size_t i = 0; i < FL_COUNT_OF(types); i++)
        fl_target_add_listener(p->window, &(fl_listener){types[i], rearrange, p, .capture = true});
    uint64_t seed = 7;
    for (int round = 0; round < 150; round++) {
        fl_node_set_text(p->body, "");
        for (int i = 0; i < 4; i++) {
            fl_node *control =
                fl_node_add_element(fl_node_add_element(p->body, i % 2 ? "label" : "form", "display: block"),
                                    "input", "width: 40px; height: 20px");
            fl_node_set_attribute(control, "type", PICK_FROM(&seed, controls));
            fl_node_set_attribute(control, "name", "group");
        }
        for (int i = 0; i < 30; i++) {
            fl_input input = {(fl_input_type)test_random(&seed, FL_INPUT_RESIZE),
                              .x = (float)test_random(&seed, 50), .y = (float)test_random(&seed, 100)};
            snprintf(input.key, sizeof input.key, "%s", PICK_FROM(&seed, keys));
            page_send(p, input);
        }
        page_settle(p);
        const fl_node *focused = fl_document_focused(p->document);
        assert_true(!focused || fl_node_is_connected(focused));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        BARE_PAGE_TEST(hit_testing_follows_transforms_corners_and_painting_order),
        BARE_PAGE_TEST(hit_testing_follows_scrolling),
        BARE_PAGE_TEST(a_click_goes_to_what_holds_both_the_press_and_the_release),
        BARE_PAGE_TEST(only_the_main_button_clicks),
        BARE_PAGE_TEST(an_element_that_was_removed_is_not_clicked),
        BARE_PAGE_TEST(moves_merge_and_arrive_at_the_start_of_a_frame),
        BARE_PAGE_TEST(a_press_keeps_its_place_among_moves),
        cmocka_unit_test(a_move_behind_a_press_arrives_even_if_a_frame_overtakes_both),
        BARE_PAGE_TEST(resizes_and_wheel_turns_arrive_once_each_before_frame_callbacks),
        BARE_PAGE_TEST(impossible_input_is_ignored),
        BARE_PAGE_TEST(the_wheel_moves_pixels_while_the_page_is_blocked),
        BARE_PAGE_TEST(the_wheel_stops_at_both_ends),
        BARE_PAGE_TEST(a_page_that_was_short_for_a_moment_is_shown_from_its_top),
        BARE_PAGE_TEST(minimising_stops_frames_until_the_page_is_shown),
        BARE_PAGE_TEST(played_input_is_stamped_on_time_inside_a_task_and_dispatched_after_it),
        BARE_PAGE_TEST(a_played_wheel_turn_finds_its_target_while_the_page_is_blocked),
        BARE_PAGE_TEST(a_blocking_wheel_listener_holds_up_scrolling_only_over_its_element),
        BARE_PAGE_TEST(the_focus_stays_in_the_document_whatever_listeners_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
