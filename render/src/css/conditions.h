/* The conditions of @media and @supports. */
#ifndef FL_CSS_CONDITIONS_H
#define FL_CSS_CONDITIONS_H

#include "css/block.h"

/* In this order, `and` is the lesser of two and `or` the greater. */
typedef enum { FL_MALFORMED, FL_NO, FL_UNDECIDED, FL_YES } fl_truth;

/* Decides what stands in brackets, or in a function, that is no condition itself. `function` may be empty. */
typedef fl_truth fl_condition_test(fl_span function, fl_span inside, void *data);

/* conditions.c. Tests joined by `not`, `and` and `or`, up to the end of the text. */
fl_truth fl_evaluate_condition(fl_scanner *scanner, fl_condition_test *test, void *data);
bool fl_supports_condition(fl_span text);

/* media.c. It warns of unknown features if it has a source. If `text` is not NULL, it gets the list as CSSOM
 * writes it. */
bool fl_media_matches(fl_span queries, fl_viewport viewport, fl_css_source *source, GString *text);

#endif
