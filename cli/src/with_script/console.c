/* A run whose output goes to our own standard streams. */
#include "progress.h"
#include "with_script/program.h"

#include <stdio.h>
#include <unistd.h>

typedef struct {
    bool is_terminal[2]; /* by fl_stream */
    bool is_live;        /* someone may be watching a pipe */
} console;

/* A terminal would obey a program's control characters. A pipe or a file gets its very bytes. */
static void write_output(fl_stream stream, const char *text, size_t length, void *data) {
    const console *c = data;
    if (stream == FL_STREAM_NOTICE) {
        say("%.*s", (int)length, text);
        return;
    }
    FILE *file = stream == FL_STREAM_OUT ? stdout : stderr;
    progress_hide();
    if (file == stderr)
        fflush(stdout);
    g_autofree char *safe = c->is_terminal[stream] ? printable(text, length, "\n\t") : NULL;
    fwrite(safe ? safe : text, 1, safe ? strlen(safe) : length, file);
    if (c->is_live)
        fflush(file);
}

int program_run(const program *p, rig *r) {
    console c = {{isatty(STDOUT_FILENO), isatty(STDERR_FILENO)},
                 r->window || fl_loop_clock(r->loop) == FL_CLOCK_REAL};
    return program_run_with(p, r, (program_sink){write_output, &c});
}
