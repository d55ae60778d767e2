/* The animations on each element, and what they do to its style. */
#include "animation/model.h"

fl_stack *fl_stack_find(const fl_node *node) {
    const fl_node *element = fl_node_owner(node);
    return element && element->animations ? element->animations->stacks[node->pseudo] : NULL;
}

fl_stack *fl_stack_for(fl_node *element, fl_pseudo pseudo) {
    if (!element->animations)
        element->animations = g_new0(struct fl_element_animations, 1);
    fl_stack **stack = &element->animations->stacks[pseudo];
    if (!*stack) {
        *stack = g_new(fl_stack, 1);
        **stack = (fl_stack){element, pseudo, .applied = g_ptr_array_new(), .owned = g_ptr_array_new()};
    }
    return *stack;
}

fl_node *fl_stack_rendered(const fl_stack *stack) {
    return fl_rendered_part(stack->element, stack->pseudo);
}

void fl_animation_invalidate(const fl_animation *animation) {
    fl_node *node = animation && animation->stack ? fl_stack_rendered(animation->stack) : NULL;
    if (node && animation->effect->traits && node != node->document->timeline->restyling)
        fl_node_invalidate(node, FL_DIRTY_ANIMATION);
}

void fl_animation_unstack(fl_animation *animation) {
    fl_stack *stack = animation->stack;
    if (!stack)
        return;
    fl_animation_invalidate(animation);
    fl_stack_forget_motion(stack);
    g_ptr_array_remove(stack->applied, animation);
    animation->stack = NULL;
    animation->is_composited = false;
    fl_animation_signal_to(animation, FL_SIGNAL_NEED);
    fl_animation_release(animation);
}

void fl_animation_restack(fl_animation *animation) {
    fl_node *element = fl_animation_is_relevant(animation) ? fl_effect_target(animation->effect) : NULL;
    fl_stack *stack = element ? fl_stack_for(element, animation->effect->target.pseudo) : NULL;
    if (stack == animation->stack)
        return;
    fl_animation_unstack(animation);
    if (!stack)
        return;
    guint place = stack->applied->len;
    while (place && fl_animation_compare(stack->applied->pdata[place - 1], animation) > 0)
        place--;
    g_ptr_array_insert(stack->applied, (gint)place, fl_animation_retain(animation));
    animation->stack = stack;
    animation->effect->tracks_are_stale = true;
    fl_animation_invalidate(animation);
    fl_stack_forget_motion(stack);
    fl_animation_signal_to(animation, FL_SIGNAL_NEED);
}

fl_animation *fl_stack_adopt(fl_node *node, fl_animation_kind kind, fl_value name) {
    fl_stack *stack = fl_stack_for(fl_node_owner(node), node->pseudo);
    fl_effect *effect = fl_effect_create(stack->element->document);
    effect->target = (fl_styleable){stack->element->serial, stack->pseudo};
    fl_animation *animation = fl_animation_create(effect->document, effect);
    fl_effect_release(effect);
    animation->kind = kind;
    animation->css = (fl_css_part){.origin = animation->effect->target, .is_owned = true, .name = name};
    g_ptr_array_add(stack->owned, animation);
    return animation;
}

void fl_stack_disown(fl_stack *stack, fl_animation *animation, bool cancel) {
    g_ptr_array_remove(stack->owned, animation);
    if (cancel)
        fl_animation_cancel(animation);
    animation->css.is_owned = false;
    fl_animation_signal_to(animation, FL_SIGNAL_NEED);
    fl_animation_release(animation);
}

bool fl_animations_concern(const fl_node *element, const fl_style *base) {
    const fl_stack *stack = fl_stack_find(element);
    return (stack && (stack->applied->len || stack->owned->len)) || fl_style_has_transitions(base) ||
           fl_style_names_animations(base);
}

void fl_animations_note_style(fl_node *element, const fl_style *before, const fl_style *after,
                              bool is_event) {
    struct fl_timeline *timeline = element->document->timeline;
    fl_stack *stack = fl_stack_find(element);
    timeline->restyling = element;
    for (size_t i = 0; stack && i < stack->applied->len; i++) {
        fl_animation *animation = stack->applied->pdata[i];
        animation->effect->tracks_are_stale |= !animation->effect->is_computed;
        if (!before)
            fl_timeline_list(animation);
    }
    if (is_event && (stack || fl_style_names_animations(after)))
        fl_update_css_animations(element, after);
    if (before)
        fl_update_transitions(element, before, after, is_event);
    timeline->restyling = NULL;
}

/* As in Chromium, animations override transitions, but only transitions override what is !important. */
static void apply(const fl_animation *animation, const fl_node *node, fl_style *style) {
    fl_computed_timing at = fl_effect_now(animation->effect);
    const GArray *tracks = animation->effect->tracks;
    bool is_transition = animation->kind == FL_CSS_TRANSITION && animation->css.is_owned;
    for (size_t i = 0; !isnan(at.progress) && i < tracks->len; i++) {
        const fl_track *track = &g_array_index(tracks, fl_track, i);
        fl_blend_context context = fl_blend_context_of(node, style);
        if (is_transition || !style->important[track->property])
            fl_track_apply(track, &at, &context, &style->of[track->property]);
    }
}

void fl_animations_apply(fl_node *element, const fl_style *base, fl_style *style) {
    fl_stack *stack = fl_stack_find(element);
    if (!stack)
        return;
    bool has_changed = false;
    for (size_t i = 0; i < stack->applied->len; i++) {
        fl_animation *animation = stack->applied->pdata[i];
        has_changed |= fl_effect_update_tracks(animation->effect, element, base);
        apply(animation, element, style);
    }
    for (fl_property property = FL_CSS_OPACITY; property <= FL_CSS_SCALE; property++) {
        has_changed |= stack->important[property - FL_CSS_OPACITY] != base->important[property];
        stack->important[property - FL_CSS_OPACITY] = base->important[property];
    }
    stack->size = (fl_point){element->box.rect.width, element->box.rect.height};
    if (has_changed)
        fl_stack_forget_motion(stack);
}

void fl_animations_drop(fl_node *element) {
    fl_stack *stack = fl_stack_find(element);
    if (!stack || !element->document->timeline)
        return;
    const fl_node *outer = element->document->timeline->restyling;
    element->document->timeline->restyling = element;
    g_ptr_array_sort(stack->owned, fl_animation_compare_at);
    while (stack->owned->len)
        fl_stack_disown(stack, stack->owned->pdata[0], true);
    for (size_t i = 0; i < stack->applied->len; i++)
        fl_timeline_list(stack->applied->pdata[i]);
    fl_stack_forget_motion(stack);
    element->document->timeline->restyling = outer;
}

/* A script's collector may be at work, so no watcher is told. */
static void free_stack(fl_stack *stack) {
    for (size_t i = 0; i < stack->applied->len; i++) {
        fl_animation *animation = stack->applied->pdata[i];
        animation->stack = NULL;
        animation->is_composited = false;
        fl_animation_release(animation);
    }
    for (size_t i = 0; i < stack->owned->len; i++) {
        fl_animation *animation = stack->owned->pdata[i];
        animation->css.is_owned = false;
        fl_animation_release(animation);
    }
    g_ptr_array_unref(stack->applied);
    g_ptr_array_unref(stack->owned);
    fl_motion_release(stack->motion);
    g_free(stack);
}

void fl_animations_release_node(fl_node *element) {
    for (size_t pseudo = 0; element->animations && pseudo <= FL_NO_PSEUDO; pseudo++)
        if (element->animations->stacks[pseudo])
            free_stack(element->animations->stacks[pseudo]);
    g_free(element->animations);
}
