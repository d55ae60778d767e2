#include "with_script/compare/sheet.h"

#include <glib.h>
#include <math.h>
#include <pango/pangocairo.h>

/* In CSS pixels. */
enum { LABEL_HEIGHT = 36, LABEL_SIZE = 20, LABEL_MARGIN = 8, GAP = 6 };
#define BACKGROUND 0.22, 0.25, 0.32 /* unlike both a light page and a dark one */
#define LABEL_COLOUR 1, 1, 1
#define REMARK_COLOUR 0.78, 0.82, 0.88
#define WARNING_COLOUR 1, 0.72, 0.2

typedef struct {
    int x, y;                    /* of the page's corner */
    int page_width, page_height; /* as it was last drawn */
    double zoom, scale;
    char *remark;
} tile;

struct sheet {
    cairo_surface_t *surface;
    cairo_t *cairo;
    PangoFontMap *fonts; /* its own, since Pango's default belongs to one thread */
    PangoLayout *text;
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

static void start_text(sheet *s) {
    s->fonts = pango_cairo_font_map_new();
    PangoContext *context = pango_font_map_create_context(s->fonts);
    s->text = pango_layout_new(context);
    g_object_unref(context);
    PangoFontDescription *font = pango_font_description_from_string("sans-serif bold");
    double size = fmin(LABEL_SIZE * s->scale, fmax(s->tile_width / 15.0, 8));
    pango_font_description_set_absolute_size(font, size * PANGO_SCALE);
    pango_layout_set_font_description(s->text, font);
    pango_font_description_free(font);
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
    s->surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, whole.width, whole.height);
    s->cairo = cairo_create(s->surface);
    start_text(s);
    cairo_set_source_rgb(s->cairo, BACKGROUND);
    cairo_paint(s->cairo);
    if (cairo_status(s->cairo) != CAIRO_STATUS_SUCCESS)
        g_clear_pointer(&s, sheet_destroy);
    return s;
}

void sheet_destroy(sheet *s) {
    if (!s)
        return;
    for (size_t i = 0; i < s->count; i++)
        g_free(s->tiles[i].remark);
    g_object_unref(s->text);
    g_object_unref(s->fonts);
    cairo_destroy(s->cairo);
    cairo_surface_destroy(s->surface);
    g_free(s->tiles);
    g_free(s);
}

/* Clips to an area, and clears it. Restore the context afterwards. */
static void begin_area(sheet *s, int x, int y, int width, int height) {
    cairo_save(s->cairo);
    cairo_rectangle(s->cairo, x, y, width, height);
    cairo_clip(s->cairo);
    cairo_set_source_rgb(s->cairo, BACKGROUND);
    cairo_paint(s->cairo);
    s->has_changed = true;
}

static void draw_part(sheet *s, const tile *t, cairo_surface_t *page, fl_pixel_rect part) {
    /* The filter spreads a change into the pixels around it. */
    int spread = t->zoom == 1 ? 0 : 1 + (int)ceil(t->zoom);
    int left = MAX((int)(part.x * t->zoom) - spread, 0), top = MAX((int)(part.y * t->zoom) - spread, 0);
    int right =
        MIN((int)ceil((part.x + part.width) * t->zoom) + spread, (int)lround(t->page_width * t->zoom));
    int bottom =
        MIN((int)ceil((part.y + part.height) * t->zoom) + spread, (int)lround(t->page_height * t->zoom));
    cairo_save(s->cairo);
    cairo_translate(s->cairo, t->x, t->y);
    cairo_rectangle(s->cairo, left, top, right - left, bottom - top);
    cairo_scale(s->cairo, t->zoom, t->zoom);
    cairo_set_source_surface(s->cairo, page, 0, 0);
    cairo_pattern_set_extend(cairo_get_source(s->cairo), CAIRO_EXTEND_PAD);
    cairo_pattern_set_filter(cairo_get_source(s->cairo),
                             t->zoom < 0.5 ? CAIRO_FILTER_GOOD : CAIRO_FILTER_BILINEAR);
    cairo_fill(s->cairo);
    cairo_restore(s->cairo);
    s->has_changed = true;
}

void sheet_draw_page(sheet *s, size_t index, const fl_pixels *page, bool is_whole) {
    tile *t = &s->tiles[index];
    if (page->width != t->page_width || page->height != t->page_height) { /* --input can resize a page */
        t->page_width = page->width;
        t->page_height = page->height;
        t->zoom = fmin((double)s->tile_width / page->width, (double)s->tile_height / page->height);
        t->scale = page->scale;
        begin_area(s, t->x, t->y, s->tile_width, s->tile_height);
        cairo_restore(s->cairo);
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

static PangoRectangle set_text(sheet *s, const char *text) {
    PangoRectangle size;
    pango_layout_set_text(s->text, text, -1);
    pango_layout_get_pixel_extents(s->text, NULL, &size);
    return size;
}

void sheet_draw_label(sheet *s, size_t index, const char *label, const char *remark, bool is_bad) {
    tile *t = &s->tiles[index];
    if (g_strcmp0(remark, t->remark) == 0)
        return;
    g_free(t->remark);
    t->remark = g_strdup(remark);
    begin_area(s, t->x, t->y - s->label_height, s->tile_width, s->label_height);
    PangoRectangle size = set_text(s, label);
    int margin = (int)(LABEL_MARGIN * s->scale), top = t->y - (s->label_height + size.height) / 2;
    cairo_move_to(s->cairo, t->x + margin, top);
    cairo_set_source_rgb(s->cairo, LABEL_COLOUR);
    pango_cairo_show_layout(s->cairo, s->text);

    int left = s->tile_width - margin - set_text(s, remark).width;
    cairo_move_to(s->cairo, t->x + left, top);
    if (is_bad)
        cairo_set_source_rgb(s->cairo, WARNING_COLOUR);
    else
        cairo_set_source_rgb(s->cairo, REMARK_COLOUR);
    if (left >= size.width + 2 * margin)
        pango_cairo_show_layout(s->cairo, s->text);
    cairo_new_path(s->cairo);
    cairo_restore(s->cairo);
}

fl_pixels sheet_pixels(sheet *s) {
    cairo_surface_flush(s->surface);
    return (fl_pixels){cairo_image_surface_get_data(s->surface), cairo_image_surface_get_width(s->surface),
                       cairo_image_surface_get_height(s->surface), cairo_image_surface_get_stride(s->surface),
                       .scale = s->scale};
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
