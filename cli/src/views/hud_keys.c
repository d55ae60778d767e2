/* The HUD's keys. They are function keys, so that a page keeps all that it could want for typing or play. */
#include "views/hud_state.h"

#include <frameloop/frame.h>

#define STALL FL_MS(200)

void hud_toggle(hud *h) {
    h->is_shown = !h->is_shown;
    int height = hud_picture_height(fl_window_viewport(h->window).width, true);
    fl_window_set_panel_height(h->window, h->is_shown ? height : 0, true);
}

static void toggle_pause(hud *h) {
    h->panel.is_paused = !h->panel.is_paused;
    h->panel.steps = 0;
}

static void step(hud *h) {
    h->panel.steps += h->panel.is_paused;
    h->panel.is_paused = true;
}

static void slow_down(hud *h) {
    double speed = h->panel.speed;
    h->panel.speed = speed > 0.25 ? speed / 2 : speed > 0.1 ? 0.1 : 1;
}

static void reload(hud *h) {
    h->reload(h->reload_data);
}

static void change_rate(hud *h) {
    static const double rates[] = {30, 60, 120, 144};
    fl_vsync_grid grid = fl_loop_vsync(h->loop);
    size_t next = 0;
    while (next < G_N_ELEMENTS(rates) && rates[next] < fl_vsync_hz(&grid) * 1.01)
        next++;
    h->chosen_hz = rates[next % G_N_ELEMENTS(rates)];
    fl_loop_set_refresh_rate(h->loop, h->chosen_hz);
}

static void block(fl_loop *loop, void *data) {
    hud_record *record = data;
    record->stall_start = fl_loop_now(loop);
    fl_work(loop, STALL);
    record->stall_end = fl_loop_now(loop);
}

static void stall(hud *h) {
    fl_post_from_thread(h->loop, FL_SOURCE_MESSAGE, block, &h->record);
}

static const struct {
    const char *key, *label;
    void (*act)(hud *h);
    bool repeats;
} keys[] = {
    {"F1", "hide", hud_toggle, false}, {"F2", "pause", toggle_pause, false},
    {"F3", "step", step, true},        {"F4", "slow down", slow_down, false},
    {"F5", "reload", reload, false},   {"F6", "refresh rate", change_rate, false},
    {"F7", "stall", stall, false},
};

static bool has_key(const hud *h, size_t index) {
    return keys[index].act != reload || h->reload;
}

char *hud_list_keys(const hud *h) {
    GString *list = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        if (has_key(h, i))
            g_string_append_printf(list, "%s%s %s", i ? "   ·   " : "", keys[i].key, keys[i].label);
    return g_string_free(list, false);
}

bool hud_takes_key(const fl_input *key, void *data) {
    hud *h = data;
    if (key->shift || key->control || key->alt || key->meta)
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        if (!has_key(h, i) || strcmp(key->key, keys[i].key) != 0)
            continue;
        if (key->type == FL_INPUT_KEY_DOWN && (!key->repeat || keys[i].repeats))
            keys[i].act(h);
        return true;
    }
    return false;
}
