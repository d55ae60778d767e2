/* Parses images, of which gradients are drawn. https://drafts.csswg.org/css-images-3/#gradients */
#include "css/parse_value.h"

static bool is_horizontal(fl_value side) {
    return side.keyword == FL_KEY_LEFT || side.keyword == FL_KEY_RIGHT;
}

/* After "to". A side becomes an angle that remembers it. */
static bool parse_direction(fl_scanner *scanner, fl_value *geometry) {
    fl_value first, second;
    if (!fl_accept_value(scanner, 0, "left right top bottom", &first))
        return false;
    if (fl_accept_value(scanner, 0, is_horizontal(first) ? "top bottom" : "left right", &second)) {
        *geometry = fl_value_list_of(
            is_horizontal(first) ? (fl_value[]){first, second} : (fl_value[]){second, first}, 2);
        return true;
    }
    geometry->keyword = first.keyword;
    geometry->number = first.keyword == FL_KEY_TOP     ? 0
                       : first.keyword == FL_KEY_RIGHT ? 90
                       : first.keyword == FL_KEY_LEFT  ? 270
                                                       : 180;
    return true;
}

/* These two always leave a geometry to release. */

static bool parse_linear_geometry(fl_scanner *scanner, fl_value *geometry) {
    *geometry = (fl_value){.type = FL_VALUE_ANGLE, .keyword = FL_KEY_BOTTOM, .number = 180};
    if (fl_scanner_accept_word(scanner, "to"))
        return parse_direction(scanner, geometry);
    fl_accept_value(scanner, FL_TAKES_ANGLE | FL_TAKES_NEGATIVE, "", geometry);
    return true;
}

static bool parse_radial_geometry(fl_scanner *scanner, fl_value *geometry) {
    fl_value parts[4] = {fl_value_keyword(FL_KEY_ELLIPSE), fl_value_keyword(FL_KEY_FARTHEST_CORNER),
                         fl_value_percent(50), fl_value_percent(50)};
    for (bool more = true; more;) {
        const char *start = scanner->token.start;
        fl_value size;
        if (fl_accept_value(scanner, FL_TAKES_SIZE, "", &size)) {
            fl_value_release(size);
            scanner->unsupported = fl_scanner_since(scanner, start);
            continue;
        }
        more = fl_accept_value(scanner, 0, "circle ellipse", &parts[0]) ||
               fl_accept_value(scanner, 0, "closest-side closest-corner farthest-side farthest-corner",
                               &parts[1]);
    }
    bool parsed = !fl_scanner_accept_word(scanner, "at") || fl_parse_position(scanner, &parts[2]);
    parts[2] = fl_position_as_length(parts[2]);
    parts[3] = fl_position_as_length(parts[3]);
    *geometry = fl_value_list_of(parts, 4);
    return parsed;
}

/* A colour with two positions is two stops. */
static bool parse_stop(fl_scanner *scanner, fl_list_builder *arguments) {
    const char *start = scanner->token.start;
    fl_value stop[2] = {{0}, fl_value_keyword(FL_KEY_AUTO)};
    if (!fl_accept_value(scanner, FL_TAKES_COLOR, "", &stop[0])) {
        if (arguments->count < 2 || !fl_accept_value(scanner, FL_TAKES_OFFSET, "", &stop[1]))
            return false;
        fl_value_release(stop[1]);
        scanner->unsupported = fl_scanner_since(scanner, start); /* a hint */
        return true;
    }
    fl_accept_value(scanner, FL_TAKES_OFFSET, "", &stop[1]);
    fl_list_add(arguments, fl_value_list_of(stop, 2));
    if (fl_accept_value(scanner, FL_TAKES_OFFSET, "", &stop[1]))
        fl_list_add(arguments, fl_value_list_of(stop, 2));
    return true;
}

static bool parse_gradient(fl_scanner *scanner, fl_value *value) {
    fl_keyword name = fl_keyword_find(fl_scanner_take(scanner).text);
    const char *start = scanner->token.start;
    fl_list_builder arguments = {0};
    fl_value geometry;
    bool parsed =
        (name == FL_KEY_LINEAR_GRADIENT ? parse_linear_geometry : parse_radial_geometry)(scanner, &geometry);
    fl_list_add(&arguments, geometry);
    if (scanner->token.type == FL_TOKEN_IDENT && fl_span_is(scanner->token.text, "in"))
        scanner->unsupported = fl_scanner_take_until(scanner, ",)"); /* a colour space */
    parsed = parsed && (scanner->token.start == start || fl_scanner_accept(scanner, ','));
    do
        parsed = parsed && parse_stop(scanner, &arguments);
    while (parsed && fl_scanner_accept(scanner, ','));
    if (parsed && arguments.count == 2) /* one colour fills the box */
        fl_list_add(&arguments, fl_value_retain(fl_list_items(&arguments)[1]));
    if (!fl_list_finish(&arguments, parsed && fl_scanner_close(scanner), value))
        return false;
    value->type = FL_VALUE_FUNCTION;
    value->keyword = (uint16_t)name;
    return true;
}

bool fl_parse_image(fl_scanner *scanner, fl_value *value) {
    if (fl_scanner_is_at_function(scanner, "linear-gradient radial-gradient"))
        return parse_gradient(scanner, value);
    *value = fl_value_keyword(FL_KEY_NONE);
    if (scanner->token.type != FL_TOKEN_URL &&
        !fl_scanner_is_at_function(scanner, "url image-set conic-gradient repeating-linear-gradient "
                                            "repeating-radial-gradient repeating-conic-gradient"))
        return fl_scanner_accept_word(scanner, "none");
    scanner->unsupported = fl_scanner_take_component(scanner);
    return true;
}

fl_value fl_finish_images(fl_list_builder *images) {
    fl_value *items = fl_list_items(images), list = fl_value_keyword(FL_KEY_NONE);
    size_t kept = 0;
    for (size_t i = 0; i < images->count; i++)
        if (items[i].type == FL_VALUE_FUNCTION)
            items[kept++] = items[i];
    images->count = kept;
    fl_list_finish(images, kept > 0, &list);
    return list;
}

bool fl_parse_images(fl_scanner *scanner, fl_value *value) {
    fl_list_builder images = {0};
    do {
        if (!fl_parse_image(scanner, value))
            return fl_list_finish(&images, false, value);
        fl_list_add(&images, *value);
    } while (fl_scanner_accept(scanner, ','));
    *value = fl_finish_images(&images);
    return true;
}
