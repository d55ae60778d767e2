/* A film: pixels in, and a folder of PNG files, a video or both out. Each is written whole or not at all. */
#ifndef CLI_FILM_H
#define CLI_FILM_H

#include "message.h"

#include <frameloop/compositor.h>

/* Without --duration a run may sleep for days. */
#define LONGEST_STILL FL_SECONDS(10)

typedef struct film film;

typedef struct {
    const char *folder, *video; /* --frames and --video; either may be NULL */
    double hz;                  /* pictures a second */
    fl_time longest_still;      /* a picture that stays for longer is cut to this; 0: none is */
} film_options;

/* Before anything runs: the folder will do, the video's format is known and ffmpeg is there. Else it says
 * what is wrong. */
bool film_check(const char *folder, const char *video);

/* After film_check(). NULL, having said what is wrong. The names must outlive the film. */
film *film_open(const film_options *chosen);

/* These pixels are on show from `time` on; NULL means those before. The film starts at its first pixels, and
 * repeats a picture until the time of the next. It copies them, and ignores their damage. A video has the
 * size of its first picture. False once the film takes no more; film_finish() says why. */
bool film_add(film *f, const fl_pixels *pixels, fl_time time);
int64_t film_length(const film *f); /* in pictures */
/* Of a run that is at `time`. Its `duration` is 0 if that is not known. */
void film_show_progress(const film *f, fl_time time, fl_time duration);

/* Puts the files in place, or says what went wrong. */
exit_code film_finish(film *f);
/* An unfinished film leaves nothing behind. Accepts NULL. */
void film_close(film *f);

#endif
