/* An SDL2 window, and running a document in one or without one. Main thread only, as SDL2 requires. */
#ifndef FRAMELOOP_WINDOW_H
#define FRAMELOOP_WINDOW_H

#include "frameloop/compositor.h"

#include <pthread.h>

FL_BEGIN_API

typedef struct fl_window fl_window;

/* Zero picks the default for each field. */
typedef struct {
    const char *title;
    fl_viewport viewport; /* 800 by 600, at the display's scale */
    bool keeps_rate;      /* the loop keeps its own refresh rate, instead of taking the display's */
    int panel_height;     /* see fl_window_set_panel_height() */
} fl_window_options;

/* FL_ERROR_DISPLAY when there is no display; fl_window_error() then gives the cause. */
fl_status fl_window_open(const fl_window_options *options, fl_window **opened);
const char *fl_window_error(void);
/* Accepts NULL. */
void fl_window_close(fl_window *window);

/* Create the document with this. */
fl_viewport fl_window_viewport(const fl_window *window);
/* What the display says its rate is; 60 if it does not say. The true rate is measured while frames run. */
double fl_window_refresh_hz(const fl_window *window);

/* Sets a strip aside for a panel below the page, in CSS pixels. With `keeps_page` the window grows or shrinks
 * by the difference, if it can, and otherwise the page does. */
void fl_window_set_panel_height(fl_window *window, int height, bool keeps_page);

/* For a window that runs no document. */

typedef void (*fl_input_listener)(const fl_input *input, void *data);

/* Puts all of the pixels in the window's top left corner, whatever their damage says. */
fl_status fl_window_show(fl_window *window, const fl_pixels *pixels);
/* Waits for input for at most `timeout`, and hands what came to `listener`, which may be NULL. It may return
 * early with none. False once the window has been closed. */
bool fl_window_wait(fl_window *window, fl_time timeout, fl_input_listener listener, void *data);

/* Running a document. */

/* What is on the screen from one vsync to the next. */
typedef struct {
    fl_pixels pixels; /* with no damage if they are those of the last call */
    int64_t vsync;
    fl_time time;
    /* The vsyncs just before this one that got no call, and showed the last call's pixels. There are some
     * only on the real clock, when the machine is late. */
    int64_t missed;
} fl_shown;

/* Called on the compositor's thread, perhaps while the page is in a task. It must not change the page. */
typedef void (*fl_vsync_listener)(const fl_shown *shown, void *data);

/* A strip below the page, which also controls how the run is played. All on the compositor's thread. */
typedef struct {
    /* Gives the strip, `width` device pixels wide: at every vsync, and now and then during a pause. */
    fl_pixels (*draw)(int width, float scale, void *data);
    /* Sees each key go down and up. True keeps it from the page. */
    bool (*takes_key)(const fl_input *key, void *data);
    void *data;

    double speed; /* above 0, and at most 1 */
    bool is_paused;
    unsigned steps; /* the vsyncs to go on for during a pause; the run counts them off */
    /* Set by the run. Below 1 while the machine cannot play the virtual clock at `speed`: the share it does.
     */
    double kept_up;
} fl_panel;

typedef struct {
    fl_window *window;     /* none: headless, and the run also ends when nothing is pending */
    fl_time limit;         /* none; as for fl_loop_run_within(), and so is the next */
    fl_time longest_sleep; /* none */
    /* Called at every vsync, new picture or not, except in what a sleep has beyond `longest_sleep`. On the
     * virtual clock the run is the same with and without it. */
    fl_vsync_listener on_vsync;
    void *data;
    fl_panel *panel; /* none; it needs a window */
    /* None. Once `on_vsync` has set this, a headless run on the virtual clock calls it no more. */
    const bool *has_seen_enough;
} fl_run_options;

/* Of the page's own thread. */
#define FL_PAGE_STACK_BYTES ((size_t)48 << 20)
/* Starts a thread with such a stack, for a program that runs a loop on one of its own. */
bool fl_start_page_thread(pthread_t *thread, void *(*run)(void *data), void *data);

/* Runs the document's loop and presents its frames, until the window is closed or the limit is reached.
 * On the real clock the page gets a thread of its own, so that the window stays alive while the page is
 * blocked. On the virtual clock a window plays the run at the speed of the wall clock. `options` may be NULL.
 */
fl_status fl_document_run(fl_document *document, const fl_run_options *options);

FL_END_API

#endif
