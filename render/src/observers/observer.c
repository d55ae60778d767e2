/* The lists of observers and of what they observe, and how long each lives. */
#include "observers/observer.h"

#include <stdlib.h>

static const fl_step steps[FL_OBSERVER_KINDS] = {FL_STEP_RESIZE_OBSERVERS, FL_STEP_INTERSECTION_OBSERVERS};

fl_observer *fl_observer_create(fl_document *document, fl_observer_kind kind,
                                const fl_observer_handler *handler) {
    if (!document->observers)
        document->observers = g_new0(struct fl_observers, 1);
    fl_observer *observer = g_new(fl_observer, 1);
    *observer = (fl_observer){{.data = observer}, document, kind, .handler = *handler};
    g_queue_push_tail_link(&document->observers->all[kind], &observer->link);
    return observer;
}

void fl_observers_destroy(fl_document *document) {
    if (document->observers)
        fl_cancel(document->loop, document->observers->notification);
    g_clear_pointer(&document->observers, g_free);
}

void fl_observers_note_geometry(fl_document *document) {
    const struct fl_observers *state = document->observers;
    if (state && state->observed[FL_RESIZE_OBSERVER] && document->node->dirty & FL_DIRTY_LAYOUT)
        fl_request_step(document->loop, FL_STEP_RESIZE_OBSERVERS);
    if (state && state->observed[FL_INTERSECTION_OBSERVER])
        fl_request_step(document->loop, FL_STEP_INTERSECTION_OBSERVERS);
}

void fl_observation_hold(fl_observation *observation, fl_node *element, bool held) {
    if (held == (observation->held != NULL))
        return;
    fl_node *before = observation->held;
    observation->held = held ? element : NULL;
    fl_node_pin(held ? element : before, held);
}

static fl_observation *find(const fl_observer *observer, const fl_node *element) {
    uintptr_t found = element ? fl_map_get(&observer->by_serial, element->serial) : 0;
    return (fl_observation *)found; /* NOLINT(performance-no-int-to-ptr) */
}

static void forget(fl_observer *observer, fl_observation *observation) {
    fl_node *element = fl_document_find(observer->document, observation->serial);
    g_queue_unlink(&observer->observations, &observation->link);
    fl_map_remove(&observer->by_serial, observation->serial);
    observer->document->observers->observed[observer->kind]--;
    if (element && observer->handler.registered)
        observer->handler.registered(observer->handler.data, element, false);
    fl_observation_hold(observation, element, false);
    free(observation->queued.items);
    g_free(observation);
}

void fl_observe(fl_observer *observer, fl_node *element, fl_observed_box box) {
    fl_observation *old = find(observer, element);
    if (!element || element->type != FL_ELEMENT_NODE || (unsigned)box >= FL_OBSERVED_BOXES ||
        (old && (old->box == box || observer->kind != FL_RESIZE_OBSERVER)))
        return;
    if (old)
        forget(observer, old);
    fl_observation *observation = g_new(fl_observation, 1);
    *observation = (fl_observation){{.data = observation}, element->serial, .box = box};
    if (!fl_map_put(&observer->by_serial, element->serial, (uintptr_t)observation))
        fl_document_out_of_memory(observer->document);
    g_queue_push_tail_link(&observer->observations, &observation->link);
    observer->document->observers->observed[observer->kind]++;
    fl_observation_hold(observation, element, true);
    if (observer->handler.registered)
        observer->handler.registered(observer->handler.data, element, true);
    fl_request_step(observer->document->loop, steps[observer->kind]);
}

void fl_unobserve(fl_observer *observer, fl_node *element) {
    fl_observation *observation = find(observer, element);
    if (observation)
        forget(observer, observation);
}

void fl_observer_disconnect(fl_observer *observer) {
    while (observer->observations.head)
        forget(observer, observer->observations.head->data);
}

void fl_observer_destroy(fl_observer *observer) {
    if (!observer)
        return;
    struct fl_observers *state = observer->document->observers;
    observer->handler.registered = NULL;
    fl_observer_disconnect(observer);
    if (state->next == &observer->link)
        state->next = observer->link.next;
    g_queue_unlink(&state->all[observer->kind], &observer->link);
    fl_map_release(&observer->by_serial);
    g_free((float *)observer->options.thresholds);
    g_free(observer);
}

void fl_each_observation(fl_observer *observer, void (*visit)(fl_observation *, fl_node *, void *data),
                         void *data) {
    for (GList *link = observer->observations.head; link;) {
        fl_observation *observation = link->data;
        link = link->next;
        fl_node *element = observation->held;
        if (element || (element = fl_document_find(observer->document, observation->serial)))
            visit(observation, element, data);
        else
            forget(observer, observation);
    }
}

void fl_deliver_in_turn(fl_document *document, fl_observer_kind kind, void (*deliver)(fl_observer *)) {
    struct fl_observers *state = document->observers;
    for (state->next = state->all[kind].head; state->next && !fl_loop_is_stopped(document->loop);) {
        fl_observer *observer = state->next->data;
        state->next = state->next->next;
        deliver(observer);
        fl_microtask_checkpoint(document->loop);
    }
}

void fl_batch_add(GArray **batch, fl_observer_entry entry) {
    if (!*batch)
        *batch = g_array_new(false, false, sizeof entry);
    fl_node_pin(entry.target, true);
    g_array_append_val(*batch, entry);
}

void fl_batch_deliver(GArray *batch, fl_entry_receiver receive, void *data) {
    if (!batch)
        return;
    const fl_observer_entry *entries = &g_array_index(batch, fl_observer_entry, 0);
    receive(data, entries, batch->len);
    for (size_t i = 0; i < batch->len; i++)
        fl_node_pin(entries[i].target, false);
    g_array_unref(batch);
}
