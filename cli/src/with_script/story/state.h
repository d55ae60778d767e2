/* A story's state, and what its parts call in each other. Each group names the file that owns it. */
#ifndef CLI_STORY_STATE_H
#define CLI_STORY_STATE_H

#include "with_script/story/story.h"

/* An entry's time in one list: from one step up to, and without, another. */
typedef struct {
    uint32_t from, until;
    const story_entry *entry;
} story_stay;

typedef struct {
    story_entry entry;
    const story_frame *frame; /* of a promise's job, as it starts */
    uint32_t stay;            /* its index in its list's stays, plus 1, while it waits */
} story_waiter;

struct story {
    const fl_profile *profile;
    GArray *steps;
    transcript output;
    bool is_cut, skips_quiet_calls;

    GPtrArray *waiters;
    GArray *stays[STORY_LIST_COUNT];

    GStringChunk *texts;
    GPtrArray *files;
    GHashTable *file_by_name, *frames;

    /* The rest serves only the recording. */
    fl_loop *loop;
    GArray *open;              /* the BEGIN of each open span, outermost first */
    GPtrArray *task_by_slot;   /* the latest waiter of each */
    GQueue microtasks, ticks;  /* of waiters */
    const story_entry *queued; /* the first since the last step */
    int phase;                 /* Node's, even while it has no span */
    const char *idle_period;   /* the label of the latest */
    bool is_hidden, has_cancelled;
    struct {
        story_place place;
        fl_time vsync;
    } frame_request;
};

static inline story_step *story_edit_step(story *s, size_t index) {
    return &g_array_index(s->steps, story_step, index);
}

/* places.c */
void story_start_places(story *s);
void story_release_places(story *s);
/* A copy that lasts. Equal texts share one. */
const char *story_text(story *s, const char *format, ...) G_GNUC_PRINTF(2, 3);
void story_add_file(story *s, const char *name, const char *text);
story_place story_place_of(const story *s, fl_place place);
/* `caller`, if the place is unknown. */
const story_frame *story_push_frame(story *s, const story_frame *caller, fl_place place);
/* The script's stack at an event; NULL if it has none. */
const story_frame *story_stack_of(story *s, const fl_event *event);
/* "console.log", for a call of `log` at this place. */
const char *story_call_label(story *s, fl_host_call_event call, story_place place);

/* steps.c */
/* Fills in the time, where the loop stands and the lines written. The pointer is good until the next step. */
story_step *story_add_step(story *s, story_step step);
/* Gives lines that no step has yet a step of their own. */
void story_flush_lines(story *s);
bool story_has_new_lines(const story *s);
/* The BEGIN of the innermost open span; NULL if there is none. */
story_step *story_innermost(story *s);
story_step *story_begin(story *s, story_step step);
/* Ends the innermost span of that kind, if one is open, and all within it. */
void story_end(story *s, story_span span);
void story_end_all(story *s);

/* entries.c */
story_waiter *story_post_task(story *s, const fl_event *event);
/* NULL if it was posted before the recording began. */
story_waiter *story_find_task(const story *s, fl_task_id id);
/* Also gives the stack that queued it. */
story_waiter *story_queue_job(story *s, const fl_event *event, const story_frame **stack);
story_waiter *story_take_job(story *s, story_list list);
/* These count from the next step on. Both accept NULL. */
void story_move(story *s, story_waiter *waiter, story_list list);
void story_take_out(story *s, story_waiter *waiter);
/* Labels the running task or job, if it had no name when it was queued. */
void story_name_work(story *s, const char *label, story_place code);
const char *story_callback_label(story *s, fl_work_info work);

/* recorder.c */
void story_read_event(const fl_event *event, void *data);

#endif
