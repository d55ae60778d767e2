#ifndef FL_TIMES_H
#define FL_TIMES_H

#include "frameloop/base.h"

#include <time.h>

/* For a timed wait on CLOCK_MONOTONIC, of an hour at most. */
static inline struct timespec fl_deadline_after(fl_time timeout) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    fl_time nanoseconds = now.tv_nsec + fl_earlier(fl_later(timeout, 0), FL_SECONDS(3600));
    return (struct timespec){now.tv_sec + nanoseconds / FL_SECONDS(1), nanoseconds % FL_SECONDS(1)};
}

#endif
