/* The five profiles. "Measured" means on Chromium 156, Firefox 153 or Node 10 and 24, on Linux at 60 Hz. */
#include "frameloop/profile.h"

#include <string.h>

/* The ranks that https://wicg.github.io/scheduling-apis/ suggests. Every other source is normal. */
#define SCHEDULER_PRIORITIES                                                                                 \
    [FL_SOURCE_INPUT] = FL_PRIORITY_HIGHEST, [FL_SOURCE_USER_BLOCKING_YIELD] = FL_PRIORITY_HIGH_YIELD,       \
    [FL_SOURCE_USER_BLOCKING] = FL_PRIORITY_HIGH, [FL_SOURCE_USER_VISIBLE_YIELD] = FL_PRIORITY_NORMAL_YIELD, \
    [FL_SOURCE_BACKGROUND_YIELD] = FL_PRIORITY_LOW_YIELD, [FL_SOURCE_BACKGROUND] = FL_PRIORITY_LOW,          \
    [FL_SOURCE_IDLE] = FL_PRIORITY_BEST_EFFORT

#define V8_IN_A_PAGE                                                                                      \
    {                                                                                                     \
        .error_prefix = "Uncaught ", .thrown_value_prefix = "Uncaught ", .frame_stamp_step = FL_US(100),  \
        .load_latency = FL_MS(2), .network_error = "Failed to fetch", .import_waits_for_microtasks = true \
    }

const fl_profile fl_profile_chromium = {
    .name = "chromium",
    .priorities = {SCHEDULER_PRIORITIES},
    .timers =
        {
            .unclamped_levels = 6, /* dom_timer.cc */
            .clamp = FL_MS(4),
            .microtasks_inherit = true,
            .interval = FL_INTERVAL_ON_GRID, /* timer.cc */
            .noticed_between_tasks = true,   /* measured */
            .longest_run = 3,                /* measured */
            .hidden_period = FL_SECONDS(1),  /* scheduler/common/features.h */
            .hidden_on_grid = true,
            .ignores_empty_code = true,
        },
    .frames =
        {
            .catches_up = true,
            .skips_unasked_callbacks = true,
            .catch_up_delay = FL_US(300), /* measured: the round trip to the compositor thread */
            .stamps_first_vsync = true,
            .urgent_after = FL_MS(100), /* main_thread_scheduler_impl.cc */
            .early_frames = 2,          /* measured */
            .warm_up = FL_MS(33),       /* measured */
            .input_hold = FL_MS(50),    /* user_model.h */
        },
    .idle = {.ignores_timers_in_frame = true, .shortest = FL_MS(1)}, /* measured */
    .script = V8_IN_A_PAGE,
    .clock_step = FL_US(100),
    .loads_without_tasks = true,
    .parser_rests = true,
    .reports_long_tasks = true,
    .observers_by_entry = true,
};

const fl_profile fl_profile_firefox = {
    .name = "firefox",
    .priorities = {SCHEDULER_PRIORITIES, [FL_SOURCE_RENDERING] = FL_PRIORITY_VERY_HIGH},
    .timers =
        {
            .unclamped_levels = 4, /* TimeoutManager.cpp, as are the next four */
            .clamp = FL_MS(4),
            .microtasks_inherit = true,
            .interval = FL_INTERVAL_FROM_START,
            .batch = FL_MS(4),
            .wake_delay = FL_US(80),        /* measured: timers come through another thread */
            .hidden_period = FL_SECONDS(1), /* dom.min_background_timeout_value */
        },
    .frames =
        {
            .start_phase = 0.67, /* measured; Chromium's is random */
            .catches_up = true,  /* nsRefreshDriver.cpp, as are the next two */
            .stamps_request = true,
            .warm_up = FL_MS(33),
            .yields_to_backlog = true,
        },
    .idle = {.margin = FL_MS(1), .shortest = FL_MS(3)}, /* measured; idle_period.min */
    .script =
        {
            .error_prefix = "",
            .thrown_value_prefix = "uncaught exception: ",
            .holds_messages = true,
            .overflow_is_internal_error = true,
            .frame_stamp_step = FL_US(20),
            .load_latency = FL_MS(2), /* measured, as is the next */
            .body_latency = FL_US(250),
            .network_error = "NetworkError when attempting to fetch resource.",
        },
    .clock_step = FL_MS(1),
    .late_transition_start = true,
};

/* https://html.spec.whatwg.org/multipage/webappapis.html#event-loops, oldest task first where it has a
 * choice. */
const fl_profile fl_profile_spec = {
    .name = "spec",
    .priorities = {SCHEDULER_PRIORITIES},
    .any_source = true,
    .timers = {.unclamped_levels = 6,
               .clamp = FL_MS(4),
               .hidden_period = FL_SECONDS(1),
               .hidden_on_grid = true},
    .idle = {.deadline_shrinks = true},
    .script = V8_IN_A_PAGE,
    .clock_step = FL_US(100),
    .reports_long_tasks = true,
};

/* lib/internal/timers.js, on libuv 1.45 or later. */
const fl_profile fl_profile_node = {
    .name = "node",
    .timers = {.interval = FL_INTERVAL_FROM_START},
    .phases = {.enabled = true},
    .script = {.first_output = FL_US(6200),
               .rejection_is_fatal = true,
               .node_version = "24.16.0",
               .read_chunk = 512 << 10},
    .clock_step = 1,
    .observers_by_entry = true,
};

/* lib/timers.js of Node 10, on libuv 1.39. */
const fl_profile fl_profile_node10 = {
    .name = "node10",
    .timers = {.interval = FL_INTERVAL_FROM_START, .overrun_rest = FL_MS(1)},
    .phases = {.enabled = true, .drains_per_batch = true, .timers_start_turn = true},
    .script = {.load_latency = FL_US(500),
               .first_output = FL_US(900),
               .predates_web_globals = true,
               .node_version = "10.22.0",
               .read_chunk = 8 << 10},
    .clock_step = 1,
};

const fl_profile *const fl_profiles[] = {
    &fl_profile_chromium, &fl_profile_firefox, &fl_profile_spec, &fl_profile_node, &fl_profile_node10, NULL,
};

const fl_profile *fl_profile_find(const char *name) {
    for (const fl_profile *const *profile = fl_profiles; *profile; profile++)
        if (strcmp((*profile)->name, name) == 0)
            return *profile;
    return NULL;
}
