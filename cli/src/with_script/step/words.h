/* What the stepper says, in plain words. Release each text with g_free(). */
#ifndef CLI_STEP_WORDS_H
#define CLI_STEP_WORDS_H

#include "with_script/step/take.h"

/* One sentence on what is happening. */
char *words_for_moment(const moment *m);
char *words_for_time(fl_time time);
/* "line 3", or "lib.js:3" outside the main file; empty if the place is unknown. */
char *words_for_place(const take *t, story_place place);
/* "will print “4”", which tells apart callbacks that share their code; NULL if it prints nothing soon. */
char *words_for_future(const take *t, const story_entry *entry);
/* "in 4 ms", or "due". */
char *words_for_due(const story_entry *timer, fl_time now);

#endif
