/* Frames and idle periods. Node's profiles have neither: requests return no id. */
#ifndef FRAMELOOP_FRAME_H
#define FRAMELOOP_FRAME_H

#include "frameloop/base.h"
#include "frameloop/vsync.h"

FL_BEGIN_API

typedef void (*fl_frame_callback)(fl_loop *loop, fl_time timestamp, void *data);
typedef void (*fl_idle_callback)(fl_loop *loop, bool timed_out, void *data);

/* Cancel both kinds with fl_cancel(). */
fl_task_id fl_request_animation_frame(fl_loop *loop, fl_frame_callback callback, void *data);
/* A `timeout` of 0 means none. */
fl_task_id fl_request_idle_callback(fl_loop *loop, fl_time timeout, fl_idle_callback callback, void *data);
/* What is left of the running idle callback's deadline; 0 outside one. */
fl_time fl_idle_time_remaining(fl_loop *loop);

/* Any thread. A grid whose rate is outside FL_MIN_HZ to FL_MAX_HZ is ignored. */
fl_vsync_grid fl_loop_vsync(fl_loop *loop);
void fl_loop_set_vsync(fl_loop *loop, const fl_vsync_grid *grid);
fl_status fl_loop_set_refresh_rate(fl_loop *loop, double hz);

/* Whether the last frame left callbacks that are still waiting for the next. */
bool fl_loop_frames_are_chained(const fl_loop *loop);

/* A hidden page gets no frames, and its timers are throttled. */
void fl_loop_set_hidden(fl_loop *loop, bool hidden);
bool fl_loop_is_hidden(const fl_loop *loop);

/* The steps of a frame, in order. */
typedef enum {
    FL_STEP_INPUT, /* mouse moves and wheel turns, which are aligned to frames */
    FL_STEP_RESIZE,
    FL_STEP_SCROLL,
    FL_STEP_MEDIA_QUERIES,
    FL_STEP_ANIMATIONS,
    FL_STEP_FRAME_CALLBACKS,
    FL_STEP_STYLE,
    FL_STEP_LAYOUT,
    FL_STEP_RESIZE_OBSERVERS,
    FL_STEP_INTERSECTION_OBSERVERS,
    FL_STEP_PAINT,
    FL_STEP_COMMIT,
    FL_STEP_COUNT
} fl_step;

const char *fl_step_name(fl_step step);

/* What a renderer plugs into the frame. `run` is called for each step that was asked for. */
typedef struct {
    void (*run)(fl_step step, fl_time timestamp, void *data);
    void *data;
    void (*begin)(fl_time timestamp, void *data); /* may be NULL; called for every frame, before its steps */
} fl_renderer;

/* NULL removes it. */
void fl_loop_set_renderer(fl_loop *loop, const fl_renderer *renderer);
fl_renderer fl_loop_renderer(const fl_loop *loop);
/* Asks for one step. If the running frame has yet to reach it, it runs in that frame, and otherwise in the
 * next. Resize observers that ask for style, layout and themselves get them again in the same frame. */
void fl_request_step(fl_loop *loop, fl_step step);
/* Any thread. */
void fl_request_step_from_thread(fl_loop *loop, fl_step step);

FL_END_API

#endif
