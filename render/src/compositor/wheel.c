/* Scrolling by wheel, which needs nothing of the page. The compositor keeps each turn as a distance on top of
 * the committed offset, until a commit comes that holds it. So a script's scrolling and the wheel's add up.
 */
#include "compositor/compositor_state.h"
#include "frameloop/loop.h"

static float movement(const fl_scroll_box *box, int axis, float delta, double scale) {
    const fl_layer_extras *extras = box->layer->extras;
    float from = axis ? box->offset.y : box->offset.x,
          range = axis ? extras->scroll_range.y : extras->scroll_range.x;
    return extras->scrolls_by_hand[axis] && delta != 0
               ? fl_clamp((float)fl_to_pixel(from + delta, scale), 0, range) - from
               : 0;
}

/* False if nothing can move. */
static bool find_turn(const fl_view *view, fl_point point, fl_point delta, fl_wheel_turn *turn) {
    fl_arrangement arrangement = {0};
    const fl_command *region = fl_find_region(*view, point, &arrangement);
    bool found = false;
    uint32_t index = region && region->scroll_box ? region->scroll_box : 1;
    while (!found && index && index <= arrangement.scroll_boxes.count) {
        const fl_scroll_box *box = &arrangement.scroll_boxes.items[index - 1];
        *turn =
            (fl_wheel_turn){box->layer->node,
                            {movement(box, 0, delta.x, view->scale), movement(box, 1, delta.y, view->scale)},
                            0};
        found = turn->delta.x != 0 || turn->delta.y != 0;
        index = box->outer || index == 1 ? box->outer : 1; /* a fixed box hands on to the viewport */
    }
    fl_arrangement_release(&arrangement);
    return found;
}

static bool add_turn(fl_compositor *compositor, fl_wheel_turn turn) {
    fl_wheel_turns *turns = &compositor->turns;
    fl_wheel_turn *last = turns->count ? &turns->items[turns->count - 1] : NULL;
    if (turns->count && last->node == turn.node && last->number > compositor->sealed_turn) {
        last->delta = (fl_point){last->delta.x + turn.delta.x, last->delta.y + turn.delta.y};
        return true;
    }
    turn.number = ++compositor->last_turn;
    return FL_PUSH(*turns, turn);
}

void fl_compositor_scroll(fl_compositor *compositor, fl_point point, fl_point delta) {
    pthread_mutex_lock(&compositor->lock);
    const fl_scene *scene = compositor->newest.number ? &compositor->newest : &compositor->shown;
    fl_view view = {scene->root,
                    scene->viewport.scale,
                    .time = fl_loop_now(compositor->loop),
                    .turns = compositor->turns.items,
                    .turn_count = compositor->turns.count,
                    .last_turn = scene->last_turn};
    fl_wheel_turn turn;
    bool moves = find_turn(&view, point, delta, &turn);
    if (moves && !add_turn(compositor, turn))
        fl_loop_stop(compositor->loop, FL_ERROR_MEMORY);
    if (moves)
        fl_compositor_owe_frame(compositor);
    pthread_mutex_unlock(&compositor->lock);
    compositor->changed(compositor->changed_data);
}

bool fl_compositor_take_turn(fl_compositor *compositor, fl_wheel_turn *turn) {
    pthread_mutex_lock(&compositor->lock);
    size_t waiting = (size_t)(compositor->last_turn - compositor->sealed_turn);
    bool found = waiting && waiting <= compositor->turns.count;
    if (found) {
        *turn = compositor->turns.items[compositor->turns.count - waiting];
        compositor->sealed_turn++;
    }
    pthread_mutex_unlock(&compositor->lock);
    return found;
}

void fl_compositor_latch_turns(fl_compositor *compositor) {
    fl_wheel_turns *turns = &compositor->turns, *shown = &compositor->shown_turns;
    size_t kept = 0;
    shown->count = 0;
    for (size_t i = 0; i < turns->count; i++) {
        if (turns->items[i].number <= compositor->shown.last_turn)
            continue;
        turns->items[kept++] = turns->items[i];
        if (!FL_PUSH(*shown, turns->items[i]))
            fl_loop_stop(compositor->loop, FL_ERROR_MEMORY);
    }
    turns->count = kept;
}
