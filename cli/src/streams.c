#include "streams.h"

#include "message.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { TENDING_PERIOD_MS = 100 };

void streams_open(void) {
    signal(SIGPIPE, SIG_DFL);
    /* A closed stream's number would go to the next file, and what is printed would land in that. The
     * stand-in is open the wrong way round, so that using it still fails. */
    for (int number = STDIN_FILENO; number <= STDERR_FILENO; number++)
        if (fcntl(number, F_GETFD) < 0)
            open("/dev/null", number == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

/* A write for each line would make a program that logs much several times slower. */
static void *tend_pipe(void *is_all_that_counts) {
    do {
        poll(NULL, 0, TENDING_PERIOD_MS);
        fflush(stdout);
    } while (!is_all_that_counts || poll(&(struct pollfd){.fd = STDOUT_FILENO}, 1, 0) <= 0);
    raise(SIGPIPE);
    return NULL;
}

void streams_tend_pipe(bool is_all_that_counts) {
    struct stat file;
    pthread_t thread;
    if (fstat(STDOUT_FILENO, &file) == 0 && (S_ISFIFO(file.st_mode) || S_ISSOCK(file.st_mode)) &&
        pthread_create(&thread, NULL, tend_pipe, GINT_TO_POINTER(is_all_that_counts)) == 0)
        pthread_detach(thread);
}

bool streams_close(void) {
    bool is_flushed = fflush(stdout) == 0;
    if (is_flushed && !ferror(stdout))
        return true;
    say("cannot write to standard output%s%s", is_flushed ? "" : ": ", is_flushed ? "" : g_strerror(errno));
    return false;
}
