/* A document's life and limits. */
#include "frameloop/controls.h"
#include "frameloop/scroll.h"
#include "render/page.h"

#include <math.h>

static void count(fl_dom_event *event, void *data) {
    (void)event;
    ++*(int *)data;
}

static void a_loop_draws_one_document_of_a_possible_size(void **state) {
    page *p = *state;
    fl_document *other;
    assert_int_equal(fl_document_create(p->loop, NULL, &other), FL_ERROR_ARGUMENT);
    fl_document_destroy(p->document);
    static const fl_viewport impossible[] = {{-1, 5, 1}, {5, NAN, 1}, {5, 5, -1}, {8193, 5, 2}};
    for (size_t i = 0; i < FL_COUNT_OF(impossible); i++)
        assert_int_equal(fl_document_create(p->loop, &impossible[i], &p->document), FL_ERROR_ARGUMENT);
    assert_int_equal(fl_document_create(p->loop, &(fl_viewport){8192, 5, 2}, &p->document), FL_OK);
    page_settle(p);
    assert_int_equal(page_pixel(p, FL_MAX_VIEWPORT_PIXELS - 1, 9), 0xFFFFFF);
}

static void node_has_no_documents(void **state) {
    (void)state;
    fl_loop *loop;
    fl_document *document;
    assert_int_equal(fl_loop_create(&(fl_loop_options){.profile = &fl_profile_node}, &loop), FL_OK);
    assert_int_equal(fl_document_create(loop, NULL, &document), FL_ERROR_UNSUPPORTED);
    fl_loop_destroy(loop);
}

static void input_that_outlives_its_document_is_dropped(void **state) {
    page *p = *state;
    int heard = 0;
    fl_target_on(p->window, "keydown", count, &heard);
    page_send(p, (fl_input){.type = FL_INPUT_KEY_DOWN});
    fl_loop_receive(p->loop); /* one is a task already, and the others are still on their way */
    page_send(p, (fl_input){.type = FL_INPUT_KEY_DOWN});
    page_send(p, (fl_input){.type = FL_INPUT_MOUSE_MOVE});
    fl_document_destroy(p->document);
    p->document = NULL;
    page_settle(p);
    assert_int_equal(heard, 0);
}

static void an_event_bubbles_from_the_deepest_possible_element(void **state) {
    page *p = *state;
    int heard = 0;
    fl_target_on(p->window, "click", count, &heard);
    fl_node *element = p->body;
    for (int ancestors = 2; ancestors <= FL_MAX_DEPTH; ancestors++) {
        element = page_add(element, "height: 5px; position: relative");
        fl_target_on(fl_node_target(element), "click", count, &heard);
    }
    page_click(p, 9, 9);
    assert_int_equal(heard, FL_MAX_DEPTH);
    assert_null(fl_node_add_element(element, "div", NULL));
    assert_int_equal(fl_loop_status(p->loop), FL_ERROR_LIMIT);
}

static void assert_hiding_blanks_the_page(page *p, fl_node *element) {
    fl_node_set_style(p->body, "background", "blue");
    fl_node *box = page_add(p->body, "width: 50px; height: 900px; background: red");
    fl_node_scroll_to(fl_document_node(p->document), (fl_point){0, 100}, FL_SCROLL_INSTANT);
    page_settle(p);
    assert_int_equal(page_pixel(p, 10, 10), 0xFF0000);

    fl_node_set_style(element, "display", "none");
    page_settle(p);
    assert_int_equal(page_pixel(p, 10, 10), 0xFFFFFF);
    assert_float_equal(fl_document_scroll(p->document).y, 0, 0);
    assert_float_equal(fl_node_bounds(box).height, 0, 0);
    assert_ptr_equal(fl_document_element_at(p->document, 10, 10), fl_document_root(p->document));

    fl_node_set_style(element, "display", "block");
    page_settle(p);
    assert_int_equal(page_pixel(p, 10, 10), 0xFF0000);
    assert_int_equal(page_pixel(p, 60, 10), 0x0000FF);
}

static void a_root_with_display_none_blanks_the_page(void **state) {
    page *p = *state;
    assert_hiding_blanks_the_page(p, fl_document_root(p->document));
}

static void a_body_with_display_none_blanks_the_page(void **state) {
    page *p = *state;
    assert_hiding_blanks_the_page(p, p->body);
}

static void keys_reach_the_root_when_the_body_is_gone(void **state) {
    page *p = *state;
    int heard = 0;
    fl_target_on(fl_node_target(fl_document_root(p->document)), "keydown", count, &heard);
    fl_node_remove(p->body);
    page_send(p, (fl_input){.type = FL_INPUT_KEY_DOWN});
    page_settle(p);
    assert_int_equal(heard, 1);
}

static void prevent(fl_dom_event *event, void *data) {
    (void)data;
    fl_dom_event_prevent_default(event);
}

static void a_program_fires_events_of_its_own(void **state) {
    page *p = *state;
    fl_target_on(p->window, "ping", prevent, NULL);
    assert_true(fl_document_fire(p->document, p->body, (fl_dom_event){"ping", .cancelable = true}));
    assert_false(
        fl_document_fire(p->document, p->body, (fl_dom_event){"ping", .bubbles = true, .cancelable = true}));
}

static void a_fieldset_disables_its_controls_but_not_those_of_its_legend(void **state) {
    page *p = *state;
    fl_node *set = fl_node_add_element(p->body, "fieldset", NULL);
    fl_node *in_legend = fl_node_add_element(fl_node_add_element(set, "legend", NULL), "input", NULL);
    fl_node *field = fl_node_add_element(set, "input", NULL);
    assert_false(fl_control_is_disabled(field));
    fl_node_set_attribute(set, "disabled", "");
    assert_true(fl_control_is_disabled(field));
    assert_false(fl_control_is_disabled(in_legend));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PAGE_TEST(a_loop_draws_one_document_of_a_possible_size),
        cmocka_unit_test(node_has_no_documents),
        PAGE_TEST(input_that_outlives_its_document_is_dropped),
        PAGE_TEST(an_event_bubbles_from_the_deepest_possible_element),
        PAGE_TEST(a_root_with_display_none_blanks_the_page),
        PAGE_TEST(a_body_with_display_none_blanks_the_page),
        PAGE_TEST(a_program_fires_events_of_its_own),
        PAGE_TEST(a_fieldset_disables_its_controls_but_not_those_of_its_legend),
        PAGE_TEST(keys_reach_the_root_when_the_body_is_gone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
