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

#endif
