/* What a table needs to know about standard output. All text here is valid UTF-8, as printable() gives it. */
#ifndef CLI_TERMINAL_H
#define CLI_TERMINAL_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* $COLUMNS, or the terminal's width; SIZE_MAX with neither. */
size_t terminal_columns(void);
/* Only on a terminal, and not under NO_COLOR. */
bool terminal_has_colour(void);

size_t terminal_width_of(const char *text);
/* The end of the longest start of `text` that fits in `room`. */
const char *terminal_take(const char *text, size_t room, size_t *width);
/* Moves one line of `rest` to `line`, breaking after a space where it can, and gives its width. The last line
 * ends in an ellipsis if more is left. */
size_t terminal_wrap(GString *line, const char **rest, size_t room, bool is_last);

#endif
