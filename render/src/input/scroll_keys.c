/* The keys that scroll: arrows, pages, Home, End and the space bar, by Chromium's distances. */
#include "frameloop/scroll.h"
#include "input/devices.h"
#include "layout/layout.h"

#define LINE 40.0F
#define SHARE_OF_PAGE 0.875F

static bool has_room(fl_node *node, bool horizontally, bool forwards) {
    if (!fl_node_has_box(node) || !fl_box_scrolls_by_hand(node, horizontally))
        return false;
    fl_point range = fl_box_scroll_range(node), offset = fl_node_scroll(node);
    float at = horizontally ? offset.x : offset.y;
    return forwards ? at < (horizontally ? range.x : range.y) : at > 0;
}

/* It starts from the focus, or else from what was last pressed. */
static fl_node *nearest_scroller(fl_document *document, bool horizontally, bool forwards) {
    fl_node *node = document->input->focused;
    node = node ? node : fl_connected_node(document, document->input->tab_start);
    fl_document_flush(document);
    for (; node && fl_node_has_box(node) && node != document->node; node = node->box.container)
        if (has_room(node, horizontally, forwards))
            return node;
    return has_room(document->node, horizontally, forwards) ? document->node : NULL;
}

void fl_scroll_by_key(fl_document *document, const fl_input *input) {
    bool is_space = fl_is_key(input, " "), to_end = fl_has_token("Home End", input->key);
    bool horizontally = fl_has_token("ArrowLeft ArrowRight", input->key);
    bool by_line = horizontally || fl_has_token("ArrowUp ArrowDown", input->key);
    if (!(is_space || to_end || by_line || fl_has_token("PageUp PageDown", input->key)) ||
        (input->shift && !is_space) || (input->control && !to_end))
        return;
    bool forwards = is_space ? !input->shift : fl_has_token("ArrowRight ArrowDown PageDown End", input->key);
    fl_node *scroller = nearest_scroller(document, horizontally, forwards);
    if (!scroller)
        return;
    float height = scroller == document->node ? document->viewport.height : fl_padding_box(scroller).height;
    float distance = by_line ? LINE : to_end ? FL_LARGEST_NUMBER : fl_max(1, floorf(height * SHARE_OF_PAGE));
    distance = forwards ? distance : -distance;
    /* DEVIATION: browsers may animate this. */
    fl_node_scroll_by(scroller, horizontally ? (fl_point){distance, 0} : (fl_point){0, distance},
                      FL_SCROLL_INSTANT);
}
