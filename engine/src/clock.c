/* The real and the virtual clock: reading, waiting and charging for work. */
#include "loop_state.h"

/* A thread that wakes this much after its deadline was held up by the machine. */
#define STALL FL_MS(4)
/* The end of a piece of declared work is spun, since a sleep overshoots by about this much. */
#define SLEEP_ERROR FL_US(200)
/* A processor wakes slowly from a long sleep and quickly from a short one, so a wait for a frame ends with
 * one. */
#define LAST_NAP FL_US(250)
/* Cheap work takes us far longer than it takes a real engine. Dear work is mostly waiting, which we skip. */
#define INTERPRETER_FACTOR 30
#define DEAREST_WORK_NS 1500

/* The clock ends after about 146 years, which leaves room to add any delay without overflow. */
#define END_OF_TIME (FL_NEVER / 2)
/* One reading of the real clock serves the timers of this many processor cycles, each at most 1 ns long. */
enum { CYCLES_PER_READING = 4096 };

static fl_time slowed(const fl_loop *loop, double ns) {
    double scaled = ns * loop->clock.slowdown + 0.5;
    return scaled < (double)END_OF_TIME ? (fl_time)scaled : END_OF_TIME;
}

/* Nothing is free, however fast the processor, or spinning on the clock would never end. */
static fl_time price_of(const fl_loop *loop, fl_cost cost, size_t count) {
    return fl_later(slowed(loop, fl_cost_ns[cost] * (double)count), 1);
}

static bool is_paced(const fl_loop *loop) {
    return atomic_load(&loop->clock.is_paced);
}

static void set_alarm(fl_clock_state *clock, struct fl_alarm *which, struct fl_alarm alarm) {
    *which = alarm;
    clock->alarm = fl_earlier(clock->display_alarm.time, clock->input_alarm.time);
    if (clock->kind == FL_CLOCK_VIRTUAL)
        clock->quiet_until = fl_earlier(fl_earlier(clock->alarm, clock->watch.time), END_OF_TIME);
}

void fl_clock_start(fl_loop *loop, fl_clock kind, double slowdown) {
    loop->clock = (fl_clock_state){
        .kind = kind,
        .origin = kind == FL_CLOCK_REAL ? fl_host_time() : 0,
        .slowdown = slowdown,
        .display_alarm.time = FL_NEVER,
        .input_alarm.time = FL_NEVER,
        .pace_lock = PTHREAD_MUTEX_INITIALIZER,
    };
    loop->clock.pace = (fl_pace){loop->clock.origin, 0, FL_NEVER, 1};
    for (fl_cost cost = 0; cost < FL_COST_COUNT; cost++)
        loop->clock.unit_prices[cost] = price_of(loop, cost, 1);
    set_alarm(&loop->clock, &loop->clock.watch, (struct fl_alarm){.time = FL_NEVER});
}

fl_clock fl_loop_clock(const fl_loop *loop) {
    return loop->clock.kind;
}

fl_time fl_loop_now(const fl_loop *loop) {
    if (loop->clock.kind == FL_CLOCK_VIRTUAL)
        return loop->clock.now;
    fl_time now = fl_host_time() - loop->clock.origin;
    return is_paced(loop) ? fl_paced_now((fl_loop *)loop) : now;
}

/* Reading the clock waits for every load that the processor has under way, and so costs more than all the
 * rest of setting a timer. Its count of cycles shows without a wait that hardly any time has passed. */
fl_time fl_clock_start_of_delay(fl_loop *loop) {
#ifdef __x86_64__
    if (loop->clock.kind == FL_CLOCK_REAL) {
        uint64_t cycles = __builtin_ia32_rdtsc();
        if (cycles - loop->clock.recent.cycles >= CYCLES_PER_READING) {
            loop->clock.recent.cycles = cycles;
            loop->clock.recent.time = fl_loop_now(loop) + CYCLES_PER_READING;
        }
        return loop->clock.recent.time;
    }
#endif
    return fl_loop_now(loop);
}

void fl_loop_set_alarm(fl_loop *loop, fl_time time, fl_callback callback, void *data) {
    set_alarm(&loop->clock, &loop->clock.display_alarm, (struct fl_alarm){time, callback, data});
}

void fl_loop_set_input_alarm(fl_loop *loop, fl_time time, fl_callback callback, void *data) {
    set_alarm(&loop->clock, &loop->clock.input_alarm, (struct fl_alarm){time, callback, data});
}

void fl_loop_set_watch(fl_loop *loop, fl_time time, fl_callback callback, void *data) {
    set_alarm(&loop->clock, &loop->clock.watch, (struct fl_alarm){time, callback, data});
}

static void ring_watch(fl_loop *loop) {
    fl_clock_state *clock = &loop->clock;
    struct fl_alarm due = clock->watch;
    clock->now = fl_later(clock->now, due.time);
    set_alarm(clock, &clock->watch, (struct fl_alarm){.time = FL_NEVER});
    fl_loop_set_held(loop, true);
    due.callback(loop, due.data);
    fl_loop_set_held(loop, false);
}

static void ring_alarm(fl_loop *loop) {
    fl_clock_state *clock = &loop->clock;
    struct fl_alarm *first =
        clock->display_alarm.time == clock->alarm ? &clock->display_alarm : &clock->input_alarm;
    struct fl_alarm due = *first;
    clock->now = fl_later(clock->now, due.time);
    set_alarm(clock, first, (struct fl_alarm){.time = FL_NEVER});
    due.callback(loop, due.data);
}

void fl_clock_advance(fl_loop *loop, fl_time duration) {
    fl_time end = fl_after(loop->clock.now, duration);
    if (end > END_OF_TIME) {
        fl_loop_refuse(loop, "the clock has run for 146 years, the limit");
        return;
    }
    while (fl_earlier(loop->clock.alarm, loop->clock.watch.time) <= end && !fl_stopped(loop)) {
        (loop->clock.alarm <= loop->clock.watch.time ? ring_alarm : ring_watch)(loop);
        if (fl_stopped(loop))
            return;
    }
    loop->clock.now = end;
}

__attribute__((noinline)) static void charge_in_full(fl_loop *loop, fl_cost cost, size_t count) {
    if (loop->clock.kind == FL_CLOCK_VIRTUAL)
        fl_clock_advance(loop, price_of(loop, cost, count));
    else if (is_paced(loop))
        fl_pace_work(loop);
}

void fl_loop_charge(fl_loop *loop, fl_cost cost, size_t count) {
    fl_clock_state *clock = &loop->clock;
    clock->charged[cost] += count;
    /* Nearly every charge is for one thing, and rings nothing. */
    fl_time end = clock->now + clock->unit_prices[cost];
    if (count == 1 && end < clock->quiet_until)
        clock->now = end;
    else if (count)
        charge_in_full(loop, cost, count);
}

fl_time fl_loop_effort(const fl_loop *loop) {
    double effort = 0;
    for (fl_cost cost = 0; cost < FL_COST_COUNT; cost++) {
        double price = fl_cost_ns[cost] * INTERPRETER_FACTOR;
        effort += (double)loop->clock.charged[cost] * (price < DEAREST_WORK_NS ? price : DEAREST_WORK_NS);
    }
    return effort < (double)END_OF_TIME ? (fl_time)effort : END_OF_TIME;
}

void fl_loop_pass_time(fl_loop *loop, fl_time duration) {
    if (loop->clock.kind == FL_CLOCK_VIRTUAL && duration > 0)
        fl_clock_advance(loop, duration);
}

fl_time fl_loop_read_clock(fl_loop *loop) {
    fl_loop_charge(loop, FL_COST_CLOCK_READ, 1);
    fl_time now = fl_loop_now(loop);
    return now - now % loop->profile->clock_step;
}

static void wait_really(fl_loop *loop, fl_time until, bool for_news) {
    if (!is_paced(loop))
        fl_inbox_wait(&loop->inbox, fl_after(until, loop->clock.origin), for_news);
    if (is_paced(loop)) /* perhaps only since a moment ago */
        fl_paced_wait(loop, until, for_news);
}

void fl_work(fl_loop *loop, fl_time duration) {
    duration = slowed(loop, (double)fl_later(duration, 0));
    if (loop->clock.kind == FL_CLOCK_VIRTUAL) {
        fl_clock_advance(loop, duration);
        return;
    }
    fl_time end = fl_loop_now(loop) + duration;
    if (duration > SLEEP_ERROR)
        wait_really(loop, end - SLEEP_ERROR, false);
    while (fl_loop_now(loop) < end && !fl_stopped(loop))
        fl_loop_charge(loop, FL_COST_CLOCK_READ, 1); /* which waits if the clock is paused meanwhile */
}

static void sleep_virtually(fl_loop *loop, fl_time until) {
    fl_clock_state *clock = &loop->clock;
    while (clock->watch.time < fl_earlier(clock->alarm, until)) {
        ring_watch(loop);
        if (fl_has_news(loop))
            return;
    }
    if (clock->alarm != FL_NEVER && clock->alarm <= until) {
        ring_alarm(loop); /* which may bring news, or leave the loop with nothing to wait for */
        if (clock->now < until)
            return;
    }
    if (until == FL_NEVER)
        fl_inbox_wait(&loop->inbox, FL_NEVER, true);
    else if (until > clock->now)
        fl_clock_advance(loop, until - clock->now);
}

void fl_clock_sleep(fl_loop *loop, fl_time until) {
    if (loop->clock.kind == FL_CLOCK_VIRTUAL) {
        sleep_virtually(loop, until);
        loop->clock.awake_since = loop->clock.now;
        return;
    }
    if (until == loop->frame.arrival && until != FL_NEVER)
        wait_really(loop, until - LAST_NAP, true);
    wait_really(loop, until, true);
    loop->clock.awake_since = fl_loop_now(loop);
    fl_time overslept = loop->clock.awake_since - until;
    if (overslept > STALL)
        fl_loop_emit(loop, &(fl_event){.kind = FL_EVENT_HOST_STALL, .time = until, .duration = overslept});
}
