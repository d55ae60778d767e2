/* A run on the virtual clock. The compositor steps by itself, watched or not, so the run is always the same:
 * a window or a listener only looks on from the loop's watch, at each vsync, even within a task. */
#include "frameloop/frame.h"
#include "frameloop/host.h"
#include "frameloop/loop.h"
#include "window/run_state.h"

/* A host that is further behind than this goes on from where it is, and does not hurry. */
#define MOST_LAG FL_MS(50)
/* How well the host keeps up is judged over this much of its time. */
#define JUDGED_SPAN FL_MS(500)

typedef struct {
    fl_document_runner *runner;
    fl_time next;        /* when the watch rings */
    fl_time last, due;   /* the last vsync, by the virtual clock and by the host's */
    fl_time meant, lost; /* host time in the span that is being judged */
    uint64_t tasks;      /* that had begun at the last vsync */
    fl_time last_busy;
} virtual_run;

static void keep_time(virtual_run *run, fl_time now) {
    fl_panel *panel = run->runner->panel;
    fl_time meant = (fl_time)((double)(now - run->last) / panel->speed);
    fl_time lost = fl_later(fl_host_time() - MOST_LAG - (run->due + meant), 0);
    run->last = now;
    run->due += meant + lost;
    run->meant += meant;
    run->lost += lost;
    if (run->meant + run->lost >= JUDGED_SPAN) {
        panel->kept_up = (double)run->meant / (double)(run->meant + run->lost);
        run->meant = run->lost = 0;
    }
    while (fl_run_wait(run->runner, fl_earlier(run->due - fl_host_time(), FL_PAUSE_TICK)) &&
           fl_host_time() < run->due && !fl_loop_is_stopped(run->runner->loop))
        continue;
}

static void wait_while_paused(virtual_run *run) {
    fl_document_runner *runner = run->runner;
    fl_panel *panel = runner->panel;
    while (panel->is_paused && !panel->steps && !fl_loop_is_stopped(runner->loop) &&
           fl_run_wait(runner, FL_PAUSE_TICK)) {
        fl_presenter_redraw_panel(&runner->presenter);
        run->due = fl_host_time();
    }
    panel->steps -= panel->steps > 0;
}

/* The time from which vsyncs are worth watching: now, unless the page has slept for long with nothing moving.
 */
static fl_time end_of_rest(virtual_run *run, fl_time now) {
    fl_loop *loop = run->runner->loop;
    if (fl_loop_is_in_task(loop) || fl_loop_task_count(loop) != run->tasks)
        run->last_busy = now;
    run->tasks = fl_loop_task_count(loop);
    bool rests = now - run->last_busy >= run->runner->presenter.options.longest_sleep;
    return rests ? fl_later(now, fl_earlier(fl_loop_next_wake(loop), FL_NEVER / 2) - 1) : now;
}

static void look(fl_loop *loop, void *data);

static void plan_look(virtual_run *run, fl_time after) {
    fl_vsync_grid grid = fl_loop_vsync(run->runner->loop);
    int64_t latest = run->runner->presenter.last_watched = fl_vsync_latest(&grid, after);
    run->next = fl_vsync_time(&grid, latest + 1);
    fl_loop_set_watch(run->runner->loop, run->next, look, run);
}

static void look(fl_loop *loop, void *data) {
    virtual_run *run = data;
    fl_presenter *presenter = &run->runner->presenter;
    fl_time now = fl_loop_now(loop);
    if (!presenter->options.window) {
        fl_presenter_show(presenter, now);
        run->next = FL_NEVER;
        if (!presenter->options.has_seen_enough || !*presenter->options.has_seen_enough)
            plan_look(run, end_of_rest(run, now));
        return;
    }
    keep_time(run, now);
    fl_presenter_show(presenter, now);
    wait_while_paused(run);
    /* A key may have changed the refresh rate, and with it the time of the compositor's next step. */
    fl_compositor_drive(fl_document_compositor(presenter->document), NULL, NULL);
    plan_look(run, now);
}

void fl_run_on_virtual_clock(fl_document_runner *runner) {
    fl_loop *loop = runner->loop;
    fl_time start = fl_loop_now(loop);
    virtual_run run = {runner, FL_NEVER, .last = start, .due = fl_host_time(), .last_busy = start};
    runner->presenter.display.refresh_hz = 0; /* the display must not bend a run that is to be repeatable */
    if (runner->presenter.options.window || runner->presenter.options.on_vsync)
        plan_look(&run, start);
    fl_run_page(runner);
    if (run.next <= fl_loop_now(loop)) /* the run ended at a vsync, as the compositor showed its last frame */
        fl_presenter_show(&runner->presenter, run.next);
    fl_loop_set_watch(loop, FL_NEVER, NULL, NULL);
}
