/* Files that the command writes, each whole or not at all. A function that fails says what is wrong. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

/* What no output may replace. */

/* Any thread. A file that the run reads; "-" is standard input, and NULL is none. */
void output_spare(const char *path);
/* False if the run has read it. */
bool output_check_unread(const char *path);
/* From now on outputs only take names that are free: what a failed run has is not worth an older result. */
void output_note_failure(void);
/* For an output whose name is taken. True, with a message, after such a failure. */
bool output_yields_to_old(const char *path);

/* Before a run, so that a mistyped folder does not waste it. A NULL path is fine, and "-" is standard output.
 */
bool output_check(const char *path);
/* False if one would replace the other. Either may be NULL. */
bool output_check_apart(const char *path, const char *other);
bool output_write(const char *path, const void *bytes, size_t size);

/* For an output that is written as the run goes: a file with no name, on the same disk as `path`, which may
 * be a folder. However the process ends, nothing is left of it. Close it with fclose(), published or not. */
FILE *output_draft(const char *path);
bool output_publish(const char *path, FILE *draft);
/* A hidden name in the folder that nothing has. Release it with g_free(). */
char *output_passing_name(const char *folder);

/* Says so, and gives false. */
bool output_refuse(const char *path, const char *cause);

#endif
