/* What the rest of the pipeline asks of animations: transitions, CSS animations and scripted ones alike. */
#ifndef FL_ANIMATION_TIMELINE_H
#define FL_ANIMATION_TIMELINE_H

#include "css/style.h"

#include <cairo.h>

bool fl_timeline_create(fl_document *document);
/* Before the tree is freed. */
void fl_timeline_destroy(fl_document *document);
/* At the start of every frame, before any of its steps. */
void fl_timeline_begin_frame(fl_document *document, fl_time timestamp);
/* The rendering step: updates animations, and sends their events. */
void fl_update_animations(fl_document *document);
/* Just before each paint step: animations that were waiting for a frame start. */
void fl_start_pending_animations(fl_document *document);

/* Before each update of styles: marks those that the passing of time has made stale since the last frame. */
void fl_timeline_sync(fl_document *document);

/* For the style stage, in this order, each time that it computes an element's style. */

/* Whether the next two have anything to do for it. */
bool fl_animations_concern(const fl_node *element, const fl_style *base);
/* A style change event: starts and cancels transitions and CSS animations. Both styles are without the
 * element's own animations; `before` is NULL if it was not rendered. Not called when only FL_DIRTY_ANIMATION
 * is set. `is_event` is false where only an ancestor's animation has changed it. */
void fl_animations_note_style(fl_node *element, const fl_style *before, const fl_style *after, bool is_event);
/* Replaces values of `style`, which is a copy of `base`, with animated ones.  */
void fl_animations_apply(fl_node *element, const fl_style *base, fl_style *style);

/* It is no longer rendered, which cancels its transitions and CSS animations. */
void fl_animations_drop(fl_node *element);
/* It is being freed. */
void fl_animations_release_node(fl_node *element);

/* For the compositor: an element's running animations of transform and opacity, as something that never
 * changes and that any thread may sample and release. When it changes, the element is marked
 * FL_DIRTY_COMPOSITE. */
typedef struct fl_motion fl_motion;

/* A new reference, or NULL if the element has none. It needs a clean layout. The element must then be a layer
 * and a stacking context of its own. */
fl_motion *fl_element_motion(fl_node *element);
void fl_motion_release(fl_motion *motion);
/* The element's fl_box_transform() and opacity at a time on the loop's clock. */
void fl_motion_sample(const fl_motion *motion, fl_time time, cairo_matrix_t *transform, float *opacity);
/* Its samples can differ only from the first of these times to the second, which may be FL_NEVER. */
void fl_motion_span(const fl_motion *motion, fl_time *start, fl_time *end);

#endif
