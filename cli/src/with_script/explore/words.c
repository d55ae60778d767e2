/* A run's decisions, and what came of them, in plain words. */
#include "with_script/explore/exploration.h"

static const char *noun_for(const fl_task_event *task) {
    switch (task->source) {
    case FL_SOURCE_SCRIPT:
        return "main script";
    case FL_SOURCE_INPUT:
        return "input event";
    case FL_SOURCE_TIMER:
        return task->repeats ? "interval" : "timer";
    case FL_SOURCE_MESSAGE:
        return "message";
    case FL_SOURCE_IO:
    case FL_SOURCE_PENDING:
        return "I/O";
    case FL_SOURCE_RENDERING:
        return task->is_request ? "frame callback" : "frame";
    case FL_SOURCE_IDLE:
        return "idle callback";
    case FL_SOURCE_IMMEDIATE:
        return "immediate";
    case FL_SOURCE_CLOSE:
        return "close callback";
    case FL_SOURCE_DOM:
        return "browser's own task";
    default:
        return "posted task";
    }
}

static char *name_of(const record *r, const job *j) {
    if (!j)
        return g_strdup("the end of the run");
    const point *hook = j->point == NONE ? NULL : point_at(r, j->point);
    if (j->task.source == FL_SOURCE_DOM && hook && hook->kind == FL_DECIDE_LATENCY && hook->subject != NONE &&
        job_at(r, hook->subject) == j)
        return g_strdup("the rest of the page");
    return g_strconcat("the ", noun_for(&j->task), j->place ? " from " : NULL, j->place, NULL);
}

static char *words_for_delay(const record *r, const point *p) {
    double ms = fl_to_ms(p->answer);
    const job *posted = p->subject == NONE ? NULL : job_at(r, p->subject);
    g_autofree char *last = name_of(r, job_of_turn(r, p->next_turn - 1));
    g_autofree char *next = name_of(r, job_of_turn(r, p->next_turn));
    g_autofree char *name = name_of(r, posted);
    bool follows_sleep = p->parent != NONE && point_at(r, p->parent)->kind == FL_DECIDE_WAKE;
    if (p->kind == FL_DECIDE_WAKE)
        return g_strdup_printf("the thread wakes %g ms late for %s", ms, next);
    if (p->kind == FL_DECIDE_STALL)
        return g_strdup_printf("the machine stalls for %g ms %s %s", ms, follows_sleep ? "before" : "after",
                               follows_sleep ? next : last);
    if (p->kind == FL_DECIDE_LATENCY && posted && posted->task.source == FL_SOURCE_DOM)
        return g_strdup_printf("the parser's pause lasts %g ms", ms);
    if (p->kind == FL_DECIDE_LATENCY && p->most != FL_NEVER)
        return g_strdup_printf("%s is delivered %g ms late", name, ms);
    if (p->kind == FL_DECIDE_LATENCY)
        return g_strdup_printf("%s takes %g ms instead of %.3g", name, ms, fl_to_ms(p->usual));
    if (!posted)
        return g_strdup_printf("%s takes %g ms longer", last, ms);
    return g_strdup_printf("%g ms are lost just before %s is %s", ms, name,
                           posted->task.source == FL_SOURCE_TIMER ? "set"
                           : posted->task.source == FL_SOURCE_IO  ? "started"
                           : posted->task.is_request              ? "requested"
                                                                  : "queued");
}

static char *words_for_point(const record *r, const point *p) {
    g_autofree char *next = name_of(r, job_of_turn(r, p->next_turn));
    switch (p->kind) {
    case FL_DECIDE_SOURCE:
        return g_strdup_printf("at %.1f ms, with tasks of several sources waiting, the browser picks %s",
                               fl_to_ms(p->time), next);
    case FL_DECIDE_RENDER:
        return g_strdup_printf("the browser lets the frame at %.1f ms pass", fl_to_ms(p->time));
    case FL_DECIDE_CATCH_UP:
        return g_strdup_printf("the frame that is asked for at %.1f ms waits for the next vsync",
                               fl_to_ms(p->time));
    case FL_DECIDE_VSYNC_PHASE:
        return g_strdup_printf("the first vsync comes %.3f ms after the start",
                               fl_to_ms(fl_vsync_time(&r->grid, 1)));
    case FL_DECIDE_CLOCK_PHASE:
        return g_strdup_printf("Node's millisecond clock first ticks %g ms after the start",
                               fl_to_ms(FL_MS(1) - p->answer));
    case FL_DECIDE_FIRST_OUTPUT:
        return g_strdup_printf("Node's first write takes %g ms instead of %g", fl_to_ms(p->answer),
                               fl_to_ms(p->usual));
    case FL_DECIDE_PAUSE:
        return g_strconcat(p->answer ? "the parser pauses" : "the parser goes straight on",
                           " after the script", p->script ? " at " : NULL, p->script, NULL);
    default:
        return words_for_delay(r, p);
    }
}

char **words_for_decisions(const record *r) {
    GPtrArray *lines = g_ptr_array_new();
    for (int i = 0; i < (int)r->points->len; i++)
        if (point_at(r, i)->answer != point_at(r, i)->usual)
            g_ptr_array_add(lines, words_for_point(r, point_at(r, i)));
    g_ptr_array_add(lines, NULL);
    return (char **)g_ptr_array_free(lines, false);
}

static void clear_callback(void *c) {
    g_free(((callback *)c)->name);
}

GArray *words_for_callbacks(const record *r) {
    GArray *callbacks = g_array_new(false, false, sizeof(callback));
    g_array_set_clear_func(callbacks, clear_callback);
    for (guint i = 0; i < r->callbacks->len; i++) {
        const job *j = job_at(r, g_array_index(r->callbacks, int, i));
        callback named = {j->identity, name_of(r, j)};
        g_array_append_val(callbacks, named);
    }
    return callbacks;
}

static const callback *callback_at(const order *o, guint index) {
    return index < o->callbacks->len ? &g_array_index(o->callbacks, callback, index) : NULL;
}

static bool runs_later(const order *o, guint index, const callback *c) {
    while (callback_at(o, index) && callback_at(o, index)->identity != c->identity)
        index++;
    return callback_at(o, index);
}

char *words_for_effect(const order *o, const order *other) {
    guint same = 0;
    while (callback_at(o, same) && callback_at(other, same) &&
           callback_at(o, same)->identity == callback_at(other, same)->identity)
        same++;
    const callback *ours = callback_at(o, same), *theirs = callback_at(other, same);
    if (ours && theirs)
        return g_strdup_printf("%s runs %s %s", ours->name,
                               runs_later(o, same, theirs) ? "before" : "in place of", theirs->name);
    if (o->is_truncated || other->is_truncated || (!ours && !theirs))
        return NULL;
    return g_strconcat(ours ? ours->name : theirs->name, ours ? " runs too" : " does not run", NULL);
}

const char *words_for_gap(gap g) {
    switch (g) {
    case GAP_RUNS:
        return "the search reached its bound with schedules left to try (--effort raises it)";
    case GAP_DECISIONS:
        return "a run has more decisions than the search varies";
    case GAP_ENDLESS:
        return "the program does not end (--duration picks a part to search)";
    case GAP_LIMIT:
        return "a run reached a limit";
    default:
        return "the search was interrupted";
    }
}
