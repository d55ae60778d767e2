/* Builds the tree of layers, keeping each layer and drawing that still holds. */
#include "layout/layout.h"
#include "paint/paint.h"

#include <stdlib.h>

#define PAINT_FLAGS ((unsigned)(FL_DIRTY_PAINT | FL_DIRTY_COMPOSITE | FL_DIRTY_PAINT_BELOW))

typedef struct {
    FL_ARRAY(fl_layer *) stack; /* the children found so far, of every layer that is being built */
    bool failed;
} layer_builder;

static void update_layer(layer_builder *builder, fl_node *element, fl_point corner);

/* Pushes the layers below `element`. True if anything that is painted with it has changed. */
static bool collect_children(layer_builder *builder, fl_node *element, fl_point corner) {
    bool changed = element->dirty & FL_DIRTY_PAINT;
    element->dirty &= ~PAINT_FLAGS;
    for (fl_node *child = element->first_child; child; child = child->next) {
        fl_point child_corner = {corner.x + child->box.rect.x, corner.y + child->box.rect.y};
        if (fl_paints_with_parent(child)) {
            fl_layer_release(child->layer);
            child->layer = NULL;
            changed |= collect_children(builder, child, child_corner);
        } else if (fl_node_has_box(child)) {
            update_layer(builder, child, child_corner);
            /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers */
            builder->failed |= !child->layer || !FL_PUSH(builder->stack, child->layer);
        }
    }
    return changed;
}

/* A layer with the element's present content, whose transform and opacity are still to be set. */
static fl_layer *rebuild(layer_builder *builder, fl_node *element, fl_point corner) {
    const fl_layer *old = element->layer;
    if (old && !(element->dirty & (FL_DIRTY_PAINT | FL_DIRTY_PAINT_BELOW)))
        return fl_layer_create(old->drawing, old->children, old->child_count);
    size_t first = builder->stack.count;
    bool changed = collect_children(builder, element, corner);
    fl_drawing *drawing =
        old && !changed ? fl_drawing_retain(old->drawing) : fl_paint_drawing(element, corner);
    size_t count = builder->stack.count - first;
    fl_layer *layer =
        drawing ? fl_layer_create(drawing, count ? &builder->stack.items[first] : NULL, count) : NULL;
    fl_drawing_release(drawing);
    builder->stack.count = first;
    return layer;
}

/* `corner` is the element's, from that of the layer around it. */
static void update_layer(layer_builder *builder, fl_node *element, fl_point corner) {
    cairo_matrix_t transform = fl_own_transform(element);
    fl_point snapped = {fl_snap(element->document, corner.x), fl_snap(element->document, corner.y)};
    /* Edges are rounded once, from their true places, or boxes that touch could overlap or leave a gap. */
    fl_point rest = {corner.x - snapped.x, corner.y - snapped.y};
    transform.x0 += snapped.x + (rest.x - (transform.xx * rest.x + transform.xy * rest.y));
    transform.y0 += snapped.y + (rest.y - (transform.yx * rest.x + transform.yy * rest.y));
    const fl_layer *old = element->layer;
    if (old && (old->drawing->corner.x != rest.x || old->drawing->corner.y != rest.y))
        element->dirty |= FL_DIRTY_PAINT;
    if (old && !(element->dirty & PAINT_FLAGS) && fl_matrix_equals(&transform, &old->transform))
        return;
    fl_layer *layer = rebuild(builder, element, rest);
    element->dirty &= ~PAINT_FLAGS;
    fl_layer_release(element->layer);
    element->layer = layer;
    if (!layer)
        return;
    layer->node = element->serial;
    layer->transform = transform;
    layer->opacity = element->style->of[FL_CSS_OPACITY].number;
}

void fl_update_paint(fl_document *document) {
    fl_node *root = document->root;
    if (!fl_node_has_box(root))
        return;
    layer_builder builder = {0};
    update_layer(&builder, root, (fl_point){root->box.rect.x, root->box.rect.y});
    free(builder.stack.items);
    if (builder.failed || !root->layer)
        fl_loop_stop(document->loop, FL_ERROR_MEMORY);
}
