/* A tree of styled elements, drawn in the loop's frames. It belongs to the loop's thread.
 * A change only marks the tree; the next frame, or a read of geometry, does the work. This header is enough
 * to build a page from C. dom.h has the whole tree, and page.h loads HTML. */
#ifndef FRAMELOOP_DOCUMENT_H
#define FRAMELOOP_DOCUMENT_H

#include "frameloop/dom_event.h"

FL_BEGIN_API

typedef struct fl_document fl_document;
typedef struct fl_node fl_node;

typedef struct {
    float x, y;
} fl_point;

typedef struct {
    float x, y, width, height;
} fl_rect;

/* The most device pixels along one side of a viewport. */
#define FL_MAX_VIEWPORT_PIXELS 16384

/* The most elements that can be above another, as in browsers, the most nodes in all, and the most
 * attributes of one element. Going past one of them stops the loop with FL_ERROR_LIMIT. */
#define FL_MAX_DEPTH 512
#define FL_MAX_NODES 1000000
#define FL_MAX_ATTRIBUTES 1024

/* A document with an empty <html>, <head> and <body>. Zero fields of `viewport`, or NULL, mean 800 by 600 at
 * a scale of 1. A loop draws one document at a time, and must have a browser's profile. */
fl_status fl_document_create(fl_loop *loop, const fl_viewport *viewport, fl_document **created);
/* Accepts NULL. Call it after releasing the nodes that you retained, before destroying the loop, and from
 * none of the document's listeners. Input that is still on its way is dropped. */
void fl_document_destroy(fl_document *document);

fl_loop *fl_document_loop(const fl_document *document);
/* NULL if it has none. */
fl_node *fl_document_body(const fl_document *document);
/* Gets `resize`, and what bubbles out of the tree: `scroll`, `visibilitychange`, keys, the mouse. */
fl_target *fl_document_window(fl_document *document);
fl_viewport fl_document_viewport(const fl_document *document);

/* On the real clock, any thread. Ignores numbers that are not finite, and a viewport that
 * fl_document_create() would refuse or that has a zero in it. */
void fl_document_send_input(fl_document *document, const fl_input *input);
/* The topmost element at a point of the viewport; the root where there is no other. */
fl_node *fl_document_element_at(fl_document *document, float x, float y);
/* All of them, from the top down. `found` must not change the document. */
void fl_document_elements_at(fl_document *document, float x, float y,
                             void (*found)(fl_node *element, void *data), void *data);

/* Nodes. When memory runs out, these functions stop the loop and give NULL, and all of them ignore a NULL
 * node, so a tree can be built with no check after each call. */

/* Appends a new element, styled by CSS declarations (which may be NULL), to `parent`, which owns it. A
 * declaration that fl_node_set_style() would refuse stops the loop with that status. */
fl_node *fl_node_add_element(fl_node *parent, const char *tag, const char *declarations);
/* Takes a node out of the tree. It is freed unless it has been retained. */
void fl_node_remove(fl_node *node);
fl_node *fl_node_retain(fl_node *node);
void fl_node_release(fl_node *node);

/* As setting textContent, in UTF-8: replaces an element's children, or a text node's data. */
void fl_node_set_text(fl_node *node, const char *text);
/* Reports name an element by its id. */
void fl_node_set_id(fl_node *element, const char *id);
fl_target *fl_node_target(fl_node *node);

/* As element.style.setProperty(); an empty value removes the property. FL_ERROR_UNSUPPORTED is an unknown
 * property, and FL_ERROR_SYNTAX a value that it cannot take. */
fl_status fl_node_set_style(fl_node *element, const char *property, const char *value);
/* Sets each of "name: value; ...", and returns the first error. */
fl_status fl_node_set_styles(fl_node *element, const char *declarations);

/* As getBoundingClientRect(): lays the document out if it must. */
fl_rect fl_node_bounds(fl_node *element);

FL_END_API

#endif
