/* Fills a block with the lines of a run, beside floats, and finds the widths that a run asks for. */
#include "layout/inline.h"

#include "layout/head.h"

#include <stdlib.h>

typedef struct {
    fl_inline_run run;
    fl_line line;
    fl_flow *flow;
    size_t next_float; /* the floats among the items before this one are placed */
} filler;

static float indent_of(const fl_inline_run *run) {
    const fl_node *container = run->container;
    return container->pseudo == FL_PSEUDO_MARKER
               ? 0
               : fl_length_of(container, FL_CSS_TEXT_INDENT, fl_known_or(run->base[FL_X], 0));
}

static bool is_unplaced_float(const filler *f, const fl_part *part) {
    return part->item && part->item->kind == FL_ITEM_FLOAT &&
           part->item >= f->run.items.items + f->next_float;
}

static void place_float(filler *f, const fl_part *part, float y) {
    fl_place_float(f->flow, part->node, y);
    f->next_float = (size_t)(part->item - f->run.items.items) + 1;
}

/* Places the line's floats at its top, as far as they fit beside what comes before them. */
static bool place_fitting_floats(filler *f, float y, float height, bool *may_sink) {
    bool has_placed = false;
    for (size_t i = 0; f->run.float_count && i < f->line.parts.count; i++) {
        const fl_part *part = &f->line.parts.items[i];
        if (!is_unplaced_float(f, part))
            continue;
        fl_band band = fl_band_at(f->flow, y, height);
        float width = fl_prepare_float(f->flow, part->node);
        if (part->x > 0 && (part->x + width > band.right - band.left + FL_LAYOUT_UNIT ||
                            fl_clearance(f->flow->floats, part->node) > y))
            break;
        place_float(f, part, y);
        has_placed = true;
        /* Content does not go below a float that comes after it. */
        *may_sink &= part->x <= f->line.indent || isfinite(band.next_y);
    }
    return has_placed;
}

/* Breaks the next line at the highest place where it fits, and gives that place. */
static fl_rect fit_line(filler *f) {
    fl_line *line = &f->line;
    bool may_sink = fl_white_space_in(f->run.container).wraps && f->flow->right > f->flow->left;
    for (float y = fl_flow_next_y(f->flow), height = 0;;) {
        fl_band band = fl_band_at(f->flow, y, height);
        line->room = fl_max(band.right - band.left, 0);
        line->tab_origin = band.left - f->flow->left;
        fl_break_line(&f->run, line);
        if (f->run.is_out_of_memory)
            return (fl_rect){0};
        if (place_fitting_floats(f, y, height, &may_sink))
            continue;
        if (may_sink && line->width > line->room + FL_LAYOUT_UNIT && isfinite(band.next_y) &&
            !line->is_empty) {
            y = band.next_y;
            height = 0;
            continue;
        }
        float own = fl_align_vertically(line);
        fl_band all = fl_band_at(f->flow, y, own);
        if (own <= height || (all.left <= band.left && all.right >= band.right))
            return (fl_rect){band.left, y, line->room, own};
        height = own;
    }
}

static void add_line(filler *f) {
    fl_flow *flow = f->flow;
    fl_line *line = &f->line;
    line->indent = flow->has_lines ? 0 : indent_of(&f->run);
    fl_rect area = fit_line(f);
    if (f->run.is_out_of_memory)
        return;
    fl_emit_line(&f->run, line, flow, area);
    const fl_part *parts = line->parts.items, *end = parts + line->parts.count;
    float bottom = (float)fl_bounded(area.y + area.height), baseline = area.y + parts->shift;
    if (!line->is_empty) {
        fl_flow_add_line(flow, bottom, baseline);
        flow->content_right = fl_max(flow->content_right, parts->x - line->indent + line->width);
    }
    for (const fl_part *part = parts; part < end && (f->run.float_count || flow->floats->count); part++) {
        if (is_unplaced_float(f, part)) {
            fl_prepare_float(flow, part->node);
            place_float(f, part, bottom);
        } else if (part->item && part->node->tag == FL_TAG_BR) {
            flow->y = fl_max(flow->y, fl_clearance(flow->floats, part->node));
        }
    }
}

static void add_block(filler *f, fl_node *block) {
    fl_flow *flow = f->flow;
    fl_flow_add_block(flow, block);
    float top = block->box.rect.y - block->box.state.offset.y;
    fl_emit_block(&f->run, block,
                  (fl_rect){flow->left, top, flow->right - flow->left, block->box.rect.height});
}

/* What follows a forced break depends on nothing before it but the flow. */
static void extend_head(const filler *f) {
    const fl_inline_item *next = &f->run.items.items[f->line.end.item], *last = next - 1;
    if (!f->line.is_last || last->kind != FL_ITEM_BREAK || last->node->parent != f->run.container)
        return;
    if (last->node->type == FL_ELEMENT_NODE)
        fl_head_pass_child(f->flow, last->node);
    else
        fl_head_pass_line(f->flow, last->node, last->before + 1,
                          f->line.end.item < f->run.items.count && next->node != last->node);
}

fl_node *fl_flow_add_run(fl_flow *flow, fl_node *first, uint32_t passed) {
    filler f = {.run = {.base = {flow->box->base[FL_X], flow->box->base[FL_Y]}}, .flow = flow};
    f.run.resumed = passed ? first : NULL;
    f.run.passed = passed;
    fl_node *end = fl_collect_items(&f.run, first);
    for (fl_cursor *at = &f.line.start; at->item < f.run.items.count && !f.run.is_out_of_memory;) {
        const fl_inline_item *item = &f.run.items.items[at->item];
        if (item->kind == FL_ITEM_BLOCK) {
            add_block(&f, item->node);
            at->item++;
        } else {
            add_line(&f);
            if (flow->extends_head && !f.run.is_out_of_memory)
                extend_head(&f);
            *at = f.line.end;
        }
    }
    fl_settle_fragments(first, end);
    free(f.line.parts.items);
    free(f.run.items.items);
    return end;
}

/* The floats of a line stand side by side with it if there is room, and each alone if there is none. */
static float line_width(const fl_inline_run *run, const fl_line *line, float beside) {
    float width = line->width + beside;
    for (size_t i = 0; run->float_count && i < line->parts.count; i++) {
        const fl_part *part = &line->parts.items[i];
        if (!part->item || part->item->kind != FL_ITEM_FLOAT)
            continue;
        float own = fl_inline_contribution(run, part->node);
        width = run->purpose == FL_FOR_LEAST_WIDTH ? fl_max(width, own) : width + fl_max(own, 0);
    }
    return width;
}

static float widest_line(fl_inline_run *run, float beside, bool is_first) {
    fl_line line = {.room = run->purpose == FL_FOR_LEAST_WIDTH ? 0 : INFINITY,
                    .indent = is_first ? indent_of(run) : 0};
    float widest = 0;
    while (line.start.item < run->items.count && !run->is_out_of_memory) {
        const fl_inline_item *item = &run->items.items[line.start.item];
        if (item->kind == FL_ITEM_BLOCK) {
            widest = fl_max(widest, fl_inline_contribution(run, item->node));
            line.start.item++;
        } else {
            fl_break_line(run, &line);
            widest = fl_max(widest, line_width(run, &line, beside));
            line.start = line.end;
        }
        line.indent = beside = 0;
    }
    free(line.parts.items);
    return widest;
}

fl_node *fl_run_widths(fl_node *first, float base_height, float beside, bool is_first, fl_widths *widths) {
    fl_inline_run run = {.base = {NAN, base_height}, .purpose = FL_FOR_MOST_WIDTH};
    fl_node *end = fl_collect_items(&run, first);
    widths->most = fl_max(widths->most, widest_line(&run, beside, is_first));
    run.purpose = FL_FOR_LEAST_WIDTH;
    for (size_t i = 0; i < run.items.count; i++)
        if (run.items.items[i].kind == FL_ITEM_ATOMIC)
            run.items.items[i].width = fl_inline_contribution(&run, run.items.items[i].node);
    widths->least = fl_max(widths->least, widest_line(&run, 0, is_first));
    free(run.items.items);
    return end;
}
