/* The pen's two sets of kernels give the same pixels, and stay within the pen's area. */
#include "pen/kernels.h"
#include "render/page.h"

#include <string.h>

enum { WIDTH = 77, HEIGHT = 45, SIDE = 13, KINDS = 7 };

static uint32_t any_color(GRand *random) {
    return fl_premultiplied(g_rand_int(random) | (g_rand_boolean(random) ? 0xFF : 0), 1);
}

static double any(GRand *random, double least, double most) {
    return g_rand_double_range(random, least, most);
}

static fl_oblong any_oblong(GRand *random) {
    double angle = g_rand_boolean(random) ? 0 : any(random, 0, 7);
    fl_oblong shape = {.cos = cos(angle), .sin = sin(angle)};
    shape.x = any(random, -9, WIDTH);
    shape.y = any(random, -9, HEIGHT);
    shape.half_width = (float)any(random, 5, 50);
    shape.half_height = (float)any(random, 5, 20);
    shape.radius = g_rand_boolean(random) ? 0 : 4.5F;
    return shape;
}

static void draw_outline(const fl_kernels *kernels, const fl_pen *pen, GRand *random) {
    fl_outline outline = {0};
    assert_true(fl_outline_begin(
        &outline, (fl_pixel_rect){pen->left, pen->top, pen->right - pen->left, pen->bottom - pen->top}));
    fl_spot spots[5];
    for (size_t i = 0; i < FL_COUNT_OF(spots); i++) {
        spots[i].x = any(random, -40, 2 * WIDTH);
        spots[i].y = any(random, -40, 2 * HEIGHT);
    }
    for (size_t i = 0; i < FL_COUNT_OF(spots); i++)
        fl_outline_add(&outline, spots[i], spots[(i + 1) % FL_COUNT_OF(spots)]);
    kernels->outline(pen, &outline, g_rand_boolean(random));
    for (size_t i = 0; i < outline.cell_capacity; i++)
        assert_int_equal(outline.cells[i], 0);
    fl_outline_release(&outline);
}

static void draw(const fl_kernels *kernels, fl_pen pen, cairo_surface_t *picture, uint32_t seed) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    const uint8_t *mask = cairo_image_surface_get_data(picture);
    fl_oblong shape = any_oblong(random), hole = shape;
    hole.half_width -= 3;
    hole.half_height -= 3;
    hole.radius /= 3;
    fl_texture texture;
    assert_true(fl_texture_of(picture, (fl_pixel_rect){0, 0, SIDE, SIDE},
                              (cairo_matrix_t){3, 1, -1, 2, shape.x, shape.y}, &texture));
    texture.kind = seed % 3 ? FL_SMOOTH : FL_NEAREST;
    pen.color = any_color(random);
    pen.adds = g_rand_boolean(random);
    pen.texture = g_rand_boolean(random) ? &texture : NULL;
    fl_blurred_corner blur = {mask, SIDE * 4, {20, 10}, 1, 3, {12, 2}};
    if (seed % KINDS == 0)
        kernels->fill(&pen);
    else if (seed % KINDS == 1)
        kernels->blend(&pen, picture, 0, 0);
    else if (seed % KINDS == 2)
        kernels->sprite(&pen, picture, (fl_pixel_rect){1, 2, SIDE, SIDE}, shape.x, shape.y);
    else if (seed % KINDS == 3)
        kernels->through(&pen, mask, SIDE, (fl_pixel_rect){(int)shape.x, (int)shape.y, SIDE, SIDE});
    else if (seed % KINDS == 4)
        draw_outline(kernels, &pen, random);
    else
        kernels->oblong(&pen, &shape, seed % 2 ? &hole : NULL, seed % KINDS == 5 ? &blur : NULL);
}

static void both_widths_draw_alike(void **state) {
    (void)state;
#ifdef __x86_64__
    if (!__builtin_cpu_supports("avx2"))
        skip();
#endif
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    cairo_surface_t *picture = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);
    uint32_t *ground = (void *)cairo_image_surface_get_data(picture);
    uint32_t narrow[WIDTH * HEIGHT], wide[WIDTH * HEIGHT];
    for (size_t i = 0; i < FL_COUNT_OF(wide); i++)
        ground[i] = any_color(random);
    for (uint32_t seed = 0; seed < 2000; seed++) {
        int margin = (int)(seed % 5);
        fl_pen pen = {narrow, WIDTH, margin, margin, WIDTH - margin, HEIGHT - margin, .color = 0};
        memcpy(narrow, ground, sizeof narrow);
        memcpy(wide, ground, sizeof wide);
        draw(&fl_narrow_kernels, pen, picture, seed);
        pen.pixels = wide;
        draw(&fl_wide_kernels, pen, picture, seed);
        assert_memory_equal(narrow, wide, sizeof wide);
        for (int i = 0; i < WIDTH * HEIGHT; i++)
            if (i % WIDTH < pen.left || i % WIDTH >= pen.right || i / WIDTH < pen.top ||
                i / WIDTH >= pen.bottom)
                assert_int_equal(wide[i], ground[i]);
    }
    cairo_surface_destroy(picture);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(both_widths_draw_alike)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
