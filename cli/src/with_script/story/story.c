/* Making a story, and reading it. */
#include "with_script/story/state.h"

story *story_create(void) {
    story *s = g_new0(story, 1);
    s->steps = g_array_new(false, false, sizeof(story_step));
    s->open = g_array_new(false, false, sizeof(uint32_t));
    s->waiters = g_ptr_array_new_with_free_func(g_free);
    s->task_by_slot = g_ptr_array_new();
    for (size_t i = 0; i < STORY_LIST_COUNT; i++)
        s->stays[i] = g_array_new(false, false, sizeof(story_stay));
    s->phase = -1;
    story_start_places(s);
    return s;
}

void story_destroy(story *s) {
    if (!s)
        return;
    story_release_places(s);
    for (size_t i = 0; i < STORY_LIST_COUNT; i++)
        g_array_unref(s->stays[i]);
    g_queue_clear(&s->microtasks);
    g_queue_clear(&s->ticks);
    g_ptr_array_unref(s->task_by_slot);
    g_ptr_array_unref(s->waiters);
    g_array_unref(s->open);
    g_array_unref(s->steps);
    transcript_release(&s->output);
    g_free(s);
}

void story_skip_quiet_calls(story *s) {
    s->skips_quiet_calls = true;
}

/* A task that moves to another queue keeps its age. */
static int64_t rank_in(story_list list, const story_entry *entry) {
    return list <= STORY_IO ? entry->due : list >= STORY_TASKS ? entry->joined : 0;
}

static int compare_stays(const void *first, const void *second, void *list) {
    const story_entry *a = ((const story_stay *)first)->entry, *b = ((const story_stay *)second)->entry;
    int64_t rank_a = rank_in(*(story_list *)list, a), rank_b = rank_in(*(story_list *)list, b);
    return (rank_a > rank_b) - (rank_a < rank_b);
}

static void finish(story *s) {
    transcript_end(&s->output);
    if (!s->is_cut)
        story_end_all(s);
    if (story_has_new_lines(s) || !s->steps->len)
        story_add_step(s, (story_step){STORY_MESSAGE, .label = ""});
    for (story_list list = 0; list < STORY_LIST_COUNT; list++)
        g_array_sort_with_data(s->stays[list], compare_stays, &list); /* which is stable */
    for (size_t i = 0; i < s->steps->len; i++) { /* work is named by what it went on to do */
        story_step *step = story_edit_step(s, i);
        if (!step->entry || step->kind > STORY_ARRIVAL || step->kind == STORY_CALL)
            continue;
        step->label = step->entry->label;
        step->place = step->entry->code.file ? step->entry->code : step->entry->queued_at;
    }
    s->loop = NULL;
}

int story_record(story *s, const program *p, rig *r) {
    s->loop = r->loop;
    s->profile = fl_loop_profile(r->loop);
    fl_vsync_grid grid = fl_loop_vsync(r->loop); /* the document has asked for its first frame already */
    s->frame_request.vsync = fl_vsync_time(&grid, fl_vsync_latest(&grid, fl_loop_now(r->loop)) + 1);
    story_add_file(s, p->main.name, p->main.bytes);
    fl_status status =
        fl_loop_add_reader(r->loop, FL_ALL_EVENTS & ~FL_EVENT_BIT(FL_EVENT_SAMPLE), story_read_event, s);
    int code = status == FL_OK ? program_run_into(p, r, (program_sink){transcript_write, &s->output})
                               : (int)exit_code_for(status);
    fl_loop_remove_reader(r->loop, story_read_event, s);
    finish(s);
    return code;
}

size_t story_step_count(const story *s) {
    return s->steps->len;
}

const story_step *story_step_at(const story *s, size_t index) {
    return &g_array_index(s->steps, story_step, index);
}

bool story_is_cut(const story *s) {
    return s->is_cut;
}

size_t story_list_at(const story *s, story_list list, size_t step, const story_entry **entries, size_t most) {
    size_t count = 0;
    for (size_t i = 0; i < s->stays[list]->len; i++) {
        const story_stay *stay = &g_array_index(s->stays[list], story_stay, i);
        if (stay->from <= step && step < stay->until && ++count <= most)
            entries[count - 1] = stay->entry;
    }
    return count;
}

bool story_uses_list(const story *s, story_list list) {
    for (size_t i = 0; i < s->stays[list]->len; i++)
        if (g_array_index(s->stays[list], story_stay, i).from <
            g_array_index(s->stays[list], story_stay, i).until)
            return true;
    return false;
}

const char *story_list_name(story_list list) {
    static const char *const names[STORY_TASKS] = {
        [STORY_TIMERS] = "timers",
        [STORY_IO] = "I/O",
        [STORY_MICROTASKS] = "microtasks",
        [STORY_TICKS] = "ticks",
        [STORY_FRAME_CALLBACKS] = "frame callbacks",
        [STORY_IDLE_CALLBACKS] = "idle callbacks",
    };
    if (list < STORY_TASKS)
        return names[list];
    g_autofree char *name = g_strconcat(fl_source_name((fl_source)(list - STORY_TASKS)), " tasks", NULL);
    return g_intern_string(name);
}

const transcript *story_output(const story *s) {
    return &s->output;
}

size_t story_file_count(const story *s) {
    return s->files->len;
}

const story_file *story_file_at(const story *s, size_t index) {
    return s->files->pdata[index];
}

const fl_profile *story_profile(const story *s) {
    return s->profile;
}
