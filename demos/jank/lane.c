#include "jank/lane.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A ball crosses its track in this time. Every length is a share of the viewport, so the page fills a screen.
 */
#define SWEEP FL_MS(1500)
#define TRACK_VW 90.0
/* The trail ends a little short of a whole sweep, which leaves a gap ahead of the ball. */
#define TRAIL (SWEEP * 19 / 20)

static double position_vw(fl_time time) {
    return TRACK_VW * (double)(time % SWEEP) / (double)SWEEP;
}

static fl_node *add_at(fl_node *parent, double left_vw, const char *declarations) {
    char left[32];
    snprintf(left, sizeof left, "%.4fvw", left_vw);
    fl_node *element = fl_node_add_element(parent, "div", declarations);
    fl_node_set_style(element, "position", "absolute");
    fl_node_set_style(element, "left", left);
    return element;
}

void fl_lane_build(lane *l, fl_node *parent, int top, const char *id, const char *title) {
    char place[32];
    snprintf(place, sizeof place, "%dvh", top);
    fl_node *card = add_at(parent, 2, "width: 96vw; height: 17vh; background: #1c222d; border-radius: 1.2vh");
    fl_node_set_style(card, "top", place);
    fl_node_set_text(add_at(card, 1.5, "top: 1.2vh; font-size: 3vh; font-weight: bold"), title);

    static const double columns_vw[LANE_COUNTS] = {1.5, 22, 46, 73};
    for (size_t i = 0; i < LANE_COUNTS; i++)
        l->counts[i] = add_at(card, columns_vw[i], "bottom: 0.9vh; font-size: 2.5vh");

    fl_node *track = add_at(card, 3, "top: 6vh");
    l->id = id;
    l->trail = add_at(track, 0, NULL);
    l->ball = add_at(track, 0,
                     "top: 0.9vh; margin-left: -2.3vh; width: 4.6vh; height: 4.6vh;"
                     "border-radius: 50%; background: white; transform: translateX(0)");
    fl_node_set_id(l->ball, id);
}

void fl_lane_release(lane *l) {
    free(l->marks.items);
}

void fl_lane_move(lane *l, fl_time time) {
    char transform[48];
    snprintf(transform, sizeof transform, "translateX(%.4fvw)", position_vw(time));
    fl_node_set_style(l->ball, "transform", transform);
    l->time = time;
}

/* Marks are made and dropped but never moved, so that the balls are the page's only animations. */
static fl_node *add_mark(lane *l, fl_time time, const char *declarations) {
    fl_node *element = add_at(l->trail, position_vw(time), declarations);
    return FL_PUSH(l->marks, (lane_mark){element, time}) ? element : NULL;
}

static bool mark_jump(lane *l, fl_time from, fl_time to) {
    from = fl_later(from, to - TRAIL);
    while (from < to) { /* in two parts where the ball wraps around */
        fl_time end = fl_earlier(to, from - from % SWEEP + SWEEP);
        char width[32];
        snprintf(width, sizeof width, "%.4fvw", TRACK_VW * (double)(end - from) / (double)SWEEP);
        fl_node *band =
            add_mark(l, from, "top: 2.2vh; margin-left: 0.25vw; height: 2vh; background: " JUMP_COLOR);
        if (!band)
            return false;
        fl_node_set_style(band, "width", width);
        from = end;
    }
    return true;
}

static void drop_marks_before(lane *l, fl_time time) {
    size_t old = 0;
    while (old < l->marks.count && l->marks.items[old].time < time)
        fl_node_remove(l->marks.items[old++].element);
    if (!old)
        return;
    l->marks.count -= old;
    memmove(l->marks.items, l->marks.items + old, l->marks.count * sizeof *l->marks.items);
}

bool fl_lane_note_present(lane *l, fl_time time, const fl_event *present, fl_time period) {
    if (l->was_shown && time == l->shown_time)
        return true;
    drop_marks_before(l, time - TRAIL);
    fl_time error = (time - l->shown_time) - (present->time - l->shown_at);
    bool held = l->was_shown && present->picture.vsync > l->shown_vsync + 1;
    bool jumped = l->was_shown && (error > period / 2 || time - l->shown_time > FL_MS(100) + period);
    bool marked = (!held || add_mark(l, l->shown_time,
                                     "top: -0.1vh; margin-left: -0.35vh; width: 1vh; height: 1vh;"
                                     "border-radius: 50%; background: " HELD_COLOR)) &&
                  (!jumped || mark_jump(l, l->shown_time, time)) &&
                  add_mark(l, time, "top: 1.4vh; width: 0.25vw; height: 3.6vh; background: " TICK_COLOR);
    l->was_shown = true;
    l->shown_time = time;
    l->shown_at = present->time;
    l->shown_vsync = present->picture.vsync;
    return marked;
}

static void show_count(fl_node *element, const char *label, uint64_t count, const char *color) {
    char text[64];
    snprintf(text, sizeof text, "%s %" PRIu64, label, count);
    fl_node_set_text(element, text);
    fl_node_set_style(element, "color", count ? color : QUIET_COLOR);
}

void fl_lane_show_counts(lane *l, const fl_metrics *metrics) {
    fl_animation_figures figures = {0};
    for (size_t i = 0; i < fl_metrics_animation_count(metrics); i++)
        if (strcmp(fl_metrics_animation(metrics, i).target + strlen("#"), l->id) == 0)
            figures = fl_metrics_animation(metrics, i);
    show_count(l->counts[0], "updates", figures.updates, QUIET_COLOR);
    show_count(l->counts[1], "never shown", figures.unseen, JUMP_COLOR);
    show_count(l->counts[2], "frames repeated", figures.repeated, HELD_COLOR);

    char text[64];
    snprintf(text, sizeof text, "animation error %.1f ms", fl_to_ms(figures.error_mean));
    fl_node_set_text(l->counts[3], text);
    fl_node_set_style(l->counts[3], "color", figures.error_mean >= FL_US(50) ? JUMP_COLOR : QUIET_COLOR);
}
