/* Sorts commands into the tiles that they touch, and finds the tiles that have changed. */
#include "compositor/raster.h"

#include "canvas/picture.h"

#include <stdlib.h>

struct fl_tile {
    uint64_t digest, drawn; /* of its commands now, and when it was last drawn */
    FL_ARRAY(uint32_t) commands;
};

static void drop_tiles(fl_raster *raster) {
    for (int i = 0; raster->tiles && i < raster->columns * raster->rows; i++)
        free(raster->tiles[i].commands.items);
    g_clear_pointer(&raster->tiles, free);
    g_clear_pointer(&raster->surface, cairo_surface_destroy);
}

static bool fit(fl_raster *raster, fl_viewport viewport) {
    int width = (int)fl_max(roundf(viewport.width * viewport.scale), 1);
    int height = (int)fl_max(roundf(viewport.height * viewport.scale), 1);
    if (!raster->tiles || width != raster->width || height != raster->height) {
        drop_tiles(raster);
        raster->width = width;
        raster->height = height;
        raster->columns = (width + FL_TILE - 1) / FL_TILE;
        raster->rows = (height + FL_TILE - 1) / FL_TILE;
        raster->surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
        raster->tiles = calloc((size_t)raster->columns * (size_t)raster->rows, sizeof *raster->tiles);
    }
    raster->scale = viewport.scale;
    return raster->tiles && cairo_surface_status(raster->surface) == CAIRO_STATUS_SUCCESS;
}

static uint64_t digest_of(const fl_arrangement *arrangement, const fl_command *c) {
    uint64_t digest = fl_mix_bytes(c->ends_group, &c->alpha, sizeof c->alpha);
    if (!c->item)
        return digest;
    digest = fl_mix(fl_mix(digest, c->item->digest), c->item->color);
    digest = fl_mix_bytes(digest, &c->to_device, sizeof c->to_device);
    digest = fl_mix_bytes(fl_mix_bytes(digest, &c->shift, sizeof c->shift), &c->extent, sizeof c->extent);
    return c->clip ? fl_mix(digest, arrangement->clips.items[c->clip - 1].digest) : digest;
}

/* Whether the command is a canvas that has nothing in that tile. */
static bool is_blank_in(const fl_raster *raster, const fl_command *c, int column, int row) {
    cairo_surface_t *picture;
    if (!c->item || c->item->figure.type != FL_DRAW_IMAGE ||
        cairo_pattern_get_surface(c->item->image, &picture) != CAIRO_STATUS_SUCCESS)
        return false;
    fl_rect place = fl_shape_snapped(&c->item->figure.hole, c->shift, raster->scale).rect;
    cairo_matrix_t m = c->to_device;
    cairo_matrix_translate(&m, place.x, place.y);
    cairo_matrix_scale(&m, place.width / (double)cairo_image_surface_get_width(picture),
                       place.height / (double)cairo_image_surface_get_height(picture));
    /* A filter reads a little way beyond, by the pixels of either. */
    fl_rect tile =
        fl_rect_inflate((fl_rect){(float)column * FL_TILE, (float)row * FL_TILE, FL_TILE, FL_TILE}, 2);
    return cairo_matrix_invert(&m) == CAIRO_STATUS_SUCCESS &&
           fl_picture_is_blank_in(picture, fl_rect_inflate(fl_rect_transform(tile, &m), 2));
}

static bool sort_into_tiles(fl_raster *raster, fl_color background) {
    const fl_arrangement *arrangement = &raster->arrangement;
    uint64_t ground = fl_mix_bytes(background, &raster->scale, sizeof raster->scale);
    for (int i = 0; i < raster->columns * raster->rows; i++) {
        raster->tiles[i].digest = ground;
        raster->tiles[i].commands.count = 0;
    }
    for (uint32_t index = arrangement->first; index; index = fl_command_at(arrangement, index)->next) {
        const fl_command *c = fl_command_at(arrangement, index);
        uint64_t digest = digest_of(arrangement, c);
        int right = (int)(c->extent.x + c->extent.width), bottom = (int)(c->extent.y + c->extent.height);
        for (int row = (int)c->extent.y / FL_TILE; row * FL_TILE < bottom; row++) {
            for (int column = (int)c->extent.x / FL_TILE; column * FL_TILE < right; column++) {
                if (is_blank_in(raster, c, column, row))
                    continue;
                struct fl_tile *tile = &raster->tiles[row * raster->columns + column];
                tile->digest = fl_mix(tile->digest, digest);
                if (!FL_PUSH(tile->commands, index))
                    return false;
            }
        }
    }
    return true;
}

/* A run of tiles that lies right below the last one makes that one taller. */
static bool add_damage(fl_raster *raster, int row, int first, int end) {
    fl_pixel_rect run = {first * FL_TILE, row * FL_TILE, MIN(end * FL_TILE, raster->width) - first * FL_TILE,
                         MIN(FL_TILE, raster->height - row * FL_TILE)};
    if (!raster->damage.count)
        return FL_PUSH(raster->damage, run);
    fl_pixel_rect *last = &raster->damage.items[raster->damage.count - 1];
    if (last->x != run.x || last->width != run.width || last->y + last->height != run.y)
        return FL_PUSH(raster->damage, run);
    last->height += run.height;
    return true;
}

static bool draw_row(fl_raster *raster, int row, fl_color background) {
    struct fl_tile *tiles = &raster->tiles[(ptrdiff_t)row * raster->columns];
    for (int column = 0; column < raster->columns; column++) {
        int first = column;
        for (; column < raster->columns && tiles[column].digest != tiles[column].drawn; column++) {
            struct fl_tile *tile = &tiles[column];
            if (!fl_raster_tile(raster, column * FL_TILE, row * FL_TILE, background, tile->commands.items,
                                tile->commands.count))
                return false;
            tile->drawn = tile->digest;
        }
        if (column > first && !add_damage(raster, row, first, column))
            return false;
    }
    return true;
}

fl_status fl_raster_update(fl_raster *raster, fl_view view, fl_viewport viewport, fl_color background) {
    raster->damage.count = 0;
    bool fits = fit(raster, viewport);
    view.area = (fl_rect){0, 0, (float)raster->width, (float)raster->height};
    fits = fits && fl_arrange(&view, &raster->arrangement) && sort_into_tiles(raster, background);
    cairo_surface_flush(raster->surface);
    for (int row = 0; fits && row < raster->rows; row++)
        fits = draw_row(raster, row, background);
    cairo_surface_mark_dirty(raster->surface);
    return fits ? FL_OK : FL_ERROR_MEMORY;
}

void fl_raster_release(fl_raster *raster) {
    drop_tiles(raster);
    for (size_t i = 0; i < raster->sheets.count; i++) {
        cairo_destroy(raster->sheets.items[i].cairo);
        cairo_surface_destroy(raster->sheets.items[i].surface);
    }
    free(raster->sheets.items);
    free(raster->damage.items);
    fl_outline_release(&raster->outline);
    fl_stamps_release(&raster->stamps);
    fl_arrangement_release(&raster->arrangement);
}
