/* The pixels of a <canvas> or an <img>, as the rest of the pipeline sees them. */
#ifndef FL_CANVAS_PICTURE_H
#define FL_CANVAS_PICTURE_H

#include "common/geometry.h"
#include "frameloop/canvas.h"

/* fl_picture_size() is in CSS pixels. When it changes, the element is marked FL_DIRTY_LAYOUT. */

/* A new reference to an image surface that will never change, so that any thread may read it; NULL if there
 * is nothing to draw. When there is a newer one, the element is marked FL_DIRTY_PAINT. */
cairo_surface_t *fl_picture_snapshot(fl_node *element);
/* Of a snapshot, in its pixels. It may say no for a part that is. */
bool fl_picture_is_blank_in(cairo_surface_t *surface, fl_rect area);

/* The tree calls this just after setting or removing any attribute of a <canvas> or an <img>, even to the
 * same value. */
void fl_picture_note_attribute(fl_node *element, const char *name);
/* It is being freed. */
void fl_picture_release_node(fl_node *element);

#endif
