/* Animations, the timeline that drives them, and their stacks on elements. */
#ifndef FL_ANIMATION_MODEL_H
#define FL_ANIMATION_MODEL_H

#include "animation/effect.h"
#include "animation/timeline.h"

/* The animations of an element, or of one of its pseudo-elements. Both lists hold references. */
typedef struct {
    fl_node *element;
    fl_pseudo pseudo;
    GPtrArray *applied; /* those that are in effect or will be, lowest first */
    GPtrArray *owned;   /* the running transitions, and the CSS animations that its style names */
    bool important[FL_CSS_SCALE - FL_CSS_OPACITY + 1]; /* of the properties that the compositor can animate */
    fl_point size;                                     /* of its box, when its values were last blended */
    bool is_stale; /* which of them the compositor runs has to be decided again */
    fl_motion *motion;
} fl_stack;

struct fl_element_animations {
    fl_stack *stacks[FL_NO_PSEUDO + 1];
};

/* What a transition or a CSS animation has besides. */
typedef struct {
    fl_styleable origin; /* where its events go */
    bool is_owned;       /* the style of its origin still controls it */
    uint64_t rank;       /* the style change that started a transition; the place in animation-name */
    fl_value name;
    fl_effect_phase last_phase; /* as its events have told */
    double last_iteration;

    fl_property property;
    fl_value end, reversing_start;
    double shortening;

    fl_timing timing; /* as the style last had it */
    bool is_paused, ignores_play_state;
} fl_css_part;

typedef enum { FL_NOT_PENDING, FL_PLAY_PENDING, FL_PAUSE_PENDING } fl_pending_task;

struct fl_animation {
    fl_target target;
    unsigned references, duties;
    fl_document *document;
    uint64_t serial;
    fl_animation_kind kind;
    fl_effect *effect;
    fl_stack *stack; /* which it is applied on; or NULL */
    void (*watcher)(fl_animation_signal signal, void *data);
    void *watcher_data;

    double start_time, hold_time, previous_time, rate, pending_rate;
    fl_pending_task pending;
    double agreed_start; /* of one that is pending only until the compositor has answered */
    bool is_ready, has_finished;
    bool owes_ready, owes_finish; /* a task or a microtask is on its way to resolve that promise */
    fl_replace_state replace_state;

    bool is_listed, is_composited;
    double shown_progress;
    fl_css_part css;
};

struct fl_timeline {
    double time;
    uint64_t task;      /* in which that was last set */
    double styled_time; /* that the styles were last marked for */
    uint64_t last_serial, style_changes;
    const fl_node *restyling;
    bool is_starting_hidden;
    bool is_updating;           /* the running frame has yet to send its events */
    GPtrArray *listed;          /* those that a frame must look at; each has a duty */
    GQueue microtasks, readied; /* errands.c's */
    GArray *events;
    fl_task_id wake_up, hidden_start, ready_task;
};

/* animation.c */
void fl_animation_signal_to(fl_animation *animation, fl_animation_signal signal);
/* Something is due for it, or has been done. A duty holds a reference. */
void fl_animation_add_duty(fl_animation *animation);
void fl_animation_end_duty(fl_animation *animation);
/* After any change of it or its effect: brings its stack, its target's style and the next frame up to date.
 */
void fl_animation_changed(fl_animation *animation);
/* It is in effect, or will be. */
bool fl_animation_is_relevant(const fl_animation *animation);
/* The order in which they override each other. The second is for g_ptr_array_sort(). */
int fl_animation_compare(const fl_animation *a, const fl_animation *b);
int fl_animation_compare_at(const void *a, const void *b);
/* A program is about to look at it, and its style may have changed it. */
void fl_animation_flush(fl_animation *animation);

/* playback.c */
double fl_animation_time(const fl_animation *animation);
fl_play_state fl_animation_play_state(const fl_animation *animation);
/* For the style stage. The second never rewinds. */
fl_status fl_animation_start(fl_animation *animation);
void fl_animation_resume(fl_animation *animation);
fl_status fl_animation_suspend(fl_animation *animation);
/* Time has passed, or its effect has changed. */
void fl_animation_note_time(fl_animation *animation);
/* Carries out its pending task. */
void fl_animation_settle(fl_animation *animation, double ready_time);
void fl_animation_resolve_ready(fl_animation *animation);

/* stack.c */
fl_stack *fl_stack_find(const fl_node *node);
fl_stack *fl_stack_for(fl_node *element, fl_pseudo pseudo);
fl_node *fl_stack_rendered(const fl_stack *stack);
/* Puts it on its target's stack, or takes it off, as its state requires. */
void fl_animation_restack(fl_animation *animation);
void fl_animation_unstack(fl_animation *animation);
/* Marks the style of its target. */
void fl_animation_invalidate(const fl_animation *animation);
/* A new transition or CSS animation, which the stack of the node owns. It takes over the name. */
fl_animation *fl_stack_adopt(fl_node *node, fl_animation_kind kind, fl_value name);
/* The style lets go of it, which may free it. */
void fl_stack_disown(fl_stack *stack, fl_animation *animation, bool cancel);

/* replace.c. Queues the removal of those on the stack that later ones have replaced. */
void fl_remove_replaced(fl_stack *stack);

/* transitions.c and css_animations.c: a style change event. */
bool fl_style_has_transitions(const fl_style *style);
bool fl_style_names_animations(const fl_style *style);
void fl_update_transitions(fl_node *node, const fl_style *before, const fl_style *after, bool is_event);
void fl_update_css_animations(fl_node *node, const fl_style *style);

/* A list that is too short is repeated. */
static inline const fl_value *fl_style_item(const fl_style *style, fl_property property, size_t index) {
    const fl_value_list *list = style->of[property].list;
    return &list->items[index % list->count];
}

/* events.c */
bool fl_animation_has_css_events(const fl_animation *animation);
/* Those for how its phase has changed since the last call. */
void fl_queue_css_events(fl_animation *animation);
/* A transition has just been made. */
void fl_queue_first_events(fl_animation *transition);
/* It was cancelled at this current time. */
void fl_queue_css_cancel(fl_animation *animation, double time);
void fl_queue_playback_event(fl_animation *animation, const char *type);
void fl_send_animation_events(fl_document *document);
GArray *fl_animation_events_create(void);

/* errands.c. Each gives the animation a duty until then. */
void fl_animation_in_microtask(fl_animation *animation, void (*run)(fl_animation *animation));
void fl_animation_ready_in_task(fl_animation *animation);
void fl_drop_errands(fl_document *document);

/* timeline.c */
/* Has the next frame look at it. */
void fl_timeline_list(fl_animation *animation);

/* motion.c */
/* What the compositor knows of the stack no longer holds. */
void fl_stack_forget_motion(fl_stack *stack);
/* Brings `is_composited` up to date for each animation on it. It needs a clean layout. */
void fl_stack_choose_composited(fl_stack *stack);

#endif
