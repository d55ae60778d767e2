/* The timers that are about to move something. While one is overdue, the page is owed a frame that it has had
 * no chance to ask for. */
#include "metrics/state.h"

/* A timer that waits much longer than the one that set it is not the next step of the same animation. */
#define SLACK FL_MS(20)

static bool is_same(fl_task_id a, fl_task_id b) {
    return a.slot == b.slot && a.generation == b.generation;
}

void fl_timer_drivers_forget(fl_timer_drivers *drivers, fl_task_id id) {
    if (is_same(drivers->candidate.id, id))
        drivers->candidate.nesting = 0;
    for (size_t i = 0; i < drivers->count; i++)
        if (is_same(drivers->waiting[i].id, id))
            drivers->waiting[i] = drivers->waiting[--drivers->count];
}

void fl_timer_drivers_note_post(fl_timer_drivers *drivers, const fl_task_event *running,
                                const fl_task_event *posted) {
    if (running->nesting && posted->nesting && posted->delay / 2 <= running->delay + SLACK &&
        (!drivers->candidate.nesting || is_same(posted->id, running->id)))
        drivers->candidate = *posted;
}

void fl_timer_drivers_end_task(fl_timer_drivers *drivers, bool has_moved) {
    if (has_moved && drivers->candidate.nesting && drivers->count < FL_COUNT_OF(drivers->waiting))
        drivers->waiting[drivers->count++] = drivers->candidate;
    drivers->candidate.nesting = 0;
}

fl_time fl_timer_drivers_due(const fl_timer_drivers *drivers) {
    fl_time due = FL_NEVER;
    for (size_t i = 0; i < drivers->count; i++)
        due = fl_earlier(due, drivers->waiting[i].due);
    return due;
}
