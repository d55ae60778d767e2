/* Frames: when the rendering task is queued, and the order of its steps. */
#include "loop_state.h"

/* These steps repeat until none of them is asked for. */
#define GEOMETRY_STEPS (fl_bit(FL_STEP_STYLE) | fl_bit(FL_STEP_LAYOUT) | fl_bit(FL_STEP_RESIZE_OBSERVERS))
#define SCRIPTED_STEPS                                                                 \
    (fl_bit(FL_STEP_RESIZE) | fl_bit(FL_STEP_SCROLL) | fl_bit(FL_STEP_MEDIA_QUERIES) | \
     fl_bit(FL_STEP_FRAME_CALLBACKS))

static bool is_wanted(const fl_loop *loop) {
    return !loop->hidden && (loop->frame.steps || loop->frame.callbacks.head);
}

static void emit_wanted(fl_loop *loop) {
    FL_EMIT(loop, FL_EVENT_FRAME_WANTED,
            .frame = {.vsync = fl_vsync_latest(&loop->frame.grid, fl_loop_now(loop)) + 1});
}

/* A vsync gives at most one frame. One that passed unused can still give it late: in the standard, when it
 * passed while the thread was busy; in real browsers, nearly always. */
static void await_vsync(fl_loop *loop) {
    fl_frame_state *frame = &loop->frame;
    const fl_frame_rules *rules = &loop->profile->frames;
    fl_time now = fl_loop_now(loop);
    int64_t latest = fl_vsync_latest(&frame->grid, now);
    bool slept_through = fl_vsync_time(&frame->grid, latest) < loop->clock.awake_since;
    frame->stage = FL_FRAME_AWAITED;
    frame->arrival = fl_vsync_time(&frame->grid, fl_later(latest, frame->vsync) + 1);
    const fl_decision catch_up = {.kind = FL_DECIDE_CATCH_UP, .usual = 1, .most = 1};
    if (latest > frame->vsync && (rules->catches_up ? fl_decide(loop, &catch_up) : !slept_through)) {
        frame->arrival = fl_earlier(frame->arrival, now + rules->catch_up_delay);
        if (rules->stamps_request && slept_through)
            frame->earliest_stamp = now;
    }
}

static bool is_past(const fl_frame_state *frame, fl_step step) {
    return step <= frame->step && !(fl_bit(step) & GEOMETRY_STEPS && fl_bit(frame->step) & GEOMETRY_STEPS);
}

static void want_frame(fl_loop *loop, fl_step step) {
    fl_frame_state *frame = &loop->frame;
    if (loop->hidden)
        return;
    if (frame->stage == FL_FRAME_NONE) {
        emit_wanted(loop);
        await_vsync(loop);
    } else if (frame->stage == FL_FRAME_RUNNING && is_past(frame, step) && !frame->next_wanted) {
        frame->next_wanted = true;
        emit_wanted(loop);
    }
}

/* For when the grid or the page's visibility has changed. */
static void reschedule(fl_loop *loop) {
    fl_frame_state *frame = &loop->frame;
    if (frame->stage == FL_FRAME_RUNNING || (frame->stage == FL_FRAME_QUEUED && !loop->hidden))
        return;
    bool was_awaited = frame->stage == FL_FRAME_AWAITED;
    fl_cancel(loop, frame->task);
    frame->stage = FL_FRAME_NONE;
    frame->arrival = FL_NEVER;
    if (!is_wanted(loop))
        return;
    if (!was_awaited)
        emit_wanted(loop);
    await_vsync(loop);
}

void fl_frame_adopt_grid(fl_loop *loop, const fl_vsync_grid *grid) {
    fl_frame_state *frame = &loop->frame;
    if (grid->period_ns == frame->grid.period_ns && grid->origin == frame->grid.origin &&
        grid->origin_index == frame->grid.origin_index)
        return;
    if (frame->stage == FL_FRAME_QUEUED) /* a slower grid would date its vsync back */
        frame->earliest_stamp = fl_later(frame->earliest_stamp, fl_vsync_time(&frame->grid, frame->vsync));
    frame->grid = *grid;
    /* The old grid counted on until the change got here, so its numbers may lie in the new one's future. */
    frame->vsync = fl_earlier(frame->vsync, fl_vsync_latest(grid, fl_loop_now(loop)));
    reschedule(loop);
}

void fl_request_step(fl_loop *loop, fl_step step) {
    if (loop->profile->phases.enabled || loop->frame.steps & fl_bit(step))
        return;
    loop->frame.steps |= fl_bit(step);
    want_frame(loop, step);
}

fl_task_id fl_request_animation_frame(fl_loop *loop, fl_frame_callback callback, void *data) {
    fl_decide_lost_time(loop, FL_DECIDE_NOISE);
    uint32_t slot = loop->profile->phases.enabled ? 0 : fl_task_create(loop, FL_SOURCE_RENDERING, data);
    if (!slot)
        return (fl_task_id){0};
    fl_task *task = fl_task_at(&loop->pool, slot);
    task->run_frame = callback;
    task->place = FL_IN_FRAME_CALLBACKS;
    fl_task_set_referenced(loop, task,
                           false); /* the frame keeps the loop alive, and a hidden page has none */
    fl_task_list_append(&loop->pool, &loop->frame.callbacks, slot);
    want_frame(loop, FL_STEP_FRAME_CALLBACKS);
    return fl_task_announce(loop, slot);
}

/* https://html.spec.whatwg.org/multipage/imagebitmap-and-animations.html#run-the-animation-frame-callbacks */
static void run_frame_callbacks(fl_loop *loop, fl_time timestamp) {
    fl_frame_state *frame = &loop->frame;
    frame->step = FL_STEP_FRAME_CALLBACKS;
    frame->steps &= ~fl_bit(FL_STEP_FRAME_CALLBACKS);
    if (!frame->callbacks.head)
        return;
    FL_EMIT(loop, FL_EVENT_STEP, .step = FL_STEP_FRAME_CALLBACKS);
    uint64_t requested_before = loop->next_order;
    uint32_t slot;
    while (!fl_stopped(loop) &&
           (slot = fl_task_list_older(&loop->pool, &frame->callbacks, requested_before))) {
        FL_EMIT(loop, FL_EVENT_FRAME_CALLBACK, .task = fl_task_describe(loop, slot));
        const fl_task task = *fl_task_at(&loop->pool, slot);
        fl_task_unlink(loop, slot);
        fl_task_destroy(loop, slot);
        task.run_frame(loop, timestamp, task.data);
        fl_microtask_checkpoint(loop);
    }
}

static void run_step(fl_loop *loop, fl_step step, fl_time timestamp) {
    fl_frame_state *frame = &loop->frame;
    frame->step = step;
    if (!(frame->steps & fl_bit(step)) || fl_stopped(loop))
        return;
    frame->steps &= ~fl_bit(step);
    FL_EMIT(loop, FL_EVENT_STEP, .step = step);
    if (frame->renderer.run)
        frame->renderer.run(step, timestamp, frame->renderer.data);
    fl_microtask_checkpoint(loop);
}

static bool will_run_callbacks(const fl_loop *loop) {
    return !loop->profile->frames.skips_unasked_callbacks || loop->frame.callbacks.head ||
           loop->frame.steps & SCRIPTED_STEPS;
}

/* https://html.spec.whatwg.org/multipage/webappapis.html#update-the-rendering */
static void update_the_rendering(fl_loop *loop, fl_time timestamp) {
    run_step(loop, FL_STEP_INPUT, timestamp); /* DEVIATION: not in the standard, but browsers align moves */
    bool runs_callbacks = will_run_callbacks(loop);
    run_step(loop, FL_STEP_RESIZE, timestamp);        /* 8 */
    run_step(loop, FL_STEP_SCROLL, timestamp);        /* 9 */
    run_step(loop, FL_STEP_MEDIA_QUERIES, timestamp); /* 10 */
    run_step(loop, FL_STEP_ANIMATIONS, timestamp);    /* 11 */
    if (runs_callbacks)
        run_frame_callbacks(loop, timestamp); /* 14 */
    do {                                      /* 16 */
        run_step(loop, FL_STEP_STYLE, timestamp);
        run_step(loop, FL_STEP_LAYOUT, timestamp);
        run_step(loop, FL_STEP_RESIZE_OBSERVERS, timestamp);
    } while (loop->frame.steps & GEOMETRY_STEPS && !fl_stopped(loop));
    run_step(loop, FL_STEP_INTERSECTION_OBSERVERS, timestamp); /* 19 */
    run_step(loop, FL_STEP_PAINT, timestamp);                  /* 22 */
    fl_loop_charge(loop, FL_COST_FRAME, 1);
    run_step(loop, FL_STEP_COMMIT, timestamp);
}

static void run_frame(fl_loop *loop, fl_time started) {
    fl_frame_state *frame = &loop->frame;
    fl_time timestamp = fl_later(fl_vsync_time(&frame->grid, frame->vsync), frame->earliest_stamp);
    frame->earliest_stamp = timestamp + 1; /* a change of the grid must not turn time stamps back */
    frame->stage = FL_FRAME_RUNNING;
    frame->count++;
    frame->step = FL_STEP_INPUT; /* so that `begin` can ask for the later steps of this frame */
    FL_EMIT(loop, FL_EVENT_FRAME_BEGIN, .frame = {frame->vsync, timestamp});
    if (frame->renderer.begin)
        frame->renderer.begin(timestamp, frame->renderer.data);
    update_the_rendering(loop, timestamp);
    frame->is_chained = frame->callbacks.head != 0;
    FL_EMIT(loop, FL_EVENT_FRAME_END, .frame = {frame->vsync, timestamp});
    fl_choice_note_frame(loop, started, fl_loop_now(loop));
    loop->idle.deadline = 0; /* a frame ends the idle period, and a new one may follow at once */
}

static void rendering_task(fl_loop *loop, void *data) {
    (void)data;
    fl_frame_state *frame = &loop->frame;
    fl_time now = fl_loop_now(loop);
    if (!loop->profile->frames.stamps_first_vsync)
        frame->vsync = fl_later(frame->vsync, fl_vsync_latest(&frame->grid, now));
    frame->next_wanted = false;
    /* Steps 4 and 5: there may be nothing left to draw, and the standard lets a browser pass a frame over. */
    fl_decision render = {.kind = FL_DECIDE_RENDER, .usual = 1, .most = 1};
    bool may_pass = loop->profile->any_source || (!frame->count && now < loop->profile->frames.warm_up);
    if (is_wanted(loop) && (!may_pass || fl_decide(loop, &render)))
        run_frame(loop, now);
    frame->stage = FL_FRAME_NONE;
    if (is_wanted(loop) || (frame->next_wanted && !loop->hidden)) {
        if (!frame->next_wanted)
            emit_wanted(loop);
        await_vsync(loop);
    }
}

void fl_frame_arrive(fl_loop *loop) {
    fl_frame_state *frame = &loop->frame;
    frame->vsync = fl_later(frame->vsync + 1, fl_vsync_latest(&frame->grid, frame->arrival));
    frame->arrival = FL_NEVER;
    frame->stage = FL_FRAME_QUEUED;
    frame->task = fl_task_post_own(loop, FL_SOURCE_RENDERING, rendering_task);
}

void fl_loop_set_renderer(fl_loop *loop, const fl_renderer *renderer) {
    loop->frame.renderer = renderer ? *renderer : (fl_renderer){0};
}

fl_renderer fl_loop_renderer(const fl_loop *loop) {
    return loop->frame.renderer;
}

bool fl_loop_frames_are_chained(const fl_loop *loop) {
    return loop->frame.is_chained && loop->frame.callbacks.head && !loop->hidden;
}

void fl_loop_set_hidden(fl_loop *loop, bool hidden) {
    if (hidden == loop->hidden)
        return;
    loop->hidden = hidden;
    if (!hidden) /* the timers that were held back go before any that are set from now on */
        fl_queue_arrivals(loop, true);
    loop->timers.last_hidden_run = fl_loop_now(loop);
    FL_EMIT(loop, FL_EVENT_VISIBILITY, .hidden = hidden);
    reschedule(loop);
}

bool fl_loop_is_hidden(const fl_loop *loop) {
    return loop->hidden;
}
