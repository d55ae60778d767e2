/* What all of the command's JSON has in common. A value is NULL when memory runs out. */
#ifndef CLI_JSON_VALUES_H
#define CLI_JSON_VALUES_H

#include "message.h"

#include <glib.h>
#include <jansson.h>

/* A user's text. Bad bytes become U+FFFD. The second gives null for NULL. */
json_t *json_text(const char *text, size_t length);
json_t *json_words(const char *text);
/* A whole number is written without a fraction. */
json_t *json_plain_number(double value);
/* Gives the list; or NULL, with both released. */
json_t *json_append(json_t *list, json_t *item);

/* Appends the value, with Jansson's flags, and with escapes for all that a terminal would obey. False when
 * memory runs out, or the value is NULL. */
bool json_write(GString *text, const json_t *value, size_t flags);
/* A whole document, which it releases; "-" is standard output. Says what went wrong. */
exit_code json_publish(const char *path, json_t *document);

#endif
