/* The command's PNG files. They name frameloop as their maker, which tells them from the user's own. */
#ifndef CLI_PNG_FILE_H
#define CLI_PNG_FILE_H

#include "message.h"

#include <frameloop/compositor.h>

#include <glib.h>

/* NULL for lack of memory. Any thread. */
GByteArray *png_file_encode(const fl_pixels *pixels);
/* Whole or not at all. It says what went wrong. */
exit_code png_file_write(const char *path, const fl_pixels *pixels);
bool png_file_is_ours(const char *path);

#endif
