/* The cost model: what each piece of work takes in a real engine, in nanoseconds. docs/cost-model.md says how
 * the prices were measured. */
#include "loop_state.h"

const double fl_cost_ns[FL_COST_COUNT] = {
    [FL_COST_TASK] = 5000,          /* a browser's task, with nothing in it */
    [FL_COST_PHASE_CALLBACK] = 300, /* one of Node's callbacks */
    [FL_COST_PHASE_ROUND] = 900,    /* one round of Node's phases */
    [FL_COST_MICROTASK] = 25,
    [FL_COST_WAKE] = 100000, /* from a deadline to the first instruction after the sleep */
    [FL_COST_CLOCK_READ] = 100,
    [FL_COST_FRAME] = 200000,        /* a frame with nothing to draw */
    [FL_COST_STYLE] = 1200,          /* each element styled */
    [FL_COST_LAYOUT] = 1700,         /* each box laid out */
    [FL_COST_PAINT] = 4000,          /* each box painted */
    [FL_COST_HTML_BYTE] = 10,        /* parsed */
    [FL_COST_DOM_CHANGE] = 200,      /* a node made, inserted or removed, or an attribute or a text set */
    [FL_COST_STYLE_WRITE] = 300,     /* a property of an inline style */
    [FL_COST_FORCED_LAYOUT] = 36000, /* besides its boxes */
    [FL_COST_GEOMETRY_READ] = 1250,  /* such as offsetTop, besides any layout */
    [FL_COST_STYLE_PASS] = 10000,    /* besides its elements */
    [FL_COST_CASCADE] = 2200,        /* each of them that is matched against the rules again */
    [FL_COST_LINE] = 2200,           /* each line box */
    [FL_COST_PLACEMENT] = 760,       /* each child of a box that is laid out */
    [FL_COST_SHAPED_TEXT] = 5000,    /* each text node shaped */
    [FL_COST_COMPOSITE] = 3800,      /* each layer that only moves or fades */
    [FL_COST_ANIMATION] = 1000,      /* each animation that a frame advances */
    [FL_COST_INTERSECTION] = 500,    /* each element that an IntersectionObserver looks at */
    [FL_COST_CANVAS_CALL] = 200,
    [FL_COST_CANVAS_PIXEL] = 1, /* read back or put */

    [FL_COST_SOURCE_BYTE] = 10,     /* compiled */
    [FL_COST_SCRIPT_STEP] = 0.6,    /* a branch or a call */
    [FL_COST_KEPT_BYTE] = 0.6,      /* of small objects that stay alive, by their size in QuickJS */
    [FL_COST_ALLOCATED_BYTE] = 0.1, /* of a large block */
    [FL_COST_JSON_CHARACTER] = 3,   /* parsed or written */
    [FL_COST_TEXT_CHARACTER] = 8,   /* joined, split or matched */
    [FL_COST_MATH] = 35,            /* a sine, a logarithm or the like */
    [FL_COST_LOOKUP] = 60,          /* in a Map or a Set */
    [FL_COST_COMPARISON] = 18,      /* in a sort */
    [FL_COST_TYPED_COMPARISON] = 5, /* in the sort of a typed array */
    [FL_COST_MAPPED_ELEMENT] = 20,
    [FL_COST_ELEMENT] = 1,           /* filled in or moved */
    [FL_COST_SCANNED_ELEMENT] = 0.1, /* searched or copied with vector instructions */

    [FL_COST_DATE_READ] = 40,
    [FL_COST_TIMER] = 1200,   /* a browser's timer or posted task, when it is set */
    [FL_COST_CALLBACK] = 500, /* a call from a browser into a script, or the request for one */
    [FL_COST_MESSAGE] = 2000, /* when it is posted */
    [FL_COST_LOG] = 5000,     /* a line on the console */

    [FL_COST_CLONED_VALUE] = 20,  /* an array's element; a property counts as 4, and an object as 7 */
    [FL_COST_USER_TIMING] = 1000, /* a mark or a measure */

    [FL_COST_LOOP_START] = 200000,     /* Node: from the end of the main file to the first phase */
    [FL_COST_BUILTIN_MODULE] = 120000, /* the first require() of one that Node has loaded already */
    [FL_COST_THREAD_POOL] = 350000,    /* starting its threads, on first use */
    [FL_COST_FIRST_TIMER] = 250000,    /* compiling the code for timers */
};
