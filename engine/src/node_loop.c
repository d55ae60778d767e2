/* Node's event loop: libuv's uv_run(), with Node's timer lists and its drain after each callback.
 * A turn goes from one wait in the poll phase to the next. */
#include "loop_state.h"

/* libuv gives callbacks that were deferred during the poll phase this many rounds before it goes on. */
enum { PENDING_ROUNDS = 8 };

static uint32_t poll_queues(void) {
    return ~(fl_bit(FL_SOURCE_SCRIPT) | fl_bit(FL_SOURCE_PENDING) | fl_bit(FL_SOURCE_IDLE) |
             fl_bit(FL_SOURCE_PREPARE) | fl_bit(FL_SOURCE_IMMEDIATE) | fl_bit(FL_SOURCE_CLOSE));
}

/* The oldest task in these queues, if it is older than `order`. */
static uint32_t oldest_in(const fl_loop *loop, uint32_t queues, uint64_t order) {
    uint32_t best = 0;
    for (uint32_t rest = loop->runnable & queues; rest; rest &= rest - 1) {
        uint32_t slot = fl_task_list_older(&loop->pool, &loop->queues[__builtin_ctz(rest)], order);
        if (slot) {
            best = slot;
            order = fl_task_at(&loop->pool, slot)->order;
        }
    }
    return best;
}

static void end_batch(fl_loop *loop, bool drains_last) {
    loop->checkpoint.skips_next = false;
    if (drains_last || loop->checkpoint.skipped)
        fl_microtask_checkpoint(loop);
}

/* Runs what the queues held when the phase began. What it adds waits for the next round. */
static inline void run_phase(fl_loop *loop, fl_phase phase, uint32_t queues) {
    FL_EMIT(loop, FL_EVENT_PHASE, .phase = phase);
    if (!(loop->runnable & queues))
        return;
    bool drains_last = phase == FL_PHASE_CHECK && loop->profile->phases.drains_per_batch;
    uint64_t began = loop->next_order;
    for (uint32_t slot; !fl_stopped(loop) && (slot = oldest_in(loop, queues, began));)
        fl_task_run(loop, slot, !drains_last);
    end_batch(loop, drains_last);
}

/* Node's listOnTimeout(). */
static void run_timer_list(fl_loop *loop, fl_time now) {
    fl_timer_queue *waiting = &loop->timers.waiting;
    bool drains_last = loop->profile->phases.drains_per_batch;
    fl_timer_queue_hold_top(waiting);
    uint32_t slot;
    while (!fl_stopped(loop) && (slot = fl_timer_queue_top(waiting)) &&
           fl_task_at(&loop->pool, slot)->due <= now) {
        fl_task_prefetch_after(&loop->pool, slot);
        fl_task_run(loop, slot, !drains_last);
    }
    fl_timer_queue_let_go(waiting, &loop->pool, loop->next_order++);
    end_batch(loop, drains_last);
}

/* The clock is read once, and each list is worked through before the next, so overdue timers of different
 * delays need not run in the order of their due times. */
static void run_timers(fl_loop *loop) {
    fl_timer_queue *waiting = &loop->timers.waiting;
    FL_EMIT(loop, FL_EVENT_PHASE, .phase = FL_PHASE_TIMERS);
    if (!waiting->heap.count)
        return;
    fl_time now = fl_timers_whole_ms(loop, fl_loop_now(loop));
    while (fl_timer_queue_bound(waiting) <= now && !fl_stopped(loop))
        run_timer_list(loop, now);
}

static void run_up_to_poll(fl_loop *loop) {
    run_phase(loop, FL_PHASE_PENDING, fl_bit(FL_SOURCE_PENDING));
    run_phase(loop, FL_PHASE_IDLE, fl_bit(FL_SOURCE_IDLE));
    run_phase(loop, FL_PHASE_PREPARE, fl_bit(FL_SOURCE_PREPARE));
    loop->polling = true;
}

static void run_from_poll(fl_loop *loop) {
    loop->polling = false;
    fl_loop_charge(loop, FL_COST_PHASE_ROUND, 1);
    fl_queue_arrivals(loop, true);
    run_phase(loop, FL_PHASE_POLL, poll_queues());
    int rounds = loop->profile->phases.timers_start_turn ? 0 : PENDING_ROUNDS;
    for (; rounds > 0 && loop->runnable & fl_bit(FL_SOURCE_PENDING); rounds--)
        run_phase(loop, FL_PHASE_PENDING, fl_bit(FL_SOURCE_PENDING));
    if (loop->checkpoint.skipped && !loop->profile->phases.drains_per_batch)
        fl_microtask_checkpoint(loop);
    run_phase(loop, FL_PHASE_CHECK, fl_bit(FL_SOURCE_IMMEDIATE));
    run_phase(loop, FL_PHASE_CLOSE, fl_bit(FL_SOURCE_CLOSE));
}

static bool poll_may_wait(const fl_loop *loop) {
    if (!loop->references || loop->runnable & ~fl_bit(FL_SOURCE_IMMEDIATE))
        return false;
    uint32_t slot = loop->queues[FL_SOURCE_IMMEDIATE].head;
    while (slot && !fl_task_at(&loop->pool, slot)->referenced)
        slot = fl_task_at(&loop->pool, slot)->next;
    return !slot;
}

fl_time fl_node_next_wake(fl_loop *loop) {
    if (!loop->polling)
        return loop->references ? 0 : FL_NEVER;
    if (!poll_may_wait(loop))
        return 0;
    fl_time timer = fl_timer_queue_bound(&loop->timers.waiting);
    /* The poll's timeout is in whole milliseconds, so the wait keeps the fraction at which it began. */
    fl_time began = loop->timers.poll_began;
    if (timer != FL_NEVER)
        timer += began - fl_timers_whole_ms(loop, began);
    return fl_earlier(timer, fl_next_arrival(loop));
}

bool fl_node_turn(fl_loop *loop) {
    if (loop->queues[FL_SOURCE_SCRIPT].head) {
        fl_task_run(loop, loop->queues[FL_SOURCE_SCRIPT].head, true);
        return true;
    }
    fl_time wake = fl_node_next_wake(loop);
    if (wake == FL_NEVER || (wake > 0 && wake > fl_loop_now(loop)))
        return false;

    bool timers_end_round = loop->polling && !loop->profile->phases.timers_start_turn;
    if (loop->polling)
        run_from_poll(loop);
    if (timers_end_round)
        run_timers(loop);
    if (!loop->references)
        return true;
    if (!timers_end_round)
        run_timers(loop);
    run_up_to_poll(loop);
    if (loop->timers.waiting.heap.count)
        loop->timers.poll_began = fl_loop_now(loop);
    return true;
}
