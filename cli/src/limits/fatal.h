/* Ends the process with one line and EXIT_LIMIT where a run cannot be unwound. */
#ifndef CLI_LIMITS_FATAL_H
#define CLI_LIMITS_FATAL_H

/* Any thread. It allocates nothing, and no more outputs are written. */
_Noreturn void fatal_limit(const char *cause);
/* From now on, a library that aborts or crashes for want of memory ends the process in that way. Call it on
 * the main thread, before there are others. */
void fatal_catch_exhaustion(void);

#endif
