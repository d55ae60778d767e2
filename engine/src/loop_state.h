/* The loop's state, and what its parts call in each other. Each group below names the file that owns it. */
#ifndef FL_LOOP_STATE_H
#define FL_LOOP_STATE_H

#include "frameloop/event.h"
#include "frameloop/host.h"
#include "frameloop/loop.h"
#include "timer_queue.h"

#include <pthread.h>
#include <stdatomic.h>

/* One queue for each source, and one more, because Chromium posts a 0 ms timer as an ordinary task. */
enum { FL_QUEUE_ZERO_TIMERS = FL_SOURCE_COUNT, FL_QUEUE_COUNT };

/* The real clock read `time` at `host_time`, and goes on from there at `speed` as far as `stop`. */
typedef struct {
    fl_time host_time, time, stop;
    double speed;
} fl_pace;

typedef struct {
    fl_clock kind;
    fl_time now;    /* virtual */
    fl_time origin; /* real: the monotonic clock's reading at time 0 */
    double slowdown;
    fl_time awake_since;
    struct fl_alarm {
        fl_time time;
        fl_callback callback;
        void *data;
    } display_alarm, input_alarm, watch;
    fl_time alarm;        /* the earlier of the first two */
    fl_time quiet_until;  /* virtual: nothing rings before this; 0 on the real clock */
    _Atomic fl_time held; /* see fl_loop_set_held() */
    uint64_t charged[FL_COST_COUNT];
    fl_time unit_prices[FL_COST_COUNT]; /* virtual: with the slowdown */
    struct {
        uint64_t cycles;
        fl_time time;
    } recent; /* real: see fl_clock_start_of_delay() */

    atomic_bool is_paced; /* fl_loop_set_pace() has been called, and `origin` no longer holds */
    pthread_mutex_t pace_lock;
    fl_pace pace;
    fl_time slice_host_time, slice_time; /* when the loop's thread last stopped waiting, by both clocks */
} fl_clock_state;

typedef struct {
    fl_callback callback; /* NULL: the letter is an event */
    void *data;
    fl_source source;
    fl_event event;
} fl_letter;

typedef FL_ARRAY(fl_letter) fl_letters;

/* What other threads may touch, under `lock`. */
typedef struct {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    fl_letters letters;
    fl_vsync_grid grid;
    uint32_t steps;       /* asked for */
    atomic_bool has_news; /* read without the lock, so that a turn with no news takes none */
    atomic_bool stopped;
    atomic_int status;
    char refusal[256]; /* written once, before the status */
} fl_inbox;

typedef struct {
    fl_callback callback;
    void *data;
} fl_job;

/* A ring whose capacity is a power of two. */
typedef struct {
    fl_job *jobs;
    size_t first, count, capacity;
} fl_job_ring;

typedef struct {
    fl_job_ring microtasks, ticks;
    fl_script_host hosted;
    bool running;
    bool skips_next, skipped; /* see fl_loop_defer_checkpoint() */
} fl_checkpoint_state;

typedef struct {
    fl_timer_queue waiting;
    int nesting; /* of the running timer task; else 0 */
    fl_time last_hidden_run;
    fl_time clock_phase; /* of Node's millisecond clock */
    fl_time poll_began;
    fl_time late_from, late_until; /* the timers that are due between these two wait for the second */
} fl_timer_state;

typedef enum { FL_FRAME_NONE, FL_FRAME_AWAITED, FL_FRAME_QUEUED, FL_FRAME_RUNNING } fl_frame_stage;

typedef struct {
    fl_vsync_grid grid;
    fl_renderer renderer;
    fl_task_list callbacks;
    uint32_t steps; /* asked for: a bit for each fl_step */
    fl_frame_stage stage;
    fl_time arrival; /* when the awaited frame joins the queue; FL_NEVER at other stages */
    fl_task_id task; /* while it is queued */
    int64_t vsync;   /* of the queued frame; else of the last one */
    fl_time earliest_stamp;
    fl_step step;     /* of the running frame */
    bool next_wanted; /* the running frame has asked for another */
    bool is_chained;  /* the last one ended with callbacks waiting for the next */
    fl_time last_end;
    int64_t count;       /* of those that have begun */
    fl_time input_until; /* tasks wait for the frame until then */
    bool after_input;
    /* for profiles whose frames yield to a backlog */
    bool ran_dry, yielding;
    fl_time yield_until, last_gap;
    int64_t same_gaps;
    int64_t judged_vsync;
} fl_frame_state;

typedef struct {
    fl_task_list callbacks;
    uint64_t older_than; /* the callbacks that belong to this period */
    fl_time deadline;
    bool task_queued, in_callback;
} fl_idle_state;

/* What the choice of the next task remembers. */
typedef struct {
    int delayed_run;
    uint64_t batch_older_than; /* 0 outside a batch of timers */
    fl_time batch_end;
} fl_choice_state;

typedef struct {
    uint64_t kinds;
    fl_reader read;
    void *data;
} fl_subscription;

struct fl_loop {
    const fl_profile *profile;
    fl_decider decider;
    fl_clock_state clock;

    fl_task_pool pool;
    fl_task_list queues[FL_QUEUE_COUNT];
    uint32_t runnable; /* a bit for each queue that holds a task */
    uint64_t next_order;
    _Atomic uint64_t task_count;
    atomic_bool in_task;
    uint32_t last_moved;
    fl_timer_queue completions;
    size_t references; /* referenced tasks and holds */

    fl_checkpoint_state checkpoint;
    fl_timer_state timers;
    fl_frame_state frame;
    fl_idle_state idle;
    fl_choice_state choice;
    bool hidden;
    bool polling; /* Node: the round of phases stands at the wait in the poll phase */

    FL_ARRAY(fl_subscription) readers;
    uint64_t read_kinds;
    fl_inbox inbox;
};

/* A macro's value as a string. */
#define FL_TEXT_OF(macro) FL_QUOTED(macro)
#define FL_QUOTED(text) #text

static inline uint32_t fl_bit(unsigned index) {
    return (uint32_t)1 << index;
}

static inline bool fl_is_source(fl_source source) {
    return (unsigned)source < FL_SOURCE_COUNT;
}

/* Acquires, so that whoever sees the loop stopped also sees its status. */
static inline bool fl_stopped(const fl_loop *loop) {
    return atomic_load_explicit(&loop->inbox.stopped, memory_order_acquire);
}

static inline bool fl_has_news(const fl_loop *loop) {
    return atomic_load_explicit(&loop->inbox.has_news, memory_order_relaxed);
}

/* Emits an event at the present time. With no reader, its fields are not even evaluated. */
#define FL_EMIT(loop, event_kind, ...)                                                                     \
    do {                                                                                                   \
        if (__builtin_expect(((loop)->read_kinds & FL_EVENT_BIT(event_kind)) != 0, 0))                     \
            fl_loop_emit(loop, &(fl_event){.kind = (event_kind), .time = fl_loop_now(loop), __VA_ARGS__}); \
    } while (0)
#define FL_MARK(loop, event_kind) FL_EMIT(loop, event_kind, .duration = 0)

/* costs.c */
extern const double fl_cost_ns[FL_COST_COUNT];

/* clock.c */
void fl_clock_start(fl_loop *loop, fl_clock kind, double slowdown);
/* The time from which a timer that is set now counts. It is never before the present. */
fl_time fl_clock_start_of_delay(fl_loop *loop);
/* Lets time pass on the virtual clock. */
void fl_clock_advance(fl_loop *loop, fl_time duration);
/* Waits until `until`, or for news from another thread. */
void fl_clock_sleep(fl_loop *loop, fl_time until);

/* pace.c: the real clock, once it is paced */
fl_time fl_paced_now(fl_loop *loop);
void fl_paced_wait(fl_loop *loop, fl_time until, bool for_news);
void fl_pace_work(fl_loop *loop);

/* decision.c */
void fl_decide_delay(fl_loop *loop, fl_decision_kind kind);
/* Asks whether the machine loses time here. */
static inline void fl_decide_lost_time(fl_loop *loop, fl_decision_kind kind) {
    if (loop->decider.decide)
        fl_decide_delay(loop, kind);
}

/* inbox.c */
fl_status fl_inbox_create(fl_inbox *inbox, const fl_vsync_grid *grid);
void fl_inbox_destroy(fl_inbox *inbox);
/* Blocks until the monotonic clock reads `deadline`, the loop is stopped or, if `for_news`, news comes. */
void fl_inbox_wait(fl_inbox *inbox, fl_time deadline, bool for_news);

/* tasks.c */
/* A referenced task in no list; 0, with the loop stopped, when memory runs out or the source is unknown. */
uint32_t fl_task_create(fl_loop *loop, fl_source source, void *data);
void fl_task_destroy(fl_loop *loop, uint32_t slot);
void fl_task_set_referenced(fl_loop *loop, fl_task *task, bool referenced);
fl_task_event fl_task_describe(const fl_loop *loop, uint32_t slot);
/* Emits that the task was posted, and returns its id. */
fl_task_id fl_task_announce(fl_loop *loop, uint32_t slot);
/* Puts it at the back of a queue, as the youngest task of all. */
void fl_task_enqueue(fl_loop *loop, uint32_t slot, unsigned queue);
/* Makes it wait for its due time. False, with the task destroyed and the loop stopped, when memory runs out.
 */
bool fl_task_wait(fl_loop *loop, uint32_t slot, fl_task_place place);
void fl_task_unlink(fl_loop *loop, uint32_t slot);
/* Takes it out of its list and destroys it, as one that will not run. */
void fl_task_drop(fl_loop *loop, uint32_t slot);
/* Posts a task of the loop's own, which lines up at once. */
fl_task_id fl_task_post_own(fl_loop *loop, fl_source source, fl_callback callback);
/* Takes the task out of its list and runs it. `checkpoint` is false only within Node 10's batches. */
void fl_task_run(fl_loop *loop, uint32_t slot, bool checkpoint);

/* arrivals.c */
/* Queues what has fallen due. Within a task, that is only what another thread would queue. */
void fl_queue_arrivals(fl_loop *loop, bool between_tasks);
fl_time fl_next_arrival(fl_loop *loop);

/* timers.c */
/* When the next timer may run, throttling included. */
fl_time fl_timers_next(fl_loop *loop);
void fl_timer_repeat(fl_loop *loop, uint32_t slot, fl_time started);
/* `time`, rounded down to a tick of Node's millisecond clock. */
fl_time fl_timers_whole_ms(const fl_loop *loop, fl_time time);

/* microtasks.c */
static inline bool fl_has_microtask(const fl_checkpoint_state *state) {
    return state->hosted.queue ? state->hosted.has_job(state->hosted.host) : state->microtasks.count > 0;
}
void fl_checkpoint_release(fl_checkpoint_state *checkpoint);

/* frames.c */
void fl_frame_arrive(fl_loop *loop);
void fl_frame_adopt_grid(fl_loop *loop, const fl_vsync_grid *grid);

/* idle.c */
/* When an idle period can next start; FL_NEVER if that waits for a task or a frame. */
fl_time fl_idle_next(fl_loop *loop);
bool fl_idle_start_period(fl_loop *loop);

/* choice.c */
/* The task that runs next; 0 if none is runnable. */
uint32_t fl_choose_task(fl_loop *loop);
bool fl_tasks_wait_for_frame(fl_loop *loop);
void fl_choice_note_frame(fl_loop *loop, fl_time started, fl_time ended);

/* browser_loop.c and node_loop.c */
bool fl_browser_turn(fl_loop *loop);
fl_time fl_browser_next_wake(fl_loop *loop);
bool fl_node_turn(fl_loop *loop);
fl_time fl_node_next_wake(fl_loop *loop);

#endif
