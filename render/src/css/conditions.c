/* Boolean conditions, and those of @supports. https://drafts.csswg.org/css-conditional-3/ */
#include "css/conditions.h"

#include "css/selector.h"

static fl_truth evaluate(fl_scanner *scanner, fl_condition_test *test, void *data, int depth);

static fl_truth evaluate_term(fl_scanner *scanner, fl_condition_test *test, void *data, int depth) {
    bool is_function = scanner->token.type == FL_TOKEN_FUNCTION;
    if (depth == FL_MAX_CSS_DEPTH || (!is_function && !fl_scanner_is_at(scanner, '(')))
        return FL_MALFORMED;
    fl_span name = scanner->token.text, inside = fl_scanner_take_inside(scanner);
    fl_scanner nested = fl_scanner_start(inside);
    fl_truth truth = is_function ? FL_MALFORMED : evaluate(&nested, test, data, depth + 1);
    return truth != FL_MALFORMED ? truth : test(is_function ? name : (fl_span){0}, inside, data);
}

static fl_truth evaluate(fl_scanner *scanner, fl_condition_test *test, void *data, int depth) {
    bool is_negated = fl_scanner_accept_word(scanner, "not");
    fl_truth truth = evaluate_term(scanner, test, data, depth);
    bool is_or = fl_span_is(scanner->token.text, "or");
    while (truth != FL_MALFORMED && !is_negated && fl_scanner_accept_word(scanner, is_or ? "or" : "and")) {
        fl_truth next = evaluate_term(scanner, test, data, depth);
        truth = is_or && next != FL_MALFORMED ? MAX(truth, next) : MIN(truth, next);
    }
    if (truth == FL_MALFORMED || !fl_scanner_is_done(scanner))
        return FL_MALFORMED;
    return is_negated ? (fl_truth)(FL_YES + FL_NO - truth) : truth;
}

fl_truth fl_evaluate_condition(fl_scanner *scanner, fl_condition_test *test, void *data) {
    return evaluate(scanner, test, data, 0);
}

static bool supports_value(fl_css_name name, fl_span value) {
    bool has_var;
    if (name.number == FL_CSS_CUSTOM_NAME)
        return fl_check_tokens(value, &has_var);
    fl_scanner scanner = fl_scanner_start(value);
    fl_expansion parsed;
    if (fl_scanner_is_done(&scanner) || fl_parse_named(name.number, &scanner, &parsed) != FL_OK)
        return false;
    fl_expansion_release(&parsed);
    return !scanner.unsupported.length;
}

static bool supports_selector(fl_span text) {
    fl_span unsupported;
    fl_selectors *selectors = fl_parse_selectors(text, NULL, &unsupported);
    bool is_supported = selectors && selectors->list.count == 1 && !unsupported.length;
    fl_selectors_release(selectors);
    return is_supported;
}

static fl_truth test_support(fl_span function, fl_span inside, void *data) {
    (void)data;
    if (function.length)
        return fl_span_is(function, "selector") && supports_selector(inside) ? FL_YES : FL_NO;
    fl_scanner scanner = fl_scanner_start(inside);
    fl_token name = fl_scanner_take(&scanner);
    if (name.type != FL_TOKEN_IDENT || !fl_scanner_accept(&scanner, ':'))
        return FL_NO;
    fl_span value = fl_scanner_take_until(&scanner, "");
    fl_take_importance(&value);
    return supports_value(fl_css_find_name(name.text.start, name.text.length), value) ? FL_YES : FL_NO;
}

bool fl_supports_condition(fl_span text) {
    fl_scanner scanner = fl_scanner_start(text);
    fl_truth truth = fl_evaluate_condition(&scanner, test_support, NULL);
    return (truth == FL_MALFORMED ? test_support((fl_span){0}, text, NULL) : truth) == FL_YES;
}

bool fl_css_supports(const char *condition) {
    return fl_supports_condition(fl_span_of(condition));
}

bool fl_css_supports_value(fl_css_name name, const char *value) {
    return supports_value(name, fl_span_of(value));
}
