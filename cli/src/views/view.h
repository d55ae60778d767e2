/* A view reads a run, and shows or writes what it saw. Watching never changes the run. rig.c lists them all.
 */
#ifndef CLI_VIEW_H
#define CLI_VIEW_H

#include "rig.h"

#include <stddef.h>

/* Any member may be zero. Those that give an exit code say what went wrong. */
typedef struct {
    /* It is wanted if the option that names its file is given, or else if `is_wanted` says so. */
    size_t file;
    bool (*is_wanted)(const options *o);
    const char *needs_page; /* its option, for the message under Node's profiles */

    bool (*check)(const options *o);         /* before a window opens; it says what is wrong */
    exit_code (*open)(rig *r, void **self);  /* before the run */
    exit_code (*finish)(rig *r, void *self); /* after it, however it ended */
    void (*close)(rig *r, void *self);       /* if `self` was set */
} view;

#define VIEW_FILE(option) .file = offsetof(options, option)

extern const view budget_view, film_view, summary_view, timeline_view, trace_view;
extern const view input_recording_view, report_view, screenshot_view;

#endif
