/* Parsers for values as written. Each consumes its value on success, and the caller then owns it. Unless it
 * says otherwise, one that fails leaves the scanner anywhere, and nothing to release. */
#ifndef FL_CSS_PARSE_VALUE_H
#define FL_CSS_PARSE_VALUE_H

#include "css/properties.h"

typedef bool fl_value_parser(fl_scanner *scanner, fl_value *value);

/* parse_value.c */

typedef struct {
    const char *name;
    fl_value_type type;
    fl_unit unit;
    double factor; /* to pixels, degrees or milliseconds; 0 for a relative length */
} fl_unit_row;

/* It ends with a NULL name. */
extern const fl_unit_row fl_units[];
const fl_unit_row *fl_unit_of(const fl_value *value);
/* A number token as a value. False if its unit is unknown. */
bool fl_read_dimension(const fl_token *token, fl_value *value);

/* `takes` and `keywords` are as in the property table. If it fails, it has consumed nothing. */
bool fl_accept_value(fl_scanner *scanner, unsigned takes, const char *keywords, fl_value *value);

static inline bool fl_accept_property(fl_scanner *scanner, fl_property property, fl_value *value) {
    return fl_accept_value(scanner, fl_properties[property].takes, fl_properties[property].keywords, value);
}

/* One item or more. With a space as the separator, they go on to the end of the text. */
bool fl_parse_list(fl_scanner *scanner, fl_value_parser *parse_item, char separator, fl_value *list);
/* A name or a string, with its escapes read. */
fl_value fl_string_of_token(fl_token token);

/* Gathers the items of a list. All zero is empty. */
typedef struct {
    fl_value few[16]; /* most lists are short, and setting a transform is a hot path */
    GArray *many;
    size_t count;
} fl_list_builder;

void fl_list_add(fl_list_builder *builder, fl_value item);
fl_value *fl_list_items(fl_list_builder *builder);
/* Makes the list if `wanted`, and else releases the items. It returns `wanted`. */
bool fl_list_finish(fl_list_builder *builder, bool wanted, fl_value *list);

/* calc.c. All that is not a length is worked out at once. A length stays a function: calc with terms to add,
 * or min, max or clamp, whose `number` is a factor. */
bool fl_parse_math(fl_scanner *scanner, fl_value *value);

static inline bool fl_value_is_math(const fl_value *value) {
    return value->type == FL_VALUE_FUNCTION &&
           (value->keyword == FL_KEY_CALC || value->keyword == FL_KEY_MIN || value->keyword == FL_KEY_MAX ||
            value->keyword == FL_KEY_CLAMP);
}

/* math_functions.c. One or two arguments of `*type`, in pixels, degrees or milliseconds; it becomes the
 * result's. False if no function of that name takes them. */
bool fl_apply_math(fl_span name, const double *arguments, size_t count, fl_value_type *type, double *result);

/* color.c */
bool fl_parse_color(fl_scanner *scanner, fl_color *color);

/* grammars.c */
typedef struct {
    fl_value_parser *parse;
    const char *description; /* for the manual */
} fl_grammar_row;

extern const fl_grammar_row fl_grammars[FL_GRAMMAR_COUNT];
/* One or two keywords or lengths, as x and y. Keywords stay as they are. */
bool fl_parse_position(fl_scanner *scanner, fl_value position[2]);
/* A length as it is, and a keyword of a position as a percentage. */
fl_value fl_position_as_length(fl_value position);

/* gradient.c. An image that cannot be drawn is skipped as unsupported, and gives the keyword none. */
fl_value_parser fl_parse_image, fl_parse_images;
/* A list of the images that are not none; none if there are no such. */
fl_value fl_finish_images(fl_list_builder *images);

/* easing.c */
fl_value_parser fl_parse_easing_function;

/* transform.c */
fl_value_parser fl_parse_transform;
/* With its capital, as in translateX. NULL for another function. */
const char *fl_transform_name(fl_keyword function);

#endif
