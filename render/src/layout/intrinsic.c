/* The widths that content asks for. https://drafts.csswg.org/css-sizing-3/#intrinsic */
#include "layout/layout.h"

static float content_width(fl_node *element, bool least);

/* With its margins. Percentages count as `auto` or 0, since what they refer to is still being found. */
static float contribution(fl_node *element, bool least) {
    const fl_style *style = element->style;
    float width = fl_specified_size(style, FL_CSS_WIDTH, &(fl_constraints){NAN, NAN, NAN, NAN});
    if (isnan(width))
        width = content_width(element, least) + fl_horizontal_edges(style, FL_CSS_PADDING_TOP, NAN);
    return width + fl_horizontal_edges(style, FL_CSS_MARGIN_TOP, NAN);
}

static float content_width(fl_node *element, bool least) {
    float widest = 0;
    for (fl_node *child = element->first_child; child; child = child->next) {
        if (child->type == FL_TEXT_NODE)
            widest = fl_max(widest, fl_text_intrinsic_width(child, least));
        else if (fl_node_has_box(child) && !fl_style_is_absolute(child->style))
            widest = fl_max(widest, contribution(child, least));
    }
    return widest;
}

float fl_shrink_to_fit(fl_node *element, float containing_width, float available) {
    float padding = fl_horizontal_edges(element->style, FL_CSS_PADDING_TOP, containing_width);
    float most = content_width(element, false);
    return padding +
           (most <= available - padding ? most : fl_max(content_width(element, true), available - padding));
}
