/* Finds what is under the mouse in the display list, so that it always agrees with the order of painting. */
#include "paint/paint.h"

static bool is_inside(const fl_rounded_rect *shape, fl_point point) {
    const fl_rect *rect = &shape->rect;
    if (!fl_rect_contains(*rect, point))
        return false;
    for (int i = 0; i < 4; i++) {
        fl_point radius = shape->radii[i];
        float from_side = i == 0 || i == 3 ? point.x - rect->x : rect->x + rect->width - point.x;
        float from_end = i < 2 ? point.y - rect->y : rect->y + rect->height - point.y;
        if (from_side < radius.x && from_end < radius.y &&
            hypotf(1 - from_side / radius.x, 1 - from_end / radius.y) > 1)
            return false;
    }
    return true;
}

/* The serial of the topmost element; 0 for none. */
static uint64_t hit_layer(const fl_layer *layer, double x, double y) {
    cairo_matrix_t inverse = layer->transform;
    if (cairo_matrix_invert(&inverse) != CAIRO_STATUS_SUCCESS)
        return 0;
    cairo_matrix_transform_point(&inverse, &x, &y);
    for (size_t i = layer->child_count; i-- > 0;) {
        uint64_t found = hit_layer(layer->children[i], x, y);
        if (found)
            return found;
    }
    const fl_drawing *drawing = layer->drawing;
    for (size_t i = drawing->regions.count; i-- > 0;)
        if (is_inside(&drawing->regions.items[i].area, (fl_point){(float)x, (float)y}))
            return drawing->regions.items[i].node;
    return 0;
}

fl_node *fl_document_element_at(fl_document *document, float x, float y) {
    fl_document_flush(document);
    fl_update_paint(document);
    const fl_layer *root = document->root->layer;
    fl_node *found = root ? fl_document_find(document, hit_layer(root, x, y + document->scroll_y)) : NULL;
    return found ? found : document->root;
}
