/* Text and lines, beyond what tests/cases/pages/text-*.html compare with Chromium. */
#include "layout/fonts.h"
#include "render/page.h"

#include <stdio.h>
#include <stdlib.h>

/* Each character is 12 px wide, to within 1/500, and each line 30 px high. */
#define MONO "font: 20px/30px 'Liberation Mono';"

static fl_node *add_text(page *p, const char *declarations, const char *text) {
    fl_node *element = page_add(p->body, declarations);
    fl_node_set_text(element, text);
    fl_node_bounds(element);
    return element;
}

static void assert_near(double value, double expected) {
    assert_between(value, expected - 0.1, expected + 0.1);
}

static size_t glyphs_of(const fl_node *text) {
    size_t count = 0;
    for (size_t i = 0; i < text->box.fragments.count; i++)
        count += text->box.fragments.items[i].glyph_count;
    return count;
}

static void fonts_start_only_for_text(void **state) {
    page *p = *state;
    fl_node *box = add_text(p, "height: 10px", " \n ");
    page_settle(p);
    assert_null(p->document->fonts);
    fl_node_set_text(box, "a");
    page_settle(p);
    assert_non_null(p->document->fonts);
}

static void changing_text_holds_memory_flat(void **state) {
    page *p = *state;
    fl_node *counter = add_text(p, MONO, "");
    size_t warm = 0;
    for (int i = 0; i < 6000; i++) {
        char text[32];
        snprintf(text, sizeof text, "%d fps", i);
        fl_node_set_text(counter, text);
        fl_node_bounds(counter);
        fl_text_line line;
        assert_true(fl_shape_line(p->document, counter->style, text, &line));
        assert_int_equal(line.glyphs.count, strlen(text));
        free(line.glyphs.items);
        if (i == 2000)
            warm = test_bytes_in_use();
    }
    assert_true(test_bytes_in_use() < warm + 100000);
    assert_in_range(g_hash_table_size(p->document->fonts->of_nodes.pieces), 1, 1000);
    assert_in_range(g_hash_table_size(p->document->fonts->of_canvases.pieces), 1, 1000);
}

static void a_log_shapes_only_its_new_line(void **state) {
    page *p = *state;
    GString *lines = g_string_new(NULL);
    for (int i = 0; i < 3000; i++)
        g_string_append_printf(lines, "frame %d\n", i);
    fl_node *log = add_text(p, MONO "white-space: pre", lines->str);
    const fl_piece *first = log->first_child->box.fragments.items[0].piece;
    fl_node_set_text(log, g_string_prepend(lines, "one more\n")->str);
    assert_near(fl_node_bounds(log).height, 3001 * 30);
    assert_ptr_equal(log->first_child->box.fragments.items[2].piece, first);
    assert_int_equal(g_hash_table_size(p->document->fonts->of_nodes.pieces), 3001);
    g_string_free(lines, true);
}

static void the_end_of_a_long_paragraph_is_exact(void **state) {
    GString *words = g_string_new(NULL);
    for (int i = 0; i < 100000; i++)
        g_string_append(words, "frame ");
    fl_node *paragraph = add_text(*state, MONO "width: 720px", words->str);
    const fl_box *text = &paragraph->first_child->box;
    assert_int_equal(text->fragments.count, 10000);
    const fl_fragment *last = &text->fragments.items[9999];
    assert_near(last->origin.x + last->glyphs[0].x, 0);
    assert_near(last->origin.x + last->glyphs[7].x, 7 * 12);
    assert_near(last->rect.width / 59, 12);
    g_string_free(words, true);
}

static void an_ellipsis_takes_the_place_of_what_overflows(void **state) {
    fl_node *box = add_text(*state, MONO "width: 100px; overflow: hidden; text-overflow: ellipsis",
                            "requestAnimationFrame");
    const fl_box *text = &box->first_child->box;
    assert_int_equal(text->fragments.count, 2);
    assert_int_equal(text->fragments.items[0].glyph_count, 7);
    assert_near(text->fragments.items[1].rect.x, 7 * 12);
    assert_near(text->rect.width, 21 * 12);
    fl_node_set_style(box, "overflow", "visible");
    fl_node_bounds(box);
    assert_int_equal(glyphs_of(box->first_child), 21);
}

static void the_caret_and_the_mouse_agree(void **state) {
    page *p = *state;
    fl_node *area = fl_node_add_element(p->body, "textarea", MONO "width: 125px");
    fl_node_set_text(area, "one two three\n\n\té\n");
    fl_node_bounds(area);
    const fl_node *value = area->generated[FL_PSEUDO_VALUE];
    const struct {
        size_t character;
        float column, line;
    } places[] = {{0, 0, 0},  {5, 5, 0},  {8, 0, 1},  {13, 5, 1}, {14, 0, 2},
                  {15, 0, 3}, {16, 8, 3}, {17, 9, 3}, {18, 0, 4}};
    for (size_t i = 0; i < FL_COUNT_OF(places); i++) {
        fl_rect caret = fl_caret_rect(value, places[i].character);
        assert_near(caret.x, places[i].column * 12);
        assert_near(caret.y, places[i].line * 30 + 3);
        assert_int_equal(fl_character_at(value, (fl_point){caret.x + 2, caret.y + 5}), places[i].character);
    }
}

/* Gives the number of letters that it adds. */
static size_t add_random_content(uint64_t *seed, fl_node *parent, int depth) {
    static const char *const texts[] = {"xx", " x ", "x\nx", "\tx", " ", "", "xxxxxxxxxxxx x-x", "x   x "};
    static const char *const styles[] = {"display: inline-block",
                                         "display: block",
                                         "float: left; width: 30px",
                                         "float: right",
                                         "position: absolute",
                                         "padding: 0 9px",
                                         "margin: 0 -1e30px",
                                         "white-space: pre",
                                         "white-space: pre-wrap",
                                         "white-space: nowrap",
                                         "white-space: pre-line",
                                         "word-break: break-all",
                                         "overflow-wrap: anywhere",
                                         "letter-spacing: -30px",
                                         "letter-spacing: 1e30px",
                                         "word-spacing: 1e30px",
                                         "font-size: 1e30px",
                                         "line-height: 1e30",
                                         "line-height: 0",
                                         "vertical-align: top",
                                         "vertical-align: -1e30px",
                                         "display: block; text-align: justify",
                                         "display: block; text-indent: -1e30px",
                                         "display: flex"};
    size_t letters = 0;
    for (uint32_t left = 1 + test_random(seed, 4); left; left--) {
        if (depth && test_random(seed, 2)) {
            fl_node *span = fl_node_add_element(parent, "span", PICK_FROM(seed, styles));
            letters += add_random_content(seed, span, depth - 1);
            continue;
        }
        const char *text = PICK_FROM(seed, texts);
        fl_node *node = fl_document_create_node(parent->document, FL_TEXT_NODE, text);
        assert_int_equal(fl_node_insert(parent, node, NULL), FL_OK);
        fl_node_release(node);
        for (; *text; text++)
            letters += *text == 'x';
    }
    return letters;
}

static size_t letters_shown(const fl_node *node) {
    size_t letters = 0;
    for (size_t i = 0; i < node->box.fragments.count; i++) {
        const fl_fragment *fragment = &node->box.fragments.items[i];
        fl_rect rect = fragment->rect;
        assert_true(isfinite(rect.x + rect.y + rect.width + rect.height));
        for (uint32_t at = fragment->from; fragment->piece && at < fragment->to; at++)
            letters += fragment->piece->stops[at].character == 'x';
    }
    return letters;
}

static void every_letter_is_on_exactly_one_line(void **state) {
    page *p = *state;
    for (uint64_t round = 1; round <= 400; round++) {
        uint64_t seed = round;
        fl_node *block = page_add(p->body, MONO);
        size_t letters = add_random_content(&seed, block, 3);
        const char *const widths[] = {"0", "90px", "max-content"};
        for (size_t i = 0; i < FL_COUNT_OF(widths); i++) {
            fl_node_set_style(block, "width", widths[i]);
            fl_node_bounds(block);
            size_t shown = 0;
            for (const fl_node *node = block; node; node = fl_node_following(node, block))
                shown += letters_shown(node);
            assert_int_equal(shown, letters);
        }
        fl_node_remove(block);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PAGE_TEST(fonts_start_only_for_text),
        PAGE_TEST(changing_text_holds_memory_flat),
        PAGE_TEST(a_log_shapes_only_its_new_line),
        PAGE_TEST(the_end_of_a_long_paragraph_is_exact),
        PAGE_TEST(an_ellipsis_takes_the_place_of_what_overflows),
        PAGE_TEST(the_caret_and_the_mouse_agree),
        PAGE_TEST(every_letter_is_on_exactly_one_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
