/* What the standard leaves open, and where real engines depart from it, as data.
 * docs/profiles.md gives each profile's values. Copy a profile and change a field to try a rule of your own.
 */
#ifndef FRAMELOOP_PROFILE_H
#define FRAMELOOP_PROFILE_H

#include "frameloop/base.h"

FL_BEGIN_API

/* The runnable task with the highest priority runs first, and the oldest among equals. */
typedef enum {
    FL_PRIORITY_BEST_EFFORT = -3,
    FL_PRIORITY_LOW,
    FL_PRIORITY_LOW_YIELD,
    FL_PRIORITY_NORMAL,
    FL_PRIORITY_NORMAL_YIELD,
    FL_PRIORITY_HIGH,
    FL_PRIORITY_HIGH_YIELD,
    FL_PRIORITY_VERY_HIGH,
    FL_PRIORITY_HIGHEST,
} fl_priority;

/* When an interval is next due. */
typedef enum {
    FL_INTERVAL_FROM_END,   /* a period after the callback ends */
    FL_INTERVAL_FROM_START, /* a period after it starts */
    FL_INTERVAL_ON_GRID,    /* the next multiple of the period; missed beats are skipped */
} fl_interval_rule;

typedef struct {
    int unclamped_levels;    /* timers of a chain that escape the clamp; 0: there is no clamp */
    fl_time clamp;           /* the least delay of a deeper one */
    bool microtasks_inherit; /* a timer set from a timer's microtask counts as nested */
    fl_interval_rule interval;
    fl_time overrun_rest; /* the least pause after an interval's callback, if it overran its period */
    /* A timer that falls due during a task lines up behind what that task posts. */
    bool noticed_between_tasks;
    int longest_run;         /* delayed tasks in a row while an immediate one waits; 0: any number */
    fl_time batch;           /* due timers run back to back for this long */
    fl_time wake_delay;      /* on the virtual clock, how much later than a vsync a timer wakes the thread */
    fl_time hidden_period;   /* a hidden page runs timers once in this time */
    bool hidden_on_grid;     /* at multiples of that period, not a period after the last run */
    bool ignores_empty_code; /* setTimeout('') returns 0 */
} fl_timer_rules;

typedef struct {
    double start_phase;      /* how far through a period the display is when a page starts, from 0 to 1 */
    bool catches_up;         /* a request takes the latest vsync if no frame has, instead of the next */
    fl_time catch_up_delay;  /* how long a frame for a past vsync takes to reach the queue */
    bool stamps_first_vsync; /* a frame that waited keeps its vsync, instead of taking the latest */
    bool stamps_request;     /* a frame that catches up after a sleep carries the time of the request */
    fl_time urgent_after;    /* a frame overtakes tasks once the last one is this old; 0: never */
    int early_frames;        /* the decision function may let a page's first so many overtake tasks */
    fl_time warm_up;         /* likewise, a page that has drawn nothing may let vsyncs pass until this time */
    fl_time input_hold;      /* after a click or key, tasks wait up to this long for the frame */
    bool yields_to_backlog;  /* frames grow rarer while the task queues never run dry */
    /* A frame that began with no callback and no event waiting runs no callback, even if the end of an
     * animation requests one. */
    bool skips_unasked_callbacks;
} fl_frame_rules;

typedef struct {
    bool deadline_shrinks;        /* a timer or frame requested in the callback shortens its deadline */
    bool ignores_timers_in_frame; /* between two frames, only the next vsync bounds the period */
    fl_time margin;               /* kept free before the next vsync */
    fl_time shortest;             /* no period starts with less time than this */
} fl_idle_rules;

typedef struct {
    bool enabled;           /* the loop is libuv's phases, and has no frames */
    bool drains_per_batch;  /* ticks and microtasks wait for the end of a timer list, or of the check phase */
    bool timers_start_turn; /* the test for liveness comes before the timers phase, not after it */
} fl_phase_rules;

/* What only a script can tell. */
typedef struct {
    const char *error_prefix, *thrown_value_prefix; /* of an `error` event's message */
    bool holds_messages;                            /* window.postMessage() waits until the page has loaded */
    bool overflow_is_internal_error;                /* a full stack throws that, and not a RangeError */
    fl_time frame_stamp_step;                       /* the resolution of a frame's time stamp */
    fl_time load_latency;                           /* of fetch() and import() of a file; 0: no task */
    fl_time body_latency;                           /* of reading a response's body that has arrived */
    const char *network_error;                      /* the message with which fetch() fails */
    bool import_waits_for_microtasks; /* import() settles after all those that the module queued */
    bool predates_web_globals; /* Node before version 11: no queueMicrotask, EventTarget or timers/promises */
    bool rejection_is_fatal;   /* Node: an unhandled one ends the process */
    const char *node_version;  /* process.versions.node */
    size_t read_chunk;         /* Node: the bytes that readFile() gets in one trip to the thread pool */
    fl_time first_output;      /* Node: setting up the stream, on the first write to it */
} fl_script_rules;

typedef struct {
    const char *name;
    fl_priority priorities[FL_SOURCE_COUNT];
    bool any_source; /* any source with a runnable task may go next, whatever the priorities */
    fl_timer_rules timers;
    fl_frame_rules frames;
    fl_idle_rules idle;
    fl_phase_rules phases;
    fl_script_rules script;
    fl_time clock_step; /* the resolution of fl_loop_read_clock() */
    bool parser_rests;  /* after a long script, or one that it waited for, the parser goes on in a new task */
    bool loads_without_tasks;   /* DOMContentLoaded and load run in the parser's task, if they can */
    bool reports_long_tasks;    /* pages can observe `longtask` entries */
    bool observers_by_entry;    /* PerformanceObservers run in the order of their first entries */
    bool late_transition_start; /* after a forced style flush, `transitionstart` waits one frame more */
} fl_profile;

extern const fl_profile fl_profile_chromium, fl_profile_firefox, fl_profile_spec, fl_profile_node,
    fl_profile_node10;

/* The five profiles, ending with NULL. */
extern const fl_profile *const fl_profiles[];

/* NULL when there is none of that name. */
const fl_profile *fl_profile_find(const char *name);

FL_END_API

#endif
