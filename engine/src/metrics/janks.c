/* The list of janks. It stays bounded, and its dropped frames still add up. */
#include "metrics/blame.h"

#include <stdlib.h>

/* Past this many summed entries, the rest are summed by cause alone. */
enum { MOST_FOLDED = 1000 };

bool fl_janks_add(fl_janks *janks, const fl_jank *jank, const fl_suspect *verdict) {
    if (janks->list.count < FL_MOST_JANKS)
        return FL_PUSH(janks->list, *jank);
    fl_jank added = *jank;
    uint64_t key = (uint64_t)verdict->source << 44 | (uint64_t)verdict->wrote << 24 |
                   (uint64_t)verdict->read << 4 | verdict->cause;
    if (janks->folded.count >= MOST_FOLDED && !fl_map_get(&janks->folded, key)) {
        key = verdict->cause;
        added.source = added.wrote = added.read = (fl_place){0};
    }
    uint64_t found = fl_map_get(&janks->folded, key);
    if (!found)
        return FL_PUSH(janks->list, added) && fl_map_put(&janks->folded, key, janks->list.count);
    fl_jank *sum = &janks->list.items[found - 1];
    sum->runs++;
    sum->dropped += jank->dropped;
    sum->duration = fl_later(sum->duration, jank->duration);
    return true;
}

void fl_janks_release(fl_janks *janks) {
    free(janks->list.items);
    fl_map_release(&janks->folded);
}
