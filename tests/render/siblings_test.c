/* A change to a few of many siblings visits only those, and gives what a walk over all of them gives. */
#include "dom/document_state.h"
#include "render/page.h"

enum { ROWS = 90, SEEDS = 8, ROUNDS = 60 };

static const fl_viewport tall = {.width = 120, .height = 400, .scale = 1};

static fl_node *add_rows(page *p, const char *tag, const char *declarations) {
    page_add_sheet(
        p, "li { font-size: 5px; height: 6px; width: 40px } .a { background: red } .a + li { color: blue }"
           ".b ~ .a { background: green } .c::before { content: 'c' }");
    fl_node *list = fl_node_add_element(p->body, tag, declarations);
    for (int i = 0; i < ROWS; i++)
        fl_node_set_text(fl_node_add_element(list, "li", NULL), "row");
    page_settle(p);
    return list;
}

static void change(fl_node *list, uint64_t *random) {
    static const char *const classes[] = {"", "a", "a", "b", "c"};
    static const char *const styles[] = {"display: none",
                                         "display: block",
                                         "display: list-item",
                                         "order: -1",
                                         "order: 0",
                                         "width: 70px",
                                         "height: 9px",
                                         "color: teal",
                                         "opacity: 0.5",
                                         "transform: translate(9px, -200px)",
                                         "position: sticky; top: 0",
                                         "position: absolute; top: 30px",
                                         "position: fixed; top: 9px",
                                         "position: static"};
    fl_node *row = list->first_child;
    for (uint32_t steps = test_random(random, ROWS); steps; steps--)
        row = row->next;
    uint32_t kind = test_random(random, 12);
    if (kind < 3)
        fl_node_set_attribute(row, "class", PICK_FROM(random, classes));
    else if (kind == 3)
        fl_node_set_attribute(row, "value", "7");
    else if (kind == 4)
        fl_node_set_text(row, "other");
    else if (kind == 5)
        fl_node_insert(list, row, NULL);
    else
        fl_node_set_styles(row, PICK_FROM(random, styles));
}

static void the_marked_give_the_time_and_pixels_of_a_full_walk(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        page *quick = page_open(NULL, &tall), *full = page_open(NULL, &tall);
        const char *layout = seed % 2 ? NULL : "display: flex; flex-direction: column";
        fl_node *lists[] = {add_rows(quick, "ol", layout), add_rows(full, "ol", layout)};
        uint64_t randoms[] = {seed, seed};
        for (int round = 0; round < ROUNDS; round++) {
            for (int i = 0; i < 2 * (1 + round % 3); i++)
                change(lists[i % 2], &randoms[i % 2]);
            fl_rolls_void(lists[1]);
            page_settle(quick);
            page_settle(full);
            assert_int_equal(fl_loop_now(quick->loop), fl_loop_now(full->loop));
            fl_pixels found = page_pixels(quick), right = page_pixels(full);
            int wrong = 0;
            for (int at = 0; at < right.width * right.height; at++)
                wrong += pixel_at(&found, at % right.width, at / right.width) !=
                         pixel_at(&right, at % right.width, at / right.width);
            assert_int_equal(wrong, 0);
        }
        page_close(quick);
        page_close(full);
    }
}

static void a_row_is_found_far_from_its_neighbours(void **state) {
    page *p = *state;
    static const char *const ways[] = {"position: absolute; top: 0", "position: fixed; top: 0",
                                       "position: relative; top: -1534px", "transform: translateY(-1534px)"};
    fl_node *list = add_rows(p, "div", "margin-top: 1000px");
    for (size_t i = 0; i < FL_COUNT_OF(ways); i++) {
        fl_node_set_attribute(list->last_child, "style", ways[i]);
        assert_ptr_equal(fl_document_element_at(p->document, 30, 3), list->last_child);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_marked_give_the_time_and_pixels_of_a_full_walk),
        BARE_PAGE_TEST(a_row_is_found_far_from_its_neighbours),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
