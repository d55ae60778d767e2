/* ResizeObserver and IntersectionObserver. https://drafts.csswg.org/resize-observer/
 * https://w3c.github.io/IntersectionObserver/ An observer keeps no run alive, and keeps an element alive only
 * until it has reported it as having no size, or as out of view. */
#ifndef FRAMELOOP_OBSERVERS_H
#define FRAMELOOP_OBSERVERS_H

#include "frameloop/dom.h"

FL_BEGIN_API

typedef enum { FL_CONTENT_BOX, FL_BORDER_BOX, FL_DEVICE_PIXEL_BOX, FL_OBSERVED_BOXES } fl_observed_box;

typedef struct {
    float width, height;
} fl_observed_size;

typedef struct {
    fl_rect content; /* from the corner of the padding box */
    fl_observed_size sizes[FL_OBSERVED_BOXES];
} fl_resize_entry;

/* Rectangles are in the viewport. */
typedef struct {
    fl_time time;
    fl_rect root, bounds, intersection;
    float ratio;
    bool is_intersecting;
} fl_intersection_entry;

typedef struct {
    fl_node *target;
    union {
        fl_resize_entry resize;
        fl_intersection_entry intersection;
    };
} fl_observer_entry;

/* The entries are good only during the call, which may do anything, even destroy the observer. */
typedef void (*fl_entry_receiver)(void *data, const fl_observer_entry *entries, size_t count);

typedef struct {
    fl_entry_receiver deliver;
    /* Optional: it has begun to observe an element, or has been told to stop. */
    void (*registered)(void *data, fl_node *element, bool is_registered);
    void *data;
} fl_observer_handler;

typedef struct {
    float amount;
    bool is_percentage;
} fl_root_margin;

typedef struct {
    fl_node *root;             /* NULL, or the document's node, is the viewport */
    fl_root_margin margins[4]; /* top, right, bottom, left */
    const float *thresholds;   /* in any order; none is the same as 0 */
    size_t threshold_count;
} fl_intersection_options;

/* Reads a rootMargin, such as "10px 5%". False if the text is not one. */
bool fl_parse_root_margin(const char *text, fl_root_margin margins[4]);

typedef struct fl_observer fl_observer;

/* Destroy an observer before its document. `options` may be NULL. */
fl_observer *fl_resize_observer_create(fl_document *document, const fl_observer_handler *handler);
fl_observer *fl_intersection_observer_create(fl_document *document, const fl_observer_handler *handler,
                                             const fl_intersection_options *options);
/* Accepts NULL. */
void fl_observer_destroy(fl_observer *observer);

/* The next frame reports the element, whatever its state. Only a resize observer looks at `box`. */
void fl_observe(fl_observer *observer, fl_node *element, fl_observed_box box);
/* These two also drop the entries that have not been delivered. */
void fl_unobserve(fl_observer *observer, fl_node *element);
void fl_observer_disconnect(fl_observer *observer);

/* Of an intersection observer: its options, with the thresholds sorted and without the root. */
const fl_intersection_options *fl_observer_options(const fl_observer *observer);
/* Hands over the entries that wait for their task, if there are any. */
void fl_observer_take_entries(fl_observer *observer, fl_entry_receiver receive, void *data);

FL_END_API

#endif
