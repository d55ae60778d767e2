/* The recording of a run: its steps, and what waited in each of the loop's lists at every one of them.
 * All that it hands out lives as long as the story, which outlives the program and the rig. Its texts are the
 * user's own, so they may hold control characters and bad bytes. */
#ifndef CLI_STORY_H
#define CLI_STORY_H

#include "with_script/program.h"
#include "with_script/transcript.h"

#include <frameloop/event.h>

/* After this many steps the run goes on to its end, and only what it writes is kept. */
#define STORY_MOST_STEPS 500000
/* The innermost frames of a stack are kept. */
#define STORY_MOST_FRAMES 32
#define STORY_NO_STEP UINT32_MAX

typedef struct story story;

typedef struct {
    const char *name, *text;
} story_file;

typedef struct {
    const story_file *file; /* NULL if the place is unknown */
    int line, column;       /* from 1; the column may be 0, for unknown */
} story_place;

/* Stacks share their outer frames. */
typedef struct story_frame {
    const struct story_frame *caller; /* NULL for the outermost */
    const char *function;             /* "(anonymous)" and "(top level)" included */
    story_place place;
} story_frame;

/* Each is given in the order in which it would run; the first two by due time. */
typedef enum {
    STORY_TIMERS, /* not yet noticed to be due. Node's stay here until they run */
    STORY_IO,     /* on its way, and Node's open handles */
    STORY_MICROTASKS,
    STORY_TICKS,
    STORY_FRAME_CALLBACKS,
    STORY_IDLE_CALLBACKS,
    STORY_TASKS, /* plus an fl_source: the queue of that source */
    STORY_LIST_COUNT = STORY_TASKS + FL_SOURCE_COUNT
} story_list;

/* Something that waits to run. Each run of an interval is an entry of its own. */
typedef struct {
    const char *label;     /* "setTimeout 100 ms", "then callback", "resume main after await" */
    story_place queued_at; /* the line that queued it */
    story_place code;      /* where its callback is defined, or where it goes on */
    uint32_t queued_by;    /* the first step that shows it */
    uint32_t began;        /* the step at which it starts to run; STORY_NO_STEP if it never does */
    fl_time queued;
    fl_time due;        /* 0 if it had no delay; FL_NEVER for an open handle */
    fl_task_event task; /* as it was posted; all zero for a microtask or a tick */
    story_list list;    /* the last that held it */
    story_list first_list;
    uint32_t joined; /* the step from which it was ready to run, in a queue; else STORY_NO_STEP */
    fl_work_kind kind;
    bool is_named;  /* its label is more than the name of its queue */
    bool is_direct; /* `queued_at` did it; else that is only where the callback or job that did it starts */
} story_entry;

typedef enum {
    STORY_BEGIN, /* of a span. Spans nest, and each has its end */
    STORY_END,
    STORY_CALL,    /* a host call has returned, or a promise has queued a job */
    STORY_ARRIVAL, /* `entry` has joined a task queue from outside: a timer is due, I/O is done, a vsync came
                    */
    STORY_WAIT,    /* the loop sleeps, from `time` until the next step */
    STORY_MESSAGE, /* lines written by no call, such as an uncaught error; or what the label says */
} story_step_kind;

typedef enum {
    STORY_IN_NOTHING,
    STORY_IN_PHASE, /* Node's; a phase that runs nothing has no steps */
    STORY_IN_IDLE_PERIOD,
    STORY_IN_TASK,
    STORY_IN_RENDERING_STEP,
    STORY_IN_REQUEST, /* a frame callback or an idle callback, without the microtasks that follow it */
    STORY_IN_MICROTASK,
    STORY_IN_TICK,
    STORY_IN_CALLBACK, /* a script, a listener or any other function that the host calls */
} story_span;

typedef struct {
    story_step_kind kind;
    story_span span; /* that begins or ends; for other steps, the innermost one around them */
    fl_time time;
    const char *label;        /* of the span, for both its ends; of a call, "console.log" */
    story_place place;        /* the line to show */
    const story_frame *stack; /* the innermost frame; NULL if no script is running */
    const story_entry *entry; /* that begins, ends or arrives, or the first that a call queued; or NULL */
    uint32_t parent;          /* the BEGIN of the span around it, or STORY_NO_STEP */
    uint32_t partner;         /* of a BEGIN, its END, and the other way round */
    /* It wrote the lines from `first_line` up to `line_end`, so the console holds all before `line_end`. */
    uint32_t first_line, line_end;

    uint32_t
        repeats; /* how many more times a call came in a row, with no effect on the lists or the console */
    fl_work_kind work; /* of a callback */
    bool is_hidden;    /* the page */

    /* Where the loop stands. Each is -1 where it does not apply. */
    int8_t phase;          /* fl_phase; the poll phase while Node waits */
    int8_t source;         /* fl_source of the running task */
    int8_t rendering_step; /* fl_step */
    int8_t job_list;       /* STORY_MICROTASKS or STORY_TICKS, while one of those runs */
} story_step;

story *story_create(void);
/* Accepts NULL. */
void story_destroy(story *s);

/* Before the run. Host calls that neither write nor queue anything will not be steps. */
void story_skip_quiet_calls(story *s);
/* Once for a story. Runs the program on the rig, as program_run_into() does, and gives the exit code. */
int story_record(story *s, const program *p, rig *r);

/* The one function that also works during the run, so that a listener can tell which step a picture follows.
 */
size_t story_step_count(const story *s);
const story_step *story_step_at(const story *s, size_t index);
/* Whether the run had more than STORY_MOST_STEPS. */
bool story_is_cut(const story *s);

/* What a list holds once a step is done. Stores the first `most` entries, and gives the number of all. Steps
 * can be asked for in any order; each answer is one pass over a packed array. */
size_t story_list_at(const story *s, story_list list, size_t step, const story_entry **entries, size_t most);
/* Whether it holds anything at any step. */
bool story_uses_list(const story *s, story_list list);
/* "timers", "microtasks", "message tasks". */
const char *story_list_name(story_list list);

/* All that the run wrote, the command's own messages included. */
const transcript *story_output(const story *s);
/* The main file is the first. */
size_t story_file_count(const story *s);
const story_file *story_file_at(const story *s, size_t index);
const fl_profile *story_profile(const story *s);

#endif
