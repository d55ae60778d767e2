/* frameloop beside libuv: the same work in turn, on the real clock and with the default profile.
 * The figures are processor time, the kernel's included, so that sleeps and other processes do not count. */
#include "frameloop/containers.h"
#include "frameloop/loop.h"

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <uv.h>

enum { ROUNDS = 5, TIMERS = 1000000, PENDING = 100000, CHURNS = 2000000, TURNS = 2000000 };

/* Whole milliseconds, since libuv has nothing finer. */
enum { LONGEST_DELAY_MS = 1000 };

typedef struct {
    double cpu_ns;
    size_t bytes;
    uint64_t calls, checksum; /* which callbacks ran, in any order */
} outcome;

/* Both sides read the same prepared numbers. libuv's callbacks have room for only one pointer, so the tally
 * is global for both. */
static uint32_t delays_ms[CHURNS], victims[CHURNS];
static outcome tally;

static void require(bool condition, const char *what) {
    if (condition)
        return;
    fprintf(stderr, "bench_libuv: %s\n", what);
    exit(1);
}

static double cpu_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static size_t heap_bytes(void) {
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

static void start_measuring(void) {
    tally = (outcome){.bytes = heap_bytes(), .cpu_ns = cpu_ns()};
}

static void stop_measuring(void) {
    tally.cpu_ns = cpu_ns() - tally.cpu_ns;
    tally.bytes = heap_bytes() - tally.bytes;
}

static void note_call(const uint32_t *delay_ms) {
    tally.calls++;
    tally.checksum += (uint64_t)(delay_ms - delays_ms);
}

static void our_timer_fired(fl_loop *loop, void *data) {
    (void)loop;
    note_call(data);
}

static void their_timer_fired(uv_timer_t *timer) {
    note_call(timer->data);
}

static fl_task_id set_ours(fl_loop *loop, size_t number) {
    return fl_set_timeout(loop, FL_MS(delays_ms[number]), our_timer_fired, &delays_ms[number]);
}

static void set_theirs(uv_timer_t *timer, size_t number) {
    timer->data = &delays_ms[number];
    uv_timer_start(timer, their_timer_fired, delays_ms[number], 0);
}

static uv_timer_t *set_many_of_theirs(uv_loop_t *loop, size_t count) {
    uv_timer_t *timers = malloc(count * sizeof *timers);
    require(timers, "out of memory");
    for (size_t i = 0; i < count; i++) {
        uv_timer_init(loop, &timers[i]);
        set_theirs(&timers[i], i);
    }
    return timers;
}

static void our_timers(fl_loop *loop) {
    start_measuring();
    for (size_t i = 0; i < TIMERS; i++)
        set_ours(loop, i);
    fl_loop_run(loop);
    stop_measuring();
}

/* libuv's cases return their handles, which are closed and freed outside the measurement. */
static void *their_timers(uv_loop_t *loop) {
    start_measuring();
    uv_timer_t *timers = set_many_of_theirs(loop, TIMERS);
    uv_run(loop, UV_RUN_DEFAULT);
    stop_measuring();
    return timers;
}

/* The timers that survive are run afterwards, to show that both sides cancelled the same ones.
 * A timer of ours starts from the time of the call, so each one reads the clock. libuv's start from the time
 * that its loop cached at the top of the turn. */
static void our_churn(fl_loop *loop) {
    static fl_task_id ids[PENDING];
    for (size_t i = 0; i < PENDING; i++)
        ids[i] = set_ours(loop, i);
    start_measuring();
    for (size_t i = 0; i < CHURNS; i++) {
        fl_cancel(loop, ids[victims[i]]);
        ids[victims[i]] = set_ours(loop, i);
    }
    stop_measuring();
    fl_loop_run(loop);
}

static void *their_churn(uv_loop_t *loop) {
    uv_timer_t *timers = set_many_of_theirs(loop, PENDING);
    start_measuring();
    for (size_t i = 0; i < CHURNS; i++) {
        uv_timer_stop(&timers[victims[i]]);
        set_theirs(&timers[victims[i]], i);
    }
    stop_measuring();
    uv_run(loop, UV_RUN_DEFAULT);
    return timers;
}

static void our_turn(fl_loop *loop, void *data) {
    if (++tally.calls < TURNS)
        fl_post_task(loop, FL_SOURCE_MESSAGE, our_turn, data);
}

static void their_turn(uv_idle_t *idle) {
    if (++tally.calls == TURNS)
        uv_idle_stop(idle);
}

static void our_turns(fl_loop *loop) {
    start_measuring();
    fl_post_task(loop, FL_SOURCE_MESSAGE, our_turn, NULL);
    fl_loop_run(loop);
    stop_measuring();
}

static void *their_turns(uv_loop_t *loop) {
    uv_idle_t *idle = malloc(sizeof *idle);
    require(idle, "out of memory");
    uv_idle_init(loop, idle);
    start_measuring();
    uv_idle_start(idle, their_turn);
    uv_run(loop, UV_RUN_DEFAULT);
    stop_measuring();
    return idle;
}

typedef struct {
    const char *name;
    void (*ours)(fl_loop *loop);
    void *(*theirs)(uv_loop_t *loop);
    uint64_t operations, calls;
    double target;
    bool shows_memory;
} contest;

static outcome run_ours(const contest *each) {
    fl_loop *loop;
    require(fl_loop_create(&(fl_loop_options){.clock = FL_CLOCK_REAL}, &loop) == FL_OK,
            "cannot create a loop");
    each->ours(loop);
    require(fl_loop_status(loop) == FL_OK, fl_status_text(fl_loop_status(loop)));
    fl_loop_destroy(loop);
    return tally;
}

static void close_handle(uv_handle_t *handle, void *data) {
    (void)data;
    uv_close(handle, NULL);
}

static outcome run_theirs(const contest *each) {
    uv_loop_t loop;
    require(uv_loop_init(&loop) == 0, "cannot create a libuv loop");
    void *handles = each->theirs(&loop);
    uv_walk(&loop, close_handle, NULL);
    uv_run(&loop, UV_RUN_DEFAULT);
    require(uv_loop_close(&loop) == 0, "cannot close a libuv loop");
    free(handles);
    return tally;
}

static void print_row(const char *name, double ours, double theirs, const char *unit, double target) {
    printf("%-24s %7.1f %-2s %7.1f %-2s %6.1fx %5.0fx  %s\n", name, ours, unit, theirs, unit, theirs / ours,
           target, theirs / ours >= target ? "met" : "MISSED");
    fflush(stdout);
}

static void hold(const contest *each) {
    outcome best_ours = {0}, best_theirs = {0};
    for (int round = 0; round < ROUNDS; round++) {
        outcome ours = run_ours(each), theirs = run_theirs(each);
        require(ours.calls == each->calls && theirs.calls == each->calls && ours.checksum == theirs.checksum,
                "the two loops did not do the same work");
        best_ours = !round || ours.cpu_ns < best_ours.cpu_ns ? ours : best_ours;
        best_theirs = !round || theirs.cpu_ns < best_theirs.cpu_ns ? theirs : best_theirs;
    }
    double count = (double)each->operations;
    print_row(each->name, best_ours.cpu_ns / count, best_theirs.cpu_ns / count, "ns", each->target);
    if (each->shows_memory)
        print_row("  memory", (double)best_ours.bytes / count, (double)best_theirs.bytes / count, "B", 2);
}

int main(void) {
    const contest contests[] = {
        {"timer set and fired", our_timers, their_timers, TIMERS, TIMERS, 5, true},
        {"timer cancelled and set", our_churn, their_churn, CHURNS, PENDING, 5, false},
        {"loop turn", our_turns, their_turns, TURNS, TURNS, 2, false},
    };
    unsigned short seed[3] = {1, 2, 3};
    for (size_t i = 0; i < CHURNS; i++) {
        delays_ms[i] = 1 + (uint32_t)nrand48(seed) % LONGEST_DELAY_MS;
        victims[i] = (uint32_t)nrand48(seed) % PENDING;
    }
    printf("Processor time for one operation, best of %d rounds, against libuv %s.\n", ROUNDS,
           uv_version_string());
    printf("%d timers of 1 to %d ms are fired; %d are pending while one is cancelled and set.\n\n", TIMERS,
           LONGEST_DELAY_MS, PENDING);
    printf("%-24s %10s %10s %7s %6s\n", "", "frameloop", "libuv", "ratio", "target");
    for (size_t i = 0; i < FL_COUNT_OF(contests); i++)
        hold(&contests[i]);
    return 0;
}
