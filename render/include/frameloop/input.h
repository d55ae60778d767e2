/* What a user does to a page, from a window or from a script of inputs. */
#ifndef FRAMELOOP_INPUT_H
#define FRAMELOOP_INPUT_H

#include "frameloop/base.h"

FL_BEGIN_API

typedef struct {
    float width, height; /* in CSS pixels */
    float scale;         /* device pixels to one CSS pixel */
} fl_viewport;

typedef enum {
    FL_INPUT_MOUSE_MOVE, /* outside the viewport, with no button down, the mouse has left the page */
    FL_INPUT_MOUSE_DOWN,
    FL_INPUT_MOUSE_UP,
    FL_INPUT_WHEEL,
    FL_INPUT_KEY_DOWN,
    FL_INPUT_KEY_UP,
    FL_INPUT_RESIZE,
    FL_INPUT_HIDE,
    FL_INPUT_SHOW,
} fl_input_type;

/* An element for input to aim at, which is looked for when the page gets that input. The mouse goes to the
 * middle of it, and a key gives it the focus. If there is none, a warning names `file` and `line`. */
typedef struct {
    const char *selector, *file;
    int line;
} fl_input_target;

typedef struct {
    fl_input_type type;
    fl_time time;           /* set when it is sent */
    float x, y;             /* mouse and wheel: in CSS pixels from the viewport's corner */
    float delta_x, delta_y; /* wheel: in CSS pixels; positive scrolls right and down */
    int button;             /* as MouseEvent.button: 0 is the main one */
    char key[24], code[24]; /* as KeyboardEvent's; an empty code is that of the key on a US keyboard */
    bool repeat, shift, control, alt, meta;
    bool is_at_mouse;              /* in the place of `x` and `y` */
    fl_viewport viewport;          /* resize */
    const fl_input_target *target; /* in the place of `x` and `y`; it must outlive the document */
} fl_input;

FL_END_API

#endif
