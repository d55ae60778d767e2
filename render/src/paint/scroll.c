/* Scroll offsets as the page has them, and their events.
 * https://drafts.csswg.org/cssom-view/#scrolling-events */
#include "paint/scroller.h"

#include "compositor/compositor_state.h"
#include "frameloop/frame.h"

#include <stdlib.h>

bool fl_scroller_create(fl_document *document) {
    document->scroller = calloc(1, sizeof *document->scroller);
    return document->scroller;
}

void fl_scroller_destroy(fl_document *document) {
    struct fl_scroller *scroller = g_steal_pointer(&document->scroller);
    if (!scroller)
        return;
    free(scroller->scrolled.items);
    free(scroller->events.items);
    free(scroller->glides.items);
    free(scroller);
}

void fl_queue_scroll_event(fl_node *node, bool is_end) {
    bool *is_queued = is_end ? &node->paint.awaits_scroll_end : &node->paint.awaits_scroll;
    if (!*is_queued && !FL_PUSH(node->document->scroller->events, (fl_scroll_event){node->serial, is_end}))
        fl_document_out_of_memory(node->document);
    *is_queued = true;
    fl_request_step(node->document->loop, FL_STEP_SCROLL);
}

fl_point fl_scroll_within_range(fl_node *node, fl_point offset) {
    fl_point range = fl_box_scroll_range(node);
    double scale = node->document->viewport.scale;
    return (fl_point){fl_clamp((float)fl_to_pixel(offset.x, scale), 0, range.x),
                      fl_clamp((float)fl_to_pixel(offset.y, scale), 0, range.y)};
}

bool fl_set_scroll(fl_node *node, fl_point offset) {
    if (offset.x == node->scroll.x && offset.y == node->scroll.y)
        return false;
    node->scroll = offset;
    if (!node->paint.is_scrolled && !FL_PUSH(node->document->scroller->scrolled, node->serial))
        return fl_document_out_of_memory(node->document);
    node->paint.is_scrolled = true;
    fl_node_invalidate(node, FL_DIRTY_COMPOSITE);
    fl_queue_scroll_event(node, false);
    return true;
}

void fl_clamp_scrolls(fl_document *document) {
    struct fl_scroller *scroller = document->scroller;
    size_t kept = 0;
    for (size_t i = 0; i < scroller->scrolled.count; i++) {
        fl_node *node = fl_document_find(document, scroller->scrolled.items[i]);
        if (!node)
            continue;
        if (fl_set_scroll(node, fl_scroll_within_range(node, node->scroll)))
            fl_queue_scroll_event(node, true);
        node->paint.is_scrolled = node->scroll.x != 0 || node->scroll.y != 0;
        if (node->paint.is_scrolled)
            scroller->scrolled.items[kept++] = node->serial;
    }
    scroller->scrolled.count = kept;
}

void fl_run_scroll_steps(fl_document *document) {
    struct fl_scroller *scroller = document->scroller;
    fl_advance_glides(document);
    /* What a listener scrolls gets its events in the next frame. */
    fl_scroll_event *events = scroller->events.items;
    size_t count = scroller->events.count;
    memset(&scroller->events, 0, sizeof scroller->events);
    for (size_t i = 0; i < count; i++) {
        fl_node *node = fl_document_find(document, events[i].node);
        if (node)
            node->paint.awaits_scroll = node->paint.awaits_scroll_end = false;
    }
    for (size_t i = 0; i < count; i++) {
        fl_node *node = fl_document_find(document, events[i].node);
        if (node)
            fl_document_fire(document, node,
                             (fl_dom_event){.type = events[i].is_end ? "scrollend" : "scroll",
                                            .bubbles = node == document->node});
    }
    free(events);
}

void fl_scroll_by_wheel(fl_document *document, float x, float y, float delta_x, float delta_y) {
    fl_compositor_scroll(document->compositor, (fl_point){x, y}, (fl_point){delta_x, delta_y});
}

void fl_follow_compositor(fl_document *document) {
    for (fl_wheel_turn turn; fl_compositor_take_turn(document->compositor, &turn);) {
        document->scroller->last_turn = turn.number;
        fl_request_step(document->loop, FL_STEP_PAINT);
        fl_document_flush(document);
        fl_node *node = fl_document_find(document, turn.node);
        if (!node)
            continue;
        fl_stop_glide(node);
        fl_point offset = {node->scroll.x + turn.delta.x, node->scroll.y + turn.delta.y};
        if (fl_set_scroll(node, fl_scroll_within_range(node, offset)))
            fl_queue_scroll_event(node, true);
    }
}
