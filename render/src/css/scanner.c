#include "css/scanner.h"

#include <glib.h>
#include <math.h>

bool fl_span_is(fl_span span, const char *lower) {
    for (size_t i = 0; i < span.length; i++) {
        char c = span.start[i];
        if (!lower[i] || (c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c) != lower[i])
            return false;
    }
    return !lower[span.length];
}

static char peek(const fl_scanner *scanner, size_t ahead) {
    if ((size_t)(scanner->end - scanner->at) > ahead)
        return scanner->at[ahead];
    return '\0';
}

static bool starts_word(char c) {
    return g_ascii_isalpha(c) || c == '_' || c == '\\' || (unsigned char)c >= 0x80;
}

static bool continues_word(char c) {
    return starts_word(c) || g_ascii_isdigit(c) || c == '-';
}

static bool at_name(const fl_scanner *scanner) {
    return starts_word(peek(scanner, 0)) ||
           (peek(scanner, 0) == '-' && (starts_word(peek(scanner, 1)) || peek(scanner, 1) == '-'));
}

static bool at_number(const fl_scanner *scanner) {
    size_t digits = peek(scanner, 0) == '+' || peek(scanner, 0) == '-';
    return g_ascii_isdigit(peek(scanner, digits + (peek(scanner, digits) == '.')));
}

/* Steps over one character, or over a backslash and the character that it escapes. */
static void step(fl_scanner *scanner) {
    scanner->at += *scanner->at == '\\' && peek(scanner, 1) ? 2 : 1;
}

static void skip_blanks(fl_scanner *scanner) {
    for (;;) {
        while (g_ascii_isspace(peek(scanner, 0)))
            scanner->at++;
        if (peek(scanner, 0) != '/' || peek(scanner, 1) != '*')
            return;
        scanner->at += 2;
        while (scanner->at < scanner->end && !(peek(scanner, 0) == '*' && peek(scanner, 1) == '/'))
            scanner->at++;
        scanner->at += scanner->at < scanner->end ? 2 : 0;
    }
}

static fl_span scan_word(fl_scanner *scanner) {
    const char *start = scanner->at;
    while (continues_word(peek(scanner, 0)))
        step(scanner);
    return (fl_span){start, (size_t)(scanner->at - start)};
}

/* Not strtod(): the text has no terminator, and the host's locale must not matter. */
static double scan_number(fl_scanner *scanner) {
    double sign = peek(scanner, 0) == '-' ? -1 : 1;
    scanner->at += peek(scanner, 0) == '-' || peek(scanner, 0) == '+';
    double digits = 0, divisor = 1;
    for (; g_ascii_isdigit(peek(scanner, 0)); scanner->at++)
        digits = digits * 10 + (*scanner->at - '0');
    if (peek(scanner, 0) == '.' && g_ascii_isdigit(peek(scanner, 1))) {
        for (scanner->at++; g_ascii_isdigit(peek(scanner, 0)); scanner->at++) {
            if (divisor < 1e30) {
                digits = digits * 10 + (*scanner->at - '0');
                divisor *= 10;
            }
        }
    }
    size_t exponent_at = 1 + (size_t)(peek(scanner, 1) == '+' || peek(scanner, 1) == '-');
    if ((peek(scanner, 0) | 0x20) != 'e' || !g_ascii_isdigit(peek(scanner, exponent_at)))
        return sign * digits / divisor;
    double exponent = 0, exponent_sign = peek(scanner, 1) == '-' ? -1 : 1;
    for (scanner->at += exponent_at; g_ascii_isdigit(peek(scanner, 0)); scanner->at++)
        exponent = fmin(exponent * 10 + (*scanner->at - '0'), 300);
    return sign * digits / divisor * pow(10, exponent_sign * exponent);
}

static fl_span scan_unit(fl_scanner *scanner) {
    if (at_name(scanner))
        return scan_word(scanner);
    fl_span unit = {scanner->at, peek(scanner, 0) == '%'};
    scanner->at += unit.length;
    return unit;
}

static fl_span scan_string(fl_scanner *scanner) {
    char quote = *scanner->at++;
    const char *start = scanner->at;
    while (scanner->at < scanner->end && *scanner->at != quote && *scanner->at != '\n')
        step(scanner);
    fl_span text = {start, (size_t)(scanner->at - start)};
    scanner->at += peek(scanner, 0) == quote;
    return text;
}

static void scan(fl_scanner *scanner) {
    skip_blanks(scanner);
    fl_token *token = &scanner->token;
    *token = (fl_token){.start = scanner->at, .text = {scanner->at, 0}};
    if (scanner->at == scanner->end)
        return;
    if (at_number(scanner)) {
        token->type = FL_TOKEN_NUMBER;
        token->number = scan_number(scanner);
        token->text = scan_unit(scanner);
    } else if (at_name(scanner)) {
        token->text = scan_word(scanner);
        token->type = peek(scanner, 0) == '(' ? FL_TOKEN_FUNCTION : FL_TOKEN_IDENT;
        scanner->at += token->type == FL_TOKEN_FUNCTION;
    } else if (*scanner->at == '#' && continues_word(peek(scanner, 1))) {
        scanner->at++;
        token->type = FL_TOKEN_HASH;
        token->text = scan_word(scanner);
    } else if (*scanner->at == '"' || *scanner->at == '\'') {
        token->type = FL_TOKEN_STRING;
        token->text = scan_string(scanner);
    } else {
        token->type = FL_TOKEN_DELIMITER;
        token->text = (fl_span){scanner->at++, 1};
    }
}

fl_scanner fl_scanner_start(fl_span text) {
    fl_scanner scanner = {.at = text.start, .end = text.start + text.length};
    scan(&scanner);
    return scanner;
}

fl_token fl_scanner_take(fl_scanner *scanner) {
    fl_token token = scanner->token;
    scan(scanner);
    return token;
}

bool fl_scanner_accept(fl_scanner *scanner, char delimiter) {
    if (!fl_scanner_is_at(scanner, delimiter))
        return false;
    scan(scanner);
    return true;
}

static bool is_one_of(const fl_token *token, const char *delimiters) {
    return token->type == FL_TOKEN_DELIMITER && *token->start && strchr(delimiters, *token->start);
}

fl_span fl_scanner_take_until(fl_scanner *scanner, const char *stops) {
    fl_span text = {scanner->token.start, 0};
    for (size_t depth = 0; !fl_scanner_is_done(scanner) && (depth || !is_one_of(&scanner->token, stops));) {
        if (scanner->token.type == FL_TOKEN_FUNCTION || is_one_of(&scanner->token, "([{"))
            depth++;
        else if (depth && is_one_of(&scanner->token, ")]}"))
            depth--;
        text.length = (size_t)(scanner->at - text.start);
        scan(scanner);
    }
    return text;
}
