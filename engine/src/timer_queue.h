/* Tasks that wait for a time. Tasks with the same delay fall due in the order they were set, so each delay
 * has a plain list, and only the lists are in a heap. Setting, cancelling and firing take O(log d) for d
 * different delays. Node's timers have this very shape, and it shows in their order. */
#ifndef FL_TIMER_QUEUE_H
#define FL_TIMER_QUEUE_H

#include "task_pool.h"

/* A list's place in the heap. It may be earlier than the list's first task, and is never later. */
typedef struct {
    fl_time due;
    uint64_t order;
    uint32_t list;
} fl_timer_key;

typedef struct {
    fl_task_list tasks;
    fl_time delay, last_due;
    uint32_t heap_index; /* in a free list: the next free one, plus 1 */
} fl_timer_list;

typedef struct {
    FL_ARRAY(fl_timer_key) heap;
    FL_ARRAY(fl_timer_list) lists;
    uint32_t first_free;     /* plus 1 */
    uint32_t held;           /* a list, plus 1, that stays even when it is empty */
    fl_map open_lists;       /* from a delay to its list, plus 1 */
    bool one_list_per_delay; /* as in Node: even for a task that is due before the list's last */
} fl_timer_queue;

/* Uses the task's due, delay and order. False when memory runs out. */
bool fl_timer_queue_add(fl_timer_queue *queue, fl_task_pool *pool, uint32_t slot);
void fl_timer_queue_remove(fl_timer_queue *queue, fl_task_pool *pool, uint32_t slot);
/* The task that is due first, and the oldest among equals; 0 if there is none. */
uint32_t fl_timer_queue_earliest(fl_timer_queue *queue, const fl_task_pool *pool);
void fl_timer_queue_release(fl_timer_queue *queue);

/* No task is due before this. */
static inline fl_time fl_timer_queue_bound(const fl_timer_queue *queue) {
    return queue->heap.count ? queue->heap.items[0].due : FL_NEVER;
}

/* The first task of the top list; 0 if that list is held and empty. */
static inline uint32_t fl_timer_queue_top(const fl_timer_queue *queue) {
    return queue->lists.items[queue->heap.items[0].list].tasks.head;
}

/* For Node's timers phase, which works through the top list before it looks at the heap again. Timers that
 * its callbacks set with the same delay join that list, and what is left of it gets a new place, as of
 * `order`. */
void fl_timer_queue_hold_top(fl_timer_queue *queue);
void fl_timer_queue_let_go(fl_timer_queue *queue, const fl_task_pool *pool, uint64_t order);

#endif
