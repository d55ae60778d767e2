#include "with_script/compare/track.h"

#include "with_script/hash.h"

#include <math.h>
#include <string.h>

/* A value that stays for this long was at rest, and not moving slowly. */
#define REST FL_MS(250)
/* How far a step's velocity may be from the last one's, as a share of the greater. Rounding to pixels, or a
 * timer that beats against the display, makes it half. A bounce or a wrap makes it more than the whole. */
#define LIKENESS 0.6
/* Over this distance, rounding to whole pixels hardly changes a speed. */
#define STRETCH 8
enum { SHORTEST_STREAK = 3, OPENING_STEPS = 6 };

void travel_add(travel *sum, travel more) {
    sum->distance += more.distance;
    sum->distance_times_speed += more.distance_times_speed;
}

double travel_speed(travel t) {
    return t.distance > 0 ? t.distance_times_speed / t.distance : 0;
}

static void end_stretch(track *t) {
    double distance = t->stretch_distance;
    if (t->stretch_seconds > 0)
        travel_add(&t->unproven, (travel){distance, distance * distance / t->stretch_seconds});
    t->stretch_distance = t->stretch_seconds = 0;
}

static void end_streak(track *t) {
    end_stretch(t);
    if (t->streak >= SHORTEST_STREAK) {
        travel_add(&t->proven, t->unproven);
        t->smooth_steps += t->streak;
    }
    t->unproven = (travel){0};
    t->streak = 0;
}

static bool is_like(fl_point a, fl_point b) {
    return hypotf(a.x - b.x, a.y - b.y) <= LIKENESS * fmaxf(hypotf(a.x, a.y), hypotf(b.x, b.y));
}

uint64_t digest_point(uint64_t digest, fl_point point) {
    uint64_t bits;
    _Static_assert(sizeof bits == sizeof point, "a point is one word");
    memcpy(&bits, &point, sizeof bits);
    return hash_number(digest, bits);
}

static void take_step(track *t, fl_point at, fl_time taken, fl_time period) {
    bool has_rested = taken > fl_later(REST, period * 3 / 2);
    float seconds = (float)(fl_to_ms(has_rested || taken <= 0 ? period : taken) / 1000);
    fl_point step = {at.x - t->at.x, at.y - t->at.y}, velocity = {step.x / seconds, step.y / seconds};
    if (has_rested || !is_like(velocity, t->velocity))
        end_streak(t);
    if (t->steps < OPENING_STEPS) {
        t->opening = digest_point(t->opening, at);
        t->opening_time += t->steps && !has_rested ? taken : 0;
    }
    t->steps++;
    t->velocity = velocity;
    t->streak++;
    t->stretch_distance += hypotf(step.x, step.y);
    t->stretch_seconds += seconds;
    if (t->stretch_distance >= STRETCH)
        end_stretch(t);
}

void track_sample(track *t, fl_point at, fl_time time, fl_time period) {
    const float farthest = 1e12F; /* so that no velocity overflows */
    if (!(fabsf(at.x) < farthest && fabsf(at.y) < farthest) ||
        (t->has_sample && at.x == t->at.x && at.y == t->at.y))
        return;
    if (t->has_sample)
        take_step(t, at, time - t->changed_at, period);
    t->at = at;
    t->changed_at = time;
    t->has_sample = true;
}

travel track_travel(const track *t) {
    track ended = *t;
    end_streak(&ended);
    bool is_smooth = 2 * ended.smooth_steps > ended.steps && ended.proven.distance >= STRETCH;
    return is_smooth ? ended.proven : (travel){0};
}

bool track_opens_at_other_pace(const track *a, const track *b, double ratio) {
    return a->steps >= OPENING_STEPS && b->steps >= OPENING_STEPS && a->opening == b->opening &&
           (double)fl_later(a->opening_time, b->opening_time) >
               ratio * (double)fl_earlier(a->opening_time, b->opening_time);
}
