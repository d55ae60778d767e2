/* Scrolling, as https://drafts.csswg.org/cssom-view/ has it. `node` is an element, or the document's node for
 * the viewport; the scrolling element stands for the viewport too. Each function lays out if it must. A
 * change fires `scroll`, and then `scrollend`, at the scroll step of the next frame. */
#ifndef FRAMELOOP_SCROLL_H
#define FRAMELOOP_SCROLL_H

#include "frameloop/dom.h"

FL_BEGIN_API

typedef enum {
    FL_SCROLL_AUTO, /* as `scroll-behavior` says */
    FL_SCROLL_INSTANT,
    FL_SCROLL_SMOOTH,
} fl_scroll_behavior;

typedef enum { FL_ALIGN_START, FL_ALIGN_CENTER, FL_ALIGN_END, FL_ALIGN_NEAREST } fl_scroll_alignment;

/* The root, or without a doctype the body. It may be NULL. */
fl_node *fl_document_scrolling_element(const fl_document *document);
/* The viewport's offset as the page last knew it. It lays nothing out. */
fl_point fl_document_scroll(const fl_document *document);

fl_point fl_node_scroll(fl_node *node);
/* A coordinate that is NAN stays as it is. */
void fl_node_scroll_to(fl_node *node, fl_point offset, fl_scroll_behavior behavior);
void fl_node_scroll_by(fl_node *node, fl_point delta, fl_scroll_behavior behavior);

/* All zero is what scrollIntoView() does, but for `across`, which is FL_ALIGN_NEAREST there. */
typedef struct {
    fl_scroll_alignment down, across;
    fl_scroll_behavior behavior;
    bool only_if_needed; /* along an axis where some of it can be seen, it is as with FL_ALIGN_NEAREST */
} fl_scroll_options;

/* Scrolls each of the boxes around it, and the viewport. */
void fl_node_scroll_into_view(fl_node *element, fl_scroll_options options);

FL_END_API

#endif
