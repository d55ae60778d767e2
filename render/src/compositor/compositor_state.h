#ifndef FL_COMPOSITOR_COMPOSITOR_STATE_H
#define FL_COMPOSITOR_COMPOSITOR_STATE_H

#include "compositor/raster.h"

#include <pthread.h>

/* A commit. */
typedef struct {
    fl_layer *root; /* may be NULL */
    fl_color background;
    fl_viewport viewport;
    uint64_t last_turn; /* of the wheel, that the page had taken in */
    bool is_measured;   /* someone reads FL_EVENT_COMPOSITED */
    uint64_t number;    /* 0: no commit */
    int64_t vsync;      /* the first at which it may be shown */
} fl_scene;

typedef FL_ARRAY(fl_wheel_turn) fl_wheel_turns;

struct fl_compositor {
    fl_loop *loop;
    void (*changed)(void *data);
    void *changed_data;

    pthread_mutex_t lock; /* for the members down to the next blank line */
    /* Two commits can wait: the page's next frame starts at the very vsync that is to show its last. */
    fl_scene earlier, newest;
    fl_scene shown; /* only the stepping thread changes it, and so may read it at any time */
    uint64_t last_number;
    fl_wheel_turns turns; /* those that the shown commit does not hold */
    uint64_t last_turn;
    uint64_t sealed_turn; /* the last that the page has taken in, and so the last that cannot grow */
    int64_t owed_vsync;   /* the first that has a commit or scrolling to show; or FL_NEVER */
    int64_t motion_vsync; /* the next at which something moves by itself; or FL_NEVER */
    bool is_hidden;

    /* The stepping thread's. */
    fl_wheel_turns shown_turns;
    fl_time sampled_at; /* the time of the motions that are shown */
    fl_raster raster;
};

/* NULL when memory runs out. */
fl_compositor *fl_compositor_create(fl_loop *loop, fl_viewport viewport);
void fl_compositor_destroy(fl_compositor *compositor);

/* Page thread. Takes over the scene's layer. Never waits for the display. */
void fl_compositor_commit(fl_compositor *compositor, fl_scene *scene);
/* With the lock held: there is something new for the next vsync, which it gives. */
int64_t fl_compositor_owe_frame(fl_compositor *compositor);

/* wheel.c */

/* Any thread. Scrolls the innermost box under the point that can move that way. */
void fl_compositor_scroll(fl_compositor *compositor, fl_point point, fl_point delta);
/* Page thread. Gives each turn once, in order; false when there is no more. */
bool fl_compositor_take_turn(fl_compositor *compositor, fl_wheel_turn *turn);
/* With the lock held, once the commit to show is known. */
void fl_compositor_latch_turns(fl_compositor *compositor);

#endif
