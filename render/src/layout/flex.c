/* Flex layout: the cross axis, alignment, and the container's own sizes.
 *
 * An item is laid out at most twice: measured, if its size depends on its content, and then for good. A
 * container that is itself only being measured stops after the first, so nesting does not multiply the work.
 */
#include "layout/flex.h"

/* Where free space goes: before the first of some things, and between each two. */
typedef struct {
    float before, between;
} spacing;

static spacing space_out(fl_keyword how, float spare, size_t count, bool is_reversed) {
    float parts = (float)count, over = fl_max(spare, 0);
    switch (how) {
    case FL_KEY_START:
    case FL_KEY_LEFT:
        return (spacing){0, 0};
    case FL_KEY_END:
    case FL_KEY_RIGHT:
        return (spacing){spare, 0};
    case FL_KEY_CENTER:
        return (spacing){fl_snap(spare / 2), 0};
    case FL_KEY_SPACE_AROUND:
        return (spacing){fl_snap(over / (2 * parts)), over / parts};
    case FL_KEY_SPACE_EVENLY:
        return (spacing){fl_snap(over / (parts + 1)), over / (parts + 1)};
    default:
        if (how == FL_KEY_SPACE_BETWEEN && spare > 0 && count > 1)
            return (spacing){0, spare / (parts - 1)};
        return (spacing){(how == FL_KEY_FLEX_END) != is_reversed ? spare : 0, 0};
    }
}

static float space_before(spacing s, size_t index) {
    return s.before + fl_snap(s.between * (float)index);
}

static spacing justify(const fl_flex *flex, float spare, size_t count) {
    fl_keyword how = fl_keyword_of(flex->element, FL_CSS_JUSTIFY_CONTENT);
    return space_out(how == FL_KEY_RIGHT && flex->main == FL_Y ? FL_KEY_START : how, spare, count,
                     flex->is_reversed[flex->main]);
}

float fl_flex_static_share(fl_node *container, const fl_node *child, fl_axis axis) {
    fl_flex flex = fl_flex_start(container, NAN, NAN);
    if (axis == flex.main)
        return justify(&flex, 1, 1).before;
    return space_out(fl_flex_alignment(&flex, child), 1, 1, false).before;
}

void fl_flex_measure_across(const fl_flex *flex, fl_flex_item *item, bool is_measuring) {
    if (flex->cross == FL_X) {
        if (item->sizes->ratio != 0 && (flex->wraps || !item->stretches))
            item->size[FL_X] = fl_flex_fit(item, fl_known_or(flex->room[FL_X], INFINITY), item->size[FL_Y]);
        return;
    }
    bool by_baseline = item->align == FL_KEY_BASELINE;
    item->size[FL_Y] = fl_flex_known_height(flex, item);
    if (!isnan(item->size[FL_Y]) && !by_baseline && !item->sizes->has_keywords)
        return;
    /* A measurement's baselines are rough. */
    fl_space space = {.height = NAN, .is_measuring = !by_baseline && (is_measuring || item->stretches)};
    fl_outcome outcome = fl_flex_lay_out(flex, item, space);
    item->size[FL_Y] = outcome.height;
    item->baseline = fl_known_or(outcome.first_baseline, outcome.height);
}

static float ascent_of(const fl_flex *flex, const fl_flex_item *item) {
    return item->sizes->margin[fl_start_of(flex->cross)] + item->baseline;
}

/* Gives the thickness of all the lines together. */
static float measure_lines(fl_flex *flex, bool is_measuring) {
    float total = 0;
    for (size_t i = 0; i < flex->lines.count; i++) {
        fl_flex_line *line = &flex->lines.items[i];
        for (fl_flex_item *item = line->items; item < line->items + line->count; item++) {
            fl_flex_measure_across(flex, item, is_measuring);
            float outer = item->outer_across = fl_flex_outer(item, flex->cross, item->size[flex->cross]);
            if (item->align == FL_KEY_BASELINE) {
                line->ascent = fl_max(line->ascent, ascent_of(flex, item));
                line->descent = fl_max(line->descent, outer - ascent_of(flex, item));
            }
            line->thickness = fl_max(line->thickness, fl_max(outer, line->ascent + line->descent));
        }
        line->thickest = line->thickness;
        total += line->thickness + (i ? flex->gap[flex->cross] : 0);
    }
    return total;
}

/* Where its margin box starts across its line. It fills in the automatic margins. */
static float align_across(const fl_flex *flex, const fl_flex_line *line, const fl_flex_item *item,
                          float margin[FL_SIDES]) {
    fl_side start = fl_start_of(flex->cross), end = fl_end_of(flex->cross);
    const bool *is_auto = item->sizes->is_auto_margin;
    float spare = line->thickness - fl_flex_outer(item, flex->cross, item->size[flex->cross]);
    float each = fl_snap(fl_max(spare, 0) / (is_auto[start] && is_auto[end] ? 2 : 1));
    margin[start] = is_auto[start] ? each : margin[start];
    margin[end] = is_auto[end] ? each : margin[end];
    if (item->align != FL_KEY_BASELINE)
        return space_out(item->align, spare, 1, false).before;
    float baseline = flex->is_reversed[flex->cross] ? line->thickness - line->descent : line->ascent;
    return baseline - ascent_of(flex, item);
}

/* Lays it out with the sizes that it has been given, and gives its baseline. */
static float lay_out_item(const fl_flex *flex, const fl_flex_line *line, fl_flex_item *item) {
    if (item->stretches)
        item->size[flex->cross] = fl_flex_stretch(flex, item, line->thickness);
    bool is_column = flex->main == FL_Y;
    if (is_column && !item->stretches && line->thickness > flex->room[FL_X])
        item->size[FL_X] = fl_flex_fit(item, line->thickness, item->size[FL_Y]);
    fl_space space = {.height = is_column || item->stretches ? item->size[FL_Y] : NAN,
                      .is_indefinite = is_column && isnan(flex->room[FL_Y]) && !item->has_definite_basis &&
                                       item->sizes->ratio == 0};
    fl_outcome outcome = fl_flex_lay_out(flex, item, space);
    item->size[FL_Y] = outcome.height;
    return fl_known_or(outcome.first_baseline, outcome.height);
}

static void put_item(const fl_flex_item *item, const float at[FL_AXES], const float margin[FL_SIDES]) {
    if (item->is_text) {
        fl_flex_move_text(item, at[FL_X], at[FL_Y]);
        return;
    }
    fl_place_box(item->node, item->sizes, at[FL_X], at[FL_Y]);
    memcpy(item->node->box.margin, margin, sizeof item->node->box.margin);
}

float fl_flex_finish_item(const fl_flex *flex, const fl_flex_line *line, fl_flex_item *item,
                          float margin[FL_SIDES]) {
    float baseline = lay_out_item(flex, line, item), at[FL_AXES];
    at[flex->main] = item->place;
    at[flex->cross] = line->place + align_across(flex, line, item, margin);
    at[flex->cross] += margin[fl_start_of(flex->cross)];
    put_item(item, at, margin);
    return at[FL_Y] + baseline;
}

static size_t count_auto_margins(const fl_flex *flex, const fl_flex_line *line) {
    size_t count = 0;
    for (size_t i = 0; i < line->count; i++) {
        const bool *is_auto = line->items[i].sizes->is_auto_margin;
        count += (size_t)is_auto[fl_start_of(flex->main)] + is_auto[fl_end_of(flex->main)];
    }
    return count;
}

/* Places its items from `next` on, rightwards or down, and gives its baseline. */
static float place_line(const fl_flex *flex, const fl_flex_line *line, float next, float room) {
    fl_axis main = flex->main;
    fl_side start = fl_start_of(main), end = fl_end_of(main);
    float spare = room - line->length, baseline = NAN;
    size_t autos = spare > 0 ? count_auto_margins(flex, line) : 0;
    float each = autos ? fl_snap(spare / (float)autos) : 0;
    spacing spaces = justify(flex, autos ? 0 : spare, line->count);
    for (size_t i = 0; i < line->count; i++) {
        fl_flex_item *item = &line->items[flex->is_reversed[main] ? line->count - 1 - i : i];
        float margin[FL_SIDES];
        memcpy(margin, item->sizes->margin, sizeof margin);
        margin[start] += item->sizes->is_auto_margin[start] ? each : 0;
        margin[end] += item->sizes->is_auto_margin[end] ? each : 0;
        item->place = next + space_before(spaces, i) + margin[start];
        float own_baseline = fl_flex_finish_item(flex, line, item, margin);
        next += margin[start] + item->size[main] + margin[end] + flex->gap[main];
        item->gives_baseline = i == 0 || (main == FL_X && item->align == FL_KEY_BASELINE);
        if (item->gives_baseline)
            baseline = own_baseline;
    }
    return baseline;
}

/* Gives the baseline of the first. */
static float place_lines(fl_flex *flex, const fl_sizes *sizes, const float inner[FL_AXES], float thickness) {
    fl_axis cross = flex->cross;
    size_t count = flex->lines.count;
    fl_keyword how = fl_keyword_of(flex->element, FL_CSS_ALIGN_CONTENT);
    float spare = inner[cross] - thickness, baseline = NAN, next = fl_inset(sizes, fl_start_of(cross));
    bool stretches = !flex->wraps || (spare > 0 && (how == FL_KEY_NORMAL || how == FL_KEY_STRETCH));
    spacing spaces = space_out(how, stretches ? 0 : spare, count, flex->is_reversed[cross]);
    for (size_t i = 0; i < count; i++) {
        fl_flex_line *line = &flex->lines.items[flex->is_reversed[cross] ? count - 1 - i : i];
        line->place = next + space_before(spaces, i);
        line->thickness += stretches ? fl_snap(spare / (float)count) : 0;
        baseline = fl_known_or(
            baseline, place_line(flex, line, fl_inset(sizes, fl_start_of(flex->main)), inner[flex->main]));
        next += line->thickness + flex->gap[cross];
    }
    return baseline;
}

/* Gives the length of the longest line. */
static float make_lines(fl_flex *flex, float room) {
    fl_flex_collect(flex);
    for (size_t i = 0; i < flex->items.count; i++)
        fl_flex_find_basis(flex, &flex->items.items[i]);
    return fl_flex_break_lines(flex, room);
}

fl_outcome fl_layout_flex(const fl_box_in_layout *box) {
    fl_flex flex = fl_flex_start(box->element, box->base[FL_X], box->base[FL_Y]);
    bool is_column = flex.main == FL_Y, is_measuring = box->space->is_measuring;
    float edges = box->sizes->edges[FL_Y];
    float inner[FL_AXES] = {box->base[FL_X],
                            fl_known_or(box->height, fl_final_height(box, INFINITY)) - edges};
    float longest = make_lines(&flex, inner[flex.main]);
    if (is_column)
        inner[FL_Y] = fl_final_height(box, longest) - edges;
    for (size_t i = 0; i < flex.lines.count && !(is_column && is_measuring); i++)
        fl_flex_resolve(&flex, &flex.lines.items[i], inner[flex.main]);
    float thickness = measure_lines(&flex, is_measuring);
    if (!is_column)
        inner[FL_Y] = fl_final_height(box, thickness) - edges;
    float baseline = is_measuring ? NAN : place_lines(&flex, box->sizes, inner, thickness);
    if (box->is_as_before)
        fl_flex_keep(&flex);
    else
        fl_flex_release(&flex);
    return (fl_outcome){.height = inner[FL_Y] + edges, .first_baseline = baseline, .last_baseline = baseline};
}

/* https://drafts.csswg.org/css-flexbox-1/#intrinsic-sizes, as far as Chromium follows it. */

/* An item of a row that cannot flex to what it asks for counts with the size that it will have. */
static float reachable_width(const fl_flex *flex, fl_flex_item *item, float asked) {
    if (item->is_text || fl_keyword_of(item->node, FL_CSS_FLEX_BASIS) != FL_KEY_UNKNOWN)
        return asked;
    fl_flex_find_basis(flex, item);
    float basis = fl_flex_outer(item, FL_X, item->basis);
    bool is_stuck =
        item->has_definite_basis && (basis > asked ? item->shrink == 0 : basis < asked && item->grow == 0);
    return is_stuck ? fl_flex_outer(item, FL_X, item->hypothetical) : asked;
}

static fl_widths contribution_of(const fl_flex *flex, fl_flex_item *item) {
    if (item->is_text)
        return fl_flex_text_widths(item);
    return fl_contribution_at(item->node, item->sizes, fl_flex_known_height(flex, item));
}

/* How many columns there are is known only once their items are measured. */
static float width_of_columns(fl_flex *flex, const fl_sizes *sizes, float height) {
    make_lines(flex, fl_known_or(height, fl_constrain(sizes, FL_Y, INFINITY)) - sizes->edges[FL_Y]);
    fl_forget_layout(flex->element);
    return measure_lines(flex, true);
}

fl_widths fl_flex_widths(fl_node *element, const fl_sizes *sizes, float height) {
    fl_flex flex = fl_flex_start(element, NAN, height - sizes->edges[FL_Y]);
    fl_widths all = {0};
    if (flex.main == FL_Y && flex.wraps)
        all.most = width_of_columns(&flex, sizes, height);
    else
        fl_flex_collect(&flex);
    for (size_t i = 0; i < flex.items.count; i++) {
        fl_flex_item *item = &flex.items.items[i];
        fl_widths own = contribution_of(&flex, item);
        float gap = i ? flex.gap[FL_X] : 0;
        if (flex.main == FL_X && !flex.wraps)
            all.least += gap + reachable_width(&flex, item, own.least);
        else
            all.least = fl_max(all.least, own.least);
        if (flex.main == FL_X)
            all.most += gap + reachable_width(&flex, item, own.most);
        else
            all.most = fl_max(all.most, own.most);
    }
    fl_flex_release(&flex);
    return (fl_widths){fl_max(all.least, 0), all.most};
}
