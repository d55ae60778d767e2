/* What a commit is made of: a tree of layers, each with a drawing. Nothing here changes once it is made, or
 * points at a node, so any thread may read it. A commit shares with the last one all that stayed the same. */
#ifndef FL_PAINT_DISPLAY_LIST_H
#define FL_PAINT_DISPLAY_LIST_H

#include "css/value.h"
#include "geometry.h"

#include <stdatomic.h>

typedef struct {
    fl_rect rect;
    fl_point radii[4]; /* clockwise from the top left */
} fl_rounded_rect;

typedef struct {
    cairo_scaled_font_t *font;
    cairo_glyph_t *glyphs;
    int count;
} fl_glyph_run;

typedef enum { FL_DRAW_BOX, FL_DRAW_GLYPHS } fl_item_type;

typedef struct {
    fl_item_type type;
    fl_color color;
    uint64_t node;  /* the serial of the element that drew it */
    fl_rect bounds; /* of its ink */
    union {
        fl_rounded_rect box;
        fl_glyph_run text;
    };
} fl_item;

/* A place where the mouse finds an element. */
typedef struct {
    uint64_t node;
    fl_rounded_rect area;
} fl_region;

/* Both lists are in painting order. */
typedef struct {
    atomic_uint references;
    fl_point corner; /* of its element: the part of a device pixel that the layer's position leaves over */
    fl_rect bounds;
    FL_ARRAY(fl_item) items;
    FL_ARRAY(fl_region) regions;
} fl_drawing;

typedef struct fl_layer {
    atomic_uint references;
    float opacity;
    uint64_t node;
    cairo_matrix_t transform; /* to the parent layer */
    fl_rect bounds;           /* of its drawing and children, before the transform */
    fl_drawing *drawing;
    size_t child_count;
    struct fl_layer *children[]; /* above the drawing, in painting order */
} fl_layer;

/* NULL when memory runs out. */
fl_drawing *fl_drawing_create(void);
/* Takes over the item. False when memory runs out. */
bool fl_drawing_add(fl_drawing *drawing, const fl_item *item);
fl_drawing *fl_drawing_retain(fl_drawing *drawing);
void fl_drawing_release(fl_drawing *drawing);
bool fl_item_equals(const fl_item *a, const fl_item *b);

/* Retains the drawing and the children. NULL when memory runs out. */
fl_layer *fl_layer_create(fl_drawing *drawing, fl_layer *const *children, size_t child_count);
fl_layer *fl_layer_retain(fl_layer *layer);
void fl_layer_release(fl_layer *layer);

#endif
