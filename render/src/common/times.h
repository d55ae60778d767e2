/* What the renderer asks of the loop's clock, and of the host's. */
#ifndef FL_TIMES_H
#define FL_TIMES_H

#include "frameloop/base.h"

#include <semaphore.h>

/* The time of the vsync that comes `count` after the latest. */
fl_time fl_vsync_from_now(fl_loop *loop, int64_t count);
/* False if no post came. It may give up before the timeout. */
bool fl_wait_for_post(sem_t *semaphore, fl_time timeout);

#endif
