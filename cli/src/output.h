/* Files that the command writes, each whole or not at all. A function that fails says what is wrong. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

/* Before a run, so that a mistyped folder does not waste it. A NULL path is fine. */
bool output_check(const char *path);
/* False if one would replace the other. Either may be NULL. */
bool output_check_apart(const char *path, const char *other);
bool output_write(const char *path, const void *bytes, size_t size);

/* For an output that is written as the run goes: a file with no name, on the same disk as `path`. However the
 * process ends, nothing is left of it. Close it with fclose(), published or not. */
FILE *output_draft(const char *path);
bool output_publish(const char *path, FILE *draft);

/* Says so, and gives false. */
bool output_refuse(const char *path, const char *cause);

#endif
