/* The frameloop command: finds the subcommand, and runs it. */
#include "commands.h"
#include "interrupt.h"
#include "limits/fatal.h"
#include "limits/guard.h"
#include "message.h"
#include "streams.h"

#include <frameloop/containers.h>

#include <signal.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    const char *name, *operand, *help;
    command_bit bit;
    int (*run)(const options *o);
} command;

static const command commands[] = {
    {"demo", "[NAME]", "play a bundled demo in a window; NAME defaults to jank", COMMAND_DEMO, demo_command},
    {"run", "FILE", "run a script or a page, or - for standard input", COMMAND_RUN, run_command},
    {"compare", "FILE", "run it once for each value of a list in --hz, --profile or --cpu-slowdown",
     COMMAND_COMPARE, compare_command},
    {"explain", "FILE", "print what ran, in which order, and why", COMMAND_EXPLAIN, explain_command},
    {"step", "FILE", "step through it in a window, forwards and backwards", COMMAND_STEP, step_command},
    {"explore", "FILE", "find every output order that the profile allows", COMMAND_EXPLORE, explore_command},
};

static const command *find_command(const char *name) {
    for (size_t i = 0; name && i < FL_COUNT_OF(commands); i++)
        if (strcmp(commands[i].name, name) == 0)
            return &commands[i];
    return NULL;
}

static void print_help(const command *only) {
    puts("frameloop: the browser's rendering loop, on a real or a virtual clock\n\nUsage:");
    for (size_t i = 0; i < FL_COUNT_OF(commands); i++)
        if (!only || only == &commands[i])
            printf("  frameloop %-7s %-6s %s\n", commands[i].name, commands[i].operand, commands[i].help);
    puts("\nOptions:");
    options_print_help(only ? only->bit : ALL_COMMANDS);
}

static int dispatch(const options *o) {
    const command *chosen = find_command(o->command);
    if (o->help) {
        print_help(chosen);
        return EXIT_FINISHED;
    }
    if (o->version) {
        puts("frameloop " FRAMELOOP_VERSION);
        return EXIT_FINISHED;
    }
    if (chosen)
        return options_suit(o, chosen->bit) ? chosen->run(o) : EXIT_USAGE;
    if (o->command)
        say("unknown command \"%s\"; see frameloop --help", o->command);
    else
        say("no command given; try frameloop demo, or see frameloop --help");
    return EXIT_USAGE;
}

static bool has_only_standard_output(const options *o) {
    const char *files[MOST_OUTPUT_FILES];
    return options_output_files(o, files) == 0 && !o->budget_count;
}

int main(int argc, char **argv) {
    streams_open();
    signal(SIGXFSZ, SIG_IGN); /* so that a limit on file size is an error to report, as a full disk is */
    signal(SIGCHLD, SIG_DFL); /* a parent that ignores it would hide ffmpeg's exit code from us */
    fatal_catch_exhaustion();
    guard_start();
    options o;
    int code = EXIT_USAGE;
    if (options_parse(argc, argv, &o)) {
        streams_tend_pipe(has_only_standard_output(&o));
        code = dispatch(&o);
    }
    code = streams_close() ? code : EXIT_USAGE;
    interrupt_finish();
    return code;
}
