/* A commit, and how it becomes pixels. */
#ifndef FL_COMPOSITOR_SCENE_H
#define FL_COMPOSITOR_SCENE_H

#include "frameloop/compositor.h"
#include "paint/display_list.h"

typedef struct {
    fl_layer *root; /* may be NULL */
    fl_color background;
    fl_viewport viewport;
    float scroll_y, scroll_range;
    uint64_t scroll_requests;
    uint64_t number; /* 0: no commit */
    int64_t vsync;   /* the first at which it may be shown */
} fl_scene;

/* From the page to device pixels. Scrolling goes by whole ones, so that it blurs nothing. */
static inline cairo_matrix_t fl_scene_transform(const fl_scene *scene) {
    double scale = scene->viewport.scale;
    return (cairo_matrix_t){.xx = scale, .yy = scale, .y0 = -round(scene->scroll_y * scale)};
}

/* The device pixels that may be touched: antialiasing, and glyphs that are moved to whole pixels, reach a
 * little beyond an item's bounds. */
static inline fl_rect fl_ink_extent(fl_rect bounds, const cairo_matrix_t *to_device) {
    return fl_rect_inflate(fl_rect_transform(bounds, to_device), 2);
}

/* Pixels are drawn, and damaged, by whole squares of a fixed grid. raster.c says why. */
enum { FL_TILE = 64, FL_MOST_TILES = FL_MAX_VIEWPORT_PIXELS / FL_TILE };

typedef struct {
    int width, height;                        /* of the surface */
    bool tiles[FL_MOST_TILES][FL_MOST_TILES]; /* by row, then column; all false between two uses */
    FL_ARRAY(fl_pixel_rect) rects;            /* do not overlap, and end at tiles or with the surface */
} fl_damage;

/* damage.c. `damage` comes with its size set. Without `old`, everything is damaged. False when memory runs
 * out. */
bool fl_damage_between(const fl_scene *old, const fl_scene *new, fl_damage *damage);

/* raster.c */
fl_status fl_raster(cairo_surface_t *surface, const fl_scene *scene, const fl_damage *damage);

#endif
