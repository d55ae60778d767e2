/* What is unsupported is never fatal and never silent. */
#include "dom/document_state.h"

/* A script can make up new mistakes without end. Each kind is counted by itself, so that a large style sheet
 * cannot crowd out a missing script. */
enum { MOST_OF_A_KIND = 50 };

fl_origin fl_node_origin(const fl_node *element) {
    return (fl_origin){element->line ? element->document->name : NULL, element->line};
}

static void say(const fl_document *document, fl_origin origin, const char *text) {
    if (document->host.warn)
        document->host.warn(document->host.data, origin.file, origin.line, text);
}

void fl_document_warn(fl_document *document, fl_origin origin, const char *format, ...) {
    uint64_t count = fl_map_get(&document->warning_counts, (uintptr_t)format);
    if (!document->host.warn || count >= MOST_OF_A_KIND || fl_loop_is_stopped(document->loop))
        return;
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (g_hash_table_contains(document->warned, text))
        return;
    g_hash_table_add(document->warned, g_strdup(text));
    say(document, origin, text);
    if (!fl_map_put(&document->warning_counts, (uintptr_t)format, ++count))
        fl_document_out_of_memory(document);
    if (count == MOST_OF_A_KIND)
        say(document, origin, "further warnings of this kind are left out");
}

void fl_document_warn_unsupported(fl_document *document, const char *what) {
    fl_document_warn(document, (fl_origin){0}, "%s is not supported", what);
}

void fl_document_refuse(fl_document *document, fl_origin origin, const char *cause) {
    if (fl_loop_refuse(document->loop, cause))
        say(document, origin, cause);
}
