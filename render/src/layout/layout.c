/* Laying out one box: the choice of its mode, its height, and the cache that lets a clean box be skipped. */
#include "layout/layout.h"

fl_role fl_find_role(const fl_node *node) {
    if (!node->style)
        return node->type == FL_TEXT_NODE ? FL_ROLE_TEXT : FL_ROLE_NONE;
    if (node->tag == FL_TAG_BR)
        return FL_ROLE_BREAK;
    if (node->pseudo == FL_PSEUDO_VALUE)
        return FL_ROLE_BLOCK;
    if (node->pseudo == FL_PSEUDO_MARKER)
        return fl_keyword_of(node->parent, FL_CSS_LIST_STYLE_POSITION) == FL_KEY_INSIDE ? FL_ROLE_INLINE
                                                                                        : FL_ROLE_MARKER;
    if (fl_style_is_out_of_flow(node->style))
        return FL_ROLE_ABSOLUTE;
    if (node->parent && node->parent->style && fl_is_flex_container(node->parent))
        return FL_ROLE_BLOCK;
    if (fl_keyword_of(node, FL_CSS_FLOAT) != FL_KEY_NONE)
        return FL_ROLE_FLOAT;
    switch (fl_keyword_of(node, FL_CSS_DISPLAY)) {
    case FL_KEY_INLINE:
        return fl_node_hides_children(node) || node->tag == FL_TAG_BUTTON ? FL_ROLE_ATOMIC : FL_ROLE_INLINE;
    case FL_KEY_INLINE_BLOCK:
    case FL_KEY_INLINE_FLEX:
        return FL_ROLE_ATOMIC;
    default:
        return FL_ROLE_BLOCK;
    }
}

/* https://quirks.spec.whatwg.org/#the-html-element-fills-the-viewport-quirk */
static bool fills_viewport(const fl_node *element) {
    const fl_document *document = element->document;
    return document->quirks && element->parent && element->box.state.role == FL_ROLE_BLOCK &&
           (element->parent == document->node ||
            (element->tag == FL_TAG_BODY && element == fl_document_body(document))) &&
           fl_keyword_of(element, FL_CSS_HEIGHT) == FL_KEY_AUTO;
}

static float viewport_filling_height(const fl_box_in_layout *box) {
    float height = fl_known_or(box->space->base[FL_Y], 0) - fl_both_sides(box->sizes->margin, FL_Y);
    return fl_max(height, box->sizes->edges[FL_Y]);
}

static bool ratio_yields_to_content(const fl_node *element) {
    return !fl_is_picture(element) && fl_keyword_of(element, FL_CSS_MIN_HEIGHT) == FL_KEY_AUTO &&
           fl_keyword_of(element, FL_CSS_HEIGHT) != FL_KEY_UNKNOWN && !fl_is_scroll_container(element);
}

float fl_final_height(const fl_box_in_layout *box, float content_height) {
    const fl_sizes *sizes = box->sizes;
    const fl_node *element = box->element;
    float natural = fl_min(fl_max(content_height, 0) + sizes->edges[FL_Y], FL_LARGEST_NUMBER);
    if (!isnan(box->space->height))
        return box->space->height;
    if (fills_viewport(element))
        natural = fl_max(natural, viewport_filling_height(box));
    float height = box->space->ignores_height ? NAN : sizes->size[FL_Y];
    if (sizes->ratio != 0 && isnan(height)) {
        height = fl_transfer(sizes, FL_Y, box->space->width);
        natural = height = ratio_yields_to_content(element) ? fl_max(height, natural) : height;
    }
    height = fl_known_or(height, natural);
    if (box->space->ignores_height)
        return height;
    if (sizes->has_keywords && fl_is_content_keyword(element, FL_CSS_MAX_HEIGHT))
        height = fl_min(height, natural);
    height = fl_constrain(sizes, FL_Y, height);
    return sizes->has_keywords && fl_is_content_keyword(element, FL_CSS_MIN_HEIGHT) ? fl_max(height, natural)
                                                                                    : height;
}

static float height_before_content(const fl_sizes *sizes, const fl_space *space) {
    if (!isnan(space->height) || space->ignores_height)
        return space->height;
    if (sizes->ratio != 0 && isnan(sizes->size[FL_Y]))
        return fl_constrain(sizes, FL_Y, fl_transfer(sizes, FL_Y, space->width));
    return fl_specified_height(sizes);
}

/* https://quirks.spec.whatwg.org/#the-percentage-height-calculation-quirk */
static float base_height_for_children(const fl_box_in_layout *box) {
    const fl_node *element = box->element;
    float height = box->space->is_indefinite ? NAN : box->height;
    if (!isnan(height) || !element->document->quirks)
        return height - box->sizes->edges[FL_Y];
    if (fills_viewport(element))
        return fl_constrain(box->sizes, FL_Y, viewport_filling_height(box)) - box->sizes->edges[FL_Y];
    bool is_skipped = element->box.state.role != FL_ROLE_ABSOLUTE && !fl_is_flex_container(element) &&
                      fl_keyword_of(element, FL_CSS_HEIGHT) == FL_KEY_AUTO;
    return is_skipped ? box->space->base[FL_Y] : NAN;
}

static bool same_space(const fl_space *a, const fl_space *b) {
    return a->width == b->width && fl_same_length(a->height, b->height) &&
           fl_same_length(a->base[FL_X], b->base[FL_X]) && fl_same_length(a->base[FL_Y], b->base[FL_Y]) &&
           a->is_indefinite == b->is_indefinite && a->ignores_height == b->ignores_height &&
           a->is_root == b->is_root && a->starts_document == b->starts_document;
}

static fl_outcome run_mode(const fl_box_in_layout *box, const fl_surroundings *around) {
    fl_node *element = box->element;
    element->document->layout.layouts++;
    fl_forget_flex(element);
    element->box.state.was_laid_out = true;
    element->box.is_inline = false;
    element->box.fragments.count = 0;
    element->box.state.lines = (fl_extent){0};
    memcpy(element->box.border, box->sizes->border, sizeof element->box.border);
    memcpy(element->box.padding, box->sizes->padding, sizeof element->box.padding);
    fl_outcome outcome = fl_node_hides_children(element) ? fl_layout_replaced(box)
                         : fl_is_flex_container(element) ? fl_layout_flex(box)
                                                         : fl_layout_block(box, around);
    if (fl_is_scroll_container(element) && !isnan(outcome.first_baseline))
        outcome.first_baseline = outcome.last_baseline = fl_clamp(outcome.first_baseline, 0, outcome.height);
    element->box.rect.width = box->space->width;
    element->box.rect.height = outcome.height;
    return outcome;
}

fl_outcome fl_layout_box(fl_node *element, fl_space space, const fl_surroundings *around) {
    fl_box_state *state = &element->box.state;
    const fl_sizes *sizes = fl_sizes_of(element, space.base[FL_X], space.base[FL_Y]);
    /* What makes no difference to the box must not spoil its cache. */
    if (!sizes->uses_base[FL_X])
        space.base[FL_X] = NAN;
    if (!sizes->uses_base[FL_Y] && !element->document->quirks)
        space.base[FL_Y] = NAN;
    bool is_as_before = !around && same_space(&state->layout.space, &space);
    if (is_as_before && state->has_layout)
        return state->layout.outcome;
    if (space.is_measuring && !around && state->has_measure && same_space(&state->measure.space, &space))
        return state->measure.outcome;

    fl_box_in_layout box = {element, &space,
                            sizes,   height_before_content(sizes, &space),
                            {0},     is_as_before && !space.is_measuring};
    box.base[FL_X] = fl_max(space.width - sizes->edges[FL_X], 0);
    box.base[FL_Y] = base_height_for_children(&box);
    bool is_patchable = box.is_as_before && state->is_patchable;
    state->has_layout = state->is_patchable = false;
    if (is_patchable && !fl_node_hides_children(element) &&
        (fl_is_flex_container(element) ? fl_patch_flex(&box) : fl_patch_block(&box))) {
        state->has_layout = true;
        return state->layout.outcome;
    }
    fl_outcome outcome = run_mode(&box, around);
    *(space.is_measuring ? &state->measure : &state->layout) = (fl_layout_record){space, outcome};
    /* The floats of a measurement are not kept. */
    if (space.is_measuring)
        state->has_measure = !around && !outcome.has_floats;
    else
        state->has_layout = !around;
    return outcome;
}

void fl_forget_layout(fl_node *element) {
    for (fl_node *node = element; node;
         node = node->box.state.role == FL_ROLE_ABSOLUTE ? NULL : node->parent) {
        node->box.state.has_layout = node->box.state.is_patchable = false;
        fl_forget_head_with(node);
    }
}

fl_space fl_fitting_space(fl_node *element, float base_width, float base_height) {
    const fl_sizes *sizes = fl_sizes_of(element, base_width, base_height);
    return (fl_space){.base = {base_width, base_height},
                      .width = fl_width_in(element, sizes, base_width, false, fl_specified_height(sizes)),
                      .height = NAN,
                      .is_root = true};
}

static float relative_shift(const fl_node *element, fl_axis axis, float base) {
    float start = fl_length_of(element, (fl_property)(FL_CSS_TOP + fl_start_of(axis)), base);
    float end = fl_length_of(element, (fl_property)(FL_CSS_TOP + fl_end_of(axis)), base);
    return fl_known_or(start, -fl_known_or(end, 0));
}

/* How far `position: relative` moves it. */
static fl_point relative_offset(const fl_node *element, const float base[FL_AXES]) {
    if (fl_keyword_of(element, FL_CSS_POSITION) != FL_KEY_RELATIVE)
        return (fl_point){0};
    return (fl_point){relative_shift(element, FL_X, base[FL_X]), relative_shift(element, FL_Y, base[FL_Y])};
}

void fl_place_box(fl_node *element, const fl_sizes *sizes, float x, float y) {
    fl_box *box = &element->box;
    element->document->layout.placements++;
    box->state.margin_below = sizes->margin[FL_BOTTOM];
    box->state.offset = relative_offset(element, sizes->base);
    box->rect.x = (float)fl_bounded(x + box->state.offset.x);
    box->rect.y = (float)fl_bounded(y + box->state.offset.y);
    memcpy(box->margin, sizes->margin, sizeof box->margin);
}
