/* Records what an element draws itself: shadows, background, border, picture and outline. */
#include "layout/layout.h"
#include "paint/paint.h"

fl_rounded_rect fl_border_shape(const fl_node *element, fl_rect rect) {
    fl_rounded_rect shape = {.rect = rect};
    for (int i = 0; i < 4; i++) {
        const fl_value *across = &element->style->of[FL_CSS_RADIUS_TOP_LEFT + i], *down = across;
        if (across->type == FL_VALUE_LIST) {
            across = &across->list->items[0];
            down = across + 1;
        }
        shape.radii[i] = (fl_point){fl_max(fl_length_px(across, rect.width), 0),
                                    fl_max(fl_length_px(down, rect.height), 0)};
    }
    fl_fit_radii(&shape);
    return shape;
}

/* `edge` is the border's outer one for outer shadows, and its inner one for inset shadows. */
static void record_shadows(fl_recorder *recorder, fl_rounded_rect edge, bool is_inset) {
    const fl_style *style = recorder->node->style;
    const fl_value *shadows = &style->of[FL_CSS_BOX_SHADOW];
    for (size_t i = fl_value_count(shadows); i-- > 0;) {
        const fl_value *part = shadows->list->items[i].list->items;
        if (fl_value_is(&part[FL_SHADOW_INSET], FL_KEY_INSET) != is_inset)
            continue;
        float spread = part[FL_SHADOW_SPREAD].number;
        fl_figure shadow = {fl_shape_spread(edge, is_inset ? -spread : spread), edge, .type = FL_DRAW_SHADOW,
                            .thickness = fl_max(part[FL_SHADOW_BLUR].number, 0) / 2, .is_inset = is_inset};
        shadow.shape.rect =
            fl_rect_moved(shadow.shape.rect, part[FL_SHADOW_X].number, part[FL_SHADOW_Y].number);
        fl_record(recorder,
                  (fl_item){.figure = shadow, .color = fl_resolve_color(style, &part[FL_SHADOW_COLOR])});
    }
}

static void record_decorations(fl_recorder *recorder, fl_rounded_rect shape, const float border[FL_SIDES],
                               fl_rect whole) {
    const fl_node *element = recorder->node;
    bool has_shadows = !fl_style_is(element->style, FL_CSS_BOX_SHADOW, FL_KEY_NONE);
    fl_record_region(recorder, element->style, shape);
    if (has_shadows)
        record_shadows(recorder, shape, false);
    bool is_widget = !element->box.is_inline && fl_record_widget(recorder, shape.rect);
    if (!is_widget)
        fl_record_background(recorder, shape, whole);
    if (has_shadows)
        record_shadows(recorder, fl_shape_inset(shape, border, 1), true);
    if (!is_widget)
        fl_record_border(recorder, shape, border);
}

/* It is drawn as one long box, cut where the lines break. */
static void record_inline(fl_recorder *recorder) {
    const fl_box *box = &recorder->node->box;
    float before = 0, length = 0;
    for (size_t i = 0; i < box->fragments.count; i++)
        length += box->fragments.items[i].is_around_block ? 0 : box->fragments.items[i].rect.width;
    for (size_t i = 0; i < box->fragments.count; i++) {
        const fl_fragment *part = &box->fragments.items[i];
        if (part->is_around_block)
            continue;
        fl_rect whole = {part->rect.x - before, part->rect.y, length, part->rect.height};
        fl_rounded_rect shape = fl_border_shape(recorder->node, whole);
        float border[FL_SIDES] = {box->border[FL_TOP], part->has_end ? box->border[FL_RIGHT] : 0,
                                  box->border[FL_BOTTOM], part->has_start ? box->border[FL_LEFT] : 0};
        shape.rect = part->rect;
        if (!part->has_start)
            shape.radii[0] = shape.radii[3] = (fl_point){0};
        if (!part->has_end)
            shape.radii[1] = shape.radii[2] = (fl_point){0};
        fl_fit_radii(&shape);
        recorder->phase = FL_BACKGROUND;
        record_decorations(recorder, shape, border, whole);
        recorder->phase = FL_OUTLINE;
        fl_record_outline(recorder, shape);
        before += part->rect.width;
    }
}

void fl_record_element(fl_recorder *recorder, fl_node *element) {
    const fl_box *box = &element->box;
    recorder->node = element;
    if (!fl_style_is(element->style, FL_CSS_VISIBILITY, FL_KEY_VISIBLE) || element->tag == FL_TAG_BR)
        return;
    if (box->is_inline) {
        record_inline(recorder);
        return;
    }
    fl_rounded_rect shape = fl_border_shape(element, fl_border_box(box));
    recorder->phase = FL_BACKGROUND;
    record_decorations(recorder, shape, box->border, shape.rect);
    recorder->phase = FL_FOREGROUND;
    if (element->tag == FL_TAG_CANVAS || element->tag == FL_TAG_IMG)
        fl_record_picture(recorder, element,
                          fl_shape_inset(fl_shape_inset(shape, box->border, 1), box->padding, 1));
    recorder->phase = FL_OUTLINE;
    fl_record_caret(recorder);
    fl_record_outline(recorder, shape);
}
