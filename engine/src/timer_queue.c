#include "timer_queue.h"

#include <stdlib.h>

/* Four children share two cache lines, and the heap is half as deep as a binary one. */
enum { ARITY = 4 };

static bool precedes(const fl_timer_key *a, const fl_timer_key *b) {
    return a->due != b->due ? a->due < b->due : a->order < b->order;
}

static void place(fl_timer_queue *queue, size_t index, fl_timer_key key) {
    queue->heap.items[index] = key;
    queue->lists.items[key.list].heap_index = (uint32_t)index;
}

/* Puts `key` into the hole at `index`, moving it up or down as far as it must go. */
static void settle(fl_timer_queue *queue, size_t index, fl_timer_key key) {
    const fl_timer_key *heap = queue->heap.items;
    while (index > 0 && precedes(&key, &heap[(index - 1) / ARITY])) {
        place(queue, index, heap[(index - 1) / ARITY]);
        index = (index - 1) / ARITY;
    }
    for (size_t first; (first = index * ARITY + 1) < queue->heap.count;) {
        size_t end = first + ARITY < queue->heap.count ? first + ARITY : queue->heap.count;
        size_t least = first;
        for (size_t child = first + 1; child < end; child++)
            least = precedes(&heap[child], &heap[least]) ? child : least;
        if (!precedes(&heap[least], &key))
            break;
        place(queue, index, heap[least]);
        index = least;
    }
    place(queue, index, key);
}

/* Whole milliseconds become consecutive keys, which hardly ever collide in the map. */
static uint64_t key_of(fl_time delay) {
    return delay % FL_MS(1) ? ~(uint64_t)delay : (uint64_t)(delay / FL_MS(1));
}

/* Returns the new list plus 1, or 0 when memory runs out. */
static uint32_t open_list(fl_timer_queue *queue, const fl_task *first) {
    uint32_t list = queue->first_free ? queue->first_free - 1 : (uint32_t)queue->lists.count;
    if (!FL_RESERVE(queue->lists, (size_t)list + 1) || !FL_RESERVE(queue->heap, queue->heap.count + 1) ||
        !fl_map_put(&queue->open_lists, key_of(first->delay), (uint64_t)list + 1))
        return 0;
    if (queue->first_free)
        queue->first_free = queue->lists.items[list].heap_index;
    else
        queue->lists.count++;
    queue->lists.items[list] = (fl_timer_list){.delay = first->delay};
    settle(queue, queue->heap.count++, (fl_timer_key){first->due, first->order, list});
    return list + 1;
}

static void close_list(fl_timer_queue *queue, uint32_t index) {
    fl_timer_list *list = &queue->lists.items[index];
    if (fl_map_get(&queue->open_lists, key_of(list->delay)) == (uint64_t)index + 1)
        fl_map_remove(&queue->open_lists, key_of(list->delay));
    fl_timer_key last = queue->heap.items[--queue->heap.count];
    if (list->heap_index < queue->heap.count)
        settle(queue, list->heap_index, last);
    list->heap_index = queue->first_free;
    queue->first_free = index + 1;
}

bool fl_timer_queue_add(fl_timer_queue *queue, fl_task_pool *pool, uint32_t slot) {
    fl_task *task = fl_task_at(pool, slot);
    uint32_t list = (uint32_t)fl_map_get(&queue->open_lists, key_of(task->delay));
    /* An interval that repeats can be due before a timeout of the same delay. It then starts a new list. */
    bool fits = list && (queue->one_list_per_delay || queue->lists.items[list - 1].last_due <= task->due);
    if (!fits)
        list = open_list(queue, task);
    if (!list)
        return false;
    task->timer_list = list - 1;
    queue->lists.items[list - 1].last_due = task->due;
    fl_task_list_append(pool, &queue->lists.items[list - 1].tasks, slot);
    return true;
}

void fl_timer_queue_remove(fl_timer_queue *queue, fl_task_pool *pool, uint32_t slot) {
    uint32_t list = fl_task_at(pool, slot)->timer_list;
    fl_task_list_remove(pool, &queue->lists.items[list].tasks, slot);
    if (!queue->lists.items[list].tasks.head && queue->held != list + 1)
        close_list(queue, list);
}

static void postpone_top(fl_timer_queue *queue, fl_time due, uint64_t order) {
    settle(queue, 0, (fl_timer_key){due, order, queue->heap.items[0].list});
}

void fl_timer_queue_hold_top(fl_timer_queue *queue) {
    queue->held = queue->heap.items[0].list + 1;
}

void fl_timer_queue_let_go(fl_timer_queue *queue, const fl_task_pool *pool, uint64_t order) {
    uint32_t first = fl_timer_queue_top(queue);
    if (first)
        postpone_top(queue, fl_task_at(pool, first)->due, order);
    else
        close_list(queue, queue->held - 1);
    queue->held = 0;
}

uint32_t fl_timer_queue_earliest(fl_timer_queue *queue, const fl_task_pool *pool) {
    while (queue->heap.count) {
        uint32_t slot = fl_timer_queue_top(queue);
        const fl_task *task = fl_task_at(pool, slot);
        if (task->order == queue->heap.items[0].order)
            return slot;
        /* Neighbours in a list lie far apart in the pool, and waiting for memory is most of a timer's cost.
         */
        fl_task_prefetch(pool, task->next);
        postpone_top(queue, task->due, task->order);
    }
    return 0;
}

void fl_timer_queue_release(fl_timer_queue *queue) {
    free(queue->heap.items);
    free(queue->lists.items);
    fl_map_release(&queue->open_lists);
}
