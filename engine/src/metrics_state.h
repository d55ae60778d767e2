/* The two halves of fl_metrics: figures of the frames, and figures of each animation. */
#ifndef FL_METRICS_STATE_H
#define FL_METRICS_STATE_H

#include "frameloop/containers.h"
#include "frameloop/event.h"
#include "frameloop/metrics.h"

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
    uint64_t pending; /* the number, plus 1, of its newest entry among the updates in flight */
    bool was_shown;
    int64_t shown_vsync;
    fl_time shown_at, shown_time;
} fl_animation_record;

/* An update on its way to the screen. */
typedef struct {
    size_t animation;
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
    fl_time interval;
    uint64_t count;
} fl_interval_bin;

struct fl_metrics {
    fl_loop *loop;
    void (*watcher)(const fl_jank *jank, void *data);
    void *watcher_data;
    fl_frame_figures figures;
    fl_animation_meter animations;
    fl_update_origin origin;
    fl_task_event task;
    fl_time task_began;
    fl_time long_task_began, long_task_ended; /* the latest */
    fl_time blind_until, stalled_until;

    int64_t wanted, next_wanted; /* the vsyncs at which this frame and the next should start; or NO_VSYNC */
    bool in_frame;
    int64_t last_ready; /* the vsync that the last frame was ready for */
    fl_time last_frame_end, last_present;
    bool rested;
    bool withdrawn;       /* the running task is for a frame, and has neither drawn it nor asked again */
    fl_time interval_sum; /* exact, unlike the bins */
    FL_ARRAY(fl_interval_bin) intervals; /* sorted */
};

#endif
