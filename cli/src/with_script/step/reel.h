/* The pictures that a page showed during a run, in bounded memory. */
#ifndef CLI_STEP_REEL_H
#define CLI_STEP_REEL_H

#include <frameloop/compositor.h>

#include <cairo.h>

#define REEL_BUDGET ((size_t)128 << 20)

typedef struct reel reel;

/* Each change is kept until half of `budget` bytes are used, and from then on fewer and fewer. */
reel *reel_create(size_t budget);
/* Accepts NULL. */
void reel_destroy(reel *r);

/* What is on screen from `time` on. Call it for every raster, since it relies on their damage. */
void reel_add(reel *r, const fl_pixels *pixels, fl_time time);
/* The same for the last picture, which is always kept. */
void reel_end(reel *r, const fl_pixels *pixels, fl_time time);
/* Whether it only ever showed one flat colour. */
bool reel_is_blank(const reel *r);
size_t reel_bytes(const reel *r);

typedef struct {
    size_t index;
    fl_time since;
    bool is_outdated; /* the page had changed again, but that picture was not kept */
    int width, height;
    int used_width, used_height; /* the corner outside which nothing was ever drawn */
    float scale;
} reel_still;

/* The reel must have a picture. */
reel_still reel_find(const reel *r, fl_time time);
/* Destroy it. It has no data if memory ran out. */
cairo_surface_t *reel_develop(const reel *r, size_t index);

#endif
