/* What layout leaves on an element. */
#ifndef FL_LAYOUT_BOX_H
#define FL_LAYOUT_BOX_H

#include "frameloop/containers.h"
#include "geometry.h"

typedef struct fl_shaped_text fl_shaped_text;

/* What a parent tells a child. NAN is "not known" or "not given". */
typedef struct {
    float containing_width, containing_height;
    float width, height; /* of the border box, where the parent settles them */
} fl_constraints;

/* Adjoining margins become the largest of them plus the most negative. */
typedef struct {
    float positive, negative;
} fl_margin_set;

/* The part of a text node that is on one line. */
typedef struct {
    const fl_node *text;
    size_t first_glyph, end_glyph;
    fl_point origin; /* on the baseline */
} fl_fragment;

typedef struct {
    fl_rect rect; /* the border box, from the corner of the parent's */
    float margin[FL_SIDES], padding[FL_SIDES];
    fl_margin_set top_margins,
        bottom_margins; /* its own, and those of children that reach through its edges */
    bool collapses_through;
    bool absolutes_escape;  /* it has absolute descendants that are placed against one of its ancestors */
    fl_point static_corner; /* of an absolute box: where it would have been in the flow */
    fl_constraints constraints;
    FL_ARRAY(fl_fragment) fragments;
} fl_box;

#endif
