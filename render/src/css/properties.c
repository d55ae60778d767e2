/* Finds a property or shorthand by name, and parses its whole value. */
#include "css/names.h"

const fl_property_row fl_properties[FL_PROPERTY_COUNT] = {
#define X(id, name, takes, keywords, initial, traits) {name, keywords, initial, takes, traits},
    FL_PROPERTIES(X)
#undef X
};

static size_t name_count(void) {
    return FL_PROPERTY_COUNT + fl_shorthand_count + fl_inert_count;
}

static const char *text_of(size_t number) {
    if (number < FL_PROPERTY_COUNT)
        return fl_properties[number].name;
    number -= FL_PROPERTY_COUNT;
    return number < fl_shorthand_count ? fl_shorthands[number].name
                                       : fl_inert_properties[number - fl_shorthand_count].name;
}

fl_css_name fl_css_name_at(int number) {
    const char *text = number >= 0 && (size_t)number < name_count() ? text_of((size_t)number) : NULL;
    return text ? (fl_css_name){number, text, strlen(text)} : (fl_css_name){FL_CSS_UNKNOWN_NAME, NULL, 0};
}

size_t fl_css_longhand_count(void) {
    return FL_PROPERTY_COUNT;
}

/* Browsers still take the older names, most of which have a prefix. */
static fl_span current_name(fl_span name) {
    static const char *const families[] = {"transform",  "transition",      "animation",  "flex",
                                           "align-",     "justify-content", "order",      "opacity",
                                           "appearance", "box-shadow",      "box-sizing", "border-radius"};
    if (fl_span_is_among(name, "grid-gap grid-row-gap grid-column-gap"))
        return (fl_span){name.start + strlen("grid-"), name.length - strlen("grid-")};
    if (!fl_span_starts_with(name, "-webkit-"))
        return fl_span_is(name, "word-wrap") ? fl_span_of("overflow-wrap") : name;
    fl_span rest = {name.start + strlen("-webkit-"), name.length - strlen("-webkit-")};
    for (size_t i = 0; i < FL_COUNT_OF(families); i++)
        if (fl_span_starts_with(rest, families[i]))
            return rest;
    return name;
}

fl_css_name fl_css_find_name(const char *text, size_t length) {
    if (length > 2 && text[0] == '-' && text[1] == '-')
        return (fl_css_name){FL_CSS_CUSTOM_NAME, text, length};
    fl_span name = current_name((fl_span){text, length});
    for (size_t i = 0, count = name.length ? name_count() : 0; i < count; i++)
        if (*text_of(i) == fl_ascii_lower(*name.start) && fl_span_is(name, text_of(i)))
            return (fl_css_name){(int)i, text, length};
    return (fl_css_name){FL_CSS_UNKNOWN_NAME, text, length};
}

void fl_expand_name(int name, fl_expansion *expansion) {
    if (name < FL_PROPERTY_COUNT || !fl_name_has_longhands(name)) {
        expansion->count = fl_name_has_longhands(name);
        expansion->items[0] = (fl_declaration){.property = (fl_property)name};
        return;
    }
    const fl_shorthand *shorthand = &fl_shorthands[name - FL_PROPERTY_COUNT];
    bool is_all = shorthand->form == FL_FORM_ALL;
    expansion->count = is_all ? FL_PROPERTY_COUNT : shorthand->count;
    for (size_t i = 0; i < expansion->count; i++)
        expansion->items[i] = (fl_declaration){.property = is_all ? (fl_property)i : shorthand->longhands[i]};
}

void fl_expansion_release(fl_expansion *expansion) {
    while (expansion->count)
        fl_value_release(expansion->items[--expansion->count].value);
}

static void release_declaration(void *declaration) {
    fl_value_release(((fl_declaration *)declaration)->value);
}

GArray *fl_declarations_create(void) {
    GArray *declarations = g_array_sized_new(false, false, sizeof(fl_declaration), 2);
    g_array_set_clear_func(declarations, release_declaration);
    return declarations;
}

fl_value fl_initial_value(fl_property property) {
    fl_scanner scanner = fl_scanner_start(fl_span_of(fl_properties[property].initial));
    fl_value value = {0};
    fl_accept_property(&scanner, property, &value);
    return value;
}

bool fl_value_is_css_wide(const fl_value *value) {
    return value->type == FL_VALUE_KEYWORD &&
           (value->keyword == FL_KEY_INHERIT || value->keyword == FL_KEY_INITIAL ||
            value->keyword == FL_KEY_UNSET || value->keyword == FL_KEY_REVERT);
}

bool fl_check_tokens(fl_span text, bool *has_var) {
    *has_var = false;
    size_t depth = 0;
    for (fl_scanner scanner = fl_scanner_start(text); !fl_scanner_is_done(&scanner);) {
        bool is_var = fl_scanner_is_at_function(&scanner, "var");
        fl_token token = fl_scanner_take(&scanner);
        const fl_token *next = &scanner.token;
        char mark = (char)(token.type == FL_TOKEN_FUNCTION    ? '('
                           : token.type == FL_TOKEN_DELIMITER ? *token.start
                                                              : ' ');
        if (token.type == FL_TOKEN_BAD || (!depth && strchr(";!)]}", mark)) ||
            (is_var && (next->type != FL_TOKEN_IDENT ||
                        fl_css_find_name(next->text.start, next->text.length).number != FL_CSS_CUSTOM_NAME)))
            return false;
        depth = strchr("([{", mark) ? depth + 1 : strchr(")]}", mark) ? depth - 1 : depth;
        *has_var |= is_var;
    }
    return true;
}

static bool parse_values(int name, fl_scanner *scanner, fl_expansion *parsed) {
    if (name < FL_PROPERTY_COUNT)
        return fl_accept_property(scanner, (fl_property)name, &parsed->items[0].value);
    const fl_shorthand *shorthand = &fl_shorthands[name - FL_PROPERTY_COUNT];
    fl_value values[FL_MOST_LONGHANDS];
    for (size_t i = 0; i < shorthand->count; i++)
        values[i] = fl_value_keyword(FL_KEY_INITIAL);
    bool is_valid = fl_parse_shorthand(scanner, shorthand, values);
    for (size_t i = 0; i < shorthand->count; i++)
        parsed->items[i].value = values[i];
    return is_valid;
}

/* What goes for all the longhands of a name alike. */
static bool parse_whole(int name, fl_scanner scanner, fl_value *value) {
    fl_span text = fl_scanner_rest(&scanner);
    if (fl_accept_value(&scanner, 0, FL_CSS_WIDE_KEYWORDS, value))
        return fl_scanner_is_done(&scanner);
    bool has_var;
    if (!fl_check_tokens(text, &has_var) || !has_var)
        return false;
    *value = fl_value_string_of(fl_scanner_take_until(&scanner, ""));
    value->keyword = FL_KEY_VAR;
    value->number = (float)name;
    return true;
}

/* Only old properties have them. https://quirks.spec.whatwg.org/#the-unitless-length-quirk */
static bool takes_quirks(int name) {
    if (name >= FL_PROPERTY_COUNT)
        return fl_has_token("margin padding border-width border-color", text_of((size_t)name));
    return (name < FL_CSS_RADIUS_TOP_LEFT && name != FL_CSS_TEXT_SHADOW) || name == FL_CSS_BACKGROUND_COLOR;
}

fl_status fl_parse_named(int name, fl_scanner *scanner, fl_expansion *parsed) {
    fl_expand_name(name, parsed);
    if (!parsed->count)
        return FL_ERROR_UNSUPPORTED;
    scanner->quirks = scanner->quirks && takes_quirks(name);
    fl_scanner start = *scanner;
    if (fl_scanner_is_done(scanner))
        return FL_OK;
    /* A part that is skipped as unsupported may hide a var(), which does no harm. */
    if (parse_values(name, scanner, parsed) && fl_scanner_is_done(scanner))
        return FL_OK;
    fl_expansion_release(parsed);
    scanner->unsupported = (fl_span){0};
    fl_value whole;
    if (!parse_whole(name, start, &whole))
        return FL_ERROR_SYNTAX;
    fl_expand_name(name, parsed);
    for (size_t i = 0; i < parsed->count; i++)
        parsed->items[i].value = fl_value_retain(whole);
    fl_value_release(whole);
    return FL_OK;
}

fl_status fl_parse_declaration(fl_span name, fl_span text, fl_expansion *parsed) {
    fl_scanner scanner = fl_scanner_start(text);
    return fl_parse_named(fl_css_find_name(name.start, name.length).number, &scanner, parsed);
}
