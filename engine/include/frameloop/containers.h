/* The two containers that every layer needs. They live here because the engine may use only libc. */
#ifndef FRAMELOOP_CONTAINERS_H
#define FRAMELOOP_CONTAINERS_H

#include "frameloop/base.h"

FL_BEGIN_API

#define FL_COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* A growable array. All zero is empty; release it with free(array.items). */
#define FL_ARRAY(type)          \
    struct {                    \
        type *items;            \
        size_t count, capacity; \
    }

/* Makes room for `total` items. False when memory runs out, with the array unchanged. */
#define FL_RESERVE(array, total)    \
    ((total) <= (array).capacity || \
     fl_array_grow(&(array).items, &(array).capacity, (total), sizeof *(array).items))

/* Appends a value. False when memory runs out. */
#define FL_PUSH(array, ...) \
    (FL_RESERVE(array, (array).count + 1) && ((array).items[(array).count++] = (__VA_ARGS__), true))

/* For FL_RESERVE. `items` is the address of the array's pointer. */
bool fl_array_grow(void *items, size_t *capacity, size_t total, size_t item_size);

/* A hash map from numbers to numbers other than 0. All zero is empty. */
typedef struct {
    struct fl_map_entry *entries;
    size_t count, capacity;
} fl_map;

/* 0 when the key is absent. */
uint64_t fl_map_get(const fl_map *map, uint64_t key);
/* False when memory runs out. */
bool fl_map_put(fl_map *map, uint64_t key, uint64_t value);
void fl_map_remove(fl_map *map, uint64_t key);
void fl_map_release(fl_map *map);

#define FL_HUGE_PAGE ((size_t)2 << 20)
/* As malloc(), on a cache line; and in huge pages, where the system has them, if it fills one. */
void *fl_allocate_aligned(size_t size);

FL_END_API

#endif
