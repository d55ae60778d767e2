/* A user's text as a JSON string. */
#ifndef CLI_JSON_TEXT_H
#define CLI_JSON_TEXT_H

#include <glib.h>
#include <jansson.h>

/* Bad bytes become U+FFFD. NULL when memory runs out. */
static inline json_t *json_text(const char *text, size_t length) {
    json_t *whole = json_stringn(text, length);
    g_autofree char *mended = whole ? NULL : g_utf8_make_valid(text, (gssize)length);
    return whole ? whole : json_string(mended);
}

#endif
