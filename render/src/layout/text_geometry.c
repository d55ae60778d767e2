/* Where decorations, bullets and the caret go, by Chromium's measures. */
#include "layout/inline.h"

fl_rect fl_decoration_rect(const fl_node *decorator, const fl_node *text, const fl_fragment *fragment,
                           fl_keyword line) {
    const fl_style *style = (line == FL_KEY_UNDERLINE ? decorator : text->parent)->style;
    float thickness = fl_max(style->of[FL_CSS_FONT_SIZE].number / 10, 1), drawn = floorf(thickness);
    float baseline = (float)fragment->origin.y, ascent = baseline - fragment->rect.y;
    float y = line == FL_KEY_UNDERLINE  ? fl_max(ceilf(thickness / 2), 1)
              : line == FL_KEY_OVERLINE ? -ascent - drawn
                                        : floorf(0.5F - ascent / 3 - thickness / 2);
    return (fl_rect){fragment->rect.x, baseline + y, fragment->rect.width, drawn};
}

fl_keyword fl_marker_symbol(const fl_node *text, fl_rect *rect) {
    const fl_node *marker = text->parent;
    fl_keyword symbol = text->box.fragments.count ? fl_symbol_of(marker) : FL_KEY_NONE;
    if (symbol == FL_KEY_NONE)
        return symbol;
    fl_font font = fl_font_of(text->document, marker->style);
    float size = fl_symbol_size(&font), top = floorf(1.5F * (font.ascent - floorf(font.ascent * 2 / 3)));
    *rect = (fl_rect){marker->box.state.role == FL_ROLE_MARKER ? 1 : 0, top, size, size};
    return symbol;
}

static float x_before(const fl_fragment *fragment, uint32_t at) {
    if (fragment->piece)
        return (float)(fragment->origin.x + fragment->piece->stops[at].x);
    return fragment->rect.x + (at > fragment->from ? fragment->rect.width : 0);
}

/* At the start of a line that has no text yet. */
static fl_rect empty_line_caret(const fl_node *value, float top) {
    fl_font font = fl_font_of(value->document, value->style);
    fl_keyword align = fl_keyword_of(value, FL_CSS_TEXT_ALIGN);
    float share = align == FL_KEY_CENTER ? 0.5F : align == FL_KEY_RIGHT || align == FL_KEY_END ? 1 : 0;
    top += fl_strut_ascent(&font, fl_line_height(value->style, &font)) - font.ascent;
    return (fl_rect){share * fl_max(value->box.rect.width - 1, 0), top, 1, font.ascent + font.descent};
}

static bool is_line_feed(const fl_fragment *fragment) {
    return !fragment->piece && !fragment->to;
}

fl_rect fl_caret_rect(const fl_node *value, size_t character) {
    const fl_node *text = value->first_child;
    if (!text || !text->box.fragments.count) {
        /* A field centres the line that it would have. */
        fl_font font = fl_font_of(value->document, value->style);
        const fl_node *field = value->parent;
        float line = fl_line_height(value->style, &font);
        float spare = field->box.rect.height - field->box.state.sizes.edges[FL_Y] - line;
        float top =
            fl_inset(&field->box.state.sizes, FL_TOP) + (field->tag == FL_TAG_TEXTAREA ? 0 : spare / 2);
        return empty_line_caret(value, top - value->box.rect.y);
    }
    const fl_fragment *at = text->box.fragments.items, *last = at + text->box.fragments.count - 1;
    while (at < last && at[1].before + at[1].from <= character)
        at++;
    if (is_line_feed(at) && character > at->before)
        return empty_line_caret(value, value->box.rect.height);
    size_t within = character > at->before ? character - at->before : 0;
    return (fl_rect){text->box.rect.x + x_before(at, (uint32_t)CLAMP(within, at->from, at->to)),
                     text->box.rect.y + at->rect.y, 1, at->rect.height};
}

size_t fl_character_at(const fl_node *value, fl_point point) {
    const fl_node *text = value->first_child;
    if (!text || !text->box.fragments.count)
        return 0;
    float x = point.x - text->box.rect.x, y = point.y - text->box.rect.y;
    const fl_fragment *at = text->box.fragments.items, *last = at + text->box.fragments.count - 1;
    if (is_line_feed(last) && point.y >= value->box.rect.height)
        return last->before + 1;
    for (const fl_fragment *next = at + 1; next <= last; next++) {
        bool is_same_line = next->rect.y == at->rect.y;
        if (is_same_line ? x >= next->rect.x
                         : next->rect.y != next[-1].rect.y &&
                               y >= (next[-1].rect.y + next[-1].rect.height + next->rect.y) / 2)
            at = next;
    }
    uint32_t best = at->from;
    for (uint32_t i = at->from + 1; i <= at->to; i++) {
        fl_stop stop = at->piece && i < at->to ? at->piece->stops[i] : (fl_stop){0};
        if ((stop.breaks || stop.character < 0x80) &&
            fabsf(x_before(at, i) - x) <= fabsf(x_before(at, best) - x))
            best = i;
    }
    return at->before + best;
}
