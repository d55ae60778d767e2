#include "metrics/blame.h"

#include <stdlib.h>
#include <string.h>

/* A page can make up scripts without end. */
enum { MOST_PLACES = 20000 };

/* FNV-1a of the file's name. The position comes last, or a column and a letter could cancel out. */
static uint64_t hash_of(fl_place place) {
    uint64_t hash = 0xCBF29CE484222325U;
    for (const char *at = place.file; *at; at++)
        hash = (hash ^ (unsigned char)*at) * 0x100000001B3U;
    return hash * 0x9E3779B97F4A7C15U + ((uint64_t)place.line << 32 | (uint32_t)place.column);
}

static void free_strings(fl_place place) {
    free((char *)place.file);
    free((char *)place.function);
}

uint32_t fl_places_add(fl_places *places, fl_place place) {
    if (!place.file)
        return 0;
    uint64_t hash = hash_of(place), found = fl_map_get(&places->by_hash, hash);
    if (found || places->known.count == MOST_PLACES)
        return (uint32_t)found;
    place.file = strdup(place.file);
    place.function = place.function ? strdup(place.function) : NULL;
    if (!place.file || !FL_RESERVE(places->known, places->known.count + 1) ||
        !fl_map_put(&places->by_hash, hash, places->known.count + 1)) {
        free_strings(place);
        return 0;
    }
    places->known.items[places->known.count++] = place;
    return (uint32_t)places->known.count;
}

fl_place fl_places_get(const fl_places *places, uint32_t number) {
    return number ? places->known.items[number - 1] : (fl_place){0};
}

void fl_places_release(fl_places *places) {
    for (size_t i = 0; i < places->known.count; i++)
        free_strings(places->known.items[i]);
    free(places->known.items);
    fl_map_release(&places->by_hash);
}
