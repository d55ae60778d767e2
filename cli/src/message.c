#include "message.h"

#include "progress.h"

#include <glib.h>
#include <stdatomic.h>
#include <stdio.h>

bool is_unprintable(uint32_t character) {
    return g_unichar_iscntrl(character) || (character >= 0x2028 && character <= 0x202E) ||
           (character >= 0x2066 && character <= 0x2069);
}

char *printable(const char *text, size_t length, const char *kept) {
    GString *safe = g_string_sized_new(length);
    for (const char *at = text; at < text + length;) {
        gunichar character = *at ? g_utf8_get_char_validated(at, text + length - at) : 0;
        bool valid = g_unichar_validate(character);
        if (!valid)
            g_string_append_printf(safe, "\\x%02x", (guchar)*at);
        else if (is_unprintable(character) && !(character && strchr(kept, *at)))
            g_string_append_printf(safe, character > 0xFF ? "\\u%04x" : "\\x%02x", character);
        else
            g_string_append_unichar(safe, character);
        at = valid ? g_utf8_next_char(at) : at + 1;
    }
    return g_string_free(safe, false);
}

static _Thread_local struct {
    void (*hear)(const char *text, void *data);
    void *data;
} listening;

void say_to(void (*listener)(const char *text, void *data), void *data) {
    listening.hear = listener;
    listening.data = data;
}

static atomic_bool has_spoken_of_memory;

bool has_said_out_of_memory(void) {
    return has_spoken_of_memory;
}

void say(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (listening.hear) {
        listening.hear(text, listening.data);
        return;
    }
    g_autofree char *safe = printable(text, strlen(text), "");
    progress_hide();
    fflush(stdout); /* so that the two streams keep their order when they share a file */
    fprintf(stderr, "frameloop: %s\n", safe);
    if (strstr(text, "out of memory"))
        has_spoken_of_memory = true;
}

exit_code exit_code_for(fl_status status) {
    if (status == FL_OK)
        return EXIT_FINISHED;
    if (status != FL_ERROR_MEMORY || !has_spoken_of_memory)
        say("%s", fl_status_text(status));
    return status == FL_ERROR_MEMORY || status == FL_ERROR_LIMIT || status == FL_ERROR_THREAD ? EXIT_LIMIT
                                                                                              : EXIT_USAGE;
}
