/* The stepper's picture. It is a document of our own, built anew for each step. */
#ifndef CLI_STEP_BOARD_H
#define CLI_STEP_BOARD_H

#include "with_script/step/player.h"

/* The least room that it is laid out in. It is scaled to fit any other. */
enum { BOARD_WIDTH = 1280, BOARD_HEIGHT = 720 };

typedef struct board board;

/* Sizes and places are in the window's CSS pixels. */
fl_status board_create(fl_viewport size, board **created);
/* Accepts NULL. */
void board_destroy(board *b);
void board_resize(board *b, fl_viewport size);

/* The pixels are good until the next call. */
fl_status board_draw(board *b, player *p, fl_pixels *pixels);

/* That of the last picture. */
fl_document *board_document(const board *b);

typedef struct {
    action action;
    pane pane;
    double along; /* the scrub bar, from 0 to 1 */
} board_spot;

/* What the last picture has at a point. */
board_spot board_find(board *b, fl_point at);

#endif
