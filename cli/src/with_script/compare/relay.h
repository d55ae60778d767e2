/* A function that can stop halfway, and be told to go on. A run stops at each vsync, even deep inside a
 * script, so it needs a stack of its own: a thread, which never runs at the same time as the one that resumes
 * it. */
#ifndef CLI_COMPARE_RELAY_H
#define CLI_COMPARE_RELAY_H

#include <pthread.h>
#include <semaphore.h>
#include <stdbool.h>

typedef struct {
    void (*run)(void *data);
    void *data;
    pthread_t thread;
    sem_t resumed, paused;
    bool is_running; /* it has started, and not returned */
} relay;

/* Both return once the function has paused or returned. The first gives false if there is no thread to be
 * had. */
bool relay_start(relay *r, void (*run)(void *data), void *data);
void relay_resume(relay *r);
/* From within the function. */
void relay_pause(relay *r);

#endif
