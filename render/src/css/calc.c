/* calc(), min(), max() and clamp(), as sums with one term for each unit.
 * https://drafts.csswg.org/css-values-4/#math */
#include "common/geometry.h"
#include "css/parse_value.h"
#include "frameloop/containers.h"

enum { MOST_COMPARISONS = 8 };

/* Whoever declares one releases it, whether parsing succeeded or not. */
typedef struct {
    fl_value_type type;
    unsigned units;             /* a bit for each that it has */
    double of[FL_LENGTH_UNITS]; /* what is not a length has only the first */
    fl_value comparisons[MOST_COMPARISONS];
    size_t count;
} sum;

static bool parse_sum(fl_scanner *scanner, int depth, sum *total);

static void release(sum *terms) {
    while (terms->count)
        fl_value_release(terms->comparisons[--terms->count]);
}

static float in_range(double number) {
    return isnan(number) ? 0 : (float)fl_bounded(number);
}

static void scale(sum *terms, double factor) {
    for (int unit = 0; unit < FL_LENGTH_UNITS; unit++)
        terms->of[unit] *= terms->units & 1U << unit ? factor : 0;
    for (size_t i = 0; i < terms->count; i++)
        terms->comparisons[i].number = in_range(terms->comparisons[i].number * factor);
}

static bool add(sum *total, const sum *terms) {
    if (total->type != terms->type || total->count + terms->count > MOST_COMPARISONS)
        return false;
    total->units |= terms->units;
    for (int unit = 0; unit < FL_LENGTH_UNITS; unit++)
        total->of[unit] += terms->of[unit];
    for (size_t i = 0; i < terms->count; i++)
        total->comparisons[total->count++] = fl_value_retain(terms->comparisons[i]);
    return true;
}

/* A lone term is not put in a calc() unless `wrapped`, and a lone comparison never. */
static fl_value value_of(const sum *terms, bool wrapped) {
    static const fl_unit written_order[] = {FL_UNIT_PERCENT, FL_UNIT_CH,  FL_UNIT_EM, FL_UNIT_EX,
                                            FL_UNIT_PX,      FL_UNIT_REM, FL_UNIT_VH, FL_UNIT_VMAX,
                                            FL_UNIT_VMIN,    FL_UNIT_VW};
    if (terms->type != FL_VALUE_LENGTH)
        return (fl_value){.type = (uint8_t)terms->type, .number = in_range(terms->of[0])};
    fl_value items[FL_COUNT_OF(written_order) + MOST_COMPARISONS] = {0};
    size_t count = 0;
    for (size_t i = 0; i < FL_COUNT_OF(written_order); i++) {
        fl_unit unit = written_order[i];
        fl_value term = {.type = FL_VALUE_LENGTH, .unit = (uint8_t)unit, .number = in_range(terms->of[unit])};
        if (terms->units & 1U << unit)
            items[count++] = unit == FL_UNIT_PERCENT ? fl_value_percent(term.number) : term;
    }
    for (size_t i = 0; i < terms->count; i++)
        items[count++] = fl_value_retain(terms->comparisons[i]);
    if (count == 1 && (terms->count ? items[0].number == 1 : !wrapped))
        return items[0];
    return fl_value_function_of(FL_KEY_CALC, items, count);
}

static float compare(fl_keyword name, const fl_value_list *arguments) {
    const fl_value *items = arguments->items;
    if (name == FL_KEY_CLAMP)
        return fl_clamp(items[1].number, items[0].number, items[2].number);
    float best = items[0].number;
    for (size_t i = 1; i < arguments->count; i++)
        best = (name == FL_KEY_MIN ? fl_min : fl_max)(best, items[i].number);
    return best;
}

static bool parse_comparison(fl_scanner *scanner, int depth, sum *result) {
    fl_keyword name = fl_keyword_find(fl_scanner_take(scanner).text);
    fl_list_builder arguments = {0};
    bool parsed;
    do {
        sum argument = {0};
        parsed = parse_sum(scanner, depth, &argument) && (!arguments.count || argument.type == result->type);
        if (parsed)
            fl_list_add(&arguments, value_of(&argument, false));
        result->type = argument.type;
        release(&argument);
    } while (parsed && fl_scanner_accept(scanner, ','));
    fl_value function;
    parsed = parsed && fl_scanner_close(scanner) && (name != FL_KEY_CLAMP || arguments.count == 3);
    if (!fl_list_finish(&arguments, parsed, &function))
        return false;
    if (result->type == FL_VALUE_LENGTH) {
        result->comparisons[result->count++] = (fl_value){
            .type = FL_VALUE_FUNCTION, .keyword = (uint16_t)name, .number = 1, .list = function.list};
        return true;
    }
    result->units = 1;
    result->of[0] = compare(name, function.list);
    fl_value_release(function);
    return true;
}

static bool parse_leaf(fl_scanner *scanner, sum *result) {
    fl_token token = fl_scanner_take(scanner);
    fl_value value = fl_value_number(0);
    if (token.type == FL_TOKEN_IDENT && fl_span_is_among(token.text, "pi infinity"))
        token.number = fl_span_is(token.text, "pi") ? G_PI : FL_LARGEST_NUMBER;
    else if (token.type != FL_TOKEN_NUMBER || !fl_read_dimension(&token, &value))
        return false;
    double factor = fl_unit_of(&value)->factor;
    unsigned unit = factor != 0 ? 0 : value.unit;
    result->type = value.type;
    result->units = 1U << unit;
    result->of[unit] = token.number * (factor != 0 ? factor : 1);
    return true;
}

/* It needs no font, viewport or percentage. */
static bool is_known(const sum *terms) {
    return terms->units == 1 && !terms->count;
}

static bool parse_function(fl_scanner *scanner, int depth, sum *result) {
    fl_span name = fl_scanner_take(scanner).text;
    double arguments[2];
    size_t count = 0;
    bool parsed;
    do {
        sum argument = {0};
        parsed = parse_sum(scanner, depth, &argument) && is_known(&argument) &&
                 (!count || argument.type == result->type);
        result->type = argument.type;
        arguments[count++] = argument.of[0];
        release(&argument);
    } while (parsed && count < 2 && fl_scanner_accept(scanner, ','));
    result->units = 1;
    return parsed && fl_scanner_close(scanner) &&
           fl_apply_math(name, arguments, count, &result->type, result->of);
}

static bool parse_factor(fl_scanner *scanner, int depth, sum *result) {
    if (fl_scanner_is_at_function(scanner, "min max clamp"))
        return parse_comparison(scanner, depth + 1, result);
    if (!fl_scanner_is_at_function(scanner, "calc -webkit-calc") && !fl_scanner_is_at(scanner, '('))
        return scanner->token.type == FL_TOKEN_FUNCTION ? parse_function(scanner, depth + 1, result)
                                                        : parse_leaf(scanner, result);
    fl_scanner_take(scanner);
    return parse_sum(scanner, depth + 1, result) && fl_scanner_close(scanner);
}

static bool parse_product(fl_scanner *scanner, int depth, sum *product) {
    bool parsed = parse_factor(scanner, depth, product);
    while (parsed && (fl_scanner_is_at(scanner, '*') || fl_scanner_is_at(scanner, '/'))) {
        bool divides = *fl_scanner_take(scanner).start == '/';
        sum factor = {0};
        parsed = parse_factor(scanner, depth, &factor);
        if (parsed && !divides && product->type == FL_VALUE_NUMBER) {
            sum number = *product;
            *product = factor;
            factor = number;
        }
        if (parsed && divides && factor.type == product->type && is_known(&factor) && is_known(product))
            product->type = factor.type = FL_VALUE_NUMBER;
        parsed = parsed && factor.type == FL_VALUE_NUMBER;
        scale(product, !divides ? factor.of[0] : factor.of[0] != 0 ? 1 / factor.of[0] : FL_LARGEST_NUMBER);
        release(&factor);
    }
    return parsed;
}

static bool parse_sum(fl_scanner *scanner, int depth, sum *total) {
    bool parsed = depth <= FL_MAX_CSS_DEPTH && parse_product(scanner, depth, total);
    while (parsed && (fl_scanner_is_at(scanner, '+') || fl_scanner_is_at(scanner, '-'))) {
        fl_token sign = fl_scanner_take(scanner);
        sum term = {0};
        parsed = sign.after_space && scanner->token.after_space && parse_product(scanner, depth, &term);
        scale(&term, *sign.start == '-' ? -1 : 1);
        parsed = parsed && add(total, &term);
        release(&term);
    }
    return parsed;
}

bool fl_parse_math(fl_scanner *scanner, fl_value *value) {
    sum total = {0};
    bool parsed = scanner->token.type == FL_TOKEN_FUNCTION && parse_factor(scanner, 0, &total);
    if (parsed)
        *value = value_of(&total, true);
    release(&total);
    return parsed;
}
