/* Follows what the page's thread is doing, and enters each piece of its time under a cause and a place. */
#include "metrics/blame.h"

#include "frameloop/loop.h"

/* Finding a place costs as much as a dozen cheap callbacks. So in a flood of them there is one look for this
 * much time, and what was found stands for those that follow. Longer pieces of work always get one. */
#define LOOK_GAP FL_US(250)
enum { LOOKS_IN_A_BURST = 48 };
/* A stack is read only of a job or a call that has run this long. */
#define WORTH_A_SAMPLE FL_MS(1)
/* Less than this in one task is no flood of microtasks, just the way that an async function runs. */
#define MANY_MICROTASKS FL_MS(8)
/* Changes that weigh this much are located even in a flood. */
enum { HEAVY_CHANGES = 1000 };

static bool can_look(const fl_blame *blame, fl_time now) {
    return blame->looked_until <= now + LOOKS_IN_A_BURST * LOOK_GAP;
}

static bool may_look(fl_blame *blame, fl_time now) {
    if (!can_look(blame, now))
        return false;
    blame->looked_until = fl_later(blame->looked_until, now) + LOOK_GAP;
    return true;
}

static uint32_t look_up(fl_blame *blame, const fl_event *event) {
    return fl_places_add(&blame->places, fl_event_place(blame->loop, event));
}

static void enter(fl_blame *blame, const fl_suspect *piece) {
    if (piece->time > blame->heaviest.time)
        blame->heaviest = *piece;
    if (blame->in_task && !blame->in_frame)
        fl_tally_add(&blame->of_task, piece);
    else
        fl_history_add(&blame->history, piece);
}

/* Enters the time up to `now`, under what has been running. */
static void enter_until(fl_blame *blame, fl_time now) {
    if (blame->changes.awaits_source)
        blame->changes.source = blame->place;
    blame->changes.awaits_source = false;
    fl_time time = now - blame->entered_until - blame->forced.time;
    blame->entered_until = now;
    if (blame->forced.time) {
        blame->forced.cause = FL_CAUSE_FORCED_LAYOUT;
        blame->forced.source = blame->place;
        enter(blame, &blame->forced);
        fl_tally_add(&blame->all_forced, &blame->forced);
        blame->forced.time = blame->forced_lead = 0;
    }
    if (time <= 0)
        return;
    fl_suspect piece = {FL_CAUSE_LONG_TASK, blame->place, .time = time, .end = now, .longest = time};
    if (blame->in_checkpoint) {
        piece.cause = FL_CAUSE_MICROTASKS;
    } else if (blame->in_rendering_step && !blame->depth) {
        piece.cause = FL_CAUSE_STYLE_LAYOUT;
        piece.wrote = blame->changes.wrote;
        piece.source = blame->changes.source ? blame->changes.source : blame->place;
    } else if (blame->in_frame) {
        piece.cause = FL_CAUSE_FRAME_CALLBACKS;
    }
    enter(blame, &piece);
}

static void begin_task(fl_blame *blame, const fl_event *event) {
    blame->in_task = true;
    blame->is_idle_task = event->task.source == FL_SOURCE_IDLE;
    blame->task_began = blame->entered_until = event->time;
    blame->forced.time = 0;
    blame->heaviest = (fl_suspect){0};
    blame->is_located = false;
    blame->sample_after = event->time + WORTH_A_SAMPLE;
    if (can_look(blame, event->time))
        blame->place = 0;
}

static fl_cause cause_in_task(const fl_blame *blame, fl_cause cause, fl_time now, fl_time microtasks) {
    if (cause == FL_CAUSE_FORCED_LAYOUT)
        return cause;
    if (blame->is_idle_task && now > blame->idle_deadline)
        return FL_CAUSE_IDLE_OVERRUN;
    if (cause == FL_CAUSE_MICROTASKS && microtasks >= MANY_MICROTASKS)
        return cause;
    return now - blame->task_began >= FL_LONG_TASK ? FL_CAUSE_LONG_TASK : FL_CAUSE_TASK_BACKLOG;
}

static void end_task(fl_blame *blame, fl_time now) {
    enter_until(blame, now);
    blame->heaviest.time = now - blame->task_began;
    if (blame->heaviest.time > blame->longest_task.time)
        blame->longest_task = blame->heaviest;
    fl_suspect *pieces = blame->of_task.items;
    fl_time microtasks = 0;
    for (size_t i = 0; i < blame->of_task.count; i++)
        microtasks += pieces[i].cause == FL_CAUSE_MICROTASKS ? pieces[i].time : 0;
    for (size_t i = 0; i < blame->of_task.count; i++) {
        pieces[i].cause = cause_in_task(blame, pieces[i].cause, now, microtasks);
        pieces[i].longest = now - blame->task_began;
        fl_history_add(&blame->history, &pieces[i]);
    }
    blame->of_task.count = 0;
    blame->in_task = false;
}

static void begin_call(fl_blame *blame, const fl_event *event) {
    if (!blame->depth && blame->in_rendering_step)
        enter_until(blame, event->time);
    if (blame->depth++)
        return;
    blame->call = *event;
    blame->is_located = false;
    blame->sample_after = blame->in_checkpoint ? blame->sample_after : event->time + WORTH_A_SAMPLE;
}

static void end_call(fl_blame *blame, const fl_event *event) {
    if (blame->depth > 1) {
        blame->depth--;
        return;
    }
    bool matters = event->time - blame->entered_until >= LOOK_GAP || blame->changes.awaits_source;
    if (!blame->is_located && (matters || may_look(blame, event->time)))
        blame->place = look_up(blame, event);
    enter_until(blame, event->time);
    blame->depth = 0;
}

static void note_sample(fl_blame *blame, const fl_event *event) {
    if (blame->is_located || event->time < blame->sample_after)
        return;
    uint32_t place = blame->depth ? look_up(blame, &blame->call) : 0;
    place = place ? place : look_up(blame, event);
    blame->place = place ? place : blame->place;
    blame->is_located = true;
    blame->sample_after = event->time + WORTH_A_SAMPLE;
}

/* A change is located each time that the weight has doubled, so the last one to be found lies in the heavier
 * half of them. */
static void note_change(fl_blame *blame, const fl_event *event) {
    blame->changes.weight += event->change.weight;
    blame->changes.awaits_source |= !blame->changes.source && blame->depth;
    if (blame->changes.weight < FL_LAYOUT_WEIGHT ||
        blame->changes.weight <= 2 * blame->changes.weight_when_located)
        return;
    bool is_heavy = blame->changes.weight_when_located && blame->changes.weight >= HEAVY_CHANGES;
    if (!is_heavy && !may_look(blame, event->time))
        return;
    blame->changes.weight_when_located = blame->changes.weight;
    blame->changes.wrote = look_up(blame, event);
    blame->changes.awaits_source = blame->changes.wrote;
    if (!blame->changes.wrote)
        blame->changes.source = blame->changes.wrote =
            fl_places_add(&blame->places, (fl_place){event->change.file, .line = event->change.line});
    else if (!blame->depth && !blame->is_located) /* a promise's job, which nothing else may locate */
        blame->place = look_up(blame, &(fl_event){.kind = FL_EVENT_SAMPLE});
}

/* The pair of lines that is kept is the one with the majority of the time, by Boyer and Moore's vote. */
static void note_forced_layout(fl_blame *blame, const fl_event *event) {
    fl_suspect *forced = &blame->forced;
    if (blame->changes.weight_when_located || event->duration >= LOOK_GAP) {
        uint32_t wrote = blame->changes.wrote, read = look_up(blame, event);
        blame->forced_lead +=
            wrote == forced->wrote && read == forced->read ? event->duration : -event->duration;
        if (blame->forced_lead < 0) {
            forced->wrote = wrote;
            forced->read = read;
            blame->forced_lead = -blame->forced_lead;
        }
    }
    forced->time += event->duration;
    forced->end = event->time + event->duration;
    blame->changes.weight = blame->changes.weight_when_located = 0;
}

static void note_step(fl_blame *blame, fl_step step) {
    blame->in_rendering_step = step == FL_STEP_ANIMATIONS || step == FL_STEP_STYLE ||
                               step == FL_STEP_LAYOUT || step >= FL_STEP_PAINT;
}

static void end_frame(fl_blame *blame) {
    blame->history.count = 0;
    blame->in_frame = blame->in_rendering_step = false;
    blame->changes.weight = blame->changes.weight_when_located = 0;
    blame->changes.wrote = blame->changes.source = 0;
}

static void read_checkpoint(fl_blame *blame, const fl_event *event) {
    if (event->kind == FL_EVENT_CHECKPOINT_BEGIN && !blame->in_task)
        blame->entered_until = event->time;
    enter_until(blame, event->time);
    blame->is_located = false;
    blame->in_checkpoint = event->kind != FL_EVENT_CHECKPOINT_END;
    if (event->kind == FL_EVENT_CHECKPOINT_BEGIN)
        blame->sample_after = event->time + WORTH_A_SAMPLE;
}

void fl_blame_read(fl_blame *blame, const fl_event *event) {
    switch (event->kind) {
    case FL_EVENT_TASK_BEGIN:
        begin_task(blame, event);
        break;
    case FL_EVENT_TASK_END:
        end_task(blame, event->time);
        break;
    case FL_EVENT_CALL_BEGIN:
        begin_call(blame, event);
        break;
    case FL_EVENT_CALL_END:
        end_call(blame, event);
        break;
    case FL_EVENT_CHECKPOINT_BEGIN:
    case FL_EVENT_MICROTASK:
    case FL_EVENT_CHECKPOINT_END:
        read_checkpoint(blame, event);
        break;
    case FL_EVENT_SAMPLE:
        note_sample(blame, event);
        break;
    case FL_EVENT_CHANGE:
        note_change(blame, event);
        break;
    case FL_EVENT_UPDATE: /* drawing on a canvas is no change of style */
        blame->changes.awaits_source |= !blame->changes.source && blame->depth;
        break;
    case FL_EVENT_FORCED_LAYOUT:
        note_forced_layout(blame, event);
        break;
    case FL_EVENT_IDLE_PERIOD:
        blame->idle_deadline = event->deadline;
        break;
    case FL_EVENT_FRAME_BEGIN:
        blame->in_frame = true;
        break;
    case FL_EVENT_STEP:
        enter_until(blame, event->time);
        note_step(blame, event->step);
        break;
    case FL_EVENT_FRAME_END:
        blame->entered_until = event->time;
        end_frame(blame);
        break;
    case FL_EVENT_HOST_STALL:
        fl_history_add(&blame->history,
                       &(fl_suspect){FL_CAUSE_HOST_STALL, .time = event->duration,
                                     .end = event->time + event->duration, .longest = event->duration});
        break;
    default:
        break;
    }
}

fl_suspect fl_blame_judge(fl_blame *blame, fl_time start, fl_time now) {
    if (blame->in_task)
        enter_until(blame, now);
    return fl_history_judge(&blame->history, start, now, fl_loop_clock(blame->loop) == FL_CLOCK_REAL);
}
