#include "paint/display_list.h"

#include "animation/timeline.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_CHILDREN = 8 };

static void retain(atomic_uint *references) {
    atomic_fetch_add_explicit(references, 1, memory_order_relaxed);
}

static bool was_last(atomic_uint *references) {
    return atomic_fetch_sub_explicit(references, 1, memory_order_acq_rel) == 1;
}

fl_glyph_run *fl_glyph_run_retain(fl_glyph_run *run) {
    retain(&run->references);
    return run;
}

void fl_glyph_run_release(fl_glyph_run *run) {
    if (!run || !was_last(&run->references))
        return;
    cairo_scaled_font_destroy(run->font);
    free(run);
}

void fl_item_release(const fl_item *item) {
    if (item->figure.type == FL_DRAW_IMAGE)
        cairo_pattern_destroy(item->image);
    if (item->figure.type == FL_DRAW_GLYPHS)
        fl_glyph_run_release(item->text.run);
}

fl_drawing *fl_drawing_create(const fl_item *items, size_t count) {
    fl_drawing *drawing = malloc(sizeof *drawing + count * sizeof *items);
    if (!drawing) {
        for (size_t i = 0; i < count; i++)
            fl_item_release(&items[i]);
        return NULL;
    }
    atomic_init(&drawing->references, 1);
    drawing->bounds = (fl_rect){0};
    drawing->count = count;
    for (size_t i = 0; i < count; i++) {
        drawing->items[i] = items[i];
        drawing->bounds = fl_rect_union(drawing->bounds, items[i].bounds);
    }
    return drawing;
}

fl_drawing *fl_drawing_retain(fl_drawing *drawing) {
    retain(&drawing->references);
    return drawing;
}

void fl_drawing_release(fl_drawing *drawing) {
    if (!drawing || !was_last(&drawing->references))
        return;
    for (size_t i = 0; i < drawing->count; i++)
        fl_item_release(&drawing->items[i]);
    free(drawing);
}

static fl_layer *allocate(size_t child_count, size_t span, const fl_layer_extras *extras) {
    fl_layer *layer =
        malloc(sizeof *layer + child_count * sizeof(fl_layer *) + (extras ? sizeof *extras : 0));
    if (!layer)
        return NULL;
    memset(layer, 0, sizeof *layer);
    atomic_init(&layer->references, 1);
    layer->span = (uint32_t)span;
    if (extras) {
        layer->extras = (fl_layer_extras *)&layer->children[child_count];
        *layer->extras = *extras;
    }
    return layer;
}

/* Counts in what reaches so far in the container that is `height` above the layer. */
static void take_in(fl_layer *layer, fl_rect *contained, uint16_t height, fl_rect reach) {
    if (!height) {
        *contained = fl_rect_union(*contained, reach);
        return;
    }
    bool shares_container = !layer->escape_height || layer->escape_height == height;
    layer->escaped = shares_container ? fl_rect_union(layer->escaped, reach) : FL_EVERYWHERE;
    if (height > layer->escape_height)
        layer->escape_height = height;
}

static fl_rect reach_of(const fl_layer *layer) {
    if (layer->motion || layer->is_fixed || (layer->extras && layer->extras->is_sticky))
        return FL_EVERYWHERE;
    if (fl_rect_is_empty(layer->bounds))
        return layer->bounds;
    fl_rect reach = layer->bounds;
    if (layer->is_transformed) { /* it may magnify what snapping adds */
        const cairo_matrix_t *m = &layer->transform;
        reach = fl_rect_transform(fl_is_translation(m) ? reach : fl_rect_inflate(reach, 2), m);
    }
    return fl_rect_moved(reach, layer->place.x, layer->place.y);
}

/* Gives the reach of those that it contains. */
static fl_rect take_in_children(fl_layer *layer) {
    fl_rect contained = {0};
    layer->has_motion_within = layer->motion;
    for (size_t i = 0; i < layer->child_count; i++) {
        const fl_layer *child = layer->children[i];
        layer->has_motion_within |= child->has_motion_within;
        take_in(layer, &contained, child->skipped, child->reach);
        if (child->escape_height)
            take_in(layer, &contained, (uint16_t)(child->escape_height - (layer->span == 1)), child->escaped);
    }
    return contained;
}

static fl_layer *finish_group(fl_layer *group) {
    if (!group)
        return NULL;
    group->reach = take_in_children(group);
    for (size_t i = 0; i < group->child_count; i++)
        group->follows_block |= group->children[i]->follows_block;
    return group;
}

/* Takes over the child. If that is NULL, it gives up the layer and gives NULL. */
static fl_layer *add_child(fl_layer *layer, fl_layer *child) {
    if (!child) {
        fl_layer_release(layer);
        return NULL;
    }
    layer->children[layer->child_count++] = child;
    return layer;
}

static size_t span_for(size_t count) {
    size_t span = 1;
    while (span * MOST_CHILDREN < count)
        span *= MOST_CHILDREN;
    return span;
}

fl_layer *fl_layer_create(fl_layer *const *children, size_t count, const fl_layer_extras *extras) {
    size_t span = span_for(count);
    fl_layer *layer = allocate(span == 1 ? count : (count + span - 1) / span, span, extras);
    for (size_t at = 0; layer && at < count; at += span)
        layer = add_child(
            layer, span == 1 ? fl_layer_retain(children[at])
                             : finish_group(fl_layer_create(children + at, MIN(span, count - at), NULL)));
    return layer;
}

size_t fl_layer_box_count(const fl_layer *layer) {
    if (layer->span == 1)
        return layer->child_count;
    size_t full = layer->child_count - 1;
    return full * layer->span + fl_layer_box_count(layer->children[full]);
}

/* Holds the boxes from the place `start` up to `end`. `old`, which may be NULL, holds the first of them. */
static fl_layer *copy_replacing(const fl_layer *old, size_t start, size_t end,
                                const fl_replacement *replacements, size_t count,
                                const fl_layer_extras *extras) {
    size_t span = span_for(end - start);
    fl_layer *layer = allocate((end - start + span - 1) / span, span, extras);
    bool is_deeper = old && old->span < span;
    for (size_t i = 0, next = 0; layer && start < end; i++, start += span) {
        size_t first = next;
        while (next < count && replacements[next].place < start + span)
            next++;
        fl_layer *kept = old && !is_deeper && i < old->child_count ? old->children[i] : NULL;
        if (span == 1 || (kept && next == first))
            layer = add_child(layer, fl_layer_retain(next == first ? kept : replacements[first].layer));
        else
            layer = add_child(layer, finish_group(copy_replacing(is_deeper && !i ? old : kept, start,
                                                                 MIN(start + span, end), replacements + first,
                                                                 next - first, NULL)));
    }
    return layer;
}

fl_layer *fl_layer_create_from(const fl_layer *old, const fl_replacement *replacements, size_t count,
                               const fl_layer_extras *extras) {
    size_t end = fl_layer_box_count(old);
    if (count)
        end = MAX(end, replacements[count - 1].place + 1);
    return copy_replacing(old, 0, end, replacements, count, extras);
}

void fl_layer_finish(fl_layer *layer) {
    fl_rect contained = take_in_children(layer);
    const fl_layer_extras *extras = layer->extras;
    if (extras && extras->clips) /* scrolling can bring anything to any part of a scroll container */
        contained = fl_rect_is_empty(extras->scrollport) && extras->scroll.x == 0 && extras->scroll.y == 0
                        ? fl_rect_intersection(contained, extras->clip.rect)
                        : extras->clip.rect;
    layer->bounds = fl_rect_union(layer->drawing->bounds, contained);
    layer->reach = reach_of(layer);
}

fl_layer *fl_layer_retain(fl_layer *layer) {
    if (layer)
        retain(&layer->references);
    return layer;
}

void fl_layer_release(fl_layer *layer) {
    if (!layer || !was_last(&layer->references))
        return;
    for (size_t i = 0; i < layer->child_count; i++)
        fl_layer_release(layer->children[i]);
    if (layer->motion)
        fl_motion_release(layer->motion);
    fl_drawing_release(layer->drawing);
    free(layer);
}
