/* The style stage does all the work that a change needs, and little more. */
#include "dom/document_state.h"
#include "frameloop/css.h"
#include "render/page.h"

#define PICK(random, ...) PICK_FROM(random, ((const char *const[]){__VA_ARGS__}))

static fl_node *add(fl_node *parent, const char *tag, const char *classes) {
    fl_node *element = fl_node_add_element(parent, tag, NULL);
    fl_node_set_attribute(element, "class", classes);
    return element;
}

static fl_time time_to_style(page *p) {
    fl_time start = fl_loop_now(p->loop);
    fl_update_style(p->document);
    return fl_loop_now(p->loop) - start;
}

/* By what they cost on the virtual clock. */
static int elements_styled(page *p) {
    fl_time all = time_to_style(p);
    fl_node *root = fl_document_root(p->document);
    fl_node_invalidate(root, FL_DIRTY_STYLE);
    fl_time one = time_to_style(p);
    fl_node_invalidate(root, FL_DIRTY_STYLE);
    fl_node_invalidate(p->body, FL_DIRTY_STYLE);
    fl_time each = time_to_style(p) - one;
    return all ? 1 + (int)lround((double)(all - one) / (double)each + 0.25) : 0;
}

static void a_class_restyles_only_what_it_can_affect(void **state) {
    page *p = *state;
    page_add_sheet(p,
                   ".on .title { order: 1 } .big { order: 2 } .mark + .row { order: 3 } .red { color: red }");
    fl_node *list = add(p->body, "div", NULL);
    for (int i = 0; i < 50; i++)
        add(add(list, "div", "row"), "span", i < 3 ? "title" : NULL);
    page_settle(p);
    static const struct {
        const char *classes;
        bool is_on_row;
        int styled;
    } changes[] = {{"unused", false, 0},
                   {"on", false, 3},
                   {"on big", false, 1},
                   {"row mark", true, 1},
                   {"on big red", false, 101}};
    for (size_t i = 0; i < FL_COUNT_OF(changes); i++) {
        fl_node_set_attribute(changes[i].is_on_row ? list->first_child : list, "class", changes[i].classes);
        assert_int_equal(elements_styled(p), changes[i].styled);
    }
}

static void a_new_child_restyles_only_the_siblings_that_it_displaces(void **state) {
    page *p = *state;
    page_add_sheet(p, "p:first-child, p:last-child, p:nth-child(3) { order: 1 }");
    for (int i = 0; i < 50; i++)
        add(p->body, "p", NULL);
    page_settle(p);
    add(p->body, "p", NULL);
    assert_int_equal(elements_styled(p), 2);
    fl_node_remove(p->body->first_child);
    assert_int_equal(elements_styled(p), 50);
}

static void a_transform_restyles_one_element_and_lays_nothing_out(void **state) {
    page *p = *state;
    fl_node *box = page_add(p->body, "height: 10px");
    page_add(box, "height: 5px");
    page_settle(p);
    static const char *const values[] = {"translateX(1em)", "scale(2)", ""};
    for (size_t i = 0; i < FL_COUNT_OF(values); i++) {
        fl_node_set_style(box, "transform", values[i]);
        assert_int_equal(elements_styled(p), 1);
        assert_false(p->document->node->dirty & FL_DIRTY_LAYOUT);
    }
}

static void hovering_over_what_no_rule_names_asks_for_no_frame(void **state) {
    page *p = *state;
    page_add_sheet(p, "a:hover { color: red }");
    page_settle(p);
    fl_node_set_state(p->body, FL_STATE_HOVER, true);
    assert_false(fl_loop_is_alive(p->loop));
}

static void append_selector(GString *text, uint64_t *random, int depth);

static void append_compound(GString *text, uint64_t *random, int depth) {
    g_string_append(text, PICK(random, "", "", "", "div", "li", "input"));
    for (uint32_t parts = 1 + !test_random(random, 4); parts; parts--) {
        if (!depth || test_random(random, 4)) {
            g_string_append(text,
                            PICK(random, ".a", ".a", ".b", ".b", ".c", "#x", "[title]", "[title=a]",
                                 ":focus-visible", ":empty", ":first-child", ":last-child", ":nth-child(odd)",
                                 ":nth-last-child(2)", ":first-of-type", ":only-of-type", ":disabled",
                                 ":placeholder-shown", ":lang(a)", "[style]"));
            continue;
        }
        g_string_append(text, PICK(random, ":is(", ":not(", ":has(", ":has(> ", ":has(+ ", ":has(~ ",
                                   ":nth-child(odd of ", ":nth-last-child(1 of "));
        append_selector(text, random, depth - 1);
        g_string_append_c(text, ')');
    }
}

static void append_selector(GString *text, uint64_t *random, int depth) {
    append_compound(text, random, depth);
    while (!test_random(random, 3))
        append_compound(g_string_append(text, PICK(random, " ", " > ", " + ", " ~ ")), random, depth);
}

static const char *any_declaration(uint64_t *random) {
    return PICK(random, "order: 1", "order: 2", "order: 3 !important", "order: inherit",
                "z-index: var(--a, 7)", "--a: 1", "--a: var(--b)", "--b: 2", "color: red", "color: blue",
                "font-size: 2em", "font-family: monospace", "width: 2em", "width: 1rem", "display: none",
                "display: flex", "display: list-item", "list-style: decimal", "content: attr(title)",
                "content: 'a'", "margin: 1px", "background: red", "border: 1px solid",
                "transform: translate(1em)", "position: absolute");
}

static void write_rules(fl_node *sheet, uint64_t *random) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (uint32_t rules = 2 + test_random(random, 10); rules; rules--) {
        append_selector(text, random, (int)test_random(random, 3));
        g_string_append(text, PICK(random, "", "", "", "", "", "::before"));
        g_string_append_printf(text, " { %s }\n", any_declaration(random));
    }
    fl_node_set_text(sheet, text->str);
}

static fl_node *any_element(page *p, uint64_t *random) {
    fl_query_result all = {0};
    assert_int_equal(fl_node_query(p->document->node, "body, body *", FL_QUERY_ALL, &all), FL_OK);
    fl_node *element = all.items[test_random(random, (uint32_t)all.count)];
    free(all.items);
    return element;
}

static void change(page *p, uint64_t *random) {
    fl_node *element = any_element(p, random), *other = any_element(p, random);
    uint32_t kind = test_random(random, 14);
    const char *name =
        PICK(random, "title", "title", "id", "disabled", "placeholder", "lang", "value", "style");
    if (kind < 3)
        fl_node_set_attribute(element, "class", PICK(random, NULL, "a", "b", "a b", "c a", "d", "d b"));
    else if (kind < 5)
        fl_node_set_attribute(element, name, PICK(random, NULL, "a", "x", "4"));
    else if (kind < 8)
        add(element, PICK(random, "div", "div", "li", "input", "fieldset"), "a");
    else if (kind == 8 && element != p->body)
        fl_node_insert(other == p->body ? other : other->parent, element, other == p->body ? NULL : other);
    else if (kind == 9 && element != p->body)
        fl_node_remove(element);
    else if (kind == 10)
        fl_node_set_state(element, FL_STATE_FOCUS_VISIBLE, !(element->state & FL_STATE_FOCUS_VISIBLE));
    else if (kind == 11 && element != p->body)
        fl_node_set_text(element, PICK(random, "", "text"));
    else
        fl_node_set_styles(test_random(random, 8) ? element : fl_document_root(p->document),
                           any_declaration(random));
}

static void describe(GString *text, const fl_node *node) {
    static const fl_property shown[] = {
        FL_CSS_ORDER,   FL_CSS_Z_INDEX,    FL_CSS_COLOR,      FL_CSS_FONT_SIZE,        FL_CSS_WIDTH,
        FL_CSS_DISPLAY, FL_CSS_MARGIN_TOP, FL_CSS_APPEARANCE, FL_CSS_BORDER_TOP_WIDTH, FL_CSS_TRANSFORM};
    g_string_append_printf(text, "\n%s(", node->text);
    for (size_t i = 0; node->style && i < FL_COUNT_OF(shown); i++) {
        g_autofree char *value = fl_serialize_value(shown[i], &node->style->of[shown[i]]);
        g_string_append_printf(text, "%s ", value);
    }
    for (const fl_node *child = node->style ? fl_first_rendered(node) : NULL; child;
         child = fl_next_rendered(child))
        describe(text, child);
    g_string_append_c(text, ')');
}

static void random_changes_give_the_styles_of_a_fresh_pass(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 60; seed++) {
        uint64_t random = seed;
        page *p = page_open(NULL, NULL);
        fl_node *sheet = page_add_sheet(p, "");
        for (int round = 0; round < 40; round++) {
            if (round % 10 == 0)
                write_rules(sheet, &random);
            for (uint32_t changes = 1 + test_random(&random, 8); changes; changes--) {
                change(p, &random);
                if (test_random(&random, 2))
                    fl_update_style(p->document);
            }
            g_autoptr(GString) kept = g_string_new(NULL), fresh = g_string_new(NULL);
            fl_update_style(p->document);
            describe(kept, fl_document_root(p->document));
            fl_node_unrender(fl_document_root(p->document));
            fl_node_invalidate(fl_document_root(p->document), FL_DIRTY_STYLE);
            fl_update_style(p->document);
            describe(fresh, fl_document_root(p->document));
            if (strcmp(kept->str, fresh->str) != 0)
                fail_msg("seed %d, round %d:\n%s%s\n%s", (int)seed, round, fl_node_text_content(sheet),
                         kept->str, fresh->str);
        }
        page_close(p);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PAGE_TEST(a_class_restyles_only_what_it_can_affect),
        PAGE_TEST(a_new_child_restyles_only_the_siblings_that_it_displaces),
        PAGE_TEST(a_transform_restyles_one_element_and_lays_nothing_out),
        PAGE_TEST(hovering_over_what_no_rule_names_asks_for_no_frame),
        cmocka_unit_test(random_changes_give_the_styles_of_a_fresh_pass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
