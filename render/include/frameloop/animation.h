/* Animations: CSS transitions, CSS animations and a program's own, on one model.
 * https://drafts.csswg.org/web-animations-1/ Times are in milliseconds, and NAN is one that is unresolved.
 * Release every effect and animation before its document. */
#ifndef FRAMELOOP_ANIMATION_H
#define FRAMELOOP_ANIMATION_H

#include "frameloop/dom.h"

FL_BEGIN_API

typedef struct fl_effect fl_effect;
typedef struct fl_animation fl_animation;

/* document.timeline.currentTime. It stands still during a task or a frame. */
double fl_document_timeline_time(fl_document *document);

/* Timing. */

typedef enum { FL_FILL_AUTO, FL_FILL_NONE, FL_FILL_FORWARDS, FL_FILL_BACKWARDS, FL_FILL_BOTH } fl_fill;
typedef enum { FL_PLAY_NORMAL, FL_PLAY_REVERSE, FL_PLAY_ALTERNATE, FL_PLAY_ALTERNATE_REVERSE } fl_direction;

typedef struct {
    double duration; /* NAN is `auto`, and counts as 0 */
    double iterations, iteration_start, delay, end_delay;
    fl_fill fill;
    fl_direction direction;
    const char *easing; /* CSS text; NULL is linear */
} fl_timing;

typedef enum { FL_EFFECT_IDLE, FL_EFFECT_BEFORE, FL_EFFECT_ACTIVE, FL_EFFECT_AFTER } fl_effect_phase;

/* The last three are NAN while the effect has no part in its target's style. */
typedef struct {
    fl_effect_phase phase;
    bool is_before_start; /* it lies before the start of its easing, where steps have not yet jumped */
    double duration, active_duration, end_time, local_time;
    double active_time, iteration, progress;
} fl_computed_timing;

/* Keyframes. */

typedef enum {
    FL_COMPOSITE_AUTO,
    FL_COMPOSITE_REPLACE,
    FL_COMPOSITE_ADD,
    FL_COMPOSITE_ACCUMULATE
} fl_composite;

typedef struct {
    const char *name, *value; /* as in a style sheet. One that is not valid is left out, with a warning */
} fl_keyframe_value;

typedef struct {
    const fl_keyframe_value *values;
    size_t count;
    bool has_offset; /* else it is spaced evenly between its neighbours */
    double offset;
    const char *easing; /* up to the next keyframe; NULL is linear */
    fl_composite composite;
} fl_keyframe;

/* Effects: what changes, on which element, and when. One does not keep its target alive. */

/* With no target, no keyframes and no duration. The caller releases it. */
fl_effect *fl_effect_create(fl_document *document);
fl_effect *fl_effect_copy(fl_effect *effect);
fl_effect *fl_effect_retain(fl_effect *effect);
void fl_effect_release(fl_effect *effect);

/* Either may be NULL. `pseudo` is such as "::before", and FL_ERROR_SYNTAX one that is unknown. */
fl_status fl_effect_set_target(fl_effect *effect, fl_node *element, const char *pseudo);
fl_node *fl_effect_target(const fl_effect *effect);
const char *fl_effect_pseudo(const fl_effect *effect);

/* These two change nothing if they fail: with FL_ERROR_ARGUMENT for a number out of range or out of order, or
 * with FL_ERROR_SYNTAX for an easing. */
fl_status fl_effect_set_timing(fl_effect *effect, const fl_timing *timing);
fl_status fl_effect_set_keyframes(fl_effect *effect, const fl_keyframe *keyframes, size_t count);

/* Its easing is good until the timing changes. */
fl_timing fl_effect_timing(fl_effect *effect);
fl_computed_timing fl_effect_computed_timing(fl_effect *effect);
/* Shows each keyframe, with its offset worked out. `visit` must not change the effect. */
void fl_effect_visit_keyframes(fl_effect *effect, void (*visit)(const fl_keyframe *keyframe, void *data),
                               void *data);
fl_composite fl_effect_composite(const fl_effect *effect);
void fl_effect_set_composite(fl_effect *effect, fl_composite composite);
/* A place for a script engine's object. */
void **fl_effect_wrapper(fl_effect *effect);

/* Animations: each plays an effect. One that is playing or filling goes on after it is released. */

/* element.animate(). `created` may be NULL; else the caller releases it. It fails as the two setters do. */
fl_status fl_node_animate(fl_node *element, const fl_keyframe *keyframes, size_t count,
                          const fl_timing *timing, fl_animation **created);
/* An idle one. `effect` may be NULL. */
fl_animation *fl_animation_create(fl_document *document, fl_effect *effect);
fl_animation *fl_animation_retain(fl_animation *animation);
void fl_animation_release(fl_animation *animation);

/* getAnimations(): shows those of an element that are playing, waiting or filling, lowest first. With
 * `subtree`, also those of its pseudo-elements and descendants. */
void fl_node_visit_animations(fl_node *node, bool subtree, void (*visit)(fl_animation *animation, void *data),
                              void *data);

/* In the order in which they override each other. */
typedef enum { FL_CSS_TRANSITION, FL_CSS_ANIMATION, FL_SCRIPT_ANIMATION } fl_animation_kind;

fl_animation_kind fl_animation_kind_of(const fl_animation *animation);
/* Rises with each animation that the document makes. */
uint64_t fl_animation_serial(const fl_animation *animation);
/* A transition's property or a CSS animation's @keyframes; else NULL. */
const char *fl_animation_name(const fl_animation *animation);
fl_effect *fl_animation_effect(const fl_animation *animation);
void fl_animation_set_effect(fl_animation *animation, fl_effect *effect);
/* It gets `finish`, `cancel` and `remove`. */
fl_target *fl_animation_target(fl_animation *animation);

typedef enum {
    FL_ANIMATION_IDLE,
    FL_ANIMATION_RUNNING,
    FL_ANIMATION_PAUSED,
    FL_ANIMATION_FINISHED
} fl_play_state;
typedef enum { FL_REPLACE_ACTIVE, FL_REPLACE_REMOVED, FL_REPLACE_PERSISTED } fl_replace_state;

typedef struct {
    fl_play_state play_state;
    fl_replace_state replace_state;
    double start_time, current_time, rate;
    bool pending;                /* it starts or pauses with the next frame */
    bool is_ready, has_finished; /* whether its two promises are resolved */
} fl_animation_state;

fl_animation_state fl_animation_state_of(fl_animation *animation);

/* Those with a status give FL_ERROR_ARGUMENT where they would have to seek to the end of an endless effect,
 * or to finish at a rate of 0. */
fl_status fl_animation_play(fl_animation *animation);
fl_status fl_animation_pause(fl_animation *animation);
fl_status fl_animation_reverse(fl_animation *animation);
fl_status fl_animation_finish(fl_animation *animation);
void fl_animation_cancel(fl_animation *animation);
void fl_animation_set_current_time(fl_animation *animation, double time);
void fl_animation_set_start_time(fl_animation *animation, double time);
void fl_animation_set_rate(fl_animation *animation, double rate);
/* The same from the next frame on, and so without a jump on the compositor. */
void fl_animation_update_rate(fl_animation *animation, double rate);
/* Keeps it from being removed when later ones fill all its properties. */
void fl_animation_persist(fl_animation *animation);
/* Writes its present values into the inline style. FL_ERROR_ARGUMENT if its target is not rendered, and
 * FL_ERROR_UNSUPPORTED if that is a pseudo-element. */
fl_status fl_animation_commit_styles(fl_animation *animation);

/* What becomes of its promises, and of the reasons to keep a script's object for it. */
typedef enum {
    FL_SIGNAL_READY,
    FL_SIGNAL_READY_RENEWED,
    FL_SIGNAL_READY_ABORTED,
    FL_SIGNAL_FINISHED,
    FL_SIGNAL_FINISHED_RENEWED,
    FL_SIGNAL_FINISHED_ABORTED,
    FL_SIGNAL_NEED, /* one of the last two functions below may have another answer */
} fl_animation_signal;

/* An animation has one watcher, which must change no document; NULL removes it. */
void fl_animation_watch(fl_animation *animation, void (*watcher)(fl_animation_signal signal, void *data),
                        void *data);
/* Whether a promise or an event may come without anyone's doing. */
bool fl_animation_is_due(const fl_animation *animation);
/* The element through which it can still be found; else NULL. */
fl_node *fl_animation_holder(const fl_animation *animation);

/* The detail of an FL_ANIMATION_EVENT. */
typedef struct {
    fl_animation_kind kind; /* FL_SCRIPT_ANIMATION for the three that go to an animation itself */
    const char *name, *pseudo;
    double elapsed_time;                /* of those that go to an element */
    double current_time, timeline_time; /* of the three */
} fl_animation_event;

FL_END_API

#endif
