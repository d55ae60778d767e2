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

fl_rect fl_content_box(const fl_node *node) {
    const float *padding = node->box.padding;
    fl_rect rect = fl_padding_box(node);
    return (fl_rect){rect.x + padding[FL_LEFT], rect.y + padding[FL_TOP],
                     fl_max(0, rect.width - padding[FL_LEFT] - padding[FL_RIGHT]),
                     fl_max(0, rect.height - padding[FL_TOP] - padding[FL_BOTTOM])};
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

fl_rect fl_rect_in_viewport(const fl_node *node, fl_rect rect) {
    cairo_matrix_t matrix = fl_box_to_viewport(node);
    return fl_rect_transform(rect, &matrix);
}

fl_point fl_point_in_box(const fl_node *node, fl_point point) {
    cairo_matrix_t matrix = fl_box_to_viewport(node);
    double x = point.x, y = point.y;
    if (cairo_matrix_invert(&matrix) == CAIRO_STATUS_SUCCESS)
        cairo_matrix_transform_point(&matrix, &x, &y);
    return (fl_point){(float)fl_bounded(x), (float)fl_bounded(y)};
}

/* Leaves alone what fits, so that rounding cannot take a ratio below 1. False if they do not even touch. */
static bool clip_span(float *start, float *length, float clip_start, float clip_length) {
    if (*start >= clip_start && *start + *length <= clip_start + clip_length)
        return true;
    float end = fl_min(*start + *length, clip_start + clip_length);
    *start = fl_max(*start, clip_start);
    *length = end - *start;
    return *length >= 0;
}

bool fl_clip_rect(fl_rect *rect, fl_rect by, bool horizontally, bool vertically) {
    return (!horizontally || clip_span(&rect->x, &rect->width, by.x, by.width)) &&
           (!vertically || clip_span(&rect->y, &rect->height, by.y, by.height));
}

/* DEVIATION: clipping is done in the viewport, so a rotated ancestor clips by the rectangle around it. */
bool fl_clip_within(const fl_node *element, const fl_node *root, fl_rect *rect) {
    for (const fl_node *outer = element->box.container; outer && outer != root;
         outer = outer->box.container) {
        bool horizontally = fl_box_clips(outer, true), vertically = fl_box_clips(outer, false);
        if ((horizontally || vertically) &&
            !fl_clip_rect(rect, fl_rect_in_viewport(outer, fl_padding_box(outer)), horizontally, vertically))
            return false;
    }
    return true;
}
