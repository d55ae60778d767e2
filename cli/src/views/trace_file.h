/* Streams events in Chrome's trace format, with flat memory. It knows the format, and nothing of the loop. */
#ifndef CLI_TRACE_FILE_H
#define CLI_TRACE_FILE_H

#include "message.h"

#include <jansson.h>

typedef struct trace_file trace_file;

typedef enum { TRACE_MAIN = 1, TRACE_COMPOSITOR, TRACE_JANKS, TRACE_PHASES } trace_thread;

/* The strings need no escapes. */
typedef struct {
    const char *category, *name;
} trace_kind;

/* NULL, having said what is wrong. */
trace_file *trace_file_open(const char *path);
/* False once it is full, or a write has failed. It then drops whatever it is given. */
bool trace_file_takes_more(const trace_file *t);
/* Ends the open slices at `end` and puts the file in place, or says what went wrong. */
exit_code trace_file_finish(trace_file *t, fl_time end);
void trace_file_close(trace_file *t);

/* The trace's own whole microseconds. */
json_int_t trace_time(fl_time time);
/* Any bytes, as a string of bounded length. NULL is empty. */
json_t *trace_text(const char *text);

/* All of these take over their JSON, which may be NULL. */

void trace_name_thread(trace_file *t, trace_thread thread, const char *name);
void trace_instant(trace_file *t, trace_thread thread, trace_kind kind, fl_time time, json_t *arguments);
/* Any other event: `members` has all but its time and its place. */
void trace_custom(trace_file *t, trace_thread thread, fl_time time, json_t *members);

/* One end of an arrow, in the main thread's innermost slice. */
void trace_arrow(trace_file *t, const char *category, json_int_t id, bool is_head, fl_time time);

/* Slices of the main thread, which nest. Beginning one gives the depth outside it, and ending takes such a
 * depth and ends every slice within. */
size_t trace_begin(trace_file *t, trace_kind kind, fl_time time, json_t *arguments);
void trace_end(trace_file *t, size_t depth, fl_time time);

#endif
