/* https://drafts.csswg.org/resize-observer/#html-event-loop */
#include "observers/observer.h"

fl_observer *fl_resize_observer_create(fl_document *document, const fl_observer_handler *handler) {
    return fl_observer_create(document, FL_RESIZE_OBSERVER, handler);
}

/* An inline element has no size to observe. */
static fl_resize_entry measure(const fl_node *element) {
    if (!fl_node_has_box(element) || element->box.is_inline)
        return (fl_resize_entry){0};
    const fl_box *box = &element->box;
    fl_rect content = fl_content_box(element);
    float scale = element->document->viewport.scale;
    return (fl_resize_entry){
        {box->padding[FL_LEFT], box->padding[FL_TOP], content.width, content.height},
        {[FL_CONTENT_BOX] = {content.width, content.height},
         [FL_BORDER_BOX] = {box->rect.width, box->rect.height},
         [FL_DEVICE_PIXEL_BOX] = {roundf(content.width * scale), roundf(content.height * scale)}},
    };
}

typedef struct {
    size_t depth, shallowest; /* the second is SIZE_MAX while nothing is active */
    bool has_skipped;
} gathering;

static void gather(fl_observation *observation, fl_node *element, void *data) {
    gathering *found = data;
    fl_observed_size size = measure(element).sizes[observation->box];
    if (observation->is_reported && size.width == observation->size.width &&
        size.height == observation->size.height)
        return;
    size_t depth = 0;
    for (const fl_node *node = element; node && node->type == FL_ELEMENT_NODE; node = node->parent)
        depth++;
    observation->is_active = depth > found->depth;
    if (observation->is_active)
        found->shallowest = MIN(found->shallowest, depth);
    else
        found->has_skipped = true;
}

static void add_if_active(fl_observation *observation, fl_node *element, void *batch) {
    if (!observation->is_active)
        return;
    fl_observer_entry entry = {element, .resize = measure(element)};
    fl_batch_add(batch, entry);
    observation->is_active = false;
    observation->is_reported = true;
    observation->size = entry.resize.sizes[observation->box];
    fl_observation_hold(observation, element, observation->size.width > 0 || observation->size.height > 0);
}

static void deliver(fl_observer *observer) {
    GArray *batch = NULL;
    fl_each_observation(observer, add_if_active, &batch);
    fl_batch_deliver(batch, observer->handler.deliver, observer->handler.data);
}

/* One round of the standard's loop. The engine comes back, after style and layout, for as long as it asks. */
void fl_run_resize_observers(fl_document *document) {
    struct fl_observers *state = document->observers;
    if (!state || state->resizes_done)
        return;
    fl_document_flush(document);
    gathering found = {state->depth, .shallowest = SIZE_MAX};
    for (GList *link = state->all[FL_RESIZE_OBSERVER].head; link; link = link->next)
        fl_each_observation(link->data, gather, &found);
    if (found.shallowest != SIZE_MAX) {
        state->depth = found.shallowest;
        fl_deliver_in_turn(document, FL_RESIZE_OBSERVER, deliver);
        fl_request_step(document->loop, FL_STEP_RESIZE_OBSERVERS);
    } else if (found.has_skipped) {
        state->resizes_done = true;
        if (document->host.report_error)
            document->host.report_error(document->host.data,
                                        "ResizeObserver loop completed with undelivered notifications.");
    }
    if (state->depth) /* that step ends the loop */
        fl_request_step(document->loop, FL_STEP_INTERSECTION_OBSERVERS);
}

void fl_end_resize_loop(fl_document *document) {
    struct fl_observers *state = document->observers;
    if (state->resizes_done)
        fl_request_step(document->loop, FL_STEP_RESIZE_OBSERVERS);
    state->resizes_done = false;
    state->depth = 0;
}
