#include "with_script/explore/moves.h"

enum { MOST_EXTREMES = 60, DRAWS_PER_POINT = 3, MOST_DRAWS = 120, MOST_CHANGES = 12, SCALES = 6 };

static size_t count_extremes(const record *usual) {
    return MIN(usual->points->len, MOST_EXTREMES);
}

size_t probes_count(const record *usual) {
    return count_extremes(usual) + MIN(usual->points->len * DRAWS_PER_POINT, MOST_DRAWS);
}

static int64_t highest(const record *usual, const point *p) {
    return schedule_is_time(p->kind) ? record_most(usual, p) : p->most;
}

/* Short delays decide as many races as long ones, so each halving of the range is as likely as the last. */
static void draw_answer(const record *usual, const point *p, GRand *dice, schedule *probe) {
    bool is_phase = p->kind == FL_DECIDE_VSYNC_PHASE || p->kind == FL_DECIDE_CLOCK_PHASE;
    int64_t unit = schedule_is_time(p->kind) ? FL_US(1) : 1;
    int64_t range = fl_earlier(highest(usual, p), LONGEST_ANSWER) / unit;
    if (schedule_is_time(p->kind) && !is_phase)
        range >>= g_rand_int_range(dice, 0, p->kind == FL_DECIDE_LATENCY ? 2 * SCALES : SCALES) / 2 * 2;
    schedule_set(probe,
                 (schedule_answer){p->kind, p->number, g_rand_int_range(dice, 0, (gint32)range + 1) * unit});
}

schedule probes_make(const record *usual, size_t index) {
    schedule probe = usual->taken;
    size_t extremes = count_extremes(usual), count = usual->points->len;
    if (index < extremes) {
        const point *p = point_at(usual, (int)(index * count / extremes));
        schedule_set(&probe, (schedule_answer){p->kind, p->number,
                                               p->usual == p->most ? p->least : highest(usual, p)});
        return probe;
    }
    g_autoptr(GRand) dice = g_rand_new_with_seed((guint32)index);
    bool may_stall = g_rand_boolean(dice);
    draw_answer(usual, point_at(usual, 0), dice, &probe); /* the phase */
    for (int changes = g_rand_int_range(dice, 0, MOST_CHANGES); changes > 0; changes--) {
        const point *p = point_at(usual, g_rand_int_range(dice, 0, (gint32)count));
        if (p->kind != FL_DECIDE_STALL || may_stall)
            draw_answer(usual, p, dice, &probe);
        may_stall &= p->kind != FL_DECIDE_STALL;
    }
    return probe;
}
