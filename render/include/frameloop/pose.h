/* Where the things that a page animates are, for a reader that measures how fast they move.
 * Nothing here lays out, costs time or changes the page. */
#ifndef FRAMELOOP_POSE_H
#define FRAMELOOP_POSE_H

#include "frameloop/document.h"

FL_BEGIN_API

/* An element's own part in how it looks. Its ancestors' movements and scrolling are left out. */
typedef struct {
    fl_point corner; /* in its container, shifted as far as its transform takes its centre */
    fl_point size, scale;
    float degrees, opacity;
} fl_pose;

/* As of the last style and layout. `target` is that of an FL_EVENT_UPDATE. False if it has no box. */
bool fl_document_pose(const fl_document *document, uint64_t target, fl_pose *pose);

/* Hears of each shape, image and text that is drawn on a canvas, by two of its points in the canvas's pixels.
 */
typedef void (*fl_drawing_watcher)(uint64_t target, fl_point first, fl_point last, void *data);
/* A document has one at most. NULL removes it. */
void fl_document_watch_drawing(fl_document *document, fl_drawing_watcher watcher, void *data);

FL_END_API

#endif
