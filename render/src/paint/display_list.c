#include "paint/display_list.h"

#include <stdlib.h>

static void retain(atomic_uint *references) {
    atomic_fetch_add_explicit(references, 1, memory_order_relaxed);
}

static bool was_last(atomic_uint *references) {
    return atomic_fetch_sub_explicit(references, 1, memory_order_acq_rel) == 1;
}

static void release_item(const fl_item *item) {
    if (item->type != FL_DRAW_GLYPHS)
        return;
    cairo_scaled_font_destroy(item->text.font);
    free(item->text.glyphs);
}

fl_drawing *fl_drawing_create(void) {
    fl_drawing *drawing = calloc(1, sizeof *drawing);
    if (drawing)
        atomic_init(&drawing->references, 1);
    return drawing;
}

bool fl_drawing_add(fl_drawing *drawing, const fl_item *item) {
    if (!FL_PUSH(drawing->items, *item)) {
        release_item(item);
        return false;
    }
    drawing->bounds = fl_rect_union(drawing->bounds, item->bounds);
    return true;
}

fl_drawing *fl_drawing_retain(fl_drawing *drawing) {
    retain(&drawing->references);
    return drawing;
}

void fl_drawing_release(fl_drawing *drawing) {
    if (!drawing || !was_last(&drawing->references))
        return;
    for (size_t i = 0; i < drawing->items.count; i++)
        release_item(&drawing->items.items[i]);
    free(drawing->items.items);
    free(drawing->regions.items);
    free(drawing);
}

static bool boxes_equal(const fl_rounded_rect *a, const fl_rounded_rect *b) {
    for (int i = 0; i < 4; i++)
        if (a->radii[i].x != b->radii[i].x || a->radii[i].y != b->radii[i].y)
            return false;
    return fl_rect_equals(a->rect, b->rect);
}

static bool runs_equal(const fl_glyph_run *a, const fl_glyph_run *b) {
    if (a->font != b->font || a->count != b->count)
        return false;
    for (int i = 0; i < a->count; i++)
        if (a->glyphs[i].index != b->glyphs[i].index || a->glyphs[i].x != b->glyphs[i].x ||
            a->glyphs[i].y != b->glyphs[i].y)
            return false;
    return true;
}

bool fl_item_equals(const fl_item *a, const fl_item *b) {
    if (a->type != b->type || a->color != b->color)
        return false;
    return a->type == FL_DRAW_BOX ? boxes_equal(&a->box, &b->box) : runs_equal(&a->text, &b->text);
}

fl_layer *fl_layer_create(fl_drawing *drawing, fl_layer *const *children, size_t child_count) {
    fl_layer *layer = malloc(sizeof *layer + child_count * sizeof(fl_layer *));
    if (!layer)
        return NULL;
    atomic_init(&layer->references, 1);
    layer->drawing = fl_drawing_retain(drawing);
    layer->bounds = drawing->bounds;
    layer->child_count = child_count;
    for (size_t i = 0; i < child_count; i++) {
        layer->children[i] = fl_layer_retain(children[i]);
        layer->bounds =
            fl_rect_union(layer->bounds, fl_rect_transform(children[i]->bounds, &children[i]->transform));
    }
    return layer;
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
    fl_drawing_release(layer->drawing);
    free(layer);
}
