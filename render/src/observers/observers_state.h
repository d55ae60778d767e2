/* What a document's frames ask of ResizeObserver and IntersectionObserver. */
#ifndef FL_OBSERVERS_OBSERVERS_STATE_H
#define FL_OBSERVERS_OBSERVERS_STATE_H

#include "frameloop/document.h"

/* Before the tree is freed. `document->observers` is NULL until there is an observer. */
void fl_observers_destroy(fl_document *document);
/* Called whenever a box may have changed, moved or scrolled: asks for the steps below, if anything is
 * observed. */
void fl_observers_note_geometry(fl_document *document);
/* The two rendering steps. */
void fl_run_resize_observers(fl_document *document);
void fl_run_intersection_observers(fl_document *document);

/* For whoever else looks at where boxes are. They need a clean layout. */

fl_rect fl_border_box_in_viewport(const fl_node *node);
/* From the corner of the border box. */
fl_rect fl_content_box(const fl_node *node);
/* Clips a rectangle of the viewport by what clips the element, up to but not including `root`. False if they
 * do not even touch. */
bool fl_clip_within(const fl_node *element, const fl_node *root, fl_rect *rect);

#endif
