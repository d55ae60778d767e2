#include "message.h"

#include <glib.h>
#include <stdio.h>

char *printable(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *safe = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (g_unichar_iscntrl(character))
            g_string_append_printf(safe, "\\x%02x", character);
        else
            g_string_append_unichar(safe, character);
    }
    return g_string_free(safe, false);
}

void say(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *safe = printable(text);
    fflush(stdout); /* so that the two streams keep their order when they share a file */
    fprintf(stderr, "frameloop: %s\n", safe);
}

exit_code exit_code_for(fl_status status) {
    if (status == FL_OK)
        return EXIT_FINISHED;
    say("%s", fl_status_text(status));
    return status == FL_ERROR_MEMORY || status == FL_ERROR_LIMIT || status == FL_ERROR_THREAD ? EXIT_LIMIT
                                                                                              : EXIT_USAGE;
}
