/* How long the user waits: from an input to the frame that shows it, and through long animation frames. */
#include "frameloop/loop.h"
#include "metrics/state.h"

#include <stdlib.h>
#include <string.h>

/* Inputs that no frame is coming for have no latency. */
static void drop_uncommitted(fl_response_meter *meter) {
    while (meter->inputs.count && !meter->inputs.items[meter->inputs.count - 1].commit)
        meter->inputs.count--;
}

static void note_commit(fl_response_meter *meter, uint64_t number) {
    for (size_t i = meter->inputs.count; i > 0 && !meter->inputs.items[i - 1].commit; i--)
        meter->inputs.items[i - 1].commit = number;
}

static bool note_present(fl_response_meter *meter, const fl_event *present) {
    fl_input_in_flight *inputs = meter->inputs.items;
    size_t done = 0;
    for (;
         done < meter->inputs.count && inputs[done].commit && inputs[done].commit <= present->picture.number;
         done++)
        if (!fl_histogram_add(&meter->latencies, fl_later(present->time - inputs[done].sent, 0)))
            return false;
    meter->inputs.count -= done;
    if (done)
        memmove(inputs, inputs + done, meter->inputs.count * sizeof *inputs);
    return true;
}

static fl_time over_long(fl_time duration) {
    return fl_later(duration - FL_LONG_TASK, 0);
}

/* https://w3c.github.io/long-animation-frames/ The rendering counts as a part of the longest task. */
static void end_animation_frame(fl_response_meter *meter, fl_time rendering) {
    fl_time duration = meter->frame.busy + rendering;
    if (duration > FL_LONG_TASK) {
        meter->figures.long_frames++;
        meter->figures.longest_frame = fl_later(meter->figures.longest_frame, duration);
        meter->figures.blocking += meter->frame.blocking - over_long(meter->frame.longest) +
                                   over_long(meter->frame.longest + rendering);
    }
    meter->frame.busy = meter->frame.longest = meter->frame.blocking = 0;
}

void fl_response_meter_end_task(fl_response_meter *meter, fl_time duration, bool drew, bool is_frame_wanted) {
    if (!drew) {
        meter->frame.busy += duration;
        meter->frame.longest = fl_later(meter->frame.longest, duration);
        meter->frame.blocking += over_long(duration);
    }
    if (drew || !is_frame_wanted) {
        end_animation_frame(meter, drew ? duration : 0);
        drop_uncommitted(meter);
    }
}

void fl_response_meter_finish(fl_response_meter *meter) {
    end_animation_frame(meter, 0);
}

bool fl_response_meter_read(fl_response_meter *meter, const fl_event *event) {
    if (event->kind == FL_EVENT_INPUT)
        return FL_PUSH(meter->inputs, (fl_input_in_flight){event->input.sent, 0});
    if (event->kind == FL_EVENT_PRESENT)
        return note_present(meter, event);
    if (event->kind == FL_EVENT_COMMIT)
        note_commit(meter, event->picture.number);
    else if (event->kind == FL_EVENT_VISIBILITY)
        meter->inputs.count = 0;
    return true;
}

void fl_response_meter_release(fl_response_meter *meter) {
    free(meter->inputs.items);
    free(meter->latencies.bins.items);
}

fl_response_figures fl_metrics_responses(const fl_metrics *metrics) {
    const fl_histogram *latencies = &metrics->responses.latencies;
    fl_response_figures figures = metrics->responses.figures;
    figures.inputs = latencies->count;
    figures.latency_p50 = fl_histogram_percentile(latencies, 50);
    figures.latency_p95 = fl_histogram_percentile(latencies, 95);
    figures.latency_p99 = fl_histogram_percentile(latencies, 99);
    figures.latency_max = fl_histogram_percentile(latencies, 100);
    return figures;
}
