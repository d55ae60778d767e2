/* Evaluates media queries, for a desktop with a mouse and no preferences.
 * https://drafts.csswg.org/mediaqueries-4/ */
#include "css/compute.h"
#include "css/conditions.h"

typedef struct {
    fl_viewport viewport;
    fl_css_source *source;
} device;

typedef enum { LENGTH, RATIO, DENSITY } quantity;

static const struct {
    const char *names, *value;
} settings[] = {
    {"hover any-hover", "hover"},
    {"pointer any-pointer", "fine"},
    {"prefers-color-scheme", "light"},
    {"prefers-reduced-motion prefers-reduced-transparency prefers-contrast", "no-preference"},
    {"forced-colors", "none"},
    {"scripting", "enabled"},
    {"display-mode", "browser"},
    {"update", "fast"},
    {"color-gamut", "srgb"},
    {"dynamic-range", "standard"},
};

static const char *setting_of(fl_span name, fl_viewport viewport) {
    for (size_t i = 0; i < FL_COUNT_OF(settings); i++)
        if (fl_span_is_among(name, settings[i].names))
            return settings[i].value;
    return !fl_span_is(name, "orientation")    ? NULL
           : viewport.height >= viewport.width ? "portrait"
                                               : "landscape";
}

/* NAN if there is no such feature. */
static float measure(fl_span name, fl_viewport viewport, quantity *kind) {
    *kind = fl_span_is_among(name, "width height device-width device-height") ? LENGTH
            : fl_span_is(name, "resolution")                                  ? DENSITY
                                                                              : RATIO;
    return fl_span_is_among(name, "width device-width")                 ? viewport.width
           : *kind == LENGTH                                            ? viewport.height
           : fl_span_is_among(name, "aspect-ratio device-aspect-ratio") ? viewport.width / viewport.height
           : fl_span_is_among(name, "resolution device-pixel-ratio")    ? viewport.scale
           : fl_span_is(name, "color")                                  ? 8
           : fl_span_is_among(name, "monochrome color-index grid")      ? 0
                                                                        : NAN;
}

/* NAN unless the whole text is one. */
static float read_quantity(fl_span text, quantity kind, fl_viewport viewport) {
    fl_scanner scanner = fl_scanner_start(text);
    fl_value value;
    float number = NAN;
    if (kind == DENSITY) {
        fl_token token = fl_scanner_take(&scanner);
        double per_pixel = fl_span_is(token.text, "dpi")    ? 96
                           : fl_span_is(token.text, "dpcm") ? 96 / 2.54
                                                            : 1;
        if (token.type == FL_TOKEN_NUMBER && fl_span_is_among(token.text, "dppx x dpi dpcm"))
            number = (float)fl_bounded(token.number / per_pixel);
    } else if (fl_accept_value(&scanner,
                               kind == LENGTH ? FL_TAKES_LENGTH | FL_TAKES_NEGATIVE : FL_GRAMMAR(RATIO), "",
                               &value)) {
        fl_lengths lengths = {
            .em = FL_MEDIUM_FONT_SIZE, .rem = FL_MEDIUM_FONT_SIZE, .viewport = viewport, .whole = NAN};
        number = fl_make_absolute(&value, &lengths).number;
        fl_value_release(value);
    }
    return fl_scanner_is_done(&scanner) ? number : NAN;
}

static fl_truth compare(float left, fl_span sign, float right) {
    if (isnan(left) || isnan(right))
        return FL_UNDECIDED;
    return memchr(sign.start, left < right ? '<' : left > right ? '>' : '=', sign.length) ? FL_YES : FL_NO;
}

static fl_span without_prefix(fl_span name, const char *prefix) {
    size_t length = fl_span_starts_with(name, prefix) ? strlen(prefix) : 0;
    return (fl_span){name.start + length, name.length - length};
}

/* `value` is empty if the name stands alone. */
static fl_truth test_named(fl_span name, fl_span value, fl_viewport viewport) {
    const char *setting = setting_of(name, viewport);
    if (setting)
        return (value.length ? fl_span_is(value, setting) : !fl_has_token("none no-preference", setting))
                   ? FL_YES
                   : FL_NO;
    name = without_prefix(name, "-webkit-");
    const char *sign = fl_span_starts_with(name, "min-")   ? ">="
                       : fl_span_starts_with(name, "max-") ? "<="
                                                           : "=";
    quantity kind;
    float actual = measure(without_prefix(name, *sign == '>' ? "min-" : "max-"), viewport, &kind);
    if (!value.length && *sign == '=')
        return compare(actual, fl_span_of(">"), 0);
    return compare(actual, fl_span_of(sign), read_quantity(value, kind, viewport));
}

/* Such as "400px < width <= 700px". */
static fl_truth test_range(fl_scanner *scanner, fl_viewport viewport) {
    fl_span terms[3] = {fl_scanner_take_until(scanner, "<>=")}, signs[2] = {0};
    size_t count = 1;
    for (; count < 3 && !fl_scanner_is_done(scanner); count++) {
        const char *start = fl_scanner_take(scanner).start;
        fl_scanner_accept(scanner, '=');
        signs[count - 1] = fl_scanner_since(scanner, start);
        terms[count] = fl_scanner_take_until(scanner, "<>=");
    }
    if (count == 1 || !fl_scanner_is_done(scanner))
        return FL_UNDECIDED;
    quantity kind;
    float actual = measure(terms[0], viewport, &kind);
    if (count == 2 && !isnan(actual))
        return compare(actual, signs[0], read_quantity(terms[1], kind, viewport));
    actual = measure(terms[1], viewport, &kind);
    fl_truth first = compare(read_quantity(terms[0], kind, viewport), signs[0], actual);
    fl_truth second =
        count == 3 ? compare(actual, signs[1], read_quantity(terms[2], kind, viewport)) : FL_YES;
    return MIN(first, second);
}

static fl_truth test_feature(fl_span function, fl_span inside, void *data) {
    const device *screen = data;
    fl_scanner scanner = fl_scanner_start(inside), range = scanner;
    fl_token name = fl_scanner_take(&scanner);
    bool is_named =
        name.type == FL_TOKEN_IDENT && (fl_scanner_is_done(&scanner) || fl_scanner_accept(&scanner, ':'));
    fl_truth truth = function.length ? FL_UNDECIDED
                     : is_named ? test_named(name.text, fl_scanner_take_until(&scanner, ""), screen->viewport)
                                : test_range(&range, screen->viewport);
    if (truth == FL_UNDECIDED && screen->source)
        fl_warn_of(screen->source, "media feature", inside, "is not supported");
    return truth;
}

static fl_truth evaluate_query(fl_span query, device *screen) {
    fl_scanner scanner = fl_scanner_start(query), whole = scanner;
    bool is_negated = fl_scanner_accept_word(&scanner, "not");
    if (scanner.token.type != FL_TOKEN_IDENT)
        return fl_evaluate_condition(&whole, test_feature, screen);
    if (!is_negated)
        fl_scanner_accept_word(&scanner, "only");
    fl_token type = fl_scanner_take(&scanner);
    if (type.type != FL_TOKEN_IDENT || fl_span_is_among(type.text, "not only and or layer"))
        return FL_MALFORMED;
    fl_truth truth = fl_scanner_accept_word(&scanner, "and")
                         ? fl_evaluate_condition(&scanner, test_feature, screen)
                         : FL_YES;
    if (truth == FL_MALFORMED || !fl_scanner_is_done(&scanner))
        return FL_MALFORMED;
    truth = fl_span_is_among(type.text, "all screen") ? truth : FL_NO;
    return is_negated ? (fl_truth)(FL_YES + FL_NO - truth) : truth;
}

static void append_query(GString *text, fl_span query) {
    fl_scanner scanner = fl_scanner_start(query), after_all = scanner;
    if (fl_scanner_accept_word(&after_all, "all") && fl_scanner_accept_word(&after_all, "and"))
        scanner = after_all;
    for (char last = '('; !fl_scanner_is_done(&scanner); last = text->str[text->len - 1]) {
        fl_token token = fl_scanner_take(&scanner);
        bool is_tight =
            last == '(' || strchr("):,", *token.start) || (*token.start == '=' && strchr("<>", last));
        g_string_append(text, is_tight ? "" : " ");
        if (token.type == FL_TOKEN_NUMBER)
            fl_append_number(text, token.number);
        fl_span rest = token.type == FL_TOKEN_NUMBER ? token.text : fl_scanner_since(&scanner, token.start);
        for (size_t i = 0; i < rest.length; i++)
            g_string_append_c(text, fl_ascii_lower(rest.start[i]));
    }
}

bool fl_media_matches(fl_span queries, fl_viewport viewport, fl_css_source *source, GString *text) {
    fl_scanner scanner = fl_scanner_start(queries);
    if (fl_scanner_is_done(&scanner))
        return true;
    if (source && !fl_css_admits(source, queries))
        return false;
    bool matches = false;
    do {
        fl_span query = fl_scanner_take_until(&scanner, ",");
        fl_truth truth = evaluate_query(query, &(device){viewport, source});
        matches |= truth == FL_YES;
        if (truth == FL_MALFORMED && source)
            fl_warn_of(source, "media query", query, "is invalid");
        if (text)
            append_query(g_string_append(text, text->len ? ", " : ""),
                         truth == FL_MALFORMED ? fl_span_of("not all") : query);
    } while (fl_scanner_accept(&scanner, ','));
    return matches;
}
