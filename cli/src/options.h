/* The command line. One table in options.c gives the parser, its messages and the help. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include <frameloop/input.h>
#include <frameloop/loop.h>

typedef enum { COMMAND_DEMO = 1 << 0, COMMAND_RUN = 1 << 1, ALL_COMMANDS = ~0 } command_bit;

typedef enum { DISPLAY_DEFAULT, DISPLAY_WINDOW, DISPLAY_HEADLESS } display_choice;

/* Zero means "not given". */
typedef struct {
    const char *command, *operand;
    const char *bundled; /* the text of a demo's page, which the operand then only names */
    bool source;
    bool help, version, list;
    display_choice display;
    bool has_clock;
    fl_loop_options loop;
    fl_viewport viewport;
    fl_time duration, task_limit;
    uint64_t seed;
    const char *root, *input, *record_input, *report, *screenshot;
    const char *trace, *frames, *video;
    uint64_t given; /* a bit for each row of the table */
} options;

/* These two say what is wrong and give false. */
bool options_parse(int argc, char **argv, options *parsed);
bool options_suit(const options *parsed, command_bit command);

void options_print_help(command_bit commands);

#endif
