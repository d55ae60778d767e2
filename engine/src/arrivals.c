/* What the standard does "in parallel": timers, I/O and frames join their queues when their time comes. */
#include "loop_state.h"

static fl_time next_completion(fl_loop *loop) {
    uint32_t slot = fl_timer_queue_earliest(&loop->completions, &loop->pool);
    return slot ? fl_task_at(&loop->pool, slot)->due : FL_NEVER;
}

static void queue_earliest(fl_loop *loop, fl_timer_queue *waiting) {
    uint32_t slot = fl_timer_queue_earliest(waiting, &loop->pool);
    fl_timer_queue_remove(waiting, &loop->pool, slot);
    fl_task_enqueue(loop, slot, fl_task_at(&loop->pool, slot)->source);
    FL_EMIT(loop, FL_EVENT_TASK_QUEUED, .task = fl_task_describe(loop, slot));
}

static void queue_timers(fl_loop *loop, fl_time until) {
    fl_time next;
    while ((next = fl_timers_next(loop)) <= until) {
        loop->timers.last_hidden_run = loop->hidden ? next : loop->timers.last_hidden_run;
        queue_earliest(loop, &loop->timers.waiting);
    }
}

/* Queues I/O and the frame in the order of their times, with the timers among them if `with_timers`. */
static void queue_in_time_order(fl_loop *loop, fl_time now, bool with_timers) {
    for (;;) {
        fl_time completion = next_completion(loop);
        fl_time next = fl_earlier(completion, loop->frame.arrival);
        if (with_timers)
            queue_timers(loop, fl_earlier(next, now));
        if (next > now)
            return;
        if (next == completion)
            queue_earliest(loop, &loop->completions);
        else
            fl_frame_arrive(loop);
    }
}

__attribute__((noinline)) static void queue_due(fl_loop *loop, bool timers) {
    fl_time now = fl_loop_now(loop);
    /* A thread that notices its own timers does so on waking, or else behind what others posted meanwhile. */
    bool lag = loop->profile->timers.noticed_between_tasks;
    if (timers && lag)
        queue_in_time_order(loop, fl_earlier(loop->clock.awake_since, now), true);
    queue_in_time_order(loop, now, timers && !lag);
    if (timers && lag)
        queue_timers(loop, now);
}

void fl_queue_arrivals(fl_loop *loop, bool between_tasks) {
    const fl_profile *profile = loop->profile;
    /* Node's timers join no queue: the timers phase runs them from their lists. */
    bool timers = loop->timers.waiting.heap.count && !profile->phases.enabled &&
                  (between_tasks || !profile->timers.noticed_between_tasks);
    if (timers || loop->completions.heap.count || loop->frame.arrival != FL_NEVER)
        queue_due(loop, timers);
}

fl_time fl_next_arrival(fl_loop *loop) {
    fl_time timer = loop->profile->phases.enabled ? FL_NEVER : fl_timers_next(loop);
    return fl_earlier(timer, fl_earlier(next_completion(loop), loop->frame.arrival));
}
