/* Runs the built command as a user would, in a scratch folder and with no display. */
#ifndef FL_TEST_COMMAND_H
#define FL_TEST_COMMAND_H

#include "support/test.h"

#include <glib.h>
#include <jansson.h>

/* The strings last until the next command. */
typedef struct {
    int code;
    const char *out, *err;
} outcome;

/* A shell command, in which `frameloop` is the built one. */
outcome shell(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* The number at a dotted path in a JSON file. In an array, a step names an item by its index or its "target".
 */
double json_figure(const char *file, const char *path);

#endif
