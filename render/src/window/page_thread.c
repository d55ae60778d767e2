/* A thread that can run a page. */
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): for sigaltstack() */

#include "frameloop/window.h"

#include <signal.h>
#include <stdlib.h>

typedef struct {
    void *(*run)(void *data);
    void *data;
} thread_start;

/* With no memory left, GLib recurses without end as it tries to say so. On a spare stack, the program's
 * handler can still report that. */
static void *run_with_spare_stack(void *given) {
    thread_start start = *(thread_start *)given;
    free(given);
    char spare[64 << 10];
    stack_t former;
    bool has_spare = sigaltstack(&(stack_t){.ss_sp = spare, .ss_size = sizeof spare}, &former) == 0;
    void *result = start.run(start.data);
    if (has_spare)
        sigaltstack(&former, NULL);
    return result;
}

bool fl_start_page_thread(pthread_t *thread, void *(*run)(void *data), void *data) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    thread_start *start = malloc(sizeof *start);
    if (start)
        *start = (thread_start){run, data};
    bool has_started = start && pthread_attr_setstacksize(&attributes, FL_PAGE_STACK_BYTES) == 0 &&
                       pthread_create(thread, &attributes, run_with_spare_stack, start) == 0;
    if (!has_started)
        free(start);
    pthread_attr_destroy(&attributes);
    return has_started;
}
