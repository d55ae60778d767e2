/* Input on its way to listeners. Moves and wheel turns merge while they wait for the next frame. Anything
 * else gets a task at once, which first dispatches what is ahead of it, so that the order is kept. */
#include "compositor/compositor_state.h"
#include "dom/document_state.h"

static bool is_aligned(const fl_input *input) {
    return input->type == FL_INPUT_MOUSE_MOVE || input->type == FL_INPUT_WHEEL;
}

static bool merge(fl_input *waiting, const fl_input *input) {
    if (waiting->type != input->type || !(is_aligned(input) || input->type == FL_INPUT_RESIZE))
        return false;
    fl_input merged = *input;
    merged.delta_x += waiting->delta_x;
    merged.delta_y += waiting->delta_y;
    *waiting = merged;
    return true;
}

static fl_node *common_ancestor(fl_node *a, const fl_node *b) {
    for (; a; a = a->parent)
        for (const fl_node *ancestor = b; ancestor; ancestor = ancestor->parent)
            if (ancestor == a)
                return a;
    return NULL;
}

static void fire(fl_document *document, fl_node *node, const char *type, const fl_input *input) {
    fl_document_fire(document, node,
                     (fl_dom_event){.type = type, .input = input, .bubbles = true, .cancelable = true});
}

static bool is_connected(const fl_node *node) {
    return common_ancestor(node->document->root, node);
}

static void dispatch_button(fl_document *document, const fl_input *input) {
    fl_node *node = fl_node_retain(fl_document_element_at(document, input->x, input->y));
    bool down = input->type == FL_INPUT_MOUSE_DOWN;
    fl_node *pressed = NULL; /* only the main button clicks, whatever the others do meanwhile */
    if (input->button == 0) {
        pressed = document->input.pressed;
        document->input.pressed = down ? fl_node_retain(node) : NULL;
    }
    fire(document, node, down ? "mousedown" : "mouseup", input);
    fl_node *clicked = down ? NULL : common_ancestor(node, pressed);
    if (clicked && is_connected(clicked))
        fire(document, clicked, "click", input);
    fl_node_release(pressed);
    fl_node_release(node);
}

static void set_hidden(fl_document *document, bool hidden) {
    if (hidden == fl_loop_is_hidden(document->loop))
        return;
    fl_loop_set_hidden(document->loop, hidden);
    fl_document_fire(document, NULL, (fl_dom_event){.type = "visibilitychange"});
}

/* The compositor has already scrolled. Its position stands, unless the page has set one that it has not seen.
 */
static void follow_compositor(fl_document *document) {
    float y;
    if (fl_compositor_scroll_position(document->compositor, document->scroll_requests, &y))
        fl_document_note_scroll(document, y);
}

static void dispatch(fl_document *document, const fl_input *input) {
    switch (input->type) {
    case FL_INPUT_MOUSE_MOVE:
        fire(document, fl_document_element_at(document, input->x, input->y), "mousemove", input);
        break;
    case FL_INPUT_WHEEL:
        fl_document_fire(document, fl_document_element_at(document, input->x, input->y),
                         (fl_dom_event){.type = "wheel", .input = input, .bubbles = true});
        follow_compositor(document);
        break;
    case FL_INPUT_MOUSE_DOWN:
    case FL_INPUT_MOUSE_UP:
        dispatch_button(document, input);
        break;
    case FL_INPUT_KEY_DOWN:
    case FL_INPUT_KEY_UP:
        fire(document, is_connected(document->body) ? document->body : document->root,
             input->type == FL_INPUT_KEY_DOWN ? "keydown" : "keyup", input);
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

/* Takes the first waiting input, unless it needs a task of its own and `aligned_only` is set. */
static bool take(fl_input_state *state, bool aligned_only, fl_input *input) {
    pthread_mutex_lock(&state->lock);
    bool taken = state->next < state->waiting.count &&
                 (!aligned_only || is_aligned(&state->waiting.items[state->next]));
    if (taken)
        *input = state->waiting.items[state->next++];
    if (state->next == state->waiting.count)
        state->next = state->waiting.count = 0;
    pthread_mutex_unlock(&state->lock);
    return taken;
}

void fl_input_dispatch_aligned(fl_document *document) {
    /* Only what waits now: under a stream of moves, a slow listener would otherwise keep the frame for ever.
     */
    pthread_mutex_lock(&document->input.lock);
    size_t count = document->input.waiting.count - document->input.next;
    pthread_mutex_unlock(&document->input.lock);
    fl_input input;
    while (count-- && take(&document->input, true, &input))
        dispatch(document, &input);
}

/* A frame that came before a discrete input's task has passed over the moves behind that input. */
static void request_frame_for_aligned(fl_document *document) {
    fl_input_state *state = &document->input;
    pthread_mutex_lock(&state->lock);
    bool waits = state->next < state->waiting.count && is_aligned(&state->waiting.items[state->next]);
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
    fl_input input;
    while (take(&document->input, false, &input)) {
        dispatch(document, &input);
        if (!is_aligned(&input))
            break;
    }
    request_frame_for_aligned(document);
}

static bool is_valid(const fl_input *input) {
    if (input->type == FL_INPUT_RESIZE)
        return fl_viewport_is_valid(input->viewport);
    return isfinite(input->x + input->y + input->delta_x + input->delta_y);
}

void fl_document_send_input(fl_document *document, const fl_input *input) {
    if (!is_valid(input))
        return;
    fl_input stamped = *input;
    stamped.time = fl_loop_now(document->loop);
    if (input->type == FL_INPUT_WHEEL)
        fl_compositor_scroll_by(document->compositor, input->delta_y);

    fl_input_state *state = &document->input;
    pthread_mutex_lock(&state->lock);
    bool merged = state->waiting.count && merge(&state->waiting.items[state->waiting.count - 1], &stamped);
    bool kept = merged || FL_PUSH(state->waiting, stamped);
    pthread_mutex_unlock(&state->lock);
    if (!kept)
        fl_loop_stop(document->loop, FL_ERROR_MEMORY);
    else if (!merged && is_aligned(&stamped))
        fl_request_step_from_thread(document->loop, FL_STEP_INPUT);
    else if (!merged)
        fl_post_from_thread(document->loop, FL_SOURCE_INPUT, discrete_task, NULL);
}
