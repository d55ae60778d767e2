/* The paint stage: from boxes to a display list. */
#ifndef FL_PAINT_PAINT_H
#define FL_PAINT_PAINT_H

#include "dom/document_state.h"

/* layers.c. Leaves the result in the root's layer. */
void fl_update_paint(fl_document *document);

/* drawing.c */
/* Paints a layer's element, and its descendants that are no layers. NULL when memory runs out. */
fl_drawing *fl_paint_drawing(const fl_node *element, fl_point corner);
/* The opaque colour behind the whole page. */
fl_color fl_canvas_color(const fl_document *document);

/* Edges fall on device pixels, so that they stay sharp. */
static inline float fl_snap(const fl_document *document, float length) {
    return floorf(length * document->viewport.scale + 0.5F) / document->viewport.scale;
}

/* An element that is painted into the drawing of its parent. */
static inline bool fl_paints_with_parent(const fl_node *node) {
    return fl_node_has_box(node) && !fl_style_makes_layer(node->style);
}

#endif
