/* Decides which commit each vsync shows. It is a step function: the time comes from its caller. */
#include "compositor/compositor_state.h"
#include "frameloop/event.h"
#include "frameloop/host.h"
#include "frameloop/loop.h"

#include <stdlib.h>

static void step_by_itself(fl_loop *loop, void *data);

static void set_alarm(void *data) {
    fl_compositor *compositor = data;
    if (fl_loop_clock(compositor->loop) == FL_CLOCK_VIRTUAL)
        fl_loop_set_alarm(compositor->loop, fl_compositor_next_step(compositor), step_by_itself, compositor);
}

static void step_by_itself(fl_loop *loop, void *data) {
    fl_compositor_step(data, fl_loop_now(loop));
    set_alarm(data);
}

void fl_compositor_drive(fl_compositor *compositor, void (*changed)(void *data), void *data) {
    compositor->changed = changed ? changed : set_alarm;
    compositor->changed_data = changed ? data : compositor;
    fl_loop_set_alarm(compositor->loop, FL_NEVER, NULL, NULL);
    compositor->changed(compositor->changed_data);
}

fl_compositor *fl_compositor_create(fl_loop *loop, fl_viewport viewport) {
    fl_compositor *compositor = calloc(1, sizeof *compositor);
    if (!compositor || pthread_mutex_init(&compositor->lock, NULL) != 0) {
        free(compositor);
        return NULL;
    }
    compositor->loop = loop;
    compositor->owed_vsync = FL_NEVER;
    compositor->shown = (fl_scene){.background = 0xFFFFFFFF, .viewport = viewport};
    fl_compositor_drive(compositor, NULL, NULL);
    return compositor;
}

void fl_compositor_destroy(fl_compositor *compositor) {
    if (!compositor)
        return;
    fl_loop_set_alarm(compositor->loop, FL_NEVER, NULL, NULL);
    fl_layer_release(compositor->earlier.root);
    fl_layer_release(compositor->newest.root);
    fl_layer_release(compositor->shown.root);
    fl_layer_release(compositor->rastered.root);
    cairo_surface_destroy(compositor->surface);
    free(compositor->damage.rects.items);
    pthread_mutex_destroy(&compositor->lock);
    free(compositor);
}

static int64_t coming_vsync(const fl_compositor *compositor) {
    fl_vsync_grid grid = fl_loop_vsync(compositor->loop);
    return fl_vsync_latest(&grid, fl_loop_now(compositor->loop)) + 1;
}

/* Moves a scene, leaving `from` empty. */
static void replace(fl_scene *to, fl_scene *from) {
    fl_layer_release(to->root);
    *to = *from;
    *from = (fl_scene){0};
}

void fl_compositor_commit(fl_compositor *compositor, fl_scene *scene) {
    fl_loop *loop = compositor->loop;
    pthread_mutex_lock(&compositor->lock);
    uint64_t number = scene->number = ++compositor->last_number;
    scene->vsync = coming_vsync(compositor);
    compositor->owed_vsync = fl_earlier(compositor->owed_vsync, scene->vsync);
    if (compositor->newest.number && compositor->newest.vsync < scene->vsync)
        replace(&compositor->earlier, &compositor->newest);
    replace(&compositor->newest, scene);
    pthread_mutex_unlock(&compositor->lock);
    fl_loop_emit(
        loop, &(fl_event){.kind = FL_EVENT_COMMIT, .time = fl_loop_now(loop), .picture = {.number = number}});
    compositor->changed(compositor->changed_data);
}

void fl_compositor_scroll_by(fl_compositor *compositor, float delta_y) {
    pthread_mutex_lock(&compositor->lock);
    float before = compositor->scroll_y;
    compositor->scroll_y = fl_clamp(before + delta_y, 0, compositor->scroll_range);
    if (compositor->scroll_y != before)
        compositor->owed_vsync = fl_earlier(compositor->owed_vsync, coming_vsync(compositor));
    pthread_mutex_unlock(&compositor->lock);
    compositor->changed(compositor->changed_data);
}

bool fl_compositor_scroll_position(fl_compositor *compositor, uint64_t scroll_requests, float *y) {
    pthread_mutex_lock(&compositor->lock);
    *y = compositor->scroll_y;
    bool current = compositor->scroll_requests == scroll_requests;
    pthread_mutex_unlock(&compositor->lock);
    return current;
}

fl_time fl_compositor_next_step(fl_compositor *compositor) {
    pthread_mutex_lock(&compositor->lock);
    int64_t vsync = compositor->owed_vsync;
    pthread_mutex_unlock(&compositor->lock);
    fl_vsync_grid grid = fl_loop_vsync(compositor->loop);
    return vsync == FL_NEVER ? FL_NEVER : fl_vsync_time(&grid, vsync);
}

static void emit(const fl_compositor *compositor, const fl_event *event) {
    if (fl_loop_clock(compositor->loop) == FL_CLOCK_VIRTUAL)
        fl_loop_emit(compositor->loop, event);
    else
        fl_loop_emit_from_thread(compositor->loop, event);
}

/* With the lock held. */
static void latch(fl_compositor *compositor, int64_t vsync) {
    fl_scene *shown = &compositor->shown;
    if (compositor->earlier.number && compositor->earlier.vsync <= vsync)
        replace(shown, &compositor->earlier);
    if (compositor->newest.number && compositor->newest.vsync <= vsync)
        replace(shown, &compositor->newest);
    const fl_scene *waiting = compositor->earlier.number ? &compositor->earlier : &compositor->newest;
    compositor->owed_vsync = waiting->number ? waiting->vsync : FL_NEVER;

    if (shown->scroll_requests != compositor->scroll_requests)
        compositor->scroll_y = shown->scroll_y;
    compositor->scroll_requests = shown->scroll_requests;
    compositor->scroll_range = shown->scroll_range;
    shown->scroll_y = compositor->scroll_y = fl_min(compositor->scroll_y, shown->scroll_range);
}

bool fl_compositor_step(fl_compositor *compositor, fl_time now) {
    fl_vsync_grid grid = fl_loop_vsync(compositor->loop);
    int64_t vsync = fl_vsync_latest(&grid, now);
    uint64_t before = compositor->shown.number;
    pthread_mutex_lock(&compositor->lock);
    int64_t owed = compositor->owed_vsync;
    if (owed <= vsync)
        latch(compositor, vsync);
    pthread_mutex_unlock(&compositor->lock);
    if (owed > vsync)
        return false;

    /* The page had a picture ready and we were not here to show it. The missed vsyncs are not made up for. */
    fl_time owed_at = fl_vsync_time(&grid, owed);
    if (owed < vsync)
        emit(compositor,
             &(fl_event){.kind = FL_EVENT_HOST_STALL, .time = owed_at, .duration = now - owed_at});
    if (compositor->shown.number != before)
        emit(compositor, &(fl_event){.kind = FL_EVENT_PRESENT,
                                     .time = fl_vsync_time(&grid, vsync),
                                     .picture = {compositor->shown.number, vsync}});
    return true;
}
