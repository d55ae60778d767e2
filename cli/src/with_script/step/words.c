#include "with_script/step/words.h"

enum { QUOTED_CHARACTERS = 70, STEPS_AHEAD = 100 };

char *words_for_time(fl_time time) {
    double ms = fl_to_ms(time);
    return ms < 10000 ? g_strdup_printf("%.*f ms", ms < 1 ? 2 : 1, ms) : g_strdup_printf("%.3f s", ms / 1000);
}

char *words_for_place(const take *t, story_place place) {
    if (!place.file)
        return g_strdup("");
    if (place.file == story_file_at(t->story, 0))
        return g_strdup_printf("line %d", place.line);
    g_autofree char *name = g_path_get_basename(place.file->name);
    return g_strdup_printf("%s:%d", name, place.line);
}

char *words_for_due(const story_entry *timer, fl_time now) {
    if (timer->due <= now)
        return g_strdup("due");
    g_autofree char *left = words_for_time(timer->due - now);
    return g_strconcat("in ", left, NULL);
}

static void put_clipped(GString *s, const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, (gssize)strnlen(text, (size_t)5 * QUOTED_CHARACTERS));
    bool is_long = g_utf8_strlen(valid, -1) > QUOTED_CHARACTERS;
    g_string_append_len(s, valid, is_long ? g_utf8_offset_to_pointer(valid, QUOTED_CHARACTERS) - valid : -1);
    g_string_append(s, is_long ? "…" : "");
}

static void put_quoted(GString *s, const char *before, const char *text, const char *after) {
    g_string_append_printf(s, "%s“", before);
    put_clipped(s, text);
    g_string_append_printf(s, "”%s", after);
}

char *words_for_future(const take *t, const story_entry *entry) {
    size_t end = entry->began == STORY_NO_STEP ? 0 : story_step_at(t->story, entry->began)->partner;
    for (size_t i = (size_t)entry->began + 1; i < end && i - entry->began < STEPS_AHEAD; i++) {
        const story_step *step = story_step_at(t->story, i);
        if (step->kind == STORY_BEGIN && step->entry) /* what follows is another's doing */
            break;
        if (step->kind == STORY_CALL && step->line_end > step->first_line) {
            GString *s = g_string_new("");
            put_quoted(s, "will print ", transcript_at(story_output(t->story), step->first_line)->text, "");
            return g_string_free(s, false);
        }
    }
    return NULL;
}

static void put_place(GString *s, const moment *m, const char *before, story_place place, const char *after) {
    g_autofree char *where = words_for_place(m->take, place);
    if (*where)
        g_string_append_printf(s, "%s%s%s", before, where, after);
}

static const story_step *step_at(const moment *m, size_t index) {
    return story_step_at(m->take->story, index);
}

static void put_rendering_step(GString *s, fl_step step) {
    static const char *const jobs[FL_STEP_COUNT] = {
        [FL_STEP_INPUT] = "mouse moves and wheel turns, held back until now, are dispatched",
        [FL_STEP_RESIZE] = "resize events fire",
        [FL_STEP_SCROLL] = "scroll events fire",
        [FL_STEP_MEDIA_QUERIES] = "media queries report their changes",
        [FL_STEP_ANIMATIONS] = "CSS animations move on, and their events fire",
        [FL_STEP_FRAME_CALLBACKS] =
            "the rAF callbacks requested so far run; new ones wait for the next frame",
        [FL_STEP_STYLE] = "the styles of what changed are worked out again",
        [FL_STEP_LAYOUT] = "layout gives each box its size and place",
        [FL_STEP_RESIZE_OBSERVERS] = "resize observers hear of the new sizes",
        [FL_STEP_INTERSECTION_OBSERVERS] =
            "intersection observers are updated; their callbacks run in a later task",
        [FL_STEP_PAINT] = "the page is painted",
        [FL_STEP_COMMIT] = "the new picture is handed over, and reaches the screen at the next vsync",
    };
    g_string_append_printf(s, "Rendering: %s.", jobs[step]);
}

static void put_phase(GString *s, fl_phase phase) {
    static const char *const jobs[] = {
        [FL_PHASE_TIMERS] = "the timers that are due",
        [FL_PHASE_PENDING] = "I/O callbacks that were put off",
        [FL_PHASE_IDLE] = "its own idle handles",
        [FL_PHASE_PREPARE] = "its own prepare handles",
        [FL_PHASE_POLL] = "the callbacks of finished I/O",
        [FL_PHASE_CHECK] = "the setImmediate callbacks",
        [FL_PHASE_CLOSE] = "the close callbacks",
    };
    g_string_append_printf(s, "Node enters the %s phase, where it runs %s.", fl_phase_name(phase),
                           jobs[phase]);
}

static void put_entry(GString *s, const moment *m, const char *before) {
    put_quoted(s, before, m->step.entry ? m->step.entry->label : m->step.label, "");
    if (m->step.entry)
        put_place(s, m, ", queued by ", m->step.entry->queued_at, "");
    g_string_append_c(s, '.');
}

static void put_begin(GString *s, const moment *m) {
    const story_step *step = &m->step;
    switch (step->span) {
    case STORY_IN_PHASE:
        put_phase(s, (fl_phase)step->phase);
        break;
    case STORY_IN_RENDERING_STEP:
        put_rendering_step(s, (fl_step)step->rendering_step);
        break;
    case STORY_IN_IDLE_PERIOD:
        g_string_append(s, "No task is ready, so an idle period begins.");
        break;
    case STORY_IN_TASK:
        if (step->source == FL_SOURCE_RENDERING)
            g_string_append(s, "A frame begins: between two tasks, the browser updates the screen.");
        else if (m->index == 0)
            g_string_append_printf(s, "The run begins with one task, which %s from the top.",
                                   program_is_page(&m->take->program) ? "reads the page" : "runs the script");
        else
            put_entry(s, m, "The loop takes the next task: ");
        break;
    case STORY_IN_REQUEST:
        put_entry(s, m,
                  step->source == FL_SOURCE_RENDERING
                      ? "The frame runs the next rAF callback: "
                      : "There is time to spare, or its timeout is up, so this runs: ");
        break;
    case STORY_IN_MICROTASK:
        put_entry(s, m, "The call stack was empty, so the oldest microtask runs: ");
        break;
    case STORY_IN_TICK:
        put_entry(s, m, "The call stack was empty, so the oldest nextTick runs: ");
        break;
    default:
        put_quoted(s, "", step->label, " starts");
        put_place(s, m, " at ", step->place, "");
        g_string_append(s, ", and nothing can interrupt it.");
    }
}

static void put_what_follows(GString *s, const moment *m) {
    const story_step *next =
        m->index + 1 < story_step_count(m->take->story) ? step_at(m, m->index + 1) : NULL;
    story_span follows = next && next->kind == STORY_BEGIN ? next->span : STORY_IN_NOTHING;
    if (follows == STORY_IN_TICK)
        g_string_append(s, m->has_microtasks ? "; nextTicks come next, before the microtasks"
                                             : "; nextTicks come next");
    else if (follows == STORY_IN_MICROTASK && m->has_ticks)
        g_string_append(s, "; the microtask queue is emptied before the new nextTicks get their turn");
    else if (follows == STORY_IN_MICROTASK)
        g_string_append(s, "; the loop cannot go on until the microtask queue is empty");
    else if (m->has_microtasks && m->step.stack)
        g_string_append(s, "; the microtasks still wait, because the call stack is not empty");
    else if (!m->has_microtasks && m->step.span == STORY_IN_MICROTASK)
        g_string_append(s, ", and the microtask queue is empty");
    g_string_append_c(s, '.');
}

static void put_end(GString *s, const moment *m) {
    const story_step *step = &m->step;
    if (step->span == STORY_IN_TASK && step->source == FL_SOURCE_RENDERING) {
        g_string_append(s, "The frame is done, and the loop goes on.");
        return;
    }
    if (step->span == STORY_IN_TASK && step->partner == 0) {
        g_string_append(s, "The first task is done, and the loop can take another.");
        return;
    }
    const char *kind = step->span == STORY_IN_TASK        ? "The task "
                       : step->span == STORY_IN_MICROTASK ? "The microtask "
                       : step->span == STORY_IN_TICK      ? "The nextTick "
                                                          : "";
    if (step->work == FL_WORK_SCRIPT && step->span == STORY_IN_CALLBACK)
        g_string_append(s, "The script has run to its end");
    else
        put_quoted(s, kind, step->label, " is done");
    put_what_follows(s, m);
}

static void put_output(GString *s, const moment *m, const char *before) {
    size_t more = m->step.line_end - m->step.first_line - 1;
    put_quoted(s, before, transcript_at(story_output(m->take->story), m->step.first_line)->text, "");
    if (more)
        g_string_append_printf(s, " and %zu more line%s", more, more == 1 ? "" : "s");
}

static void put_queued(GString *s, const moment *m) {
    static const char *const fates[] = {
        [STORY_TIMERS] = " among the timers, where it waits until it is due",
        [STORY_IO] = " among the pending I/O, which goes on outside the loop",
        [STORY_MICROTASKS] = " in the microtask queue; it does not run yet",
        [STORY_TICKS] = " in the nextTick queue; it does not run yet",
        [STORY_FRAME_CALLBACKS] = " on the rAF list, for the next frame",
        [STORY_IDLE_CALLBACKS] = " on the idle list, for when there is time to spare",
        [STORY_TASKS] = " in a task queue, for a later turn of the loop",
    };
    const char *dot = strrchr(m->step.label, '.'), *label = m->step.entry->label;
    if (g_str_has_prefix(label, m->step.label) || (dot && g_str_has_prefix(label, dot + 1)))
        g_string_append(s, " puts its callback");
    else
        put_quoted(s, " puts ", label, "");
    g_string_append(s, fates[MIN(m->step.entry->first_list, STORY_TASKS)]);
}

static void put_quiet_call(GString *s, const moment *m) {
    const char *label = m->step.label;
    bool reads = g_str_has_prefix(label, "get "), sets = g_str_has_prefix(label, "set ");
    g_string_append(s, reads ? "The code reads " : sets ? "The code sets " : "The code has called ");
    put_clipped(s, label + (reads || sets ? strlen("get ") : 0));
    put_place(s, m, " on ", m->step.place, "");
    if (m->step.repeats)
        g_string_append_printf(s, ", %lu times in a row", m->step.repeats + 1UL);
}

static void put_call(GString *s, const moment *m) {
    const story_step *step = &m->step;
    bool prints = step->line_end > step->first_line;
    bool is_promise =
        step->entry && step->entry->kind >= FL_WORK_REACTION && strcmp(step->label, "await") != 0;
    if (prints || step->entry) {
        put_clipped(s, is_promise && !prints ? "A settled promise" : step->label);
        put_place(s, m, " on ", step->place, "");
    }
    if (prints)
        put_output(s, m, " prints ");
    else if (step->entry)
        put_queued(s, m);
    else
        put_quiet_call(s, m);
    g_string_append_c(s, '.');
}

static void put_message(GString *s, const moment *m) {
    if (m->step.line_end > m->step.first_line) {
        put_output(s, m, "The console gets a message: ");
    } else {
        put_clipped(s, *m->step.label ? m->step.label : "nothing runs");
        s->str[0] = g_ascii_toupper(s->str[0]);
        put_place(s, m, " on ", m->step.place, "");
    }
    g_string_append_c(s, '.');
}

static void put_wait(GString *s, const moment *m) {
    fl_time until =
        m->index + 1 < story_step_count(m->take->story) ? step_at(m, m->index + 1)->time : m->take->end;
    g_autofree char *length = words_for_time(until - m->step.time);
    g_string_append_printf(s, "Nothing is ready to run, so the loop sleeps for %s.", length);
}

static void put_arrival(GString *s, const moment *m) {
    const story_entry *entry = m->step.entry;
    if (entry->task.source == FL_SOURCE_RENDERING) {
        g_string_append(
            s, "The display is ready for a new picture (a vsync), so a frame joins the task queues.");
        return;
    }
    put_quoted(s, "", entry->label, "");
    put_place(s, m, " from ", entry->queued_at, "");
    g_string_append_printf(s, " %s, and joins a task queue.",
                           entry->task.source == FL_SOURCE_TIMER ? "is due" : "has arrived");
}

static void put_end_of_run(GString *s, const take *t) {
    if (story_is_cut(t->story))
        g_string_append(
            s,
            "The recording is full. The run went on unrecorded, and the console holds all that it printed.");
    else if (t->hit_limit)
        g_string_append(s, "The run was stopped at a limit.");
    else if (t->was_cut_short)
        g_string_append(s, "The recording ends here, with work still pending; --duration sets another end.");
    else if (t->code)
        g_string_append_printf(s, "The run is over, with exit code %d.", t->code);
    else
        g_string_append(s, "The run is over: nothing is left that keeps the loop going.");
}

char *words_for_moment(const moment *m) {
    GString *s = g_string_new("");
    if (m->is_end)
        put_end_of_run(s, m->take);
    else if (m->take->error && m->stop == m->take->error_stop)
        g_string_append(s, m->take->error);
    else if (m->step.kind == STORY_BEGIN)
        put_begin(s, m);
    else if (m->step.kind == STORY_END)
        put_end(s, m);
    else if (m->step.kind == STORY_CALL)
        put_call(s, m);
    else if (m->step.kind == STORY_WAIT)
        put_wait(s, m);
    else if (m->step.kind == STORY_ARRIVAL)
        put_arrival(s, m);
    else
        put_message(s, m);
    return g_string_free(s, false);
}
