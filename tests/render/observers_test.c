/* The two observers from C. Their entries are compared with Chromium's in tests/cases/pages. */
#include "frameloop/observers.h"
#include "render/page.h"

static void log_widths(void *data, const fl_observer_entry *entries, size_t count) {
    for (size_t i = 0; i < count; i++)
        page_log(data, "%g", entries[i].resize.content.width);
}

static void log_ratios(void *data, const fl_observer_entry *entries, size_t count) {
    for (size_t i = 0; i < count; i++)
        page_log(data, "%g", entries[i].intersection.ratio);
}

static void a_size_is_reported_before_paint_and_an_intersection_after_the_commit(void **state) {
    page *p = *state;
    fl_node *box = page_add(p->body, "position: absolute; top: 550px; width: 30px; height: 100px");
    fl_observer *sizes =
        fl_resize_observer_create(p->document, &(fl_observer_handler){log_widths, .data = p});
    fl_observer *views =
        fl_intersection_observer_create(p->document, &(fl_observer_handler){log_ratios, .data = p}, NULL);
    fl_observe(views, box, FL_BORDER_BOX);
    fl_observe(sizes, box, FL_CONTENT_BOX);
    page_log_steps(p);
    page_settle(p);
    assert_contains(p->log, "[layout] [resize-observers] 30 ");
    assert_contains(p->log, "[paint] [commit] 0.5");
    fl_observer_destroy(sizes);
    fl_observer_destroy(views);
}

static void an_element_that_is_dropped_is_reported_once_more(void **state) {
    page *p = *state;
    fl_observer *sizes =
        fl_resize_observer_create(p->document, &(fl_observer_handler){log_widths, .data = p});
    fl_node *box = page_add(p->body, "width: 30px; height: 10px");
    fl_observe(sizes, box, FL_CONTENT_BOX);
    page_settle(p);
    fl_node_remove(box);
    page_settle(p);
    page_add(p->body, "height: 10px");
    page_settle(p);
    assert_log(p, "30 0");
    fl_observer_destroy(sizes);
}

typedef struct {
    fl_observer *observers[2];
    int calls;
} pair;

static void destroy_both(void *data, const fl_observer_entry *entries, size_t count) {
    (void)entries, (void)count;
    pair *both = data;
    both->calls++;
    fl_observer_destroy(both->observers[0]);
    fl_observer_destroy(both->observers[1]);
}

static void a_callback_may_destroy_its_own_observer_and_the_next(void **state) {
    page *p = *state;
    pair both = {0};
    for (size_t i = 0; i < 2; i++) {
        both.observers[i] =
            fl_resize_observer_create(p->document, &(fl_observer_handler){destroy_both, .data = &both});
        fl_observe(both.observers[i], p->body, FL_CONTENT_BOX);
    }
    page_settle(p);
    assert_int_equal(both.calls, 1);
}

static void a_root_margin_is_one_to_four_pixel_lengths_or_percentages(void **state) {
    page *p = *state;
    static const char *const texts[] = {"",    " 1.9PX -5% ", "1px/**/2px 3px", "0",
                                        "1em", "1px,2px",     "1% 1% 1% 1% 1%"};
    for (size_t i = 0; i < FL_COUNT_OF(texts); i++) {
        fl_root_margin m[4];
        if (fl_parse_root_margin(texts[i], m))
            page_log(p, "%g,%g,%g,%g%s", m[0].amount, m[1].amount, m[2].amount, m[3].amount,
                     m[3].is_percentage ? "%" : "");
        else
            page_log(p, "no");
    }
    assert_log(p, "0,0,0,0 1,-5,1,-5% 1,2,3,2 no no no no");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PAGE_TEST(a_size_is_reported_before_paint_and_an_intersection_after_the_commit),
        PAGE_TEST(an_element_that_is_dropped_is_reported_once_more),
        PAGE_TEST(a_root_margin_is_one_to_four_pixel_lengths_or_percentages),
        PAGE_TEST(a_callback_may_destroy_its_own_observer_and_the_next),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
