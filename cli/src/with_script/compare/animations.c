/* Finds each animation in all the runs, and judges whether its speed follows the refresh rate. */
#include "with_script/compare/comparison.h"

#include <math.h>

/* Frame rates that are closer than this prove nothing, and nor do speeds. */
#define LEAST_RATE_RATIO 1.15
#define LEAST_SPEED_RATIO 1.1
/* A fixed step makes speed go as the frame rate to the power 1, and delta time to the power 0. */
#define LEAST_POWER 0.7

typedef struct {
    const mover *mover;
    const trial *trial;
} sighting;

static double speed_of(const mover *m, size_t index) {
    return m && index < m->tracks->len ? travel_speed(track_travel(mover_track(m, index))) : 0;
}

/* `slow` has the lower refresh rate. */
static bool follows_rate(sighting slow, sighting fast, size_t index) {
    double from = speed_of(slow.mover, index), to = speed_of(fast.mover, index);
    if (from == 0 || to == 0)
        return false;
    if (track_opens_at_other_pace(mover_track(slow.mover, index), mover_track(fast.mover, index),
                                  LEAST_SPEED_RATIO))
        return fmax(to / from, from / to) >= LEAST_SPEED_RATIO;
    /* One particle of many may have drawn another random speed in this run, so its family must agree. */
    double rates = fast.trial->frames.per_second / slow.trial->frames.per_second,
           least = pow(rates, LEAST_POWER);
    return rates >= LEAST_RATE_RATIO && to >= least * from &&
           mover_family_speed(fast.mover, index) >= least * mover_family_speed(slow.mover, index);
}

static bool is_slower(sighting a, sighting b) {
    return a.trial->options.loop.refresh_hz < b.trial->options.loop.refresh_hz;
}

static bool depends_on_rate(const sighting *seen, size_t count, size_t index) {
    for (size_t a = 0; a < count; a++)
        for (size_t b = 0; b < count; b++)
            if (is_slower(seen[a], seen[b]) && follows_rate(seen[a], seen[b], index))
                return true;
    return false;
}

/* Shapes that keep coming and going cannot be followed one by one. But a canvas gives itself away if it goes
 * through the very same pictures at two rates, in less time at the higher. */
static void judge_by_pictures(const sighting *seen, size_t count, compared_animation *animation) {
    for (size_t a = 0; a < count; a++) {
        double from = mover_picture_rate(seen[a].mover);
        for (size_t b = 0; b < count && seen[a].mover && from > 0; b++)
            animation->depends_on_rate |= seen[b].mover && is_slower(seen[a], seen[b]) &&
                                          mover_picture_rate(seen[b].mover) >= LEAST_RATE_RATIO * from &&
                                          seen[a].mover->pictures.all == seen[b].mover->pictures.all;
    }
    for (size_t i = 0; i < count && animation->depends_on_rate; i++) {
        animation->speeds[i] = mover_picture_rate(seen[i].mover);
        animation->unit = "steps/s";
    }
}

/* The track that stands for the animation is the one that went furthest, among those at fault if any is. */
static void measure(const comparison *c, compared_animation *animation) {
    sighting seen[MOST_RUNS] = {0};
    size_t tracks = 0, chosen = 0;
    for (size_t i = 0; i < c->count; i++) {
        const fl_animation_figures *figures = animation->figures[i];
        seen[i] = (sighting){figures ? speedometer_find(c->trials[i].speedometer, figures->key) : NULL,
                             &c->trials[i]};
        tracks = MAX(tracks, seen[i].mover ? seen[i].mover->tracks->len : 0);
    }
    double furthest = 0;
    for (size_t index = 0; index < tracks; index++) {
        double distance = 0;
        for (size_t i = 0; i < c->count; i++)
            if (seen[i].mover && index < seen[i].mover->tracks->len)
                distance += track_travel(mover_track(seen[i].mover, index)).distance;
        bool depends = distance > 0 && depends_on_rate(seen, c->count, index);
        if (depends != animation->depends_on_rate ? depends : distance > furthest) {
            animation->depends_on_rate = depends;
            animation->unit = track_unit(index);
            furthest = distance;
            chosen = index;
        }
    }
    for (size_t i = 0; i < c->count; i++)
        animation->speeds[i] = speed_of(seen[i].mover, chosen);
    if (!animation->depends_on_rate)
        judge_by_pictures(seen, c->count, animation);
}

/* Several elements may have one name. The first of them in one run is the first in the others. */
static void add_run(comparison *c, size_t run, GHashTable *places) {
    g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
    const GArray *animations = c->trials[run].animations;
    for (size_t i = 0; i < animations->len; i++) {
        const fl_animation_figures *figures = &g_array_index(animations, fl_animation_figures, i);
        size_t number = GPOINTER_TO_SIZE(g_hash_table_lookup(counts, figures->target)) + 1;
        g_hash_table_insert(counts, (char *)figures->target, GSIZE_TO_POINTER(number));
        g_autofree char *key = g_strdup_printf("%zu %s", number, figures->target);
        size_t place = GPOINTER_TO_SIZE(g_hash_table_lookup(places, key));
        if (!place) {
            g_array_append_vals(c->animations, &(compared_animation){.target = figures->target}, 1);
            place = c->animations->len;
            g_hash_table_insert(places, g_steal_pointer(&key), GSIZE_TO_POINTER(place));
        }
        g_array_index(c->animations, compared_animation, place - 1).figures[run] = figures;
    }
}

void comparison_match_animations(comparison *c) {
    g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    c->animations = g_array_new(false, false, sizeof(compared_animation));
    for (size_t run = 0; run < c->count; run++)
        add_run(c, run, places);
    for (size_t i = 0; i < c->animations->len; i++)
        measure(c, &g_array_index(c->animations, compared_animation, i));
}
