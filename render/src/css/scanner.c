#include "css/scanner.h"

#include <math.h>

/* How many of the first characters are the same. */
static size_t common_length(fl_span span, const char *lower) {
    size_t i = 0;
    while (i < span.length && lower[i] && fl_ascii_lower(span.start[i]) == lower[i])
        i++;
    return i;
}

bool fl_span_is(fl_span span, const char *lower) {
    return common_length(span, lower) == span.length && !lower[span.length];
}

bool fl_span_starts_with(fl_span span, const char *lower) {
    return !lower[common_length(span, lower)];
}

bool fl_span_is_among(fl_span span, const char *words) {
    for (const char *word = words; word; word = strchr(word, ' ')) {
        word += *word == ' ';
        if (span.length && common_length(span, word) == span.length &&
            (!word[span.length] || word[span.length] == ' '))
            return true;
    }
    return false;
}

/* Reads the hexadecimal digits of an escape, and the one space that may end them. */
static const char *read_code_point(const char *at, const char *end, gunichar *code) {
    *code = 0;
    for (int digits = 0; digits < 6 && at < end && g_ascii_isxdigit(*at); digits++)
        *code = *code << 4 | (gunichar)g_ascii_xdigit_value(*at++);
    return at + (at < end && g_ascii_isspace(*at));
}

char *fl_span_unescape(fl_span span) {
    GString *text = g_string_sized_new(span.length);
    for (const char *at = span.start, *end = at + span.length; at < end;) {
        if (*at != '\\') {
            g_string_append_c(text, *at++);
        } else if (++at < end && g_ascii_isxdigit(*at)) {
            gunichar code;
            at = read_code_point(at, end, &code);
            g_string_append_unichar(text, code && g_unichar_validate(code) ? code : 0xFFFD);
        } else if (at < end && *at++ != '\n') {
            g_string_append_c(text, at[-1]);
        }
    }
    return g_string_free(text, false);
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
    gunichar code;
    if (*scanner->at != '\\' || !peek(scanner, 1))
        scanner->at++;
    else if (g_ascii_isxdigit(scanner->at[1]))
        scanner->at = read_code_point(scanner->at + 1, scanner->end, &code);
    else
        scanner->at += 2;
}

/* True if there was white space, and not only comments. */
static bool skip_blanks(fl_scanner *scanner) {
    for (bool spaced = false;;) {
        for (; g_ascii_isspace(peek(scanner, 0)); spaced = true)
            scanner->at++;
        if (peek(scanner, 0) != '/' || peek(scanner, 1) != '*')
            return spaced;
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

static void scan_string(fl_scanner *scanner) {
    char quote = *scanner->at++;
    const char *start = scanner->at;
    while (scanner->at < scanner->end && *scanner->at != quote && *scanner->at != '\n')
        step(scanner);
    scanner->token.type = peek(scanner, 0) == '\n' ? FL_TOKEN_BAD : FL_TOKEN_STRING;
    scanner->token.text = (fl_span){start, (size_t)(scanner->at - start)};
    scanner->at += peek(scanner, 0) == quote;
}

/* After "url(". With quotes it is an ordinary function. */
static void scan_url(fl_scanner *scanner) {
    while (g_ascii_isspace(peek(scanner, 0)))
        scanner->at++;
    if (peek(scanner, 0) == '"' || peek(scanner, 0) == '\'')
        return;
    fl_span text = {scanner->at, 0};
    while (scanner->at < scanner->end && *scanner->at != ')') {
        bool is_blank = g_ascii_isspace(*scanner->at);
        step(scanner);
        text.length = is_blank ? text.length : (size_t)(scanner->at - text.start);
    }
    scanner->at += scanner->at < scanner->end;
    scanner->token.type = FL_TOKEN_URL;
    scanner->token.text = text;
}

static void scan(fl_scanner *scanner) {
    scanner->taken_end = scanner->at;
    bool spaced = skip_blanks(scanner);
    fl_token *token = &scanner->token;
    *token = (fl_token){.start = scanner->at, .text = {scanner->at, 0}, .after_space = spaced};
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
        if (token->type == FL_TOKEN_FUNCTION && fl_span_is(token->text, "url"))
            scan_url(scanner);
    } else if (*scanner->at == '#' && continues_word(peek(scanner, 1))) {
        scanner->at++;
        token->type = FL_TOKEN_HASH;
        token->text = scan_word(scanner);
    } else if (*scanner->at == '"' || *scanner->at == '\'') {
        scan_string(scanner);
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

bool fl_scanner_accept_word(fl_scanner *scanner, const char *words) {
    if (scanner->token.type != FL_TOKEN_IDENT || !fl_span_is_among(scanner->token.text, words))
        return false;
    scan(scanner);
    return true;
}

/* What ends the block that the next token opens; 0 if it opens none. */
static char closer_of(const fl_scanner *scanner) {
    if (scanner->token.type == FL_TOKEN_FUNCTION || fl_scanner_is_at(scanner, '('))
        return ')';
    return (char)(fl_scanner_is_at(scanner, '[') ? ']' : fl_scanner_is_at(scanner, '{') ? '}' : 0);
}

typedef struct {
    char closers[FL_MAX_CSS_DEPTH]; /* deeper than this, any kind of bracket closes any other */
    size_t depth;
} open_brackets;

static void step_over(fl_scanner *scanner, open_brackets *open) {
    char closer = closer_of(scanner);
    if (closer && open->depth < FL_MAX_CSS_DEPTH)
        open->closers[open->depth] = closer;
    if (closer)
        open->depth++;
    else if (open->depth && scanner->token.type == FL_TOKEN_DELIMITER)
        open->depth -= open->depth > FL_MAX_CSS_DEPTH
                           ? strchr(")]}", *scanner->token.start) != NULL
                           : *scanner->token.start == open->closers[open->depth - 1];
    scan(scanner);
}

fl_span fl_scanner_take_component(fl_scanner *scanner) {
    const char *start = scanner->token.start;
    open_brackets open;
    open.depth = 0;
    do
        step_over(scanner, &open);
    while (open.depth && !fl_scanner_is_done(scanner));
    return fl_scanner_since(scanner, start);
}

const char *fl_find_deep_nesting(fl_span text) {
    size_t openers = 0; /* counting them is much quicker than scanning, and enough for nearly every value */
    for (size_t i = 0; text.length > FL_MAX_CSS_DEPTH && i < text.length; i++)
        openers += text.start[i] == '(' || text.start[i] == '[' || text.start[i] == '{';
    if (openers <= FL_MAX_CSS_DEPTH)
        return NULL;
    open_brackets open = {0};
    fl_scanner scanner = fl_scanner_start(text);
    while (!fl_scanner_is_done(&scanner) && open.depth <= FL_MAX_CSS_DEPTH)
        step_over(&scanner, &open);
    return open.depth > FL_MAX_CSS_DEPTH ? scanner.token.start : NULL;
}

fl_span fl_scanner_take_until(fl_scanner *scanner, const char *stops) {
    const fl_token *token = &scanner->token;
    const char *start = token->start;
    while (!fl_scanner_is_done(scanner) &&
           !(token->type == FL_TOKEN_DELIMITER && *token->start && strchr(stops, *token->start)))
        fl_scanner_take_component(scanner);
    return fl_scanner_since(scanner, start);
}

fl_span fl_scanner_take_inside(fl_scanner *scanner) {
    char closer = closer_of(scanner);
    scan(scanner);
    fl_span inside = fl_scanner_take_until(scanner, (char[]){closer, '\0'});
    fl_scanner_accept(scanner, closer);
    return inside;
}
