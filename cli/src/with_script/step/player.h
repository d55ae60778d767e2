/* Where the user stands in a take, and what each key and button does. */
#ifndef CLI_STEP_PLAYER_H
#define CLI_STEP_PLAYER_H

#include "with_script/step/take.h"

#define USUAL_SPEED 1.0

typedef enum {
    ACTION_NONE,
    ACTION_START,
    ACTION_FRAME_BACK,
    ACTION_TASK_BACK,
    ACTION_BACK,
    ACTION_PLAY,
    ACTION_FORWARD,
    ACTION_TASK,
    ACTION_FRAME,
    ACTION_END,
    ACTION_SLOWER,
    ACTION_FASTER,
    ACTION_ZOOM,
    ACTION_ERROR,
    ACTION_RELOAD,
    ACTION_QUIT,
    ACTION_SCRUB,
} action;

/* The parts of the window that scroll. */
typedef enum {
    PANE_NONE,
    PANE_SOURCE,
    PANE_CONSOLE,
    PANE_STACK,
    PANE_TICKS,
    PANE_MICROTASKS,
    PANE_TASKS,
    PANE_WAITING,
    PANE_FRAME_CALLBACKS,
    PANE_IDLE_CALLBACKS,
    PANE_COUNT
} pane;

typedef struct {
    const take *take;    /* NULL while there is no run to show */
    const char *name;    /* of the file */
    const char *problem; /* why there is none; NULL while it is being recorded */
    size_t stop;
    double speed; /* steps a second */
    bool is_playing, is_zoomed, is_reloaded;
    bool has_controls;        /* false in an exported picture */
    long scrolls[PANE_COUNT]; /* rows by which the wheel has moved each; drawing keeps them in range */
} player;

action action_of_key(const fl_input *key);
/* Ignores those that are the window's business. */
void player_act(player *p, action a);
void player_go(player *p, size_t stop);

#endif
