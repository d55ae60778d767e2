#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for O_TMPFILE */

#include "output.h"

#include "interrupt.h"
#include "message.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40, COPY_BYTES = 1 << 16 };

static pthread_mutex_t spared_lock = PTHREAD_MUTEX_INITIALIZER;
static GHashTable *spared; /* paths with no links in them */
static atomic_bool has_run_failed;

bool output_refuse(const char *path, const char *cause) {
    say("cannot write %s: %s", path, cause);
    return false;
}

void output_spare(const char *path) {
    char *name = path ? realpath(strcmp(path, "-") == 0 ? "/dev/stdin" : path, NULL) : NULL;
    if (!name)
        return;
    pthread_mutex_lock(&spared_lock);
    spared = spared ? spared : g_hash_table_new_full(g_str_hash, g_str_equal, free, NULL);
    g_hash_table_add(spared, name);
    pthread_mutex_unlock(&spared_lock);
}

bool output_check_unread(const char *path) {
    g_autofree char *name = realpath(path, NULL);
    pthread_mutex_lock(&spared_lock);
    bool is_read = name && spared && g_hash_table_contains(spared, name);
    pthread_mutex_unlock(&spared_lock);
    return !is_read || output_refuse(path, "the run reads this file; choose another name");
}

void output_note_failure(void) {
    has_run_failed = true;
}

bool output_yields_to_old(const char *path) {
    if (has_run_failed)
        say("%s is left as it was, since the run failed; another name gets what the run has", path);
    return has_run_failed;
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
    if (strcmp(path, "-") == 0)
        return stdout;
    if (stat(path, &file) != 0)
        return NULL;
    return is_open_as(&file, stdout) ? stdout : is_open_as(&file, stderr) ? stderr : NULL;
}

/* A pipe, a terminal or our own standard output has to be written to: it cannot be replaced. */
static bool is_stream(const char *path) {
    struct stat file;
    return own_stream(path) || (stat(path, &file) == 0 && !S_ISREG(file.st_mode) && !S_ISDIR(file.st_mode));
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
    return is_stream(path) || (output_check_unread(path) &&
                               (access(folder, W_OK | X_OK) == 0 || output_refuse(path, g_strerror(errno))));
}

static char *full_name(const char *path) {
    g_autofree char *name = real_name(path), *base = g_path_get_basename(name), *folder = real_folder(path);
    g_autofree char *full_folder = realpath(folder, NULL);
    return full_folder ? g_canonicalize_filename(base, full_folder) : g_canonicalize_filename(name, NULL);
}

bool output_check_apart(const char *path, const char *other) {
    if (!path || !other || is_stream(path))
        return true;
    g_autofree char *name = full_name(path), *other_name = full_name(other);
    return strcmp(name, other_name) != 0 || output_refuse(path, "two outputs have this name");
}

char *output_passing_name(const char *folder) {
    g_autofree char *unique = g_uuid_string_random();
    return g_strdup_printf("%s/.frameloop-%s", folder, unique);
}

/* The folders of --frames are made only at the end. */
static char *nearest_folder(const char *path) {
    char *name = real_name(path);
    while (!g_file_test(name, G_FILE_TEST_IS_DIR) && strcmp(name, ".") != 0) {
        g_autofree char *child = name;
        name = g_path_get_dirname(child);
    }
    return name;
}

static int open_nameless(const char *folder) {
    int descriptor = open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
    if (descriptor >= 0)
        return descriptor;
    g_autofree char *name = output_passing_name(folder); /* not every file system has such files */
    descriptor = open(name, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, 0666);
    if (descriptor >= 0)
        unlink(name);
    return descriptor;
}

FILE *output_draft(const char *path) {
    g_autofree char *folder = is_stream(path) ? g_strdup(g_get_tmp_dir()) : nearest_folder(path);
    int descriptor = open_nameless(folder);
    FILE *draft = descriptor < 0 ? NULL : fdopen(descriptor, "w+b");
    if (!draft)
        output_refuse(path, g_strerror(errno));
    if (!draft && descriptor >= 0)
        close(descriptor);
    return draft;
}

static bool pour(FILE *from, FILE *to) {
    if (fseek(from, 0, SEEK_SET) != 0)
        return false;
    char block[COPY_BYTES];
    while (!feof(from)) {
        size_t size = fread(block, 1, sizeof block, from);
        if (ferror(from) || fwrite(block, 1, size, to) != size)
            return false;
    }
    return fflush(to) == 0;
}

static bool write_stream(const char *path, FILE *content) {
    fflush(stdout);
    FILE *own = own_stream(path), *stream = own ? own : fopen(path, "abe");
    bool written = (stream && pour(content, stream)) ||
                   output_refuse(own == stdout ? "to standard output" : path, g_strerror(errno));
    if (own && !written) /* it has been told of */
        clearerr(own);
    if (stream && !own)
        fclose(stream);
    return written;
}

/* It fails if the name is taken, or if the draft has ever had one. */
static bool link_draft(FILE *draft, const char *name) {
    g_autofree char *own_name = g_strdup_printf("/proc/self/fd/%d", fileno(draft));
    return linkat(AT_FDCWD, own_name, AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0;
}

static bool copy_draft(FILE *draft, const char *name) {
    FILE *copy = fopen(name, "wbxe");
    bool written = copy && pour(draft, copy) && fsync(fileno(copy)) == 0;
    return copy && fclose(copy) == 0 && written;
}

static bool replace_file(const char *path, FILE *draft) {
    g_autofree char *name = real_name(path), *folder = g_path_get_dirname(name);
    struct stat old;
    bool replaces = stat(name, &old) == 0;
    if (!replaces && link_draft(draft, name))
        return true;
    if (!output_check_unread(path))
        return false;
    if (replaces && old.st_size && output_yields_to_old(path))
        return true;
    if (fsync(fileno(draft)) != 0) /* the old file goes only once the new one is on the disk */
        return output_refuse(path, g_strerror(errno));
    g_autofree char *passing = output_passing_name(folder);
    interrupt_hold();
    bool is_named = link_draft(draft, passing) || copy_draft(draft, passing);
    if (is_named && replaces)
        chmod(passing, old.st_mode & 0777);
    int error = is_named && rename(passing, name) == 0 ? 0 : errno;
    if (error)
        unlink(passing);
    interrupt_release();
    return !error || output_refuse(path, g_strerror(error));
}

bool output_publish(const char *path, FILE *draft) {
    if (fflush(draft) != 0)
        return output_refuse(path, g_strerror(errno));
    return (is_stream(path) ? write_stream : replace_file)(path, draft);
}

bool output_write(const char *path, const void *bytes, size_t size) {
    /* A stream needs no disk. */
    FILE *draft = is_stream(path) ? fmemopen(NULL, size + 1, "w+b") : output_draft(path);
    if (!draft)
        return is_stream(path) && output_refuse(path, g_strerror(errno));
    bool written = fwrite(bytes, 1, size, draft) == size ? output_publish(path, draft)
                                                         : output_refuse(path, g_strerror(errno));
    fclose(draft);
    return written;
}
