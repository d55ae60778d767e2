/* The speed of one moving value, such as a position, from its samples at each frame. Memory is constant. */
#ifndef CLI_COMPARE_TRACK_H
#define CLI_COMPARE_TRACK_H

#include <frameloop/document.h>

/* Stretches of a motion. Each counts by its length, so the long tail of an easing weighs little. */
typedef struct {
    double distance, distance_times_speed;
} travel;

/* All zero is one with no sample yet. */
typedef struct {
    fl_point at, velocity;
    fl_time changed_at;
    bool has_sample;
    unsigned streak; /* steps in a row, each like the one before */
    double stretch_distance, stretch_seconds;
    travel unproven, proven; /* of a streak that is still short, and of all those that were not */
    uint64_t steps, smooth_steps;
    uint64_t opening;     /* a digest of the values that it first went through */
    fl_time opening_time; /* from the first of those to the last */
} track;

/* `period` is that of the display: a step out of a rest took that long. */
void track_sample(track *t, fl_point at, fl_time time, fl_time period);
/* Zero unless most of its steps made a smooth motion. Jumps, turns and rests are left out. */
travel track_travel(const track *t);
/* Units a second; 0 if it went nowhere. */
double travel_speed(travel t);
void travel_add(travel *sum, travel more);
/* Whether both went through the very same values at first, frame for frame, in times that differ by `ratio`.
 */
bool track_opens_at_other_pace(const track *a, const track *b, double ratio);
uint64_t digest_point(uint64_t digest, fl_point point);

#endif
