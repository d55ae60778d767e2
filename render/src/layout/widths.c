/* Widths, and those that depend on content. https://drafts.csswg.org/css-sizing-3/#intrinsic */
#include "layout/head.h"

/* Floats stand side by side until one is cleared, and beside whatever avoids them. */
static fl_widths block_widths(fl_node *element, float base_height) {
    fl_widths widths = {0};
    float left = 0, right = 0;
    fl_node *child = fl_head_resume_widths(element, &widths);
    for (bool is_first = child == fl_first_laid_out(element); child;) {
        fl_role role = fl_role_of(child);
        if (role == FL_ROLE_BLOCK || role == FL_ROLE_FLOAT) {
            fl_widths own = fl_contribution(child, base_height);
            fl_keyword clear = fl_keyword_of(child, FL_CSS_CLEAR);
            left = clear == FL_KEY_LEFT || clear == FL_KEY_BOTH ? 0 : left;
            right = clear == FL_KEY_RIGHT || clear == FL_KEY_BOTH ? 0 : right;
            if (role == FL_ROLE_FLOAT) {
                *(fl_keyword_of(child, FL_CSS_FLOAT) == FL_KEY_LEFT ? &left : &right) += fl_max(own.most, 0);
                own.most = left + right;
            } else {
                const float *margin = child->box.state.sizes.margin;
                if (fl_is_flow_root(child))
                    own.most += fl_max(left - fl_max(margin[FL_LEFT], 0), 0) +
                                fl_max(right - fl_max(margin[FL_RIGHT], 0), 0);
                left = right = 0;
                is_first = false;
            }
            widths = (fl_widths){fl_max(widths.least, own.least), fl_max(widths.most, own.most)};
            fl_head_pass_widths(child, widths);
        } else if (role >= FL_ROLE_TEXT && role <= FL_ROLE_ATOMIC && !fl_is_blank_text(child)) {
            child = fl_run_widths(child, base_height, left + right, is_first, &widths);
            left = right = 0;
            continue;
        }
        child = fl_next_rendered(child);
    }
    return widths;
}

static fl_widths inner_widths(fl_node *element, const fl_sizes *sizes, float height) {
    fl_natural_size natural;
    if (fl_natural_size_of(element, &natural))
        return (fl_widths){natural.size[FL_X], natural.size[FL_X]};
    fl_box_state *state = &element->box.state;
    float inner_height = height - sizes->edges[FL_Y];
    if (!state->has_widths || !fl_same_length(state->widths_height, inner_height)) {
        element->document->layout.layouts++;
        fl_forget_flex(element); /* this may spoil the caches of its items */
        state->widths = fl_is_flex_container(element) ? fl_flex_widths(element, sizes, height)
                                                      : block_widths(element, inner_height);
        state->widths.most = fl_max(state->widths.most, state->widths.least);
        state->widths_height = inner_height;
        state->has_widths = true;
    }
    return state->widths;
}

static fl_widths with_edges(fl_widths widths, const fl_sizes *sizes) {
    return (fl_widths){widths.least + sizes->edges[FL_X], widths.most + sizes->edges[FL_X]};
}

float fl_least_inner_width(fl_node *element, const fl_sizes *sizes, float height) {
    return with_edges(inner_widths(element, sizes, height), sizes).least;
}

/* Through an aspect ratio, the limits of the height are limits of the width. */
static float within_transferred_limits(const fl_sizes *sizes, float width) {
    if (sizes->ratio == 0)
        return width;
    return fl_max(fl_transfer(sizes, FL_X, sizes->min[FL_Y]),
                  fl_min(width, fl_transfer(sizes, FL_X, sizes->max[FL_Y])));
}

fl_widths fl_content_widths(fl_node *element, const fl_sizes *sizes, float height) {
    if (sizes->ratio != 0 && !isnan(height)) {
        float width = fl_transfer(sizes, FL_X, height);
        return (fl_widths){width, width};
    }
    fl_widths widths = with_edges(inner_widths(element, sizes, height), sizes);
    return (fl_widths){within_transferred_limits(sizes, widths.least),
                       within_transferred_limits(sizes, widths.most)};
}

static float fit(fl_node *element, const fl_sizes *sizes, float room, float height) {
    fl_widths widths = fl_content_widths(element, sizes, height);
    return fl_clamp(room - fl_both_sides(sizes->margin, FL_X), widths.least, widths.most);
}

float fl_keyword_width(fl_node *element, const fl_sizes *sizes, fl_property property, float room,
                       float height) {
    switch (sizes->has_keywords ? fl_keyword_of(element, property) : FL_KEY_UNKNOWN) {
    case FL_KEY_MIN_CONTENT:
        return fit(element, sizes, -INFINITY, height);
    case FL_KEY_MAX_CONTENT:
        return fit(element, sizes, INFINITY, height);
    case FL_KEY_FIT_CONTENT:
        return fit(element, sizes, room, height);
    default:
        return NAN;
    }
}

/* An <svg> with no size of its own takes what room there is. */
static bool always_fills(const fl_node *element, float room) {
    return element->tag == FL_TAG_SVG && isfinite(room) && fl_node_attribute(element, "viewbox") &&
           !fl_node_attribute(element, "width") && !fl_node_attribute(element, "height");
}

static float automatic_width(fl_node *element, const fl_sizes *sizes, float room, bool fills, float height) {
    if ((!fills && !always_fills(element, room)) || (sizes->ratio != 0 && !isnan(height)))
        return fit(element, sizes, room, height);
    return within_transferred_limits(sizes, room - fl_both_sides(sizes->margin, FL_X));
}

float fl_constrain_width(fl_node *element, const fl_sizes *sizes, float width, float room, float height) {
    float least = sizes->min[FL_X], most = sizes->max[FL_X];
    if (sizes->has_keywords) {
        least = fl_known_or(fl_keyword_width(element, sizes, FL_CSS_MIN_WIDTH, room, height), least);
        most = fl_known_or(fl_keyword_width(element, sizes, FL_CSS_MAX_WIDTH, room, height), most);
    }
    return fl_min(fl_clamp(width, least, most), FL_LARGEST_NUMBER);
}

float fl_width_in(fl_node *element, const fl_sizes *sizes, float room, bool fills, float height) {
    float width =
        fl_known_or(fl_keyword_width(element, sizes, FL_CSS_WIDTH, room, height), sizes->size[FL_X]);
    if (isnan(width))
        width = automatic_width(element, sizes, room, fills, height);
    /* https://drafts.csswg.org/css-sizing-4/#aspect-ratio-minimum */
    if (sizes->ratio != 0 && !isnan(height) && isnan(sizes->size[FL_X]) && !fl_is_picture(element) &&
        fl_keyword_of(element, FL_CSS_MIN_WIDTH) == FL_KEY_AUTO && !fl_is_scroll_container(element))
        width = fl_max(width, fl_least_inner_width(element, sizes, height));
    return fl_constrain_width(element, sizes, width, room, height);
}

static bool is_percentage(const fl_node *element, fl_property property) {
    const fl_value *value = &element->style->of[property];
    return value->type == FL_VALUE_LENGTH && value->unit != FL_UNIT_PX;
}

/* https://drafts.csswg.org/css-sizing-3/#min-content-zero */
bool fl_is_compressible(const fl_node *element) {
    return fl_node_hides_children(element) && !fl_is_themed_toggle(element) &&
           (is_percentage(element, FL_CSS_WIDTH) ||
            (fl_is_picture(element) && is_percentage(element, FL_CSS_MAX_WIDTH)));
}

fl_widths fl_contribution(fl_node *element, float base_height) {
    const fl_sizes *sizes = fl_sizes_of(element, NAN, base_height);
    return fl_contribution_at(element, sizes, fl_specified_height(sizes));
}

fl_widths fl_contribution_at(fl_node *element, const fl_sizes *sizes, float height) {
    float margins = fl_both_sides(sizes->margin, FL_X);
    float least = fl_is_compressible(element) ? sizes->min[FL_X]
                                              : fl_width_in(element, sizes, -INFINITY, false, height);
    return (fl_widths){least + margins, fl_width_in(element, sizes, INFINITY, false, height) + margins};
}
