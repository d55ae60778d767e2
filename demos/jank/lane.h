/* How one lane of the jank demo looks: its ball, the trail of what was presented, and its counts. */
#ifndef JANK_LANE_H
#define JANK_LANE_H

#include <frameloop/document.h>
#include <frameloop/event.h>
#include <frameloop/metrics.h>

/* From the Okabe-Ito palette, which the colour-blind can tell apart. Marks differ in shape as well. */
#define JUMP_COLOR "#e69f00"
#define HELD_COLOR "#56b4e9"
#define TICK_COLOR "#d7dce4"
#define QUIET_COLOR "#98a2b3"

typedef struct {
    fl_node *element;
    fl_time time;
} lane_mark;

enum { LANE_COUNTS = 4 };

typedef struct {
    const char *id;
    fl_node *ball, *trail, *counts[LANE_COUNTS];
    fl_time time; /* of the ball's last update */

    FL_ARRAY(lane_mark) marks; /* oldest first */
    bool was_shown;
    fl_time shown_time, shown_at;
    int64_t shown_vsync;
} lane;

/* `top` is in hundredths of the viewport's height. */
void fl_lane_build(lane *l, fl_node *parent, int top, const char *id, const char *title);
void fl_lane_release(lane *l);

/* Puts the ball where it belongs at `time`. */
void fl_lane_move(lane *l, fl_time time);
/* Adds to the trail that `present` showed the ball as it was at `time`. False when memory runs out. */
bool fl_lane_note_present(lane *l, fl_time time, const fl_event *present, fl_time period);
void fl_lane_show_counts(lane *l, const fl_metrics *metrics);

#endif
