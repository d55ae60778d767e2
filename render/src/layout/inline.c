/* Lines of text. https://www.w3.org/TR/CSS22/visudet.html#line-height */
#include "layout/layout.h"
#include "layout/text.h"

/* A word that overruns by this much still fits, as in Chromium: a box sized to its text must not wrap it. */
#define ROUNDING (1.0F / 64)

static const fl_shaped_text *shaped_text(fl_node *text) {
    fl_document *document = text->document;
    if (!text->shaped && !(text->shaped = fl_shape_text(&document->fonts, text->parent->style, text->text)))
        fl_loop_stop(document->loop, FL_ERROR_MEMORY);
    return text->shaped;
}

/* The last word of the line that starts with word `first`. */
static size_t last_on_line(const fl_shaped_text *shaped, size_t first, float width) {
    const fl_word *words = shaped->words.items;
    size_t last = first;
    while (last + 1 < shaped->words.count && !words[last].ends_line &&
           words[last + 1].end - words[first].start <= width + ROUNDING)
        last++;
    return last;
}

static float line_height(const fl_style *style, const fl_font_metrics *metrics) {
    const fl_value *value = &style->of[FL_CSS_LINE_HEIGHT];
    if (value->type == FL_VALUE_KEYWORD)
        return metrics->ascent + metrics->descent + metrics->line_gap;
    return value->number * (value->type == FL_VALUE_NUMBER ? style->of[FL_CSS_FONT_SIZE].number : 1);
}

static float indent(const fl_style *style, float spare) {
    if (spare <= 0 || fl_style_is(style, FL_CSS_TEXT_ALIGN, FL_KEY_LEFT))
        return 0;
    return fl_style_is(style, FL_CSS_TEXT_ALIGN, FL_KEY_CENTER) ? spare / 2 : spare;
}

float fl_layout_lines(fl_node *container, fl_node **first, fl_point corner, float width) {
    fl_node *text = *first;
    *first = text->next;
    const fl_shaped_text *shaped = shaped_text(text);
    if (!shaped)
        return 0;
    const fl_font_metrics *metrics = &shaped->metrics;
    float each = line_height(container->style, metrics);
    float baseline = floorf((each - metrics->ascent - metrics->descent) / 2) + metrics->ascent;
    float height = 0;
    for (size_t word = 0; word < shaped->words.count;) {
        const fl_word *start = &shaped->words.items[word];
        word = last_on_line(shaped, word, width);
        const fl_word *end = &shaped->words.items[word++];
        float x = corner.x + indent(container->style, width - (end->end - start->start));
        fl_fragment line = {
            text, start->first_glyph, end->end_glyph, {x - start->start, corner.y + height + baseline}};
        if (!FL_PUSH(container->box.fragments, line))
            fl_loop_stop(container->document->loop, FL_ERROR_MEMORY);
        height += each;
    }
    return height;
}

float fl_text_intrinsic_width(fl_node *text, bool least) {
    const fl_shaped_text *shaped = shaped_text(text);
    float widest = 0;
    for (size_t first = 0; shaped && first < shaped->words.count;) {
        size_t last = least ? first : last_on_line(shaped, first, INFINITY);
        widest = fl_max(widest, shaped->words.items[last].end - shaped->words.items[first].start);
        first = last + 1;
    }
    return widest;
}
