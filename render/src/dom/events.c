/* The path of an event through the tree. */
#include "dom/document_state.h"

/* An element at the greatest depth has a generated child with a text in it, and a document and a window
 * above. */
enum { LONGEST_PATH = FL_MAX_DEPTH + 5 };

bool fl_document_dispatch(fl_document *document, fl_node *node, fl_dom_event *event) {
    /* `load` at an element does not reach the window, which has its own. */
    bool reaches_window = !node || (node->connected && strcmp(event->type, "load") != 0);
    fl_target *path[LONGEST_PATH];
    size_t count = 0;
    for (; node; node = node->parent)
        path[count++] = &fl_node_retain(node)->target; /* a listener may remove any of them */
    path[count] = &document->window;
    bool allowed = fl_dispatch(document->loop, path, count + reaches_window, event);
    while (count)
        fl_node_release(fl_target_node(path[--count]));
    return allowed;
}

bool fl_document_fire(fl_document *document, fl_node *node, fl_dom_event event) {
    event.from_loop = true;
    return fl_document_dispatch(document, node, &event);
}
