#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for sem_clockwait() */
#include "common/times.h"

#include "frameloop/frame.h"
#include "frameloop/loop.h"

#include <time.h>

fl_time fl_vsync_from_now(fl_loop *loop, int64_t count) {
    fl_vsync_grid grid = fl_loop_vsync(loop);
    return fl_vsync_time(&grid, fl_vsync_latest(&grid, fl_loop_now(loop)) + count);
}

bool fl_wait_for_post(sem_t *semaphore, fl_time timeout) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    fl_time nanoseconds = now.tv_nsec + fl_earlier(fl_later(timeout, 0), FL_SECONDS(3600));
    struct timespec until = {now.tv_sec + nanoseconds / FL_SECONDS(1), nanoseconds % FL_SECONDS(1)};
    return sem_clockwait(semaphore, CLOCK_MONOTONIC, &until) == 0;
}
