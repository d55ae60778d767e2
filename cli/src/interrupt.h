/* Ctrl-C and SIGTERM end the run and not the process, so that the outputs are still written. A second one
 * ends both. */
#ifndef CLI_INTERRUPT_H
#define CLI_INTERRUPT_H

#include <frameloop/base.h>

/* A signal stops every loop that is watched, also one that is watched only afterwards. Any thread. */
void interrupt_watch(fl_loop *loop);
void interrupt_unwatch(fl_loop *loop);
bool interrupt_has_come(void);

/* Between these two, a second signal or a closed pipe waits, so that it leaves no files half moved. */
void interrupt_hold(void);
void interrupt_release(void);

/* If a signal stopped the run, dies of it now, as shells expect. */
void interrupt_finish(void);

#endif
