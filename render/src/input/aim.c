/* Input that names an element, or no place at all, gets its place when the page takes it. */
#include "frameloop/css.h"
#include "frameloop/scroll.h"
#include "input/devices.h"

/* Of an inline element, the first line: the middle of several may be outside them all. */
static fl_rect area_of(const fl_node *element) {
    const fl_box *box = &element->box;
    for (size_t i = 0; box->is_inline && i < box->fragments.count; i++)
        if (!fl_rect_is_empty(box->fragments.items[i].rect))
            return fl_rect_in_viewport(element, box->fragments.items[i].rect);
    return fl_rect_in_viewport(element, fl_border_box(box));
}

bool fl_middle_in_view(const fl_node *element, fl_point *middle) {
    if (!element || !fl_node_has_box(element))
        return false;
    fl_rect area = area_of(element);
    bool is_in_view = fl_clip_within(element, element->document->node, &area);
    fl_viewport viewport = element->document->viewport;
    area = fl_rect_intersection(area, (fl_rect){0, 0, viewport.width, viewport.height});
    *middle = (fl_point){area.x + area.width / 2, area.y + area.height / 2};
    return is_in_view && area.width >= 0 && area.height >= 0 && middle->x < viewport.width &&
           middle->y < viewport.height;
}

static bool miss(fl_document *document, const fl_input_target *target, const char *cause) {
    fl_document_warn(document, (fl_origin){target->file, target->line}, "input skipped: '%.200s' %s",
                     target->selector, cause);
    return false;
}

static bool aim_at_target(fl_document *document, fl_input *input) {
    fl_node *element = fl_node_query_first(document->node, input->target->selector);
    if (!element)
        return miss(document, input->target, "matches no element");
    fl_document_flush(document);
    if (!fl_node_has_box(element))
        return miss(document, input->target, "is not rendered");
    if (!fl_input_has_place(input)) {
        if (input->type == FL_INPUT_KEY_DOWN)
            fl_node_focus(element, true);
        return true;
    }
    fl_point middle;
    if (!fl_middle_in_view(element, &middle))
        fl_node_scroll_into_view(
            element, (fl_scroll_options){FL_ALIGN_CENTER, FL_ALIGN_CENTER, FL_SCROLL_INSTANT, true});
    if (!fl_middle_in_view(element, &middle))
        return miss(document, input->target, "cannot be scrolled into view");
    input->x = middle.x;
    input->y = middle.y;
    return true;
}

bool fl_aim(fl_document *document, fl_input *input) {
    const fl_mouse *mouse = &document->input->mouse;
    if (input->target)
        return aim_at_target(document, input);
    if (!input->is_at_mouse || input->type == FL_INPUT_WHEEL)
        return true;
    input->x = mouse->is_known ? mouse->last.x : document->viewport.width / 2;
    input->y = mouse->is_known ? mouse->last.y : document->viewport.height / 2;
    /* A release is skipped with its press. */
    return input->type != FL_INPUT_MOUSE_UP || mouse->buttons & fl_button_bit(input->button);
}
