/* A run as a picture would show it: what the page's thread did when, and what became of each vsync. */
#ifndef FRAMELOOP_ACTIVITY_H
#define FRAMELOOP_ACTIVITY_H

#include "frameloop/metrics.h"

FL_BEGIN_API

typedef enum {
    FL_ACTIVITY_TASK,
    FL_ACTIVITY_MICROTASKS,
    FL_ACTIVITY_FRAME_CALLBACKS, /* rAF, and the events and observers of a frame's other steps */
    FL_ACTIVITY_STYLE,           /* animations included */
    FL_ACTIVITY_LAYOUT,          /* forced layouts included, with their style */
    FL_ACTIVITY_PAINT,           /* the commit included */
    FL_ACTIVITY_IDLE_CALLBACKS,
    FL_ACTIVITY_IDLE, /* nothing ran */
    FL_ACTIVITY_COUNT
} fl_activity_kind;

/* Called on the loop's thread, as readers of events are. Any may be NULL. */
typedef struct {
    /* A span has ended. Spans come in order, none is empty, and each starts where the last one ended. */
    void (*span)(fl_activity_kind kind, fl_time start, fl_time end, void *data);
    /* One has begun, for a live view that must draw a block while it lasts. A forced layout is told of only
     * afterwards, as a span. */
    void (*began)(fl_activity_kind kind, fl_time start, void *data);
    /* On the real clock these two come between tasks, so perhaps long after their vsyncs. */
    void (*presented)(int64_t vsync, fl_time time, void *data);
    /* A run of dropped vsyncs is told of when it is over. The jank's strings last as long as the activity. */
    void (*dropped)(const fl_jank *jank, void *data);
    void *data;
} fl_activity_reader;

typedef struct fl_activity fl_activity;

/* Reads the loop's events from now on, and keeps no history. Destroy it before the loop. */
fl_status fl_activity_create(fl_loop *loop, const fl_activity_reader *reader, fl_activity **created);
/* After the run: ends the last span, and tells of the frames that were still overdue. */
void fl_activity_finish(fl_activity *activity);
/* Accepts NULL. */
void fl_activity_destroy(fl_activity *activity);

FL_END_API

#endif
