/* What the files about scrolling share. Nodes are held by their serials, so that any of them may go. */
#ifndef FL_PAINT_SCROLLER_H
#define FL_PAINT_SCROLLER_H

#include "dom/document_state.h"

typedef struct {
    uint64_t node;
    bool is_end;
} fl_scroll_event;

/* A smooth scroll. */
typedef struct {
    uint64_t node;
    fl_point from, to;
    fl_time start;
} fl_glide;

struct fl_scroller {
    FL_ARRAY(uint64_t) scrolled; /* every node whose offset is not zero, and perhaps others */
    FL_ARRAY(fl_scroll_event) events;
    FL_ARRAY(fl_glide) glides;
    uint64_t last_turn; /* of the wheel, that has been taken in */
};

/* scroll.c */

void fl_queue_scroll_event(fl_node *node, bool is_end);
/* The nearest offset that the node can have. It needs a clean layout. */
fl_point fl_scroll_within_range(fl_node *node, fl_point offset);
/* False if it was there already. */
bool fl_set_scroll(fl_node *node, fl_point offset);

/* scroll_to.c */

/* At the start of the scroll step. */
void fl_advance_glides(fl_document *document);
void fl_stop_glide(const fl_node *node);

#endif
