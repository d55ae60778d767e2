/* An SDL2 window, and running a document in one or without one. Main thread only, as SDL2 requires. */
#ifndef FRAMELOOP_WINDOW_H
#define FRAMELOOP_WINDOW_H

#include "frameloop/document.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct fl_window fl_window;

/* Zero picks the default for each field. */
typedef struct {
    const char *title;
    fl_viewport viewport; /* 800 by 600, at the display's scale */
    bool keeps_rate;      /* the loop keeps its own refresh rate, instead of taking the display's */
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

typedef struct {
    fl_window *window;     /* none: headless, and the run also ends when nothing is pending */
    fl_time limit;         /* none; as for fl_loop_run_within(), and so is the next */
    fl_time longest_sleep; /* none */
} fl_run_options;

/* Of the page's own thread. */
#define FL_PAGE_STACK_BYTES ((size_t)48 << 20)

/* Runs the document's loop and presents its frames, until the window is closed or the limit is reached.
 * On the real clock the page gets a thread of its own, so that the window stays alive while the page is
 * blocked. On the virtual clock a window plays the run at the speed of the wall clock. `options` may be NULL.
 */
fl_status fl_document_run(fl_document *document, const fl_run_options *options);

#ifdef __cplusplus
}
#endif
#endif
