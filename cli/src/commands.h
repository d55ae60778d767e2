/* The subcommands, each in a file of its own. They return the exit code. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "options.h"

int compare_command(const options *o);
int demo_command(const options *o);
int explain_command(const options *o);
int explore_command(const options *o);
int run_command(const options *o);
int step_command(const options *o);

#endif
