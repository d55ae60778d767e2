/* The runs of one program, each with another value of one option, and what they gave. */
#ifndef CLI_COMPARISON_H
#define CLI_COMPARISON_H

#include "with_script/compare/speedometer.h"
#include "with_script/program.h"
#include "with_script/transcript.h"

#include <jansson.h>

enum { MOST_RUNS = 16 };

typedef struct {
    const char *value; /* as it was typed */
    char *label;       /* such as "60 Hz" */
    options options;
    rig rig; /* while it runs */

    int code;
    transcript output;
    json_t *report;
    fl_frame_figures frames;
    GArray *animations;       /* of fl_animation_figures, which own their names */
    speedometer *speedometer; /* NULL with no page */
} trial;

/* One animation, through all the runs. */
typedef struct {
    const char *target;
    const fl_animation_figures *figures[MOST_RUNS]; /* NULL where it did not move */
    double speeds[MOST_RUNS];                       /* 0 where it could not be measured */
    const char *unit;                               /* NULL if it never could */
    bool depends_on_rate;
} compared_animation;

typedef struct {
    const options *options;
    program program;
    const char *varied; /* the option's name */
    char **values;
    trial trials[MOST_RUNS];
    size_t count;
    input_file played;
    GArray *animations; /* of compared_animation */
} comparison;

/* Those that give an exit code say what went wrong. */

/* plan.c: chooses the runs, and refuses what cannot be done before any of them starts. */
exit_code comparison_plan(comparison *c);
rig_needs comparison_needs(const comparison *c);

/* trial.c. Close a trial that was opened whatever that gave; what it gathered stays until its release. */
exit_code trial_open(comparison *c, trial *t);
void trial_play(const comparison *c, trial *t);
void trial_close(trial *t);
void trial_release(trial *t);

/* stage.c: plays the trials, one after another or in step, and makes the pictures that were asked for.
 * `count` is left at the number that ran, which is 0 if the command could not start. */
exit_code comparison_play(comparison *c);

/* animations.c */
void comparison_match_animations(comparison *c);

/* figures.c, outputs.c and json.c: to standard output. */
void comparison_print_figures(const comparison *c);
bool comparison_has_output(const comparison *c);
bool comparison_has_same_output(const comparison *c);
void comparison_print_outputs(const comparison *c);
exit_code comparison_print_json(const comparison *c);

#endif
