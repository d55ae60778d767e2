#include "css/parse_value.h"

#include "css/properties.h"
#include "frameloop/containers.h"
#include "geometry.h"

#include <glib.h>
#include <stdlib.h>

static const struct {
    const char *name;
    fl_value_type type;
    fl_unit unit;
    double factor;
} units[] = {
    {"px", FL_VALUE_LENGTH, FL_UNIT_PX, 1},          {"", FL_VALUE_NUMBER, FL_UNIT_PX, 1},
    {"%", FL_VALUE_LENGTH, FL_UNIT_PERCENT, 1},      {"em", FL_VALUE_LENGTH, FL_UNIT_EM, 1},
    {"rem", FL_VALUE_LENGTH, FL_UNIT_REM, 1},        {"vw", FL_VALUE_LENGTH, FL_UNIT_VW, 1},
    {"vh", FL_VALUE_LENGTH, FL_UNIT_VH, 1},          {"deg", FL_VALUE_ANGLE, FL_UNIT_PX, 1},
    {"rad", FL_VALUE_ANGLE, FL_UNIT_PX, 180 / G_PI}, {"turn", FL_VALUE_ANGLE, FL_UNIT_PX, 360},
};

static bool read_dimension(const fl_token *token, fl_value *value) {
    for (size_t i = 0; i < FL_COUNT_OF(units); i++) {
        if (!fl_span_is(token->text, units[i].name))
            continue;
        float number = (float)fl_bounded(token->number * units[i].factor);
        *value = (fl_value){.type = (uint8_t)units[i].type, .unit = (uint8_t)units[i].unit};
        *(units[i].unit == FL_UNIT_PERCENT ? &value->percent : &value->number) = number;
        return true;
    }
    return false;
}

static bool parse_numeric(fl_scanner *scanner, unsigned takes, fl_value *value) {
    const fl_token *token = &scanner->token;
    if (!read_dimension(token, value) || (token->number < 0 && !(takes & FL_TAKES_NEGATIVE)))
        return false;
    if (takes == FL_TAKES_WEIGHT && (token->number < 1 || token->number > 1000))
        return false;
    if (value->type == FL_VALUE_NUMBER && token->number == 0 && !(takes & FL_TAKES_NUMBER))
        value->type = takes & FL_TAKES_ANGLE ? FL_VALUE_ANGLE : FL_VALUE_LENGTH; /* zero needs no unit */
    unsigned needs = value->type == FL_VALUE_LENGTH  ? FL_TAKES_LENGTH
                     : value->type == FL_VALUE_ANGLE ? FL_TAKES_ANGLE
                                                     : FL_TAKES_NUMBER;
    if (takes & needs)
        fl_scanner_take(scanner);
    return takes & needs;
}

static bool is_listed(fl_span word, const char *words) {
    while (*words) {
        size_t length = strcspn(words, " ");
        if (length == word.length && g_ascii_strncasecmp(words, word.start, length) == 0)
            return true;
        words += length + (words[length] == ' ');
    }
    return false;
}

/* A quoted name, or several words. */
static fl_status parse_family(fl_scanner *scanner, fl_value *value) {
    fl_token first = fl_scanner_take(scanner);
    if (first.type != FL_TOKEN_STRING && first.type != FL_TOKEN_IDENT)
        return FL_ERROR_SYNTAX;
    GString *name = g_string_new_len(first.text.start, (gssize)first.text.length);
    while (first.type == FL_TOKEN_IDENT && scanner->token.type == FL_TOKEN_IDENT) {
        fl_span word = fl_scanner_take(scanner).text;
        g_string_append_len(g_string_append_c(name, ' '), word.start, (gssize)word.length);
    }
    bool made = fl_value_make_string((fl_span){name->str, name->len}, value);
    g_string_free(name, true);
    return made ? FL_OK : FL_ERROR_MEMORY;
}

fl_status fl_parse_list(fl_scanner *scanner, fl_value_parser parse_item, char separator, fl_value *list) {
    /* Most lists are short, and setting a transform is a hot path. */
    fl_value few[8];
    FL_ARRAY(fl_value) many = {0};
    fl_value *items = few;
    size_t count = 0;
    fl_status status;
    do {
        if (count >= FL_COUNT_OF(few)) {
            if (!FL_RESERVE(many, count + 1)) {
                status = FL_ERROR_MEMORY;
                break;
            }
            if (count == FL_COUNT_OF(few))
                memcpy(many.items, few, sizeof few);
            items = many.items;
        }
        status = parse_item(scanner, &items[count]);
        count += status == FL_OK;
    } while (status == FL_OK &&
             (separator == ' ' ? !fl_scanner_is_done(scanner) : fl_scanner_accept(scanner, separator)));
    while (status != FL_OK && count)
        fl_value_release(items[--count]);
    if (status == FL_OK && !fl_value_make_list(items, count, list))
        status = FL_ERROR_MEMORY;
    free(many.items);
    return status;
}

fl_status fl_parse_value(fl_scanner *scanner, unsigned takes, const char *keywords, fl_value *value) {
    const fl_token *token = &scanner->token;
    if (token->type == FL_TOKEN_NUMBER)
        return parse_numeric(scanner, takes, value) ? FL_OK : FL_ERROR_SYNTAX;
    if (token->type == FL_TOKEN_IDENT &&
        (is_listed(token->text, keywords) ||
         (takes & FL_TAKES_COLOR && fl_span_is(token->text, "currentcolor")))) {
        *value = fl_value_keyword(fl_keyword_find(fl_scanner_take(scanner).text));
        return FL_OK;
    }
    if (takes & FL_TAKES_COLOR) {
        *value = (fl_value){.type = FL_VALUE_COLOR};
        return fl_parse_color(scanner, &value->color) ? FL_OK : FL_ERROR_SYNTAX;
    }
    if (takes & FL_TAKES_FAMILIES)
        return fl_parse_list(scanner, parse_family, ',', value);
    if (takes & FL_TAKES_TRANSFORMS)
        return fl_parse_list(scanner, fl_parse_transform, ' ', value);
    return FL_ERROR_SYNTAX;
}
