/* What is drawn, and how much of it is drawn again. */
#include "frameloop/canvas.h"
#include "frameloop/controls.h"
#include "frameloop/scroll.h"
#include "render/page.h"

#include <stdlib.h>
#include <string.h>

static int damaged_area(page *p) {
    page_settle(p);
    fl_pixels pixels = page_pixels(p);
    int area = 0;
    for (size_t i = 0; i < pixels.damage_count; i++)
        area += pixels.damage[i].width * pixels.damage[i].height;
    return area;
}

/* Logs where the colour changes along a row of pixels. */
static void log_row(page *p, int y) {
    page_settle(p);
    fl_pixels pixels = page_pixels(p);
    for (int x = 0; x < pixels.width; x++)
        if (x == 0 || pixel_at(&pixels, x, y) != pixel_at(&pixels, x - 1, y))
            page_log(p, "%d:%06x", x, pixel_at(&pixels, x, y));
}

static void a_small_move_damages_little(void **state) {
    page *p = *state;
    fl_node *card = page_add(p->body, "height: 500px; padding: 20px; background: blue; border-radius: 9px");
    fl_node *ball = page_add(card, "width: 10px; height: 10px; background: red; transform: scale(1)");
    fl_node_set_text(page_add(card, "margin-top: 300px"), "a label that stays");
    assert_int_equal(damaged_area(p), 800 * 600);
    assert_int_equal(damaged_area(p), 0);
    fl_node_set_style(ball, "transform", "translateX(3.5px)");
    assert_in_range(damaged_area(p), 14 * 10, 64 * 64);
    fl_node_set_style(ball, "transform", "translate(700px, 450px)");
    assert_in_range(damaged_area(p), 2 * 10 * 10, 2 * 64 * 64);
    fl_node_set_style(ball, "margin-left", "2px");
    assert_in_range(damaged_area(p), 12 * 10, 64 * 64);
}

static void a_canvas_damages_only_where_it_has_ink(void **state) {
    page *p = *state;
    fl_node *element = fl_node_add_element(p->body, "canvas", NULL);
    fl_node_set_attribute(element, "width", "400");
    fl_node_set_attribute(element, "height", "300");
    fl_node_set_style(element, "width", "800px");
    fl_canvas *canvas = fl_canvas_of(element);
    fl_canvas_set_ink(canvas, FL_FILL, 0xFF0000FF, NULL);
    damaged_area(p);
    for (int x = 0; x < 400; x += 37) {
        fl_canvas_clear_rect(canvas, (fl_canvas_box){0, 0, 400, 300});
        fl_canvas_draw_rect(canvas, FL_FILL, (fl_canvas_box){x, 100, 10, 10});
        assert_in_range(damaged_area(p), 20 * 20, 12 * 64 * 64);
        assert_int_equal(page_pixel(p, 2 * x + 10, 210), RED);
        assert_int_equal(page_pixel(p, x ? 2 * (x - 37) + 10 : 50, 210), WHITE);
    }
}

/* A red canvas whose ink is now a blue gradient of that length. */
static fl_canvas *add_canvas_with_gradient(page *p, double length) {
    fl_canvas *canvas = fl_canvas_of(fl_node_add_element(p->body, "canvas", NULL));
    fl_canvas_set_ink(canvas, FL_FILL, 0xFF0000FF, NULL);
    fl_canvas_draw_rect(canvas, FL_FILL, (fl_canvas_box){0, 0, 40, 40});
    fl_shader *gradient = fl_shader_linear(0, 0, length, 0);
    fl_shader_add_stop(gradient, 0, 0x0000FFFF);
    fl_shader_add_stop(gradient, 1, 0x0000FFFF);
    fl_canvas_set_ink(canvas, FL_FILL, 0, gradient);
    fl_shader_release(gradient);
    return canvas;
}

static void a_gradient_of_no_length_paints_nothing(void **state) {
    page *p = *state;
    fl_canvas_draw_rect(add_canvas_with_gradient(p, 0), FL_FILL, (fl_canvas_box){10, 0, 10, 40});
    log_row(p, 20);
    assert_log(p, "0:ff0000 40:ffffff");
}

static void source_in_clears_beyond_a_faded_gradient(void **state) {
    page *p = *state;
    fl_canvas *canvas = add_canvas_with_gradient(p, 40);
    fl_canvas_settings *settings = fl_canvas_get_settings(canvas);
    settings->alpha = 0.6;
    while (strcmp(fl_canvas_operations[settings->operation], "source-in") != 0)
        settings->operation++;
    fl_canvas_draw_rect(canvas, FL_FILL, (fl_canvas_box){10, 0, 10, 40});
    log_row(p, 20);
    assert_log(p, "0:ffffff 10:6666ff 20:ffffff");
}

static void positioned_boxes_are_drawn_above_the_flow(void **state) {
    page *p = *state;
    page_add(p->body, "position: absolute; width: 10px; height: 5px; background: red");
    page_add(p->body, "width: 20px; height: 5px; background: blue");
    log_row(p, 0);
    assert_log(p, "0:ff0000 10:0000ff 20:ffffff");
}

static void opacity_fades_an_element_and_its_children_as_one(void **state) {
    page *p = *state;
    fl_node *group = page_add(p->body, "opacity: 0.2; width: 100px; background: blue");
    page_add(group, "width: 70px; height: 5px; background: red");
    log_row(p, 0);
    assert_log(p, "0:ffcccc 70:ccccff 100:ffffff");
}

static void boxes_that_touch_at_a_fraction_of_a_pixel_leave_no_gap(void **state) {
    page *p = *state;
    page_add(p->body, "position: absolute; left: 0.4px; width: 10.4px; height: 5px; background: red");
    page_add(p->body, "position: absolute; left: 10.8px; width: 10.6px; height: 5px; background: blue");
    log_row(p, 0);
    assert_log(p, "0:ff0000 11:0000ff 21:ffffff");
}

static void a_translation_by_half_a_pixel_blends_both_edges(void **state) {
    page *p = *state;
    page_add(p->body, "width: 10px; height: 5px; background: black; transform: translateX(0.5px)");
    page_settle(p);
    assert_in_range(page_pixel(p, 0, 0) & 0xFF, 0x7F, 0x80);
    assert_in_range(page_pixel(p, 10, 0) & 0xFF, 0x7F, 0x80);
}

static void radii_round_the_corners(void **state) {
    page *p = *state;
    page_add(p->body, "width: 100px; height: 100px; background: red; border-radius: 999px 0");
    page_settle(p);
    assert_int_equal(page_pixel(p, 28, 28), WHITE); /* the arc crosses the diagonal at 29.3 */
    assert_int_equal(page_pixel(p, 30, 30), RED);
    assert_int_equal(page_pixel(p, 98, 1), RED);
}

static void text_is_drawn_in_its_colour_and_aligned(void **state) {
    page *p = *state;
    fl_node *line = page_add(p->body, "font-family: DejaVu Sans Mono; font-size: 40px; color: red");
    fl_node_set_text(line, "\u2588"); /* a full block, 24 wide */
    static const char *const sides[] = {"left", "center", "right"};
    for (int side = 0; side < 3; side++) {
        fl_node_set_style(line, "text-align", sides[side]);
        page_settle(p);
        for (int place = 0; place < 3; place++)
            assert_int_equal(page_pixel(p, 12 + place * 388, 20), place == side ? RED : WHITE);
    }
}

static void the_background_of_the_root_takes_the_page_from_that_of_the_body(void **state) {
    page *p = *state;
    fl_node_set_styles(p->body, "position: relative; width: 10px; height: 5px; background: red");
    log_row(p, 0);
    assert_log(p, "0:ff0000");
    fl_node_set_style(fl_document_root(p->document), "background", "blue");
    log_row(p, 300);
    log_row(p, 0);
    assert_log(p, "0:0000ff 0:ff0000 10:0000ff");
}

static void a_box_of_millions_of_pixels_is_drawn_at_both_ends(void **state) {
    page *p = *state;
    page_add(p->body, "width: 10px; height: 10000000px; background: red");
    log_row(p, 599);
    fl_node_scroll_to(fl_document_node(p->document), (fl_point){0, 1e7F}, FL_SCROLL_INSTANT);
    log_row(p, 0);
    assert_log(p, "0:ff0000 10:ffffff 0:ff0000 10:ffffff");
}

static void a_wild_transform_spoils_no_other_box(void **state) {
    static const char *const transforms[] = {
        "scale(0)", "scale(5000, 1e-9)", "scale(9000)", "translateX(-1e9px) scale(1e3)",
        "scale(1e9) scale(1e9) scale(1e9) scale(1e9) scale(1e9) scale(1e9) rotate(9deg)"};
    page *p = *state;
    fl_node *wild = page_add(p->body, "position: absolute; opacity: 0.5; width: 90px");
    fl_node_set_text(wild, "    .");
    page_add(p->body, "position: absolute; left: 400px; width: 9px; height: 9px; background: blue");
    for (size_t i = 0; i < FL_COUNT_OF(transforms); i++) {
        assert_int_equal(fl_node_set_style(wild, "transform", transforms[i]), FL_OK);
        fl_node_set_style(p->body, "background", i % 2 ? "white" : "red"); /* so that all is drawn again */
        page_settle(p);
        assert_int_equal(page_pixel(p, 404, 4), BLUE);
    }
}

static void wild_decorations_spoil_no_other_box(void **state) {
    static const char *const styles[] = {
        "box-shadow: 0 0 1e30px 1e30px red, inset 1e9px 0 1e9px red, 0 0 0.001px -1e9px red",
        "border: 1e7px dotted red; border-radius: 1e9px; outline: 1e9px dashed; outline-offset: -1e9px",
        "height: 3e7px; border: 1px dashed; border-left-color: red; overflow: hidden; border-radius: 50%",
        "background: radial-gradient(at 1e30px -1e30px, red 1e30px, blue), linear-gradient(1e30deg, red "
        "-1e30%, blue)",
        "width: 0.1px; height: 0.1px; border: 200px solid #0001; background: linear-gradient(red, blue)",
        "font-size: 9000px; text-shadow: 0 0 1e9px red; text-decoration: underline",
        "transform: scale(0.001) rotate(1deg); width: 1e6px; height: 1e6px; border: 1px dotted; box-shadow: "
        "0 0 9px"};
    page *p = *state;
    page_add(p->body, "position: fixed; z-index: 1; left: 400px; width: 9px; height: 9px; background: blue");
    for (size_t i = 0; i < FL_COUNT_OF(styles); i++) {
        fl_node *wild = page_add(p->body, styles[i]);
        fl_node_set_text(wild, "@");
        page_settle(p);
        assert_int_equal(page_pixel(p, 404, 4), BLUE);
        fl_node_remove(wild);
    }
}

static void a_change_of_an_ancestor_s_underline_reaches_the_text(void **state) {
    page *p = *state;
    fl_node *outer =
        page_add(p->body, "font: 20px/24px DejaVu Sans; white-space: pre; text-decoration: underline red");
    fl_node_set_text(page_add(page_add(outer, ""), ""), "    ");
    page_settle(p);
    int y = 0;
    while (y < 30 && page_pixel(p, 5, y) != RED)
        y++;
    assert_in_range(y, 19, 23);
    fl_node_set_style(outer, "text-decoration-color", "blue");
    page_settle(p);
    assert_int_equal(page_pixel(p, 5, y), BLUE);
}

static void a_button_follows_the_mouse(void **state) {
    page *p = *state;
    fl_node_add_element(p->body, "button", "display: block; width: 40px; height: 20px");
    log_row(p, 10);
    assert_log(p, "0:767676 1:efefef 39:767676 40:ffffff");
    page_send(p, (fl_input){.type = FL_INPUT_MOUSE_MOVE, .x = 5, .y = 5});
    log_row(p, 10);
    assert_log(p, "0:4f4f4f 1:e5e5e5 39:4f4f4f 40:ffffff");
}

static void a_field_keeps_its_caret_in_view(void **state) {
    page *p = *state;
    fl_node *field = fl_node_add_element(p->body, "input",
                                         "display: block; width: 50px; border: 0; padding: 0 4px;"
                                         "outline: 0; color: red; font: 20px Liberation Mono");
    page_click(p, 10, 10);
    log_row(p, 10);
    assert_log(p, "0:ffffff 4:ff0000 5:ffffff");
    fl_control_set_value(field, "  ");
    log_row(p, 10);
    assert_log(p, "0:ffffff 28:ff0000 29:ffffff");
    fl_control_set_value(field, "          ");
    page_settle(p);
    assert_true(page_pixel(p, 53, 10) == RED || page_pixel(p, 54, 10) == RED);
}

static bool keep_start(const void *bytes, size_t size, void *data) {
    char *start = data;
    if (!*start && size >= 4)
        memcpy(start, bytes, 4);
    return true;
}

static bool refuse(const void *bytes, size_t size, void *data) {
    (void)bytes, (void)size, (void)data;
    return false;
}

static void a_png_is_written_or_its_failure_reported(void **state) {
    page *p = *state;
    char start[5] = "";
    assert_int_equal(fl_compositor_write_png(fl_document_compositor(p->document), refuse, NULL), FL_ERROR_IO);
    assert_int_equal(fl_compositor_write_png(fl_document_compositor(p->document), keep_start, start), FL_OK);
    assert_string_equal(start, "\x89PNG");
}

/* The greatest difference in a channel between two squares of 384 pixels that lie side by side. */
static int difference_of_halves(page *p) {
    page_settle(p);
    fl_pixels pixels = page_pixels(p);
    int most = 0;
    for (int i = 0; i < 384 * 384; i++) {
        uint32_t left = pixel_at(&pixels, i % 384, i / 384),
                 right = pixel_at(&pixels, 384 + i % 384, i / 384);
        for (int shift = 0; shift < 24; shift += 8) {
            int difference = abs((int)(left >> shift & 0xFF) - (int)(right >> shift & 0xFF));
            most = difference > most ? difference : most;
        }
    }
    return most;
}

/* One corner that is a little different sends a box to cairo. */
static void boxes_look_the_same_with_and_without_cairo(void **state) {
    static const char *const transforms[] = {"scale(1.13)", "scale(0.7)", "rotate(17deg)", "rotate(90deg)",
                                             "scale(-1.2, 1.2)"};
    static const char *const looks[][2] = {
        {"background-color", "blue"},
        {"background-image", "linear-gradient(70deg, red, white 40% 60%, #00f8)"},
        {"background-image", "radial-gradient(white 20%, teal)"},
        {"border", "3px solid red"},
        {"box-shadow", "4px 6px 12px 2px black"}};
    page *p = *state;
    fl_node *boxes[] = {page_add(p->body, "left: 90px; border-radius: 12px"),
                        page_add(p->body, "left: 474px; border-radius: 12px 12px 12px 12.01px")};
    for (size_t i = 0; i < FL_COUNT_OF(transforms) * FL_COUNT_OF(looks); i++) {
        for (size_t k = 0; k < 2; k++) {
            fl_node_set_style(boxes[k], "position", "absolute");
            fl_node_set_style(boxes[k], "top", "140px");
            fl_node_set_style(boxes[k], "padding", "45px 100px");
            fl_node_set_style(boxes[k], "transform", transforms[i / FL_COUNT_OF(looks)]);
            fl_node_set_style(boxes[k], "background", "none");
            fl_node_set_style(boxes[k], "border", "none");
            fl_node_set_style(boxes[k], "box-shadow", "none");
            fl_node_set_style(boxes[k], looks[i % FL_COUNT_OF(looks)][0], looks[i % FL_COUNT_OF(looks)][1]);
        }
        assert_in_range(difference_of_halves(p), 0, 40);
        assert_int_equal(page_pixel(p, 190, 185), i % FL_COUNT_OF(looks) ? WHITE : BLUE);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        BARE_PAGE_TEST(a_small_move_damages_little),
        BARE_PAGE_TEST(a_canvas_damages_only_where_it_has_ink),
        BARE_PAGE_TEST(a_gradient_of_no_length_paints_nothing),
        BARE_PAGE_TEST(source_in_clears_beyond_a_faded_gradient),
        BARE_PAGE_TEST(positioned_boxes_are_drawn_above_the_flow),
        BARE_PAGE_TEST(opacity_fades_an_element_and_its_children_as_one),
        BARE_PAGE_TEST(boxes_that_touch_at_a_fraction_of_a_pixel_leave_no_gap),
        BARE_PAGE_TEST(a_translation_by_half_a_pixel_blends_both_edges),
        BARE_PAGE_TEST(radii_round_the_corners),
        BARE_PAGE_TEST(boxes_look_the_same_with_and_without_cairo),
        BARE_PAGE_TEST(text_is_drawn_in_its_colour_and_aligned),
        BARE_PAGE_TEST(the_background_of_the_root_takes_the_page_from_that_of_the_body),
        BARE_PAGE_TEST(a_box_of_millions_of_pixels_is_drawn_at_both_ends),
        BARE_PAGE_TEST(a_wild_transform_spoils_no_other_box),
        BARE_PAGE_TEST(wild_decorations_spoil_no_other_box),
        BARE_PAGE_TEST(a_change_of_an_ancestor_s_underline_reaches_the_text),
        BARE_PAGE_TEST(a_button_follows_the_mouse),
        BARE_PAGE_TEST(a_field_keeps_its_caret_in_view),
        BARE_PAGE_TEST(a_png_is_written_or_its_failure_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
