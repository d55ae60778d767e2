/* A run's troubles in plain sentences, on standard error. */
#ifndef CLI_SUMMARY_H
#define CLI_SUMMARY_H

#include <frameloop/metrics.h>

/* Each says nothing, and gives false, if there is nothing to say. */

/* The janks, summed by cause and line, worst first. */
bool summary_say_janks(const fl_metrics *metrics);
bool summary_say_longest_task(const fl_metrics *metrics);
bool summary_say_forced_layouts(const fl_metrics *metrics);
/* What is wrong with an animation that a timer drives. */
bool summary_say_timer(const fl_animation_figures *animation);

#endif
