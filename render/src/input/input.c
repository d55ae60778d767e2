/* Input on its way to listeners. Moves and wheel turns merge while they wait for the next frame. Anything
 * else gets a task at once, which first dispatches what is ahead of it, so that the order is kept. */
#include "input/control.h"

#include <stdlib.h>

/* Past this many moves in a row, each takes the place of the one before it. */
enum { MOST_COALESCED = 128 };

bool fl_input_create(fl_document *document) {
    struct fl_input_state *state = document->input = g_new0(struct fl_input_state, 1);
    pthread_mutex_init(&state->lock, NULL);
    state->radios = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    state->wheel_listeners = g_hash_table_new(NULL, NULL);
    state->wheel_areas = g_array_new(false, false, sizeof(fl_rect));
    return true;
}

void fl_input_destroy(fl_document *document) {
    struct fl_input_state *state = document->input;
    if (!state)
        return;
    fl_playback_destroy(state->playback);
    document->input = NULL;
    pthread_mutex_destroy(&state->lock);
    g_hash_table_unref(state->radios);
    g_hash_table_unref(state->wheel_listeners);
    g_array_unref(state->wheel_areas);
    free(state->selected.items);
    free(state->waiting.items);
    free(state->autofocus.items);
    g_free(state);
}

void fl_move_state(fl_node **holder, fl_node *element, unsigned state) {
    element = element && element->connected && element->type == FL_ELEMENT_NODE ? element : NULL;
    const fl_node *shared = fl_common_ancestor(*holder, element);
    for (fl_node *node = *holder; node != shared && node && node->type == FL_ELEMENT_NODE;
         node = node->parent)
        fl_node_set_state(node, state, false);
    for (fl_node *node = element; node != shared && node && node->type == FL_ELEMENT_NODE;
         node = node->parent)
        fl_node_set_state(node, state, true);
    *holder = element;
}

bool fl_fire_ui(fl_node *node, const char *type, unsigned flags, const fl_input *input, fl_ui_event detail) {
    if (!node)
        return true;
    fl_node_retain(detail.related);
    bool allowed =
        fl_document_fire(node->document, node,
                         (fl_dom_event){type, input, FL_UI_EVENT, &detail, .bubbles = flags & FL_BUBBLES,
                                        .cancelable = flags & FL_CANCELABLE});
    fl_node_release(detail.related);
    return allowed;
}

void fl_input_note_removal(fl_node *root) {
    struct fl_input_state *state = root->document->input;
    if (!state)
        return;
    fl_mouse_note_removal(&state->mouse, root);
    fl_focus_note_removal(state, root);
}

/* It only looks. The events wait for the start of the next frame, as in Chromium. */
void fl_input_note_paint(fl_document *document) {
    struct fl_input_state *state = document->input;
    fl_playback_note_paint(document);
    fl_find_wheel_areas(document);
    state->hover_is_stale = fl_hover_has_changed(document);
    if (state->hover_is_stale || (state->focused && !fl_can_have_focus(state->focused)))
        fl_request_step(document->loop, FL_STEP_INPUT);
}

static bool is_aligned(const fl_input *input) {
    return input->type == FL_INPUT_MOUSE_MOVE || input->type == FL_INPUT_WHEEL;
}

static void set_hidden(fl_document *document, bool hidden) {
    if (hidden == fl_loop_is_hidden(document->loop))
        return;
    fl_loop_set_hidden(document->loop, hidden);
    fl_document_fire(document, document->node, (fl_dom_event){.type = "visibilitychange", .bubbles = true});
}

/* One input, or moves in a row. */
typedef struct {
    fl_input inputs[MOST_COALESCED];
    size_t count;
    bool scrolls_late;
} batch;

/* A mouse cannot be pressed or turned somewhere without going there. */
static void move_there_first(fl_document *document, const fl_input *input) {
    const fl_mouse *mouse = &document->input->mouse;
    if (input->is_at_mouse || (mouse->is_known && mouse->last.x == input->x && mouse->last.y == input->y))
        return;
    fl_input move = *input;
    move.type = FL_INPUT_MOUSE_MOVE;
    fl_dispatch_moves(document, &move, 1);
}

static void emit_input(fl_loop *loop, const fl_input *input) {
    static const char *const types[FL_INPUT_SHOW + 1] = {
        [FL_INPUT_MOUSE_MOVE] = "mousemove", [FL_INPUT_MOUSE_DOWN] = "mousedown",
        [FL_INPUT_MOUSE_UP] = "mouseup",     [FL_INPUT_WHEEL] = "wheel",
        [FL_INPUT_KEY_DOWN] = "keydown",     [FL_INPUT_KEY_UP] = "keyup",
        [FL_INPUT_RESIZE] = "resize",
    };
    if (types[input->type] && fl_loop_has_reader(loop, FL_EVENT_INPUT))
        fl_loop_emit(loop, &(fl_event){.kind = FL_EVENT_INPUT,
                                       .time = fl_loop_now(loop),
                                       .input = {types[input->type], input->time}});
}

static void dispatch(fl_document *document, batch *taken) {
    size_t aimed = 0;
    for (size_t i = 0; i < taken->count; i++)
        if (fl_aim(document, &taken->inputs[i]))
            taken->inputs[aimed++] = taken->inputs[i];
    const fl_input *input = taken->inputs;
    if (!aimed)
        return;
    emit_input(document->loop, input);
    if (fl_input_has_place(input) && input->type != FL_INPUT_MOUSE_MOVE)
        move_there_first(document, input);
    switch (input->type) {
    case FL_INPUT_MOUSE_MOVE:
        fl_dispatch_moves(document, input, aimed);
        break;
    case FL_INPUT_WHEEL:
        fl_dispatch_wheel(document, input, taken->scrolls_late);
        break;
    case FL_INPUT_MOUSE_DOWN:
        fl_dispatch_press(document, input);
        break;
    case FL_INPUT_MOUSE_UP:
        fl_dispatch_release(document, input);
        break;
    case FL_INPUT_KEY_DOWN:
    case FL_INPUT_KEY_UP:
        fl_dispatch_key(document, input);
        break;
    case FL_INPUT_RESIZE:
        fl_document_resize(document, input->viewport);
        break;
    case FL_INPUT_HIDE:
    case FL_INPUT_SHOW:
        set_hidden(document, input->type == FL_INPUT_HIDE);
        break;
    }
}

/* Under the lock. NULL if nothing waits. */
static const fl_waiting_input *first_waiting(const struct fl_input_state *state) {
    return state->next < state->waiting.count ? &state->waiting.items[state->next] : NULL;
}

/* Takes what waits first, unless it needs a task of its own and `aligned_only` is set. */
static bool take(struct fl_input_state *state, bool aligned_only, batch *taken) {
    taken->count = 0;
    pthread_mutex_lock(&state->lock);
    for (const fl_waiting_input *first; taken->count < MOST_COALESCED && (first = first_waiting(state));
         state->next++) {
        bool follows = taken->count && first->input.type == FL_INPUT_MOUSE_MOVE &&
                       taken->inputs->type == FL_INPUT_MOUSE_MOVE;
        if (taken->count ? !follows : aligned_only && !is_aligned(&first->input))
            break;
        taken->inputs[taken->count++] = first->input;
        taken->scrolls_late = first->scrolls_late;
    }
    if (!first_waiting(state))
        state->next = state->waiting.count = state->moves_in_a_row = 0;
    pthread_mutex_unlock(&state->lock);
    return taken->count;
}

void fl_input_dispatch_aligned(fl_document *document) {
    struct fl_input_state *state = document->input;
    /* Only what waits now: under a stream of moves, a slow listener would otherwise keep the frame for ever.
     */
    pthread_mutex_lock(&state->lock);
    size_t left = state->waiting.count - state->next;
    pthread_mutex_unlock(&state->lock);
    for (batch taken; left && take(state, true, &taken); left -= MIN(left, taken.count))
        dispatch(document, &taken);
    if (state->hover_is_stale) {
        state->mouse.last.type = FL_INPUT_MOUSE_MOVE; /* no button has changed */
        state->mouse.last.time = fl_loop_now(document->loop);
        fl_node_release(fl_route_mouse(document, true));
    }
    fl_update_focus(document);
    fl_fire_selects(document);
}

/* A frame that came before a discrete input's task has passed over the moves behind that input. */
static void request_frame_for_aligned(fl_document *document) {
    struct fl_input_state *state = document->input;
    pthread_mutex_lock(&state->lock);
    const fl_waiting_input *first = first_waiting(state);
    bool waits = first && is_aligned(&first->input);
    pthread_mutex_unlock(&state->lock);
    if (waits)
        fl_request_step(document->loop, FL_STEP_INPUT);
}

static void discrete_task(fl_loop *loop, void *data) {
    (void)data;
    /* A task from another thread cannot be cancelled, so it may outlive its document. */
    fl_document *document = fl_loop_renderer(loop).data;
    if (!document)
        return;
    for (batch taken; take(document->input, false, &taken);) {
        dispatch(document, &taken);
        if (!is_aligned(taken.inputs))
            break;
    }
    request_frame_for_aligned(document);
}

static bool is_valid(const fl_input *input) {
    bool is_button = input->type == FL_INPUT_MOUSE_DOWN || input->type == FL_INPUT_MOUSE_UP;
    if (input->type == FL_INPUT_RESIZE)
        return fl_viewport_is_valid(input->viewport);
    return (unsigned)input->type <= FL_INPUT_SHOW &&
           (!is_button || (unsigned)input->button < FL_MOUSE_BUTTONS) &&
           isfinite(input->x + input->y + input->delta_x + input->delta_y);
}

/* Under the lock. */
static bool merge_with_last(struct fl_input_state *state, fl_waiting_input added) {
    fl_input_type type = added.input.type;
    state->moves_in_a_row = type == FL_INPUT_MOUSE_MOVE ? state->moves_in_a_row + 1 : 0;
    fl_waiting_input *last = first_waiting(state) ? &state->waiting.items[state->waiting.count - 1] : NULL;
    if (!last || last->input.type != type || last->scrolls_late != added.scrolls_late ||
        last->input.target != added.input.target ||
        !(type == FL_INPUT_WHEEL || type == FL_INPUT_RESIZE || state->moves_in_a_row > MOST_COALESCED))
        return false;
    added.input.delta_x = (float)fl_bounded(added.input.delta_x + last->input.delta_x);
    added.input.delta_y = (float)fl_bounded(added.input.delta_y + last->input.delta_y);
    *last = added;
    return true;
}

void fl_document_send_input(fl_document *document, const fl_input *input) {
    if (!is_valid(input))
        return;
    struct fl_input_state *state = document->input;
    fl_waiting_input added = {*input, input->type == FL_INPUT_WHEEL && fl_wheel_must_wait(state, input)};
    if (input->type == FL_INPUT_WHEEL && !added.scrolls_late)
        fl_scroll_by_wheel(document, input->x, input->y, input->delta_x, input->delta_y);

    pthread_mutex_lock(&state->lock);
    added.input.time = fl_loop_now(document->loop);
    if (state->record)
        state->record(&added.input, state->record_data);
    bool merged = merge_with_last(state, added);
    bool kept = merged || FL_PUSH(state->waiting, added);
    pthread_mutex_unlock(&state->lock);
    if (!kept)
        fl_loop_stop(document->loop, FL_ERROR_MEMORY);
    else if (!merged && is_aligned(input))
        fl_request_step_from_thread(document->loop, FL_STEP_INPUT);
    else if (!merged)
        fl_post_from_thread(document->loop, FL_SOURCE_INPUT, discrete_task, NULL);
}
