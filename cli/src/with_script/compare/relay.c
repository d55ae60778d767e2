#include "with_script/compare/relay.h"

#include <frameloop/window.h>

static void wait_for(sem_t *turn) {
    while (sem_wait(turn) != 0)
        continue;
}

static void *run_thread(void *data) {
    relay *r = data;
    r->run(r->data);
    r->is_running = false;
    sem_post(&r->paused);
    return NULL;
}

static void wait_for_pause(relay *r) {
    wait_for(&r->paused);
    if (r->is_running)
        return;
    pthread_join(r->thread, NULL);
    sem_destroy(&r->resumed);
    sem_destroy(&r->paused);
}

bool relay_start(relay *r, void (*run)(void *data), void *data) {
    *r = (relay){run, data, .is_running = true};
    if (sem_init(&r->resumed, 0, 0) != 0 || sem_init(&r->paused, 0, 0) != 0 ||
        !fl_start_page_thread(&r->thread, run_thread, r))
        return r->is_running = false;
    wait_for_pause(r);
    return true;
}

void relay_resume(relay *r) {
    sem_post(&r->resumed);
    wait_for_pause(r);
}

void relay_pause(relay *r) {
    sem_post(&r->paused);
    wait_for(&r->resumed);
}
