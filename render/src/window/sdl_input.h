/* From SDL's events to ours. */
#ifndef FL_WINDOW_SDL_INPUT_H
#define FL_WINDOW_SDL_INPUT_H

#include "frameloop/input.h"

#include <SDL.h>

typedef struct {
    int width, height;                   /* in SDL's window coordinates, which mouse events use too */
    int drawable_width, drawable_height; /* in device pixels */
    float chosen_scale;                  /* 0: one CSS pixel is one window coordinate */
} fl_window_size;

fl_viewport fl_window_size_viewport(const fl_window_size *size);

/* False for an event that means nothing to a page. */
bool fl_input_from_sdl(const SDL_Event *event, const fl_window_size *size, fl_input *input);

#endif
