/* Finished animations that later ones hide, and keeping what they showed.
 * https://drafts.csswg.org/web-animations-1/#replacing-animations */
#include "animation/model.h"
#include "frameloop/css.h"

#include <stdlib.h>

static bool is_replaceable(const fl_animation *animation) {
    return !animation->css.is_owned && fl_animation_play_state(animation) == FL_ANIMATION_FINISHED &&
           !isnan(fl_effect_now(animation->effect).progress);
}

static void remove_replaced(fl_animation *animation) {
    if (animation->replace_state != FL_REPLACE_ACTIVE)
        return;
    animation->replace_state = FL_REPLACE_REMOVED;
    fl_queue_playback_event(animation, "remove");
    fl_animation_unstack(animation);
}

void fl_remove_replaced(fl_stack *stack) {
    fl_property_set covered = {0};
    g_autoptr(GPtrArray) replaced = g_ptr_array_new();
    for (size_t i = stack->applied->len; i-- > 0;) {
        fl_animation *animation = stack->applied->pdata[i];
        if (!is_replaceable(animation))
            continue;
        uint64_t showing = 0;
        for (size_t word = 0; word < FL_COUNT_OF(covered.words); word++) {
            showing |= animation->effect->properties.words[word] & ~covered.words[word];
            covered.words[word] |= animation->effect->properties.words[word];
        }
        if (!showing && animation->replace_state == FL_REPLACE_ACTIVE)
            g_ptr_array_add(replaced, animation);
    }
    for (size_t i = replaced->len; i-- > 0;)
        fl_animation_in_microtask(replaced->pdata[i], remove_replaced);
}

void fl_animation_persist(fl_animation *animation) {
    animation->replace_state = FL_REPLACE_PERSISTED;
    fl_animation_changed(animation);
}

/* The value with this animation and those below it. Its very end counts, even if it does not fill. */
static char *committed_text(const fl_animation *animation, fl_property property, const fl_node *target) {
    const fl_stack *stack = fl_stack_find(target);
    fl_value value = fl_value_retain(fl_base_style(target)->of[property]);
    for (size_t i = 0; stack && i < stack->applied->len; i++) {
        const fl_animation *lower = stack->applied->pdata[i];
        fl_computed_timing at = fl_effect_now(lower->effect);
        if (fl_animation_compare(lower, animation) < 0)
            fl_effect_apply_to(lower->effect, &at, target, fl_base_style(target), property, &value);
    }
    fl_effect *effect = animation->effect;
    fl_timing timing = effect->timing;
    double start, end, time = fl_animation_time(animation);
    fl_active_interval(&timing, &start, &end);
    timing.fill =
        time > start - FL_TIME_TOLERANCE && time < end + FL_TIME_TOLERANCE ? FL_FILL_BOTH : timing.fill;
    fl_computed_timing at = fl_compute_timing(&timing, &effect->easing, time, animation->rate < 0);
    fl_effect_apply_to(effect, &at, target, fl_base_style(target), property, &value);
    char *text = fl_serialize_value(property, &value);
    fl_value_release(value);
    return text;
}

fl_status fl_animation_commit_styles(fl_animation *animation) {
    fl_effect *effect = animation->effect;
    if (!effect || !fl_effect_target(effect))
        return FL_OK;
    if (effect->target.pseudo != FL_NO_PSEUDO)
        return FL_ERROR_UNSUPPORTED;
    fl_update_style(animation->document);
    fl_node *target = fl_effect_rendered_target(effect);
    if (!target)
        return FL_ERROR_ARGUMENT;
    effect->tracks_are_stale |= !animation->stack;
    fl_property properties[FL_PROPERTY_COUNT];
    size_t count = 0;
    for (fl_property property = 0; property < FL_PROPERTY_COUNT; property++)
        if (fl_property_set_has(&effect->properties, property))
            properties[count++] = property;
    qsort(properties, count, sizeof *properties, fl_compare_property_names);
    for (size_t i = 0; i < count; i++) {
        g_autofree char *text = committed_text(animation, properties[i], target);
        fl_inline_style_set(target, fl_css_name_at((int)properties[i]), text, false);
    }
    return FL_OK;
}
