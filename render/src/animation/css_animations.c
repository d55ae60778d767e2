/* Keeps an element's CSS animations in step with its style. https://drafts.csswg.org/css-animations-2/ */
#include "animation/model.h"

bool fl_style_names_animations(const fl_style *style) {
    const fl_value_list *names = style->of[FL_CSS_ANIMATION_NAME].list;
    return names->count > 1 || names->items[0].type == FL_VALUE_STRING;
}

static int compare_offsets(const void *a, const void *b) {
    double first = (*(const fl_css_keyframe *const *)a)->offset,
           second = (*(const fl_css_keyframe *const *)b)->offset;
    return (first > second) - (first < second);
}

static const fl_value *easing_of(const fl_css_keyframe *rule, const fl_value *usual) {
    for (size_t i = rule->count; i-- > 0;)
        if (rule->declarations[i].property == FL_CSS_ANIMATION_TIMING_FUNCTION &&
            rule->declarations[i].value.type == FL_VALUE_LIST)
            return &rule->declarations[i].value.list->items[0];
    return usual;
}

static void remove_longhand(fl_parsed_keyframe *keyframe, fl_property property) {
    for (guint i = keyframe->longhands->len; i-- > 0;)
        if (g_array_index(keyframe->longhands, fl_declaration, i).property == property)
            g_array_remove_index(keyframe->longhands, i);
}

/* Rules with one offset cascade, and become one keyframe if their easing is the same too. */
static GArray *read_keyframes(const fl_css_keyframe *rules, size_t count, const fl_value *usual_easing) {
    g_autoptr(GPtrArray) sorted = g_ptr_array_sized_new((guint)count);
    for (size_t i = 0; i < count; i++)
        g_ptr_array_add(sorted, (void *)&rules[i]);
    g_ptr_array_sort(sorted, compare_offsets);
    GArray *keyframes = fl_keyframes_create();
    guint holders[FL_PROPERTY_COUNT] = {0}; /* the last keyframe with each property, from 1 */
    fl_parsed_keyframe *last = NULL;
    for (size_t i = 0; i < count; i++) {
        const fl_css_keyframe *rule = sorted->pdata[i];
        const fl_value *easing = easing_of(rule, usual_easing);
        if (!last || last->offset != rule->offset || !fl_value_equals(&last->easing, easing))
            last = fl_keyframes_add(keyframes, rule->offset, fl_value_retain(*easing));
        for (size_t j = 0; j < rule->count; j++) {
            guint *holder = &holders[rule->declarations[j].property];
            fl_parsed_keyframe *earlier =
                *holder ? &g_array_index(keyframes, fl_parsed_keyframe, *holder - 1) : NULL;
            if (earlier && earlier->offset == rule->offset)
                remove_longhand(earlier, rule->declarations[j].property);
            fl_keyframe_put(last, &rule->declarations[j]);
            *holder = keyframes->len;
        }
    }
    return keyframes;
}

/* Browsers ignore those from will-change on too. */
static void warn_of_ignored(const fl_node *node, const fl_css_keyframe *rules, size_t count) {
    for (size_t rule = 0; rule < count; rule++)
        for (size_t i = 0; i < rules[rule].count; i++) {
            fl_property property = rules[rule].declarations[i].property;
            if (property < FL_CSS_WILL_CHANGE && fl_properties[property].traits & FL_NOT_ANIMATED)
                fl_document_warn(node->document, fl_node_origin(fl_node_owner(node)),
                                 "animating %s is not supported", fl_properties[property].name);
        }
}

static void update_keyframes(fl_animation *animation, const fl_style *style) {
    fl_effect *effect = animation->effect;
    const fl_css_keyframe *rules;
    size_t count;
    if (!effect->is_from_sheet ||
        !fl_find_keyframes(effect->document, fl_animation_name(animation), &rules, &count))
        return;
    const fl_value *easing = fl_style_item(style, FL_CSS_ANIMATION_TIMING_FUNCTION, animation->css.rank);
    g_autoptr(GArray) keyframes = read_keyframes(rules, count, easing);
    if (fl_keyframes_equal(keyframes, effect->keyframes) && fl_value_equals(easing, &effect->implicit_easing))
        return;
    fl_value_replace(&effect->implicit_easing, fl_value_retain(*easing));
    fl_effect_take_keyframes(effect, g_steal_pointer(&keyframes));
}

static fl_timing timing_in(const fl_style *style, size_t index) {
    static const fl_fill fills[] = {[FL_KEY_NONE] = FL_FILL_NONE,
                                    [FL_KEY_FORWARDS] = FL_FILL_FORWARDS,
                                    [FL_KEY_BACKWARDS] = FL_FILL_BACKWARDS,
                                    [FL_KEY_BOTH] = FL_FILL_BOTH};
    static const fl_direction directions[] = {[FL_KEY_NORMAL] = FL_PLAY_NORMAL,
                                              [FL_KEY_REVERSE] = FL_PLAY_REVERSE,
                                              [FL_KEY_ALTERNATE] = FL_PLAY_ALTERNATE,
                                              [FL_KEY_ALTERNATE_REVERSE] = FL_PLAY_ALTERNATE_REVERSE};
    const fl_value *count = fl_style_item(style, FL_CSS_ANIMATION_ITERATION_COUNT, index);
    return (fl_timing){
        .duration = fl_time_of(fl_style_item(style, FL_CSS_ANIMATION_DURATION, index)),
        .delay = fl_time_of(fl_style_item(style, FL_CSS_ANIMATION_DELAY, index)),
        .iterations = count->type == FL_VALUE_KEYWORD ? INFINITY : round(count->number * 1e5) / 1e5,
        .fill = fills[fl_style_item(style, FL_CSS_ANIMATION_FILL_MODE, index)->keyword],
        .direction = directions[fl_style_item(style, FL_CSS_ANIMATION_DIRECTION, index)->keyword]};
}

/* What a script has changed with updateTiming() stays as it is. */
static void update_timing(fl_animation *animation, const fl_style *style) {
    fl_effect *effect = animation->effect;
    fl_timing old = animation->css.timing, new = timing_in(style, animation->css.rank),
              merged = effect->timing;
    bool has_changed = false;
#define FOLLOW(member)                                             \
    if (new.member != old.member && merged.member == old.member) { \
        merged.member = new.member;                                \
        has_changed = true;                                        \
    }
    FOLLOW(duration)
    FOLLOW(delay)
    FOLLOW(iterations)
    FOLLOW(fill)
    FOLLOW(direction)
#undef FOLLOW
    animation->css.timing = new;
    if (has_changed)
        fl_effect_take_timing(effect, merged, fl_value_retain(effect->easing));
}

static void update(fl_animation *animation, const fl_style *style, bool is_new) {
    if (is_new) {
        animation->effect->is_from_sheet = true;
        animation->effect->timing = animation->css.timing = timing_in(style, animation->css.rank);
    }
    if (animation->effect) {
        update_keyframes(animation, style);
        update_timing(animation, style);
    }
    bool is_paused =
        fl_style_item(style, FL_CSS_ANIMATION_PLAY_STATE, animation->css.rank)->keyword == FL_KEY_PAUSED;
    bool follows = is_new || (is_paused != animation->css.is_paused && !animation->css.ignores_play_state &&
                              fl_animation_play_state(animation) != FL_ANIMATION_IDLE);
    animation->css.is_paused = is_paused;
    if (follows && is_paused)
        fl_animation_suspend(animation);
    else if (follows)
        fl_animation_resume(animation);
}

/* Gives each name, from the last, the last animation that has it and is not yet taken. The rest are
 * cancelled. */
static void match(fl_stack *stack, const fl_value_list *names, fl_animation **matched) {
    g_autoptr(GPtrArray) left = g_ptr_array_new();
    for (size_t i = 0; i < stack->owned->len; i++)
        if (((fl_animation *)stack->owned->pdata[i])->kind == FL_CSS_ANIMATION)
            g_ptr_array_add(left, stack->owned->pdata[i]);
    g_ptr_array_sort(left, fl_animation_compare_at);
    for (size_t i = names->count; i-- > 0;)
        for (guint j = left->len; !matched[i] && j-- > 0;) {
            const fl_animation *candidate = left->pdata[j];
            const fl_css_keyframe *rules;
            size_t count;
            if (fl_value_equals(&candidate->css.name, &names->items[i]) &&
                fl_find_keyframes(candidate->document, fl_animation_name(candidate), &rules, &count))
                matched[i] = g_ptr_array_remove_index(left, j);
        }
    for (size_t i = 0; i < left->len; i++)
        fl_stack_disown(stack, left->pdata[i], true);
}

void fl_update_css_animations(fl_node *node, const fl_style *style) {
    const fl_value_list *names = style->of[FL_CSS_ANIMATION_NAME].list;
    fl_animation **matched = g_new0(fl_animation *, names->count);
    fl_stack *stack = fl_stack_find(node);
    if (stack)
        match(stack, names, matched);
    bool has_moved = false;
    for (size_t i = 0; i < names->count; i++) {
        const fl_value *name = &names->items[i];
        const fl_css_keyframe *rules;
        size_t count;
        fl_animation *animation = matched[i];
        if (!animation && name->type == FL_VALUE_STRING &&
            fl_find_keyframes(node->document, name->string->text, &rules, &count)) {
            animation = fl_stack_adopt(node, FL_CSS_ANIMATION, fl_value_retain(*name));
            warn_of_ignored(node, rules, count);
        }
        if (!animation)
            continue;
        has_moved |= matched[i] && animation->css.rank != i;
        animation->css.rank = i;
        update(animation, style, !matched[i]);
    }
    g_free(matched);
    if (has_moved && stack) {
        g_ptr_array_sort(stack->applied, fl_animation_compare_at);
        fl_stack_forget_motion(stack);
    }
}
