/* Durations as counts at a fixed resolution, so that a long run needs no more memory. */
#ifndef FL_HISTOGRAM_H
#define FL_HISTOGRAM_H

#include "frameloop/containers.h"
#include "frameloop/metrics.h"

typedef struct {
    fl_time value;
    uint64_t count;
} fl_histogram_bin;

/* All zero is empty. Release it with free(bins.items). */
typedef struct {
    FL_ARRAY(fl_histogram_bin) bins; /* sorted */
    uint64_t count;
    fl_time sum; /* exact, unlike the bins */
} fl_histogram;

/* False when memory runs out. */
bool fl_histogram_add(fl_histogram *histogram, fl_time value);
/* By nearest rank; 0 if it is empty. */
fl_time fl_histogram_percentile(const fl_histogram *histogram, uint64_t percent);

#endif
