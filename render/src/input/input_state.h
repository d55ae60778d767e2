/* What the rest of the pipeline asks of input: the mouse, keys, focus and form controls. */
#ifndef FL_INPUT_INPUT_STATE_H
#define FL_INPUT_INPUT_STATE_H

#include "common/geometry.h"
#include "frameloop/controls.h"

bool fl_input_create(fl_document *document);
/* Before the tree is freed. */
void fl_input_destroy(fl_document *document);
/* The rendering step that dispatches mouse moves and wheel turns. */
void fl_input_dispatch_aligned(fl_document *document);
/* After a frame's paint: what is under a mouse that stands still may have changed. */
void fl_input_note_paint(fl_document *document);
/* A subtree is about to leave the document, and with it perhaps the focus or what the mouse is on. It fires
 * no event. */
void fl_input_note_removal(fl_node *root);
/* An element that has attributes has entered the document. */
void fl_input_note_insertion(fl_node *element);
/* A listener was added to any target, or removed. One for `wheel` may hold up scrolling. */
void fl_input_note_listener(fl_target *target, const fl_listener *listener, bool added);

typedef enum {
    FL_CONTROL_NONE,
    FL_CONTROL_TEXT,   /* an <input> of any type that is typed into, or a <textarea> */
    FL_CONTROL_BUTTON, /* an <input> that is a button. A <button> is an ordinary element */
    FL_CONTROL_CHECKBOX,
    FL_CONTROL_RADIO,
    FL_CONTROL_RANGE,
    FL_CONTROL_PROGRESS,
} fl_control_kind;

bool fl_is_link(const fl_node *element);
fl_control_kind fl_control_kind_of(const fl_node *element);
/* What a text field or a button shows as its FL_PSEUDO_VALUE; NULL for other elements. When it changes, the
 * element is marked FL_DIRTY_STYLE. `is_placeholder` may be NULL. */
const char *fl_control_text(fl_node *element, bool *is_placeholder);
/* Of a range. */
#define FL_THUMB_SIZE 16.0F
/* How full a range or a progress bar is, from 0 to 1; negative if that is unknown. A change marks
 * FL_DIRTY_PAINT. */
double fl_control_fraction(const fl_node *element);
/* Where the caret of the focused text field stands, in characters of fl_control_text(). A change marks
 * FL_DIRTY_PAINT. */
size_t fl_control_caret(const fl_node *element);

/* The tree calls these just after it changes any attribute of an <input>, a <textarea> or a <progress>, or
 * the children of a <textarea> (with a NULL name); when it clones one; and when it frees any node. */
void fl_control_note_change(fl_node *element, const char *attribute);
void fl_control_copy(const fl_node *from, fl_node *to);
void fl_control_release_node(fl_node *element);

#endif
