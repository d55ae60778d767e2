/* Starts, reverses and cancels transitions. https://drafts.csswg.org/css-transitions-1/#starting */
#include "animation/model.h"
#include "css/names.h"

#include <stdlib.h>

enum { NOT_NAMED = -1 };

/* A transition that is to start. It owns its values. */
typedef struct {
    fl_property property; /* first, for sorting */
    fl_value start, end, reversing_start;
    double shortening;
} plan;

typedef struct {
    fl_node *node;
    fl_stack *stack; /* may be NULL */
    const fl_style *before, *after;
    bool is_event;
    int entries[FL_PROPERTY_COUNT]; /* each property's place in transition-property */
    fl_animation *running[FL_PROPERTY_COUNT];
    plan plans[FL_PROPERTY_COUNT];
    size_t plan_count;
} style_change;

bool fl_style_has_transitions(const fl_style *style) {
    const fl_value_list *durations = style->of[FL_CSS_TRANSITION_DURATION].list;
    const fl_value_list *delays = style->of[FL_CSS_TRANSITION_DELAY].list;
    return durations->count > 1 || delays->count > 1 ||
           durations->items[0].number + delays->items[0].number > 0;
}

static void find_entries(style_change *change) {
    const fl_value_list *names = change->after->of[FL_CSS_TRANSITION_PROPERTY].list;
    int first = (int)names->count;
    while (first && !fl_value_is(&names->items[first - 1], FL_KEY_ALL))
        first--;
    for (fl_property property = 0; property < FL_PROPERTY_COUNT; property++)
        change->entries[property] = first ? first - 1 : NOT_NAMED;
    for (int i = first; i < (int)names->count; i++) {
        if (names->items[i].type != FL_VALUE_STRING)
            continue;
        const char *name = names->items[i].string->text;
        fl_expansion longhands;
        fl_expand_name(fl_css_find_name(name, strlen(name)).number, &longhands);
        for (size_t j = 0; j < longhands.count; j++)
            change->entries[longhands.items[j].property] = i;
    }
}

/* What it inherits from an ancestor's animation is on its way to that ancestor's own value. So one transition
 * heads there, instead of a new one in each frame. */
static const fl_value *destination(const style_change *change, fl_property property) {
    const fl_value *value = &change->after->of[property];
    if (!(fl_properties[property].traits & FL_INHERITED))
        return value;
    for (const fl_node *ancestor = change->node->parent;
         ancestor->parent && ancestor->style && fl_value_equals(value, &ancestor->style->of[property]);
         ancestor = ancestor->parent)
        value = &fl_base_style(ancestor)->of[property];
    return value;
}

static bool is_animated(const fl_stack *stack, fl_property property) {
    for (size_t i = 0; stack && i < stack->applied->len; i++) {
        const fl_animation *animation = stack->applied->pdata[i];
        if (animation->kind != FL_CSS_TRANSITION &&
            fl_property_set_has(&animation->effect->properties, property) &&
            !isnan(fl_effect_now(animation->effect).progress))
            return true;
    }
    return false;
}

/* The value that it has now, which the caller releases. Gives its progress. */
static double interrupt(const style_change *change, fl_animation *running, fl_value *value) {
    fl_property property = running->css.property;
    fl_effect *effect = running->effect;
    fl_computed_timing at = effect ? fl_effect_now(effect) : (fl_computed_timing){.progress = NAN};
    *value = fl_value_retain(change->before->of[property]);
    if (isnan(at.progress))
        return 1;
    fl_effect_apply_to(effect, &at, change->node, change->before, property, value);
    return at.progress;
}

static bool can_start(const style_change *change, const plan *planned) {
    size_t entry = (size_t)change->entries[planned->property];
    double length = fl_time_of(fl_style_item(change->after, FL_CSS_TRANSITION_DURATION, entry)) +
                    fl_time_of(fl_style_item(change->after, FL_CSS_TRANSITION_DELAY, entry));
    fl_blend_context context = fl_blend_context_of(change->node, change->after);
    fl_value halfway;
    if (length <= 0 || fl_value_equals(&planned->start, &planned->end) ||
        is_animated(change->stack, planned->property) ||
        !fl_interpolate(planned->property, &planned->start, &planned->end, 0.5, &context, &halfway))
        return false;
    fl_value_release(halfway);
    return true;
}

static void consider(style_change *change, fl_property property) {
    fl_animation *running = change->running[property];
    if (change->entries[property] == NOT_NAMED) {
        if (running)
            fl_stack_disown(change->stack, running, true);
        return;
    }
    if (fl_value_equals(&change->before->of[property], &change->after->of[property]))
        return;
    const fl_value *inherited = destination(change, property);
    plan planned = {property, .end = change->is_event ? change->after->of[property] : *inherited,
                    .shortening = 1};
    if (running &&
        (fl_value_equals(&running->css.end, &planned.end) || fl_value_equals(&running->css.end, inherited)))
        return;
    bool reverses = running && fl_value_equals(&running->css.reversing_start, &planned.end);
    double progress = running ? interrupt(change, running, &planned.start) : 1;
    if (!running)
        planned.start = fl_value_retain(change->before->of[property]);
    if (reverses)
        planned.shortening = fmin(fabs(1 - running->css.shortening * (1 - progress)), 1);
    if (can_start(change, &planned)) {
        fl_value_retain(planned.end);
        planned.reversing_start = fl_value_retain(reverses ? running->css.end : planned.start);
        change->plans[change->plan_count++] = planned;
    } else {
        fl_value_release(planned.start);
    }
    if (running)
        fl_stack_disown(change->stack, running, true);
}

static double shorten(double time, const fl_css_part *css) {
    return round(time * css->shortening * 1e3) / 1e3;
}

static void start(const style_change *change, const plan *planned) {
    fl_animation *transition = fl_stack_adopt(change->node, FL_CSS_TRANSITION, (fl_value){0});
    fl_css_part *css = &transition->css;
    css->rank = change->node->document->timeline->style_changes;
    css->property = planned->property;
    css->end = planned->end;
    css->reversing_start = planned->reversing_start;
    css->shortening = planned->shortening;

    GArray *keyframes = fl_keyframes_create();
    for (int offset = 0; offset <= 1; offset++)
        fl_keyframe_put(fl_keyframes_add(keyframes, offset, fl_value_keyword(FL_KEY_LINEAR)),
                        &(fl_declaration){css->property, offset ? planned->end : planned->start});
    fl_value_release(planned->start);
    transition->effect->is_computed = true;
    fl_effect_take_keyframes(transition->effect, keyframes);

    size_t entry = (size_t)change->entries[css->property];
    double delay = fl_time_of(fl_style_item(change->after, FL_CSS_TRANSITION_DELAY, entry));
    fl_timing timing = {
        .duration = shorten(fl_time_of(fl_style_item(change->after, FL_CSS_TRANSITION_DURATION, entry)), css),
        .delay = delay < 0 ? shorten(delay, css) : delay,
        .iterations = 1,
        .fill = FL_FILL_BACKWARDS};
    fl_effect_take_timing(
        transition->effect, timing,
        fl_value_retain(*fl_style_item(change->after, FL_CSS_TRANSITION_TIMING_FUNCTION, entry)));
    fl_animation_start(transition);
    fl_queue_first_events(transition);
}

/* False if there are none. One that has ended since the last frame has yet to tell of it, in its turn. */
static bool find_running(style_change *change) {
    bool found = false;
    memset(change->running, 0, sizeof change->running);
    for (size_t i = change->stack ? change->stack->owned->len : 0; i-- > 0;) {
        fl_animation *animation = change->stack->owned->pdata[i];
        if (animation->kind != FL_CSS_TRANSITION)
            continue;
        fl_play_state state = fl_animation_play_state(animation);
        if (state == FL_ANIMATION_RUNNING || state == FL_ANIMATION_PAUSED) {
            change->running[animation->css.property] = animation;
            found = true;
        } else if (!animation->is_listed) {
            fl_stack_disown(change->stack, animation, false);
        }
    }
    return found;
}

void fl_update_transitions(fl_node *node, const fl_style *before, const fl_style *after, bool is_event) {
    style_change change; /* large, and filled only as far as it is needed */
    change.node = node;
    change.stack = fl_stack_find(node);
    change.before = before;
    change.after = after;
    change.is_event = is_event;
    change.plan_count = 0;
    if (!find_running(&change) && !fl_style_has_transitions(after))
        return;
    find_entries(&change);
    for (fl_property property = 0; property < FL_PROPERTY_COUNT; property++)
        if (fl_properties[property].traits & FL_INTERPOLATES)
            consider(&change, property);
    qsort(change.plans, change.plan_count, sizeof *change.plans, fl_compare_property_names);
    node->document->timeline->style_changes++;
    for (size_t i = 0; i < change.plan_count; i++)
        start(&change, &change.plans[i]);
}
