#include "with_script/compare/sheet.h"

#include "views/chart.h"

#include <math.h>

/* In CSS pixels. */
enum { LABEL_HEIGHT = 36, LABEL_SIZE = 20, LABEL_MARGIN = 8, GAP = 6 };
/* In less room than this a remark could not be read, and is left out. */
enum { LEAST_REMARK_EMS = 5 };
enum {
    BACKGROUND = 0x384052 /* unlike both a light page and a dark one */,
    REMARK_COLOR = 0xC7D1E0,
    WARNING_COLOR = 0xFFB833
};

typedef struct {
    int x, y;                    /* of the page's corner */
    int page_width, page_height; /* as it was last drawn */
    double zoom, scale;
    char *remark;
} tile;

struct sheet {
    chart chart; /* in device pixels */
    tile *tiles;
    size_t count;
    int tile_width, tile_height, label_height;
    float scale;
    bool has_changed;
};

static double zoom_for(const sheet *s, size_t across, const fl_pixels *page, fl_point room) {
    double columns = (double)across, rows = ceil((double)s->count / columns), gap = ceilf(GAP * s->scale);
    return fmin(((room.x - gap) / columns - gap) / page->width,
                ((room.y - gap) / rows - s->label_height) / page->height);
}

/* The number of columns that gives the largest pages on a wide screen, if few places stay empty. */
static size_t columns_for(const sheet *s, const fl_pixels *page) {
    size_t best = 1;
    double best_worth = -INFINITY;
    for (size_t across = 1; across <= s->count; across++) {
        size_t empty = (across - s->count % across) % across;
        double worth =
            zoom_for(s, across, page, (fl_point){1920 * s->scale, 1080 * s->scale}) * pow(0.9, (double)empty);
        if (worth > best_worth) {
            best = across;
            best_worth = worth;
        }
    }
    return best;
}

/* Gives the size of the whole. */
static fl_pixel_rect place_tiles(sheet *s, const fl_pixels *page, fl_point room, bool fills) {
    int count = (int)s->count, across = (int)columns_for(s, page), down = (count + across - 1) / across;
    int gap = (int)ceilf(GAP * s->scale);
    double zoom = fmin(zoom_for(s, (size_t)across, page, room), fills ? INFINITY : 1);
    s->tile_width = MAX((int)(page->width * zoom), 1);
    s->tile_height = MAX((int)(page->height * zoom), 1);
    int width = gap + across * (s->tile_width + gap),
        height = gap + down * (s->tile_height + s->label_height);
    int spare_width = fills ? MAX((int)room.x - width, 0) : 0,
        spare_height = fills ? MAX((int)room.y - height, 0) : 0;
    for (int i = 0; i < count; i++)
        s->tiles[i] =
            (tile){.x = spare_width / 2 + gap + i % across * (s->tile_width + gap),
                   .y = spare_height / 2 + s->label_height + i / across * (s->tile_height + s->label_height)};
    return (fl_pixel_rect){0, 0, width + spare_width, height + spare_height};
}

sheet *sheet_create(size_t count, const fl_pixels *page, fl_point room, bool fills) {
    sheet *s = g_new(sheet, 1);
    *s = (sheet){.tiles = g_new0(tile, count),
                 .count = count,
                 .label_height = (int)ceilf(LABEL_HEIGHT * page->scale),
                 .scale = page->scale};
    fl_pixel_rect whole = place_tiles(s, page, room, fills);
    if (chart_reset(&s->chart, whole.width, whole.height, 1))
        chart_fill(&s->chart, (chart_box){0, 0, whole.width, whole.height}, BACKGROUND);
    else
        g_clear_pointer(&s, sheet_destroy);
    return s;
}

void sheet_destroy(sheet *s) {
    if (!s)
        return;
    for (size_t i = 0; i < s->count; i++)
        g_free(s->tiles[i].remark);
    chart_release(&s->chart);
    g_free(s->tiles);
    g_free(s);
}

static void draw_part(sheet *s, const tile *t, cairo_surface_t *page, fl_pixel_rect part) {
    /* The filter spreads a change into the pixels around it. */
    int spread = t->zoom == 1 ? 0 : 1 + (int)ceil(t->zoom);
    int left = MAX((int)(part.x * t->zoom) - spread, 0), top = MAX((int)(part.y * t->zoom) - spread, 0);
    int right =
        MIN((int)ceil((part.x + part.width) * t->zoom) + spread, (int)lround(t->page_width * t->zoom));
    int bottom =
        MIN((int)ceil((part.y + part.height) * t->zoom) + spread, (int)lround(t->page_height * t->zoom));
    cairo_t *cairo = s->chart.cairo;
    cairo_save(cairo);
    cairo_translate(cairo, t->x, t->y);
    cairo_rectangle(cairo, left, top, right - left, bottom - top);
    cairo_scale(cairo, t->zoom, t->zoom);
    cairo_set_source_surface(cairo, page, 0, 0);
    cairo_pattern_set_extend(cairo_get_source(cairo), CAIRO_EXTEND_PAD);
    cairo_pattern_set_filter(cairo_get_source(cairo),
                             t->zoom < 0.5 ? CAIRO_FILTER_GOOD : CAIRO_FILTER_BILINEAR);
    cairo_fill(cairo);
    cairo_restore(cairo);
    s->has_changed = true;
}

void sheet_draw_page(sheet *s, size_t index, const fl_pixels *page, bool is_whole) {
    tile *t = &s->tiles[index];
    if (page->width != t->page_width || page->height != t->page_height) { /* --input can resize a page */
        t->page_width = page->width;
        t->page_height = page->height;
        t->zoom = fmin((double)s->tile_width / page->width, (double)s->tile_height / page->height);
        t->scale = page->scale;
        chart_fill(&s->chart, (chart_box){t->x, t->y, s->tile_width, s->tile_height}, BACKGROUND);
        is_whole = true;
    }
    cairo_surface_t *source = cairo_image_surface_create_for_data((uint8_t *)page->data, CAIRO_FORMAT_RGB24,
                                                                  page->width, page->height, page->stride);
    if (is_whole)
        draw_part(s, t, source, (fl_pixel_rect){0, 0, page->width, page->height});
    for (size_t i = 0; !is_whole && i < page->damage_count; i++)
        draw_part(s, t, source, page->damage[i]);
    cairo_surface_destroy(source);
}

void sheet_draw_label(sheet *s, size_t index, const char *label, const char *remark, bool is_bad) {
    tile *t = &s->tiles[index];
    if (g_strcmp0(remark, t->remark) == 0)
        return;
    g_free(t->remark);
    t->remark = g_strdup(remark);
    chart_box box = {t->x, t->y - s->label_height, s->tile_width, s->label_height};
    double margin = LABEL_MARGIN * s->scale, middle = box.y + box.height / 2;
    chart_pen pen = {fmin(LABEL_SIZE * s->scale, fmax(box.width / 15, 8)), CHART_INK, true,
                     .room = fmax(box.width - margin, 1)};
    chart_fill(&s->chart, box, BACKGROUND);
    pen.room -= chart_text(&s->chart, box.x + margin, middle, pen, label) + 2 * margin;
    pen.color = is_bad ? WARNING_COLOR : REMARK_COLOR;
    pen.anchor = 1;
    if (pen.room >= LEAST_REMARK_EMS * pen.size)
        chart_text(&s->chart, box.x + box.width - margin, middle, pen, remark);
    s->has_changed = true;
}

fl_pixels sheet_pixels(sheet *s) {
    fl_pixels pixels = chart_pixels(&s->chart);
    pixels.scale = s->scale;
    return pixels;
}

bool sheet_take_change(sheet *s) {
    bool has_changed = s->has_changed;
    s->has_changed = false;
    return has_changed;
}

bool sheet_locate(const sheet *s, fl_point *point) {
    for (const tile *t = s->tiles; t < s->tiles + s->count; t++) {
        double x = (double)point->x - t->x, y = (double)point->y - t->y;
        if (x >= 0 && y >= 0 && x < t->page_width * t->zoom && y < t->page_height * t->zoom) {
            *point = (fl_point){(float)(x / t->zoom / t->scale), (float)(y / t->zoom / t->scale)};
            return true;
        }
    }
    return false;
}
