#include "json_values.h"

#include "output.h"

#include <math.h>

json_t *json_text(const char *text, size_t length) {
    json_t *whole = json_stringn(text, length);
    g_autofree char *mended = whole ? NULL : g_utf8_make_valid(text, (gssize)length);
    return whole ? whole : json_string(mended);
}

json_t *json_words(const char *text) {
    return text ? json_text(text, strlen(text)) : json_null();
}

json_t *json_plain_number(double value) {
    bool is_whole = value == floor(value) && fabs(value) < 0x1p63;
    return is_whole ? json_integer((json_int_t)value) : json_real(value);
}

json_t *json_append(json_t *list, json_t *item) {
    if (json_array_append_new(list, item) == 0)
        return list;
    json_decref(list);
    return NULL;
}

/* Jansson escapes only what lies below the space. It hands over whole characters. */
static int append_escaped(const char *bytes, size_t size, void *text) {
    const char *copied = bytes, *end = bytes + size;
    for (const char *at = bytes; at < end; at = g_utf8_next_char(at)) {
        if ((guchar)*at < 0x7F || !is_unprintable(g_utf8_get_char(at)))
            continue;
        g_string_append_len(text, copied, at - copied);
        g_string_append_printf(text, "\\u%04X", g_utf8_get_char(at));
        copied = g_utf8_next_char(at);
    }
    g_string_append_len(text, copied, end - copied);
    return 0;
}

bool json_write(GString *text, const json_t *value, size_t flags) {
    return value && json_dump_callback(value, append_escaped, text, flags | JSON_ENCODE_ANY) == 0;
}

exit_code json_publish(const char *path, json_t *document) {
    g_autoptr(GString) text = g_string_new(NULL);
    bool is_whole = json_write(text, document, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    json_decref(document);
    if (!is_whole)
        return exit_code_for(FL_ERROR_MEMORY);
    g_string_append_c(text, '\n');
    return output_write(path, text->str, text->len) ? EXIT_FINISHED : EXIT_USAGE;
}
