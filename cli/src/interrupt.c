#include "interrupt.h"

#include <frameloop/host.h>
#include <frameloop/loop.h>

#include <glib.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>

/* timeout(1) sends its signal to the process and then to the process's group. That is one request. */
#define SAME_REQUEST FL_MS(500)

static atomic_int caught, fatal;
static _Atomic fl_time caught_at;
static atomic_bool is_held;

/* A signal handler may take no lock, so it leaves stopping the loops to a thread. */
static sem_t signalled;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static GSList *watched;

static void die_of(int number) {
    signal(number, SIG_DFL);
    raise(number);
}

static void on_signal(int number) {
    fl_time now = fl_host_time(), first = 0;
    if (number != SIGPIPE && atomic_compare_exchange_strong(&caught_at, &first, now)) {
        caught = number;
        sem_post(&signalled);
    } else if (number == SIGPIPE || now - first > SAME_REQUEST) {
        fatal = number;
        if (!is_held)
            die_of(number);
    }
}

static void *stop_when_signalled(void *data) {
    while (sem_wait(&signalled) != 0)
        continue;
    pthread_mutex_lock(&lock);
    for (const GSList *each = watched; each; each = each->next)
        fl_loop_stop(each->data, FL_OK);
    pthread_mutex_unlock(&lock);
    return data;
}

/* Without the thread, a signal simply keeps its usual effect. */
static void start_catching(void) {
    pthread_t stopper;
    if (sem_init(&signalled, 0, 0) != 0 || pthread_create(&stopper, NULL, stop_when_signalled, NULL) != 0)
        return;
    pthread_detach(stopper);
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGPIPE, &action, NULL);
}

void interrupt_watch(fl_loop *loop) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_catching);
    pthread_mutex_lock(&lock);
    watched = g_slist_prepend(watched, loop);
    if (caught)
        fl_loop_stop(loop, FL_OK);
    pthread_mutex_unlock(&lock);
}

void interrupt_unwatch(fl_loop *loop) {
    pthread_mutex_lock(&lock);
    watched = g_slist_remove(watched, loop);
    pthread_mutex_unlock(&lock);
}

bool interrupt_has_come(void) {
    return caught;
}

void interrupt_hold(void) {
    is_held = true;
}

void interrupt_release(void) {
    is_held = false;
    if (fatal)
        die_of(fatal);
}

void interrupt_finish(void) {
    if (caught)
        die_of(caught);
}
