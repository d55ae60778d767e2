/* The microtask and nextTick queues, and the checkpoint that drains them. */
#include "loop_state.h"

#include <stdlib.h>
#include <string.h>

static bool ring_push(fl_job_ring *ring, fl_job job) {
    if (ring->count == ring->capacity) {
        size_t old_capacity = ring->capacity;
        if (!fl_array_grow(&ring->jobs, &ring->capacity, old_capacity + 1, sizeof job))
            return false;
        /* The capacity has doubled, so the part that had wrapped around fits behind the rest. */
        memcpy(ring->jobs + old_capacity, ring->jobs, ring->first * sizeof job);
    }
    ring->jobs[(ring->first + ring->count++) & (ring->capacity - 1)] = job;
    return true;
}

static void ring_run_first(fl_loop *loop, fl_job_ring *ring) {
    fl_job job = ring->jobs[ring->first];
    ring->first = (ring->first + 1) & (ring->capacity - 1);
    ring->count--;
    job.callback(loop, job.data);
}

void fl_loop_set_script_host(fl_loop *loop, const fl_script_host *host) {
    loop->checkpoint.hosted = host ? *host : (fl_script_host){0};
}

void fl_loop_defer_checkpoint(fl_loop *loop) {
    loop->checkpoint.skips_next = true;
}

void fl_queue_microtask(fl_loop *loop, fl_callback callback, void *data) {
    const fl_script_host *hosted = &loop->checkpoint.hosted;
    bool queued = hosted->queue ? hosted->queue(hosted->host, callback, data)
                                : ring_push(&loop->checkpoint.microtasks, (fl_job){callback, data});
    if (!queued)
        fl_loop_stop(loop, FL_ERROR_MEMORY);
    else if (!hosted->queue)
        FL_EMIT(loop, FL_EVENT_JOB_QUEUED, .job = {false, data});
}

void fl_next_tick(fl_loop *loop, fl_callback callback, void *data) {
    if (!ring_push(&loop->checkpoint.ticks, (fl_job){callback, data}))
        fl_loop_stop(loop, FL_ERROR_MEMORY);
    else
        FL_EMIT(loop, FL_EVENT_JOB_QUEUED, .job = {true, data});
}

static void overrun(fl_loop *loop, size_t jobs_run) {
    const fl_script_host *hosted = &loop->checkpoint.hosted;
    bool last_call = !hosted->too_many_jobs || jobs_run > FL_MICROTASK_LIMIT + FL_MICROTASK_LIMIT / 10;
    if (hosted->too_many_jobs)
        hosted->too_many_jobs(hosted->host, last_call);
    if (last_call)
        fl_loop_refuse(loop,
                       "one checkpoint has run " FL_TEXT_OF(FL_MICROTASK_LIMIT) " microtasks, the limit");
}

/* Counts and charges one more job of this checkpoint. False if it must not run. */
static bool admit_job(fl_loop *loop, size_t *jobs_run, fl_event_kind kind) {
    if (*jobs_run >= FL_MICROTASK_LIMIT)
        overrun(loop, *jobs_run + 1);
    if (fl_stopped(loop))
        return false;
    if (++*jobs_run == 1)
        FL_MARK(loop, FL_EVENT_CHECKPOINT_BEGIN);
    FL_MARK(loop, kind);
    fl_loop_charge(loop, FL_COST_MICROTASK, 1);
    return true;
}

/* https://html.spec.whatwg.org/multipage/webappapis.html#perform-a-microtask-checkpoint
 * With ticks it is Node's processTicksAndRejections(): each queue is emptied before the other has a turn. */
void fl_microtask_checkpoint(fl_loop *loop) {
    fl_checkpoint_state *state = &loop->checkpoint;
    const fl_script_host *hosted = &state->hosted;
    if (state->running || !(hosted->queue || state->microtasks.count || state->ticks.count))
        return;
    if (hosted->is_on_stack && hosted->is_on_stack(hosted->host))
        return;
    state->skipped = state->skips_next;
    state->skips_next = false;
    if (state->skipped)
        return;
    state->running = true;
    size_t jobs_run = 0;
    do {
        while (state->ticks.count && !state->skipped && admit_job(loop, &jobs_run, FL_EVENT_TICK)) {
            state->skips_next = false; /* only a tick can cut the checkpoint short */
            ring_run_first(loop, &state->ticks);
            FL_MARK(loop, FL_EVENT_JOB_END);
            state->skipped = state->skips_next;
        }
        if (state->skipped)
            break;
        while (fl_has_microtask(state) && admit_job(loop, &jobs_run, FL_EVENT_MICROTASK)) {
            if (hosted->queue)
                hosted->run_job(hosted->host);
            else
                ring_run_first(loop, &state->microtasks);
            FL_MARK(loop, FL_EVENT_JOB_END);
        }
    } while (!fl_stopped(loop) && (state->ticks.count || (hosted->drained && hosted->drained(hosted->host))));
    state->running = state->skips_next = false;
    if (jobs_run)
        FL_MARK(loop, FL_EVENT_CHECKPOINT_END);
}

void fl_checkpoint_release(fl_checkpoint_state *checkpoint) {
    free(checkpoint->microtasks.jobs);
    free(checkpoint->ticks.jobs);
}
