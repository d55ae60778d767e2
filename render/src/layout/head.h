/* The head of a long block: its first children and lines, which have not changed since its last layout. The
 * next layout takes up the flow after them, so a list or a log that grows at its end costs only what is new.
 *
 * A head ends after a block or a forced break, and holds no float and no absolute box. A box joins it in the
 * layout after its own, when it is known to cost nothing but its placement. */
#ifndef FL_LAYOUT_HEAD_H
#define FL_LAYOUT_HEAD_H

#include "layout/flow.h"

/* The children that are wholly in a head. */
typedef struct {
    fl_node *last; /* NULL if there are none */
    uint32_t elements;
    size_t placements;   /* that a layout of them is charged */
    size_t plain_blocks; /* those of them that a measurement is not */
    bool is_in_run, has_blocks;
    fl_extent blocks; /* around their margin boxes */
} fl_head_children;

typedef struct fl_head {
    uint32_t mark; /* which those children bear */
    fl_head_children children;
    fl_head_children passed; /* those that no layout of this update has visited */
    bool is_in_update;       /* a layout has used it, and the third pass is yet to come */
    bool is_relative; /* one of them may depend on the block's height, or be spoilt by a search for widths */
    /* The next child, if it is a text whose first lines are in the head. It may change after them. */
    fl_node *text;
    uint32_t characters;
    size_t fragments;
    fl_flow flow; /* as it was at the end of the head */
    /* What that depends on. */
    float base[FL_AXES], left, top, margin;
    bool is_root, starts_document;
    /* What the children ask for, up to and with a block among them; or NULL. */
    fl_node *widths_last;
    fl_widths widths;
} fl_head;

/* Takes a flow that has just started past its head, if it has one, and gives the next child to add. The
 * flow has no floats around it. */
fl_node *fl_head_resume(fl_flow *flow);
/* The flow has just taken that child, which is a block or a <br>. */
void fl_head_pass_child(fl_flow *flow, fl_node *child);
/* It has just taken a line that ends at a line feed, with which that child has `characters` behind it. */
void fl_head_pass_line(fl_flow *flow, fl_node *text, uint32_t characters, bool ends_text);

/* The same for a search for the element's widths, which it fills in up to the child that it gives. */
fl_node *fl_head_resume_widths(fl_node *element, fl_widths *widths);
void fl_head_pass_widths(fl_node *block, fl_widths widths);

/* The child after `last`, which may be NULL. */
static inline fl_node *fl_child_after(const fl_node *parent, const fl_node *last) {
    return last ? fl_next_rendered(last) : fl_first_laid_out(parent);
}

#endif
