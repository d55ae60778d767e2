/* Finds what is under the mouse in the display list, so that it always agrees with the order of painting. */
#include "dom/document_state.h"
#include "paint/arrange.h"

static bool is_in(const fl_rounded_rect *shape, cairo_matrix_t to_device, double x, double y) {
    if (cairo_matrix_invert(&to_device) != CAIRO_STATUS_SUCCESS)
        return false;
    cairo_matrix_transform_point(&to_device, &x, &y);
    return fl_shape_contains(shape, (fl_point){(float)x, (float)y});
}

static bool is_hit(const fl_arrangement *arrangement, const fl_command *region, double scale, double x,
                   double y) {
    for (uint32_t i = region->clip; i; i = arrangement->clips.items[i - 1].outer)
        if (!is_in(&arrangement->clips.items[i - 1].shape, arrangement->clips.items[i - 1].to_device, x, y))
            return false;
    fl_rounded_rect shape = fl_shape_snapped(&region->item->figure.shape, region->shift, scale);
    return is_in(&shape, region->to_device, x, y);
}

const fl_command *fl_find_region(fl_view view, fl_point point, fl_arrangement *arrangement) {
    double x = point.x * view.scale, y = point.y * view.scale;
    view.area = (fl_rect){(float)floor(x), (float)floor(y), 1, 1};
    view.wants_regions = true;
    fl_arrange(&view, arrangement); /* which gives no commands if it fails */
    uint32_t topmost = 0;
    for (uint32_t index = arrangement->first, next; index; index = next) {
        fl_command *region = &arrangement->commands.items[index - 1];
        next = region->next;
        if (is_hit(arrangement, region, view.scale, x, y)) {
            region->next = topmost;
            topmost = index;
        }
    }
    return fl_command_at(arrangement, arrangement->first = topmost);
}

void fl_document_elements_at(fl_document *document, float x, float y, void (*found)(fl_node *, void *),
                             void *data) {
    fl_document_flush(document);
    fl_update_paint(document);
    fl_arrangement arrangement = {0};
    fl_view view = {.root = document->node->paint.layer, .scale = document->viewport.scale, .time = FL_NEVER};
    fl_node *last = NULL, *root = fl_document_root(document);
    for (const fl_command *region = fl_find_region(view, (fl_point){x, y}, &arrangement); region;
         region = fl_command_at(&arrangement, region->next)) {
        fl_node *element = fl_document_find(document, region->node);
        element = element ? fl_node_owner(element) : NULL;
        if (element && element != last)
            found(last = element, data);
    }
    fl_arrangement_release(&arrangement);
    if (root && last != root)
        found(root, data);
}

static void keep_first(fl_node *element, void *data) {
    fl_node **first = data;
    *first = *first ? *first : element;
}

fl_node *fl_document_element_at(fl_document *document, float x, float y) {
    fl_node *topmost = NULL;
    fl_document_elements_at(document, x, y, keep_first, &topmost);
    return topmost;
}
