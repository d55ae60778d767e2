/* The events that input causes, clicks, focus and pointer capture. https://w3c.github.io/uievents/
 * https://w3c.github.io/pointerevents/ */
#ifndef FRAMELOOP_UI_EVENT_H
#define FRAMELOOP_UI_EVENT_H

#include "frameloop/dom.h"

FL_BEGIN_API

typedef enum {
    FL_UI_MOUSE,
    FL_UI_POINTER,
    FL_UI_CLICK, /* click, auxclick and contextmenu: pointer events with a mouse event's numbers */
    FL_UI_WHEEL,
    FL_UI_KEY,
    FL_UI_FOCUS,
    FL_UI_EDIT,
    FL_UI_VALUE, /* the `input` of a checkbox, a radio button or a range */
    FL_UI_SUBMIT,
} fl_ui_kind;

/* The `detail` of an FL_UI_EVENT. Positions, modifiers and the names of keys are in the event's `input`,
 * which is NULL for a click that a program made. */
typedef struct {
    fl_ui_kind kind;
    fl_node *related; /* where the mouse or the focus came from or goes to; a form's submitter */

    int button;       /* -1 in a pointer event in which none changed */
    unsigned buttons; /* as MouseEvent.buttons */
    int clicks;       /* in a row */
    bool is_button;   /* a mouse event that is about `button` */
    bool is_move;
    fl_point moved_from;
    const fl_input *coalesced; /* the moves that a `pointermove` stands for, oldest first */
    size_t coalesced_count;

    unsigned key_code, char_code, location;
    const char *input_type, *data; /* the second may be NULL */
} fl_ui_event;

/* As element.click(). */
void fl_node_click(fl_node *element);
/* Does what a click at `target` does, around a dispatch that is the caller's own. `dispatch` gives false if
 * the default action was prevented, and so does this. */
bool fl_node_activate(fl_node *target, bool bubbles, bool (*dispatch)(void *data), void *data);
/* offsetX and offsetY: a point of the viewport, from the corner of the element's padding box. */
fl_point fl_node_offset_of_point(fl_node *element, fl_point point);

/* NULL if no element has the focus. */
fl_node *fl_document_focused(const fl_document *document);
/* Does nothing to an element that cannot have the focus. */
void fl_node_focus(fl_node *element, bool scrolls_into_view);
void fl_node_blur(fl_node *element);
int fl_node_tab_index(const fl_node *element);

/* The mouse is the only pointer. */
#define FL_MOUSE_POINTER_ID 1

/* A capture needs a button to be down, and takes effect at the next mouse input. */
void fl_node_set_pointer_capture(fl_node *element, bool captured);
bool fl_node_has_pointer_capture(const fl_node *element);

FL_END_API

#endif
