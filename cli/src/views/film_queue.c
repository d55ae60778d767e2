#include "views/film_queue.h"

#include <glib.h>
#include <pthread.h>

/* The most that may wait. A larger picture waits alone. */
#define MOST_BYTES ((size_t)96 << 20)
enum { MOST_THREADS = 8 };

/* GLib has a pool of threads, but ThreadSanitizer cannot see its locks. */
struct film_queue {
    shot_writer write;
    void *data;
    pthread_t threads[MOST_THREADS];
    int thread_count;

    pthread_mutex_t lock; /* for the rest */
    pthread_cond_t changed;
    GQueue shots;
    size_t bytes;
    int error;
    bool is_ending;
};

/* Each counts for something, so that tiny pictures cannot queue up without end. */
static size_t weight(const film_shot *shot) {
    return MAX((size_t)cairo_image_surface_get_stride(shot->picture) *
                   (size_t)cairo_image_surface_get_height(shot->picture),
               (size_t)1 << 20);
}

/* It lets go of the lock while it writes. */
static void write_first_shot(film_queue *queue) {
    g_autofree film_shot *shot = g_queue_pop_head(&queue->shots);
    bool has_failed = queue->error != 0;
    pthread_mutex_unlock(&queue->lock);
    int error = has_failed ? 0 : queue->write(shot, queue->data);
    pthread_mutex_lock(&queue->lock);
    queue->error = queue->error ? queue->error : error;
    queue->bytes -= weight(shot);
    cairo_surface_destroy(shot->picture);
    pthread_cond_broadcast(&queue->changed);
}

static void *write_shots(void *data) {
    film_queue *queue = data;
    pthread_mutex_lock(&queue->lock);
    while (queue->shots.length || !queue->is_ending) {
        if (queue->shots.length)
            write_first_shot(queue);
        else
            pthread_cond_wait(&queue->changed, &queue->lock);
    }
    pthread_mutex_unlock(&queue->lock);
    return NULL;
}

film_queue *film_queue_new(shot_writer write, void *data, int threads) {
    film_queue *queue = g_new(film_queue, 1);
    *queue =
        (film_queue){write, data, .lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};
    while (queue->thread_count < MIN(threads, MOST_THREADS) &&
           pthread_create(&queue->threads[queue->thread_count], NULL, write_shots, queue) == 0)
        queue->thread_count++;
    return queue;
}

bool film_queue_push(film_queue *queue, film_shot shot) {
    pthread_mutex_lock(&queue->lock);
    while (queue->bytes >= MOST_BYTES)
        pthread_cond_wait(&queue->changed, &queue->lock);
    queue->bytes += weight(&shot);
    cairo_surface_reference(shot.picture);
    g_queue_push_tail(&queue->shots, g_memdup2(&shot, sizeof shot));
    pthread_cond_broadcast(&queue->changed);
    if (!queue->thread_count) /* the system gave us none */
        write_first_shot(queue);
    bool is_well = queue->error == 0;
    pthread_mutex_unlock(&queue->lock);
    return is_well;
}

int film_queue_end(film_queue *queue) {
    if (!queue)
        return 0;
    pthread_mutex_lock(&queue->lock);
    queue->is_ending = true;
    pthread_cond_broadcast(&queue->changed);
    pthread_mutex_unlock(&queue->lock);
    for (int i = 0; i < queue->thread_count; i++)
        pthread_join(queue->threads[i], NULL);
    int error = queue->error;
    pthread_cond_destroy(&queue->changed);
    pthread_mutex_destroy(&queue->lock);
    g_free(queue);
    return error;
}
