/* What layout remembers from one update to the next. Only the files of this folder read it.
 *
 * Lengths are multiples of 1/64 px, as in Chromium, which a float holds exactly. NAN is a length that is
 * automatic or not known. */
#ifndef FL_LAYOUT_BOX_STATE_H
#define FL_LAYOUT_BOX_STATE_H

#include "common/geometry.h"
#include "frameloop/containers.h"

typedef enum { FL_X, FL_Y, FL_AXES } fl_axis;

/* The part that a node plays in its parent's layout. */
typedef enum {
    FL_ROLE_NONE, /* it is not rendered */
    FL_ROLE_TEXT,
    FL_ROLE_BREAK,
    FL_ROLE_INLINE,
    FL_ROLE_ATOMIC, /* a whole box on a line */
    FL_ROLE_BLOCK,
    FL_ROLE_FLOAT,
    FL_ROLE_ABSOLUTE, /* or fixed */
    FL_ROLE_MARKER,   /* outside its list item */
} fl_role;

/* A style's lengths, with percentages resolved. Sizes are of the border box. */
typedef struct {
    float base[FL_AXES];    /* of those percentages */
    float margin[FL_SIDES]; /* 0 where it is auto */
    float border[FL_SIDES], padding[FL_SIDES];
    float edges[FL_AXES]; /* borders and padding together */
    float size[FL_AXES], min[FL_AXES], max[FL_AXES];
    float ratio; /* width / height, or 0 */
    bool is_auto_margin[FL_SIDES];
    bool uses_base[FL_AXES];
    bool ratio_is_of_content, has_keywords;
} fl_sizes;

/* Margins that collapse into one. */
typedef struct {
    float positive, negative;
} fl_strut;

/* What a parent decides for a box. */
typedef struct {
    float base[FL_AXES];
    float width;
    float height;         /* NAN: the box decides */
    bool is_indefinite;   /* percentages cannot refer to that height */
    bool ignores_height;  /* it is to be as high as its content, whatever its style says */
    bool is_root;         /* of a formatting context: no margin and no float crosses its edge */
    bool starts_document; /* in quirks mode, nothing of the body comes before it */
    bool is_measuring;    /* only its height and margins are wanted, and another layout will follow */
} fl_space;

typedef struct {
    float height;
    fl_strut top, bottom; /* its own margins, and those that collapse with them */
    float first_baseline; /* from its top; NAN if it has none */
    float last_baseline;  /* the one that an inline-block around it takes */
    bool collapses_through, has_floats;
} fl_outcome;

typedef struct {
    fl_space space;
    fl_outcome outcome;
} fl_layout_record;

/* The min-content and max-content widths. */
typedef struct {
    float least, most;
} fl_widths;

/* The margin box of a float, from the corner of the block whose list it is in. */
typedef struct {
    float left, top, right, bottom;
    float lowest[2]; /* the lowest bottom so far in the list, of left floats and of right ones */
    bool is_right;
    bool is_adjoining; /* it moves down with a top margin that is still collapsing */
    uint32_t deeper;   /* the last before it in the list that reaches lower, counting from 1; or 0 */
} fl_float;

typedef FL_ARRAY(fl_float) fl_float_list;

typedef struct {
    float left, top, right, bottom;
} fl_extent;

typedef struct {
    uint8_t role;
    bool is_flex;
    bool was_inline_level;     /* of an absolute box: its static position is on a line */
    uint32_t place_in_changes; /* from 1; 0 if it has not changed */
    uint32_t child_count;
    uint32_t head_mark; /* of the last head of its parent's that it has joined */

    /* During an update, the ways down to the nodes that have changed. */
    fl_node *first_changed, *next_changed;
    bool is_on_the_way;
    bool is_stale;     /* it, or something in its flow, has changed */
    bool was_laid_out; /* so any child may have moved */

    /* Caches. */
    bool has_sizes, has_widths, has_measure, has_layout;
    bool is_patchable; /* `layout` would hold but for the children that have changed */
    fl_sizes sizes;
    fl_widths widths;
    float widths_height; /* the content's height, for which they were found */
    fl_layout_record layout, measure;
    fl_float_list floats; /* those that intrude on it, and then its own */
    size_t intruding;
    struct fl_shaped_text *shaped;
    struct fl_head *head; /* or NULL */
    struct fl_flex *flex; /* of a long flex container, as it was last laid out; or NULL */
    uint32_t item_index;  /* in its parent's */

    fl_point offset;          /* what relative positioning has added to its place */
    fl_point static_position; /* from its parent's corner */
    fl_extent lines;          /* around its lines; all zero if it has none */
    float margin_below;       /* its bottom margin, with those that have collapsed into it */
    uint8_t escaping;         /* which kinds of box in it have a containing block outside it */

    /* As paint last heard. */
    fl_point shown_at;
    uint64_t shown_look;

    /* overflow.c's */
    bool has_overflow, has_reach, has_flow_extent;
    fl_extent flow_extent; /* of a scroll container: its lines, and the margin boxes in its flow */
    fl_extent in_flow;     /* what it adds to its parent's */
    fl_extent overflow;    /* of the boxes that it contains, from its own corner */
    fl_extent ground;      /* the part of that which its own box and its lines make */
    fl_extent reach;       /* what it adds to its container's */
    fl_node *first_moved, *next_moved; /* those that have lost their reach since */
} fl_box_state;

/* A document's. All zero at first. */
typedef struct {
    FL_ARRAY(fl_node *) changes;
    size_t layouts, placements, lines, shapings; /* not yet charged */
    unsigned blocks_beside_floats;               /* that are being laid out */
    uint32_t last_head_mark;
} fl_layout_stage;

#endif
