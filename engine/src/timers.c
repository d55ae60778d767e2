/* Timeouts and intervals: how a delay becomes a due time under each profile.
 * https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#timer-initialisation-steps */
#include "loop_state.h"

/* Node's TIMEOUT_MAX. */
#define LONGEST_NODE_DELAY FL_MS(INT32_MAX)

fl_time fl_timers_whole_ms(const fl_loop *loop, fl_time time) {
    return time - (time + loop->timers.clock_phase) % FL_MS(1);
}

fl_time fl_timers_next(fl_loop *loop) {
    uint32_t slot = fl_timer_queue_earliest(&loop->timers.waiting, &loop->pool);
    if (!slot)
        return FL_NEVER;
    fl_time due = fl_task_at(&loop->pool, slot)->due;
    if (due < loop->timers.late_until && due >= loop->timers.late_from)
        due = loop->timers.late_until;
    const fl_timer_rules *rules = &loop->profile->timers;
    if (!loop->hidden || !rules->hidden_period)
        return due;
    fl_time last = loop->timers.last_hidden_run;
    if (due < last)
        return last; /* it belongs to the batch that is being queued */
    if (rules->hidden_on_grid)
        return fl_after(due, (rules->hidden_period - due % rules->hidden_period) % rules->hidden_period);
    return fl_later(fl_after(due, 1), last + rules->hidden_period);
}

static fl_time allowed_delay(const fl_loop *loop, fl_time delay, int nesting) {
    if (loop->profile->phases.enabled)
        return delay < FL_MS(1) || delay > LONGEST_NODE_DELAY ? FL_MS(1) : delay - delay % FL_MS(1);
    const fl_timer_rules *rules = &loop->profile->timers;
    bool clamped = rules->unclamped_levels && nesting > rules->unclamped_levels;
    return fl_later(delay, clamped ? rules->clamp : 0);
}

static uint8_t one_deeper(int nesting) {
    return (uint8_t)(nesting < UINT8_MAX ? nesting + 1 : nesting);
}

/* A thread that wakes the page for its timers can be late itself. It then holds up the next ones too, so that
 * all keep their order. */
static void decide_on_lateness(fl_loop *loop, fl_time due) {
    fl_time late = fl_decide(loop, &(fl_decision){.kind = FL_DECIDE_LATENCY, .most = FL_SECONDS(1)});
    if (late && loop->timers.late_until <= fl_loop_now(loop)) {
        loop->timers.late_from = due;
        loop->timers.late_until = fl_after(due, late);
    }
}

static bool start(fl_loop *loop, uint32_t slot) {
    if (loop->profile->timers.wake_delay && fl_task_at(&loop->pool, slot)->delay > 0)
        decide_on_lateness(loop, fl_task_at(&loop->pool, slot)->due);
    if (fl_task_at(&loop->pool, slot)->delay > 0 || loop->hidden)
        return fl_task_wait(loop, slot, FL_IN_TIMERS);
    fl_queue_arrivals(loop, false);
    fl_task_enqueue(loop, slot,
                    loop->profile->timers.noticed_between_tasks ? FL_QUEUE_ZERO_TIMERS : FL_SOURCE_TIMER);
    return true;
}

static fl_task_event describe_with_delay(const fl_loop *loop, uint32_t slot, fl_time asked) {
    fl_task_event described = fl_task_describe(loop, slot);
    described.asked = asked;
    return described;
}

static fl_task_id set_timer(fl_loop *loop, fl_time delay, bool repeats, fl_callback callback, void *data) {
    fl_decide_lost_time(loop, FL_DECIDE_NOISE);
    uint32_t slot = fl_task_create(loop, FL_SOURCE_TIMER, data);
    if (!slot)
        return (fl_task_id){0};
    fl_task *task = fl_task_at(&loop->pool, slot);
    bool inherits = !loop->checkpoint.running || loop->profile->timers.microtasks_inherit;
    fl_time now = fl_clock_start_of_delay(loop);
    task->run = callback;
    task->repeats = repeats;
    task->nesting = one_deeper(inherits ? loop->timers.nesting : 0);
    task->delay = allowed_delay(loop, delay, task->nesting);
    task->due = fl_after(loop->profile->phases.enabled ? fl_timers_whole_ms(loop, now) : now, task->delay);
    if (!start(loop, slot))
        return (fl_task_id){0};
    FL_EMIT(loop, FL_EVENT_TASK_POSTED, .task = describe_with_delay(loop, slot, delay));
    return fl_task_id_of(&loop->pool, slot);
}

fl_task_id fl_set_timeout(fl_loop *loop, fl_time delay, fl_callback callback, void *data) {
    return set_timer(loop, delay, false, callback, data);
}

fl_task_id fl_set_interval(fl_loop *loop, fl_time period, fl_callback callback, void *data) {
    return set_timer(loop, period, true, callback, data);
}

static fl_time next_due(const fl_loop *loop, const fl_task *task, fl_time started) {
    const fl_timer_rules *rules = &loop->profile->timers;
    if (rules->interval == FL_INTERVAL_ON_GRID)
        return fl_after(started - (task->delay ? (started - task->due) % task->delay : 0), task->delay);
    fl_time now = fl_loop_now(loop);
    if (rules->interval == FL_INTERVAL_FROM_END)
        return fl_after(now, task->delay);
    if (!loop->profile->phases.enabled)
        return fl_later(fl_after(started, task->delay), now + rules->overrun_rest);
    fl_time due = fl_timers_whole_ms(loop, started) + task->delay;
    return rules->overrun_rest ? fl_later(due, fl_timers_whole_ms(loop, now) + rules->overrun_rest) : due;
}

/* DEVIATION: read literally, the standard forgets an interval's nesting level once one of its microtasks has
 * run. No engine does, so the level is kept. */
void fl_timer_repeat(fl_loop *loop, uint32_t slot, fl_time started) {
    fl_task *task = fl_task_at(&loop->pool, slot);
    task->nesting = one_deeper(task->nesting);
    task->delay = allowed_delay(loop, task->delay, task->nesting);
    task->due = next_due(loop, task, started);
    task->order = loop->next_order++;
    if (start(loop, slot))
        fl_task_announce(loop, slot);
}
