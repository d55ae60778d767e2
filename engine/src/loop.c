/* Creating a loop, and running it turn after turn. */
#include "loop_state.h"

#include <float.h>
#include <stdlib.h>

/* Waking costs as much as a hundred timers, so on the real clock timers that fall due within this time of the
 * last wake share the next one. Frames and other threads never wait for it. */
#define WAKE_SPACING FL_US(250)

static fl_loop_options with_defaults(const fl_loop_options *given) {
    fl_loop_options options = given ? *given : (fl_loop_options){0};
    if (!options.profile)
        options.profile = &fl_profile_chromium;
    if (options.refresh_hz == 0)
        options.refresh_hz = FL_USUAL_HZ;
    if (options.cpu_slowdown == 0)
        options.cpu_slowdown = 1;
    return options;
}

/* Where in a frame, or in one of Node's milliseconds, a program starts is an accident of the machine. */
static void choose_phases(fl_loop *loop, double hz) {
    double period = 1e9 / hz;
    fl_time vsync = 0;
    if (loop->profile->phases.enabled)
        loop->timers.clock_phase =
            fl_decide(loop, &(fl_decision){.kind = FL_DECIDE_CLOCK_PHASE, .most = FL_MS(1) - 1});
    else
        vsync = fl_decide(loop, &(fl_decision){.kind = FL_DECIDE_VSYNC_PHASE,
                                               .usual = (fl_time)(period * loop->profile->frames.start_phase),
                                               .most = (fl_time)period - 1});
    loop->frame.grid = (fl_vsync_grid){.origin = -vsync, .period_ns = period};
}

fl_status fl_loop_create(const fl_loop_options *options, fl_loop **created) {
    *created = NULL;
    fl_loop_options chosen = with_defaults(options);
    if (!(chosen.refresh_hz >= FL_MIN_HZ && chosen.refresh_hz <= FL_MAX_HZ) ||
        !(chosen.cpu_slowdown > 0 && chosen.cpu_slowdown <= DBL_MAX) || chosen.profile->clock_step <= 0)
        return FL_ERROR_ARGUMENT;
    fl_loop *loop = calloc(1, sizeof *loop);
    if (!loop)
        return FL_ERROR_MEMORY;
    loop->profile = chosen.profile;
    loop->decider = chosen.decider;
    loop->next_order = 1;
    loop->timers.waiting.one_list_per_delay = chosen.profile->phases.enabled;
    loop->frame.arrival = FL_NEVER;
    loop->frame.ran_dry = true;
    fl_clock_start(loop, chosen.clock, chosen.cpu_slowdown);
    choose_phases(loop, chosen.refresh_hz);
    fl_status status = fl_inbox_create(&loop->inbox, &loop->frame.grid);
    if (status != FL_OK) {
        free(loop);
        return status;
    }
    *created = loop;
    return FL_OK;
}

void fl_loop_destroy(fl_loop *loop) {
    if (!loop)
        return;
    fl_inbox_destroy(&loop->inbox);
    fl_checkpoint_release(&loop->checkpoint);
    fl_timer_queue_release(&loop->timers.waiting);
    fl_timer_queue_release(&loop->completions);
    free(loop->pool.tasks.items);
    free(loop->readers.items);
    free(loop);
}

const fl_profile *fl_loop_profile(const fl_loop *loop) {
    return loop->profile;
}

void fl_loop_hold(fl_loop *loop) {
    loop->references++;
}

void fl_loop_release(fl_loop *loop) {
    loop->references--;
}

static bool needs_checkpoint(const fl_loop *loop) {
    return fl_has_microtask(&loop->checkpoint) || loop->checkpoint.ticks.count;
}

bool fl_loop_is_alive(fl_loop *loop) {
    return !fl_stopped(loop) &&
           (loop->references || loop->polling || loop->frame.stage != FL_FRAME_NONE ||
            loop->clock.alarm != FL_NEVER || fl_has_news(loop) || needs_checkpoint(loop));
}

static fl_time next_work(fl_loop *loop) {
    if (fl_has_news(loop) || needs_checkpoint(loop))
        return 0;
    return loop->profile->phases.enabled ? fl_node_next_wake(loop) : fl_browser_next_wake(loop);
}

fl_time fl_loop_next_wake(fl_loop *loop) {
    return fl_stopped(loop) ? FL_NEVER : fl_earlier(next_work(loop), loop->clock.alarm);
}

bool fl_loop_turn(fl_loop *loop) {
    if (fl_has_news(loop))
        fl_loop_receive(loop);
    bool is_put_off = loop->checkpoint.skipped && loop->runnable & fl_bit(FL_SOURCE_IMMEDIATE);
    if (needs_checkpoint(loop) && !is_put_off) /* the host's own code, between turns, counts as a task */
        fl_microtask_checkpoint(loop);
    if (fl_stopped(loop))
        return false;
    return loop->profile->phases.enabled ? fl_node_turn(loop) : fl_browser_turn(loop);
}

/* Sleeps until there is work, but not past `limit`. */
static void sleep_until_work(fl_loop *loop, fl_time wake, fl_time limit) {
    if (wake <= fl_loop_now(loop))
        return;
    if (loop->clock.kind == FL_CLOCK_REAL)
        wake = fl_earlier(fl_later(wake, loop->clock.awake_since + WAKE_SPACING), loop->frame.arrival);
    FL_MARK(loop, FL_EVENT_SLEEP);
    fl_clock_sleep(loop, fl_earlier(wake, limit));
    if (loop->clock.kind != FL_CLOCK_VIRTUAL || loop->clock.now < wake)
        return;
    /* The latency of Node's I/O is measured up to its callback, and no timer's slack is in it. */
    if (!loop->profile->phases.enabled || wake != fl_next_arrival(loop))
        fl_loop_charge(loop, FL_COST_WAKE, 1);
    if (wake != loop->frame.arrival)
        fl_clock_advance(loop, loop->profile->timers.wake_delay);
    fl_decide_lost_time(loop, FL_DECIDE_WAKE);
    fl_decide_lost_time(loop, FL_DECIDE_STALL);
    loop->clock.awake_since = loop->clock.now;
}

static bool goes_on(fl_loop *loop) {
    const fl_script_host *hosted = &loop->checkpoint.hosted;
    if (fl_loop_is_alive(loop))
        return true;
    if (hosted->emptied && !fl_stopped(loop))
        hosted->emptied(hosted->host);
    return fl_loop_is_alive(loop);
}

fl_status fl_loop_run_within(fl_loop *loop, fl_time limit, fl_time longest_sleep) {
    fl_time end = fl_after(fl_loop_now(loop), fl_later(limit, 0));
    fl_time last_wake = 0; /* a sleep that news interrupts is still one sleep */
    while (goes_on(loop) && (end == FL_NEVER || fl_loop_now(loop) < end)) {
        if (fl_loop_turn(loop))
            continue;
        fl_time wake = next_work(loop);
        fl_time until = fl_earlier(wake, loop->clock.input_alarm.time);
        fl_time sleep = until - fl_loop_now(loop);
        if (until != FL_NEVER && sleep > longest_sleep && until != last_wake)
            end = fl_after(end, sleep - longest_sleep);
        last_wake = until;
        if (fl_loop_is_alive(loop))
            sleep_until_work(loop, wake, end);
    }
    return fl_loop_status(loop);
}

fl_status fl_loop_run(fl_loop *loop) {
    return fl_loop_run_within(loop, FL_NEVER, FL_NEVER);
}

fl_status fl_loop_run_for(fl_loop *loop, fl_time duration) {
    fl_loop_hold(loop);
    fl_loop_run_within(loop, duration, FL_NEVER);
    fl_loop_release(loop);
    return fl_loop_status(loop);
}
