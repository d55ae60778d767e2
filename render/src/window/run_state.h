#ifndef FL_WINDOW_RUN_STATE_H
#define FL_WINDOW_RUN_STATE_H

#include "window/presenter.h"

/* A paused window looks this often whether its run has been stopped. */
#define FL_PAUSE_TICK FL_MS(50)

typedef struct {
    fl_loop *loop;
    fl_presenter presenter; /* with the run's options */
    fl_panel *panel;        /* never NULL: without one, it says to play at full speed */
} fl_document_runner;

/* Runs the loop on the calling thread. */
void fl_run_page(fl_document_runner *runner);
/* Passes the display's input on, for at most `timeout`. False, with the loop stopped, once it is closed. */
bool fl_run_wait(fl_document_runner *runner, fl_time timeout);

void fl_run_on_real_clock(fl_document_runner *runner);
void fl_run_on_virtual_clock(fl_document_runner *runner);

#endif
