/* A node, with what each stage of a frame keeps on it. */
#ifndef FL_DOM_NODE_H
#define FL_DOM_NODE_H

#include "css/style.h"
#include "layout/box.h"
#include "paint/display_list.h"

typedef enum { FL_ELEMENT_NODE = 1, FL_TEXT_NODE = 3 } fl_node_type;

/* A stage's "below" flag is on every ancestor of a node that it must visit. Layout has none, since a box
 * whose content changes must itself be laid out. */
enum {
    FL_DIRTY_STYLE = 1 << 0,
    FL_DIRTY_STYLE_TREE = 1 << 1, /* the element and all its descendants */
    FL_DIRTY_STYLE_BELOW = 1 << 2,
    FL_DIRTY_LAYOUT = 1 << 3,
    FL_DIRTY_PAINT = 1 << 4,
    FL_DIRTY_COMPOSITE = 1 << 5, /* its layer has moved or faded, and its drawing still holds */
    FL_DIRTY_PAINT_BELOW = 1 << 6,
};

struct fl_node {
    fl_target target;
    fl_document *document;
    fl_node *parent, *first_child, *last_child, *previous, *next;
    fl_node_type type;
    unsigned references; /* its parent holds one */
    unsigned dirty;
    uint64_t serial; /* what stands for it in display lists and events */

    char *text; /* an element's tag, or a text node's data */
    char *name; /* an element's in reports, if not its tag */
    FL_ARRAY(fl_declaration) declarations;

    fl_style *style; /* NULL unless the element is rendered */
    fl_box box;
    fl_shaped_text *shaped;
    fl_layer *layer;
};

/* A node with one reference and no parent. NULL, with the loop stopped, when memory runs out. */
fl_node *fl_node_create(fl_document *document, fl_node_type type, const char *text);

/* Marks a node, and asks for the step that will clean it. `flag` is not one of the "below" flags. */
void fl_node_invalidate(fl_node *node, unsigned flag);
/* Drops the style, boxes and layers of an element and its descendants. */
void fl_node_unrender(fl_node *node);
void fl_node_forget_text(fl_node *node);

static inline bool fl_node_has_box(const fl_node *node) {
    return node->style != NULL;
}

#endif
