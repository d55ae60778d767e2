/* Animation events, which wait for the next frame. They go out in the order in which they were queued, as
 * Chromium's do; the standard would sort them by the times at which they fell due. */
#include "animation/model.h"

typedef struct {
    const char *type;
    fl_animation *animation;
    fl_node *element; /* NULL: it goes to the animation */
    bool is_pinned;
    fl_animation_event detail;
} queued_event;

static void clear_event(void *data) {
    const queued_event *event = data;
    if (event->is_pinned)
        fl_node_pin(event->element, false);
    fl_node_release(event->element);
    fl_animation_end_duty(event->animation);
}

GArray *fl_animation_events_create(void) {
    GArray *events = g_array_new(false, false, sizeof(queued_event));
    g_array_set_clear_func(events, clear_event);
    return events;
}

static void queue(queued_event event) {
    fl_document *document = event.animation->document;
    fl_animation_add_duty(event.animation);
    g_array_append_val(document->timeline->events, event);
    if (document->timeline->is_updating)
        return;
    fl_request_step(document->loop, FL_STEP_ANIMATIONS);
    fl_request_step(document->loop, FL_STEP_FRAME_CALLBACKS); /* its listeners may request one */
}

/* Like Chromium, it misses a listener that is added later. */
void fl_queue_playback_event(fl_animation *animation, const char *type) {
    if (fl_target_has_listener(&animation->target, type))
        queue((queued_event){.type = type,
                             .animation = animation,
                             .detail = {.kind = FL_SCRIPT_ANIMATION,
                                        .current_time = fl_animation_time(animation),
                                        .timeline_time = fl_document_timeline_time(animation->document)}});
}

static void queue_css(fl_animation *animation, const char *type, double elapsed) {
    fl_node *element = fl_document_find(animation->document, animation->css.origin.element);
    if (!element)
        return;
    const char *pseudo = fl_pseudo_name(animation->css.origin.pseudo);
    bool is_pinned = element->target.wrapper != NULL; /* its listeners must outlive its removal */
    if (is_pinned)
        fl_node_pin(element, true);
    queue((queued_event){.type = type,
                         .animation = animation,
                         .element = fl_node_retain(element),
                         .is_pinned = is_pinned,
                         .detail = {animation->kind, fl_animation_name(animation), pseudo ? pseudo : "",
                                    .elapsed_time = elapsed}});
}

/* A CSS animation says nothing until it has started or been paused. */
static bool may_tell(const fl_animation *animation) {
    return animation->kind != FL_SCRIPT_ANIMATION && animation->effect &&
           (!isnan(animation->start_time) || fl_animation_play_state(animation) == FL_ANIMATION_PAUSED);
}

static bool has_news(const fl_animation *animation, const fl_computed_timing *at) {
    return at->phase != animation->css.last_phase ||
           (at->phase == FL_EFFECT_ACTIVE && at->iteration != animation->css.last_iteration);
}

bool fl_animation_has_css_events(const fl_animation *animation) {
    if (!may_tell(animation))
        return false;
    fl_computed_timing at = fl_effect_now(animation->effect);
    return has_news(animation, &at);
}

static double within_active(const fl_computed_timing *at, double time) {
    return fmax(fmin(time, at->active_duration), 0);
}

/* https://drafts.csswg.org/css-animations-2/#event-dispatch */
static void queue_phase_events(fl_animation *animation, const fl_computed_timing *at) {
    const fl_timing *timing = &animation->effect->timing;
    bool is_transition = animation->kind == FL_CSS_TRANSITION;
    double start = within_active(at, -timing->delay), end = within_active(at, at->end_time - timing->delay);
    fl_effect_phase last = animation->css.last_phase;
    if (is_transition && last == FL_EFFECT_IDLE)
        queue_css(animation, "transitionrun", start);
    last = last == FL_EFFECT_IDLE ? FL_EFFECT_BEFORE : last;
    if (last != at->phase && last != FL_EFFECT_ACTIVE)
        queue_css(animation, is_transition ? "transitionstart" : "animationstart",
                  last == FL_EFFECT_AFTER ? end : start);
    if (last != at->phase && at->phase != FL_EFFECT_ACTIVE)
        queue_css(animation, is_transition ? "transitionend" : "animationend",
                  at->phase == FL_EFFECT_AFTER ? end : start);
    /* One event stands for all the iterations since the last frame, with the time of the last boundary. */
    if (last == FL_EFFECT_ACTIVE && last == at->phase && !is_transition) {
        double boundary = at->iteration + (at->iteration < animation->css.last_iteration);
        queue_css(animation, "animationiteration", (boundary - timing->iteration_start) * at->duration);
    }
    animation->css.last_phase = at->phase;
    animation->css.last_iteration = at->iteration;
}

void fl_queue_css_events(fl_animation *animation) {
    if (!fl_animation_has_css_events(animation))
        return;
    fl_computed_timing at = fl_effect_now(animation->effect);
    queue_phase_events(animation, &at);
}

void fl_queue_first_events(fl_animation *transition) {
    fl_computed_timing at = fl_effect_now(transition->effect);
    if (fl_loop_profile(transition->document->loop)->late_transition_start)
        at.phase = FL_EFFECT_BEFORE;
    queue_phase_events(transition, &at);
}

void fl_queue_css_cancel(fl_animation *animation, double time) {
    fl_effect_phase last = animation->css.last_phase;
    animation->css.last_phase = FL_EFFECT_IDLE;
    if (last == FL_EFFECT_IDLE || last == FL_EFFECT_AFTER || !animation->effect)
        return;
    fl_computed_timing at = fl_effect_now(animation->effect);
    queue_css(animation, animation->kind == FL_CSS_TRANSITION ? "transitioncancel" : "animationcancel",
              within_active(&at, time - animation->effect->timing.delay));
}

void fl_send_animation_events(fl_document *document) {
    if (!document->timeline->events->len)
        return;
    g_autoptr(GArray) events = document->timeline->events;
    document->timeline->events = fl_animation_events_create();
    for (size_t i = 0; i < events->len && !fl_loop_is_stopped(document->loop); i++) {
        const queued_event *queued = &g_array_index(events, queued_event, i);
        fl_dom_event event = {.type = queued->type,
                              .family = FL_ANIMATION_EVENT,
                              .detail = &queued->detail,
                              .bubbles = queued->element != NULL,
                              .cancelable = queued->element != NULL,
                              .from_loop = true};
        if (queued->element)
            fl_document_dispatch(document, queued->element, &event);
        else
            fl_dispatch(document->loop, (fl_target *[]){&queued->animation->target}, 1, &event);
    }
}
