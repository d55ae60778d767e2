/* An effect: its keyframes as given, and the tracks that they become on its target. */
#ifndef FL_ANIMATION_EFFECT_H
#define FL_ANIMATION_EFFECT_H

#include "animation/interpolate.h"
#include "animation/timing.h"
#include "dom/document_state.h"

typedef struct {
    uint64_t words[(FL_PROPERTY_COUNT + 63) / 64];
} fl_property_set;

static inline void fl_property_set_add(fl_property_set *set, fl_property property) {
    set->words[property / 64] |= (uint64_t)1 << (property % 64);
}

static inline bool fl_property_set_has(const fl_property_set *set, fl_property property) {
    return set->words[property / 64] >> (property % 64) & 1;
}

/* A keyframe with its values parsed. */
typedef struct {
    double offset;
    bool has_offset;
    fl_composite composite;
    fl_value easing;
    GArray *longhands; /* of fl_declaration, each property once */
    GPtrArray *given;  /* a program's names and values by turns; NULL for a keyframe of CSS */
} fl_parsed_keyframe;

typedef struct {
    double offset;
    fl_composite composite; /* FL_COMPOSITE_AUTO: it has no value but the underlying one */
    fl_value value, easing;
} fl_track_stop;

/* One property's computed values, with stops at 0 and at 1. */
typedef struct {
    fl_property property;
    GArray *stops;
} fl_track;

/* An element or one of its pseudo-elements. The serial makes it a weak reference. */
typedef struct {
    uint64_t element;
    fl_pseudo pseudo;
} fl_styleable;

struct fl_effect {
    unsigned references;
    fl_document *document;
    fl_animation *animation; /* which holds a reference to it; or NULL */
    void *wrapper;
    fl_styleable target;
    fl_composite composite;

    fl_timing timing; /* its `easing` is NULL */
    fl_value easing;
    char *easing_text; /* NULL until it is asked for */

    GArray *keyframes;        /* of fl_parsed_keyframe, in order */
    fl_value implicit_easing; /* from a first keyframe that is left out */
    bool is_computed;         /* its values need no computing: they are a transition's */
    bool is_from_sheet;
    fl_property_set properties;
    unsigned traits; /* of all those */

    GArray *tracks; /* of fl_track; NULL until it has been applied */
    bool tracks_are_stale;
};

/* effect.c */
/* "::before" and so on; NULL for FL_NO_PSEUDO. */
const char *fl_pseudo_name(fl_pseudo pseudo);
/* The element or the generated one, if it is rendered. */
fl_node *fl_effect_rendered_target(const fl_effect *effect);
/* NULL text is linear. */
bool fl_parse_easing(const char *text, fl_value *easing);
char *fl_easing_text(const fl_value *easing);
/* Takes over the easing, and checks nothing. */
void fl_effect_take_timing(fl_effect *effect, fl_timing timing, fl_value easing);
/* As fl_effect_computed_timing(), with no update of styles. */
fl_computed_timing fl_effect_now(const fl_effect *effect);

/* keyframes.c */
/* For qsort(), of what begins with an fl_property. */
int fl_compare_property_names(const void *a, const void *b);
GArray *fl_keyframes_create(void);
/* Appends an empty one, which is good until the next. It takes over the easing. */
fl_parsed_keyframe *fl_keyframes_add(GArray *keyframes, double offset, fl_value easing);
/* Retains the value, which replaces any earlier one. It ignores a property that cannot be animated. */
void fl_keyframe_put(fl_parsed_keyframe *keyframe, const fl_declaration *declaration);
GArray *fl_keyframes_copy(const GArray *keyframes);
bool fl_keyframes_equal(const GArray *a, const GArray *b);
void fl_effect_take_keyframes(fl_effect *effect, GArray *keyframes);

/* tracks.c */
/* Computes the keyframes for a rendered target, if they are stale. True if the tracks have changed. */
bool fl_effect_update_tracks(fl_effect *effect, const fl_node *target, const fl_style *base);
GArray *fl_tracks_create(void);
/* Appends one with no stops, which is good until the next. */
fl_track *fl_tracks_add(GArray *tracks, fl_property property);
/* Replaces the underlying value with the track's at that time. It touches nothing but its arguments. */
void fl_track_apply(const fl_track *track, const fl_computed_timing *at, const fl_blend_context *context,
                    fl_value *value);
/* The same with the effect's track for a property, if it has one and is in effect. */
void fl_effect_apply_to(fl_effect *effect, const fl_computed_timing *at, const fl_node *target,
                        const fl_style *base, fl_property property, fl_value *value);
fl_blend_context fl_blend_context_of(const fl_node *node, const fl_style *style);

#endif
