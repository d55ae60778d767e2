/* A film as mp4, webm or gif, by ffmpeg. Use it through film.h. What fails says why, except for video_add().
 */
#ifndef CLI_VIDEO_H
#define CLI_VIDEO_H

#include "views/film_queue.h"

typedef struct video video;

bool video_check(const char *path);
video *video_open(const char *path, double hz);
/* The same surface again is the same picture. */
bool video_add(video *v, cairo_surface_t *picture);
uint64_t video_bytes(const video *v);
bool video_end(video *v);
bool video_publish(video *v);
/* Accepts NULL. */
void video_close(video *v);

#endif
