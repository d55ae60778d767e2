/* A run's figures as JSON. docs/metrics.md defines them. */
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include <frameloop/metrics.h>

#include <jansson.h>

/* What --report writes, once the run is over. NULL when memory runs out. */
json_t *report_describe(fl_loop *loop, const fl_metrics *metrics);
/* A report with every key, one item in each list, and zeros for its figures. */
json_t *report_shape(void);

#endif
