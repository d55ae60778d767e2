/* A thread that holds the whole process to the limits on memory and on a task's time, whatever code uses
 * them. It stops the loops, so that a script's line is named and the outputs are written. If that does not
 * help, as inside a built-in that never looks up, it ends the process. */
#ifndef CLI_LIMITS_GUARD_H
#define CLI_LIMITS_GUARD_H

#include <frameloop/base.h>

/* The guard's own, while a loop runs. */
typedef struct guarded_run {
    fl_loop *loop;
    fl_time task_limit;
    uint64_t task;
    fl_time taken, last_look;
    struct guarded_run *next;
} guarded_run;

/* Without its thread, only the limits of the libraries hold. */
void guard_start(void);
/* Any thread. A `task_limit` of 0 is the usual one. */
void guard_enter(guarded_run *run, fl_loop *loop, fl_time task_limit);
void guard_leave(guarded_run *run);

#endif
