/* An effect's life, target and timing. https://drafts.csswg.org/web-animations-1/#keyframe-effects */
#include "animation/model.h"
#include "css/names.h"

fl_effect *fl_effect_create(fl_document *document) {
    fl_effect *effect = g_new(fl_effect, 1);
    *effect = (fl_effect){.references = 1,
                          .document = document,
                          .target.pseudo = FL_NO_PSEUDO,
                          .composite = FL_COMPOSITE_REPLACE,
                          .timing = {.duration = NAN, .iterations = 1},
                          .easing = fl_value_keyword(FL_KEY_LINEAR),
                          .implicit_easing = fl_value_keyword(FL_KEY_LINEAR),
                          .keyframes = fl_keyframes_create()};
    return effect;
}

fl_effect *fl_effect_copy(fl_effect *effect) {
    fl_animation_flush(effect->animation);
    fl_effect *copy = fl_effect_create(effect->document);
    copy->target = effect->target;
    copy->composite = effect->composite;
    copy->implicit_easing = fl_value_retain(effect->implicit_easing);
    fl_effect_take_timing(copy, effect->timing, fl_value_retain(effect->easing));
    fl_effect_take_keyframes(copy, fl_keyframes_copy(effect->keyframes));
    copy->is_computed = effect->is_computed;
    return copy;
}

fl_effect *fl_effect_retain(fl_effect *effect) {
    if (effect)
        effect->references++;
    return effect;
}

void fl_effect_release(fl_effect *effect) {
    if (!effect || --effect->references)
        return;
    fl_value_release(effect->easing);
    fl_value_release(effect->implicit_easing);
    g_array_unref(effect->keyframes);
    g_clear_pointer(&effect->tracks, g_array_unref);
    g_free(effect->easing_text);
    g_free(effect);
}

void **fl_effect_wrapper(fl_effect *effect) {
    return &effect->wrapper;
}

const char *fl_pseudo_name(fl_pseudo pseudo) {
    static const char *const names[FL_NO_PSEUDO + 1] = {
        [FL_PSEUDO_MARKER] = "::marker", [FL_PSEUDO_BEFORE] = "::before", [FL_PSEUDO_AFTER] = "::after"};
    return names[pseudo];
}

/* FL_NO_PSEUDO if there is none of that name. The two oldest may have a single colon. */
static fl_pseudo find_pseudo(const char *text) {
    for (fl_pseudo pseudo = 0; pseudo < FL_NO_PSEUDO; pseudo++) {
        const char *name = fl_pseudo_name(pseudo);
        if (name && (!g_ascii_strcasecmp(text, name) ||
                     (pseudo != FL_PSEUDO_MARKER && !g_ascii_strcasecmp(text, name + 1))))
            return pseudo;
    }
    return FL_NO_PSEUDO;
}

fl_status fl_effect_set_target(fl_effect *effect, fl_node *element, const char *pseudo) {
    fl_styleable target = {element ? element->serial : 0, pseudo ? find_pseudo(pseudo) : FL_NO_PSEUDO};
    if (pseudo && target.pseudo == FL_NO_PSEUDO)
        return FL_ERROR_SYNTAX;
    effect->target = target;
    effect->tracks_are_stale = true;
    fl_animation_changed(effect->animation);
    return FL_OK;
}

fl_node *fl_effect_target(const fl_effect *effect) {
    return effect->target.element ? fl_document_find(effect->document, effect->target.element) : NULL;
}

const char *fl_effect_pseudo(const fl_effect *effect) {
    return fl_pseudo_name(effect->target.pseudo);
}

fl_node *fl_effect_rendered_target(const fl_effect *effect) {
    fl_node *element = fl_effect_target(effect);
    return element ? fl_rendered_part(element, effect->target.pseudo) : NULL;
}

fl_composite fl_effect_composite(const fl_effect *effect) {
    return effect->composite;
}

void fl_effect_set_composite(fl_effect *effect, fl_composite composite) {
    effect->composite = MAX(composite, FL_COMPOSITE_REPLACE);
    effect->tracks_are_stale = true;
    fl_animation_changed(effect->animation);
}

bool fl_parse_easing(const char *text, fl_value *easing) {
    const fl_property_row *row = &fl_properties[FL_CSS_ANIMATION_TIMING_FUNCTION];
    fl_scanner scanner = fl_scanner_start(fl_span_of(text ? text : "linear"));
    if (!fl_accept_value(&scanner, row->takes & ~(unsigned)FL_TAKES_LIST, row->keywords, easing))
        return false;
    if (!fl_scanner_is_done(&scanner))
        fl_value_release(*easing);
    return fl_scanner_is_done(&scanner);
}

char *fl_easing_text(const fl_value *easing) {
    if (fl_value_is(easing, FL_KEY_STEP_START) || fl_value_is(easing, FL_KEY_STEP_END))
        return g_strdup(easing->keyword == FL_KEY_STEP_END ? "steps(1)" : "steps(1, start)");
    return fl_serialize_value(FL_CSS_ANIMATION_TIMING_FUNCTION, easing);
}

void fl_effect_take_timing(fl_effect *effect, fl_timing timing, fl_value easing) {
    effect->timing = timing;
    effect->timing.easing = NULL;
    fl_value_replace(&effect->easing, easing);
    g_clear_pointer(&effect->easing_text, g_free);
    if (effect->animation)
        fl_animation_note_time(effect->animation);
    fl_animation_changed(effect->animation);
}

fl_status fl_effect_set_timing(fl_effect *effect, const fl_timing *timing) {
    if (timing->duration < 0 || !(timing->iterations >= 0) || timing->iteration_start < 0 ||
        !isfinite(timing->iteration_start) || !isfinite(timing->delay) || !isfinite(timing->end_delay))
        return FL_ERROR_ARGUMENT;
    fl_value easing;
    if (!fl_parse_easing(timing->easing, &easing))
        return FL_ERROR_SYNTAX;
    fl_effect_take_timing(effect, *timing, easing);
    return FL_OK;
}

fl_timing fl_effect_timing(fl_effect *effect) {
    fl_animation_flush(effect->animation);
    if (!effect->easing_text)
        effect->easing_text = fl_easing_text(&effect->easing);
    fl_timing timing = effect->timing;
    timing.easing = effect->easing_text;
    return timing;
}

fl_computed_timing fl_effect_now(const fl_effect *effect) {
    const fl_animation *animation = effect->animation;
    return fl_compute_timing(&effect->timing, &effect->easing, animation ? fl_animation_time(animation) : NAN,
                             animation && animation->rate < 0);
}

fl_computed_timing fl_effect_computed_timing(fl_effect *effect) {
    fl_animation_flush(effect->animation);
    if (effect->animation)
        fl_animation_note_time(effect->animation);
    return fl_effect_now(effect);
}
