/* Runs a document: what the two clocks have in common. */
#include "frameloop/frame.h"
#include "frameloop/loop.h"
#include "window/run_state.h"
#include "window/window_state.h"

void fl_run_page(fl_document_runner *runner) {
    const fl_run_options *options = &runner->presenter.options;
    if (options->window)
        fl_loop_hold(runner->loop);
    fl_loop_run_within(runner->loop, options->limit, options->longest_sleep);
    if (options->window)
        fl_loop_release(runner->loop);
}

static void pass_on(const fl_input *input, void *data) {
    fl_document_runner *runner = data;
    const fl_panel *panel = runner->panel;
    bool is_key = input->type == FL_INPUT_KEY_DOWN || input->type == FL_INPUT_KEY_UP;
    if (!is_key || !panel->takes_key || !panel->takes_key(input, panel->data))
        fl_document_send_input(runner->presenter.document, input);
}

bool fl_run_wait(fl_document_runner *runner, fl_time timeout) {
    const fl_display *display = &runner->presenter.display;
    if (display->wait(display->self, timeout, pass_on, runner))
        return true;
    fl_loop_stop(runner->loop, fl_window_status(runner->presenter.options.window));
    return false;
}

fl_status fl_document_run(fl_document *document, const fl_run_options *options) {
    fl_run_options chosen = options ? *options : (fl_run_options){0};
    chosen.limit = chosen.limit ? chosen.limit : FL_NEVER;
    chosen.longest_sleep = chosen.longest_sleep ? chosen.longest_sleep : FL_NEVER;
    if (chosen.panel && !(chosen.window && chosen.panel->speed > 0 && chosen.panel->speed <= 1))
        return FL_ERROR_ARGUMENT;

    fl_loop *loop = fl_document_loop(document);
    fl_vsync_grid grid = fl_loop_vsync(loop);
    fl_panel no_panel = {.speed = 1};
    fl_document_runner runner = {
        loop,
        {.document = document, .options = chosen, .last_watched = fl_vsync_latest(&grid, fl_loop_now(loop))},
        chosen.panel ? chosen.panel : &no_panel};
    runner.panel->kept_up = 1;
    if (chosen.window)
        runner.presenter.display = fl_window_display(chosen.window);
    (fl_loop_clock(loop) == FL_CLOCK_REAL ? fl_run_on_real_clock : fl_run_on_virtual_clock)(&runner);
    return fl_loop_status(loop);
}
