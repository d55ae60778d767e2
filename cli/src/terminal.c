#include "terminal.h"

#include <sys/ioctl.h>
#include <unistd.h>

size_t terminal_columns(void) {
    struct winsize size;
    guint64 given;
    const char *variable = g_getenv("COLUMNS");
    if (variable && g_ascii_string_to_unsigned(variable, 10, 1, G_MAXINT, &given, NULL))
        return given;
    return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : SIZE_MAX;
}

bool terminal_has_colour(void) {
    const char *no_colour = g_getenv("NO_COLOR");
    return isatty(STDOUT_FILENO) && !(no_colour && *no_colour) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

static size_t width_of_character(gunichar character) {
    return g_unichar_iszerowidth(character) ? 0 : g_unichar_iswide(character) ? 2 : 1;
}

const char *terminal_take(const char *text, size_t room, size_t *width) {
    for (*width = 0; *text; text = g_utf8_next_char(text)) {
        size_t more = width_of_character(g_utf8_get_char(text));
        if (*width + more > room)
            break;
        *width += more;
    }
    return text;
}

size_t terminal_width_of(const char *text) {
    size_t width;
    terminal_take(text, SIZE_MAX, &width);
    return width;
}

size_t terminal_wrap(GString *line, const char **rest, size_t room, bool is_last) {
    size_t width;
    const char *end = terminal_take(*rest, room, &width);
    bool is_cut = *end && is_last;
    const char *space = *end && *end != ' ' ? g_strrstr_len(*rest, end - *rest, " ") : NULL;
    if (is_cut)
        end = terminal_take(*rest, room - 1, &width);
    else if (space && space - *rest > (end - *rest) / 3)
        end = space + 1;
    g_autofree char *part = g_strndup(*rest, (size_t)(end - *rest));
    terminal_take(part, room, &width);
    g_string_append_printf(line, "%s%s", part, is_cut ? "…" : "");
    *rest = is_cut ? "" : end + (*end == ' ');
    return width + is_cut;
}
