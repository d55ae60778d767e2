/* A document's state, shared by the stages of its frames. */
#ifndef FL_DOM_DOCUMENT_STATE_H
#define FL_DOM_DOCUMENT_STATE_H

#include "dom/node.h"
#include "frameloop/compositor.h"
#include "frameloop/event.h"
#include "frameloop/host.h"
#include "frameloop/loop.h"
#include "frameloop/page.h"
#include "frameloop/pose.h"

#include <glib.h>

struct fl_document {
    fl_loop *loop;
    fl_node *node; /* the top of the tree. Its box is the viewport, and it has a style from the start */
    fl_target window;
    fl_map nodes; /* by serial */
    uint64_t last_serial;
    uint64_t tree_changes;     /* of elements */
    uint64_t name_changes[64]; /* of classes and `name` attributes, by a hash of the name */
    uint64_t updated_in_task;  /* the count of tasks at the last update, and the time of that task's first */
    fl_time updated_at;
    GHashTable *ids; /* lookup.c's */

    bool is_updating; /* style or layout is running, and what they mark is no news */

    fl_viewport viewport;
    fl_viewport announced; /* as the last resize event had it */
    fl_page_host host;
    const fl_files *files; /* NULL: it can load nothing */
    char *address, *name;  /* of the page's file; NULL if it has none */
    bool quirks;           /* it has no doctype */
    GHashTable *warned;
    fl_map warning_counts; /* by format */
    fl_drawing_watcher drawing_watcher;
    void *drawing_watcher_data;

    /* Each module's own. */
    struct fl_styler *styler;
    fl_layout_stage layout;
    struct fl_fonts *fonts; /* made on first use */
    struct fl_timeline *timeline;
    struct fl_input_state *input;
    struct fl_scroller *scroller;
    struct fl_observers *observers;
    struct fl_mutations *mutations;
    struct fl_loader *loader;
    fl_compositor *compositor;
};

static inline fl_node *fl_document_find(const fl_document *document, uint64_t serial) {
    return (fl_node *)(uintptr_t)fl_map_get(&document->nodes, serial); /* NOLINT(performance-no-int-to-ptr) */
}

/* For a failed allocation. It gives false. */
static inline bool fl_document_out_of_memory(const fl_document *document) {
    fl_loop_stop(document->loop, FL_ERROR_MEMORY);
    return false;
}

/* document.c */
fl_viewport fl_viewport_with_defaults(const fl_viewport *given);
bool fl_viewport_is_valid(fl_viewport viewport);
void fl_document_resize(fl_document *document, fl_viewport viewport);
/* Brings style and layout up to date for our own ends, such as a hit test. */
void fl_document_flush(fl_document *document);
/* The same for a program's read of geometry, which counts as a forced layout if there was any to do. */
void fl_document_force_layout(fl_document *document);

/* warnings.c */
typedef struct {
    const char *file; /* NULL: wherever the running script is */
    int line;
} fl_origin;

/* Where the element's tag stands. */
fl_origin fl_node_origin(const fl_node *element);
/* Says each text once. It is cheap enough to call for every use of something unsupported. */
void fl_document_warn(fl_document *document, fl_origin origin, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Past a limit: says so, and stops the loop. */
void fl_document_refuse(fl_document *document, fl_origin origin, const char *cause);
#define FL_TOO_DEEP "elements are nested more than " G_STRINGIFY(FL_MAX_DEPTH) " deep, the limit"
#define FL_TOO_MANY_ATTRIBUTES \
    "an element has more than " G_STRINGIFY(FL_MAX_ATTRIBUTES) " attributes, the limit"
#define FL_TOO_MANY_NODES "the page has more than " G_STRINGIFY(FL_MAX_NODES) " nodes, the limit"

/* html/loader.c */
/* Reads what a URL in the file at `base` (NULL: in the page) names. It warns, and gives false, if it cannot.
 * Release the file either way. */
bool fl_document_read(fl_document *document, fl_origin origin, const char *base, const char *url,
                      fl_file *file);
/* After the usual latency of a file, calls `done` and then fires `event`, such as "load", at the element.
 * Either may be NULL. Until then the element stays alive, and the window's `load` event waits. */
void fl_document_await(fl_node *element, const char *event, void (*done)(fl_node *element));

#endif
