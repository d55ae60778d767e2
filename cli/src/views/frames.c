/* During the run the PNG files gather in one draft, of which nothing is left if the process is killed. At the
 * end they are unpacked into a hidden folder, and move from there onto the old ones. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for fallocate() */

#include "views/frames.h"

#include "interrupt.h"
#include "output.h"
#include "views/png_file.h"
#include "views/surface.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <unistd.h>

/* In the draft, each stands before the bytes of its file. */
typedef struct {
    int64_t first, count;
    size_t size;
} packed_shot;

struct frame_folder {
    const char *path;
    FILE *draft;
    film_queue *queue;
    film_shot last; /* not queued yet, since it may go on */
    _Atomic uint64_t bytes;
};

static char *frame_path(const char *folder, int64_t number) {
    return g_strdup_printf("%s/frame-%06" PRId64 ".png", folder, number);
}

static bool is_frame_name(const char *name) {
    return g_pattern_match_simple("frame-??????.png", name) &&
           strspn(name + strlen("frame-"), "0123456789") == 6;
}

/* The paths of the files in a folder that are named as frames are. */
static GPtrArray *list_frames(const char *folder) {
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));)
        if (is_frame_name(name))
            g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    return paths;
}

/* Those from the number `first` on. */
static bool remove_frames(const char *folder, int64_t first) {
    g_autoptr(GPtrArray) paths = list_frames(folder);
    for (guint i = 0; i < paths->len; i++)
        if (g_ascii_strtoll(strrchr(paths->pdata[i], '-') + 1, NULL, 10) >= first &&
            unlink(paths->pdata[i]) != 0)
            return false;
    return true;
}

bool frames_check(const char *path) {
    struct stat found;
    if (stat(path, &found) != 0)
        return errno == ENOENT || output_refuse(path, g_strerror(errno));
    if (!S_ISDIR(found.st_mode))
        return output_refuse(path, g_strerror(ENOTDIR));
    if (access(path, R_OK | W_OK | X_OK) != 0)
        return output_refuse(path, g_strerror(errno));
    g_autoptr(GPtrArray) paths = list_frames(path);
    for (guint i = 0; i < paths->len; i++) {
        if (!png_file_is_ours(paths->pdata[i]))
            return output_refuse(paths->pdata[i],
                                 "frameloop did not make it; move it, or choose another folder");
        if (!output_check_unread(paths->pdata[i]))
            return false;
    }
    return true;
}

static int pack_shot(const film_shot *shot, void *data) {
    frame_folder *folder = data;
    fl_pixels pixels = surface_pixels(shot->picture, 1);
    g_autoptr(GByteArray) png = png_file_encode(&pixels);
    if (!png)
        return ENOMEM;
    packed_shot packed = {shot->first, shot->count, png->len};
    flockfile(folder->draft);
    bool written = fwrite(&packed, sizeof packed, 1, folder->draft) == 1 &&
                   fwrite(png->data, png->len, 1, folder->draft) == 1;
    int error = written ? 0 : errno;
    funlockfile(folder->draft);
    folder->bytes += png->len;
    return error;
}

frame_folder *frames_open(const char *path) {
    g_autofree char *as_folder = g_strconcat(path, "/", NULL); /* "-" is no stream here */
    FILE *draft = output_draft(as_folder);
    if (!draft)
        return NULL;
    frame_folder *folder = g_new(frame_folder, 1);
    *folder =
        (frame_folder){path, draft, .queue = film_queue_new(pack_shot, folder, (int)g_get_num_processors())};
    return folder;
}

static bool queue_last(frame_folder *folder) {
    film_shot last = folder->last;
    bool queued = !last.picture || film_queue_push(folder->queue, last);
    cairo_surface_destroy(last.picture);
    folder->last = (film_shot){.first = last.first + last.count};
    return queued;
}

bool frames_add(frame_folder *folder, cairo_surface_t *picture) {
    bool queued = true;
    if (picture != folder->last.picture) {
        queued = queue_last(folder);
        folder->last.picture = cairo_surface_reference(picture);
    }
    folder->last.count++;
    return queued;
}

uint64_t frames_bytes(const frame_folder *folder) {
    return folder->bytes;
}

bool frames_end(frame_folder *folder) {
    queue_last(folder);
    int error = film_queue_end(g_steal_pointer(&folder->queue));
    if (!error && fflush(folder->draft) != 0)
        error = errno;
    return !error || output_refuse(folder->path, g_strerror(error));
}

static bool write_file(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wbe");
    bool written = file && fwrite(bytes, size, 1, file) == 1;
    return file && fclose(file) == 0 && written;
}

/* A repeat is a hard link, where the file system has them and allows one more. */
static bool unpack_shot(FILE *draft, packed_shot shot, const char *staging) {
    g_autofree char *png = g_try_malloc(shot.size), *original = NULL;
    if (!png || fread(png, shot.size, 1, draft) != 1)
        return false;
    /* Where it works, the disk never has to hold the film twice. */
    fallocate(fileno(draft), FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, 0, ftello(draft));
    for (int64_t i = 0; i < shot.count; i++) {
        g_autofree char *path = frame_path(staging, shot.first + i);
        if (original && link(original, path) == 0)
            continue;
        if (!write_file(path, png, shot.size))
            return false;
        g_free(original);
        original = g_steal_pointer(&path);
    }
    return true;
}

static bool unpack_into(const frame_folder *folder, const char *staging) {
    bool is_well = g_mkdir_with_parents(staging, 0777) == 0 && fseek(folder->draft, 0, SEEK_SET) == 0;
    for (packed_shot shot; is_well && fread(&shot, sizeof shot, 1, folder->draft) == 1;)
        is_well = unpack_shot(folder->draft, shot, staging);
    return is_well && !ferror(folder->draft);
}

static bool move_into_place(const frame_folder *folder, const char *staging) {
    for (int64_t i = 0; i < folder->last.first; i++) {
        g_autofree char *from = frame_path(staging, i), *to = frame_path(folder->path, i);
        if (rename(from, to) != 0)
            return false;
    }
    return remove_frames(folder->path, folder->last.first);
}

bool frames_publish(frame_folder *folder) {
    if (!frames_check(folder->path)) /* again, since the run may have been long */
        return false;
    g_autoptr(GPtrArray) old = list_frames(folder->path);
    if (old->len && output_yields_to_old(folder->path))
        return true;
    bool is_new = !g_file_test(folder->path, G_FILE_TEST_EXISTS);
    g_autofree char *staging = output_passing_name(folder->path);
    interrupt_hold();
    int error = unpack_into(folder, staging) && move_into_place(folder, staging) ? 0 : errno;
    remove_frames(staging, 0);
    rmdir(staging);
    if (error && is_new)
        rmdir(folder->path);
    interrupt_release();
    return !error || output_refuse(folder->path, g_strerror(error));
}

void frames_close(frame_folder *folder) {
    if (!folder)
        return;
    film_queue_end(folder->queue);
    cairo_surface_destroy(folder->last.picture);
    fclose(folder->draft);
    g_free(folder);
}
