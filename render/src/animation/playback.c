/* Playing, pausing, seeking and finishing. https://drafts.csswg.org/web-animations-1/#animations */
#include "animation/model.h"

static double end_of(const fl_animation *a) {
    return a->effect ? fl_end_time(&a->effect->timing) : 0;
}

static double effective_rate(const fl_animation *a) {
    return isnan(a->pending_rate) ? a->rate : a->pending_rate;
}

static void apply_pending_rate(fl_animation *a) {
    a->rate = effective_rate(a);
    a->pending_rate = NAN;
}

/* Its current time if nothing held it. */
static double free_time(const fl_animation *a) {
    return (fl_document_timeline_time(a->document) - a->start_time) * a->rate;
}

/* The start time with which its current time would be `time` when the timeline's is `when`. */
static double start_for(const fl_animation *a, double time, double when) {
    return a->rate == 0 ? when : when - time / a->rate;
}

double fl_animation_time(const fl_animation *animation) {
    return isnan(animation->hold_time) ? free_time(animation) : animation->hold_time;
}

static bool is_at_limit(const fl_animation *a, double time, double rate) {
    return (rate > 0 && time >= end_of(a) - FL_TIME_TOLERANCE) || (rate < 0 && time <= FL_TIME_TOLERANCE);
}

fl_play_state fl_animation_play_state(const fl_animation *animation) {
    double time = fl_animation_time(animation);
    if (isnan(time) && !animation->pending)
        return FL_ANIMATION_IDLE;
    if (animation->pending == FL_PAUSE_PENDING || (isnan(animation->start_time) && !animation->pending))
        return FL_ANIMATION_PAUSED;
    return is_at_limit(animation, time, effective_rate(animation)) ? FL_ANIMATION_FINISHED
                                                                   : FL_ANIMATION_RUNNING;
}

void fl_animation_resolve_ready(fl_animation *animation) {
    animation->owes_ready = false;
    if (animation->is_ready)
        return;
    animation->is_ready = true;
    fl_animation_signal_to(animation, FL_SIGNAL_READY);
}

static void begin_pending(fl_animation *a, fl_pending_task task) {
    if (a->owes_ready)
        fl_animation_resolve_ready(a);
    if (a->is_ready) {
        a->is_ready = false;
        fl_animation_signal_to(a, FL_SIGNAL_READY_RENEWED);
    }
    a->pending = task;
}

static void end_pending(fl_animation *a) {
    a->pending = FL_NOT_PENDING;
    fl_animation_resolve_ready(a);
}

static void notify_finish(fl_animation *animation) {
    if (!animation->owes_finish)
        return;
    if (animation->pending) {
        fl_animation_settle(animation, fl_document_timeline_time(animation->document));
        fl_animation_resolve_ready(animation);
    }
    animation->owes_finish = false;
    if (fl_animation_play_state(animation) != FL_ANIMATION_FINISHED)
        return;
    animation->has_finished = true;
    fl_animation_signal_to(animation, FL_SIGNAL_FINISHED);
    fl_queue_playback_event(animation, "finish");
}

/* Past either end it holds still. */
static void limit(fl_animation *a, bool did_seek) {
    double time = did_seek ? fl_animation_time(a) : free_time(a);
    if (isnan(time) || isnan(a->start_time) || a->pending || a->rate == 0)
        return;
    if (is_at_limit(a, time, a->rate)) {
        double held = a->rate > 0 ? fmax(a->previous_time, end_of(a)) : fmin(a->previous_time, 0);
        double edge = a->rate > 0 ? end_of(a) : 0;
        a->hold_time = did_seek ? time : fabs(held - edge) < FL_TIME_TOLERANCE ? edge : held;
        return;
    }
    if (did_seek && !isnan(a->hold_time))
        a->start_time = start_for(a, a->hold_time, fl_document_timeline_time(a->document));
    a->hold_time = NAN;
}

/* https://drafts.csswg.org/web-animations-1/#update-an-animations-finished-state */
static void update_finished(fl_animation *a, bool did_seek) {
    limit(a, did_seek);
    a->previous_time = fl_animation_time(a);
    if (fl_animation_play_state(a) != FL_ANIMATION_FINISHED) {
        if (a->has_finished)
            fl_animation_signal_to(a, FL_SIGNAL_FINISHED_RENEWED);
        a->has_finished = a->owes_finish = false;
    } else if (!a->has_finished && !a->owes_finish) {
        a->owes_finish = true;
        fl_animation_in_microtask(a, notify_finish);
    }
}

void fl_animation_note_time(fl_animation *animation) {
    update_finished(animation, false);
}

static void conclude(fl_animation *a, bool did_seek) {
    update_finished(a, did_seek);
    fl_animation_changed(a);
}

void fl_animation_settle(fl_animation *animation, double ready_time) {
    fl_animation *a = animation;
    bool is_held = !isnan(a->hold_time), changes_rate = !isnan(a->pending_rate);
    double time = is_held ? a->hold_time : (ready_time - a->start_time) * a->rate;
    apply_pending_rate(a);
    if (a->pending == FL_PAUSE_PENDING) {
        a->hold_time = time;
        a->start_time = NAN;
    } else if (is_held || changes_rate) {
        a->start_time = start_for(a, time, ready_time);
        a->hold_time = a->rate == 0 ? time : NAN;
    }
    a->pending = FL_NOT_PENDING;
    a->agreed_start = NAN;
    update_finished(a, false);
}

static fl_status play(fl_animation *a, bool rewinds) {
    double time = fl_animation_time(a), rate = effective_rate(a), end = end_of(a), seek = NAN;
    if (rewinds && rate < 0 && !(time > FL_TIME_TOLERANCE && time <= end))
        seek = end;
    else if (isnan(time) || (rewinds && rate > 0 && !(time >= 0 && time < end - FL_TIME_TOLERANCE)))
        seek = 0;
    if (isinf(seek))
        return FL_ERROR_ARGUMENT;
    a->hold_time = isnan(seek) ? a->hold_time : seek;
    if (!isnan(a->hold_time))
        a->start_time = NAN;
    else if (a->pending != FL_PAUSE_PENDING && isnan(a->pending_rate))
        return FL_OK;
    begin_pending(a, FL_PLAY_PENDING);
    conclude(a, false);
    return FL_OK;
}

fl_status fl_animation_start(fl_animation *animation) {
    return play(animation, true);
}

void fl_animation_resume(fl_animation *animation) {
    play(animation, false);
}

fl_status fl_animation_suspend(fl_animation *animation) {
    if (fl_animation_play_state(animation) == FL_ANIMATION_PAUSED)
        return FL_OK;
    if (isnan(fl_animation_time(animation))) {
        double seek = animation->rate >= 0 ? 0 : end_of(animation);
        if (isinf(seek))
            return FL_ERROR_ARGUMENT;
        animation->hold_time = seek;
    }
    begin_pending(animation, FL_PAUSE_PENDING);
    conclude(animation, false);
    return FL_OK;
}

/* Once a program has played or paused a CSS animation, animation-play-state no longer does. */
static fl_status take_control(fl_animation *a, fl_status (*action)(fl_animation *)) {
    fl_animation_flush(a);
    fl_status status = action(a);
    a->css.ignores_play_state |= status == FL_OK;
    return status;
}

fl_status fl_animation_play(fl_animation *animation) {
    return take_control(animation, fl_animation_start);
}

fl_status fl_animation_pause(fl_animation *animation) {
    return take_control(animation, fl_animation_suspend);
}

fl_status fl_animation_reverse(fl_animation *animation) {
    double before = animation->pending_rate;
    animation->pending_rate = 0 - effective_rate(animation);
    fl_status status = play(animation, true);
    animation->pending_rate = status == FL_OK ? animation->pending_rate : before;
    return status;
}

static void seek(fl_animation *a, double time) {
    if (!isnan(a->hold_time) || isnan(a->start_time) || a->rate == 0)
        a->hold_time = time;
    else
        a->start_time = start_for(a, time, fl_document_timeline_time(a->document));
    a->previous_time = NAN;
}

void fl_animation_set_current_time(fl_animation *animation, double time) {
    if (!isfinite(time))
        return;
    seek(animation, time);
    if (animation->pending == FL_PAUSE_PENDING) {
        animation->hold_time = time;
        animation->start_time = NAN;
        apply_pending_rate(animation);
        end_pending(animation);
    }
    conclude(animation, true);
}

void fl_animation_set_start_time(fl_animation *animation, double time) {
    double before = fl_animation_time(animation);
    apply_pending_rate(animation);
    animation->start_time = isfinite(time) ? time : NAN;
    if (!isfinite(time) || animation->rate != 0)
        animation->hold_time = isfinite(time) ? NAN : before;
    if (animation->pending)
        end_pending(animation);
    conclude(animation, true);
}

void fl_animation_set_rate(fl_animation *animation, double rate) {
    if (!isfinite(rate))
        return;
    double time = fl_animation_time(animation);
    animation->pending_rate = NAN;
    animation->rate = rate;
    fl_animation_set_current_time(animation, time);
}

void fl_animation_update_rate(fl_animation *animation, double rate) {
    if (!isfinite(rate))
        return;
    fl_play_state state = fl_animation_play_state(animation);
    animation->pending_rate = rate;
    if (animation->pending) {
        fl_animation_changed(animation);
    } else if (state == FL_ANIMATION_RUNNING) {
        play(animation, false);
    } else {
        double time = free_time(animation);
        apply_pending_rate(animation);
        if (state == FL_ANIMATION_FINISHED)
            animation->start_time =
                start_for(animation, time, fl_document_timeline_time(animation->document));
        conclude(animation, false);
    }
}

fl_status fl_animation_finish(fl_animation *animation) {
    double rate = effective_rate(animation), time = rate > 0 ? end_of(animation) : 0;
    if (rate == 0 || isinf(time))
        return FL_ERROR_ARGUMENT;
    apply_pending_rate(animation);
    seek(animation, time);
    if (isnan(animation->start_time))
        animation->start_time = start_for(animation, time, fl_document_timeline_time(animation->document));
    animation->hold_time = time;
    if (animation->pending)
        end_pending(animation);
    conclude(animation, true);
    notify_finish(animation);
    return FL_OK;
}

void fl_animation_cancel(fl_animation *animation) {
    if (fl_animation_play_state(animation) == FL_ANIMATION_IDLE)
        return;
    double time = fl_animation_time(animation);
    fl_animation_add_duty(animation);
    apply_pending_rate(animation);
    animation->start_time = animation->hold_time = animation->previous_time = animation->shown_progress = NAN;
    if (animation->pending) {
        animation->pending = FL_NOT_PENDING;
        animation->is_ready = true;
        fl_animation_signal_to(animation, FL_SIGNAL_READY_ABORTED);
    }
    fl_animation_signal_to(animation,
                           animation->has_finished ? FL_SIGNAL_FINISHED_RENEWED : FL_SIGNAL_FINISHED_ABORTED);
    animation->has_finished = animation->owes_finish = false;
    fl_queue_playback_event(animation, "cancel");
    fl_queue_css_cancel(animation, time);
    fl_animation_changed(animation);
    fl_animation_end_duty(animation);
}

fl_animation_state fl_animation_state_of(fl_animation *animation) {
    fl_animation_flush(animation);
    fl_animation_note_time(animation);
    return (fl_animation_state){.play_state = fl_animation_play_state(animation),
                                .replace_state = animation->replace_state,
                                .start_time = animation->start_time,
                                .current_time = fl_animation_time(animation),
                                .rate = animation->rate,
                                .pending = animation->pending != FL_NOT_PENDING,
                                .is_ready = animation->is_ready,
                                .has_finished = animation->has_finished};
}
