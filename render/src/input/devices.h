/* The state of the mouse, the keyboard and the focus, shared by the files of this folder. */
#ifndef FL_INPUT_DEVICES_H
#define FL_INPUT_DEVICES_H

#include "dom/document_state.h"
#include "frameloop/ui_event.h"
#include "input/input_state.h"

#include <pthread.h>

enum { FL_MOUSE_BUTTONS = 5 };

typedef struct {
    fl_input input;
    bool scrolls_late; /* a wheel turn that the page may still prevent */
} fl_waiting_input;

/* The element that one family of events last saw the mouse on. */
typedef struct {
    fl_node *element;
    bool stands_in; /* for a descendant that was removed, so it has had no `over` event */
} fl_crossing;

/* What has :hover or :active: an element with its ancestors, and the control of a label among them. */
typedef struct {
    fl_node *element;
    uint64_t labelled;
} fl_marked;

/* Nodes are either connected, which fl_input_note_removal() sees to, or named by their serials. */
typedef struct {
    fl_input last;
    bool is_known; /* it has been seen, at `last` */
    unsigned buttons;
    bool is_muted; /* `pointerdown` was prevented, so mouse events wait for the release */
    fl_marked hovered, active;
    fl_crossing pointer_events, mouse_events;
    uint64_t capture, pending_capture, slider;
    uint64_t pressed; /* what the last press was on, until any button is released */
    fl_input last_press;
    int clicks;
} fl_mouse;

struct fl_input_state {
    pthread_mutex_t lock; /* over the members down to the next blank line */
    FL_ARRAY(fl_waiting_input) waiting;
    size_t next, moves_in_a_row;
    GArray *wheel_areas; /* of fl_rect: where in the viewport such a listener may prevent scrolling */
    bool wheel_areas_are_stale;
    void (*record)(const fl_input *input, void *data);
    void *record_data;

    struct fl_playback *playback;
    GHashTable *wheel_listeners; /* from a target to its number of those that are not passive */

    fl_mouse mouse;
    bool hover_is_stale;

    fl_node *focused;
    uint64_t tab_start; /* where Tab goes on from when nothing has the focus */
    uint64_t space_on;  /* the element on which the space bar went down */
    FL_ARRAY(uint64_t) autofocus;
    bool autofocus_done;
    bool focus_follows_mouse;    /* a press came after the last key, so the focus needs no ring */
    FL_ARRAY(uint64_t) selected; /* the fields that get `select` in the next frame */

    GHashTable *radios;         /* from a name to a GPtrArray of those that are checked */
    const struct fl_busy *busy; /* activation.c's */
};

/* input.c */
/* Moves a state such as FL_STATE_HOVER from `*holder` and its ancestors to `element` and its own. */
void fl_move_state(fl_node **holder, fl_node *element, unsigned state);

enum { FL_BUBBLES = 1, FL_CANCELABLE = 2, FL_ORDINARY = FL_BUBBLES | FL_CANCELABLE };

/* False if the default action was prevented. A NULL node gets nothing. */
bool fl_fire_ui(fl_node *node, const char *type, unsigned flags, const fl_input *input, fl_ui_event detail);

static inline bool fl_input_has_place(const fl_input *input) {
    return input->type <= FL_INPUT_WHEEL;
}

/* playback.c */
void fl_playback_note_paint(fl_document *document);
void fl_playback_destroy(struct fl_playback *playback);

/* aim.c */
/* Works out the place of an input that has a target or is at the mouse. False if it is to be skipped. */
bool fl_aim(fl_document *document, fl_input *input);
/* The middle of what can be seen of an element, which may be NULL. Needs a clean layout. */
bool fl_middle_in_view(const fl_node *element, fl_point *middle);

/* hover.c */
/* Settles pointer capture, :hover and the events of entering and leaving for the mouse's last position. Gives
 * the element that its events now go to, which the caller releases; NULL if it is outside the page. */
fl_node *fl_route_mouse(fl_document *document, bool may_be_outside);
/* `state` is FL_STATE_HOVER or FL_STATE_ACTIVE. `element` may be NULL. */
void fl_set_mouse_state(fl_document *document, unsigned state, fl_node *element);
void fl_settle_capture(fl_document *document);
fl_node *fl_element_under(fl_document *document, const fl_input *input);
bool fl_hover_has_changed(fl_document *document);
void fl_mouse_note_removal(fl_mouse *mouse, fl_node *root);

/* wheel.c */
/* Any thread. Whether a listener may prevent this turn from scrolling. */
bool fl_wheel_must_wait(struct fl_input_state *state, const fl_input *wheel);
void fl_find_wheel_areas(fl_document *document);
void fl_dispatch_wheel(fl_document *document, const fl_input *input, bool scrolls_late);

/* mouse.c */
/* As in MouseEvent.buttons. */
unsigned fl_button_bit(int button);
void fl_dispatch_moves(fl_document *document, const fl_input *moves, size_t count);
void fl_dispatch_press(fl_document *document, const fl_input *input);
void fl_dispatch_release(fl_document *document, const fl_input *input);

/* key_names.c */
/* Fills in a missing `code`, and gives keyCode and location. */
fl_ui_event fl_identify_key(fl_input *input);

/* keys.c */
void fl_dispatch_key(fl_document *document, const fl_input *given);

static inline bool fl_is_key(const fl_input *input, const char *name) {
    return strcmp(input->key, name) == 0;
}

/* scroll_keys.c */
void fl_scroll_by_key(fl_document *document, const fl_input *input);

/* focus.c */
/* Gives the focus to the nearest element around `target` that can have it, or else to none. */
void fl_focus_by_press(fl_node *target);
void fl_focus_by_tab(fl_document *document, bool backwards);
bool fl_can_have_focus(const fl_node *element);
/* In a frame: takes the focus from an element that can no longer have it, and sees to `autofocus`. */
void fl_update_focus(fl_document *document);
void fl_focus_note_removal(struct fl_input_state *state, fl_node *root);

/* activation.c */
/* Fires `click`, with all that it does. `input` and `pointer` may be NULL. */
void fl_click(fl_node *element, const fl_input *input, const fl_ui_event *pointer);
bool fl_is_summary(const fl_node *element);

#endif
