/* From the loop's events to steps. */
#include "with_script/story/state.h"

#include <frameloop/loop.h>

static bool is_between_tasks(story *s) {
    const story_step *around = story_innermost(s);
    return !around || around->span <= STORY_IN_IDLE_PERIOD;
}

static void end_outer_spans(story *s) {
    story_end(s, STORY_IN_PHASE);
    story_end(s, STORY_IN_IDLE_PERIOD);
}

/* Between its phases, Node's loop is waiting in the poll phase or has just woken there. */
static void add_outer_step(story *s, story_step step) {
    story_flush_lines(s);
    story_step *added = story_add_step(s, step);
    if (s->phase >= 0 && !s->open->len)
        added->phase = FL_PHASE_POLL;
}

static void add_message(story *s, const char *label, story_place place) {
    story_flush_lines(s);
    story_add_step(s, (story_step){STORY_MESSAGE, .label = label, .place = place});
}

static void on_posted(story *s, const fl_event *event) {
    const story_entry *entry = &story_post_task(s, event)->entry;
    bool is_frame = event->task.source == FL_SOURCE_RENDERING && !event->task.is_request;
    if (is_frame || (is_between_tasks(s) && event->task.source != FL_SOURCE_SCRIPT))
        add_outer_step(s, (story_step){STORY_ARRIVAL, .entry = entry});
}

static void on_cancelled(story *s, const fl_event *event) {
    story_take_out(s, story_find_task(s, event->task.id));
    s->has_cancelled = true;
}

static void on_task_queued(story *s, const fl_event *event) {
    story_waiter *waiter = story_find_task(s, event->task.id);
    bool arrives = waiter && waiter->entry.list <= STORY_IO;
    story_flush_lines(s);
    story_move(s, waiter, (story_list)(STORY_TASKS + event->task.source));
    if (arrives)
        add_outer_step(s, (story_step){STORY_ARRIVAL, .entry = &waiter->entry});
}

static story_step *begin_work(story *s, story_span span, story_waiter *waiter) {
    story_flush_lines(s);
    story_take_out(s, waiter);
    story_step step = {STORY_BEGIN, span, .label = ""};
    if (waiter) {
        waiter->entry.began = s->steps->len;
        step.entry = &waiter->entry;
        step.work = waiter->entry.kind;
    }
    return story_begin(s, step);
}

static void on_task_begin(story *s, const fl_event *event) {
    fl_source source = event->task.source;
    if (source != FL_SOURCE_IDLE)
        story_end(s, STORY_IN_IDLE_PERIOD);
    if (!s->open->len && s->phase >= 0) {
        const char *label = story_text(s, "%s phase", fl_phase_name((fl_phase)s->phase));
        story_begin(s, (story_step){STORY_BEGIN, STORY_IN_PHASE, .label = label})->phase = (int8_t)s->phase;
    } else if (!s->open->len && source == FL_SOURCE_IDLE && s->idle_period) {
        story_begin(s, (story_step){STORY_BEGIN, STORY_IN_IDLE_PERIOD, .label = s->idle_period});
    }
    begin_work(s, STORY_IN_TASK, story_find_task(s, event->task.id))->source = (int8_t)source;
}

static void on_task_end(story *s, const fl_event *event) {
    (void)event;
    story_end(s, STORY_IN_TASK);
}

static void on_job_queued(story *s, const fl_event *event) {
    const story_frame *stack;
    const story_entry *entry = &story_queue_job(s, event, &stack)->entry;
    if (entry->kind < FL_WORK_REACTION) /* the host call that queued it is the step */
        return;
    const char *label = entry->kind == FL_WORK_AWAIT && stack && stack->place.line == entry->code.line
                            ? "await"
                            : "a promise queues a job";
    story_add_step(s, (story_step){STORY_CALL, .label = label, .place = entry->queued_at, .stack = stack,
                                   .entry = entry});
}

static void on_job_begin(story *s, const fl_event *event) {
    bool is_tick = event->kind == FL_EVENT_TICK;
    story_list list = is_tick ? STORY_TICKS : STORY_MICROTASKS;
    story_waiter *waiter = story_take_job(s, list);
    story_step *begin = begin_work(s, is_tick ? STORY_IN_TICK : STORY_IN_MICROTASK, waiter);
    begin->job_list = (int8_t)list;
    begin->stack = waiter->frame;
}

static void on_job_end(story *s, const fl_event *event) {
    (void)event;
    const story_step *around = story_innermost(s);
    story_end(s, around && around->job_list == STORY_TICKS ? STORY_IN_TICK : STORY_IN_MICROTASK);
}

static void on_phase(story *s, const fl_event *event) {
    story_end(s, STORY_IN_PHASE);
    s->phase = (int)event->phase;
}

static void on_idle_period(story *s, const fl_event *event) {
    story_end(s, STORY_IN_IDLE_PERIOD);
    s->idle_period = story_text(s, "idle period, until %.1f ms", fl_to_ms(event->deadline));
    story_begin(s, (story_step){STORY_BEGIN, STORY_IN_IDLE_PERIOD, .label = s->idle_period});
}

static void on_sleep(story *s, const fl_event *event) {
    (void)event;
    end_outer_spans(s);
    if (!s->steps->len || story_step_at(s, s->steps->len - 1)->kind != STORY_WAIT)
        add_outer_step(s, (story_step){STORY_WAIT, .label = "nothing is ready to run"});
}

static void on_frame_wanted(story *s, const fl_event *event) {
    const story_frame *stack = story_stack_of(s, event);
    fl_vsync_grid grid = fl_loop_vsync(s->loop);
    s->frame_request.place = stack ? stack->place : (story_place){0};
    s->frame_request.vsync = fl_vsync_time(&grid, event->frame.vsync);
}

static void on_rendering_step(story *s, const fl_event *event) {
    story_end(s, STORY_IN_RENDERING_STEP);
    if (event->kind != FL_EVENT_STEP)
        return;
    char *label = g_strdelimit(g_strdup(fl_step_name(event->step)), "-", ' ');
    story_step step = {STORY_BEGIN, STORY_IN_RENDERING_STEP, .label = story_text(s, "%s", label)};
    story_begin(s, step)->rendering_step = (int8_t)event->step;
    g_free(label);
}

static void on_request(story *s, const fl_event *event) {
    story_end(s, STORY_IN_REQUEST);
    begin_work(s, STORY_IN_REQUEST, story_find_task(s, event->task.id));
}

static void on_checkpoint(story *s, const fl_event *event) {
    (void)event;
    story_end(s, STORY_IN_REQUEST);
}

static void on_call_begin(story *s, const fl_event *event) {
    if (is_between_tasks(s)) /* as Node's `exit` listeners are */
        end_outer_spans(s);
    const story_frame *stack = story_stack_of(s, event);
    fl_work_info work = fl_event_work(s->loop, event);
    story_step step = {STORY_BEGIN, STORY_IN_CALLBACK, .label = story_callback_label(s, work),
                       .work = work.kind};
    if (work.kind == FL_WORK_SCRIPT)
        work.code.function = "<eval>";
    step.place = story_place_of(s, work.code);
    step.stack = story_push_frame(s, stack, work.code);
    bool is_main = step.place.file == story_file_at(s, 0) && step.place.line == 1 && step.place.column == 1;
    if (work.kind == FL_WORK_OF_HOST || (work.kind == FL_WORK_SCRIPT && is_main))
        story_name_work(s, NULL, step.place);
    story_begin(s, step);
}

static void on_call_end(story *s, const fl_event *event) {
    (void)event;
    story_end(s, STORY_IN_CALLBACK);
}

/* A built-in's job, such as that of finally() or an async generator, shows its function only by calling. */
static void name_job_by_stack(story *s, const story_frame *stack) {
    const story_step *around = story_innermost(s);
    if (!stack || !around || around->work != FL_WORK_BUILT_IN || around->entry->is_named)
        return;
    while (stack->caller)
        stack = stack->caller;
    bool is_named = *stack->function != '(';
    story_name_work(s,
                    story_text(s, "promise job%s%s", is_named ? ": " : "", is_named ? stack->function : ""),
                    stack->place);
}

static void on_host_call(story *s, const fl_event *event) {
    bool is_quiet = !s->queued && !s->has_cancelled && !story_has_new_lines(s);
    s->has_cancelled = false;
    if (is_quiet && (s->skips_quiet_calls || !event->host_call.name))
        return;
    const story_frame *stack = story_stack_of(s, event);
    story_place place = stack ? stack->place : (story_place){0};
    const char *label = story_call_label(s, event->host_call, place);
    name_job_by_stack(s, stack);
    story_step *last = s->steps->len ? story_edit_step(s, s->steps->len - 1) : NULL;
    if (is_quiet && last && last->kind == STORY_CALL && last->label == label && last->stack == stack) {
        last->repeats += last->repeats < UINT32_MAX;
        return;
    }
    story_add_step(
        s, (story_step){STORY_CALL, .label = label, .place = place, .stack = stack, .entry = s->queued});
}

static void on_source(story *s, const fl_event *event) {
    story_add_file(s, event->source.name, event->source.text);
}

static void on_name(story *s, const fl_event *event) {
    story_name_work(s, event->name, (story_place){0});
}

static void on_input(story *s, const fl_event *event) {
    story_name_work(s, story_text(s, "the user's %s", event->input.type), (story_place){0});
}

static void on_visibility(story *s, const fl_event *event) {
    s->is_hidden = event->hidden;
    add_message(s, event->hidden ? "the page is hidden" : "the page is shown", (story_place){0});
}

static void on_stall(story *s, const fl_event *event) {
    add_message(s, story_text(s, "the machine loses %.3g ms", fl_to_ms(event->duration)), (story_place){0});
}

static void on_forced_layout(story *s, const fl_event *event) {
    add_message(s, "forced layout", story_place_of(s, fl_event_place(s->loop, event)));
}

void story_read_event(const fl_event *event, void *data) {
    static void (*const handlers[FL_EVENT_KIND_COUNT])(story * s, const fl_event *event) = {
        [FL_EVENT_TASK_POSTED] = on_posted,
        [FL_EVENT_TASK_CANCELLED] = on_cancelled,
        [FL_EVENT_TASK_QUEUED] = on_task_queued,
        [FL_EVENT_TASK_BEGIN] = on_task_begin,
        [FL_EVENT_TASK_END] = on_task_end,
        [FL_EVENT_JOB_QUEUED] = on_job_queued,
        [FL_EVENT_MICROTASK] = on_job_begin,
        [FL_EVENT_TICK] = on_job_begin,
        [FL_EVENT_JOB_END] = on_job_end,
        [FL_EVENT_CHECKPOINT_BEGIN] = on_checkpoint,
        [FL_EVENT_PHASE] = on_phase,
        [FL_EVENT_IDLE_PERIOD] = on_idle_period,
        [FL_EVENT_SLEEP] = on_sleep,
        [FL_EVENT_FRAME_WANTED] = on_frame_wanted,
        [FL_EVENT_STEP] = on_rendering_step,
        [FL_EVENT_FRAME_END] = on_rendering_step,
        [FL_EVENT_FRAME_CALLBACK] = on_request,
        [FL_EVENT_IDLE_CALLBACK] = on_request,
        [FL_EVENT_CALL_BEGIN] = on_call_begin,
        [FL_EVENT_CALL_END] = on_call_end,
        [FL_EVENT_HOST_CALL] = on_host_call,
        [FL_EVENT_SOURCE] = on_source,
        [FL_EVENT_NAME] = on_name,
        [FL_EVENT_INPUT] = on_input,
        [FL_EVENT_VISIBILITY] = on_visibility,
        [FL_EVENT_HOST_STALL] = on_stall,
        [FL_EVENT_DELAY] = on_stall,
        [FL_EVENT_FORCED_LAYOUT] = on_forced_layout,
    };
    story *s = data;
    if (!handlers[event->kind])
        return;
    s->is_cut = s->steps->len >= STORY_MOST_STEPS;
    if (s->is_cut) {
        story_end_all(s);
        fl_loop_mute_reader(s->loop, story_read_event, s);
    } else {
        handlers[event->kind](s, event);
    }
}
