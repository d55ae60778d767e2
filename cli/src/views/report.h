/* A run's figures, as JSON and as a table. docs/metrics.md defines them. */
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include <frameloop/metrics.h>

#include <jansson.h>

/* What --report writes, once the run is over. NULL when memory runs out. */
json_t *report_describe(fl_loop *loop, const fl_metrics *metrics);
/* A report with every key, one item in each list, and zeros for its figures. */
json_t *report_shape(void);
/* "page.html:41", to be released with g_free(); NULL if the place is unknown. */
char *report_place_name(fl_place place);
void report_print_table(fl_loop *loop, const fl_metrics *metrics);

#endif
