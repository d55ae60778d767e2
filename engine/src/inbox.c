/* Everything that other threads may do to a loop: post, emit, change the vsync grid, stop it. */
#include "loop_state.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

fl_status fl_inbox_create(fl_inbox *inbox, const fl_vsync_grid *grid) {
    pthread_condattr_t monotonic;
    if (pthread_condattr_init(&monotonic) != 0)
        return FL_ERROR_THREAD;
    bool made = pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC) == 0 &&
                pthread_cond_init(&inbox->changed, &monotonic) == 0;
    pthread_condattr_destroy(&monotonic);
    if (!made)
        return FL_ERROR_THREAD;
    if (pthread_mutex_init(&inbox->lock, NULL) != 0) {
        pthread_cond_destroy(&inbox->changed);
        return FL_ERROR_THREAD;
    }
    inbox->grid = *grid;
    return FL_OK;
}

void fl_inbox_destroy(fl_inbox *inbox) {
    /* The thread that stopped the loop may not have let go of the lock yet. */
    pthread_mutex_lock(&inbox->lock);
    pthread_mutex_unlock(&inbox->lock);
    pthread_mutex_destroy(&inbox->lock);
    pthread_cond_destroy(&inbox->changed);
    free(inbox->letters.items);
}

static void announce_and_unlock(fl_inbox *inbox) {
    atomic_store(&inbox->has_news, true);
    pthread_cond_signal(&inbox->changed);
    pthread_mutex_unlock(&inbox->lock);
}

static fl_status send_letter(fl_loop *loop, const fl_letter *letter) {
    pthread_mutex_lock(&loop->inbox.lock);
    bool sent = FL_PUSH(loop->inbox.letters, *letter);
    announce_and_unlock(&loop->inbox);
    if (!sent)
        fl_loop_stop(loop, FL_ERROR_MEMORY);
    return sent ? FL_OK : FL_ERROR_MEMORY;
}

fl_status fl_post_from_thread(fl_loop *loop, fl_source source, fl_callback callback, void *data) {
    if (!callback || !fl_is_source(source))
        return FL_ERROR_ARGUMENT;
    return send_letter(loop, &(fl_letter){.callback = callback, .data = data, .source = source});
}

void fl_loop_emit_from_thread(fl_loop *loop, const fl_event *event) {
    send_letter(loop, &(fl_letter){.event = *event});
}

void fl_request_step_from_thread(fl_loop *loop, fl_step step) {
    pthread_mutex_lock(&loop->inbox.lock);
    loop->inbox.steps |= fl_bit(step);
    announce_and_unlock(&loop->inbox);
}

fl_vsync_grid fl_loop_vsync(fl_loop *loop) {
    pthread_mutex_lock(&loop->inbox.lock);
    fl_vsync_grid grid = loop->inbox.grid;
    pthread_mutex_unlock(&loop->inbox.lock);
    return grid;
}

void fl_loop_set_vsync(fl_loop *loop, const fl_vsync_grid *grid) {
    if (!(grid->period_ns >= 1e9 / FL_MAX_HZ && grid->period_ns <= 1e9 / FL_MIN_HZ))
        return;
    pthread_mutex_lock(&loop->inbox.lock);
    loop->inbox.grid = *grid;
    announce_and_unlock(&loop->inbox);
}

fl_status fl_loop_set_refresh_rate(fl_loop *loop, double hz) {
    if (!(hz >= FL_MIN_HZ && hz <= FL_MAX_HZ))
        return FL_ERROR_ARGUMENT;
    pthread_mutex_lock(&loop->inbox.lock);
    loop->inbox.grid = fl_vsync_at_rate(&loop->inbox.grid, fl_loop_now(loop), hz);
    announce_and_unlock(&loop->inbox);
    return FL_OK;
}

static void stop_and_unlock(fl_inbox *inbox, fl_status status) {
    if (atomic_load(&inbox->status) == FL_OK)
        atomic_store(&inbox->status, (int)status);
    atomic_store(&inbox->stopped, true);
    announce_and_unlock(inbox);
}

void fl_loop_stop(fl_loop *loop, fl_status status) {
    pthread_mutex_lock(&loop->inbox.lock);
    stop_and_unlock(&loop->inbox, status);
}

bool fl_loop_refuse(fl_loop *loop, const char *cause) {
    pthread_mutex_lock(&loop->inbox.lock);
    bool is_first = !fl_stopped(loop);
    if (is_first)
        snprintf(loop->inbox.refusal, sizeof loop->inbox.refusal, "%s", cause);
    stop_and_unlock(&loop->inbox, is_first ? FL_ERROR_LIMIT : FL_OK);
    return is_first;
}

bool fl_loop_is_stopped(const fl_loop *loop) {
    return fl_stopped(loop);
}

fl_status fl_loop_status(const fl_loop *loop) {
    return (fl_status)atomic_load(&loop->inbox.status);
}

const char *fl_loop_status_text(const fl_loop *loop) {
    fl_status status = fl_loop_status(loop);
    return status == FL_ERROR_LIMIT && *loop->inbox.refusal ? loop->inbox.refusal : fl_status_text(status);
}

void fl_loop_receive(fl_loop *loop) {
    fl_inbox *inbox = &loop->inbox;
    pthread_mutex_lock(&inbox->lock);
    fl_letters letters = inbox->letters;
    inbox->letters = (fl_letters){0};
    fl_vsync_grid grid = inbox->grid;
    uint32_t steps = inbox->steps;
    inbox->steps = 0;
    atomic_store(&inbox->has_news, false);
    pthread_mutex_unlock(&inbox->lock);

    fl_frame_adopt_grid(loop, &grid);
    for (; steps; steps &= steps - 1)
        fl_request_step(loop, (fl_step)__builtin_ctz(steps));
    for (size_t i = 0; i < letters.count; i++) {
        const fl_letter *letter = &letters.items[i];
        if (letter->callback)
            fl_post_task(loop, letter->source, letter->callback, letter->data);
        else
            fl_loop_emit(loop, &letter->event);
    }
    free(letters.items);
}

void fl_inbox_wait(fl_inbox *inbox, fl_time deadline, bool for_news) {
    struct timespec until = {.tv_sec = deadline / FL_SECONDS(1), .tv_nsec = deadline % FL_SECONDS(1)};
    int error = 0;
    pthread_mutex_lock(&inbox->lock);
    while (!error && !atomic_load(&inbox->stopped) && !(for_news && atomic_load(&inbox->has_news)))
        error = deadline == FL_NEVER ? pthread_cond_wait(&inbox->changed, &inbox->lock)
                                     : pthread_cond_timedwait(&inbox->changed, &inbox->lock, &until);
    pthread_mutex_unlock(&inbox->lock);
}
