/* The call stack and the lists of what waits. Only the items that show are made. */
#include "with_script/step/parts.h"
#include "with_script/step/words.h"

enum { SHORT_ITEM = 24, TALL_ITEM = 42, SMALL_ROW = 18 };
/* A guess at whether a label leaves room for its note. */
enum { LABEL_BYTE_WIDTH = 7, NOTE_ROOM = 100 };

typedef struct {
    const panel *in;
    const moment *m;
    bool is_tall; /* each item has room for a line of its code */
    long skip, room;
    size_t left; /* items that have been neither skipped nor shown */
} stacker;

static stacker start_list(const panel *in, const moment *m, size_t count, size_t headings) {
    long room = (long)in->room.height, for_items = room - (long)headings * SMALL_ROW;
    bool all_fit = (long)count * SHORT_ITEM <= for_items;
    long most_skipped = all_fit ? 0 : (long)count - MAX((for_items - SMALL_ROW) / SHORT_ITEM, 1);
    stacker s = {in,
                 m,
                 (long)count * TALL_ITEM <= for_items,
                 panel_scroll(in, 0, most_skipped),
                 all_fit ? room : room - SMALL_ROW,
                 count};
    if (!count)
        add_text(in->body, "empty", "empty");
    else if (s.skip)
        add_format(in->title, "note", "%ld… of %zu", s.skip + 1, count);
    s.left -= (size_t)s.skip;
    return s;
}

static void end_list(const stacker *s) {
    if (s->left)
        add_format(s->in->body, "more", "and %zu more", s->left);
}

typedef struct {
    const char *label;
    story_place code;
    bool is_now;
    const char *due, *future; /* each may be NULL; else they stand in for the code's line and its text */
} item;

static void add_detail(fl_node *row, const take *t, const item *it) {
    if (it->future) {
        add_text(row, "label", it->future);
    } else if (it->code.file) {
        g_autofree char *excerpt =
            listing_excerpt(take_listing(t, it->code.file), it->code.line, it->code.column);
        add_text(row, "code", excerpt);
    }
}

static void add_item(stacker *s, const item *it) {
    s->room -= s->is_tall ? TALL_ITEM : SHORT_ITEM;
    if (s->room < 0)
        return;
    s->left--;
    fl_node *box = add_box(s->in->body, it->is_now ? "item now" : "item"), *row = add_box(box, "head");
    add_text(row, "label", it->label);
    if (s->is_tall) {
        fl_node *foot = add_box(box, "head foot");
        add_detail(foot, s->m->take, it);
        if ((double)strlen(it->label) * LABEL_BYTE_WIDTH > s->in->room.width - NOTE_ROOM)
            row = foot;
    }
    g_autofree char *where = words_for_place(s->m->take, it->code);
    add_text(row, "note", it->due ? it->due : where);
}

void draw_stack(const panel *in, const moment *m) {
    size_t count = 0;
    for (const story_frame *frame = m->step.stack; frame; frame = frame->caller)
        count++;
    stacker s = start_list(in, m, count, 0);
    for (const story_frame *frame = m->step.stack; frame; frame = frame->caller) {
        if (s.skip-- <= 0)
            add_item(&s, &(item){frame->function, frame->place, .is_now = frame == m->step.stack});
    }
    end_list(&s);
    if (count >= STORY_MOST_FRAMES)
        add_format(in->title, "note", "top %d only", STORY_MOST_FRAMES);
}

static void add_entry(stacker *s, story_list list, const story_entry *entry) {
    const moment *m = s->m;
    story_place place = entry->code.file ? entry->code : entry->queued_at;
    bool is_new = entry->queued_by >= m->first_new || entry == m->step.entry;
    g_autofree char *future = words_for_future(m->take, entry);
    /* With little room, it keeps what tells an entry from its neighbours. */
    bool is_request = list == STORY_FRAME_CALLBACKS || list == STORY_IDLE_CALLBACKS;
    const char *colon = is_request ? strstr(entry->label, ": ") : NULL;
    const char *name = future && !s->is_tall ? future : colon ? colon + strlen(": ") : entry->label;
    g_autofree char *label = g_strconcat(is_new ? "+ " : "", name, NULL);
    g_autofree char *due = list == STORY_TIMERS ? words_for_due(entry, m->step.time) : NULL;
    add_item(s, &(item){label, place, is_new, due, future});
}

static void add_entries(stacker *s, story_list list, size_t count, bool has_heading) {
    size_t skipped = MIN((size_t)s->skip, count);
    s->skip -= (long)skipped;
    if (skipped == count || s->room < SHORT_ITEM + (has_heading ? SMALL_ROW : 0)) {
        s->room = skipped == count ? s->room : 0;
        return;
    }
    if (has_heading) {
        add_text(s->in->body, "group", story_list_name(list));
        s->room -= SMALL_ROW;
    }
    size_t wanted = MIN(count, skipped + (size_t)s->room / SHORT_ITEM);
    g_autofree const story_entry **entries = g_new(const story_entry *, wanted);
    moment_list(s->m, list, entries, wanted);
    for (size_t i = skipped; i < wanted; i++)
        add_entry(s, list, entries[i]);
}

void draw_queue(const panel *in, const moment *m, pane which) {
    static const struct {
        story_list first, last;
    } lists[PANE_COUNT] = {
        [PANE_TICKS] = {STORY_TICKS, STORY_TICKS},
        [PANE_MICROTASKS] = {STORY_MICROTASKS, STORY_MICROTASKS},
        [PANE_TASKS] = {STORY_TASKS, STORY_LIST_COUNT - 1},
        [PANE_WAITING] = {STORY_TIMERS, STORY_IO},
        [PANE_FRAME_CALLBACKS] = {STORY_FRAME_CALLBACKS, STORY_FRAME_CALLBACKS},
        [PANE_IDLE_CALLBACKS] = {STORY_IDLE_CALLBACKS, STORY_IDLE_CALLBACKS},
    };
    size_t counts[STORY_LIST_COUNT] = {0}, count = 0, headings = 0;
    for (story_list list = lists[which].first; list <= lists[which].last; list++) {
        count += counts[list] = moment_list(m, list, NULL, 0);
        headings += which == PANE_TASKS && counts[list];
    }
    stacker s = start_list(in, m, count, headings);
    if (count && !s.skip)
        add_format(in->title, "note", "%zu", count);
    for (story_list list = lists[which].first; list <= lists[which].last; list++)
        add_entries(&s, list, counts[list], which == PANE_TASKS);
    end_list(&s);
}
