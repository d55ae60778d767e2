/* Keywords, dimensions and lists. https://drafts.csswg.org/css-values-4/ */
#include "css/parse_value.h"

#include "common/geometry.h"
#include "frameloop/containers.h"

/* Of two rows for one unit, the first has the name that is written back. */
/* clang-format off */
const fl_unit_row fl_units[] = {
    {"px", FL_VALUE_LENGTH, FL_UNIT_PX, 1},         {"", FL_VALUE_NUMBER, FL_UNIT_PX, 1},
    {"%", FL_VALUE_LENGTH, FL_UNIT_PERCENT, 0},     {"deg", FL_VALUE_ANGLE, FL_UNIT_PX, 1},
    {"em", FL_VALUE_LENGTH, FL_UNIT_EM, 0},         {"rem", FL_VALUE_LENGTH, FL_UNIT_REM, 0},
    {"s", FL_VALUE_TIME, FL_UNIT_PX, 1000},         {"ms", FL_VALUE_TIME, FL_UNIT_MS, 1},
    {"vw", FL_VALUE_LENGTH, FL_UNIT_VW, 0},         {"vh", FL_VALUE_LENGTH, FL_UNIT_VH, 0},
    {"vmin", FL_VALUE_LENGTH, FL_UNIT_VMIN, 0},     {"vmax", FL_VALUE_LENGTH, FL_UNIT_VMAX, 0},
    {"ch", FL_VALUE_LENGTH, FL_UNIT_CH, 0},         {"ex", FL_VALUE_LENGTH, FL_UNIT_EX, 0},
    {"rad", FL_VALUE_ANGLE, FL_UNIT_RAD, 180 / G_PI}, {"turn", FL_VALUE_ANGLE, FL_UNIT_TURN, 360},
    {"grad", FL_VALUE_ANGLE, FL_UNIT_GRAD, 0.9},    {"pt", FL_VALUE_LENGTH, FL_UNIT_PT, 96 / 72.0},
    {"pc", FL_VALUE_LENGTH, FL_UNIT_PC, 16},        {"in", FL_VALUE_LENGTH, FL_UNIT_IN, 96},
    {"cm", FL_VALUE_LENGTH, FL_UNIT_CM, 96 / 2.54}, {"mm", FL_VALUE_LENGTH, FL_UNIT_MM, 96 / 25.4},
    {"q", FL_VALUE_LENGTH, FL_UNIT_Q, 96 / 101.6},
    {"dvw", FL_VALUE_LENGTH, FL_UNIT_VW, 0},        {"dvh", FL_VALUE_LENGTH, FL_UNIT_VH, 0},
    {"svw", FL_VALUE_LENGTH, FL_UNIT_VW, 0},        {"svh", FL_VALUE_LENGTH, FL_UNIT_VH, 0},
    {"lvw", FL_VALUE_LENGTH, FL_UNIT_VW, 0},        {"lvh", FL_VALUE_LENGTH, FL_UNIT_VH, 0},
    {0},
};
/* clang-format on */

const fl_unit_row *fl_unit_of(const fl_value *value) {
    for (const fl_unit_row *row = fl_units; row->name; row++)
        if (row->type == value->type && row->unit == value->unit)
            return row;
    return &fl_units[1];
}

bool fl_read_dimension(const fl_token *token, fl_value *value) {
    for (const fl_unit_row *row = fl_units; row->name; row++) {
        if (!fl_span_is(token->text, row->name))
            continue;
        float number = (float)fl_bounded(token->number * (row->type == FL_VALUE_LENGTH ? 1 : row->factor));
        *value = (fl_value){.type = (uint8_t)row->type, .unit = (uint8_t)row->unit};
        *(row->unit == FL_UNIT_PERCENT ? &value->percent : &value->number) = number;
        return true;
    }
    return false;
}

static bool has_percentage(const fl_value *value) {
    for (size_t i = 0; i < fl_value_count(value); i++)
        if (has_percentage(&value->list->items[i]))
            return true;
    return value->unit == FL_UNIT_PERCENT;
}

/* The number that a percentage stands for remembers what it was. */
static void read_as_share(fl_value *value) {
    bool is_wrapped = value->type == FL_VALUE_FUNCTION && value->list->count == 1;
    fl_value plain = is_wrapped ? value->list->items[0] : *value;
    if (plain.unit == FL_UNIT_PERCENT)
        fl_value_replace(
            value,
            (fl_value){.type = FL_VALUE_NUMBER, .unit = FL_UNIT_PERCENT, .number = plain.percent / 100});
}

static bool is_taken(const fl_value *value, unsigned takes) {
    switch (value->type) {
    case FL_VALUE_NUMBER:
        return takes & FL_TAKES_NUMBER ||
               (takes & FL_TAKES_INTEGER && value->number == floorf(value->number));
    case FL_VALUE_ANGLE:
        return takes & FL_TAKES_ANGLE;
    case FL_VALUE_TIME:
        return takes & FL_TAKES_TIME;
    default:
        return takes & (has_percentage(value) ? FL_TAKES_PERCENT : FL_TAKES_LENGTH);
    }
}

static bool parse_dimension(fl_scanner *scanner, unsigned takes, fl_value *value) {
    fl_token token = fl_scanner_take(scanner);
    if (!fl_read_dimension(&token, value) || (token.number < 0 && !(takes & FL_TAKES_NEGATIVE)))
        return false;
    bool needs_no_unit = token.number == 0 || scanner->quirks;
    if (value->type == FL_VALUE_NUMBER && needs_no_unit && !(takes & (FL_TAKES_NUMBER | FL_TAKES_INTEGER)))
        value->type = takes & FL_TAKES_ANGLE ? FL_VALUE_ANGLE : FL_VALUE_LENGTH;
    if (takes & FL_TAKES_SHARE)
        read_as_share(value);
    return is_taken(value, takes);
}

/* A result that is out of range is no error, but is brought into it. */
static bool parse_calculation(fl_scanner *scanner, unsigned takes, fl_value *value) {
    if (!fl_parse_math(scanner, value))
        return false;
    if (takes & FL_TAKES_SHARE)
        read_as_share(value);
    if (value->type == FL_VALUE_NUMBER && takes & FL_TAKES_INTEGER)
        value->number = floorf(value->number + 0.5F);
    if (value->type != FL_VALUE_FUNCTION && !(takes & FL_TAKES_NEGATIVE))
        value->number = fl_max(value->number, 0);
    if (is_taken(value, takes))
        return true;
    fl_value_release(*value);
    return false;
}

static bool parse_keyword(fl_scanner *scanner, const char *keywords, fl_value *value) {
    fl_span word = scanner->token.text;
    for (const char *entry = keywords; entry && *entry; entry = strchr(entry, ' ')) {
        entry += *entry == ' ';
        if (*entry != fl_ascii_lower(*word.start) || strcspn(entry, " =~") != word.length ||
            g_ascii_strncasecmp(entry, word.start, word.length) != 0)
            continue;
        const char *after = entry + word.length;
        if (*after == '~')
            scanner->unsupported = word;
        bool is_alias = *after == '~' || *after == '=';
        *value = fl_value_keyword(
            fl_keyword_find(is_alias ? (fl_span){after + 1, strcspn(after + 1, " ")} : word));
        g_autofree char *spelling = is_alias ? g_strndup(entry, word.length) : NULL;
        value->spelling = spelling ? g_quark_from_string(spelling) : 0;
        fl_scanner_take(scanner);
        return true;
    }
    return false;
}

/* Such as "safe center" and "first baseline". */
static bool parse_alignment(fl_scanner *scanner, const char *keywords, fl_value *value) {
    fl_span word = scanner->token.text;
    if (!strstr(keywords, "flex-start") || !fl_scanner_accept_word(scanner, "safe unsafe first last"))
        return false;
    if (fl_span_is_among(word, "safe last"))
        scanner->unsupported = word;
    return scanner->token.type == FL_TOKEN_IDENT && parse_keyword(scanner, keywords, value);
}

static bool is_hexadecimal(fl_span word) {
    while (word.length && g_ascii_isxdigit(word.start[word.length - 1]))
        word.length--;
    return !word.length;
}

static bool parse_color(fl_scanner *scanner, fl_value *value) {
    fl_token token = scanner->token;
    if (token.type == FL_TOKEN_IDENT && parse_keyword(scanner, "currentcolor", value))
        return true;
    *value = (fl_value){.type = FL_VALUE_COLOR};
    if (!fl_parse_color(scanner, &value->color))
        return false;
    g_autofree char *name = token.type == FL_TOKEN_IDENT && !is_hexadecimal(token.text)
                                ? g_ascii_strdown(token.text.start, (gssize)token.text.length)
                                : NULL;
    value->spelling = g_quark_from_string(name);
    return true;
}

fl_value fl_string_of_token(fl_token token) {
    g_autofree char *text = fl_span_unescape(token.text);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return fl_value_string_of(fl_span_of(valid));
}

static bool parse_item(fl_scanner *scanner, unsigned takes, const char *keywords, fl_value *value) {
    fl_token_type type = scanner->token.type;
    if (type == FL_TOKEN_IDENT &&
        (parse_keyword(scanner, keywords, value) || parse_alignment(scanner, keywords, value)))
        return true;
    if (takes >> FL_GRAMMAR_SHIFT)
        return fl_grammars[takes >> FL_GRAMMAR_SHIFT].parse(scanner, value);
    if (takes & FL_TAKES_COLOR)
        return parse_color(scanner, value);
    if (type == FL_TOKEN_STRING && takes & FL_TAKES_STRING) {
        *value = fl_string_of_token(fl_scanner_take(scanner));
        return true;
    }
    return type == FL_TOKEN_NUMBER ? parse_dimension(scanner, takes, value)
                                   : type == FL_TOKEN_FUNCTION && parse_calculation(scanner, takes, value);
}

static bool parse_items(fl_scanner *scanner, unsigned takes, const char *keywords, fl_value *value) {
    fl_list_builder items = {0};
    bool parsed;
    do {
        if ((parsed = parse_item(scanner, takes, keywords, value)))
            fl_list_add(&items, *value);
    } while (parsed && fl_scanner_accept(scanner, ','));
    return fl_list_finish(&items, parsed, value);
}

bool fl_accept_value(fl_scanner *scanner, unsigned takes, const char *keywords, fl_value *value) {
    fl_scanner before = *scanner;
    fl_value parsed;
    if ((takes & FL_TAKES_LIST ? parse_items : parse_item)(scanner, takes, keywords, &parsed)) {
        *value = parsed;
        return true;
    }
    *scanner = before;
    return false;
}

void fl_list_add(fl_list_builder *builder, fl_value item) {
    if (builder->count == FL_COUNT_OF(builder->few))
        builder->many =
            g_array_append_vals(g_array_new(false, false, sizeof item), builder->few, (guint)builder->count);
    if (builder->many)
        g_array_append_val(builder->many, item);
    else
        builder->few[builder->count] = item;
    builder->count++;
}

fl_value *fl_list_items(fl_list_builder *builder) {
    return builder->many ? &g_array_index(builder->many, fl_value, 0) : builder->few;
}

bool fl_list_finish(fl_list_builder *builder, bool wanted, fl_value *list) {
    if (wanted)
        *list = fl_value_list_of(fl_list_items(builder), builder->count);
    for (size_t i = 0; !wanted && i < builder->count; i++)
        fl_value_release(fl_list_items(builder)[i]);
    if (builder->many)
        g_array_unref(builder->many);
    return wanted;
}

bool fl_parse_list(fl_scanner *scanner, fl_value_parser *parse, char separator, fl_value *list) {
    fl_list_builder items = {0};
    bool parsed;
    do {
        fl_value item;
        if ((parsed = parse(scanner, &item)))
            fl_list_add(&items, item);
    } while (parsed &&
             (separator == ' ' ? !fl_scanner_is_done(scanner) : fl_scanner_accept(scanner, separator)));
    return fl_list_finish(&items, parsed, list);
}
