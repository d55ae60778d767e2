/* Keyframes by property, and their value at a time.
 * https://drafts.csswg.org/web-animations-1/#the-effect-value-of-a-keyframe-animation-effect */
#include "animation/effect.h"

static void clear_stop(void *data) {
    const fl_track_stop *stop = data;
    fl_value_release(stop->value);
    fl_value_release(stop->easing);
}

static void clear_track(void *track) {
    g_array_unref(((fl_track *)track)->stops);
}

GArray *fl_tracks_create(void) {
    GArray *tracks = g_array_new(false, false, sizeof(fl_track));
    g_array_set_clear_func(tracks, clear_track);
    return tracks;
}

fl_track *fl_tracks_add(GArray *tracks, fl_property property) {
    fl_track track = {property, g_array_sized_new(false, false, sizeof(fl_track_stop), 2)};
    g_array_set_clear_func(track.stops, clear_stop);
    g_array_append_val(tracks, track);
    return &g_array_index(tracks, fl_track, tracks->len - 1);
}

static const fl_track_stop *stop_at(const fl_track *track, size_t index) {
    return &g_array_index(track->stops, fl_track_stop, index);
}

static void add_implicit_stop(fl_track *track, double offset, const fl_effect *effect) {
    fl_track_stop stop = {.offset = offset, .easing = fl_value_retain(effect->implicit_easing)};
    g_array_append_val(track->stops, stop);
}

static GArray *build_tracks(const fl_effect *effect, const fl_node *target, const fl_style *base) {
    GArray *tracks = fl_tracks_create();
    uint16_t places[FL_PROPERTY_COUNT] = {0}; /* from 1 */
    for (size_t i = 0; i < effect->keyframes->len; i++) {
        const fl_parsed_keyframe *keyframe = &g_array_index(effect->keyframes, fl_parsed_keyframe, i);
        for (size_t j = 0; j < keyframe->longhands->len; j++) {
            const fl_declaration *longhand = &g_array_index(keyframe->longhands, fl_declaration, j);
            fl_track_stop stop = {.offset = keyframe->offset,
                                  .composite = keyframe->composite ? keyframe->composite : effect->composite};
            if (effect->is_computed)
                stop.value = fl_value_retain(longhand->value);
            else if (!fl_compute_declaration(target, base, longhand, &stop.value))
                fl_compute_declaration(target, base,
                                       &(fl_declaration){longhand->property, fl_value_keyword(FL_KEY_UNSET)},
                                       &stop.value);
            stop.easing = fl_value_retain(keyframe->easing);
            if (!places[longhand->property]) {
                fl_track *track = fl_tracks_add(tracks, longhand->property);
                places[longhand->property] = (uint16_t)tracks->len;
                if (stop.offset > 0)
                    add_implicit_stop(track, 0, effect);
            }
            g_array_append_val(g_array_index(tracks, fl_track, places[longhand->property] - 1).stops, stop);
        }
    }
    for (size_t i = 0; i < tracks->len; i++) {
        fl_track *track = &g_array_index(tracks, fl_track, i);
        if (stop_at(track, track->stops->len - 1)->offset < 1)
            add_implicit_stop(track, 1, effect);
    }
    return tracks;
}

static bool track_equals(const fl_track *a, const fl_track *b) {
    bool equal = a->property == b->property && a->stops->len == b->stops->len;
    for (size_t i = 0; equal && i < a->stops->len; i++) {
        const fl_track_stop *first = stop_at(a, i), *second = stop_at(b, i);
        equal = first->offset == second->offset && first->composite == second->composite &&
                fl_value_equals(&first->value, &second->value) &&
                fl_value_equals(&first->easing, &second->easing);
    }
    return equal;
}

bool fl_effect_update_tracks(fl_effect *effect, const fl_node *target, const fl_style *base) {
    if (effect->tracks && !effect->tracks_are_stale)
        return false;
    g_autoptr(GArray) old = effect->tracks;
    effect->tracks = build_tracks(effect, target, base);
    effect->tracks_are_stale = false;
    bool equal = old && old->len == effect->tracks->len;
    for (size_t i = 0; equal && i < old->len; i++)
        equal = track_equals(&g_array_index(old, fl_track, i), &g_array_index(effect->tracks, fl_track, i));
    return !equal;
}

static fl_value value_of(const fl_track *track, const fl_track_stop *stop, const fl_value *underlying,
                         const fl_blend_context *context) {
    if (stop->composite == FL_COMPOSITE_AUTO)
        return fl_value_retain(*underlying);
    return fl_compose(track->property, underlying, &stop->value, stop->composite, context);
}

/* The last stop, short of the final one, that is not past `progress`; else the first. */
static const fl_track_stop *find_start(const fl_track *track, double progress) {
    size_t low = 0, high = track->stops->len - 1;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(stop_at(track, middle)->offset <= progress ? &low : &high) = middle;
    }
    return stop_at(track, low);
}

void fl_track_apply(const fl_track *track, const fl_computed_timing *at, const fl_blend_context *context,
                    fl_value *value) {
    const fl_track_stop *from = find_start(track, at->progress), *to = from + 1;
    if (from->offset == to->offset) { /* beyond several stops at one end, the outermost holds */
        fl_value_replace(value, value_of(track, at->progress < from->offset ? from : to, value, context));
        return;
    }
    double progress = fl_ease(&from->easing, (at->progress - from->offset) / (to->offset - from->offset),
                              at->is_before_start);
    fl_value first = value_of(track, from, value, context), second = value_of(track, to, value, context),
             between;
    if (!fl_interpolate(track->property, &first, &second, progress, context, &between))
        between = fl_value_retain(progress < 0.5 ? first : second);
    fl_value_release(first);
    fl_value_release(second);
    fl_value_replace(value, between);
}

fl_blend_context fl_blend_context_of(const fl_node *node, const fl_style *style) {
    return (fl_blend_context){style->of[FL_CSS_COLOR].color, node->box.rect.width, node->box.rect.height};
}

void fl_effect_apply_to(fl_effect *effect, const fl_computed_timing *at, const fl_node *target,
                        const fl_style *base, fl_property property, fl_value *value) {
    if (isnan(at->progress) || !fl_property_set_has(&effect->properties, property))
        return;
    fl_effect_update_tracks(effect, target, base);
    fl_blend_context context = fl_blend_context_of(target, base);
    for (size_t i = 0; i < effect->tracks->len; i++)
        if (g_array_index(effect->tracks, fl_track, i).property == property)
            fl_track_apply(&g_array_index(effect->tracks, fl_track, i), at, &context, value);
}
