#include "frameloop/pose.h"

#include "layout/layout.h"

bool fl_document_pose(const fl_document *document, uint64_t target, fl_pose *pose) {
    const fl_node *element = fl_document_find(document, target);
    if (!element || !element->style || !element->box.container)
        return false;
    fl_rect rect = element->box.rect;
    cairo_matrix_t m = fl_matrix_translation(0, 0);
    fl_own_transform(element, &m);
    double x = rect.width / 2, y = rect.height / 2;
    cairo_matrix_transform_point(&m, &x, &y);
    *pose = (fl_pose){{rect.x + (float)x - rect.width / 2, rect.y + (float)y - rect.height / 2},
                      {rect.width, rect.height},
                      {(float)hypot(m.xx, m.yx), (float)hypot(m.xy, m.yy)},
                      (float)(atan2(m.yx, m.xx) * 180 / G_PI),
                      element->style->of[FL_CSS_OPACITY].number};
    return true;
}
