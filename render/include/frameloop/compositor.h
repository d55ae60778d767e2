/* The compositor turns a document's commits into presented frames and pixels.
 * fl_document_run() drives it. On the virtual clock it otherwise steps by itself. */
#ifndef FRAMELOOP_COMPOSITOR_H
#define FRAMELOOP_COMPOSITOR_H

#include "frameloop/document.h"

FL_BEGIN_API

typedef struct fl_compositor fl_compositor;

typedef struct {
    int x, y, width, height;
} fl_pixel_rect;

/* Good until the next raster. */
typedef struct {
    const uint8_t *data; /* 0x..RRGGBB words, in the machine's byte order */
    int width, height, stride;
    float scale;
    const fl_pixel_rect *damage; /* holds all that differs from the raster before */
    size_t damage_count;
} fl_pixels;

/* Owned by the document. */
fl_compositor *fl_document_compositor(const fl_document *document);

/* For a host that presents frames itself. From now on it must call fl_compositor_step(). `changed` is called,
 * from any thread, when fl_compositor_next_step() may have come nearer. NULL hands the stepping back. */
void fl_compositor_drive(fl_compositor *compositor, void (*changed)(void *data), void *data);

/* The rest belong to one thread, which need not be the page's. */

/* The vsync at which there is something new to show; FL_NEVER if there is none. */
fl_time fl_compositor_next_step(fl_compositor *compositor);
/* Shows the newest commit that was ready by the latest vsync. True if the picture changed. */
bool fl_compositor_step(fl_compositor *compositor, fl_time now);
/* Brings the pixels up to date with what is shown, drawing only what changed. */
fl_status fl_compositor_raster(fl_compositor *compositor, fl_pixels *pixels);

/* Rasters, and encodes the picture as PNG through `write`, which returns false on failure. */
typedef bool (*fl_writer)(const void *bytes, size_t size, void *data);
fl_status fl_compositor_write_png(fl_compositor *compositor, fl_writer write, void *data);

FL_END_API

#endif
