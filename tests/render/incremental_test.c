/* However a page came to be as it is, its boxes and pixels are those of the same page built from nothing. */
#include "render/random_page.h"

#include <stdlib.h>
#include <string.h>

enum { SEEDS = 10, ROUNDS = 30, MOST_PIXELS = 330 * 220 };

typedef void (*comparison)(random_page *r, page *twin, fl_node *const *twins);

static uint64_t seed;
static int round_number;

static void compare_after_each_change(uint64_t first_seed, comparison compare) {
    for (seed = first_seed; seed < first_seed + SEEDS; seed++) {
        random_page *r = random_page_open(seed);
        for (round_number = 0; round_number < ROUNDS; round_number++) {
            random_page_change(r);
            fl_node *twins[MOST_ELEMENTS];
            page *twin = random_page_twin(r, twins);
            compare(r, twin, twins);
            page_close(twin);
        }
        random_page_close(r);
    }
}

static void compare_boxes(random_page *r, page *twin, fl_node *const *twins) {
    assert_float_equal(fl_document_scroll_y(r->page->document), fl_document_scroll_y(twin->document), 0);
    for (size_t i = 0; i < r->count; i++) {
        fl_rect a = fl_node_bounds(r->elements[i].node), b = fl_node_bounds(twins[i]);
        if (a.x != b.x || a.y != b.y || a.width != b.width || a.height != b.height)
            fail_msg("seed %d, round %d, element %zu: %g,%g %gx%g should be %g,%g %gx%g", (int)seed,
                     round_number, i, a.x, a.y, a.width, a.height, b.x, b.y, b.width, b.height);
    }
}

static void incremental_layout_equals_that_of_a_fresh_tree(void **state) {
    (void)state;
    compare_after_each_change(1000000, compare_boxes);
}

/* Like a window's texture, the screen gets only what is reported as damaged. */
static void update_screen(uint32_t *screen, const fl_pixels *pixels) {
    assert_true(pixels->width * pixels->height <= MOST_PIXELS);
    for (const fl_pixel_rect *rect = pixels->damage; rect < pixels->damage + pixels->damage_count; rect++)
        for (int y = rect->y; y < rect->y + rect->height; y++)
            for (int x = rect->x; x < rect->x + rect->width; x++)
                screen[y * pixels->width + x] = pixel_at(pixels, x, y);
}

static void compare_pixels(random_page *r, page *twin, fl_node *const *twins) {
    (void)twins;
    static uint32_t screen[MOST_PIXELS];
    fl_pixels repainted = page_pixels(r->page), fresh = page_pixels(twin);
    assert_int_equal(repainted.width, fresh.width);
    assert_int_equal(repainted.height, fresh.height);
    update_screen(screen, &repainted);
    for (int y = 0; y < fresh.height; y++) {
        for (int x = 0; x < fresh.width; x++) {
            uint32_t right = pixel_at(&fresh, x, y), drawn = pixel_at(&repainted, x, y);
            if (drawn != right || screen[y * fresh.width + x] != right)
                fail_msg("seed %d, round %d, pixel %d,%d: %06x drawn and %06x on screen should be %06x",
                         (int)seed, round_number, x, y, drawn, screen[y * fresh.width + x], right);
        }
    }
}

static void an_incremental_repaint_equals_a_full_one(void **state) {
    (void)state;
    compare_after_each_change(0, compare_pixels);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(incremental_layout_equals_that_of_a_fresh_tree),
        cmocka_unit_test(an_incremental_repaint_equals_a_full_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
