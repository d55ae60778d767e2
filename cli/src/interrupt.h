/* Ctrl-C ends the run and not the process, so that the outputs are still written. A second one ends both. */
#ifndef CLI_INTERRUPT_H
#define CLI_INTERRUPT_H

#include <frameloop/base.h>

/* The loop to stop; NULL for none. */
void interrupt_watch(fl_loop *loop);
bool interrupt_has_come(void);
/* If a signal stopped the run, dies of it now, as shells expect. */
void interrupt_finish(void);

#endif
