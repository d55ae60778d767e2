/* CSS tokens, read on demand and pointing into the text. https://drafts.csswg.org/css-syntax/#tokenization */
#ifndef FL_CSS_SCANNER_H
#define FL_CSS_SCANNER_H

#include "frameloop/css.h"

#include "frameloop/base.h"

#include <glib.h>
#include <string.h>

typedef struct {
    const char *start;
    size_t length;
} fl_span;

static inline fl_span fl_span_of(const char *text) {
    return (fl_span){text, strlen(text)};
}

static inline char fl_ascii_lower(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c);
}

/* These ignore ASCII case. `lower` is in lower case, and `words` are separated by spaces. */
bool fl_span_is(fl_span span, const char *lower);
bool fl_span_starts_with(fl_span span, const char *lower);
bool fl_span_is_among(fl_span span, const char *words);
/* What a name or a string says once its escapes are read. Release it with g_free(). */
char *fl_span_unescape(fl_span span);

typedef enum {
    FL_TOKEN_END,
    FL_TOKEN_IDENT,
    FL_TOKEN_FUNCTION, /* a name and its opening parenthesis */
    FL_TOKEN_HASH,
    FL_TOKEN_STRING,
    FL_TOKEN_NUMBER, /* its text is the unit: empty, "%" or a name */
    FL_TOKEN_DELIMITER,
    FL_TOKEN_URL, /* all of a url() without quotes */
    FL_TOKEN_BAD, /* a string that a line end cuts off */
} fl_token_type;

typedef struct {
    fl_token_type type;
    fl_span text; /* without the "#", the quotes or the parenthesis */
    double number;
    const char *start;
    bool after_space;
} fl_token;

typedef struct {
    fl_token token; /* the next one; white space and comments are skipped */
    const char *at, *end;
    const char *taken_end; /* of the last token that was taken */
    /* For the parsers of values, which go back by restoring a copy of the scanner. */
    bool quirks;         /* a bare number is a length, and a colour needs no "#" */
    fl_span unsupported; /* a part that was left out or approximated; else empty */
} fl_scanner;

fl_scanner fl_scanner_start(fl_span text);
/* Returns the next token and moves past it. */
fl_token fl_scanner_take(fl_scanner *scanner);
bool fl_scanner_accept(fl_scanner *scanner, char delimiter);
/* Takes one of the words, which are as for fl_span_is_among(). */
bool fl_scanner_accept_word(fl_scanner *scanner, const char *words);
/* Takes a token, or a function or a block with all that is in it. */
fl_span fl_scanner_take_component(fl_scanner *scanner);
/* The text up to the first of `stops` that is outside all brackets. The stop is left as the next token. */
fl_span fl_scanner_take_until(fl_scanner *scanner, const char *stops);

/* Takes the function or the block that is next, and gives what is inside it. */
fl_span fl_scanner_take_inside(fl_scanner *scanner);

/* Where the text's brackets pass FL_MAX_CSS_DEPTH; NULL if they never do. */
const char *fl_find_deep_nesting(fl_span text);

static inline bool fl_scanner_is_at(const fl_scanner *scanner, char delimiter) {
    return scanner->token.type == FL_TOKEN_DELIMITER && *scanner->token.start == delimiter;
}

static inline bool fl_scanner_is_done(const fl_scanner *scanner) {
    return scanner->token.type == FL_TOKEN_END;
}

static inline bool fl_scanner_is_at_function(const fl_scanner *scanner, const char *names) {
    return scanner->token.type == FL_TOKEN_FUNCTION && fl_span_is_among(scanner->token.text, names);
}

/* The text from `start` through the last token that was taken. */
static inline fl_span fl_scanner_since(const fl_scanner *scanner, const char *start) {
    return (fl_span){start, scanner->taken_end > start ? (size_t)(scanner->taken_end - start) : 0};
}

/* The text from the next token on. */
static inline fl_span fl_scanner_rest(const fl_scanner *scanner) {
    return (fl_span){scanner->token.start, (size_t)(scanner->end - scanner->token.start)};
}

/* The end of the text closes whatever is open. */
static inline bool fl_scanner_close(fl_scanner *scanner) {
    return fl_scanner_accept(scanner, ')') || fl_scanner_is_done(scanner);
}

#endif
