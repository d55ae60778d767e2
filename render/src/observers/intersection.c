/* https://w3c.github.io/IntersectionObserver/#algorithms */
#include "observers/observer.h"

#include <stdlib.h>

bool fl_parse_root_margin(const char *text, fl_root_margin margins[4]) {
    int count = 0;
    for (fl_scanner scanner = fl_scanner_start(fl_span_of(text)); !fl_scanner_is_done(&scanner);) {
        fl_token token = fl_scanner_take(&scanner);
        if (count == FL_SIDES || token.type != FL_TOKEN_NUMBER || !fl_span_is_among(token.text, "px %"))
            return false;
        bool is_percentage = fl_span_is(token.text, "%");
        double amount = is_percentage ? token.number : floor(token.number); /* browsers keep whole pixels */
        margins[count++] = (fl_root_margin){(float)fl_bounded(amount), is_percentage};
    }
    for (; count < FL_SIDES; count++)
        margins[count] = count ? margins[count == FL_LEFT ? FL_RIGHT : FL_TOP] : (fl_root_margin){0};
    return true;
}

static int compare_thresholds(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

fl_observer *fl_intersection_observer_create(fl_document *document, const fl_observer_handler *handler,
                                             const fl_intersection_options *options) {
    fl_observer *observer = fl_observer_create(document, FL_INTERSECTION_OBSERVER, handler);
    fl_intersection_options *own = &observer->options;
    *own = options ? *options : (fl_intersection_options){0};
    size_t count = MAX(own->threshold_count, 1);
    float *thresholds = g_new0(float, count);
    for (size_t i = 0; i < own->threshold_count; i++)
        thresholds[i] = fl_clamp(own->thresholds[i], 0, 1);
    qsort(thresholds, count, sizeof *thresholds, compare_thresholds);
    own->thresholds = thresholds;
    own->threshold_count = count;
    observer->root = (own->root ? own->root : document->node)->serial;
    own->root = NULL;
    return observer;
}

const fl_intersection_options *fl_observer_options(const fl_observer *observer) {
    return &observer->options;
}

/* https://w3c.github.io/IntersectionObserver/#intersectionobserver-root-intersection-rectangle */
static fl_rect root_rect(const fl_node *root, const fl_root_margin margins[FL_SIDES]) {
    bool is_viewport = root->type == FL_DOCUMENT_NODE;
    fl_viewport viewport = root->document->viewport;
    fl_rect rect = is_viewport ? (fl_rect){0, 0, viewport.width, viewport.height}
                   : fl_box_clips(root, true) || fl_box_clips(root, false) ? fl_padding_box(root)
                                                                           : fl_border_box(&root->box);
    float px[FL_SIDES];
    for (int side = 0; side < FL_SIDES; side++) {
        float whole = side == FL_TOP || side == FL_BOTTOM ? rect.height : rect.width;
        px[side] =
            margins[side].is_percentage ? truncf(margins[side].amount * whole / 100) : margins[side].amount;
    }
    rect = (fl_rect){rect.x - px[FL_LEFT], rect.y - px[FL_TOP],
                     fl_max(0, rect.width + px[FL_LEFT] + px[FL_RIGHT]),
                     fl_max(0, rect.height + px[FL_TOP] + px[FL_BOTTOM])};
    return is_viewport ? rect : fl_rect_in_viewport(root, rect);
}

typedef struct {
    const fl_intersection_options *options;
    const fl_node *root; /* NULL if it is not rendered */
    fl_rect root_rect;
    bool has_news;
} survey;

static bool is_placed_in(const fl_node *element, const fl_node *root) {
    const fl_node *outer = fl_node_has_box(element) ? element->box.container : NULL;
    while (outer && outer != root)
        outer = outer->box.container;
    return outer;
}

static fl_intersection_entry intersect(const survey *view, const fl_node *element) {
    if (!is_placed_in(element, view->root))
        return (fl_intersection_entry){0};
    fl_intersection_entry entry = {.root = view->root_rect,
                                   .bounds = fl_rect_in_viewport(element, fl_border_box(&element->box))};
    fl_rect rect = entry.bounds;
    entry.is_intersecting =
        fl_clip_within(element, view->root, &rect) && fl_clip_rect(&rect, entry.root, true, true);
    if (entry.is_intersecting) {
        double area = (double)entry.bounds.width * entry.bounds.height;
        entry.intersection = rect;
        entry.ratio = area > 0 ? (float)((double)rect.width * rect.height / area) : 1;
    }
    return entry;
}

static void update(fl_observation *observation, fl_node *element, void *data) {
    survey *view = data;
    fl_loop *loop = element->document->loop;
    fl_loop_charge(loop, FL_COST_INTERSECTION, 1);
    fl_intersection_entry entry = intersect(view, element);
    size_t passed = 0;
    while (entry.is_intersecting && passed < view->options->threshold_count &&
           view->options->thresholds[passed] <= entry.ratio)
        passed++;
    if (observation->is_reported && passed == observation->thresholds_passed)
        return;
    /* DEVIATION: as in browsers, an element below the lowest threshold does not count as intersecting. */
    entry.is_intersecting = passed > 0;
    entry.time = fl_loop_now(loop);
    observation->is_reported = view->has_news = true;
    observation->thresholds_passed = passed;
    fl_observation_hold(observation, element, true);
    if (!FL_PUSH(observation->queued, entry))
        fl_document_out_of_memory(element->document);
}

static void add_queued(fl_observation *observation, fl_node *element, void *batch) {
    if (!observation->queued.count)
        return;
    for (size_t i = 0; i < observation->queued.count; i++)
        fl_batch_add(batch, (fl_observer_entry){element, .intersection = observation->queued.items[i]});
    observation->queued.count = 0;
    fl_observation_hold(observation, element, observation->thresholds_passed > 0);
}

void fl_observer_take_entries(fl_observer *observer, fl_entry_receiver receive, void *data) {
    GArray *batch = NULL;
    fl_each_observation(observer, add_queued, &batch);
    fl_batch_deliver(batch, receive, data);
}

static void deliver(fl_observer *observer) {
    fl_observer_take_entries(observer, observer->handler.deliver, observer->handler.data);
}

static void notify(fl_loop *loop, void *data) {
    fl_loop_name_work(loop, "deliver intersections");
    fl_document *document = data;
    document->observers->notification = (fl_task_id){0};
    fl_deliver_in_turn(document, FL_INTERSECTION_OBSERVER, deliver);
}

void fl_run_intersection_observers(fl_document *document) {
    struct fl_observers *state = document->observers;
    if (!state)
        return;
    fl_end_resize_loop(document);
    fl_document_flush(document);
    for (GList *link = state->all[FL_INTERSECTION_OBSERVER].head; link; link = link->next) {
        fl_observer *observer = link->data;
        const fl_node *root = fl_document_find(document, observer->root);
        survey view = {&observer->options, .root = root && fl_node_has_box(root) ? root : NULL};
        if (view.root)
            view.root_rect = root_rect(root, observer->options.margins);
        fl_each_observation(observer, update, &view);
        if (view.has_news && !state->notification.generation)
            state->notification = fl_post_task(document->loop, FL_SOURCE_DOM, notify, document);
    }
}
