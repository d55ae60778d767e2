/* A node, with what each stage of a frame keeps on it. */
#ifndef FL_DOM_NODE_H
#define FL_DOM_NODE_H

#include "css/style.h"
#include "dom/roll.h"
#include "dom/tags.h"
#include "frameloop/dom.h"
#include "frameloop/event.h"
#include "layout/box.h"
#include "paint/paint_state.h"

/* A stage's "below" flag is on every ancestor of a node that it must visit. Layout has none: it lists
 * the nodes that have changed, and marks the document's node. */
enum {
    FL_DIRTY_STYLE = 1 << 0,
    FL_DIRTY_STYLE_TREE = 1 << 1, /* the element and all its descendants */
    FL_DIRTY_INLINE = 1 << 2,     /* only values of its inline style have changed */
    FL_DIRTY_ANIMATION = 1 << 3,  /* only its animated values have */
    FL_DIRTY_STYLE_BELOW = 1 << 4,
    FL_DIRTY_LAYOUT = 1 << 5,
    FL_DIRTY_TEXT = 1 << 6, /* on a text node: its data or its font has changed. It marks layout too */
    FL_DIRTY_PAINT = 1 << 7,
    FL_DIRTY_COMPOSITE = 1 << 8, /* it has moved, faded or scrolled, and its drawing still holds */
    FL_DIRTY_PAINT_BELOW = 1 << 9,
    FL_DIRTY_ANY_STYLE = FL_DIRTY_STYLE | FL_DIRTY_STYLE_TREE | FL_DIRTY_INLINE | FL_DIRTY_ANIMATION,
};

/* What selectors can ask besides the tree and the attributes. */
enum {
    FL_STATE_HOVER = 1 << 0,
    FL_STATE_ACTIVE = 1 << 1,
    FL_STATE_FOCUS = 1 << 2,
    FL_STATE_FOCUS_WITHIN = 1 << 3,
    FL_STATE_CHECKED = 1 << 4,
    FL_STATE_FOCUS_VISIBLE = 1 << 5,
};

/* Elements that the style stage generates, each with one text node in it. Their parent is the element that
 * they belong to, but they are not among its children. */
typedef enum {
    FL_PSEUDO_MARKER,
    FL_PSEUDO_BEFORE,
    FL_PSEUDO_VALUE, /* the text of an <input> or a <textarea> */
    FL_PSEUDO_AFTER,
    FL_NO_PSEUDO,
} fl_pseudo;

typedef struct {
    char *name, *value;
} fl_attribute;

struct fl_node {
    fl_target target;
    fl_document *document;
    fl_node *parent, *first_child, *last_child, *previous, *next;
    fl_node_type type;
    fl_tag tag;
    fl_pseudo pseudo;
    unsigned references; /* its parent holds one */
    unsigned dirty, state;
    uint32_t places[FL_ROLLS]; /* among its siblings, as each stage last counted them */
    fl_roll *rolls;            /* one for each stage; or NULL */
    fl_child_tally children;
    bool connected;
    bool script_started;    /* of a <script> */
    bool script_is_ordered; /* the parser made it, or its `async` was set */
    int line;               /* of its tag in the page's file; 0 if a script made it */
    uint64_t serial;        /* what stands for it in display lists and events */

    char *text;                        /* an element's tag, in lower case; or the data. Valid UTF-8 */
    FL_ARRAY(fl_attribute) attributes; /* `style` may be stale: use fl_node_attribute() for it */
    const char *id, *classes;          /* those two attributes' values, or NULL */
    fl_node *generated[FL_NO_PSEUDO];  /* it holds a reference to each */
    fl_node *content;                  /* of a <template>; and of that fragment, the <template> */

    /* Computed and animated. NULL unless the element is rendered; the document's has the initial values. */
    fl_style *style;
    fl_style_state css;
    fl_box box;
    fl_paint_state paint;
    fl_point scroll; /* of a scroll container; the document's is the viewport's */

    /* Each is NULL until its module needs it. */
    struct fl_element_animations *animations;
    struct fl_control *control;
    struct fl_picture *picture;             /* of a <canvas> or an <img> */
    struct fl_registrations *registrations; /* of mutation observers */
};

/* node.c */
/* A node with one reference and no parent. NULL, with the loop stopped, when memory runs out. */
fl_node *fl_node_create(fl_document *document, fl_node_type type, const char *text);
/* A copy that is valid UTF-8, as Pango and JSON need. */
char *fl_copy_text(const char *text);
/* Retains or releases it, and with it the script's object, which holds its listeners and observers. Calls
 * nest. */
void fl_node_pin(fl_node *element, bool pinned);
/* Sets or clears FL_STATE_ bits, and tells the style stage. */
void fl_node_set_state(fl_node *element, unsigned bits, bool on);

/* attributes.c */
/* Leaves `*result` alone, and gives false, if there is none. */
bool fl_integer_attribute(const fl_node *element, const char *name, int *result);
/* The style stage calls this just before it changes an inline style, for the sake of mutation observers. */
void fl_node_will_change_style(fl_node *element);

/* generated.c. Gives the element that generated child, with this text; NULL text removes it. It marks layout
 * and paint, and leaves computing the child's style to the caller. */
fl_node *fl_node_set_generated(fl_node *element, fl_pseudo pseudo, const char *text);

/* lookup.c. NULL if either is, or if they are in different trees. */
fl_node *fl_common_ancestor(fl_node *a, fl_node *b);
/* NULL unless the node with that serial is in the document. */
fl_node *fl_connected_node(const fl_document *document, uint64_t serial);

/* invalidate.c */
/* Marks a node, and asks for the step that will clean it. `flag` is one flag, and not a "below" one. It does
 * nothing where nothing is rendered. */
void fl_node_invalidate(fl_node *node, unsigned flag);
/* The same, from one who can tell the event's readers that a change of style leaves layout alone. */
void fl_node_invalidate_knowing(fl_node *node, unsigned flag, bool may_lay_out);
/* A child has begun or ceased to be rendered. It accepts NULL. */
void fl_node_invalidate_children(fl_node *parent);
/* Drops the style, animations, boxes and layers of a node and its descendants. */
void fl_node_unrender(fl_node *node);
/* Emits that the element has moved or been drawn on, for the metrics. */
void fl_node_emit_update(const fl_node *element, fl_update_cause cause);

static inline bool fl_node_has_box(const fl_node *node) {
    return node->style != NULL;
}

/* The element that a generated one belongs to; for any other, itself. */
static inline fl_node *fl_node_owner(const fl_node *node) {
    return node->pseudo == FL_NO_PSEUDO ? (fl_node *)node : node->parent;
}

/* The element, or that pseudo-element of it. NULL unless it is rendered. */
static inline fl_node *fl_rendered_part(fl_node *element, fl_pseudo pseudo) {
    fl_node *node = pseudo == FL_NO_PSEUDO ? element : element->generated[pseudo];
    return node && node->style ? node : NULL;
}

/* The children that style, layout and paint visit: the generated ones too, and those that are not rendered.
 */

static inline fl_node *fl_rendered_from(const fl_node *parent, int pseudo) {
    for (; pseudo < FL_PSEUDO_AFTER; pseudo++)
        if (parent->generated[pseudo])
            return parent->generated[pseudo];
    return parent->first_child ? parent->first_child : parent->generated[FL_PSEUDO_AFTER];
}

static inline fl_node *fl_first_rendered(const fl_node *parent) {
    return fl_rendered_from(parent, FL_PSEUDO_MARKER);
}

static inline fl_node *fl_next_rendered(const fl_node *child) {
    if (child->pseudo == FL_NO_PSEUDO)
        return child->next ? child->next : child->parent->generated[FL_PSEUDO_AFTER];
    return child->pseudo == FL_PSEUDO_AFTER ? NULL : fl_rendered_from(child->parent, (int)child->pseudo + 1);
}

/* Its children are not rendered: it shows a picture or a widget, or only its generated value. */
static inline bool fl_node_hides_children(const fl_node *element) {
    return element->tag == FL_TAG_CANVAS || element->tag == FL_TAG_IMG || element->tag == FL_TAG_INPUT ||
           element->tag == FL_TAG_TEXTAREA || element->tag == FL_TAG_PROGRESS ||
           element->tag == FL_TAG_SELECT || element->tag == FL_TAG_AUDIO || fl_tag_is_blank(element->tag) ||
           element->tag == FL_TAG_BR;
}

#endif
