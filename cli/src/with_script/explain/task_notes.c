/* Notes on a task: why it ran at this time, and before the others. */
#include "with_script/explain/notes.h"

#include <frameloop/loop.h>

/* A shorter wait is the loop's own overhead, or Node's rounding to whole milliseconds. */
#define NOTABLE_WAIT FL_MS(2)
/* The rest of the task that queued it, as a rule. */
#define NEGLIGIBLE FL_US(200)
/* Among more tasks than this, none is looked for to take the blame. */
enum { MOST_SUSPECTS = 64 };

static fl_time ready_time(const story_entry *entry) {
    return entry->due ? entry->due : entry->queued;
}

static fl_time end_of(const notes *n, size_t task) {
    return story_step_at(n->story, agenda_step(n, &n->tasks, task)->partner)->time;
}

static size_t first_task_ending_after(const notes *n, fl_time time) {
    size_t low = 0, high = n->tasks.next;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (end_of(n, middle) > time)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

static fl_time length_after(const notes *n, size_t task, fl_time time) {
    return end_of(n, task) - fl_later(agenda_step(n, &n->tasks, task)->time, time);
}

static char *name_task(const notes *n, size_t task) {
    const story_step *step = agenda_step(n, &n->tasks, task);
    story_place from = step->entry->queued_at;
    if (step->source == FL_SOURCE_SCRIPT || step->source == FL_SOURCE_RENDERING || !from.file)
        return g_strdup_printf("task %zu, %s", task + 1,
                               step->source == FL_SOURCE_RENDERING ? "a frame" : step->label);
    if (from.file == story_file_at(n->story, 0))
        return g_strdup_printf("the task from line %d", from.line);
    return g_strdup_printf("the task from %s:%d", from.file->name, from.line);
}

static bool follows_input_and_frame(const notes *n) {
    size_t own = n->tasks.next;
    return own >= 2 && agenda_step(n, &n->tasks, own - 1)->source == FL_SOURCE_RENDERING &&
           agenda_step(n, &n->tasks, own - 2)->source == FL_SOURCE_INPUT;
}

static void note_wait(notes *n, const story_entry *entry) {
    fl_time ready = ready_time(entry), waited = n->step->time - ready;
    size_t first = first_task_ending_after(n, ready + NEGLIGIBLE), count = n->tasks.next - first,
           longest = first;
    if (waited < NOTABLE_WAIT || !count)
        return;
    for (size_t i = first; count <= MOST_SUSPECTS && i < n->tasks.next; i++)
        longest = length_after(n, i, ready) > length_after(n, longest, ready) ? i : longest;
    fl_time busy = n->busy_before[n->tasks.next] - n->busy_before[first + 1] + length_after(n, first, ready);
    g_autofree char *culprit = name_task(n, longest);
    int decimals = waited < FL_MS(10);
    if (length_after(n, longest, ready) >= waited / 4 * 3)
        note(n, "waited", "waited %.*f ms behind %s", decimals, fl_to_ms(waited), culprit);
    else if (count > 1 && busy >= waited / 4 * 3)
        note(n, "waited", "waited %.*f ms behind %zu other tasks", decimals, fl_to_ms(waited), count);
    else if (n->profile->frames.input_hold && follows_input_and_frame(n))
        note(n, "input-hold", "waited %.*f ms: after input, tasks wait for the next frame", decimals,
             fl_to_ms(waited));
}

static void note_clamp(notes *n, const fl_task_event *timer) {
    static const char *const ordinals[] = {"first", "second",  "third",  "fourth", "fifth",
                                           "sixth", "seventh", "eighth", "ninth",  "tenth"};
    const char *what = timer->repeats ? "run of an interval" : "nested timer";
    if ((size_t)timer->nesting <= G_N_ELEMENTS(ordinals))
        note(n, "clamp", "clamped to %g ms: %s %s", fl_to_ms(timer->delay), ordinals[timer->nesting - 1],
             what);
    else
        note(n, "clamp", "clamped to %g ms: more than %d %s", fl_to_ms(timer->delay),
             n->profile->timers.unclamped_levels, timer->repeats ? "runs of an interval" : "nested timers");
}

static bool is_behind_later_work(const story_entry *timer, const story_entry *before) {
    return before && before->is_direct && ready_time(before) > timer->due && before->joined < timer->joined;
}

static void note_on_browser_timer(notes *n, const story_entry *entry, const story_entry *before) {
    const fl_task_event *timer = &entry->task;
    if (timer->delay > fl_later(timer->asked, 0))
        note_clamp(n, timer);
    else if (!timer->delay)
        note_once(n, "zero-delay",
                  "a timer is a task: even at 0 ms it waits for the running task and its microtasks");
    fl_time late = story_step_at(n->story, entry->joined)->time - entry->due;
    if (n->step->is_hidden && entry->due && late >= NOTABLE_WAIT)
        note(n, "throttled", "%.0f ms late: a hidden page's timers run once a second", fl_to_ms(late));
    else if (n->profile->timers.noticed_between_tasks && timer->delay && is_behind_later_work(entry, before))
        note(n, "noticed-late",
             "fell due inside a task, so it lined up behind all that was queued during it");
}

static void note_on_overtaking(notes *n, const story_entry *entry) {
    size_t position = n->longest_in_line[n->tasks.next];
    const story_step *older = agenda_step(n, &n->tasks, position);
    if (position == n->tasks.next || older->source == n->step->source ||
        older->entry->joined == entry->joined)
        return;
    fl_source own = (fl_source)n->step->source, other = (fl_source)older->source;
    const char *name = fl_source_name(other);
    if (n->profile->priorities[own] > n->profile->priorities[other])
        note(n, "priority", "goes before an older %s task: %s has the higher priority", name,
             fl_source_name(own));
    else if (other == FL_SOURCE_RENDERING && n->profile->frames.yields_to_backlog)
        note(n, "backlog", "goes before a frame that is due: under a backlog, frames leave time for tasks");
    else if (own == FL_SOURCE_RENDERING && !n->profile->any_source)
        note(n, "urgent-frame",
             "goes before an older %s task: after input, or after %g ms with none, a frame is urgent", name,
             fl_to_ms(n->profile->frames.urgent_after));
    else
        note(n, "source-choice", "goes before an older %s task: order is promised only within one source",
             name);
}

static void note_on_frame(notes *n, const story_entry *entry) {
    if (entry->queued_at.file)
        note_once(n, "frame", "a frame is a task: at most one for each vsync, and only on request");
    else if (!g_hash_table_contains(n->told, "frame"))
        note_once(n, "first-frame", "a new page is drawn once, even if it is blank");
}

static void note_on_browser_task(notes *n, const story_entry *entry, const story_entry *before) {
    if (entry->task.nesting)
        note_on_browser_timer(n, entry, before);
    if (n->step->source == FL_SOURCE_RENDERING)
        note_on_frame(n, entry);
    note_on_overtaking(n, entry);
}

static void note_on_node_task(notes *n, const story_entry *entry, const story_entry *before) {
    bool is_timer = n->step->phase == FL_PHASE_TIMERS;
    if (n->profile->phases.drains_per_batch && (is_waiting(n, &n->microtasks) || is_waiting(n, &n->ticks)))
        note(n, "batch", "Node 10 finishes %s before any tick or microtask",
             is_timer ? "the timers of one delay" : "the check phase");
    if (is_timer && entry->task.delay == FL_MS(1))
        note_once(n, "one-ms", "Node's shortest delay is 1 ms, so 0 means 1");
    if (is_timer && before && before->task.nesting && before->due > entry->due)
        note(n, "timer-lists", "due before the last timer, but Node finishes the timers of one delay first");
    if (!entry->is_direct && g_str_has_prefix(entry->label, "a file operation"))
        note_once(n, "thread-pool",
                  "one call can take several trips to the thread pool, with a round of phases for each");
    if (n->step->phase != FL_PHASE_CHECK)
        return;
    int8_t origin = story_step_at(n->story, entry->queued_by)->phase;
    if (origin == FL_PHASE_POLL)
        note_once(n, "check-after-poll",
                  "check follows poll, so an immediate from an I/O callback beats any timer");
    else if (origin == FL_PHASE_CHECK)
        note_once(n, "next-round", "an immediate that an immediate sets waits for the next round of phases");
    else
        note_once(n, "check", "immediates run in the check phase, after the poll for I/O");
}

void note_on_task(notes *n) {
    const story_entry *entry = n->step->entry;
    const story_entry *before = n->tasks.next ? agenda_step(n, &n->tasks, n->tasks.next - 1)->entry : NULL;
    if (n->profile->phases.enabled)
        note_on_node_task(n, entry, before);
    else
        note_on_browser_task(n, entry, before);
    note_wait(n, entry);
    fl_time length = end_of(n, n->tasks.next) - n->step->time;
    if (length >= FL_LONG_TASK)
        note(n, "long-task", "a long task: nothing else can run for %.0f ms", fl_to_ms(length));
}
