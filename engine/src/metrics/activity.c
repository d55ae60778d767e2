/* Cuts the page thread's time into spans, one kind of work each. */
#include "frameloop/activity.h"
#include "frameloop/loop.h"

#include <stdlib.h>

struct fl_activity {
    fl_loop *loop;
    fl_activity_reader reader;
    fl_metrics *metrics; /* which know what a dropped frame is */
    fl_activity_kind kind, before_checkpoint;
    fl_time since;
};

static void end_span(fl_activity *activity, fl_activity_kind kind, fl_time end) {
    if (end <= activity->since)
        return;
    if (activity->reader.span)
        activity->reader.span(kind, activity->since, end, activity->reader.data);
    activity->since = end;
}

static void turn_to(fl_activity *activity, fl_activity_kind kind, fl_time time) {
    if (kind == activity->kind)
        return;
    end_span(activity, activity->kind, time);
    activity->kind = kind;
    if (activity->reader.began)
        activity->reader.began(kind, time, activity->reader.data);
}

static fl_activity_kind kind_of_step(fl_step step) {
    if (step == FL_STEP_ANIMATIONS || step == FL_STEP_STYLE)
        return FL_ACTIVITY_STYLE;
    if (step == FL_STEP_LAYOUT)
        return FL_ACTIVITY_LAYOUT;
    return step >= FL_STEP_PAINT ? FL_ACTIVITY_PAINT : FL_ACTIVITY_FRAME_CALLBACKS;
}

static void read_event(const fl_event *event, void *data) {
    fl_activity *activity = data;
    switch (event->kind) {
    case FL_EVENT_TASK_BEGIN:
        turn_to(activity,
                event->task.source == FL_SOURCE_IDLE ? FL_ACTIVITY_IDLE_CALLBACKS : FL_ACTIVITY_TASK,
                event->time);
        break;
    case FL_EVENT_TASK_END:
        turn_to(activity, FL_ACTIVITY_IDLE, event->time);
        break;
    case FL_EVENT_CHECKPOINT_BEGIN:
        activity->before_checkpoint = activity->kind;
        turn_to(activity, FL_ACTIVITY_MICROTASKS, event->time);
        break;
    case FL_EVENT_CHECKPOINT_END:
        turn_to(activity, activity->before_checkpoint, event->time);
        break;
    case FL_EVENT_STEP:
        turn_to(activity, kind_of_step(event->step), event->time);
        break;
    case FL_EVENT_CALL_BEGIN: /* a listener for the end of an animation */
        if (activity->kind == FL_ACTIVITY_STYLE)
            turn_to(activity, FL_ACTIVITY_FRAME_CALLBACKS, event->time);
        break;
    case FL_EVENT_FORCED_LAYOUT:
        end_span(activity, activity->kind, event->time);
        end_span(activity, FL_ACTIVITY_LAYOUT, event->time + event->duration);
        break;
    case FL_EVENT_PRESENT:
        if (activity->reader.presented)
            activity->reader.presented(event->picture.vsync, event->time, activity->reader.data);
        break;
    default:
        break;
    }
}

fl_status fl_activity_create(fl_loop *loop, const fl_activity_reader *reader, fl_activity **created) {
    const uint64_t kinds = FL_EVENT_BIT(FL_EVENT_TASK_BEGIN) | FL_EVENT_BIT(FL_EVENT_TASK_END) |
                           FL_EVENT_BIT(FL_EVENT_CHECKPOINT_BEGIN) | FL_EVENT_BIT(FL_EVENT_CHECKPOINT_END) |
                           FL_EVENT_BIT(FL_EVENT_STEP) | FL_EVENT_BIT(FL_EVENT_CALL_BEGIN) |
                           FL_EVENT_BIT(FL_EVENT_FORCED_LAYOUT) | FL_EVENT_BIT(FL_EVENT_PRESENT);
    fl_activity *activity = *created = malloc(sizeof *activity);
    if (!activity)
        return FL_ERROR_MEMORY;
    *activity = (fl_activity){loop, *reader, .kind = FL_ACTIVITY_IDLE, .since = fl_loop_now(loop)};
    if ((reader->dropped && fl_metrics_create(loop, &activity->metrics) != FL_OK) ||
        fl_loop_add_reader(loop, kinds, read_event, activity) != FL_OK) {
        fl_activity_destroy(activity);
        *created = NULL;
        return FL_ERROR_MEMORY;
    }
    if (activity->metrics)
        fl_metrics_watch_janks(activity->metrics, reader->dropped, reader->data);
    return FL_OK;
}

void fl_activity_finish(fl_activity *activity) {
    end_span(activity, activity->kind, fl_loop_now(activity->loop));
    if (activity->metrics)
        fl_metrics_finish(activity->metrics);
}

void fl_activity_destroy(fl_activity *activity) {
    if (!activity)
        return;
    fl_loop_remove_reader(activity->loop, read_event, activity);
    fl_metrics_destroy(activity->metrics);
    free(activity);
}
