/* Block flow, and the collapsing of margins. https://drafts.csswg.org/css2/#block-formatting */
#include "layout/head.h"

static fl_strut strut_of(float margin) {
    return (fl_strut){fl_max(margin, 0), fl_min(margin, 0)};
}

static fl_strut collapse(fl_strut a, fl_strut b) {
    return (fl_strut){fl_max(a.positive, b.positive), fl_min(a.negative, b.negative)};
}

static float thickness(fl_strut strut) {
    return strut.positive + strut.negative;
}

static float edge_y(fl_top_edge edge, fl_strut more) {
    return fl_max(edge.y + thickness(collapse(edge.strut, more)), edge.clearance);
}

float fl_flow_next_y(const fl_flow *flow) {
    return flow->is_open ? flow->y : flow->y + thickness(flow->pending);
}

/* While the flow is open, more margin moves the block itself, past the floats around it. */
static void set_pending(fl_flow *flow, fl_strut pending) {
    flow->pending = pending;
    if (!flow->is_open)
        return;
    float top = edge_y(flow->top, pending);
    if (top != flow->top_now && flow->box->element->box.state.intruding)
        fl_raise_floats(flow->floats, top - flow->top_now);
    flow->top_now = top;
}

static void close_top(fl_flow *flow) {
    if (!flow->is_open)
        return;
    flow->is_open = false;
    flow->outcome.top = flow->pending;
    flow->pending = (fl_strut){0};
    for (size_t i = 0; i < flow->floats->count; i++)
        flow->floats->items[i].is_adjoining = false;
}

static void advance(fl_flow *flow, float y, fl_strut pending) {
    close_top(flow);
    flow->y = y;
    flow->pending = pending;
}

static void note_baselines(fl_flow *flow, float first, float last) {
    flow->outcome.first_baseline = fl_known_or(flow->outcome.first_baseline, first);
    flow->outcome.last_baseline = fl_known_or(last, flow->outcome.last_baseline);
}

void fl_flow_add_line(fl_flow *flow, float bottom, float baseline) {
    advance(flow, bottom, (fl_strut){0});
    note_baselines(flow, baseline, baseline);
    flow->lines_bottom = bottom;
    flow->box->element->document->layout.lines++;
    flow->line_count++;
    flow->has_lines = true;
}

/* Where `align-content` puts the content of a block: 0 at the top, 1 at the bottom. */
static float content_share(const fl_node *element) {
    fl_keyword align = fl_keyword_of(element, FL_CSS_ALIGN_CONTENT);
    if (align == FL_KEY_END || align == FL_KEY_FLEX_END)
        return 1;
    bool is_centred = align == FL_KEY_CENTER || align == FL_KEY_SPACE_AROUND || align == FL_KEY_SPACE_EVENLY;
    return is_centred || element->tag == FL_TAG_BUTTON ? 0.5F : 0;
}

static bool shrinks_as_block(const fl_node *element) {
    return fl_node_hides_children(element) || element->tag == FL_TAG_BUTTON;
}

bool fl_is_flow_root(const fl_node *element) {
    fl_keyword display = fl_keyword_of(element, FL_CSS_DISPLAY);
    return display == FL_KEY_FLOW_ROOT || display == FL_KEY_FLEX || shrinks_as_block(element) ||
           element->tag == FL_TAG_FIELDSET || element->parent->type == FL_DOCUMENT_NODE ||
           fl_is_scroll_container(element) || fl_keyword_of(element, FL_CSS_ALIGN_CONTENT) != FL_KEY_NORMAL;
}

/* At the top of the body, quirks mode drops the margins that the user-agent sheet gives. */
static float top_margin(const fl_node *element, const fl_sizes *sizes, const fl_space *space) {
    return space->starts_document && element->style->has_quirky_margin ? 0 : sizes->margin[FL_TOP];
}

static fl_space block_space(const fl_box_in_layout *box, fl_node *child, const fl_sizes *sizes, float room) {
    return (fl_space){
        .base = {box->base[FL_X], box->base[FL_Y]},
        .width = fl_width_in(child, sizes, room, !shrinks_as_block(child), fl_specified_height(sizes)),
        .height = NAN,
        .is_root = fl_is_flow_root(child),
        .is_measuring = box->space->is_measuring};
}

/* The left margin, with what `auto` takes of the room that is left. */
static float left_margin(const fl_sizes *sizes, float room, float width) {
    float spare = fl_max(room - width - fl_both_sides(sizes->margin, FL_X), 0);
    if (!sizes->is_auto_margin[FL_LEFT])
        return sizes->margin[FL_LEFT];
    return sizes->is_auto_margin[FL_RIGHT] ? fl_snap(spare / 2) : spare;
}

static void place_between(fl_node *child, const fl_sizes *sizes, float left, float right, float y) {
    fl_box *box = &child->box;
    float margin = left_margin(sizes, right - left, box->rect.width);
    fl_place_box(child, sizes, left + margin, y);
    box->margin[FL_LEFT] = margin;
    if (sizes->is_auto_margin[FL_RIGHT])
        box->margin[FL_RIGHT] = right - left - margin - box->rect.width;
}

static void finish_block(fl_flow *flow, fl_node *child, const fl_outcome *outcome, float y) {
    /* What scrolls has no line to offer an inline-block. */
    float last = fl_is_scroll_container(child) && !fl_is_flex_container(child)
                     ? outcome->height + child->box.margin[FL_BOTTOM]
                     : outcome->last_baseline;
    child->box.state.margin_below = fl_flow_next_y(flow) - y - outcome->height;
    note_baselines(flow, y + outcome->first_baseline, y + last);
    flow->has_lines = true;
}

/* The top edge of the next block. */
static fl_top_edge next_edge(const fl_flow *flow) {
    if (!flow->is_open)
        return (fl_top_edge){flow->y, flow->pending, -INFINITY};
    return (fl_top_edge){flow->top.y - flow->top_now, collapse(flow->top.strut, flow->pending),
                         flow->top.clearance - flow->top_now};
}

/* The same for a block that may have to clear floats. Those that adjoin it would move down with its margin,
 * so that margin counts for nothing. */
static fl_top_edge edge_with_clearance(const fl_flow *flow, const fl_node *child, float clearance) {
    fl_top_edge edge = next_edge(flow);
    if (fl_clears_adjoining_float(flow->floats, child))
        return (fl_top_edge){-INFINITY, {0, 0}, clearance};
    edge.clearance = fl_max(edge.clearance, clearance);
    return edge;
}

/* Takes in a child's top margins, and gives its top. */
static float pass_top_margin(fl_flow *flow, const fl_node *child, fl_strut top, bool *is_cleared) {
    float clearance = fl_clearance(flow->floats, child);
    *is_cleared = flow->floats->count && (fl_clears_adjoining_float(flow->floats, child) ||
                                          edge_y(next_edge(flow), top) < clearance);
    if (*is_cleared) {
        advance(flow, clearance - thickness(top), top);
        return clearance;
    }
    set_pending(flow, collapse(flow->pending, top));
    return fl_flow_next_y(flow);
}

static void add_plain_block(fl_flow *flow, fl_node *child, const fl_sizes *sizes, fl_space space) {
    fl_surroundings around = {flow->floats, flow->left + left_margin(sizes, space.base[FL_X], space.width),
                              edge_with_clearance(flow, child, fl_clearance(flow->floats, child))};
    if (isinf(around.top.y))
        close_top(flow);
    float highest = edge_y(around.top, strut_of(fl_min(sizes->margin[FL_TOP], 0)));
    fl_outcome outcome =
        fl_layout_box(child, space, fl_floats_bottom(flow->floats) > highest ? &around : NULL);
    bool is_cleared = isinf(around.top.y);
    float y = around.top.clearance;
    if (is_cleared)
        advance(flow, y - thickness(outcome.top), outcome.top);
    else
        y = pass_top_margin(flow, child, outcome.top, &is_cleared);
    if (outcome.collapses_through)
        set_pending(flow, collapse(flow->pending, outcome.bottom));
    else
        advance(flow, y + outcome.height, outcome.bottom);
    flow->keeps_bottom_margin = outcome.collapses_through && (is_cleared || flow->keeps_bottom_margin);
    if (outcome.has_floats)
        fl_copy_floats(flow, &child->box.state.floats, child->box.state.intruding, (fl_point){around.x, y},
                       -INFINITY);
    /* A measurement that was kept has left the box as its last layout had it. */
    if (!space.is_measuring)
        place_between(child, sizes, flow->left, flow->right, y);
    finish_block(flow, child, &outcome, y);
}

/* Its room depends on its height, so a block beside floats may be laid out again, and nesting multiplies
 * that. DEVIATION: inside this many such blocks, one keeps clear of every float below its top. */
enum { MOST_GUESSING_BLOCKS = 6 };

/* The root of a formatting context goes beside the floats, or as far down as it must. It gives its top. */
static float avoid_floats(fl_flow *flow, fl_node *child, const fl_sizes *sizes, float y,
                          fl_outcome *outcome) {
    const float *margin = sizes->margin;
    unsigned *depth = &child->document->layout.blocks_beside_floats;
    float first_guess = *depth < MOST_GUESSING_BLOCKS ? 0 : INFINITY;
    for (float height = first_guess;;) {
        fl_band band = fl_band_at(flow, y, height);
        float left = flow->left, right = flow->right;
        /* Its margins may lie under the floats, and beside floats they cannot be negative. */
        if (band.left > left || band.right < right) {
            left = fl_max(band.left, left + fl_max(margin[FL_LEFT], 0)) - margin[FL_LEFT];
            right = fl_min(band.right, right - fl_max(margin[FL_RIGHT], 0)) + margin[FL_RIGHT];
        }
        fl_space space = block_space(flow->box, child, sizes, right - left);
        float x = left + left_margin(sizes, right - left, space.width);
        bool is_too_wide = space.width > fl_max(band.right - band.left, 0) ||
                           (band.right < flow->right && x + space.width > fl_max(band.right, band.left));
        if (is_too_wide && isfinite(band.next_y)) {
            y = band.next_y;
            height = first_guess;
            continue;
        }
        bool is_guess = fl_floats_bottom(flow->floats) > y;
        *depth += is_guess;
        *outcome = fl_layout_box(child, space, NULL);
        *depth -= is_guess;
        fl_band all = fl_band_at(flow, y, outcome->height);
        if (all.left <= band.left && all.right >= band.right) {
            place_between(child, sizes, left, right, y);
            return y;
        }
        height = outcome->height;
    }
}

static void add_root_block(fl_flow *flow, fl_node *child, const fl_sizes *sizes, const fl_space *space) {
    fl_strut before = flow->pending;
    fl_outcome outcome;
    bool is_cleared;
    float start = pass_top_margin(flow, child, strut_of(top_margin(child, sizes, space)), &is_cleared);
    float y = avoid_floats(flow, child, sizes, start, &outcome);
    /* If floats push it down, its margin is no longer at the top of its parent. */
    if (flow->is_open && y > start) {
        set_pending(flow, before);
        y = avoid_floats(flow, child, sizes, flow->y, &outcome);
    }
    advance(flow, y + outcome.height, strut_of(sizes->margin[FL_BOTTOM]));
    flow->keeps_bottom_margin = false;
    finish_block(flow, child, &outcome, y);
}

static bool is_quirky_body(const fl_node *element) {
    return element->tag == FL_TAG_BODY && element->document->quirks;
}

void fl_flow_add_block(fl_flow *flow, fl_node *child) {
    const fl_box_in_layout *box = flow->box;
    const fl_sizes *sizes = fl_sizes_of(child, box->base[FL_X], box->base[FL_Y]);
    fl_space space = block_space(box, child, sizes, box->base[FL_X]);
    space.starts_document = is_quirky_body(box->element) ? flow->is_open || !flow->has_lines
                                                         : box->space->starts_document && flow->is_open;
    if (space.is_root)
        add_root_block(flow, child, sizes, &space);
    else
        add_plain_block(flow, child, sizes, space);
}

static fl_flow start_flow(const fl_box_in_layout *box, const fl_surroundings *around) {
    fl_box_state *state = &box->element->box.state;
    const fl_sizes *sizes = box->sizes;
    fl_flow flow = {.box = box,
                    .left = fl_inset(sizes, FL_LEFT),
                    .right = fl_inset(sizes, FL_LEFT) + box->base[FL_X],
                    .y = fl_inset(sizes, FL_TOP),
                    .pending = strut_of(top_margin(box->element, sizes, box->space)),
                    .is_open = true,
                    .floats = &state->floats,
                    .top = around ? around->top : (fl_top_edge){.clearance = -INFINITY},
                    .outcome = {.first_baseline = NAN, .last_baseline = NAN}};
    flow.top_now = edge_y(flow.top, flow.pending);
    state->floats.count = 0;
    if (around) {
        fl_copy_floats(&flow, around->floats, 0, (fl_point){-around->x, 0},
                       fl_min(flow.top_now, edge_y(flow.top, (fl_strut){0})));
        fl_raise_floats(flow.floats, flow.top_now);
    }
    state->intruding = state->floats.count;
    if (box->space->is_root || flow.y > 0)
        close_top(&flow);
    return flow;
}

static void add_children(fl_flow *flow, bool may_resume) {
    fl_node *element = flow->box->element;
    if (!may_resume)
        fl_forget_head(element);
    for (fl_node *child = may_resume ? fl_head_resume(flow) : fl_first_laid_out(element); child;) {
        fl_role role = fl_role_of(child);
        if (role == FL_ROLE_BLOCK) {
            fl_flow_add_block(flow, child);
            if (flow->extends_head)
                fl_head_pass_child(flow, child);
        } else if (role == FL_ROLE_FLOAT) {
            fl_prepare_float(flow, child);
            fl_place_float(flow, child, fl_flow_next_y(flow));
        } else if (role == FL_ROLE_ABSOLUTE && !child->box.state.was_inline_level) {
            child->box.state.static_position = (fl_point){flow->left, fl_flow_next_y(flow)};
        } else if (role != FL_ROLE_NONE && role != FL_ROLE_MARKER && !fl_skip_blank_text(child)) {
            child = fl_flow_add_run(flow, child, 0);
            continue;
        }
        child = fl_next_rendered(child);
    }
}

/* It hangs to the left of the item's first line, or makes a line if the item has none. */
static void add_marker(fl_flow *flow, fl_node *marker) {
    fl_space space = fl_fitting_space(marker, FL_LARGEST_NUMBER, NAN);
    fl_outcome outcome = fl_layout_box(marker, space, NULL);
    float top = fl_inset(flow->box->sizes, FL_TOP), baseline = fl_known_or(outcome.first_baseline, 0);
    if (isnan(flow->outcome.first_baseline) && (flow->is_open || flow->y < top + outcome.height))
        fl_flow_add_line(flow, top + outcome.height, top + baseline);
    float y = fl_known_or(flow->outcome.first_baseline - baseline, top);
    fl_place_box(marker, &marker->box.state.sizes, -space.width, y);
}

static void shift_content(fl_flow *flow, float by) {
    for (fl_node *child = fl_first_laid_out(flow->box->element); child; child = fl_next_rendered(child)) {
        if (fl_role_of(child) == FL_ROLE_ABSOLUTE)
            child->box.state.static_position.y += by;
        else if (fl_role_of(child) != FL_ROLE_NONE && (child->style || child->box.fragments.count))
            child->box.rect.y += by;
    }
    fl_extent *lines = &flow->box->element->box.state.lines;
    if (flow->lines_bottom > 0)
        *lines = (fl_extent){lines->left, lines->top + by, lines->right, lines->bottom + by};
    flow->outcome.first_baseline += by;
    flow->outcome.last_baseline += by;
}

static void end_flow(fl_flow *flow) {
    const fl_box_in_layout *box = flow->box;
    fl_outcome *outcome = &flow->outcome;
    float top = fl_inset(box->sizes, FL_TOP), bottom = flow->y;
    bool is_sealed = box->space->is_root || fl_inset(box->sizes, FL_BOTTOM) > 0 || flow->keeps_bottom_margin;
    if (is_sealed)
        bottom = fl_flow_next_y(flow);
    if (box->space->is_root)
        bottom = fl_max(bottom, fl_floats_bottom(flow->floats));
    if (flow->lines_bottom > 0)
        box->element->box.state.lines =
            (fl_extent){flow->left, top, fl_max(flow->content_right, flow->left), flow->lines_bottom};
    outcome->height = fl_final_height(box, bottom - top);
    outcome->has_floats = !box->space->is_root && flow->floats->count > box->element->box.state.intruding;
    outcome->collapses_through = flow->is_open && outcome->height == 0;
    outcome->bottom = strut_of(box->sizes->margin[FL_BOTTOM]);
    if (outcome->collapses_through)
        outcome->top = flow->pending;
    else
        close_top(flow);
    float spare = outcome->height - box->sizes->edges[FL_Y] - fl_max(bottom - top, 0);
    if (!outcome->collapses_through && !is_sealed && isnan(box->height) && spare == 0)
        outcome->bottom = collapse(outcome->bottom, flow->pending);
    if (spare > 0 && content_share(box->element) > 0)
        shift_content(flow, fl_snap(spare * content_share(box->element)));
}

fl_outcome fl_layout_block(const fl_box_in_layout *box, const fl_surroundings *around) {
    fl_flow flow = start_flow(box, around);
    add_children(&flow, !around && content_share(box->element) == 0);
    fl_node *marker = box->element->generated[FL_PSEUDO_MARKER];
    if (marker && fl_role_of(marker) == FL_ROLE_MARKER)
        add_marker(&flow, marker);
    end_flow(&flow);
    return flow.outcome;
}

static bool same_strut(fl_strut a, fl_strut b) {
    return a.positive == b.positive && a.negative == b.negative;
}

/* Whether a parent would put everything where it did before. */
static bool same_outcome(const fl_outcome *a, const fl_outcome *b) {
    return a->height == b->height && same_strut(a->top, b->top) && same_strut(a->bottom, b->bottom) &&
           fl_same_length(a->first_baseline, b->first_baseline) &&
           fl_same_length(a->last_baseline, b->last_baseline) &&
           a->collapses_through == b->collapses_through && a->has_floats == b->has_floats;
}

static bool patch_child(const fl_box_in_layout *box, fl_node *child) {
    fl_box_state *state = &child->box.state;
    if (state->role != FL_ROLE_BLOCK)
        return false;
    fl_layout_record before = state->layout;
    const fl_sizes *sizes = fl_sizes_of(child, box->base[FL_X], box->base[FL_Y]);
    fl_space space = block_space(box, child, sizes, box->base[FL_X]);
    space.starts_document = before.space.starts_document;
    /* The outcome of a root leaves out what its parent reads from its style. */
    if (space.is_root != before.space.is_root || (space.is_root && !state->is_patchable))
        return false;
    fl_outcome outcome = fl_layout_box(child, space, NULL);
    if (!same_outcome(&outcome, &before.outcome))
        return false;
    float left = fl_inset(box->sizes, FL_LEFT), below = state->margin_below;
    place_between(child, sizes, left, left + box->base[FL_X], child->box.rect.y - state->offset.y);
    state->margin_below = below;
    return true;
}

bool fl_patch_block(const fl_box_in_layout *box) {
    const fl_box_state *state = &box->element->box.state;
    if (state->floats.count)
        return false;
    for (fl_node *child = state->first_changed; child; child = child->box.state.next_changed)
        if (child->box.state.is_stale && child->box.state.role != FL_ROLE_ABSOLUTE &&
            !patch_child(box, child))
            return false;
    return true;
}
