/* The command line. One table in options.c gives the parser, its messages and the help. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "schedule.h"

#include <frameloop/input.h>
#include <frameloop/loop.h>

typedef enum {
    COMMAND_DEMO = 1 << 0,
    COMMAND_RUN = 1 << 1,
    COMMAND_COMPARE = 1 << 2,
    COMMAND_EXPLAIN = 1 << 3,
    COMMAND_STEP = 1 << 4,
    COMMAND_EXPLORE = 1 << 5,
    ALL_COMMANDS = ~0,
    WITH_PICTURES = ~COMMAND_EXPLORE,
    ONE_RUN = COMMAND_DEMO | COMMAND_RUN | COMMAND_EXPLAIN
} command_bit;

typedef enum { DISPLAY_DEFAULT, DISPLAY_WINDOW, DISPLAY_HEADLESS } display_choice;

enum { MOST_BUDGETS = 256, MOST_OUTPUT_FILES = 7 };

/* Zero means "not given". */
typedef struct {
    const char *command, *operand;
    const char *bundled; /* the text of a demo's page, which the operand then only names */
    bool source;
    bool help, version, list, json;
    display_choice display;
    bool has_clock;
    fl_loop_options loop;
    fl_viewport viewport;
    fl_time duration, task_limit;
    uint64_t seed;
    schedule schedule; /* its profile is NULL if none was given */
    bool has_jitter;
    fl_time jitter;
    double effort;
    const char *root, *input, *record_input, *report, *screenshot;
    bool hud, no_hud;
    const char *timeline, *trace, *frames, *video;
    size_t step;  /* from 1 */
    double speed; /* steps a second */
    const char *budgets[MOST_BUDGETS];
    size_t budget_count;
    uint64_t given;        /* a bit for each row of the table */
    const char *texts[64]; /* by row: the last value, as it was typed */
} options;

/* These two say what is wrong and give false. */
bool options_parse(int argc, char **argv, options *parsed);
bool options_suit(const options *parsed, command_bit command);

/* The files and the folder that it is to write. Gives their number. */
size_t options_output_files(const options *o, const char *files[MOST_OUTPUT_FILES]);

/* For compare, which takes lists. The value of an option as it was typed; NULL if it was not given. */
const char *options_text(const options *parsed, const char *name);
/* Gives an option one value of a list that options_parse() has accepted. */
void options_choose(options *o, const char *name, const char *value);

/* A plain decimal number and nothing else. */
bool options_read_number(const char *text, double least, double most, double *number);

void options_print_help(command_bit commands);

#endif
