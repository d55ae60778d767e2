/* The process's standard streams, whatever state its parent has left them in. */
#ifndef CLI_STREAMS_H
#define CLI_STREAMS_H

#include <stdbool.h>

/* First of all. From then on, writing to a pipe that has no reader ends the process quietly. */
void streams_open(void);
/* If standard output is a pipe, what is printed reaches it within a moment. Once its reader has gone, the
 * process ends at its next write, or without one if `is_all_that_counts`. */
void streams_tend_pipe(bool is_all_that_counts);
/* False, with a message, if some of standard output was lost. */
bool streams_close(void);

#endif
