#include "output.h"

#include "message.h"

#include <errno.h>
#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static bool refuse(const char *path, const char *cause) {
    say("cannot write %s: %s", path, cause);
    return false;
}

/* The file that a link points at is replaced, not the link. Release the result with g_free(). */
static char *real_name(const char *path) {
    char *resolved = realpath(path, NULL);
    return resolved ? resolved : g_strdup(path);
}

/* A pipe, a terminal or our own standard output has to be written to: it cannot be replaced. */
static bool is_stream(const char *path) {
    struct stat file, ours;
    if (stat(path, &file) != 0)
        return false;
    return !S_ISREG(file.st_mode) ||
           (fstat(STDOUT_FILENO, &ours) == 0 && ours.st_dev == file.st_dev && ours.st_ino == file.st_ino);
}

bool output_check(const char *path) {
    if (!path)
        return true;
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return refuse(path, g_strerror(EISDIR));
    if (access(path, W_OK) != 0 && errno != ENOENT)
        return refuse(path, g_strerror(errno));
    g_autofree char *name = real_name(path), *folder = g_path_get_dirname(name);
    return is_stream(path) || access(folder, W_OK | X_OK) == 0 || refuse(path, g_strerror(errno));
}

static bool write_stream(const char *path, const void *bytes, size_t size) {
    fflush(stdout);
    FILE *stream = fopen(path, "ab");
    bool written = stream && fwrite(bytes, 1, size, stream) == size;
    return ((!stream || fclose(stream) == 0) && written) || refuse(path, g_strerror(errno));
}

bool output_write(const char *path, const void *bytes, size_t size) {
    if (is_stream(path))
        return write_stream(path, bytes, size);
    struct stat old;
    int mode = stat(path, &old) == 0 ? (int)(old.st_mode & 0777) : 0666;
    g_autofree char *name = real_name(path);
    g_autoptr(GError) error = NULL;
    return g_file_set_contents_full(name, bytes, (gssize)size, G_FILE_SET_CONTENTS_CONSISTENT, mode,
                                    &error) ||
           refuse(path, error->message);
}
