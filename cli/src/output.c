#include "output.h"

#include "message.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40, COPY_BYTES = 1 << 16 };

bool output_refuse(const char *path, const char *cause) {
    say("cannot write %s: %s", path, cause);
    return false;
}

/* The file that a link points at is replaced or made, not the link. Release the result with g_free(). */
static char *real_name(const char *path) {
    char *name = g_strdup(path);
    for (int i = 0; i < MOST_LINKS; i++) {
        g_autofree char *target = g_file_read_link(name, NULL), *folder = g_path_get_dirname(name);
        if (!target)
            break;
        g_free(name);
        name = g_path_is_absolute(target) ? g_strdup(target) : g_build_filename(folder, target, NULL);
    }
    return name;
}

static bool is_open_as(const struct stat *file, FILE *stream) {
    struct stat ours;
    return fstat(fileno(stream), &ours) == 0 && ours.st_dev == file->st_dev && ours.st_ino == file->st_ino;
}

/* Opening these again would lose their position, and fails if they are sockets. */
static FILE *own_stream(const char *path) {
    struct stat file;
    if (stat(path, &file) != 0)
        return NULL;
    return is_open_as(&file, stdout) ? stdout : is_open_as(&file, stderr) ? stderr : NULL;
}

/* A pipe, a terminal or our own standard output has to be written to: it cannot be replaced. */
static bool is_stream(const char *path) {
    struct stat file;
    return own_stream(path) || (stat(path, &file) == 0 && !S_ISREG(file.st_mode));
}

static char *real_folder(const char *path) {
    g_autofree char *name = real_name(path);
    return g_path_get_dirname(name);
}

bool output_check(const char *path) {
    if (!path || own_stream(path))
        return true;
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return output_refuse(path, g_strerror(EISDIR));
    if (access(path, W_OK) != 0 && errno != ENOENT)
        return output_refuse(path, g_strerror(errno));
    g_autofree char *folder = real_folder(path);
    return is_stream(path) || access(folder, W_OK | X_OK) == 0 || output_refuse(path, g_strerror(errno));
}

static char *full_name(const char *path) {
    g_autofree char *name = real_name(path);
    return g_canonicalize_filename(name, NULL);
}

bool output_check_apart(const char *path, const char *other) {
    if (!path || !other || is_stream(path))
        return true;
    g_autofree char *name = full_name(path), *other_name = full_name(other);
    return strcmp(name, other_name) != 0 || output_refuse(path, "two outputs have this name");
}

/* Release `*name` with g_free(), whatever the result. */
static FILE *create_in(const char *folder, char **name) {
    *name = g_build_filename(folder, ".frameloop-XXXXXX", NULL);
    int descriptor = g_mkstemp_full(*name, O_RDWR | O_CLOEXEC, 0666);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "w+b");
    if (!file && descriptor >= 0) {
        close(descriptor);
        unlink(*name);
    }
    return file;
}

FILE *output_draft(const char *path) {
    g_autofree char *folder = is_stream(path) ? g_strdup(g_get_tmp_dir()) : real_folder(path), *name = NULL;
    FILE *draft = create_in(folder, &name);
    if (draft)
        unlink(name);
    else
        output_refuse(path, g_strerror(errno));
    return draft;
}

/* What to write: a draft if there is one, and else the bytes. */
typedef struct {
    FILE *draft;
    const void *bytes;
    size_t size;
} content;

static bool pour(const content *c, FILE *to) {
    if (!c->draft)
        return (c->size == 0 || fwrite(c->bytes, 1, c->size, to) == c->size) && fflush(to) == 0;
    if (fseek(c->draft, 0, SEEK_SET) != 0)
        return false;
    char block[COPY_BYTES];
    while (!feof(c->draft)) {
        size_t size = fread(block, 1, sizeof block, c->draft);
        if (ferror(c->draft) || fwrite(block, 1, size, to) != size)
            return false;
    }
    return fflush(to) == 0;
}

static bool write_stream(const char *path, const content *c) {
    fflush(stdout);
    FILE *own = own_stream(path), *stream = own ? own : fopen(path, "abe");
    bool written = (stream && pour(c, stream)) || output_refuse(path, g_strerror(errno));
    if (stream && !own)
        fclose(stream);
    return written;
}

static bool replace_file(const char *path, const content *c) {
    g_autofree char *name = real_name(path), *folder = g_path_get_dirname(name), *temporary = NULL;
    FILE *file = create_in(folder, &temporary);
    if (!file)
        return output_refuse(path, g_strerror(errno));
    struct stat old;
    bool replaces = stat(name, &old) == 0;
    if (replaces)
        fchmod(fileno(file), old.st_mode & 0777);
    /* The old file goes only once the new one is on the disk. */
    bool written = pour(c, file) && (!replaces || fsync(fileno(file)) == 0);
    written = (fclose(file) == 0 && written && rename(temporary, name) == 0) ||
              output_refuse(path, g_strerror(errno));
    if (!written)
        unlink(temporary);
    return written;
}

static bool write_content(const char *path, const content *c) {
    return (is_stream(path) ? write_stream : replace_file)(path, c);
}

bool output_write(const char *path, const void *bytes, size_t size) {
    return write_content(path, &(content){.bytes = bytes, .size = size});
}

bool output_publish(const char *path, FILE *draft) {
    if (fflush(draft) != 0)
        return output_refuse(path, g_strerror(errno));
    return write_content(path, &(content){.draft = draft});
}
