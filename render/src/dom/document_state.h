/* A document's state, shared by the stages of its frames. */
#ifndef FL_DOM_DOCUMENT_STATE_H
#define FL_DOM_DOCUMENT_STATE_H

#include "dom/node.h"
#include "frameloop/compositor.h"
#include "frameloop/event.h"
#include "frameloop/host.h"
#include "frameloop/loop.h"

#include <pthread.h>

typedef struct {
    pthread_mutex_t lock; /* for the next two */
    FL_ARRAY(fl_input) waiting;
    size_t next;
    fl_node *pressed;
} fl_input_state;

struct fl_document {
    fl_loop *loop;
    fl_node *root, *body;
    fl_target window;
    fl_map nodes; /* by serial */
    uint64_t last_serial;

    fl_viewport viewport;
    fl_viewport announced; /* as the last resize event had it */
    float scroll_y;
    uint64_t scroll_requests; /* how often the page has set it */
    float content_height;

    fl_style initial_style;
    struct fl_fonts *fonts; /* made on first use */
    fl_input_state input;
    fl_compositor *compositor;
};

static inline fl_node *fl_document_find(const fl_document *document, uint64_t serial) {
    return (fl_node *)(uintptr_t)fl_map_get(&document->nodes, serial); /* NOLINT(performance-no-int-to-ptr) */
}

/* document.c */
fl_viewport fl_viewport_with_defaults(const fl_viewport *given);
bool fl_viewport_is_valid(fl_viewport viewport);
/* `viewport` is valid. */
void fl_document_resize(fl_document *document, fl_viewport viewport);
/* Brings style and layout up to date, as a read of geometry needs. */
void fl_document_flush(fl_document *document);
/* Moves the page's idea of the scroll position, and asks for a scroll event if that changed it. */
void fl_document_note_scroll(fl_document *document, float y);
/* Dispatches from a task or a rendering step, at a node or, for NULL, at the window. */
bool fl_document_fire(fl_document *document, fl_node *node, fl_dom_event event);

/* input.c */
void fl_input_dispatch_aligned(fl_document *document);

#endif
