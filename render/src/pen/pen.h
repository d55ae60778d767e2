/* Writes the commonest drawings straight into pixels, in a fraction of the time that cairo takes. Tiles and
 * canvases both use it. */
#ifndef FL_PEN_PEN_H
#define FL_PEN_PEN_H

#include "common/shape.h"
#include "css/value.h"
#include "frameloop/compositor.h"

#include <glib.h>

/* Premultiplied pixels that a shape is filled with. Those at the edges go on for ever. */
typedef struct {
    enum { FL_SMOOTH, FL_NEAREST, FL_RADIAL /* one row, read by the distance from 0, 0 */ } kind;
    const uint32_t *pixels;
    int width, height, stride;
    cairo_matrix_t from_pen;
} fl_texture;

typedef struct {
    uint32_t *pixels;
    int stride;                   /* in pixels */
    int left, top, right, bottom; /* what may be drawn on */
    uint32_t color;               /* premultiplied ARGB. Pictures take only its alpha */
    /* Only outlines, and oblongs that are not blurred, heed these. */
    const fl_texture *texture;
    bool adds;
    /* Only fl_pen_blend() heeds this: a colour that stands for the pixels, which are then not read. Or 0. */
    uint32_t ground;
} fl_pen;

/* A smooth one, of a part of a picture whose corner `to_pen` places. False if that needs cairo. */
bool fl_texture_of(cairo_surface_t *picture, fl_pixel_rect part, cairo_matrix_t to_pen, fl_texture *texture);
/* All but its pixels, which are to be a ramp of that width. False if it needs cairo. */
bool fl_texture_of_gradient(cairo_pattern_t *gradient, cairo_matrix_t to_pen, fl_texture *texture);
/* Into a blank row of ARGB32 pixels. */
void fl_draw_ramp(cairo_pattern_t *gradient, uint8_t *row, int length);

uint32_t fl_premultiplied(fl_color color, float opacity);
void fl_pen_fill(const fl_pen *pen);
/* Blends in an ARGB32 picture whose corner falls at x, y, and which covers all that the pen may draw on. */
void fl_pen_blend(const fl_pen *pen, cairo_surface_t *picture, int x, int y);
/* Blends in a part of an ARGB32 picture, with its corner at any fraction of a pixel. */
void fl_pen_sprite(const fl_pen *pen, cairo_surface_t *picture, fl_pixel_rect part, double x, double y);
/* Fills through a mask, of which it may read so many bytes past the end. */
enum { FL_MASK_SLACK = 7 };
void fl_pen_through(const fl_pen *pen, const uint8_t *mask, ptrdiff_t stride, fl_pixel_rect place);

/* A rectangle at any angle, whose corners are alike, and sharp or circular. So also a disc or a line. */
typedef struct {
    double x, y;     /* of its middle, in the pen's pixels */
    double cos, sin; /* of the direction of its width */
    float half_width, half_height, radius;
} fl_oblong;

/* The top left quarter of a blurred oblong. It serves for any larger one, whose sides are only longer. */
typedef struct {
    const uint8_t *mask;
    int stride;
    fl_point middle; /* in the mask */
    float density;   /* cells of the mask to a pixel */
    float reach;     /* of the blur, in pixels */
    fl_point longer; /* how much further the oblong's sides are from its middle, in cells */
} fl_blurred_corner;

/* False if the transformed shape is no oblong. */
bool fl_oblong_of(const fl_rounded_rect *shape, const cairo_matrix_t *to_pixels, fl_oblong *oblong);
/* Fills the shape but for the hole, which lies within it unless it is blurred. The last two may be NULL. */
void fl_pen_oblong(const fl_pen *pen, const fl_oblong *shape, const fl_oblong *hole,
                   const fl_blurred_corner *blur);

typedef struct {
    double x, y;
} fl_spot;

enum { FL_WHOLE_CELL = 1024, FL_CELL_BLOCK = 8 };

/* Any shape of straight edges, as the coverage of an area's pixels (outline.c). All zero at first. */
typedef struct {
    fl_pixel_rect area;
    uint32_t *cells;
    uint64_t *touched; /* a bit for each block of cells */
    int stride, words; /* to a row */
    size_t cell_capacity, word_capacity;
} fl_outline;

/* For an area that the pen may draw on. False if it is too large. */
bool fl_outline_begin(fl_outline *outline, fl_pixel_rect area);
/* The edges may come in any order, and must form closed loops in the end. */
void fl_outline_add(fl_outline *outline, fl_spot from, fl_spot to);
/* This leaves it blank, as it must be for the next. */
void fl_pen_outline(const fl_pen *pen, fl_outline *outline, bool even_odd);
void fl_outline_release(fl_outline *outline);

#endif
