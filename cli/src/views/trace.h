/* --trace has two readers: one for the page's thread, and one for the tracks beside it. */
#ifndef CLI_TRACE_H
#define CLI_TRACE_H

#include "views/trace_file.h"

#include <frameloop/event.h>

/* DevTools' categories, and the ids of the one page. */
#define TRACE_TIMELINE "devtools.timeline"
#define TRACE_DETAIL "disabled-by-default-devtools.timeline"
#define TRACE_FRAME "F1"
#define TRACE_LAYER_TREE 1

/* Both read the loop from now on, and give NULL for lack of memory. Closing accepts NULL. */

typedef struct trace_main trace_main;
trace_main *trace_main_open(fl_loop *loop, trace_file *file);
void trace_main_close(trace_main *m);

typedef struct trace_tracks trace_tracks;
trace_tracks *trace_tracks_open(fl_loop *loop, trace_file *file);
void trace_tracks_finish(trace_tracks *t);
void trace_tracks_close(trace_tracks *t);

#endif
