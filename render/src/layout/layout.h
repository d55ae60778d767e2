/* The layout stage. Each mode is in a file of its own. */
#ifndef FL_LAYOUT_LAYOUT_H
#define FL_LAYOUT_LAYOUT_H

#include "dom/document_state.h"

/* layout.c */
void fl_update_layout(fl_document *document);
/* Sizes a box and lays out its content, unless both still hold. The parent then places it. */
void fl_layout_box(fl_node *element, fl_constraints constraints);
void fl_place_box(fl_node *element, float x, float y);
/* A computed length, or NAN for `auto`. */
float fl_length_or_auto(const fl_style *style, fl_property property, float base);
/* What `width` or `height` gives the border box; NAN for `auto`. */
float fl_specified_size(const fl_style *style, fl_property property, const fl_constraints *constraints);
float fl_horizontal_edges(const fl_style *style, fl_property top, float containing_width);

/* block.c. Returns the height of the content. */
float fl_layout_block_flow(fl_node *element, float content_width, float content_height);

/* inline.c. Lays out the text nodes from `*first` on, and moves it past them. Returns their height. */
float fl_layout_lines(fl_node *container, fl_node **first, fl_point corner, float width);
/* The width of the widest word, or of the longest line that never wraps. */
float fl_text_intrinsic_width(fl_node *text, bool least);

/* absolute.c */
void fl_layout_absolutes(fl_node *containing, fl_rect area);

/* intrinsic.c. The width of the border box that fits the content into `available`. */
float fl_shrink_to_fit(fl_node *element, float containing_width, float available);

/* coordinates.c. From the element's border box to its parent's, without the offset between them. */
cairo_matrix_t fl_own_transform(const fl_node *element);

#endif
