/* Parsers for single values. Each consumes its value on success. */
#ifndef FL_CSS_PARSE_VALUE_H
#define FL_CSS_PARSE_VALUE_H

#include "css/value.h"

#include <cairo.h>

/* `takes` and `keywords` are as in the property table. */
fl_status fl_parse_value(fl_scanner *scanner, unsigned takes, const char *keywords, fl_value *value);

typedef fl_status (*fl_value_parser)(fl_scanner *scanner, fl_value *value);
/* One item or more. With a space as the separator, they go on to the end of the text. */
fl_status fl_parse_list(fl_scanner *scanner, fl_value_parser parse_item, char separator, fl_value *list);

/* color.c */
bool fl_parse_color(fl_scanner *scanner, fl_color *color);

/* transform.c */
fl_status fl_parse_transform(fl_scanner *scanner, fl_value *value);
/* The matrix of a computed transform list, for a box of this size. */
cairo_matrix_t fl_transform_matrix(const fl_value_list *transforms, float width, float height);

#endif
