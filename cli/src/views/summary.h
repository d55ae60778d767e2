/* A run's troubles in plain sentences, on standard error. */
#ifndef CLI_SUMMARY_H
#define CLI_SUMMARY_H

#include "rig.h"

/* The rig must have metrics. None of these repeats a sentence that has been said of the run. */

/* The janks, summed by cause and line, worst first. */
void summary_say_janks(rig *r);
void summary_say_longest_task(rig *r);
void summary_say_forced_layouts(rig *r);
/* What is wrong with an animation that a timer drives. False if none does. */
bool summary_say_timer(rig *r, const fl_animation_figures *animation);

#endif
