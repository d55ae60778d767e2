/* A block container that is being filled from the top down, with blocks, lines and floats. Positions are from
 * the corner of its border box. */
#ifndef FL_LAYOUT_FLOW_H
#define FL_LAYOUT_FLOW_H

#include "layout/layout.h"

/* A block's top edge is below the margins that collapse there, and no higher than its clearance. Those
 * margins may yet grow, by those of its first children. */
typedef struct {
    float y;
    fl_strut strut;
    float clearance;
} fl_top_edge;

struct fl_surroundings {
    const fl_float_list *floats;
    float x;
    fl_top_edge top;
};

typedef struct {
    const fl_box_in_layout *box;
    float left, right;        /* of its content */
    float y;                  /* below what it has so far */
    fl_strut pending;         /* the margins after that */
    bool is_open;             /* they still collapse with its own top margin */
    bool has_lines;           /* or blocks: the first line is past */
    bool keeps_bottom_margin; /* it ends in an empty block that has cleared floats */
    fl_float_list *floats;
    fl_top_edge top; /* in its parent */
    float top_now;   /* where that puts it, as far as the intruding floats know */
    fl_outcome outcome;
    float content_right, lines_bottom; /* 0 until it has a line */
    size_t line_count;
    bool extends_head;
} fl_flow;

/* block.c */

/* Whether a block in the flow starts a formatting context. */
bool fl_is_flow_root(const fl_node *element);
/* Where the next line or float would start. */
float fl_flow_next_y(const fl_flow *flow);
void fl_flow_add_line(fl_flow *flow, float bottom, float baseline);
void fl_flow_add_block(fl_flow *flow, fl_node *child);

/* floats.c */

/* The room between the floats. */
typedef struct {
    float left, right;
    float next_y; /* where the first of those floats ends; INFINITY if there is none */
} fl_band;

fl_band fl_band_at(const fl_flow *flow, float y, float height);
/* How low `clear` sends the element; -INFINITY if it does nothing. */
float fl_clearance(const fl_float_list *floats, const fl_node *element);
bool fl_clears_adjoining_float(const fl_float_list *floats, const fl_node *element);
/* How low the floats reach; -INFINITY if there are none. */
float fl_floats_bottom(const fl_float_list *floats);
/* Adds the floats of `from`, from `first` on, that reach below `above`, moved by `by`. */
void fl_copy_floats(fl_flow *flow, const fl_float_list *from, size_t first, fl_point by, float above);
/* The block that they are listed for has moved down, and only the adjoining ones with it. */
void fl_raise_floats(fl_float_list *floats, float by);
/* Lays a float out, and gives the width of its margin box. */
float fl_prepare_float(const fl_flow *flow, fl_node *element);
/* Then places it, no higher than `y`. */
void fl_place_float(fl_flow *flow, fl_node *element, float y);

/* inline.c. A run is the children from `first` up to the next block, which these give; NULL at the end. */

/* If `first` is a text, that many of its characters have their fragments already. */
fl_node *fl_flow_add_run(fl_flow *flow, fl_node *first, uint32_t passed);
/* Widens `widths` to hold the run, whose first line starts beside floats that are `beside` wide. */
fl_node *fl_run_widths(fl_node *first, float base_height, float beside, bool is_first, fl_widths *widths);
/* True for a text of collapsible spaces, which it leaves with no fragment. */
bool fl_skip_blank_text(fl_node *text);
void fl_move_fragments(fl_box *box, fl_point by);
bool fl_is_blank_text(const fl_node *text);

#endif
