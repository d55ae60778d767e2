/* The HUD: a strip below the page, in a window and with --hud in pictures. It outlives a reload. */
#ifndef CLI_HUD_H
#define CLI_HUD_H

#include "options.h"

#include <frameloop/window.h>

typedef struct hud hud;

/* `window` may be NULL. With `reload`, which is called on the main thread, the HUD has a key for that. */
hud *hud_create(const options *o, fl_window *window, void (*reload)(void *data), void *data);
/* Accepts NULL, and so does hud_detach(). */
void hud_destroy(hud *h);
/* For fl_window_options. */
int hud_first_height(const options *o, fl_viewport viewport);

/* Follows one run. Detach it whatever this gives, before the loop is destroyed. */
fl_status hud_attach(hud *h, fl_loop *loop);
void hud_detach(hud *h);

fl_panel *hud_panel(hud *h);
/* The rate that its key chose; 0 if none. */
double hud_chosen_hz(const hud *h);
/* Any thread, while it is attached. The first line of the text stands where the latest jank would. */
void hud_show_error(hud *h, const char *text);
/* A listener that brings a hidden HUD, `data`, back for an error. */
void hud_appear_for_error(const fl_shown *shown, void *data);

/* Replaces the page's pixels by those with the HUD below, which are good until the next call. */
fl_status hud_add_below(hud *h, fl_pixels *pixels);

#endif
