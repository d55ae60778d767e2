/* The layer of a text. A long one holds its fragments in slices, each a layer of its own: a change records
 * only the slices that differ, and a raster passes over those that are out of view. */
#include "layout/fonts.h"
#include "paint/paint.h"

#include <stdlib.h>

enum { SLICE = 16 };

typedef struct fl_slices {
    FL_ARRAY(fl_layer *) layers;
    FL_ARRAY(uint64_t) digests;
} fl_slices;

static void keep_slices(fl_slices *slices, size_t count) {
    while (slices->layers.count > count)
        fl_layer_release(slices->layers.items[--slices->layers.count]);
}

void fl_drop_slices(fl_node *text) {
    fl_slices *slices = g_steal_pointer(&text->paint.slices);
    if (!slices)
        return;
    keep_slices(slices, 0);
    free(slices->layers.items);
    free(slices->digests.items);
    free(slices);
}

/* A piece's address alone would not do, since another may come to have it. */
static uint64_t digest_of(const fl_fragment *part, const fl_fragment *end) {
    uint64_t digest = 1;
    for (; part < end; part++) {
        uint64_t place[4];
        memcpy(place, &part->rect, sizeof part->rect);
        memcpy(place + 2, &part->origin, sizeof part->origin);
        uint64_t own =
            fl_mix((uintptr_t)part->glyphs, part->glyph_count << 32 | (part->piece ? part->piece->hash : 0));
        for (size_t i = 0; i < FL_COUNT_OF(place); i++)
            own = fl_mix(own, place[i]);
        digest = fl_mix(digest, own);
    }
    return digest;
}

/* Gives the layer what has been recorded. */
static fl_layer *finish(fl_layer *layer, fl_recorder *recorder, const fl_node *text, fl_point place) {
    if (!(layer = fl_fill_layer(layer, text->parent, fl_recorder_take(recorder))))
        return NULL;
    layer->place = place;
    layer->stacking = FL_IN_LINES;
    fl_layer_finish(layer);
    return layer;
}

static bool update_slices(fl_recorder *recorder, fl_node *text, const fl_decorator *decorators) {
    const fl_fragment *parts = text->box.fragments.items;
    size_t total = text->box.fragments.count, count = (total + SLICE - 1) / SLICE;
    if (!text->paint.slices)
        text->paint.slices = calloc(1, sizeof(fl_slices));
    fl_slices *slices = text->paint.slices;
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers */
    if (!slices || !FL_RESERVE(slices->layers, count) || !FL_RESERVE(slices->digests, count))
        return false;
    keep_slices(slices, decorators ? 0 : count);
    for (size_t i = 0; i < count; i++) {
        size_t first = i * SLICE, end = MIN(first + SLICE, total);
        uint64_t digest = decorators ? 0 : digest_of(parts + first, parts + end);
        if (i < slices->layers.count && digest == slices->digests.items[i])
            continue;
        fl_record_text(recorder, text, decorators, first, end);
        fl_layer *layer = finish(fl_layer_create(NULL, 0, NULL), recorder, text, (fl_point){0});
        if (!layer)
            return false;
        if (i < slices->layers.count)
            fl_layer_release(slices->layers.items[i]);
        else
            slices->layers.count++;
        slices->layers.items[i] = layer;
        slices->digests.items[i] = digest;
    }
    return true;
}

fl_layer *fl_text_layer(fl_recorder *recorder, fl_node *text, const fl_decorator *decorators) {
    fl_point place = {text->box.rect.x, text->box.rect.y};
    if (text->box.fragments.count <= SLICE || text->parent->pseudo == FL_PSEUDO_MARKER) {
        fl_drop_slices(text);
        fl_record_text(recorder, text, decorators, 0, text->box.fragments.count);
        return finish(fl_layer_create(NULL, 0, NULL), recorder, text, place);
    }
    if (!update_slices(recorder, text, decorators))
        return NULL;
    const fl_slices *slices = text->paint.slices;
    return finish(fl_layer_create(slices->layers.items, slices->layers.count, NULL), recorder, text, place);
}
