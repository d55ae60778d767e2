/* One line of progress on standard error, if that is a terminal. Any thread. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

/* Call it as often as you like: it draws ten times a second. `done` is from 0 to 1, or below 0 if the end is
 * not known. The text is short and plain ASCII. */
void progress_show(double done, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* At the end, and before anything else is written to the terminal. */
void progress_hide(void);

#endif
