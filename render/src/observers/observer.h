/* What the two kinds of observer share. */
#ifndef FL_OBSERVERS_OBSERVER_H
#define FL_OBSERVERS_OBSERVER_H

#include "dom/document_state.h"
#include "frameloop/observers.h"
#include "observers/observers_state.h"

typedef enum { FL_RESIZE_OBSERVER, FL_INTERSECTION_OBSERVER, FL_OBSERVER_KINDS } fl_observer_kind;

/* One element, as one observer last reported it. */
typedef struct {
    GList link;
    uint64_t serial;
    fl_node *held; /* the element, for as long as leaving the document would be news; else NULL */
    bool is_reported;

    fl_observed_box box;
    fl_observed_size size;
    bool is_active; /* it is to be delivered in this round */

    size_t thresholds_passed;
    FL_ARRAY(fl_intersection_entry) queued;
} fl_observation;

struct fl_observer {
    GList link;
    fl_document *document;
    fl_observer_kind kind;
    fl_observer_handler handler;
    GQueue observations; /* oldest first */
    fl_map by_serial;
    fl_intersection_options options;
    uint64_t root; /* its serial */
};

struct fl_observers {
    GQueue all[FL_OBSERVER_KINDS]; /* oldest first */
    size_t observed[FL_OBSERVER_KINDS];
    GList *next;       /* of a round of deliveries, in which any observer may be destroyed */
    size_t depth;      /* in this frame, only deeper elements may still report a new size */
    bool resizes_done; /* the rest wait for the next frame */
    fl_task_id notification;
};

fl_observer *fl_observer_create(fl_document *document, fl_observer_kind kind,
                                const fl_observer_handler *handler);
/* Visits each observation whose element still exists, and forgets the others. */
void fl_each_observation(fl_observer *observer, void (*visit)(fl_observation *, fl_node *, void *data),
                         void *data);
/* Calls `deliver` for each observer of a kind, with a microtask checkpoint after each. */
void fl_deliver_in_turn(fl_document *document, fl_observer_kind kind, void (*deliver)(fl_observer *));
void fl_observation_hold(fl_observation *observation, fl_node *element, bool held);

/* Entries on their way to a receiver, each of which keeps its element alive. NULL is an empty batch. */
void fl_batch_add(GArray **batch, fl_observer_entry entry);
/* It frees the batch too. */
void fl_batch_deliver(GArray *batch, fl_entry_receiver receive, void *data);

/* resize.c. Call it from a later step, where a request for the skipped ones goes to the next frame. */
void fl_end_resize_loop(fl_document *document);

#endif
