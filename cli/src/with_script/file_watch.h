/* Notices that one of a program's files has been saved. */
#ifndef CLI_FILE_WATCH_H
#define CLI_FILE_WATCH_H

#include <stdbool.h>

typedef struct file_watch file_watch;

/* Whether a name from the command line, or NULL, is that of a file that can be read again. */
bool file_watch_suits(const char *path);

file_watch *file_watch_create(void);
/* Any thread, just before the file is read. It need not exist yet. `data` is the watch. */
void file_watch_add(const char *path, void *data);
/* Calls `saved` once, from a thread of its own. False if there is no thread to be had. */
bool file_watch_start(file_watch *watch, void (*saved)(void *data), void *data);
/* After it, `saved` is not called. */
void file_watch_destroy(file_watch *watch);

#endif
