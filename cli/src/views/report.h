/* A run's figures, as JSON and as a table. docs/metrics.md defines them. */
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include <frameloop/metrics.h>

#include <jansson.h>

/* What --report writes, once the run is over. NULL when memory runs out. */
json_t *report_describe(fl_loop *loop, const fl_metrics *metrics);
void report_print_table(fl_loop *loop, const fl_metrics *metrics);

#endif
