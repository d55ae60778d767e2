/* Where a box is, once its containers, transforms and scrolling are counted. */
#include "css/transform.h"
#include "layout/layout.h"
#include "layout/sticky.h"

bool fl_own_transform(const fl_node *node, cairo_matrix_t *matrix) {
    if (!node->style || node->box.is_inline || !fl_style_is_transformed(node->style))
        return false;
    *matrix =
        fl_box_transform(&node->style->of[FL_CSS_TRANSFORM], node->box.rect.width, node->box.rect.height);
    return true;
}

fl_point fl_layout_position(const fl_node *node) {
    fl_point at = {0};
    for (; node; node = node->box.container) {
        at.x += node->box.rect.x;
        at.y += node->box.rect.y;
    }
    return at;
}

fl_rect fl_padding_box(const fl_node *node) {
    const fl_box *box = &node->box;
    return (fl_rect){box->border[FL_LEFT], box->border[FL_TOP],
                     fl_max(box->rect.width - fl_both_sides(box->border, FL_X), 0),
                     fl_max(box->rect.height - fl_both_sides(box->border, FL_Y), 0)};
}

cairo_matrix_t fl_box_to_viewport(const fl_node *node) {
    cairo_matrix_t matrix = fl_matrix_translation(0, 0), own;
    for (; node->box.container; node = node->box.container) {
        if (fl_own_transform(node, &own))
            matrix = fl_matrix_then(&matrix, &own);
        fl_point scroll = node->box.is_fixed ? (fl_point){0} : node->box.container->scroll;
        fl_point stuck = fl_sticky_offset(node);
        matrix.x0 += (double)node->box.rect.x + stuck.x - scroll.x;
        matrix.y0 += (double)node->box.rect.y + stuck.y - scroll.y;
    }
    return matrix;
}
