/* A run on the real clock: the page has a thread of its own, and this one presents. */

#include "common/times.h"
#include "frameloop/event.h"
#include "frameloop/host.h"
#include "frameloop/loop.h"
#include "window/run_state.h"

#include <pthread.h>
#include <stdatomic.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

typedef struct {
    fl_document_runner *runner;
    atomic_bool page_done;
    double speed; /* the clock's pace, as it was last set */
    fl_time stop;
} real_run;

static void *page_thread(void *data) {
    real_run *run = data;
#ifdef __linux__ /* which by default may end each sleep 50 µs late */
    prctl(PR_SET_TIMERSLACK, 1UL);
#endif
    fl_run_page(run->runner);
    atomic_store(&run->page_done, true);
    run->runner->presenter.display.wake(run->runner->presenter.display.self);
    return NULL;
}

/* A pause begins at a vsync, as on the virtual clock, so that each step is one whole frame. */
static void obey_panel(real_run *run) {
    fl_panel *panel = run->runner->panel;
    fl_loop *loop = run->runner->loop;
    fl_time stop = panel->is_paused ? run->stop : FL_NEVER;
    if (panel->is_paused && (stop == FL_NEVER || (panel->steps && fl_loop_now(loop) >= stop))) {
        stop = fl_vsync_from_now(loop, 1);
        panel->steps -= panel->steps > 0;
    }
    if (stop != run->stop || panel->speed != run->speed)
        fl_loop_set_pace(loop, run->speed = panel->speed, run->stop = stop);
}

/* By the host's clock. */
static fl_time wait_before(const real_run *run, fl_time time) {
    fl_time now = fl_loop_now(run->runner->loop);
    if (time > run->stop && now >= run->stop)
        return FL_PAUSE_TICK;
    time = fl_earlier(time, run->stop);
    return time == FL_NEVER ? FL_NEVER : (fl_time)((double)(time - now) / run->speed);
}

static void present_until_page_is_done(real_run *run) {
    fl_loop *loop = run->runner->loop;
    fl_presenter *presenter = &run->runner->presenter;
    for (fl_time last_chance = FL_NEVER;;) {
        /* Its last commit is shown, but an animation may never end. */
        if (atomic_load(&run->page_done) && last_chance == FL_NEVER)
            last_chance = fl_vsync_from_now(loop, 1);
        fl_time next = fl_presenter_next_step(presenter);
        if (next > last_chance || fl_loop_is_stopped(loop))
            return;
        obey_panel(run);
        if (!fl_run_wait(run->runner, wait_before(run, next)))
            return;
        fl_time now = fl_loop_now(loop);
        fl_presenter_step(presenter, now);
        if (now >= run->stop)
            fl_presenter_redraw_panel(presenter);
    }
}

static void run_on_two_threads(fl_document_runner *runner) {
    fl_compositor *compositor = fl_document_compositor(runner->presenter.document);
    real_run run = {runner, .speed = 1, .stop = FL_NEVER};
    pthread_t page;
    fl_compositor_drive(compositor, runner->presenter.display.wake, runner->presenter.display.self);
    if (fl_start_page_thread(&page, page_thread, &run)) {
        present_until_page_is_done(&run);
        pthread_join(page, NULL);
        fl_loop_receive(runner->loop);
    } else {
        fl_loop_stop(runner->loop, FL_ERROR_THREAD);
    }
    if (run.speed != 1 || run.stop != FL_NEVER)
        fl_loop_set_pace(runner->loop, 1, FL_NEVER);
    fl_compositor_drive(compositor, NULL, NULL);
}

/* Without a window, the main thread waits on a semaphore, and its frames go nowhere. */
static bool wait_headless(void *self, fl_time timeout, fl_input_listener listener, void *data) {
    (void)listener, (void)data;
    fl_wait_for_post(self, timeout);
    return true;
}

static void wake_headless(void *self) {
    sem_post(self);
}

void fl_run_on_real_clock(fl_document_runner *runner) {
    sem_t woken;
    if (sem_init(&woken, 0, 0) != 0) {
        fl_loop_stop(runner->loop, FL_ERROR_THREAD);
        return;
    }
    if (!runner->presenter.options.window)
        runner->presenter.display =
            (fl_display){.wait = wait_headless, .wake = wake_headless, .self = &woken};
    run_on_two_threads(runner);
    sem_destroy(&woken);
}
