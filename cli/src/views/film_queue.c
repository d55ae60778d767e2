#include "views/film_queue.h"

#include <glib.h>

/* The most that may wait. A larger picture waits alone. */
#define MOST_BYTES ((size_t)96 << 20)

struct film_queue {
    shot_writer write;
    void *data;
    GThreadPool *pool;
    GMutex lock;
    GCond has_room;
    size_t bytes;
    int error;
};

/* Each counts for something, so that tiny pictures cannot queue up without end. */
static size_t weight(const film_shot *shot) {
    return MAX((size_t)cairo_image_surface_get_stride(shot->picture) *
                   (size_t)cairo_image_surface_get_height(shot->picture),
               (size_t)1 << 20);
}

static void write_shot(void *item, void *data) {
    g_autofree film_shot *shot = item;
    film_queue *queue = data;
    int error = g_atomic_int_get(&queue->error) ? 0 : queue->write(shot, queue->data);
    g_atomic_int_compare_and_exchange(&queue->error, 0, error);
    g_mutex_lock(&queue->lock);
    queue->bytes -= weight(shot);
    g_cond_signal(&queue->has_room);
    g_mutex_unlock(&queue->lock);
    cairo_surface_destroy(shot->picture);
}

film_queue *film_queue_new(shot_writer write, void *data, int threads) {
    film_queue *queue = g_new0(film_queue, 1);
    *queue = (film_queue){.write = write, .data = data};
    g_mutex_init(&queue->lock);
    g_cond_init(&queue->has_room);
    queue->pool = g_thread_pool_new(write_shot, queue, threads, true, NULL);
    return queue;
}

bool film_queue_push(film_queue *queue, film_shot shot) {
    g_mutex_lock(&queue->lock);
    while (queue->bytes >= MOST_BYTES)
        g_cond_wait(&queue->has_room, &queue->lock);
    queue->bytes += weight(&shot);
    g_mutex_unlock(&queue->lock);
    cairo_surface_reference(shot.picture);
    film_shot *item = g_memdup2(&shot, sizeof shot);
    if (queue->pool && g_thread_pool_get_num_threads(queue->pool) > 0)
        g_thread_pool_push(queue->pool, item, NULL);
    else /* the system gave us no thread */
        write_shot(item, queue);
    return g_atomic_int_get(&queue->error) == 0;
}

int film_queue_end(film_queue *queue) {
    if (!queue)
        return 0;
    if (queue->pool)
        g_thread_pool_free(queue->pool, false, true);
    int error = queue->error;
    g_cond_clear(&queue->has_room);
    g_mutex_clear(&queue->lock);
    g_free(queue);
    return error;
}
