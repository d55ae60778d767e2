/* Which element the mouse is on: :hover, the events of entering and leaving, and pointer capture.
 * https://w3c.github.io/pointerevents/#process-pending-pointer-capture */
#include "input/devices.h"

typedef struct {
    fl_ui_kind kind;
    const char *out, *leave, *over, *enter;
} family;

static const family pointer_family = {FL_UI_POINTER, "pointerout", "pointerleave", "pointerover",
                                      "pointerenter"};
static const family mouse_family = {FL_UI_MOUSE, "mouseout", "mouseleave", "mouseover", "mouseenter"};

fl_node *fl_element_under(fl_document *document, const fl_input *input) {
    return fl_document_element_at(document, input->x, input->y);
}

void fl_set_mouse_state(fl_document *document, unsigned state, fl_node *element) {
    fl_mouse *mouse = &document->input->mouse;
    fl_marked *marked = state == FL_STATE_HOVER ? &mouse->hovered : &mouse->active;
    fl_node *old = marked->labelled ? fl_document_find(document, marked->labelled) : NULL;
    fl_move_state(&marked->element, element, state);
    const fl_node *label = marked->element;
    while (label && label->tag != FL_TAG_LABEL)
        label = label->parent;
    fl_node *control = label ? fl_label_control(label) : NULL;
    marked->labelled = control ? control->serial : 0;
    if (old && old != control && !(marked->element && fl_node_contains(old, marked->element)))
        fl_node_set_state(old, state, false);
    if (control)
        fl_node_set_state(control, state, true);
}

static void fire(fl_node *node, const char *type, unsigned flags, fl_ui_kind kind, fl_node *related) {
    const fl_mouse *mouse = &node->document->input->mouse;
    int button = mouse->last.type != FL_INPUT_MOUSE_MOVE ? mouse->last.button
                 : kind == FL_UI_POINTER                 ? -1
                                                         : 0;
    fl_fire_ui(node, type, flags, &mouse->last,
               (fl_ui_event){kind, related, button, .buttons = mouse->buttons});
}

/* From `node` up to, but not including, `end`. Listeners may take the tree apart, so it holds them all. */
static GPtrArray *line_of(fl_node *node, const fl_node *end) {
    GPtrArray *line = g_ptr_array_new_with_free_func((GDestroyNotify)fl_node_release);
    for (; node && node != end; node = node->parent)
        g_ptr_array_add(line, fl_node_retain(node));
    return line;
}

static void cross(fl_crossing *last, const family *names, fl_node *to) {
    fl_crossing before = *last;
    if (before.element == to && !before.stands_in)
        return;
    if (to && !to->connected)
        return; /* a listener has removed it, and the next paint finds what is there instead */
    fl_node *from = fl_node_retain(before.element);
    *last = (fl_crossing){.element = to};
    const fl_node *shared = fl_common_ancestor(from, to);
    g_autoptr(GPtrArray) left = line_of(from, shared);
    g_autoptr(GPtrArray) entered = line_of(to, shared);
    if (from && !before.stands_in)
        fire(from, names->out, FL_ORDINARY, names->kind, to);
    for (size_t i = 0; i < left->len; i++)
        fire(left->pdata[i], names->leave, 0, names->kind, to);
    if (to)
        fire(to, names->over, FL_ORDINARY, names->kind, from);
    for (size_t i = entered->len; i-- > 0;)
        fire(entered->pdata[i], names->enter, 0, names->kind, from);
    fl_node_release(from);
}

static fl_node *find_target(fl_document *document, bool may_be_outside) {
    const fl_mouse *mouse = &document->input->mouse;
    fl_node *captor = fl_connected_node(document, mouse->capture);
    fl_rect page = {0, 0, document->viewport.width, document->viewport.height};
    if (captor || (may_be_outside && !mouse->buttons &&
                   !fl_rect_contains(page, (fl_point){mouse->last.x, mouse->last.y})))
        return captor;
    return fl_element_under(document, &mouse->last);
}

void fl_settle_capture(fl_document *document) {
    fl_mouse *mouse = &document->input->mouse;
    if (!fl_connected_node(document, mouse->pending_capture))
        mouse->pending_capture = 0;
    uint64_t old = mouse->capture;
    if (old == mouse->pending_capture)
        return;
    mouse->capture = mouse->pending_capture;
    fl_set_mouse_state(document, FL_STATE_HOVER, find_target(document, true));
    fl_node *loser = fl_connected_node(document, old);
    if (old)
        fire(loser ? loser : document->node, "lostpointercapture", FL_BUBBLES, FL_UI_POINTER, NULL);
    fl_node *winner = fl_node_retain(fl_connected_node(document, mouse->capture));
    if (!winner)
        return;
    cross(&mouse->pointer_events, &pointer_family, winner);
    fire(winner, "gotpointercapture", FL_BUBBLES, FL_UI_POINTER, NULL);
    fl_node_release(winner);
}

fl_node *fl_route_mouse(fl_document *document, bool may_be_outside) {
    fl_mouse *mouse = &document->input->mouse;
    document->input->hover_is_stale = false;
    fl_settle_capture(document);
    fl_node *target = fl_node_retain(find_target(document, may_be_outside));
    fl_set_mouse_state(document, FL_STATE_HOVER, target);
    cross(&mouse->pointer_events, &pointer_family, target);
    cross(&mouse->mouse_events, &mouse_family, target);
    return target;
}

bool fl_hover_has_changed(fl_document *document) {
    const fl_mouse *mouse = &document->input->mouse;
    return mouse->is_known &&
           (mouse->mouse_events.stands_in || find_target(document, true) != mouse->mouse_events.element);
}

static bool is_within(const fl_node *node, const fl_node *root) {
    return node && fl_node_contains(root, node);
}

void fl_mouse_note_removal(fl_mouse *mouse, fl_node *root) {
    fl_node *parent = root->parent->type == FL_ELEMENT_NODE ? root->parent : NULL;
    if (is_within(mouse->hovered.element, root))
        fl_set_mouse_state(root->document, FL_STATE_HOVER, parent);
    if (is_within(mouse->active.element, root))
        fl_set_mouse_state(root->document, FL_STATE_ACTIVE, parent);
    if (is_within(mouse->pointer_events.element, root))
        mouse->pointer_events = (fl_crossing){parent, true};
    if (is_within(mouse->mouse_events.element, root))
        mouse->mouse_events = (fl_crossing){parent, true};
}

void fl_node_set_pointer_capture(fl_node *element, bool captured) {
    fl_mouse *mouse = &element->document->input->mouse;
    if (captured ? mouse->buttons && element->connected : fl_node_has_pointer_capture(element))
        mouse->pending_capture = captured ? element->serial : 0;
}

bool fl_node_has_pointer_capture(const fl_node *element) {
    return element->connected && element->document->input->mouse.pending_capture == element->serial;
}
