/* The document's timeline: its clock, what each frame does for animations, and when they need the next. */
#include "animation/model.h"
#include "common/times.h"

/* An animation that is waiting asks for frames from this many milliseconds before its next event. */
enum { WAKE_MARGIN = 40 };

bool fl_timeline_create(fl_document *document) {
    document->timeline = g_new(struct fl_timeline, 1);
    *document->timeline = (struct fl_timeline){
        .task = UINT64_MAX, .listed = g_ptr_array_new(), .events = fl_animation_events_create()};
    return true;
}

static void unlist(fl_animation *animation) {
    animation->is_listed = false;
    fl_animation_end_duty(animation);
}

void fl_timeline_destroy(fl_document *document) {
    struct fl_timeline *timeline = document->timeline;
    if (!timeline)
        return;
    fl_cancel(document->loop, timeline->wake_up);
    fl_cancel(document->loop, timeline->hidden_start);
    fl_drop_errands(document);
    g_array_unref(timeline->events);
    for (size_t i = 0; i < timeline->listed->len; i++)
        unlist(timeline->listed->pdata[i]);
    g_ptr_array_unref(timeline->listed);
    g_clear_pointer(&document->timeline, g_free);
}

/* Rounded as a frame callback's time stamp is, so that the two agree. */
static double to_timeline(fl_loop *loop, fl_time time) {
    return fl_to_ms(time - time % MAX(fl_loop_profile(loop)->script.frame_stamp_step, 1));
}

/* Between frames it is the time of the latest vsync, unless frame callbacks are keeping the frames coming. */
double fl_document_timeline_time(fl_document *document) {
    struct fl_timeline *timeline = document->timeline;
    fl_loop *loop = document->loop;
    if (timeline->task != fl_loop_task_count(loop) || !fl_loop_is_in_task(loop)) {
        timeline->task = fl_loop_task_count(loop);
        if (!fl_loop_frames_are_chained(loop))
            timeline->time = fmax(timeline->time, to_timeline(loop, fl_vsync_from_now(loop, 0)));
    }
    return timeline->time;
}

void fl_timeline_begin_frame(fl_document *document, fl_time timestamp) {
    struct fl_timeline *timeline = document->timeline;
    timeline->task = fl_loop_task_count(document->loop);
    timeline->time = fmax(timeline->time, to_timeline(document->loop, timestamp));
    if (timeline->listed->len)
        fl_request_step(document->loop, FL_STEP_ANIMATIONS);
}

static void start_unseen(fl_loop *loop, void *data) {
    fl_loop_name_work(loop, "start animations");
    fl_document *document = data;
    struct fl_timeline *timeline = document->timeline;
    timeline->is_starting_hidden = false;
    for (size_t i = 0; i < timeline->listed->len; i++) {
        fl_animation *animation = timeline->listed->pdata[i];
        if (!animation->pending)
            continue;
        fl_animation_settle(animation, fl_document_timeline_time(document));
        fl_animation_changed(animation);
        fl_animation_resolve_ready(animation);
    }
}

void fl_timeline_list(fl_animation *animation) {
    fl_document *document = animation->document;
    struct fl_timeline *timeline = document->timeline;
    if (!animation->is_listed) {
        animation->is_listed = true;
        fl_animation_add_duty(animation);
        g_ptr_array_add(timeline->listed, animation);
    }
    fl_request_step(document->loop, FL_STEP_ANIMATIONS);
    if (!animation->pending)
        return;
    fl_request_step(document->loop, FL_STEP_PAINT);
    if (fl_loop_is_hidden(document->loop) && !timeline->is_starting_hidden) { /* no frame will start it */
        timeline->is_starting_hidden = true;
        timeline->hidden_start = fl_post_task(document->loop, FL_SOURCE_DOM, start_unseen, document);
    }
}

void fl_timeline_sync(fl_document *document) {
    struct fl_timeline *timeline = document->timeline;
    if (!timeline || !timeline->listed->len || timeline->styled_time == fl_document_timeline_time(document))
        return;
    timeline->styled_time = timeline->time;
    for (size_t i = 0; i < timeline->listed->len; i++) {
        fl_animation *animation = timeline->listed->pdata[i];
        if (animation->stack && !isnan(animation->start_time) &&
            (fl_effect_now(animation->effect).phase != FL_EFFECT_BEFORE || animation->rate < 0))
            fl_animation_invalidate(animation);
    }
}

/* The time until it needs a frame: 0 if it needs every one, and INFINITY if none. */
static double time_to_frame(const fl_animation *animation) {
    if (!isnan(animation->agreed_start) || fl_animation_has_css_events(animation))
        return 0;
    if (animation->pending || animation->rate == 0 ||
        fl_animation_play_state(animation) != FL_ANIMATION_RUNNING)
        return INFINITY;
    if (!animation->effect)
        return fabs(fl_animation_time(animation) / animation->rate);
    const fl_timing *timing = &animation->effect->timing;
    fl_computed_timing at = fl_effect_now(animation->effect);
    bool forwards = animation->rate > 0;
    double start, end;
    fl_active_interval(timing, &start, &end);
    double next = at.phase == FL_EFFECT_BEFORE  ? (forwards ? start : 0)
                  : at.phase == FL_EFFECT_AFTER ? (forwards ? at.end_time : end)
                                                : (forwards ? end : start);
    if (at.phase == FL_EFFECT_ACTIVE) {
        /* An IntersectionObserver has to follow even what the compositor moves. */
        if (animation->stack && animation->effect->traits && fl_stack_rendered(animation->stack) &&
            (!animation->is_composited || animation->document->observers))
            return 0;
        double boundary = timing->delay + (at.iteration + forwards - timing->iteration_start) * at.duration;
        if (animation->kind == FL_CSS_ANIMATION)
            next = forwards ? fmin(next, boundary) : fmax(next, boundary);
    }
    return fmax((next - at.local_time) / animation->rate, 0);
}

static void wake_up(fl_loop *loop, void *data) {
    fl_loop_name_work(loop, "an animation is due");
    (void)data;
    fl_request_step(loop, FL_STEP_ANIMATIONS);
}

static bool stays_listed(const fl_animation *animation, double wait) {
    return !isinf(wait) || animation->pending || (animation->is_composited && !isnan(animation->start_time));
}

/* Drops those that time will not change, and asks for the next frame that the others need. */
static void schedule(fl_document *document) {
    struct fl_timeline *timeline = document->timeline;
    GPtrArray *listed = timeline->listed;
    double soonest = INFINITY;
    guint kept = 0;
    for (size_t i = 0; i < listed->len; i++) {
        fl_animation *animation = listed->pdata[i];
        double wait = time_to_frame(animation);
        soonest = fmin(soonest, wait);
        if (stays_listed(animation, wait)) {
            listed->pdata[kept++] = animation;
            continue;
        }
        fl_node *origin = animation->kind == FL_CSS_TRANSITION && animation->css.is_owned && !animation->stack
                              ? fl_animation_holder(animation)
                              : NULL;
        if (origin)
            fl_stack_disown(fl_stack_for(origin, animation->css.origin.pseudo), animation, false);
        unlist(animation);
    }
    g_ptr_array_set_size(listed, (gint)kept);
    fl_cancel(document->loop, timeline->wake_up);
    double delay = soonest - WAKE_MARGIN - (fl_to_ms(fl_loop_now(document->loop)) - timeline->time);
    if (delay <= 0)
        fl_request_step(document->loop, FL_STEP_ANIMATIONS);
    else if (!isinf(delay))
        timeline->wake_up =
            fl_post_delayed_task(document->loop, FL_SOURCE_DOM, FL_MS(fmin(delay, 1e12)), wake_up, NULL);
}

/* Marks its target if it shows something new, and tells the metrics. */
static void show(fl_animation *animation) {
    double progress = animation->stack ? fl_effect_now(animation->effect).progress : NAN;
    bool is_same =
        progress == animation->shown_progress || (isnan(progress) && isnan(animation->shown_progress));
    animation->shown_progress = progress;
    if (is_same || !animation->stack)
        return;
    fl_animation_invalidate(animation);
    const fl_node *node = fl_stack_rendered(animation->stack);
    if (node && !animation->is_composited && animation->effect->traits & FL_MOVES)
        fl_node_emit_update(node, FL_UPDATE_BY_CSS);
}

static bool is_eventful(const fl_animation *animation) {
    return fl_animation_has_css_events(animation) ||
           fl_animation_play_state(animation) == FL_ANIMATION_FINISHED;
}

/* Only those with something to tell are put in order, since that means comparing places in the tree. */
static void advance(fl_document *document) {
    const GPtrArray *listed = document->timeline->listed;
    g_autoptr(GPtrArray) eventful = g_ptr_array_new();
    fl_loop_charge(document->loop, FL_COST_ANIMATION, listed->len);
    for (size_t i = 0; i < listed->len; i++) {
        fl_animation *animation = listed->pdata[i];
        if (!isnan(animation->agreed_start)) {
            fl_animation_settle(animation, animation->agreed_start);
            fl_animation_resolve_ready(animation);
        }
        show(animation);
        if (is_eventful(animation))
            g_ptr_array_add(eventful, animation);
    }
    g_ptr_array_sort(eventful, fl_animation_compare_at);
    for (size_t i = 0; i < eventful->len; i++) {
        fl_animation *animation = eventful->pdata[i];
        fl_animation_note_time(animation);
        fl_queue_css_events(animation);
        fl_animation_restack(animation);
        if (animation->is_composited && fl_animation_play_state(animation) == FL_ANIMATION_FINISHED)
            fl_stack_forget_motion(animation->stack);
    }
    g_autoptr(GHashTable) seen = eventful->len ? g_hash_table_new(NULL, NULL) : NULL;
    for (size_t i = 0; i < eventful->len; i++) {
        fl_stack *stack = ((fl_animation *)eventful->pdata[i])->stack;
        if (stack && g_hash_table_add(seen, stack))
            fl_remove_replaced(stack);
    }
}

void fl_update_animations(fl_document *document) {
    struct fl_timeline *timeline = document->timeline;
    timeline->styled_time = timeline->time;
    timeline->is_updating = true;
    advance(document);
    schedule(document);
    fl_microtask_checkpoint(document->loop);
    timeline->is_updating = false;
    fl_send_animation_events(document);
}

/* A blend of matrices has the size of the box in it, which the first style could not know. */
static void correct_for_size(const fl_animation *animation) {
    const fl_node *node = animation->stack ? fl_stack_rendered(animation->stack) : NULL;
    if (node && fl_property_set_has(&animation->effect->properties, FL_CSS_TRANSFORM) &&
        (animation->stack->size.x != node->box.rect.width ||
         animation->stack->size.y != node->box.rect.height))
        fl_animation_invalidate(animation);
}

static bool needs_start_time(const fl_animation *animation) {
    return animation->pending == FL_PLAY_PENDING && isnan(animation->start_time) &&
           isnan(animation->agreed_start);
}

/* Those that start in one frame start together. If the compositor runs any of them, it sets their start time,
 * to its own vsync, and the page learns of it in its next frame. */
void fl_start_pending_animations(fl_document *document) {
    struct fl_timeline *timeline = document->timeline;
    const GPtrArray *listed = timeline->listed;
    bool any_pending = false, waits = false;
    for (size_t i = 0; i < listed->len; i++) {
        const fl_animation *animation = listed->pdata[i];
        if (animation->stack)
            fl_stack_choose_composited(animation->stack);
        any_pending |= animation->pending != FL_NOT_PENDING;
        waits |= needs_start_time(animation) && animation->is_composited;
    }
    if (!any_pending)
        return;
    double agreed = fmax(timeline->time, to_timeline(document->loop, fl_vsync_from_now(document->loop, 0)));
    for (size_t i = 0; i < listed->len; i++) {
        fl_animation *animation = listed->pdata[i];
        if (!animation->pending || !isnan(animation->agreed_start))
            continue;
        if (waits && needs_start_time(animation)) {
            animation->agreed_start = agreed;
        } else {
            fl_animation_settle(animation, timeline->time);
            fl_animation_ready_in_task(animation);
        }
        fl_animation_restack(animation);
        if (animation->is_composited) /* a hit test may have painted it with a guess at its start */
            fl_stack_forget_motion(animation->stack);
        show(animation);
        correct_for_size(animation);
    }
    fl_request_step(document->loop, FL_STEP_ANIMATIONS);
    fl_document_flush(document);
}
