#include "interrupt.h"

#include <frameloop/loop.h>

#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>

/* A signal handler may take no lock, so it leaves stopping the loop to a thread. */
static sem_t signalled;
static atomic_int caught;
static fl_loop *watched;
static pthread_t stopper;

static void on_signal(int number) {
    caught = number;
    sem_post(&signalled);
}

static void *stop_when_signalled(void *loop) {
    while (sem_wait(&signalled) != 0)
        continue;
    if (caught)
        fl_loop_stop(loop, FL_OK);
    return NULL;
}

static void handle_with(void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = (int)(SA_RESETHAND | SA_RESTART)};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

void interrupt_watch(fl_loop *loop) {
    if (watched) {
        sem_post(&signalled);
        pthread_join(stopper, NULL);
        watched = NULL;
    }
    /* Without the thread, a signal simply keeps its usual effect. */
    if (loop && sem_init(&signalled, 0, 0) == 0 &&
        pthread_create(&stopper, NULL, stop_when_signalled, loop) == 0) {
        watched = loop;
        handle_with(on_signal);
    }
}

bool interrupt_has_come(void) {
    return caught;
}

void interrupt_finish(void) {
    if (!caught)
        return;
    handle_with(SIG_DFL);
    raise(caught);
}
