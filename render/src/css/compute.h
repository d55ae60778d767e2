/* From declarations to computed values. https://drafts.csswg.org/css-cascade-5/#value-stages */
#ifndef FL_CSS_COMPUTE_H
#define FL_CSS_COMPUTE_H

#include "css/block.h"

#define FL_MEDIUM_FONT_SIZE 16.0F

/* cascade.c */

enum { FL_MOST_HINTS = 8 };

/* The declarations that win. It borrows them, and is good until the next is made. */
typedef struct {
    const fl_value *of[FL_PROPERTY_COUNT];       /* NULL where there is none */
    const fl_value *defaults[FL_PROPERTY_COUNT]; /* those of the default sheet alone */
    bool important[FL_PROPERTY_COUNT];
    GPtrArray *custom, *inert; /* entries of the other properties, of which a later one wins */
    fl_value hints[FL_MOST_HINTS];
} fl_cascade;

void fl_run_cascade(fl_node *element, fl_pseudo pseudo, fl_cascade *cascade);

/* variables.c. NULL is an empty set. `element` is the one to name if a limit is passed. */

typedef struct fl_variables fl_variables;

/* A new reference to what is inherited with the entries over it. It is `old` again if that says the same. */
fl_variables *fl_compute_variables(const fl_node *element, fl_variables *inherited, const GPtrArray *entries,
                                   fl_variables *old);
fl_variables *fl_variables_retain(fl_variables *variables);
void fl_variables_release(fl_variables *variables);
/* NULL if it has no value. */
const char *fl_find_variable(fl_variables *variables, const char *name);
/* Appends the text with each var() replaced. False if one has no value. */
bool fl_substitute(const fl_node *element, fl_variables *variables, fl_span text, GString *result);

/* compute_value.c */

typedef struct {
    float em, rem;
    float whole; /* what 100% is; NAN if that is for layout to say */
    fl_viewport viewport;
    fl_document *document; /* this and the next are NULL in a media query */
    const fl_style *font;
} fl_lengths;

/* A new reference to the value with lengths in pixels, and with no trace of how it was written. */
fl_value fl_make_absolute(const fl_value *value, const fl_lengths *lengths);
/* The same, with what is peculiar to the property. It is not for the font's size. */
fl_value fl_compute_value(fl_property property, const fl_value *value, fl_lengths lengths,
                          const fl_style *parent);

/* compute.c */

void fl_compute_initial_style(fl_document *document, fl_style *style);
/* The style of the element or of its pseudo-element, before animations. `font_size` is NAN, or an animated
 * one to use in place of its own. Give the style to fl_style_release(). */
void fl_compute_style(fl_node *element, fl_pseudo pseudo, const fl_style *parent, float font_size,
                      fl_style *style);
/* A border that has no style has no width. */
void fl_settle_lines(fl_style *style);
void fl_style_copy(const fl_style *from, fl_style *to);
void fl_style_release(fl_style *style);

#endif
