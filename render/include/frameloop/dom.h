/* The whole tree: every kind of node, moving and cloning them, attributes, and events at nodes.
 * https://dom.spec.whatwg.org/ Strings are UTF-8. Those that are returned as `char *` are released with
 * free(). */
#ifndef FRAMELOOP_DOM_H
#define FRAMELOOP_DOM_H

#include "frameloop/document.h"

FL_BEGIN_API

/* With the numbers of nodeType. */
typedef enum {
    FL_ELEMENT_NODE = 1,
    FL_TEXT_NODE = 3,
    FL_COMMENT_NODE = 8,
    FL_DOCUMENT_NODE = 9,
    FL_FRAGMENT_NODE = 11,
} fl_node_type;

fl_node *fl_document_node(const fl_document *document);
/* These three give NULL if there is none. */
fl_node *fl_document_root(const fl_document *document);
fl_node *fl_document_head(const fl_document *document);
fl_node *fl_document_element_by_id(fl_document *document, const char *id);
/* So that a cached list of elements can tell it is stale. It rises when an element is put into or taken out
 * of any of its trees, or gains or loses `name` as a class or as its `name`. That may be NULL. */
uint64_t fl_document_version(const fl_document *document, const char *name);

/* A node with no parent, which the caller releases. `text` is an element's tag, or the data. NULL, with the
 * loop stopped, when memory runs out. */
fl_node *fl_document_create_node(fl_document *document, fl_node_type type, const char *text);
fl_node *fl_node_clone(fl_node *node, bool deep);

fl_document *fl_node_document(const fl_node *node);
fl_node_type fl_node_type_of(const fl_node *node);
/* An element's tag in lower case, or the data of a text or a comment. */
const char *fl_node_text(const fl_node *node);
bool fl_node_is(const fl_node *node, const char *tag);
bool fl_node_is_connected(const fl_node *node);
/* textContent. */
char *fl_node_text_content(const fl_node *node);
/* innerText, for which it lays the document out. */
char *fl_node_inner_text(fl_node *element);
/* The fragment inside a <template>; else NULL. */
fl_node *fl_node_template_content(const fl_node *node);

typedef struct {
    uint32_t nodes, elements;
    uint64_t changes; /* it grows whenever a child comes or goes */
} fl_child_tally;

fl_child_tally fl_node_child_tally(const fl_node *node);

typedef enum { FL_PARENT, FL_FIRST_CHILD, FL_LAST_CHILD, FL_PREVIOUS_SIBLING, FL_NEXT_SIBLING } fl_relation;

fl_node *fl_node_relative(const fl_node *node, fl_relation relation);
/* The nearest such relative that is an element. */
fl_node *fl_node_relative_element(const fl_node *node, fl_relation relation);
/* The node after `node` in tree order, within `root`; NULL at the end. */
fl_node *fl_node_following(const fl_node *node, const fl_node *root);
/* True for the node itself too. */
bool fl_node_contains(const fl_node *node, const fl_node *other);
/* The topmost of its ancestors, or the node itself. */
fl_node *fl_tree_root(const fl_node *node);
/* Negative if `a` comes first in tree order. Nodes of different trees have an order too. */
int fl_node_compare(const fl_node *a, const fl_node *b);

/* Puts `node`, or the children of a fragment, before `before`, or last if that is NULL, taking it from where
 * it was. The parent retains it. FL_ERROR_ARGUMENT if the tree would not be a valid one. */
fl_status fl_node_insert(fl_node *parent, fl_node *node, fl_node *before);
/* The same, in the place of the child `old`. */
fl_status fl_node_replace(fl_node *parent, fl_node *node, fl_node *old);
/* The same, in the place of all the children. `node` may be NULL. */
fl_status fl_node_replace_children(fl_node *parent, fl_node *node);

/* Names are in lower case. A value is good until the attribute changes; NULL if the element has none. */
const char *fl_node_attribute(const fl_node *element, const char *name);
/* A NULL value removes it. */
void fl_node_set_attribute(fl_node *element, const char *name, const char *value);
/* NULL past the last. */
const char *fl_node_attribute_name(const fl_node *element, size_t index);
#define FL_WHITE_SPACE " \t\n\f\r"
/* Whether a list that is separated by white space, such as `class`, has this token. NULL is an empty list. */
bool fl_has_token(const char *list, const char *token);

/* NULL unless the target is a node's. */
fl_node *fl_target_node(fl_target *target);
/* Dispatches along the node's ancestors, and on to the window if it is connected. A NULL node is the window
 * itself. False if the default action was prevented. */
bool fl_document_dispatch(fl_document *document, fl_node *node, fl_dom_event *event);
/* The same for an event of the browser's own, after whose listeners microtasks run unless a script is on the
 * stack. */
bool fl_document_fire(fl_document *document, fl_node *node, fl_dom_event event);

FL_END_API

#endif
