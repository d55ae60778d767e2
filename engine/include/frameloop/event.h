/* The loop's one stream of events. Everything that measures or shows a run reads it. */
#ifndef FRAMELOOP_EVENT_H
#define FRAMELOOP_EVENT_H

#include "frameloop/base.h"
#include "frameloop/frame.h"

FL_BEGIN_API

typedef enum {
    FL_PHASE_TIMERS,
    FL_PHASE_PENDING,
    FL_PHASE_IDLE,
    FL_PHASE_PREPARE,
    FL_PHASE_POLL,
    FL_PHASE_CHECK,
    FL_PHASE_CLOSE,
} fl_phase;

const char *fl_phase_name(fl_phase phase);

/* Each comment names the member of fl_event that the kind fills in. */
typedef enum {
    FL_EVENT_TASK_POSTED,    /* task */
    FL_EVENT_TASK_CANCELLED, /* task */
    FL_EVENT_TASK_BEGIN,     /* task */
    FL_EVENT_TASK_END,       /* its checkpoint included */
    FL_EVENT_MICROTASK,      /* one is about to run */
    FL_EVENT_TICK,           /* likewise */
    FL_EVENT_PHASE,          /* phase */
    FL_EVENT_IDLE_PERIOD,    /* deadline */
    FL_EVENT_FRAME_WANTED,   /* frame.vsync: the first vsync after the request */
    FL_EVENT_FRAME_BEGIN,    /* frame */
    FL_EVENT_STEP,           /* step; it lasts until the next step, or the end of the frame */
    FL_EVENT_FRAME_CALLBACK, /* task */
    FL_EVENT_FRAME_END,      /* frame */
    FL_EVENT_UPDATE,         /* update: something on screen moved; the real clock is read once a task */
    FL_EVENT_COMMIT,         /* picture.number */
    FL_EVENT_PRESENT,        /* picture; the time is that of the vsync */
    FL_EVENT_COMPOSITED,     /* picture, whose number is a target: the compositor moved it at this vsync */
    FL_EVENT_FORCED_LAYOUT,  /* duration, starting at `time`: a read of geometry found the layout dirty */
    FL_EVENT_HOST_STALL,     /* duration: the machine, not the page, lost this time, starting at `time` */
    FL_EVENT_VISIBILITY,     /* hidden */

    FL_EVENT_CALL_BEGIN,       /* call: a script or a callback. Calls nest; a promise's job is not one */
    FL_EVENT_CALL_END,         /* call */
    FL_EVENT_CHECKPOINT_BEGIN, /* only of one that has something to run */
    FL_EVENT_CHECKPOINT_END,
    FL_EVENT_SAMPLE, /* a running script can be located now; at most one a millisecond */
    FL_EVENT_CHANGE, /* change: style or layout has to be redone */
    FL_EVENT_INPUT,  /* input: its listeners are about to run */

    FL_EVENT_IDLE_CALLBACK, /* task, which is due at its deadline; at 0 if it timed out */
    FL_EVENT_USER_TIMING,   /* timing: performance.mark() or measure() */

    /* These are for a reader that follows every step. Add it before the script is created. */
    FL_EVENT_TASK_QUEUED, /* task: one that was posted has fallen due, or has moved to another queue */
    FL_EVENT_JOB_QUEUED,  /* job: a microtask or a tick */
    FL_EVENT_JOB_END,
    FL_EVENT_HOST_CALL, /* host_call: one has returned */
    FL_EVENT_SOURCE,    /* source: a file of the script has been read */
    FL_EVENT_SLEEP,
    FL_EVENT_DELAY, /* duration: the decision function has just let this time pass */
    FL_EVENT_NAME,  /* name: what the running task or microtask is for */
    FL_EVENT_KIND_COUNT
} fl_event_kind;

typedef struct {
    fl_task_id id;
    fl_source source;
    fl_time due;   /* of a delayed task; else 0 */
    fl_time delay; /* after any clamp */
    int nesting;   /* of a timer: 1 for the first of a chain */
    bool repeats;
    bool is_request; /* for a frame callback or an idle callback, which is no task of its own */
    bool is_queued;  /* it stands in the queue of its source */
    bool is_timed;   /* it waits among the timers */
    fl_time asked;   /* the delay before any clamp, when a timer is set */
    const void *data;
} fl_task_event;

typedef struct {
    bool is_tick;
    const void *data; /* for fl_event_work() */
} fl_job_event;

typedef struct {
    const char *name; /* "setTimeout", "textContent"; NULL if the function has none */
    enum { FL_HOST_METHOD, FL_HOST_GETTER, FL_HOST_SETTER, FL_HOST_CONSTRUCTOR } kind;
} fl_host_call_event;

/* The strings are valid during the call. */
typedef struct {
    const char *name, *text;
} fl_source_event;

typedef struct {
    int64_t vsync;
    fl_time timestamp;
} fl_frame_event;

typedef enum {
    FL_UPDATE_BY_PROGRAM,
    FL_UPDATE_BY_CSS,      /* a transition or an animation, on the page's thread */
    FL_UPDATE_HANDED_OVER, /* no update yet: it names the target of the FL_EVENT_COMPOSITED events to come */
} fl_update_cause;

/* The strings are valid during the call. All but the tag may be NULL. */
typedef struct {
    uint64_t target; /* never used for another */
    const char *tag, *id, *classes, *pseudo;
    fl_update_cause cause;
} fl_update_event;

typedef struct {
    uint64_t number; /* of the commit, from 1 */
    int64_t vsync;
} fl_picture_event;

typedef struct {
    const char *file;     /* NULL if the place is unknown */
    const char *function; /* NULL if it has no name */
    int line, column;     /* from 1; the column may be 0, for unknown */
} fl_place;

typedef enum { FL_CALL_SCRIPT, FL_CALL_CALLBACK } fl_call_kind;

typedef struct {
    fl_call_kind kind;
    const void *code; /* the script host's own, for fl_event_place() */
} fl_call_event;

#define FL_LAYOUT_WEIGHT 4

typedef struct {
    /* A guess at the work that it brings: 1 for a change of looks, and FL_LAYOUT_WEIGHT for each node that
     * may have to be laid out, counted up to a few hundred. */
    uint32_t weight;
    int line; /* of the element in the page's file; `file` is NULL for one that a program made */
    const char *file;
} fl_change_event;

typedef struct {
    const char *type; /* "mousedown", "keyup", "wheel" and so on; a constant */
    fl_time sent;     /* by the user; for moves that were merged, the first */
} fl_input_event;

/* The program chooses these times, so they may lie anywhere. */
typedef struct {
    const char *name; /* valid during the call */
    double start_ms, duration_ms;
    bool is_measure;
} fl_timing_event;

typedef struct {
    fl_event_kind kind;
    fl_time time;
    union {
        fl_task_event task;
        fl_frame_event frame;
        fl_update_event update;
        fl_picture_event picture;
        fl_call_event call;
        fl_change_event change;
        fl_input_event input;
        fl_timing_event timing;
        fl_job_event job;
        fl_host_call_event host_call;
        fl_source_event source;
        fl_phase phase;
        fl_step step;
        fl_time deadline, duration;
        bool hidden;
        const char *name; /* a constant */
    };
} fl_event;

#define FL_EVENT_BIT(kind) ((uint64_t)1 << (kind))
#define FL_ALL_EVENTS (FL_EVENT_BIT(FL_EVENT_KIND_COUNT) - 1)
#define FL_STEPPING_EVENTS (FL_ALL_EVENTS & ~(FL_EVENT_BIT(FL_EVENT_TASK_QUEUED) - 1))

/* Called on the loop's thread, perhaps in the middle of a task. It must not change the loop or the page. */
typedef void (*fl_reader)(const fl_event *event, void *data);

/* `kinds` is a set of FL_EVENT_BIT()s. */
fl_status fl_loop_add_reader(fl_loop *loop, uint64_t kinds, fl_reader reader, void *data);
void fl_loop_remove_reader(fl_loop *loop, fl_reader reader, void *data);
/* It gets no more events. A reader may do this to itself, while it may not remove itself. */
void fl_loop_mute_reader(fl_loop *loop, fl_reader reader, void *data);

/* For a reader, about the event that it is reading. It takes some microseconds, so ask only for what you
 * need. The strings are valid until the next call, or until the reader returns. The place is:
 * - for CALL_BEGIN and CALL_END, where the script starts or the callback is defined;
 * - for SAMPLE, where the outermost running function is defined, which is the only way to learn the place of
 *   a promise's job or of a bound function;
 * - for TASK_POSTED, TASK_CANCELLED, UPDATE, CHANGE and FORCED_LAYOUT, the script's line that did it. */
fl_place fl_event_place(fl_loop *loop, const fl_event *event);

/* Likewise: the script's stack, innermost first, at a HOST_CALL, CALL_BEGIN, TASK_POSTED, JOB_QUEUED or
 * FRAME_WANTED that a script caused. Gives the number of frames stored. A script's own has the name "<eval>".
 */
size_t fl_event_stack(fl_loop *loop, const fl_event *event, fl_place *frames, size_t most);

typedef enum {
    FL_WORK_OF_HOST,  /* a task, a callback, or a job that the host has queued */
    FL_WORK_SCRIPT,   /* the top level of a file */
    FL_WORK_LISTENER, /* the name is the event's type */
    FL_WORK_OBSERVER, /* the name is its interface */
    FL_WORK_REACTION, /* a callback of then() or catch() */
    FL_WORK_AWAIT,    /* an async function goes on */
    FL_WORK_ADOPTION, /* a promise was resolved with a thenable, whose then() is to be called */
    FL_WORK_RELAY,    /* one promise hands its result to the next, with no callback of the script's */
    FL_WORK_BUILT_IN, /* a reaction of the language's own, as of Promise.all() or an async generator */
} fl_work_kind;

typedef struct {
    fl_work_kind kind;
    const char *name;  /* "setTimeout"; may be NULL */
    fl_place code;     /* where its function is defined, or the `await` at which it stands */
    bool is_rejection; /* of a promise's job */
    bool was_settled;  /* of an `await`: it had nothing to wait for, and has queued the job itself */
} fl_work_info;

/* Likewise: what a TASK_POSTED, a JOB_QUEUED or a CALL_BEGIN stands for. */
fl_work_info fl_event_work(fl_loop *loop, const fl_event *event);

/* For the layers above. Ask first where an event takes work to make. */
bool fl_loop_has_reader(const fl_loop *loop, fl_event_kind kind);
void fl_loop_emit(fl_loop *loop, const fl_event *event);
/* From a task or a microtask that is not a script's: tells readers what it is for. The first name counts. */
void fl_loop_name_work(fl_loop *loop, const char *name);
/* Any thread. Readers get it between two tasks. */
void fl_loop_emit_from_thread(fl_loop *loop, const fl_event *event);
/* Takes in what other threads have sent, and runs no task. Each turn begins with it; call it after the last.
 */
void fl_loop_receive(fl_loop *loop);

FL_END_API

#endif
