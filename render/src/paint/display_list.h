/* What a commit is made of: a copy of the tree of boxes, each with its drawing. Nothing here changes once it
 * is made, or points at a node, so any thread may read it. A commit shares with the last one all that stayed
 * the same. A drawing is in its box's own coordinates and is not snapped to pixels, so it holds wherever the
 * box goes. */
#ifndef FL_PAINT_DISPLAY_LIST_H
#define FL_PAINT_DISPLAY_LIST_H

#include "common/digest.h"
#include "common/shape.h"
#include "css/value.h"
#include "layout/sticky.h"

#include <stdatomic.h>

typedef enum {
    FL_DRAW_REGION, /* no ink: a place where the mouse finds the element */
    FL_DRAW_FILL,
    FL_DRAW_BORDER, /* what lies between the shape and the hole */
    FL_DRAW_SHADOW, /* of the shape, outside the hole; or if inset, of what is around the shape, inside it */
    FL_DRAW_LINE,   /* through the three points, within the shape; or, if the shape is round, along it */
    FL_DRAW_GLYPHS,
    FL_DRAW_IMAGE,
} fl_item_type;

/* When an item is drawn, among those of the boxes around its own. */
typedef enum { FL_BACKGROUND, FL_FOREGROUND, FL_OUTLINE } fl_paint_phase;

enum { FL_ALL_SIDES = (1 << FL_SIDES) - 1 };

typedef enum { FL_SOLID, FL_DASHED, FL_DOTTED } fl_dashes;

/* The members that an item's type does not use are zero. There is no padding, so that it can be hashed. */
typedef struct {
    fl_rounded_rect shape;
    fl_rounded_rect hole; /* for an image: its rect is where one copy of it lies, and more lie around that */
    fl_point points[3];
    float thickness; /* of a line; or the standard deviation of a shadow's blur, a text's too */
    uint8_t type;
    uint8_t sides, dashes; /* of a border: a bit for each side that is drawn */
    bool is_inset;
} fl_figure;

/* Glyphs of one font, measured and hashed once. A shaped piece keeps them for every drawing that shows them.
 */
typedef struct fl_glyph_run {
    atomic_uint references;
    int count;
    cairo_scaled_font_t *font;
    fl_rect ink;
    uint64_t digest;
    cairo_glyph_t glyphs[];
} fl_glyph_run;

typedef struct {
    fl_figure figure;
    fl_paint_phase phase;
    fl_color color;
    fl_rect bounds;  /* of its ink */
    uint64_t digest; /* of all that decides its look but its colour */
    union {
        struct {
            cairo_scaled_font_t *font;
            cairo_glyph_t *glyphs; /* from the corner of the figure's shape, which is on the baseline */
            int count;
            fl_glyph_run *run; /* which owns them */
        } text;
        cairo_pattern_t *image; /* a picture; or a gradient that covers the square from 0, 0 to 1, 1 */
    };
} fl_item;

typedef struct {
    atomic_uint references;
    fl_rect bounds;
    size_t count;
    fl_item items[]; /* in painting order within each phase */
} fl_drawing;

/* How a box takes its turn. https://www.w3.org/TR/CSS22/zindex.html */
typedef enum {
    FL_IN_BLOCKS,  /* each of its phases goes with those of the boxes around it */
    FL_IN_LINES,   /* all of it is foreground */
    FL_ATOMIC,     /* all its phases together, as foreground: an inline-block, a flex item */
    FL_FLOATING,   /* all together, between backgrounds and foreground */
    FL_POSITIONED, /* all together, above the flow */
    FL_STACKED,    /* a stacking context: the same, with its positioned descendants too */
} fl_stacking;

/* What few boxes have. */
typedef struct {
    fl_rounded_rect clip; /* of the boxes that it contains */
    fl_point scroll, scroll_range;
    bool scrolls_by_hand[2]; /* across, and down */
    bool clips, is_sticky;
    fl_sticky sticky;
    fl_rect scrollport; /* that sticky boxes in it keep within; empty unless it is a scroll container */
} fl_layer_extras;

typedef struct fl_layer {
    atomic_uint references;
    uint8_t stacking;
    bool is_transformed, is_fixed;
    bool follows_block;     /* it is sticky, or an inline element with such a child */
    bool has_motion_within; /* its own included */
    int32_t z_index, order;
    float opacity;
    uint64_t node;            /* the serial of its element; for a text, of the parent */
    fl_point place;           /* in its container */
    cairo_matrix_t transform; /* about its own corner */
    struct fl_motion *motion; /* if there is one, the compositor takes transform and opacity from it */
    fl_drawing *drawing;
    fl_layer_extras *extras; /* in the same block of memory; or NULL */

    /* How many ancestors lie between it and its container. */
    uint16_t skipped;
    /* How far above it the outermost container of a descendant is; 0 if all are within it. */
    uint16_t escape_height;
    fl_rect bounds;  /* of its drawing and of what it contains, before its transform */
    fl_rect reach;   /* the same in its container */
    fl_rect escaped; /* the reach of the descendants that escape it */

    /* Many children are held through groups, so that replacing one copies only the groups on the way to it. A
     * group is a layer with no box: its reach and what escapes from it are as its owner would count them. */
    uint32_t span; /* how many boxes each child stands for; above 1, the children are groups */
    size_t child_count;
    struct fl_layer *children[]; /* in the order of the tree, or of `order` */
} fl_layer;

fl_glyph_run *fl_glyph_run_retain(fl_glyph_run *run);
/* It accepts NULL. */
void fl_glyph_run_release(fl_glyph_run *run);

void fl_item_release(const fl_item *item);
/* Takes over the items, even when it gives NULL for want of memory. */
fl_drawing *fl_drawing_create(const fl_item *items, size_t count);
fl_drawing *fl_drawing_retain(fl_drawing *drawing);
void fl_drawing_release(fl_drawing *drawing);

/* All zero but for the children, which it retains, and a copy of `extras`, which may be NULL. NULL when
 * memory runs out. */
fl_layer *fl_layer_create(fl_layer *const *children, size_t count, const fl_layer_extras *extras);

typedef struct {
    size_t place; /* among the children, from 0 */
    fl_layer *layer;
} fl_replacement;

/* The same with the children of `old`, but for those replaced, which come in the order of their places.
 * Places that follow on from its last add children. */
fl_layer *fl_layer_create_from(const fl_layer *old, const fl_replacement *replacements, size_t count,
                               const fl_layer_extras *extras);
/* How many children it holds, through whatever groups. */
size_t fl_layer_box_count(const fl_layer *layer);
/* Works out its bounds and the like, once the rest is filled in. */
void fl_layer_finish(fl_layer *layer);
/* These two accept NULL. */
fl_layer *fl_layer_retain(fl_layer *layer);
void fl_layer_release(fl_layer *layer);

#endif
