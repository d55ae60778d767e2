/* Sums up pieces of work, and finds the one that made a frame late. */
#include "frameloop/loop.h"
#include "metrics/blame.h"

/* Pieces are summed with one of the last few entries, within one slot of time. That keeps a flood of small
 * tasks small, and still tells the work that came before a frame was due from the work that held it up. */
enum { LOOK_BACK = 8 };
#define SLOT FL_MS(4)

static bool is_alike(const fl_suspect *a, const fl_suspect *b) {
    return a->cause == b->cause && a->source == b->source && a->wrote == b->wrote && a->read == b->read;
}

static void merge(fl_suspect *sum, const fl_suspect *piece) {
    sum->time += piece->time;
    sum->end = fl_later(sum->end, piece->end);
    sum->longest = fl_later(sum->longest, piece->longest);
}

void fl_tally_add(fl_tally *tally, const fl_suspect *piece) {
    fl_suspect *smallest = tally->items;
    for (fl_suspect *item = tally->items; item < tally->items + tally->count; item++) {
        if (is_alike(item, piece)) {
            merge(item, piece);
            return;
        }
        smallest = item->time < smallest->time ? item : smallest;
    }
    if (tally->count < FL_TALLY_SIZE)
        tally->items[tally->count++] = *piece;
    else if (smallest->cause == piece->cause && smallest->time >= piece->time)
        merge(smallest, piece); /* so that the cause keeps its weight */
    else if (smallest->time < piece->time)
        *smallest = *piece;
}

fl_suspect fl_tally_heaviest(const fl_tally *tally) {
    fl_suspect best = {0};
    for (size_t i = 0; i < tally->count; i++)
        if (tally->items[i].time > best.time)
            best = tally->items[i];
    return best;
}

void fl_history_add(fl_history *history, const fl_suspect *piece) {
    for (uint64_t back = 1; back <= LOOK_BACK && back <= history->count; back++) {
        fl_suspect *item = &history->items[(history->count - back) % FL_HISTORY_SIZE];
        if (is_alike(item, piece) && item->end / SLOT == piece->end / SLOT) {
            merge(item, piece);
            return;
        }
    }
    history->items[history->count++ % FL_HISTORY_SIZE] = *piece;
}

static size_t size_of(const fl_history *history) {
    return history->count < FL_HISTORY_SIZE ? (size_t)history->count : FL_HISTORY_SIZE;
}

/* How much of it came after `start`. */
static fl_time share_of(const fl_suspect *item, fl_time start) {
    return fl_later(fl_earlier(item->time, item->end - start), 0);
}

/* A forced layout comes with the script that forces it, and a stall may lie within other work. So these two
 * need only half as much time to be the cause. */
static fl_cause heaviest_cause(const fl_time shares[FL_CAUSE_COUNT]) {
    fl_cause best = FL_CAUSE_HOST_STALL;
    fl_time most = 0;
    for (fl_cause cause = 0; cause < FL_CAUSE_COUNT; cause++) {
        bool is_double = cause == FL_CAUSE_FORCED_LAYOUT || cause == FL_CAUSE_HOST_STALL;
        fl_time weight = shares[cause] * (is_double ? 2 : 1);
        if (weight > most) {
            best = cause;
            most = weight;
        }
    }
    return best;
}

/* The places that took the most time under one cause, with the time of the whole cause. */
static fl_suspect heaviest_of(const fl_history *history, fl_cause cause, fl_time start) {
    fl_tally tally = {.count = 0};
    fl_suspect all = {0};
    for (size_t i = 0; i < size_of(history); i++) {
        fl_suspect item = history->items[i];
        if (item.cause != cause || !share_of(&item, start))
            continue;
        merge(&all, &item);
        item.time = share_of(&item, start);
        fl_tally_add(&tally, &item);
    }
    fl_suspect best = fl_tally_heaviest(&tally);
    best.time = all.time;
    return best;
}

/* It is mostly one task, or two that are each nearly long. */
static bool is_no_backlog(const fl_suspect *tasks) {
    return tasks->time + FL_MS(1) < (tasks->longest > FL_LONG_TASK / 2 ? 3 : 2) * tasks->longest;
}

fl_suspect fl_history_judge(const fl_history *history, fl_time start, fl_time now, bool blames_gaps) {
    fl_time shares[FL_CAUSE_COUNT] = {0}, gaps = now - start;
    for (size_t i = 0; i < size_of(history); i++) {
        shares[history->items[i].cause] += share_of(&history->items[i], start);
        gaps -= share_of(&history->items[i], start);
    }
    fl_cause cause = heaviest_cause(shares);
    if (!shares[cause] || (blames_gaps && gaps > shares[cause]))
        return (fl_suspect){.cause = FL_CAUSE_HOST_STALL, .time = gaps + shares[FL_CAUSE_HOST_STALL]};
    fl_suspect verdict = heaviest_of(history, cause, start);
    if (cause == FL_CAUSE_TASK_BACKLOG && is_no_backlog(&verdict))
        verdict.cause = FL_CAUSE_LONG_TASK;
    /* These causes are single things, though both threads may tell of one stall. */
    if (verdict.cause == FL_CAUSE_LONG_TASK || cause == FL_CAUSE_IDLE_OVERRUN || cause == FL_CAUSE_HOST_STALL)
        verdict.time = verdict.longest;
    return verdict;
}
