/* A flex container that is being laid out. https://drafts.csswg.org/css-flexbox-1/#layout-algorithm
 * Sizes are of border boxes. */
#ifndef FL_LAYOUT_FLEX_H
#define FL_LAYOUT_FLEX_H

#include "layout/layout.h"

/* All that the sharing of the main axis knows of an item at its start. */
typedef struct {
    float order, grow, shrink, basis, least, most, edges, margins[2];
    bool awaits_minimum;
} fl_flex_claim;

typedef struct {
    fl_node *node;         /* an element, or the first node of a run of text */
    const fl_sizes *sizes; /* the element's own cache, so a call for its contribution spoils it */
    bool is_text;
    bool stretches;
    bool has_definite_basis;
    bool awaits_minimum; /* its automatic minimum matters only if it shrinks, and has not been found */
    bool is_frozen;
    fl_keyword align; /* start, end, center or baseline */
    float order, grow, shrink;
    size_t index;
    float basis, least, most, hypothetical; /* along the main axis */
    float size[FL_AXES];
    float baseline; /* from its start along the cross axis */
    double share;   /* of the free space that the items after it leave */

    /* For flex_patch.c. */
    fl_flex_claim claim;
    float outer_across; /* before any stretching */
    float place;        /* of its border box along the main axis */
    uint32_t line;
    bool gives_baseline;
} fl_flex_item;

typedef struct {
    fl_flex_item *items;
    size_t count;
    float length;          /* of its items with their margins and gaps */
    float thickness;       /* along the cross axis */
    float ascent, descent; /* of the items that share a baseline; -INFINITY if there are none */
    float thickest;        /* item, with its margins */
    float place;           /* along the cross axis */
} fl_flex_line;

typedef struct fl_flex {
    fl_node *element;
    fl_axis main, cross;
    bool wraps;
    bool is_reversed[FL_AXES];
    float room[FL_AXES]; /* its content box, where that is definite */
    float gap[FL_AXES];
    FL_ARRAY(fl_flex_item) items;
    FL_ARRAY(fl_flex_line) lines;
} fl_flex;

static inline float fl_flex_outer(const fl_flex_item *item, fl_axis axis, float size) {
    return size + fl_both_sides(item->sizes->margin, axis);
}

/* flex.c */

/* Finds the item's size across its line, before any stretching. */
void fl_flex_measure_across(const fl_flex *flex, fl_flex_item *item, bool is_measuring);
/* Lays the item out and puts it at its place, with those margins along the line. It gives its baseline. */
float fl_flex_finish_item(const fl_flex *flex, const fl_flex_line *line, fl_flex_item *item,
                          float margin[FL_SIDES]);

/* flex_patch.c */

/* Releases a container that has been laid out, unless its element can use it again. */
void fl_flex_keep(fl_flex *flex);

/* flex_items.c */

/* A container with no items yet. */
fl_flex fl_flex_start(fl_node *element, float width, float height);
fl_flex_item fl_flex_item_of(const fl_flex *flex, fl_node *node);
/* Lists the items in their order. */
void fl_flex_collect(fl_flex *flex);
void fl_flex_release(fl_flex *flex);
/* Which way `align-self` sends a child. */
fl_keyword fl_flex_alignment(const fl_flex *flex, const fl_node *child);
/* Its basis and limits, and in a column its width too. */
void fl_flex_find_basis(const fl_flex *flex, fl_flex_item *item);
void fl_flex_find_minimum(const fl_flex *flex, fl_flex_item *item);
/* Its size when stretched across a line. */
float fl_flex_stretch(const fl_flex *flex, const fl_flex_item *item, float thickness);
/* Its width in a column that does not stretch it. */
float fl_flex_fit(const fl_flex_item *item, float room, float height);
/* Its height if a single line of a known thickness stretches it, or if its style gives one; else NAN. */
float fl_flex_known_height(const fl_flex *flex, const fl_flex_item *item);
/* As fl_layout_box(), with the width that the item has. */
fl_outcome fl_flex_lay_out(const fl_flex *flex, const fl_flex_item *item, fl_space space);
/* Moves a run of text that has just been laid out. */
void fl_flex_move_text(const fl_flex_item *item, float x, float y);
fl_widths fl_flex_text_widths(const fl_flex_item *item);

/* flex_lines.c */

/* Gives the length of the longest. */
float fl_flex_break_lines(fl_flex *flex, float room);
/* Grows or shrinks the items of a line. */
void fl_flex_resolve(const fl_flex *flex, fl_flex_line *line, float room);

#endif
