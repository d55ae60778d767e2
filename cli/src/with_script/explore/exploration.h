/* What frameloop explore has found. */
#ifndef CLI_EXPLORE_EXPLORATION_H
#define CLI_EXPLORE_EXPLORATION_H

#include "with_script/explore/record.h"

typedef struct {
    uint64_t identity; /* of its job */
    char *name;
} callback;

/* A printout, with the simplest schedule that is known to give it. */
typedef struct {
    printout printed;
    char *schedule;
    bool needs_stall;
    size_t answers;
    char **decisions;  /* the schedule in words */
    GArray *callbacks; /* of callback, in the order in which they ran */
    bool is_truncated; /* that list */

    /* Once the search is over. */
    GArray *keys;   /* see printout_keys() */
    size_t nearest; /* the earlier order that it follows for longest */
    size_t parting; /* how many lines they share */
    char *effect;   /* what runs otherwise than there; may be NULL */
} order;

typedef enum {
    GAP_RUNS = 1 << 0,      /* the bound on runs or on work was reached */
    GAP_DECISIONS = 1 << 1, /* a run had too many decisions to vary them all */
    GAP_ENDLESS = 1 << 2,
    GAP_LIMIT = 1 << 3, /* a run reached one */
    GAP_INTERRUPT = 1 << 4,
} gap;

typedef struct {
    subject subject;
    GPtrArray *orders; /* the usual one first, then by how simple their schedules are */
    size_t runs;
    unsigned gaps; /* why there may be more orders */
    bool prints_readings;
} exploration;

static inline const order *order_at(const exploration *e, size_t index) {
    return g_ptr_array_index(e->orders, index);
}

/* search.c. Says what went wrong, if no run could be made. */
exit_code exploration_search(exploration *e);

/* orders.c */
/* Takes the record's printout. */
order *order_create(record *r);
void order_destroy(void *o);
/* Orders that need no stall come first, then those with fewer answers. */
size_t order_rank(bool needs_stall, size_t answers);
/* Sorts them, and keeps one of those that differ only in readings of a clock, or in where they were cut off.
 */
void orders_merge(GPtrArray *orders, GHashTable *readings);

/* words.c. The caller owns the results of the first three. */
char **words_for_decisions(const record *r);
GArray *words_for_callbacks(const record *r);
char *words_for_effect(const order *o, const order *other);
const char *words_for_gap(gap g);

/* print.c and json.c */
void exploration_print(const exploration *e);
exit_code exploration_print_json(const exploration *e);

#endif
