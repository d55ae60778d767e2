/* The document, and what it does at each of the loop's rendering steps. */
#include "compositor/compositor_state.h"
#include "dom/document_state.h"
#include "layout/layout.h"
#include "layout/text.h"
#include "paint/paint.h"

#include <stdlib.h>

bool fl_document_fire(fl_document *document, fl_node *node, fl_dom_event event) {
    /* A listener may remove any of the nodes on the path. */
    fl_node *nodes[FL_MAX_DEPTH + 1];
    fl_target *path[FL_MAX_DEPTH + 2];
    size_t count = 0;
    for (; node; node = node->parent, count++) {
        nodes[count] = fl_node_retain(node);
        path[count] = &node->target;
    }
    path[count] = &document->window;
    event.from_loop = true;
    bool allowed = fl_dispatch(document->loop, path, count + 1, &event);
    while (count)
        fl_node_release(nodes[--count]);
    return allowed;
}

static void run_resize_steps(fl_document *document) {
    fl_viewport before = document->announced;
    document->announced = document->viewport;
    if (before.width != document->viewport.width || before.height != document->viewport.height)
        fl_document_fire(document, NULL, (fl_dom_event){.type = "resize"});
}

static float scroll_range(const fl_document *document) {
    return fl_max(0, ceilf(document->content_height) - document->viewport.height);
}

static void commit(fl_document *document) {
    fl_scene scene = {
        .root = fl_layer_retain(document->root->layer),
        .background = fl_canvas_color(document),
        .viewport = document->viewport,
        .scroll_y = document->scroll_y,
        .scroll_range = scroll_range(document),
        .scroll_requests = document->scroll_requests,
    };
    fl_compositor_commit(document->compositor, &scene);
}

static void lay_out(fl_document *document) {
    fl_update_layout(document);
    fl_document_note_scroll(document, document->scroll_y); /* the page may have grown shorter */
}

static void run_step(fl_step step, fl_time timestamp, void *data) {
    (void)timestamp;
    fl_document *document = data;
    switch (step) {
    case FL_STEP_INPUT:
        fl_input_dispatch_aligned(document);
        break;
    case FL_STEP_RESIZE:
        run_resize_steps(document);
        break;
    case FL_STEP_SCROLL:
        fl_document_fire(document, NULL, (fl_dom_event){.type = "scroll"});
        break;
    case FL_STEP_STYLE:
        fl_update_style(document);
        break;
    case FL_STEP_LAYOUT:
        lay_out(document);
        break;
    case FL_STEP_PAINT:
        fl_update_paint(document);
        fl_request_step(document->loop, FL_STEP_COMMIT);
        break;
    case FL_STEP_COMMIT:
        commit(document);
        break;
    default:
        break;
    }
}

bool fl_viewport_is_valid(fl_viewport viewport) {
    return viewport.width >= 1 && viewport.height >= 1 && viewport.scale > 0 &&
           fl_max(viewport.width, viewport.height) * viewport.scale <= FL_MAX_VIEWPORT_PIXELS;
}

fl_viewport fl_viewport_with_defaults(const fl_viewport *given) {
    fl_viewport viewport = given ? *given : (fl_viewport){0};
    return (fl_viewport){viewport.width != 0 ? viewport.width : 800,
                         viewport.height != 0 ? viewport.height : 600,
                         viewport.scale != 0 ? viewport.scale : 1};
}

fl_status fl_document_create(fl_loop *loop, const fl_viewport *viewport, fl_document **created) {
    *created = NULL;
    fl_viewport size = fl_viewport_with_defaults(viewport);
    if (!fl_viewport_is_valid(size) || fl_loop_renderer(loop).run)
        return FL_ERROR_ARGUMENT;
    if (fl_loop_profile(loop)->phases.enabled)
        return FL_ERROR_UNSUPPORTED;
    fl_document *document = calloc(1, sizeof *document);
    if (!document || pthread_mutex_init(&document->input.lock, NULL) != 0) {
        free(document);
        return FL_ERROR_MEMORY;
    }
    document->loop = loop;
    document->viewport = document->announced = size;
    document->compositor = fl_compositor_create(loop, size);
    document->root = fl_node_create(document, FL_ELEMENT_NODE, "html");
    document->body = fl_node_retain(fl_node_add_element(document->root, "body", NULL));
    if (!document->compositor || !document->body || !fl_style_compute_initial(&document->initial_style)) {
        fl_document_destroy(document);
        return FL_ERROR_MEMORY;
    }
    fl_loop_set_renderer(loop, &(fl_renderer){run_step, document});
    fl_node_invalidate(document->root, FL_DIRTY_STYLE_TREE);
    *created = document;
    return FL_OK;
}

void fl_document_destroy(fl_document *document) {
    if (!document)
        return;
    fl_loop_set_renderer(document->loop, NULL);
    fl_node_release(document->input.pressed);
    fl_node_release(document->body);
    fl_node_release(document->root);
    fl_target_release(&document->window);
    fl_compositor_destroy(document->compositor);
    fl_fonts_destroy(document->fonts);
    fl_style_release(&document->initial_style);
    fl_map_release(&document->nodes);
    pthread_mutex_destroy(&document->input.lock);
    free(document->input.waiting.items);
    free(document);
}

fl_loop *fl_document_loop(const fl_document *document) {
    return document->loop;
}

fl_node *fl_document_body(const fl_document *document) {
    return document->body;
}

fl_target *fl_document_window(fl_document *document) {
    return &document->window;
}

fl_viewport fl_document_viewport(const fl_document *document) {
    return document->viewport;
}

fl_compositor *fl_document_compositor(const fl_document *document) {
    return document->compositor;
}

void fl_document_resize(fl_document *document, fl_viewport viewport) {
    fl_viewport old = document->viewport;
    if (viewport.width == old.width && viewport.height == old.height && viewport.scale == old.scale)
        return;
    if (viewport.scale != old.scale)
        fl_node_unrender(document->root); /* boxes are snapped to device pixels */
    document->viewport = viewport;
    fl_node_invalidate(document->root, FL_DIRTY_STYLE_TREE);
    fl_node_invalidate(document->root, FL_DIRTY_LAYOUT);
    fl_request_step(document->loop, FL_STEP_RESIZE);
    fl_request_step(document->loop, FL_STEP_COMMIT);
}

void fl_document_flush(fl_document *document) {
    fl_update_style(document);
    lay_out(document);
}

float fl_document_scroll_y(const fl_document *document) {
    return document->scroll_y;
}

/* Tells the compositor that the page's position is to replace its own. */
static void impose_scroll(fl_document *document) {
    document->scroll_requests++;
    fl_request_step(document->loop, FL_STEP_COMMIT);
}

void fl_document_note_scroll(fl_document *document, float y) {
    float reachable = fl_clamp(y, 0, scroll_range(document));
    /* The compositor cannot be left to clamp as well: the page may be long again by the next commit. */
    if (reachable != y)
        impose_scroll(document);
    if (reachable != document->scroll_y)
        fl_request_step(document->loop, FL_STEP_SCROLL);
    document->scroll_y = reachable;
}

void fl_document_scroll_to(fl_document *document, float y) {
    fl_document_flush(document);
    y = fl_clamp(isfinite(y) ? y : 0, 0, scroll_range(document));
    if (y != document->scroll_y)
        impose_scroll(document);
    fl_document_note_scroll(document, y);
}
