/* New frames gather in a hidden folder inside the user's, and take the place of the old ones at the end. */
#include "views/frames.h"

#include "output.h"
#include "views/png_file.h"

#include <errno.h>
#include <inttypes.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_THREADS = 8 };

struct frame_folder {
    const char *path;
    char *staging;
    bool was_made; /* by us */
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

static bool remove_frames(const char *folder) {
    g_autoptr(GPtrArray) paths = list_frames(folder);
    for (guint i = 0; i < paths->len; i++)
        if (unlink(paths->pdata[i]) != 0)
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
    for (guint i = 0; i < paths->len; i++)
        if (!png_file_is_ours(paths->pdata[i]))
            return output_refuse(paths->pdata[i],
                                 "frameloop did not make it; move it, or choose another folder");
    return true;
}

static bool write_file(const char *path, const GByteArray *bytes) {
    FILE *file = fopen(path, "wbe");
    bool written = file && fwrite(bytes->data, 1, bytes->len, file) == bytes->len;
    return file && fclose(file) == 0 && written;
}

/* A repeat is a hard link, where the file system has them and allows one more. */
static int write_shot(const film_shot *shot, void *data) {
    frame_folder *folder = data;
    g_autoptr(GByteArray) png = png_file_encode(&(fl_pixels){
        .data = cairo_image_surface_get_data(shot->picture),
        .width = cairo_image_surface_get_width(shot->picture),
        .height = cairo_image_surface_get_height(shot->picture),
        .stride = cairo_image_surface_get_stride(shot->picture),
    });
    if (!png)
        return ENOMEM;
    g_autofree char *original = NULL;
    for (int64_t i = 0; i < shot->count; i++) {
        g_autofree char *path = frame_path(folder->staging, shot->first + i);
        if (original && link(original, path) == 0)
            continue;
        if (!write_file(path, png))
            return errno;
        folder->bytes += png->len;
        g_free(original);
        original = g_steal_pointer(&path);
    }
    return 0;
}

frame_folder *frames_open(const char *path) {
    frame_folder *folder = g_new0(frame_folder, 1);
    folder->path = path;
    folder->was_made = !g_file_test(path, G_FILE_TEST_EXISTS);
    g_autofree char *staging = g_build_filename(path, ".frameloop-XXXXXX", NULL);
    if (g_mkdir_with_parents(path, 0777) != 0 || !g_mkdtemp(staging)) {
        output_refuse(path, g_strerror(errno));
        frames_close(folder);
        return NULL;
    }
    folder->staging = g_steal_pointer(&staging);
    folder->queue = film_queue_new(write_shot, folder, (int)MIN(g_get_num_processors(), MOST_THREADS));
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
    return !error || output_refuse(folder->path, g_strerror(error));
}

bool frames_publish(frame_folder *folder) {
    if (!frames_check(folder->path)) /* again, since the run may have been long */
        return false;
    bool moved = remove_frames(folder->path);
    for (int64_t i = 0; moved && i < folder->last.first; i++) {
        g_autofree char *from = frame_path(folder->staging, i), *to = frame_path(folder->path, i);
        moved = rename(from, to) == 0;
    }
    return moved || output_refuse(folder->path, g_strerror(errno));
}

void frames_close(frame_folder *folder) {
    if (!folder)
        return;
    film_queue_end(folder->queue);
    cairo_surface_destroy(folder->last.picture);
    if (folder->staging && remove_frames(folder->staging))
        rmdir(folder->staging);
    if (folder->was_made)
        rmdir(folder->path); /* only if it is still empty */
    g_free(folder->staging);
    g_free(folder);
}
