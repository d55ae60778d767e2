/* From SDL's events to ours. */
#ifndef FL_WINDOW_SDL_INPUT_H
#define FL_WINDOW_SDL_INPUT_H

#include "frameloop/window.h"

#include <SDL.h>
#include <glib.h>

typedef struct {
    int width, height;                   /* in SDL's window coordinates, which mouse events use too */
    int drawable_width, drawable_height; /* in device pixels */
    float chosen_scale;                  /* 0: one CSS pixel is one window coordinate */
    int panel_height;                    /* in CSS pixels; the page has what is above it */
} fl_window_size;

fl_viewport fl_window_size_viewport(const fl_window_size *size);

/* False for an event that means nothing to a page. */
bool fl_input_from_sdl(const SDL_Event *event, const fl_window_size *size, fl_input *input);

/* SDL tells the character that a key types in an event of its own, after the key's. */
typedef struct {
    fl_input_listener send; /* gets all input. The members after its data are zero at first */
    void *data;
    fl_input waiting; /* a key that went down, which such an event may follow */
    SDL_Scancode scancode;
    bool is_waiting;
    gunichar typed[SDL_NUM_SCANCODES]; /* by each key that is down, for its release; 0 if none */
} fl_sdl_keyboard;

/* Sends what an event means to the page. Call the second once there are no more events for now. */
void fl_send_sdl_event(fl_sdl_keyboard *keyboard, const SDL_Event *event, const fl_window_size *size);
void fl_flush_sdl_keyboard(fl_sdl_keyboard *keyboard);

#endif
