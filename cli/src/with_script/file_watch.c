/* It polls, since that also sees a file that is replaced, made anew or on a network's disk. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for sem_clockwait() */

#include "with_script/file_watch.h"

#include <glib.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdint.h>
#include <sys/stat.h>

#define POLL_US (100 * G_TIME_SPAN_MILLISECOND)
#define MOST_FILES 2000

struct file_watch {
    pthread_mutex_t lock;
    sem_t ended;
    GHashTable *stamps; /* by path */
    GThread *thread;
    void (*saved)(void *data);
    void *data;
};

static char *stamp_of(const char *path) {
    struct stat s;
    if (stat(path, &s) != 0 || !S_ISREG(s.st_mode))
        return g_strdup("");
    return g_strdup_printf("%ju %jd %jd.%ld", (uintmax_t)s.st_ino, (intmax_t)s.st_size,
                           (intmax_t)s.st_mtim.tv_sec, s.st_mtim.tv_nsec);
}

bool file_watch_suits(const char *path) {
    return path && strcmp(path, "-") != 0 && g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

file_watch *file_watch_create(void) {
    file_watch *watch = g_new(file_watch, 1);
    *watch = (file_watch){.lock = PTHREAD_MUTEX_INITIALIZER};
    watch->stamps = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return watch;
}

void file_watch_add(const char *path, void *data) {
    file_watch *watch = data;
    pthread_mutex_lock(&watch->lock);
    if (g_hash_table_size(watch->stamps) < MOST_FILES && !g_hash_table_contains(watch->stamps, path))
        g_hash_table_insert(watch->stamps, g_strdup(path), stamp_of(path));
    pthread_mutex_unlock(&watch->lock);
}

static bool renew_stamps(file_watch *watch) {
    bool has_changed = false;
    pthread_mutex_lock(&watch->lock);
    GHashTableIter each;
    g_hash_table_iter_init(&each, watch->stamps);
    for (void *path, *old; g_hash_table_iter_next(&each, &path, &old);) {
        char *stamp = stamp_of(path);
        has_changed |= strcmp(stamp, old) != 0;
        g_hash_table_iter_replace(&each, stamp);
    }
    pthread_mutex_unlock(&watch->lock);
    return has_changed;
}

static bool ends_before_next_poll(file_watch *watch) {
    int64_t us = g_get_monotonic_time() + POLL_US;
    struct timespec until = {us / G_USEC_PER_SEC, us % G_USEC_PER_SEC * 1000};
    return sem_clockwait(&watch->ended, CLOCK_MONOTONIC, &until) == 0;
}

/* An editor may empty a file before it writes it, so a change counts once the files are at rest again. */
static void *poll_files(void *data) {
    file_watch *watch = data;
    for (bool was_changing = false; !ends_before_next_poll(watch);) {
        bool is_changing = renew_stamps(watch);
        if (was_changing && !is_changing) {
            watch->saved(watch->data);
            break;
        }
        was_changing = is_changing;
    }
    return NULL;
}

bool file_watch_start(file_watch *watch, void (*saved)(void *data), void *data) {
    watch->saved = saved;
    watch->data = data;
    if (sem_init(&watch->ended, 0, 0) == 0)
        watch->thread = g_thread_try_new("file watch", poll_files, watch, NULL);
    return watch->thread;
}

void file_watch_destroy(file_watch *watch) {
    if (watch->thread) {
        sem_post(&watch->ended);
        g_thread_join(watch->thread);
        sem_destroy(&watch->ended);
    }
    g_hash_table_destroy(watch->stamps);
    pthread_mutex_destroy(&watch->lock);
    g_free(watch);
}
