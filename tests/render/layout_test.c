/* Where boxes go. The rectangles given to assert_boxes() are those of Chromium's getBoundingClientRect(). */
#include "frameloop/layout.h"
#include "frameloop/scroll.h"
#include "render/page.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MOST_ELEMENTS = 8 };

typedef struct {
    const char *at;
    fl_node *elements[MOST_ELEMENTS];
    size_t count;
} tree_reader;

static const char *read_until(tree_reader *reader, const char *stops) {
    static char text[128];
    int length = (int)strcspn(++reader->at, stops);
    snprintf(text, sizeof text, "%.*s", length, reader->at);
    reader->at += length;
    return text;
}

static void read_elements(tree_reader *reader, fl_node *parent) {
    for (; *reader->at == '['; reader->at++) {
        assert_true(reader->count < MOST_ELEMENTS);
        fl_node *element = reader->elements[reader->count++] = page_add(parent, read_until(reader, "|[]"));
        if (*reader->at == '|')
            fl_node_set_text(element, read_until(reader, "[]"));
        read_elements(reader, element);
    }
}

static double tenths(float length) {
    return round(length * 10.0) / 10 + 0.0; /* the sum turns -0 into 0 */
}

static void log_bounds(page *p, fl_node *element, const char *end) {
    fl_rect r = fl_node_bounds(element);
    page_log(p, "%g,%g %gx%g%s", tenths(r.x), tenths(r.y), tenths(r.width), tenths(r.height), end);
}

/* An element of `tree` is "[declarations|text children]". Characters are 12 wide, and lines 23 high. */
static void assert_boxes(page *p, const char *tree, const char *expected) {
    fl_node_set_text(p->body, "");
    fl_node_set_styles(p->body, "margin: 0; font-family: Liberation Mono; font-size: 20px");
    tree_reader reader = {.at = tree};
    read_elements(&reader, p->body);
    for (size_t i = 0; i < reader.count; i++)
        log_bounds(p, reader.elements[i], i + 1 < reader.count ? ";" : "");
    assert_log(p, expected);
}

static void blocks_stack_and_fill_their_container(void **state) {
    assert_boxes(*state, "[height:10px][height:20px;width:50%]", "0,0 800x10; 0,10 400x20");
    assert_boxes(*state, "[padding:1px 2px 3px 4px;width:100px[height:10px]]", "0,0 106x14; 4,1 100x10");
    assert_boxes(*state, "[width:100px;height:30px;padding:20px;box-sizing:border-box]", "0,0 100x40");
    assert_boxes(*state, "[width:100px;margin:0 auto][width:100px;margin-left:auto][width:900px;margin:auto]",
                 "350,0 100x0; 700,0 100x0; 0,0 900x0");
    assert_boxes(*state, "[height:100px[height:25%]][[height:25%]]",
                 "0,0 800x100; 0,0 800x25; 0,100 800x0; 0,100 800x0");
    assert_boxes(*state, "[padding:5%;margin:0 10%]", "80,0 640x80");
    assert_boxes(*state, "[font-size:2em;width:2em;height:1rem[font-size:50%;width:1em;height:10vh]]",
                 "0,0 80x16; 0,0 20x60");
    assert_boxes(*state, "[height:5px;display:none[height:5px]][height:7px]", "0,0 0x0; 0,0 0x0; 0,0 800x7");
    assert_boxes(*state, "[position:relative;left:5px;right:50px;bottom:3px;height:9px][height:1px]",
                 "5,-3 800x9; 0,9 800x1");
}

static void adjoining_margins_collapse(void **state) {
    assert_boxes(*state, "[height:10px;margin:20px 0][height:10px;margin:30px 0]",
                 "0,20 800x10; 0,60 800x10");
    assert_boxes(*state, "[height:10px;margin:20px 0][height:10px;margin:-5px 0][margin:-8px 0;height:1px]",
                 "0,20 800x10; 0,45 800x10; 0,47 800x1");
    assert_boxes(*state, "[margin-top:10px[margin:25px 0;height:10px]][height:1px]",
                 "0,25 800x10; 0,25 800x10; 0,60 800x1");
    assert_boxes(*state, "[height:1px][margin:10px 0 30px][margin-top:20px;height:1px]",
                 "0,0 800x1; 0,11 800x0; 0,31 800x1");
    assert_boxes(*state, "[padding:1px 0[margin:25px 0;height:10px]]", "0,0 800x62; 0,26 800x10");
    assert_boxes(*state, "[height:20px[margin-bottom:50px;height:10px]][height:1px]",
                 "0,0 800x20; 0,0 800x10; 0,20 800x1");
    assert_boxes(*state, "[position:absolute;margin:5px[margin:10px;width:1px;height:1px]]",
                 "5,5 21x21; 15,15 1x1");
}

static void absolute_boxes_are_placed_against_their_containing_block(void **state) {
    assert_boxes(*state, "[margin:50px[position:absolute;right:10px;bottom:10%;width:20px;height:30px]]",
                 "50,50 700x0; 770,510 20x30");
    assert_boxes(*state,
                 "[position:relative;margin:50px;padding:5px;height:90px[[position:absolute;inset:10%]]]",
                 "50,50 700x100; 55,55 690x0; 120,60 560x80");
    assert_boxes(*state, "[transform:scale(1);margin:50px;height:40px[position:absolute;inset:0]]",
                 "50,50 700x40; 50,50 700x40");
    assert_boxes(*state,
                 "[height:10px;margin-bottom:7px][position:absolute;width:5px;height:5px][height:1px]",
                 "0,0 800x10; 0,17 5x5; 0,17 800x1");
    assert_boxes(*state, "[position:absolute;inset:0;margin:auto;width:100px;height:700px]",
                 "350,-50 100x700");
    assert_boxes(*state, "[position:absolute;inset:0;margin:auto;width:900px;height:100px]", "0,250 900x100");
    assert_boxes(*state, "[position:absolute;left:10px;right:10px;width:50px;top:0]", "10,0 50x0");
    assert_boxes(*state, "[position:absolute;top:15px;bottom:700px;margin:-7px;width:9px]", "-7,8 9x14");
    assert_boxes(*state,
                 "[position:absolute|aa bbb][position:absolute;left:750px|aa "
                 "bbb][position:absolute;left:790px|aa bbb]",
                 "0,0 72x23; 750,0 50x46; 790,0 36x46");
}

static void text_wraps_between_words(void **state) {
    assert_boxes(*state, "[width:97px|aa bbb c][width:96px|aa bbb c]", "0,0 97x23; 0,23 96x23");
    assert_boxes(*state, "[width:10px|aaaa b]", "0,0 10x46");
    assert_boxes(*state, "[width:40px|aa-bb]", "0,0 40x46");
    assert_boxes(*state, "[width:10px;white-space:nowrap|aa bbb c]", "0,0 10x23");
    assert_boxes(*state, "[position:absolute|  a \n  b  ]", "0,0 36x23");
    assert_boxes(*state, "[position:absolute;white-space:pre|a\n\nb  \n]", "0,0 36x69");
    assert_boxes(*state, "[position:absolute;white-space:pre|abc\na\t\tb]", "0,0 204x46");
    assert_boxes(*state, "[| ][|]", "0,0 800x0; 0,0 800x0");
    assert_boxes(*state, "[line-height:1.5|a[font-size:10px|b]][line-height:150%[font-size:10px|b]]",
                 "0,0 800x45; 0,30 800x15; 0,45 800x30; 0,45 800x30");
    assert_boxes(*state, "[font-size:0;line-height:10px|a]", "0,0 800x10");
    assert_boxes(*state, "[|a[margin:5px 0|b]]", "0,0 800x51; 0,28 800x23");
    assert_boxes(*state,
                 "[position:absolute;font-family:Liberation  "
                 "Sans|Wave][position:absolute;font-family:Liberation Sans;font-weight:bold|Wave]",
                 "0,0 50.4x23; 0,0 51.5x23");
}

static void flex_items_share_the_main_axis(void **state) {
    assert_boxes(*state, "[display:flex;[flex:1][flex:2;max-width:100px][flex:3]]",
                 "0,0 800x0; 0,0 175x0; 175,0 100x0; 275,0 525x0");
    assert_boxes(*state, "[display:flex;width:100px[flex:0 1 100px][flex:0 3 100px;padding:0 10px]]",
                 "0,0 100x0; 0,0 70x0; 70,0 30x0");
    assert_boxes(*state, "[display:flex;[flex:0.25][flex:0.25]]", "0,0 800x0; 0,0 200x0; 200,0 200x0");
    assert_boxes(
        *state,
        "[display:flex;width:60px[flex:1|aaaa][flex:1;min-width:0|aaaa][flex:1;overflow:hidden|aaaa]]",
        "0,0 60x23; 0,0 48x23; 48,0 6x23; 54,0 6x23");
    assert_boxes(*state, "[display:flex;flex-direction:column;min-height:100px[flex:1[height:50%]][|a]]",
                 "0,0 800x100; 0,0 800x77; 0,0 800x0; 0,77 800x23");
    assert_boxes(*state, "[display:flex;flex-direction:column;height:100px[flex:1[height:50%]][|a]]",
                 "0,0 800x100; 0,0 800x77; 0,0 800x38.5; 0,77 800x23");
    assert_boxes(
        *state, "[display:flex;gap:10px[width:20px;order:1][width:30px;margin-left:auto][width:5%;order:-1]]",
        "0,0 800x0; 780,0 20x0; 740,0 30x0; 0,0 40x0");
    assert_boxes(*state, "[display:flex;height:40px[aspect-ratio:2][float:left|a]]",
                 "0,0 800x40; 0,0 80x40; 80,0 12x40");
}

static void flex_lines_wrap_and_align(void **state) {
    assert_boxes(*state,
                 "[display:flex;flex-wrap:wrap;width:100px;height:100px[width:60px][width:60px;height:20px]]",
                 "0,0 100x100; 0,0 60x40; 0,40 60x20");
    assert_boxes(*state,
                 "[display:flex;flex-flow:column wrap-reverse;height:30px;align-content:center[|a][|bb]]",
                 "0,0 800x30; 406,0 12x23; 382,0 24x23");
    assert_boxes(
        *state,
        "[display:flex;flex-direction:row-reverse;justify-content:space-evenly[width:100px][width:400px]]",
        "0,0 800x0; 600,0 100x0; 100,0 400x0");
    assert_boxes(*state,
                 "[display:flex;width:10px;justify-content:space-around[flex:0 0 "
                 "30px]][display:flex;width:10px;justify-content:center[flex:0 0 30px]]",
                 "0,0 10x0; 0,0 30x0; 0,0 10x0; -10,0 30x0");
    assert_boxes(*state,
                 "[display:flex;align-items:baseline[padding-top:9px|a][font-size:40px|b][height:5px][align-"
                 "self:center|c]]",
                 "0,0 800x45; 0,7 12x32; 12,0 24x45; 36,28 0x5; 36,11 12x23");
    assert_boxes(*state, "[display:flex;[height:50px][[height:50%]][margin:auto|a]]",
                 "0,0 800x50; 0,0 0x50; 0,0 0x50; 0,0 0x25; 394,13.5 12x23");
    assert_boxes(*state,
                 "[display:flex;height:50px;justify-content:end;align-items:center[position:absolute|a]]",
                 "0,0 800x50; 788,13.5 12x23");
    assert_boxes(*state, "[display:flex;justify-content:center|aa[|b]]", "0,0 800x23; 406,0 12x23");
}

static void flex_containers_fit_their_items(void **state) {
    assert_boxes(*state, "[display:inline-flex;gap:5px[|aa][flex:0 0 50px|b]]",
                 "0,0 79x23; 0,0 24x23; 29,0 50x23");
    assert_boxes(*state, "[display:flex;flex-wrap:wrap;width:min-content[|aa][|bbb]]",
                 "0,0 36x46; 0,0 24x23; 0,23 36x23");
    assert_boxes(*state, "[display:flex;flex-flow:column wrap;float:left;height:30px[|aa][|bbb]]",
                 "0,0 60x30; 0,0 24x23; 24,0 36x23");
    assert_boxes(*state, "[|a[display:inline-flex;flex-direction:column[|b][|c]]]",
                 "0,0 800x46; 12,0 12x46; 12,0 12x23; 12,23 12x23");
}

static void floats_push_lines_and_formatting_contexts_aside(void **state) {
    assert_boxes(
        *state,
        "[width:100px[float:left;width:60px;height:10px][float:right;width:60px;height:10px][clear:both]]",
        "0,0 100x20; 0,0 60x10; 40,10 60x10; 0,20 100x0");
    assert_boxes(*state, "[[float:left;width:50px;height:30px][overflow:hidden;margin:0 -5px 0 20px|a][|b]]",
                 "0,0 800x46; 0,0 50x30; 50,0 750x23; 0,23 800x23");
    assert_boxes(*state, "[width:100px[float:left;width:80px;height:30px][|aaa]]",
                 "0,0 100x53; 0,0 80x30; 0,0 100x53");
    assert_boxes(*state, "[display:flow-root[float:left;height:30px;margin:5px]]", "0,0 800x40; 5,5 0x30");
}

static void sizes_obey_their_limits(void **state) {
    assert_boxes(*state, "[width:50px;min-width:80px;max-width:60px;max-height:5px|a]", "0,0 80x5");
    assert_boxes(*state, "[[min-height:calc(50% + 7px)]]", "0,0 800x7; 0,0 800x7");
    assert_boxes(*state, "[width:fit-content;margin:auto|aa bb]", "370,0 60x23");
    assert_boxes(*state, "[width:24px;aspect-ratio:4|a][height:10px;aspect-ratio:4]",
                 "0,0 24x23; 0,23 40x10");
}

static void what_overflows_can_be_scrolled_to(void **state) {
    page *p = *state;
    fl_node *box = page_add(p->body, "width: 100px; height: 50px; padding: 5px; overflow: auto");
    fl_node *inner = page_add(box, "height: 80px; margin: 10px 0");
    const char *const changes[] = {"", "transform: translate(40px, 100px)", "transform: none",
                                   "position: absolute; width: 1px"};
    for (size_t i = 0; i < FL_COUNT_OF(changes); i++) {
        fl_node_set_styles(inner, changes[i]);
        fl_point size = fl_node_scroll_size(box);
        page_log(p, "%gx%g", size.x, size.y);
    }
    assert_log(p, "110x110 145x195 110x110 110x60");
}

static void bounds_follow_transforms(void **state) {
    assert_boxes(*state, "[width:100px;height:50px;transform:translate(10px,50%)]", "10,25 100x50");
    assert_boxes(*state, "[width:100px;height:50px;transform:rotate(0.25turn)]", "25,-25 50x100");
    assert_boxes(*state,
                 "[width:100px;height:50px;transform:scale(2) "
                 "translateX(10px)[height:10px;transform:translateY(5px)]]",
                 "-30,-25 200x100; -30,-15 200x20");
    assert_boxes(*state, "[width:100px;height:100px;transform:rotate(45deg)]", "-20.7,-20.7 141.4x141.4");
}

static void the_root_has_margins_and_can_contain_absolute_boxes(void **state) {
    page *p = *state;
    fl_node_set_styles(fl_document_root(p->document), "margin: 1rem; font-size: 10px; height: 100px");
    assert_boxes(p, "[][position:absolute;inset:0]", "10,10 780x0; 0,0 800x600");
    fl_node_set_style(fl_document_root(p->document), "position", "relative");
    assert_boxes(p, "[position:absolute;inset:0]", "10,10 780x100");
}

static void bounds_are_relative_to_the_viewport(void **state) {
    page *p = *state;
    fl_node *tall = page_add(p->body, "height: 1000px");
    fl_node_scroll_to(fl_document_root(p->document), (fl_point){0, 5000}, FL_SCROLL_INSTANT);
    log_bounds(p, tall, "");
    assert_log(p, "8,-408 784x1000");
}

static void a_removed_element_has_no_box(void **state) {
    page *p = *state;
    fl_node *element = fl_node_retain(page_add(p->body, "height: 10px"));
    log_bounds(p, element, ";");
    fl_node_remove(element);
    log_bounds(p, page_add(element, "height: 10px"), ";");
    log_bounds(p, p->body, "");
    fl_node_release(element);
    assert_log(p, "8,8 784x10; 0,0 0x0; 8,8 784x0");
}

static void percentages_of_percentages_stay_finite(void **state) {
    page *p = *state;
    fl_node *element = p->body;
    for (int i = 0; i < 20; i++)
        element = page_add(element, "width: 1e7%; padding-top: 1e7%");
    assert_float_equal(fl_node_bounds(element).width, 33554428, 16);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PAGE_TEST(blocks_stack_and_fill_their_container),
        PAGE_TEST(adjoining_margins_collapse),
        PAGE_TEST(absolute_boxes_are_placed_against_their_containing_block),
        PAGE_TEST(text_wraps_between_words),
        PAGE_TEST(flex_items_share_the_main_axis),
        PAGE_TEST(flex_lines_wrap_and_align),
        PAGE_TEST(flex_containers_fit_their_items),
        PAGE_TEST(floats_push_lines_and_formatting_contexts_aside),
        PAGE_TEST(sizes_obey_their_limits),
        PAGE_TEST(what_overflows_can_be_scrolled_to),
        PAGE_TEST(bounds_follow_transforms),
        PAGE_TEST(the_root_has_margins_and_can_contain_absolute_boxes),
        PAGE_TEST(bounds_are_relative_to_the_viewport),
        PAGE_TEST(a_removed_element_has_no_box),
        PAGE_TEST(percentages_of_percentages_stay_finite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
