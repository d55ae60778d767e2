#ifndef FL_COMPOSITOR_COMPOSITOR_STATE_H
#define FL_COMPOSITOR_COMPOSITOR_STATE_H

#include "compositor/scene.h"

#include <pthread.h>

struct fl_compositor {
    fl_loop *loop;
    void (*changed)(void *data);
    void *changed_data;

    pthread_mutex_t lock; /* for the members down to the next blank line */
    /* Two commits can wait: the page's next frame starts at the very vsync that is to show its last. */
    fl_scene earlier, newest;
    uint64_t last_number;
    float scroll_y, scroll_range;
    uint64_t scroll_requests;
    int64_t owed_vsync; /* the first that has something new to show; or FL_NEVER */

    fl_scene shown, rastered;
    cairo_surface_t *surface;
    fl_damage damage;
};

/* NULL when memory runs out. */
fl_compositor *fl_compositor_create(fl_loop *loop, fl_viewport viewport);
void fl_compositor_destroy(fl_compositor *compositor);

/* Page thread. Takes over the scene's layer. Never waits for the display. */
void fl_compositor_commit(fl_compositor *compositor, fl_scene *scene);

/* Any thread. */
void fl_compositor_scroll_by(fl_compositor *compositor, float delta_y);
/* False if the page has set a position, `scroll_requests` times in all, that has not arrived yet. */
bool fl_compositor_scroll_position(fl_compositor *compositor, uint64_t scroll_requests, float *y);

#endif
