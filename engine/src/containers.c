#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): for madvise() */

#include "frameloop/containers.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { CACHE_LINE = 64 };

void *fl_allocate_aligned(size_t size) {
    void *block;
    if (posix_memalign(&block, size >= FL_HUGE_PAGE ? FL_HUGE_PAGE : CACHE_LINE, size) != 0)
        return NULL;
#ifdef MADV_HUGEPAGE
    if (size >= FL_HUGE_PAGE)
        madvise(block, size, MADV_HUGEPAGE);
#endif
    return block;
}

bool fl_array_grow(void *items, size_t *capacity, size_t total, size_t item_size) {
    if (total > SIZE_MAX / 2 / item_size)
        return false;
    size_t grown = *capacity ? *capacity * 2 : 4;
    if (grown < total)
        grown = total;
    /* Copied, not cast: the pointer's own type is unknown here. */
    void *block;
    memcpy(&block, items, sizeof block);
    block = realloc(block, grown * item_size);
    if (!block)
        return false;
    memcpy(items, &block, sizeof block);
    *capacity = grown;
    return true;
}

/* Open addressing with linear probing. A value of 0 marks a free entry. */
struct fl_map_entry {
    uint64_t key, value;
};

/* Keys are often consecutive, so a few neighbours stay together, for the cache's sake. The top bits of the
 * product spread such groups evenly. */
static size_t home_of(const fl_map *map, uint64_t key) {
    enum { GROUP = 8 };
    return (size_t)(key / GROUP * 0x9E3779B97F4A7C15U >> (64 - __builtin_ctzll(map->capacity)) ^ key % GROUP);
}

static size_t place_of(const fl_map *map, uint64_t key) {
    size_t at = home_of(map, key);
    while (map->entries[at].value && map->entries[at].key != key)
        at = (at + 1) & (map->capacity - 1);
    return at;
}

static bool grow_map(fl_map *map) {
    fl_map grown = {.count = map->count, .capacity = map->capacity ? map->capacity * 2 : 16};
    grown.entries = calloc(grown.capacity, sizeof *grown.entries);
    if (!grown.entries)
        return false;
    for (size_t i = 0; i < map->capacity; i++)
        if (map->entries[i].value)
            grown.entries[place_of(&grown, map->entries[i].key)] = map->entries[i];
    free(map->entries);
    *map = grown;
    return true;
}

uint64_t fl_map_get(const fl_map *map, uint64_t key) {
    return map->count ? map->entries[place_of(map, key)].value : 0;
}

bool fl_map_put(fl_map *map, uint64_t key, uint64_t value) {
    if (map->count * 2 >= map->capacity && !grow_map(map))
        return false;
    struct fl_map_entry *entry = &map->entries[place_of(map, key)];
    map->count += !entry->value;
    *entry = (struct fl_map_entry){key, value};
    return true;
}

void fl_map_remove(fl_map *map, uint64_t key) {
    if (!map->count)
        return;
    size_t mask = map->capacity - 1;
    size_t hole = place_of(map, key);
    if (!map->entries[hole].value)
        return;
    /* Pull back each later entry that could no longer be found across the hole. */
    for (size_t at = (hole + 1) & mask; map->entries[at].value; at = (at + 1) & mask) {
        if (((at - home_of(map, map->entries[at].key)) & mask) >= ((at - hole) & mask)) {
            map->entries[hole] = map->entries[at];
            hole = at;
        }
    }
    map->entries[hole].value = 0;
    map->count--;
}

void fl_map_release(fl_map *map) {
    free(map->entries);
    *map = (fl_map){0};
}
