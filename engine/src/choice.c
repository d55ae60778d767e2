/* Which task runs next: the choice that the standard leaves to each browser. */
#include "loop_state.h"

#include <stdlib.h>

/* Frames that yield to a backlog leave it this share of a period at least, and this many periods at most. */
#define LEAST_SHARE 0.05
#define MOST_PERIODS 4
#define GAPS_UNTIL_NOISE 3

static const fl_task *head_of(const fl_loop *loop, unsigned queue) {
    return fl_task_at(&loop->pool, loop->queues[queue].head);
}

static fl_source source_of(unsigned queue) {
    return queue == FL_QUEUE_ZERO_TIMERS ? FL_SOURCE_TIMER : (fl_source)queue;
}

/* Under a backlog, tasks get as long after a frame as they had before it. So whenever one gap is a little
 * longer than the next would be, the gaps grow by a step. On a real machine noise sees to that within a few
 * frames; on the virtual clock, gaps that stay the same are taken to be that much longer once they have
 * lasted. */
void fl_choice_note_frame(fl_loop *loop, fl_time started, fl_time ended) {
    fl_frame_state *frame = &loop->frame;
    fl_time least = (fl_time)(frame->grid.period_ns * LEAST_SHARE);
    fl_time most = (fl_time)(frame->grid.period_ns * MOST_PERIODS);
    fl_time gap = started - frame->last_end;
    bool same = !frame->ran_dry && llabs(gap - frame->last_gap) < least;
    frame->same_gaps = same && loop->clock.kind == FL_CLOCK_VIRTUAL ? frame->same_gaps + 1 : 0;
    frame->last_gap = gap;
    fl_time share = frame->ran_dry ? least : frame->same_gaps >= GAPS_UNTIL_NOISE ? gap + least : gap - least;
    frame->yield_until = ended + fl_later(least, fl_earlier(share, most));
    frame->ran_dry = false;
    frame->last_end = ended;
    frame->after_input = false;
}

static bool frame_yields(fl_loop *loop) {
    fl_frame_state *frame = &loop->frame;
    fl_time now = fl_loop_now(loop);
    int64_t vsync = fl_vsync_latest(&frame->grid, now);
    if (vsync != frame->judged_vsync) { /* asked once for each vsync */
        frame->judged_vsync = vsync;
        frame->yielding = !frame->ran_dry && now < frame->yield_until;
    }
    return frame->yielding;
}

static fl_priority frame_priority(fl_loop *loop) {
    const fl_frame_rules *rules = &loop->profile->frames;
    if (loop->frame.after_input)
        return FL_PRIORITY_HIGHEST;
    if (rules->urgent_after && fl_loop_now(loop) - loop->frame.last_end >= rules->urgent_after)
        return FL_PRIORITY_VERY_HIGH;
    if (rules->yields_to_backlog && frame_yields(loop))
        return FL_PRIORITY_BEST_EFFORT;
    return loop->profile->priorities[FL_SOURCE_RENDERING];
}

bool fl_tasks_wait_for_frame(fl_loop *loop) {
    fl_frame_state *frame = &loop->frame;
    if (frame->after_input && frame->stage == FL_FRAME_NONE)
        frame->after_input = false; /* the input changed nothing */
    return frame->after_input &&
           !(loop->runnable & (fl_bit(FL_SOURCE_INPUT) | fl_bit(FL_SOURCE_RENDERING))) &&
           fl_loop_now(loop) < frame->input_until;
}

/* Of the queues in `candidates`, those that have the highest priority. */
static uint32_t most_urgent(fl_loop *loop, uint32_t candidates) {
    uint32_t best = 0;
    int highest = FL_PRIORITY_BEST_EFFORT;
    for (uint32_t rest = candidates; rest; rest &= rest - 1) {
        unsigned queue = (unsigned)__builtin_ctz(rest);
        int priority =
            queue == FL_SOURCE_RENDERING ? frame_priority(loop) : loop->profile->priorities[source_of(queue)];
        if (priority >= highest)
            best = (priority > highest ? 0 : best) | fl_bit(queue);
        highest = priority > highest ? priority : highest;
    }
    if (highest <= FL_PRIORITY_LOW && candidates == fl_bit(FL_SOURCE_RENDERING))
        loop->frame.ran_dry = true;
    return best;
}

static unsigned oldest(const fl_loop *loop, uint32_t candidates) {
    unsigned best = (unsigned)__builtin_ctz(candidates);
    for (uint32_t rest = candidates & (candidates - 1); rest; rest &= rest - 1) {
        unsigned queue = (unsigned)__builtin_ctz(rest);
        if (head_of(loop, queue)->order < head_of(loop, best)->order)
            best = queue;
    }
    return best;
}

/* Lets a task that had no delay through, after a run of delayed ones. */
static unsigned oldest_without_starving(fl_loop *loop, uint32_t candidates) {
    uint32_t immediate = 0;
    for (uint32_t rest = candidates; rest; rest &= rest - 1) {
        unsigned queue = (unsigned)__builtin_ctz(rest);
        immediate |= head_of(loop, queue)->delay && queue != FL_SOURCE_IO ? 0 : fl_bit(queue);
    }
    bool starved = immediate && loop->choice.delayed_run >= loop->profile->timers.longest_run;
    unsigned queue = oldest(loop, starved ? immediate : candidates);
    loop->choice.delayed_run = immediate && !(immediate & fl_bit(queue)) ? loop->choice.delayed_run + 1 : 0;
    return queue;
}

/* Timers that were due together run back to back, until their time is up or a posted task waits. */
static bool batch_goes_on(fl_loop *loop) {
    const uint32_t posted = fl_bit(FL_SOURCE_USER_BLOCKING_YIELD) | fl_bit(FL_SOURCE_USER_BLOCKING) |
                            fl_bit(FL_SOURCE_USER_VISIBLE_YIELD) | fl_bit(FL_SOURCE_USER_VISIBLE);
    fl_choice_state *choice = &loop->choice;
    uint32_t slot = fl_task_list_older(&loop->pool, &loop->queues[FL_SOURCE_TIMER], choice->batch_older_than);
    if (slot && !(loop->runnable & posted) && fl_loop_now(loop) < choice->batch_end)
        return true;
    if (slot) /* the rest go to the back of the line */
        fl_task_at(&loop->pool, slot)->order = loop->next_order++;
    choice->batch_older_than = 0;
    return false;
}

/* The scheduler's own tasks keep their ranks among themselves, and idle tasks wait for all others. */
static unsigned decide_among_sources(fl_loop *loop, unsigned usual) {
    const uint32_t ranked =
        (fl_bit(FL_SOURCE_BACKGROUND + 1) - 1) & ~(fl_bit(FL_SOURCE_USER_BLOCKING_YIELD) - 1);
    uint32_t posted = loop->runnable & ranked;
    uint32_t open = (loop->runnable & ~ranked & ~fl_bit(FL_SOURCE_IDLE)) | (posted & ~(posted - 1));
    unsigned queues[FL_QUEUE_COUNT] = {usual};
    fl_source sources[FL_QUEUE_COUNT] = {source_of(usual)};
    int64_t last = 0;
    for (uint32_t rest = open & ~fl_bit(usual); rest; rest &= rest - 1) {
        queues[++last] = (unsigned)__builtin_ctz(rest);
        sources[last] = source_of(queues[last]);
    }
    if (!last)
        return usual;
    return queues[fl_decide(loop,
                            &(fl_decision){.kind = FL_DECIDE_SOURCE, .most = last, .sources = sources})];
}

/* While a page loads, the rank of a frame hangs on what the process drew before, and on when it first paints.
 */
static unsigned decide_on_early_frame(fl_loop *loop, unsigned usual) {
    if (usual == FL_SOURCE_RENDERING || usual == FL_SOURCE_INPUT ||
        !(loop->runnable & fl_bit(FL_SOURCE_RENDERING)))
        return usual;
    const fl_source sources[] = {source_of(usual), FL_SOURCE_RENDERING};
    return fl_decide(loop, &(fl_decision){.kind = FL_DECIDE_SOURCE, .most = 1, .sources = sources})
               ? FL_SOURCE_RENDERING
               : usual;
}

static unsigned choose_queue(fl_loop *loop) {
    const fl_profile *profile = loop->profile;
    uint32_t candidates = most_urgent(loop, loop->runnable);
    if (profile->timers.longest_run)
        return oldest_without_starving(loop, candidates);
    unsigned queue = oldest(loop, candidates);
    return profile->any_source && loop->decider.decide ? decide_among_sources(loop, queue) : queue;
}

uint32_t fl_choose_task(fl_loop *loop) {
    const fl_profile *profile = loop->profile;
    if (loop->choice.batch_older_than && batch_goes_on(loop))
        return loop->queues[FL_SOURCE_TIMER].head;
    if (fl_tasks_wait_for_frame(loop) || !loop->runnable) {
        loop->frame.ran_dry |= !loop->runnable;
        return 0;
    }
    unsigned queue = choose_queue(loop);
    if (loop->decider.decide && loop->frame.count < profile->frames.early_frames &&
        (!loop->frame.count || loop->frame.is_chained))
        queue = decide_on_early_frame(loop, queue);
    if (queue == FL_SOURCE_TIMER && profile->timers.batch) {
        loop->choice.batch_older_than = loop->next_order;
        loop->choice.batch_end = fl_loop_now(loop) + profile->timers.batch;
    }
    if (queue == FL_SOURCE_INPUT && profile->frames.input_hold) {
        loop->frame.after_input = true;
        loop->frame.input_until = fl_loop_now(loop) + profile->frames.input_hold;
    }
    return loop->queues[queue].head;
}
