/* The tracks beside Main: frames, the causes of dropped ones, and Node's phases.
 *
 * As in Chrome, a frame spans the time in which it is made: from one vsync up to the one that shows or lacks
 * it.
 */
#include "views/trace.h"

#include <frameloop/activity.h>
#include <frameloop/loop.h>

#include <glib.h>

/* A longer gap between frames is shown as idle time, and not as one long frame. */
#define LONGEST_GAP FL_MS(250)

typedef struct {
    trace_thread thread;
    const char *name, *colour; /* one of DevTools' palette */
} track;

static const track jank_track = {TRACE_JANKS, "Dropped frames", "error"};
static const track phase_track = {TRACE_PHASES, "Loop phases", "primary"};

struct trace_tracks {
    fl_loop *loop;
    trace_file *file;
    fl_activity *activity;
    int64_t first_drawn, last_drawn; /* the latest unbroken row of vsyncs that were drawn */
    int64_t last_vsync;              /* drawn or dropped */
    fl_time last_time, jank_end;
    struct {
        fl_phase kind;
        fl_time start, end; /* of its work so far */
        bool has_begun, has_work;
    } phase;
};

/* Perfetto shows the slice, and DevTools the time stamp. */
static void draw_span(trace_tracks *t, const track *on, const char *name, fl_time start, fl_time end) {
    trace_custom(t->file, on->thread, start,
                 json_pack("{ss so ss sI s{}}", "cat", "frameloop", "name", trace_text(name), "ph", "X",
                           "dur", trace_time(end) - trace_time(start), "args"));
    trace_instant(t->file, on->thread, (trace_kind){TRACE_TIMELINE, "TimeStamp"}, start,
                  json_pack("{s{so so sI sI ss ss ss}}", "data", "name", trace_text(name), "message",
                            trace_text(name), "start", trace_time(start), "end", trace_time(end), "track",
                            on->name, "trackGroup", "frameloop", "color", on->colour));
}

/* Takes over `more`, which may be NULL. */
static void note_frame(trace_tracks *t, const char *name, int64_t vsync, fl_time time, json_t *more) {
    json_t *arguments = more ? more : json_object();
    json_object_set_new(arguments, "layerTreeId", json_integer(TRACE_LAYER_TREE));
    json_object_set_new(arguments, "frameSeqId", json_integer(vsync - 1));
    trace_instant(t->file, TRACE_COMPOSITOR, (trace_kind){TRACE_DETAIL ".frame", name}, time, arguments);
}

static fl_time period(const trace_tracks *t) {
    return (fl_time)fl_loop_vsync(t->loop).period_ns;
}

static void begin_frame(trace_tracks *t, int64_t vsync, fl_time time) {
    fl_time start = vsync == t->last_vsync + 1 ? t->last_time : fl_later(time - period(t), 0);
    if (t->last_vsync && start - t->last_time > LONGEST_GAP)
        note_frame(t, "NeedsBeginFrameChanged", vsync, start,
                   json_pack("{s{si}}", "data", "needsBeginFrame", 1));
    note_frame(t, "BeginFrame", vsync, start, NULL);
    if (vsync > t->last_vsync) {
        t->last_vsync = vsync;
        t->last_time = time;
    }
}

static void on_drawn(trace_tracks *t, int64_t vsync, fl_time time) {
    if (vsync == t->last_drawn)
        return;
    begin_frame(t, vsync, time);
    note_frame(t, "DrawFrame", vsync, time, NULL);
    t->first_drawn = vsync == t->last_drawn + 1 ? t->first_drawn : vsync;
    t->last_drawn = vsync;
}

static void on_dropped(const fl_jank *jank, void *data) {
    trace_tracks *t = data;
    double period_ns = fl_loop_vsync(t->loop).period_ns;
    fl_time time = jank->at;
    for (int64_t i = 0; i < (int64_t)jank->dropped && trace_file_takes_more(t->file); i++) {
        int64_t vsync = jank->vsync + i;
        time = jank->at + (fl_time)((double)i * period_ns);
        bool is_partial =
            vsync >= t->first_drawn && vsync <= t->last_drawn; /* the compositor moved something */
        if (!is_partial)
            begin_frame(t, vsync, time);
        /* DevTools heeds it only if it comes before the frame's DrawFrame. */
        note_frame(t, "DroppedFrame", vsync, is_partial ? time - FL_US(2) : time,
                   json_pack("{sb}", "hasPartialUpdate", is_partial));
    }
    g_autoptr(GString) name = g_string_new(fl_cause_name(jank->cause));
    if (jank->source.file)
        g_string_append_printf(name, " at %s:%d", jank->source.file, jank->source.line);
    fl_time start = fl_later(jank->at - period(t), t->jank_end);
    t->jank_end = fl_later(time, start);
    draw_span(t, &jank_track, name->str, start, t->jank_end);
}

static void end_phase(trace_tracks *t) {
    if (t->phase.has_work)
        draw_span(t, &phase_track, fl_phase_name(t->phase.kind), t->phase.start, t->phase.end);
}

/* Phases that ran nothing are left out. The poll is announced only once its wait is over. */
static void on_phase(trace_tracks *t, const fl_event *event) {
    end_phase(t);
    bool has_waited = event->phase == FL_PHASE_POLL && t->phase.has_begun;
    t->phase.kind = event->phase;
    t->phase.start = has_waited ? t->phase.end : event->time;
    t->phase.end = event->time;
    t->phase.has_begun = true;
    t->phase.has_work = has_waited;
}

static void read_event(const fl_event *event, void *data) {
    trace_tracks *t = data;
    if (!trace_file_takes_more(t->file))
        return;
    if (event->kind == FL_EVENT_PRESENT || event->kind == FL_EVENT_COMPOSITED) {
        on_drawn(t, event->picture.vsync, event->time);
    } else if (event->kind == FL_EVENT_PHASE) {
        on_phase(t, event);
    } else {
        t->phase.end = event->time;
        t->phase.has_work = t->phase.has_begun;
    }
}

trace_tracks *trace_tracks_open(fl_loop *loop, trace_file *file) {
    trace_tracks *t = g_new(trace_tracks, 1);
    *t = (trace_tracks){loop, file, .first_drawn = 1};
    bool has_phases = fl_loop_profile(loop)->phases.enabled;
    const track *own = has_phases ? &phase_track : &jank_track;
    trace_name_thread(file, own->thread, own->name);
    if (!has_phases)
        trace_name_thread(file, TRACE_COMPOSITOR, "Compositor");
    uint64_t kinds = has_phases ? FL_EVENT_BIT(FL_EVENT_PHASE) | FL_EVENT_BIT(FL_EVENT_TASK_END) |
                                      FL_EVENT_BIT(FL_EVENT_CHECKPOINT_END)
                                : FL_EVENT_BIT(FL_EVENT_PRESENT) | FL_EVENT_BIT(FL_EVENT_COMPOSITED);
    if (fl_activity_create(loop, &(fl_activity_reader){.dropped = on_dropped, .data = t}, &t->activity) ==
            FL_OK &&
        fl_loop_add_reader(loop, kinds, read_event, t) == FL_OK)
        return t;
    trace_tracks_close(t);
    return NULL;
}

void trace_tracks_finish(trace_tracks *t) {
    end_phase(t);
    fl_activity_finish(t->activity);
    /* DevTools shows dropped frames only once a later one is drawn, and never shows the last of all. */
    if (t->jank_end && t->jank_end + FL_US(2) >= t->last_time) {
        note_frame(t, "BeginFrame", t->last_vsync + 1, t->last_time, NULL);
        note_frame(t, "DrawFrame", t->last_vsync + 1, t->last_time, json_pack("{sb}", "endOfTrace", true));
    }
}

void trace_tracks_close(trace_tracks *t) {
    if (!t)
        return;
    fl_loop_remove_reader(t->loop, read_event, t);
    fl_activity_destroy(t->activity);
    g_free(t);
}
