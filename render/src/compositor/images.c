/* Draws pictures and gradients, once or repeated. */
#include "compositor/raster.h"

/* Up to this many copies are drawn one by one. More are drawn from a picture of one, of at most this size. */
enum { FEW_COPIES = 9, LARGEST_COPY = 512 };

static void set_picture(cairo_t *cairo, cairo_surface_t *surface, fl_rect copy, cairo_extend_t extend) {
    double across = cairo_image_surface_get_width(surface) / (double)copy.width;
    double down = cairo_image_surface_get_height(surface) / (double)copy.height;
    cairo_set_source_surface(cairo, surface, 0, 0);
    cairo_pattern_t *own = cairo_get_source(cairo);
    cairo_pattern_set_matrix(
        own, &(cairo_matrix_t){.xx = across, .yy = down, .x0 = -copy.x * across, .y0 = -copy.y * down});
    cairo_pattern_set_extend(own, extend);
    bool is_shrunk = fmax(across, down) > 2 * fl_magnification(cairo);
    cairo_pattern_set_filter(own, is_shrunk ? CAIRO_FILTER_GOOD : CAIRO_FILTER_BILINEAR);
}

/* The item's pattern is shared with other threads and rasters, so it is never changed. */
static void set_source(cairo_t *cairo, const fl_item *item, fl_rect copy) {
    cairo_surface_t *surface;
    if (cairo_pattern_get_surface(item->image, &surface) != CAIRO_STATUS_SUCCESS) {
        cairo_matrix_t before;
        cairo_get_matrix(cairo, &before);
        cairo_translate(cairo, copy.x, copy.y);
        cairo_scale(cairo, copy.width, copy.height);
        cairo_set_source(cairo, item->image);
        cairo_set_matrix(cairo, &before);
        return;
    }
    set_picture(cairo, surface, copy, CAIRO_EXTEND_PAD);
}

static void paint_within(cairo_t *cairo, fl_rect rect, double alpha) {
    cairo_save(cairo);
    cairo_rectangle(cairo, rect.x, rect.y, rect.width, rect.height);
    cairo_clip(cairo);
    cairo_paint_with_alpha(cairo, alpha);
    cairo_restore(cairo);
}

static void set_repeating_source(cairo_t *cairo, const fl_item *item, fl_rect copy) {
    double density = fl_magnification(cairo);
    double width = fmin(ceil(copy.width * density), LARGEST_COPY),
           height = fmin(ceil(copy.height * density), LARGEST_COPY);
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)width, (int)height);
    cairo_t *once = cairo_create(surface);
    set_source(once, item, (fl_rect){0, 0, (float)width, (float)height});
    cairo_paint(once);
    cairo_destroy(once);
    set_picture(cairo, surface, copy, CAIRO_EXTEND_REPEAT);
    cairo_surface_destroy(surface);
}

void fl_draw_image(cairo_t *cairo, const fl_placed *placed, double alpha) {
    const fl_item *item = placed->item;
    fl_rect copy = placed->hole.rect, seen = fl_rect_inflate(fl_clip_area(cairo), 1);
    fl_rect area = fl_rect_intersection(seen, placed->shape.rect);
    if (fl_rect_is_empty(area) || fl_rect_is_empty(copy))
        return;
    if (fl_shape_is_round(&placed->shape) && !fl_shape_covers(&placed->shape, area)) {
        fl_trace_shape(cairo, &placed->shape);
        cairo_clip(cairo);
    }
    copy.x += floorf((area.x - copy.x) / copy.width) * copy.width;
    copy.y += floorf((area.y - copy.y) / copy.height) * copy.height;
    /* Rounding must not ask for a sliver of one more. */
    float columns = fl_max(ceilf((area.x + area.width - copy.x) / copy.width - 1e-4F), 1);
    float rows = fl_max(ceilf((area.y + area.height - copy.y) / copy.height - 1e-4F), 1);
    if (columns * rows > FEW_COPIES) {
        set_repeating_source(cairo, item, copy);
        paint_within(cairo, area, alpha);
        return;
    }
    for (int i = 0; i < (int)(columns * rows); i++) {
        int column = i % (int)columns, row = i / (int)columns;
        fl_rect place = fl_rect_moved(copy, (float)column * copy.width, (float)row * copy.height);
        set_source(cairo, item, place);
        if (fl_rect_overlaps(place, area))
            paint_within(cairo, fl_rect_intersection(place, area), alpha);
    }
}
