/* Computed styles, and the style stage of a frame. */
#ifndef FL_CSS_STYLE_H
#define FL_CSS_STYLE_H

#include "css/properties.h"
#include "frameloop/document.h"

typedef struct {
    fl_value of[FL_PROPERTY_COUNT];
} fl_style;

static inline bool fl_style_is(const fl_style *style, fl_property property, fl_keyword keyword) {
    return fl_value_is(&style->of[property], keyword);
}

static inline fl_color fl_style_color(const fl_style *style, fl_property property) {
    return style->of[fl_style_is(style, property, FL_KEY_CURRENT_COLOR) ? FL_CSS_COLOR : property].color;
}

static inline bool fl_style_is_absolute(const fl_style *style) {
    return fl_style_is(style, FL_CSS_POSITION, FL_KEY_ABSOLUTE);
}

/* Whether its absolute descendants are placed against it. */
static inline bool fl_style_contains_absolutes(const fl_style *style) {
    return !fl_style_is(style, FL_CSS_POSITION, FL_KEY_STATIC) ||
           !fl_style_is(style, FL_CSS_TRANSFORM, FL_KEY_NONE);
}

/* Whether it is painted as a layer, above the boxes of the flow. */
static inline bool fl_style_makes_layer(const fl_style *style) {
    return fl_style_contains_absolutes(style) || style->of[FL_CSS_OPACITY].number < 1;
}

/* compute.c. Both give false when memory runs out; the style must be released even then. */
bool fl_style_compute_initial(fl_style *style);
bool fl_style_compute(const fl_node *element, fl_style *style);
void fl_style_release(fl_style *style);

/* restyle.c */
void fl_update_style(fl_document *document);

#endif
