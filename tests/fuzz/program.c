/* Makes a page out of bytes, by grammar.txt. Each line of the bytes becomes one statement, so that a mutation
 * leaves the others as they were. */
#include "fuzz.h"

#include <stdio.h>

enum { DEEPEST = 12, MOST_STATEMENTS = 100, LONGEST_STATEMENT = 2000 };
#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyz_"

static GHashTable *rules; /* a name gives an array of texts to choose from */

static char *read_file(const char *path) {
    char *text;
    REQUIRE(g_file_get_contents(path, &text, NULL, NULL));
    return text;
}

static void read_rules(void) {
    g_autofree char *text = read_file(HERE "/grammar.txt");
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    rules = g_hash_table_new(g_str_hash, g_str_equal);
    GPtrArray *rule = NULL;
    for (char **line = lines; *line; line++) {
        if (g_ascii_isalpha(**line))
            g_hash_table_insert(rules, g_strdup(*line), rule = g_ptr_array_new());
        if (**line != ' ')
            continue;
        g_auto(GStrv) choices = g_strsplit(g_strchug(*line), " | ", -1);
        for (char **choice = choices; *choice; choice++)
            g_ptr_array_add(rule, g_strdup(*choice));
    }
}

typedef struct {
    const char *at, *end;
    uint32_t digest; /* of the bytes so far, which goes on choosing when they are used up */
    GString *page;
    size_t start; /* of the statement */
} writer;

static unsigned choose(writer *w, unsigned count) {
    bool has_byte = w->at < w->end;
    unsigned byte = has_byte ? (unsigned char)*w->at++ : 1;
    w->digest = (w->digest + byte) * 2654435761U;
    return (has_byte ? byte : w->digest >> 16) % count;
}

static void expand(writer *w, const char *name, int depth) {
    const GPtrArray *rule = g_hash_table_lookup(rules, name);
    if (!rule)
        fuzz_fail(name);
    bool must_end = depth > DEEPEST || w->page->len - w->start > LONGEST_STATEMENT;
    for (const char *at = rule->pdata[must_end ? 0 : choose(w, rule->len)]; *at;) {
        if (*at++ != '$') {
            g_string_append_c(w->page, at[-1]);
            continue;
        }
        g_autofree char *inner = g_strndup(at, strspn(at, NAME_LETTERS));
        at += strlen(inner);
        at += *at == '~';
        expand(w, inner, depth + 1);
    }
}

void fuzz_play_program(fuzz_page *page, const char *rule, const char *bytes, size_t size) {
    if (!rules)
        read_rules();
    g_autofree char *stage = read_file(HERE "/stage.html");
    g_autoptr(GString) html = g_string_append(g_string_new(stage), "<script>\n");
    const char *end = bytes + size;
    for (int count = 0; bytes < end && count < MOST_STATEMENTS; count++) {
        const char *line_end = memchr(bytes, '\n', (size_t)(end - bytes));
        writer w = {bytes, line_end ? line_end : end, .page = html, .start = html->len};
        g_string_append(html, "attempt(() => { ");
        expand(&w, rule, 0);
        g_string_append(html, " });\n");
        bytes = w.end + 1;
    }
    g_string_append(html, "hasCompiled = true;\n</script>\n");
    if (g_getenv("FUZZ_SHOW")) {
        fputs(html->str, stdout);
        fflush(stdout);
    }
    fuzz_play_scripts(page, html->str, FL_MS(150));
}
