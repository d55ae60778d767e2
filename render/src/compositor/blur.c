/* Gaussian blur, for shadows. A wide blur is made on a coarse grid and magnified, so all cost about the same.
 */
#include "compositor/raster.h"

/* In cells of the grid. */
#define WIDEST_DEVIATION 2.5
enum { MOST_REACH = 8, MOST_CELLS = 512 };

/* Blurs `count` lines of cells, which lie `across` apart, into the same places of `to`. */
static void blur_lines(const uint8_t *from, uint8_t *to, const uint32_t *weights, int reach, int length,
                       ptrdiff_t along, int count, ptrdiff_t across) {
    for (int line = 0; line < count; line++, from += across, to += across) {
        for (int i = reach; i < length - reach; i++) {
            uint32_t sum = weights[0] * from[i * along];
            for (int k = 1; k <= reach; k++)
                sum += weights[k] * (uint32_t)(from[(i - k) * along] + from[(i + k) * along]);
            to[i * along] = (uint8_t)((sum + 0x8000) >> 16);
        }
    }
}

/* The cells within `reach` of the edge come out wrong. */
static void blur(cairo_surface_t *mask, double deviation, int reach) {
    double bell[MOST_REACH + 1], total = -1;
    for (int k = 0; k <= reach; k++)
        total += 2 * (bell[k] = exp(-k * k / (2 * deviation * deviation)));
    uint32_t weights[MOST_REACH + 1] = {0x10000};
    for (int k = 1; k <= reach; k++)
        weights[0] -= 2 * (weights[k] = (uint32_t)(0x10000 * bell[k] / total));
    cairo_surface_flush(mask);
    uint8_t *cells = cairo_image_surface_get_data(mask);
    int width = cairo_image_surface_get_width(mask), height = cairo_image_surface_get_height(mask);
    int stride = cairo_image_surface_get_stride(mask);
    if (!cells)
        return;
    uint8_t *halfway = g_malloc0((size_t)stride * (size_t)height);
    blur_lines(cells, halfway, weights, reach, width, 1, height, stride);
    blur_lines(halfway + reach, cells + reach, weights, reach, height, stride, width - 2 * reach, 1);
    g_free(halfway);
    cairo_surface_mark_dirty(mask);
}

void fl_draw_blurred(cairo_t *cairo, const fl_placed *placed, void (*trace)(cairo_t *, const fl_placed *)) {
    double deviation = placed->item->figure.thickness, density = fl_magnification(cairo);
    fl_rect area = fl_clip_area(cairo);
    if (fl_rect_is_empty(area))
        return;
    density = fmin(density, MOST_CELLS / fl_max(area.width, area.height));
    if (deviation * density < 0.25) {
        trace(cairo, placed);
        cairo_fill(cairo);
        return;
    }
    density = fmin(density, WIDEST_DEVIATION / deviation);
    /* The grid is fixed to the item, so that the tiles of one shadow agree. */
    int reach = (int)ceil(3 * deviation * density), margin = reach + 2;
    double left = floor(area.x * density) - margin, top = floor(area.y * density) - margin;
    cairo_surface_t *mask =
        cairo_image_surface_create(CAIRO_FORMAT_A8, (int)(area.width * density) + 2 * margin + 2,
                                   (int)(area.height * density) + 2 * margin + 2);
    cairo_matrix_t to_grid = {.xx = density, .yy = density, .x0 = -left, .y0 = -top};
    cairo_t *grid = cairo_create(mask);
    cairo_set_matrix(grid, &to_grid);
    trace(grid, placed);
    cairo_fill(grid);
    cairo_destroy(grid);
    blur(mask, deviation * density, reach);
    cairo_pattern_t *pattern = cairo_pattern_create_for_surface(mask);
    cairo_pattern_set_matrix(pattern, &to_grid);
    cairo_pattern_set_filter(pattern, CAIRO_FILTER_BILINEAR);
    cairo_mask(cairo, pattern);
    cairo_pattern_destroy(pattern);
    cairo_surface_destroy(mask);
}
