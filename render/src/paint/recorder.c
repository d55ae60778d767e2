/* Collects the items of one drawing. */
#include "paint/paint.h"

static fl_rect ink_of(const fl_item *item) {
    const fl_figure *figure = &item->figure;
    switch (figure->type) {
    case FL_DRAW_GLYPHS:
        return item->bounds;
    case FL_DRAW_SHADOW:
        if (figure->is_inset)
            return figure->hole.rect;
        return fl_rect_is_empty(figure->shape.rect)
                   ? (fl_rect){0}
                   : fl_rect_inflate(figure->shape.rect, 3 * figure->thickness);
    default:
        return figure->shape.rect;
    }
}

void fl_record(fl_recorder *recorder, fl_item item) {
    bool has_color = item.figure.type != FL_DRAW_REGION && item.figure.type != FL_DRAW_IMAGE;
    item.phase = recorder->phase;
    item.bounds = ink_of(&item);
    if (item.figure.type != FL_DRAW_REGION)
        item.digest = fl_mix_bytes(item.digest, &item.figure, sizeof item.figure);
    if (fl_rect_is_empty(item.bounds) || (has_color && fl_is_clear(item.color))) {
        fl_item_release(&item);
    } else if (!FL_PUSH(recorder->items, item)) {
        fl_item_release(&item);
        recorder->failed = true;
    }
}

void fl_record_fill(fl_recorder *recorder, fl_rounded_rect shape, fl_color color) {
    if (!fl_is_clear(color))
        fl_record(recorder, (fl_item){.figure = {.type = FL_DRAW_FILL, .shape = shape}, .color = color});
}

void fl_record_ring(fl_recorder *recorder, fl_rounded_rect shape, float width, fl_color color) {
    fl_figure ring = {shape, fl_shape_spread(shape, -width), .type = FL_DRAW_BORDER, .sides = FL_ALL_SIDES};
    fl_record(recorder, (fl_item){.figure = ring, .color = color});
}

void fl_record_region(fl_recorder *recorder, const fl_style *style, fl_rounded_rect shape) {
    if (!fl_style_is(style, FL_CSS_POINTER_EVENTS, FL_KEY_NONE))
        fl_record(recorder, (fl_item){.figure = {.type = FL_DRAW_REGION, .shape = shape}});
}

fl_drawing *fl_recorder_take(fl_recorder *recorder) {
    fl_drawing *drawing = fl_drawing_create(recorder->items.items, recorder->items.count);
    recorder->items.count = 0;
    recorder->failed |= !drawing;
    return drawing;
}

fl_layer *fl_fill_layer(fl_layer *layer, const fl_node *node, fl_drawing *drawing) {
    if (!layer || !drawing) {
        fl_layer_release(layer);
        fl_drawing_release(drawing);
        return NULL;
    }
    layer->node = node->serial;
    layer->drawing = drawing;
    layer->opacity = 1;
    layer->place = (fl_point){node->box.rect.x, node->box.rect.y};
    return layer;
}
