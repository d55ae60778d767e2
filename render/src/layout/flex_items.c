/* The items of a flex container, and the sizes that they start from. A run of text is an item with no box of
 * its own. */
#include "layout/flex.h"
#include "layout/flow.h"

#include <stdlib.h>

static const fl_sizes sizes_of_text = {.size = {NAN, NAN}, .max = {INFINITY, INFINITY}};

fl_flex fl_flex_start(fl_node *element, float width, float height) {
    fl_keyword direction = fl_keyword_of(element, FL_CSS_FLEX_DIRECTION);
    fl_keyword wrap = fl_keyword_of(element, FL_CSS_FLEX_WRAP);
    bool is_row = direction == FL_KEY_ROW || direction == FL_KEY_ROW_REVERSE;
    fl_flex flex = {.element = element,
                    .main = is_row ? FL_X : FL_Y,
                    .cross = is_row ? FL_Y : FL_X,
                    .wraps = wrap != FL_KEY_NOWRAP,
                    .room = {width, height}};
    flex.is_reversed[flex.main] = direction == FL_KEY_ROW_REVERSE || direction == FL_KEY_COLUMN_REVERSE;
    flex.is_reversed[flex.cross] = wrap == FL_KEY_WRAP_REVERSE;
    for (fl_axis axis = FL_X; axis < FL_AXES; axis++) {
        fl_property gap = axis == FL_X ? FL_CSS_COLUMN_GAP : FL_CSS_ROW_GAP;
        flex.gap[axis] =
            fl_max(fl_known_or(fl_length_of(element, gap, fl_known_or(flex.room[axis], 0)), 0), 0);
    }
    return flex;
}

void fl_flex_release(fl_flex *flex) {
    free(flex->items.items);
    free(flex->lines.items);
}

static fl_keyword self_alignment(const fl_flex *flex, const fl_node *child) {
    fl_keyword align = fl_joins_flex_text(child) ? FL_KEY_AUTO : fl_keyword_of(child, FL_CSS_ALIGN_SELF);
    return align == FL_KEY_AUTO ? fl_keyword_of(flex->element, FL_CSS_ALIGN_ITEMS) : align;
}

fl_keyword fl_flex_alignment(const fl_flex *flex, const fl_node *child) {
    fl_keyword align = self_alignment(flex, child);
    if (align == FL_KEY_START || align == FL_KEY_END || align == FL_KEY_CENTER || align == FL_KEY_BASELINE)
        return align;
    return (align == FL_KEY_FLEX_END) != flex->is_reversed[flex->cross] ? FL_KEY_END : FL_KEY_START;
}

fl_flex_item fl_flex_item_of(const fl_flex *flex, fl_node *node) {
    fl_keyword align = self_alignment(flex, node);
    fl_flex_item item = {.node = node,
                         .sizes = &sizes_of_text,
                         .is_text = fl_joins_flex_text(node),
                         .stretches = align == FL_KEY_NORMAL || align == FL_KEY_STRETCH,
                         .align = fl_flex_alignment(flex, node),
                         .shrink = 1,
                         .index = flex->items.count};
    if (item.is_text)
        return item;
    item.sizes = fl_sizes_of(node, flex->room[FL_X], flex->room[FL_Y]);
    item.order = node->style->of[FL_CSS_ORDER].number;
    item.grow = node->style->of[FL_CSS_FLEX_GROW].number;
    item.shrink = node->style->of[FL_CSS_FLEX_SHRINK].number;
    const bool *is_auto = item.sizes->is_auto_margin;
    bool has_auto_margin = is_auto[fl_start_of(flex->cross)] || is_auto[fl_end_of(flex->cross)];
    if (has_auto_margin)
        item.align = FL_KEY_START;
    if (has_auto_margin || fl_keyword_of(node, (fl_property)(FL_CSS_WIDTH + flex->cross)) != FL_KEY_AUTO)
        item.stretches = false;
    return item;
}

static bool ends_run(fl_node *node) {
    return !node || (fl_role_of(node) != FL_ROLE_NONE && !fl_joins_flex_text(node));
}

/* A run of nothing but white space is no item, even if that is preserved. */
static fl_node *pass_run(fl_node *first, bool *is_blank) {
    fl_node *end = first;
    for (*is_blank = true; !ends_run(end); end = fl_next_rendered(end))
        if (fl_role_of(end) != FL_ROLE_NONE && (end->style || end->text[strspn(end->text, FL_WHITE_SPACE)]))
            *is_blank = false;
    for (fl_node *node = first; *is_blank && node != end; node = fl_next_rendered(node)) {
        node->box.fragments.count = 0;
        node->box.rect = (fl_rect){0};
    }
    return end;
}

static int by_order(const void *first, const void *second) {
    const fl_flex_item *a = first, *b = second;
    if (a->order != b->order)
        return a->order < b->order ? -1 : 1;
    return a->index < b->index ? -1 : 1;
}

void fl_flex_collect(fl_flex *flex) {
    bool is_ordered = false;
    (void)FL_RESERVE(flex->items, flex->element->children.elements); /* pushing tries again */
    for (fl_node *child = fl_first_laid_out(flex->element), *next; child; child = next) {
        fl_role role = fl_role_of(child);
        bool is_skipped = role == FL_ROLE_NONE || role == FL_ROLE_ABSOLUTE;
        next =
            !is_skipped && fl_joins_flex_text(child) ? pass_run(child, &is_skipped) : fl_next_rendered(child);
        if (is_skipped)
            continue;
        fl_flex_item item = fl_flex_item_of(flex, child);
        is_ordered |= item.order != 0;
        if (!FL_PUSH(flex->items, item))
            fl_document_out_of_memory(child->document);
    }
    if (is_ordered && flex->items.count)
        qsort(flex->items.items, flex->items.count, sizeof *flex->items.items, by_order);
}

static fl_outcome lay_out_text(const fl_flex *flex, const fl_flex_item *item, const fl_space *space) {
    fl_box_in_layout box = {flex->element, space, &sizes_of_text, NAN, {space->width, NAN}, false};
    fl_float_list floats = {0};
    fl_flow flow = {.box = &box,
                    .right = space->width,
                    .floats = &floats,
                    .outcome = {.first_baseline = NAN, .last_baseline = NAN}};
    flex->element->document->layout.layouts++;
    fl_flow_add_run(&flow, item->node, 0);
    flow.outcome.height = fl_known_or(space->height, flow.y);
    return flow.outcome;
}

void fl_flex_move_text(const fl_flex_item *item, float x, float y) {
    fl_extent *lines = &item->node->parent->box.state.lines;
    fl_extent own = {x, y, x + item->size[FL_X], y + item->size[FL_Y]};
    *lines = fl_extent_is_empty(*lines) ? own : fl_extent_join(*lines, own);
    for (fl_node *node = item->node; !ends_run(node); node = fl_next_rendered(node)) {
        if (!node->box.fragments.count)
            continue;
        node->box.rect.x += x;
        node->box.rect.y += y;
    }
}

fl_widths fl_flex_text_widths(const fl_flex_item *item) {
    fl_widths widths = {0};
    fl_run_widths(item->node, NAN, 0, true, &widths);
    return widths;
}

fl_outcome fl_flex_lay_out(const fl_flex *flex, const fl_flex_item *item, fl_space space) {
    space.base[FL_X] = flex->room[FL_X];
    space.base[FL_Y] = flex->room[FL_Y];
    space.width = item->size[FL_X];
    space.is_root = true;
    return item->is_text ? lay_out_text(flex, item, &space) : fl_layout_box(item->node, space, NULL);
}

float fl_flex_stretch(const fl_flex *flex, const fl_flex_item *item, float thickness) {
    const fl_sizes *sizes = item->sizes;
    float size = thickness - fl_both_sides(sizes->margin, flex->cross);
    if (flex->cross == FL_X && sizes->has_keywords)
        return fl_constrain_width(item->node, sizes, size, thickness, NAN);
    return fl_constrain(sizes, flex->cross, size);
}

static bool stretches_at_once(const fl_flex *flex, const fl_flex_item *item) {
    return item->stretches && !flex->wraps && !isnan(flex->room[flex->cross]);
}

float fl_flex_known_height(const fl_flex *flex, const fl_flex_item *item) {
    if (flex->cross == FL_Y && stretches_at_once(flex, item))
        return fl_flex_stretch(flex, item, flex->room[FL_Y]);
    return fl_specified_height(item->sizes);
}

float fl_flex_fit(const fl_flex_item *item, float room, float height) {
    if (!item->is_text)
        return fl_width_in(item->node, item->sizes, room, false,
                           item->sizes->ratio != 0 ? height : fl_specified_height(item->sizes));
    fl_widths widths = fl_flex_text_widths(item);
    return fl_clamp(room, widths.least, widths.most);
}

static float width_in_column(const fl_flex *flex, const fl_flex_item *item) {
    float room = fl_known_or(flex->room[FL_X], INFINITY);
    return stretches_at_once(flex, item) ? fl_flex_stretch(flex, item, room)
                                         : fl_flex_fit(item, room, fl_specified_height(item->sizes));
}

/* The least and the most that its content asks for along the main axis. */
static fl_widths content_sizes(const fl_flex *flex, const fl_flex_item *item) {
    if (flex->main == FL_Y) {
        fl_space space = {.height = NAN, .ignores_height = true, .is_measuring = true};
        float height = fl_flex_lay_out(flex, item, space).height;
        return (fl_widths){height, height};
    }
    if (item->is_text)
        return fl_flex_text_widths(item);
    return fl_content_widths(item->node, item->sizes, fl_flex_known_height(flex, item));
}

/* What its size, minimum or maximum comes to if that is a keyword such as max-content; else `otherwise`. */
static float keyword_size(const fl_flex *flex, const fl_flex_item *item, fl_property of_width,
                          float otherwise) {
    if (!item->sizes->has_keywords || !fl_is_content_keyword(item->node, of_width + (unsigned)flex->main))
        return otherwise;
    if (flex->main == FL_Y)
        return content_sizes(flex, item).most;
    return fl_keyword_width(item->node, item->sizes, of_width, fl_known_or(flex->room[FL_X], INFINITY),
                            fl_flex_known_height(flex, item));
}

static float least_for_content(const fl_flex *flex, fl_flex_item item) {
    bool has_ratio = item.sizes->ratio != 0;
    if (flex->main == FL_Y && has_ratio && !stretches_at_once(flex, &item))
        item.size[FL_X] = fl_flex_fit(&item, fl_known_or(flex->room[FL_X], INFINITY), NAN);
    float least = content_sizes(flex, &item).least;
    if (flex->main == FL_X && has_ratio && !fl_is_picture(item.node) &&
        !isnan(fl_flex_known_height(flex, &item)))
        return fl_max(least, fl_least_inner_width(item.node, item.sizes, NAN));
    return least;
}

/* https://drafts.csswg.org/css-flexbox-1/#min-size-auto */
void fl_flex_find_minimum(const fl_flex *flex, fl_flex_item *item) {
    float specified = keyword_size(flex, item, FL_CSS_WIDTH, item->sizes->size[flex->main]);
    if (flex->main == FL_X && !item->is_text && !fl_is_picture(item->node) && fl_is_compressible(item->node))
        specified = fl_border_size_of(item->node, FL_CSS_WIDTH, item->sizes, FL_X, 0);
    float least = fl_min(least_for_content(flex, *item), fl_known_or(specified, INFINITY));
    item->least = fl_max(item->least, fl_min(least, item->most));
    item->awaits_minimum = false;
}

/* By its style, even for a picture, which cannot scroll. */
static bool has_scrollable_overflow(const fl_node *element) {
    fl_keyword overflow = fl_keyword_of(element, FL_CSS_OVERFLOW_X);
    return overflow != FL_KEY_VISIBLE && overflow != FL_KEY_CLIP;
}

void fl_flex_find_basis(const fl_flex *flex, fl_flex_item *item) {
    const fl_sizes *sizes = item->sizes;
    fl_node *node = item->node;
    fl_axis main = flex->main;
    if (main == FL_Y)
        item->size[FL_X] = width_in_column(flex, item);
    bool is_auto = item->is_text || fl_keyword_of(node, FL_CSS_FLEX_BASIS) == FL_KEY_AUTO;
    float basis = is_auto ? sizes->size[main]
                          : fl_border_size_of(node, FL_CSS_FLEX_BASIS, sizes, main, flex->room[main]);
    item->has_definite_basis = !isnan(basis);
    if (is_auto)
        basis = keyword_size(flex, item, FL_CSS_WIDTH, basis);
    item->basis = isnan(basis) ? content_sizes(flex, item).most : basis;
    item->least = keyword_size(flex, item, FL_CSS_MIN_WIDTH, sizes->min[main]);
    item->most = keyword_size(flex, item, FL_CSS_MAX_WIDTH, sizes->max[main]);
    item->awaits_minimum =
        item->is_text || (fl_keyword_of(node, (fl_property)(FL_CSS_MIN_WIDTH + main)) == FL_KEY_AUTO &&
                          !has_scrollable_overflow(node));
    /* Only a basis of its own, or one from a ratio, can be below that minimum. */
    if (item->awaits_minimum && (sizes->ratio != 0 || (!is_auto && item->has_definite_basis)))
        fl_flex_find_minimum(flex, item);
    item->hypothetical = fl_clamp(item->basis, item->least, item->most);
    item->size[main] = item->hypothetical;
    item->claim = (fl_flex_claim){
        item->order,         item->grow,
        item->shrink,        item->basis,
        item->least,         item->most,
        sizes->edges[main],  {sizes->margin[fl_start_of(main)], sizes->margin[fl_end_of(main)]},
        item->awaits_minimum};
}
