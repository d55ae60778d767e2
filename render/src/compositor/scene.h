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

/* Antialiasing, and glyphs that are moved to whole pixels, reach this far beyond an item's bounds. */
#define FL_INK_SPREAD 2.0F

/* Beyond this many rectangles, one around them all is quicker to draw. */
#define FL_MAX_DAMAGE 32

/* Rectangles of device pixels that do not overlap. */
typedef struct {
    int width, height;
    fl_pixel_rect rects[FL_MAX_DAMAGE];
    size_t count;
} fl_damage;

/* damage.c. `damage` comes with its size set. */
void fl_damage_all(fl_damage *damage);
void fl_damage_between(const fl_scene *old, const fl_scene *new, fl_damage *damage);

/* raster.c */
fl_status fl_raster(cairo_surface_t *surface, const fl_scene *scene, const fl_damage *damage);

#endif
