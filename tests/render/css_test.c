/* Which declarations are taken, which are refused, and what they mean. */
#include "render/page.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    const char *property, *value;
} declaration;

/* clang-format off */
static const declaration valid[] = {
    {"width", "0"}, {"WIDTH", " 1.5E2PX "}, {"width", "+.5em"}, {"width", "/* a */ 5% /* b"}, {"height", "Auto"},
    {"height", "1e999vh"}, {"left", "-2rem"}, {"top", "inherit"}, {"inset", "1px auto"}, {"margin", "initial"},
    {"margin", "1px -2vw 3% auto"}, {"padding", "1px 2px 3px"}, {"border-radius", "50% 0"}, {"opacity", "-3"},
    {"position", "absolute"}, {"display", "none"}, {"white-space", "pre"}, {"line-height", "1.2"},
    {"font-size", "150%"}, {"font-weight", "bold"}, {"font-weight", "1000"}, {"color", "currentColor"},
    {"font-family", "'DejaVu Sans', Liberation Serif, serif"}, {"background", "rgba(1, 2, 3, 50%)"},
    {"background", "hsl(1turn 5% 9% / .5)"}, {"background-color", "#AbC8"}, {"transform", "none"},
    {"transform", "translate(1px, -5%)rotate(0) scale(2, -1)"}, {"transform", "rotate(1rad"},
    {"transform", "scale(1) scale(2) scale(3) scale(4) scale(5) scale(6) scale(7) scale(8) scaleY(9)"},
};

static const declaration invalid[] = {
    {"width", "10"}, {"width", "-1px"}, {"width", "10 px"}, {"width", "1.px"}, {"width", "1px 2px"},
    {"width", "1deg"}, {"width", "none"}, {"width", "1px;"}, {"width", "1px !important"}, {"padding", "auto"},
    {"padding", "1px -1px"}, {"margin", "1px 2px 3px 4px 5px"}, {"margin", "inherit 1px"}, {"margin", "1px,2px"},
    {"opacity", "1px"}, {"display", "0"}, {"position", "abs"}, {"line-height", "-1"}, {"font-weight", "0"},
    {"font-weight", "1001"}, {"font-family", "a,"}, {"font-family", "'a' b"}, {"font-family", "12"},
    {"color", "#12345"}, {"color", "#ggg"}, {"color", "0"}, {"color", "red1"}, {"color", "navyblue"},
    {"color", "rgb(1, 2)"}, {"color", "rgb(1, 2 3)"}, {"color", "rgb(1 2 3, 4)"}, {"color", "rgb(1px, 2, 3)"},
    {"color", "rgb(10%, 20, 30)"}, {"color", "hsl(120, 100, 50)"}, {"color", "hsl(10%, 50%, 50%)"},
    {"transform", "rotate(1)"}, {"transform", "translate(1)"}, {"transform", "translateX(1px, 2px)"},
    {"transform", "scale()"}, {"transform", "scale(1), scale(2)"}, {"transform", "scale(1) none"},
};
/* clang-format on */

static void assert_status(page *p, const declaration *rows, size_t count, fl_status expected) {
    for (size_t i = 0; i < count; i++)
        if (fl_node_set_style(p->body, rows[i].property, rows[i].value) != expected)
            fail_msg("%s: %s should give: %s", rows[i].property, rows[i].value, fl_status_text(expected));
}

static void valid_values_are_taken(void **state) {
    assert_status(*state, valid, FL_COUNT_OF(valid), FL_OK);
}

static void invalid_values_are_syntax_errors_and_change_nothing(void **state) {
    page *p = *state;
    assert_status(p, invalid, FL_COUNT_OF(invalid), FL_ERROR_SYNTAX);
    assert_false(fl_loop_is_alive(p->loop));
}

static void unknown_properties_are_unsupported(void **state) {
    static const declaration unknown[] = {{"widht", "1px"}, {"widths", ""}, {"", "1px"}};
    assert_status(*state, unknown, FL_COUNT_OF(unknown), FL_ERROR_UNSUPPORTED);
}

static void an_empty_value_removes_a_property(void **state) {
    page *p = *state;
    fl_node *element = page_add(p->body, "width: 10px; margin: 5px");
    assert_int_equal(fl_node_set_style(element, "width", ""), FL_OK);
    assert_float_equal(fl_node_bounds(element).width, 774, 0);
    assert_int_equal(fl_node_set_style(element, "margin", ""), FL_OK);
    assert_float_equal(fl_node_bounds(element).width, 784, 0);
}

static void a_list_goes_on_after_an_error_and_returns_the_first(void **state) {
    page *p = *state;
    assert_int_equal(fl_node_set_styles(p->body, ";; a: (;width: 1px;); height 5px; width: 7px; top: x"),
                     FL_ERROR_UNSUPPORTED);
    assert_float_equal(fl_node_bounds(p->body).width, 7, 0);
    assert_int_equal(fl_node_set_styles(p->body, "width:"), FL_ERROR_SYNTAX);
}

static void a_new_element_with_a_bad_declaration_stops_the_loop(void **state) {
    page *p = *state;
    fl_node_add_element(p->body, "div", "width: wide");
    assert_int_equal(fl_loop_status(p->loop), FL_ERROR_SYNTAX);
}

static void colours_reach_the_screen_over_white(void **state) {
    static const struct {
        const char *value;
        uint32_t pixel;
    } colours[] = {
        {"green", 0x008000},         {"gray", 0x808080},
        {"RebeccaPurple", 0x663399}, {"#1a3", 0x11AA33},
        {"#00000033", 0xCCCCCC},     {"rgb(300, -5, 1.5)", 0xFF0002},
        {"transparent", 0xFFFFFF},   {"rgb(100% 20 0 / 20%)", 0xFFD0CC},
        {"currentcolor", 0x000000},  {"hsl(-120, 100%, 50%)", 0x0000FF},
    };
    page *p = *state;
    for (size_t i = 0; i < FL_COUNT_OF(colours); i++) {
        assert_int_equal(fl_node_set_style(p->body, "background", colours[i].value), FL_OK);
        page_settle(p);
        assert_int_equal(page_pixel(p, 799, 599), colours[i].pixel);
    }
}

/* Replaces a few bytes with a piece of CSS, or with any byte. */
static void mutate(char *text, size_t size, uint64_t *random) {
    static const char *const pieces[] = {"",  "(",  ")",  ",",  "-",    "0",    "999", "e30", "e-30",
                                         "%", "\\", "/*", "\"", "\xC3", "rgb(", " ",   ";",   "#"};
    char byte[2] = {(char)(1 + test_random(random, 255))}, rest[256];
    size_t length = strlen(text), at = test_random(random, (uint32_t)length + 1);
    size_t end = at + test_random(random, 3);
    snprintf(rest, sizeof rest, "%s", text + (end < length ? end : length));
    const char *piece = test_random(random, 4) ? PICK_FROM(random, pieces) : byte;
    snprintf(text + at, size - at, "%s%.100s", piece, rest);
}

static void any_text_is_either_refused_or_drawn(void **state) {
    (void)state;
    page *p = page_open(NULL, &(fl_viewport){60, 60, 1});
    fl_node *element = page_add(p->body, "background: red");
    fl_node_set_text(element, "ab \xFF");
    page_settle(p);
    uint64_t random = 1;
    unsigned taken = 0;
    for (int i = 0; i < 20000; i++) {
        const declaration *row = &PICK_FROM(&random, valid);
        char text[256];
        snprintf(text, sizeof text, "%s", i % 8 ? row->value : "");
        for (uint32_t changes = 1 + test_random(&random, i % 8 ? 3 : 20); changes; changes--)
            mutate(text, sizeof text, &random);
        fl_status status = fl_node_set_style(element, row->property, text);
        assert_int_not_equal(fl_node_set_styles(element, text), FL_ERROR_MEMORY);
        if (status != FL_OK) {
            assert_int_equal(status, FL_ERROR_SYNTAX);
            assert_false(fl_loop_is_alive(p->loop));
            continue;
        }
        taken++;
        fl_node_set_style(element, "display", "");
        page_settle(p);
        page_pixels(p);
        fl_rect bounds = fl_node_bounds(element);
        assert_true(isfinite(bounds.x + bounds.y) && bounds.width >= 0 && bounds.height >= 0);
    }
    assert_in_range(taken, 1000, 10000);
    page_close(p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PAGE_TEST(valid_values_are_taken),
        PAGE_TEST(invalid_values_are_syntax_errors_and_change_nothing),
        PAGE_TEST(unknown_properties_are_unsupported),
        PAGE_TEST(an_empty_value_removes_a_property),
        PAGE_TEST(a_list_goes_on_after_an_error_and_returns_the_first),
        PAGE_TEST(a_new_element_with_a_bad_declaration_stops_the_loop),
        PAGE_TEST(colours_reach_the_screen_over_white),
        cmocka_unit_test(any_text_is_either_refused_or_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
