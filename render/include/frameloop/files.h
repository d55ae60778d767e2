/* What a page may read: the files below one folder, and data: URLs. Nothing here reaches a network.
 * An address is an absolute path, or a URL that names no file. Release strings with free(). */
#ifndef FRAMELOOP_FILES_H
#define FRAMELOOP_FILES_H

#include "frameloop/base.h"

FL_BEGIN_API

#define FL_MAX_FILE_MIB 256

typedef struct fl_files fl_files;

typedef struct {
    char *address;
    char *name;  /* for messages: relative to the working folder where it can be */
    char *bytes; /* followed by a NUL */
    size_t size;
    char *problem;    /* after a failure: a sentence that names the file and the cause */
    int error_number; /* and the errno for it */
    bool refused;     /* it failed by our rules, not by the machine's */
    char *path;       /* once admitted: the address with its links followed, and so what to open */
} fl_file;

/* FL_ERROR_IO, with errno set, if `root` is no folder. */
fl_status fl_files_create(const char *root, fl_files **created);
void fl_files_destroy(fl_files *files);
/* Has `watcher` called with each path below the root that is asked for, before it is read. */
void fl_files_watch(fl_files *files, void (*watcher)(const char *path, void *data), void *data);

/* The address that a URL names, when it stands in the file at `base`. A leading slash is the root. */
char *fl_files_locate(const fl_files *files, const char *base, const char *url);

/* Each of the next three fills in `file`, which must then be released, whether they succeed or not. */

/* Reads nothing. False unless the path exists and lies below the root, once its links are followed. */
bool fl_files_admit(const fl_files *files, const char *address, fl_file *file);
bool fl_files_read(const fl_files *files, const char *address, fl_file *file);
/* A file that the user named, wherever it is. "-" is standard input. */
bool fl_file_read_named(const char *path, fl_file *file);

/* Drops a byte-order mark, and makes every line end LF. False unless the rest is UTF-8 text. */
bool fl_file_decode(fl_file *file);
void fl_file_release(fl_file *file);

char *fl_address_name(const char *address);
char *fl_address_url(const char *address);
/* The Content-Type that a data: URL states, or that a web server would give the file. */
char *fl_address_type(const char *address);

/* These two decode in place, by the web's rules. The first gives the new size, and leaves a stray % alone. */
size_t fl_percent_decode(char *text);
bool fl_base64_decode(char *text, size_t *size);

FL_END_API

#endif
