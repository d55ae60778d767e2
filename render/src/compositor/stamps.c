/* Glyphs and small shapes are drawn once as masks, for each quarter of a pixel that they start at. Blending a
 * mask takes a fraction of the time that filling a path does. */
#include "compositor/raster.h"

#include <string.h>

enum { PHASES = 4, LARGEST_SHADOW = 320, MOST_BYTES = 8 << 20 };

typedef struct fl_stamp {
    uint64_t digest;
    cairo_scaled_font_t *font; /* of a glyph. Holding it keeps its address, and so the digest, its own */
    bool is_colored, is_too_large;
    int x, y, width, height, stride;
    fl_pixel_rect inked; /* the part of the mask that is not blank */
    _Alignas(uint32_t) uint8_t mask[];
} stamp;

static void press(const fl_pen *pen, const stamp *s, int x, int y) {
    fl_pixel_rect part = s->inked;
    fl_pen_through(pen, s->mask + (ptrdiff_t)part.y * s->stride + part.x, s->stride,
                   (fl_pixel_rect){x + s->x + part.x, y + s->y + part.y, part.width, part.height});
}

static void free_stamp(gpointer data) {
    cairo_scaled_font_destroy(((stamp *)data)->font);
    g_free(data);
}

static stamp *find(fl_stamps *stamps, uint64_t digest) {
    stamp **recent = &stamps->recent[digest % FL_RECENT_STAMPS];
    if (stamps->by_digest && (!*recent || (*recent)->digest != digest))
        *recent = g_hash_table_lookup(stamps->by_digest, &digest);
    return *recent;
}

static stamp *keep(fl_stamps *stamps, uint64_t digest, size_t bytes) {
    stamp *s = g_malloc0(sizeof *s + bytes);
    s->digest = digest;
    if (!stamps->by_digest)
        stamps->by_digest = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, free_stamp);
    g_hash_table_insert(stamps->by_digest, &s->digest, s);
    stamps->bytes += sizeof *s + bytes;
    return s;
}

/* A blank stamp for ink that lies there, in device pixels from its origin. */
static stamp *add(fl_stamps *stamps, uint64_t digest, fl_rect ink, float largest) {
    bool fits = ink.width <= largest && ink.height <= largest && fabsf(ink.x) + fabsf(ink.y) < 1e6F;
    int width = fits ? (int)ink.width + 3 : 0, height = fits ? (int)ink.height + 3 : 0;
    int stride = cairo_format_stride_for_width(CAIRO_FORMAT_A8, width);
    stamp *s = keep(stamps, digest, (size_t)stride * (size_t)height + FL_MASK_SLACK);
    *s = (stamp){
        digest, NULL,   false,  !fits,       fits ? (int)floorf(ink.x) : 0, fits ? (int)floorf(ink.y) : 0,
        width,  height, stride, .inked = {0}};
    return s;
}

/* From CSS pixels about the stamp's origin. */
static cairo_matrix_t to_stamp(const stamp *s, int phase_x, int phase_y, double scale) {
    return (cairo_matrix_t){
        scale, 0, 0, scale, (double)phase_x / PHASES - s->x, (double)phase_y / PHASES - s->y};
}

static cairo_t *open_stamp(stamp *s, int phase_x, int phase_y, double scale) {
    cairo_surface_t *surface =
        cairo_image_surface_create_for_data(s->mask, CAIRO_FORMAT_A8, s->width, s->height, s->stride);
    cairo_t *cairo = cairo_create(surface);
    cairo_surface_destroy(surface);
    cairo_matrix_t m = to_stamp(s, phase_x, phase_y, scale);
    cairo_set_matrix(cairo, &m);
    return cairo;
}

static void find_ink(stamp *s) {
    int left = s->width, top = s->height, right = 0, bottom = 0;
    for (int y = 0; y < s->height; y++) {
        const uint8_t *row = s->mask + (ptrdiff_t)y * s->stride;
        int first = 0, end = s->width;
        while (first < end && !row[first])
            first++;
        while (first < end && !row[end - 1])
            end--;
        if (first == end)
            continue;
        left = MIN(left, first);
        right = MAX(right, end);
        top = MIN(top, y);
        bottom = y + 1;
    }
    if (left < right)
        s->inked = (fl_pixel_rect){left, top, right - left, bottom - top};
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

static uint64_t bits_of(double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

static const stamp *glyph_stamp(fl_stamps *stamps, const fl_placed *placed, double zoom, int index,
                                int phase_x, int phase_y) {
    cairo_scaled_font_t *font = placed->item->text.font;
    cairo_glyph_t glyph = {.index = placed->item->text.glyphs[index].index};
    uint64_t digest =
        fl_mix(fl_mix(1, (uintptr_t)font), glyph.index << 8 | (unsigned)(phase_x * PHASES + phase_y));
    digest = fl_mix(fl_mix(digest, bits_of(placed->scale)), bits_of(zoom));
    stamp *s = find(stamps, digest);
    if (s)
        return s;
    cairo_text_extents_t ink;
    cairo_scaled_font_glyph_extents(font, &glyph, 1, &ink);
    fl_rect box = {(float)ink.x_bearing, (float)ink.y_bearing, (float)ink.width, (float)ink.height};
    box = fl_rect_inflate(box, 1); /* hinting differs from one scale to another */
    s = add(stamps, digest, fl_rect_transform(box, &(cairo_matrix_t){.xx = zoom, .yy = zoom}),
            FL_LARGEST_STAMP);
    s->font = cairo_scaled_font_reference(font);
    s->is_colored =
        !phase_x && !phase_y && ink.width < 1000 && ink.height < 1000 && shows_color(font, &glyph, &ink);
    if (s->is_too_large || s->is_colored)
        return s;
    cairo_t *cairo = open_stamp(s, phase_x, phase_y, zoom);
    fl_trace_glyphs(cairo, placed, &glyph, 1, (fl_point){0});
    cairo_fill(cairo);
    cairo_destroy(cairo);
    find_ink(s);
    return s;
}

bool fl_has_colored_glyphs(fl_stamps *stamps, const fl_placed *placed) {
    const fl_figure *figure = &placed->item->figure;
    return figure->type == FL_DRAW_GLYPHS && figure->thickness == 0 &&
           glyph_stamp(stamps, placed, placed->scale, 0, 0, 0)->is_colored;
}

/* Text that grows would need new stamps in every frame, so their sizes go by steps: an eighth of a pixel in
 * the height of the line. Where each glyph starts is exact. */
static bool stamp_glyphs(fl_stamps *stamps, const fl_pen *pen, const fl_placed *placed, double zoom, double x,
                         double y) {
    const fl_item *item = placed->item;
    double height = item->bounds.height * zoom, steps = 8 * ceil((double)item->bounds.height);
    double stepped = zoom == placed->scale ? zoom : ceil(zoom * steps - 0.5) / steps;
    if (item->figure.thickness > 0 || height > FL_LARGEST_STAMP || !(stepped > 0))
        return false;
    enum { MOST_GLYPHS = 64 };
    struct {
        const stamp *stamp;
        int x, y;
    } found[MOST_GLYPHS];
    int count = 0;
    for (int i = 0; i < item->text.count; i++) {
        int phase_x, phase_y;
        int left = split(x + item->text.glyphs[i].x * zoom, &phase_x);
        int top = split(y + item->text.glyphs[i].y * zoom, &phase_y);
        if (left > pen->right + FL_LARGEST_STAMP || left < pen->left - 2 * FL_LARGEST_STAMP)
            continue;
        const stamp *s = glyph_stamp(stamps, placed, stepped, i, phase_x, phase_y);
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

/* Many times quicker than cairo, for a box that has another size in every frame. */
static bool draw_as_oblong(stamp *s, const fl_placed *placed, int phase_x, int phase_y) {
    enum { SIDE = FL_LARGEST_STAMP + 3 };
    int width = s->width, height = s->height;
    if (placed->item->figure.type == FL_DRAW_SHADOW || width > SIDE || height > SIDE)
        return false;
    uint32_t pixels[SIDE * SIDE];
    memset(pixels, 0, sizeof *pixels * (size_t)(width * height));
    cairo_matrix_t m = to_stamp(s, phase_x, phase_y, placed->scale);
    if (!fl_draw_oblong(NULL, &(fl_pen){pixels, width, 0, 0, width, height, .color = UINT32_MAX}, placed, &m))
        return false;
    for (ptrdiff_t y = 0; y < height; y++) {
        uint8_t *row = s->mask + y * s->stride;
        for (int x = 0; x < width; x++)
            row[x] = (uint8_t)pixels[y * width + x];
    }
    return true;
}

static const stamp *figure_stamp(fl_stamps *stamps, uint64_t digest, const fl_placed *placed, fl_rect ink,
                                 int phase_x, int phase_y) {
    stamp *s = find(stamps, digest);
    if (s)
        return s;
    s = add(stamps, digest, ink, LARGEST_SHADOW);
    if (!draw_as_oblong(s, placed, phase_x, phase_y)) {
        cairo_t *cairo = open_stamp(s, phase_x, phase_y, placed->scale);
        fl_draw_figure(cairo, placed);
        cairo_destroy(cairo);
    }
    find_ink(s);
    return s;
}

bool fl_draw_stamped(fl_stamps *stamps, const fl_pen *pen, const fl_placed *placed,
                     const cairo_matrix_t *to_pen) {
    const fl_item *item = placed->item;
    fl_point corner = {placed->shape.rect.x, placed->shape.rect.y};
    double x = to_pen->x0 + corner.x * to_pen->xx, y = to_pen->y0 + corner.y * to_pen->yy;
    if (item->figure.type == FL_DRAW_GLYPHS)
        return stamp_glyphs(stamps, pen, placed, to_pen->xx, x, y);
    fl_rect ink = fl_rect_moved(item->bounds, -item->figure.shape.rect.x, -item->figure.shape.rect.y);
    ink = fl_rect_inflate(fl_rect_transform(ink, &(cairo_matrix_t){.xx = placed->scale, .yy = placed->scale}),
                          1);
    float largest = item->figure.type == FL_DRAW_SHADOW ? LARGEST_SHADOW : FL_LARGEST_STAMP;
    if (to_pen->xx != placed->scale || ink.width > largest || ink.height > largest)
        return false;
    int phase_x, phase_y, left = split(x, &phase_x), top = split(y, &phase_y);
    fl_placed own = *placed;
    own.shape.rect = fl_rect_moved(own.shape.rect, -corner.x, -corner.y);
    own.hole.rect = fl_rect_moved(own.hole.rect, -corner.x, -corner.y);
    /* The item has the radii, and only snapping has changed them. */
    const float rest[] = {
        own.shape.rect.width, own.shape.rect.height, own.hole.rect.x,  own.hole.rect.y,
        own.hole.rect.width,  own.hole.rect.height,  (float)own.scale, (float)(phase_x * PHASES + phase_y)};
    const stamp *s =
        figure_stamp(stamps, fl_mix_bytes(item->digest, rest, sizeof rest), &own, ink, phase_x, phase_y);
    press(pen, s, left, top);
    return !s->is_too_large;
}

bool fl_blur_corner(fl_stamps *stamps, const fl_placed *placed, const fl_oblong *shape,
                    fl_blurred_corner *corner) {
    fl_rect rect = placed->shape.rect;
    float scale = (float)placed->scale, zoom = 2 * shape->half_width / rect.width;
    float deviation = placed->item->figure.thickness, radius = placed->shape.radii[0].x;
    float margin = ceilf(3 * deviation * scale) + 2; /* in cells */
    /* Along a side longer than this, the middle is out of the corners' reach. */
    float enough = 2 * (ceilf(radius * scale) + margin) / scale;
    fl_rect small = {0, 0, fl_min(rect.width, enough), fl_min(rect.height, enough)};
    fl_rect ink = {-margin, -margin, small.width * scale / 2 + margin, small.height * scale / 2 + margin};
    if (!(deviation * scale >= 1.5F && fl_max(ink.width, ink.height) <= LARGEST_SHADOW && zoom > 1e-3F &&
          fabsf(2 * shape->half_height - rect.height * zoom) < 0.01F))
        return false;
    fl_placed own = {placed->item, fl_round_rect(small, radius), .scale = placed->scale};
    const float look[] = {small.width, small.height, radius, deviation, scale};
    const stamp *s = figure_stamp(stamps, fl_mix_bytes(2, look, sizeof look), &own, ink, 0, 0);
    *corner = (fl_blurred_corner){
        s->mask,
        s->stride,
        {ink.width, ink.height},
        scale / zoom,
        3 * deviation * zoom,
        {(rect.width - small.width) * scale / 2, (rect.height - small.height) * scale / 2}};
    return true;
}

const fl_glyph_edges *fl_edges_of_glyph(fl_stamps *stamps, const fl_placed *placed, int index) {
    cairo_scaled_font_t *font = placed->item->text.font;
    uint64_t digest = fl_mix(fl_mix(4, (uintptr_t)font), placed->item->text.glyphs[index].index);
    stamp *s = find(stamps, digest);
    if (!s) {
        cairo_path_t *path = fl_flatten_glyph(placed, index);
        s = keep(stamps, digest, sizeof(fl_glyph_edges) + sizeof(fl_glyph_corner) * (size_t)path->num_data);
        s->font = cairo_scaled_font_reference(font);
        fl_read_glyph_edges(path, (void *)s->mask);
        cairo_path_destroy(path);
    }
    return (const void *)s->mask;
}

const uint32_t *fl_gradient_ramp(fl_stamps *stamps, const fl_item *item, int length) {
    uint64_t digest = fl_mix(fl_mix(3, item->digest), (uint64_t)length);
    stamp *s = find(stamps, digest);
    if (!s) {
        s = keep(stamps, digest, sizeof(uint32_t) * (size_t)length);
        fl_draw_ramp(item->image, s->mask, length);
    }
    return (const void *)s->mask;
}

void fl_stamps_trim(fl_stamps *stamps) {
    if (stamps->bytes > MOST_BYTES)
        fl_stamps_release(stamps);
}

void fl_stamps_release(fl_stamps *stamps) {
    g_clear_pointer(&stamps->by_digest, g_hash_table_unref);
    *stamps = (fl_stamps){0};
}
