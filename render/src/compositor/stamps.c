/* Glyphs and small shapes are drawn once as masks, for each quarter of a pixel that they start at. Blending a
 * mask takes a fraction of the time that filling a path does. */
#include "compositor/raster.h"

enum { PHASES = 4, LARGEST_STAMP = 128, MOST_BYTES = 8 << 20 };

typedef struct {
    uint64_t digest;
    cairo_scaled_font_t *font; /* of a glyph. Holding it keeps its address, and so the digest, its own */
    bool is_colored, is_too_large;
    int x, y, width, height, stride;
    uint8_t mask[];
} stamp;

static void press(const fl_pen *pen, const stamp *s, int x, int y) {
    x += s->x;
    y += s->y;
    fl_pen_through(pen, s->mask, s->stride, (fl_pixel_rect){x, y, s->width, s->height});
}

static void free_stamp(gpointer data) {
    cairo_scaled_font_destroy(((stamp *)data)->font);
    g_free(data);
}

static stamp *find(const fl_stamps *stamps, uint64_t digest) {
    return stamps->by_digest ? g_hash_table_lookup(stamps->by_digest, &digest) : NULL;
}

/* A blank stamp for ink that lies there, in device pixels from its origin. */
static stamp *add(fl_stamps *stamps, uint64_t digest, fl_rect ink) {
    bool fits =
        ink.width <= LARGEST_STAMP && ink.height <= LARGEST_STAMP && fabsf(ink.x) + fabsf(ink.y) < 1e6F;
    int width = fits ? (int)ink.width + 3 : 0, height = fits ? (int)ink.height + 3 : 0;
    int stride = cairo_format_stride_for_width(CAIRO_FORMAT_A8, width);
    size_t size = sizeof(stamp) + (size_t)stride * (size_t)height + FL_MASK_SLACK;
    stamp *s = g_malloc0(size);
    *s = (stamp){digest, NULL,   false, !fits, fits ? (int)floorf(ink.x) : 0, fits ? (int)floorf(ink.y) : 0,
                 width,  height, stride};
    if (!stamps->by_digest)
        stamps->by_digest = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, free_stamp);
    g_hash_table_insert(stamps->by_digest, &s->digest, s);
    stamps->bytes += size;
    return s;
}

/* A context whose user space is in CSS pixels from the stamp's origin. */
static cairo_t *open_stamp(stamp *s, int phase_x, int phase_y, double scale) {
    cairo_surface_t *surface =
        cairo_image_surface_create_for_data(s->mask, CAIRO_FORMAT_A8, s->width, s->height, s->stride);
    cairo_t *cairo = cairo_create(surface);
    cairo_surface_destroy(surface);
    cairo_translate(cairo, (double)phase_x / PHASES - s->x, (double)phase_y / PHASES - s->y);
    cairo_scale(cairo, scale, scale);
    return cairo;
}

/* To the nearest phase. It gives the whole pixels. */
static int split(double place, int *phase) {
    int steps = (int)floor(fl_bounded(place) * PHASES + 0.5);
    *phase = steps & (PHASES - 1);
    return (steps - *phase) / PHASES;
}

/* Drawn in black, does it come out in any colour? */
static bool shows_color(cairo_scaled_font_t *font, const cairo_glyph_t *glyph,
                        const cairo_text_extents_t *ink) {
    enum { SIDE = 16 };
    uint32_t pixels[SIDE * SIDE] = {0}, all = 0;
    cairo_surface_t *surface =
        cairo_image_surface_create_for_data((uint8_t *)pixels, CAIRO_FORMAT_ARGB32, SIDE, SIDE, SIDE * 4);
    cairo_t *cairo = cairo_create(surface);
    cairo_translate(cairo, SIDE / 2.0 - ink->x_bearing - ink->width / 2,
                    SIDE / 2.0 - ink->y_bearing - ink->height / 2);
    cairo_set_scaled_font(cairo, font);
    cairo_show_glyphs(cairo, glyph, 1);
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
    for (size_t i = 0; i < FL_COUNT_OF(pixels); i++)
        all |= pixels[i];
    return all & 0xFFFFFF;
}

static const stamp *glyph_stamp(fl_stamps *stamps, const fl_placed *placed, int index, int phase_x,
                                int phase_y) {
    cairo_scaled_font_t *font = placed->item->text.font;
    cairo_glyph_t glyph = {.index = placed->item->text.glyphs[index].index};
    uint64_t digest =
        fl_mix(fl_mix(1, (uintptr_t)font), glyph.index << 8 | (unsigned)(phase_x * PHASES + phase_y));
    digest = fl_mix_bytes(digest, &placed->scale, sizeof placed->scale);
    stamp *s = find(stamps, digest);
    if (s)
        return s;
    cairo_text_extents_t ink;
    cairo_scaled_font_glyph_extents(font, &glyph, 1, &ink);
    fl_rect box = {(float)ink.x_bearing, (float)ink.y_bearing, (float)ink.width, (float)ink.height};
    box = fl_rect_inflate(box, 1); /* hinting differs from one scale to another */
    s = add(stamps, digest,
            fl_rect_transform(box, &(cairo_matrix_t){.xx = placed->scale, .yy = placed->scale}));
    s->font = cairo_scaled_font_reference(font);
    s->is_colored =
        !phase_x && !phase_y && ink.width < 1000 && ink.height < 1000 && shows_color(font, &glyph, &ink);
    if (s->is_too_large || s->is_colored)
        return s;
    cairo_t *cairo = open_stamp(s, phase_x, phase_y, placed->scale);
    fl_trace_glyphs(cairo, placed, &glyph, 1, (fl_point){0});
    cairo_fill(cairo);
    cairo_destroy(cairo);
    return s;
}

bool fl_has_colored_glyphs(fl_stamps *stamps, const fl_placed *placed) {
    const fl_figure *figure = &placed->item->figure;
    return figure->type == FL_DRAW_GLYPHS && figure->thickness == 0 &&
           glyph_stamp(stamps, placed, 0, 0, 0)->is_colored;
}

static bool stamp_glyphs(fl_stamps *stamps, const fl_pen *pen, const fl_placed *placed, double x, double y) {
    const fl_item *item = placed->item;
    double height = item->bounds.height * placed->scale;
    if (item->figure.thickness > 0 || height > LARGEST_STAMP)
        return false;
    enum { MOST_GLYPHS = 64 };
    struct {
        const stamp *stamp;
        int x, y;
    } found[MOST_GLYPHS];
    int count = 0;
    for (int i = 0; i < item->text.count; i++) {
        int phase_x, phase_y;
        int left = split(x + item->text.glyphs[i].x * placed->scale, &phase_x);
        int top = split(y + item->text.glyphs[i].y * placed->scale, &phase_y);
        if (left > pen->right + LARGEST_STAMP || left < pen->left - 2 * LARGEST_STAMP)
            continue;
        const stamp *s = glyph_stamp(stamps, placed, i, phase_x, phase_y);
        if (s->is_too_large || count == MOST_GLYPHS)
            return false;
        found[count].stamp = s;
        found[count].x = left;
        found[count++].y = top;
    }
    for (int i = 0; i < count; i++)
        press(pen, found[i].stamp, found[i].x, found[i].y);
    return true;
}

bool fl_draw_stamped(fl_stamps *stamps, const fl_pen *pen, const fl_placed *placed, double x, double y) {
    const fl_item *item = placed->item;
    fl_point corner = {placed->shape.rect.x, placed->shape.rect.y};
    x += corner.x * placed->scale;
    y += corner.y * placed->scale;
    if (item->figure.type == FL_DRAW_GLYPHS)
        return stamp_glyphs(stamps, pen, placed, x, y);
    fl_rect ink = fl_rect_moved(item->bounds, -item->figure.shape.rect.x, -item->figure.shape.rect.y);
    ink = fl_rect_inflate(fl_rect_transform(ink, &(cairo_matrix_t){.xx = placed->scale, .yy = placed->scale}),
                          1);
    if (ink.width > LARGEST_STAMP || ink.height > LARGEST_STAMP)
        return false;
    int phase_x, phase_y, left = split(x, &phase_x), top = split(y, &phase_y);
    fl_placed own = *placed;
    own.shape.rect = fl_rect_moved(own.shape.rect, -corner.x, -corner.y);
    own.hole.rect = fl_rect_moved(own.hole.rect, -corner.x, -corner.y);
    /* The item has the radii, and only snapping has changed them. */
    const double rest[] = {
        own.shape.rect.width, own.shape.rect.height, own.hole.rect.x, own.hole.rect.y,
        own.hole.rect.width,  own.hole.rect.height,  own.scale,       phase_x * PHASES + phase_y};
    uint64_t digest = fl_mix_bytes(item->digest, rest, sizeof rest);
    stamp *s = find(stamps, digest);
    if (!s) {
        s = add(stamps, digest, ink);
        cairo_t *cairo = open_stamp(s, phase_x, phase_y, own.scale);
        fl_draw_figure(cairo, &own);
        cairo_destroy(cairo);
    }
    press(pen, s, left, top);
    return !s->is_too_large;
}

void fl_stamps_trim(fl_stamps *stamps) {
    if (stamps->bytes > MOST_BYTES)
        fl_stamps_release(stamps);
}

void fl_stamps_release(fl_stamps *stamps) {
    g_clear_pointer(&stamps->by_digest, g_hash_table_unref);
    stamps->bytes = 0;
}
