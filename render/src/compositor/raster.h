/* From an arrangement to pixels. Windows and screenshots both come through here.
 *
 * What cairo draws depends on its clip: it cuts edges to it, and picks by its size among ways of blending
 * that round differently. So pixels are always drawn by whole tiles of a fixed grid, and a tile is drawn
 * again when the digest of the commands that touch it has changed. No stage has to remember what it changed.
 */
#ifndef FL_COMPOSITOR_RASTER_H
#define FL_COMPOSITOR_RASTER_H

#include "frameloop/compositor.h"
#include "paint/arrange.h"
#include "pen/pen.h"

#include <glib.h>

enum { FL_TILE = 64, FL_LARGEST_STAMP = 128, FL_RECENT_STAMPS = 1024 };

/* A tile's pixels, or those of a group in it: premultiplied, and FL_TILE to a row. */
typedef struct {
    cairo_surface_t *surface;
    cairo_t *cairo;
    uint32_t *pixels;
} fl_sheet_of_pixels;

/* All zero at first. */
typedef struct {
    GHashTable *by_digest;
    size_t bytes;
    struct fl_stamp *recent[FL_RECENT_STAMPS]; /* by digest too, and quicker to ask */
} fl_stamps;

/* All zero at first. */
typedef struct {
    cairo_surface_t *surface;
    int width, height, columns, rows;
    struct fl_tile *tiles;
    FL_ARRAY(fl_pixel_rect) damage;      /* of the last raster. They do not overlap */
    FL_ARRAY(fl_sheet_of_pixels) sheets; /* by the depth of the group */
    fl_stamps stamps;
    fl_outline outline;
    fl_arrangement arrangement;
    double scale;
} fl_raster;

/* tiles.c. Brings the surface up to date with a view, whose area it sets. */
fl_status fl_raster_update(fl_raster *raster, fl_view view, fl_viewport viewport, fl_color background);
void fl_raster_release(fl_raster *raster);

/* raster.c. Draws the commands with those indices into the tile at x, y. False when memory runs out. */
bool fl_raster_tile(fl_raster *raster, int x, int y, fl_color background, const uint32_t *commands,
                    size_t count);

/* One item, ready to be drawn in the user space of a cairo context. */
typedef struct {
    const fl_item *item;
    fl_rounded_rect shape, hole; /* snapped; for glyphs, the shape's corner is where they start */
    double scale;                /* device pixels to a CSS pixel, before any transform */
} fl_placed;

/* figures.c. These draw with the context's source, and leave its clip changed. */

void fl_trace_shape(cairo_t *cairo, const fl_rounded_rect *shape);
fl_rect fl_clip_area(cairo_t *cairo);
/* The most that its matrix magnifies along an axis. */
double fl_magnification(cairo_t *cairo);
/* Any item but an image. */
void fl_draw_figure(cairo_t *cairo, const fl_placed *placed);
void fl_trace_glyphs(cairo_t *cairo, const fl_placed *placed, const cairo_glyph_t *glyphs, int count,
                     fl_point start);

/* A fill, a solid border or an outer shadow, without cairo. False if it is not made of oblongs. */
bool fl_draw_oblong(fl_stamps *stamps, const fl_pen *pen, const fl_placed *placed, const cairo_matrix_t *m);

/* edges.c */
void fl_draw_border(cairo_t *cairo, const fl_placed *placed);

/* blur.c. Fills what `trace` traces, blurred by the item's thickness. */
void fl_draw_blurred(cairo_t *cairo, const fl_placed *placed, void (*trace)(cairo_t *, const fl_placed *));

/* images.c */
void fl_draw_image(cairo_t *cairo, const fl_placed *placed, double alpha);
/* The same, where the pen's area lies within `seen` of the item. False if it needs cairo. */
bool fl_draw_textured(fl_stamps *stamps, fl_pen pen, const fl_placed *placed, const cairo_matrix_t *to_pen,
                      fl_rect seen);

/* lettering.c */

typedef struct {
    fl_point at;
    bool is_joined; /* by an edge, to the one before */
} fl_glyph_corner;

typedef struct {
    fl_rect bounds;
    int count;
    fl_glyph_corner corners[];
} fl_glyph_edges;

/* Glyphs under any transform. False, having drawn nothing, if they need cairo. */
bool fl_draw_lettering(fl_raster *raster, const fl_pen *pen, const fl_placed *placed,
                       const cairo_matrix_t *to_pen);
cairo_path_t *fl_flatten_glyph(const fl_placed *placed, int index);
/* Into one that is all zero, with room for a corner for each of the path's data. */
void fl_read_glyph_edges(const cairo_path_t *path, fl_glyph_edges *glyph);

/* stamps.c: small shapes and glyphs, kept as masks. */

/* For a transform to the pen's pixels that only moves and magnifies. False, having drawn nothing, if the item
 * is not fit to be a stamp. */
bool fl_draw_stamped(fl_stamps *stamps, const fl_pen *pen, const fl_placed *placed,
                     const cairo_matrix_t *to_pen);
/* For an outer shadow, which the transform makes `shape`. False if its corners are too large, or hardly
 * blurred. */
bool fl_blur_corner(fl_stamps *stamps, const fl_placed *placed, const fl_oblong *shape,
                    fl_blurred_corner *corner);
const fl_glyph_edges *fl_edges_of_glyph(fl_stamps *stamps, const fl_placed *placed, int index);
/* The colours of an item's gradient, from its start to its end. */
const uint32_t *fl_gradient_ramp(fl_stamps *stamps, const fl_item *item, int length);
/* Whether the item is glyphs that have colours of their own, as emoji do. */
bool fl_has_colored_glyphs(fl_stamps *stamps, const fl_placed *placed);
/* Between two items: forgets them all, if they have grown too many. */
void fl_stamps_trim(fl_stamps *stamps);
void fl_stamps_release(fl_stamps *stamps);

#endif
