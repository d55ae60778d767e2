/* The document, and what it does at each of the loop's rendering steps. */
#include "animation/timeline.h"
#include "compositor/compositor_state.h"
#include "dom/changes.h"
#include "input/input_state.h"
#include "observers/observers_state.h"

#include <stdlib.h>

static void run_resize_steps(fl_document *document) {
    fl_viewport before = document->announced;
    document->announced = document->viewport;
    if (before.width != document->viewport.width || before.height != document->viewport.height)
        fl_document_fire(document, NULL, (fl_dom_event){.type = "resize"});
}

static void lay_out(fl_document *document) {
    if (!(document->node->dirty & FL_DIRTY_LAYOUT))
        return;
    document->is_updating = true;
    fl_update_layout(document);
    document->is_updating = false;
    fl_clamp_scrolls(document); /* the page may have grown shorter */
}

static void paint(fl_document *document) {
    fl_document_flush(document); /* an observer may have changed something too late for its own step */
    fl_start_pending_animations(document);
    fl_update_paint(document);
    fl_input_note_paint(document);
    fl_request_step(document->loop, FL_STEP_COMMIT);
}

static void run_step(fl_step step, fl_time timestamp, void *data) {
    (void)timestamp;
    static void (*const steps[FL_STEP_COUNT])(fl_document *) = {
        [FL_STEP_INPUT] = fl_input_dispatch_aligned,
        [FL_STEP_RESIZE] = run_resize_steps,
        [FL_STEP_SCROLL] = fl_run_scroll_steps,
        [FL_STEP_MEDIA_QUERIES] = fl_report_media_changes,
        [FL_STEP_ANIMATIONS] = fl_update_animations,
        [FL_STEP_STYLE] = fl_update_style,
        [FL_STEP_LAYOUT] = lay_out,
        [FL_STEP_RESIZE_OBSERVERS] = fl_run_resize_observers,
        [FL_STEP_INTERSECTION_OBSERVERS] = fl_run_intersection_observers,
        [FL_STEP_PAINT] = paint,
        [FL_STEP_COMMIT] = fl_commit,
    };
    if (steps[step])
        steps[step](data);
}

static void begin_frame(fl_time timestamp, void *document) {
    fl_timeline_begin_frame(document, timestamp);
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

static bool build(fl_document *document) {
    document->ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    document->warned = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (!(document->node = fl_node_create(document, FL_DOCUMENT_NODE, "")))
        return false;
    document->node->connected = true;
    if (!fl_styler_create(document) || !fl_timeline_create(document) || !fl_scroller_create(document) ||
        !(document->compositor = fl_compositor_create(document->loop, document->viewport)) ||
        !fl_input_create(document))
        return false;
    fl_node_invalidate(document->node, FL_DIRTY_LAYOUT);
    fl_node *root = fl_node_add_element(document->node, "html", NULL);
    return fl_node_add_element(root, "head", NULL) && fl_node_add_element(root, "body", NULL);
}

fl_status fl_document_create(fl_loop *loop, const fl_viewport *viewport, fl_document **created) {
    *created = NULL;
    fl_viewport size = fl_viewport_with_defaults(viewport);
    if (!fl_viewport_is_valid(size) || fl_loop_renderer(loop).run)
        return FL_ERROR_ARGUMENT;
    if (fl_loop_profile(loop)->phases.enabled)
        return FL_ERROR_UNSUPPORTED;
    fl_document *document = calloc(1, sizeof *document);
    if (!document)
        return FL_ERROR_MEMORY;
    document->loop = loop;
    document->window.is_window = true;
    document->viewport = document->announced = size;
    fl_loop_set_renderer(loop, &(fl_renderer){run_step, document, begin_frame});
    if (!build(document)) {
        fl_document_destroy(document);
        return FL_ERROR_MEMORY;
    }
    *created = document;
    return FL_OK;
}

/* The tree is taken out while every module still works, and freed once none holds a node of it. Each destroy
 * function accepts a module that was never made. */
void fl_document_destroy(fl_document *document) {
    if (!document)
        return;
    document->host = (fl_page_host){0};
    fl_loader_destroy(document);
    if (document->node)
        fl_node_replace_children(document->node, NULL);
    fl_observers_destroy(document);
    fl_input_destroy(document);
    fl_timeline_destroy(document);
    if (document->node)
        fl_node_unrender(document->node);
    g_clear_pointer(&document->compositor, fl_compositor_destroy);
    fl_scroller_destroy(document);
    fl_styler_destroy(document);
    fl_node_release(document->node);
    fl_fonts_destroy(document);
    fl_mutations_destroy(document);
    fl_loop_set_renderer(document->loop, NULL);
    fl_target_release(&document->window);
    fl_map_release(&document->nodes);
    fl_map_release(&document->warning_counts);
    g_hash_table_unref(document->ids);
    g_hash_table_unref(document->warned);
    g_free(document->address);
    g_free(document->name);
    free(document);
}

void fl_document_set_host(fl_document *document, const fl_page_host *host) {
    document->host = host ? *host : (fl_page_host){0};
}

fl_loop *fl_document_loop(const fl_document *document) {
    return document->loop;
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
    if (fl_viewport_equals(viewport, document->viewport))
        return;
    document->viewport = viewport;
    fl_style_note_viewport(document);
    fl_node_invalidate(document->node, FL_DIRTY_LAYOUT);
    fl_request_step(document->loop, FL_STEP_RESIZE);
    fl_request_step(document->loop, FL_STEP_PAINT);
}

void fl_document_flush(fl_document *document) {
    fl_update_style(document);
    lay_out(document);
}

void fl_document_force_layout(fl_document *document) {
    fl_loop *loop = document->loop;
    bool is_read = fl_loop_has_reader(loop, FL_EVENT_FORCED_LAYOUT);
    fl_time began = is_read ? fl_loop_now(loop) : 0;
    fl_update_style(document);
    if (!(document->node->dirty & FL_DIRTY_LAYOUT))
        return;
    fl_loop_charge(loop, FL_COST_FORCED_LAYOUT, 1);
    lay_out(document);
    if (is_read)
        fl_loop_emit(loop, &(fl_event){.kind = FL_EVENT_FORCED_LAYOUT,
                                       .time = began,
                                       .duration = fl_loop_now(loop) - began});
}
