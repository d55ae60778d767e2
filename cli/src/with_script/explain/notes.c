/* Notes on the rule at work in a row. Each is made only where the recording shows that it applies. */
#include "with_script/explain/notes.h"

static agenda agenda_of(const story *s, story_span span) {
    GArray *begins = g_array_new(false, false, sizeof(uint32_t));
    for (uint32_t i = 0; i < story_step_count(s); i++)
        if (story_step_at(s, i)->kind == STORY_BEGIN && story_step_at(s, i)->span == span &&
            story_step_at(s, i)->entry)
            g_array_append_val(begins, i);
    return (agenda){begins, 0};
}

static void survey_tasks(notes *n) {
    uint32_t count = n->tasks.begins->len;
    n->busy_before = g_new0(fl_time, count + 1);
    n->longest_in_line = g_new(uint32_t, count + 1);
    for (uint32_t i = 0; i < count; i++) {
        const story_step *task = agenda_step(n, &n->tasks, i);
        n->busy_before[i + 1] = n->busy_before[i] + story_step_at(n->story, task->partner)->time - task->time;
    }
    for (uint32_t i = count, first = count - 1; i-- > 0;) {
        if (agenda_step(n, &n->tasks, i)->entry->joined <= agenda_step(n, &n->tasks, first)->entry->joined)
            first = i;
        n->longest_in_line[i] = first;
    }
}

notes *notes_create(const story *s) {
    notes *n = g_new(notes, 1);
    *n = (notes){s,
                 story_profile(s),
                 agenda_of(s, STORY_IN_TASK),
                 agenda_of(s, STORY_IN_MICROTASK),
                 agenda_of(s, STORY_IN_TICK),
                 .told = g_hash_table_new(g_str_hash, g_str_equal)};
    survey_tasks(n);
    return n;
}

void notes_destroy(notes *n) {
    g_array_unref(n->tasks.begins);
    g_array_unref(n->microtasks.begins);
    g_array_unref(n->ticks.begins);
    g_hash_table_unref(n->told);
    g_free(n->busy_before);
    g_free(n->longest_in_line);
    g_free(n);
}

void note(notes *n, const char *rule, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    row added = {ROW_NOTE, n->depth, n->step, .rule = rule, .note = g_strdup_vprintf(format, arguments)};
    va_end(arguments);
    g_array_append_val(n->rows, added);
}

void note_once(notes *n, const char *rule, const char *text) {
    if (g_hash_table_add(n->told, (char *)rule))
        note(n, rule, "%s", text);
}

/* Both queues are first in, first out, so the next to run is the oldest. */
bool is_waiting(const notes *n, const agenda *jobs) {
    return jobs->next < jobs->begins->len && agenda_step(n, jobs, jobs->next)->entry->queued_by <= n->index;
}

/* Where the loop stood when the row's entry was queued. */
static const story_step *origin(const notes *n) {
    return story_step_at(n->story, n->step->entry->queued_by);
}

static void note_on_tick(notes *n) {
    if (origin(n)->job_list == STORY_MICROTASKS)
        note_once(n, "tick-from-microtask",
                  "a tick that a microtask queues waits until no microtask is left");
    if (is_waiting(n, &n->microtasks))
        note_once(n, "tick-first", "nextTick runs before promises");
}

static void note_on_microtask(notes *n) {
    const story_entry *entry = n->step->entry;
    if (entry->kind == FL_WORK_SCRIPT) {
        note_once(n, "module-is-microtask",
                  "an ES module runs as a microtask, so its promises go before its ticks");
        return;
    }
    note_once(n, "checkpoint", "microtasks run once the stack is empty, before any other task");
    if (origin(n)->job_list == STORY_MICROTASKS)
        note_once(n, "microtask-from-microtask",
                  "queued by a microtask: it joins the back of the queue, and still runs before any task");
    if (entry->kind == FL_WORK_AWAIT && entry->is_direct && entry->queued_at.line == entry->code.line)
        note_once(n, "await-yields", "await always pauses its function, even if the value is ready");
    if (entry->kind == FL_WORK_ADOPTION && !entry->code.file)
        note_once(n, "adoption", "resolving with a promise, or returning one, costs two more microtasks");
}

static void note_on_listener(notes *n) {
    const story_step *before = n->index ? story_step_at(n->story, n->index - 1) : NULL;
    bool is_nested = n->step->stack && n->step->stack->caller;
    if (is_nested)
        note_once(n, "nested-listener",
                  "a script fired the event, so the listener runs inside that call, and microtasks wait");
    else if (before && before->kind == STORY_END && before->span == STORY_IN_MICROTASK)
        note_once(n, "between-callbacks",
                  "the stack was empty before this listener, so microtasks ran first");
}

static void note_on_request(notes *n) {
    const story_entry *entry = n->step->entry;
    if (entry->list == STORY_FRAME_CALLBACKS && origin(n)->rendering_step >= FL_STEP_FRAME_CALLBACKS)
        note_once(n, "next-frame", "requested during a frame, so it waited for the next");
    else if (entry->list == STORY_FRAME_CALLBACKS)
        note_once(n, "frame-callback", "frame callbacks run just before style, layout and paint");
    else if (n->step->source == FL_SOURCE_TIMER)
        note(n, "idle-timeout", "its timeout came before any idle time did, so it runs as a task");
}

static void note_on_span(notes *n) {
    const story_step *step = n->step;
    if (step->span == STORY_IN_IDLE_PERIOD)
        note_once(n, "idle-period", "no task is ready, so idle callbacks get the time, 50 ms at most");
    else if (step->span == STORY_IN_CALLBACK && step->work == FL_WORK_LISTENER)
        note_on_listener(n);
    else if (!step->entry)
        return;
    else if (step->span == STORY_IN_TASK)
        note_on_task(n);
    else if (step->span == STORY_IN_MICROTASK)
        note_on_microtask(n);
    else if (step->span == STORY_IN_TICK)
        note_on_tick(n);
    else
        note_on_request(n);
}

static void catch_up(agenda *a, size_t step) {
    while (a->next < a->begins->len && g_array_index(a->begins, uint32_t, a->next) < step)
        a->next++;
}

void notes_add(notes *n, size_t step, GArray *rows, int depth) {
    catch_up(&n->tasks, step);
    catch_up(&n->microtasks, step);
    catch_up(&n->ticks, step);
    n->index = step;
    n->step = story_step_at(n->story, step);
    n->rows = rows;
    n->depth = depth;
    if (n->step->kind == STORY_BEGIN)
        note_on_span(n);
    else if (n->step->kind == STORY_CALL && n->profile->script.first_output >= FL_MS(1))
        note_once(n, "first-output", "Node's first write takes milliseconds, since it sets up the stream");
    else if (n->step->kind == STORY_MESSAGE && n->step->is_hidden)
        note_once(n, "hidden", "a hidden page gets no frames, and its timers run once a second");
}
