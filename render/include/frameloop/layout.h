/* Where layout has put an element, in CSS pixels. https://drafts.csswg.org/cssom-view/
 * Each function brings style and layout up to date first, and that counts as a forced layout if there was any
 * layout to do. An element that is not rendered gives zeros. fl_node_bounds() is in document.h. */
#ifndef FRAMELOOP_LAYOUT_H
#define FRAMELOOP_LAYOUT_H

#include "frameloop/document.h"

FL_BEGIN_API

/* As getClientRects(): one for a box, and one for each line of an inline element. It writes at most
 * `capacity` of them, and gives how many there are. */
size_t fl_node_client_rects(fl_node *element, fl_rect *rects, size_t capacity);

/* The rest ignore transforms and scrolling, and are not rounded as a script's are. */

/* NULL if it has none. */
fl_node *fl_node_offset_parent(fl_node *element);
/* offsetLeft, offsetTop, offsetWidth and offsetHeight. */
fl_rect fl_node_offset_rect(fl_node *element);
/* clientLeft, clientTop, clientWidth and clientHeight. */
fl_rect fl_node_client_rect(fl_node *element);
/* scrollWidth and scrollHeight. */
fl_point fl_node_scroll_size(fl_node *element);

FL_END_API

#endif
