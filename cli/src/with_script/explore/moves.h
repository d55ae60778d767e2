/* Which schedules are worth a run, given a run that has been made. */
#ifndef CLI_EXPLORE_MOVES_H
#define CLI_EXPLORE_MOVES_H

#include "with_script/explore/record.h"

/* False if it wants no more. */
typedef bool move_taker(const schedule *move, void *data);

/* Offers the least changes to the run's schedule that make one thing overtake another, and each other answer
 * to a choice. Gives the number of pairs of times that it compared. */
size_t moves_find(const record *r, move_taker *take, void *data);

/* Schedules that owe nothing to due times, for what those cannot show: a branch on the clock, or a rule with
 * a threshold. The first ones give one decision its furthest answer, and the rest are drawn from a fixed
 * seed.
 */
size_t probes_count(const record *usual);
schedule probes_make(const record *usual, size_t index);

#endif
