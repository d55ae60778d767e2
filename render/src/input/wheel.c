/* The compositor scrolls at once, except over an element with a `wheel` listener that is not passive: there
 * the page has its say first. Each frame notes where those elements are. */
#include "input/devices.h"

void fl_input_note_listener(fl_target *target, const fl_listener *listener, bool added) {
    if (listener->passive || !(target->is_node || target->is_window) ||
        !fl_has_token("wheel mousewheel", listener->type))
        return;
    const fl_document *document = target->is_node ? fl_target_node(target)->document
                                                  : (void *)((char *)target - offsetof(fl_document, window));
    struct fl_input_state *state = document->input;
    if (!state)
        return;
    int count = GPOINTER_TO_INT(g_hash_table_lookup(state->wheel_listeners, target)) + (added ? 1 : -1);
    if (count > 0)
        g_hash_table_insert(state->wheel_listeners, target,
                            GINT_TO_POINTER(count)); /* NOLINT(performance-no-int-to-ptr) */
    else
        g_hash_table_remove(state->wheel_listeners, target);
    bool has_any = g_hash_table_size(state->wheel_listeners);
    pthread_mutex_lock(&state->lock);
    state->wheel_areas_are_stale = has_any; /* until the next frame, they count as being everywhere */
    g_array_set_size(state->wheel_areas, 0);
    pthread_mutex_unlock(&state->lock);
}

/* With what overflows it. */
static fl_rect area_of(const fl_node *node) {
    if (node->type != FL_ELEMENT_NODE || !fl_node_has_box(node))
        return (fl_rect){0};
    fl_rect area = fl_rect_in_viewport(node, fl_border_box(&node->box));
    bool clips = fl_box_clips(node, true) && fl_box_clips(node, false);
    for (const fl_node *child = node->first_child; child && !clips; child = child->next)
        area = fl_rect_union(area, area_of(child));
    return area;
}

void fl_find_wheel_areas(fl_document *document) {
    struct fl_input_state *state = document->input;
    if (!g_hash_table_size(state->wheel_listeners))
        return;
    GHashTableIter each;
    g_hash_table_iter_init(&each, state->wheel_listeners);
    pthread_mutex_lock(&state->lock);
    g_array_set_size(state->wheel_areas, 0);
    for (void *target; g_hash_table_iter_next(&each, &target, NULL);) {
        const fl_node *node = fl_target_node(target);
        bool is_page = !node || node == document->node || node->parent == document->node ||
                       node == fl_document_body(document);
        fl_rect area = is_page ? FL_EVERYWHERE : area_of(node);
        g_array_append_val(state->wheel_areas, area);
    }
    state->wheel_areas_are_stale = false;
    pthread_mutex_unlock(&state->lock);
}

bool fl_wheel_must_wait(struct fl_input_state *state, const fl_input *wheel) {
    pthread_mutex_lock(&state->lock);
    bool waits = wheel->target || state->wheel_areas_are_stale;
    for (size_t i = 0; i < state->wheel_areas->len && !waits; i++)
        waits =
            fl_rect_contains(g_array_index(state->wheel_areas, fl_rect, i), (fl_point){wheel->x, wheel->y});
    pthread_mutex_unlock(&state->lock);
    return waits;
}

void fl_dispatch_wheel(fl_document *document, const fl_input *input, bool scrolls_late) {
    fl_follow_compositor(document);
    fl_ui_event detail = {FL_UI_WHEEL, .buttons = document->input->mouse.buttons};
    if (fl_fire_ui(fl_element_under(document, input), "wheel", scrolls_late ? FL_ORDINARY : FL_BUBBLES, input,
                   detail) &&
        scrolls_late) {
        fl_scroll_by_wheel(document, input->x, input->y, input->delta_x, input->delta_y);
        fl_follow_compositor(document);
    }
    document->input->hover_is_stale = document->input->mouse.is_known;
}
