#include "limits/guard.h"

#include "limits/fatal.h"
#include "limits/memory.h"

#include <frameloop/host.h>
#include <frameloop/loop.h>

#include <glib.h>
#include <pthread.h>
#include <stdio.h>
#include <time.h>

#define MEMORY_LIMIT (4096 * MIB)
/* What the system allows is read again whenever the process has grown by this much. */
#define MEMORY_STEP (32 * MIB)
/* In the processor's time, so that a process that sleeps is never woken. */
#define LOOK_EVERY FL_MS(10)
/* Looks that are further apart have had a sleep between them, as at a full pipe or after Ctrl-Z. */
#define LONGEST_GAP FL_MS(250)
/* A script has this long to stop itself, which names a better line, and twice as long to notice the stop. */
#define GRACE FL_MS(500)

enum { STACK_BYTES = 256 << 10, CAUSE_BYTES = 160 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static guarded_run *runs;

typedef struct {
    size_t available, resident_then;
} memory_bound;

/* A run is stopped with a quarter of the memory left for unwinding it and for its outputs. */
static void check_memory(memory_bound *bound) {
    size_t resident = memory_resident();
    if (resident >= bound->resident_then + MEMORY_STEP)
        *bound = (memory_bound){memory_available(), resident};
    size_t limit = MIN(MEMORY_LIMIT, bound->available / 4 * 3);
    if (resident <= limit)
        return;
    char cause[CAUSE_BYTES];
    snprintf(cause, sizeof cause, "out of memory: the process may use %zu MiB%s", limit / MIB,
             limit < MEMORY_LIMIT ? ", three quarters of what the system allows" : " in all, the limit");
    if (resident > limit + limit / 4)
        fatal_limit(cause);
    for (guarded_run *run = runs; run; run = run->next)
        fl_loop_refuse(run->loop, cause);
}

static void check_time(guarded_run *run) {
    /* Between tasks, a browser's loop may be compositing. Node's can only be in script, such as an exit
     * handler. */
    bool is_busy = fl_loop_is_in_task(run->loop) || fl_loop_profile(run->loop)->phases.enabled;
    uint64_t task = is_busy ? fl_loop_task_count(run->loop) : 0;
    fl_time now = fl_host_time() - fl_loop_time_held(run->loop);
    run->taken = task && task == run->task ? run->taken + fl_earlier(now - run->last_look, LONGEST_GAP) : 0;
    run->task = task;
    run->last_look = now;
    if (run->taken < run->task_limit + GRACE)
        return;
    char cause[CAUSE_BYTES];
    snprintf(cause, sizeof cause, "one task has run past the --task-limit of %g s",
             fl_to_ms(run->task_limit) / 1000);
    fl_loop_refuse(run->loop, cause);
    if (run->taken >= run->task_limit + 3 * GRACE)
        fatal_limit(cause);
}

static void *keep_guard(void *data) {
    memory_bound bound = {SIZE_MAX, 0};
    for (const struct timespec gap = {.tv_nsec = LOOK_EVERY};;) {
        if (clock_nanosleep(CLOCK_PROCESS_CPUTIME_ID, 0, &gap, NULL) !=
            0) /* not every system has that clock */
            nanosleep(&gap, NULL);
        pthread_mutex_lock(&lock);
        check_memory(&bound);
        for (guarded_run *run = runs; run; run = run->next)
            check_time(run);
        pthread_mutex_unlock(&lock);
    }
    return data;
}

void guard_start(void) {
    pthread_attr_t attributes;
    pthread_t thread;
    if (pthread_attr_init(&attributes) != 0)
        return;
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    if (pthread_create(&thread, &attributes, keep_guard, NULL) == 0)
        pthread_detach(thread);
    pthread_attr_destroy(&attributes);
}

void guard_enter(guarded_run *run, fl_loop *loop, fl_time task_limit) {
    pthread_mutex_lock(&lock);
    *run = (guarded_run){loop, task_limit ? task_limit : FL_USUAL_TASK_LIMIT, .next = runs};
    runs = run;
    pthread_mutex_unlock(&lock);
}

void guard_leave(guarded_run *run) {
    pthread_mutex_lock(&lock);
    guarded_run **link = &runs;
    while (*link != run)
        link = &(*link)->next;
    *link = run->next;
    pthread_mutex_unlock(&lock);
}
