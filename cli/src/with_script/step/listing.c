#include "with_script/step/listing.h"

#include "message.h"

#include <frameloop/dom.h>

#include <string.h>

#define KEYWORDS                                                                                        \
    "async await break case catch class const continue default do else export finally for function if " \
    "import let new of return switch throw try typeof var while yield"

enum { EXCERPT_CHARACTERS = 100 };

static size_t length_through(const char *at, size_t opening, const char *closing) {
    const char *end = strstr(at + opening, closing);
    return end ? (size_t)(end - at) + strlen(closing) : strlen(at);
}

static size_t string_length(const char *at) {
    size_t length = 1;
    while (at[length] && at[length] != *at && (*at == '`' || at[length] != '\n'))
        length += at[length] == '\\' && at[length + 1] ? 2 : 1;
    return length + (at[length] == *at);
}

/* Only for colours, so a regular expression may fool it. */
static listing_ink read_token(const char *at, size_t *length) {
    if (at[0] == '/' && (at[1] == '/' || at[1] == '*')) {
        *length = length_through(at, 2, at[1] == '/' ? "\n" : "*/");
        return INK_COMMENT;
    }
    if (strchr("'\"`", *at)) {
        *length = string_length(at);
        return INK_STRING;
    }
    size_t letters = 0;
    while (g_ascii_isalnum(at[letters]) || at[letters] == '_' || at[letters] == '$')
        letters++;
    *length = letters ? letters : at[0] == '\\' && at[1] ? 2 : 1;
    char word[12] = "";
    if (letters < 2 || letters >= sizeof word)
        return INK_PLAIN;
    memcpy(word, at, letters);
    return fl_has_token(KEYWORDS, word) ? INK_KEYWORD : INK_PLAIN;
}

static bool starts_with_tag(const char *at, const char *tag) {
    return *at == '<' && g_ascii_strncasecmp(at + 1, tag, strlen(tag)) == 0;
}

static void colour(listing *l) {
    g_autofree char *name = g_ascii_strdown(l->name, -1);
    bool is_page = g_str_has_suffix(name, ".html") || g_str_has_suffix(name, ".htm"), is_code = !is_page;
    for (size_t at = 0, length; l->text[at]; at += length) {
        const char *text = l->text + at;
        if (is_page && starts_with_tag(text, is_code ? "/script" : "script"))
            is_code = !is_code;
        length = 1;
        listing_ink ink = is_code ? read_token(text, &length) : INK_PLAIN;
        memset(l->inks + at, (int)ink, length);
    }
}

listing *listing_create(const char *name, const char *text, size_t size) {
    listing *l = g_new(listing, 1);
    *l = (listing){g_strdup(name), g_utf8_make_valid(text, (gssize)size), NULL,
                   g_array_new(false, false, sizeof(size_t))};
    size = strlen(l->text);
    l->inks = g_malloc(size + 1);
    colour(l);
    for (size_t at = 0; at < size; at += strcspn(l->text + at, "\n") + 1)
        g_array_append_val(l->starts, at);
    g_array_append_val(l->starts, size);
    return l;
}

void listing_destroy(void *self) {
    listing *l = self;
    if (!l)
        return;
    g_free(l->name);
    g_free(l->text);
    g_free(l->inks);
    g_array_unref(l->starts);
    g_free(l);
}

int listing_line_count(const listing *l) {
    return (int)l->starts->len - 1;
}

static listing_span listing_line(const listing *l, int line) {
    if (line < 1 || line > listing_line_count(l))
        return (listing_span){0};
    listing_span span = {g_array_index(l->starts, size_t, line - 1), g_array_index(l->starts, size_t, line)};
    while (span.end > span.start && g_ascii_isspace(l->text[span.end - 1]))
        span.end--;
    return span;
}

static size_t next_character(const listing *l, size_t at) {
    return (size_t)(g_utf8_next_char(l->text + at) - l->text);
}

static size_t offset_of_column(const listing *l, listing_span span, int column) {
    size_t at = span.start;
    for (int i = 1; i < column && at < span.end; i++)
        at = next_character(l, at);
    return at;
}

static bool is_in_name(char byte) {
    return g_ascii_isalnum(byte) || byte == '_' || byte == '$' || byte == '.' || (guchar)byte >= 0x80;
}

listing_span listing_word(const listing *l, int line, int column) {
    listing_span span = listing_line(l, line);
    size_t at = offset_of_column(l, span, column);
    listing_span word = {at, at};
    while (word.start > span.start && is_in_name(l->text[word.start - 1]))
        word.start--;
    while (word.end < span.end && is_in_name(l->text[word.end]))
        word.end++;
    return column ? word : (listing_span){at, at};
}

char *listing_excerpt(const listing *l, int line, int column) {
    listing_span span = {listing_word(l, line, column).start, listing_line(l, line).end};
    if (span.start >= strlen("await ") &&
        memcmp(l->text + span.start - strlen("await "), "await ", strlen("await ")) == 0)
        span.start -= strlen("await ");
    else if (strncmp(l->text + span.start, "() =>", strlen("() =>")) == 0) /* room is short */
        span.start += strlen("() =>");
    while (span.start < span.end && g_ascii_isspace(l->text[span.start]))
        span.start++;
    return g_strndup(l->text + span.start, offset_of_column(l, span, EXCERPT_CHARACTERS) - span.start);
}

/* A control character is spelled out, as printable() does it. */
static int cells_of(gunichar character) {
    if (is_unprintable(character))
        return character == '\t' ? TAB_CELLS : (int)strlen(character > 0xFF ? "\\u202e" : "\\x1b");
    return g_unichar_iswide(character) ? 2 : 1;
}

static size_t end_of_row(const listing *l, listing_span span, int cells) {
    size_t at = span.start, after_space = 0;
    for (int used = 0; at < span.end; at = next_character(l, at)) {
        used += cells_of(g_utf8_get_char(l->text + at));
        if (used > cells)
            return after_space ? after_space : at;
        if (l->text[at] == ' ' && used > cells / 2)
            after_space = at + 1;
    }
    return at;
}

static listing_rows wrap_span(const listing *l, listing_span span, int cells) {
    listing_rows wrapped = {.indent = 2};
    for (const char *at = l->text + span.start; (*at == ' ' || *at == '\t') && wrapped.indent < cells / 4;
         at++)
        wrapped.indent += cells_of((gunichar)*at);
    do {
        size_t end = end_of_row(l, span, wrapped.count ? cells - wrapped.indent : cells);
        wrapped.rows[wrapped.count++] = (listing_span){span.start, end};
        span.start = end;
    } while (span.start < span.end && wrapped.count < MOST_ROWS);
    wrapped.lacks_end = span.start < span.end;
    return wrapped;
}

listing_rows listing_wrap(const listing *l, int line, int column, int cells) {
    listing_span span = listing_line(l, line);
    listing_rows wrapped = wrap_span(l, span, cells);
    if (!wrapped.lacks_end || offset_of_column(l, span, column) < wrapped.rows[MOST_ROWS - 1].start)
        return wrapped;
    span.start = offset_of_column(l, span, column - cells / 2);
    wrapped = wrap_span(l, span, cells - 1);
    wrapped.lacks_start = true;
    return wrapped;
}
