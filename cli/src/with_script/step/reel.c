/* A picture is a grid of tiles, and tiles that look the same are stored once. */
#include "with_script/step/reel.h"

#include <glib.h>
#include <string.h>

enum { TILE = 32, TILE_BYTES = TILE * TILE * 4, TILE_OVERHEAD = 96 };

typedef struct {
    fl_time since, outdated_at;
    int width, height;
    float scale;
    const uint32_t **tiles;
} picture;

struct reel {
    GArray *pictures;
    GHashTable *tiles;
    GByteArray *dirty; /* by tile: it may differ from that of the last picture */
    size_t bytes, budget, next_thinning;
    uint64_t stride, passed; /* one raster in `stride` is kept */
    int used_width, used_height;
};

static guint hash_tile(gconstpointer tile) {
    const uint32_t *words = tile;
    uint64_t hash = 0;
    for (int i = 0; i < TILE * TILE; i++)
        hash = (hash + words[i]) * 0x9E3779B97F4A7C15U;
    return (guint)(hash >> 32);
}

static gboolean tiles_are_equal(gconstpointer a, gconstpointer b) {
    return memcmp(a, b, TILE_BYTES) == 0;
}

reel *reel_create(size_t budget) {
    reel *r = g_new(reel, 1);
    *r = (reel){g_array_new(false, false, sizeof(picture)),
                g_hash_table_new_full(hash_tile, tiles_are_equal, g_free, NULL),
                g_byte_array_new(),
                .budget = budget,
                .next_thinning = budget / 2,
                .stride = 1};
    return r;
}

static picture *picture_at(const reel *r, size_t index) {
    return &g_array_index(r->pictures, picture, index);
}

void reel_destroy(reel *r) {
    if (!r)
        return;
    for (size_t i = 0; i < r->pictures->len; i++)
        g_free(picture_at(r, i)->tiles);
    g_array_unref(r->pictures);
    g_hash_table_destroy(r->tiles);
    g_byte_array_unref(r->dirty);
    g_free(r);
}

static int tiles_along(int pixels) {
    return (pixels + TILE - 1) / TILE;
}

/* Past the picture's edge its last pixels repeat, so that a flat tile is the same wherever it lies. */
static const uint32_t *store_tile(reel *r, const fl_pixels *pixels, int left, int top) {
    uint32_t words[TILE][TILE];
    for (int y = 0; y < TILE; y++) {
        const uint32_t *row =
            (const void *)(pixels->data + (ptrdiff_t)MIN(top + y, pixels->height - 1) * pixels->stride);
        for (int x = 0; x < TILE; x++)
            words[y][x] = row[MIN(left + x, pixels->width - 1)] | 0xFF000000;
    }
    void *tile = g_hash_table_lookup(r->tiles, words);
    if (!tile) {
        g_hash_table_add(r->tiles, tile = g_memdup2(words, TILE_BYTES));
        r->bytes += TILE_BYTES + TILE_OVERHEAD;
    }
    return tile;
}

static void note_used_corner(reel *r, const picture *p) {
    int columns = tiles_along(p->width), count = columns * tiles_along(p->height);
    const uint32_t *background = p->tiles[count - 1];
    bool is_flat = memcmp(background, background + 1, TILE_BYTES - 4) == 0;
    for (int i = 0; i < count; i++) {
        if (is_flat && p->tiles[i] == background)
            continue;
        r->used_width = MAX(r->used_width, (i % columns + 1) * TILE);
        r->used_height = MAX(r->used_height, (i / columns + 1) * TILE);
    }
}

static picture *last_picture(const reel *r) {
    return r->pictures->len ? picture_at(r, r->pictures->len - 1) : NULL;
}

static bool has_same_size(const picture *p, const fl_pixels *pixels) {
    return p && p->width == pixels->width && p->height == pixels->height;
}

static void keep(reel *r, const fl_pixels *pixels, fl_time time) {
    picture *last = last_picture(r);
    int columns = tiles_along(pixels->width), count = columns * tiles_along(pixels->height);
    size_t size = (size_t)count * sizeof(void *);
    picture p = {time, FL_NEVER, pixels->width, pixels->height, pixels->scale, g_malloc(size)};
    bool follows = has_same_size(last, pixels);
    for (int i = 0; i < count; i++)
        p.tiles[i] = follows && !r->dirty->data[i]
                         ? last->tiles[i]
                         : store_tile(r, pixels, i % columns * TILE, i / columns * TILE);
    memset(g_byte_array_set_size(r->dirty, (guint)count)->data, 0, (guint)count);
    r->passed = 0;
    if (follows && last->outdated_at >= time && memcmp(p.tiles, last->tiles, size) == 0) {
        last->outdated_at = FL_NEVER;
        g_free(p.tiles);
        return;
    }
    note_used_corner(r, &p);
    g_array_append_val(r->pictures, p);
    r->bytes += size + sizeof p;
    /* Half the room for a quarter of the pictures: each stage lasts twice as long as the one before. */
    if (r->bytes >= r->next_thinning) {
        r->next_thinning += (r->budget - r->next_thinning) / 2;
        r->stride = r->bytes < r->budget ? MIN(r->stride * 4, UINT32_MAX) : UINT64_MAX;
    }
}

static void note_damage(reel *r, const fl_pixels *pixels, fl_time time) {
    picture *last = last_picture(r);
    if (!last || !pixels->damage_count)
        return;
    last->outdated_at = fl_earlier(last->outdated_at, time);
    for (size_t i = 0; i < pixels->damage_count && has_same_size(last, pixels); i++) {
        fl_pixel_rect d = pixels->damage[i];
        for (int y = d.y / TILE; y < tiles_along(d.y + d.height); y++)
            for (int x = d.x / TILE; x < tiles_along(d.x + d.width); x++)
                r->dirty->data[y * tiles_along(pixels->width) + x] = true;
    }
}

void reel_add(reel *r, const fl_pixels *pixels, fl_time time) {
    note_damage(r, pixels, time);
    const picture *last = last_picture(r);
    r->passed++;
    if (!last || (last->outdated_at != FL_NEVER && r->passed >= r->stride))
        keep(r, pixels, time);
}

void reel_end(reel *r, const fl_pixels *pixels, fl_time time) {
    r->stride = 1;
    reel_add(r, pixels, time);
}

bool reel_is_blank(const reel *r) {
    return r->pictures->len <= 1 && r->used_width == 0;
}

size_t reel_bytes(const reel *r) {
    return r->bytes;
}

reel_still reel_find(const reel *r, fl_time time) {
    size_t low = 0;
    for (size_t high = r->pictures->len; high - low > 1;) {
        size_t middle = low + (high - low) / 2;
        *(picture_at(r, middle)->since <= time ? &low : &high) = middle;
    }
    const picture *p = picture_at(r, low);
    return (reel_still){low,
                        p->since,
                        p->outdated_at <= time,
                        p->width,
                        p->height,
                        MIN(r->used_width, p->width),
                        MIN(r->used_height, p->height),
                        p->scale};
}

cairo_surface_t *reel_develop(const reel *r, size_t index) {
    const picture *p = picture_at(r, index);
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, p->width, p->height);
    uint8_t *rows = cairo_image_surface_get_data(surface);
    ptrdiff_t stride = cairo_image_surface_get_stride(surface), columns = tiles_along(p->width);
    for (ptrdiff_t y = 0; rows && y < p->height; y++)
        for (ptrdiff_t x = 0; x < p->width; x += TILE)
            memcpy(rows + y * stride + x * 4, p->tiles[y / TILE * columns + x / TILE] + y % TILE * TILE,
                   (size_t)MIN(TILE, p->width - x) * 4);
    cairo_surface_mark_dirty(surface);
    return surface;
}
