/* An animation's life, and its place among the others. */
#include "animation/model.h"

fl_animation *fl_animation_create(fl_document *document, fl_effect *effect) {
    fl_animation *animation = g_new(fl_animation, 1);
    *animation = (fl_animation){.references = 1,
                                .document = document,
                                .serial = ++document->timeline->last_serial,
                                .kind = FL_SCRIPT_ANIMATION,
                                .start_time = NAN,
                                .hold_time = NAN,
                                .previous_time = NAN,
                                .rate = 1,
                                .pending_rate = NAN,
                                .agreed_start = NAN,
                                .is_ready = true,
                                .shown_progress = NAN};
    fl_animation_set_effect(animation, effect);
    return animation; /* NOLINT(clang-analyzer-unix.Malloc): it still has its first reference */
}

fl_status fl_node_animate(fl_node *element, const fl_keyframe *keyframes, size_t count,
                          const fl_timing *timing, fl_animation **created) {
    fl_effect *effect = fl_effect_create(element->document);
    fl_effect_set_target(effect, element, NULL);
    fl_status status = fl_effect_set_timing(effect, timing);
    status = status == FL_OK ? fl_effect_set_keyframes(effect, keyframes, count) : status;
    fl_animation *animation = status == FL_OK ? fl_animation_create(element->document, effect) : NULL;
    fl_effect_release(effect);
    if (animation)
        fl_animation_play(animation);
    if (created)
        *created = animation;
    else
        fl_animation_release(animation);
    return status;
}

fl_animation *fl_animation_retain(fl_animation *animation) {
    if (animation)
        animation->references++;
    return animation;
}

void fl_animation_release(fl_animation *animation) {
    if (!animation || --animation->references)
        return;
    if (animation->effect)
        animation->effect->animation = NULL;
    fl_effect_release(animation->effect);
    fl_target_release(&animation->target);
    fl_value_release(animation->css.name);
    fl_value_release(animation->css.end);
    fl_value_release(animation->css.reversing_start);
    g_free(animation);
}

fl_animation_kind fl_animation_kind_of(const fl_animation *animation) {
    return animation->kind;
}

uint64_t fl_animation_serial(const fl_animation *animation) {
    return animation->serial;
}

const char *fl_animation_name(const fl_animation *animation) {
    if (animation->kind == FL_CSS_TRANSITION)
        return fl_properties[animation->css.property].name;
    return animation->kind == FL_CSS_ANIMATION ? animation->css.name.string->text : NULL;
}

fl_effect *fl_animation_effect(const fl_animation *animation) {
    return animation->effect;
}

fl_target *fl_animation_target(fl_animation *animation) {
    return &animation->target;
}

void fl_animation_set_effect(fl_animation *animation, fl_effect *effect) {
    if (effect == animation->effect)
        return;
    fl_effect_retain(effect);
    fl_animation_retain(animation);
    if (effect && effect->animation)
        fl_animation_set_effect(effect->animation, NULL);
    fl_animation_unstack(animation);
    if (animation->effect)
        animation->effect->animation = NULL;
    fl_effect_release(animation->effect);
    animation->effect = effect;
    if (effect) {
        effect->animation = animation;
        effect->tracks_are_stale = true;
    }
    fl_animation_note_time(animation);
    fl_animation_changed(animation);
    fl_animation_release(animation);
}

void fl_animation_watch(fl_animation *animation, void (*watcher)(fl_animation_signal signal, void *data),
                        void *data) {
    animation->watcher = watcher;
    animation->watcher_data = data;
}

void fl_animation_signal_to(fl_animation *animation, fl_animation_signal signal) {
    if (animation->watcher)
        animation->watcher(signal, animation->watcher_data);
}

bool fl_animation_is_due(const fl_animation *animation) {
    return animation->duties > 0;
}

fl_node *fl_animation_holder(const fl_animation *animation) {
    if (animation->stack)
        return animation->stack->element;
    return animation->css.is_owned ? fl_document_find(animation->document, animation->css.origin.element)
                                   : NULL;
}

void fl_animation_add_duty(fl_animation *animation) {
    fl_animation_retain(animation);
    if (!animation->duties++)
        fl_animation_signal_to(animation, FL_SIGNAL_NEED);
}

void fl_animation_end_duty(fl_animation *animation) {
    if (!--animation->duties)
        fl_animation_signal_to(animation, FL_SIGNAL_NEED);
    fl_animation_release(animation);
}

void fl_animation_changed(fl_animation *animation) {
    if (!animation)
        return;
    animation->agreed_start = NAN;
    if (fl_animation_play_state(animation) == FL_ANIMATION_IDLE) {
        fl_animation_unstack(animation);
        return;
    }
    fl_timeline_list(animation);
    fl_animation_restack(animation);
    fl_animation_invalidate(animation);
    if (animation->stack)
        fl_stack_forget_motion(animation->stack);
}

bool fl_animation_is_relevant(const fl_animation *animation) {
    if (!animation->effect || animation->replace_state == FL_REPLACE_REMOVED)
        return false;
    fl_computed_timing at = fl_effect_now(animation->effect);
    return !isnan(at.progress) || (at.phase == FL_EFFECT_BEFORE && animation->rate > 0) ||
           (at.phase == FL_EFFECT_AFTER && animation->rate < 0);
}

static int compare_numbers(uint64_t a, uint64_t b) {
    return (a > b) - (a < b);
}

/* An element comes before its pseudo-elements, and they before its children. */
static int compare_origins(const fl_document *document, fl_styleable a, fl_styleable b) {
    if (a.element != b.element)
        return fl_node_compare(fl_document_find(document, a.element), fl_document_find(document, b.element));
    return compare_numbers((a.pseudo + 1) % (FL_NO_PSEUDO + 1), (b.pseudo + 1) % (FL_NO_PSEUDO + 1));
}

/* One that the style has let go of counts as a script's. */
int fl_animation_compare(const fl_animation *a, const fl_animation *b) {
    fl_animation_kind kind = a->css.is_owned ? a->kind : FL_SCRIPT_ANIMATION;
    int order = compare_numbers(kind, b->css.is_owned ? b->kind : FL_SCRIPT_ANIMATION);
    if (!order && kind != FL_SCRIPT_ANIMATION)
        order = compare_origins(a->document, a->css.origin, b->css.origin);
    if (!order && kind != FL_SCRIPT_ANIMATION)
        order = compare_numbers(a->css.rank, b->css.rank);
    if (!order && kind == FL_CSS_TRANSITION)
        order = strcmp(fl_animation_name(a), fl_animation_name(b));
    return order ? order : compare_numbers(a->serial, b->serial);
}

int fl_animation_compare_at(const void *a, const void *b) {
    return fl_animation_compare(*(fl_animation *const *)a, *(fl_animation *const *)b);
}

void fl_animation_flush(fl_animation *animation) {
    if (animation && animation->css.is_owned && animation->document->node->dirty & FL_DIRTY_STYLE_BELOW)
        fl_update_style(animation->document);
}

static void gather(const fl_stack *stack, GPtrArray *found) {
    for (size_t i = 0; stack && i < stack->applied->len; i++)
        if (fl_animation_is_relevant(stack->applied->pdata[i]))
            g_ptr_array_add(found, fl_animation_retain(stack->applied->pdata[i]));
}

void fl_node_visit_animations(fl_node *node, bool subtree, void (*visit)(fl_animation *animation, void *data),
                              void *data) {
    fl_update_style(node->document);
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    for (const fl_node *each = node; each; each = subtree ? fl_node_following(each, node) : NULL)
        for (size_t pseudo = subtree ? 0 : FL_NO_PSEUDO; each->animations && pseudo <= FL_NO_PSEUDO; pseudo++)
            gather(each->animations->stacks[pseudo], found);
    g_ptr_array_sort(found, fl_animation_compare_at);
    for (size_t i = 0; i < found->len; i++) {
        visit(found->pdata[i], data);
        fl_animation_release(found->pdata[i]);
    }
}
