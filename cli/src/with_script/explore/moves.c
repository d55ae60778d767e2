/* The order of a run changes only where two times cross: two due times, or a due time and a moment at which
 * the loop looks at the clock. To make them cross, time is added at a decision on which only the earlier one
 * hangs. */
#include "with_script/explore/moves.h"

/* Enough to get past the other time, and past what the loop does before it looks at the clock. */
#define MARGIN FL_US(2)
/* Times further apart than the stall, the delay of I/O and the noise of this many tasks are left alone. */
enum { NOISY_TASKS = 16, MOST_BEATS = 12 };
/* How far up the tree a move looks, and in how many tasks it tries a delay besides the earliest. */
enum { MOST_ANCESTORS = 64, NEAREST = 3 };

typedef struct {
    const record *record;
    move_taker *take;
    void *data;
    bool is_full;
    size_t compared;
    fl_time reach;
    /* By turn, and one more for the end. Timers of one delay keep their order whatever happens, so a row of
     * them is one stretch; any other task with an effect is a stretch of its own. The rest belong to the
     * next. */
    int *stretches;
    int last_stretch;
} finder;

typedef struct {
    const point *points[MOST_ANCESTORS]; /* the latest first */
    size_t count;
} branch;

static void set_answer(schedule *move, const point *p, int64_t value) {
    schedule_answer answer = {p->kind, p->number, value};
    if (value == p->usual)
        schedule_remove(move, &answer);
    else
        schedule_set(move, answer);
}

static void offer(finder *f, const schedule *move) {
    f->is_full = f->is_full || !f->take(move, f->data);
}

static void offer_answer(finder *f, const point *p, int64_t value) {
    schedule move = f->record->taken;
    set_answer(&move, p, value);
    offer(f, &move);
}

static fl_time rounded_down(fl_time time) {
    return time / FL_US(1) * FL_US(1);
}

/* The decisions on which only one of two times hangs. */
static void split(const record *r, int early, int late, branch *of_early, branch *of_late) {
    of_early->count = of_late->count = 0;
    while (early != late && of_early->count < MOST_ANCESTORS && of_late->count < MOST_ANCESTORS) {
        int *deeper = early > late ? &early : &late;
        branch *b = early > late ? of_early : of_late;
        b->points[b->count++] = point_at(r, *deeper);
        *deeper = point_at(r, *deeper)->parent;
    }
}

/* Offers to put all of the delay at one place: at the stall, or else at anything but. False if none has room.
 */
static bool delay_at_one(finder *f, const branch *b, fl_time delay, bool by_stall) {
    const point *earliest = NULL;
    size_t found = 0;
    for (size_t i = 0; i < b->count; i++) {
        const point *p = b->points[i];
        if ((p->kind == FL_DECIDE_STALL) != by_stall || p->answer + delay > record_most(f->record, p))
            continue;
        bool is_other_task = !earliest || earliest->next_turn != p->next_turn || earliest->kind != p->kind;
        earliest = p;
        if (is_other_task && found++ < NEAREST)
            offer_answer(f, p, rounded_down(p->answer + delay));
    }
    if (earliest)
        offer_answer(f, earliest, rounded_down(earliest->answer + delay));
    return found;
}

/* Takes time out of the later one's branch, and gives how much is still missing. */
static fl_time hasten(schedule *move, const branch *b, fl_time missing) {
    for (size_t i = 0; i < b->count && missing > 0; i++) {
        const point *p = b->points[i];
        fl_time answer = rounded_down(fl_later(p->answer - missing, record_least(p)));
        if (answer < p->answer)
            set_answer(move, p, answer);
        missing -= p->answer - answer;
    }
    return missing;
}

/* Adds noise task by task, and one delay of I/O. Gives how much is still missing. */
static fl_time spread(const record *r, schedule *move, const branch *b, fl_time missing) {
    int full_turn = NONE;
    bool has_delayed_io = false;
    for (size_t i = 0; i < b->count && missing > 0; i++) {
        const point *p = b->points[i];
        bool is_io = p->kind == FL_DECIDE_LATENCY;
        if (p->kind == FL_DECIDE_STALL || p->kind == FL_DECIDE_FIRST_OUTPUT ||
            (is_io ? has_delayed_io : record_turn_of_noise(p) == full_turn))
            continue;
        fl_time answer = fl_earlier(rounded_down(p->answer + missing + FL_US(1) - 1), record_most(r, p));
        if (answer > p->answer)
            set_answer(move, p, answer);
        missing -= fl_later(answer - p->answer, 0);
        has_delayed_io |= is_io;
        full_turn = is_io ? full_turn : record_turn_of_noise(p);
    }
    return missing;
}

static void stall_for_the_rest(finder *f, schedule *move, const branch *b, fl_time missing) {
    for (size_t i = 0; i < b->count; i++) {
        const point *p = b->points[i];
        if (p->kind == FL_DECIDE_STALL && p->answer + missing <= record_most(f->record, p)) {
            set_answer(move, p, rounded_down(p->answer + missing + FL_US(1) - 1));
            offer(f, move);
            return;
        }
    }
}

/* Offers ways to move the time that hangs on `early` by `gap` against the one that hangs on `late`. */
static void cross(finder *f, int early, int late, fl_time gap) {
    const record *r = f->record;
    branch ahead, behind;
    split(r, early, late, &ahead, &behind);
    f->compared += ahead.count + behind.count;
    gap += MARGIN;
    schedule move = r->taken;
    fl_time missing = hasten(&move, &behind, gap);
    if (missing <= 0)
        offer(f, &move);
    if (delay_at_one(f, &ahead, gap, false) || missing <= 0)
        return;
    bool can_stall = delay_at_one(f, &ahead, gap, true);
    missing = spread(r, &move, &ahead, missing);
    if (missing <= 0)
        offer(f, &move);
    else if (!can_stall)
        stall_for_the_rest(f, &move, &ahead, missing);
}

static bool are_in_line(const job *a, const job *b) {
    return a->task.source == FL_SOURCE_TIMER && b->task.source == FL_SOURCE_TIMER &&
           a->task.delay == b->task.delay && !a->task.repeats && !b->task.repeats;
}

static void find_stretches(finder *f) {
    const record *r = f->record;
    const job *previous = NULL;
    int turns = (int)r->turns->len, numbered = 0;
    for (int turn = 0; turn < turns; turn++) {
        const job *j = job_of_turn(r, turn);
        if (!j->has_effect)
            continue;
        f->last_stretch += previous && (!are_in_line(previous, j) || r->profile->phases.drains_per_batch);
        previous = j;
        while (numbered <= turn)
            f->stretches[numbered++] = f->last_stretch;
    }
    while (numbered <= turns)
        f->stretches[numbered++] = f->last_stretch + 1;
}

/* A job that never ran might, in another order. */
static const job *job_that_matters(const finder *f, const deadline *d) {
    const job *j = d->job == NONE ? NULL : job_at(f->record, d->job);
    return j && (j->has_effect || j->turn == NONE) ? j : NULL;
}

/* Between tasks the loop takes in all that is due. A post within a task lines up behind what is due, too. */
static bool is_look(const record *r, const point *p) {
    const job *posted = p->kind == FL_DECIDE_NOISE && p->subject != NONE ? job_at(r, p->subject) : NULL;
    bool lines_up = posted && !posted->task.delay && posted->task.source != FL_SOURCE_IMMEDIATE;
    return p->next_turn && (p->kind == FL_DECIDE_STALL || lines_up);
}

static bool is_rounded(const finder *f, const job *j) {
    return f->record->profile->phases.enabled && j->task.source == FL_SOURCE_TIMER;
}

static void delay_deadline(finder *f, const deadline *d, int late, fl_time time) {
    fl_time gap = time - d->time;
    if (is_rounded(f, job_at(f->record, d->job)))
        gap += FL_MS(1) - gap % FL_MS(1) - d->slack;
    cross(f, d->point, late, gap);
}

/* An interval that keeps to a grid is next due at the first beat after its start, however late that is. */
static void cross_with_beats(finder *f, const deadline *d, const job *j, int look) {
    if (!j->task.repeats || f->record->profile->timers.interval != FL_INTERVAL_ON_GRID)
        return;
    fl_time gap = d->time - point_at(f->record, look)->time;
    for (int beat = 0; beat < MOST_BEATS && gap < f->reach; beat++) {
        gap += j->task.delay;
        if (gap > 0)
            cross(f, look, d->point, gap);
    }
}

static void cross_with_looks(finder *f, const deadline *d, const job *j) {
    const record *r = f->record;
    int own = j->turn == NONE ? NONE : f->stretches[j->turn];
    bool has_passed = false;
    for (int i = d->first_point; i < (int)r->points->len && !f->is_full; i++, f->compared++) {
        const point *p = point_at(r, i);
        if (p->time - d->time > f->reach)
            break;
        if (!is_look(r, p) || d->time - p->time > f->reach ||
            (is_rounded(f, j) && p->kind != FL_DECIDE_STALL))
            continue;
        int stretch = f->stretches[p->next_turn];
        bool is_alone = stretch == own && p->kind == FL_DECIDE_STALL;
        if (p->time < d->time && !is_alone)
            cross(f, i, d->point, d->time - p->time);
        else if (p->time >= d->time && (stretch <= f->last_stretch || own == NONE) &&
                 (!is_alone || (!has_passed && own < f->last_stretch)))
            delay_deadline(f, d, i, p->time);
        if (p->next_turn == j->turn && p->kind == FL_DECIDE_STALL && f->last_stretch > 1)
            cross_with_beats(f, d, j, i);
        has_passed |= p->time >= d->time;
    }
}

static void cross_with_deadlines(finder *f, const deadline *d, const job *j) {
    const GArray *all = f->record->deadlines;
    for (guint i = 0; i < all->len && !f->is_full; i++, f->compared++) {
        const deadline *other = &g_array_index(all, deadline, i);
        const job *rival = job_that_matters(f, other);
        if (rival && rival != j && other->time >= d->time && other->time - d->time <= f->reach &&
            !are_in_line(j, rival))
            delay_deadline(f, d, other->point, other->time);
    }
}

/* Offers the phase that puts a vsync, or a tick of Node's clock, just before `time`. */
static void offer_phase(finder *f, fl_time time) {
    const point *phase = point_at(f->record, 0);
    fl_time before = time - MARGIN;
    fl_vsync_grid grid = {.period_ns = f->record->profile->phases.enabled ? 1e6 : f->record->grid.period_ns};
    fl_time answer = fl_vsync_time(&grid, fl_vsync_latest(&grid, before) + 1) - before;
    offer_answer(f, phase, fl_earlier(rounded_down(answer), record_most(f->record, phase)));
}

static bool depends_on_phase(const finder *f) {
    const record *r = f->record;
    fl_source source = r->profile->phases.enabled ? FL_SOURCE_TIMER : FL_SOURCE_RENDERING;
    for (guint i = 0; i < r->deadlines->len && f->last_stretch > 1; i++) {
        const job *j = job_that_matters(f, &g_array_index(r->deadlines, deadline, i));
        if (j && j->task.source == source)
            return true;
    }
    return false;
}

static void shift_phase(finder *f) {
    const record *r = f->record;
    for (int i = 0; i < (int)r->points->len && !f->is_full; i++) {
        const point *p = point_at(r, i);
        if (is_look(r, p) || (p->kind == FL_DECIDE_NOISE && p->subject != NONE && r->profile->phases.enabled))
            offer_phase(f, p->time);
    }
    for (guint i = 0; i < r->deadlines->len && !r->profile->phases.enabled; i++) {
        const deadline *d = &g_array_index(r->deadlines, deadline, i);
        if (d->point != NONE && job_that_matters(f, d))
            offer_phase(f, d->time);
    }
}

/* A choice cannot matter if nothing with an effect follows it, nor one about frames if no frame has any. */
static void choose_otherwise(finder *f) {
    const record *r = f->record;
    for (int i = 0; i < (int)r->points->len && !f->is_full; i++) {
        const point *p = point_at(r, i);
        bool is_about_frames = p->kind == FL_DECIDE_RENDER || p->kind == FL_DECIDE_CATCH_UP ||
                               (p->kind == FL_DECIDE_SOURCE && !r->profile->any_source);
        if (schedule_is_time(p->kind) || (is_about_frames && !r->frames_matter) ||
            f->stretches[p->next_turn - (p->kind == FL_DECIDE_RENDER)] > f->last_stretch)
            continue;
        for (int64_t answer = 0; answer <= p->most; answer++)
            if (answer != p->answer)
                offer_answer(f, p, answer);
    }
}

size_t moves_find(const record *r, move_taker *take, void *data) {
    int *stretches = g_new(int, r->turns->len + 1);
    finder f = {r, take, data, .reach = LONGEST_STALL + MOST_IO_DELAY + NOISY_TASKS * r->jitter,
                .stretches = stretches};
    find_stretches(&f);
    choose_otherwise(&f);
    if (depends_on_phase(&f))
        shift_phase(&f);
    for (guint i = 0; i < r->deadlines->len && !f.is_full; i++) {
        const deadline *d = &g_array_index(r->deadlines, deadline, i);
        const job *j = job_that_matters(&f, d);
        if (j) {
            cross_with_looks(&f, d, j);
            cross_with_deadlines(&f, d, j);
        }
    }
    g_free(stretches);
    return f.compared;
}
