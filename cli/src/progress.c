#include "progress.h"

#include <glib.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { CELLS = 24, RUNNER_CELLS = 4, REDRAW_US = 100000, USUAL_COLUMNS = 80 };

#define ERASE_LINE "\r\033[K"

static atomic_bool is_shown;
static _Atomic gint64 next_draw;

static int columns(void) {
    struct winsize size;
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : USUAL_COLUMNS;
}

/* With no end in sight, a few cells run along the bar. */
static void append_bar(GString *line, double done, gint64 now) {
    int first = done < 0 ? (int)(now / REDRAW_US % CELLS) : 0;
    int count = done < 0 ? RUNNER_CELLS : (int)(done * CELLS);
    g_string_append_c(line, '[');
    for (int i = 0; i < CELLS; i++)
        g_string_append_c(line, (i - first + CELLS) % CELLS < count ? '#' : '.');
    g_string_append(line, "] ");
    if (done >= 0)
        g_string_append_printf(line, "%3d%%  ", (int)(done * 100));
}

void progress_show(double done, const char *format, ...) {
    gint64 now = g_get_monotonic_time();
    if (now < next_draw)
        return;
    bool has_terminal = isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
    next_draw = has_terminal ? now + REDRAW_US : G_MAXINT64;
    if (!has_terminal)
        return;
    g_autoptr(GString) line = g_string_new(NULL);
    append_bar(line, MIN(done, 1), now);
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(line, format, arguments);
    va_end(arguments);
    fflush(stdout);
    fprintf(stderr, ERASE_LINE "%.*s", columns() - 1, line->str); /* a line that wraps cannot be erased */
    is_shown = true;
}

void progress_hide(void) {
    if (is_shown && atomic_exchange(&is_shown, false))
        fputs(ERASE_LINE, stderr);
}
