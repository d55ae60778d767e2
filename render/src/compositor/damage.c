/* Compares two commits to find the pixels that may differ. Nothing has to remember what it changed. */
#include "compositor/scene.h"

/* How far ahead a match is looked for, when two lists of layers or items fall out of step. */
enum { LOOKAHEAD = 16 };

static int smaller(int a, int b) {
    return a < b ? a : b;
}

static int larger(int a, int b) {
    return a > b ? a : b;
}

static bool touches(fl_pixel_rect a, fl_pixel_rect b) {
    return a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height && b.y <= a.y + a.height;
}

static fl_pixel_rect around(fl_pixel_rect a, fl_pixel_rect b) {
    int x = smaller(a.x, b.x), y = smaller(a.y, b.y);
    return (fl_pixel_rect){x, y, larger(a.x + a.width, b.x + b.width) - x,
                           larger(a.y + a.height, b.y + b.height) - y};
}

static void add_pixels(fl_damage *damage, fl_pixel_rect rect) {
    bool full = damage->count == FL_MAX_DAMAGE;
    for (size_t i = 0; i < damage->count;) {
        if (full || touches(rect, damage->rects[i])) {
            rect = around(rect, damage->rects[i]);
            damage->rects[i] = damage->rects[--damage->count];
            i = 0; /* it has grown, and may now touch one that it passed */
        } else {
            i++;
        }
    }
    damage->rects[damage->count++] = rect;
}

static void add(fl_damage *damage, fl_rect bounds, const cairo_matrix_t *to_device) {
    if (fl_rect_is_empty(bounds))
        return;
    fl_rect area = fl_rect_inflate(fl_rect_transform(bounds, to_device), FL_INK_SPREAD);
    float width = (float)damage->width, height = (float)damage->height;
    int left = (int)fl_clamp(area.x, 0, width), right = (int)ceilf(fl_clamp(area.x + area.width, 0, width));
    int top = (int)fl_clamp(area.y, 0, height),
        bottom = (int)ceilf(fl_clamp(area.y + area.height, 0, height));
    if (left < right && top < bottom)
        add_pixels(damage, (fl_pixel_rect){left, top, right - left, bottom - top});
}

/* A layer's content as one list: the items of its drawing, then its children. */
static size_t part_count(const fl_layer *layer) {
    return layer->drawing->items.count + layer->child_count;
}

static const fl_layer *child_at(const fl_layer *layer, size_t part) {
    return part < layer->drawing->items.count ? NULL : layer->children[part - layer->drawing->items.count];
}

static uint64_t key_at(const fl_layer *layer, size_t part) {
    const fl_layer *child = child_at(layer, part);
    if (child)
        return child->node << 8 | 0xFF;
    return layer->drawing->items.items[part].node << 8 | layer->drawing->items.items[part].type;
}

static void add_layer(fl_damage *damage, const fl_layer *layer, const cairo_matrix_t *parent_to_device) {
    cairo_matrix_t to_device = fl_matrix_then(&layer->transform, parent_to_device);
    add(damage, layer->bounds, &to_device);
}

static void add_part(fl_damage *damage, const fl_layer *layer, size_t part, const cairo_matrix_t *to_device) {
    const fl_layer *child = child_at(layer, part);
    if (child)
        add_layer(damage, child, to_device);
    else
        add(damage, layer->drawing->items.items[part].bounds, to_device);
}

static bool comes_soon(const fl_layer *layer, size_t from, uint64_t key) {
    for (size_t part = from; part < from + LOOKAHEAD && part < part_count(layer); part++)
        if (key_at(layer, part) == key)
            return true;
    return false;
}

/* Any matching that keeps the order is right, since all that is left unmatched is damaged. */
static void compare_layers(fl_damage *damage, const fl_layer *old, const fl_layer *new,
                           const cairo_matrix_t *parent_to_device) {
    if (old == new)
        return;
    if (old->opacity != new->opacity || !fl_matrix_equals(&old->transform, &new->transform)) {
        add_layer(damage, old, parent_to_device);
        add_layer(damage, new, parent_to_device);
        return;
    }
    cairo_matrix_t to_device = fl_matrix_then(&new->transform, parent_to_device);
    size_t i = old->drawing == new->drawing ? old->drawing->items.count : 0, j = i;
    while (i < part_count(old) || j < part_count(new)) {
        bool both = i < part_count(old) && j < part_count(new);
        if (both && key_at(old, i) == key_at(new, j)) {
            if (child_at(old, i)) {
                compare_layers(damage, child_at(old, i), child_at(new, j), &to_device);
            } else if (!fl_item_equals(&old->drawing->items.items[i], &new->drawing->items.items[j])) {
                add_part(damage, old, i, &to_device);
                add_part(damage, new, j, &to_device);
            }
            i++, j++;
        } else if (i == part_count(old) || (both && comes_soon(new, j, key_at(old, i)))) {
            add_part(damage, new, j++, &to_device);
        } else {
            add_part(damage, old, i++, &to_device);
        }
    }
}

void fl_damage_all(fl_damage *damage) {
    damage->rects[0] = (fl_pixel_rect){0, 0, damage->width, damage->height};
    damage->count = 1;
}

void fl_damage_between(const fl_scene *old, const fl_scene *new, fl_damage *damage) {
    cairo_matrix_t before = fl_scene_transform(old), after = fl_scene_transform(new);
    damage->count = 0;
    if (old->background == new->background && fl_matrix_equals(&before, &after) && old->root &&new->root)
        compare_layers(damage, old->root, new->root, &after);
    else
        fl_damage_all(damage);
}
