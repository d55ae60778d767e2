#include "with_script/step/take.h"

#include "interrupt.h"

static void keep_picture(const fl_shown *shown, void *data) {
    take *t = data;
    if (story_step_count(t->story) < STORY_MOST_STEPS)
        reel_add(t->reel, &shown->pixels, shown->time);
}

exit_code take_open(take *t, const options *o, file_watch *watch) {
    *t = (take){.options = *o};
    /* The window and the pictures are the stepper's own. The run has none. */
    t->options.display = DISPLAY_HEADLESS;
    t->options.screenshot = t->options.frames = t->options.video = NULL;
    exit_code code = program_open(&t->program, o, watch);
    if (code || !rig_check_outputs(o))
        return code ? code : EXIT_USAGE;
    code = rig_open(&t->rig, &t->options, &(rig_needs){.page = program_page(&t->program)});
    if (code)
        return code;
    t->story = story_create();
    if (t->rig.document) {
        t->reel = reel_create(REEL_BUDGET);
        rig_listen(&t->rig, keep_picture, t);
    }
    return EXIT_FINISHED;
}

/* Whether a callback starts or ends together with the task or job that is there to run it, which then speaks
 * for both. */
static bool shares_edge(const story *s, size_t index) {
    const story_step *step = index < story_step_count(s) ? story_step_at(s, index) : NULL;
    if (!step || step->span != STORY_IN_CALLBACK || step->parent == STORY_NO_STEP)
        return false;
    const story_step *around = story_step_at(s, step->parent);
    if (!around->entry || (step->work != FL_WORK_OF_HOST && step->work != FL_WORK_SCRIPT))
        return false;
    return step->kind == STORY_BEGIN ? step->parent + 1 == index
                                     : step->kind == STORY_END && around->partner == index + 1;
}

static bool is_worth_a_stop(const story *s, size_t index) {
    const story_step *step = story_step_at(s, index);
    if (step->line_end > step->first_line)
        return true;
    if (step->kind == STORY_CALL || step->span == STORY_IN_CALLBACK) /* with no place, it is the host's own */
        return (step->place.file || step->entry || step->kind > STORY_CALL) && !shares_edge(s, index);
    return step->kind != STORY_END || (step->span != STORY_IN_PHASE && step->span != STORY_IN_IDLE_PERIOD &&
                                       step->span != STORY_IN_RENDERING_STEP);
}

/* A queue holds something if the next job to come out of it has been queued. This takes one pass in all,
 * where asking the story would take one for each stop. */
static void note_waiting_jobs(take *t) {
    uint32_t next_tick = STORY_NO_STEP, next_microtask = STORY_NO_STEP;
    for (size_t i = t->stops->len; i-- > 0;) {
        take_stop *stop = &g_array_index(t->stops, take_stop, i);
        const story_step *step = story_step_at(t->story, stop->index);
        stop->has_ticks = next_tick <= stop->index;
        stop->has_microtasks = next_microtask <= stop->index;
        if (step->kind == STORY_BEGIN && (step->span == STORY_IN_TICK || step->span == STORY_IN_MICROTASK))
            *(step->span == STORY_IN_TICK ? &next_tick : &next_microtask) = step->entry->queued_by;
    }
}

/* The first uncaught error, or the last notice, which is the one that names a limit. */
static void note_error(take *t, const story_step *step) {
    for (size_t i = step->first_line; i < step->line_end && (!t->error || t->hit_limit); i++) {
        const transcript_line *line = transcript_at(story_output(t->story), i);
        if (t->hit_limit ? line->stream == FL_STREAM_NOTICE
                         : line->stream == FL_STREAM_ERROR && strstr(line->text, "Uncaught")) {
            g_free(t->error);
            t->error = g_strndup(line->text, MIN(line->length, 1000));
            t->error_stop = t->stops->len;
        }
    }
}

static void find_stops(take *t) {
    t->stops = g_array_new(false, false, sizeof(take_stop));
    for (int kind = 0; kind < LANDMARK_KINDS; kind++)
        t->landmarks[kind] = g_array_new(false, false, sizeof(uint32_t));
    for (size_t i = 0; i < story_step_count(t->story); i++) {
        const story_step *step = story_step_at(t->story, i);
        if (!is_worth_a_stop(t->story, i))
            continue;
        bool is_task = step->kind == STORY_BEGIN && step->span == STORY_IN_TASK;
        if (is_task)
            g_array_append_val(t->landmarks[LANDMARK_TASK], t->stops->len);
        if ((is_task && step->source == FL_SOURCE_RENDERING) ||
            (step->kind == STORY_BEGIN && step->span == STORY_IN_PHASE))
            g_array_append_val(t->landmarks[LANDMARK_FRAME], t->stops->len);
        if (t->code)
            note_error(t, step);
        g_array_append_vals(t->stops, &(take_stop){(uint32_t)i, false, false}, 1);
    }
    if (t->code && !t->error) {
        t->error = g_strdup_printf("The program ended with exit code %d.", t->code);
        t->error_stop = t->stops->len;
    }
}

static void film_page(take *t, void (*add)(reel *, const fl_pixels *, fl_time)) {
    fl_pixels pixels;
    if (t->reel && rig_picture(&t->rig, &pixels) == FL_OK)
        add(t->reel, &pixels, fl_loop_now(t->rig.loop));
    else
        g_clear_pointer(&t->reel, reel_destroy);
}

void take_record(take *t) {
    film_page(t, reel_add);
    t->code = story_record(t->story, &t->program, &t->rig);
    t->was_cut_short =
        t->rig.was_cut_short || (t->options.duration && t->rig.is_unfinished) || interrupt_has_come();
    t->hit_limit = fl_loop_status(t->rig.loop) != FL_OK;
    t->end = fl_loop_now(t->rig.loop);
    film_page(t, reel_end);
    if (t->reel && reel_is_blank(t->reel) && !program_is_page(&t->program))
        g_clear_pointer(&t->reel, reel_destroy);
    t->listings = g_hash_table_new_full(NULL, NULL, NULL, listing_destroy);
    find_stops(t);
    note_waiting_jobs(t);
}

void take_abandon(take *t) {
    rig_abandon(&t->rig);
}

void take_say_messages(const take *t) {
    transcript_say_messages(story_output(t->story));
    if (t->error && !t->hit_limit)
        say("%s", t->error);
}

void take_close(take *t) {
    rig_close(&t->rig);
    program_close(&t->program);
    story_destroy(t->story);
    reel_destroy(t->reel);
    g_clear_pointer(&t->stops, g_array_unref);
    for (int kind = 0; kind < LANDMARK_KINDS; kind++)
        g_clear_pointer(&t->landmarks[kind], g_array_unref);
    g_clear_pointer(&t->listings, g_hash_table_destroy);
    g_free(t->error);
    *t = (take){0};
}

bool take_is_node(const take *t) {
    return story_profile(t->story)->phases.enabled;
}

size_t take_stop_count(const take *t) {
    return t->stops->len + 1;
}

size_t take_find_landmark(const take *t, landmark kind, size_t stop, bool forwards) {
    const GArray *marks = t->landmarks[kind];
    size_t low = 0; /* becomes the first that is not before the bound */
    for (size_t high = marks->len; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (g_array_index(marks, uint32_t, middle) < stop + forwards)
            low = middle + 1;
        else
            high = middle;
    }
    if (forwards)
        return low < marks->len ? g_array_index(marks, uint32_t, low) : t->stops->len;
    return low ? g_array_index(marks, uint32_t, low - 1) : 0;
}

const listing *take_listing(const take *t, const story_file *file) {
    listing *l = g_hash_table_lookup(t->listings, file);
    if (!l) {
        const char *text = file->text ? file->text : "";
        g_hash_table_insert(t->listings, (void *)file, l = listing_create(file->name, text, strlen(text)));
    }
    return l;
}

static story_step end_of_run(const take *t) {
    return (story_step){.kind = STORY_MESSAGE,
                        .time = t->end,
                        .parent = STORY_NO_STEP,
                        .first_line = (uint32_t)transcript_count(story_output(t->story)),
                        .line_end = (uint32_t)transcript_count(story_output(t->story)),
                        .phase = -1,
                        .source = -1,
                        .rendering_step = -1,
                        .job_list = -1};
}

/* An error starts with its file, line and column. */
static story_place place_in_message(const story *s, const char *text) {
    for (size_t i = 0; i < story_file_count(s); i++) {
        const story_file *file = story_file_at(s, i);
        size_t length = strlen(file->name);
        if (strncmp(text, file->name, length) != 0 || text[length] != ':' ||
            !g_ascii_isdigit(text[length + 1]))
            continue;
        char *rest;
        long line = strtol(text + length + 1, &rest, 10),
             column = *rest == ':' ? strtol(rest + 1, NULL, 10) : 0;
        return (story_place){file, (int)MIN(line, INT_MAX), (int)CLAMP(column, 0, INT_MAX)};
    }
    return (story_place){0};
}

moment take_moment(const take *t, size_t stop) {
    moment m = {t, stop, .is_end = stop == t->stops->len};
    m.first_new = stop ? g_array_index(t->stops, take_stop, stop - 1).index + 1 : 0;
    if (m.is_end) {
        m.index = story_step_count(t->story);
        m.step = end_of_run(t);
        return m;
    }
    take_stop here = g_array_index(t->stops, take_stop, stop);
    m.index = here.index;
    m.has_ticks = here.has_ticks;
    m.has_microtasks = here.has_microtasks;
    m.step = *story_step_at(t->story, m.index);
    if (t->error && stop == t->error_stop)
        m.step.place = place_in_message(t->story, t->error);
    if (m.step.kind == STORY_BEGIN && shares_edge(t->story, m.index + 1)) {
        m.step.stack = story_step_at(t->story, m.index + 1)->stack;
        m.step.place = story_step_at(t->story, m.index + 1)->place;
    }
    return m;
}

size_t moment_list(const moment *m, story_list list, const story_entry **entries, size_t most) {
    const story *s = m->take->story;
    if (!story_uses_list(s, list) || (m->is_end && (m->index == 0 || story_is_cut(s))))
        return 0;
    return story_list_at(s, list, m->index - m->is_end, entries, most);
}
