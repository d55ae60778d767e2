/* A film as a folder of PNG files. Use it through film.h. What fails says why, except for frames_add(). */
#ifndef CLI_FRAMES_H
#define CLI_FRAMES_H

#include "views/film_queue.h"

typedef struct frame_folder frame_folder;

bool frames_check(const char *path);
frame_folder *frames_open(const char *path);
/* The same surface again is the same picture. */
bool frames_add(frame_folder *folder, cairo_surface_t *picture);
uint64_t frames_bytes(const frame_folder *folder);
bool frames_end(frame_folder *folder);
bool frames_publish(frame_folder *folder);
/* Accepts NULL. */
void frames_close(frame_folder *folder);

#endif
