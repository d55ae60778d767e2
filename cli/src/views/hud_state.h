#ifndef CLI_HUD_STATE_H
#define CLI_HUD_STATE_H

#include "views/hud.h"
#include "views/hud_picture.h"

#include <frameloop/vsync.h>

enum { HUD_RECENT_VSYNCS = 1024 }; /* a second's worth, at any rate */
_Static_assert(HUD_RECENT_VSYNCS > (int)FL_MAX_HZ, "the frame rate is that of the last second");

/* Of one run. The cutter's lock guards the rest. */
typedef struct {
    column_cutter cutter;
    chart_column columns[2 * HUD_COLUMNS]; /* when it is full, the older half goes */
    size_t column_count;
    int64_t presented[HUD_RECENT_VSYNCS]; /* each such vsync, at its number modulo the size */
    int64_t rate_since;                   /* the first vsync at the present rate */
    uint64_t dropped;
    hud_line news;
    fl_time error_until;
    bool has_unseen_error;
    fl_time stall_start, stall_end; /* of the last that was injected; only the page's thread uses them */
} hud_record;

struct hud {
    fl_window *window;
    fl_loop *loop;
    hud_record record;
    void (*reload)(void *data);
    void *reload_data;

    fl_panel panel;
    bool is_shown;
    double chosen_hz;
    char *keys;

    hud_picture in_window, in_picture;
    uint8_t *joined; /* the page and the HUD */
    size_t joined_size;
    fl_pixel_rect all_of_joined;
};

/* hud_keys.c */
char *hud_list_keys(const hud *h);
bool hud_takes_key(const fl_input *key, void *data);
void hud_toggle(hud *h);

#endif
