/* What waits in the loop's lists, for which steps, and what it is called. */
#include "with_script/story/state.h"

void story_take_out(story *s, story_waiter *waiter) {
    if (!waiter || !waiter->stay)
        return;
    g_array_index(s->stays[waiter->entry.list], story_stay, waiter->stay - 1).until = s->steps->len;
    waiter->stay = 0;
}

void story_move(story *s, story_waiter *waiter, story_list list) {
    if (!waiter)
        return;
    story_take_out(s, waiter);
    story_stay stay = {s->steps->len, STORY_NO_STEP, &waiter->entry};
    g_array_append_val(s->stays[list], stay);
    waiter->stay = s->stays[list]->len;
    waiter->entry.list = list;
    if (list > STORY_IO && waiter->entry.joined == STORY_NO_STEP)
        waiter->entry.joined = s->steps->len;
}

static story_waiter *add_waiter(story *s, story_entry entry, story_list list) {
    story_flush_lines(s);
    story_waiter *waiter = g_new(story_waiter, 1);
    entry.queued_by = s->steps->len;
    entry.first_list = list;
    entry.began = entry.joined = STORY_NO_STEP;
    entry.queued = fl_loop_now(s->loop);
    *waiter = (story_waiter){.entry = entry};
    g_ptr_array_add(s->waiters, waiter);
    story_move(s, waiter, list);
    s->queued = s->queued ? s->queued : &waiter->entry;
    return waiter;
}

static const char *with_function(story *s, const char *label, fl_place code) {
    return story_text(s, "%s%s%s", label, code.function ? ": " : "", code.function ? code.function : "");
}

const char *story_callback_label(story *s, fl_work_info work) {
    if (work.kind == FL_WORK_SCRIPT)
        return "script";
    if (work.kind == FL_WORK_OF_HOST)
        return with_function(s, "callback", work.code);
    return with_function(
        s, story_text(s, work.kind == FL_WORK_LISTENER ? "%s listener" : "%s callback", work.name),
        work.code);
}

/* With no stack, all that is known is which callback or job was running. The top of a script would mislead.
 */
static story_place place_of_running(story *s) {
    for (const story_step *span = story_innermost(s);
         span && span->work != FL_WORK_SCRIPT && span->span >= STORY_IN_TASK;
         span = span->parent == STORY_NO_STEP ? NULL : story_step_at(s, span->parent)) {
        const story_entry *entry = span->entry;
        if (entry && entry->list == STORY_TASKS + FL_SOURCE_SCRIPT)
            break;
        if (entry)
            return entry->code.file || !entry->is_direct ? entry->code : entry->queued_at;
        if (span->place.file || span->span == STORY_IN_RENDERING_STEP)
            return span->place;
    }
    return (story_place){0};
}

static void set_origin(story *s, story_entry *entry, const story_frame *stack) {
    entry->is_direct = stack;
    entry->queued_at = stack ? stack->place : place_of_running(s);
}

story_waiter *story_find_task(const story *s, fl_task_id id) {
    story_waiter *waiter = id.slot < s->task_by_slot->len ? s->task_by_slot->pdata[id.slot] : NULL;
    return waiter && waiter->entry.task.id.generation == id.generation ? waiter : NULL;
}

static story_list first_list_of(const fl_task_event *task) {
    if (task->is_request)
        return task->source == FL_SOURCE_IDLE ? STORY_IDLE_CALLBACKS : STORY_FRAME_CALLBACKS;
    if (task->is_queued)
        return (story_list)(STORY_TASKS + task->source);
    return task->is_timed && task->due != FL_NEVER ? STORY_TIMERS : STORY_IO;
}

static story_entry describe_task(story *s, const fl_event *event) {
    const fl_task_event *task = &event->task;
    story_entry entry = {.due = task->delay || task->is_timed ? task->due : 0, .task = *task};
    if (task->source == FL_SOURCE_RENDERING && !task->is_request)
        return (story_entry){"update the rendering", s->frame_request.place, .due = s->frame_request.vsync,
                             .task = *task,          .is_named = true,       .is_direct = true};
    fl_work_info work = fl_event_work(s->loop, event);
    entry.code = story_place_of(s, work.code);
    entry.is_named = work.name;
    const char *name = work.name ? work.name : story_text(s, "%s task", fl_source_name(task->source));
    if (task->nesting || (task->is_timed && task->due != FL_NEVER))
        name = story_text(s, "%s %.10g ms", name, fl_to_ms(fl_later(task->asked, 0)));
    entry.label = with_function(s, name, work.code);
    set_origin(s, &entry, story_stack_of(s, event));
    return entry;
}

story_waiter *story_post_task(story *s, const fl_event *event) {
    const fl_task_event *task = &event->task;
    const story_waiter *last_run = story_find_task(s, task->id);
    story_entry entry = last_run ? last_run->entry : describe_task(s, event);
    if (last_run) { /* of an interval */
        entry.task = *task;
        entry.task.asked = last_run->entry.task.asked;
        entry.due = task->due;
    }
    story_entry *timeout = (story_entry *)s->queued; /* the same call has just posted it */
    if (first_list_of(task) == STORY_IDLE_CALLBACKS && timeout && timeout->list == STORY_TIMERS) {
        timeout->label = story_text(s, "idle timeout %.10g ms", fl_to_ms(timeout->task.delay));
        timeout->is_named = true;
    }
    if (task->id.slot >= s->task_by_slot->len)
        g_ptr_array_set_size(s->task_by_slot, (int)task->id.slot + 1);
    return s->task_by_slot->pdata[task->id.slot] = add_waiter(s, entry, first_list_of(task));
}

/* NULL if nothing is known about it yet. */
static const char *job_label(story *s, fl_work_info work) {
    switch (work.kind) {
    case FL_WORK_SCRIPT:
        return "the main module";
    case FL_WORK_REACTION:
        return with_function(s, work.is_rejection ? "catch callback" : "then callback", work.code);
    case FL_WORK_AWAIT:
        return story_text(s, "resume %s%safter await%s", work.code.function ? work.code.function : "",
                          work.code.function ? " " : "", work.is_rejection ? ", which throws" : "");
    case FL_WORK_ADOPTION:
        return work.code.file ? "call a thenable's then()" : "chain one promise to another";
    case FL_WORK_RELAY:
        return work.is_rejection ? "pass a rejection on" : "pass a promise's value on";
    default:
        return work.name ? with_function(s, work.name, work.code) : NULL;
    }
}

story_waiter *story_queue_job(story *s, const fl_event *event, const story_frame **stack) {
    *stack = story_stack_of(s, event);
    fl_work_info work = fl_event_work(s->loop, event);
    if (work.was_settled) /* the function has left the stack already */
        *stack = story_push_frame(s, *stack, work.code);
    story_entry entry = {job_label(s, work), .code = story_place_of(s, work.code), .kind = work.kind};
    entry.is_named = entry.label;
    if (!entry.label)
        entry.label = work.kind == FL_WORK_BUILT_IN ? "built-in promise job" : "internal job";
    set_origin(s, &entry, *stack);
    story_waiter *waiter = add_waiter(s, entry, event->job.is_tick ? STORY_TICKS : STORY_MICROTASKS);
    if (work.kind >= FL_WORK_REACTION)
        waiter->frame = story_push_frame(s, NULL, work.code);
    g_queue_push_tail(event->job.is_tick ? &s->ticks : &s->microtasks, waiter);
    return waiter;
}

story_waiter *story_take_job(story *s, story_list list) {
    story_waiter *waiter = g_queue_pop_head(list == STORY_TICKS ? &s->ticks : &s->microtasks);
    return waiter ? waiter : add_waiter(s, (story_entry){"job", .kind = FL_WORK_BUILT_IN}, list);
}

void story_name_work(story *s, const char *label, story_place code) {
    const story_step *around = story_innermost(s);
    story_entry *entry = around ? (story_entry *)around->entry : NULL;
    if (!entry)
        return;
    if (!entry->is_named && label) {
        entry->label = label;
        entry->is_named = true;
    }
    entry->code = entry->code.file ? entry->code : code;
}
