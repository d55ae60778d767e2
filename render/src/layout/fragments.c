/* From the parts of a line to fragments on nodes, with `text-align` and `text-overflow`. */
#include "layout/inline.h"

#include <stdlib.h>

typedef struct {
    fl_inline_run *run;
    fl_line *line;
    const fl_flow *flow;
    fl_rect area;
    bool has_content; /* so far */
    /* Text that reaches past `limit` is cut there, unless it is the first on the line. */
    float limit;
    bool is_cut;
} emitter;

static bool add(fl_inline_run *run, fl_node *node, fl_fragment fragment) {
    /* Most nodes have one, for which the array's first step would be far too much. */
    if (!node->box.fragments.capacity) {
        node->box.fragments.items = malloc(sizeof fragment);
        if (!node->box.fragments.items)
            return fl_run_has_room(run, false);
        node->box.fragments.capacity = 1;
    }
    return fl_run_has_room(run, FL_PUSH(node->box.fragments, fragment));
}

static bool is_space(const fl_piece *piece, uint32_t at) {
    return piece->stops[at].character == ' ' || piece->stops[at].character == 0xA0;
}

static bool is_text(const fl_part *part) {
    return part->item && part->item->kind == FL_ITEM_TEXT;
}

static size_t count_spaces(const fl_part *part) {
    size_t count = 0;
    for (uint32_t at = part->from; is_text(part) && at < part->to; at++)
        count += is_space(part->item->piece, at);
    return count;
}

static void justify(fl_line *line, float spare) {
    size_t spaces = 0, so_far = 0;
    for (size_t i = 0; i < line->parts.count; i++)
        spaces += count_spaces(&line->parts.items[i]);
    for (size_t i = line->parts.count; line->hanging > 0 && i--;) {
        const fl_part *part = &line->parts.items[i];
        uint32_t end = part->to;
        for (; is_text(part) && end > part->from && is_space(part->item->piece, end - 1); end--)
            spaces--;
        if (end > part->from)
            break;
    }
    line->stretch = spaces ? spare / (float)spaces : 0;
    for (size_t i = 0; i < line->parts.count; i++) {
        fl_part *part = &line->parts.items[i];
        float before = fl_snap(line->stretch * (float)so_far);
        so_far = MIN(so_far + count_spaces(part), spaces);
        part->x += before;
        part->width += fl_snap(line->stretch * (float)so_far) - before;
    }
}

/* Gives where the line starts. A line that overflows starts at the left. */
static float align(fl_line *line, const fl_node *container, fl_rect area) {
    float spare = fl_max(area.width - line->width, 0);
    fl_keyword how = fl_keyword_of(container, FL_CSS_TEXT_ALIGN);
    line->stretch = 0;
    if (how == FL_KEY_JUSTIFY && !line->is_last)
        justify(line, spare);
    return area.x + (how == FL_KEY_CENTER                       ? fl_snap(spare / 2)
                     : how == FL_KEY_RIGHT || how == FL_KEY_END ? spare
                                                                : 0);
}

static fl_fragment text_fragment(const emitter *e, const fl_part *part) {
    const fl_part *box = &e->line->parts.items[part->parent];
    const fl_font *font = box->has_strut ? &box->font : &(fl_font){0};
    float baseline = e->area.y + part->shift;
    return (fl_fragment){
        .rect = {part->x, baseline - font->ascent, part->width, font->ascent + font->descent},
        .origin = {part->x, baseline},
        .to = part->item->kind == FL_ITEM_TAB,
        .before = part->item->before};
}

static void show(fl_fragment *fragment, const fl_piece *piece, uint32_t from, uint32_t to) {
    const fl_stop *stops = piece->stops;
    fragment->piece = piece;
    fragment->from = from;
    fragment->to = to;
    fragment->glyph_count = stops[to].glyph - stops[from].glyph;
    fragment->glyphs = fragment->glyph_count ? piece->glyphs.items + stops[from].glyph : NULL;
    fragment->origin.x = fragment->rect.x - stops[from].x;
}

/* The text keeps its size for scripts and for scrolling, and loses only its glyphs.
 * DEVIATION: an ellipsis takes the colour of the text that it cuts, and hides no atomic item.
 * https://drafts.csswg.org/css-overflow-3/#ellipsing-details */
static void cut_short(emitter *e, const fl_part *part, fl_fragment whole) {
    const fl_piece *piece = whole.piece, *dots = fl_shape_ellipsis(part->node, e->run->container);
    float width = dots ? fl_text_width(dots->stops[dots->length].x) : 0;
    if (!dots || whole.rect.x + whole.rect.width <= e->limit - width) {
        add(e->run, part->node, whole);
        return;
    }
    uint32_t end = whole.from;
    for (uint32_t at = end + 1; at <= whole.to; at++) {
        if (whole.origin.x + piece->stops[at].x > e->limit - width && (e->has_content || end > whole.from))
            break;
        if (at == whole.to || piece->stops[at].breaks || is_space(piece, at))
            end = at;
    }
    whole.glyph_count = piece->stops[end].glyph - piece->stops[whole.from].glyph;
    add(e->run, part->node, whole);
    fl_fragment ellipsis = whole;
    ellipsis.rect.x = fl_text_width(whole.origin.x + piece->stops[end].x);
    ellipsis.rect.width = fl_min(width, fl_max(whole.rect.x + whole.rect.width - ellipsis.rect.x, 0));
    show(&ellipsis, dots, 0, dots->length);
    ellipsis.piece = NULL;
    ellipsis.from = ellipsis.to = whole.to;
    add(e->run, part->node, ellipsis);
    e->is_cut = true;
}

/* Justified text has a fragment for each word. */
static void emit_words(const emitter *e, const fl_part *part) {
    const fl_piece *piece = part->item->piece;
    fl_fragment word = text_fragment(e, part);
    for (uint32_t from = part->from, to = from + 1; from < part->to; to++) {
        if (to < part->to && !is_space(piece, to - 1))
            continue;
        word.rect.width = to == part->to
                              ? part->x + part->width - word.rect.x
                              : (float)(piece->stops[to].x - piece->stops[from].x) + e->line->stretch;
        show(&word, piece, from, to);
        add(e->run, part->node, word);
        word.rect.x += word.rect.width;
        from = to;
    }
}

static void emit_text(emitter *e, const fl_part *part) {
    if (part->from == part->to)
        return;
    if (e->line->stretch > 0) {
        emit_words(e, part);
        return;
    }
    fl_fragment fragment = text_fragment(e, part);
    show(&fragment, part->item->piece, part->from, part->to);
    if (e->is_cut)
        fragment.glyph_count = 0;
    if (isfinite(e->limit) && !e->is_cut)
        cut_short(e, part, fragment);
    else
        add(e->run, part->node, fragment);
}

static void emit_box(const emitter *e, const fl_part *box, float end) {
    const fl_sizes *sizes = &box->node->box.state.sizes;
    float left = box->x + (box->item ? sizes->margin[FL_LEFT] : 0);
    float right = end - (box->has_end ? sizes->margin[FL_RIGHT] : 0), baseline = e->area.y + box->shift;
    fl_rect rect = {left, baseline - box->font.ascent - fl_inset(sizes, FL_TOP), fl_max(right - left, 0),
                    box->font.ascent + box->font.descent + sizes->edges[FL_Y]};
    /* A plain element is not on a line where all that it has is the space at which the line wraps. */
    if (box->item && !box->has_end && end == box->x && !e->line->is_last &&
        !fl_style_is_positioned(box->node->style) && sizes->edges[FL_X] + sizes->edges[FL_Y] == 0)
        return;
    if (e->line->is_empty)
        rect = (fl_rect){left, baseline - e->line->parts.items->shift, 0, 0};
    add(e->run, box->node, (fl_fragment){rect, .has_start = box->item, .has_end = box->has_end});
}

static void emit_absolute(const emitter *e, const fl_part *part) {
    fl_box_state *state = &part->node->box.state;
    state->static_position =
        state->was_inline_level
            ? (fl_point){part->x, e->area.y}
            : (fl_point){e->flow->left, e->area.y + (e->has_content ? e->area.height : 0)};
}

static void emit_part(emitter *e, const fl_part *part) {
    const fl_sizes *sizes = &part->node->box.state.sizes;
    switch (part->item->kind) {
    case FL_ITEM_TEXT:
        emit_text(e, part);
        break;
    case FL_ITEM_TAB:
    case FL_ITEM_SYMBOL:
    case FL_ITEM_BREAK:
        add(e->run, part->node, text_fragment(e, part));
        break;
    case FL_ITEM_ATOMIC:
        fl_place_box(part->node, sizes, part->x + sizes->margin[FL_LEFT],
                     e->area.y + part->shift - part->item->baseline + sizes->margin[FL_TOP]);
        break;
    case FL_ITEM_CLOSE:
        emit_box(e, &e->line->parts.items[part->parent], part->x + part->width);
        break;
    case FL_ITEM_ABSOLUTE:
        emit_absolute(e, part);
        break;
    default:
        break;
    }
    e->has_content |= part->item->kind <= FL_ITEM_ATOMIC || part->width != 0;
}

static bool wants_ellipsis(const fl_node *container) {
    return fl_keyword_of(container, FL_CSS_TEXT_OVERFLOW) == FL_KEY_ELLIPSIS &&
           fl_box_clips(container, true) && !fl_is_flex_container(container);
}

void fl_emit_line(fl_inline_run *run, fl_line *line, const fl_flow *flow, fl_rect area) {
    emitter e = {run, line, flow, area, .limit = INFINITY};
    if (line->width > area.width + FL_LAYOUT_UNIT && wants_ellipsis(run->container))
        e.limit = area.x + area.width;
    float start = align(line, run->container, area);
    fl_part *parts = line->parts.items, *end = parts + line->parts.count;
    for (fl_part *part = parts; part < end; part++) {
        part->x += start;
        if (part->item)
            emit_part(&e, part);
    }
    for (const fl_part *part = parts + 1; part < end; part++)
        if (part->is_box && !part->has_end)
            emit_box(&e, part, end[-1].x + end[-1].width);
}

void fl_emit_block(fl_inline_run *run, const fl_node *block, fl_rect area) {
    for (fl_node *element = block->parent; element != run->container; element = element->parent)
        add(run, element, (fl_fragment){area, .is_around_block = true});
}

void fl_move_fragments(fl_box *box, fl_point by) {
    fl_fragment *fragments = box->fragments.items;
    for (size_t i = 0; i < box->fragments.count && (by.x != 0 || by.y != 0); i++) {
        fragments[i].rect.x += by.x;
        fragments[i].rect.y += by.y;
        fragments[i].origin.x += by.x;
        fragments[i].origin.y += by.y;
    }
}

/* Gives the corner of the box around the fragments, which then count from there. */
static fl_point enclose_fragments(fl_box *box) {
    fl_fragment *fragments = box->fragments.items;
    fl_rect all = box->fragments.count ? fragments[0].rect : (fl_rect){0};
    for (size_t i = 1; i < box->fragments.count; i++)
        if (!fl_rect_is_empty(fragments[i].rect))
            all = fl_rect_union(all, fragments[i].rect);
    fl_move_fragments(box, (fl_point){-all.x, -all.y});
    box->rect = all;
    box->is_inline = true;
    return (fl_point){all.x, all.y};
}

static void settle_element(fl_node *element, fl_point corner);

static void settle(fl_node *node, fl_point parent) {
    fl_box *box = &node->box;
    fl_role role = fl_role_of(node);
    if (role == FL_ROLE_ABSOLUTE) {
        box->state.static_position.x -= parent.x;
        box->state.static_position.y -= parent.y;
        return;
    }
    if (role == FL_ROLE_INLINE) {
        settle_element(node, enclose_fragments(box));
    } else if (role == FL_ROLE_TEXT || role == FL_ROLE_BREAK) {
        enclose_fragments(box);
        node->document->layout.placements++;
        if (!box->fragments.count)
            return;
    } else if (role == FL_ROLE_NONE) {
        return;
    }
    box->rect.x -= parent.x;
    box->rect.y -= parent.y;
}

static void settle_element(fl_node *element, fl_point corner) {
    fl_box *box = &element->box;
    const fl_sizes *sizes = &box->state.sizes;
    fl_place_box(element, sizes, corner.x, corner.y);
    memcpy(box->border, sizes->border, sizeof box->border);
    memcpy(box->padding, sizes->padding, sizeof box->padding);
    box->state.was_laid_out = true;
    box->state.lines = (fl_extent){0};
    for (fl_node *child = fl_first_laid_out(element); child; child = fl_next_rendered(child))
        settle(child, corner);
}

void fl_settle_fragments(fl_node *first, const fl_node *end) {
    for (fl_node *node = first; node != end; node = fl_next_rendered(node))
        settle(node, (fl_point){0});
}

bool fl_skip_blank_text(fl_node *text) {
    if (!fl_is_blank_text(text))
        return false;
    text->box.fragments.count = 0;
    enclose_fragments(&text->box);
    return true;
}
