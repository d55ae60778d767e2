/* Slow motion and pauses on the real clock. */
#include "loop_state.h"

#include <time.h>

/* The pace may change at any moment, so a paced thread never sleeps for longer than this. */
#define LONGEST_NAP FL_MS(1)
/* Work runs ahead of a slowed clock by at most this much before it is held back. */
#define WORK_SLICE FL_US(500)

fl_time fl_host_time(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return FL_SECONDS(now.tv_sec) + now.tv_nsec;
}

static fl_time reading(const fl_pace *pace, fl_time host_time) {
    return fl_earlier(pace->time + (fl_time)((double)(host_time - pace->host_time) * pace->speed),
                      pace->stop);
}

fl_time fl_paced_now(fl_loop *loop) {
    pthread_mutex_lock(&loop->clock.pace_lock);
    fl_time now = reading(&loop->clock.pace, fl_host_time());
    pthread_mutex_unlock(&loop->clock.pace_lock);
    return now;
}

void fl_loop_set_pace(fl_loop *loop, double speed, fl_time stop) {
    fl_clock_state *clock = &loop->clock;
    if (clock->kind != FL_CLOCK_REAL || !(speed > 0 && speed <= 1))
        return;
    pthread_mutex_lock(&clock->pace_lock);
    atomic_store(&clock->is_paced, true); /* first, or a reader could see a later time than ours */
    fl_time host_time = fl_host_time(), now = reading(&clock->pace, host_time);
    clock->pace = (fl_pace){host_time, now, fl_later(stop, now), speed};
    pthread_mutex_unlock(&clock->pace_lock);
}

/* When, by the host's clock, to look again whether `until` has come. */
static fl_time next_look(fl_loop *loop, fl_time until) {
    pthread_mutex_lock(&loop->clock.pace_lock);
    fl_pace pace = loop->clock.pace;
    pthread_mutex_unlock(&loop->clock.pace_lock);
    if (pace.speed == 1 && pace.stop == FL_NEVER)
        return fl_after(until, pace.host_time - pace.time);
    double wait = until > pace.stop ? LONGEST_NAP : (double)(until - fl_paced_now(loop)) / pace.speed;
    return fl_host_time() + (wait < LONGEST_NAP ? (fl_time)wait : LONGEST_NAP);
}

void fl_paced_wait(fl_loop *loop, fl_time until, bool for_news) {
    fl_clock_state *clock = &loop->clock;
    fl_loop_set_held(loop, true);
    while (fl_paced_now(loop) < until && !fl_stopped(loop) && !(for_news && fl_has_news(loop)))
        fl_inbox_wait(&loop->inbox, next_look(loop, until), for_news);
    clock->slice_host_time = fl_host_time();
    clock->slice_time = fl_paced_now(loop);
    fl_loop_set_held(loop, false);
}

/* Without this, work would seem cheap in slow motion, and free during a pause. */
void fl_pace_work(fl_loop *loop) {
    fl_clock_state *clock = &loop->clock;
    fl_time worked = fl_host_time() - clock->slice_host_time;
    if (worked >= WORK_SLICE)
        fl_paced_wait(loop, clock->slice_host_time ? clock->slice_time + worked : 0, false);
}

/* During a hold, the sum lacks the host's time, and so is negative. That lets another thread read both the
 * sum and the hold in one load. */
void fl_loop_set_held(fl_loop *loop, bool is_held) {
    fl_time held = atomic_load_explicit(&loop->clock.held, memory_order_relaxed);
    if ((held < 0) != is_held)
        atomic_store_explicit(&loop->clock.held, held + (is_held ? -fl_host_time() : fl_host_time()),
                              memory_order_relaxed);
}

fl_time fl_loop_time_held(const fl_loop *loop) {
    fl_time held = atomic_load_explicit(&loop->clock.held, memory_order_relaxed);
    return held < 0 ? held + fl_host_time() : held;
}
