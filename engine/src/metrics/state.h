/* The parts of fl_metrics: figures of the frames, of each animation, and of responses. */
#ifndef FL_METRICS_STATE_H
#define FL_METRICS_STATE_H

#include "metrics/blame.h"
#include "metrics/histogram.h"

/* What is running when an update is made. */
typedef struct {
    uint64_t serial; /* of the callback */
    fl_driver driver;
    fl_time time; /* the animation's: the frame's time stamp, or else the start of the task */
} fl_update_origin;

typedef struct {
    char *name;
    uint64_t key;
    uint64_t updates[FL_DRIVER_COUNT], unseen, repeated, errors;
    fl_time error_sum, error_max;
    uint64_t last_callback;
    fl_time updated_at;
    uint64_t pending; /* the number, plus 1, of its newest entry among the updates in flight */
    bool was_shown;
    int64_t shown_vsync;
    fl_time shown_at, shown_time;
} fl_animation_record;

/* An update on its way to the screen. */
typedef struct {
    uint64_t target;
    uint64_t commit;       /* the first that holds it */
    uint64_t overtaken_in; /* the commit that holds the next update; 0 if there is none yet */
    fl_time time;
} fl_update_in_flight;

typedef struct {
    FL_ARRAY(fl_animation_record) records;
    fl_map by_target; /* to an index, plus 1 */
    FL_ARRAY(fl_update_in_flight) in_flight;
    uint64_t landed; /* how many entries have left the front of `in_flight` */
    uint64_t last_commit;
    size_t sweep_at;  /* the number of records at which those that have ended are dropped */
    uint64_t omitted; /* how many were */
} fl_animation_meter;

/* False when memory runs out. `*known` tells whether the target had been updated before. */
bool fl_animation_meter_update(fl_animation_meter *meter, const fl_update_event *update,
                               const fl_update_origin *origin, bool *known);
void fl_animation_meter_commit(fl_animation_meter *meter, uint64_t number);
/* Nothing is counted across `blind_until`, the end of the last stall of the host or hiding of the page. */
void fl_animation_meter_present(fl_animation_meter *meter, const fl_event *present, fl_time blind_until);
void fl_animation_meter_composited(fl_animation_meter *meter, const fl_event *event, fl_time blind_until);
void fl_animation_meter_release(fl_animation_meter *meter);

typedef struct {
    fl_time sent;
    uint64_t commit; /* the first after it; 0 until there is one */
} fl_input_in_flight;

typedef struct {
    FL_ARRAY(fl_input_in_flight) inputs;
    fl_histogram latencies;
    struct {
        fl_time busy, longest, blocking;
    } frame; /* the tasks that the next frame has waited for */
    fl_response_figures figures;
} fl_response_meter;

/* False when memory runs out. */
bool fl_response_meter_read(fl_response_meter *meter, const fl_event *event);
void fl_response_meter_end_task(fl_response_meter *meter, fl_time duration, bool drew, bool is_frame_wanted);
void fl_response_meter_finish(fl_response_meter *meter);
void fl_response_meter_release(fl_response_meter *meter);

typedef struct {
    fl_task_event waiting[8]; /* a few are enough, since a block holds them all up */
    size_t count;
    fl_task_event candidate; /* the running timer has set it; none if its nesting is 0 */
} fl_timer_drivers;

void fl_timer_drivers_note_post(fl_timer_drivers *drivers, const fl_task_event *running,
                                const fl_task_event *posted);
void fl_timer_drivers_forget(fl_timer_drivers *drivers, fl_task_id id);
void fl_timer_drivers_end_task(fl_timer_drivers *drivers, bool has_moved);
/* Of the earliest; FL_NEVER if there is none. */
fl_time fl_timer_drivers_due(const fl_timer_drivers *drivers);

struct fl_metrics {
    fl_loop *loop;
    void (*watcher)(const fl_jank *jank, void *data);
    void *watcher_data;
    fl_frame_figures figures;
    fl_animation_meter animations;
    fl_response_meter responses;
    fl_timer_drivers timers;
    fl_janks janks;
    fl_update_origin origin;
    fl_task_event task;
    fl_time task_began, task_ended;
    bool task_drew, task_moved;
    fl_time long_task_began, long_task_ended; /* the latest */
    fl_time blind_until, stalled_until, shown_since;

    int64_t wanted, next_wanted; /* the vsyncs at which this frame and the next should start; or NO_VSYNC */
    bool in_frame;
    int64_t last_ready; /* the vsync that the last frame was ready for */
    fl_time last_frame_end, last_present;
    bool rested;
    bool withdrawn; /* the running task is for a frame, and has neither drawn it nor asked again */
    fl_histogram intervals;
    fl_blame blame;
};

#endif
