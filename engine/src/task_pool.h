/* One record for everything that has an id, and lists of such records. A record is named by its slot, since
 * the pool moves when it grows; slot 0 is "none". */
#ifndef FL_TASK_POOL_H
#define FL_TASK_POOL_H

#include "frameloop/containers.h"
#include "frameloop/frame.h"
#include "frameloop/loop.h"

/* Which list holds a record. */
typedef enum {
    FL_IN_NO_LIST,
    FL_IN_TIMERS,
    FL_IN_COMPLETIONS,
    FL_IN_QUEUE,
    FL_IN_FRAME_CALLBACKS,
    FL_IN_IDLE_CALLBACKS,
} fl_task_place;

/* 64 bytes: a million timers must stay small. */
typedef struct {
    union {
        fl_callback run;
        fl_frame_callback run_frame;
        fl_idle_callback run_idle;
    };
    void *data;
    fl_time due, delay;
    uint64_t order; /* its age among all tasks */
    uint32_t next, previous;
    uint32_t generation;
    union {
        uint32_t timer_list; /* while it waits for its due time */
        uint32_t partner;    /* an idle callback's timeout */
    };
    uint8_t place, source, queue, nesting;
    bool repeats, referenced;
} fl_task;

typedef struct {
    uint32_t head, tail;
} fl_task_list;

typedef struct {
    FL_ARRAY(fl_task) tasks;
    uint32_t first_free;
} fl_task_pool;

/* The pointer is good until the next fl_task_pool_take(), so across no callback. */
static inline fl_task *fl_task_at(const fl_task_pool *pool, uint32_t slot) {
    return &pool->tasks.items[slot];
}

/* Starts to load a record that will be needed soon. */
static inline void fl_task_prefetch(const fl_task_pool *pool, uint32_t slot) {
    __builtin_prefetch(fl_task_at(pool, slot));
}

/* For one who works through a list: starts to load the next task's data, and the record after that. */
static inline void fl_task_prefetch_after(const fl_task_pool *pool, uint32_t slot) {
    uint32_t next = fl_task_at(pool, slot)->next;
    if (!next)
        return;
    __builtin_prefetch(fl_task_at(pool, next)->data);
    fl_task_prefetch(pool, fl_task_at(pool, next)->next);
}

/* False when memory runs out. */
bool fl_task_pool_grow(fl_task_pool *pool);

static inline bool fl_task_pool_is_full(const fl_task_pool *pool) {
    return pool->tasks.count > FL_PENDING_LIMIT;
}

/* A cleared record; 0 when the pool is full or memory runs out. */
static inline uint32_t fl_task_pool_take(fl_task_pool *pool) {
    uint32_t slot = pool->first_free;
    uint32_t generation = 1;
    if (slot) {
        pool->first_free = fl_task_at(pool, slot)->next;
        generation = fl_task_at(pool, slot)->generation;
    } else {
        size_t fresh = pool->tasks.count ? pool->tasks.count : 1;
        if (fl_task_pool_is_full(pool) || (fresh >= pool->tasks.capacity && !fl_task_pool_grow(pool)))
            return 0;
        pool->tasks.count = fresh + 1;
        slot = (uint32_t)fresh;
    }
    *fl_task_at(pool, slot) = (fl_task){.generation = generation};
    return slot;
}

static inline void fl_task_pool_give_back(fl_task_pool *pool, uint32_t slot) {
    fl_task *task = fl_task_at(pool, slot);
    /* A slot whose generations are used up is retired, so that no old id can ever match again. */
    if (++task->generation == UINT32_MAX)
        return;
    task->next = pool->first_free;
    pool->first_free = slot;
}

static inline fl_task_id fl_task_id_of(const fl_task_pool *pool, uint32_t slot) {
    return (fl_task_id){slot, slot ? fl_task_at(pool, slot)->generation : 0};
}

/* NULL if the id is stale. */
static inline fl_task *fl_task_find(const fl_task_pool *pool, fl_task_id id) {
    if (!id.slot || id.slot >= pool->tasks.count)
        return NULL;
    fl_task *task = fl_task_at(pool, id.slot);
    return task->generation == id.generation ? task : NULL;
}

/* `before` is 0 for the front of the list. */
static inline void fl_task_list_insert(fl_task_pool *pool, fl_task_list *list, uint32_t before,
                                       uint32_t slot) {
    fl_task *task = fl_task_at(pool, slot);
    uint32_t *forward = before ? &fl_task_at(pool, before)->next : &list->head;
    task->previous = before;
    task->next = before == list->tail ? 0 : *forward; /* the tail is seldom in the cache */
    *(task->next ? &fl_task_at(pool, task->next)->previous : &list->tail) = slot;
    *forward = slot;
}

static inline void fl_task_list_append(fl_task_pool *pool, fl_task_list *list, uint32_t slot) {
    fl_task_list_insert(pool, list, list->tail, slot);
}

static inline void fl_task_list_remove(fl_task_pool *pool, fl_task_list *list, uint32_t slot) {
    fl_task *task = fl_task_at(pool, slot);
    *(task->previous ? &fl_task_at(pool, task->previous)->next : &list->head) = task->next;
    *(task->next ? &fl_task_at(pool, task->next)->previous : &list->tail) = task->previous;
    task->place = FL_IN_NO_LIST;
}

/* The first record if it is older than `order`; else 0. It is how a batch leaves out what it adds itself. */
static inline uint32_t fl_task_list_older(const fl_task_pool *pool, const fl_task_list *list,
                                          uint64_t order) {
    return list->head && fl_task_at(pool, list->head)->order < order ? list->head : 0;
}

#endif
