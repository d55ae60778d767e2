/* What the command says on standard error, and how it ends. */
#ifndef CLI_MESSAGE_H
#define CLI_MESSAGE_H

#include <frameloop/base.h>

typedef enum {
    EXIT_FINISHED,
    EXIT_UNCAUGHT, /* a syntax error or an uncaught error */
    EXIT_USAGE,    /* wrong usage, unreadable input or unwritable output */
    EXIT_LIMIT,
    EXIT_BUDGET,
} exit_code;

/* One line, after "frameloop: ". */
void say(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* From now on, this thread's messages go to `listener` as they are, and not to standard error. NULL ends
 * that. */
void say_to(void (*listener)(const char *text, void *data), void *data);

/* Once memory has run out, more tends to fail, and is no news. */
bool has_said_out_of_memory(void);

/* Says what went wrong, unless the status is FL_OK. */
exit_code exit_code_for(fl_status status);

/* A control character, or one that ends a line or turns the text after it round. */
bool is_unprintable(uint32_t character);
/* A copy for a terminal or a picture, with those and bad bytes spelled out, but for the ASCII ones in `kept`.
 * Release it with g_free(). */
char *printable(const char *text, size_t length, const char *kept);

#endif
