/* A run's figures, as JSON and as a table. docs/metrics.md defines them. */
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include <frameloop/metrics.h>

void report_print_table(fl_loop *loop, const fl_metrics *metrics);

#endif
