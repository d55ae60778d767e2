/* The scrub bar, and the buttons, each of which names its key. */
#include "with_script/step/parts.h"

/* Notches closer than this, on average, would only make a smear. */
enum { NOTCH_ROOM = 14 };

fl_node *draw_scrub_bar(fl_node *parent, const player *p, double width) {
    fl_node *bar = add_box(parent, "scrub"), *track = add_box(bar, "track");
    set_action(bar, ACTION_SCRUB);
    double stride = width / (double)MAX(take_stop_count(p->take) - 1, 1);
    add_box(track, "rail");
    set_pixels(add_box(track, "past"), "width", (double)p->stop * stride);
    for (landmark kind = 0; kind < LANDMARK_KINDS; kind++) {
        const GArray *marks = p->take->landmarks[kind];
        for (size_t i = 0; i < marks->len && marks->len < width / NOTCH_ROOM; i++)
            set_pixels(add_box(track, kind == LANDMARK_TASK ? "notch task" : "notch frame"), "left",
                       g_array_index(marks, uint32_t, i) * stride);
    }
    set_pixels(add_box(track, "knob"), "left", (double)p->stop * stride);
    return track;
}

static void add_button(fl_node *parent, action a, const char *label, const char *key, bool works) {
    fl_node *button = add_box(parent, !works ? "button off" : a == ACTION_FORWARD ? "button main" : "button");
    set_action(button, a);
    add_text(button, "", label);
    add_text(button, "key", key);
}

void draw_controls(fl_node *parent, const player *p) {
    fl_node *row = add_box(parent, "controls");
    bool has_past = p->stop > 0, has_future = p->stop + 1 < take_stop_count(p->take);
    bool has_frames = p->take->landmarks[LANDMARK_FRAME]->len, is_node = take_is_node(p->take);
    add_button(row, ACTION_START, "Start", "Home", has_past);
    add_button(row, ACTION_FRAME_BACK, is_node ? "Prev phase" : "Prev frame", "Shift+F",
               has_past && has_frames);
    add_button(row, ACTION_TASK_BACK, "Prev task", "↑", has_past);
    add_button(row, ACTION_BACK, "Back", "←", has_past);
    add_button(row, ACTION_FORWARD, "Step", "→", has_future);
    add_button(row, ACTION_TASK, "Next task", "↓", has_future);
    add_button(row, ACTION_FRAME, is_node ? "Next phase" : "Next frame", "F", has_future && has_frames);
    add_button(row, ACTION_END, "End", "End", has_future);
    add_format(row, "speed", "%g step%s/s", p->speed, p->speed == 1 ? "" : "s");
    add_button(row, ACTION_PLAY, p->is_playing ? "Pause" : "Play", "Space", true);
    add_button(row, ACTION_SLOWER, "Slower", "−", true);
    add_button(row, ACTION_FASTER, "Faster", "+", true);
    if (p->take->reel)
        add_button(row, ACTION_ZOOM, p->is_zoomed ? "Queues" : "Big page", "P", true);
    add_button(row, ACTION_QUIT, "Quit", "Q", true);
}
