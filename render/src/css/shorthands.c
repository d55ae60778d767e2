/* Shorthands, and other names for properties. Logical ones assume text that runs from left to right. */
#include "css/names.h"

#define FOUR(first) first, (first) + 1, (first) + 2, (first) + 3
#define EDGE(side) FL_CSS_BORDER_##side##_WIDTH, FL_CSS_BORDER_##side##_STYLE, FL_CSS_BORDER_##side##_COLOR
#define EDGES(a, b)                                                                  \
    FL_CSS_BORDER_##a##_WIDTH, FL_CSS_BORDER_##b##_WIDTH, FL_CSS_BORDER_##a##_STYLE, \
        FL_CSS_BORDER_##b##_STYLE, FL_CSS_BORDER_##a##_COLOR, FL_CSS_BORDER_##b##_COLOR

/* clang-format off */
#define ROW(name, form, grouping, sides, ...) \
    {name, FL_FORM_##form, grouping, sizeof (fl_property[]){__VA_ARGS__} / sizeof(fl_property), sides, {__VA_ARGS__}}
#define SHORTHAND(name, form, ...) ROW(name, form, FL_GROUPS, 1, __VA_ARGS__)
#define PARTIAL(name, form, ...) ROW(name, form, FL_GROUPS_ITS_OWN, 1, __VA_ARGS__)
#define ALIAS(name, ...) ROW(name, SIDES, FL_NEVER_GROUPS, 1, __VA_ARGS__)
#define LOGICAL(name, top) \
    ALIAS(name "-inline", (top) + 3, (top) + 1), ALIAS(name "-inline-start", (top) + 3), ALIAS(name "-inline-end", (top) + 1), \
    ALIAS(name "-block", top, (top) + 2), ALIAS(name "-block-start", top), ALIAS(name "-block-end", (top) + 2)

const fl_shorthand fl_shorthands[] = {
    {.name = "all", .form = FL_FORM_ALL, .grouping = FL_GROUPS_ITS_OWN},
    SHORTHAND("margin", SIDES, FOUR(FL_CSS_MARGIN_TOP)),
    SHORTHAND("padding", SIDES, FOUR(FL_CSS_PADDING_TOP)),
    SHORTHAND("inset", SIDES, FOUR(FL_CSS_TOP)),
    ROW("border", PARTS, FL_GROUPS_ITS_OWN, 4, FOUR(FL_CSS_BORDER_TOP_WIDTH), FOUR(FL_CSS_BORDER_TOP_STYLE), FOUR(FL_CSS_BORDER_TOP_COLOR)),
    SHORTHAND("border-width", SIDES, FOUR(FL_CSS_BORDER_TOP_WIDTH)),
    SHORTHAND("border-style", SIDES, FOUR(FL_CSS_BORDER_TOP_STYLE)),
    SHORTHAND("border-color", SIDES, FOUR(FL_CSS_BORDER_TOP_COLOR)),
    SHORTHAND("border-top", PARTS, EDGE(TOP)),
    SHORTHAND("border-right", PARTS, EDGE(RIGHT)),
    SHORTHAND("border-bottom", PARTS, EDGE(BOTTOM)),
    SHORTHAND("border-left", PARTS, EDGE(LEFT)),
    SHORTHAND("border-radius", RADII, FOUR(FL_CSS_RADIUS_TOP_LEFT)),
    SHORTHAND("outline", PARTS, FL_CSS_OUTLINE_COLOR, FL_CSS_OUTLINE_STYLE, FL_CSS_OUTLINE_WIDTH),
    PARTIAL("background", BACKGROUND, FL_CSS_BACKGROUND_IMAGE, FL_CSS_BACKGROUND_COLOR),
    PARTIAL("font", FONT, FL_CSS_FONT_STYLE, FL_CSS_FONT_WEIGHT, FL_CSS_FONT_SIZE, FL_CSS_LINE_HEIGHT, FL_CSS_FONT_FAMILY),
    SHORTHAND("flex", FLEX, FL_CSS_FLEX_GROW, FL_CSS_FLEX_SHRINK, FL_CSS_FLEX_BASIS),
    SHORTHAND("flex-flow", PARTS, FL_CSS_FLEX_DIRECTION, FL_CSS_FLEX_WRAP),
    SHORTHAND("gap", SIDES, FL_CSS_ROW_GAP, FL_CSS_COLUMN_GAP),
    SHORTHAND("place-content", SIDES, FL_CSS_ALIGN_CONTENT, FL_CSS_JUSTIFY_CONTENT),
    PARTIAL("place-items", FIRST, FL_CSS_ALIGN_ITEMS),
    PARTIAL("place-self", FIRST, FL_CSS_ALIGN_SELF),
    SHORTHAND("overflow", SIDES, FL_CSS_OVERFLOW_X, FL_CSS_OVERFLOW_Y),
    PARTIAL("list-style", PARTS, FL_CSS_LIST_STYLE_POSITION, FL_CSS_LIST_STYLE_TYPE),
    PARTIAL("text-decoration", PARTS, FL_CSS_TEXT_DECORATION_LINE, FL_CSS_TEXT_DECORATION_COLOR),
    /* A name comes last, since it would take any word. */
    PARTIAL("transition", LAYERS, FL_CSS_TRANSITION_DURATION, FL_CSS_TRANSITION_TIMING_FUNCTION, FL_CSS_TRANSITION_DELAY,
            FL_CSS_TRANSITION_PROPERTY),
    PARTIAL("animation", LAYERS, FL_CSS_ANIMATION_DURATION, FL_CSS_ANIMATION_TIMING_FUNCTION, FL_CSS_ANIMATION_DELAY,
            FOUR(FL_CSS_ANIMATION_ITERATION_COUNT), FL_CSS_ANIMATION_NAME),
    LOGICAL("margin", FL_CSS_MARGIN_TOP),
    LOGICAL("padding", FL_CSS_PADDING_TOP),
    LOGICAL("inset", FL_CSS_TOP),
    ROW("border-inline", PARTS, FL_NEVER_GROUPS, 2, EDGES(LEFT, RIGHT)),
    ROW("border-inline-start", PARTS, FL_NEVER_GROUPS, 1, EDGE(LEFT)),
    ROW("border-inline-end", PARTS, FL_NEVER_GROUPS, 1, EDGE(RIGHT)),
    ROW("border-block", PARTS, FL_NEVER_GROUPS, 2, EDGES(TOP, BOTTOM)),
    ROW("border-block-start", PARTS, FL_NEVER_GROUPS, 1, EDGE(TOP)),
    ROW("border-block-end", PARTS, FL_NEVER_GROUPS, 1, EDGE(BOTTOM)),
    ALIAS("inline-size", FL_CSS_WIDTH),
    ALIAS("block-size", FL_CSS_HEIGHT),
    ALIAS("min-inline-size", FL_CSS_MIN_WIDTH),
    ALIAS("min-block-size", FL_CSS_MIN_HEIGHT),
    ALIAS("max-inline-size", FL_CSS_MAX_WIDTH),
    ALIAS("max-block-size", FL_CSS_MAX_HEIGHT),
};
/* clang-format on */

const size_t fl_shorthand_count = FL_COUNT_OF(fl_shorthands);

typedef bool shorthand_parser(fl_scanner *scanner, const fl_shorthand *shorthand, fl_value *values);

static bool is_unset(const fl_value *value) {
    return fl_value_is(value, FL_KEY_INITIAL);
}

static void copy_opposite_sides(fl_value *values, size_t given, size_t count) {
    for (size_t i = given; i < count; i++)
        values[i] = fl_value_retain(values[i < 2 ? 0 : i - 2]);
}

static bool parse_sides(fl_scanner *scanner, const fl_shorthand *shorthand, fl_value *values) {
    size_t given = 0;
    while (given < shorthand->count &&
           fl_accept_property(scanner, shorthand->longhands[given], &values[given]))
        given++;
    copy_opposite_sides(values, MAX(given, 1), shorthand->count);
    return given > 0;
}

static bool parse_first(fl_scanner *scanner, const fl_shorthand *shorthand, fl_value *values) {
    fl_value second;
    if (!fl_accept_property(scanner, shorthand->longhands[0], values))
        return false;
    fl_accept_property(scanner, FL_CSS_ALIGN_SELF, &second); /* it would align the items of a grid */
    return true;
}

/* Passes over a word or a dimension that belongs to a longhand which we lack. */
static bool skip_unsupported(fl_scanner *scanner, unsigned takes, const char *words) {
    const char *start = scanner->token.start;
    fl_value value;
    if (fl_accept_value(scanner, takes, "", &value))
        fl_value_release(value);
    else if (!fl_scanner_accept_word(scanner, words))
        return false;
    scanner->unsupported = fl_scanner_since(scanner, start);
    return true;
}

static bool skip_foreign_part(fl_scanner *scanner, const fl_shorthand *shorthand) {
    fl_value image;
    if (shorthand->longhands[0] == FL_CSS_TEXT_DECORATION_LINE)
        return fl_scanner_accept_word(scanner, "solid") ||
               skip_unsupported(scanner, FL_TAKES_SIZE, "double dotted dashed wavy");
    if (shorthand->longhands[0] == FL_CSS_LIST_STYLE_POSITION)
        return !fl_scanner_is_at_function(scanner, "linear-gradient radial-gradient") &&
               fl_parse_image(scanner, &image);
    return shorthand->longhands[0] == FL_CSS_TRANSITION_DURATION &&
           skip_unsupported(scanner, 0, "allow-discrete");
}

/* Gives the next component to the first part that has none yet and will take it. */
static bool accept_part(fl_scanner *scanner, const fl_shorthand *shorthand, fl_value *values) {
    for (size_t i = 0; i < shorthand->count; i += shorthand->sides) {
        const fl_property_row *row = &fl_properties[shorthand->longhands[i]];
        if (!is_unset(&values[i]) ||
            !fl_accept_value(scanner, row->takes & ~(unsigned)FL_TAKES_LIST, row->keywords, &values[i]))
            continue;
        for (size_t side = 1; side < shorthand->sides; side++)
            values[i + side] = fl_value_retain(values[i]);
        return true;
    }
    return false;
}

static bool parse_parts(fl_scanner *scanner, const fl_shorthand *shorthand, fl_value *values) {
    bool is_layer = shorthand->form == FL_FORM_LAYERS, any = false;
    while ((is_layer && skip_foreign_part(scanner, shorthand)) || accept_part(scanner, shorthand, values) ||
           skip_foreign_part(scanner, shorthand))
        any = true;
    return any;
}

static bool parse_layers(fl_scanner *scanner, const fl_shorthand *shorthand, fl_value *values) {
    fl_list_builder lists[FL_MOST_LONGHANDS] = {0};
    bool parsed;
    do {
        parsed = parse_parts(scanner, shorthand, values);
        for (size_t i = 0; i < shorthand->count; i++) {
            if (is_unset(&values[i])) {
                fl_value initial = fl_initial_value(shorthand->longhands[i]);
                values[i] = initial.list->items[0];
                fl_value_release(initial);
            }
            fl_list_add(&lists[i], values[i]);
            values[i] = fl_value_keyword(FL_KEY_INITIAL);
        }
    } while (parsed && fl_scanner_accept(scanner, ','));
    for (size_t i = 0; i < shorthand->count; i++)
        fl_list_finish(&lists[i], parsed, &values[i]);
    return parsed;
}

static bool parse_radii(fl_scanner *scanner, const fl_shorthand *shorthand, fl_value *values) {
    static const fl_shorthand four_sizes = SHORTHAND("", SIDES, FOUR(FL_CSS_PADDING_TOP));
    bool parsed = parse_sides(scanner, &four_sizes, values);
    if (!parsed || !fl_scanner_accept(scanner, '/'))
        return parsed;
    fl_value heights[4] = {0};
    parsed = parse_sides(scanner, &four_sizes, heights);
    for (size_t i = 0; i < shorthand->count; i++) {
        if (fl_value_equals(&values[i], &heights[i]))
            fl_value_release(heights[i]);
        else
            values[i] = fl_value_list_of((fl_value[]){values[i], heights[i]}, 2);
    }
    return parsed;
}

/* https://drafts.csswg.org/css-flexbox-1/#flex-property */
static bool parse_flex(fl_scanner *scanner, const fl_shorthand *shorthand, fl_value *values) {
    enum { GROW, SHRINK, BASIS };
    bool is_none = fl_scanner_accept_word(scanner, "none");
    values[GROW] = values[SHRINK] = fl_value_number(is_none ? 0 : 1);
    values[BASIS] = is_none ? fl_value_keyword(FL_KEY_AUTO) : fl_value_percent(0);
    bool has_factors = is_none, has_basis = is_none;
    for (int turn = 0; turn < 2; turn++) {
        if (!has_factors &&
            (has_factors = fl_accept_property(scanner, shorthand->longhands[GROW], &values[GROW])))
            fl_accept_property(scanner, shorthand->longhands[SHRINK], &values[SHRINK]);
        has_basis = has_basis || fl_accept_property(scanner, shorthand->longhands[BASIS], &values[BASIS]);
    }
    return has_factors || has_basis;
}

static bool parse_font(fl_scanner *scanner, const fl_shorthand *shorthand, fl_value *values) {
    enum { STYLE, WEIGHT, SIZE, LINE, FAMILY };
    const fl_property *longhands = shorthand->longhands;
    values[STYLE] = values[WEIGHT] = values[LINE] = fl_value_keyword(FL_KEY_NORMAL);
    while (fl_scanner_accept_word(scanner, "normal") ||
           fl_accept_property(scanner, longhands[STYLE], &values[STYLE]) ||
           fl_accept_property(scanner, longhands[WEIGHT], &values[WEIGHT]) ||
           skip_unsupported(scanner, 0, "small-caps condensed semi-condensed expanded semi-expanded")) {
    }
    return fl_accept_property(scanner, longhands[SIZE], &values[SIZE]) &&
           (!fl_scanner_accept(scanner, '/') ||
            fl_accept_property(scanner, longhands[LINE], &values[LINE])) &&
           fl_accept_property(scanner, longhands[FAMILY], &values[FAMILY]);
}

/* What places a layer matters only if it has an image that is drawn. */
static bool parse_background_layer(fl_scanner *scanner, fl_list_builder *images, fl_value *color) {
    fl_span placement = {0};
    bool has_image = false, is_drawn = false, any = false;
    for (;; any = true) {
        fl_scanner ahead = *scanner;
        fl_value image;
        if (!has_image && fl_parse_image(&ahead, &image)) {
            fl_list_add(images, image);
            has_image = true;
            is_drawn = image.type == FL_VALUE_FUNCTION;
            *scanner = ahead;
        } else if (fl_scanner_accept(scanner, '/') ||
                   fl_scanner_accept_word(scanner, "repeat no-repeat scroll auto") ||
                   (is_unset(color) && fl_accept_property(scanner, FL_CSS_BACKGROUND_COLOR, color))) {
            continue;
        } else if (ahead = *scanner,
                   skip_unsupported(
                       scanner, FL_TAKES_OFFSET,
                       "left right top bottom center cover contain repeat-x repeat-y space round fixed "
                       "local border-box padding-box content-box")) {
            placement = scanner->unsupported;
            scanner->unsupported = ahead.unsupported;
        } else {
            break;
        }
    }
    if (is_drawn && placement.length)
        scanner->unsupported = placement;
    return any;
}

static bool parse_background(fl_scanner *scanner, const fl_shorthand *shorthand, fl_value *values) {
    (void)shorthand;
    enum { IMAGE, COLOR };
    fl_list_builder images = {0};
    bool parsed;
    do
        parsed = is_unset(&values[COLOR]) && parse_background_layer(scanner, &images, &values[COLOR]);
    while (parsed && fl_scanner_accept(scanner, ','));
    if (images.count)
        values[IMAGE] = fl_finish_images(&images);
    return parsed;
}

bool fl_parse_shorthand(fl_scanner *scanner, const fl_shorthand *shorthand, fl_value *values) {
    static shorthand_parser *const parsers[FL_FORM_COUNT] = {
        [FL_FORM_SIDES] = parse_sides,   [FL_FORM_PARTS] = parse_parts,
        [FL_FORM_FIRST] = parse_first,   [FL_FORM_RADII] = parse_radii,
        [FL_FORM_FLEX] = parse_flex,     [FL_FORM_FONT] = parse_font,
        [FL_FORM_LAYERS] = parse_layers, [FL_FORM_BACKGROUND] = parse_background,
    };
    return parsers[shorthand->form] && parsers[shorthand->form](scanner, shorthand, values);
}
