/* CSS tokens, read on demand and pointing into the text. https://drafts.csswg.org/css-syntax/#tokenization */
#ifndef FL_CSS_SCANNER_H
#define FL_CSS_SCANNER_H

#include "frameloop/base.h"

#include <string.h>

typedef struct {
    const char *start;
    size_t length;
} fl_span;

static inline fl_span fl_span_of(const char *text) {
    return (fl_span){text, strlen(text)};
}

/* Ignores ASCII case. `lower` is in lower case. */
bool fl_span_is(fl_span span, const char *lower);

typedef enum {
    FL_TOKEN_END,
    FL_TOKEN_IDENT,
    FL_TOKEN_FUNCTION, /* a name and its opening parenthesis */
    FL_TOKEN_HASH,
    FL_TOKEN_STRING,
    FL_TOKEN_NUMBER, /* its text is the unit: empty, "%" or a name */
    FL_TOKEN_DELIMITER,
} fl_token_type;

typedef struct {
    fl_token_type type;
    fl_span text; /* without the "#", the quotes or the parenthesis */
    double number;
    const char *start;
} fl_token;

typedef struct {
    fl_token token; /* the next one; white space and comments are skipped */
    const char *at, *end;
} fl_scanner;

fl_scanner fl_scanner_start(fl_span text);
/* Returns the next token and moves past it. */
fl_token fl_scanner_take(fl_scanner *scanner);
bool fl_scanner_accept(fl_scanner *scanner, char delimiter);
/* The text up to the first of `stops` that is outside all brackets. The stop is left as the next token. */
fl_span fl_scanner_take_until(fl_scanner *scanner, const char *stops);

static inline bool fl_scanner_is_at(const fl_scanner *scanner, char delimiter) {
    return scanner->token.type == FL_TOKEN_DELIMITER && *scanner->token.start == delimiter;
}

static inline bool fl_scanner_is_done(const fl_scanner *scanner) {
    return scanner->token.type == FL_TOKEN_END;
}

/* The end of the text closes whatever is open. */
static inline bool fl_scanner_close(fl_scanner *scanner) {
    return fl_scanner_accept(scanner, ')') || fl_scanner_is_done(scanner);
}

#endif
