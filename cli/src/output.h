/* Files that the command writes, each whole or not at all. Both functions say what is wrong and give false.
 */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include <stdbool.h>
#include <stddef.h>

/* Before a run, so that a mistyped folder does not waste it. A NULL path is fine. */
bool output_check(const char *path);
bool output_write(const char *path, const void *bytes, size_t size);

#endif
