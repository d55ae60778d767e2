/* Which animations the compositor runs, and the copy of them that it samples. */
#include "animation/model.h"

#include <stdatomic.h>

enum { OPACITY, TRANSFORM, VALUE_COUNT = TRANSFORM + FL_TRANSFORM_PROPERTIES };
_Static_assert(FL_CSS_OPACITY + TRANSFORM == FL_CSS_TRANSFORM, "opacity comes just before the transforms");

typedef struct {
    fl_timing timing;
    fl_value easing;
    double start_time, rate;
    GArray *tracks;
} mover;

/* Its values share nothing with the page's, whose counts are not atomic. Sampling changes their own counts,
 * and so takes the lock. */
struct fl_motion {
    atomic_uint references;
    GMutex lock;
    fl_blend_context context;
    fl_value underlying[VALUE_COUNT];
    fl_time start, end;
    size_t count;
    mover movers[];
};

void fl_stack_forget_motion(fl_stack *stack) {
    stack->is_stale = true;
    fl_node *node = fl_stack_rendered(stack);
    bool may_move = stack->motion != NULL;
    for (size_t i = 0; node && !may_move && i < stack->applied->len; i++)
        may_move = ((fl_animation *)stack->applied->pdata[i])->effect->traits & FL_REDO_COMPOSITE;
    g_clear_pointer(&stack->motion, fl_motion_release);
    if (node && may_move)
        fl_node_invalidate(node, FL_DIRTY_COMPOSITE);
}

static bool is_compositable(const fl_track *track, const fl_animation *animation, const fl_node *node) {
    if (track->property < FL_CSS_OPACITY || track->property > FL_CSS_SCALE)
        return false;
    for (size_t i = 0; i < track->stops->len; i++)
        if (g_array_index(track->stops, fl_track_stop, i).composite >= FL_COMPOSITE_ADD)
            return false;
    return (track->property == FL_CSS_OPACITY || !node->box.is_inline) &&
           (animation->kind == FL_CSS_TRANSITION ||
            !animation->stack->important[track->property - FL_CSS_OPACITY]);
}

static bool needs_underlying(const fl_track *track) {
    return !g_array_index(track->stops, fl_track_stop, 0).composite ||
           !g_array_index(track->stops, fl_track_stop, track->stops->len - 1).composite;
}

/* How many animations of the stack have a property. */
typedef struct {
    size_t all, running;
    const fl_animation *top;
} contest;

/* As in Chromium, it is all of an animation or none of it, and it may share a property only with those that
 * stand still and that it hides. */
static bool can_composite(const fl_animation *animation, const fl_node *node, const contest *contests) {
    const GArray *tracks = animation->effect->tracks;
    if (!node || !tracks || !tracks->len || animation->rate == 0 || animation->pending_rate == 0 ||
        fl_active_duration(&animation->effect->timing) == 0 || animation->effect->timing.end_delay != 0 ||
        fl_animation_play_state(animation) != FL_ANIMATION_RUNNING)
        return false;
    for (size_t i = 0; i < tracks->len; i++) {
        const fl_track *track = &g_array_index(tracks, fl_track, i);
        if (!is_compositable(track, animation, node))
            return false;
        const contest *rivals = &contests[track->property - FL_CSS_OPACITY];
        if (rivals->top != animation || rivals->running > 1 || (rivals->all > 1 && needs_underlying(track)))
            return false;
    }
    return true;
}

void fl_stack_choose_composited(fl_stack *stack) {
    if (!stack->is_stale)
        return;
    stack->is_stale = false;
    contest contests[VALUE_COUNT] = {0};
    for (size_t i = 0; i < stack->applied->len; i++) {
        const fl_animation *animation = stack->applied->pdata[i];
        for (fl_property property = FL_CSS_OPACITY; property <= FL_CSS_SCALE; property++) {
            if (!fl_property_set_has(&animation->effect->properties, property))
                continue;
            contest *rivals = &contests[property - FL_CSS_OPACITY];
            rivals->all++;
            rivals->running += fl_animation_play_state(animation) == FL_ANIMATION_RUNNING;
            rivals->top = animation;
        }
    }
    for (size_t i = 0; i < stack->applied->len; i++) {
        fl_animation *animation = stack->applied->pdata[i];
        bool was_composited = animation->is_composited;
        animation->is_composited = can_composite(animation, fl_stack_rendered(stack), contests);
        if (was_composited && !animation->is_composited &&
            fl_animation_play_state(animation) == FL_ANIMATION_RUNNING)
            fl_timeline_list(animation);
    }
}

static fl_value copy_value(const fl_value *value, const void *unused) {
    return fl_value_has_list(value) ? fl_value_map(value, copy_value, unused) : *value;
}

static GArray *copy_tracks(const GArray *tracks) {
    GArray *copies = fl_tracks_create();
    for (size_t i = 0; i < tracks->len; i++) {
        const fl_track *track = &g_array_index(tracks, fl_track, i);
        GArray *stops = fl_tracks_add(copies, track->property)->stops;
        for (size_t j = 0; j < track->stops->len; j++) {
            fl_track_stop stop = g_array_index(track->stops, fl_track_stop, j);
            stop.value = copy_value(&stop.value, NULL);
            stop.easing = copy_value(&stop.easing, NULL);
            g_array_append_val(stops, stop);
        }
    }
    return copies;
}

static fl_time to_loop_time(double ms) {
    return ms > 1e12 ? FL_NEVER : FL_MS(fmax(ms, 0));
}

static void add_mover(fl_motion *motion, const fl_animation *animation) {
    const fl_effect *effect = animation->effect;
    mover *added = &motion->movers[motion->count++];
    *added = (mover){effect->timing, copy_value(&effect->easing, NULL), animation->start_time,
                     animation->rate, copy_tracks(effect->tracks)};
    if (isnan(added->start_time)) {
        added->rate = isnan(animation->pending_rate) ? animation->rate : animation->pending_rate;
        added->start_time = fmax(animation->agreed_start, animation->document->timeline->time) -
                            animation->hold_time / added->rate;
    }
    /* It holds its last value until the page has caught up, so that nothing flashes back in between. */
    fl_fill beyond = added->rate > 0 ? FL_FILL_FORWARDS : FL_FILL_BACKWARDS;
    added->timing.fill =
        effect->timing.fill <= FL_FILL_NONE || effect->timing.fill == beyond ? beyond : FL_FILL_BOTH;
    double start, end;
    fl_active_interval(&added->timing, &start, &end);
    start = added->start_time + start / added->rate;
    end = added->start_time + end / added->rate;
    motion->start = MIN(motion->start, to_loop_time(fmin(start, end)));
    motion->end = MAX(motion->end, to_loop_time(fmax(start, end)));
}

/* What the movers start from: the base value of what they animate, and the present value of the rest. */
static size_t find_underlying(const fl_stack *stack, const fl_node *node, const fl_value **values) {
    size_t movers = 0;
    for (size_t i = 0; i < VALUE_COUNT; i++)
        values[i] = &node->style->of[FL_CSS_OPACITY + i];
    for (size_t i = 0; i < stack->applied->len; i++) {
        const fl_animation *animation = stack->applied->pdata[i];
        movers += animation->is_composited;
        for (size_t j = 0; animation->is_composited && j < animation->effect->tracks->len; j++) {
            fl_property property = g_array_index(animation->effect->tracks, fl_track, j).property;
            values[property - FL_CSS_OPACITY] = &fl_base_style(node)->of[property];
        }
    }
    return movers;
}

static bool still_holds(const fl_motion *motion, const fl_node *node, const fl_value *const *underlying) {
    bool holds = motion && motion->context.width == node->box.rect.width &&
                 motion->context.height == node->box.rect.height;
    for (size_t i = 0; holds && i < VALUE_COUNT; i++)
        holds = fl_value_equals(&motion->underlying[i], underlying[i]);
    return holds;
}

static fl_motion *retain(fl_motion *motion) {
    atomic_fetch_add(&motion->references, 1);
    return motion;
}

fl_motion *fl_element_motion(fl_node *element) {
    fl_stack *stack = fl_stack_find(element);
    if (!stack || !stack->applied->len)
        return NULL;
    fl_stack_choose_composited(stack);
    const fl_value *underlying[VALUE_COUNT];
    size_t count = find_underlying(stack, element, underlying);
    if (!count || still_holds(stack->motion, element, underlying))
        return count ? retain(stack->motion) : NULL;
    fl_motion *motion = g_malloc0(sizeof *motion + count * sizeof(mover));
    atomic_init(&motion->references, 1);
    g_mutex_init(&motion->lock);
    motion->context = fl_blend_context_of(element, element->style);
    motion->start = FL_NEVER;
    for (size_t i = 0; i < VALUE_COUNT; i++)
        motion->underlying[i] = copy_value(underlying[i], NULL);
    for (size_t i = 0; i < stack->applied->len; i++)
        if (((fl_animation *)stack->applied->pdata[i])->is_composited)
            add_mover(motion, stack->applied->pdata[i]);
    fl_motion_release(stack->motion);
    stack->motion = motion;
    return retain(motion);
}

void fl_motion_release(fl_motion *motion) {
    if (!motion || atomic_fetch_sub(&motion->references, 1) > 1)
        return;
    for (size_t i = 0; i < VALUE_COUNT; i++)
        fl_value_release(motion->underlying[i]);
    for (size_t i = 0; i < motion->count; i++) {
        fl_value_release(motion->movers[i].easing);
        g_array_unref(motion->movers[i].tracks);
    }
    g_mutex_clear(&motion->lock);
    g_free(motion);
}

void fl_motion_sample(const fl_motion *motion, fl_time time, cairo_matrix_t *transform, float *opacity) {
    GMutex *lock = (GMutex *)&motion->lock;
    g_mutex_lock(lock);
    fl_value values[VALUE_COUNT];
    for (size_t i = 0; i < VALUE_COUNT; i++)
        values[i] = fl_value_retain(motion->underlying[i]);
    for (const mover *each = motion->movers; each < motion->movers + motion->count; each++) {
        fl_computed_timing at = fl_compute_timing(
            &each->timing, &each->easing, (fl_to_ms(time) - each->start_time) * each->rate, each->rate < 0);
        for (size_t i = 0; !isnan(at.progress) && i < each->tracks->len; i++) {
            const fl_track *track = &g_array_index(each->tracks, fl_track, i);
            fl_track_apply(track, &at, &motion->context, &values[track->property - FL_CSS_OPACITY]);
        }
    }
    *transform = fl_box_transform(&values[TRANSFORM], motion->context.width, motion->context.height);
    *opacity = values[OPACITY].number;
    for (size_t i = 0; i < VALUE_COUNT; i++)
        fl_value_release(values[i]);
    g_mutex_unlock(lock);
}

void fl_motion_span(const fl_motion *motion, fl_time *start, fl_time *end) {
    *start = motion->start;
    *end = motion->end;
}
