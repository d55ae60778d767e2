/* The values that are more than a keyword, a dimension or a colour. */
#include "common/geometry.h"
#include "css/parse_value.h"

#define RESERVED_WORDS "inherit initial unset revert default"
#define ANY_FACTOR (FL_TAKES_NUMBER | FL_TAKES_SHARE | FL_TAKES_NEGATIVE)

static bool parse_name(fl_scanner *scanner, fl_value *value) {
    fl_token token = fl_scanner_take(scanner);
    if (token.type == FL_TOKEN_IDENT ? fl_span_is_among(token.text, RESERVED_WORDS)
                                     : token.type != FL_TOKEN_STRING)
        return false;
    *value = fl_string_of_token(token);
    return true;
}

/* A quoted name, or several words. */
static bool parse_family(fl_scanner *scanner, fl_value *value) {
    bool has_words = scanner->token.type == FL_TOKEN_IDENT;
    if (!parse_name(scanner, value))
        return false;
    g_autoptr(GString) name = g_string_new(value->string->text);
    while (has_words && scanner->token.type == FL_TOKEN_IDENT) {
        fl_value_replace(value, fl_string_of_token(fl_scanner_take(scanner)));
        g_string_append(g_string_append_c(name, ' '), value->string->text);
    }
    fl_value_replace(value, fl_value_string_of((fl_span){name->str, name->len}));
    return true;
}

static bool parse_families(fl_scanner *scanner, fl_value *value) {
    return fl_parse_list(scanner, parse_family, ',', value);
}

static bool parse_weight(fl_scanner *scanner, fl_value *value) {
    return fl_accept_value(scanner, FL_TAKES_NUMBER, "", value) && value->number >= 1 &&
           value->number <= 1000;
}

static bool parse_decoration(fl_scanner *scanner, fl_value *value) {
    static const char lines[] = "underline overline line-through";
    if (!fl_accept_value(scanner, 0, lines, value))
        return false;
    for (fl_span next = scanner->token.text; fl_scanner_accept_word(scanner, lines);
         next = scanner->token.text)
        scanner->unsupported = next;
    return true;
}

/* The parts that are not written stay FL_KEY_UNKNOWN. */
static bool parse_shadow(fl_scanner *scanner, bool of_box, fl_value *value) {
    fl_value parts[FL_SHADOW_INSET + 1] = {[FL_SHADOW_INSET] = fl_value_keyword(FL_KEY_NONE)};
    int next = FL_SHADOW_X, last = of_box ? FL_SHADOW_SPREAD : FL_SHADOW_BLUR;
    for (const char *start = NULL; start != scanner->token.start;) {
        start = scanner->token.start;
        if (fl_value_is(&parts[FL_SHADOW_COLOR], FL_KEY_UNKNOWN))
            fl_accept_value(scanner, FL_TAKES_COLOR, "", &parts[FL_SHADOW_COLOR]);
        if (of_box && fl_value_is(&parts[FL_SHADOW_INSET], FL_KEY_NONE))
            fl_accept_value(scanner, 0, "inset", &parts[FL_SHADOW_INSET]);
        for (bool more = next == FL_SHADOW_X; more && next <= last; next += more)
            more =
                fl_accept_value(scanner, FL_TAKES_LENGTH | (next == FL_SHADOW_BLUR ? 0 : FL_TAKES_NEGATIVE),
                                "", &parts[next]);
    }
    *value = fl_value_list_of(parts, FL_SHADOW_INSET + 1);
    if (next <= FL_SHADOW_Y)
        fl_value_release(*value);
    return next > FL_SHADOW_Y;
}

static bool parse_box_shadow(fl_scanner *scanner, fl_value *value) {
    return parse_shadow(scanner, true, value);
}

static bool parse_text_shadow(fl_scanner *scanner, fl_value *value) {
    return parse_shadow(scanner, false, value);
}

static bool parse_box_shadows(fl_scanner *scanner, fl_value *value) {
    return fl_parse_list(scanner, parse_box_shadow, ',', value);
}

static bool parse_text_shadows(fl_scanner *scanner, fl_value *value) {
    return fl_parse_list(scanner, parse_text_shadow, ',', value);
}

static bool parse_content_item(fl_scanner *scanner, fl_value *value) {
    if (fl_scanner_is_at_function(scanner, "attr")) {
        fl_scanner_take(scanner);
        fl_token name = fl_scanner_take(scanner);
        if (name.type != FL_TOKEN_IDENT || !fl_scanner_close(scanner))
            return false;
        *value = fl_value_function_of(FL_KEY_ATTR, (fl_value[]){fl_string_of_token(name)}, 1);
        return true;
    }
    if (fl_accept_value(scanner, FL_TAKES_STRING, "", value))
        return true;
    if (fl_scanner_is_at(scanner, '/')) /* the rest is for screen readers */
        fl_scanner_take_until(scanner, "");
    else if (scanner->token.type == FL_TOKEN_URL ||
             fl_scanner_is_at_function(scanner, "url counter counters") ||
             fl_span_is_among(scanner->token.text, "open-quote close-quote"))
        scanner->unsupported = fl_scanner_take_component(scanner);
    else
        return false;
    *value = fl_value_string_of(fl_span_of(""));
    return true;
}

static bool parse_content(fl_scanner *scanner, fl_value *value) {
    return fl_parse_list(scanner, parse_content_item, ' ', value);
}

/* The two terms are kept for writing it back. */
static bool parse_ratio(fl_scanner *scanner, fl_value *value) {
    fl_value width, height = fl_value_number(1);
    if (!fl_accept_value(scanner, FL_TAKES_NUMBER, "", &width) ||
        (fl_scanner_accept(scanner, '/') && !fl_accept_value(scanner, FL_TAKES_NUMBER, "", &height)))
        return false;
    *value = fl_value_keyword(FL_KEY_AUTO);
    if (width.number > 0 && height.number > 0)
        *value = (fl_value){.type = FL_VALUE_NUMBER,
                            .number = (float)fl_bounded((double)width.number / height.number),
                            .percent = width.number,
                            .bound = height.number};
    return true;
}

static bool parse_radius(fl_scanner *scanner, fl_value *value) {
    fl_value second;
    if (!fl_accept_value(scanner, FL_TAKES_SIZE, "", value))
        return false;
    if (fl_accept_value(scanner, FL_TAKES_SIZE, "", &second))
        *value = fl_value_list_of((fl_value[]){*value, second}, 2);
    return true;
}

static bool parse_transforms(fl_scanner *scanner, fl_value *value) {
    return fl_parse_list(scanner, fl_parse_transform, ' ', value);
}

/* What is drawn flat has no use for a third coordinate. */
static void skip_depth(fl_scanner *scanner, unsigned takes) {
    fl_value depth;
    if (fl_accept_value(scanner, takes | FL_TAKES_NEGATIVE, "", &depth))
        fl_value_release(depth);
}

static bool parse_translation(fl_scanner *scanner, fl_value *value) {
    fl_value pair[2] = {{0}, fl_value_px(0)};
    if (!fl_accept_value(scanner, FL_TAKES_OFFSET, "", &pair[0]))
        return false;
    fl_accept_value(scanner, FL_TAKES_OFFSET, "", &pair[1]);
    skip_depth(scanner, FL_TAKES_LENGTH);
    *value = fl_value_list_of(pair, 2);
    return true;
}

static bool parse_rotation(fl_scanner *scanner, fl_value *value) {
    fl_scanner_accept_word(scanner, "z");
    return fl_accept_value(scanner, FL_TAKES_ANGLE | FL_TAKES_NEGATIVE, "", value);
}

static bool parse_scaling(fl_scanner *scanner, fl_value *value) {
    fl_value pair[2];
    if (!fl_accept_value(scanner, ANY_FACTOR, "", &pair[0]))
        return false;
    pair[1] = pair[0];
    fl_accept_value(scanner, ANY_FACTOR, "", &pair[1]);
    skip_depth(scanner, ANY_FACTOR);
    *value = fl_value_list_of(pair, 2);
    return true;
}

bool fl_parse_position(fl_scanner *scanner, fl_value position[2]) {
    fl_value first, second = fl_value_keyword(FL_KEY_CENTER);
    if (!fl_accept_value(scanner, FL_TAKES_OFFSET, "left right top bottom center", &first))
        return false;
    bool swapped = fl_value_is(&first, FL_KEY_TOP) || fl_value_is(&first, FL_KEY_BOTTOM);
    if (swapped || fl_value_is(&first, FL_KEY_CENTER))
        swapped |= fl_accept_value(scanner, 0, swapped ? "left right center" : "left right", &second);
    if (!swapped)
        fl_accept_value(scanner, FL_TAKES_OFFSET, "top bottom center", &second);
    position[swapped] = first;
    position[!swapped] = second;
    return true;
}

fl_value fl_position_as_length(fl_value position) {
    if (position.type != FL_VALUE_KEYWORD)
        return position;
    bool is_far = position.keyword == FL_KEY_RIGHT || position.keyword == FL_KEY_BOTTOM;
    return fl_value_percent(position.keyword == FL_KEY_CENTER ? 50 : is_far ? 100 : 0);
}

static bool parse_origin(fl_scanner *scanner, fl_value *value) {
    fl_value position[2];
    if (!fl_parse_position(scanner, position))
        return false;
    skip_depth(scanner, FL_TAKES_LENGTH);
    *value = fl_value_list_of(position, 2);
    return true;
}

static bool parse_hints(fl_scanner *scanner, fl_value *value) {
    return fl_parse_list(scanner, parse_name, ',', value);
}

const fl_grammar_row fl_grammars[FL_GRAMMAR_COUNT] = {
    [FL_GRAMMAR_FAMILIES] = {parse_families, "names of families, with commas"},
    [FL_GRAMMAR_WEIGHT] = {parse_weight, "a number from 1 to 1000"},
    [FL_GRAMMAR_DECORATION] = {parse_decoration, "one of `underline`, `overline` and `line-through`"},
    [FL_GRAMMAR_TEXT_SHADOWS] = {parse_text_shadows, "shadows: a colour, two offsets and a blur"},
    [FL_GRAMMAR_BOX_SHADOWS] = {parse_box_shadows,
                                "shadows: a colour, two offsets, a blur, a spread and `inset`"},
    [FL_GRAMMAR_CONTENT] = {parse_content, "strings and `attr()`"},
    [FL_GRAMMAR_RATIO] = {parse_ratio, "a ratio"},
    [FL_GRAMMAR_RADIUS] = {parse_radius, "one or two lengths or percentages"},
    [FL_GRAMMAR_IMAGES] = {fl_parse_images,
                           "`none`, or layers of `linear-gradient()` and `radial-gradient()`"},
    [FL_GRAMMAR_TRANSFORMS] = {parse_transforms, "transform functions"},
    [FL_GRAMMAR_TRANSLATION] = {parse_translation, "one or two lengths or percentages"},
    [FL_GRAMMAR_ROTATION] = {parse_rotation, "an angle"},
    [FL_GRAMMAR_SCALING] = {parse_scaling, "one or two numbers or percentages"},
    [FL_GRAMMAR_ORIGIN] = {parse_origin, "a position"},
    [FL_GRAMMAR_HINTS] = {parse_hints, "names of properties, of which transforms and `opacity` count"},
    [FL_GRAMMAR_NAME] = {parse_name, "a name"},
    [FL_GRAMMAR_EASING] = {fl_parse_easing_function, "`cubic-bezier()`, `steps()`, `linear()`"},
};
