/* https://dom.spec.whatwg.org/#mutation-observers */
#ifndef FRAMELOOP_MUTATION_H
#define FRAMELOOP_MUTATION_H

#include "frameloop/dom.h"

FL_BEGIN_API

typedef enum {
    FL_MUTATED_CHILDREN,
    FL_MUTATED_ATTRIBUTE,
    FL_MUTATED_DATA,
    FL_MUTATION_KINDS
} fl_mutation_kind;

/* All of it is good only during the call that gets it. */
typedef struct {
    fl_mutation_kind kind;
    fl_node *target;
    fl_node *const *added, *const *removed;
    size_t added_count, removed_count;
    fl_node *previous, *next;
    const char *attribute, *old_value;
} fl_mutation;

typedef struct {
    bool kinds[FL_MUTATION_KINDS], old_values[FL_MUTATION_KINDS];
    bool subtree;
    const char *attributes; /* names, separated by spaces; NULL for all */
} fl_mutation_options;

typedef struct {
    /* At once, for each change. It must not change the tree. */
    void (*record)(void *data, const fl_mutation *mutation);
    /* In a microtask, once for all the records since the last time. */
    void (*deliver)(void *data);
    /* Optional: it has begun to observe a node, or has been disconnected from it. */
    void (*registered)(void *data, fl_node *node, bool is_registered);
    void *data;
} fl_mutation_handler;

typedef struct fl_mutation_observer fl_mutation_observer;

/* NULL when memory runs out. Destroy it before the document. It keeps no node alive. */
fl_mutation_observer *fl_mutation_observer_create(fl_document *document, const fl_mutation_handler *handler);
void fl_mutation_observer_destroy(fl_mutation_observer *observer);
void fl_mutation_observe(fl_mutation_observer *observer, fl_node *node, const fl_mutation_options *options);
void fl_mutation_disconnect(fl_mutation_observer *observer);

FL_END_API

#endif
