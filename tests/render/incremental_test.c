/* However a page came to be as it is, its styles, boxes, hit tests and pixels are those of the same page
 * built from nothing. FRAMELOOP_SEED=N tries that seed alone, and prints the page after each round. */
#include "dom/node.h"
#include "frameloop/css.h"
#include "frameloop/layout.h"
#include "frameloop/page.h"
#include "frameloop/scroll.h"
#include "render/random_page.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SEEDS = 12, LIST_SEEDS = 20, ROUNDS = 25, MOST_PIXELS = 330 * 220 };

static int seed, round_number;

static void compare_styles(fl_node *element, fl_node *twin, int index) {
    static const char *const names[] = {"display",    "color",   "font-size",  "width",
                                        "margin-top", "opacity", "visibility", "z-index"};
    for (size_t i = 0; i < FL_COUNT_OF(names); i++) {
        fl_css_name name = fl_css_find_name(names[i], strlen(names[i]));
        char *found = fl_computed_style_get(element, NULL, name),
             *right = fl_computed_style_get(twin, NULL, name);
        if (strcmp(found, right) != 0)
            fail_msg("seed %d, round %d, node %d: %s is %s and should be %s", seed, round_number, index,
                     names[i], found, right);
        free(found);
        free(right);
    }
}

static void compare_elements(page *p, page *twin) {
    int index = 0;
    for (fl_node *a = fl_document_root(p->document), *b = fl_document_root(twin->document); a;
         a = fl_node_following(a, NULL), b = fl_node_following(b, NULL), index++) {
        if (fl_node_type_of(a) != FL_ELEMENT_NODE)
            continue;
        compare_styles(a, b, index);
        fl_rect found = fl_node_bounds(a), right = fl_node_bounds(b);
        if (found.x != right.x || found.y != right.y || found.width != right.width ||
            found.height != right.height)
            fail_msg("seed %d, round %d, node %d: %g,%g %gx%g should be %g,%g %gx%g", seed, round_number,
                     index, found.x, found.y, found.width, found.height, right.x, right.y, right.width,
                     right.height);
        assert_float_equal(fl_node_scroll(a).y, fl_node_scroll(b).y, 0);
        assert_float_equal(fl_node_scroll_size(a).x, fl_node_scroll_size(b).x, 0);
        assert_float_equal(fl_node_scroll_size(a).y, fl_node_scroll_size(b).y, 0);
    }
}

static int index_at(page *p, int x, int y) {
    int index = 0;
    for (fl_node *node = fl_document_element_at(p->document, (float)x, (float)y); node;
         node = fl_node_following(node, NULL))
        index++;
    return index;
}

static void compare_hits(page *p, page *twin) {
    for (int y = 3; y < 80; y += 15)
        for (int x = 3; x < 120; x += 15)
            if (index_at(p, x, y) != index_at(twin, x, y))
                fail_msg("seed %d, round %d: another element is at %d,%d", seed, round_number, x, y);
}

/* Like a window's texture, the screen gets only what is reported as damaged. */
static void update_screen(uint32_t *screen, const fl_pixels *pixels) {
    assert_true(pixels->width * pixels->height <= MOST_PIXELS);
    for (const fl_pixel_rect *rect = pixels->damage; rect < pixels->damage + pixels->damage_count; rect++)
        for (int y = rect->y; y < rect->y + rect->height; y++)
            for (int x = rect->x; x < rect->x + rect->width; x++)
                screen[y * pixels->width + x] = pixel_at(pixels, x, y);
}

static void compare_pixels(page *p, page *twin) {
    static uint32_t screen[MOST_PIXELS];
    fl_pixels repainted = page_pixels(p), fresh = page_pixels(twin);
    assert_int_equal(repainted.width, fresh.width);
    assert_int_equal(repainted.height, fresh.height);
    update_screen(screen, &repainted);
    for (int y = 0; y < fresh.height; y++) {
        for (int x = 0; x < fresh.width; x++) {
            uint32_t right = pixel_at(&fresh, x, y), drawn = pixel_at(&repainted, x, y);
            if (drawn != right || screen[y * fresh.width + x] != right)
                fail_msg("seed %d, round %d, pixel %d,%d: %06x drawn and %06x on screen should be %06x", seed,
                         round_number, x, y, drawn, screen[y * fresh.width + x], right);
        }
    }
}

static void print_page(page *p) {
    char *html = fl_node_html(fl_document_root(p->document), true);
    printf("round %d: %s\n", round_number, html);
    fflush(stdout);
    free(html);
}

static void compare_with_twin(const random_page *r) {
    if (getenv("FRAMELOOP_SEED"))
        print_page(r->page);
    page *twin = random_page_twin(r);
    compare_elements(r->page, twin);
    compare_pixels(r->page, twin);
    compare_hits(r->page, twin);
    page_close(twin);
}

static void try_seeds(int count, void (*try_one)(void)) {
    const char *wanted = getenv("FRAMELOOP_SEED");
    int first = wanted ? (int)strtol(wanted, NULL, 10) : 0;
    for (seed = first; seed < first + (wanted ? 1 : count); seed++)
        try_one();
}

static void try_page(void) {
    random_page r = random_page_open((uint64_t)seed);
    for (round_number = 0; round_number < ROUNDS; round_number++) {
        random_page_change(&r);
        compare_with_twin(&r);
    }
    page_close(r.page);
}

static void a_changed_page_equals_a_fresh_one(void **state) {
    (void)state;
    try_seeds(SEEDS, try_page);
}

static void forget_shortcuts(page *p) {
    for (fl_node *node = fl_document_node(p->document); node; node = fl_node_following(node, NULL)) {
        fl_forget_head(node);
        fl_forget_flex(node);
        fl_rolls_void(node);
    }
}

static void compare_clocks(page *p, page *other) {
    if (fl_loop_now(p->loop) != fl_loop_now(other->loop))
        fail_msg("seed %d, round %d: a shortcut has changed the time", seed, round_number);
}

static void try_list(void) {
    random_page r = random_list_open((uint64_t)seed), plodder = random_list_open((uint64_t)seed);
    for (round_number = 0; round_number < ROUNDS; round_number++) {
        for (int i = 0; i <= round_number % 3; i++) {
            forget_shortcuts(plodder.page);
            random_list_change(&r);
            random_list_change(&plodder);
            compare_clocks(r.page, plodder.page);
        }
        page_settle(r.page);
        page_settle(plodder.page);
        compare_clocks(r.page, plodder.page);
        if (round_number % 4 == 0) {
            compare_with_twin(&r);
            compare_with_twin(&plodder);
        }
    }
    page_close(r.page);
    page_close(plodder.page);
}

static void a_grown_list_equals_a_fresh_one_and_is_charged_as_without_shortcuts(void **state) {
    (void)state;
    try_seeds(LIST_SEEDS, try_list);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_changed_page_equals_a_fresh_one),
        cmocka_unit_test(a_grown_list_equals_a_fresh_one_and_is_charged_as_without_shortcuts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
