/* What paint leaves on a node, and what the rest of the pipeline asks of painting, committing and scrolling.
 */
#ifndef FL_PAINT_PAINT_STATE_H
#define FL_PAINT_PAINT_STATE_H

#include "frameloop/document.h"

/* All zero at first. */
typedef struct {
    struct fl_layer *layer;
    struct fl_slices *slices; /* of a long text; or NULL */
    uint32_t text_count;      /* of its children that are texts with a layer */
    uint64_t passed_on;       /* a digest of what its descendants' layers depend on */
    uint64_t recordings;      /* how often its drawing has been made */
    bool is_current; /* of a text: neither its fragments nor its parent's look have changed since its layer */
    bool is_scrolled;                      /* it is in the scroller's list of such nodes */
    bool awaits_scroll, awaits_scroll_end; /* those events */
} fl_paint_state;

/* The style stage marks FL_DIRTY_COMPOSITE for a change of transform or opacity, and FL_DIRTY_PAINT for other
 * looks. Paint finds out by itself when that makes or ends a layer or a stacking context. */
void fl_update_paint(fl_document *document);
/* The fragments of a text have changed, or else how they look. */
void fl_paint_note_text(fl_node *text, bool is_restyled);
/* The element has been hovered, pressed, focused or checked, or no longer is. */
void fl_paint_note_state(fl_node *element);
/* The node is no longer rendered. */
void fl_paint_drop(fl_node *node);
/* The rendering step that hands the painted layers to the compositor. */
void fl_commit(fl_document *document);

bool fl_scroller_create(fl_document *document);
void fl_scroller_destroy(fl_document *document);
/* After layout: brings scroll offsets back into range. */
void fl_clamp_scrolls(fl_document *document);
/* The rendering step that fires `scroll` events. */
void fl_run_scroll_steps(fl_document *document);
/* Any thread. The compositor scrolls what is under that point of the viewport, whatever the page is doing. */
void fl_scroll_by_wheel(fl_document *document, float x, float y, float delta_x, float delta_y);
/* Takes in the offsets that the compositor has scrolled to, and asks for their `scroll` events. */
void fl_follow_compositor(fl_document *document);

#endif
