/* How far `position: sticky` moves a box. https://drafts.csswg.org/css-position-3/#stickypos-insets
 * It depends on scrolling, so the compositor and the page each work it out, from their own offsets. */
#ifndef FL_PAINT_STICKY_H
#define FL_PAINT_STICKY_H

#include "common/geometry.h"

typedef struct {
    float inset[FL_SIDES];   /* NAN where it is auto */
    float percent[FL_SIDES]; /* of the scrollport, on top of that */
    fl_rect box, limit;      /* its border box and where that must stay, in its container */
} fl_sticky;

/* Any thread. `scrollport` is in the coordinates of the box's container. */
fl_point fl_sticky_shift(const fl_sticky *sticky, fl_rect scrollport);

/* These need a clean layout. */

/* False unless the element is sticky. */
bool fl_sticky_of(const fl_node *element, fl_sticky *sticky);
/* Without its padding, from the corner of its border box; empty unless it is a scroll container. */
fl_rect fl_sticky_scrollport(const fl_node *node);
/* At the page's own scroll offsets. Zero for any node that is not sticky. */
fl_point fl_sticky_offset(const fl_node *node);

#endif
