/* A command line, with one argument on each line. It is only checked, and nothing is run. */
#include "options.h"

#include "fuzz.h"
#include "views/view.h"

#include <getopt.h>

void fuzz(const char *text, size_t size) {
    (void)size;
    g_autofree char *line = g_strconcat("frameloop\n", text, NULL);
    g_auto(GStrv) words = g_strsplit(g_strchomp(line), "\n", -1);
    options parsed;
    optind = 0; /* getopt starts afresh */
    if (!options_parse((int)g_strv_length(words), words, &parsed) || !parsed.command)
        return;
    for (unsigned command = COMMAND_DEMO; command <= COMMAND_EXPLORE; command <<= 1)
        options_suit(&parsed, (command_bit)command);
    budget_view.check(&parsed);
    REQUIRE(parsed.duration >= 0 && parsed.task_limit >= 0 && parsed.jitter >= 0);
    fl_loop *loop;
    parsed.loop.clock = FL_CLOCK_VIRTUAL;
    REQUIRE(fl_loop_create(&parsed.loop, &loop) == FL_OK);
    fl_loop_destroy(loop);
}
