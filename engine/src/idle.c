/* Idle periods and their callbacks. https://w3c.github.io/requestidlecallback/ */
#include "loop_state.h"

#define LONGEST_PERIOD FL_MS(50)

static fl_time next_vsync(const fl_loop *loop) {
    const fl_frame_state *frame = &loop->frame;
    return frame->stage == FL_FRAME_NONE ? FL_NEVER : fl_vsync_time(&frame->grid, frame->vsync + 1);
}

/* The standard's computeDeadline, given the end that the period has so far. */
static fl_time deadline_within(fl_loop *loop, fl_time end) {
    const fl_idle_rules *rules = &loop->profile->idle;
    if (loop->frame.stage == FL_FRAME_NONE)
        return fl_earlier(end, fl_timers_next(loop));
    fl_time vsync = loop->frame.stage == FL_FRAME_AWAITED ? loop->frame.arrival : 0;
    end = fl_earlier(end, vsync - rules->margin);
    return rules->ignores_timers_in_frame ? end : fl_earlier(end, fl_timers_next(loop));
}

static fl_time current_deadline(fl_loop *loop) {
    if (loop->profile->idle.deadline_shrinks) {
        bool timer_is_due = loop->queues[FL_SOURCE_TIMER].head;
        loop->idle.deadline = timer_is_due ? 0 : deadline_within(loop, loop->idle.deadline);
    }
    return loop->idle.deadline;
}

fl_time fl_idle_time_remaining(fl_loop *loop) {
    if (!loop->idle.in_callback)
        return 0;
    fl_loop_charge(loop, FL_COST_CLOCK_READ, 1);
    return fl_later(current_deadline(loop) - fl_loop_now(loop), 0);
}

static void call(fl_loop *loop, uint32_t slot, bool timed_out) {
    fl_task_event described = fl_task_describe(loop, slot);
    described.due = timed_out ? 0 : loop->idle.deadline;
    FL_EMIT(loop, FL_EVENT_IDLE_CALLBACK, .task = described);
    const fl_task task = *fl_task_at(&loop->pool, slot);
    fl_task_unlink(loop, slot);
    fl_task_destroy(loop, slot);
    if (task.partner && !timed_out)
        fl_task_drop(loop, task.partner);
    loop->idle.in_callback = !timed_out;
    task.run_idle(loop, timed_out, task.data);
    fl_microtask_checkpoint(loop);
    loop->idle.in_callback = false;
}

static uint32_t next_of_period(fl_loop *loop) {
    uint32_t slot = fl_task_list_older(&loop->pool, &loop->idle.callbacks, loop->idle.older_than);
    return slot && fl_loop_now(loop) < current_deadline(loop) ? slot : 0;
}

/* One callback a task, so that other work can come between two of them. */
static void idle_task(fl_loop *loop, void *data) {
    (void)data;
    uint32_t slot = next_of_period(loop);
    if (slot)
        call(loop, slot, false);
    loop->idle.task_queued = next_of_period(loop);
    if (loop->idle.task_queued)
        fl_task_post_own(loop, FL_SOURCE_IDLE, idle_task);
}

static void timeout_task(fl_loop *loop, void *slot) {
    call(loop, (uint32_t)(uintptr_t)slot, true);
}

fl_task_id fl_request_idle_callback(fl_loop *loop, fl_time timeout, fl_idle_callback callback, void *data) {
    uint32_t slot = loop->profile->phases.enabled ? 0 : fl_task_create(loop, FL_SOURCE_IDLE, data);
    if (!slot)
        return (fl_task_id){0};
    fl_task_id timer = {0};
    if (timeout > 0) /* NOLINTNEXTLINE(performance-no-int-to-ptr): a slot, since the pool may move */
        timer = fl_post_delayed_task(loop, FL_SOURCE_TIMER, timeout, timeout_task, (void *)(uintptr_t)slot);
    fl_task *task = fl_task_at(&loop->pool, slot);
    task->run_idle = callback;
    task->partner = timer.slot;
    task->place = FL_IN_IDLE_CALLBACKS;
    fl_task_list_append(&loop->pool, &loop->idle.callbacks, slot);
    return fl_task_announce(loop, slot);
}

fl_time fl_idle_next(fl_loop *loop) {
    if (!loop->idle.callbacks.head || loop->idle.task_queued)
        return FL_NEVER;
    /* A period cannot start before the last one's deadline, nor between a request and its first frame. */
    fl_time start = fl_later(fl_loop_now(loop), current_deadline(loop));
    if (start >= next_vsync(loop) || (loop->frame.stage != FL_FRAME_NONE && !loop->frame.last_end))
        return FL_NEVER;
    fl_time length = deadline_within(loop, start + LONGEST_PERIOD) - start;
    return length > 0 && length >= loop->profile->idle.shortest ? start : FL_NEVER;
}

bool fl_idle_start_period(fl_loop *loop) {
    fl_time start = fl_idle_next(loop);
    if (start == FL_NEVER || start > fl_loop_now(loop))
        return false;
    fl_idle_state *idle = &loop->idle;
    idle->deadline = deadline_within(loop, start + LONGEST_PERIOD);
    idle->older_than = loop->next_order;
    idle->task_queued = true;
    FL_EMIT(loop, FL_EVENT_IDLE_PERIOD, .deadline = idle->deadline);
    fl_task_post_own(loop, FL_SOURCE_IDLE, idle_task);
    return true;
}
