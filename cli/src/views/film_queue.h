/* Encodes pictures on other threads, so that filming holds up neither the page nor its window. */
#ifndef CLI_FILM_QUEUE_H
#define CLI_FILM_QUEUE_H

#include <cairo.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct film_queue film_queue;

/* One picture, which stands at `count` places in the film. */
typedef struct {
    cairo_surface_t *picture;
    int64_t first, count;
} film_shot;

/* Gives 0, or an errno value, after which no more shots are written. */
typedef int (*shot_writer)(const film_shot *shot, void *data);

/* One thread keeps the order. */
film_queue *film_queue_new(shot_writer write, void *data, int threads);
/* Waits while the queue is full. Takes its own reference to the picture. False once a write has failed. */
bool film_queue_push(film_queue *queue, film_shot shot);
/* Waits for every shot, releases the queue, and gives the first error. Accepts NULL. */
int film_queue_end(film_queue *queue);

#endif
