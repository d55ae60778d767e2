/* From a story's steps to rows. */
#include "with_script/explain/rows.h"

/* A shorter sleep is only the gap between two pieces of work. */
#define SHORTEST_WAIT FL_US(500)

/* What the rows within an open span inherit. */
typedef struct {
    int depth;
    uint32_t owner; /* the innermost numbered row, plus 1 */
} level;

typedef struct {
    const story *story;
    GArray *rows, *levels;
    notes *notes;
    uint32_t *owner_by_step;
    uint32_t counts[ROW_TICK + 1];
} outline;

const char *row_kind_name(row_kind kind) {
    static const char *const names[ROW_KIND_COUNT] = {
        [ROW_TASK] = "task",
        [ROW_MICROTASK] = "microtask",
        [ROW_TICK] = "tick",
        [ROW_CALLBACK] = "callback",
        [ROW_RENDERING_STEP] = "rendering-step",
        [ROW_IDLE_PERIOD] = "idle-period",
        [ROW_WAIT] = "wait",
        [ROW_EVENT] = "event",
        [ROW_LOG] = "log",
        [ROW_NOTE] = "note",
    };
    return names[kind];
}

const story_entry *row_entry(const row *r) {
    return r->kind <= ROW_CALLBACK ? r->step->entry : NULL;
}

story_place row_place(const row *r) {
    const story_entry *entry = row_entry(r);
    bool is_borrowed =
        entry && !entry->code.file && (!entry->is_direct || entry->list == STORY_TASKS + FL_SOURCE_RENDERING);
    return is_borrowed || r->kind == ROW_NOTE || (r->line && r->step->kind != STORY_CALL) ? (story_place){0}
                                                                                          : r->step->place;
}

static level *present_level(const outline *o) {
    return &g_array_index(o->levels, level, o->levels->len - 1);
}

/* The row of a timer, say, already stands for the one callback that it runs. */
static bool repeats_its_parent(const story *s, size_t index) {
    const story_step *step = story_step_at(s, index);
    if (!step->place.file)
        return step->work == FL_WORK_OF_HOST;
    const story_entry *entry = step->parent == STORY_NO_STEP ? NULL : story_step_at(s, step->parent)->entry;
    return entry && step->work <= FL_WORK_SCRIPT && entry->code.file == step->place.file &&
           entry->code.line == step->place.line && entry->code.column == step->place.column;
}

/* A job of our own, which no engine has: it makes one call, and nothing comes of that. */
static bool is_housekeeping(const story *s, size_t index) {
    const story_step *step = story_step_at(s, index);
    return step->work == FL_WORK_OF_HOST && !step->entry->is_named && step->partner <= index + 3 &&
           story_step_at(s, step->partner)->line_end == step->line_end;
}

/* ROW_KIND_COUNT if the span gets no row. */
static row_kind kind_of_span(const story *s, size_t index) {
    const story_step *step = story_step_at(s, index);
    switch (step->span) {
    case STORY_IN_TASK:
        return ROW_TASK;
    case STORY_IN_MICROTASK:
        return is_housekeeping(s, index) ? ROW_KIND_COUNT : ROW_MICROTASK;
    case STORY_IN_TICK:
        return ROW_TICK;
    case STORY_IN_IDLE_PERIOD:
        return ROW_IDLE_PERIOD;
    case STORY_IN_RENDERING_STEP:
        return ROW_RENDERING_STEP;
    case STORY_IN_REQUEST:
        return ROW_CALLBACK;
    case STORY_IN_CALLBACK:
        return repeats_its_parent(s, index) ? ROW_KIND_COUNT : ROW_CALLBACK;
    default:
        return ROW_KIND_COUNT;
    }
}

static void add_row(outline *o, size_t index, row added) {
    added.step = story_step_at(o->story, index);
    g_array_append_val(o->rows, added);
    notes_add(o->notes, index, o->rows, added.depth + 1);
}

static void begin_span(outline *o, size_t index) {
    const story_step *step = story_step_at(o->story, index);
    level inner = *present_level(o);
    row added = {kind_of_span(o->story, index), inner.depth,
                 .duration = story_step_at(o->story, step->partner)->time - step->time};
    if (step->entry)
        added.queued_in = o->owner_by_step[step->entry->queued_by];
    if (added.kind <= ROW_TICK) {
        added.number = ++o->counts[added.kind];
        inner.owner = o->rows->len + 1;
    }
    if (added.kind != ROW_KIND_COUNT) {
        add_row(o, index, added);
        inner.depth += added.kind != ROW_IDLE_PERIOD; /* so that all tasks line up */
    }
    g_array_append_val(o->levels, inner);
}

static void add_wait(outline *o, size_t index) {
    if (index + 1 == story_step_count(o->story))
        return;
    fl_time duration = story_step_at(o->story, index + 1)->time - story_step_at(o->story, index)->time;
    if (duration >= SHORTEST_WAIT)
        add_row(o, index, (row){ROW_WAIT, .duration = duration});
}

static void add_lines(outline *o, size_t index) {
    const story_step *step = story_step_at(o->story, index);
    bool is_late = story_is_cut(o->story) && index + 1 == story_step_count(o->story);
    for (size_t i = step->first_line; i < step->line_end; i++) {
        row added = {ROW_LOG, present_level(o)->depth, step, .line = transcript_at(story_output(o->story), i),
                     .is_late = is_late};
        if (added.line->stream != FL_STREAM_NOTICE)
            g_array_append_val(o->rows, added);
    }
    if (step->kind == STORY_CALL && step->first_line < step->line_end)
        notes_add(o->notes, index, o->rows, present_level(o)->depth);
}

static void clear_row(void *data) {
    g_free(((row *)data)->note);
}

GArray *explain_rows(const story *s) {
    outline o = {s, g_array_new(false, false, sizeof(row)), g_array_new(false, true, sizeof(level)),
                 notes_create(s), .owner_by_step = g_new(uint32_t, story_step_count(s))};
    g_array_set_clear_func(o.rows, clear_row);
    g_array_set_size(o.levels, 1);
    for (size_t i = 0; i < story_step_count(s); i++) {
        const story_step *step = story_step_at(s, i);
        o.owner_by_step[i] = present_level(&o)->owner;
        add_lines(&o, i);
        if (step->kind == STORY_BEGIN)
            begin_span(&o, i);
        else if (step->kind == STORY_END)
            g_array_set_size(o.levels, o.levels->len - 1);
        else if (step->kind == STORY_WAIT)
            add_wait(&o, i);
        else if (step->kind == STORY_MESSAGE && *step->label)
            add_row(&o, i, (row){ROW_EVENT, .depth = present_level(&o)->depth});
    }
    notes_destroy(o.notes);
    g_array_unref(o.levels);
    g_free(o.owner_by_step);
    return o.rows;
}
