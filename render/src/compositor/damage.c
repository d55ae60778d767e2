/* Compares two commits to find the pixels that may differ. Nothing has to remember what it changed. */
#include "compositor/scene.h"

/* How far ahead a match is looked for, when two lists of layers or items fall out of step. */
enum { LOOKAHEAD = 16 };

static void add_area(fl_damage *damage, fl_rect area) {
    area = fl_rect_intersection(area, (fl_rect){0, 0, (float)damage->width, (float)damage->height});
    if (fl_rect_is_empty(area))
        return;
    int right = (int)ceilf(fl_min(area.x + area.width, (float)damage->width));
    int bottom = (int)ceilf(fl_min(area.y + area.height, (float)damage->height));
    for (int row = (int)area.y / FL_TILE; row * FL_TILE < bottom; row++)
        for (int column = (int)area.x / FL_TILE; column * FL_TILE < right; column++)
            damage->tiles[row][column] = true;
}

static void add(fl_damage *damage, fl_rect bounds, const cairo_matrix_t *to_device) {
    if (!fl_rect_is_empty(bounds))
        add_area(damage, fl_ink_extent(bounds, to_device));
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

static int smaller(int a, int b) {
    return a < b ? a : b;
}

/* A run of tiles that lies right below the last one makes that one taller. */
static bool add_run(fl_damage *damage, int row, int first, int end) {
    fl_pixel_rect run = {first * FL_TILE, row * FL_TILE,
                         smaller(end * FL_TILE, damage->width) - first * FL_TILE,
                         smaller(FL_TILE, damage->height - row * FL_TILE)};
    if (damage->rects.count) {
        fl_pixel_rect *last = &damage->rects.items[damage->rects.count - 1];
        if (last->x == run.x && last->width == run.width && last->y + last->height == run.y) {
            last->height += run.height;
            return true;
        }
    }
    return FL_PUSH(damage->rects, run);
}

static bool turn_tiles_into_rects(fl_damage *damage) {
    bool complete = true;
    damage->rects.count = 0;
    for (int row = 0; row * FL_TILE < damage->height; row++) {
        for (int column = 0; column * FL_TILE < damage->width; column++) {
            int first = column;
            while (column * FL_TILE < damage->width && damage->tiles[row][column])
                damage->tiles[row][column++] = false;
            if (column > first)
                complete &= add_run(damage, row, first, column);
        }
    }
    return complete;
}

static bool have_same_ground(const fl_scene *old, const fl_scene *new) {
    cairo_matrix_t before = fl_scene_transform(old), after = fl_scene_transform(new);
    return old->background == new->background &&fl_matrix_equals(&before, &after) && !old->root == !new->root;
}

bool fl_damage_between(const fl_scene *old, const fl_scene *new, fl_damage *damage) {
    cairo_matrix_t to_device = fl_scene_transform(new);
    if (!old || !have_same_ground(old, new))
        add_area(damage, (fl_rect){0, 0, (float)damage->width, (float)damage->height});
    else if (new->root)
        compare_layers(damage, old->root, new->root, &to_device);
    return turn_tiles_into_rects(damage);
}
