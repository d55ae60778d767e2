/* After any changes, the layout is that of a new document with the same content; and it does no more work
 * than the changes need. */
#include "dom/document_state.h"
#include "frameloop/layout.h"
#include "render/page.h"

enum { SEEDS = 60, ROUNDS = 40, MOST_NODES = 60 };

#define SIZES "||auto|0|20px|75px|210px|40%|100%|min-content|fit-content"
#define INSETS "|0|15px|-10px|30%"

/* A name, and then its values. An empty one removes the property. */
static const char *const properties[] = {
    "display||block|flex|flex|inline-flex|inline|inline-block|flow-root|list-item|none",
    "display||flex|flex",
    "position|||relative|absolute|absolute|fixed",
    "float|||left|right",
    "clear||both",
    "width" SIZES,
    "height" SIZES,
    "min-width" SIZES,
    "max-width||60px|50%",
    "min-height||30px|50%",
    "max-height||40px",
    "top" INSETS,
    "left" INSETS,
    "right" INSETS,
    "bottom" INSETS,
    "margin||8px|-5px 3px|5%|auto|20px 0 0",
    "padding||4px|0 2%",
    "border||2px solid",
    "box-sizing||border-box",
    "overflow||hidden|auto",
    "aspect-ratio||2",
    "font-size||10px|22px",
    "text-align||center",
    "transform||translate(30px, 50%)|scale(2)",
    "flex-direction||column|column|row-reverse",
    "flex-wrap||wrap|wrap-reverse",
    "flex||1|none|0 1 90px|1 0 30%",
    "align-items||center|baseline|flex-end",
    "align-content||center",
    "justify-content||center|space-between",
    "gap||5px",
    "order||-1|1",
};

static const char *const texts[] = {"", " ", "a", "two words", "a longer text that has to wrap somewhere"};
static const char *const tags[] = {"div", "div", "div", "div", "div", "span", "canvas", "button", "br"};

static void restyle(uint64_t *random, fl_node *element) {
    g_auto(GStrv) parts = g_strsplit(PICK_FROM(random, properties), "|", -1);
    fl_node_set_style(element, parts[0], parts[1 + test_random(random, g_strv_length(parts) - 1)]);
}

static size_t list_nodes(fl_node *body, fl_node *nodes[MOST_NODES]) {
    size_t count = 0;
    for (fl_node *node = body; node && count < MOST_NODES; node = fl_node_following(node, body))
        nodes[count++] = node;
    return count;
}

/* Before a text, or at the end of an element. A move into the node itself is refused. */
static void insert_at(fl_node *place, fl_node *node) {
    bool is_text = place->type == FL_TEXT_NODE;
    fl_node_insert(is_text ? place->parent : place, node, is_text ? place : NULL);
}

static void add_node(uint64_t *random, fl_node *place) {
    bool is_text = test_random(random, 3) == 0;
    fl_node *node = fl_document_create_node(place->document, is_text ? FL_TEXT_NODE : FL_ELEMENT_NODE,
                                            is_text ? PICK_FROM(random, texts) : PICK_FROM(random, tags));
    for (int i = 0; i < 4 && !is_text; i++)
        restyle(random, node);
    insert_at(place, node);
    fl_node_release(node);
}

static void change(uint64_t *random, fl_node *body) {
    fl_node *nodes[MOST_NODES];
    uint32_t count = (uint32_t)list_nodes(body, nodes), kind = test_random(random, 20);
    fl_node *node = nodes[test_random(random, count)];
    if (kind < 5 && count < MOST_NODES)
        add_node(random, node);
    else if (kind == 5 && node != body)
        fl_node_remove(node);
    else if (kind == 6 && node != body)
        insert_at(nodes[test_random(random, count)], node);
    else if (fl_node_type_of(node) == FL_TEXT_NODE)
        fl_node_set_text(node, PICK_FROM(random, texts));
    else if (kind == 7)
        fl_node_scroll_size(node);
    else if (node != body)
        restyle(random, node);
}

static void copy_children(const fl_node *from, fl_node *to) {
    for (fl_node *child = from->first_child; child; child = child->next) {
        fl_node *copy = page_copy(to->document, child);
        fl_node_insert(to, copy, NULL);
        fl_node_release(copy);
    }
}

static void append_rect(GString *text, fl_rect rect) {
    g_string_append_printf(text, " %g,%g %gx%g", rect.x + 0.0, rect.y + 0.0, rect.width, rect.height);
}

static char *describe(fl_node *node) {
    GString *text = g_string_new(node->text);
    if (node->type == FL_ELEMENT_NODE) {
        fl_point size = fl_node_scroll_size(node);
        append_rect(text, fl_node_bounds(node));
        g_string_append_printf(text, " scrolls %gx%g", size.x, size.y);
    }
    for (size_t i = 0; i < node->box.fragments.count; i++) {
        fl_rect part = node->box.fragments.items[i].rect;
        append_rect(text,
                    (fl_rect){part.x + node->box.rect.x, part.y + node->box.rect.y, part.width, part.height});
    }
    return g_string_free(text, false);
}

static void assert_same_layout(page *changed, page *fresh, uint64_t seed, int round) {
    fl_node *root = fl_document_root(changed->document), *twin = fl_document_root(fresh->document);
    for (fl_node *node = root; node; node = fl_node_following(node, root)) {
        g_autofree char *is = describe(node), *should_be = describe(twin);
        if (strcmp(is, should_be) != 0)
            fail_msg("seed %d, round %d: %s should be %s in %s", (int)seed, round, is, should_be,
                     fl_node_html(changed->body, false));
        twin = fl_node_following(twin, NULL);
    }
}

static void an_updated_layout_equals_a_fresh_one(void **state) {
    page *p = *state, *fresh = page_open(NULL, NULL);
    const char *wanted = g_getenv("LAYOUT_SEEDS");
    for (uint64_t seed = 0; seed < (wanted ? g_ascii_strtoull(wanted, NULL, 10) : SEEDS); seed++) {
        uint64_t random = seed;
        fl_node_replace_children(p->body, NULL);
        p->document->quirks = fresh->document->quirks = seed % 4 == 3;
        fl_node_unrender(fl_document_root(p->document));
        fl_node_invalidate(fl_document_root(p->document), FL_DIRTY_STYLE_TREE);
        for (int round = 0; round < ROUNDS; round++) {
            for (uint32_t count = round ? 1 + test_random(&random, 3) : 80; count--;)
                change(&random, p->body);
            fl_node_replace_children(fresh->body, NULL);
            fl_node_unrender(fl_document_root(fresh->document));
            fl_node_invalidate(fl_document_root(fresh->document), FL_DIRTY_STYLE_TREE);
            copy_children(p->body, fresh->body);
            assert_same_layout(p, fresh, seed, round);
        }
    }
    page_close(fresh);
}

static void a_read_counts_as_forced_only_if_there_is_layout_to_do(void **state) {
    page *p = *state;
    fl_node *box = page_add(p->body, "height: 10px"), *loose = fl_node_clone(box, false);
    fl_node_bounds(loose);
    assert_int_equal(p->events[FL_EVENT_FORCED_LAYOUT], 0);
    fl_node_bounds(box);
    fl_node_offset_rect(box);
    assert_int_equal(p->events[FL_EVENT_FORCED_LAYOUT], 1);
    fl_node_set_styles(box, "height: 10px; transform: translateX(5px); opacity: 0.5; color: red");
    assert_float_equal(fl_node_bounds(box).x - fl_node_offset_rect(box).x, 5, 0);
    assert_int_equal(p->events[FL_EVENT_FORCED_LAYOUT], 1);
    fl_node_set_style(box, "height", "11px");
    assert_float_equal(fl_node_client_rect(box).height, 11, 0);
    assert_int_equal(p->events[FL_EVENT_FORCED_LAYOUT], 2);
    fl_node_release(loose);
}

/* On the virtual clock, which charges for each box that is laid out. */
static double cost_of_change(page *p, fl_node *element, const char *declarations) {
    fl_node_bounds(p->body);
    fl_node_set_styles(element, declarations);
    fl_time start = fl_loop_now(p->loop);
    fl_node_bounds(p->body);
    return (double)(fl_loop_now(p->loop) - start);
}

static void a_change_costs_nothing_for_the_boxes_that_it_leaves_alone(void **state) {
    page *p = *state;
    fl_node *box = page_add(p->body, ""), *other = page_add(p->body, "display: flex");
    double alone = cost_of_change(p, box, "height: 10px");
    for (int i = 0; i < 500; i++)
        page_add(other, "flex: 1");
    assert_float_equal(cost_of_change(p, box, "height: 20px"), alone, 10);
}

static void nested_flex_containers_do_not_multiply_the_work(void **state) {
    static const char *const kinds[][2] = {
        {"", "flex-direction: column"},
        {"flex-direction: column; flex: 1", "flex-direction: column; flex-wrap: wrap"},
        {"align-items: baseline; height: 100%", "flex-wrap: wrap; padding: 1%"},
        {"flex-flow: column wrap; height: 100%", "align-items: center; min-height: 50%"},
    };
    page *p = *state;
    for (size_t kind = 0; kind < FL_COUNT_OF(kinds); kind++) {
        double costs[2];
        for (int i = 0; i < 2; i++) {
            fl_node_replace_children(p->body, NULL);
            fl_node *inner = p->body;
            for (int depth = 0; depth < 12 * (i + 1); depth++) {
                fl_node_set_text(inner = page_add(inner, "display: flex"), "a b");
                fl_node_set_styles(inner, kinds[kind][depth % 2]);
            }
            costs[i] = cost_of_change(p, inner, "margin: 1px");
        }
        assert_between(costs[1] / costs[0], 1, 8);
    }
}

static void nested_blocks_beside_floats_do_not_multiply_the_work(void **state) {
    page *p = *state;
    fl_node *inner = p->body;
    for (int depth = 0; depth < 30; depth++) {
        g_autofree char *wider =
            g_strdup_printf("float: left; clear: left; height: 5px; width: %dpx", 2 + depth);
        page_add(inner, "float: left; height: 5px; width: 1px");
        page_add(inner, wider);
        inner = page_add(inner, "overflow: hidden; padding-bottom: 9px");
    }
    assert_between(cost_of_change(p, inner, "height: 1px"), 1, FL_SECONDS(1));
    assert_float_equal(fl_node_bounds(inner).x, 8 + 495, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PAGE_TEST(a_read_counts_as_forced_only_if_there_is_layout_to_do),
        PAGE_TEST(a_change_costs_nothing_for_the_boxes_that_it_leaves_alone),
        PAGE_TEST(nested_flex_containers_do_not_multiply_the_work),
        PAGE_TEST(nested_blocks_beside_floats_do_not_multiply_the_work),
        PAGE_TEST(an_updated_layout_equals_a_fresh_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
