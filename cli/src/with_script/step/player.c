#include "with_script/step/player.h"

#include <frameloop/containers.h>

action action_of_key(const fl_input *key) {
    /* A presenter's remote control sends PageUp and PageDown. */
    static const struct {
        const char *key;
        action plain, shifted;
    } keys[] = {
        {"ArrowRight", ACTION_FORWARD, ACTION_FORWARD},
        {"PageDown", ACTION_FORWARD, ACTION_FORWARD},
        {"ArrowLeft", ACTION_BACK, ACTION_BACK},
        {"PageUp", ACTION_BACK, ACTION_BACK},
        {"ArrowDown", ACTION_TASK, ACTION_TASK},
        {"ArrowUp", ACTION_TASK_BACK, ACTION_TASK_BACK},
        {"f", ACTION_FRAME, ACTION_FRAME_BACK},
        {"Home", ACTION_START, ACTION_START},
        {"End", ACTION_END, ACTION_END},
        {" ", ACTION_PLAY, ACTION_PLAY},
        {"-", ACTION_SLOWER, ACTION_SLOWER},
        {"+", ACTION_FASTER, ACTION_FASTER},
        {"=", ACTION_FASTER, ACTION_FASTER},
        {"p", ACTION_ZOOM, ACTION_ZOOM},
        {"e", ACTION_ERROR, ACTION_ERROR},
        {"F5", ACTION_RELOAD, ACTION_RELOAD},
        {"q", ACTION_QUIT, ACTION_QUIT},
    };
    /* A layout that has no Latin letters still has their keys. */
    bool is_foreign = (guchar)key->key[0] >= 0x80 && g_str_has_prefix(key->code, "Key");
    const char *name = is_foreign ? key->code + strlen("Key") : key->key;
    for (size_t i = 0; i < FL_COUNT_OF(keys) && !key->control && !key->meta && !key->alt; i++)
        if (g_ascii_strcasecmp(keys[i].key, name) == 0)
            return key->shift ? keys[i].shifted : keys[i].plain;
    return ACTION_NONE;
}

void player_go(player *p, size_t stop) {
    size_t last = take_stop_count(p->take) - 1;
    p->stop = MIN(stop, last);
    p->is_playing &= p->stop < last;
    p->is_reloaded = false;
    memset(p->scrolls, 0, sizeof p->scrolls);
}

static double next_speed(double speed, bool faster) {
    static const double speeds[] = {0.25, 0.5, 1, 2, 4, 8, 15, 30, 60, 250, 1000};
    for (size_t i = 0; i < FL_COUNT_OF(speeds); i++) {
        double next = speeds[faster ? i : FL_COUNT_OF(speeds) - 1 - i];
        if (faster ? next > speed : next < speed)
            return next;
    }
    return speed;
}

static size_t destination(const player *p, action a) {
    switch (a) {
    case ACTION_FRAME_BACK:
    case ACTION_FRAME:
        if (!p->take->landmarks[LANDMARK_FRAME]->len)
            return p->stop;
        return take_find_landmark(p->take, LANDMARK_FRAME, p->stop, a == ACTION_FRAME);
    case ACTION_TASK_BACK:
    case ACTION_TASK:
        return take_find_landmark(p->take, LANDMARK_TASK, p->stop, a == ACTION_TASK);
    case ACTION_START:
        return 0;
    case ACTION_BACK:
        return p->stop - (p->stop > 0);
    case ACTION_FORWARD:
        return p->stop + 1;
    case ACTION_END:
        return SIZE_MAX;
    case ACTION_ERROR:
        return p->take->error ? p->take->error_stop : p->stop;
    default:
        return p->stop;
    }
}

void player_act(player *p, action a) {
    if (!p->take || a == ACTION_NONE)
        return;
    if (a == ACTION_SLOWER || a == ACTION_FASTER) {
        p->speed = next_speed(p->speed, a == ACTION_FASTER);
    } else if (a == ACTION_ZOOM) {
        p->is_zoomed = !p->is_zoomed && p->take->reel;
    } else if (a == ACTION_PLAY) {
        p->is_playing = !p->is_playing;
        player_go(p, p->stop + 1 == take_stop_count(p->take) ? 0 : p->stop);
    } else {
        p->is_playing = false;
        player_go(p, destination(p, a));
    }
}
