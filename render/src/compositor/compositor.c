/* Decides which commit each vsync shows. It is a step function: the time comes from its caller. */
#include "animation/timeline.h"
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

int64_t fl_compositor_owe_frame(fl_compositor *compositor) {
    fl_vsync_grid grid = fl_loop_vsync(compositor->loop);
    int64_t vsync = fl_vsync_latest(&grid, fl_loop_now(compositor->loop)) + 1;
    compositor->owed_vsync = fl_earlier(compositor->owed_vsync, vsync);
    return vsync;
}

/* Nothing moves by itself on a page that is hidden. */
static void note_visibility(const fl_event *event, void *data) {
    fl_compositor *compositor = data;
    pthread_mutex_lock(&compositor->lock);
    compositor->is_hidden = event->hidden;
    if (!event->hidden && compositor->motion_vsync != FL_NEVER)
        compositor->motion_vsync = fl_compositor_owe_frame(compositor);
    pthread_mutex_unlock(&compositor->lock);
    compositor->changed(compositor->changed_data);
}

fl_compositor *fl_compositor_create(fl_loop *loop, fl_viewport viewport) {
    fl_compositor *compositor = calloc(1, sizeof *compositor);
    if (!compositor || pthread_mutex_init(&compositor->lock, NULL) != 0) {
        free(compositor);
        return NULL;
    }
    compositor->loop = loop;
    compositor->owed_vsync = compositor->motion_vsync = FL_NEVER;
    compositor->is_hidden = fl_loop_is_hidden(loop);
    compositor->shown = (fl_scene){.background = 0xFFFFFFFF, .viewport = viewport};
    fl_compositor_drive(compositor, NULL, NULL);
    if (fl_loop_add_reader(loop, FL_EVENT_BIT(FL_EVENT_VISIBILITY), note_visibility, compositor) == FL_OK)
        return compositor;
    fl_compositor_destroy(compositor);
    return NULL;
}

void fl_compositor_destroy(fl_compositor *compositor) {
    if (!compositor)
        return;
    fl_loop_remove_reader(compositor->loop, note_visibility, compositor);
    fl_loop_set_alarm(compositor->loop, FL_NEVER, NULL, NULL);
    fl_layer_release(compositor->earlier.root);
    fl_layer_release(compositor->newest.root);
    fl_layer_release(compositor->shown.root);
    fl_raster_release(&compositor->raster);
    free(compositor->turns.items);
    free(compositor->shown_turns.items);
    pthread_mutex_destroy(&compositor->lock);
    free(compositor);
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
    scene->vsync = fl_compositor_owe_frame(compositor);
    if (compositor->newest.number && compositor->newest.vsync < scene->vsync)
        replace(&compositor->earlier, &compositor->newest);
    replace(&compositor->newest, scene);
    pthread_mutex_unlock(&compositor->lock);
    fl_loop_emit(
        loop, &(fl_event){.kind = FL_EVENT_COMMIT, .time = fl_loop_now(loop), .picture = {.number = number}});
    compositor->changed(compositor->changed_data);
}

/* With the lock held. */
static int64_t next_vsync(const fl_compositor *compositor) {
    return fl_earlier(compositor->owed_vsync, compositor->is_hidden ? FL_NEVER : compositor->motion_vsync);
}

fl_time fl_compositor_next_step(fl_compositor *compositor) {
    pthread_mutex_lock(&compositor->lock);
    int64_t vsync = next_vsync(compositor);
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
    fl_compositor_latch_turns(compositor);
}

typedef struct {
    fl_time before, now; /* the times of the last sample and of this one */
    fl_time next;        /* the earliest at which a sample may differ from this one */
    fl_event event;
} sampling;

static void sample_motions(const fl_compositor *compositor, const fl_layer *layer, sampling *s) {
    if (layer->motion) {
        fl_time start, end;
        fl_motion_span(layer->motion, &start, &end);
        if (end > s->now)
            s->next = fl_earlier(s->next, fl_later(start, s->now));
        s->event.picture.number = layer->node;
        if (compositor->shown.is_measured && start <= s->now && end > s->before)
            emit(compositor, &s->event);
    }
    for (size_t i = 0; i < layer->child_count; i++)
        if (layer->children[i]->has_motion_within)
            sample_motions(compositor, layer->children[i], s);
}

/* A vsync shows what the page drew for the one before it. So motions are sampled for that time too, or they
 * would run a frame ahead of the page's own animations. */
static void advance_motions(fl_compositor *compositor, const fl_vsync_grid *grid, int64_t vsync) {
    sampling s = {
        compositor->sampled_at,
        fl_later(fl_vsync_time(grid, vsync - 1), compositor->sampled_at),
        FL_NEVER,
        {.kind = FL_EVENT_COMPOSITED, .time = fl_vsync_time(grid, vsync), .picture = {.vsync = vsync}}};
    compositor->sampled_at = s.now;
    if (compositor->shown.root && compositor->shown.root->has_motion_within)
        sample_motions(compositor, compositor->shown.root, &s);
    pthread_mutex_lock(&compositor->lock);
    compositor->motion_vsync =
        s.next == FL_NEVER ? FL_NEVER : fl_later(fl_vsync_latest(grid, s.next), vsync) + 1;
    pthread_mutex_unlock(&compositor->lock);
}

bool fl_compositor_step(fl_compositor *compositor, fl_time now) {
    fl_vsync_grid grid = fl_loop_vsync(compositor->loop);
    int64_t vsync = fl_vsync_latest(&grid, now);
    uint64_t before = compositor->shown.number;
    pthread_mutex_lock(&compositor->lock);
    int64_t owed = next_vsync(compositor);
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
    advance_motions(compositor, &grid, vsync);
    return true;
}
