/* Stands in for the subcommands that need JavaScript, in a build without QuickJS. */
#include "commands.h"
#include "message.h"

int run_command(const options *o) {
    say("%s needs QuickJS, which this build lacks; ./run.sh installs it, or says how to", o->command);
    return EXIT_USAGE;
}

int compare_command(const options *o) {
    return run_command(o);
}

int step_command(const options *o) {
    return run_command(o);
}

int explain_command(const options *o) {
    return run_command(o);
}

int explore_command(const options *o) {
    return run_command(o);
}
