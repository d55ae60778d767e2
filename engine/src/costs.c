/* The cost model: what each piece of work takes in a real engine, in nanoseconds. docs/cost-model.md says how
 * the prices were measured. */
#include "loop_state.h"

const double fl_cost_ns[FL_COST_COUNT] = {
    [FL_COST_TASK] = 5000,          /* a browser's task, with nothing in it */
    [FL_COST_PHASE_CALLBACK] = 300, /* one of Node's callbacks */
    [FL_COST_PHASE_ROUND] = 900,    /* one round of Node's phases */
    [FL_COST_MICROTASK] = 40,
    [FL_COST_WAKE] = 100000, /* from a deadline to the first instruction after the sleep */
    [FL_COST_CLOCK_READ] = 100,
    [FL_COST_FRAME] = 200000, /* a frame with nothing to draw */
    [FL_COST_STYLE] = 1000,   /* each element styled */
    [FL_COST_LAYOUT] = 1500,  /* each box laid out */
    [FL_COST_PAINT] = 1000,   /* each box painted */
};
