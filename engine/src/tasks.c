/* The life of a task: posted, perhaps waiting, queued, then run or cancelled. */
#include "loop_state.h"

static void stop_for_want_of_a_slot(fl_loop *loop, fl_source source) {
    if (fl_is_source(source) && fl_task_pool_is_full(&loop->pool))
        fl_loop_refuse(loop,
                       "more than " FL_TEXT_OF(FL_PENDING_LIMIT) " timers and tasks are pending, the limit");
    else
        fl_loop_stop(loop, fl_is_source(source) ? FL_ERROR_MEMORY : FL_ERROR_ARGUMENT);
}

uint32_t fl_task_create(fl_loop *loop, fl_source source, void *data) {
    uint32_t slot = fl_is_source(source) ? fl_task_pool_take(&loop->pool) : 0;
    if (!slot) {
        stop_for_want_of_a_slot(loop, source);
        return 0;
    }
    fl_task *task = fl_task_at(&loop->pool, slot);
    task->source = (uint8_t)source;
    task->data = data;
    task->order = loop->next_order++;
    fl_task_set_referenced(loop, task, true);
    return slot;
}

void fl_task_destroy(fl_loop *loop, uint32_t slot) {
    fl_task_set_referenced(loop, fl_task_at(&loop->pool, slot), false);
    fl_task_pool_give_back(&loop->pool, slot);
}

void fl_task_set_referenced(fl_loop *loop, fl_task *task, bool referenced) {
    loop->references = loop->references + referenced - task->referenced;
    task->referenced = referenced;
}

fl_task_event fl_task_describe(const fl_loop *loop, uint32_t slot) {
    const fl_task *task = fl_task_at(&loop->pool, slot);
    return (fl_task_event){fl_task_id_of(&loop->pool, slot),
                           task->source,
                           task->due,
                           task->delay,
                           task->nesting,
                           task->repeats,
                           task->place == FL_IN_FRAME_CALLBACKS || task->place == FL_IN_IDLE_CALLBACKS,
                           task->place == FL_IN_QUEUE,
                           task->place == FL_IN_TIMERS,
                           task->delay,
                           task->data};
}

fl_task_id fl_task_announce(fl_loop *loop, uint32_t slot) {
    FL_EMIT(loop, FL_EVENT_TASK_POSTED, .task = fl_task_describe(loop, slot));
    return fl_task_id_of(&loop->pool, slot);
}

static void link_into_queue(fl_loop *loop, uint32_t slot, unsigned queue, uint32_t before) {
    fl_task *task = fl_task_at(&loop->pool, slot);
    task->place = FL_IN_QUEUE;
    task->queue = (uint8_t)queue;
    fl_task_list_insert(&loop->pool, &loop->queues[queue], before, slot);
    loop->runnable |= fl_bit(queue);
}

void fl_task_enqueue(fl_loop *loop, uint32_t slot, unsigned queue) {
    fl_task_at(&loop->pool, slot)->order = loop->next_order++;
    link_into_queue(loop, slot, queue, loop->queues[queue].tail);
}

bool fl_task_wait(fl_loop *loop, uint32_t slot, fl_task_place place) {
    fl_task_at(&loop->pool, slot)->place = (uint8_t)place;
    if (fl_timer_queue_add(place == FL_IN_TIMERS ? &loop->timers.waiting : &loop->completions, &loop->pool,
                           slot))
        return true;
    fl_task_destroy(loop, slot);
    fl_loop_stop(loop, FL_ERROR_MEMORY);
    return false;
}

void fl_task_unlink(fl_loop *loop, uint32_t slot) {
    const fl_task *task = fl_task_at(&loop->pool, slot);
    switch ((fl_task_place)task->place) {
    case FL_IN_QUEUE:
        fl_task_list_remove(&loop->pool, &loop->queues[task->queue], slot);
        if (!loop->queues[task->queue].head)
            loop->runnable &= ~fl_bit(task->queue);
        break;
    case FL_IN_TIMERS:
        fl_timer_queue_remove(&loop->timers.waiting, &loop->pool, slot);
        break;
    case FL_IN_COMPLETIONS:
        fl_timer_queue_remove(&loop->completions, &loop->pool, slot);
        break;
    case FL_IN_FRAME_CALLBACKS:
        fl_task_list_remove(&loop->pool, &loop->frame.callbacks, slot);
        break;
    case FL_IN_IDLE_CALLBACKS:
        fl_task_list_remove(&loop->pool, &loop->idle.callbacks, slot);
        break;
    case FL_IN_NO_LIST:
        break;
    }
}

static fl_task_id post(fl_loop *loop, fl_source source, fl_callback callback, void *data) {
    uint32_t slot = fl_task_create(loop, source, data);
    if (!slot)
        return (fl_task_id){0};
    fl_task_at(&loop->pool, slot)->run = callback;
    fl_task_enqueue(loop, slot, source);
    return fl_task_announce(loop, slot);
}

fl_task_id fl_task_post_own(fl_loop *loop, fl_source source, fl_callback callback) {
    return post(loop, source, callback, NULL);
}

static fl_task_id post_behind_arrivals(fl_loop *loop, fl_source source, fl_callback callback, void *data) {
    fl_queue_arrivals(loop, false);
    return post(loop, source, callback, data);
}

fl_task_id fl_post_task(fl_loop *loop, fl_source source, fl_callback callback, void *data) {
    fl_decide_lost_time(loop, FL_DECIDE_NOISE);
    return post_behind_arrivals(loop, source, callback, data);
}

static fl_task_id post_later(fl_loop *loop, fl_task_place place, fl_source source, fl_time delay,
                             fl_callback callback, void *data) {
    if (delay <= 0)
        return post_behind_arrivals(loop, source, callback, data);
    uint32_t slot = fl_task_create(loop, source, data);
    if (!slot)
        return (fl_task_id){0};
    fl_task *task = fl_task_at(&loop->pool, slot);
    task->run = callback;
    task->delay = delay;
    task->due = fl_after(fl_loop_now(loop), delay);
    return fl_task_wait(loop, slot, place) ? fl_task_announce(loop, slot) : (fl_task_id){0};
}

fl_task_id fl_post_delayed_task(fl_loop *loop, fl_source source, fl_time delay, fl_callback callback,
                                void *data) {
    fl_decide_lost_time(loop, FL_DECIDE_NOISE);
    /* Node's timer lists are run by the timers phase, whatever the source. */
    fl_task_place place = loop->profile->phases.enabled ? FL_IN_COMPLETIONS : FL_IN_TIMERS;
    return post_later(loop, place, source, delay, callback, data);
}

fl_task_id fl_post_completion(fl_loop *loop, fl_source source, fl_time latency, fl_callback callback,
                              void *data) {
    fl_decide_lost_time(loop, FL_DECIDE_NOISE);
    latency = fl_decide(loop, &(fl_decision){.kind = FL_DECIDE_LATENCY, .usual = latency, .most = FL_NEVER});
    return post_later(loop, FL_IN_COMPLETIONS, source, latency, callback, data);
}

/* The task of `queue` that should stand just before one of this age; 0 for none. */
static uint32_t place_by_age(const fl_loop *loop, unsigned queue, uint64_t order) {
    /* A signal moves its tasks oldest first, so going on from the last one keeps the whole move linear. */
    const fl_task *hint = loop->last_moved ? fl_task_at(&loop->pool, loop->last_moved) : NULL;
    bool usable = hint && hint->place == FL_IN_QUEUE && hint->queue == queue && hint->order < order;
    uint32_t before = usable ? loop->last_moved : 0;
    uint32_t next = usable ? hint->next : loop->queues[queue].head;
    for (; next && fl_task_at(&loop->pool, next)->order < order; next = fl_task_at(&loop->pool, next)->next)
        before = next;
    return before;
}

void fl_move_task(fl_loop *loop, fl_task_id id, fl_source source) {
    fl_task *task = fl_task_find(&loop->pool, id);
    if (!task || !fl_is_source(source))
        return;
    task->source = (uint8_t)source;
    if (task->place != FL_IN_QUEUE)
        return;
    fl_task_unlink(loop, id.slot);
    link_into_queue(loop, id.slot, source, place_by_age(loop, source, task->order));
    loop->last_moved = id.slot;
    FL_EMIT(loop, FL_EVENT_TASK_QUEUED, .task = fl_task_describe(loop, id.slot));
}

void fl_task_drop(fl_loop *loop, uint32_t slot) {
    FL_EMIT(loop, FL_EVENT_TASK_CANCELLED, .task = fl_task_describe(loop, slot));
    fl_task_unlink(loop, slot);
    fl_task_destroy(loop, slot);
}

bool fl_cancel(fl_loop *loop, fl_task_id id) {
    const fl_task *task = fl_task_find(&loop->pool, id);
    if (!task)
        return false;
    uint32_t timeout = task->place == FL_IN_IDLE_CALLBACKS ? task->partner : 0;
    fl_task_drop(loop, id.slot);
    if (timeout)
        fl_task_drop(loop, timeout);
    return true;
}

void fl_set_referenced(fl_loop *loop, fl_task_id id, bool referenced) {
    fl_task *task = fl_task_find(&loop->pool, id);
    if (task)
        fl_task_set_referenced(loop, task, referenced);
}

/* Engines set an interval's next run at different points: before its callback, after it, or after its
 * microtasks. The point decides its place among the timers that the callback sets. */
static void run_interval(fl_loop *loop, uint32_t slot, bool checkpoint) {
    const fl_task task = *fl_task_at(&loop->pool, slot);
    fl_task_id id = fl_task_id_of(&loop->pool, slot);
    fl_time started = fl_loop_now(loop);
    bool sets_first = loop->profile->timers.interval == FL_INTERVAL_ON_GRID;
    if (sets_first)
        fl_timer_repeat(loop, slot, started);
    task.run(loop, task.data);
    if (!loop->profile->phases.enabled)
        fl_microtask_checkpoint(loop);
    if (!sets_first && fl_task_find(&loop->pool, id))
        fl_timer_repeat(loop, slot, started);
    if (checkpoint && loop->profile->phases.enabled)
        fl_microtask_checkpoint(loop);
}

uint64_t fl_loop_task_count(const fl_loop *loop) {
    return atomic_load_explicit(&loop->task_count, memory_order_relaxed);
}

bool fl_loop_is_in_task(const fl_loop *loop) {
    return atomic_load_explicit(&loop->in_task, memory_order_relaxed);
}

static void report_if_long(fl_loop *loop, fl_time started) {
    const fl_script_host *hosted = &loop->checkpoint.hosted;
    fl_time duration = fl_loop_now(loop) - started;
    if (duration >= FL_LONG_TASK && !fl_stopped(loop))
        hosted->long_task(hosted->host, started, duration);
}

void fl_task_run(fl_loop *loop, uint32_t slot, bool checkpoint) {
    fl_time started = loop->checkpoint.hosted.long_task ? fl_loop_now(loop) : FL_NEVER;
    atomic_store_explicit(&loop->task_count, fl_loop_task_count(loop) + 1, memory_order_relaxed);
    atomic_store_explicit(&loop->in_task, true, memory_order_relaxed);
    fl_task_unlink(loop, slot);
    FL_EMIT(loop, FL_EVENT_TASK_BEGIN, .task = fl_task_describe(loop, slot));
    fl_loop_charge(loop, loop->profile->phases.enabled ? FL_COST_PHASE_CALLBACK : FL_COST_TASK, 1);
    const fl_task *task = fl_task_at(&loop->pool, slot);
    loop->timers.nesting = task->nesting;
    if (task->repeats) {
        run_interval(loop, slot, checkpoint);
    } else {
        fl_job job = {task->run, task->data};
        fl_task_destroy(loop, slot);
        job.callback(loop, job.data);
        if (checkpoint)
            fl_microtask_checkpoint(loop);
    }
    loop->timers.nesting = 0;
    fl_decide_lost_time(loop, FL_DECIDE_NOISE);
    if (started != FL_NEVER && loop->checkpoint.hosted.long_task)
        report_if_long(loop, started);
    atomic_store_explicit(&loop->in_task, false, memory_order_relaxed);
    FL_MARK(loop, FL_EVENT_TASK_END);
    fl_decide_lost_time(loop, FL_DECIDE_STALL);
}
