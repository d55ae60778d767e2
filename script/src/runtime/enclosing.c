/* From a place in a function to where that function is defined. QuickJS does not hand out the function of a
 * promise's job, only a stack, so this reads the source backwards. It counts brackets and does not parse: one
 * that stands alone in a string or a comment can lead it to an outer function. */
#include "runtime/runtime.h"

/* A sample must stay cheap, even in a minified bundle. */
enum { LONGEST_SEARCH = 16 << 10 };

typedef struct {
    const char *first, *at; /* it moves down, and looks at the character before `at` */
} cursor;

static char peek(const cursor *c) {
    return c->at > c->first ? c->at[-1] : (char)0;
}

static void skip_blanks(cursor *c) {
    while (g_ascii_isspace(peek(c)))
        c->at--;
}

/* From just behind a closing bracket to its partner. */
static void skip_group(cursor *c, char open, char close) {
    for (int depth = 0; peek(c);) {
        char found = *--c->at;
        depth += (found == close) - (found == open);
        if (!depth)
            return;
    }
}

static bool follows(const cursor *c, const char *text) {
    size_t length = strlen(text);
    return (size_t)(c->at - c->first) >= length && memcmp(c->at - length, text, length) == 0;
}

static bool follows_statement_word(cursor c) {
    static const char *const words[] = {"if", "for", "while", "switch", "catch", "with", "await"};
    skip_blanks(&c);
    const char *end = c.at;
    while (g_ascii_isalnum(peek(&c)) || peek(&c) == '_' || peek(&c) == '$')
        c.at--;
    for (size_t i = 0; i < FL_COUNT_OF(words); i++)
        if ((size_t)(end - c.at) == strlen(words[i]) && g_str_has_prefix(c.at, words[i]))
            return true;
    return false;
}

/* If a function's body starts at the cursor, moves to its parameters. */
static bool take_head(cursor *c) {
    cursor head = *c;
    skip_blanks(&head);
    bool is_arrow = follows(&head, "=>");
    head.at -= is_arrow ? strlen("=>") : 0;
    skip_blanks(&head);
    bool has_list = peek(&head) == ')';
    if (has_list)
        skip_group(&head, '(', ')');
    if (!is_arrow && (!has_list || follows_statement_word(head)))
        return false;
    *c = head;
    return true;
}

/* An arrow function with no braces encloses the cursor if it starts on the same line, in the same expression.
 */
static bool take_bare_arrow(cursor *c) {
    for (cursor look = *c; peek(&look) && !strchr("\n;{}", peek(&look));) {
        if (follows(&look, "=>") && take_head(&look)) {
            *c = look;
            return true;
        }
        if (peek(&look) == ')')
            skip_group(&look, '(', ')');
        else
            look.at--;
    }
    return false;
}

static bool take_enclosing_head(cursor *c) {
    if (take_bare_arrow(c))
        return true;
    while (peek(c) && !follows(c, "<script")) {
        if (peek(c) == '}')
            skip_group(c, '{', '}');
        else if (*--c->at == '{' && take_head(c))
            return true;
    }
    return false;
}

fl_js_place fl_js_place_of_enclosing_function(fl_js_place place) {
    const char *text = place.source->text, *start = fl_js_text_at(text, place);
    if (!start)
        return place;
    cursor c = {start - MIN(start - text, LONGEST_SEARCH), start};
    if (!take_enclosing_head(&c))
        return place;
    for (const char *at = c.at; at < start; at++)
        place.line -= *at == '\n';
    place.column = 0;
    return place;
}
