#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): for sigaltstack() */

#include "limits/fatal.h"

#include "limits/memory.h"
#include "message.h"
#include "progress.h"

#include <glib.h>
#include <malloc.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

static const int fatal_signals[] = {SIGABRT, SIGSEGV, SIGTRAP};
static struct sigaction former_actions[G_N_ELEMENTS(fatal_signals)];
static _Thread_local char failed_assertion[512];

static void write_error(const char *text) {
    if (write(STDERR_FILENO, text, strlen(text)) < 0)
        return; /* there is nowhere else to say it */
}

void fatal_limit(const char *cause) {
    static atomic_flag has_begun = ATOMIC_FLAG_INIT;
    while (atomic_flag_test_and_set(&has_begun)) /* several threads may run out together */
        pause();
    if (ftrylockfile(stdout) == 0)
        fflush(stdout);
    progress_hide();
    char line[256];
    snprintf(line, sizeof line, "frameloop: %s\n", cause);
    if (!has_said_out_of_memory())
        write_error(line);
    _exit(EXIT_LIMIT);
}

/* GLib's allocators, and ours that are modelled on them, never return NULL. Nor does it return without a
 * thread. */
static void on_glib_message(const char *domain, GLogLevelFlags level, const char *text, void *data) {
    if (level & G_LOG_LEVEL_ERROR && (strstr(text, "failed to allocate") || strstr(text, "out of memory") ||
                                      strstr(text, "overflow") || memory_is_exhausted()))
        fatal_limit(fl_status_text(FL_ERROR_MEMORY));
    g_log_default_handler(domain, level, text, data);
}

/* With no memory left, GLib cannot even word its message, a stack cannot grow, and not every library checks
 * for NULL. Any other crash stays one. */
static void on_fatal_signal(int number, siginfo_t *info, void *context) {
    (void)context;
    /* NOLINTBEGIN(bugprone-signal-handler): the process ends either way */
    if (memory_is_exhausted())
        fatal_limit(fl_status_text(FL_ERROR_MEMORY));
    write_error(failed_assertion);
    /* NOLINTEND(bugprone-signal-handler) */
    for (size_t i = 0; i < G_N_ELEMENTS(fatal_signals); i++)
        sigaction(fatal_signals[i], &former_actions[i], NULL);
    if (info->si_code <= 0 || number != SIGSEGV) /* a fault comes again by itself, with its address */
        raise(number);
}

#ifdef __GLIBC__
/* Takes the place of the C library's, and leaves the text to the handler above. So there is none for an abort
 * that is survived and explained, as Gumbo's are. */
/* NOLINTBEGIN(bugprone-reserved-identifier) */
__attribute__((visibility("default"), used)) _Noreturn void
__assert_fail(const char *claim, const char *file, unsigned line, const char *function);

void __assert_fail(const char *claim, const char *file, unsigned line, const char *function) {
    snprintf(failed_assertion, sizeof failed_assertion, "frameloop: %s:%u: %s: the assertion %s failed\n",
             file, line, function, claim);
    abort();
}
/* NOLINTEND(bugprone-reserved-identifier) */

/* Before 2.76, GLib has a second allocator, which prints a failure past any handler. It can be turned off
 * only before the libraries' constructors have run. */
static void avoid_slices(void) {
    G_GNUC_BEGIN_IGNORE_DEPRECATIONS
    if (glib_minor_version < 76 && memory_is_capped())
        g_slice_set_config(G_SLICE_CONFIG_ALWAYS_MALLOC, true);
    G_GNUC_END_IGNORE_DEPRECATIONS
}
__attribute__((section(".preinit_array"),
               used)) static void (*const before_constructors)(void) = avoid_slices;
#endif

void fatal_catch_exhaustion(void) {
    g_log_set_default_handler(on_glib_message, NULL);
#ifdef M_ARENA_MAX /* each further arena claims 64 MiB of addresses, which such a cap counts */
    if (memory_is_capped())
        mallopt(M_ARENA_MAX, 1);
#endif
    static char spare_stack[64 << 10];
    stack_t present; /* a sanitizer has set one */
    if (sigaltstack(NULL, &present) == 0 && present.ss_flags & SS_DISABLE)
        sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, NULL);
    struct sigaction action = {.sa_sigaction = on_fatal_signal, .sa_flags = SA_ONSTACK | SA_SIGINFO};
    for (size_t i = 0; i < G_N_ELEMENTS(fatal_signals); i++)
        sigaction(fatal_signals[i], &action, &former_actions[i]);
}
