#include "task_pool.h"

#include <stdlib.h>
#include <string.h>

/* Records are visited in no order, so each gets a cache line to itself, which realloc() cannot promise.
 * Room that is never touched costs nothing, while each move has the kernel clear the whole pool again. */
bool fl_task_pool_grow(fl_task_pool *pool) {
    size_t capacity = pool->tasks.capacity ? pool->tasks.capacity * 4 : 16;
    fl_task *items =
        capacity <= SIZE_MAX / sizeof *items ? fl_allocate_aligned(capacity * sizeof *items) : NULL;
    if (!items)
        return false;
    if (pool->tasks.count)
        memcpy(items, pool->tasks.items, pool->tasks.count * sizeof *items);
    free(pool->tasks.items);
    pool->tasks.items = items;
    pool->tasks.capacity = capacity;
    return true;
}
