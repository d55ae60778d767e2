/* Mutation observers: who observes which node, and the one microtask that delivers to them all. */
#include "dom/changes.h"

#include <stdlib.h>

typedef struct {
    fl_mutation_observer *observer;
    fl_node *node;
    fl_mutation_options options;
    bool is_transient;
    uint64_t number; /* a transient one has that of the registration which it stands for */
    GList in_node, in_observer;
} registration;

struct fl_registrations {
    GQueue list;
};

struct fl_mutation_observer {
    fl_document *document;
    fl_mutation_handler handler;
    GQueue registrations, transients;
    uint64_t number; /* in the order of creation */
    bool is_pending;
    /* While one change is being queued. */
    bool is_interested, wants_old_value;
};

struct fl_mutations {
    size_t registrations;
    uint64_t observers, last_registration;
    GPtrArray *pending, *delivering;
};

bool fl_is_observed(const fl_document *document) {
    return document->mutations && document->mutations->registrations;
}

static GQueue *list_for(fl_mutation_observer *observer, bool is_transient) {
    return is_transient ? &observer->transients : &observer->registrations;
}

static void add_registration(fl_mutation_observer *observer, fl_node *node, fl_mutation_options options,
                             bool is_transient, uint64_t number) {
    registration *added = g_new(registration, 1);
    options.attributes = g_strdup(options.attributes);
    *added = (registration){observer, node, options, is_transient, number, {.data = added}, {.data = added}};
    if (!node->registrations)
        node->registrations = g_new0(struct fl_registrations, 1);
    g_queue_push_tail_link(&node->registrations->list, &added->in_node);
    g_queue_push_tail_link(list_for(observer, is_transient), &added->in_observer);
    node->document->mutations->registrations++;
}

static void remove_registration(registration *removed) {
    removed->node->document->mutations->registrations--;
    g_queue_unlink(&removed->node->registrations->list, &removed->in_node);
    g_queue_unlink(list_for(removed->observer, removed->is_transient), &removed->in_observer);
    g_free((char *)removed->options.attributes);
    g_free(removed);
}

static void remove_all(GQueue *list) {
    while (!g_queue_is_empty(list))
        remove_registration(g_queue_peek_head(list));
}

static GList *registrations_of(const fl_node *node) {
    return node->registrations ? node->registrations->list.head : NULL;
}

static gint by_age(gconstpointer a, gconstpointer b) {
    return (*(fl_mutation_observer *const *)a)->number > (*(fl_mutation_observer *const *)b)->number ? 1 : -1;
}

static void deliver(fl_loop *loop, void *data) {
    fl_loop_name_work(loop, "deliver mutation records");
    (void)data;
    const fl_document *document = fl_loop_renderer(loop).data; /* a microtask may outlive its document */
    struct fl_mutations *state = document ? document->mutations : NULL;
    if (!state || !state->pending)
        return;
    state->delivering = g_steal_pointer(&state->pending);
    g_ptr_array_sort(state->delivering, by_age);
    for (guint i = 0; i < state->delivering->len; i++) {
        fl_mutation_observer *observer = state->delivering->pdata[i];
        if (!observer)
            continue;
        observer->is_pending = false;
        remove_all(&observer->transients);
        observer->handler.deliver(observer->handler.data);
    }
    g_ptr_array_unref(g_steal_pointer(&state->delivering));
}

static void schedule(fl_mutation_observer *observer) {
    struct fl_mutations *state = observer->document->mutations;
    if (!state->pending) {
        state->pending = g_ptr_array_new();
        fl_queue_microtask(observer->document->loop, deliver, NULL);
    }
    if (!observer->is_pending)
        g_ptr_array_add(state->pending, observer);
    observer->is_pending = true;
}

static bool wants(const registration *r, const fl_mutation *mutation) {
    const fl_mutation_options *options = &r->options;
    return options->kinds[mutation->kind] && (options->subtree || r->node == mutation->target) &&
           (!mutation->attribute || !options->attributes ||
            fl_has_token(options->attributes, mutation->attribute));
}

void fl_queue_mutation(const fl_mutation *mutation) {
    g_autoptr(GPtrArray) interested = g_ptr_array_new();
    for (const fl_node *node = mutation->target; node; node = node->parent) {
        for (const GList *link = registrations_of(node); link; link = link->next) {
            const registration *r = link->data;
            if (!wants(r, mutation))
                continue;
            if (!r->observer->is_interested)
                g_ptr_array_add(interested, r->observer);
            r->observer->is_interested = true;
            r->observer->wants_old_value |= r->options.old_values[mutation->kind];
        }
    }
    for (guint i = 0; i < interested->len; i++) {
        fl_mutation_observer *observer = interested->pdata[i];
        fl_mutation own = *mutation;
        own.old_value = observer->wants_old_value ? own.old_value : NULL;
        observer->is_interested = observer->wants_old_value = false;
        schedule(observer);
        observer->handler.record(observer->handler.data, &own);
    }
}

static bool has_registration(const fl_node *node, uint64_t number) {
    const GList *link = registrations_of(node);
    while (link && ((const registration *)link->data)->number != number)
        link = link->next;
    return link;
}

/* A node gets each only once, or those of two nodes that take turns to hold each other would multiply. */
void fl_mutations_note_removal(fl_node *parent, fl_node *child) {
    for (const fl_node *node = fl_is_observed(parent->document) ? parent : NULL; node; node = node->parent) {
        for (const GList *link = registrations_of(node); link; link = link->next) {
            const registration *r = link->data;
            if (r->options.subtree && !has_registration(child, r->number))
                add_registration(r->observer, child, r->options, true, r->number);
        }
    }
}

void fl_mutations_release_node(fl_node *node) {
    if (node->registrations)
        remove_all(&node->registrations->list);
    g_free(node->registrations);
}

void fl_mutations_destroy(fl_document *document) {
    if (document->mutations && document->mutations->pending)
        g_ptr_array_unref(document->mutations->pending);
    g_free(document->mutations);
}

fl_mutation_observer *fl_mutation_observer_create(fl_document *document, const fl_mutation_handler *handler) {
    if (!document->mutations)
        document->mutations = g_new0(struct fl_mutations, 1);
    fl_mutation_observer *observer = malloc(sizeof *observer);
    if (observer)
        *observer = (fl_mutation_observer){document, *handler, .number = document->mutations->observers++};
    return observer;
}

void fl_mutation_observer_destroy(fl_mutation_observer *observer) {
    if (!observer)
        return;
    struct fl_mutations *state = observer->document->mutations;
    guint index;
    if (observer->is_pending && state->delivering && g_ptr_array_find(state->delivering, observer, &index))
        state->delivering->pdata[index] = NULL;
    if (observer->is_pending && state->pending)
        g_ptr_array_remove_fast(state->pending, observer);
    remove_all(&observer->registrations);
    remove_all(&observer->transients);
    free(observer);
}

static void tell_registered(const fl_mutation_observer *observer, fl_node *node, bool is_registered) {
    if (observer->handler.registered)
        observer->handler.registered(observer->handler.data, node, is_registered);
}

void fl_mutation_observe(fl_mutation_observer *observer, fl_node *node, const fl_mutation_options *options) {
    registration *old = NULL;
    for (const GList *link = registrations_of(node); link; link = link->next)
        if (((registration *)link->data)->observer == observer && !((registration *)link->data)->is_transient)
            old = link->data;
    if (old)
        remove_registration(old);
    else
        tell_registered(observer, node, true);
    add_registration(observer, node, *options, false, ++node->document->mutations->last_registration);
}

void fl_mutation_disconnect(fl_mutation_observer *observer) {
    remove_all(&observer->transients);
    while (!g_queue_is_empty(&observer->registrations)) {
        registration *first = g_queue_peek_head(&observer->registrations);
        fl_node *node = first->node;
        remove_registration(first);
        tell_registered(observer, node, false);
    }
}
