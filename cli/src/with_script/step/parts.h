/* What the parts of the board share. The user's text only ever becomes a text node, through add_text(). */
#ifndef CLI_STEP_PARTS_H
#define CLI_STEP_PARTS_H

#include "with_script/step/player.h"

extern const char board_style[];

fl_node *add_box(fl_node *parent, const char *classes);
/* A box that holds the start of `text`, with its control characters spelled out. */
fl_node *add_text(fl_node *parent, const char *classes, const char *text);
fl_node *add_format(fl_node *parent, const char *classes, const char *format, ...) G_GNUC_PRINTF(3, 4);
void set_pixels(fl_node *element, const char *property, double pixels);
/* For board_find(). */
void set_action(fl_node *element, action a);

/* A framed part with a title. Its body has its size before anything is put in it. */
typedef struct {
    fl_node *frame, *title, *body;
    long *scroll;
    fl_rect room; /* of the body */
} panel;

/* Moves the panel's scroll into a range, and gives it. */
long panel_scroll(const panel *in, long least, long most);

void draw_source(const panel *in, const moment *m);
void draw_console(const panel *in, const moment *m);
void draw_stack(const panel *in, const moment *m);
void draw_queue(const panel *in, const moment *m, pane which);
/* With `is_whole`, also what lies outside the corner that the page uses. */
void draw_page(const panel *in, const moment *m, bool is_whole);
void draw_diagram(fl_node *parent, const moment *m);
void draw_controls(fl_node *parent, const player *p);
/* It gives the track, whose two ends are the first and the last stop. */
fl_node *draw_scrub_bar(fl_node *parent, const player *p, double width);

#endif
