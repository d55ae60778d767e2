/* Runs a document: on two threads for the real clock, and on one for the virtual clock. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for sem_clockwait() */

#include "deadline.h"
#include "frameloop/event.h"
#include "frameloop/host.h"
#include "frameloop/loop.h"
#include "window/window_state.h"

#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>

typedef struct {
    fl_loop *loop;
    fl_run_options options;
    fl_presenter presenter;
    atomic_bool page_done;
    fl_time wall_start; /* when the virtual clock read 0, by the wall clock */
} document_run;

static void run_page(document_run *run) {
    if (run->options.window)
        fl_loop_hold(run->loop);
    fl_loop_run_within(run->loop, run->options.limit, run->options.longest_sleep);
    if (run->options.window)
        fl_loop_release(run->loop);
}

static bool wait_for(document_run *run, fl_time timeout) {
    const fl_display *display = &run->presenter.display;
    if (display->wait(display->self, run->presenter.document, timeout))
        return true;
    fl_loop_stop(run->loop, FL_OK);
    return false;
}

static void *page_thread(void *data) {
    document_run *run = data;
    run_page(run);
    atomic_store(&run->page_done, true);
    run->presenter.display.wake(run->presenter.display.self);
    return NULL;
}

static void present_until_page_is_done(document_run *run) {
    fl_compositor *compositor = fl_document_compositor(run->presenter.document);
    for (fl_time last_chance = FL_NEVER;;) {
        bool page_done = atomic_load(&run->page_done);
        fl_time next = fl_compositor_next_step(compositor);
        if (page_done &&
            last_chance == FL_NEVER) { /* its last commit is shown, but an animation may never end */
            fl_vsync_grid grid = fl_loop_vsync(run->loop);
            last_chance = fl_vsync_time(&grid, fl_vsync_latest(&grid, fl_loop_now(run->loop)) + 1);
        }
        if (next > last_chance || fl_loop_is_stopped(run->loop))
            return;
        if (!wait_for(run, next == FL_NEVER ? FL_NEVER : next - fl_loop_now(run->loop)))
            return;
        fl_presenter_step(&run->presenter, fl_loop_now(run->loop));
    }
}

static void run_on_two_threads(document_run *run) {
    fl_compositor *compositor = fl_document_compositor(run->presenter.document);
    pthread_attr_t attributes;
    pthread_t page;
    if (pthread_attr_init(&attributes) != 0) {
        fl_loop_stop(run->loop, FL_ERROR_THREAD);
        return;
    }
    fl_compositor_drive(compositor, run->presenter.display.wake, run->presenter.display.self);
    if (pthread_attr_setstacksize(&attributes, FL_PAGE_STACK_BYTES) == 0 &&
        pthread_create(&page, &attributes, page_thread, run) == 0) {
        present_until_page_is_done(run);
        pthread_join(page, NULL);
        fl_loop_receive(run->loop);
    } else {
        fl_loop_stop(run->loop, FL_ERROR_THREAD);
    }
    fl_compositor_drive(compositor, NULL, NULL);
    pthread_attr_destroy(&attributes);
}

/* Without a window, the main thread waits on a semaphore, and its frames go nowhere. */
static bool wait_headless(void *self, fl_document *document, fl_time timeout) {
    (void)document;
    struct timespec until = fl_deadline_after(timeout);
    sem_clockwait(self, CLOCK_MONOTONIC, &until);
    return true;
}

static void wake_headless(void *self) {
    sem_post(self);
}

static fl_time present_headless(void *self, const fl_pixels *pixels, bool synchronised) {
    (void)self, (void)pixels, (void)synchronised;
    return 0;
}

static void run_headless_on_two_threads(document_run *run) {
    sem_t woken;
    if (sem_init(&woken, 0, 0) != 0) {
        fl_loop_stop(run->loop, FL_ERROR_THREAD);
        return;
    }
    run->presenter.display = (fl_display){wait_headless, wake_headless, present_headless, &woken, 0};
    run_on_two_threads(run);
    sem_destroy(&woken);
}

/* The virtual clock stops here at each vsync, even within a task, until the wall clock has caught up. */
static void pace_by_wall_clock(fl_loop *loop, void *data) {
    document_run *run = data;
    fl_time now = fl_loop_now(loop);
    /* A host that has fallen behind goes on from where it is, and does not hurry. */
    run->wall_start = fl_later(run->wall_start, fl_wall_time() - now - FL_MS(50));
    while (wait_for(run, run->wall_start + now - fl_wall_time()) && fl_wall_time() < run->wall_start + now)
        continue;
    fl_presenter_step(&run->presenter, now);
    fl_vsync_grid grid = fl_loop_vsync(loop);
    fl_loop_set_alarm(loop, fl_vsync_time(&grid, fl_vsync_latest(&grid, now) + 1), pace_by_wall_clock, run);
}

static void wait_for_next_vsync(void *data) {
    (void)data;
}

static void run_paced(document_run *run) {
    fl_compositor *compositor = fl_document_compositor(run->presenter.document);
    run->presenter.display.refresh_hz = 0; /* the display must not bend a run that is to be repeatable */
    run->wall_start = fl_wall_time() - fl_loop_now(run->loop);
    fl_compositor_drive(compositor, wait_for_next_vsync, NULL);
    pace_by_wall_clock(run->loop, run);
    run_page(run);
    fl_compositor_drive(compositor, NULL, NULL);
}

fl_status fl_document_run(fl_document *document, const fl_run_options *options) {
    document_run run = {.loop = fl_document_loop(document), .presenter = {.document = document}};
    if (options)
        run.options = *options;
    run.options.limit = run.options.limit ? run.options.limit : FL_NEVER;
    run.options.longest_sleep = run.options.longest_sleep ? run.options.longest_sleep : FL_NEVER;
    bool is_real = fl_loop_clock(run.loop) == FL_CLOCK_REAL;
    if (run.options.window) {
        run.presenter.display = fl_window_display(run.options.window);
        (is_real ? run_on_two_threads : run_paced)(&run);
    } else {
        (is_real ? run_headless_on_two_threads : run_page)(&run);
    }
    return fl_loop_status(run.loop);
}
