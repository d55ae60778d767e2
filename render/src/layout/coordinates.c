/* Where a box is, once transforms and scrolling are counted. */
#include "css/parse_value.h"
#include "layout/layout.h"

cairo_matrix_t fl_own_transform(const fl_node *element) {
    const fl_value *transform = &element->style->of[FL_CSS_TRANSFORM];
    if (!fl_value_has_list(transform))
        return fl_matrix_translation(0, 0);
    const fl_rect *rect = &element->box.rect;
    cairo_matrix_t matrix = fl_transform_matrix(transform->list, rect->width, rect->height);
    /* About the centre of the box. */
    double x = rect->width / 2, y = rect->height / 2;
    matrix.x0 += x - (matrix.xx * x + matrix.xy * y);
    matrix.y0 += y - (matrix.yx * x + matrix.yy * y);
    return matrix;
}

fl_rect fl_node_bounds(fl_node *element) {
    if (element)
        fl_document_flush(element->document);
    if (!element || !fl_node_has_box(element))
        return (fl_rect){0};
    cairo_matrix_t matrix = fl_matrix_translation(0, 0);
    for (const fl_node *node = element; node; node = node->parent) {
        cairo_matrix_t own = fl_own_transform(node);
        matrix = fl_matrix_then(&matrix, &own);
        matrix.x0 += node->box.rect.x;
        matrix.y0 += node->box.rect.y;
    }
    matrix.y0 -= element->document->scroll_y;
    return fl_rect_transform((fl_rect){0, 0, element->box.rect.width, element->box.rect.height}, &matrix);
}
