/* The height of a line, and `vertical-align`. https://drafts.csswg.org/css2/#line-height */
#include "layout/inline.h"

static const fl_span_y nothing = {-INFINITY, -INFINITY};

static fl_span_y unite(fl_span_y a, fl_span_y b, float shift_of_b) {
    return (fl_span_y){fl_max(a.ascent, b.ascent - shift_of_b), fl_max(a.descent, b.descent + shift_of_b)};
}

static fl_span_y or_zero(fl_span_y span) {
    return isinf(span.ascent) ? (fl_span_y){0, 0} : span;
}

static fl_span_y with_leading(const fl_font *font, float line_height) {
    float ascent = fl_strut_ascent(font, line_height);
    return (fl_span_y){ascent, line_height - ascent};
}

static void add_strut(fl_part *box) {
    box->has_strut = true;
    box->span = unite(box->span, with_leading(&box->font, fl_line_height(box->node->style, &box->font)), 0);
}

/* With `line-height: normal`, each font that the text has fallen back on makes room for itself. */
static void add_fallback_fonts(fl_part *box, const fl_part *text) {
    const fl_piece *piece = text->item->piece;
    const fl_glyph *glyphs = piece->glyphs.items;
    for (size_t i = 0; i < piece->fonts.count; i++) {
        const fl_used_font *used = &piece->fonts.items[i];
        if (used->face == piece->style.faces->faces[0] ||
            fl_keyword_of(box->node, FL_CSS_LINE_HEIGHT) != FL_KEY_NORMAL)
            continue;
        uint32_t at = piece->stops[text->from].glyph, end = piece->stops[text->to].glyph;
        while (at < end && glyphs[at].font != used->scaled)
            at++;
        fl_font font = fl_face_metrics(used->face, piece->style.size);
        if (at < end)
            box->span = unite(box->span, with_leading(&font, fl_line_height(box->node->style, &font)), 0);
    }
}

/* https://quirks.spec.whatwg.org/#the-line-height-calculation-quirk */
static void open_box(fl_part *box, bool is_line) {
    const fl_node *node = box->node;
    box->font = fl_font_of(node->document, node->style);
    box->span = nothing;
    if (!node->document->quirks || (is_line ? fl_keyword_of(node, FL_CSS_DISPLAY) == FL_KEY_LIST_ITEM
                                            : box->item && fl_has_inline_edge(node, FL_LEFT)))
        add_strut(box);
}

static bool is_pinned(const fl_node *element) {
    fl_keyword align = fl_keyword_of(element, FL_CSS_VERTICAL_ALIGN);
    return align == FL_KEY_TOP || align == FL_KEY_BOTTOM;
}

/* How far its baseline is below its parent's. */
static float shift_of(const fl_part *part, const fl_part *parent) {
    const fl_node *node = part->node;
    fl_span_y span = or_zero(part->span);
    float size = fl_snap(parent->node->style->of[FL_CSS_FONT_SIZE].number + FL_LAYOUT_UNIT / 2);
    switch (fl_keyword_of(node, FL_CSS_VERTICAL_ALIGN)) {
    case FL_KEY_SUB:
        return fl_snap(size / 5) + 1;
    case FL_KEY_SUPER:
        return -fl_snap(size / 3) - 1;
    case FL_KEY_MIDDLE:
        return fl_snap((span.ascent - span.descent) / 2) -
               fl_snap((parent->font.x_height + FL_LAYOUT_UNIT) / 2);
    case FL_KEY_TEXT_TOP:
        return span.ascent - parent->font.ascent;
    case FL_KEY_TEXT_BOTTOM:
        return parent->font.descent - span.descent;
    case FL_KEY_UNKNOWN: {
        fl_font font = fl_font_of(node->document, node->style);
        return -fl_length_of(node, FL_CSS_VERTICAL_ALIGN, fl_line_height(node->style, &font));
    }
    default:
        return 0;
    }
}

static bool is_pinned_to(const fl_part *part, uint32_t box) {
    return part->anchor == box && (part->is_box || part->item->kind == FL_ITEM_ATOMIC) &&
           is_pinned(part->node);
}

/* What goes to the top or the bottom of a box does so once all else is aligned, and may make it taller.
 * As in Chromium, it also keeps the shifts of the elements in between. */
static void align_pinned(fl_part *parts, uint32_t box, uint32_t end) {
    fl_span_y aligned = or_zero(parts[box].span), all = aligned;
    for (uint32_t i = box + 1; i < end; i++) {
        fl_span_y span = or_zero(parts[i].span);
        float height = span.ascent + span.descent;
        if (is_pinned_to(&parts[i], box) && height > all.ascent + all.descent)
            all = fl_keyword_of(parts[i].node, FL_CSS_VERTICAL_ALIGN) == FL_KEY_TOP
                      ? (fl_span_y){aligned.ascent, height - aligned.ascent}
                      : (fl_span_y){height - aligned.descent, aligned.descent};
    }
    for (uint32_t i = box + 1; i < end; i++) {
        if (!is_pinned_to(&parts[i], box))
            continue;
        fl_span_y span = or_zero(parts[i].span);
        bool is_top = fl_keyword_of(parts[i].node, FL_CSS_VERTICAL_ALIGN) == FL_KEY_TOP;
        parts[i].shift = is_top ? span.ascent - all.ascent : all.descent - span.descent;
        parts[box].span = unite(parts[box].span, span, parts[i].shift);
    }
}

/* `end` is the first part that it does not hold. */
static void close_box(fl_part *parts, uint32_t index, uint32_t end) {
    fl_part *part = &parts[index];
    if (part->holds_pinned)
        align_pinned(parts, index, end);
    if (!index)
        return;
    if (is_pinned(part->node)) {
        while (part->anchor && !is_pinned(parts[part->anchor].node))
            part->anchor = parts[part->anchor].parent;
        parts[part->anchor].holds_pinned = true;
        return;
    }
    fl_part *parent = &parts[part->parent];
    part->shift = shift_of(part, parent);
    parent->span = unite(parent->span, part->span, part->shift);
}

static void add_leaf(fl_part *parts, uint32_t index) {
    fl_part *part = &parts[index], *box = &parts[part->parent];
    const fl_box *own = &part->node->box;
    bool is_quirky = part->node->document->quirks;
    switch (part->item->kind) {
    case FL_ITEM_ATOMIC:
        part->span =
            (fl_span_y){part->item->baseline, own->state.layout.outcome.height - part->item->baseline +
                                                  fl_both_sides(own->state.sizes.margin, FL_Y)};
        close_box(parts, index, index + 1);
        break;
    case FL_ITEM_TEXT:
        if (is_quirky && part->to > part->from)
            add_strut(box);
        add_fallback_fonts(box, part);
        break;
    case FL_ITEM_TAB:
    case FL_ITEM_SYMBOL:
    case FL_ITEM_BREAK:
        if (is_quirky &&
            (part->item->kind != FL_ITEM_BREAK || (isinf(box->span.ascent) && !box->holds_pinned)))
            add_strut(box);
        break;
    case FL_ITEM_CLOSE:
        if (is_quirky && fl_has_inline_edge(box->node, FL_RIGHT))
            add_strut(box);
        close_box(parts, part->parent, index);
        box->has_end = true;
        break;
    default:
        break;
    }
}

float fl_align_vertically(fl_line *line) {
    fl_part *parts = line->parts.items;
    uint32_t count = (uint32_t)line->parts.count, open = 0;
    for (uint32_t i = 0; i < count; i++) {
        parts[i].anchor = parts[i].parent;
        if (parts[i].is_box) {
            open_box(&parts[i], i == 0);
            open = i;
            continue;
        }
        add_leaf(parts, i);
        if (parts[i].item->kind == FL_ITEM_CLOSE)
            open = parts[open].parent;
    }
    for (; open; open = parts[open].parent)
        close_box(parts, open, count);
    close_box(parts, 0, count);
    fl_span_y span = or_zero(parts[0].span);
    parts[0].shift = span.ascent;
    for (uint32_t i = 1; i < count; i++)
        parts[i].shift = (float)fl_bounded(parts[i].shift + parts[parts[i].parent].shift);
    return line->is_empty ? 0 : fl_clamp(span.ascent + span.descent, 0, FL_LARGEST_NUMBER);
}
